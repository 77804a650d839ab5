/* Simulates populations for the request that R/popmaboss.R builds, and lists their tables. */
#include "r/entries.h"

#include <math.h>
#include <string.h>

#include "cuda/driver.h"
#include "population/population.h"
#include "r/model.h"
#include "r/request.h"
#include "r/task.h"

typedef struct {
  SEXP model;
  SEXP list;
  SEXP on_progress;
  mbg_request request;
  mbg_population population;
} running;

static double *add_reals(SEXP table, R_xlen_t column, size_t count) {
  return REAL(mbg_r_add_vector(table, column, REALSXP, count));
}

static int *add_integers(SEXP table, R_xlen_t column, size_t count) {
  return INTEGER(mbg_r_add_vector(table, column, INTSXP, count));
}

static double or_missing(double value) { return isnan(value) ? NA_REAL : value; }

/* The three columns from `first` on. */
static void put_estimate(SEXP table, R_xlen_t first, size_t row, mbg_cell_estimate estimate) {
  const double values[] = {estimate.mean, estimate.se, estimate.share_se};
  for (R_xlen_t i = 0; i < 3; i++) REAL(VECTOR_ELT(table, first + i))[row] = or_missing(values[i]);
}

/* By window and the end, then series, then condition. */
static SEXP series_table(const mbg_tallies *tallies) {
  const size_t windows = tallies->window_count + 1, count = windows * tallies->series_count;
  const SEXP table = PROTECT(MBG_R_LIST("mean", "se", "share_se", "final_batches"));
  for (R_xlen_t column = 0; column < 3; column++)
    add_reals(table, column, count * tallies->condition_count);
  double *finals = add_reals(table, 3, (size_t)MBG_BATCHES * tallies->condition_count);
  for (uint32_t condition = 0; condition < tallies->condition_count; condition++) {
    for (size_t i = 0; i < count; i++)
      put_estimate(table, 0, condition * count + i,
                   mbg_estimate_series(tallies, condition, (uint32_t)(i % windows),
                                       (uint32_t)(i / windows)));
    mbg_series_batches(tallies, condition, tallies->window_count, MBG_SERIES_SIZE,
                       finals + (size_t)condition * MBG_BATCHES);
  }
  UNPROTECT(1);
  return table;
}

/* A `key` is a packed state of `state_bytes`, or else a number. */
static SEXP tally_table(mbg_tally_rows listed, size_t state_bytes) {
  if (!listed.rows) return R_NilValue;
  const SEXP table = PROTECT(MBG_R_LIST("condition", "window", "key", "mean", "se", "share_se"));
  int *conditions = add_integers(table, 0, listed.count),
      *windows = add_integers(table, 1, listed.count);
  const SEXP keys = state_bytes > 0 ? mbg_r_add_vector(table, 2, RAWSXP, listed.count * state_bytes)
                                    : mbg_r_add_vector(table, 2, REALSXP, listed.count);
  for (R_xlen_t column = 3; column < 6; column++) add_reals(table, column, listed.count);
  for (size_t i = 0; i < listed.count; i++) {
    const mbg_tally_row *row = &listed.rows[i];
    conditions[i] = (int)row->condition + 1;
    windows[i] = (int)row->window + 1;
    if (state_bytes == 0) REAL(keys)[i] = (double)((uint64_t)row->key[1] << 32 | row->key[0]);
    for (size_t byte = 0; byte < state_bytes; byte++)
      RAW(keys)[i * state_bytes + byte] = (Rbyte)(row->key[byte / 4] >> byte % 4 * 8);
    put_estimate(table, 3, i, row->estimate);
  }
  UNPROTECT(1);
  return table;
}

static SEXP name_vector(const mbg_names *names) {
  const SEXP out = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)names->starts.count));
  for (uint32_t i = 0; i < names->starts.count; i++)
    SET_STRING_ELT(out, i, Rf_mkChar(mbg_names_text(names, i)));
  UNPROTECT(1);
  return out;
}

static SEXP change_table(const mbg_census *census) {
  const size_t count = census->changes.count;
  const SEXP table = PROTECT(MBG_R_LIST("condition", "trajectory", "state", "count", "size",
                                        "population", "time", "state_names"));
  int *columns[6];
  for (R_xlen_t i = 0; i < 6; i++) columns[i] = add_integers(table, i, count);
  double *times = add_reals(table, 6, count);
  for (size_t i = 0; i < count; i++) {
    const mbg_cell_change *change = &census->changes.items[i];
    const uint32_t row[6] = {change->condition + 1, change->trajectory + 1, change->state + 1,
                             change->count,         change->size,           change->population + 1};
    for (uint32_t column = 0; column < 6; column++) columns[column][i] = (int)row[column];
    times[i] = change->time;
  }
  SET_VECTOR_ELT(table, 7, name_vector(&census->states));
  UNPROTECT(1);
  return table;
}

static SEXP outcome_of(const mbg_population *population) {
  const SEXP out = PROTECT(MBG_R_LIST("tables", "window_count", "events", "gpu"));
  const SEXP tables = SET_VECTOR_ELT(out, 0,
                                     MBG_R_LIST("states", "sizes", "custom", "populations",
                                                "population_names", "series", "changes"));
  const size_t state_bytes = (population->study.plan.rules.node_count + 7) / 8;
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT; kind++)
    SET_VECTOR_ELT(
        tables, kind,
        tally_table(population->tables[kind], kind == MBG_TALLY_STATES ? state_bytes : 0));
  if (population->tables[MBG_TALLY_POPULATIONS].rows)
    SET_VECTOR_ELT(tables, 4, name_vector(&population->census.populations));
  SET_VECTOR_ELT(tables, 5, series_table(&population->tallies));
  SET_VECTOR_ELT(tables, 6, change_table(&population->census));
  SET_VECTOR_ELT(out, 1, Rf_ScalarReal(population->tallies.window_count));
  SET_VECTOR_ELT(out, 2, Rf_ScalarReal(population->events));
  if (population->has_used_gpu) SET_VECTOR_ELT(out, 3, Rf_mkString(mbg_cuda.name));
  UNPROTECT(1);
  return out;
}

static void simulate(void *population) { mbg_simulate_population(population); }

static SEXP run(void *argument) {
  running *self = argument;
  mbg_population *population = &self->population;
  mbg_study *study = &population->study;
  mbg_error err;
  mbg_r_check(mbg_r_load_any_model(self->model, &study->model, &err), &err);
  const SEXP keeper = PROTECT(Rf_allocVector(VECSXP, MBG_R_KEEPER_LENGTH));
  mbg_r_read_request(self->list, mbg_model_network(study->model)->node_count, keeper,
                     &self->request);
  mbg_r_check(mbg_r_bind_request(self->list, study->model, &self->request, &err), &err);
  study->request = &self->request;
  study->most_cells = (uint32_t)mbg_r_number(self->list, "max_cells", 1, MBG_MOST_CELLS);
  const int *wanted = LOGICAL(mbg_r_vector(self->list, "tallies", LGLSXP, MBG_TALLY_COUNT));
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT; kind++)
    population->wanted |= (uint32_t)(wanted[kind] == TRUE) << kind;
  population->device.resources = mbg_r_read_resources(self->list);
  mbg_r_await(&population->device, simulate, population, self->on_progress);
  UNPROTECT(1);
  return outcome_of(population);
}

static void release(void *argument) {
  mbg_population *population = &((running *)argument)->population;
  mbg_population_clear(population);
  mbg_model_free(population->study.model);
}

SEXP mbg_r_simulate_population(SEXP model, SEXP request, SEXP on_progress) {
  running self = {.model = model, .list = request, .on_progress = on_progress};
  return R_ExecWithCleanup(run, &self, release, &self);
}
