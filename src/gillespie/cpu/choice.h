/* choice.h: gillespie/move.h and gillespie/weighted.h for a vector of lanes at once, with the same
 * numbers. */
#ifndef MBG_GILLESPIE_CPU_CHOICE_H
#define MBG_GILLESPIE_CPU_CHOICE_H
#include "gillespie/cpu/lanes.h"

#include "gillespie/arithmetic.h"

typedef struct {
  mbg_uint total;
  mbg_uint channel; /* with equal rates, only the first of its word */
  mbg_uint is_untaken;
} choice;

MBG_ARITHMETIC mbg_uint by_direction(const lane_vector *self, uint32_t pair, uint32_t w) {
  const uint32_t *words = self->arena + pair;
  return mbg_pick(directions(self, w), mbg_spread(words[self->channel_words + w]),
                  mbg_spread(words[w]));
}

/* Turns guards into enabled channels, and gives the lanes in which a unquantised one is enabled. */
MBG_ARITHMETIC mbg_uint open_channels(const lane_vector *self) {
  const mbg_block *block = self->block;
  const uint32_t flags = self->rates->flags;
  const bool has_doses = block->plan->has_doses;
  if (!(flags & (MBG_HAS_CLOSED | MBG_HAS_UNQUANTISED)) && !has_doses) return mbg_spread(0);
  const mbg_uint *knocked_out =
      (mbg_uint *)block->knocked_out + self->number * block->channel_stride;
  mbg_uint unquantised = {0};
  for (uint32_t w = 0; w < self->channel_words; w++) {
    mbg_uint enabled = self->enabled[w];
    if (has_doses) enabled &= ~knocked_out[w];
    if (flags & MBG_HAS_CLOSED) enabled &= by_direction(self, self->rates->open, w);
    if (flags & MBG_HAS_UNQUANTISED)
      unquantised |= enabled & by_direction(self, self->rates->unquantised, w);
    self->enabled[w] = enabled;
  }
  return (mbg_uint)(unquantised != 0);
}

MBG_ARITHMETIC choice choose_uniformly(const lane_vector *self) {
  choice chosen = {0};
  for (uint32_t w = 0; w < self->channel_words; w++)
    self->sums[w] = chosen.total += mbg_popcount(self->enabled[w]);
  mbg_uint unused, word = self->enabled[0], before = {0};
  const mbg_uint point =
      mbg_multiply(OF_VECTOR(self->block->draws[2 * self->half + 1]), chosen.total, &unused);
  for (uint32_t w = 1; w < self->channel_words; w++) {
    const mbg_uint is_earlier = mbg_is_above(self->sums[w - 1], point);
    chosen.channel = mbg_pick(is_earlier, chosen.channel, mbg_spread(32 * w));
    word = mbg_pick(is_earlier, word, self->enabled[w]);
    before = mbg_pick(is_earlier, before, self->sums[w - 1]);
  }
  OF_VECTOR(self->block->word) = word;
  OF_VECTOR(self->block->rank) = point - before;
  return chosen;
}

/* The position of the set bit that has `rank` set bits below it. */
MBG_ARITHMETIC mbg_uint select_bit(mbg_uint bits, mbg_uint rank) {
  mbg_uint counts[5] = {bits, bits - (bits >> 1 & 0x55555555U)}; /* in fields of 1, 2, 4... bits */
  counts[2] = (counts[1] & 0x33333333U) + (counts[1] >> 2 & 0x33333333U);
  counts[3] = (counts[2] + (counts[2] >> 4)) & 0x0f0f0f0fU;
  counts[4] = counts[3] + (counts[3] >> 8);
  mbg_uint position = {0};
  MBG_UNROLLED
  for (uint32_t level = 5; level-- > 0;) {
    const mbg_uint below = counts[level] >> position & ((2U << level) - 1);
    const mbg_uint is_within = mbg_is_above(below, rank);
    position |= ~is_within & 1U << level;
    rank -= ~is_within & below;
  }
  return position;
}

/* `up` or `down` in the lanes where the channel at `bit` is enabled, and 0 in the others. */
MBG_ARITHMETIC mbg_uint where_enabled(mbg_uint enabled, mbg_uint is_down, mbg_uint bit, mbg_uint up,
                                      mbg_uint down) {
  return MBG_PICK((enabled & bit) == 0, mbg_spread(0), MBG_PICK((is_down & bit) == 0, up, down));
}

/* Leaves in `sums` the total before each four channels, and gives that of all. */
MBG_ARITHMETIC mbg_uint sum_weights(const lane_vector *self, const uint32_t *weights,
                                    uint32_t fours) {
  mbg_uint total = {0};
  for (uint32_t w = 0, four = 0; four < fours; w++) {
    mbg_uint up = self->enabled[w] & ~directions(self, w), down = self->enabled[w] ^ up;
    const uint32_t end = four + 8 < fours ? four + 8 : fours;
    for (; four < end; four++, weights += 32, up >>= 4, down >>= 4) {
      self->sums[four] = total;
      total += mbg_look_up_16(weights, up) + mbg_look_up_16(weights + 16, down);
    }
  }
  return total;
}

/* The four channels that hold each lane's point. */
typedef struct {
  mbg_uint first;
  mbg_uint before;
  mbg_uint weights[2][4]; /* by direction */
  mbg_uint enabled;
  mbg_uint is_down;
} found_four;

MBG_ARITHMETIC void take_weights(found_four *found, mbg_uint lanes, const uint32_t *weights) {
  MBG_UNROLLED
  for (uint32_t i = 0; i < 8; i++) {
    mbg_uint *weight = &found->weights[i / 4][i % 4];
    *weight = MBG_PICK(lanes, mbg_spread(weights[mbg_weight_place(i % 4, i / 4)]), *weight);
  }
}

MBG_ARITHMETIC void pick_four(found_four *found, const lane_vector *self, const uint32_t *weights,
                              uint32_t fours, mbg_uint past_point) {
  take_weights(found, mbg_spread(UINT32_MAX), weights);
  for (uint32_t four = 1; four < fours; four++) {
    const mbg_uint is_reached = mbg_is_above(past_point, self->sums[four]);
    found->first = MBG_PICK(is_reached, found->first + 4, found->first);
    found->before = MBG_PICK(is_reached, self->sums[four], found->before);
    take_weights(found, is_reached, weights + 32 * four);
  }
}

/* The same, by counting the fours that are reached and then loading lane by lane. */
MBG_ARITHMETIC void gather_four(found_four *found, const lane_vector *self, const uint32_t *weights,
                                uint32_t fours, mbg_uint past_point) {
  mbg_uint reached = {0};
  for (uint32_t four = 1; four < fours; four++)
    reached -= mbg_is_above(past_point, self->sums[four]);
  found->first = 4 * reached;
  MBG_UNROLLED
  for (uint32_t lane = 0; lane < WIDTH; lane++) {
    const uint32_t *own = weights + (size_t)32 * reached[lane];
    found->before[lane] = self->sums[reached[lane]][lane];
    MBG_UNROLLED
    for (uint32_t i = 0; i < 8; i++)
      found->weights[i / 4][i % 4][lane] = own[mbg_weight_place(i % 4, i / 4)];
  }
}

MBG_ARITHMETIC found_four find_four(const lane_vector *self, const uint32_t *weights,
                                    uint32_t fours, mbg_uint past_point) {
  found_four found = {.enabled = self->enabled[0], .is_down = self->state[0]};
#ifdef MOST_PICKS
  if (fours > MOST_PICKS) gather_four(&found, self, weights, fours, past_point);
  else pick_four(&found, self, weights, fours, past_point);
#else
  pick_four(&found, self, weights, fours, past_point);
#endif
  for (uint32_t w = 1; w < self->channel_words; w++) {
    const mbg_uint is_reached = mbg_is_above(past_point, self->sums[8 * w]);
    found.enabled = MBG_PICK(is_reached, self->enabled[w], found.enabled);
    found.is_down = MBG_PICK(is_reached, directions(self, w), found.is_down);
  }
  found.enabled >>= found.first % 32;
  found.is_down >>= found.first % 32;
  return found;
}

/* A point in a weight's last unit is left to scalar code. */
MBG_ARITHMETIC choice choose_by_weight(const lane_vector *self) {
  const mbg_plan *plan = self->block->plan;
  const uint32_t fours = (plan->channel_count + 3) / 4;
  const uint32_t *weights = self->arena + self->rates->weights;
  choice chosen = {.total = sum_weights(self, weights, fours)};
  mbg_lane_words *draws = self->block->draws + 2 * self->half;
  mbg_uint fraction, in_last_unit = {0};
  const mbg_uint past =
      mbg_point_below(chosen.total, OF_VECTOR(draws[0]), OF_VECTOR(draws[1]), &fraction) + 1;
  found_four found = find_four(self, weights, fours, past);
  chosen.channel = found.first;
  MBG_UNROLLED
  for (uint32_t i = 0; i < 4; i++) {
    found.before += where_enabled(found.enabled, found.is_down, mbg_spread(1U << i),
                                  found.weights[0][i], found.weights[1][i]);
    chosen.channel -= mbg_is_above(past, found.before);
    in_last_unit |= (mbg_uint)(past == found.before);
  }
  const mbg_uint is_light = mbg_is_above(mbg_spread(mbg_least_total(plan)), chosen.total);
  chosen.is_untaken = (in_last_unit | is_light) & (mbg_uint)(chosen.total != 0);
  return chosen;
}

#endif
