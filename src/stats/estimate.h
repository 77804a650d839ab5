/* estimate.h: a mean and its standard error, by the method of batch means. */
#ifndef MBG_STATS_ESTIMATE_H
#define MBG_STATS_ESTIMATE_H
#include "plan/plan.h"

/* A total for each batch; `active` has a bit for each that is not 0. */
typedef struct {
  uint64_t sums[MBG_BATCHES];
  uint64_t active;
} mbg_batch_sums;

static inline void mbg_add_to_batch(mbg_batch_sums *batches, uint32_t batch, uint64_t amount) {
  const uint64_t is_active = (batches->sums[batch] += amount) != 0;
  batches->active = (batches->active & ~(UINT64_C(1) << batch)) | is_active << batch;
}

/* Clears only what was used, since most states occur in a single batch. */
static inline void mbg_clear_batches(mbg_batch_sums *batches) {
  for (; batches->active; batches->active &= batches->active - 1)
    batches->sums[__builtin_ctzll(batches->active)] = 0;
}

/* How a run's trajectories fall into batches. */
typedef struct {
  uint64_t sample_count;
  double variance_scale;
  uint64_t sizes[MBG_BATCHES];
  double inverse_sizes[MBG_BATCHES];
  double window_scales[MBG_WINDOW_BATCHES]; /* from a coarse batch's sum of times to its mean */
} mbg_batching;

void mbg_batching_init(mbg_batching *batching, uint64_t samples);

typedef struct {
  double mean;
  double se;
} mbg_estimate;

/* The mean over trajectories of sums that have `bits` binary places, and its standard error. */
mbg_estimate mbg_estimate_of(const mbg_batching *batching, const mbg_batch_sums *batches,
                             uint32_t bits);

/* A byte is this plus four times the standard errors by which a coarse batch's mean exceeds the
 * whole one. That is at most 32 of them, and the rounding adds 0.03% to their variance. */
enum { MBG_NO_DEVIATION = 128 };

void mbg_find_deviations(const mbg_batching *batching, const mbg_batch_sums *batches,
                         mbg_estimate estimate, uint8_t deviations[MBG_WINDOW_BATCHES]);

#endif
