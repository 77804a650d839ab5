/* step.h: Gillespie's direct method for a whole population. A lane can pause between any two steps,
 * and where it pauses changes nothing. */
#ifndef MBG_POPULATION_STEP_H
#define MBG_POPULATION_STEP_H
#include "population/start.h"

#include "device/loop.h"

/* A wait of less than this many ticks takes no time. */
#define MBG_INSTANT 1e-30
enum { MBG_SPARE_STALLS = 100000, MBG_STALLS_OF_NODE = 16, MBG_SPARE_RECORDS = 16 };

MBG_INLINE void mbg_blame_slot(mbg_cells *self, mbg_lane_status status, uint32_t slot,
                               uint32_t outcome) {
  self->lane.status = status;
  self->lane.blamed = outcome;
  mbg_copy_state(self, self->scratch, mbg_slot_state(self, slot));
}

/* Finds the first rate that made the total NaN. */
MBG_INLINE void mbg_blame_total(mbg_cells *self) {
  const mbg_population_rules *rules = self->rules;
  MBG_ROLLED
  for (uint32_t slot = 0; slot < self->lane.used; slot++) {
    MBG_ROLLED
    for (uint32_t i = 0;
         self->room.slots[slot].count > 0 && i < rules->own_count + rules->coupled_count; i++) {
      const bool is_own = i < rules->own_count;
      const mbg_coupled_reaction *coupled = rules->coupled + (is_own ? 0 : i - rules->own_count);
      if (!is_own && mbg_slot_features(self, slot)[coupled->guard] == 0) continue;
      const double rate = mbg_slot_value(self, is_own ? rules->features[i] : coupled->rate, slot);
      if (rate >= 0) continue;
      mbg_blame_slot(self, rate < 0 ? MBG_LANE_NEGATIVE_RATE : MBG_LANE_NAN_RATE, slot,
                     is_own ? rules->lists[rules->own_outcomes + i] : coupled->outcome);
      return;
    }
  }
}

/* A bit for each count, modulo 64, that has changed since the last call. */
MBG_INLINE uint64_t mbg_changed_counts(const mbg_cells *self) {
  const uint32_t count = self->rules->count_count;
  double *counts = self->values + self->rules->constant_count;
  uint64_t changed = 0;
  MBG_ROLLED
  for (uint32_t i = 0; i < count; i++) {
    changed |= (uint64_t)(counts[i] != counts[count + i]) << i % 64;
    counts[count + i] = counts[i];
  }
  return changed;
}

MBG_INLINE void mbg_draw_wait(mbg_cells *self) {
  const mbg_population_plan *plan = self->plan;
  mbg_population_lane *lane = &self->lane;
  const uint64_t changed = mbg_changed_counts(self);
  if (mbg_records(self, MBG_TALLY_CUSTOM) && (changed || lane->draws == 1)) {
    mbg_settle_custom(self);
    lane->custom_value = mbg_slot_value(self, self->rules->custom_output, 0);
  }
  const double total = lane->total_rate = mbg_update_rates(self, changed);
  lane->random = lane->random_ahead;
  mbg_draw_ahead(self);
  lane->due = MBG_LARGEST;
  if (total == 0) return;
  if (MBG_SELDOM(!(total > 0))) {
    mbg_blame_total(self);
  } else if (plan->is_discrete) {
    const double whole = (double)(uint64_t)lane->time;
    lane->due = whole + (whole < lane->time || whole == lane->last_event);
  } else {
    const double wait = lane->random.wait / total;
    lane->stalls = wait < MBG_INSTANT ? lane->stalls + 1 : 0;
    lane->due = lane->time + wait;
  }
}

/* From 0 to below 1. */
MBG_INLINE double mbg_uniform_48(uint32_t high, uint32_t low) {
  return (double)(int64_t)((uint64_t)high << 16 | low) * (1.0 / 281474976710656.0);
}

MBG_INLINE uint32_t mbg_choose_own_outcome(const mbg_cells *self, uint32_t slot, double share) {
  const double *rates = mbg_slot_features(self, slot);
  double left = share * self->room.slots[slot].rate;
  uint32_t chosen = 0;
  MBG_ROLLED
  for (uint32_t i = 0; i < self->rules->own_count && left >= 0; i++) {
    chosen = rates[i] > 0 ? i : chosen;
    left -= rates[i];
  }
  return self->rules->lists[self->rules->own_outcomes + chosen];
}

/* Leaves the states of the cells that take the place of one in `slot` in the scratch, and gives
 * their number. */
MBG_INLINE uint32_t mbg_find_successors(const mbg_cells *self, uint32_t slot, uint32_t outcome) {
  const mbg_population_rules *rules = self->rules;
  const uint32_t words = rules->state_words;
  mbg_copy_state(self, self->scratch, mbg_slot_state(self, slot));
  if (outcome < rules->node_count) {
    self->scratch[outcome / 32] ^= 1U << outcome % 32;
    return 1;
  }
  const mbg_plan_fate fate = rules->fates[outcome - rules->node_count];
  if (fate.is_death) return 0;
  mbg_copy_state(self, self->scratch + words, self->scratch);
  MBG_ROLLED
  for (uint32_t i = fate.first_item; i < fate.end_item; i++) {
    const mbg_inheritance *item = &rules->items[i];
    if (!mbg_bit(rules->held + (uint64_t)self->lane.condition * words, item->node))
      mbg_set_bit(self->scratch + item->daughter * words, item->node,
                  mbg_slot_value(self, item->value, slot) != 0);
  }
  return 2;
}

/* Whether too many events have taken no time. Deaths alone come to an end, and so many as there can
 * be cells may rightly come before a division. */
MBG_INLINE bool mbg_is_endless(const mbg_cells *self, uint32_t outcome) {
  const uint32_t nodes = self->rules->node_count;
  const uint64_t most = MBG_SPARE_STALLS + (uint64_t)MBG_STALLS_OF_NODE * nodes * self->lane.size;
  if (outcome < nodes) return self->lane.stalls > most;
  return !self->rules->fates[outcome - nodes].is_death &&
         self->lane.stalls > most + self->plan->most_cells;
}

MBG_INLINE void mbg_fire_event(mbg_cells *self) {
  const mbg_population_rules *rules = self->rules;
  mbg_population_lane *lane = &self->lane;
  double height =
      lane->total_rate * mbg_uniform_48(lane->random.words[0], lane->random.words[2] >> 16);
  const mbg_class *group = mbg_choose_class(self, &height);
  const uint32_t slot = mbg_choose_member(self, group, height);
  const uint32_t outcome =
      group->pool > 0
          ? rules->coupled[group->pool - 1].outcome
          : mbg_choose_own_outcome(
                self, slot, mbg_uniform_48(lane->random.words[1], lane->random.words[2] & 0xffff));
  lane->last_event = lane->time = lane->due;
  lane->due = -1;
  lane->events++;
  if (MBG_SELDOM(lane->stalls > MBG_SPARE_STALLS) && mbg_is_endless(self, outcome)) {
    mbg_blame_slot(self, MBG_LANE_STALLED, slot, outcome);
    return;
  }
  const uint32_t successors = mbg_find_successors(self, slot, outcome);
  bool leaves = true;
  MBG_ROLLED
  for (uint32_t i = 0; i <= successors; i++) {
    const bool is_new = i < successors;
    const uint32_t changed =
        is_new ? mbg_find_slot(self, self->scratch + i * rules->state_words, slot) : slot;
    if (is_new && leaves && changed == slot) leaves = false;
    else if (is_new || leaves) mbg_change_cells(self, changed, is_new ? 1 : -1);
  }
  if (successors == 1) return;
  mbg_settle_size(self);
  lane->size += successors - 1;
  if (lane->size > self->plan->most_cells) lane->status = MBG_LANE_CROWDED;
}

/* What a step may log at most, with so many slots. */
MBG_INLINE uint64_t mbg_most_records(const mbg_population_rules *rules, uint32_t slots) {
  return 2 * (uint64_t)slots + rules->node_count + MBG_SPARE_RECORDS;
}

/* Each way to leave says why in the lane's status, unless it has merely done its steps. */
MBG_INLINE void mbg_advance_lane(mbg_cells *self) {
  const mbg_population_plan *plan = self->plan;
  const mbg_population_rules *rules = self->rules;
  mbg_population_lane *lane = &self->lane;
  MBG_ROLLED
  for (uint32_t steps = plan->steps; steps > 0 && lane->status <= MBG_LANE_BUSY; steps--) {
    if (lane->status == MBG_LANE_IDLE) {
      const uint64_t item = mbg_increment(plan->next_item);
      if (item < plan->end_item) mbg_begin_trajectory(self, item);
      else lane->status = MBG_LANE_DONE;
      continue;
    }
    const mbg_treatment *treatment = rules->treatments + lane->treatment;
    const double treated = lane->treatment < rules->arms[lane->condition].end_treatment
                               ? treatment->time
                               : MBG_LARGEST;
    const bool is_treated = treated <= lane->time;
    if (MBG_SELDOM(lane->logged + mbg_most_records(rules, lane->used) > self->room.log_capacity)) {
      lane->status = MBG_LANE_LOG_FULL;
    } else if (MBG_SELDOM(lane->due < 0 && mbg_has_too_many_slots(self))) {
      mbg_drop_empty_slots(self);
    } else if (MBG_SELDOM(lane->used + (is_treated ? lane->living : 2) > self->room.capacity)) {
      lane->status = MBG_LANE_CRAMPED;
    } else if (MBG_SELDOM(is_treated)) {
      mbg_treat_cells(self, treatment);
      lane->treatment++;
      lane->due = -1;
    } else {
      if (lane->due < 0) mbg_draw_wait(self);
      if (MBG_SELDOM(lane->status != MBG_LANE_BUSY)) return;
      const bool is_last = lane->window == plan->window_count;
      const double end = is_last ? plan->horizon : lane->window + 1;
      if (lane->due < end && lane->due < treated) {
        mbg_fire_event(self);
      } else if (treated < end) {
        lane->time = treated;
      } else if (!is_last) {
        lane->time = end;
        mbg_end_window(self);
      } else {
        mbg_log_end(self);
        lane->status = MBG_LANE_IDLE;
      }
    }
  }
}

MBG_LOOP(advance_populations, mbg_population_plan, 1) {
  if (item % data->spread != 0) return;
  mbg_cells cells = mbg_open_lane(data, item / data->spread);
  mbg_advance_lane(&cells);
  data->lanes[item / data->spread] = cells.lane;
}

/* Into a larger room. Their logs are empty. */
MBG_LOOP(move_populations, mbg_population_plan, 1) {
  mbg_cells cells = mbg_open_lane(data, item);
  const mbg_population_room last = mbg_lane_room(&data->rules, data->last_room, item);
  MBG_ROLLED
  for (uint32_t slot = 0; slot < cells.lane.used; slot++) mbg_copy_slot(&cells, slot, &last, slot);
  mbg_arrange_slots(&cells);
  mbg_update_rates(&cells, 0);
  data->lanes[item] = cells.lane;
}

#endif
