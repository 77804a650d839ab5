/* tally.h: adds up the lanes' records by batch, in integers, and estimates means from them. */
#ifndef MBG_POPULATION_TALLY_H
#define MBG_POPULATION_TALLY_H
#include "base/alloc.h"
#include "base/map.h"
#include "base/status.h"
#include "plan/plan.h"
#include "population/plan.h"

typedef struct {
  uint64_t low;
  uint64_t high;
} mbg_wide_sum;

/* A key in one window of one condition. These are many, so their batches are coarse. Most are seen
 * in one batch alone, and need no more than `amount`. */
typedef struct {
  uint32_t condition;
  uint32_t window;
  uint32_t batch;
  uint32_t spread; /* 0, or 1 more than its place among the part's `spreads` */
  uint64_t amount;
} mbg_tally_entry;

typedef struct {
  mbg_wide_sum sums[MBG_WINDOW_BATCHES];
} mbg_tally_spread;

typedef struct {
  mbg_map places;
  MBG_ARRAY(mbg_tally_entry) entries;
  MBG_ARRAY(mbg_tally_spread) spreads;
  MBG_ARRAY(uint32_t) keys;
  mbg_status status; /* MBG_ERR_LIMIT once it is too large */
} mbg_tally_part;

/* Starts zeroed but for the first six members. */
typedef struct {
  uint64_t sample_count;
  uint32_t condition_count;
  uint32_t window_count;
  uint32_t series_count;
  uint32_t state_words;
  double memory_limit;
  mbg_wide_sum *series; /* by series, window (and the end), condition and batch */
  mbg_tally_part parts[MBG_TALLY_COUNT][MBG_RECORD_PARTS];
} mbg_tallies;

static inline size_t mbg_series_place(const mbg_tallies *tallies, uint32_t batch,
                                      uint32_t condition, uint32_t window, uint32_t series) {
  const size_t run = (size_t)batch * tallies->condition_count + condition;
  return (run * (tallies->window_count + 1) + window) * tallies->series_count + series;
}

/* Makes them empty. */
mbg_status mbg_tallies_begin(mbg_tallies *tallies, mbg_error *err);

/* Threads may add records of different parts at once. */
void mbg_tallies_add(mbg_tallies *tallies, const mbg_area_record *record, const uint32_t *key);

/* The worst of its parts'. A tally that is not MBG_OK is of no use. */
mbg_status mbg_tally_status(const mbg_tallies *tallies, mbg_record_kind kind);

static inline uint32_t mbg_tally_key_words(const mbg_tallies *tallies, mbg_record_kind kind) {
  return kind == MBG_TALLY_STATES ? tallies->state_words : 2;
}

void mbg_tallies_free(mbg_tallies *tallies);

/* means.c. `share_se` is the error of the mean's ratio to the mean size. */
typedef struct {
  double mean;
  double se;
  double share_se;
} mbg_cell_estimate;

/* Each batch's sum over its trajectories. */
void mbg_series_batches(const mbg_tallies *tallies, uint32_t condition, uint32_t window,
                        uint32_t series, double sums[MBG_BATCHES]);
mbg_cell_estimate mbg_estimate_series(const mbg_tallies *tallies, uint32_t condition,
                                      uint32_t window, uint32_t series);

typedef struct {
  uint32_t condition;
  uint32_t window;
  uint64_t lead; /* the key's two highest words, which spare the sort most look-ups */
  const uint32_t *key;
  uint32_t key_words;
  mbg_cell_estimate estimate;
} mbg_tally_row;

/* By condition, window and key. The caller frees `rows`, whose keys stay the tallies'. */
typedef struct {
  mbg_tally_row *rows;
  size_t count;
} mbg_tally_rows;

/* False if memory runs out. */
bool mbg_list_tally(const mbg_tallies *tallies, mbg_record_kind kind, uint32_t threads,
                    mbg_tally_rows *out);

/* Compares two keys as numbers, whose lowest word comes first. */
static inline int mbg_compare_keys(const uint32_t *first, const uint32_t *second, uint32_t words) {
  while (words-- > 0)
    if (first[words] != second[words]) return first[words] < second[words] ? -1 : 1;
  return 0;
}

#endif
