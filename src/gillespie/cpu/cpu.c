/* Hands a chunk's trajectories out to the threads, and to the vectors of each. */
#include "gillespie/gillespie.h"

#include "gillespie/cpu/worker.h"

enum { ITEMS_PER_THREAD = 128, PAIRS_BETWEEN_REPORTS = 16 };

static const mbg_stepper *const steppers[MBG_ISA_COUNT] = {
#ifdef MBG_HAS_X86_VECTORS
    [MBG_ISA_AVX512] = &mbg_stepper_avx512,
    [MBG_ISA_AVX512_BASIC] = &mbg_stepper_avx512_basic,
    [MBG_ISA_AVX2] = &mbg_stepper_avx2,
#endif
#ifdef MBG_HAS_NEON
    [MBG_ISA_NEON] = &mbg_stepper_neon,
#endif
    [MBG_ISA_PORTABLE] = &mbg_stepper_portable};

typedef struct {
  const mbg_job *job;
  mbg_recorder *recorder;
  const mbg_stepper *stepper;
  uint32_t threads;
  _Atomic uint64_t next_item;
  atomic_bool yields;
} workers;

typedef struct {
  workers *all;
  bool is_caller;
  bool has_run;
  uint64_t next_item; /* those that it has taken for its vectors */
  uint64_t end_item;
} thread_slot;

/* Guided self-scheduling: a thread's part shrinks towards the end, so that all finish together. */
static bool take_partition(thread_slot *slot) {
  workers *all = slot->all;
  const uint64_t items = all->job->plan.item_count;
  uint64_t first = all->next_item, count;
  do {
    if (first >= items) return false;
    count = (items - first) / (4 * (uint64_t)all->threads) + ITEMS_PER_THREAD;
  } while (!atomic_compare_exchange_weak(&all->next_item, &first, first + count));
  slot->next_item = first;
  slot->end_item = first + count < items ? first + count : items;
  return true;
}

/* A vector that moves on to another condition first waits for its last lane, so in a screen it
 * takes many items at once. */
static bool take_range(thread_slot *slot, mbg_vector_work *work) {
  if (slot->next_item == slot->end_item && !take_partition(slot)) return false;
  const workers *all = slot->all;
  const uint64_t samples = all->job->plan.sample_count, first = slot->next_item;
  const uint64_t left = all->job->plan.item_count - first;
  uint64_t count = left < MBG_MOST_LANES * (uint64_t)all->threads * 16 ? all->stepper->width : 128;
  if (all->job->conditions.count > 1) count += left / (UINT64_C(2) * MBG_VECTORS * all->threads);
  if (count > samples - first % samples) count = samples - first % samples;
  if (count > slot->end_item - first) count = slot->end_item - first;
  slot->next_item += count;
  work->condition = (uint32_t)(first / samples);
  work->next_trajectory = mbg_trajectory_at(first % samples, samples);
  work->count = count;
  return true;
}

/* Fills the idle lanes that can be filled, and says whether any lane is live. */
static bool refill(thread_slot *slot, mbg_worker *worker) {
  const uint32_t every_lane = (1U << slot->all->stepper->width) - 1;
  for (uint32_t vectors = worker->short_vectors; vectors; vectors &= vectors - 1) {
    const uint32_t vector = mbg_lowest_bit(vectors);
    mbg_vector_work *work = &worker->vectors[vector];
    while (work->live_lanes != every_lane && (work->count > 0 || take_range(slot, work))) {
      const mbg_rates *running = worker->block.rates[vector];
      if (running && running != mbg_rates_of(&worker->own.plan, work->condition)) break;
      mbg_worker_start_lane(worker, vector, mbg_lowest_bit(~work->live_lanes));
    }
  }
  worker->short_vectors = 0;
  for (uint32_t vector = 0; vector < MBG_VECTORS; vector++)
    if (worker->block.rates[vector]) return true;
  return false;
}

static void report(const thread_slot *slot, mbg_worker *worker) {
  workers *all = slot->all;
  all->recorder->finished_items += worker->finished;
  worker->finished = 0;
  if (slot->is_caller && mbg_recorder_report(all->recorder)) all->yields = true;
}

static void work(void *argument) {
  thread_slot *slot = argument;
  workers *all = slot->all;
  mbg_recorder *recorder = all->recorder;
  mbg_worker *worker = mbg_worker_new(recorder, all->stepper->width, all->threads);
  if (!worker) return;
  slot->has_run = true;
  const mbg_control *control = &worker->own.control;
  for (uint32_t pairs = 1;
       !*worker->cancelled && !recorder->failed_item && !all->yields && refill(slot, worker);
       pairs++) {
    for (uint32_t half = 0; half < 2; half++) {
      all->stepper->step(&worker->block, half);
      mbg_worker_serve_fallbacks(worker, half);
    }
    if (control->failed_item) recorder->failed_item = control->failed_item;
    if (control->must_pause) mbg_cpu_recorder_drain(&worker->own);
    if (pairs % PAIRS_BETWEEN_REPORTS == 0) report(slot, worker);
  }
  recorder->finished_items += worker->finished;
  recorder->flips += worker->block.flips;
  mbg_worker_end(worker);
}

void mbg_gillespie_on_cpu(mbg_recorder *recorder) {
  mbg_device *device = recorder->device;
  const uint64_t useful = 1 + recorder->job->plan.item_count / ITEMS_PER_THREAD;
  workers all = {
      .job = recorder->job, .recorder = recorder, .stepper = steppers[device->resources.isa]};
  all.threads = useful < device->resources.threads ? (uint32_t)useful : device->resources.threads;

  mbg_cpu_recorder_prepare(recorder);
  thread_slot *slots = mbg_alloc(all.threads, sizeof *slots);
  bool has_run = false;
  if (slots) {
    for (uint32_t i = 0; i < all.threads; i++)
      slots[i] = (thread_slot){.all = &all, .is_caller = i == 0};
    mbg_run_parallel(work, slots, sizeof *slots, all.threads);
    /* A thread that got no memory took no items, and the others have done them all. */
    for (uint32_t i = 0; i < all.threads; i++) has_run |= slots[i].has_run;
  }
  free(slots);
  if (!has_run) mbg_no_memory(&device->error, "simulate");
}
