/* ite.h: a model's Boolean functions as graphs of if-then-else terms, on which three-valued
 * evaluation is exact: in a subspace, a term can have a value just if a branch that its test can
 * take can have it. That holds for a decision diagram, and for the gates of a unate function. */
#ifndef MBG_CIRCUIT_ITE_H
#define MBG_CIRCUIT_ITE_H
#include "circuit/diagram.h"
#include "model/model.h"

/* Among these literals, position 0 is the constant false; then come the nodes, then the terms. */
typedef struct {
  mbg_literal test;
  mbg_literal branches[2]; /* by the test's value */
} mbg_ite;

/* There is a rule for each node, and a last one for a target. No two share a term. */
typedef struct {
  uint32_t node_count;
  const mbg_ite *terms;   /* each after its operands */
  const uint32_t *starts; /* by rule: its first term; and then their end */
  const mbg_literal *roots;
} mbg_ite_rules;

static inline mbg_literal mbg_node_literal(uint32_t node) { return 2 * (node + 1); }

static inline mbg_literal mbg_term_literal(uint32_t node_count, uint32_t term) {
  return 2 * (node_count + 1 + term);
}

/* Starts zeroed but for `model`, which is configured, and must not move. */
typedef struct {
  const mbg_model *model;

  MBG_ARRAY(mbg_ite) terms;
  mbg_literal root;  /* of the rule last added */
  bool is_input;     /* its node can never change */
  bool has_one_rate; /* in each direction, so its function tells all about its flips */

  mbg_logic logic;
  mbg_diagrams diagrams;
  mbg_cone cone;
  MBG_ARRAY(mbg_literal) copies; /* by gate of the cone */
  uint64_t spent_steps;
} mbg_ite_builder;

/* Adds a node's function (logic.h), or the constant of its mutation or full dose. A multi-valued
 * component is read as at the highest level up to which all its nodes are on, so that states which
 * never occur add nothing. Fails if the function can't be had, or would leave valid levels. */
mbg_status mbg_ite_add_node(mbg_ite_builder *self, uint32_t node, mbg_error *err);

/* Adds another function of the nodes, after them. With no gates it is true. */
mbg_status mbg_ite_add_target(mbg_ite_builder *self, mbg_function target, mbg_error *err);

void mbg_ite_builder_free(mbg_ite_builder *self);

#endif
