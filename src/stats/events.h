/* events.h: accumulates the first instant at which each event holds, on a CPU or a GPU.
 *
 * In each batch an event has a row of bins (plan/event_bins.h). Its times also go into one
 * histogram for all batches. Time 0 does not, since a GPU's threads would queue at that bin. */
#ifndef MBG_STATS_EVENTS_H
#define MBG_STATS_EVENTS_H
#include "plan/event_bins.h"
#include "plan/time_bins.h"
#include "stats/accumulate.h"

/* This counts from the first bin of batch 0. */
MBG_INLINE uint32_t mbg_event_histogram(const mbg_plan *plan, uint32_t event) {
  return MBG_BATCHES * plan->layout.count + event * plan->time_bin_count;
}

MBG_INLINE uint32_t mbg_event_row(const mbg_plan *plan, uint32_t event) {
  return plan->layout.events + event * mbg_event_bins(MBG_EVENTS(plan));
}

MBG_INLINE uint32_t mbg_all_events(const mbg_plan *plan) {
  return (uint32_t)(((uint64_t)1 << MBG_EVENTS(plan)) - 1);
}

/* The events `hits` first hold at the trajectory's time, and those in `unseen` have yet to. This
 * is so in each of `conditions`, a bitset that begins with the trajectory's own. */
MBG_INLINE void mbg_accumulate_events(const mbg_plan *plan, const mbg_trajectory *self,
                                      uint32_t conditions, uint32_t hits, uint32_t unseen) {
  const uint64_t time = mbg_time_in_windows(plan, self->time);
  const uint32_t first_batch = self->bins - (uint32_t)self->id % MBG_BATCHES * plan->layout.count;
  const uint32_t bin = mbg_time_bin(time);
  MBG_ROLLED
  for (; hits; hits &= hits - 1) {
    const uint32_t event = mbg_lowest_bit(hits), row = self->bins + mbg_event_row(plan, event);
    const uint32_t at_time = first_batch + mbg_event_histogram(plan, event) + bin;
    mbg_add_in_conditions(plan, time > 0 ? at_time : row + MBG_EVENT_AT_START, conditions, 1);
    if (time > 0)
      mbg_add_in_conditions(plan, row + MBG_EVENT_TIME_SUM, conditions,
                            time >> plan->duration_shift);
    MBG_ROLLED
    for (uint32_t group = 0; group < mbg_event_groups(MBG_EVENTS(plan)); group++)
      mbg_add_in_conditions(plan, row + mbg_order_bin(event, group, unseen), conditions, 1);
  }
}

#endif
