#include "uniformisation/tables.h"

#include <math.h>

#include "numeric/scalar.h"
#include "uniformisation/network.h"

typedef struct {
  const mbg_job *job;
  mbg_clock_tables *tables;
  /* The first condition of each run with the same rates, and then the number of conditions. */
  MBG_ARRAY(uint32_t) rate_runs;
  MBG_ARRAY(uint64_t) heights;
} builder;

static bool list_rate_runs(builder *self) {
  const mbg_condition *conditions = self->job->conditions.items;
  const uint32_t count = (uint32_t)self->job->conditions.count;
  bool ok = true;
  for (uint32_t i = 0; ok && i <= count; i++)
    if (i == 0 || i == count || !mbg_have_same_rates(conditions + i - 1, conditions + i))
      ok = MBG_PUSH(self->rate_runs, i);
  return ok;
}

/* One of a node's rates, numbered 2 * its channel's place + direction, in a run of conditions.
 * False if no guard ever calls for it. */
static bool find_threshold(const builder *self, const mbg_clock *clock, uint32_t rate, size_t run,
                           uint64_t *threshold) {
  const mbg_job *job = self->job;
  const uint32_t channel = self->tables->arena.items[clock->channels + rate / 2];
  if (!mbg_has_constant_rate(job->circuit, channel, rate % 2)) return false;
  const mbg_condition *condition = job->conditions.items + self->rate_runs.items[run];
  const double ticks = mbg_job_rate(job, condition, channel, rate % 2) * job->settings.max_time;
  *threshold = (uint64_t)ceil(ticks * MBG_HEIGHT_UNIT);
  return true;
}

static int compare_heights(const void *a, const void *b) {
  const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first > second) - (first < second);
}

static bool add_thresholds(builder *self, mbg_clock *clock) {
  const size_t runs = self->rate_runs.count - 1;
  if (!MBG_RESERVE(self->heights, 2 * runs * clock->channel_count)) return false;
  uint64_t *heights = self->heights.items;
  size_t count = 0, distinct = 0;
  for (size_t run = 0; run < runs; run++)
    for (uint32_t rate = 0; rate < 2 * clock->channel_count; rate++)
      count += find_threshold(self, clock, rate, run, heights + count);
  qsort(heights, count, sizeof *heights, compare_heights);
  for (size_t i = 0; i < count; i++)
    if (i == 0 || heights[i] != heights[i - 1]) heights[distinct++] = heights[i];
  if (distinct == 0 || heights[distinct - 1] == 0) return true;

  uint32_t *words = mbg_arena_add(&self->tables->arena, 2 * distinct, &clock->thresholds);
  if (!words) return false;
  memcpy(words, heights, distinct * sizeof *heights);
  clock->threshold_count = (uint32_t)distinct;
  while ((size_t)1 << clock->rank_bits < distinct) clock->rank_bits++;
  return true;
}

static void mark_dosed_nodes(const mbg_job *job, mbg_clock *by_node) {
  for (size_t i = 0; job->plan.has_doses && i < job->conditions.count; i++) {
    const uint32_t *table = job->arena.items + job->conditions.items[i].doses;
    for (const mbg_dose *dose = (const mbg_dose *)(table + 1), *end = dose + *table; dose < end;
         dose++)
      by_node[job->circuit->channels.items[dose->channel].node].is_plain = false;
  }
}

static bool add_clocks(builder *self) {
  const mbg_job *job = self->job;
  mbg_clocks *all = &self->tables->clocks;
  all->block_slices = 2 * job->plan.node_count;
  for (uint32_t node = 0; node < job->plan.node_count; node++) {
    mbg_clock *clock = &self->tables->by_node[node];
    if (!add_thresholds(self, clock)) return false;
    clock->is_watched = mbg_bit(job->arena.items + job->plan.watched, node);
    clock->is_plain = !clock->is_watched && !clock->events && clock->channel_count == 1;
    clock->rank_slices = all->block_slices;
    all->block_slices += 2 * clock->channel_count * clock->rank_bits;
  }
  mark_dosed_nodes(job, self->tables->by_node);
  all->arena = self->tables->arena.items;
  double mean = 0, plain = 0;
  for (const mbg_clock *clock = self->tables->by_node, *end = clock + job->plan.node_count;
       clock < end; clock++) {
    mean += (double)mbg_top_height(all, clock) / MBG_HEIGHT_UNIT;
    if (clock->is_plain && clock->threshold_count)
      plain += (double)mbg_thresholds(all, clock)[0] / MBG_HEIGHT_UNIT;
  }
  /* A Poisson count passes this with a probability below 1e-30. */
  all->tick_capacity = (uint32_t)(mean + 12 * sqrt(mean) + 96);
  all->is_worth_pruning = plain > mean / 2;
  return true;
}

static bool add_alike_ends(const mbg_job *job, mbg_clock_tables *tables) {
  const uint32_t count = (uint32_t)job->conditions.count;
  uint32_t *ends = mbg_arena_add(&tables->arena, count, &tables->clocks.alike_ends);
  for (uint32_t i = count; ends && i-- > 0;) {
    const mbg_condition *own = job->conditions.items + i;
    const bool is_alike = i + 1 < count && job->plan.start_stride == 0 &&
                          own[0].bernoulli == own[1].bernoulli && own[0].groups == own[1].groups &&
                          own[0].entry_probs == own[1].entry_probs;
    ends[i] = is_alike ? ends[i + 1] : i + 1;
  }
  return ends != NULL;
}

/* Toggles the conditions from `first` to `end` in one slice of their blocks. */
static void toggle(const mbg_clocks *all, uint32_t slice, uint32_t first, uint32_t end) {
  while (first < end) {
    const uint32_t word = first / 32, stop = end < 32 * word + 32 ? end : 32 * word + 32;
    const size_t number = (size_t)(word / MBG_SLICE_WORDS) * all->block_slices + slice;
    ((uint32_t *)all->blocks)[number * MBG_SLICE_WORDS + word % MBG_SLICE_WORDS] ^=
        UINT32_MAX >> (32 - (stop - first)) << first % 32;
    first = stop;
  }
}

static void slice_mutations(const mbg_job *job, const mbg_clocks *all) {
  const uint32_t nodes = job->plan.node_count, words = job->plan.input_words;
  for (uint32_t node = 0; node < nodes; node++) toggle(all, node, 0, all->condition_count);
  for (uint32_t i = 0; i < all->condition_count; i++) {
    const uint32_t *held = job->arena.items + job->conditions.items[i].held;
    for (uint32_t w = 0; w < words; w++)
      for (uint32_t bits = held[w]; bits; bits &= bits - 1) {
        const uint32_t node = 32 * w + mbg_lowest_bit(bits);
        toggle(all, node, i, i + 1);
        if (mbg_bit(held + words, node)) toggle(all, nodes + node, i, i + 1);
      }
  }
}

static void slice_ranks(const builder *self, const mbg_clock *clock) {
  const mbg_clocks *all = &self->tables->clocks;
  const uint32_t *runs = self->rate_runs.items;
  for (uint32_t rate = 0; clock->rank_bits > 0 && rate < 2 * clock->channel_count; rate++) {
    const uint32_t first_slice = clock->rank_slices + rate * clock->rank_bits;
    uint64_t threshold;
    for (size_t run = 0;
         run + 1 < self->rate_runs.count && find_threshold(self, clock, rate, run, &threshold);
         run++)
      for (uint32_t rank = mbg_level_at(all, clock, threshold) - 1; rank; rank &= rank - 1)
        toggle(all, first_slice + mbg_lowest_bit(rank), runs[run], runs[run + 1]);
  }
}

static size_t block_bytes(const mbg_clocks *all) {
  return (size_t)all->block_count * all->block_slices * MBG_SLICE_WORDS * sizeof *all->blocks;
}

static bool add_blocks(const builder *self) {
  mbg_clock_tables *tables = self->tables;
  mbg_clocks *all = &tables->clocks;
  all->clocks = tables->by_node;
  all->arena = tables->arena.items;
  all->blocks = mbg_alloc_aligned(block_bytes(all), &tables->block_memory);
  if (!all->blocks) return false;
  slice_mutations(self->job, all);
  for (uint32_t node = 0; node < self->job->plan.node_count && !*self->job->cancelled; node++)
    slice_ranks(self, &all->clocks[node]);
  return true;
}

bool mbg_clock_tables_build(const mbg_job *job, mbg_clock_tables *tables) {
  const uint32_t count = (uint32_t)job->conditions.count;
  *tables = (mbg_clock_tables){
      .clocks = {.block_count = (count + MBG_BLOCK_CONDITIONS - 1) / MBG_BLOCK_CONDITIONS,
                 .condition_count = count,
                 .input_count = mbg_input_count(job->circuit)},
      .by_node = mbg_alloc(job->plan.node_count, sizeof *tables->by_node)};
  builder self = {.job = job, .tables = tables};
  const bool ok = tables->by_node &&
                  mbg_wire_clocks(job->circuit, tables->by_node, &tables->arena) &&
                  list_rate_runs(&self) && add_clocks(&self) && add_alike_ends(job, tables) &&
                  add_blocks(&self);
  free(self.rate_runs.items);
  free(self.heights.items);
  return ok;
}

void mbg_clock_tables_free(mbg_clock_tables *tables) {
  free(tables->by_node);
  free(tables->arena.items);
  free(tables->block_memory);
}

mbg_clocks mbg_clock_tables_send(const mbg_clock_tables *tables, uint32_t node_count,
                                 mbg_device *device) {
  mbg_clocks all = tables->clocks;
  all.clocks = mbg_send(device, all.clocks, node_count * sizeof *all.clocks, MBG_SCRATCH);
  all.arena = mbg_send(device, all.arena, tables->arena.count * sizeof *all.arena, MBG_SCRATCH);
  all.blocks = mbg_send(device, all.blocks, block_bytes(&all), MBG_SCRATCH);
  return all;
}
