#include "stats/gpu_recorder.h"

#include <math.h>

#include "cuda/embedded.h"
#include "device/fetch.h"
#include "stats/compact.h"
#include "stats/gpu_log.h"
#include "stats/table.h"

enum { FEW_SLOTS = 1 << 12, USUAL_SLOTS = 1 << 14, GROWTH = 4 };
enum { LARGE_BYTES = 4 << 20, MOST_BYTES = 48 << 20 };
/* So many trajectories spread their atomic additions over copies, or these would queue. All copies
 * of the bins should stay in the second-level cache. Fixed points have copies while they are few.
 */
enum { CROWD = 1 << 20, MOST_COPIES = 16, MOST_COPIED_BINS = 1 << 21, FOLD_THREADS = 256 };

static size_t record_bytes(const mbg_table *table) {
  return mbg_record_words(table->key_words) * sizeof(uint32_t);
}

static size_t end_state_bytes(const mbg_plan *plan) {
  return (size_t)plan->item_count * plan->state_bytes;
}

static uint32_t bin_copies(const mbg_recorder *recorder) {
  const mbg_job *job = recorder->job;
  if (job->conditions.count > 1 || job->plan.sample_count < CROWD) return 1;
  uint32_t copies = 1;
  while (copies < MOST_COPIES && 2 * (size_t)copies * recorder->bin_count <= MOST_COPIED_BINS)
    copies *= 2;
  return copies;
}

static void *take_zeros(mbg_device *device, size_t size, size_t zeros) {
  void *bytes = mbg_take(device, size, MBG_SCRATCH);
  mbg_fill(device, bytes, 0, zeros);
  return bytes;
}

static void renew_table(mbg_device *device, mbg_table *table) {
  const size_t slots = table->slot_count * record_bytes(table);
  mbg_drop(device, table->words);
  table->words = take_zeros(device, slots + table->spill_count * record_bytes(table), slots);
}

void mbg_gpu_recorder_begin(mbg_gpu_recorder *self, mbg_recorder *recorder, mbg_spills spills) {
  mbg_device *device = recorder->device;
  *self = (mbg_gpu_recorder){.plan = mbg_job_send(recorder->job, device), .recorder = recorder};
  mbg_plan *plan = &self->plan;
  const uint32_t copies = bin_copies(recorder);
  const size_t bin_bytes = copies * recorder->bin_count * sizeof *plan->bins;
  plan->bin_copies = copies - 1;
  plan->fixed_copies = plan->sample_count >= CROWD ? MOST_COPIES - 1 : 0;
  plan->bins = take_zeros(device, bin_bytes, bin_bytes);
  plan->control = mbg_take(device, sizeof *plan->control, MBG_SCRATCH);
  if (plan->keeps_end_states)
    plan->end_states = mbg_take(device, end_state_bytes(plan), MBG_SCRATCH);
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++) {
    mbg_table *table = &plan->tables[kind];
    if (recorder->stores[kind].is_dropped) table->slot_count = 0;
    if (table->slot_count == 0) continue;
    for (table->slot_count = FEW_SLOTS;
         table->slot_count < USUAL_SLOTS && table->slot_count < plan->item_count;)
      table->slot_count *= 2;
    table->spill_count = spills.records[kind];
    renew_table(device, table);
  }
  mbg_gpu_log_begin(recorder, plan, spills.stays);
}

static void deliver(void *argument) {
  const mbg_gpu_recorder *self = argument;
  const mbg_delivery delivery = self->delivery;
  mbg_store_adopt(delivery.store, delivery.records, delivery.count,
                  self->recorder->device->resources.threads);
}

/* Until the kernel that compacts tables is built, they are copied whole. */
static bool can_compact(mbg_gpu_recorder *self) {
  mbg_error ignored;
  const mbg_kernel_recipe recipe = {.source = (const char *)mbg_compact_source};
  if (!self->compaction)
    mbg_kernel_acquire(&recipe, self->recorder->device->resources.cache_folder, &self->compaction,
                       &ignored);
  return self->compaction && mbg_kernel_wait(self->compaction, 0) &&
         self->compaction->error.status == MBG_OK;
}

/* Gives scratch that holds a count, and from the place of its second record the filled slots. */
static uint32_t *compact(mbg_gpu_recorder *self, mbg_table *table, uint32_t filled) {
  mbg_device *device = self->recorder->device;
  uint32_t record_words = mbg_record_words(table->key_words);
  uint32_t *count = take_zeros(device, ((size_t)filled + 1) * record_bytes(table), sizeof *count);
  if (!count) return NULL;
  uint32_t *packed = count + record_words;
  void *arguments[] = {&table->words, &record_words, &packed, &count};
  const mbg_grid grid = {table->slot_count / MBG_COMPACT_THREADS, MBG_COMPACT_THREADS, 0};
  mbg_launch_kernel(device, self->compaction, "compact", grid, arguments);
  return count;
}

/* Copies a table's records to the host, where they are the next delivery. */
static bool fetch(mbg_gpu_recorder *self, mbg_table_kind kind) {
  mbg_device *device = self->recorder->device;
  mbg_table *table = &self->plan.tables[kind];
  const uint32_t filled = self->control.slots_used[kind], spilled = self->control.spills_used[kind];
  const size_t words = mbg_record_words(table->key_words), size = record_bytes(table);
  const bool compacts = table->slot_count * size > LARGE_BYTES && can_compact(self);
  const uint32_t *packed = compacts ? compact(self, table, filled) : NULL;
  const size_t slots = compacts ? filled : table->slot_count;
  uint32_t *copy = mbg_device_ok(device) ? mbg_alloc(slots + spilled, size) : NULL;
  if (copy) {
    mbg_fetch(device, &(mbg_destination){copy, slots * size}, 1,
              packed ? packed + words : table->words);
    mbg_copy(device, copy + slots * words, table->words + table->slot_count * words,
             spilled * size);
  } else if (mbg_device_ok(device)) {
    mbg_no_memory(&device->error, "fetch a table from the GPU");
  }
  mbg_drop(device, packed);
  mbg_thread_join(&self->deliverer);
  if (!copy || !mbg_device_ok(device)) {
    free(copy);
    return false;
  }
  /* Copies become one record, so that they can't decide whether the table outgrows the limit. */
  if (kind == MBG_TABLE_FIXED && self->plan.fixed_copies)
    for (size_t i = 0; i < slots + spilled; i++) copy[i * words + MBG_RECORD_SUBKEY] = 0;
  self->delivery = (mbg_delivery){&self->recorder->stores[kind], copy, (uint32_t)slots + spilled};
  return true;
}

static void grow(mbg_table *table, double records) {
  const double wanted = GROWTH * fmax(records, table->slot_count);
  while (table->slot_count < wanted && 2 * record_bytes(table) * table->slot_count <= MOST_BYTES)
    table->slot_count *= 2;
}

static void drain(mbg_gpu_recorder *self, mbg_table_kind kind, bool is_last) {
  mbg_device *device = self->recorder->device;
  mbg_control *control = &self->control;
  mbg_table *table = &self->plan.tables[kind];
  const uint32_t filled = control->slots_used[kind], spilled = control->spills_used[kind];
  if (filled == 0 || !(mbg_is_filling(table, filled, spilled) || is_last) || !mbg_device_ok(device))
    return;
  if (spilled > table->spill_count)
    mbg_fail(&device->error, MBG_ERR_GPU, "A table overflowed on the GPU. Use backend = \"cpu\".");
  if (!fetch(self, kind)) return;
  if (is_last || !mbg_thread_start(&self->deliverer, deliver, self)) deliver(self);
  control->slots_used[kind] = control->spills_used[kind] = 0;

  if (self->recorder->stores[kind].is_dropped) table->slot_count = 0;
  if (is_last || table->slot_count == 0) return;
  if (kind == MBG_TABLE_FIXED) self->plan.fixed_copies = 0;
  grow(table, (double)filled + spilled);
  renew_table(device, table);
}

void mbg_gpu_recorder_resume(mbg_gpu_recorder *self) {
  self->control.must_pause = self->control.unfinished = 0;
  mbg_copy(self->recorder->device, self->plan.control, &self->control, sizeof self->control);
}

bool mbg_gpu_recorder_pause(mbg_gpu_recorder *self) {
  mbg_recorder *recorder = self->recorder;
  const mbg_control *control = &self->control;
  mbg_copy(recorder->device, &self->control, self->plan.control, sizeof self->control);
  if (!mbg_device_ok(recorder->device)) return false;
  recorder->flips = control->flips;
  recorder->failed_item = control->failed_item;
  if (control->failed_item) return false;
  const uint64_t items = self->plan.item_count;
  const uint64_t finished =
      (control->next_item < items ? control->next_item : items) - control->unfinished;
  recorder->finished_items = recorder->job->first_condition * self->plan.sample_count + finished;
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++) drain(self, kind, finished == items);
  mbg_gpu_log_drain(recorder, &self->plan, &self->control, finished == items);
  mbg_recorder_report(recorder);
  return finished < items && mbg_device_ok(recorder->device);
}

void mbg_gpu_recorder_end(mbg_gpu_recorder *self) {
  mbg_recorder *recorder = self->recorder;
  mbg_device *device = recorder->device;
  mbg_plan *plan = &self->plan;
  uint32_t count = (uint32_t)recorder->bin_count, copies = bin_copies(recorder);
  void *arguments[] = {&plan->bins, &count, &copies};
  const mbg_grid grid = {count / FOLD_THREADS + 1, FOLD_THREADS, 0};
  if (copies > 1) mbg_launch_kernel(device, device->kernel, "fold", grid, arguments);
  mbg_fetch(device, &(mbg_destination){recorder->bins, count * sizeof *plan->bins}, 1, plan->bins);
  if (plan->keeps_end_states)
    mbg_fetch(device, &(mbg_destination){recorder->end_states, end_state_bytes(plan)}, 1,
              plan->end_states);
  mbg_thread_join(&self->deliverer);
  mbg_kernel_release(self->compaction);
  mbg_drop_scratch(device);
}
