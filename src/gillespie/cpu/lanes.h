/* lanes.h: the lanes that one vector holds. Include a numeric/isa_*.h first. */
#ifndef MBG_GILLESPIE_CPU_LANES_H
#define MBG_GILLESPIE_CPU_LANES_H
#include "gillespie/cpu/block.h"

/* A vector's part of one of the block's arrays of lanes. */
#define OF_VECTOR(lane_words) (((mbg_uint *)(lane_words))[self->number])

/* Stores of vectors may alias anything, so what the loops need of the plan is copied here. */
typedef struct {
  mbg_block *block;
  const uint32_t *arena;
  const mbg_rates *rates;
  size_t number;
  uint32_t input_words;
  uint32_t channel_words;
  mbg_uint *state;
  mbg_uint *enabled;
  mbg_uint *sums;
  uint32_t half;
} lane_vector;

MBG_ARITHMETIC bool find_vector(lane_vector *self, uint32_t vectors) {
  if (!vectors) return false;
  const mbg_block *block = self->block;
  self->number = (size_t)__builtin_ctz(vectors);
  self->rates = block->rates[self->number];
  self->state = (mbg_uint *)block->states + self->number * block->input_stride;
  self->enabled = (mbg_uint *)block->enabled + self->number * block->channel_stride;
  return true;
}

/* `vectors` has a bit for each. Collecting these first spares a branch that is hard to predict. */
#define EACH_VECTOR(self, vectors)                                                                 \
  for (uint32_t left = (vectors); find_vector(&(self), left); left &= left - 1)

MBG_ARITHMETIC uint32_t bit_if_any(const lane_vector *self, mbg_uint lanes) {
  return (uint32_t)(mbg_lanes_where(lanes) != 0) << self->number;
}

MBG_ARITHMETIC mbg_uint directions(const lane_vector *self, uint32_t w) {
  return w < self->input_words ? self->state[w] : mbg_spread(0);
}

MBG_ARITHMETIC void mark(const lane_vector *self, mbg_fallback kind, mbg_uint lanes) {
  const size_t first = self->number * WIDTH;
  self->block->fallbacks[kind][first / 64] |= (uint64_t)mbg_lanes_where(lanes) << first % 64;
}

#endif
