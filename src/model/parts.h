/* parts.h: the inside of a model, for the files that build it, evaluate it and describe it. */
#ifndef MBG_PARTS_H
#define MBG_PARTS_H
#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"
#include "model/model.h"
#include "parser/syntax.h"

/* No node, attribute or statement. */
#define MBG_NONE UINT32_MAX

/* The attributes that drive a node. The rates are numbered as mbg_direction. */
typedef enum { MBG_RULE_UP, MBG_RULE_DOWN, MBG_RULE_LOGIC, MBG_RULE_COUNT } mbg_rule;

extern const char *const mbg_rule_names[MBG_RULE_COUNT];

/* Where a node comes from. */
typedef struct {
  uint32_t definition;            /* the first that still counts, or MBG_NONE */
  uint32_t last_definition;       /* the end of the chain through `next_definition` */
  mbg_range attributes;           /* in the model's `attributes` */
  uint32_t rules[MBG_RULE_COUNT]; /* likewise, or MBG_NONE */
  uint32_t start;                 /* the statement that gives its initial state, or MBG_NONE */
  uint32_t schedule;              /* likewise its schedule */
  uint32_t level_below;           /* as in mbg_node_setup */
  uint32_t level_above;
} mbg_origin;

static inline bool mbg_is_level(const mbg_origin *origin) {
  return origin->level_below != MBG_NO_LEVEL || origin->level_above != MBG_NO_LEVEL;
}

/* A model with one can be looked at, but not run. */
typedef struct {
  uint32_t node;
  const char *advice; /* NULL if there is none */
} mbg_level_error;

typedef struct {
  uint32_t name;
  bool is_used;
  bool has_value;
  bool has_lock; /* of the model's own */
  double lock;
} mbg_variable;

/* A statement with its subject resolved. */
typedef struct {
  uint32_t target;  /* the variable, setting or node, or the first of its founders */
  uint32_t members; /* for weights: how many of its nodes it still sets */
  uint32_t group;   /* for weights with several members */
} mbg_action;

struct mbg_model {
  mbg_syntax syntax;
  uint32_t *node_of;     /* by name number, or MBG_NONE */
  uint32_t *variable_of; /* likewise */

  mbg_network network;
  MBG_ARRAY(mbg_node) nodes;
  MBG_ARRAY(mbg_origin) origins;
  uint32_t *next_definition;
  MBG_ARRAY(mbg_attribute) attributes; /* node by node; one for each name */
  MBG_ARRAY(mbg_expr) exprs;
  MBG_ARRAY(mbg_fate) fates;
  MBG_ARRAY(mbg_daughter_item) daughter_items;

  MBG_ARRAY(mbg_variable) variables;
  mbg_action *actions;                     /* by statement */
  uint32_t assignments[MBG_SETTING_COUNT]; /* each setting's last statement, or MBG_NONE */
  MBG_ARRAY(mbg_start_group) groups;
  uint32_t *group_nodes;
  MBG_ARRAY(mbg_schedule_entry) schedule;
  uint32_t *schedule_terms; /* each entry's value; MBG_NONE if another level's entry implies it */
  MBG_ARRAY(mbg_founders) founders;
  uint32_t custom_statement; /* the custom_pop_output that counts, or MBG_NONE */
  uint32_t custom_output;    /* its root among `exprs`, or MBG_NO_EXPR */
  uint8_t *level_values;     /* the rows of the components' groups */

  /* What an evaluation writes. */
  mbg_setup setup;
  double settings[MBG_SETTING_COUNT];
  double *term_values;
  double *variable_values;
  bool *is_locked;
  mbg_node_setup *node_setups;
  double *group_probs;
  uint8_t *group_levels;
  double *level_probs;
  mbg_level_error level_error;

  mbg_text description; /* for a caller that may jump: it is released with the model */
};

/* The steps of mbg_model_build(), in order. */
mbg_status mbg_model_define_nodes(mbg_model *model, mbg_error *err);
mbg_status mbg_model_resolve_rules(mbg_model *model, mbg_error *err);
mbg_status mbg_model_resolve_config(mbg_model *model, mbg_error *err);
mbg_status mbg_model_arrange_setup(mbg_model *model, mbg_error *err);
mbg_status mbg_model_resolve_population(mbg_model *model, mbg_error *err);

/* population.c. A statement's terms are evaluated first, and all statements before the check. */
mbg_status mbg_model_apply_founders(mbg_model *model, uint32_t position, mbg_error *err);
mbg_status mbg_model_check_founders(const mbg_model *model, mbg_error *err);
mbg_status mbg_check_founder_prob(const char *node, double prob, mbg_error *err);
/* The one that counts, or NULL. */
const mbg_fate_block *mbg_death_block(const mbg_syntax *syntax);
/* The value that a mutation or an edit gives a node in all founders of a pop_istate, if any. */
mbg_level mbg_founder_level(const mbg_node_setup *node);

/* levels.c */
mbg_status mbg_model_link_levels(mbg_model *model, const mbg_statement *statement, mbg_error *err);
/* Holds a node, and the levels that this implies. */
void mbg_hold_levels(mbg_node_setup *nodes, uint32_t node, mbg_level value);
/* Makes the evaluated initial state and schedule keep every component valid. */
void mbg_model_settle_levels(mbg_model *model);
mbg_status mbg_model_check_levels(const mbg_model *model, mbg_error *err);

/* Numbers the variable `name` if it is new. False when memory runs out. */
bool mbg_model_add_variable(mbg_model *model, uint32_t name);

/* mbg_model_evaluate() without the check of the settings' ranges, which a caller may yet
 * override. It fills `settings`, and all of `setup` but that one's own `settings`. */
mbg_status mbg_model_configure(mbg_model *model, const mbg_lock *locks, uint32_t lock_count,
                               mbg_error *err);

/* Whether a statement that has just run is an `A.istate = 0.3` that nothing replaces. */
bool mbg_is_fractional_istate(const mbg_model *model, uint32_t position);

/* Notes what only the configured values show. Call it once. */
mbg_status mbg_model_note_values(mbg_model *model, mbg_error *err);

/* `count` times MBG_NONE, or NULL. */
uint32_t *mbg_alloc_none(size_t count);

/* Fails with MBG_ERR_MODEL at a word. */
#define MBG_REFUSE(model, word, err, ...)                                                          \
  MBG_FAIL_AT(&(model)->syntax.sources, (word).span, err, MBG_ERR_MODEL, __VA_ARGS__)

static inline mbg_status mbg_model_no_memory(mbg_error *err) {
  return mbg_no_memory(err, "load the model");
}

/* The position among the terms of a statement's item. */
static inline uint32_t mbg_item(const mbg_model *model, const mbg_statement *statement,
                                uint32_t item) {
  return model->syntax.items.items[statement->items.begin + item];
}

/* The parts of an MBG_SET_WEIGHTS statement. The first two also serve MBG_SET_FOUNDERS. */
static inline mbg_word mbg_member_word(const mbg_model *model, const mbg_statement *statement,
                                       uint32_t column) {
  return model->syntax.terms.items[mbg_item(model, statement, column)].word;
}

static inline uint32_t mbg_member(const mbg_model *model, const mbg_statement *statement,
                                  uint32_t column) {
  return model->node_of[mbg_member_word(model, statement, column).name];
}

static inline uint32_t mbg_row_count(const mbg_statement *statement) {
  return (statement->items.end - statement->items.begin) / (statement->width + 1);
}

static inline uint32_t mbg_weight_term(const mbg_model *model, const mbg_statement *statement,
                                       uint32_t row) {
  return mbg_item(model, statement, statement->width + row * (statement->width + 1));
}

static inline uint32_t mbg_level_term(const mbg_model *model, const mbg_statement *statement,
                                      uint32_t row, uint32_t column) {
  return mbg_item(model, statement, (row + 1) * (statement->width + 1) + column);
}

/* Of an MBG_SET_FOUNDERS statement. Column 0 is a group's weight, and `width` + 1 its count. */
static inline uint32_t mbg_group_count(const mbg_statement *statement) {
  return (statement->items.end - statement->items.begin) / (statement->width + 2);
}

static inline uint32_t mbg_group_term(const mbg_model *model, const mbg_statement *statement,
                                      uint32_t group, uint32_t column) {
  return mbg_item(model, statement, statement->width + group * (statement->width + 2) + column);
}

static inline bool mbg_begins_alternative(const mbg_model *model, const mbg_statement *statement,
                                          uint32_t group) {
  return group == 0 || mbg_group_term(model, statement, group, 0) !=
                           mbg_group_term(model, statement, group - 1, 0);
}

#endif
