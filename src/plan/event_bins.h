/* event_bins.h: the bins that an event has in each batch.
 *
 * The other events are taken in groups. Each group has a count for every subset of its events, of
 * the trajectories in which just those had yet to hold. So among four events one addition records
 * the whole order, which matters on a GPU, where atomic additions bound a small network's speed. */
#ifndef MBG_PLAN_EVENT_BINS_H
#define MBG_PLAN_EVENT_BINS_H
#include "base/portable.h"

/* The sum of its times, the count of those that are 0, and where the groups begin. */
enum { MBG_EVENT_TIME_SUM, MBG_EVENT_AT_START, MBG_EVENT_ORDER };
enum { MBG_GROUP_EVENTS = 3, MBG_GROUP_SUBSETS = 1 << MBG_GROUP_EVENTS };

/* A lone event has one, which is empty. */
MBG_INLINE uint32_t mbg_event_groups(uint32_t events) {
  return events > 1 ? 1 + (events - 2) / MBG_GROUP_EVENTS : 1;
}

MBG_INLINE uint32_t mbg_event_bins(uint32_t events) {
  return MBG_EVENT_ORDER + mbg_event_groups(events) * MBG_GROUP_SUBSETS;
}

/* The bin that counts the set `later` in one group of the others of `event`. */
MBG_INLINE uint32_t mbg_order_bin(uint32_t event, uint32_t group, uint32_t later) {
  const uint32_t below = (1U << event) - 1, others = (later & below) | (later >> 1 & ~below);
  return MBG_EVENT_ORDER + group * MBG_GROUP_SUBSETS +
         (others >> group * MBG_GROUP_EVENTS) % MBG_GROUP_SUBSETS;
}

#endif
