/* record.h: logs a trajectory's integrals over each window, for the host to add up. */
#ifndef MBG_POPULATION_RECORD_H
#define MBG_POPULATION_RECORD_H
#include "population/cells.h"

MBG_INLINE bool mbg_records(const mbg_cells *self, mbg_record_kind kind) {
  return self->plan->recorded >> kind & 1;
}

/* A last, partial window is left out. */
MBG_INLINE bool mbg_records_window(const mbg_cells *self, mbg_record_kind kind) {
  return mbg_records(self, kind) && self->lane.window < self->plan->window_count;
}

/* The time since the window began, in fixed point. */
MBG_INLINE uint32_t mbg_window_time(const mbg_cells *self) {
  return (uint32_t)((self->lane.time - self->lane.window) * MBG_TICK);
}

MBG_INLINE uint32_t *mbg_next_key(const mbg_cells *self) {
  return self->room.keys + (uint64_t)self->lane.logged * self->rules->state_words;
}

MBG_INLINE uint8_t mbg_record_part(uint32_t window, const uint32_t *key) {
  return (uint8_t)((((uint64_t)key[1] << 32 | key[0]) + window) * MBG_GOLDEN >> 58);
}

/* Its key is already in place. */
MBG_INLINE void mbg_log_area(mbg_cells *self, mbg_record_kind kind, uint64_t amount) {
  const mbg_population_lane *lane = &self->lane;
  const uint8_t batch = (uint8_t)(lane->trajectory % MBG_RECORD_PARTS);
  const mbg_area_record record = {
      amount,
      lane->condition,
      lane->window,
      (uint8_t)kind,
      batch,
      kind == MBG_RECORD_SERIES ? batch : mbg_record_part(lane->window, mbg_next_key(self))};
  self->room.log[self->lane.logged++] = record;
}

MBG_INLINE void mbg_log_number(mbg_cells *self, mbg_record_kind kind, uint64_t number,
                               uint64_t amount) {
  if (amount == 0) return;
  uint32_t *key = mbg_next_key(self);
  key[0] = (uint32_t)number;
  key[1] = (uint32_t)(number >> 32);
  mbg_log_area(self, kind, amount);
}

MBG_INLINE void mbg_log_state(mbg_cells *self, mbg_record_kind kind, uint32_t slot,
                              uint64_t amount) {
  const uint32_t *state = mbg_slot_state(self, slot),
                 *mask = self->rules->lists + self->rules->masks;
  uint32_t *key = mbg_next_key(self);
  MBG_ROLLED
  for (uint32_t w = 0; w < self->rules->state_words; w++) key[w] = state[w] & mask[w];
  mbg_log_area(self, kind, amount);
}

MBG_INLINE void mbg_log_change(mbg_cells *self, uint32_t slot, int32_t change) {
  uint64_t time;
  MBG_COPY_BITS(time, self->lane.time);
  mbg_log_state(self, MBG_RECORD_CHANGE, slot, time);
  self->room.log[self->lane.logged - 1].condition = (uint32_t)change;
}

/* These end the time at the present size, and at the present custom value. */
MBG_INLINE void mbg_settle_size(mbg_cells *self) {
  mbg_population_lane *lane = &self->lane;
  const uint32_t now = mbg_window_time(self);
  const uint64_t time = now - lane->size_since, square = (uint64_t)lane->size * lane->size;
  lane->size_since = now;
  lane->areas[MBG_SERIES_SIZE] += lane->size * time;
  lane->areas[MBG_SERIES_EXTINCT] += lane->size == 0 ? time : 0;
  lane->areas[MBG_SERIES_SQUARE_LOW] += square % (1U << MBG_SQUARE_BITS) * time;
  lane->areas[MBG_SERIES_SQUARE_HIGH] += (square >> MBG_SQUARE_BITS) * time;
  if (mbg_records_window(self, MBG_TALLY_SIZES))
    mbg_log_number(self, MBG_TALLY_SIZES, lane->size, time);
}

MBG_INLINE void mbg_settle_custom(mbg_cells *self) {
  const uint32_t now = mbg_window_time(self);
  const double value = self->lane.custom_value;
  if (mbg_records_window(self, MBG_TALLY_CUSTOM) && value >= 0 && value < 9e18)
    mbg_log_number(self, MBG_TALLY_CUSTOM, (uint64_t)value, now - self->lane.custom_since);
  self->lane.custom_since = now;
}

/* For a slot that is empty, or whose window has ended. */
MBG_INLINE void mbg_settle_slot(mbg_cells *self, uint32_t slot) {
  const mbg_population_rules *rules = self->rules;
  const uint64_t area = self->room.slots[slot].area;
  if (area == 0) return;
  if (mbg_records_window(self, MBG_TALLY_STATES)) mbg_log_state(self, MBG_TALLY_STATES, slot, area);
  const uint32_t *state = mbg_slot_state(self, slot);
  const uint32_t *tracked = rules->lists + rules->masks + rules->state_words;
  MBG_ROLLED
  for (uint32_t w = 0; w < rules->state_words; w++) {
    MBG_ROLLED
    for (uint32_t bits = state[w] & tracked[w]; bits; bits &= bits - 1)
      self->node_areas[32 * w + mbg_lowest_bit(bits)] += area;
  }
}

MBG_INLINE void mbg_log_series(mbg_cells *self, uint32_t series, uint64_t amount) {
  if (mbg_records(self, MBG_RECORD_SERIES)) mbg_log_number(self, MBG_RECORD_SERIES, series, amount);
}

/* The time is that of the window's end. */
MBG_INLINE void mbg_end_window(mbg_cells *self) {
  const mbg_population_rules *rules = self->rules;
  mbg_population_lane *lane = &self->lane;
  mbg_settle_size(self);
  mbg_settle_custom(self);
  MBG_ROLLED
  for (uint32_t slot = 0; slot < lane->used; slot++) {
    mbg_settle_slot(self, slot);
    self->room.slots[slot].area = (uint64_t)self->room.slots[slot].count << MBG_TIME_BITS;
  }
  MBG_UNROLLED
  for (uint32_t series = 0; series < MBG_SERIES_NODES; series++) {
    mbg_log_series(self, series, lane->areas[series]);
    lane->areas[series] = 0;
  }
  const uint32_t *tracked = rules->lists + rules->masks + rules->state_words;
  MBG_ROLLED
  for (uint32_t node = 0, series = MBG_SERIES_NODES; node < rules->node_count; node++) {
    if (mbg_bit(tracked, node)) mbg_log_series(self, series++, self->node_areas[node]);
    self->node_areas[node] = 0;
  }
  lane->size_since = lane->custom_since = 0;
  lane->window++;
}

MBG_INLINE void mbg_log_end(mbg_cells *self) {
  mbg_log_series(self, MBG_SERIES_SIZE, (uint64_t)self->lane.size << MBG_TIME_BITS);
  mbg_log_series(self, MBG_SERIES_EXTINCT, self->lane.size == 0 ? MBG_TICK : 0);
}

#endif
