/* request.h: what a caller asks of a run, beyond the model. Its arrays belong to the caller. */
#ifndef MBG_PLAN_REQUEST_H
#define MBG_PLAN_REQUEST_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "circuit/function.h"

enum { MBG_MAX_WINDOWS = 1000000, MBG_MAX_SUBSTREAM = (1 << 24) - 1 };

typedef enum {
  MBG_COLLECT_STATES = 1 << 0,
  MBG_COLLECT_NODES = 1 << 1,
  MBG_COLLECT_ENTROPY = 1 << 2,
  MBG_COLLECT_FINAL = 1 << 3,
  MBG_COLLECT_FIXED = 1 << 4,
  MBG_COLLECT_INTERNAL_NODES = 1 << 5,
  MBG_COLLECT_END_STATES = 1 << 6,
  MBG_COLLECT_HAMMING = 1 << 7,
  MBG_COLLECT_GRAPH = 1 << 8,
  MBG_COLLECT_FINAL_BATCHES = 1 << 9,   /* each final state's and node's count in each batch */
  MBG_COLLECT_WINDOW_BATCHES = 1 << 10, /* how groups of batches deviate from each node's series */
  MBG_COLLECT_SNAPSHOTS = 1 << 11,      /* nodes' series hold each window's end, not its mean */
  MBG_COLLECT_EVENTS = 1 << 12,
} mbg_collect;

/* By bit, as users give them. */
enum { MBG_COLLECT_KINDS = 13 };
extern const char *const mbg_collect_names[MBG_COLLECT_KINDS];

enum {
  MBG_COLLECT_WINDOWED = MBG_COLLECT_STATES | MBG_COLLECT_NODES | MBG_COLLECT_ENTROPY |
                         MBG_COLLECT_HAMMING | MBG_COLLECT_EVENTS
};

/* A value for each condition; NaN leaves the model as it is. */
typedef struct {
  const char *name;
  uint32_t target; /* a variable or a node */
  const double *values;
} mbg_edit_column;

typedef struct {
  mbg_edit_column *columns;
  uint32_t count;
} mbg_edit_columns;

/* How the conditions differ from the model. A plain run is one condition with no edit. */
typedef struct {
  uint32_t count;
  bool is_screen;
  uint32_t first_row; /* what messages call the first condition */
  /* Mutations, sorted by condition. Conditions and nodes count from 1, as in R. */
  size_t held_count;
  const int32_t *held_conditions;
  const int32_t *held_nodes;
  const int32_t *held_on;
  mbg_edit_columns variables;
  mbg_edit_columns start_probs;
  mbg_edit_columns doses;
  mbg_edit_columns factors[2]; /* on the rates of nodes, by mbg_direction */
} mbg_edits;

/* Whole states to start from, each a bit for every node. */
typedef struct {
  const uint8_t *states; /* NULL if there are none */
  uint64_t count;        /* for each condition */
  bool differ_by_condition;
  const int32_t *is_taken; /* by node; the others start as the model says */
} mbg_start_states;

typedef struct {
  uint32_t collect;
  uint64_t sample_count; /* in place of the model's, unless it is 0 */
  uint64_t seed;
  uint64_t dose_seed; /* chooses the treated cells; a continuation keeps its first run's */

  uint32_t substream; /* continuations, members of an ensemble: each has its own random numbers */
  double elapsed;     /* the model's time at which a continuation begins */
  bool last_window_only;
  bool only_checks;           /* it stops before it would simulate */
  uint64_t trace_count;       /* how many trajectories of each condition are listed flip by flip */
  double memory_limit;        /* in bytes */
  const mbg_function *events; /* with MBG_COLLECT_EVENTS */
  uint32_t event_count;
  mbg_edits edits;
  mbg_start_states start;
} mbg_request;

#endif
