/* Makes a state graph, and shows its states and edges. In R, states count from 1. */
#include "r/graph.h"

#include "r/entries.h"
#include "r/model.h"

mbg_graph *mbg_r_graph_of(SEXP handle) {
  mbg_r_require(TYPEOF(handle) == EXTPTRSXP && R_ExternalPtrAddr(handle), "graph");
  return R_ExternalPtrAddr(handle);
}

SEXP mbg_r_graph_new(SEXP model, SEXP settings) {
  const SEXP handle = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, settings));
  const mbg_resources resources = mbg_r_read_resources(settings);
  const uint32_t max_states = (uint32_t)mbg_r_number(settings, "max_states", 1, MBG_MAX_STATES);
  mbg_error err;
  mbg_model *native;
  mbg_r_check(mbg_r_load_model(model, &native, &err), &err);
  mbg_graph *graph = mbg_alloc(1, sizeof *graph);
  if (!graph) {
    mbg_model_free(native);
    mbg_no_memory(&err, "start a state graph");
    mbg_r_raise(&err);
  }
  *graph = (mbg_graph){.model = native, .max_states = max_states, .device.resources = resources};
  R_SetExternalPtrAddr(handle, graph);
  UNPROTECT(1);
  return handle;
}

SEXP mbg_r_graph_free(SEXP handle) {
  mbg_graph *graph = R_ExternalPtrAddr(handle);
  R_ClearExternalPtr(handle);
  mbg_graph_free(graph);
  return R_NilValue;
}

/* Whether some cells, but not all, have the node knocked out. */
static bool has_flag(const mbg_graph *graph, uint32_t node) {
  return graph->dose_bits[node] != MBG_ABSENT;
}

static void build(void *graph) { mbg_graph_build(graph); }

SEXP mbg_r_graph_build(SEXP handle, SEXP on_progress) {
  mbg_graph *graph = mbg_r_graph_of(handle);
  mbg_r_await(&graph->device, build, graph, on_progress);
  const SEXP facts = PROTECT(MBG_R_LIST("states", "edges", "starts", "depth", "bytes",
                                        "has_host_edges", "gpu", "has_flag"));
  const double numbers[] = {graph->data.state_count, (double)graph->edge_count,
                            graph->data.start_count, graph->depth,
                            graph->device.host_bytes + graph->device.gpu_bytes};
  R_xlen_t at = 0;
  for (; at < (R_xlen_t)(sizeof numbers / sizeof *numbers); at++)
    SET_VECTOR_ELT(facts, at, Rf_ScalarReal(numbers[at]));
  SET_VECTOR_ELT(facts, at++, Rf_ScalarLogical(mbg_has_spilled(&graph->device)));
  SET_VECTOR_ELT(facts, at++, mbg_r_device_gpu(&graph->device));
  int *flags = LOGICAL(mbg_r_add_vector(facts, at, LGLSXP, graph->circuit->node_count));
  for (uint32_t node = 0; node < graph->circuit->node_count; node++)
    flags[node] = has_flag(graph, node);
  UNPROTECT(1);
  return facts;
}

typedef struct {
  mbg_graph *graph;
  const uint32_t *states;
  size_t count;
  uint8_t *bits;
  uint8_t *blocked;
} packing;

static uint32_t flag_count(const mbg_graph *graph) {
  uint32_t count = 0;
  for (uint32_t node = 0; node < graph->circuit->node_count; node++) count += has_flag(graph, node);
  return count;
}

/* Packs the `count` bits of each key from bit `first` on. */
static void pack_bits(const packing *self, const uint32_t *keys, uint32_t first, uint32_t count,
                      uint8_t *to) {
  const mbg_graph *graph = self->graph;
  for (size_t i = 0; i < self->count && !graph->device.cancelled; i++) {
    const uint32_t *key = keys + i * graph->data.key_words;
    for (uint32_t at = 0; at < count; at += 8, to++) {
      *to = 0;
      for (uint32_t bit = 0; bit < 8 && at + bit < count; bit++)
        *to |= (uint8_t)(mbg_bit(key, first + at + bit) << bit);
    }
  }
}

static void pack(void *argument) {
  const packing *self = argument;
  mbg_graph *graph = self->graph;
  const uint32_t *keys = mbg_fetch_keys(graph, self->states, self->count);
  if (mbg_device_ok(&graph->device)) {
    pack_bits(self, keys, 0, graph->circuit->node_count, self->bits);
    pack_bits(self, keys, mbg_input_count(graph->circuit), flag_count(graph), self->blocked);
  }
  mbg_drop_scratch(&graph->device);
}

static uint8_t *add_packed(SEXP list, R_xlen_t position, size_t count, uint32_t bits) {
  return RAW(mbg_r_add_vector(list, position, RAWSXP, count * ((bits + 7) / 8)));
}

/* Here `ids` count from 0. */
SEXP mbg_r_graph_states(SEXP handle, SEXP ids, SEXP on_progress) {
  mbg_graph *graph = mbg_r_graph_of(handle);
  mbg_r_require(TYPEOF(ids) == INTSXP && XLENGTH(ids) <= INT32_MAX, "ids");
  packing self = {
      .graph = graph, .states = (const uint32_t *)INTEGER(ids), .count = (size_t)XLENGTH(ids)};
  for (size_t i = 0; i < self.count; i++)
    mbg_r_require(self.states[i] < graph->data.state_count, "ids");
  const SEXP list = PROTECT(MBG_R_LIST("bits", "blocked"));
  self.bits = add_packed(list, 0, self.count, graph->circuit->node_count);
  self.blocked = add_packed(list, 1, self.count, flag_count(graph));
  mbg_r_await(&graph->device, pack, &self, on_progress);
  UNPROTECT(1);
  return list;
}

typedef struct {
  mbg_graph *graph;
  int *from;
  int *to;
  double *jump_probs;
  double *totals;
  double *start_probs;
} edge_list;

static void list_edges(void *argument) {
  const edge_list *self = argument;
  mbg_graph *graph = self->graph;
  const mbg_graph_data *data = &graph->data;
  const mbg_edges *out = &graph->host_out;
  mbg_copy(&graph->device, self->totals, data->totals, data->state_count * sizeof(double));
  mbg_copy(&graph->device, self->start_probs, data->start_probs,
           data->start_count * sizeof(double));
  if (!mbg_fetch_out_edges(graph)) return;
  for (uint32_t state = 0; state < data->state_count && mbg_device_ok(&graph->device); state++) {
    for (uint64_t edge = out->offsets[state]; edge < out->offsets[state + 1]; edge++) {
      self->from[edge] = (int)state + 1;
      self->to[edge] = (int)out->ends[edge] + 1;
      self->jump_probs[edge] = mbg_edge_jump_prob(out, state, edge);
    }
  }
}

SEXP mbg_r_graph_edges(SEXP handle, SEXP on_progress) {
  mbg_graph *graph = mbg_r_graph_of(handle);
  const SEXP list = PROTECT(MBG_R_LIST("from", "to", "jump_prob", "total", "start_prob"));
  edge_list self = {graph,
                    INTEGER(mbg_r_add_vector(list, 0, INTSXP, graph->edge_count)),
                    INTEGER(mbg_r_add_vector(list, 1, INTSXP, graph->edge_count)),
                    REAL(mbg_r_add_vector(list, 2, REALSXP, graph->edge_count)),
                    REAL(mbg_r_add_vector(list, 3, REALSXP, graph->data.state_count)),
                    REAL(mbg_r_add_vector(list, 4, REALSXP, graph->data.start_count))};
  mbg_r_await(&graph->device, list_edges, &self, on_progress);
  UNPROTECT(1);
  return list;
}
