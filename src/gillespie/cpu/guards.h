/* guards.h: evaluates the circuit for a whole block. Include a numeric/isa_*.h first. */
#ifndef MBG_GILLESPIE_CPU_GUARDS_H
#define MBG_GILLESPIE_CPU_GUARDS_H
#include "gillespie/cpu/block.h"

/* One stage of transposing a 32 x 32 matrix of bits in every lane: among `count` of its rows, those
 * `apart` from each other exchange the blocks of bits that lie `shift` apart. */
MBG_ARITHMETIC void exchange(mbg_uint *rows, uint32_t count, uint32_t apart, uint32_t shift) {
  const mbg_uint low = mbg_spread(UINT32_MAX / ((1U << shift) + 1));
  MBG_UNROLLED
  for (uint32_t i = 0; i < count; i++) {
    if (i & apart) continue;
    const mbg_uint first = rows[i], second = rows[i + apart];
#ifdef INTERLEAVE
    if (shift >= 4) {
      rows[i] = INTERLEAVE(first, second, shift, false);
      rows[i + apart] = INTERLEAVE(first, second, shift, true);
      continue;
    }
#endif
    rows[i] = mbg_pick(low, first, second << shift);
    rows[i + apart] = mbg_pick(low, first >> shift, second);
  }
}

/* Row i is from[places[i]], or from[i * from_stride]. The stages go in two passes, each of which
 * fits in the registers. */
MBG_ARITHMETIC void transpose(const mbg_uint *from, const uint32_t *places, size_t from_stride,
                              uint32_t negated, mbg_uint *to, size_t to_stride) {
  mbg_uint halfway[32], rows[8];
  for (size_t group = 0; group < 32; group += 8) {
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
      rows[i] = from[places ? places[group + i] : (group + i) * from_stride];
    exchange(rows, 8, 1, 1);
    exchange(rows, 8, 2, 2);
    exchange(rows, 8, 4, 4);
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) halfway[group + i] = rows[i];
  }
  for (size_t first = 0; first < 8; first++) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) rows[i] = halfway[first + 8 * i];
    exchange(rows, 4, 1, 8);
    exchange(rows, 4, 2, 16);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) to[(first + 8 * i) * to_stride] = rows[i] ^ negated;
  }
}

MBG_ARITHMETIC void interpret(const mbg_program *program, mbg_uint *slots) {
  const mbg_instruction *next = program->instructions;
  for (size_t s = 0; s < program->stretches.count; s++) {
    const mbg_stretch stretch = program->stretches.items[s];
    const mbg_instruction *end = next + stretch.count;
    switch (stretch.operation) {
    case MBG_DO_AND:
      for (; next < end; next++) slots[next->result] = slots[next->left] & slots[next->right];
      break;
    case MBG_DO_AND_NOT:
      for (; next < end; next++) slots[next->result] = slots[next->left] & ~slots[next->right];
      break;
    case MBG_DO_OR:
      for (; next < end; next++) slots[next->result] = slots[next->left] | slots[next->right];
      break;
    default:
      for (; next < end; next++) slots[next->result] = slots[next->left] ^ slots[next->right];
    }
  }
}

MBG_ARITHMETIC void find_hits(const mbg_block *block) {
  const uint32_t words = block->plan->channel_words, count = block->plan->event_count;
  mbg_uint *unseen = (mbg_uint *)block->unseen, *hits = (mbg_uint *)block->hits, any = {0};
  for (uint32_t event = 0; event < count; event++) {
    const mbg_uint slot =
        ((mbg_uint *)block->slots)[block->program->guard_slots[32 * words + event]];
    any |= hits[event] =
        (slot ^ (0 - (block->program->negated[words] >> event & 1))) & unseen[event];
    unseen[event] ^= hits[event];
  }
  hits[count] = any;
}

/* From block->states to block->enabled and block->hits. */
static TARGET void evaluate_guards(const mbg_block *block) {
  mbg_uint *slots = (mbg_uint *)block->slots;
  for (size_t w = 0; w < block->plan->input_words; w++)
    transpose((mbg_uint *)block->states + w, NULL, block->input_stride, 0, slots + 32 * w, 1);
  interpret(block->program, slots);
  for (size_t w = 0; w < block->plan->channel_words; w++)
    transpose(slots, block->program->guard_slots + 32 * w, 0, block->program->negated[w],
              (mbg_uint *)block->enabled + w, block->channel_stride);
  find_hits(block);
}

#endif
