/* trajectory.h: runs a bundle from its start to its end. This is the definition of the dynamics for
 * both back ends, each of which provides the functions that evaluate rules. */
#ifndef MBG_UNIFORMISATION_TRAJECTORY_H
#define MBG_UNIFORMISATION_TRAJECTORY_H
#include "uniformisation/events.h"
#include "uniformisation/record.h"
#include "uniformisation/start.h"

/* Flips the nodes of these ticks in turn, records the flips of those that are watched, and watches
 * the events. */
MBG_INLINE void mbg_run_ticks(const mbg_bundle *bundle, const mbg_tick *ticks, uint32_t count);

/* Adds to `moving` where an update would flip its node. Says whether it would in any of the block.
 */
MBG_INLINE bool mbg_would_flip(const mbg_bundle *bundle, uint32_t update);

/* A test for rest costs at most a tick of each node. */
enum { MBG_TICKS_PER_TEST_AND_NODE = 8 };

/* Whether a node has a rate in any condition of the block: a tick of no height moves all of them.
 */
MBG_INLINE bool mbg_can_flip(const mbg_bundle *bundle, uint32_t node) {
  const mbg_clock *clock = &bundle->clocks->clocks[node];
  return clock->threshold_count > 0 &&
         mbg_would_flip(bundle, mbg_update_of(clock, node, mbg_level_at(bundle->clocks, clock, 0)));
}

/* Begins with the node `*restless`, and leaves there the one that can flip. */
MBG_INLINE bool mbg_is_at_rest(const mbg_bundle *bundle, uint32_t *restless) {
  MBG_ROLLED
  for (uint32_t left = bundle->plan->node_count; left > 0; left--) {
    if (mbg_can_flip(bundle, *restless)) return false;
    if (++*restless == bundle->plan->node_count) *restless = 0;
  }
  return true;
}

MBG_INLINE uint32_t mbg_ticks_before(const mbg_plan *plan, const mbg_tick *ticks, uint32_t count,
                                     uint64_t time) {
  uint32_t before = 0;
  MBG_ROLLED
  while (before < count) {
    const uint32_t middle = (before + count) / 2;
    if (mbg_time_of_tick(plan, ticks[middle]) < time) before = middle + 1;
    else count = middle;
  }
  return before;
}

MBG_INLINE void mbg_apply_entry(const mbg_bundle *bundle, uint32_t entry) {
  const mbg_plan *plan = bundle->plan;
  const uint32_t node = plan->arena[plan->entry_nodes + entry];
  mbg_find_scheduled(bundle, entry, node);
  for (uint32_t w = 0; w < MBG_BUNDLE_WORDS; w++) {
    bundle->state[mbg_slice_at(node) + w] ^= bundle->moving[w];
    if (bundle->clocks->clocks[node].is_watched)
      mbg_record_flips(bundle, node, mbg_entry_time(plan, entry), w, bundle->moving[w]);
  }
}

/* `ticks` are the trajectory's, in order. */
MBG_INLINE void mbg_simulate_bundle(mbg_bundle *bundle, const mbg_tick *ticks, uint32_t count) {
  const mbg_plan *plan = bundle->plan;
  const uint32_t period = MBG_TICKS_PER_TEST_AND_NODE * (plan->node_count + 16);
  mbg_start_bundle(bundle);
  mbg_record_start(bundle);
  if (MBG_EVENTS(plan)) mbg_start_events(bundle);
  bool is_at_rest = false;
  MBG_ROLLED
  for (uint32_t entry = 0, done = 0, restless = 0; entry <= plan->entry_count; entry++) {
    const bool is_last = entry == plan->entry_count;
    const uint32_t end =
        is_last ? count : mbg_ticks_before(plan, ticks, count, mbg_entry_time(plan, entry));
    /* Entries of one time take effect together. */
    const uint64_t began = entry > 0 ? mbg_entry_time(plan, entry - 1) : 0;
    if (MBG_EVENTS(plan) && (is_last || mbg_entry_time(plan, entry) > began))
      mbg_watch_events(bundle, mbg_all_events(plan), began);
    is_at_rest = false;
    MBG_ROLLED
    for (; done < end && !is_at_rest; done += period) {
      mbg_run_ticks(bundle, ticks + done, end - done < period ? end - done : period);
      is_at_rest = end - done > period && mbg_is_at_rest(bundle, &restless);
    }
    done = end;
    if (!is_last) mbg_apply_entry(bundle, entry);
  }
  mbg_clear_slice(bundle->moving);
  MBG_ROLLED
  for (uint32_t node = 0; !is_at_rest && node < plan->node_count; node++)
    mbg_can_flip(bundle, node);
  mbg_record_end(bundle);
}

#endif
