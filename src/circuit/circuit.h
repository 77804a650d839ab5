/* circuit.h: a network's rates as one Boolean circuit and its channels.
 *
 * A channel flips one node, at a rate that does not depend on the state, whenever its guard is
 * true. The circuit computes all guards from its inputs: the nodes, then the switches. Nothing in
 * it depends on a configuration, so one circuit serves every run of a network. */
#ifndef MBG_CIRCUIT_H
#define MBG_CIRCUIT_H
#include <stdatomic.h>

#include "base/bitset.h"
#include "base/digest.h"
#include "circuit/gates.h"
#include "circuit/program.h"
#include "model/network.h"

/* In place of a constant: the channel never flips its node in that direction, or its rate is
 * arithmetic on the state with too many values to list, and comes from a formula. */
#define MBG_NO_RATE UINT32_MAX
#define MBG_COMPUTED_RATE (UINT32_MAX - 1)

enum { MBG_MAX_EVENTS = 32 };

typedef struct {
  uint32_t node;
  mbg_literal guard;
  uint32_t rate[2]; /* by mbg_direction: a position in `constants` */
} mbg_channel;

/* The rate of a node in one direction is the last of terms[first, end). Operands count from
 * `first`; MBG_OP_NODE reads an input of the circuit, and MBG_OP_VARIABLE one of `constants`. */
typedef struct {
  uint32_t first;
  uint32_t end;
} mbg_formula;

typedef struct mbg_circuit {
  uint32_t node_count;
  /* Inputs that keep their value along a trajectory: each has the truth of one of `constants`. */
  MBG_ARRAY(uint32_t) switches;
  /* The constant false, every input in order, then the other gates. */
  MBG_ARRAY(mbg_gate) gates;
  /* Channel i < node_count belongs to node i. Each later one has a single direction. */
  MBG_ARRAY(mbg_channel) channels;
  /* Expressions over the variables alone. */
  MBG_ARRAY(mbg_expr) constants;
  MBG_ARRAY(mbg_expr) terms;
  mbg_formula *formulas; /* at 2 * node + direction; empty unless the rate is computed */
  /* Further outputs, which flip nothing. A circuit that has any is made from a `base`. */
  mbg_literal events[MBG_MAX_EVENTS];
  uint32_t event_count;
  struct mbg_circuit *base;
  mbg_program program; /* the gates, for an interpreter */
  mbg_digest digest;
  _Atomic uint32_t owners;
} mbg_circuit;

static inline uint32_t mbg_input_count(const mbg_circuit *circuit) {
  return circuit->node_count + (uint32_t)circuit->switches.count;
}

/* A circuit's outputs are its channels, and then its events as channels of no node. */
static inline uint32_t mbg_output_count(const mbg_circuit *circuit) {
  return (uint32_t)circuit->channels.count + circuit->event_count;
}

static inline mbg_channel mbg_output(const mbg_circuit *circuit, uint32_t number) {
  if (number < circuit->channels.count) return circuit->channels.items[number];
  return (mbg_channel){MBG_ABSENT, circuit->events[number - circuit->channels.count], {0}};
}

/* Where an output lies in a bitset of them: the events begin a word of their own. */
static inline uint32_t mbg_output_bit(const mbg_circuit *circuit, uint32_t number) {
  const uint32_t channels = (uint32_t)circuit->channels.count;
  return number < channels ? number : 32 * mbg_words_for(channels) + number - channels;
}

/* The rate of a channel in a direction; a later channel gives its only rate for both. */
static inline uint32_t mbg_rate_source(const mbg_circuit *circuit, uint32_t channel,
                                       uint32_t direction) {
  const uint32_t *rate = circuit->channels.items[channel].rate;
  const bool takes_other = channel >= circuit->node_count && rate[direction] == MBG_NO_RATE;
  return rate[takes_other ? 1 - direction : direction];
}

/* The network's circuit, shared with recent callers if they had the same network. Building stops
 * early once `*cancelled` is set. */
mbg_status mbg_circuit_acquire(const mbg_network *network, const atomic_bool *cancelled,
                               mbg_circuit **out, mbg_error *err);
/* Trades the reference `*circuit` for one to a circuit that also has these events, at most
 * MBG_MAX_EVENTS. On failure it is NULL. */
mbg_status mbg_circuit_add_events(mbg_circuit **circuit, const mbg_function *events, uint32_t count,
                                  mbg_error *err);
mbg_circuit *mbg_circuit_retain(mbg_circuit *circuit);
/* Gives up one reference. Accepts NULL. */
void mbg_circuit_release(mbg_circuit *circuit);
void mbg_circuit_forget_all(void);

/* Fills one value for each of the circuit's constants. */
void mbg_circuit_evaluate_constants(const mbg_circuit *circuit, const double *variables,
                                    double *values);

#endif
