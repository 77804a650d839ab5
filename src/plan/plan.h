/* plan.h: all that a back end needs to simulate some conditions, as plain data.
 *
 * Its tables lie in one arena and are named by their offsets. An "input bitset" has a bit for each
 * input of the circuit, and a "channel bitset" one for each channel. */
#ifndef MBG_PLAN_PLAN_H
#define MBG_PLAN_PLAN_H

#include "base/bitset.h"
#include "numeric/fixed_point.h"
#include "numeric/seed.h"

/* Batch means: trajectory i belongs to batch i % MBG_BATCHES, and the spread between batches gives
 * the standard errors. */
enum { MBG_BATCHES = 64 };
/* Time courses keep coarser batches, for the scores that compare them. */
enum { MBG_WINDOW_BATCHES = 16 };

/* One channel that a drug closes in the cells that it treats. A node's first channel has the node's
 * own number, and that node is also turned off. */
typedef struct {
  uint32_t drug; /* entries of one drug share a draw */
  uint32_t prob;
  uint32_t channel;
} mbg_dose;

/* Where a condition's tables lie in the arena. */
typedef struct {
  uint32_t factors;   /* doubles at 2 * channel + direction, or MBG_ABSENT if all are 1 */
  uint32_t constants; /* doubles */
  uint32_t held;      /* two input bitsets: the held nodes, then those held on */
  uint32_t bernoulli; /* see start.h for this and the next two */
  uint32_t groups;
  uint32_t doses;
  uint32_t entry_probs; /* of each schedule entry; MBG_ABSENT leaves its node alone */
} mbg_condition;

typedef enum { MBG_TABLE_FINAL, MBG_TABLE_FIXED, MBG_TABLE_GRAPH, MBG_TABLE_COUNT } mbg_table_kind;

/* A hash table of records (see stats/table.h), followed by room for those that found no slot. */
typedef struct {
  uint32_t *words;
  uint32_t slot_count; /* a power of two, or 0 if the table is not kept */
  uint32_t spill_count;
  uint32_t key_words;
  uint32_t mask; /* the offset of the input bitset that a key keeps */
} mbg_table;

/* See stats/stays.h. Its sizes count stays. */
typedef struct {
  uint64_t *words;
  uint32_t key_words; /* of 64 bits, or 0 if the log is not kept */
  uint32_t batches;   /* those below this are logged */
  uint32_t pause_at;
  uint32_t capacity;
} mbg_stay_log;

enum { MBG_KEY_CONDITION_BITS = 24 };

/* What trajectories tell their back end. An item is condition * sample_count + trajectory. */
typedef struct {
  uint64_t next_item;
  uint64_t flips;
  uint64_t failed_item; /* plus 1 */
  uint32_t must_pause;  /* a table or the log needs emptying, or there is an error */
  uint32_t unfinished;
  uint32_t stays_used;
  uint32_t slots_used[MBG_TABLE_COUNT];
  uint32_t spills_used[MBG_TABLE_COUNT];
} mbg_control;

/* Where the accumulators lie among the bins of one batch; each is MBG_ABSENT unless it is kept. A
 * series has window_count + 1 bins. */
typedef struct {
  uint32_t states;  /* a series for each output state, if there are few */
  uint32_t nodes;   /* a series for each tracked node, unless `states` implies them */
  uint32_t entropy; /* one series */
  uint32_t hamming; /* a series for each distance */
  uint32_t final_states;
  uint32_t final_nodes;
  uint32_t settled;
  uint32_t events; /* see event_bins.h */
  uint32_t count;
  uint32_t per_condition; /* its batches, then a histogram of times for each event */
} mbg_bin_layout;

typedef struct {
  const uint32_t *arena;
  const mbg_condition *conditions;
  const void *method_conditions; /* what the method has added for each of them */
  mbg_control *control;
  uint64_t *bins; /* by condition, then batch */
  mbg_table tables[MBG_TABLE_COUNT];
  mbg_stay_log stays;

  /* Whole states of `state_bytes` each. Trajectory i of condition c starts from number
   * c * start_stride + i % start_count, and leaves its last state at its item. */
  const uint8_t *start_states;
  uint8_t *end_states;
  uint64_t start_count;
  uint64_t start_stride;

  uint64_t sample_count;
  uint64_t item_count;
  uint64_t last_time;         /* the latest at which a node may flip */
  uint64_t first_window_time; /* where the first window begins */
  double time_scale;          /* the mean wait at a total rate of 1 */
  mbg_seed seed;
  mbg_seed dose_seed;
  uint32_t substream;

  uint32_t node_count;
  uint32_t channel_count;
  uint32_t input_words;
  uint32_t channel_words;
  uint32_t state_bytes;
  uint32_t output_count;
  uint32_t window_count;
  uint32_t entry_count;
  uint32_t event_count;
  uint32_t time_bin_count; /* of an event's histogram */
  uint32_t duration_shift; /* keeps sums of times within 64 bits */
  uint32_t bin_copies;     /* a mask: copies of a lone condition's bins ease contention */
  uint32_t fixed_copies;   /* the same for a fixed point's record */
  mbg_bin_layout layout;

  /* Offsets. */
  uint32_t channel_nodes;   /* by channel */
  uint32_t channel_rates;   /* see circuit/formula.h */
  uint32_t output_channels; /* a channel bitset */
  uint32_t output_nodes;    /* a list */
  uint32_t output_bits;     /* by node: its bit in the number of a dense output state */
  uint32_t output_ranks;    /* by node, or MBG_ABSENT */
  uint32_t tracked;         /* an input bitset: the nodes whose probabilities are reported */
  uint32_t tracked_ranks;   /* by node, or MBG_ABSENT */
  uint32_t watched;         /* an input bitset: the nodes whose flips change an accumulator */
  uint32_t reference;       /* two input bitsets: the reference nodes, then those that are on */
  uint32_t method_tables;   /* what the method has added for all conditions */
  uint32_t entry_times;     /* of the schedule, 64-bit, then `last_time` */
  uint32_t entry_nodes;

  bool is_discrete;
  bool uses_twister; /* in place of Philox */
  bool has_doses;
  bool keeps_end_states;
  bool needs_entropy;
  bool follows_nodes; /* a flip changes more than the dense series of output states */
  bool takes_snapshots;
  bool shares_bins; /* among threads of the CPU */
} mbg_plan;

/* A kernel is compiled for one network, so its bitsets have a fixed size and stay in registers;
 * only a long state does not. What most runs never do is compiled only for a plan that needs it. */
#ifdef __CUDACC__
#define MBG_INPUT_WORDS(plan) ((uint32_t)INPUT_WORDS)
#define MBG_CHANNEL_WORDS(plan) ((uint32_t)CHANNEL_WORDS)
#define MBG_CHANNELS(plan) CHANNELS
#define MBG_EVENTS(plan) EVENTS
#define MBG_HAS_LATER_CHANNELS (CHANNELS > NODES)
#define MBG_HAS_FORMULAS HAS_FORMULAS
#define MBG_OPTIONAL(test) (HAS_OPTIONAL && (test))
#define MBG_STATE_IN_REGISTERS (UNROLLED_INPUTS > 1)
#define MBG_EACH_INPUT _Pragma("unroll UNROLLED_INPUTS")
#define MBG_EACH_WORD _Pragma("unroll UNROLLED_WORDS")
#else
#define MBG_INPUT_WORDS(plan) ((plan)->input_words)
#define MBG_CHANNEL_WORDS(plan) ((plan)->channel_words)
#define MBG_CHANNELS(plan) ((plan)->channel_count)
#define MBG_EVENTS(plan) ((plan)->event_count)
#define MBG_HAS_LATER_CHANNELS true
#define MBG_HAS_FORMULAS true
#define MBG_OPTIONAL(test) (test)
#define MBG_STATE_IN_REGISTERS false
#define MBG_EACH_INPUT
#define MBG_EACH_WORD
#endif

/* Whether any test inside MBG_OPTIONAL() holds. */
MBG_INLINE bool mbg_needs_optional(const mbg_plan *plan) {
  return plan->follows_nodes || plan->entry_count || plan->start_states || plan->keeps_end_states ||
         plan->first_window_time || plan->uses_twister || plan->takes_snapshots ||
         plan->tables[MBG_TABLE_FINAL].slot_count || plan->layout.final_nodes != MBG_ABSENT;
}

/* The factor 0 closes a channel, whatever its rate. */
MBG_INLINE double mbg_times_factor(double rate, double factor) {
  return factor == 0 ? 0 : rate * factor;
}

MBG_INLINE double mbg_scaled_rate(const uint32_t *arena, uint32_t factors, uint32_t at,
                                  double rate) {
  if (factors == MBG_ABSENT) return rate;
  return mbg_times_factor(rate, ((const mbg_arena_double *)(arena + factors))[at]);
}

MBG_INLINE void mbg_copy_inputs(const mbg_plan *plan, uint32_t *to, const uint32_t *from) {
  MBG_EACH_INPUT
  for (uint32_t w = 0; w < MBG_INPUT_WORDS(plan); w++) to[w] = from[w];
}

MBG_INLINE void mbg_copy_channels(const mbg_plan *plan, uint32_t *to, const uint32_t *from) {
  MBG_EACH_WORD
  for (uint32_t w = 0; w < MBG_CHANNEL_WORDS(plan); w++) to[w] = from[w];
}

#endif
