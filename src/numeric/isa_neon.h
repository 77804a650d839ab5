/* isa_neon.h: Advanced SIMD, which every 64-bit Arm processor has. */
#ifndef MBG_NUMERIC_ISA_NEON_H
#define MBG_NUMERIC_ISA_NEON_H
#include "base/portable.h"

#include <arm_neon.h>

/* Clang keeps a vector in a pair of registers, which halves the scalar work for each lane. GCC
 * would keep it in memory. */
#ifdef __clang__
#define WIDTH 8
#else
#define WIDTH 4
#endif
#define TARGET

typedef uint32_t neon_vector __attribute__((vector_size(4 * WIDTH)));
typedef union {
  neon_vector whole;
  uint32x4_t registers[WIDTH / 4];
} neon_registers;

#define EACH_REGISTER MBG_UNROLLED for (uint32_t r = 0; r < WIDTH / 4; r++)
#define REGISTER_OF(vector) ((neon_registers){vector}.registers[r])

MBG_INLINE neon_vector neon_pick(neon_vector test, neon_vector if_true, neon_vector if_false) {
  neon_registers picked;
  EACH_REGISTER picked.registers[r] =
      vbslq_u32(REGISTER_OF(test), REGISTER_OF(if_true), REGISTER_OF(if_false));
  return picked.whole;
}

MBG_INLINE neon_vector neon_multiply(neon_vector a, neon_vector b, bool is_high) {
  neon_registers halves;
  EACH_REGISTER {
    const uint32x4_t x = REGISTER_OF(a), y = REGISTER_OF(b);
    const uint32x4_t first = (uint32x4_t)vmull_u32(vget_low_u32(x), vget_low_u32(y));
    const uint32x4_t second = (uint32x4_t)vmull_high_u32(x, y);
    halves.registers[r] = is_high ? vuzp2q_u32(first, second) : vuzp1q_u32(first, second);
  }
  return halves.whole;
}

MBG_INLINE neon_vector neon_popcount(neon_vector bits) {
  neon_registers counts;
  EACH_REGISTER counts.registers[r] =
      vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)REGISTER_OF(bits))));
  return counts.whole;
}

/* The instruction looks up bytes, so a place becomes those of its four bytes. */
MBG_INLINE neon_vector neon_look_up_16(const uint32_t *table, neon_vector places) {
  const uint8x16x4_t bytes = vld1q_u8_x4((const uint8_t *)table);
  places = (places & 15) * 0x04040404 + 0x03020100;
  neon_registers values;
  EACH_REGISTER values.registers[r] =
      (uint32x4_t)vqtbl4q_u8(bytes, (uint8x16_t)REGISTER_OF(places));
  return values.whole;
}

MBG_INLINE uint32_t neon_lanes_where(neon_vector test) {
  const uint32x4_t lane_bits = {1, 2, 4, 8};
  uint32x4_t lanes = {0};
  EACH_REGISTER lanes |= REGISTER_OF(test) & lane_bits << 4 * r;
  return vaddvq_u32(lanes);
}

MBG_INLINE neon_vector neon_interleave(neon_vector a, neon_vector b, uint32_t bits, bool are_odd) {
  neon_registers fields;
  EACH_REGISTER {
    const uint8x16_t x = (uint8x16_t)REGISTER_OF(a), y = (uint8x16_t)REGISTER_OF(b);
    if (bits == 4)
      fields.registers[r] = (uint32x4_t)(are_odd ? vsriq_n_u8(y, x, 4) : vsliq_n_u8(x, y, 4));
    else if (bits == 8) fields.registers[r] = (uint32x4_t)vtrnq_u8(x, y).val[are_odd];
    else fields.registers[r] = (uint32x4_t)vtrnq_u16((uint16x8_t)x, (uint16x8_t)y).val[are_odd];
  }
  return fields.whole;
}

#define PICK_BITS neon_pick
#define MULTIPLY neon_multiply
#define POPCOUNT neon_popcount
#define LOOK_UP_16 neon_look_up_16
#define SIGN_BITS neon_lanes_where
/* The even or the odd fields of 4, 8 or 16 bits of two vectors, in turn. */
#define INTERLEAVE neon_interleave
/* With so few lanes in a register, loading each lane's own value beats picking among more. */
#define MOST_PICKS 6
#include "numeric/vector.h"

#endif
