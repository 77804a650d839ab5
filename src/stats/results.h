/* results.h: the tables that a run gives, as columns. R/result.R describes what they mean. */
#ifndef MBG_STATS_RESULTS_H
#define MBG_STATS_RESULTS_H
#include <stdint.h>
#include <string.h>

#include "base/alloc.h"
#include "device/copy.h"
#include "plan/plan.h"

typedef enum {
  MBG_COLUMN_BYTE,
  MBG_COLUMN_INTEGER,
  MBG_COLUMN_REAL,
  MBG_COLUMN_COUNT_OF, /* a batch's trajectories, in mbg_count_size() bytes */
  MBG_COLUMN_STATE     /* a bit for each node */
} mbg_column_type;

/* A table's columns stand together. */
#define MBG_COLUMNS(X)                                                                             \
  X(STATES, CONDITION, states, condition, INTEGER)                                                 \
  X(STATES, BITS, states, bits, STATE)                                                             \
  X(STATES, SPANS, states, spans, INTEGER)                                                         \
  X(STATES, WINDOW, states, window, INTEGER)                                                       \
  X(STATES, LENGTH, states, length, INTEGER)                                                       \
  X(STATES, PROB, states, prob, REAL)                                                              \
  X(STATES, SE, states, se, REAL)                                                                  \
  X(STATES, CHANGES, states, changes, BYTE)                                                        \
  X(STATES, CHANGE, states, change, INTEGER)                                                       \
  X(NODES, PROB, nodes, prob, REAL)                                                                \
  X(NODES, SE, nodes, se, REAL)                                                                    \
  X(WINDOW_BATCHES, DEVIATION, window_batches, deviation, BYTE)                                    \
  X(ENTROPY, TH, entropy, TH, REAL)                                                                \
  X(ENTROPY, TH_SE, entropy, TH_se, REAL)                                                          \
  X(ENTROPY, H, entropy, H, REAL)                                                                  \
  X(HAMMING, PROB, hamming, prob, REAL)                                                            \
  X(HAMMING, SE, hamming, se, REAL)                                                                \
  X(FINAL, CONDITION, final_states, condition, INTEGER)                                            \
  X(FINAL, BITS, final_states, bits, STATE)                                                        \
  X(FINAL, COUNT, final_states, count, REAL)                                                       \
  X(FINAL, BATCHES, final_states, batches, INTEGER)                                                \
  X(FINAL, BATCH, final_states, batch, BYTE)                                                       \
  X(FINAL, BATCH_COUNT, final_states, batch_count, COUNT_OF)                                       \
  X(FINAL_NODES, COUNT, final_nodes, count, REAL)                                                  \
  X(NODE_BATCHES, COUNT, node_batches, count, COUNT_OF)                                            \
  X(SETTLED, COUNT, settled, count, REAL)                                                          \
  X(FIXED, CONDITION, fixed, condition, INTEGER)                                                   \
  X(FIXED, BITS, fixed, bits, STATE)                                                               \
  X(FIXED, COUNT, fixed, count, REAL)                                                              \
  X(GRAPH, CONDITION, graph, condition, INTEGER)                                                   \
  X(GRAPH, FROM, graph, from, STATE)                                                               \
  X(GRAPH, TO, graph, to, STATE)                                                                   \
  X(GRAPH, COUNT, graph, count, REAL)                                                              \
  X(GRAPH, DURATION, graph, duration, REAL)                                                        \
  X(END_STATES, BITS, end_states, bits, STATE)                                                     \
  X(TRACES, CONDITION, traces, condition, INTEGER)                                                 \
  X(TRACES, TRAJECTORY, traces, trajectory, INTEGER)                                               \
  X(TRACES, TIME, traces, time, REAL)                                                              \
  X(TRACES, BITS, traces, bits, STATE)                                                             \
  X(TRACES, TH, traces, th, REAL)                                                                  \
  X(EVENT_WINDOWS, COUNT, event_windows, count, REAL)                                              \
  X(EVENT_ORDER, COUNT, event_order, count, REAL)                                                  \
  X(EVENT_TIMES, MEAN, event_times, mean, REAL)                                                    \
  X(EVENT_TIMES, SE, event_times, se, REAL)                                                        \
  X(EVENT_TIMES, MEDIAN, event_times, median, REAL)                                                \
  X(EVENT_TIMES, BATCH_COUNT, event_times, batch_count, COUNT_OF)

#define MBG_COLUMN_ID(TABLE, COLUMN, table, column, type) MBG_##TABLE##_##COLUMN,
typedef enum { MBG_COLUMNS(MBG_COLUMN_ID) MBG_COLUMN_TOTAL } mbg_column;

typedef enum {
  MBG_RESULT_STATES,
  MBG_RESULT_NODES,
  MBG_RESULT_WINDOW_BATCHES,
  MBG_RESULT_ENTROPY,
  MBG_RESULT_HAMMING,
  MBG_RESULT_FINAL,
  MBG_RESULT_FINAL_NODES,
  MBG_RESULT_NODE_BATCHES,
  MBG_RESULT_SETTLED,
  MBG_RESULT_FIXED,
  MBG_RESULT_GRAPH,
  MBG_RESULT_END_STATES,
  MBG_RESULT_TRACES,
  MBG_RESULT_EVENT_WINDOWS,
  MBG_RESULT_EVENT_ORDER,
  MBG_RESULT_EVENT_TIMES,
  MBG_RESULT_TOTAL
} mbg_result_table;

typedef struct {
  mbg_result_table table;
  const char *table_name;
  const char *name;
  mbg_column_type type;
} mbg_column_info;

extern const mbg_column_info mbg_columns[MBG_COLUMN_TOTAL];

/* Empty when zeroed. A table that outgrew the memory is dropped, and takes no more rows. */
typedef struct {
  MBG_ARRAY(uint8_t) columns[MBG_COLUMN_TOTAL];
  /* A long column is not joined until it is handed over: these parts of it come first. */
  MBG_ARRAY(mbg_bytes) parts[MBG_COLUMN_TOTAL];
  bool is_dropped[MBG_RESULT_TOTAL];
} mbg_results;

void mbg_results_empty(mbg_results *results, uint32_t column);

/* Moves a column of `from`, which has no parts, to the end of the same one in `results`. */
void mbg_results_append(mbg_results *results, mbg_results *from, mbg_column column);

/* In bytes. */
size_t mbg_column_size(const mbg_results *results, uint32_t column);
void mbg_copy_column(const mbg_results *results, uint32_t column, void *to, uint32_t threads);

void mbg_results_drop(mbg_results *results, mbg_result_table table);

/* Drops the table if it is larger than `limit` bytes. */
void mbg_results_limit(mbg_results *results, mbg_result_table table, double limit);

/* Whether a table of a size that was allowed for is dropped; only a refused allocation does so. */
bool mbg_lacks_fixed_tables(const mbg_results *results);

void mbg_results_free(mbg_results *results);

/* Room for `size` more bytes in a column, or NULL if its table is dropped. */
uint8_t *mbg_results_grow(mbg_results *results, mbg_column column, size_t size);

static inline void mbg_put(mbg_results *results, mbg_column column, const void *value,
                           size_t size) {
  const size_t used = results->columns[column].count;
  if (used + size <= results->columns[column].capacity) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a capacity implies items */
    memcpy(results->columns[column].items + used, value, size);
    results->columns[column].count += size;
    return;
  }
  uint8_t *room = mbg_results_grow(results, column, size);
  if (room) memcpy(room, value, size);
}

static inline void mbg_put_integer(mbg_results *results, mbg_column column, uint32_t value) {
  mbg_put(results, column, &value, sizeof value);
}

static inline void mbg_put_real(mbg_results *results, mbg_column column, double value) {
  mbg_put(results, column, &value, sizeof value);
}

/* Counts in batches are most of a screen's result, so they take a byte, an integer or a double. */
static inline size_t mbg_count_size(uint64_t sample_count) {
  return sample_count <= UINT8_MAX * MBG_BATCHES ? 1 : sample_count <= INT32_MAX ? 4 : 8;
}

void mbg_put_counts(mbg_results *results, mbg_column column, const uint64_t *counts, size_t length,
                    uint64_t sample_count);

/* The first `size` bytes of a bitset, lowest first. */
void mbg_put_state(mbg_results *results, mbg_column column, const uint32_t *bitset, uint32_t size);

#endif
