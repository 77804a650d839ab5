/* A model's Boolean functions, and what they do in subspaces. R/trap-rules.R describes both. */
#include "circuit/residual.h"
#include "model/parts.h"
#include "r/entries.h"
#include "r/expression.h"
#include "r/model.h"

enum { TERM_WORDS = sizeof(mbg_ite) / sizeof(int), TERMS_BETWEEN_CHECKS = 1 << 20 };

typedef struct {
  mbg_ite_builder builder;
  mbg_function target;
} encoding;

static SEXP encode(void *data) {
  encoding *self = data;
  mbg_ite_builder *builder = &self->builder;
  const uint32_t nodes = builder->model->network.node_count;
  const SEXP out = PROTECT(MBG_R_LIST("terms", "starts", "roots", "is_input", "has_one_rate"));
  int *starts = INTEGER(mbg_r_add_vector(out, 1, INTSXP, nodes + 2));
  int *roots = INTEGER(mbg_r_add_vector(out, 2, INTSXP, nodes + 1));
  int *is_input = LOGICAL(mbg_r_add_vector(out, 3, LGLSXP, nodes));
  int *has_one_rate = LOGICAL(mbg_r_add_vector(out, 4, LGLSXP, nodes));
  mbg_error err;
  starts[0] = 0;
  for (uint32_t node = 0; node < nodes; node++) {
    R_CheckUserInterrupt();
    mbg_r_check(mbg_ite_add_node(builder, node, &err), &err);
    starts[node + 1] = (int)builder->terms.count;
    roots[node] = (int)builder->root;
    is_input[node] = builder->is_input;
    has_one_rate[node] = builder->has_one_rate;
  }
  mbg_r_check(mbg_ite_add_target(builder, self->target, &err), &err);
  const size_t count = builder->terms.count;
  starts[nodes + 1] = (int)count;
  roots[nodes] = (int)builder->root;
  int *terms = INTEGER(mbg_r_add_vector(out, 0, INTSXP, TERM_WORDS * count));
  if (count > 0) memcpy(terms, builder->terms.items, count * sizeof(mbg_ite));
  UNPROTECT(1);
  return out;
}

static void free_builder(void *builder) { mbg_ite_builder_free(builder); }

static SEXP functions_of(mbg_model *model, SEXP target) {
  encoding self = {{.model = model}, mbg_r_predicate(target, model->network.node_count)};
  return R_ExecWithCleanup(encode, &self, free_builder, &self.builder);
}

SEXP mbg_r_model_functions(SEXP model, SEXP target) {
  return mbg_r_view_model(model, functions_of, target);
}

static mbg_ite_rules read_rules(SEXP list) {
  const R_xlen_t nodes = XLENGTH(mbg_r_vector(list, "is_input", LGLSXP, -1));
  const R_xlen_t terms = XLENGTH(mbg_r_vector(list, "terms", INTSXP, -1)) / TERM_WORDS;
  mbg_r_require(nodes > 0 && nodes + terms < INT32_MAX / 2, "terms");
  const int last = (int)mbg_term_literal((uint32_t)nodes, (uint32_t)terms) - 1;
  const int *starts = mbg_r_integers(list, "starts", nodes + 2, 0, (int)terms);
  mbg_r_require(starts[nodes + 1] == terms, "starts");
  return (mbg_ite_rules){(uint32_t)nodes,
                         (const mbg_ite *)mbg_r_integers(list, "terms", -1, 0, last),
                         (const uint32_t *)starts,
                         (const uint32_t *)mbg_r_integers(list, "roots", nodes + 1, 0, last)};
}

typedef struct {
  mbg_ite_rules rules;
  SEXP request;
  mbg_spaces spaces;
  size_t count;
  size_t work; /* since the last check for Ctrl-C */
  mbg_slices slices;
  mbg_residual residual;
} job;

static void release(void *data) {
  job *self = data;
  mbg_slices_free(&self->slices);
  mbg_residual_free(&self->residual);
}

static SEXP run_job(SEXP (*work)(void *), SEXP rules, SEXP spaces, SEXP request) {
  job self = {.rules = read_rules(rules), .request = request};
  const SEXP on = mbg_r_vector(spaces, "on", RAWSXP, -1);
  self.spaces = (mbg_spaces){RAW(on), RAW(mbg_r_vector(spaces, "free", RAWSXP, XLENGTH(on)))};
  self.count = (size_t)XLENGTH(on) / mbg_space_bytes(&self.rules);
  return R_ExecWithCleanup(work, &self, release, &self);
}

static void require_memory(bool has_enough) {
  mbg_error err;
  if (!has_enough) mbg_r_check(mbg_no_memory(&err, "analyse the subspaces"), &err);
}

static void count_work(job *self, size_t work) {
  self->work += work;
  if (self->work < TERMS_BETWEEN_CHECKS) return;
  self->work = 0;
  R_CheckUserInterrupt();
}

/* One pass over all the rules. */
static void count_pass(job *self) {
  count_work(self, self->rules.node_count + self->rules.starts[self->rules.node_count]);
}

static size_t list_bytes(const job *self) { return self->count * mbg_space_bytes(&self->rules); }

static mbg_spaces add_spaces(const job *self, SEXP list) {
  uint8_t *on = RAW(mbg_r_add_vector(list, 0, RAWSXP, list_bytes(self)));
  return (mbg_spaces){on, RAW(mbg_r_add_vector(list, 1, RAWSXP, list_bytes(self)))};
}

static SEXP move_spaces(void *data) {
  job *self = data;
  const SEXP request = self->request;
  const uint32_t nodes = self->rules.node_count;
  const SEXP values = mbg_r_vector(request, "held_on", LGLSXP, -1);
  const int *held = mbg_r_integers(request, "held_node", XLENGTH(values), 1, (int)nodes);
  const int *starts = mbg_r_integers(request, "held_starts", -1, 0, (int)XLENGTH(values));
  const int last_row = (int)XLENGTH(mbg_r_field(request, "held_starts")) - 1;
  const int *rows = mbg_r_integers(request, "rows", (R_xlen_t)self->count, 1, last_row);
  const bool closes = mbg_r_number(request, "closes", 0, 1) != 0;
  const bool percolates = mbg_r_number(request, "percolates", 0, 1) != 0;
  const int *held_on = LOGICAL(values);

  const SEXP out = PROTECT(MBG_R_LIST("on", "free", "target"));
  const mbg_spaces moved = add_spaces(self, out);
  int *target = LOGICAL(mbg_r_add_vector(out, 2, LGLSXP, self->count));
  mbg_slices *slices = &self->slices;
  require_memory(mbg_slices_init(slices, self->rules));
  for (size_t first = 0; first < self->count; first += MBG_SPACES_AT_ONCE) {
    const size_t left = self->count - first;
    const uint32_t count = left < MBG_SPACES_AT_ONCE ? (uint32_t)left : MBG_SPACES_AT_ONCE;
    mbg_load_spaces(slices, mbg_spaces_from(&self->rules, self->spaces, first), count);
    for (uint32_t i = 0; i < count; i++)
      for (int at = starts[rows[first + i] - 1]; at < starts[rows[first + i]]; at++)
        mbg_hold_in_space(slices, i, (uint32_t)held[at] - 1, held_on[at]);
    if (closes) mbg_close_spaces(slices);
    if (percolates) mbg_percolate_spaces(slices);
    mbg_store_spaces(slices, mbg_spaces_from(&self->rules, moved, first), count);
    const mbg_literal root = mbg_evaluate_rule(slices, nodes);
    for (uint32_t i = 0; i < count; i++) {
      const int can_hold = (int)(slices->can[root] >> i & 1);
      target[first + i] = can_hold && slices->can[root ^ 1] >> i & 1 ? NA_LOGICAL : can_hold;
    }
    count_pass(self);
  }
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_move_spaces(SEXP rules, SEXP spaces, SEXP request) {
  return run_job(move_spaces, rules, spaces, request);
}

static SEXP find_cores(void *data) {
  job *self = data;
  const size_t width = mbg_space_bytes(&self->rules);
  const uint8_t *kept = RAW(mbg_r_vector(self->request, "kept", RAWSXP, (R_xlen_t)width));
  const SEXP out = PROTECT(MBG_R_LIST("bits", "digests"));
  uint8_t *cores = RAW(mbg_r_add_vector(out, 0, RAWSXP, list_bytes(self)));
  uint8_t *digests = RAW(mbg_r_add_vector(out, 1, RAWSXP, self->count * sizeof(mbg_digest)));
  require_memory(mbg_residual_init(&self->residual, self->rules));
  for (size_t i = 0; i < self->count; i++) {
    const mbg_digest digest = mbg_find_core(
        &self->residual, mbg_spaces_from(&self->rules, self->spaces, i), kept, cores + i * width);
    memcpy(digests + i * sizeof digest, &digest, sizeof digest);
    require_memory(!self->residual.gates.failed);
    count_pass(self);
  }
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_find_cores(SEXP rules, SEXP spaces, SEXP request) {
  return run_job(find_cores, rules, spaces, request);
}

static SEXP span_attractors(void *data) {
  job *self = data;
  const size_t width = mbg_space_bytes(&self->rules);
  const R_xlen_t count = (R_xlen_t)self->count;
  const SEXP states = mbg_r_vector(self->request, "states", RAWSXP, -1);
  const R_xlen_t state_count = XLENGTH(states) / (R_xlen_t)width;
  const int *firsts = mbg_r_integers(self->request, "first", count, 1, INT32_MAX);
  const int *sizes = mbg_r_integers(self->request, "count", count, 1, INT32_MAX);
  const SEXP cores = mbg_r_vector(self->request, "core", RAWSXP, (R_xlen_t)list_bytes(self));

  const SEXP out = PROTECT(MBG_R_LIST("on", "free"));
  const mbg_spaces spans = add_spaces(self, out);
  require_memory(mbg_slices_init(&self->slices, self->rules));
  for (size_t i = 0; i < self->count; i++) {
    mbg_r_require((R_xlen_t)firsts[i] - 1 + sizes[i] <= state_count, "states");
    mbg_spanning span = {.space = mbg_spaces_from(&self->rules, spans, i),
                         .core = RAW(cores) + i * width,
                         .states = RAW(states) + (size_t)(firsts[i] - 1) * width,
                         .count = (size_t)sizes[i]};
    memcpy(span.space.on, self->spaces.on + i * width, width);
    memcpy(span.space.free, self->spaces.free + i * width, width);
    mbg_start_span(&self->slices, &span);
    while (mbg_advance_span(&self->slices, &span)) count_work(self, span.count);
    count_pass(self);
  }
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_span_attractors(SEXP rules, SEXP spaces, SEXP request) {
  return run_job(span_attractors, rules, spaces, request);
}
