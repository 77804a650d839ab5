/* vector.h: the primitives of arithmetic.h for a SIMD vector of lanes, in GCC's vector extensions.
 *
 * Include it through one of the isa_*.h headers. That defines WIDTH, TARGET (a function attribute)
 * and, where its instructions beat the general code, the macros that are tested here. HALVES gives
 * the low or high halves of the products in the even and the odd lanes, and MULTIPLY those of all.
 */
#ifndef MBG_NUMERIC_VECTOR_H
#define MBG_NUMERIC_VECTOR_H
#include "base/bitset.h"

typedef uint32_t mbg_uint __attribute__((vector_size(4 * WIDTH), may_alias));
typedef int32_t mbg_int __attribute__((vector_size(4 * WIDTH)));
typedef uint64_t mbg_wide __attribute__((vector_size(4 * WIDTH)));
typedef float mbg_real __attribute__((vector_size(4 * WIDTH)));

#define MBG_ARITHMETIC static inline __attribute__((always_inline)) TARGET

/* A comparison gives all ones or 0 in each lane. */
MBG_ARITHMETIC mbg_uint mbg_pick(mbg_uint test, mbg_uint if_true, mbg_uint if_false) {
#ifdef PICK_BITS
  return (mbg_uint)PICK_BITS(test, if_true, if_false);
#else
  return (test & if_true) | (~test & if_false);
#endif
}
#define MBG_PICK(test, if_true, if_false) mbg_pick((mbg_uint)(test), if_true, if_false)
#define MBG_PICK_REAL(test, if_true, if_false)                                                     \
  ((mbg_real)MBG_PICK(test, (mbg_uint)(if_true), (mbg_uint)(if_false)))

/* For values below 2^31: older instruction sets compare only signed numbers. */
MBG_ARITHMETIC mbg_uint mbg_is_above(mbg_uint a, mbg_uint b) {
  return (mbg_uint)((mbg_int)a > (mbg_int)b);
}

MBG_ARITHMETIC mbg_uint mbg_spread(uint32_t value) { return (mbg_uint){0} + value; }
MBG_ARITHMETIC mbg_uint mbg_bits_of(mbg_real value) { return (mbg_uint)value; }
MBG_ARITHMETIC mbg_real mbg_real_from_bits(mbg_uint bits) { return (mbg_real)bits; }

MBG_ARITHMETIC mbg_real mbg_to_real(mbg_uint value) {
  return __builtin_convertvector(value, mbg_real);
}

MBG_ARITHMETIC mbg_real mbg_small_to_real(mbg_uint value) {
  return __builtin_convertvector((mbg_int)value, mbg_real);
}

MBG_ARITHMETIC mbg_uint mbg_truncate(mbg_real value) {
  return (mbg_uint) __builtin_convertvector(value, mbg_int);
}

MBG_ARITHMETIC mbg_uint mbg_multiply(mbg_uint a, mbg_uint b, mbg_uint *low) {
#if defined(HALVES)
  const mbg_uint even = (mbg_uint)MULTIPLY_EVEN(a, b);
  const mbg_uint odd = (mbg_uint)MULTIPLY_EVEN(HALVES(a, a, 1), (mbg_wide)b >> 32);
  *low = (mbg_uint)HALVES(even, odd, 0);
  return (mbg_uint)HALVES(even, odd, 1);
#elif defined(MULTIPLY_EVEN)
  const uint64_t low_half = UINT32_MAX;
  const mbg_wide even = (mbg_wide)MULTIPLY_EVEN(a, b);
  const mbg_wide odd = (mbg_wide)MULTIPLY_EVEN((mbg_wide)a >> 32, (mbg_wide)b >> 32);
  *low = (mbg_uint)((even & low_half) | odd << 32);
  return (mbg_uint)(even >> 32 | (odd & ~low_half));
#elif defined(MULTIPLY)
  *low = MULTIPLY(a, b, false);
  return MULTIPLY(a, b, true);
#else
  mbg_uint high = {0};
  for (uint32_t lane = 0; lane < WIDTH; lane++)
    high[lane] = (uint32_t)((uint64_t)a[lane] * b[lane] >> 32);
  *low = a * b;
  return high;
#endif
}

MBG_ARITHMETIC mbg_uint mbg_gather(const uint32_t *table, mbg_uint places) {
  mbg_uint values = {0};
#pragma GCC unroll 16
  for (uint32_t lane = 0; lane < WIDTH; lane++) values[lane] = table[places[lane]];
  return values;
}

/* Only the lowest four bits of a place count. */
MBG_ARITHMETIC mbg_uint mbg_look_up_16(const uint32_t *table, mbg_uint places) {
#ifdef LOOK_UP_16
  return (mbg_uint)LOOK_UP_16(table, places);
#else
  return mbg_gather(table, places & 15);
#endif
}

MBG_ARITHMETIC mbg_uint mbg_popcount(mbg_uint bits) {
#if defined(POPCOUNT)
  return (mbg_uint)POPCOUNT(bits);
#else
#if defined(BYTE_LOOKUP)
  mbg_uint counts = {0};
#pragma GCC unroll 16
  for (uint32_t lane = 0; lane < WIDTH; lane++)
    counts[lane] = 0x02010100U + 0x01010101U * ((lane & 1) + (lane >> 1 & 1));
  bits = (mbg_uint)BYTE_LOOKUP(counts, bits & 0x0f0f0f0fU) +
         (mbg_uint)BYTE_LOOKUP(counts, bits >> 4 & 0x0f0f0f0fU);
#else
  bits -= bits >> 1 & 0x55555555U;
  bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0fU;
#endif
  bits += bits >> 8;
  return (bits + (bits >> 16)) & 0x3fU;
#endif
}

/* A bit for each lane in which a comparison holds. */
MBG_ARITHMETIC uint32_t mbg_lanes_where(mbg_uint test) {
#ifdef SIGN_BITS
  return (uint32_t)SIGN_BITS(test);
#else
  uint32_t lanes = 0;
#pragma GCC unroll 16
  for (uint32_t lane = 0; lane < WIDTH; lane++) lanes |= test[lane] & 1U << lane;
  return lanes;
#endif
}

#endif
