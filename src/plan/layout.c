/* Plans what all conditions of a job share: above all the place of each accumulator. */
#include "plan/job.h"

#include <math.h>

#include "circuit/rate_table.h"
#include "plan/clock.h"
#include "plan/event_bins.h"
#include "plan/roles.h"
#include "plan/time_bins.h"

/* Past these, output states are logged and sorted. Either way gives the same numbers. */
enum { MOST_DENSE_OUTPUTS = 16, MOST_DENSE_BINS = 1 << 23 };

/* Dense bins must be cleared and read, so they pay only if trajectories will fill them. */
static bool has_few_states(const mbg_job *job, double bins_each) {
  const double always = job->request->edits.count == 1 ? 1 << 19 : 1 << 12;
  const double worth = fmax(always, 8 * (double)job->plan.sample_count);
  const double bins = ldexp(bins_each * MBG_BATCHES, (int)job->plan.output_count);
  return job->plan.output_count <= MOST_DENSE_OUTPUTS && bins <= fmin(worth, MOST_DENSE_BINS) &&
         bins * sizeof(uint64_t) <= job->request->memory_limit / 2;
}

static uint32_t place(double *used, bool is_kept, double bins) {
  if (!is_kept) return MBG_ABSENT;
  const double first = *used;
  *used += bins;
  return (uint32_t)fmin(first, INT32_MAX);
}

static void keep_table(mbg_plan *plan, mbg_table_kind kind, bool is_kept) {
  plan->tables[kind].slot_count = is_kept;
  plan->tables[kind].key_words = plan->input_words * (kind == MBG_TABLE_GRAPH ? 2 : 1);
}

static void keep_stays(mbg_job *job) {
  const bool is_screen = job->request->edits.count > 1;
  const uint32_t key_bits = job->plan.output_count + (is_screen ? MBG_KEY_CONDITION_BITS : 0);
  job->plan.stays.key_words = key_bits > 0 ? (key_bits + 63) / 64 : 1;
  job->plan.stays.batches = MBG_BATCHES;
}

static void place_events(mbg_job *job, double *used) {
  mbg_plan *plan = &job->plan;
  const bool is_kept = mbg_job_collects(job, MBG_COLLECT_EVENTS);
  plan->event_count = is_kept ? job->circuit->event_count : 0;
  plan->time_bin_count = is_kept ? mbg_time_bin(plan->last_time + 1 - job->time_origin) + 1 : 0;
  plan->layout.events = place(used, is_kept, plan->event_count * mbg_event_bins(plan->event_count));
}

/* Gives the number of bins of a condition. */
static double place_accumulators(mbg_job *job) {
  mbg_plan *plan = &job->plan;
  mbg_bin_layout *layout = &plan->layout;
  const bool states = mbg_job_collects(job, MBG_COLLECT_STATES | MBG_COLLECT_ENTROPY);
  const bool nodes = mbg_job_collects(job, MBG_COLLECT_NODES);
  const bool final = mbg_job_collects(job, MBG_COLLECT_FINAL);
  const bool internal = job->tracked_count > plan->output_count;
  const double series = plan->window_count + 1.0;
  const double state_count = ldexp(1, (int)fmin(plan->output_count, MOST_DENSE_OUTPUTS));
  const bool dense =
      job->follows_states && (states || (nodes && !internal)) && has_few_states(job, series);
  const bool dense_final = final && has_few_states(job, 1);

  double used = 0;
  layout->states = place(&used, dense, state_count * series);
  layout->nodes = place(&used, nodes && (internal || !dense), job->tracked_count * series);
  layout->entropy = place(&used, mbg_job_collects(job, MBG_COLLECT_ENTROPY), series);
  layout->hamming =
      place(&used, mbg_job_collects(job, MBG_COLLECT_HAMMING), (job->reference_count + 1) * series);
  layout->final_states = place(&used, dense_final, state_count);
  layout->final_nodes = place(&used, final && (internal || !dense_final), job->tracked_count);
  layout->settled = place(&used, true, 1);
  place_events(job, &used);
  /* An odd size keeps the batches' bins out of each other's cache sets. */
  layout->count = (uint32_t)fmin(used, INT32_MAX) | 1;
  const double histograms = (double)plan->event_count * plan->time_bin_count;
  const double bins = MBG_BATCHES * fmax(used, layout->count) + histograms;
  layout->per_condition = (uint32_t)fmin(bins, UINT32_MAX);

  if (states && !dense) keep_stays(job);
  keep_table(plan, MBG_TABLE_FINAL, final && !dense_final);
  keep_table(plan, MBG_TABLE_FIXED, mbg_job_collects(job, MBG_COLLECT_FIXED));
  keep_table(plan, MBG_TABLE_GRAPH, mbg_job_collects(job, MBG_COLLECT_GRAPH));
  plan->keeps_end_states = mbg_job_collects(job, MBG_COLLECT_END_STATES);
  plan->takes_snapshots = mbg_job_collects(job, MBG_COLLECT_SNAPSHOTS);
  plan->needs_entropy = layout->entropy != MBG_ABSENT;
  plan->follows_nodes = plan->stays.key_words || plan->tables[MBG_TABLE_GRAPH].slot_count ||
                        layout->nodes != MBG_ABSENT || layout->hamming != MBG_ABSENT;
  return bins;
}

/* Refuses what is already known not to fit. */
static mbg_status check_memory(const mbg_job *job, double bins, mbg_error *err) {
  const mbg_plan *plan = &job->plan;
  const double conditions = job->request->edits.count;
  const double nodes = mbg_job_collects(job, MBG_COLLECT_NODES) ? job->tracked_count : 0;
  const double series = nodes + plan->event_count / 2.0 +
                        (plan->layout.hamming != MBG_ABSENT ? job->reference_count + 1 : 0) +
                        (plan->needs_entropy ? 1.5 : 0);
  const double finals = (mbg_job_collects(job, MBG_COLLECT_FINAL) ? job->tracked_count : 0) +
                        plan->event_count * (plan->event_count + 3 + MBG_BATCHES / 2.0);
  const double end_states =
      mbg_job_collects(job, MBG_COLLECT_END_STATES) ? (double)plan->sample_count : 0;
  const double bytes = 8 * (bins + conditions * (2 * series * plan->window_count + finals)) +
                       conditions * end_states * plan->state_bytes;
  const double limit = job->request->memory_limit;
  if (bytes <= limit && bins + MBG_BATCHES < UINT32_MAX) return MBG_OK;
  return mbg_fail(err, MBG_ERR_LIMIT,
                  "The results need %.3g GB, and the memory limit is %.3g GB. Collect less, use "
                  "fewer outputs or a longer time_tick, or raise options(mabossgpu.memory_limit).",
                  bytes / 1e9, bytes <= limit ? 34 : limit / 1e9);
}

static void describe_network(mbg_job *job) {
  mbg_plan *plan = &job->plan;
  plan->uses_twister = job->settings.uses_twister;
  plan->channel_count = (uint32_t)job->circuit->channels.count;
  plan->input_words = mbg_words_for(mbg_input_count(job->circuit));
  plan->channel_words = mbg_words_for(plan->channel_count);
  plan->state_bytes = (plan->node_count + 7) / 8;
  mbg_count_roles(job);

  plan->sample_count = job->settings.sample_count;
}

void mbg_job_rewind(mbg_job *job) {
  mbg_plan *plan = &job->plan;
  const mbg_request *request = job->request;
  plan->seed = mbg_expand_seed(request->seed);
  plan->dose_seed = mbg_expand_seed(request->dose_seed);
  plan->substream = request->substream;
  plan->start_states = request->start.states;
  plan->start_count = request->start.count;
  plan->start_stride = request->start.differ_by_condition ? request->start.count : 0;
  job->first_condition = 0;
  job->conditions.count = 0;
}

bool mbg_has_same_layout(const mbg_request *planned, const mbg_request *request) {
  return planned->collect == request->collect && planned->sample_count == request->sample_count &&
         planned->elapsed == request->elapsed && planned->memory_limit == request->memory_limit &&
         planned->last_window_only == request->last_window_only &&
         planned->edits.count == request->edits.count;
}

mbg_status mbg_job_lay_out(mbg_job *job, mbg_error *err) {
  mbg_plan *plan = &job->plan;
  const mbg_setup *setup;
  MBG_TRY(mbg_model_evaluate(job->model, NULL, 0, &setup, err));
  job->settings = setup->settings;
  if (job->request->sample_count) job->settings.sample_count = job->request->sample_count;
  plan->node_count = job->circuit->node_count;
  job->nodes = mbg_alloc(plan->node_count, sizeof *job->nodes);
  if (!job->nodes) return mbg_no_memory(err, "plan the run");
  memcpy(job->nodes, setup->nodes, plan->node_count * sizeof *job->nodes);

  describe_network(job);
  MBG_TRY(mbg_plan_clock(job, setup, err));
  MBG_TRY(check_memory(job, place_accumulators(job), err));
  job->most_conditions = MBG_USUAL_CHUNK_BINS / plan->layout.per_condition;
  job->most_rate_runs = UINT32_MAX;
  if (!mbg_add_roles(job) ||
      !mbg_add_rate_table(&job->arena, job->circuit, &plan->channel_rates, &job->formula_values))
    return mbg_no_memory(err, "plan the run");
  return MBG_OK;
}
