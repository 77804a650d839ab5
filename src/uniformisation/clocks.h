/* clocks.h: a chunk's clocks and blocks of conditions, as plain data for both back ends. */
#ifndef MBG_UNIFORMISATION_CLOCKS_H
#define MBG_UNIFORMISATION_CLOCKS_H
#include "base/mix.h"
#include "plan/plan.h"

/* A slice has a bit for each condition of a block. */
enum { MBG_SLICE_WORDS = 32, MBG_BLOCK_CONDITIONS = 32 * MBG_SLICE_WORDS };

/* A node's clock. Its thresholds are the distinct rates of its channels in all conditions, as
 * heights, in rising order. A rate's rank is its place among them. */
typedef struct {
  uint32_t thresholds;      /* an offset */
  uint32_t threshold_count; /* 0 if the node never flips */
  uint32_t channels;        /* the offset of their list */
  uint32_t channel_count;
  uint32_t regulators; /* likewise; the first is repeated up to a multiple of the number below */
  uint32_t regulator_count;
  uint32_t rank_slices; /* the first of a block's: by channel, then direction, then bit */
  uint32_t rank_bits;
  uint32_t is_watched;
  uint32_t events;   /* a bit for each that reads it */
  uint32_t is_plain; /* it has one channel and no dose, and nothing above follows its flips */
} mbg_clock;

enum { MBG_REGULATORS_AT_ONCE = 6 };

typedef struct {
  const mbg_clock *clocks; /* by node */
  const uint32_t *arena;
  /* For each block: a slice for each node that says where it is free, then as many that say where
   * it is held on, then the slices of the ranks. */
  const uint32_t *blocks;
  uint32_t block_slices;
  uint32_t block_count;
  uint32_t condition_count;
  uint32_t input_count;
  uint32_t alike_ends;    /* an offset: for each condition, the next that starts otherwise */
  uint32_t tick_capacity; /* more than a trajectory has */
  bool is_worth_pruning;  /* only plain updates overwrite their nodes */
} mbg_clocks;

/* A height is a rate times max_time, which is a mean number of ticks, with 32 binary places. */
#define MBG_HEIGHT_UNIT 4294967296.0

/* One block of random numbers gives two ticks: for each, the gap in height and then the time. */
MBG_INLINE uint32_t mbg_pair_index(uint32_t node, uint32_t pair) { return node << 16 | pair; }

MBG_INLINE uint64_t mbg_gap_of(float exponential) {
  return (uint64_t)(int64_t)(exponential * (float)MBG_HEIGHT_UNIT);
}

MBG_INLINE const mbg_arena_u64 *mbg_thresholds(const mbg_clocks *all, const mbg_clock *clock) {
  return (const mbg_arena_u64 *)(all->arena + clock->thresholds);
}

MBG_INLINE uint64_t mbg_top_height(const mbg_clocks *all, const mbg_clock *clock) {
  return clock->threshold_count ? mbg_thresholds(all, clock)[clock->threshold_count - 1] : 0;
}

/* The least rank that a tick at `height` moves: the number of thresholds at or below it. */
MBG_INLINE uint32_t mbg_level_at(const mbg_clocks *all, const mbg_clock *clock, uint64_t height) {
  const mbg_arena_u64 *thresholds = mbg_thresholds(all, clock);
  uint32_t level = 0;
  MBG_ROLLED
  for (uint32_t end = clock->threshold_count; level < end;) {
    const uint32_t middle = (level + end) / 2;
    if (thresholds[middle] <= height) level = middle + 1;
    else end = middle;
  }
  return level;
}

/* A tick's upper half is its time, as a fraction of the run. Its lower half is an update: the node,
 * and above that its level plus 1, or 0 if the node is plain and flips at any rate. */
typedef uint64_t mbg_tick;

MBG_INLINE uint32_t mbg_update_of(const mbg_clock *clock, uint32_t node, uint32_t level) {
  return level == 0 && clock->is_plain ? node : node | (level + 1) << 16;
}

MBG_INLINE uint32_t mbg_updated_node(uint32_t update) { return update & 0xffff; }
MBG_INLINE bool mbg_is_plain_update(uint32_t update) { return update >> 16 == 0; }
MBG_INLINE uint32_t mbg_update_level(uint32_t update) {
  return mbg_is_plain_update(update) ? 0 : (update >> 16) - 1;
}

/* Of two nodes that tick at the same time, either is first with equal chance. */
MBG_INLINE bool mbg_tick_precedes(mbg_tick a, mbg_tick b) {
  const uint64_t but_level = 0xffffffff0000ffffULL;
  if (!MBG_SELDOM((a ^ b) >> 32 == 0) || !((a ^ b) & but_level)) return a < b;
  return mbg_mix(a & but_level) < mbg_mix(b & but_level);
}

/* The plan's time at the middle of the tick's fraction. */
MBG_INLINE uint64_t mbg_time_of_tick(const mbg_plan *plan, mbg_tick tick) {
  const uint64_t length = plan->last_time + 1, fraction = tick >> 32;
  const uint64_t time = fraction * (length >> 32) + (fraction * (uint32_t)length >> 32);
  return time + (length >> 33);
}

#endif
