/* scalar.h: the primitives of arithmetic.h for one trajectory at a time, on a CPU or a GPU. */
#ifndef MBG_NUMERIC_SCALAR_H
#define MBG_NUMERIC_SCALAR_H
#include "base/bitset.h"

typedef uint32_t mbg_uint;
typedef float mbg_real;
#define MBG_ARITHMETIC MBG_INLINE
#define MBG_PICK(test, if_true, if_false) ((test) ? (if_true) : (if_false))
#define MBG_PICK_REAL MBG_PICK

#ifdef __CUDACC__
#define MBG_COPY_BITS(to, from) memcpy(&(to), &(from), sizeof(to))
MBG_INLINE uint32_t mbg_popcount(uint32_t bits) { return __popc(bits); }
MBG_INLINE uint32_t mbg_lowest_bit(uint32_t bits) { return __ffs(bits) - 1; }
MBG_INLINE uint32_t mbg_highest_bit(uint64_t bits) { return 63 - __clzll(bits); }
MBG_INLINE uint32_t mbg_bit_or_none(uint32_t position) { return __funnelshift_lc(0, 1, position); }
MBG_INLINE uint32_t mbg_byte(uint32_t word, uint32_t number) {
  asm("prmt.b32 %0, %0, 0, %1;" : "+r"(word) : "r"(0x4440 + number));
  return word;
}
#else
#define MBG_COPY_BITS(to, from) __builtin_memcpy(&(to), &(from), sizeof(to))
MBG_INLINE uint32_t mbg_popcount(uint32_t bits) { return (uint32_t)__builtin_popcount(bits); }
MBG_INLINE uint32_t mbg_lowest_bit(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }
MBG_INLINE uint32_t mbg_highest_bit(uint64_t bits) { return 63 - (uint32_t)__builtin_clzll(bits); }
MBG_INLINE uint32_t mbg_byte(uint32_t word, uint32_t number) { return word >> 8 * number & 255; }
MBG_INLINE uint32_t mbg_bit_or_none(uint32_t position) {
  return position < 32 ? 1U << position : 0;
}
#endif

MBG_INLINE uint32_t mbg_spread(uint32_t value) { return value; }
MBG_INLINE float mbg_to_real(uint32_t value) { return (float)value; }
/* Reads `value` as signed, which every instruction set converts in one step. */
MBG_INLINE float mbg_small_to_real(uint32_t value) { return (float)(int32_t)value; }
MBG_INLINE uint32_t mbg_truncate(float value) { return (uint32_t)(int32_t)value; }

MBG_INLINE uint32_t mbg_bits_of(float value) {
  uint32_t bits;
  MBG_COPY_BITS(bits, value);
  return bits;
}

MBG_INLINE float mbg_real_from_bits(uint32_t bits) {
  float value;
  MBG_COPY_BITS(value, bits);
  return value;
}

/* Gives the high half of the product. */
MBG_INLINE uint32_t mbg_multiply(uint32_t a, uint32_t b, uint32_t *low) {
  const uint64_t product = (uint64_t)a * b;
  *low = (uint32_t)product;
  return (uint32_t)(product >> 32);
}

#endif
