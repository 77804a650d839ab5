#include "population/census.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "population/record.h"

typedef struct {
  uint32_t count;
  uint32_t listed; /* the count when the last instant ended */
  bool is_changed;
} state_count;

typedef struct {
  const mbg_study *study;
  mbg_tallies *tallies; /* NULL unless populations are named */
  mbg_census *census;
  MBG_ARRAY(uint32_t) keys; /* by state, as the next */
  MBG_ARRAY(state_count) counts;
  mbg_map bins;
  mbg_text text;
  bool has_failed;

  /* Of the trajectory. */
  uint32_t condition;
  uint64_t trajectory;
  MBG_ARRAY(uint32_t) present; /* states, in binary order; some may have been emptied just now */
  uint32_t size;
  double time;
} follower;

static void append(mbg_text *text, const char *chars) {
  mbg_text_append(text, chars, strlen(chars));
}

static uint32_t add_name(follower *self, mbg_names *names) {
  const uint32_t name =
      self->text.failed ? MBG_NO_NAME : mbg_names_add(names, self->text.chars, self->text.length);
  self->text.length = 0;
  self->has_failed |= name == MBG_NO_NAME;
  return name;
}

static uint32_t find_state(follower *self, const uint32_t *key) {
  const mbg_network *network = mbg_model_network(self->study->model);
  const uint32_t words = self->study->plan.rules.state_words;
  for (uint32_t node = 0; node < network->node_count; node++) {
    if (!mbg_bit(key, node)) continue;
    if (self->text.length > 0) append(&self->text, " -- ");
    append(&self->text, network->nodes[node].name);
  }
  if (self->text.length == 0) append(&self->text, "<nil>");
  const uint32_t state = add_name(self, &self->census->states);
  if (state != self->counts.count) return state;
  self->has_failed |= !MBG_PUSH(self->counts, (state_count){0});
  for (uint32_t w = 0; w < words; w++) self->has_failed |= !MBG_PUSH(self->keys, key[w]);
  return state;
}

static double bin_of(double base, uint32_t count) {
  return floor(pow(base, round(log(count) / log(base))) + 1e-9);
}

/* The least count above `low` whose bin is not below `bin`, by bisection. */
static uint32_t first_count(double base, double bin, uint32_t low) {
  uint32_t high = INT32_MAX;
  while (high - low > 1) {
    const uint32_t middle = low + (high - low) / 2;
    *(bin_of(base, middle) < bin ? &low : &high) = middle;
  }
  return high;
}

/* The rounded mean of the counts that share its bin. */
static uint32_t binned(follower *self, uint32_t count) {
  const double base = self->study->pop_base;
  uint32_t *known = base > 1.001 ? mbg_map_slot(&self->bins, count) : &count;
  self->has_failed |= !known;
  if (known && *known == 0) {
    const double bin = bin_of(base, count);
    *known = (first_count(base, bin, 0) + first_count(base, bin + 1, count)) / 2;
  }
  return known ? *known : 0;
}

static uint32_t name_population(follower *self, bool is_binned) {
  append(&self->text, "[");
  for (size_t i = 0; i < self->present.count; i++) {
    const uint32_t state = self->present.items[i], count = self->counts.items[state].count;
    if (count > 0)
      mbg_text_printf(&self->text, "%s{%s:%u}", self->text.length > 1 ? "," : "",
                      mbg_names_text(&self->census->states, state),
                      is_binned ? binned(self, count) : count);
  }
  append(&self->text, "]");
  return add_name(self, &self->census->populations);
}

static void tally_stay(follower *self, uint32_t population, double end) {
  const uint32_t key[2] = {population, 0}, windows = self->study->plan.window_count;
  for (uint32_t window = (uint32_t)self->time; window < windows && window < end; window++) {
    const uint64_t from = (uint64_t)(fmax(self->time - window, 0) * MBG_TICK);
    const uint64_t to = (uint64_t)(fmin(end - window, 1) * MBG_TICK);
    const mbg_area_record record = {to - from,
                                    self->condition,
                                    window,
                                    MBG_TALLY_POPULATIONS,
                                    (uint8_t)(self->trajectory % MBG_BATCHES),
                                    mbg_record_part(window, key)};
    if (to > from) mbg_tallies_add(self->tallies, &record, key);
  }
  if ((double)self->census->populations.spellings.length >
      fmin(self->tallies->memory_limit / 4, 1e9))
    self->tallies->parts[MBG_TALLY_POPULATIONS][0].status = MBG_ERR_LIMIT;
}

/* Notes the changes of the present instant. The population then stays as it is until `end`. */
static void end_instant(follower *self, double end) {
  const bool is_listed = self->trajectory < self->study->request->trace_count;
  const uint32_t population =
      self->tallies && is_listed ? name_population(self, false) : MBG_NO_NAME;
  const uint32_t tallied = self->tallies ? name_population(self, true) : MBG_NO_NAME;
  if (self->has_failed) return;
  if (self->tallies) tally_stay(self, tallied, end);
  size_t kept = 0;
  for (size_t i = 0; i < self->present.count; i++) {
    const uint32_t state = self->present.items[i];
    state_count *own = &self->counts.items[state];
    const mbg_cell_change change = {self->condition,
                                    (uint32_t)self->trajectory,
                                    self->time * self->study->settings.time_tick,
                                    state,
                                    own->count,
                                    self->size,
                                    population};
    if (own->count != own->listed && is_listed)
      self->has_failed |= !MBG_PUSH(self->census->changes, change);
    *own = (state_count){own->count, own->count, false};
    if (own->count > 0) self->present.items[kept++] = state;
  }
  self->present.count = kept;
  self->time = end;
}

static void add_present(follower *self, uint32_t state) {
  const uint32_t words = self->study->plan.rules.state_words, *keys = self->keys.items;
  self->has_failed |= !MBG_PUSH(self->present, state);
  uint32_t *present = self->present.items;
  for (size_t i = self->present.count - 1; !self->has_failed && i > 0; i--) {
    if (mbg_compare_keys(keys + (size_t)present[i - 1] * words, keys + (size_t)state * words,
                         words) < 0)
      break;
    present[i] = present[i - 1];
    present[i - 1] = state;
  }
}

static void follow(mbg_lanes *lanes, const mbg_population_room *logs) {
  follower *self = lanes->context;
  const uint32_t words = self->study->plan.rules.state_words;
  for (size_t i = 0; i < lanes->seen->logged && !self->has_failed && mbg_device_ok(lanes->device);
       i++) {
    const double time = mbg_double_from_bits(logs->log[i].amount);
    if (time > self->time) end_instant(self, time);
    const uint32_t state = find_state(self, logs->keys + i * words);
    if (self->has_failed) return;
    state_count *own = &self->counts.items[state];
    if (own->listed == 0 && !own->is_changed) add_present(self, state);
    own->is_changed = true;
    own->count += logs->log[i].condition;
    self->size += logs->log[i].condition;
    if (self->tallies && mbg_tally_status(self->tallies, MBG_TALLY_POPULATIONS) != MBG_OK)
      self->tallies = NULL;
  }
}

static void check(const follower *self, mbg_device *device) {
  const mbg_census *census = self->census;
  if (!mbg_device_ok(device)) return;
  if (self->has_failed) mbg_no_memory(&device->error, "follow the populations");
  else if ((double)(census->changes.count * sizeof(mbg_cell_change) +
                    census->states.spellings.length) >
           fmin(self->study->request->memory_limit / 2, 2e9))
    mbg_fail(&device->error, MBG_ERR_LIMIT,
             "The trajectories have too many events to list within the memory limit. List fewer.");
}

static void follow_trajectory(follower *self, mbg_lanes *lanes) {
  const uint64_t item = self->condition * lanes->plan.sample_count + self->trajectory;
  mbg_lanes_begin(lanes, item, item + 1);
  while (mbg_lanes_advance(lanes)) check(self, lanes->device);
  if (!self->has_failed) end_instant(self, lanes->plan.horizon);
  check(self, lanes->device);
  for (size_t i = 0; i < self->present.count; i++)
    self->counts.items[self->present.items[i]] = (state_count){0};
  self->present.count = self->size = 0;
  self->time = 0;
}

void mbg_take_census(const mbg_study *study, mbg_device *device, mbg_tallies *tallies,
                     mbg_census *census) {
  follower self = {.study = study, .tallies = tallies, .census = census};
  mbg_lanes lanes = {study, device, mbg_study_send(study, device), 1, follow, &self, .done = 0};
  lanes.plan.recorded = 1U << MBG_RECORD_CHANGE;
  mbg_lanes_open(&lanes, study->first_capacity);
  for (; self.condition < study->request->edits.count; self.condition++) {
    for (self.trajectory = 0; self.trajectory < study->plan.sample_count && mbg_device_ok(device) &&
                              (self.tallies || self.trajectory < study->request->trace_count);
         self.trajectory++)
      follow_trajectory(&self, &lanes);
  }
  mbg_drop_scratch(device);
  free(self.keys.items);
  free(self.counts.items);
  free(self.present.items);
  free(self.text.chars);
  mbg_map_clear(&self.bins);
}

void mbg_census_free(mbg_census *census) {
  free(census->changes.items);
  mbg_names_free(&census->states);
  mbg_names_free(&census->populations);
}
