/* Hands a chunk's trajectories out to the threads, each of which runs one in block after block. */
#include "uniformisation/uniformisation.h"

#include "stats/cpu_recorder.h"
#include "uniformisation/cpu/ticks.h"
#include "uniformisation/prune.h"
#include "uniformisation/tables.h"
#include "uniformisation/trajectory.h"

/* In ticks of a block: how much work is worth a thread, or a report. */
enum { LEAST_WORK = 1 << 15 };

static const mbg_ticker *const tickers[MBG_ISA_COUNT] = {
#ifdef MBG_HAS_X86_VECTORS
    [MBG_ISA_AVX512] = &mbg_ticker_avx512,
    [MBG_ISA_AVX512_BASIC] = &mbg_ticker_avx512,
    [MBG_ISA_AVX2] = &mbg_ticker_avx2,
#endif
#ifdef MBG_HAS_NEON
    [MBG_ISA_NEON] = &mbg_ticker_neon,
#endif
    [MBG_ISA_PORTABLE] = &mbg_ticker_portable};

typedef struct {
  mbg_recorder *recorder;
  mbg_clock_tables tables;
  uint32_t threads;
  uint64_t range; /* the trajectories that a thread takes at once */
  _Atomic uint64_t next_position;
  atomic_bool yields;
  atomic_bool has_run;
} workers;

typedef struct {
  workers *all;
  bool is_caller;
  mbg_cpu_recorder own;
  mbg_sliced_block block;
  mbg_tick *ticks;
  uint8_t *marks;
  void *slice_memory;
} worker;

MBG_INLINE void mbg_run_ticks(const mbg_bundle *bundle, const mbg_tick *ticks, uint32_t count) {
  const mbg_sliced_block *block = (const mbg_sliced_block *)bundle;
  block->ticker->run_ticks(block, ticks, count);
}

MBG_INLINE bool mbg_would_flip(const mbg_bundle *bundle, uint32_t update) {
  const mbg_sliced_block *block = (const mbg_sliced_block *)bundle;
  return block->ticker->would_flip(block, update);
}

MBG_INLINE void mbg_evaluate_event(const mbg_bundle *bundle, uint32_t event, uint32_t *holds) {
  const mbg_sliced_block *block = (const mbg_sliced_block *)bundle;
  block->ticker->evaluate(block, event, holds);
}

void mbg_record_tick(const mbg_bundle *bundle, mbg_tick tick) {
  const uint64_t time = mbg_time_of_tick(bundle->plan, tick);
  const uint32_t node = mbg_updated_node((uint32_t)tick);
  const mbg_clock *clock = &bundle->clocks->clocks[node];
  /* A short block leaves the later words as the block before it had them. */
  const uint32_t words = mbg_words_for(bundle->end - bundle->first);
  for (uint32_t w = 0; clock->is_watched && w < words; w++)
    if (bundle->moving[w]) mbg_record_flips(bundle, node, time, w, bundle->moving[w]);
  if (clock->events) mbg_watch_events(bundle, clock->events, time);
}

static bool equip(worker *self) {
  const workers *all = self->all;
  const mbg_plan *plan = &self->own.plan;
  bool ok =
      mbg_cpu_recorder_begin(&self->own, all->recorder, all->threads, 2 * MBG_BLOCK_CONDITIONS);
  const mbg_rules *rules = (const mbg_rules *)(plan->arena + plan->method_tables);
  const size_t slices = (size_t)rules->slice_count + plan->node_count + 1 + 2 * plan->event_count;
  uint32_t *state = mbg_alloc_aligned(
      (slices * MBG_SLICE_WORDS + plan->input_words) * sizeof *state, &self->slice_memory);
  self->ticks = mbg_alloc(2 * (size_t)all->tables.clocks.tick_capacity, sizeof *self->ticks);
  self->marks = mbg_alloc(mbg_pruning_bytes(plan->node_count), 1);
  if (!ok || !state || !self->ticks || !self->marks) return false;
  uint32_t *moving = state + mbg_slice_at(rules->slice_count + plan->node_count);
  self->block = (mbg_sliced_block){{.plan = plan,
                                    .clocks = &all->tables.clocks,
                                    .state = state,
                                    .undosed = state + mbg_slice_at(rules->slice_count),
                                    .moving = moving,
                                    .unseen = moving + mbg_slice_at(1),
                                    .hits = moving + mbg_slice_at(1 + plan->event_count),
                                    .bitset = moving + mbg_slice_at(1 + 2 * plan->event_count)},
                                   tickers[all->recorder->device->resources.isa],
                                   (const mbg_rule *)(plan->arena + rules->rules)};
  return true;
}

static void run_trajectory(worker *self, uint64_t trajectory) {
  mbg_recorder *recorder = self->all->recorder;
  mbg_bundle *bundle = &self->block.bundle;
  const mbg_clocks *clocks = bundle->clocks;
  bundle->trajectory = trajectory;
  const uint32_t count =
      mbg_list_ticks(&self->block, self->ticks, self->ticks + clocks->tick_capacity);
  if (count == MBG_ABSENT) recorder->failed_item = trajectory + 1;
  const uint32_t first =
      count != MBG_ABSENT && clocks->is_worth_pruning
          ? mbg_prune_ticks(clocks, bundle->plan->node_count, self->ticks, count, self->marks)
          : 0;
  for (uint32_t block = 0;
       block < clocks->block_count && !recorder->failed_item && !*recorder->job->cancelled;
       block++) {
    bundle->first = block * MBG_BLOCK_CONDITIONS;
    bundle->end = block + 1 < clocks->block_count ? bundle->first + MBG_BLOCK_CONDITIONS
                                                  : clocks->condition_count;
    bundle->block = clocks->blocks + (size_t)block * mbg_slice_at(clocks->block_slices);
    mbg_simulate_bundle(bundle, self->ticks + first, count - first);
    if (self->own.control.must_pause) mbg_cpu_recorder_drain(&self->own);
  }
}

static void work(void *argument) {
  worker *self = argument;
  workers *all = self->all;
  mbg_recorder *recorder = all->recorder;
  const uint64_t samples = recorder->job->plan.sample_count;
  const bool is_equipped = equip(self);
  if (is_equipped) all->has_run = true;
  while (is_equipped && !*recorder->job->cancelled && !recorder->failed_item && !all->yields) {
    const uint64_t first = atomic_fetch_add(&all->next_position, all->range);
    if (first >= samples) break;
    const uint64_t end = samples - first > all->range ? first + all->range : samples;
    for (uint64_t position = first; position < end; position++)
      run_trajectory(self, mbg_trajectory_at(position, samples));
    recorder->finished_items += (end - first) * all->tables.clocks.condition_count;
    if (self->is_caller && mbg_recorder_report(recorder)) all->yields = true;
  }
  mbg_cpu_recorder_end(&self->own);
  free(self->slice_memory);
  free(self->ticks);
  free(self->marks);
}

void mbg_uniformisation_on_cpu(mbg_recorder *recorder) {
  const mbg_job *job = recorder->job;
  workers all = {.recorder = recorder};
  worker *each = NULL;
  if (mbg_clock_tables_build(job, &all.tables)) {
    const mbg_clocks *clocks = &all.tables.clocks;
    all.range = 1 + LEAST_WORK / ((uint64_t)clocks->tick_capacity * clocks->block_count +
                                  clocks->condition_count);
    const uint64_t useful = 1 + (job->plan.sample_count - 1) / all.range;
    const uint32_t threads = recorder->device->resources.threads;
    all.threads = useful < threads ? (uint32_t)useful : threads;
    each = mbg_alloc(all.threads, sizeof *each);
  }
  if (each) {
    for (uint32_t i = 0; i < all.threads; i++) each[i] = (worker){.all = &all, .is_caller = i == 0};
    mbg_cpu_recorder_prepare(recorder);
    mbg_run_parallel(work, each, sizeof *each, all.threads);
  }
  /* A thread that got no memory took no trajectories, and the others have done them all. */
  if (!all.has_run) mbg_no_memory(&recorder->device->error, "simulate");
  free(each);
  mbg_clock_tables_free(&all.tables);
}
