#include "trials.h"

#include "stats/spans.h"

#include <math.h>
#include <stdio.h>

#include "base/digest.h"
#include "gillespie/rates.h"

#define INPUTS "node P {} node Q {} node R {} node S {} "
#define TIMES "max_time = 4.2; time_tick = 0.5; A.refstate = 1; A.in_graph = 1; B.in_graph = 1; "
#define FEW_OUTPUTS "P.is_internal = 1; Q.is_internal = 1; R.is_internal = 1; S.is_internal = 1; "

static const char equal_rates[] =
    INPUTS "A: !C & P | !C & Q | R & S & !C | R & S & B; B: A ^ P; C: A & B | C & (P + Q + R > 1);";

static const char weights[] = INPUTS
    "node A { logic = !C | P & $k; rate_up = @logic ? 0.7 : 0.01; rate_down = 1.3 * !@logic; }"
    "node B { rate_up = A ? $k : 0; rate_down = 0.3 + C + Q / 7; }"
    "node C { logic = B; rate_up = @logic * 2.1; rate_down = R & S ? 1e-9 : 0.9; }";

static const char formulas[] =
    INPUTS "node A { rate_up = exp(-(P + 0.3 * Q + 0.7 * R + 0.11 * S + 1.9 * B + 0.23 * C));"
           "         rate_down = log(1.5 + P / 3 + Q / 5 + R / 7 + S / 11 + B / 13 + C / 17); }"
           "node B { rate_up = A & P ? 1e308 : 0.4; rate_down = A ? 0 : $k; }"
           "node C { rate_up = A & P ? 1.7e308 : B; rate_down = !A; }";

#define RING(a, b) "n" #a #b ": !m" #a #b " | A & P; m" #a #b ": n" #a #b " ^ B; "
#define RINGS(a) RING(a, 0) RING(a, 1) RING(a, 2) RING(a, 3) RING(a, 4) RING(a, 5) RING(a, 6)
static const char many_outputs[] = INPUTS "A: !B; B: A;" RINGS(0) RINGS(1) RINGS(2);

static const char events[] =
    TIMES FEW_OUTPUTS "$k = 1.1; [P].istate = 0.3 [0], 0.7 [1]; C.schedule = 0: 1, 1.25: 0.4;"
                      "[Q, R].istate = 1 [0, 1], 2 [1, 0], 3 [1, 1];";

/* Three conditions, which start from two start states. */
static void add_conditions(mbg_request *request) {
  static const int32_t rows[] = {2, 3}, nodes[] = {1, 7}, levels[] = {1, 0};
  static const double shares[] = {NAN, 0.5, 0.25};
  static mbg_edit_column variable = {"k", 0, shares}, start = {"Q", 1, shares};
  static mbg_edit_column doses[] = {{"C", 4, shares}, {"A", 5, shares}};
  static const uint8_t states[] = {0x55, 0x2a};
  static const int32_t is_taken[] = {0, 0, 0, 1, 1, 1, 0};
  request->edits =
      (mbg_edits){3, true, 1, 2, rows, nodes, levels, {&variable, 1}, {&start, 1}, {doses, 2}};
  request->start = (mbg_start_states){states, 2, false, is_taken};
}

/* More than a block of them, with dense final states alone. */
static void add_mutants(mbg_request *request) {
  enum { COUNT = 1100 };
  static int32_t rows[COUNT], nodes[COUNT], levels[COUNT];
  for (int32_t i = 0; i < COUNT; i++) {
    rows[i] = i + 1;
    nodes[i] = i % 7 + 1;
    levels[i] = i % 2;
  }
  request->edits = (mbg_edits){.count = COUNT,
                               .is_screen = true,
                               .first_row = 1,
                               .held_count = COUNT,
                               .held_conditions = rows,
                               .held_nodes = nodes,
                               .held_on = levels};
  request->collect = MBG_COLLECT_FINAL | MBG_COLLECT_FINAL_BATCHES;
}

/* Node 4 is on, and it differs from node 5. */
static void add_events(mbg_request *request) {
  static mbg_gate gates[] = {
      {MBG_GATE_FALSE, 0, 0}, {MBG_GATE_INPUT, 4, 0}, {MBG_GATE_INPUT, 5, 0}, {MBG_GATE_XOR, 2, 4}};
  static const mbg_function functions[] = {{gates, 2, 2}, {gates, 4, 6}};
  request->collect |= MBG_COLLECT_EVENTS | MBG_COLLECT_WINDOW_BATCHES;
  request->events = functions;
  request->event_count = 2;
}

trial trial_of(trial_kind kind, uint64_t sample_count) {
  static const char *const texts[TRIAL_COUNT][2] = {
      [EQUAL_RATES] = {equal_rates, TIMES FEW_OUTPUTS},
      [WEIGHTS] = {weights, events},
      [FORMULAS] = {formulas, events},
      [DISCRETE] = {weights, TIMES "$k = 3; discrete_time = 1;"},
      [MANY_OUTPUTS] = {many_outputs, "max_time = 1; time_tick = 0.5;"},
      [SCREEN] = {weights, events},
      [SHARED_CLOCKS] = {weights, events},
      [MANY_CONDITIONS] = {equal_rates, TIMES FEW_OUTPUTS}};
  trial made = {.network = texts[kind][0],
                .config = texts[kind][1],
                .sample_count = sample_count,
                .request = {.collect = 2 * MBG_COLLECT_FINAL_BATCHES - 1,
                            .seed = 1,
                            .dose_seed = 1,
                            .trace_count = 2,
                            .memory_limit = 1e9,
                            .edits = {.count = 1}},
                .threads = 1,
                .method = kind >= SHARED_CLOCKS ? &mbg_uniformisation : &mbg_gillespie};
  made.request.collect &= made.method->collects;
  if (!made.method->trace) made.request.trace_count = 0;
  if (kind == EQUAL_RATES)
    made.request.collect &=
        ~(uint32_t)(MBG_COLLECT_INTERNAL_NODES | MBG_COLLECT_HAMMING | MBG_COLLECT_GRAPH);
  if (kind == SCREEN || kind == SHARED_CLOCKS) add_conditions(&made.request);
  if (kind == MANY_CONDITIONS) add_mutants(&made.request);
  if (kind == FORMULAS || kind == SCREEN || kind == SHARED_CLOCKS) add_events(&made.request);
  return made;
}

static mbg_status parse(mbg_syntax *syntax, mbg_language language, const char *text,
                        mbg_error *err) {
  const mbg_input input = {
      .language = language, .label = "trial", .bytes = text, .length = strlen(text)};
  return mbg_syntax_parse(syntax, &input, err);
}

mbg_status build_model(const trial *what, mbg_model **model) {
  char count[64];
  snprintf(count, sizeof count, "sample_count = %.0f;", (double)what->sample_count);
  mbg_error err;
  mbg_syntax syntax = {0};
  if (parse(&syntax, MBG_LANGUAGE_BND, what->network, &err) != MBG_OK ||
      parse(&syntax, MBG_LANGUAGE_CFG, what->config, &err) != MBG_OK ||
      parse(&syntax, MBG_LANGUAGE_CFG, count, &err) != MBG_OK) {
    mbg_syntax_free(&syntax);
    return err.status;
  }
  return mbg_model_build(&syntax, model, &err);
}

mbg_resources resources_of(const trial *what) {
  return (mbg_resources){.backend = MBG_BACKEND_CPU,
                         .threads = what->threads,
                         .isa = mbg_supported_isa(what->simd),
                         .cache_folder = "",
                         .host_limit = what->request.memory_limit};
}

mbg_status prepare_trial(const trial *what, mbg_simulation **simulation) {
  *simulation = NULL;
  mbg_model *model;
  MBG_TRY(build_model(what, &model));
  mbg_error err;
  return mbg_simulation_new(model, simulation, &err);
}

void start_trial(const trial *what, mbg_simulation *simulation) {
  mbg_simulation_start(simulation, what->method, &what->request, resources_of(what));
}

/* The rest of this file reads whole columns. False if memory runs out. */
static bool join_parts(mbg_results *results) {
  for (uint32_t c = 0; c < MBG_COLUMN_TOTAL; c++) {
    if (results->parts[c].count == 0) continue;
    const size_t size = mbg_column_size(results, c);
    uint8_t *whole = mbg_alloc(size, 1);
    if (!whole) return false;
    mbg_copy_column(results, c, whole, 1);
    mbg_results_empty(results, c);
    results->columns[c].items = whole;
    results->columns[c].count = results->columns[c].capacity = size;
  }
  return true;
}

uint64_t digest_of(const mbg_results *results, uint32_t table) {
  mbg_digest digest = {0};
  for (uint32_t c = 0; c < MBG_COLUMN_TOTAL; c++)
    if (mbg_columns[c].table == table && results->columns[c].count > 0)
      mbg_digest_add_bytes(&digest, results->columns[c].items, results->columns[c].count);
  return results->is_dropped[table] ? 0 : digest.low | 1;
}

/* Adds the next `count` of a column's `total` items. */
static void add_items(mbg_digest *digest, const mbg_results *results, mbg_column column,
                      size_t first, size_t count, size_t total) {
  const size_t size = results->columns[column].count / total;
  const uint8_t *items = results->columns[column].items + first * size;
  /* A count is the same whether it is kept in a byte or in a double. */
  double counts[MBG_BATCHES];
  const bool widens = column == MBG_FINAL_BATCH_COUNT && size == 1;
  for (size_t i = 0; widens && i < count; i++) counts[i] = items[i];
  if (widens) mbg_digest_add_bytes(digest, counts, count * sizeof *counts);
  else mbg_digest_add_bytes(digest, items, count * size);
}

/* Columns `first` to `counts` have an item for each state. If `last` is later, `counts` says how
 * many items each state has in the columns up to it. */
static uint64_t sum_states(const mbg_results *results, mbg_column first, mbg_column counts,
                           mbg_column last) {
  const size_t states = results->columns[first].count / sizeof(uint32_t);
  const uint32_t *sizes = (const uint32_t *)results->columns[counts].items;
  const bool has_items = last != counts;
  size_t total = 0, done = 0;
  for (size_t i = 0; has_items && i < states; i++) total += sizes[i];
  uint64_t sum = 0;
  for (size_t i = 0; i < states; done += has_items ? sizes[i] : 0, i++) {
    if (has_items && sizes[i] == 0) continue;
    mbg_digest digest = {0};
    for (mbg_column c = first; c <= counts; c++) add_items(&digest, results, c, i, 1, states);
    for (mbg_column c = counts + 1; c <= last; c++)
      add_items(&digest, results, c, done, sizes[i], total);
    sum += digest.low;
  }
  return sum;
}

/* What sum_states() would give for the rare states, if they had spans. */
static uint64_t sum_rare_states(const mbg_results *results, const mbg_plan *plan) {
  const size_t states = results->columns[MBG_STATES_SPANS].count / sizeof(uint32_t);
  const uint32_t *span_counts = (const uint32_t *)results->columns[MBG_STATES_SPANS].items;
  const uint8_t *count = results->columns[MBG_STATES_CHANGES].items;
  const mbg_narrow_change *narrow = (const void *)results->columns[MBG_STATES_CHANGE].items;
  mbg_batching batching;
  mbg_batching_init(&batching, plan->sample_count);
  uint64_t sum = 0;
  for (size_t i = 0; i < states; i++) {
    if (span_counts[i] > 0) continue;
    enum { MOST = 2 * MBG_MOST_RARE_CHANGES };
    mbg_change changes[MOST];
    uint32_t windows[MOST], lengths[MOST], spans = 0;
    double probs[MOST], errors[MOST];
    for (uint32_t k = 0; k < *count; k++) changes[k] = mbg_widened(*narrow++);
    mbg_span_walk walk = {changes, changes + *count++, plan->window_count};
    for (mbg_batch_sums batches = {0}; mbg_next_span(&walk, &batches); spans++) {
      const mbg_estimate prob = mbg_estimate_of(&batching, &batches, MBG_TIME_BITS);
      windows[spans] = walk.span.window + 1;
      lengths[spans] = walk.span.length;
      probs[spans] = prob.mean;
      errors[spans] = prob.se;
    }
    mbg_digest digest = {0};
    add_items(&digest, results, MBG_STATES_CONDITION, i, 1, states);
    add_items(&digest, results, MBG_STATES_BITS, i, 1, states);
    mbg_digest_add_bytes(&digest, &spans, sizeof spans);
    mbg_digest_add_bytes(&digest, windows, spans * sizeof *windows);
    mbg_digest_add_bytes(&digest, lengths, spans * sizeof *lengths);
    mbg_digest_add_bytes(&digest, probs, spans * sizeof *probs);
    mbg_digest_add_bytes(&digest, errors, spans * sizeof *errors);
    sum += digest.low;
  }
  return sum;
}

verdict run_prepared(const trial *what, mbg_simulation *simulation) {
  start_trial(what, simulation);
  while (!mbg_task_wait(&simulation->device, 100)) {
  }
  verdict found = {.status = simulation->device.error.status};
  if (found.status != MBG_OK) return found;
  found.keys = simulation->job.plan.seed;
  if (simulation->method == &mbg_gillespie)
    found.flags = mbg_rates_of(&simulation->job.plan, 0)->flags;
  found.flips = simulation->flips;
  mbg_results *results = &simulation->results;
  if (!join_parts(results)) return (verdict){.status = MBG_ERR_MEMORY};
  found.states =
      sum_rare_states(results, &simulation->job.plan) +
      sum_states(results, MBG_STATES_CONDITION, MBG_STATES_SPANS, MBG_STATES_SE) +
      sum_states(results, MBG_FINAL_CONDITION, MBG_FINAL_BATCHES, MBG_FINAL_BATCH_COUNT) +
      sum_states(results, MBG_FIXED_CONDITION, MBG_FIXED_COUNT, MBG_FIXED_COUNT);
  for (uint32_t t = 0; t < MBG_RESULT_TOTAL; t++) found.tables[t] = digest_of(results, t);
  return found;
}

verdict run_trial(const trial *what) {
  if (what->solve) return what->solve(what);
  mbg_simulation *simulation;
  verdict found = {.status = prepare_trial(what, &simulation)};
  if (found.status == MBG_OK) found = run_prepared(what, simulation);
  mbg_simulation_free(simulation);
  return found;
}

void forget_caches(void) {
  mbg_circuit_forget_all();
  mbg_recorder_forget_spare();
  mbg_threads_forget();
}
