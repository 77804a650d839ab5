/* subspace.h: what the rules of ite.h do in subspaces. Bit slicing treats 64 of them at once. */
#ifndef MBG_CIRCUIT_SUBSPACE_H
#define MBG_CIRCUIT_SUBSPACE_H
#include "circuit/ite.h"

enum { MBG_SPACES_AT_ONCE = 64 };

/* Two lists of packed states: the nodes that are fixed on, and those that are free. */
typedef struct {
  uint8_t *on;
  uint8_t *free;
} mbg_spaces;

static inline size_t mbg_space_bytes(const mbg_ite_rules *rules) {
  return (rules->node_count + 7) / 8;
}

static inline mbg_spaces mbg_spaces_from(const mbg_ite_rules *rules, mbg_spaces all, size_t first) {
  return (mbg_spaces){all.on + first * mbg_space_bytes(rules),
                      all.free + first * mbg_space_bytes(rules)};
}

static inline bool mbg_packed_bit(const uint8_t *state, uint32_t node) {
  return state[node / 8] >> node % 8 & 1;
}

/* Bit i of each word belongs to subspace i. */
typedef struct {
  mbg_ite_rules rules;
  uint64_t *can;  /* by literal: where it can be true */
  uint64_t *held; /* by node: where it ignores its rule */

  uint32_t *reader_starts; /* by node, and then their end */
  uint32_t *readers;       /* the nodes whose rules read it */
  uint32_t *queue;         /* a ring of the nodes whose rules must be evaluated */
  bool *is_queued;
  uint32_t first_queued;
  uint32_t queued;
} mbg_slices;

/* False if memory runs out. Free it either way. */
bool mbg_slices_init(mbg_slices *self, mbg_ite_rules rules);
void mbg_slices_free(mbg_slices *self);

/* Loading releases all held nodes. */
void mbg_load_spaces(mbg_slices *self, mbg_spaces from, uint32_t count);
void mbg_store_spaces(const mbg_slices *self, mbg_spaces to, uint32_t count);
void mbg_hold_in_space(mbg_slices *self, uint32_t space, uint32_t node, bool value);

/* Grows each to the smallest trap space that holds it. */
void mbg_close_spaces(mbg_slices *self);
/* Shrinks each trap space by fixing the nodes whose rules are constant in it, again and again. All
 * its attractors stay inside. */
void mbg_percolate_spaces(mbg_slices *self);

/* Gives the rule's root, whose `can` it has renewed. */
mbg_literal mbg_evaluate_rule(mbg_slices *self, uint32_t rule);

/* Shrinks one trap `space` to the smallest subspace round an attractor in it, of which `states`
 * give only the nodes of the `core` (residual.h). Each read-out can flip while all else stands
 * still, so the attractor has every combination of those states with the read-outs that stay free.
 */
typedef struct {
  mbg_spaces space;
  const uint8_t *core;
  const uint8_t *states;
  size_t count;
  size_t loaded; /* the first of the states that the slices hold */
} mbg_spanning;

void mbg_start_span(mbg_slices *self, mbg_spanning *span);
/* Evaluates one read-out in all the states. Once none is left, writes `space` and gives false. */
bool mbg_advance_span(mbg_slices *self, mbg_spanning *span);

#endif
