#include "stats/estimate.h"

#include <math.h>

#include "numeric/elementary.h"

void mbg_batching_init(mbg_batching *batching, uint64_t samples) {
  const double freedom = (double)(samples < MBG_BATCHES ? samples : MBG_BATCHES) - 1;
  *batching = (mbg_batching){.sample_count = samples,
                             .variance_scale = freedom > 0 ? 1 / (freedom * (double)samples) : 0};
  for (uint32_t batch = 0; batch < MBG_BATCHES && batch < samples; batch++) {
    const uint64_t size = (samples - batch + MBG_BATCHES - 1) / MBG_BATCHES;
    batching->sizes[batch] = size;
    batching->inverse_sizes[batch] = 1 / (double)size;
  }
  for (uint32_t batch = 0; batch < MBG_WINDOW_BATCHES && batch < samples; batch++) {
    const uint64_t size = (samples - batch + MBG_WINDOW_BATCHES - 1) / MBG_WINDOW_BATCHES;
    batching->window_scales[batch] = 1.0 / MBG_TICK / (double)size;
  }
}

/* Batch b, of size n_b and sum s_b, has the variance n_b v. So the sum of (s_b - n_b m)^2 / n_b
 * over B batches estimates (B - 1) v, and the squared error of the mean m is v / N. */
mbg_estimate mbg_estimate_of(const mbg_batching *batching, const mbg_batch_sums *batches,
                             uint32_t bits) {
  uint64_t high = 0, low = 0, idle_samples = batching->sample_count;
  for (uint64_t left = batches->active; left; left &= left - 1) {
    const int batch = __builtin_ctzll(left);
    high += batches->sums[batch] >> 32;
    low += batches->sums[batch] & UINT32_MAX;
    idle_samples -= batching->sizes[batch];
  }
  const double mean = ((double)(int64_t)high * 0x1p32 + (double)(int64_t)low) /
                      (double)(int64_t)batching->sample_count;
  double squares = (double)(int64_t)idle_samples * mean * mean;
  for (uint64_t left = batches->active; left; left &= left - 1) {
    const int batch = __builtin_ctzll(left);
    const double excess =
        (double)batches->sums[batch] - (double)(int64_t)batching->sizes[batch] * mean;
    squares += excess * excess * batching->inverse_sizes[batch];
  }
  const double unit = mbg_power_of_two(-(int32_t)bits);
  return (mbg_estimate){mean * unit, sqrt(squares * batching->variance_scale) * unit};
}

void mbg_find_deviations(const mbg_batching *batching, const mbg_batch_sums *batches,
                         mbg_estimate estimate, uint8_t deviations[MBG_WINDOW_BATCHES]) {
  const double scale = estimate.se > 0 ? 4 / estimate.se : 0;
  for (uint32_t coarse = 0; coarse < MBG_WINDOW_BATCHES; coarse++) {
    double sum = 0;
    for (uint32_t batch = coarse; batch < MBG_BATCHES; batch += MBG_WINDOW_BATCHES)
      sum += (double)batches->sums[batch];
    const double byte =
        MBG_NO_DEVIATION + 0.5 + (sum * batching->window_scales[coarse] - estimate.mean) * scale;
    deviations[coarse] = byte < 0 ? 0 : byte > UINT8_MAX ? UINT8_MAX : (uint8_t)byte;
  }
}
