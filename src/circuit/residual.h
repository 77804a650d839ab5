/* residual.h: the network that is left in a trap space, once its fixed nodes are constants.
 *
 * A read-out is a free node that no rule reads there but those of other read-outs, and that is on
 * no feedback loop. The other free nodes are the core, which runs as if they were not there. */
#ifndef MBG_CIRCUIT_RESIDUAL_H
#define MBG_CIRCUIT_RESIDUAL_H
#include "circuit/subspace.h"

typedef struct {
  mbg_ite_rules rules;
  mbg_gates gates;       /* shared by all trap spaces, so that equal rules get equal literals */
  mbg_literal *literals; /* among those gates, by position */
  bool *is_needed;       /* by term */
  uint32_t *readings;    /* by node: how many the core has of it */
  uint32_t *read_outs;
  uint32_t read_out_count;
} mbg_residual;

/* False if memory runs out. Free it either way. */
bool mbg_residual_init(mbg_residual *self, mbg_ite_rules rules);
void mbg_residual_free(mbg_residual *self);

/* Writes the `core` of one trap space as a packed state; the free nodes among `kept` are in it.
 * Gives a digest of the core's nodes and their rules. If memory runs out, `gates.failed` is set. */
mbg_digest mbg_find_core(mbg_residual *self, mbg_spaces space, const uint8_t *kept, uint8_t *core);

#endif
