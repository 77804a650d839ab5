/* worker.h: one thread's block, with the scalar side of its lanes and its own accumulators. */
#ifndef MBG_GILLESPIE_CPU_WORKER_H
#define MBG_GILLESPIE_CPU_WORKER_H
#include "gillespie/cpu/block.h"
#include "gillespie/move.h"
#include "stats/cpu_recorder.h"

/* The items that a vector has taken and not yet begun; all are of one condition. */
typedef struct {
  uint64_t next_trajectory;
  uint64_t count;
  uint32_t condition;
  uint32_t live_lanes; /* a bit for each */
} mbg_vector_work;

typedef struct {
  mbg_block block;
  mbg_cpu_recorder own;
  const atomic_bool *cancelled;
  uint32_t width_bits; /* a vector has 2^width_bits lanes */
  mbg_lane lanes[MBG_MOST_LANES];
  mbg_cold_lane cold[MBG_MOST_LANES];
  uint64_t *stays; /* the open one of each lane */
  mbg_vector_work vectors[MBG_VECTORS];
  uint32_t short_vectors; /* a bit for each that has an idle lane */
  mbg_bitsets bitsets;
  mbg_scratch scratch;
  uint64_t finished;
  void *allocations[2]; /* of the worker itself, and of its arrays */
} mbg_worker;

static inline uint64_t *mbg_stay_of(const mbg_worker *worker, uint32_t lane) {
  return worker->stays + (size_t)lane * mbg_stay_words(worker->own.plan.stays.key_words);
}

/* For one of `threads`; NULL if memory runs out. */
mbg_worker *mbg_worker_new(mbg_recorder *recorder, uint32_t width, uint32_t threads);

/* Hands over what it has accumulated, and frees it. */
void mbg_worker_end(mbg_worker *worker);

/* Begins the vector's next trajectory in one of its idle lanes. */
void mbg_worker_start_lane(mbg_worker *worker, uint32_t vector, uint32_t member);

/* Serves and clears the fallbacks of a step. */
void mbg_worker_serve_fallbacks(mbg_worker *worker, uint32_t half);

#endif
