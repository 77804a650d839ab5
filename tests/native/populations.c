#include "populations.h"

#include "base/digest.h"
#include "population/population.h"

static const char network[] =
    "division { rate = #cell() < 2 * $n ? 0.5 + A : 0; B.DAUGHTER1 = #cell(B) < 3; C.DAUGHTER2 = "
    "A; }"
    "node A { rate_up = exp(-#cell(A & !B) / $n); rate_down = 1.1 * !C; } B: !B; C: A | B;"
    "D: !E; E: !F; F: !G; G: !H; H: !D; death { rate = D ? 0.1 * log(#cell()) : 0.3; }";

#define CONFIG                                                                                     \
  "[A, D].pop_istate = 1 [{[1, 0]: $n}, {[0, 1]: 1}], 2 [{[1, 1]: $n}]; C.schedule = 0.7: 0.4;"    \
  "custom_pop_output = #cell(A -- B) + 2 * #cell(<nil>); pop_base = 2; max_time = 2.2; time_tick " \
  "= 1;"

static uint64_t digest_tables(const mbg_population *population) {
  mbg_digest digest = {0};
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT; kind++) {
    for (size_t i = 0; i < population->tables[kind].count; i++) {
      const mbg_tally_row *row = &population->tables[kind].rows[i];
      mbg_digest_add_bytes(&digest, row->key, row->key_words * sizeof *row->key);
      mbg_digest_add_bytes(&digest, &row->estimate.mean, sizeof(double));
    }
  }
  const mbg_cell_estimate share = mbg_estimate_series(&population->tallies, 1, 1, MBG_SERIES_NODES);
  mbg_digest_add_bytes(&digest, &share, sizeof share);
  mbg_digest_add(&digest, population->census.changes.count);
  return digest.low;
}

static verdict simulate(const trial *what) {
  mbg_population population = {.device = {.resources = resources_of(what)},
                               .study = {.request = &what->request, .most_cells = 1000},
                               .wanted = (1U << MBG_TALLY_COUNT) - 1};
  verdict found = {.status = build_model(what, &population.study.model)};
  if (found.status != MBG_OK) return found;
  mbg_simulate_population(&population);
  found.status = population.device.error.status;
  if (found.status == MBG_OK) found.flips = digest_tables(&population);
  mbg_population_clear(&population);
  mbg_model_free(population.study.model);
  return found;
}

trial population_trial(uint64_t sample_count, bool has_many_founders) {
  static const double doses[] = {0, 0.5};
  static mbg_edit_column dose = {"B", 1, doses};
  return (trial){.network = network,
                 .config = has_many_founders ? "$n = 80;" CONFIG : "$n = 1;" CONFIG,
                 .sample_count = sample_count,
                 .request = {.collect = MBG_COLLECT_NODES,
                             .seed = 1,
                             .trace_count = 1,
                             .memory_limit = 1e9,
                             .edits = {.count = 2, .is_screen = true, .doses = {&dose, 1}}},
                 .threads = 1,
                 .solve = simulate};
}
