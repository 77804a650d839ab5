/* record.h: hands a bundle's bits to the accumulators, condition by condition. */
#ifndef MBG_UNIFORMISATION_RECORD_H
#define MBG_UNIFORMISATION_RECORD_H
#include "stats/accumulate.h"
#include "uniformisation/bundle.h"

/* A watched node has just flipped in the conditions `flips` of the bundle's word `w`. */
MBG_INLINE void mbg_record_flips(const mbg_bundle *bundle, uint32_t node, uint64_t time, uint32_t w,
                                 uint32_t flips) {
  const mbg_plan *plan = bundle->plan;
  const mbg_instant at = mbg_instant_of(plan, time);
  const uint32_t rank = plan->arena[plan->tracked_ranks + node];
  const uint32_t on = bundle->state[mbg_slice_at(node) + w];
  MBG_ROLLED
  for (; flips; flips &= flips - 1) {
    const uint32_t bit = mbg_lowest_bit(flips);
    const mbg_trajectory self =
        mbg_new_trajectory(plan, bundle->first + 32 * w + bit, bundle->trajectory);
    mbg_accumulate_change(plan, mbg_series(plan, &self, plan->layout.nodes, rank), at,
                          on >> bit & 1 ? 1 : -1);
  }
}

MBG_INLINE void mbg_record_start(const mbg_bundle *bundle) {
  const mbg_plan *plan = bundle->plan;
  MBG_ROLLED
  for (uint32_t node = 0; plan->layout.nodes != MBG_ABSENT && node < plan->node_count; node++)
    for (uint32_t w = 0; bundle->clocks->clocks[node].is_watched && w < MBG_BUNDLE_WORDS; w++)
      mbg_record_flips(bundle, node, 0, w, bundle->state[mbg_slice_at(node) + w]);
}

/* Bit j of row i becomes bit i of row j. */
MBG_INLINE void mbg_transpose_words(uint32_t rows[32]) {
  MBG_UNROLLED
  for (uint32_t apart = 1; apart < 32; apart *= 2) {
    const uint32_t low = 0xffffffffU / ((1U << apart) + 1);
    MBG_UNROLLED
    for (uint32_t pair = 0; pair < 16; pair++) {
      const uint32_t i = pair / apart * 2 * apart + pair % apart;
      const uint32_t differs = (rows[i] >> apart ^ rows[i + apart]) & low;
      rows[i] ^= differs << apart;
      rows[i + apart] ^= differs;
    }
  }
}

/* Turns word `w` of each 32 slices into a word of each condition's bitset, in their place. Those of
 * the last slices, which may be fewer, stay in `rows`. */
MBG_INLINE void mbg_transpose_state(const mbg_bundle *bundle, uint32_t w, uint32_t rows[32]) {
  const uint32_t inputs = bundle->clocks->input_count;
  MBG_ROLLED
  for (uint32_t first = 0; first < inputs; first += 32) {
    uint32_t *slices = bundle->state + mbg_slice_at(first) + w;
    MBG_ROLLED
    for (uint32_t i = 0; i < 32; i++) rows[i] = first + i < inputs ? slices[mbg_slice_at(i)] : 0;
    mbg_transpose_words(rows);
    MBG_ROLLED
    for (uint32_t i = 0; i < 32 && first + 32 < inputs; i++) slices[mbg_slice_at(i)] = rows[i];
  }
}

MBG_RARE void mbg_record_whole_ends(mbg_bundle bundle, uint32_t w, uint32_t count) {
  const mbg_plan *plan = bundle.plan;
  const uint32_t last = MBG_INPUT_WORDS(plan) - 1;
  uint32_t rows[32];
  mbg_transpose_state(&bundle, w, rows);
  MBG_ROLLED
  for (uint32_t bit = 0; bit < count; bit++) {
    MBG_ROLLED
    for (uint32_t i = 0; i < last; i++)
      bundle.bitset[i] = bundle.state[mbg_slice_at(32 * i + bit) + w];
    bundle.bitset[last] = rows[bit];
    const mbg_trajectory self =
        mbg_new_trajectory(plan, bundle.first + 32 * w + bit, bundle.trajectory);
    mbg_accumulate_end_state(plan, &self, bundle.bitset, !(bundle.moving[w] >> bit & 1));
  }
}

/* The common case: only dense bins of final states are kept. Most of a word's conditions end alike,
 * so each state is found once, with all the conditions that have it. */
MBG_INLINE void mbg_record_dense_ends(const mbg_bundle *bundle, uint32_t w, uint32_t count) {
  const mbg_plan *plan = bundle->plan;
  const mbg_bin_layout layout = plan->layout;
  const uint32_t *outputs = plan->arena + plan->output_nodes, all = 0xffffffffU >> (32 - count);
  const uint32_t bins = mbg_new_trajectory(plan, bundle->first + 32 * w, bundle->trajectory).bins;
#ifndef __CUDACC__
  /* Conditions lie too far apart for the processor to foresee those of the next word. */
  for (size_t next = 32; next < 64 && bundle->first + 32 * w + next < bundle->end; next++) {
    const uint64_t *settled = plan->bins + bins + next * layout.per_condition + layout.settled;
    __builtin_prefetch(settled);
    if (layout.final_states != MBG_ABSENT) __builtin_prefetch(settled - (1U << plan->output_count));
  }
#endif
  mbg_add_in_conditions(plan, bins + layout.settled, all & ~bundle->moving[w], 1);
  MBG_ROLLED
  for (uint32_t left = layout.final_states != MBG_ABSENT ? all : 0; left;) {
    const uint32_t bit = mbg_lowest_bit(left);
    uint32_t number = 0, alike = left;
    MBG_ROLLED
    for (uint32_t i = 0; i < plan->output_count; i++) {
      const uint32_t values = bundle->state[mbg_slice_at(outputs[i]) + w],
                     is_on = values >> bit & 1;
      number |= is_on << i;
      alike &= values ^ (is_on - 1);
    }
    mbg_add_in_conditions(plan, bins + layout.final_states + number, alike, 1);
    left ^= alike;
  }
}

/* `moving` has the conditions that are not at rest. It may spoil `state`. */
MBG_INLINE void mbg_record_end(const mbg_bundle *bundle) {
  MBG_ROLLED
  for (uint32_t w = 0; bundle->first + 32 * w < bundle->end; w++) {
    const uint32_t left = bundle->end - bundle->first - 32 * w, count = left < 32 ? left : 32;
    if (mbg_needs_end_state(bundle->plan)) mbg_record_whole_ends(*bundle, w, count);
    else mbg_record_dense_ends(bundle, w, count);
  }
}

#endif
