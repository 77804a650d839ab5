/* chain.h: uniformisation. A graph's process is a chain of equal steps, which come at a constant
 * rate or, in discrete time, at each tick. In a step, a state slower than the fastest may stay.
 * Times are in ticks, and `to` is never past the next entry of the schedule. */
#ifndef MBG_CHAIN_H
#define MBG_CHAIN_H
#include "graph/passage.h"

/* What a step costs in any graph, in edges. */
enum { MBG_STEP_OVERHEAD = 200 };

typedef struct {
  mbg_graph *graph;
  mbg_accumulators *accumulators;
  mbg_passage *passage; /* may be NULL */
  double horizon;       /* max_time */
  double now;
  double rate;      /* of steps, for each tick */
  uint32_t fastest; /* the state that sets it */
  bool is_at_rest;
  uint64_t steps;
} mbg_chain;

/* Gives the initial states of a newly explored graph their probabilities. */
void mbg_chain_begin(mbg_chain *chain);

/* Moves the flow's probabilities on by one step. */
void mbg_chain_step(mbg_chain *chain);

/* Moves on at once the probability that instant states hold, and sets `is_at_rest`. */
void mbg_chain_settle(mbg_chain *chain);

/* Sets `now`, and the device's progress as a share. */
void mbg_chain_reach(mbg_chain *chain, double time);

/* The node that is likeliest to flip in a state. */
uint32_t mbg_likeliest_flip(mbg_graph *graph, const uint32_t *keys, uint32_t state);

/* uniformise.c: advances by a Poisson number of steps. */
void mbg_advance_by_steps(mbg_chain *chain, double to);

/* The probabilities of 0 to `count` - 1 events of a Poisson distribution, which must be nearly all.
 */
void mbg_poisson(double mean, double *poisson, uint32_t count);

/* squaring.c: advances with powers of the matrix of a step, for a small graph with fast rates. */
bool mbg_squaring_is_faster(const mbg_chain *chain, double to);
void mbg_advance_by_squaring(mbg_chain *chain, double to);

#endif
