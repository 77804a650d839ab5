#include "population/population.h"

#include <math.h>

#include "base/seconds.h"
#include "cuda/driver.h"
#include "cuda/embedded.h"
#include "device/dispatch.h"
#include "model/parts.h"

enum { LANES_OF_MULTIPROCESSOR = 512, RECORDS_OF_THREAD = 1 << 13 };
#define COMPILE_SECONDS 3.0
/* The first rounds are too short to show a CPU's pace. */
#define WARMING_SECONDS 0.05
/* A second of one thread's work, in operations at a card's peak rate in double precision. On an
 * H200 it is 8 to 30 times as fast as a thread. */
#define DOUBLES_PER_SECOND 9e11
/* A record's way from a GPU into the tallies. With few events in a window, that is most of a run.
 */
#define RECORD_SECONDS 1e-8

/* A thread's share of the records in all logs. */
typedef struct {
  const mbg_lanes *lanes;
  const mbg_population_room *logs;
  uint64_t parts; /* a bit for each */
} drainer;

static void add_records(void *argument) {
  const drainer *self = argument;
  const mbg_lanes *lanes = self->lanes;
  const size_t words = lanes->plan.rules.state_words;
  for (size_t lane = 0; lane < lanes->count && !lanes->device->cancelled; lane++) {
    const size_t first = lane * self->logs->log_capacity, end = first + lanes->seen[lane].logged;
    for (size_t i = first; i < end; i++)
      if (self->parts >> self->logs->log[i].part & 1)
        mbg_tallies_add(lanes->context, &self->logs->log[i], self->logs->keys + i * words);
  }
}

static double count_logged(const mbg_lanes *lanes) {
  double records = 0;
  for (uint32_t lane = 0; lane < lanes->count; lane++) records += lanes->seen[lane].logged;
  return records;
}

static void tally_logs(mbg_lanes *lanes, const mbg_population_room *logs) {
  const double records = count_logged(lanes);
  lanes->drained += records;
  const uint32_t threads = (uint32_t)fmin(fmin(lanes->device->resources.threads, MBG_RECORD_PARTS),
                                          1 + records / RECORDS_OF_THREAD);
  drainer drainers[MBG_RECORD_PARTS] = {0};
  for (uint32_t i = 0; i < threads; i++) drainers[i] = (drainer){lanes, logs, 0};
  for (uint32_t part = 0; part < MBG_RECORD_PARTS; part++)
    drainers[part * threads / MBG_RECORD_PARTS].parts |= (uint64_t)1 << part;
  mbg_run_parallel(add_records, drainers, sizeof *drainers, threads);
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT; kind++)
    if (mbg_tally_status(lanes->context, kind) != MBG_OK) lanes->plan.recorded &= ~(1U << kind);
}

/* They leave room to grow. */
static uint32_t count_lanes(mbg_population *self, uint32_t capacity) {
  mbg_device *device = &self->device;
  const bool is_gpu = device->kernel != NULL;
  const double bytes = mbg_lane_bytes(&self->study.plan.rules, capacity, is_gpu);
  const double on_host = (device->resources.host_limit - device->host_bytes) / 4;
  const double fitting =
      is_gpu ? fmin(mbg_gpu_limit(device) / 8 / bytes,
                    on_host / mbg_log_bytes(&self->study.plan.rules, capacity, true))
             : on_host / bytes;
  const double wanted =
      is_gpu ? LANES_OF_MULTIPROCESSOR * mbg_cuda.card.multiprocessors : device->resources.threads;
  return (uint32_t)fmax(fmin(fmin(wanted, fitting), (double)self->study.plan.end_item), 1);
}

/* A GPU would begin again, and a lane that has a warp to itself fills as much of it as 32. */
static mbg_backlog backlog_of(const mbg_lanes *lanes, double began) {
  const double whole = 1 / (lanes->done + 1e-12);
  return (mbg_backlog){.done = lanes->done,
                       .items = 32 * (double)lanes->plan.end_item,
                       .doubles =
                           DOUBLES_PER_SECOND * (mbg_seconds() - began) * lanes->count * whole,
                       .copying = RECORD_SECONDS * (lanes->drained + count_logged(lanes)) * whole};
}

/* If the states outgrow the memory of so many lanes, all begins again with fewer. */
static void simulate(void *argument) {
  mbg_population *self = argument;
  mbg_device *device = &self->device;
  uint32_t capacity = self->study.first_capacity, most_lanes = UINT32_MAX;
  while (mbg_device_ok(device) && mbg_tallies_begin(&self->tallies, &device->error) == MBG_OK) {
    mbg_lanes lanes = {
        &self->study,   device,   mbg_study_send(&self->study, device), 0, tally_logs,
        &self->tallies, .done = 0};
    lanes.count = (uint32_t)fmin(count_lanes(self, capacity), most_lanes);
    lanes.plan.recorded = self->wanted | 1U << MBG_RECORD_SERIES;
    mbg_lanes_open(&lanes, capacity);
    mbg_lanes_begin(&lanes, 0, lanes.plan.end_item);
    const double began = mbg_seconds();
    while (mbg_lanes_advance(&lanes)) {
      device->progress = lanes.done;
      if (mbg_seconds() - began > WARMING_SECONDS)
        mbg_should_yield(device, backlog_of(&lanes, began));
    }
    mbg_drop_scratch(device);
    self->events = lanes.events;
    if (!lanes.is_full) return;
    capacity = lanes.plan.room.capacity;
    most_lanes = lanes.count / 2;
  }
}

static void list_tables(mbg_population *self) {
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT && mbg_device_ok(&self->device); kind++) {
    const mbg_status status = mbg_tally_status(&self->tallies, kind);
    if (!(self->wanted >> kind & 1) || status == MBG_ERR_LIMIT) continue;
    if (status != MBG_OK ||
        !mbg_list_tally(&self->tallies, kind, self->device.resources.threads, &self->tables[kind]))
      mbg_no_memory(&self->device.error, "hold the results");
  }
}

void mbg_simulate_population(mbg_population *population) {
  mbg_device *device = &population->device;
  mbg_study *study = &population->study;
  mbg_study_prepare(study, device);
  if (!mbg_device_ok(device)) return;
  if (study->model->custom_output != MBG_NO_EXPR) population->wanted |= 1U << MBG_TALLY_CUSTOM;
  population->tallies = (mbg_tallies){.sample_count = study->plan.sample_count,
                                      .condition_count = study->request->edits.count,
                                      .window_count = study->plan.window_count,
                                      .series_count = MBG_SERIES_NODES + study->tracked_count,
                                      .state_words = study->plan.rules.state_words,
                                      .memory_limit = study->request->memory_limit};
  const mbg_kernel_recipe kernel = {.source = (const char *)mbg_population_source,
                                    .seconds = COMPILE_SECONDS};
  mbg_dispatch(device, &(mbg_work){population, simulate, kernel, NULL});
  population->has_used_gpu = device->kernel != NULL;
  mbg_device_clear(device);
  const bool names = population->wanted >> MBG_TALLY_POPULATIONS & 1;
  if (mbg_device_ok(device) && (names || study->request->trace_count > 0))
    mbg_take_census(study, device, names ? &population->tallies : NULL, &population->census);
  list_tables(population);
}

void mbg_population_clear(mbg_population *population) {
  mbg_device_clear(&population->device);
  mbg_study_free(&population->study);
  mbg_tallies_free(&population->tallies);
  mbg_census_free(&population->census);
  for (uint32_t kind = 0; kind < MBG_TALLY_COUNT; kind++) free(population->tables[kind].rows);
}
