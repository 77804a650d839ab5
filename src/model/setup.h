/* setup.h: the numbers that a model's configuration comes to. */
#ifndef MBG_SETUP_H
#define MBG_SETUP_H
#include <stdbool.h>
#include <stdint.h>

#define MBG_MAX_SAMPLES UINT64_C(1000000000000)
#define MBG_NO_GROUP UINT32_MAX
#define MBG_NO_LEVEL UINT32_MAX

typedef struct {
  double time_tick;
  double max_time;
  uint64_t sample_count;
  bool discrete_time;
  bool uses_twister;
  uint64_t statdist_traj_count;
} mbg_settings;

typedef enum { MBG_UNSET = -1, MBG_OFF = 0, MBG_ON = 1 } mbg_level;

typedef struct {
  /* The joint group that draws the node's initial value, or MBG_NO_GROUP: then the node starts
   * on with probability `start_prob`, on its own. */
  uint32_t group;
  double start_prob;
  mbg_level held; /* a mutation; it overrides the initial state and any schedule */
  double dose;    /* the share of cells in which a drug knocks it out, whatever else is set */
  /* Its neighbours in a multi-valued component, or MBG_NO_LEVEL: see levels.h. */
  uint32_t level_below;
  uint32_t level_above;
  mbg_level refstate;
  bool is_start_edited;
  bool is_internal;
  bool in_graph;
} mbg_node_setup;

/* A joint initial state. It sets only those of its nodes whose `group` still names it. */
typedef struct {
  uint32_t node_count;
  const uint32_t *nodes;
  uint32_t row_count;
  const double *probs;   /* one per row; they sum to 1 */
  const uint8_t *values; /* row by row, 0 or 1 */
} mbg_start_group;

/* A group of cells in a pop_istate. A population gets it if that statement's uniform number is from
 * `low` to below `high`. */
typedef struct {
  uint32_t statement; /* its number among the pop_istate statements */
  double low;
  double high;
  double count;
  uint32_t node_count;
  const uint32_t *nodes;
  const uint8_t *values;
} mbg_founders;

typedef struct {
  double time;
  uint32_t node;
  double prob; /* of being set on, in [0, 1]; NaN leaves the node alone */
} mbg_schedule_entry;

typedef struct {
  mbg_settings settings;
  const double *variables; /* by variable number */
  const mbg_node_setup *nodes;
  uint32_t group_count;
  const mbg_start_group *groups;
  uint32_t component_count; /* the last groups are those of the multi-valued components */
  /* Sorted by time, then node. Which entries exist does not depend on the variables. */
  uint32_t schedule_count;
  const mbg_schedule_entry *schedule;
  uint32_t founder_count;
  const mbg_founders *founders;
} mbg_setup;

#endif
