/* An exact solution, in the form of a run's outcome. */
#include "r/entries.h"

#include "graph/exact.h"
#include "r/expression.h"
#include "r/graph.h"
#include "r/outcome.h"
#include "r/request.h"

typedef struct {
  mbg_exact exact;
  SEXP on_progress;
  mbg_passage passage;
} solving;

static void solve(void *exact) { mbg_solve_exactly(exact); }

static SEXP await_outcome(void *argument) {
  solving *self = argument;
  mbg_exact *exact = &self->exact;
  mbg_graph *graph = exact->graph;
  mbg_r_await(&graph->device, solve, exact, self->on_progress);
  mbg_r_shape shape = {.settings = graph->setup->settings,
                       .nodes = graph->setup->nodes,
                       .node_count = graph->circuit->node_count,
                       .window_count = exact->window_count,
                       .threads = graph->device.resources.threads};
  shape.settings.sample_count = 1;
  const SEXP list =
      PROTECT(MBG_R_LIST("layout", "tables", "steps", "states", "explore_seconds", "gpu"));
  mbg_r_add_results(list, &shape, &exact->results);
  SET_VECTOR_ELT(list, 2, Rf_ScalarReal((double)exact->steps));
  SET_VECTOR_ELT(list, 3, Rf_ScalarReal(exact->most_states));
  SET_VECTOR_ELT(list, 4, Rf_ScalarReal(exact->explore_seconds));
  SET_VECTOR_ELT(list, 5, mbg_r_device_gpu(&graph->device));
  UNPROTECT(1);
  return list;
}

static void release(void *results) { mbg_results_free(results); }

/* For a graph that is not yet built. */
SEXP mbg_r_solve_exactly(SEXP handle, SEXP collect, SEXP on_progress) {
  solving self = {
      .exact = {.graph = mbg_r_graph_of(handle), .collect = mbg_r_read_collect(collect)},
      .on_progress = on_progress};
  return R_ExecWithCleanup(await_outcome, &self, release, &self.exact.results);
}

static void copy_reals(SEXP list, R_xlen_t position, const void *values, size_t count) {
  memcpy(REAL(mbg_r_add_vector(list, position, REALSXP, count)), values, count * sizeof(double));
}

static SEXP await_passage(void *argument) {
  solving *self = argument;
  const mbg_passage *passage = &self->passage;
  mbg_r_await(&self->exact.graph->device, solve, &self->exact, self->on_progress);
  const SEXP list = PROTECT(MBG_R_LIST("absorbed", "spans", "notes"));
  copy_reals(list, 0, passage->absorbed + 1, 3);
  copy_reals(list, 1, passage->spans.items,
             passage->spans.count * sizeof(mbg_passage_span) / sizeof(double));
  copy_reals(list, 2, passage->notes.items, passage->notes.count);
  UNPROTECT(1);
  return list;
}

static void release_passage(void *passage) { mbg_passage_free(passage); }

/* Likewise, for one or two predicates. */
SEXP mbg_r_first_passage(SEXP handle, SEXP events, SEXP on_progress) {
  solving self = {.exact.graph = mbg_r_graph_of(handle), .on_progress = on_progress};
  self.exact.passage = &self.passage;
  const R_xlen_t count = Rf_xlength(events);
  mbg_r_require(TYPEOF(events) == VECSXP && (count == 1 || count == 2), "events");
  for (R_xlen_t i = 0; i < count; i++) {
    self.passage.events[i] =
        mbg_r_predicate(VECTOR_ELT(events, i), mbg_network_of(self.exact.graph)->node_count);
    mbg_r_require(self.passage.events[i].gate_count > 0, "events");
  }
  self.passage.event_count = (uint32_t)count;
  return R_ExecWithCleanup(await_passage, &self, release_passage, &self.passage);
}
