/* slots.h: the table of a population's states. An emptied slot stays for a while, since cells
 * mostly come back to it. The order of the slots never depends on the room that they have. */
#ifndef MBG_POPULATION_SLOTS_H
#define MBG_POPULATION_SLOTS_H
#include "population/classes.h"
#include "population/record.h"

enum { MBG_SPARE_SLOTS = 96, MBG_LEAST_INDEX = 8 };

MBG_INLINE bool mbg_has_state(const mbg_cells *self, uint32_t slot, const uint32_t *state) {
  const uint32_t *known = mbg_slot_state(self, slot);
  uint32_t difference = 0;
  MBG_ROLLED
  for (uint32_t w = 0; w < self->rules->state_words; w++) difference |= known[w] ^ state[w];
  return difference == 0;
}

/* The place in the index that holds the state, or else the free one where it belongs. */
MBG_INLINE uint32_t *mbg_index_place(const mbg_cells *self, const uint32_t *state) {
  const uint32_t words = self->rules->state_words;
  uint64_t hash = 0;
  MBG_ROLLED
  for (uint32_t w = 0; w < words; w++) hash = (hash + state[w]) * MBG_GOLDEN;
  MBG_ROLLED
  for (uint32_t at = (uint32_t)(mbg_mix(hash) >> 32);; at++) {
    uint32_t *place = self->room.index + (at & self->lane.index_mask);
    if (*place == 0 || mbg_has_state(self, *place - 1, state)) return place;
  }
}

MBG_INLINE void mbg_index_slots(mbg_cells *self) {
  uint32_t size = MBG_LEAST_INDEX;
  MBG_ROLLED
  while (size < 2 * self->lane.used) size *= 2;
  self->lane.index_mask = size - 1;
  MBG_ROLLED
  for (uint32_t at = 0; at < size; at++) self->room.index[at] = 0;
  MBG_ROLLED
  for (uint32_t slot = 0; slot < self->lane.used; slot++)
    *mbg_index_place(self, mbg_slot_state(self, slot)) = slot + 1;
}

/* Builds the index and the classes anew, from the slots alone. */
MBG_INLINE void mbg_arrange_slots(mbg_cells *self) {
  mbg_index_slots(self);
  self->lane.class_count = 0;
  MBG_ROLLED
  for (uint32_t slot = 0; slot < self->lane.used; slot++) {
    mbg_join_classes(self, slot);
    mbg_weigh_slot(self, slot);
  }
}

MBG_INLINE void mbg_copy_slot(const mbg_cells *self, uint32_t to, const mbg_population_room *room,
                              uint64_t from) {
  const uint32_t count = self->rules->feature_count;
  self->room.slots[to] = room->slots[from];
  mbg_copy_state(self, mbg_slot_state(self, to), room->states + from * self->rules->state_words);
  double *features = mbg_slot_features(self, to);
  MBG_ROLLED
  for (uint32_t i = 0; i < count; i++) features[i] = room->features[from * count + i];
}

MBG_INLINE bool mbg_has_too_many_slots(const mbg_cells *self) {
  return self->lane.used > 2 * self->lane.living + MBG_SPARE_SLOTS;
}

MBG_INLINE void mbg_drop_empty_slots(mbg_cells *self) {
  uint32_t kept = 0;
  MBG_ROLLED
  for (uint32_t slot = 0; slot < self->lane.used; slot++) {
    if (self->room.slots[slot].count == 0) mbg_settle_slot(self, slot);
    else mbg_copy_slot(self, kept++, &self->room, slot);
  }
  self->lane.used = kept;
  mbg_arrange_slots(self);
}

MBG_INLINE void mbg_evaluate_feature(const mbg_cells *self, uint32_t slot, uint32_t feature) {
  const double value = mbg_slot_value(self, self->rules->features[feature], slot);
  mbg_slot_features(self, slot)[feature] =
      feature < self->rules->own_count ? mbg_kept_rate(value) : value;
}

/* Only those that read a bit in which the two states differ are evaluated. */
MBG_INLINE void mbg_inherit_features(const mbg_cells *self, uint32_t slot, uint32_t parent) {
  const mbg_population_rules *rules = self->rules;
  const uint32_t *state = mbg_slot_state(self, slot), *earlier = mbg_slot_state(self, parent);
  double *__restrict features = mbg_slot_features(self, slot);
  const double *__restrict known = mbg_slot_features(self, parent);
  for (uint32_t i = 0; i < rules->feature_count; i++) features[i] = known[i];
  MBG_ROLLED
  for (uint32_t w = 0; w < rules->state_words; w++) {
    MBG_ROLLED
    for (uint32_t bits = state[w] ^ earlier[w]; bits; bits &= bits - 1) {
      const uint32_t *readers = rules->lists + rules->readers + 32 * w + mbg_lowest_bit(bits);
      MBG_ROLLED
      for (uint32_t i = readers[0]; i < readers[1]; i++)
        mbg_evaluate_feature(self, slot, rules->lists[i]);
    }
  }
}

/* The slot of a state. If it is new, it is made from the slot `parent`, which may be MBG_ABSENT. */
MBG_INLINE uint32_t mbg_find_slot(mbg_cells *self, const uint32_t *state, uint32_t parent) {
  if (parent != MBG_ABSENT && mbg_has_state(self, parent, state)) return parent;
  uint32_t *place = mbg_index_place(self, state);
  if (*place > 0) return *place - 1;
  const uint32_t slot = self->lane.used++;
  *place = slot + 1;
  mbg_copy_state(self, mbg_slot_state(self, slot), state);
  if (2 * self->lane.used > self->lane.index_mask + 1) mbg_index_slots(self);
  if (parent != MBG_ABSENT) mbg_inherit_features(self, slot, parent);
  MBG_ROLLED
  for (uint32_t i = 0; parent == MBG_ABSENT && i < self->rules->feature_count; i++)
    mbg_evaluate_feature(self, slot, i);
  const double *rates = mbg_slot_features(self, slot);
  mbg_slot added = {0, 0, 0};
  for (uint32_t i = 0; i < self->rules->own_count; i++) added.rate += rates[i];
  self->room.slots[slot] = added;
  mbg_join_classes(self, slot);
  return slot;
}

/* Leaves the population's size to the caller. */
MBG_INLINE void mbg_change_cells(mbg_cells *self, uint32_t slot, int32_t change) {
  const mbg_population_rules *rules = self->rules;
  mbg_slot *own = &self->room.slots[slot];
  self->lane.living -= own->count > 0;
  own->count += (uint32_t)change;
  self->lane.living += own->count > 0;
  own->area += (uint64_t)((int64_t)change * (MBG_TICK - mbg_window_time(self)));
  mbg_weigh_slot(self, slot);
  const double *features = mbg_slot_features(self, slot);
  double *counts = self->values + rules->constant_count;
  MBG_ROLLED
  for (uint32_t i = 0; i < rules->count_count; i++)
    counts[i] += change * (features[rules->lists[rules->count_tests + i]] != 0);
  if (MBG_SELDOM(mbg_records(self, MBG_RECORD_CHANGE))) mbg_log_change(self, slot, change);
}

#endif
