/* events.h: accumulates the first instant at which each event holds, on a CPU or a GPU.
 *
 * In each batch an event has a row of bins. Bin j counts the trajectories in which it came before
 * event j, its own bin counts all in which it happened, and the last adds up their times.
 *
 * The times also go into one histogram for all batches. */
#ifndef MBG_STATS_EVENTS_H
#define MBG_STATS_EVENTS_H
#include "plan/time_bins.h"
#include "stats/accumulate.h"

/* The histograms are striped over the batches. This counts from the first bin of batch 0. */
MBG_INLINE uint32_t mbg_histogram_place(const mbg_plan *plan, uint32_t event, uint32_t bin) {
  const uint32_t place = event * plan->time_bin_count + bin, stripe = place / MBG_STRIPE_BINS;
  return stripe % MBG_BATCHES * plan->layout.count + plan->layout.event_times +
         stripe / MBG_BATCHES * MBG_STRIPE_BINS + place % MBG_STRIPE_BINS;
}

MBG_INLINE uint32_t mbg_event_row(const mbg_plan *plan, uint32_t event) {
  return plan->layout.events + event * (MBG_EVENTS(plan) + 1);
}

MBG_INLINE uint32_t mbg_all_events(const mbg_plan *plan) {
  return (uint32_t)(((uint64_t)1 << MBG_EVENTS(plan)) - 1);
}

/* The events `hits` first hold at the trajectory's time, and those in `unseen` have yet to. */
MBG_INLINE void mbg_accumulate_events(const mbg_plan *plan, const mbg_trajectory *self,
                                      uint32_t hits, uint32_t unseen) {
  const uint64_t time = mbg_time_in_windows(plan, self->time);
  const uint32_t first_batch = self->bins - (uint32_t)self->id % MBG_BATCHES * plan->layout.count;
  const uint32_t bin = mbg_time_bin(time);
  MBG_ROLLED
  for (; hits; hits &= hits - 1) {
    const uint32_t event = mbg_lowest_bit(hits), row = self->bins + mbg_event_row(plan, event);
    mbg_count_in_bin(plan, first_batch + mbg_histogram_place(plan, event, bin));
    mbg_add_to(plan, plan->bins + row + MBG_EVENTS(plan), time >> plan->duration_shift);
    MBG_ROLLED
    for (uint32_t later = unseen | 1U << event; later; later &= later - 1)
      mbg_count_in_bin(plan, row + mbg_lowest_bit(later));
  }
}

#endif
