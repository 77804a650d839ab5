/* Reads the dense bins of one condition. */
#include "stats/summary.h"

enum { TILE_WINDOWS = 64, TILE_STRIDE = TILE_WINDOWS + 8, BINS_PER_LINE = 8 };

typedef struct {
  mbg_summary *summary;
  const mbg_plan *plan;
  uint32_t condition;
  uint64_t *bins;
  uint64_t *tile;
  uint32_t *state; /* an input bitset */
} reader;

static uint64_t *bin_of(const reader *self, uint32_t batch, uint32_t bin) {
  return self->bins + (size_t)batch * self->plan->layout.count + bin;
}

/* One bin of every batch. */
typedef struct {
  const uint64_t *first;
  size_t stride;
} batch_bins;

static batch_bins bins_at(const reader *self, uint32_t bin) {
  return (batch_bins){bin_of(self, 0, bin), self->plan->layout.count};
}

static void add_bins(batch_bins bins, mbg_batch_sums *batches) {
  uint64_t active = 0;
  MBG_UNROLLED
  for (size_t batch = MBG_BATCHES; batch-- > 0;)
    active = 2 * active + ((batches->sums[batch] += bins.first[batch * bins.stride]) != 0);
  batches->active = active;
}

static bool has_change(batch_bins bins) {
  uint64_t any = 0;
  for (size_t batch = 0; batch < MBG_BATCHES && !any; batch++)
    any = bins.first[batch * bins.stride];
  return any != 0;
}

/* The sum of some series. */
typedef struct {
  const uint32_t *firsts;
  uint32_t count;
} series_sum;

/* Compilers make vector code of a fixed number of additions. */
static void add_row(uint64_t *restrict row, const uint64_t *restrict bins, size_t count) {
  const size_t in_lines = count - count % BINS_PER_LINE;
  for (size_t w = 0; w < in_lines; w += BINS_PER_LINE) {
    MBG_UNROLLED
    for (size_t i = 0; i < BINS_PER_LINE; i++) row[w + i] += bins[w + i];
  }
  for (size_t w = in_lines; w < count; w++) row[w] += bins[w];
}

static void fill_tile(const reader *self, series_sum series, uint32_t window) {
  const uint32_t left = self->plan->window_count - window;
  memset(self->tile, 0, sizeof *self->tile * MBG_BATCHES * TILE_STRIDE);
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++)
    for (uint32_t i = 0; i < series.count; i++)
      add_row(self->tile + batch * TILE_STRIDE, bin_of(self, batch, series.firsts[i] + window),
              left < TILE_WINDOWS ? left : TILE_WINDOWS);
}

/* Windows must be asked for in order. Batches lie too far apart for the processor to foresee. */
static batch_bins bins_of_window(const reader *self, series_sum series, uint32_t window) {
  if (series.count != 1) {
    if (window % TILE_WINDOWS == 0) fill_tile(self, series, window);
    return (batch_bins){self->tile + window % TILE_WINDOWS, TILE_STRIDE};
  }
  const batch_bins bins = bins_at(self, *series.firsts + window);
  if (window % BINS_PER_LINE == 0 && window + 2 * BINS_PER_LINE < self->plan->window_count)
    for (size_t batch = 0; batch < MBG_BATCHES; batch++)
      __builtin_prefetch(bins.first + batch * bins.stride + 2 * BINS_PER_LINE);
  return bins;
}

static bool is_empty(const reader *self, uint32_t series) {
  const size_t size = (self->plan->window_count - 1) * sizeof *self->bins;
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++) {
    const uint64_t *bins = bin_of(self, batch, series);
    if (bins[0] != 0 || memcmp(bins, bins + 1, size) != 0) return false;
  }
  return true;
}

/* A long series takes seconds to read, so a cancelled job stops in the middle. */
static bool goes_on(const reader *self, uint32_t window) {
  return window < self->plan->window_count && !*self->summary->job->cancelled;
}

static void put_series(const reader *self, series_sum series, uint32_t bits, mbg_column means,
                       mbg_column errors) {
  mbg_batch_sums batches = {0};
  mbg_estimate estimate = {0};
  const bool has_deviations =
      means == MBG_NODES_PROB && mbg_job_collects(self->summary->job, MBG_COLLECT_WINDOW_BATCHES);
  uint8_t deviations[MBG_WINDOW_BATCHES];
  memset(deviations, MBG_NO_DEVIATION, sizeof deviations);
  for (uint32_t window = 0; goes_on(self, window); window++) {
    const batch_bins bins = bins_of_window(self, series, window);
    if (has_change(bins)) {
      add_bins(bins, &batches);
      estimate = mbg_estimate_of(&self->summary->batching, &batches, bits);
      if (has_deviations)
        mbg_find_deviations(&self->summary->batching, &batches, estimate, deviations);
    }
    if (has_deviations)
      mbg_put(&self->summary->results, MBG_WINDOW_BATCHES_DEVIATION, deviations, sizeof deviations);
    mbg_put_real(&self->summary->results, means, estimate.mean);
    mbg_put_real(&self->summary->results, errors, estimate.se);
  }
}

static const uint32_t *output_state(const reader *self, uint32_t number) {
  const mbg_plan *plan = self->plan;
  for (uint32_t i = 0; i < plan->output_count; i++)
    mbg_set_bit(self->state, plan->arena[plan->output_nodes + i], number >> i & 1);
  return self->state;
}

static uint32_t series_at(const reader *self, uint32_t first, uint32_t number) {
  return first + number * (self->plan->window_count + 1);
}

static void put_state(const reader *self, uint32_t number) {
  const uint32_t series = series_at(self, self->plan->layout.states, number);
  if (is_empty(self, series)) return;
  mbg_batch_sums batches = {0};
  uint32_t since = 0;
  for (uint32_t window = 0; goes_on(self, window); window++) {
    const batch_bins bins = bins_of_window(self, (series_sum){&series, 1}, window);
    if (!has_change(bins)) continue;
    mbg_put_span(self->summary, self->condition, &batches,
                 (mbg_window_span){since, window - since});
    add_bins(bins, &batches);
    since = window;
  }
  mbg_put_span(self->summary, self->condition, &batches,
               (mbg_window_span){since, self->plan->window_count - since});
  if (self->summary->span_count)
    mbg_end_state(self->summary, self->condition, output_state(self, number));
}

/* Without a series of its own, an output's is the sum of the states in which it is on. */
static bool put_node(const reader *self, uint32_t rank) {
  const mbg_bin_layout *layout = &self->plan->layout;
  const uint32_t states = layout->nodes == MBG_ABSENT ? 1U << self->plan->output_count : 0;
  uint32_t *firsts = mbg_alloc(states + 1, sizeof *firsts), count = 0;
  if (!firsts) return false;
  if (states == 0) firsts[count++] = series_at(self, layout->nodes, rank);
  for (uint32_t number = 0; number < states; number++) {
    firsts[count] = series_at(self, layout->states, number);
    count += (number >> rank & 1) && !is_empty(self, firsts[count]);
  }
  put_series(self, (series_sum){firsts, count}, MBG_TIME_BITS, MBG_NODES_PROB, MBG_NODES_SE);
  free(firsts);
  return true;
}

static uint64_t total_of(const reader *self, uint32_t bin) {
  uint64_t total = 0;
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++) total += *bin_of(self, batch, bin);
  return total;
}

static void put_dense_finals(const reader *self) {
  const mbg_plan *plan = self->plan;
  uint64_t(*node_counts)[MBG_BATCHES] = (void *)self->tile;
  memset(node_counts, 0, plan->output_count * sizeof *node_counts);
  for (uint32_t number = 0; number < 1U << plan->output_count; number++) {
    const batch_bins bins = bins_at(self, plan->layout.final_states + number);
    if (!has_change(bins)) continue;
    mbg_batch_sums counts = {0};
    add_bins(bins, &counts);
    mbg_put_final_state(self->summary, self->condition, output_state(self, number), &counts);
    for (uint32_t on = number; on; on &= on - 1)
      add_row(node_counts[__builtin_ctz(on)], counts.sums, MBG_BATCHES);
  }
  for (uint32_t i = 0; plan->layout.final_nodes == MBG_ABSENT && i < plan->output_count; i++)
    mbg_put_final_node(self->summary, node_counts[i]);
}

static void put_finals(const reader *self) {
  const mbg_bin_layout *layout = &self->plan->layout;
  if (layout->final_states != MBG_ABSENT) put_dense_finals(self);
  for (uint32_t i = 0; layout->final_nodes != MBG_ABSENT && i < self->summary->job->tracked_count;
       i++) {
    mbg_batch_sums counts = {0};
    add_bins(bins_at(self, layout->final_nodes + i), &counts);
    mbg_put_final_node(self->summary, counts.sums);
  }
  mbg_put_real(&self->summary->results, MBG_SETTLED_COUNT, (double)total_of(self, layout->settled));
}

/* Of `count` things of a kind, a part takes a run, so that parts in order give them in order. */
#define EACH_IN_PART(i, count)                                                                     \
  for (uint32_t i = (uint32_t)((uint64_t)(count)*part / parts);                                    \
       i < (uint64_t)(count) * (part + 1) / parts && !*job->cancelled; i++)

bool mbg_summarise_bins(mbg_summary *summary, uint32_t condition, uint32_t part, uint32_t parts) {
  const mbg_job *job = summary->job;
  const mbg_bin_layout *layout = &job->plan.layout;
  uint64_t tile[MBG_BATCHES * TILE_STRIDE];
  const reader self = {summary,   &job->plan,
                       condition, summary->bins + (size_t)condition * layout->per_condition,
                       tile,      mbg_alloc(job->plan.input_words, sizeof(uint32_t))};
  if (!self.state) return false;
  bool ok = true;
  if (layout->states != MBG_ABSENT)
    EACH_IN_PART (number, 1U << job->plan.output_count) put_state(&self, number);
  if (mbg_job_collects(job, MBG_COLLECT_NODES))
    EACH_IN_PART (rank, job->tracked_count) ok &= put_node(&self, rank);
  if (layout->hamming != MBG_ABSENT)
    EACH_IN_PART (distance, job->reference_count + 1) {
      const uint32_t series = series_at(&self, layout->hamming, distance);
      put_series(&self, (series_sum){&series, 1}, MBG_TIME_BITS, MBG_HAMMING_PROB, MBG_HAMMING_SE);
    }
  if (part == parts / 2 && layout->entropy != MBG_ABSENT)
    put_series(&self, (series_sum){&layout->entropy, 1}, MBG_ENTROPY_BITS, MBG_ENTROPY_TH,
               MBG_ENTROPY_TH_SE);
  if (part == 0) put_finals(&self);
  if (part == 0) mbg_summarise_events(summary, self.bins);
  free(self.state);
  return ok;
}
