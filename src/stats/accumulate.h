/* accumulate.h: what any method calls to record a trajectory, on a CPU or a GPU.
 *
 * A time course is a difference array. When a value changes by v at the fraction f of window w, bin
 * w of its series gets v (1 - f) and bin w + 1 gets v f. A prefix sum then gives every window's
 * mean, so no trajectory is stored. Sums wrap round, which is harmless, since the true totals fit.
 */
#ifndef MBG_STATS_ACCUMULATE_H
#define MBG_STATS_ACCUMULATE_H
#include "numeric/scalar.h"

#include "numeric/arithmetic.h"
#include "stats/stays.h"

/* What the accumulators need to know of a trajectory in progress. A method moves its `time`. */
typedef struct {
  uint64_t id; /* among those of its condition */
  uint64_t time;
  uint32_t condition;
  uint32_t bins;    /* where those of its batch begin */
  uint32_t outputs; /* the number of its output state, if their series are dense */
  uint32_t entropy;
} mbg_trajectory;

/* What it has entered and not yet left. Few runs need this, so it stays in memory. */
typedef struct {
  uint64_t *stay; /* room for one, if the plan logs them */
  uint64_t graph_entered;
} mbg_open_stays;

MBG_INLINE uint64_t mbg_item_of(const mbg_plan *plan, const mbg_trajectory *self) {
  return self->condition * plan->sample_count + self->id;
}

MBG_INLINE void mbg_add_to(const mbg_plan *plan, uint64_t *bin, uint64_t amount) {
#ifdef __CUDACC__
  mbg_add_to_sum(bin, amount);
#else
  if (MBG_SELDOM(plan->shares_bins)) __atomic_fetch_add(bin, amount, __ATOMIC_RELAXED);
  else *bin += amount;
#endif
}

MBG_INLINE void mbg_count_in_bin(const mbg_plan *plan, uint32_t bin) {
  mbg_add_to(plan, plan->bins + bin, 1);
}

/* Adds to the same bin of each of `conditions`, a bitset that begins with the one that has `bin`.
 */
MBG_INLINE void mbg_add_in_conditions(const mbg_plan *plan, uint32_t bin, uint32_t conditions,
                                      uint64_t amount) {
  const uint32_t apart = plan->layout.per_condition;
  MBG_ROLLED
  for (; conditions; conditions &= conditions - 1)
    mbg_add_to(plan, plan->bins + (bin + apart * mbg_lowest_bit(conditions)), amount);
}

MBG_INLINE void mbg_add_to_bins(const mbg_plan *plan, uint32_t first, int32_t now, int32_t next) {
  uint64_t *bins = plan->bins + first;
  mbg_add_to(plan, bins, (uint64_t)now);
  if (next) mbg_add_to(plan, bins + 1, (uint64_t)next);
}

/* An instant among the windows; what precedes the first counts as its start. For snapshots a
 * change counts from the start of its window, whose mean is then its last value. */
typedef struct {
  uint32_t window;
  uint32_t fraction;
} mbg_instant;

MBG_INLINE uint64_t mbg_time_in_windows(const mbg_plan *plan, uint64_t time) {
  if (!MBG_OPTIONAL(plan->first_window_time)) return time;
  return time > plan->first_window_time ? time - plan->first_window_time : 0;
}

MBG_INLINE mbg_instant mbg_instant_of(const mbg_plan *plan, uint64_t time) {
  const uint64_t since = mbg_time_in_windows(plan, time);
  const uint32_t fraction = MBG_OPTIONAL(plan->takes_snapshots) ? 0 : (uint32_t)since % MBG_TICK;
  const mbg_instant instant = {(uint32_t)(since >> MBG_TIME_BITS), fraction};
  return instant;
}

MBG_INLINE void mbg_add_to_series(const mbg_plan *plan, uint32_t series, uint32_t window,
                                  int32_t now, int32_t next) {
  if (window < plan->window_count) mbg_add_to_bins(plan, series + window, now, next);
}

MBG_INLINE uint32_t mbg_series(const mbg_plan *plan, const mbg_trajectory *self, uint32_t first,
                               uint32_t number) {
  return self->bins + first + number * (plan->window_count + 1);
}

/* The trajectory enters (1) or leaves (-1) what a series counts. */
MBG_INLINE void mbg_accumulate_change(const mbg_plan *plan, uint32_t series, mbg_instant at,
                                      int32_t sign) {
  const int32_t next = sign * (int32_t)at.fraction;
  mbg_add_to_series(plan, series, at.window, sign * MBG_TICK - next, next);
}

/* It is in what a series counts from the start. */
MBG_INLINE void mbg_accumulate_entry(const mbg_plan *plan, uint32_t series) {
  mbg_add_to(plan, plan->bins + series, MBG_TICK);
}

MBG_INLINE void mbg_accumulate_entropy(const mbg_plan *plan, mbg_trajectory *self,
                                       uint32_t entropy) {
  const mbg_instant at = mbg_instant_of(plan, self->time);
  /* Rounding each level, and not their difference, keeps every stay's share from going negative. */
  const int32_t next =
      (int32_t)mbg_part_of(entropy, at.fraction) - (int32_t)mbg_part_of(self->entropy, at.fraction);
  const int32_t now = (int32_t)entropy - (int32_t)self->entropy - next;
  mbg_add_to_series(plan, self->bins + plan->layout.entropy, at.window, now, next);
  self->entropy = entropy;
}

MBG_INLINE void mbg_accumulate_dense_state(const mbg_plan *plan, const mbg_trajectory *self,
                                           int32_t sign) {
  mbg_accumulate_change(plan, mbg_series(plan, self, plan->layout.states, self->outputs),
                        mbg_instant_of(plan, self->time), sign);
}

/* The common case: an output flips, and only the dense series of states follow it. */
MBG_INLINE void mbg_accumulate_output_flip(const mbg_plan *plan, mbg_trajectory *self,
                                           uint32_t output_bit) {
  mbg_accumulate_dense_state(plan, self, -1);
  self->outputs ^= output_bit;
  mbg_accumulate_dense_state(plan, self, 1);
}

MBG_INLINE uint32_t mbg_output_number(const mbg_plan *plan, const uint32_t *state) {
  uint32_t number = 0;
  MBG_ROLLED
  for (uint32_t i = 0; i < plan->output_count; i++)
    number |= mbg_bit(state, plan->arena[plan->output_nodes + i]) << i;
  return number;
}

MBG_INLINE uint32_t mbg_hamming_series(const mbg_plan *plan, const mbg_trajectory *self,
                                       const uint32_t *state) {
  const uint32_t *reference = plan->arena + plan->reference;
  uint32_t distance = 0;
  MBG_ROLLED
  for (uint32_t w = 0; w < MBG_INPUT_WORDS(plan); w++)
    distance += mbg_popcount((state[w] ^ reference[MBG_INPUT_WORDS(plan) + w]) & reference[w]);
  return mbg_series(plan, self, plan->layout.hamming, distance);
}

/* The series of nodes and of output states follow a flip, at the trajectory's time. */
MBG_INLINE void mbg_accumulate_node_flip(const mbg_plan *plan, mbg_trajectory *self,
                                         const mbg_open_stays *open, uint32_t node, bool is_on) {
  const uint32_t rank = plan->arena[plan->tracked_ranks + node];
  if (plan->layout.nodes != MBG_ABSENT && rank != MBG_ABSENT)
    mbg_accumulate_change(plan, mbg_series(plan, self, plan->layout.nodes, rank),
                          mbg_instant_of(plan, self->time), is_on ? 1 : -1);
  const uint32_t output = plan->arena[plan->output_ranks + node];
  if (output == MBG_ABSENT) return;
  if (plan->stays.batches) {
    mbg_log_stay(plan, open->stay, mbg_time_in_windows(plan, self->time));
    mbg_flip_in_key(open->stay, output);
  } else if (plan->layout.states != MBG_ABSENT) {
    mbg_accumulate_output_flip(plan, self, 1U << output);
  }
}

/* Whether a flip changes more than mbg_accumulate_node_flip() does. */
MBG_INLINE bool mbg_needs_whole_states(const mbg_plan *plan) {
  return plan->layout.hamming != MBG_ABSENT || plan->tables[MBG_TABLE_GRAPH].slot_count;
}

/* Any change of the state, from `before` to `after`, at the trajectory's time. */
MBG_RARE mbg_trajectory mbg_accumulate_any_change(const mbg_plan *plan, mbg_trajectory self,
                                                  mbg_open_stays *open, const uint32_t *before,
                                                  const uint32_t *after) {
  const mbg_table *graph = &plan->tables[MBG_TABLE_GRAPH];
  uint32_t changed_in_graph = 0;
  MBG_ROLLED
  for (uint32_t w = 0; w < MBG_INPUT_WORDS(plan); w++) {
    uint32_t changed = (before[w] ^ after[w]) & plan->arena[plan->watched + w];
    changed_in_graph |= changed & plan->arena[graph->mask + w];
    MBG_ROLLED
    for (; changed; changed &= changed - 1) {
      const uint32_t node = 32 * w + mbg_lowest_bit(changed);
      mbg_accumulate_node_flip(plan, &self, open, node, mbg_bit(after, node));
    }
  }
  if (plan->layout.hamming != MBG_ABSENT) {
    const mbg_instant at = mbg_instant_of(plan, self.time);
    mbg_accumulate_change(plan, mbg_hamming_series(plan, &self, before), at, -1);
    mbg_accumulate_change(plan, mbg_hamming_series(plan, &self, after), at, 1);
  }
  if (graph->slot_count && changed_in_graph) {
    const uint64_t duration =
        (self.time >> plan->duration_shift) - (open->graph_entered >> plan->duration_shift);
    const mbg_key key = {self.condition, 0, before, after};
    mbg_table_add(plan, MBG_TABLE_GRAPH, key, 1, duration);
    open->graph_entered = self.time;
  }
  return self;
}

MBG_INLINE mbg_trajectory mbg_new_trajectory(const mbg_plan *plan, uint32_t condition,
                                             uint64_t id) {
  const uint32_t copy = (uint32_t)id / MBG_BATCHES & plan->bin_copies;
  const uint32_t bins = (condition + copy) * plan->layout.per_condition +
                        (uint32_t)id % MBG_BATCHES * plan->layout.count;
  const mbg_trajectory self = {id, 0, condition, bins, 0, 0};
  return self;
}

MBG_INLINE void mbg_accumulate_start(const mbg_plan *plan, mbg_trajectory *self,
                                     mbg_open_stays *open, const uint32_t *state) {
  if (plan->layout.states != MBG_ABSENT) {
    self->outputs = mbg_output_number(plan, state);
    mbg_accumulate_dense_state(plan, self, 1);
  }
  if (!MBG_OPTIONAL(plan->follows_nodes)) return;
  open->graph_entered = 0;
  if (plan->stays.batches) mbg_open_stay(&plan->stays, open->stay, self->condition, self->id);
  const bool has_nodes = plan->layout.nodes != MBG_ABSENT;
  MBG_ROLLED
  for (uint32_t w = 0; w < MBG_INPUT_WORDS(plan); w++) {
    MBG_ROLLED
    for (uint32_t on = state[w] & plan->arena[plan->tracked + w]; on; on &= on - 1) {
      const uint32_t node = 32 * w + mbg_lowest_bit(on);
      const uint32_t rank = plan->arena[plan->tracked_ranks + node];
      const uint32_t output = plan->arena[plan->output_ranks + node];
      if (has_nodes) mbg_accumulate_entry(plan, mbg_series(plan, self, plan->layout.nodes, rank));
      if (plan->stays.batches && output != MBG_ABSENT) mbg_flip_in_key(open->stay, output);
    }
  }
  if (plan->layout.hamming != MBG_ABSENT)
    mbg_accumulate_entry(plan, mbg_hamming_series(plan, self, state));
}

MBG_INLINE void mbg_accumulate_final_nodes(const mbg_plan *plan, const mbg_trajectory *self,
                                           const uint32_t *state) {
  const uint32_t *ranks = plan->arena + plan->tracked_ranks;
  MBG_ROLLED
  for (uint32_t w = 0; w < MBG_INPUT_WORDS(plan); w++) {
    MBG_ROLLED
    for (uint32_t on = state[w] & plan->arena[plan->tracked + w]; on; on &= on - 1) {
      const uint32_t rank = ranks[32 * w + mbg_lowest_bit(on)];
      mbg_count_in_bin(plan, self->bins + plan->layout.final_nodes + rank);
    }
  }
}

MBG_INLINE void mbg_store_end_state(const mbg_plan *plan, const mbg_trajectory *self,
                                    const uint32_t *state) {
  uint8_t *bytes = plan->end_states + mbg_item_of(plan, self) * plan->state_bytes;
  const uint32_t *nodes = plan->arena + plan->tables[MBG_TABLE_FIXED].mask;
  MBG_ROLLED
  for (uint32_t i = 0; i < plan->state_bytes; i++)
    bytes[i] = (uint8_t)((state[i / 4] & nodes[i / 4]) >> (i % 4 * 8));
}

/* Whether the end of a trajectory changes more than dense bins of states and the settled count. */
MBG_INLINE bool mbg_needs_end_state(const mbg_plan *plan) {
  return plan->tables[MBG_TABLE_FINAL].slot_count || plan->tables[MBG_TABLE_FIXED].slot_count ||
         plan->layout.final_nodes != MBG_ABSENT || plan->keeps_end_states;
}

MBG_INLINE void mbg_accumulate_end_state(const mbg_plan *plan, const mbg_trajectory *self,
                                         const uint32_t *state, bool is_at_rest) {
  const mbg_bin_layout *layout = &plan->layout;
  const bool has_dense_series = layout->states != MBG_ABSENT;
  mbg_key key = {self->condition, (uint32_t)self->id % MBG_BATCHES, state, state};
  if (layout->final_states != MBG_ABSENT) {
    const uint32_t outputs = has_dense_series ? self->outputs : mbg_output_number(plan, state);
    mbg_count_in_bin(plan, self->bins + layout->final_states + outputs);
  } else if (MBG_OPTIONAL(plan->tables[MBG_TABLE_FINAL].slot_count)) {
    mbg_table_add(plan, MBG_TABLE_FINAL, key, 1, 0);
  }
  if (MBG_OPTIONAL(layout->final_nodes != MBG_ABSENT))
    mbg_accumulate_final_nodes(plan, self, state);

  if (is_at_rest) {
    mbg_count_in_bin(plan, self->bins + layout->settled);
    key.subkey &= plan->fixed_copies;
    if (plan->tables[MBG_TABLE_FIXED].slot_count) mbg_table_add(plan, MBG_TABLE_FIXED, key, 1, 0);
  }
  if (MBG_OPTIONAL(plan->keeps_end_states)) mbg_store_end_state(plan, self, state);
}

/* Accumulates the end of a trajectory whose states were followed. */
MBG_INLINE void mbg_accumulate_end(const mbg_plan *plan, const mbg_trajectory *self,
                                   const mbg_open_stays *open, const uint32_t *state,
                                   bool is_at_rest) {
  if (MBG_OPTIONAL(plan->stays.batches)) mbg_log_stay(plan, open->stay, MBG_FOREVER);
  mbg_accumulate_end_state(plan, self, state, is_at_rest);
}

#endif
