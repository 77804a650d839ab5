/* changes.h: the common cases of stats/accumulate.h for a vector of lanes at once. They only work
 * out what goes into which bin: lanes share bins, so fallbacks.c adds it one lane at a time. */
#ifndef MBG_GILLESPIE_CPU_CHANGES_H
#define MBG_GILLESPIE_CPU_CHANGES_H
#include "gillespie/cpu/lanes.h"

#include "gillespie/arithmetic.h"

typedef struct {
  mbg_uint window;
  mbg_uint fraction;
  mbg_uint is_in_window;
} instants;

MBG_ARITHMETIC instants instants_of(const lane_vector *self, const mbg_lane_times *time) {
  const mbg_plan *plan = self->block->plan;
  instants at = {OF_VECTOR(time->ticks), OF_VECTOR(time->fraction), {0}};
  if (MBG_SELDOM(plan->first_window_time)) {
    at.fraction -= (uint32_t)plan->first_window_time % MBG_TICK;
    at.window -= (uint32_t)(plan->first_window_time >> MBG_TIME_BITS) + (at.fraction >> 31);
    const mbg_uint has_begun = mbg_is_above(at.window, mbg_spread(UINT32_MAX));
    at.window &= has_begun;
    at.fraction &= has_begun & (MBG_TICK - 1);
  }
  if (MBG_SELDOM(plan->takes_snapshots)) at.fraction = mbg_spread(0);
  at.is_in_window = mbg_is_above(mbg_spread(plan->window_count), at.window);
  return at;
}

MBG_ARITHMETIC void change_entropy(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_uint before = OF_VECTOR(block->entropy), entropy = OF_VECTOR(block->new_entropy);
  const instants at = instants_of(self, &block->time[self->half]);
  const mbg_uint next = mbg_part_of(entropy, at.fraction) - mbg_part_of(before, at.fraction);
  OF_VECTOR(block->entropy_change.bin) =
      OF_VECTOR(block->bins) + block->plan->layout.entropy + at.window;
  OF_VECTOR(block->entropy_change.now) = entropy - before - next;
  OF_VECTOR(block->entropy_change.next) = next;
  OF_VECTOR(block->entropy) = entropy;
  mark(self, MBG_FALLBACK_ENTROPY, (mbg_uint)(entropy != before) & at.is_in_window);
}

MBG_ARITHMETIC mbg_uint watched_lanes(const lane_vector *self) {
  return OF_VECTOR(self->block->is_watched);
}

/* The watched nodes are outputs whose states have dense series. */
MBG_ARITHMETIC void flip_outputs(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_plan *plan = block->plan;
  const uint32_t *output_nodes = self->arena + plan->output_nodes;
  const mbg_uint lanes = watched_lanes(self), node = OF_VECTOR(block->channel);
  mbg_uint flipped = {0}, bit = lanes & 1;
  for (uint32_t i = 0; i < plan->output_count; i++, bit += bit)
    flipped = MBG_PICK(node == output_nodes[i], bit, flipped);
  const instants at = instants_of(self, &block->time[1 - self->half]);
  const mbg_uint first = OF_VECTOR(block->bins) + plan->layout.states + at.window;
  const mbg_uint before = OF_VECTOR(block->outputs), after = before ^ flipped;
  const uint32_t series_bins = plan->window_count + 1;
  OF_VECTOR(block->output_change.left) = first + before * series_bins;
  OF_VECTOR(block->output_change.entered) = first + after * series_bins;
  OF_VECTOR(block->output_change.fraction) = at.fraction;
  OF_VECTOR(block->outputs) = after;
  mark(self, MBG_FALLBACK_OUTPUT, lanes & at.is_in_window);
}

#endif
