/* plan.h: all that a back end needs to simulate populations, as plain data.
 *
 * A trajectory keeps a slot for each state that its cells are in. All that a state alone decides is
 * worked out once, as the slot's features. The first features are the rates of its own reactions,
 * which count no cells. A coupled reaction's rate reads some features and some counts. */
#ifndef MBG_POPULATION_PLAN_H
#define MBG_POPULATION_PLAN_H
#include "numeric/seed.h"

/* Rates are kept times this, so that instant ones add up without overflow. */
#define MBG_RATE_SCALE 2.938735877055719e-39

/* An mbg_op on places among a lane's values. A node's operand is a bit of the state, and a
 * variable's is a feature. */
typedef struct {
  uint32_t op;
  uint32_t result;
  uint32_t operands[3];
} mbg_routine_step;

typedef struct {
  uint32_t first; /* of the operations */
  uint32_t end;
  uint32_t result;
} mbg_routine;

/* An outcome is the number of the node that flips, or the node count plus that of a fate. */
typedef struct {
  uint32_t outcome;
  uint32_t guard;       /* the feature that says whether a cell can react at all */
  uint32_t first_input; /* in `lists`: the features that its rate reads */
  uint32_t end_input;
  uint64_t counts; /* bit i % 64 for each count i that it reads */
  mbg_routine rate;
} mbg_coupled_reaction;

typedef struct {
  uint32_t node;
  uint32_t daughter;
  mbg_routine value;
} mbg_inheritance;

typedef struct {
  uint32_t first_item;
  uint32_t end_item;
  uint32_t is_death;
} mbg_plan_fate;

/* It applies if the uniform number `draw` is from `low` to below `high`. It then adds `count` cells
 * with its bits and those gathered so far or, with no count, only gathers its bits. */
typedef struct {
  uint32_t draw;
  uint32_t low;
  uint32_t high;
  uint32_t count;
} mbg_founding;

/* At `time`, each cell in which `bit` is `from` has it flipped with the probability `prob`. */
typedef struct {
  double time;
  uint32_t bit;
  uint32_t from;
  uint32_t prob;
  uint32_t unless; /* a bit that spares a cell, or MBG_ABSENT */
  uint32_t clears; /* another that it turns off, or MBG_ABSENT */
  uint32_t stream;
} mbg_treatment;

typedef struct {
  uint32_t first_founding;
  uint32_t end_founding;
  uint32_t first_treatment;
  uint32_t end_treatment;
} mbg_arm;

/* The model and the conditions. A state has a bit for each node, and then a marker for each dosed
 * node, which is on in the lineages that the drug works in. */
typedef struct {
  const mbg_routine_step *operations;
  const mbg_routine *features;
  const mbg_coupled_reaction *coupled;
  const mbg_plan_fate *fates;
  const mbg_inheritance *items;
  const uint32_t *lists; /* see the four offsets below */
  const mbg_arm *arms;
  const double *constants; /* by condition */
  const uint32_t *held;    /* by condition, a state of the mutated nodes */
  const mbg_founding *foundings;
  const uint32_t *founding_bits;
  const mbg_treatment *treatments;

  uint32_t own_outcomes; /* by own reaction */
  uint32_t count_tests;  /* by count: the feature that says whether a cell is counted */
  uint32_t readers;      /* by bit, and one more: where the features that read it begin */
  uint32_t masks;        /* two states: the outputs, and the nodes whose cells are counted */

  uint32_t node_count;
  uint32_t state_words; /* at least 2, which a record's key needs */
  uint32_t own_count;
  uint32_t coupled_count;
  uint32_t feature_count;
  /* A lane's values are the constants, the counts, the counts as last seen, and then the rest. */
  uint32_t constant_count;
  uint32_t count_count;
  uint32_t value_count;
  mbg_routine custom_output;
} mbg_population_rules;

/* What a record adds to. */
typedef enum {
  MBG_TALLY_STATES,
  MBG_TALLY_SIZES,
  MBG_TALLY_CUSTOM,
  MBG_TALLY_POPULATIONS, /* only a census fills this */
  MBG_TALLY_COUNT,
  MBG_RECORD_SERIES = MBG_TALLY_COUNT,
  MBG_RECORD_CHANGE, /* `amount` is the time's bits, and `condition` the change in a state's cells
                      */
} mbg_record_kind;

/* A square is split in two, so that each part times a time fits 64 bits. The tracked nodes follow.
 */
typedef enum {
  MBG_SERIES_SIZE,
  MBG_SERIES_EXTINCT,
  MBG_SERIES_SQUARE_LOW,
  MBG_SERIES_SQUARE_HIGH,
  MBG_SERIES_NODES
} mbg_series;

enum { MBG_SQUARE_BITS = 27, MBG_MOST_CELLS = 100000000, MBG_RECORD_PARTS = 64 };

/* An integral over a window, in the fixed point of times. Its key lies in another array. The window
 * after the last stands for the instant max_time. */
typedef struct {
  uint64_t amount;
  uint32_t condition;
  uint32_t window;
  uint8_t kind;
  uint8_t batch;
  uint8_t part; /* records of different parts never add to the same sum */
} mbg_area_record;

typedef struct {
  uint64_t area; /* of its cells in this window, if they stay until its end */
  double rate;   /* of a cell's own reactions */
  uint32_t count;
} mbg_slot;

/* A class is the slots in which a coupled reaction has one rate, as a tree of partial sums. Class 0
 * has all slots, for their own reactions. */
typedef struct {
  double weight;
  double rate;
  uint32_t pool; /* 0, or 1 more than its coupled reaction */
  uint32_t root;
  uint32_t members;
  uint32_t is_stale;
} mbg_class;

/* A slot's place in its class of one pool. */
typedef struct {
  double own;
  double below[2];
  uint32_t children[2];
  uint32_t above; /* twice the parent, plus the side; MBG_ABSENT at the root */
  uint32_t group; /* its class, or MBG_ABSENT */
} mbg_class_link;

typedef enum {
  MBG_LANE_IDLE,
  MBG_LANE_BUSY,
  MBG_LANE_DONE,
  MBG_LANE_LOG_FULL,
  MBG_LANE_CRAMPED,       /* it needs more slots */
  MBG_LANE_NEGATIVE_RATE, /* these are failures */
  MBG_LANE_NAN_RATE,
  MBG_LANE_STALLED,
  MBG_LANE_CROWDED,
} mbg_lane_status;

typedef struct {
  double wait; /* at a total rate of 1 */
  uint32_t words[3];
} mbg_event_random;

/* One trajectory at a time. Its times are in ticks. */
typedef struct {
  uint64_t trajectory;
  uint64_t draws;
  uint64_t events; /* of all its trajectories */
  uint64_t stalls; /* events in a row that took no time */
  uint64_t areas[MBG_SERIES_NODES];
  double time;
  double due; /* of the next event; negative until that is drawn */
  double last_event;
  double total_rate;
  double custom_value;
  mbg_event_random random;
  mbg_event_random random_ahead;
  uint32_t condition;
  uint32_t loaded; /* 1 more than the condition whose constants it has */
  uint32_t window;
  uint32_t treatment;
  uint32_t size;
  uint32_t size_since;
  uint32_t custom_since;
  uint32_t used; /* slots, of which `living` have cells */
  uint32_t living;
  uint32_t class_count;
  uint32_t index_mask;
  uint32_t logged;
  uint32_t status;
  uint32_t blamed; /* the outcome of a failure, whose state is the lane's first scratch state */
} mbg_population_lane;

/* For all lanes, one after the other. These grow with the number of states. */
typedef struct {
  uint32_t capacity; /* slots; a power of two */
  uint32_t log_capacity;
  mbg_slot *slots;
  uint32_t *states;
  double *features;
  mbg_class_link *links;
  mbg_class *classes;
  uint32_t *index; /* a hash table of 1 more than each slot's number */
  mbg_area_record *log;
  uint32_t *keys;
} mbg_population_room;

typedef struct {
  mbg_population_rules rules;
  mbg_population_room room;
  mbg_population_room last_room; /* while lanes move */
  mbg_population_lane *lanes;
  double *values;
  uint64_t *node_areas;
  uint32_t *scratch;   /* two states for each lane */
  uint64_t *next_item; /* an item is condition * sample_count + trajectory */

  uint64_t end_item;
  uint64_t sample_count;
  double horizon;
  double wait_scale; /* the mean wait at a total rate of 1 */
  mbg_seed seed;
  uint32_t window_count;
  uint32_t most_cells;
  uint32_t recorded; /* a bit for each mbg_record_kind */
  uint32_t steps;    /* of each lane in one loop */
  uint32_t spread;   /* one in so many threads of a GPU has a lane */
  bool is_discrete;
  bool uses_twister;
} mbg_population_plan;

#endif
