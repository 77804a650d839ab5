#include "stats/summary.h"

#include <math.h>

#include "numeric/elementary.h"

bool mbg_summary_init(mbg_summary *summary, const mbg_recorder *recorder) {
  const mbg_job *job = recorder->job;
  const uint64_t samples = job->plan.sample_count;
  *summary = (mbg_summary){.job = job, .bins = recorder->bins};
  mbg_batching_init(&summary->batching, samples);
  const double node_batch_bytes = (double)job->request->edits.count * job->tracked_count *
                                  fmin((double)samples, MBG_BATCHES) *
                                  (double)mbg_count_size(samples);
  summary->results.is_dropped[MBG_RESULT_NODE_BATCHES] =
      mbg_job_collects(job, MBG_COLLECT_FINAL_BATCHES) &&
      node_batch_bytes > job->request->memory_limit;
  /* They are as large as the nodes' own table, and both must fit. */
  const double windows =
      (double)job->request->edits.count * job->tracked_count * job->plan.window_count;
  summary->results.is_dropped[MBG_RESULT_WINDOW_BATCHES] =
      mbg_job_collects(job, MBG_COLLECT_WINDOW_BATCHES) &&
      2 * MBG_WINDOW_BATCHES * windows > job->request->memory_limit;
  if (!job->plan.needs_entropy) return true;
  summary->entropy_changes = mbg_alloc(job->conditions.count * (job->plan.window_count + 1),
                                       sizeof *summary->entropy_changes);
  return summary->entropy_changes != NULL;
}

void mbg_summary_free(mbg_summary *summary) {
  mbg_results_free(&summary->results);
  free(summary->entropy_changes);
}

void mbg_add_entropy_terms(mbg_summary *summary) {
  double logarithms[MBG_ENTROPY_TERMS];
  for (uint32_t i = 0; i < MBG_ENTROPY_TERMS; i++)
    logarithms[i] = mbg_log_of_normal(summary->terms[i].prob, 0);
  for (uint32_t i = 0; i < summary->term_count; i++) {
    const mbg_entropy_term term = summary->terms[i];
    const double bits = -term.prob * logarithms[i] * MBG_LOG2_E;
    const uint64_t fixed = bits > 0 ? (uint64_t)(int64_t)(bits * mbg_power_of_two(MBG_H_BITS)) : 0;
    summary->entropy_changes[term.first] += fixed;
    summary->entropy_changes[term.end] -= fixed;
  }
  summary->term_count = 0;
}

void mbg_put_span(mbg_summary *summary, uint32_t condition, const mbg_batch_sums *batches,
                  mbg_window_span span) {
  if (!batches->active || span.length == 0) return;
  const mbg_estimate prob = mbg_estimate_of(&summary->batching, batches, MBG_TIME_BITS);
  if (summary->entropy_changes) mbg_add_entropy(summary, condition, prob.mean, span);
  if (!mbg_job_collects(summary->job, MBG_COLLECT_STATES)) return;
  mbg_put_integer(&summary->results, MBG_STATES_WINDOW, span.window + 1);
  mbg_put_integer(&summary->results, MBG_STATES_LENGTH, span.length);
  mbg_put_real(&summary->results, MBG_STATES_PROB, prob.mean);
  mbg_put_real(&summary->results, MBG_STATES_SE, prob.se);
  summary->span_count++;
}

void mbg_end_state(mbg_summary *summary, uint32_t condition, const uint32_t *state) {
  mbg_put_condition(summary, MBG_STATES_CONDITION, condition);
  mbg_put_state(&summary->results, MBG_STATES_BITS, state, summary->job->plan.state_bytes);
  mbg_put_integer(&summary->results, MBG_STATES_SPANS, summary->span_count);
  summary->span_count = 0;
}

void mbg_put_final_state(mbg_summary *summary, uint32_t condition, const uint32_t *state,
                         const mbg_batch_sums *counts) {
  mbg_results *results = &summary->results;
  uint8_t batches[MBG_BATCHES];
  uint64_t total = 0, batch_counts[MBG_BATCHES];
  uint32_t used = 0;
  for (uint64_t left = counts->active; left; left &= left - 1, used++) {
    batches[used] = (uint8_t)__builtin_ctzll(left);
    total += batch_counts[used] = counts->sums[batches[used]];
  }
  mbg_put_condition(summary, MBG_FINAL_CONDITION, condition);
  mbg_put_state(results, MBG_FINAL_BITS, state, summary->job->plan.state_bytes);
  mbg_put_real(results, MBG_FINAL_COUNT, (double)total);
  if (!mbg_job_collects(summary->job, MBG_COLLECT_FINAL_BATCHES)) return;
  mbg_put_integer(results, MBG_FINAL_BATCHES, used);
  mbg_put(results, MBG_FINAL_BATCH, batches, used);
  mbg_put_counts(results, MBG_FINAL_BATCH_COUNT, batch_counts, used,
                 summary->job->plan.sample_count);
}

void mbg_put_final_node(mbg_summary *summary, const uint64_t counts[MBG_BATCHES]) {
  const uint64_t samples = summary->job->plan.sample_count;
  uint64_t total = 0;
  for (uint32_t batch = 0; batch < MBG_BATCHES; batch++) total += counts[batch];
  mbg_put_real(&summary->results, MBG_FINAL_NODES_COUNT, (double)total);
  if (mbg_job_collects(summary->job, MBG_COLLECT_FINAL_BATCHES))
    mbg_put_counts(&summary->results, MBG_NODE_BATCHES_COUNT, counts,
                   samples < MBG_BATCHES ? samples : MBG_BATCHES, samples);
}
