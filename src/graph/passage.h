/* passage.h: first passage. The states in which an event holds are made absorbing, and the
 * probability that they hold is noted after each step of the chain. Times are in ticks. */
#ifndef MBG_GRAPH_PASSAGE_H
#define MBG_GRAPH_PASSAGE_H
#include "circuit/function.h"
#include "graph/accumulators.h"

/* Steps at `rate` from `from` to `to`. Its notes begin at `first`, with one before any step. */
typedef struct {
  double from;
  double to;
  double rate;
  double first;
} mbg_passage_span;

/* Starts zeroed but for the first two members. */
typedef struct {
  mbg_function events[2];
  uint32_t event_count;

  /* By the events that hold, with a bit for each: what is absorbed, and was in earlier graphs. */
  double absorbed[4];
  double earlier[4];
  MBG_ARRAY(mbg_passage_span) spans;
  MBG_ARRAY(double) notes; /* all that is absorbed */

  /* Of the present graph, in the host's memory. */
  mbg_graph *graph;
  uint8_t *holds;
  double *probs;
} mbg_passage;

/* Call it after mbg_accumulators_attach(). */
void mbg_passage_attach(mbg_passage *self, const mbg_accumulators *accumulators);

/* Begins a span, with a first note. */
void mbg_passage_begin(mbg_passage *self, double from, double to, double rate);
void mbg_passage_note(mbg_passage *self);

/* Leaves in `probs` only what is not absorbed, and says whether there is any. */
bool mbg_passage_detach(mbg_passage *self);

/* Leaves it ready to start again. */
void mbg_passage_free(mbg_passage *self);

#endif
