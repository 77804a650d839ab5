/* From the tallies' sums to means and their errors. */
#include "population/tally.h"

#include <math.h>
#include <stdatomic.h>

#include "device/threads.h"

enum { ROWS_FOR_THREADS = 1 << 15 };

static double value_of(mbg_wide_sum sum) {
  return ((double)sum.high * 0x1p64 + (double)sum.low) / MBG_TICK;
}

void mbg_series_batches(const mbg_tallies *tallies, uint32_t condition, uint32_t window,
                        uint32_t series, double sums[MBG_BATCHES]) {
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++)
    sums[batch] =
        value_of(tallies->series[mbg_series_place(tallies, batch, condition, window, series)]);
}

/* Batch means. A ratio's error comes from the batches' residuals against the `sizes`. */
static mbg_cell_estimate estimate(uint64_t samples, uint32_t batches, const double *sums,
                                  const double *sizes) {
  double total = 0, cells = 0, squares = 0, residuals = 0;
  for (uint32_t batch = 0; batch < batches; batch++) {
    total += sums[batch];
    cells += sizes[batch];
  }
  const double mean = total / (double)samples, share = total / cells;
  const uint64_t least = samples / batches, larger = samples % batches;
  const uint32_t used = samples < batches ? (uint32_t)samples : batches;
  for (uint32_t batch = 0; batch < used; batch++) {
    const uint64_t count = least + (batch < larger);
    const double deviation = sums[batch] - (double)count * mean;
    const double residual = sums[batch] - share * sizes[batch];
    squares += deviation * deviation / (double)count;
    residuals += residual * residual / (double)count;
  }
  const double scale = used > 1 ? 1 / ((double)samples * (used - 1)) : (double)NAN;
  return (mbg_cell_estimate){mean, sqrt(squares * scale),
                             sqrt(residuals * scale) * (double)samples / cells};
}

mbg_cell_estimate mbg_estimate_series(const mbg_tallies *tallies, uint32_t condition,
                                      uint32_t window, uint32_t series) {
  double sums[MBG_BATCHES], sizes[MBG_BATCHES];
  mbg_series_batches(tallies, condition, window, series, sums);
  mbg_series_batches(tallies, condition, window, MBG_SERIES_SIZE, sizes);
  return estimate(tallies->sample_count, MBG_BATCHES, sums, sizes);
}

static int compare_rows(const void *left, const void *right) {
  const mbg_tally_row *a = left, *b = right;
  if (a->lead != b->lead) return a->lead < b->lead ? -1 : 1;
  return mbg_compare_keys(a->key, b->key, a->key_words);
}

/* Each coarse batch's sum of sizes, by window and condition, or NULL. */
static double *coarse_sizes(const mbg_tallies *self) {
  const size_t count = (size_t)self->condition_count * self->window_count;
  double *sizes = mbg_alloc(count * MBG_WINDOW_BATCHES, sizeof *sizes), sums[MBG_BATCHES];
  for (size_t i = 0; sizes && i < count; i++) {
    mbg_series_batches(self, (uint32_t)(i / self->window_count), (uint32_t)(i % self->window_count),
                       MBG_SERIES_SIZE, sums);
    for (uint32_t batch = 0; batch < MBG_BATCHES; batch++)
      sizes[i * MBG_WINDOW_BATCHES + batch % MBG_WINDOW_BATCHES] += sums[batch];
  }
  return sizes;
}

static mbg_tally_row row_of(const mbg_tallies *self, const mbg_tally_part *part, size_t number,
                            uint32_t words, const double *sizes) {
  const mbg_tally_entry *entry = &part->entries.items[number];
  const uint32_t *key = part->keys.items + number * words;
  double sums[MBG_WINDOW_BATCHES] = {0};
  sums[entry->batch] = value_of((mbg_wide_sum){entry->amount, 0});
  for (uint32_t batch = 0; entry->spread > 0 && batch < MBG_WINDOW_BATCHES; batch++)
    sums[batch] = value_of(part->spreads.items[entry->spread - 1].sums[batch]);
  return (mbg_tally_row){entry->condition,
                         entry->window,
                         (uint64_t)key[words - 1] << 32 | key[words - 2],
                         key,
                         words,
                         estimate(self->sample_count, MBG_WINDOW_BATCHES, sums, sizes)};
}

/* The rows of each window of each condition, which threads take in turn. */
typedef struct {
  mbg_tally_row *rows;
  size_t *ends;
  size_t count;
  _Atomic size_t next;
} row_groups;

static void sort_groups(void *argument) {
  row_groups *groups = argument;
  for (size_t group; (group = atomic_fetch_add(&groups->next, 1)) < groups->count;) {
    const size_t first = group > 0 ? groups->ends[group - 1] : 0;
    qsort(groups->rows + first, groups->ends[group] - first, sizeof *groups->rows, compare_rows);
  }
}

static size_t group_of(const mbg_tallies *self, const mbg_tally_entry *entry) {
  return (size_t)entry->condition * self->window_count + entry->window;
}

/* A counting sort into the groups, and then a sort of each. */
bool mbg_list_tally(const mbg_tallies *tallies, mbg_record_kind kind, uint32_t threads,
                    mbg_tally_rows *out) {
  const mbg_tally_part *parts = tallies->parts[kind], *end = parts + MBG_RECORD_PARTS;
  const size_t group_count = (size_t)tallies->condition_count * tallies->window_count;
  size_t count = 0, *places = mbg_alloc(group_count + 1, sizeof *places);
  for (const mbg_tally_part *part = parts; part < end; part++) count += part->entries.count;
  double *sizes = coarse_sizes(tallies);
  *out = (mbg_tally_rows){places && sizes ? mbg_alloc(count, sizeof *out->rows) : NULL, count};
  if (out->rows) {
    for (const mbg_tally_part *part = parts; part < end; part++)
      for (size_t i = 0; i < part->entries.count; i++)
        places[group_of(tallies, &part->entries.items[i]) + 1]++;
    for (size_t group = 0; group < group_count; group++) places[group + 1] += places[group];
    for (const mbg_tally_part *part = parts; part < end; part++) {
      for (size_t i = 0; i < part->entries.count; i++) {
        const size_t group = group_of(tallies, &part->entries.items[i]);
        out->rows[places[group]++] = row_of(tallies, part, i, mbg_tally_key_words(tallies, kind),
                                            sizes + group * MBG_WINDOW_BATCHES);
      }
    }
    mbg_run_parallel(sort_groups, &(row_groups){out->rows, places, group_count, 0}, 0,
                     count > ROWS_FOR_THREADS ? threads : 1);
  }
  free(sizes);
  free(places);
  return out->rows != NULL;
}
