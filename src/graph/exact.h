/* exact.h: solves the master equation, for the tables that a run would estimate. */
#ifndef MBG_EXACT_H
#define MBG_EXACT_H
#include "graph/passage.h"
#include "stats/results.h"

/* Starts zeroed but for the first three members. The graph is new, and its progress is a share. */
typedef struct {
  mbg_graph *graph;
  uint32_t collect;     /* of mbg_collect: those up to MBG_COLLECT_INTERNAL_NODES */
  mbg_passage *passage; /* if not NULL, it is filled in place of the results */

  mbg_results results;
  uint32_t window_count;
  uint32_t most_states; /* in any graph between two times of the schedule */
  uint64_t steps;
  double explore_seconds;
} mbg_exact;

void mbg_solve_exactly(mbg_exact *exact);

#endif
