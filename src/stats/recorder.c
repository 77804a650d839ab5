#include "stats/recorder.h"

#include <math.h>

#include "device/dispatch.h"

/* Fresh pages cost more than a small run, so one recorder leaves its bins to the next. */
enum { MOST_SPARE_BINS = 1 << 20 };

typedef struct mbg_bin_memory {
  size_t capacity;
  uint64_t bins[];
} bin_memory;

static _Atomic(bin_memory *) spare;

void mbg_recorder_forget_spare(void) { free(atomic_exchange(&spare, NULL)); }

void mbg_recorder_init(mbg_recorder *self) {
  const mbg_job *job = self->job;
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++)
    if (job->plan.tables[kind].slot_count)
      mbg_store_init(&self->stores[kind], job->plan.tables[kind].key_words,
                     job->request->memory_limit, job->cancelled);
  if (job->plan.stays.key_words) mbg_state_store_init(&self->states, job);
}

static uint64_t *room_for_bins(mbg_recorder *self) {
  bin_memory *memory = self->bin_memory ? self->bin_memory : atomic_exchange(&spare, NULL);
  self->has_stale_bins = memory && memory->capacity >= self->bin_count;
  if (!self->has_stale_bins) {
    free(memory);
    memory = mbg_alloc(self->bin_count + 1, sizeof *memory->bins);
    if (memory) memory->capacity = self->bin_count;
  }
  self->bin_memory = memory;
  return memory ? memory->bins : NULL;
}

mbg_status mbg_recorder_clear(mbg_recorder *self, mbg_error *err) {
  const mbg_job *job = self->job;
  self->flips = self->failed_item = 0;
  self->must_repeat = false;
  self->finished_items = job->first_condition * job->plan.sample_count;
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++) mbg_store_clear(&self->stores[kind]);
  mbg_state_store_clear(&self->states);
  self->bin_count = job->conditions.count * job->plan.layout.per_condition;
  self->bins = room_for_bins(self);
  if (!self->bins) return mbg_no_memory(err, "hold the accumulators");
  if (!job->plan.keeps_end_states) return MBG_OK;
  free(self->end_states);
  self->end_states = mbg_alloc((size_t)job->plan.item_count, job->plan.state_bytes);
  return self->end_states ? MBG_OK : mbg_no_memory(err, "hold the end states");
}

bool mbg_recorder_report(mbg_recorder *self) {
  const mbg_job *job = self->job;
  const double total = (double)job->request->edits.count * (double)job->plan.sample_count;
  const double done = (double)self->finished_items;
  self->device->progress = done / total;
  double bytes = (double)self->states.words * sizeof(uint64_t);
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++)
    bytes += (double)self->stores[kind].words * sizeof(uint32_t);
  self->device->expected_bytes = fmin(bytes / fmax(done / total, 0.25), job->request->memory_limit);
  return mbg_should_yield(self->device, (mbg_backlog){.done = done / total, .items = total - done});
}

void mbg_recorder_free(mbg_recorder *self) {
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++) mbg_store_free(&self->stores[kind]);
  mbg_state_store_free(&self->states);
  free(self->end_states);
  const bool is_kept = self->bin_memory && self->bin_memory->capacity <= MOST_SPARE_BINS;
  free(is_kept ? atomic_exchange(&spare, self->bin_memory) : self->bin_memory);
  memset(self, 0, sizeof *self);
}
