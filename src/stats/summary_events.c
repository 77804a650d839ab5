/* Reads the bins of one condition's events. */
#include "stats/summary.h"

#include <math.h>

#include "stats/events.h"

typedef struct {
  mbg_summary *summary;
  const mbg_plan *plan;
  const uint64_t *bins;
  uint32_t event;
} reader;

static const uint64_t *row_of(const reader *self, size_t batch) {
  return self->bins + batch * self->plan->layout.count + mbg_event_row(self->plan, self->event);
}

static uint64_t count_at(const reader *self, uint32_t bin) {
  return self->bins[mbg_event_histogram(self->plan, self->event) + bin];
}

static void put_time(const reader *self, mbg_column column, double time) {
  mbg_put_real(&self->summary->results, column, time / MBG_TICK * self->summary->job->time_unit);
}

/* The mean is a ratio of two sums, so its error comes from the batches' residuals. */
static void put_mean(const reader *self, uint64_t count, const uint64_t counts[MBG_BATCHES]) {
  uint64_t sums[MBG_BATCHES], sum = 0;
  for (size_t batch = 0; batch < MBG_BATCHES; batch++)
    sum += sums[batch] = row_of(self, batch)[MBG_EVENT_TIME_SUM];
  const double mean = count > 0 ? (double)sum / (double)count : (double)NAN;
  double squares = 0, active = 0;
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++) {
    const double residual = (double)sums[batch] - mean * (double)counts[batch];
    squares += residual * residual;
    active += counts[batch] > 0;
  }
  const double se =
      active > 1 ? sqrt(squares * active / (active - 1)) / (double)count : (double)NAN;
  put_time(self, MBG_EVENT_TIMES_MEAN, ldexp(mean, (int)self->plan->duration_shift));
  put_time(self, MBG_EVENT_TIMES_SE, ldexp(se, (int)self->plan->duration_shift));
}

/* This and the next go down from the latest bin, since most of the earliest are empty. */
static double median_of(const reader *self, uint64_t count) {
  if (count == 0) return NAN;
  uint64_t at_start = 0;
  for (size_t batch = 0; batch < MBG_BATCHES; batch++)
    at_start += row_of(self, batch)[MBG_EVENT_AT_START];
  if (2 * at_start >= count) return 0;
  uint32_t bin = self->plan->time_bin_count - 1;
  uint64_t earlier = count - count_at(self, bin);
  while (2 * earlier >= count) earlier -= count_at(self, --bin);
  const double end = (double)mbg_time_bin_end(bin);
  if (self->plan->is_discrete) return end;
  const double share = ((double)count / 2 - (double)earlier) / (double)count_at(self, bin);
  const double start = (double)mbg_time_bin_end(bin - 1);
  return fmin(start + share * (end - start), (double)self->plan->last_time);
}

static void put_windows(const reader *self, uint64_t count) {
  const uint32_t windows = self->plan->window_count;
  double *counts = (double *)mbg_results_grow(&self->summary->results, MBG_EVENT_WINDOWS_COUNT,
                                              windows * sizeof *counts);
  uint32_t bin = self->plan->time_bin_count - 1;
  for (uint32_t window = windows; counts && window > 0; window--) {
    for (const uint32_t last = mbg_time_bin((uint64_t)window * MBG_TICK); bin > last; bin--)
      count -= count_at(self, bin);
    counts[window - 1] = (double)count;
  }
}

/* How often the event came before one other: the sum over the subsets that have that one. */
static uint64_t count_before(const reader *self, uint32_t later) {
  const uint32_t other = later - (later > self->event);
  const uint32_t first = mbg_order_bin(self->event, other / MBG_GROUP_EVENTS, 0);
  const uint32_t bit = 1U << other % MBG_GROUP_EVENTS;
  uint64_t count = 0;
  for (size_t batch = 0; batch < MBG_BATCHES; batch++)
    for (uint32_t subset = bit; subset < MBG_GROUP_SUBSETS; subset = (subset + 1) | bit)
      count += row_of(self, batch)[first + subset];
  return count;
}

static void put_event(const reader *self) {
  mbg_results *results = &self->summary->results;
  const uint64_t samples = self->plan->sample_count;
  uint64_t counts[MBG_BATCHES] = {0}, count = 0;
  for (size_t batch = 0; batch < MBG_BATCHES; batch++) {
    const uint64_t *subsets = row_of(self, batch) + mbg_order_bin(self->event, 0, 0);
    for (uint32_t subset = 0; subset < MBG_GROUP_SUBSETS; subset++)
      counts[batch] += subsets[subset];
    count += counts[batch];
  }
  for (uint32_t later = 0; later < self->plan->event_count; later++)
    mbg_put_real(results, MBG_EVENT_ORDER_COUNT,
                 (double)(later == self->event ? count : count_before(self, later)));
  mbg_put_counts(results, MBG_EVENT_TIMES_BATCH_COUNT, counts,
                 samples < MBG_BATCHES ? samples : MBG_BATCHES, samples);
  put_mean(self, count, counts);
  put_time(self, MBG_EVENT_TIMES_MEDIAN, median_of(self, count));
  put_windows(self, count);
}

void mbg_summarise_events(mbg_summary *summary, const uint64_t *bins) {
  const mbg_plan *plan = &summary->job->plan;
  for (uint32_t event = 0; event < plan->event_count; event++)
    put_event(&(reader){summary, plan, bins, event});
}
