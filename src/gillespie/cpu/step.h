/* step.h: gillespie/step.h for a vector of lanes at once, with the same numbers. Include a
 * numeric/isa_*.h first.
 *
 * A step is one long chain of dependent instructions. Cut into passes over all vectors, its links
 * are short enough for the processor to work on several vectors at once. */
#ifndef MBG_GILLESPIE_CPU_STEP_H
#define MBG_GILLESPIE_CPU_STEP_H
#include "gillespie/cpu/changes.h"
#include "gillespie/cpu/choice.h"
#include "gillespie/cpu/entropy.h"
#include "gillespie/cpu/guards.h"

/* Stores the time of the next event, and gives the lanes in which that is too late. */
MBG_ARITHMETIC mbg_uint advance_time(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_lane_times *now = &block->time[self->half], *next = &block->time[1 - self->half];
  mbg_uint ticks = OF_VECTOR(now->ticks), fraction = {0};
  if (block->plan->is_discrete) {
    ticks += 1;
  } else {
    const mbg_real wait = (mbg_real)OF_VECTOR(block->waits);
    const mbg_uint whole = mbg_truncate(wait * (1.0F / MBG_TICK));
    fraction =
        OF_VECTOR(now->fraction) + mbg_truncate(wait - mbg_small_to_real(whole) * (float)MBG_TICK);
    ticks += whole + (fraction >> MBG_TIME_BITS);
    fraction &= MBG_TICK - 1;
  }
  OF_VECTOR(next->ticks) = ticks;
  OF_VECTOR(next->fraction) = fraction;
  const mbg_uint carry = mbg_is_above(fraction, OF_VECTOR(block->last_flip_time.fraction));
  return mbg_is_above(ticks - carry, OF_VECTOR(block->last_flip_time.ticks));
}

MBG_ARITHMETIC void flip(const lane_vector *self, mbg_uint lanes, mbg_uint node) {
  const uint32_t *watched = self->arena + self->block->plan->watched;
  const mbg_uint bit = (lanes & 1) << (node & 31), word = node >> 5;
  mbg_uint seen = {0};
  for (uint32_t w = 0; w < self->input_words; w++) {
    const mbg_uint flipped = MBG_PICK(word == w, bit, mbg_spread(0));
    self->state[w] ^= flipped;
    seen |= flipped & watched[w];
  }
  OF_VECTOR(self->block->is_watched) = (mbg_uint)(seen != 0);
}

MBG_ARITHMETIC mbg_random twist(const lane_vector *self) {
  mbg_block *block = self->block;
  mbg_random state;
  MBG_UNROLLED
  for (uint32_t i = 0; i < 4; i++) state.words[i] = OF_VECTOR(block->twister[i]);
  const mbg_random drawn = mbg_twist(&state);
  MBG_UNROLLED
  for (uint32_t i = 0; i < 4; i++) OF_VECTOR(block->twister[i]) = state.words[i];
  return drawn;
}

MBG_ARITHMETIC void draw_pair(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_uint pair = OF_VECTOR(block->pair);
  const mbg_random drawn =
      block->plan->uses_twister
          ? twist(self)
          : mbg_philox(&block->plan->seed, OF_VECTOR(block->id_low), OF_VECTOR(block->id_high),
                       pair, mbg_spread(MBG_STREAM_STEPS));
  MBG_UNROLLED
  for (uint32_t i = 0; i < 4; i++) OF_VECTOR(block->draws[i]) = drawn.words[i];
  OF_VECTOR(block->pair) = pair + 1;
  mark(self, MBG_FALLBACK_PROGRESS, (mbg_uint)((~pair & (MBG_CHECK_PERIOD - 1)) == 0));
}

MBG_ARITHMETIC void choose(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_uint is_unquantised = open_channels(self);
  const choice chosen =
      self->rates->flags & MBG_IS_WEIGHTED ? choose_by_weight(self) : choose_uniformly(self);
  OF_VECTOR(block->total) = chosen.total;
  OF_VECTOR(block->channel) = chosen.channel;
  OF_VECTOR(block->is_taken) = OF_VECTOR(block->is_live) & ~(is_unquantised | chosen.is_untaken);
}

MBG_ARITHMETIC void select_channel(const lane_vector *self) {
  mbg_block *block = self->block;
  OF_VECTOR(block->channel) += select_bit(OF_VECTOR(block->word), OF_VECTOR(block->rank));
}

MBG_ARITHMETIC void draw_wait(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_uint total = OF_VECTOR(block->total), at_least_one = total - (mbg_uint)(total == 0);
  const mbg_real exponential = mbg_exponential(OF_VECTOR(block->draws[2 * self->half]));
  OF_VECTOR(block->waits) = (mbg_uint)mbg_wait(exponential, self->rates->mean_wait,
                                               1.0F / mbg_small_to_real(at_least_one));
}

/* Gives the lanes that flipped a node. */
MBG_ARITHMETIC mbg_uint finish_step(const lane_vector *self) {
  mbg_block *block = self->block;
  const mbg_uint channel = OF_VECTOR(block->channel);
  const mbg_uint is_at_rest = (mbg_uint)(OF_VECTOR(block->total) == 0);
  const mbg_uint is_later = mbg_is_above(channel, mbg_spread(block->plan->node_count - 1));
  const mbg_uint is_taken = OF_VECTOR(block->is_taken) & (is_at_rest | ~is_later);
  const mbg_uint stops = advance_time(self) | is_at_rest;
  mark(self, MBG_FALLBACK_UNTAKEN, OF_VECTOR(block->is_live) & ~is_taken);
  mark(self, MBG_FALLBACK_LIMIT, is_taken & stops);
  flip(self, is_taken & ~stops, channel);
  return is_taken & ~stops;
}

MBG_ARITHMETIC void accumulate_flips(const lane_vector *self) {
  if (self->block->plan->follows_nodes) mark(self, MBG_FALLBACK_FLIP, watched_lanes(self));
  else flip_outputs(self);
}

static TARGET void step_block(mbg_block *block, uint32_t half) {
  lane_vector each = {.block = block,
                      .arena = block->plan->arena,
                      .input_words = block->plan->input_words,
                      .channel_words = block->plan->channel_words,
                      .sums = (mbg_uint *)block->sums,
                      .half = half};
  const mbg_plan *plan = block->plan;
  uint32_t live = 0, uniform = 0, watched = 0;
  for (uint32_t i = 0; i < MBG_VECTORS; i++) {
    const mbg_rates *rates = block->rates[i];
    live |= (uint32_t)(rates != NULL) << i;
    uniform |= (uint32_t)(rates && !(rates->flags & MBG_IS_WEIGHTED)) << i;
  }
  EACH_VECTOR(each, half == 0 ? live : 0) draw_pair(&each);
  evaluate_guards(block);
  EACH_VECTOR(each, live) choose(&each);
  EACH_VECTOR(each, uniform) select_channel(&each);
  EACH_VECTOR(each, plan->needs_entropy ? find_entropies(each, live) : 0) change_entropy(&each);
  EACH_VECTOR(each, plan->is_discrete ? 0 : live) draw_wait(&each);
  mbg_uint flips = {0};
  EACH_VECTOR(each, live) {
    flips -= finish_step(&each);
    watched |= bit_if_any(&each, watched_lanes(&each));
  }
  EACH_VECTOR(each, watched) accumulate_flips(&each);
  for (uint32_t lane = 0; lane < WIDTH; lane++) block->flips += flips[lane];
}

#endif
