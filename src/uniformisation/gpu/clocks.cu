/* clocks.cu: a warp for each trajectory of a block of conditions, and a word of them in each lane.
 *
 * All lanes take the same ticks, so the branch to a node's rule never diverges. The slices lie in
 * shared memory, where no lane reads another's words and none has to wait for another.
 *
 * The host writes the network's sizes before this text, and guard_of() after it. */
#include "stats/fold.h"
#include "uniformisation/gpu/listing.h"
#include "uniformisation/thinning.h"
#include "uniformisation/trajectory.h"

/* `own` is the value of the channel's node. */
MBG_INLINE uint32_t guard_of(uint32_t channel, const uint32_t *state, uint32_t own);

/* One more copy of the rules serves all but the hot loop. */
MBG_RARE uint32_t any_guard_of(uint32_t channel, const uint32_t *state, uint32_t own) {
  return guard_of(channel, state, own);
}

/* The flips of an update, given the guard of its node's first channel. */
MBG_INLINE uint32_t thin(const mbg_bundle *bundle, uint32_t update, uint32_t own, uint32_t guard) {
  const uint32_t node = mbg_updated_node(update), level = mbg_update_level(update);
  const mbg_clock *clock = &bundle->clocks->clocks[node];
  const uint32_t bits = level ? clock->rank_bits : 0;
  uint32_t flips =
      guard & mbg_reaches_level(bundle->block + mbg_ranks_at(clock, 0), bits, own, level);
  MBG_ROLLED
  for (uint32_t i = 1; MBG_HAS_LATER_CHANNELS && i < clock->channel_count; i++)
    flips |= any_guard_of(bundle->clocks->arena[clock->channels + i], bundle->state, own) &
             mbg_reaches_level(bundle->block + mbg_ranks_at(clock, i), bits, own, level);
  return flips & bundle->free[mbg_slice_at(node)];
}

MBG_INLINE bool mbg_would_flip(const mbg_bundle *bundle, uint32_t update) {
  __syncwarp();
  const uint32_t node = mbg_updated_node(update), own = bundle->state[mbg_slice_at(node)];
  const uint32_t flips = thin(bundle, update, own, any_guard_of(node, bundle->state, own));
  *bundle->moving |= flips;
  return __any_sync(MBG_WHOLE_WARP, flips);
}

MBG_INLINE void mbg_evaluate_event(const mbg_bundle *bundle, uint32_t event, uint32_t *holds) {
  __syncwarp();
  *holds = any_guard_of(CHANNELS + event, bundle->state, 0);
}

MBG_INLINE void run_tick(const mbg_bundle *bundle, uint32_t update, const mbg_tick *tick) {
  const uint32_t node = mbg_updated_node(update), at = mbg_slice_at(node);
  const uint32_t own = bundle->state[at], unheld = __ldg(bundle->block + at);
  const uint32_t enabled = guard_of(node, bundle->state, own) & unheld;
  if (mbg_is_plain_update(update)) {
    bundle->state[at] = own ^ enabled;
  } else if (MBG_HAS_LATER_CHANNELS || __any_sync(MBG_WHOLE_WARP, enabled)) {
    const uint32_t flips = thin(bundle, update, own, enabled);
    bundle->state[at] = own ^ flips;
    if (flips && bundle->clocks->clocks[node].is_watched)
      mbg_record_flips(bundle, node, mbg_time_of_tick(bundle->plan, *tick), 0, flips);
    __syncwarp();
    if (!EVENTS || !bundle->clocks->clocks[node].events) return;
    mbg_watch_events(bundle, bundle->clocks->clocks[node].events,
                     mbg_time_of_tick(bundle->plan, *tick));
    __syncwarp();
  }
}

/* The lanes fetch 32 ticks at a time, one round ahead. */
MBG_INLINE void mbg_run_ticks(const mbg_bundle *bundle, const mbg_tick *ticks, uint32_t count) {
  uint32_t fetched = (uint32_t)__ldcs(ticks + min(threadIdx.x, count - 1));
  MBG_ROLLED
  for (uint32_t first = 0; first < count; first += 32) {
    const uint32_t updates = fetched, round = min(count - first, 32);
    fetched = (uint32_t)__ldcs(ticks + min(first + 32 + threadIdx.x, count - 1));
    uint32_t next = __shfl_sync(MBG_WHOLE_WARP, updates, 0);
    MBG_ROLLED
    for (uint32_t i = 0; i < round; i++) {
      const uint32_t update = next;
      next = __shfl_sync(MBG_WHOLE_WARP, updates, i + 1);
      run_tick(bundle, update, ticks + first + i);
    }
  }
}

/* The warp's next bundle, or MBG_ABSENT if it must stop. */
MBG_INLINE uint32_t take_bundle(const mbg_plan *plan, const mbg_tick_range &range, int64_t began) {
  uint32_t number = MBG_ABSENT;
  if (threadIdx.x == 0 && !*(volatile uint32_t *)&plan->control->must_pause &&
      clock64() - began < range.most_cycles)
    number = atomicAdd(range.next_bundle, 1);
  return __shfl_sync(MBG_WHOLE_WARP, number, 0);
}

extern "C" __global__ void __launch_bounds__(32)
    run_bundles(const __grid_constant__ mbg_plan plan, const __grid_constant__ mbg_clocks clocks,
                const __grid_constant__ mbg_tick_range range) {
  extern __shared__ uint32_t slices[];
  const uint64_t warp = blockIdx.x;
  const int64_t began = clock64();
  uint32_t moving, bitset[INPUT_WORDS], unseen[EVENTS + 1], hits[EVENTS + 1];
  mbg_bundle bundle = {&plan, &clocks};
  bundle.state = (IS_SHARED ? slices : range.states + warp * mbg_slice_at(INPUTS)) + threadIdx.x;
  bundle.undosed = range.undosed + warp * mbg_slice_at(NODES) + threadIdx.x;
  bundle.moving = &moving;
  bundle.unseen = unseen;
  bundle.hits = hits;
  bundle.bitset = bitset;
  for (uint32_t number;
       (number = take_bundle(&plan, range, began)) < range.count * clocks.block_count;) {
    const uint32_t block = number / range.count, trajectory = number % range.count;
    const uint32_t first = block * MBG_BLOCK_CONDITIONS;
    bundle.trajectory = range.first + trajectory;
    bundle.first = first + 32 * threadIdx.x;
    bundle.end = min(bundle.first + 32, clocks.condition_count);
    bundle.block =
        clocks.blocks + (uint64_t)block * mbg_slice_at(clocks.block_slices) + threadIdx.x;
    const mbg_tick_list list = range.lists[trajectory];
    const mbg_tick *ticks = range.ticks + (uint64_t)trajectory * clocks.tick_capacity;
    mbg_simulate_bundle(&bundle, ticks + list.first, list.end - list.first);
    if (threadIdx.x == 0)
      mbg_add_to_sum(&plan.control->next_item,
                     min(clocks.condition_count - first, MBG_BLOCK_CONDITIONS));
  }
}
