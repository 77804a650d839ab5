/* solvers.h: trials of the state graph, the exact solver and the continuous model. A digest of all
 * that they find stands in the verdict's `flips`. */
#ifndef MBG_TEST_SOLVERS_H
#define MBG_TEST_SOLVERS_H
#include "trials.h"

typedef enum {
  SMALL_GRAPH,
  EXACT_STEPS,
  EXACT_SQUARING,
  EXACT_TICKS,
  ODE_RULES,
  ODE_REACTIONS,
  FIRST_PASSAGE,
  LARGE_GRAPH, /* these two have work for several threads */
  LARGE_EXACT,
  SOLVER_COUNT
} solver_kind;

trial solver_trial(solver_kind kind);

#endif
