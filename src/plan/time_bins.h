/* time_bins.h: the bins of a log-linear histogram of times. Each is at most 1/64 of its time wide,
 * which gives a median, and every window ends where a bin does. */
#ifndef MBG_PLAN_TIME_BINS_H
#define MBG_PLAN_TIME_BINS_H
#include "numeric/fixed_point.h"
#include "numeric/scalar.h"

enum { MBG_OCTAVE_BITS = 6 };

/* Bin 0 is time 0. A later one includes its end, and is 2^shift wide, but at most a window. */
MBG_INLINE uint32_t mbg_time_bin(uint64_t time) {
  if (time == 0) return 0;
  const uint32_t octaves = mbg_highest_bit((time - 1) >> MBG_OCTAVE_BITS | 1);
  const uint32_t shift = octaves < MBG_TIME_BITS ? octaves : MBG_TIME_BITS;
  return 1 + (shift << MBG_OCTAVE_BITS) + (uint32_t)((time - 1) >> shift);
}

MBG_INLINE uint64_t mbg_time_bin_end(uint32_t bin) {
  const uint32_t octaves = bin >> MBG_OCTAVE_BITS > 0 ? (bin >> MBG_OCTAVE_BITS) - 1 : 0;
  const uint32_t shift = octaves < MBG_TIME_BITS ? octaves : MBG_TIME_BITS;
  return (uint64_t)(bin - (shift << MBG_OCTAVE_BITS)) << shift;
}

#endif
