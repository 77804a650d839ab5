/* network.h: what the clocks need to know of a network, whatever the conditions. */
#ifndef MBG_UNIFORMISATION_NETWORK_H
#define MBG_UNIFORMISATION_NETWORK_H
#include "base/arena.h"
#include "circuit/circuit.h"
#include "uniformisation/clocks.h"

/* Most guards say that a node differs from its logic. Gives that logic, or else the guard. */
mbg_literal mbg_without_own_value(const mbg_circuit *circuit, mbg_channel channel);

/* Fills the channels, the regulators and the events of zeroed clocks. False if memory runs out. */
bool mbg_wire_clocks(const mbg_circuit *circuit, mbg_clock *clocks, mbg_arena *arena);

#endif
