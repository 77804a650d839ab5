#include "r/request.h"

#include <string.h>

#include "circuit/circuit.h"
#include "r/expression.h"

uint32_t mbg_r_read_collect(SEXP names) {
  mbg_r_require(TYPEOF(names) == STRSXP, "collect");
  uint32_t collect = 0;
  for (R_xlen_t i = 0; i < XLENGTH(names); i++)
    for (uint32_t bit = 0; bit < MBG_COLLECT_KINDS; bit++)
      if (strcmp(CHAR(STRING_ELT(names, i)), mbg_collect_names[bit]) == 0) collect |= 1U << bit;
  return collect;
}

/* `targets` is NULL for variables. */
static mbg_edit_columns read_columns(SEXP edits, const char *name, const char *targets, SEXP keeper,
                                     R_xlen_t place, uint32_t rows) {
  const SEXP list = mbg_r_vector(edits, name, VECSXP, -1),
             names = Rf_getAttrib(list, R_NamesSymbol);
  const R_xlen_t count = XLENGTH(list);
  mbg_r_require(Rf_xlength(names) == count, name);
  const int *nodes = targets ? INTEGER(mbg_r_vector(edits, targets, INTSXP, count)) : NULL;
  mbg_edit_column *columns =
      (void *)RAW(mbg_r_add_vector(keeper, place, RAWSXP, (size_t)count * sizeof *columns));
  for (R_xlen_t i = 0; i < count; i++) {
    const SEXP values = VECTOR_ELT(list, i);
    mbg_r_require(TYPEOF(values) == REALSXP && XLENGTH(values) == rows, name);
    columns[i] = (mbg_edit_column){CHAR(STRING_ELT(names, i)), nodes ? (uint32_t)nodes[i] - 1 : 0,
                                   REAL(values)};
  }
  return (mbg_edit_columns){columns, (uint32_t)count};
}

static mbg_edits read_edits(SEXP list, SEXP keeper) {
  mbg_edits edits = {.count = 1};
  if (list == R_NilValue) return edits;
  edits.is_screen = true;
  edits.count = (uint32_t)mbg_r_number(list, "count", 1, INT32_MAX);
  edits.first_row = (uint32_t)mbg_r_number(list, "first_row", 1, INT32_MAX);
  const SEXP rows = mbg_r_vector(list, "held_row", INTSXP, -1);
  edits.held_count = (size_t)XLENGTH(rows);
  edits.held_conditions = INTEGER(rows);
  edits.held_nodes = INTEGER(mbg_r_vector(list, "held_node", INTSXP, XLENGTH(rows)));
  edits.held_on = LOGICAL(mbg_r_vector(list, "held_on", LGLSXP, XLENGTH(rows)));
  edits.variables = read_columns(list, "value", NULL, keeper, 0, edits.count);
  edits.start_probs = read_columns(list, "istate", "istate_nodes", keeper, 1, edits.count);
  edits.doses = read_columns(list, "dose", "dose_nodes", keeper, 2, edits.count);
  edits.factors[MBG_UP] = read_columns(list, "up", "up_nodes", keeper, 3, edits.count);
  edits.factors[MBG_DOWN] = read_columns(list, "down", "down_nodes", keeper, 4, edits.count);
  return edits;
}

static mbg_start_states read_start_states(SEXP list) {
  if (list == R_NilValue) return (mbg_start_states){0};
  return (mbg_start_states){RAW(mbg_r_vector(list, "bits", RAWSXP, -1)),
                            (uint64_t)mbg_r_number(list, "count", 1, (double)MBG_MAX_SAMPLES),
                            mbg_r_number(list, "differ_by_condition", 0, 1) != 0,
                            LOGICAL(mbg_r_vector(list, "is_taken", LGLSXP, -1))};
}

/* The functions and then each one's gates are kept in a list. */
static void read_events(SEXP predicates, uint32_t node_count, SEXP keeper, mbg_request *request) {
  const R_xlen_t count = Rf_xlength(predicates);
  if (count == 0) return;
  mbg_r_require(TYPEOF(predicates) == VECSXP && count <= MBG_MAX_EVENTS, "events");
  const SEXP kept = mbg_r_add_vector(keeper, MBG_R_COLUMN_KINDS, VECSXP, (size_t)count + 1);
  mbg_function *events =
      (void *)RAW(mbg_r_add_vector(kept, 0, RAWSXP, (size_t)count * sizeof *events));
  for (R_xlen_t i = 0; i < count; i++) {
    events[i] = mbg_r_predicate(VECTOR_ELT(predicates, i), node_count);
    mbg_r_require(events[i].gate_count > 0, "events");
    const size_t bytes = events[i].gate_count * sizeof(mbg_gate);
    events[i].gates =
        memcpy(RAW(mbg_r_add_vector(kept, i + 1, RAWSXP, bytes)), events[i].gates, bytes);
  }
  request->collect |= MBG_COLLECT_EVENTS;
  request->events = events;
  request->event_count = (uint32_t)count;
}

void mbg_r_read_request(SEXP list, uint32_t node_count, SEXP keeper, mbg_request *request) {
  *request = (mbg_request){
      .collect = mbg_r_read_collect(mbg_r_field(list, "collect")),
      .sample_count = (uint64_t)mbg_r_number(list, "sample_count", 0, (double)MBG_MAX_SAMPLES),
      .seed = mbg_r_seed(list, "seed"),
      .dose_seed = mbg_r_seed(list, "dose_seed"),
      .substream = (uint32_t)mbg_r_number(list, "substream", 0, MBG_MAX_SUBSTREAM),
      .elapsed = mbg_r_number(list, "elapsed", 0, R_PosInf),
      .last_window_only = mbg_r_number(list, "last_window_only", 0, 1) != 0,
      .only_checks = mbg_r_number(list, "only_checks", 0, 1) != 0,
      .trace_count = (uint64_t)mbg_r_number(list, "trace_count", 0, INT32_MAX),
      .memory_limit = mbg_r_number(list, "memory_limit", 0, R_PosInf),
      .edits = read_edits(mbg_r_field(list, "edits"), keeper),
      .start = read_start_states(mbg_r_field(list, "start"))};
  read_events(mbg_r_field(list, "events"), node_count, keeper, request);
}

static bool names_nodes(const mbg_edit_columns *edits, uint32_t node_count) {
  bool fits = true;
  for (uint32_t i = 0; i < edits->count; i++) fits &= edits->columns[i].target < node_count;
  return fits;
}

mbg_status mbg_r_bind_request(SEXP list, const mbg_model *model, mbg_request *request,
                              mbg_error *err) {
  const uint32_t nodes = mbg_model_network(model)->node_count;
  const mbg_edits *edits = &request->edits;
  bool fits = names_nodes(&edits->start_probs, nodes) && names_nodes(&edits->doses, nodes) &&
              names_nodes(&edits->factors[MBG_UP], nodes) &&
              names_nodes(&edits->factors[MBG_DOWN], nodes);
  for (size_t i = 0; i < edits->held_count; i++) fits &= (uint32_t)edits->held_nodes[i] - 1 < nodes;
  for (uint32_t i = 0; i < edits->variables.count; i++) {
    mbg_edit_column *column = &edits->variables.columns[i];
    column->target = mbg_model_find_variable(model, column->name);
    fits &= column->target != MBG_NO_VARIABLE;
  }
  if (!fits) return mbg_r_malformed("conditions", err);

  const SEXP start = mbg_r_field(list, "start");
  if (start == R_NilValue) return MBG_OK;
  const uint32_t state_bytes = (nodes + 7) / 8;
  const double sets = request->start.differ_by_condition ? edits->count : 1;
  const double bytes = (double)request->start.count * sets * state_bytes;
  fits = (double)XLENGTH(mbg_r_field(start, "bits")) == bytes &&
         XLENGTH(mbg_r_field(start, "is_taken")) == nodes;
  return fits ? MBG_OK : mbg_r_malformed("start", err);
}
