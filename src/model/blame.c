#include "model/blame.h"

#include <stdio.h>

#include "base/bitset.h"

enum { LONGEST_STATE_NAME = 600 };

/* A long name is cut short. */
typedef struct {
  char chars[1024];
} state_name;

static state_name name_state(const mbg_network *network, const uint32_t *state) {
  state_name name = {"<nil>"};
  size_t length = 0;
  for (uint32_t n = 0; n < network->node_count && length < LONGEST_STATE_NAME; n++)
    if (mbg_bit(state, n))
      length += (size_t)snprintf(name.chars + length, sizeof name.chars - length, "%s%.200s",
                                 length ? " -- " : "", network->nodes[n].name);
  if (length >= LONGEST_STATE_NAME)
    snprintf(name.chars + length, sizeof name.chars - length, " ...");
  return name;
}

mbg_status mbg_blame_rate(const mbg_network *network, const uint32_t *state, uint32_t node,
                          bool is_negative, mbg_error *err) {
  const mbg_direction direction = mbg_bit(state, node) ? MBG_DOWN : MBG_UP;
  const state_name name = name_state(network, state);
  mbg_fail(err, MBG_ERR_RATE, "The %s of %.200s is %s in the state %s. A rate must be 0 or more.",
           direction == MBG_UP ? "rate_up" : "rate_down", network->nodes[node].name,
           is_negative ? "negative" : "NaN", name.chars);
  mbg_network_locate_rate(network, node, direction, err);
  return MBG_ERR_RATE;
}

mbg_status mbg_blame_fate(const mbg_network *network, const uint32_t *state, uint32_t fate,
                          bool is_negative, mbg_error *err) {
  const mbg_fate *block = &network->fates[fate];
  const state_name name = name_state(network, state);
  return MBG_FAIL_AT(network->sources, block->rate_span, err, MBG_ERR_RATE,
                     "The rate of %s is %s in the state %s. A rate must be 0 or more.",
                     block->is_death ? "death" : "this division", is_negative ? "negative" : "NaN",
                     name.chars);
}

mbg_status mbg_blame_cycle(const mbg_network *network, const uint32_t *state, uint32_t node,
                           double time, mbg_error *err) {
  const state_name name = name_state(network, state);
  mbg_fail(err, MBG_ERR_RATE,
           "Time stops advancing at %g, in the state %s: %.200s and perhaps other nodes flip back "
           "and forth without end. Lower their rates.",
           time, name.chars, network->nodes[node].name);
  mbg_network_locate_rate(network, node, MBG_UP, err);
  return MBG_ERR_RATE;
}
