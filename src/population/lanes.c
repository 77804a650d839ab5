#include "population/lanes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/seconds.h"
#include "cuda/driver.h"
#include "model/blame.h"
#include "population/step.h"

enum { FIRST_STEPS = 64, MOST_STEPS = 1 << 24, CPU_RECORDS = 1 << 15, GPU_RECORDS = 1 << 9 };
/* Lanes branch apart, so few lanes are spread over more warps, up to this many threads on each
 * multiprocessor. */
enum { WARP = 32, BUSY_THREADS = 512 };
#define ROUND_SECONDS 0.05

static uint32_t log_capacity(const mbg_population_rules *rules, uint32_t capacity, bool is_gpu) {
  return (uint32_t)mbg_most_records(rules, capacity) + (is_gpu ? GPU_RECORDS : CPU_RECORDS);
}

double mbg_log_bytes(const mbg_population_rules *rules, uint32_t capacity, bool is_gpu) {
  const size_t record = sizeof(mbg_area_record) + rules->state_words * sizeof(uint32_t);
  return (double)record * log_capacity(rules, capacity, is_gpu);
}

double mbg_lane_bytes(const mbg_population_rules *rules, uint32_t capacity, bool is_gpu) {
  const size_t slot = sizeof(mbg_slot) + (rules->state_words + 2) * sizeof(uint32_t) +
                      rules->feature_count * sizeof(double) +
                      mbg_pool_count(rules) * (sizeof(mbg_class_link) + sizeof(mbg_class));
  return (double)slot * capacity + mbg_log_bytes(rules, capacity, is_gpu) +
         (double)sizeof(double) * (rules->value_count + rules->node_count);
}

static void *take_each(const mbg_lanes *self, size_t bytes) {
  return mbg_take(self->device, self->count * bytes, MBG_SCRATCH);
}

static mbg_population_room take_room(const mbg_lanes *self, uint32_t capacity) {
  const mbg_population_rules *rules = &self->plan.rules;
  const size_t slots = capacity, pools = mbg_pool_count(rules);
  const size_t records = log_capacity(rules, capacity, self->device->kernel);
  return (mbg_population_room){
      .capacity = capacity,
      .log_capacity = (uint32_t)records,
      .slots = take_each(self, slots * sizeof(mbg_slot)),
      .states = take_each(self, slots * rules->state_words * sizeof(uint32_t)),
      .features = take_each(self, slots * rules->feature_count * sizeof(double)),
      .links = take_each(self, slots * pools * sizeof(mbg_class_link)),
      .classes = take_each(self, slots * pools * sizeof(mbg_class)),
      .index = take_each(self, slots * 2 * sizeof(uint32_t)),
      .log = take_each(self, records * sizeof(mbg_area_record)),
      .keys = take_each(self, records * rules->state_words * sizeof(uint32_t))};
}

static void drop_room(mbg_device *device, const mbg_population_room *room) {
  const void *const arrays[] = {room->slots,   room->states, room->features, room->links,
                                room->classes, room->index,  room->log,      room->keys};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) mbg_drop(device, arrays[i]);
}

void mbg_lanes_open(mbg_lanes *lanes, uint32_t capacity) {
  mbg_population_plan *plan = &lanes->plan;
  const mbg_population_rules *rules = &plan->rules;
  mbg_device *device = lanes->device;
  plan->room = take_room(lanes, capacity);
  plan->lanes = take_each(lanes, sizeof *plan->lanes);
  plan->values = take_each(lanes, mbg_padded(rules->value_count) * sizeof(double));
  plan->node_areas = take_each(lanes, mbg_padded(rules->node_count) * sizeof(uint64_t));
  plan->scratch = take_each(lanes, mbg_padded(2 * rules->state_words) * sizeof(uint32_t));
  plan->next_item = mbg_take(device, sizeof *plan->next_item, MBG_SCRATCH);
  lanes->seen = mbg_take(device, lanes->count * sizeof *lanes->seen, MBG_ON_HOST);
  plan->steps = FIRST_STEPS;
  plan->spread = 1;
  while (device->kernel && plan->spread < WARP &&
         2 * plan->spread * lanes->count <= BUSY_THREADS * mbg_cuda.card.multiprocessors)
    plan->spread *= 2;
}

void mbg_lanes_begin(mbg_lanes *lanes, uint64_t first, uint64_t end) {
  lanes->first_item = first;
  lanes->plan.end_item = end;
  mbg_fill(lanes->device, lanes->plan.lanes, 0, lanes->count * sizeof *lanes->seen);
  mbg_copy(lanes->device, lanes->plan.next_item, &first, sizeof first);
}

static double model_time(const mbg_lanes *self, const mbg_population_lane *lane) {
  return lane->time * self->study->settings.time_tick;
}

static void blame_rate(const mbg_lanes *self, uint32_t number, mbg_error *err) {
  const mbg_population_lane *lane = &self->seen[number];
  const uint32_t words = self->plan.rules.state_words;
  const mbg_network *network = mbg_model_network(self->study->model);
  const uint32_t *state =
      mbg_view(self->device, self->plan.scratch + (size_t)number * mbg_padded(2 * words),
               words * sizeof *state, MBG_SCRATCH);
  if (!mbg_device_ok(self->device)) return;
  if (lane->status == MBG_LANE_STALLED) {
    if (lane->blamed < network->node_count)
      mbg_blame_cycle(network, state, lane->blamed, model_time(self, lane), err);
    else
      mbg_fail(err, MBG_ERR_RATE,
               "At time %g, cells divide and die at infinite rates without end, so that no time "
               "passes. Look for a division by 0 in those rates, as by a #cell() of no cells.",
               model_time(self, lane));
    return;
  }
  const bool is_negative = lane->status == MBG_LANE_NEGATIVE_RATE;
  if (lane->blamed < network->node_count)
    mbg_blame_rate(network, state, lane->blamed, is_negative, err);
  else mbg_blame_fate(network, state, lane->blamed - network->node_count, is_negative, err);
  const size_t length = strlen(err->message);
  snprintf(err->message + length, sizeof err->message - length,
           " It was so at time %g, in a population of %u.", model_time(self, lane), lane->size);
}

static void blame(const mbg_lanes *self, uint32_t number) {
  const mbg_population_lane *lane = &self->seen[number];
  mbg_error *err = &self->device->error;
  if (lane->status == MBG_LANE_CROWDED)
    mbg_fail(err, MBG_ERR_LIMIT,
             "A population grew past max_cells, which is %u, at time %g. Lower max_time, let "
             "division slow down as #cell() grows, or raise max_cells.",
             self->plan.most_cells, model_time(self, lane));
  else if (lane->status == MBG_LANE_CRAMPED)
    mbg_fail(err, MBG_ERR_LIMIT,
             "At time %g, a population's %u cells are in %u different states, which is more than "
             "the memory limit has room for. Lower max_time, or raise "
             "options(mabossgpu.memory_limit).",
             model_time(self, lane), lane->size, lane->living);
  else blame_rate(self, number, err);
  mbg_study_blame_row(self->study, lane->condition, err);
}

static void drain(mbg_lanes *self) {
  mbg_device *device = self->device;
  mbg_population_room logs = self->plan.room;
  const size_t records = (size_t)self->count * logs.log_capacity;
  logs.log = mbg_view(device, logs.log, records * sizeof *logs.log, MBG_SCRATCH);
  logs.keys = mbg_view(device, logs.keys,
                       records * self->plan.rules.state_words * sizeof *logs.keys, MBG_SCRATCH);
  if (mbg_device_ok(device)) self->drain(self, &logs);
  if (device->kernel) {
    mbg_drop(device, logs.log);
    mbg_drop(device, logs.keys);
  }
  for (mbg_population_lane *lane = self->seen; lane < self->seen + self->count; lane++) {
    lane->logged = 0;
    if (lane->status == MBG_LANE_LOG_FULL || lane->status == MBG_LANE_CRAMPED)
      lane->status = MBG_LANE_BUSY;
  }
  mbg_copy(device, self->plan.lanes, self->seen, self->count * sizeof *self->seen);
}

static bool has_room(const mbg_lanes *self, uint32_t capacity) {
  mbg_device *device = self->device;
  const mbg_population_rules *rules = &self->plan.rules;
  const double bytes = self->count * mbg_lane_bytes(rules, capacity, device->kernel);
  const double logs = self->count * mbg_log_bytes(rules, capacity, true);
  const double on_host = device->resources.host_limit - device->host_bytes;
  return device->kernel ? bytes < mbg_gpu_limit(device) - device->gpu_bytes && logs < on_host
                        : bytes < on_host;
}

static void make_room(mbg_lanes *self, uint32_t cramped) {
  mbg_population_plan *plan = &self->plan;
  const uint32_t capacity = 2 * plan->room.capacity;
  if (!has_room(self, capacity)) {
    self->is_full = self->count > 1;
    if (!self->is_full) blame(self, cramped);
    return;
  }
  drain(self);
  plan->last_room = plan->room;
  plan->room = take_room(self, capacity);
  mbg_run_loop(self->device, &move_populations, plan, self->count);
  /* The copy waits for the loop. */
  mbg_copy(self->device, self->seen, plan->lanes, sizeof *self->seen);
  drop_room(self->device, &plan->last_room);
}

static void note_progress(mbg_lanes *self) {
  uint64_t next = 0;
  mbg_copy(self->device, &next, self->plan.next_item, sizeof next);
  const uint64_t end = self->plan.end_item;
  double items = (double)((next < end ? next : end) - self->first_item);
  self->events = 0;
  for (const mbg_population_lane *lane = self->seen; lane < self->seen + self->count; lane++) {
    self->events += (double)lane->events;
    if (lane->status != MBG_LANE_IDLE && lane->status != MBG_LANE_DONE)
      items -= 1 - lane->time / self->plan.horizon;
  }
  self->done = items / (double)(end - self->first_item);
}

bool mbg_lanes_advance(mbg_lanes *lanes) {
  mbg_device *device = lanes->device;
  mbg_population_plan *plan = &lanes->plan;
  const double began = mbg_seconds();
  mbg_run_loop(device, &advance_populations, plan, (uint64_t)lanes->count * plan->spread);
  mbg_copy(device, lanes->seen, plan->lanes, lanes->count * sizeof *lanes->seen);
  if (!mbg_device_ok(device)) return false;
  const double seconds = mbg_seconds() - began;
  note_progress(lanes);
  uint32_t counts[MBG_LANE_CROWDED + 1] = {0}, worst = 0;
  for (uint32_t i = 0; i < lanes->count; i++) {
    counts[lanes->seen[i].status]++;
    if (lanes->seen[i].status > lanes->seen[worst].status) worst = i;
  }
  const uint32_t working = counts[MBG_LANE_IDLE] + counts[MBG_LANE_BUSY];
  if (working > 0)
    plan->steps = (uint32_t)fmin(ceil(plan->steps * fmin(ROUND_SECONDS / seconds, 4)), MOST_STEPS);
  if (lanes->seen[worst].status > MBG_LANE_CRAMPED) blame(lanes, worst);
  else if (counts[MBG_LANE_CRAMPED] > 0) make_room(lanes, worst);
  else if (counts[MBG_LANE_LOG_FULL] >= working / 8 + (working > 0)) drain(lanes);
  return counts[MBG_LANE_DONE] < lanes->count && !lanes->is_full && mbg_device_ok(device);
}
