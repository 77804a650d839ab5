/* ticker.h: draws ticks and runs them, in vectors. Include a numeric/isa_*.h first. */
#ifndef MBG_UNIFORMISATION_CPU_TICKER_H
#define MBG_UNIFORMISATION_CPU_TICKER_H
#include "numeric/arithmetic.h"
#include "numeric/random.h"
#include "uniformisation/cpu/block.h"
#include "uniformisation/thinning.h"

static TARGET void draw(const mbg_plan *plan, uint64_t trajectory, uint32_t index,
                        mbg_tick_draws *draws) {
  mbg_uint pairs = mbg_spread(index);
  for (uint32_t lane = 0; lane < WIDTH; lane++) pairs[lane] += lane;
  for (uint32_t first = 0; first < MBG_TICKS_AT_ONCE / 2; first += WIDTH) {
    const mbg_random drawn = mbg_philox(&plan->seed, mbg_spread((uint32_t)trajectory),
                                        mbg_spread(mbg_high_counter(trajectory, plan->substream)),
                                        pairs + first, mbg_spread(MBG_STREAM_CLOCKS));
    for (uint32_t half = 0; half < 2; half++) {
      *(mbg_uint *)&draws->gaps[half][first] = (mbg_uint)mbg_exponential(drawn.words[2 * half]);
      *(mbg_uint *)&draws->times[half][first] = drawn.words[2 * half + 1];
    }
  }
}

/* A slice has this many vectors, of which a short block uses only the first `parts`. That is a
 * constant wherever these functions are inlined, so their vectors stay in registers. */
enum { MOST_PARTS = MBG_SLICE_WORDS / WIDTH };
#define EACH_PART MBG_UNROLLED for (uint32_t part = 0; part < parts; part++)
#define PART_OF(slice) (((mbg_uint *)(slice))[part])

/* Stores of vectors may alias anything, so what the loops need is copied here. */
typedef struct {
  const mbg_sliced_block *block;
  const uint32_t *arena;
  const mbg_rule *rules;
  uint32_t *state;
  const uint32_t *free;
} view;

MBG_ARITHMETIC view view_of(const mbg_sliced_block *block) {
  return (view){block, block->bundle.plan->arena, block->rules, block->bundle.state,
                block->bundle.free};
}

MBG_ARITHMETIC void run_links(view self, uint32_t parts, const mbg_rule *rule, mbg_uint *enabled) {
  const mbg_link *link = (const mbg_link *)(self.arena + rule->first_link);
  EACH_PART enabled[part] = PART_OF(self.state + rule->operand);
  for (const mbg_link *end = link + rule->link_count; link < end; link++) {
    const mbg_link next = *link;
    EACH_PART {
      PART_OF(self.state + next.saved) = enabled[part];
      enabled[part] = ((enabled[part] ^ next.negates) | next.restarts) &
                      (PART_OF(self.state + next.operand) ^ next.negates_operand);
    }
  }
}

/* The conditions in which a channel of `node` is enabled and the node is free. */
MBG_ARITHMETIC void find_enabled(view self, uint32_t parts, uint32_t channel, uint32_t node,
                                 mbg_uint *enabled) {
  const mbg_rule *rule = &self.rules[channel];
  run_links(self, parts, rule, enabled);
  const uint32_t at = mbg_slice_at(node);
  EACH_PART {
    enabled[part] ^= rule->negates ^ (PART_OF(self.state + at) & rule->differs);
    enabled[part] &= PART_OF(self.free + at);
  }
}

MBG_ARITHMETIC bool has_any(uint32_t parts, const mbg_uint *slice) {
  mbg_uint any = {0};
  EACH_PART any |= slice[part];
  return mbg_lanes_where((mbg_uint)(any != 0)) != 0;
}

/* Finds the conditions in which the update flips its node. False means that there are none. */
MBG_ARITHMETIC bool find_flips(view self, uint32_t parts, uint32_t update, mbg_uint *flips) {
  const mbg_bundle *bundle = &self.block->bundle;
  const uint32_t node = mbg_updated_node(update), level = mbg_update_level(update);
  const mbg_clock *clock = &bundle->clocks->clocks[node];
  bool may_flip = false;
  EACH_PART flips[part] = mbg_spread(0);
  for (uint32_t i = 0; i < clock->channel_count; i++) {
    mbg_uint enabled[MOST_PARTS];
    find_enabled(self, parts, i == 0 ? node : bundle->clocks->arena[clock->channels + i], node,
                 enabled);
    if (!has_any(parts, enabled)) continue;
    may_flip = true;
    const uint32_t *ranks = bundle->block + mbg_ranks_at(clock, i),
                   bits = level ? clock->rank_bits : 0;
    EACH_PART flips[part] |=
        enabled[part] & mbg_reaches_level(ranks + part * WIDTH, bits,
                                          PART_OF(self.state + mbg_slice_at(node)), level);
  }
  return may_flip;
}

MBG_ARITHMETIC void run_parts(view self, uint32_t parts, const mbg_tick *tick, uint32_t count) {
  const mbg_bundle *bundle = &self.block->bundle;
  for (const mbg_tick *end = tick + count; tick < end; tick++) {
    const uint32_t update = (uint32_t)*tick, node = mbg_updated_node(update);
    mbg_uint flips[MOST_PARTS];
    if (mbg_is_plain_update(update)) {
      find_enabled(self, parts, node, node, flips);
      EACH_PART PART_OF(self.state + mbg_slice_at(node)) ^= flips[part];
    } else if (find_flips(self, parts, update, flips)) {
      EACH_PART PART_OF(self.state + mbg_slice_at(node)) ^= flips[part];
      if (!(bundle->clocks->clocks[node].is_watched | bundle->clocks->clocks[node].events))
        continue;
      EACH_PART PART_OF(bundle->moving) = flips[part];
      mbg_record_tick(bundle, *tick);
    }
  }
}

static TARGET void run_ticks(const mbg_sliced_block *block, const mbg_tick *ticks, uint32_t count) {
  const uint32_t words = mbg_words_for(block->bundle.end - block->bundle.first);
  if (words <= WIDTH) run_parts(view_of(block), 1, ticks, count);
  else if (2 * words <= MBG_SLICE_WORDS) run_parts(view_of(block), MOST_PARTS / 2, ticks, count);
  else run_parts(view_of(block), MOST_PARTS, ticks, count);
}

/* Beyond a block's conditions no node is free, so whole slices serve a short block too. */
static TARGET bool would_flip(const mbg_sliced_block *block, uint32_t update) {
  const uint32_t parts = MOST_PARTS;
  mbg_uint flips[MOST_PARTS];
  if (!find_flips(view_of(block), parts, update, flips)) return false;
  EACH_PART PART_OF(block->bundle.moving) |= flips[part];
  return has_any(parts, flips);
}

static TARGET void evaluate(const mbg_sliced_block *block, uint32_t event, uint32_t *holds) {
  const uint32_t parts = MOST_PARTS;
  const mbg_rule *rule = &block->rules[block->bundle.plan->channel_count + event];
  mbg_uint values[MOST_PARTS];
  run_links(view_of(block), parts, rule, values);
  EACH_PART PART_OF(holds) = values[part] ^ rule->negates;
}

#endif
