/* start.h: what is done to a population from outside: its founders, doses and schedule. */
#ifndef MBG_POPULATION_START_H
#define MBG_POPULATION_START_H
#include "population/slots.h"

MBG_INLINE void mbg_add_founders(mbg_cells *self) {
  const mbg_population_rules *rules = self->rules;
  const mbg_arm *arm = &rules->arms[self->lane.condition];
  const uint32_t words = rules->state_words;
  uint32_t *gathered = self->scratch, *state = gathered + words;
  MBG_ROLLED
  for (uint32_t w = 0; w < words; w++) gathered[w] = 0;
  MBG_ROLLED
  for (uint32_t i = arm->first_founding; i < arm->end_founding; i++) {
    const mbg_founding row = rules->foundings[i];
    if (row.high - row.low < 1U << MBG_PROB_BITS) {
      const uint32_t drawn =
          mbg_cells_draw(self, MBG_STREAM_GROUPS, row.draw).words[0] >> (32 - MBG_PROB_BITS);
      if (drawn < row.low || drawn >= row.high) continue;
    }
    uint32_t *to = row.count > 0 ? state : gathered;
    MBG_ROLLED
    for (uint32_t w = 0; w < words; w++)
      to[w] = gathered[w] | rules->founding_bits[(uint64_t)i * words + w];
    if (row.count == 0) continue;
    mbg_change_cells(self, mbg_find_slot(self, state, MBG_ABSENT), (int32_t)row.count);
    self->lane.size += row.count;
  }
}

MBG_INLINE void mbg_begin_trajectory(mbg_cells *self, uint64_t item) {
  const mbg_population_rules *rules = self->rules;
  const mbg_population_lane last = self->lane;
  mbg_population_lane next = {0};
  next.condition = (uint32_t)(item / self->plan->sample_count);
  next.trajectory = item % self->plan->sample_count;
  next.events = last.events;
  next.logged = last.logged;
  next.loaded = next.condition + 1;
  next.treatment = rules->arms[next.condition].first_treatment;
  next.due = next.custom_value = -1;
  next.status = MBG_LANE_BUSY;
  self->lane = next;
  mbg_draw_ahead(self);
  MBG_ROLLED
  for (uint32_t i = 0; last.loaded != next.loaded && i < rules->constant_count; i++)
    self->values[i] = rules->constants[(uint64_t)next.condition * rules->constant_count + i];
  MBG_ROLLED
  for (uint32_t i = 0; i < 2 * rules->count_count; i++) self->values[rules->constant_count + i] = 0;
  MBG_ROLLED
  for (uint32_t node = 0; node < rules->node_count; node++) self->node_areas[node] = 0;
  mbg_index_slots(self);
  mbg_add_founders(self);
}

/* How many of the cells numbered from `first` to before `end` a treatment takes. */
MBG_INLINE uint32_t mbg_count_treated(const mbg_cells *self, const mbg_treatment *treatment,
                                      uint32_t first, uint32_t end) {
  if (treatment->prob == 1U << MBG_PROB_BITS) return end - first;
  uint32_t count = 0;
  MBG_ROLLED
  for (uint32_t cell = first / 4 * 4; cell < end; cell += 4) {
    const mbg_random drawn = mbg_cells_draw(self, treatment->stream, cell / 4);
    MBG_UNROLLED
    for (uint32_t i = 0; i < 4; i++)
      count += (cell + i >= first) & (cell + i < end) &
               (drawn.words[i] >> (32 - MBG_PROB_BITS) < treatment->prob);
  }
  return count;
}

MBG_INLINE void mbg_treat_cells(mbg_cells *self, const mbg_treatment *treatment) {
  MBG_ROLLED
  for (uint32_t slot = 0, end = self->lane.used, cell = 0; slot < end; slot++) {
    const uint32_t *state = mbg_slot_state(self, slot), count = self->room.slots[slot].count;
    if (mbg_bit(state, treatment->bit) != treatment->from ||
        (treatment->unless != MBG_ABSENT && mbg_bit(state, treatment->unless)))
      continue;
    const int32_t treated = (int32_t)mbg_count_treated(self, treatment, cell, cell + count);
    cell += count;
    if (treated == 0) continue;
    mbg_copy_state(self, self->scratch, state);
    mbg_set_bit(self->scratch, treatment->bit, !treatment->from);
    if (treatment->clears != MBG_ABSENT) mbg_set_bit(self->scratch, treatment->clears, false);
    mbg_change_cells(self, mbg_find_slot(self, self->scratch, slot), treated);
    mbg_change_cells(self, slot, -treated);
  }
}

#endif
