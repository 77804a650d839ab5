/* Reads the bins of one condition's events. */
#include "stats/summary.h"

#include <math.h>

#include "stats/events.h"

enum {
  MOST_ROW_BINS = MBG_EVENT_ORDER + (MBG_MAX_EVENTS / MBG_GROUP_EVENTS + 1) * MBG_GROUP_SUBSETS
};

typedef struct {
  mbg_summary *summary;
  const mbg_plan *plan;
  const uint64_t *bins;
  uint32_t event;
  uint64_t count;                 /* of the trajectories that have it */
  uint64_t counts[MBG_BATCHES];   /* the same by batch */
  uint64_t sums[MBG_BATCHES];     /* of its times */
  uint64_t totals[MOST_ROW_BINS]; /* of its rows */
} reader;

static void read_rows(reader *self) {
  const mbg_plan *plan = self->plan;
  const uint32_t size = mbg_event_bins(plan->event_count);
  const uint64_t *row = self->bins + mbg_event_row(plan, self->event);
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++, row += plan->layout.count) {
    for (uint32_t bin = 0; bin < size; bin++) self->totals[bin] += row[bin];
    for (uint32_t subset = 0; subset < MBG_GROUP_SUBSETS; subset++)
      self->counts[batch] += row[MBG_EVENT_ORDER + subset];
    self->count += self->counts[batch];
    self->sums[batch] = row[MBG_EVENT_TIME_SUM];
  }
}

static uint64_t count_at(const reader *self, uint32_t bin) {
  return self->bins[mbg_event_histogram(self->plan, self->event) + bin];
}

static void put_time(const reader *self, mbg_column column, double time) {
  mbg_put_real(&self->summary->results, column, time / MBG_TICK * self->summary->job->time_unit);
}

/* The mean is a ratio of two sums, so its error comes from the batches' residuals. */
static void put_mean(const reader *self) {
  const uint64_t count = self->count, sum = self->totals[MBG_EVENT_TIME_SUM];
  const double mean = count > 0 ? (double)sum / (double)count : (double)NAN;
  double squares = 0, active = 0;
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++) {
    const double residual = (double)self->sums[batch] - mean * (double)self->counts[batch];
    squares += residual * residual;
    active += self->counts[batch] > 0;
  }
  const double se =
      active > 1 ? sqrt(squares * active / (active - 1)) / (double)count : (double)NAN;
  put_time(self, MBG_EVENT_TIMES_MEAN, ldexp(mean, (int)self->plan->duration_shift));
  put_time(self, MBG_EVENT_TIMES_SE, ldexp(se, (int)self->plan->duration_shift));
}

/* This and the next go down from the latest bin, since most of the earliest are empty. */
static double median_of(const reader *self) {
  const uint64_t count = self->count;
  if (count == 0) return NAN;
  if (2 * self->totals[MBG_EVENT_AT_START] >= count) return 0;
  uint32_t bin = self->plan->time_bin_count - 1;
  uint64_t earlier = count - count_at(self, bin);
  while (2 * earlier >= count) earlier -= count_at(self, --bin);
  const double end = (double)mbg_time_bin_end(bin);
  if (self->plan->is_discrete) return end;
  const double share = ((double)count / 2 - (double)earlier) / (double)count_at(self, bin);
  const double start = (double)mbg_time_bin_end(bin - 1);
  return fmin(start + share * (end - start), (double)self->plan->last_time);
}

static void put_windows(const reader *self) {
  uint64_t count = self->count;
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

/* How often the event came before another: the sum over the subsets that have that one. */
static uint64_t count_before(const reader *self, uint32_t later) {
  const uint32_t other = later - (later > self->event), bit = 1U << other % MBG_GROUP_EVENTS;
  const uint64_t *subsets = self->totals + mbg_order_bin(self->event, other / MBG_GROUP_EVENTS, 0);
  uint64_t count = 0;
  for (uint32_t subset = 0; subset < MBG_GROUP_SUBSETS; subset++)
    if (subset & bit) count += subsets[subset];
  return count;
}

static void put_event(reader *self) {
  mbg_results *results = &self->summary->results;
  const uint64_t samples = self->plan->sample_count;
  read_rows(self);
  for (uint32_t later = 0; later < self->plan->event_count; later++)
    mbg_put_real(results, MBG_EVENT_ORDER_COUNT,
                 (double)(later == self->event ? self->count : count_before(self, later)));
  mbg_put_counts(results, MBG_EVENT_TIMES_BATCH_COUNT, self->counts,
                 samples < MBG_BATCHES ? samples : MBG_BATCHES, samples);
  put_mean(self);
  put_time(self, MBG_EVENT_TIMES_MEDIAN, median_of(self));
  put_windows(self);
}

void mbg_summarise_events(mbg_summary *summary, const uint64_t *bins) {
  const mbg_plan *plan = &summary->job->plan;
  for (uint32_t event = 0; event < plan->event_count; event++)
    put_event(&(reader){.summary = summary, .plan = plan, .bins = bins, .event = event});
}
