#include "gillespie/cpu/worker.h"

/* Between two looks at a table, a lane adds at most three records. */
enum { SPILL_RECORDS = 4 * MBG_MOST_LANES };

/* Hands out aligned parts of one allocation. With no `memory`, it only measures. */
typedef struct {
  char *memory;
  size_t used;
} carver;

static void *carve(carver *from, size_t count, size_t size) {
  void *part = from->memory ? from->memory + from->used : NULL;
  from->used += (count * size + MBG_ALIGNMENT - 1) / MBG_ALIGNMENT * MBG_ALIGNMENT;
  return part;
}

static void carve_bitsets(carver *from, const mbg_job *job, uint32_t width, mbg_worker *worker) {
  const mbg_plan *plan = &job->plan;
  mbg_block *block = &worker->block;
  const size_t vector = width * sizeof(uint32_t);
  /* Odd strides spread the vectors' bitsets over the cache's sets. */
  block->input_stride = plan->input_words | 1;
  block->channel_stride = plan->channel_words | 1;
  block->states = carve(from, MBG_VECTORS * block->input_stride, vector);
  block->knocked_out = carve(from, MBG_VECTORS * block->channel_stride, vector);
  block->enabled = carve(from, MBG_VECTORS * block->channel_stride, vector);
  block->slots = carve(from, block->program->slot_count, vector);
  block->unseen = carve(from, plan->event_count, vector);
  block->hits = carve(from, plan->event_count + 1, vector);
  block->sums = carve(from, 8 * (size_t)plan->channel_words, vector);
  worker->stays = carve(from, (size_t)MBG_MOST_LANES * mbg_stay_words(plan->stays.key_words),
                        sizeof *worker->stays);
  worker->bitsets =
      (mbg_bitsets){carve(from, plan->input_words, 4), carve(from, plan->channel_words, 4),
                    carve(from, plan->channel_words, 4), mbg_step_tables_of(plan)};
  worker->scratch = (mbg_scratch){
      carve(from, plan->input_words, 4), carve(from, plan->input_words, 4),
      carve(from, plan->channel_words, 4), carve(from, job->formula_values, sizeof(double)), NULL};
}

mbg_worker *mbg_worker_new(mbg_recorder *recorder, uint32_t width, uint32_t threads) {
  const mbg_job *job = recorder->job;
  void *own;
  mbg_worker *worker = mbg_alloc_aligned(sizeof *worker, &own);
  if (!worker) return NULL;
  worker->allocations[0] = own;
  worker->cancelled = job->cancelled;
  worker->block.plan = &worker->own.plan;
  worker->block.program = &job->circuit->program;
  worker->width_bits = mbg_lowest_bit(width);
  worker->short_vectors = UINT32_MAX;

  carver measure = {0};
  carve_bitsets(&measure, job, width, worker);
  char *arrays = mbg_alloc_aligned(measure.used, &worker->allocations[1]);
  if (!mbg_cpu_recorder_begin(&worker->own, recorder, threads, SPILL_RECORDS) || !arrays) {
    mbg_worker_end(worker);
    return NULL;
  }
  carve_bitsets(&(carver){arrays, 0}, job, width, worker);
  for (uint32_t lane = 0; lane < MBG_MOST_LANES; lane++)
    worker->cold[lane].open.stay = mbg_stay_of(worker, lane);
  return worker;
}

void mbg_worker_end(mbg_worker *worker) {
  mbg_cpu_recorder_end(&worker->own);
  free(worker->allocations[1]);
  free(worker->allocations[0]);
}
