/* summary.h: turns the sums of the batches into rows of results. Dense bins, records and stays
 * all come through here, so they give the same numbers. */
#ifndef MBG_STATS_SUMMARY_H
#define MBG_STATS_SUMMARY_H
#include "stats/recorder.h"
#include "stats/results.h"
#include "stats/spans.h"

/* A logarithm is a long chain of operations, so several wait to be taken together. */
typedef struct {
  double prob;
  uint32_t first; /* these two are places in `entropy_changes` */
  uint32_t end;
} mbg_entropy_term;

enum { MBG_ENTROPY_TERMS = 128 };

/* One thread's partition of a chunk's results. */
typedef struct {
  const mbg_job *job;
  uint64_t *bins;
  mbg_results results;
  mbg_batching batching;
  /* H in fixed point, by condition: window_count + 1 changes from one window to the next. */
  uint64_t *entropy_changes;
  mbg_entropy_term terms[MBG_ENTROPY_TERMS];
  uint32_t term_count;
  uint32_t span_count; /* of the state being written */
} mbg_summary;

enum { MBG_H_BITS = 56 };

/* False if memory runs out. */
bool mbg_summary_init(mbg_summary *summary, const mbg_recorder *recorder);
void mbg_summary_free(mbg_summary *summary);

/* Adds the waiting terms to `entropy_changes`. Call it once more after the last. */
void mbg_add_entropy_terms(mbg_summary *summary);

/* An output state has this probability in a span. Conditions count within the chunk. */
static inline void mbg_add_entropy(mbg_summary *summary, uint32_t condition, double prob,
                                   mbg_window_span span) {
  const uint32_t first = condition * (summary->job->plan.window_count + 1) + span.window;
  summary->terms[summary->term_count++] = (mbg_entropy_term){prob, first, first + span.length};
  if (summary->term_count == MBG_ENTROPY_TERMS) mbg_add_entropy_terms(summary);
}

/* An output state has these sums in a span. After its spans or its changes comes mbg_end_state().
 */
void mbg_put_span(mbg_summary *summary, uint32_t condition, const mbg_batch_sums *batches,
                  mbg_window_span span);
void mbg_end_state(mbg_summary *summary, uint32_t condition, const uint32_t *state);

void mbg_put_final_state(mbg_summary *summary, uint32_t condition, const uint32_t *state,
                         const mbg_batch_sums *counts);

void mbg_put_final_node(mbg_summary *summary, const uint64_t counts[MBG_BATCHES]);

static inline void mbg_put_condition(mbg_summary *summary, mbg_column column, uint32_t condition) {
  mbg_put_integer(&summary->results, column, summary->job->first_condition + condition + 1);
}

/* Summarises one of `parts` parts of a condition's bins. False if memory runs out. */
bool mbg_summarise_bins(mbg_summary *summary, uint32_t condition, uint32_t part, uint32_t parts);

/* From the first bin of a condition. */
void mbg_summarise_events(mbg_summary *summary, const uint64_t *bins);

/* Summarises and empties the buckets from `first` to before `end`. */
void mbg_summarise_states(mbg_summary *summary, mbg_state_store *store, uint32_t first,
                          uint32_t end);

/* Summarises a merged bucket. */
void mbg_summarise_bucket(mbg_summary *summary, mbg_table_kind kind, const mbg_bucket *bucket);

#endif
