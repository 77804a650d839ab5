#include "uniformisation/network.h"

mbg_literal mbg_without_own_value(const mbg_circuit *circuit, mbg_channel channel) {
  const mbg_gate gate = circuit->gates.items[channel.guard / 2];
  const uint32_t own = channel.node + 1;
  if (gate.kind != MBG_GATE_XOR || (gate.left / 2 != own && gate.right / 2 != own))
    return channel.guard;
  return gate.left ^ gate.right ^ 2 * own ^ (channel.guard & 1);
}

static bool list_channels(const mbg_circuit *circuit, mbg_clock *clocks, mbg_arena *arena) {
  uint32_t offset;
  uint32_t *list = mbg_arena_add(arena, circuit->channels.count, &offset);
  if (!list) return false;
  const mbg_channel *channels = circuit->channels.items;
  for (uint32_t c = 0; c < circuit->channels.count; c++) clocks[channels[c].node].channel_count++;
  for (uint32_t node = 0; node < circuit->node_count; node++) {
    clocks[node].channels = offset;
    offset += clocks[node].channel_count;
    clocks[node].channel_count = 0;
  }
  for (uint32_t c = 0; c < circuit->channels.count; c++) {
    mbg_clock *clock = &clocks[channels[c].node];
    arena->items[clock->channels + clock->channel_count++] = c;
  }
  return true;
}

/* A node is among its own regulators unless a tick gives it the value of its logic. */
static bool list_regulators(const mbg_circuit *circuit, uint32_t node, mbg_cone *cone,
                            mbg_clock *clock, mbg_arena *arena) {
  const mbg_gate *gates = circuit->gates.items;
  cone->order.count = 0;
  for (uint32_t i = 0; i < clock->channel_count; i++) {
    const mbg_channel channel = circuit->channels.items[arena->items[clock->channels + i]];
    const mbg_literal root = mbg_without_own_value(circuit, channel);
    mbg_cone_add(cone, gates, circuit->gates.count, root);
    if (root == channel.guard) mbg_cone_add(cone, gates, circuit->gates.count, 2 * (node + 1));
  }
  uint32_t *list = cone->failed ? NULL
                                : mbg_arena_add(arena, cone->order.count + MBG_REGULATORS_AT_ONCE,
                                                &clock->regulators);
  if (!list) return false;
  for (size_t i = 0; i < cone->order.count; i++) {
    const mbg_gate gate = gates[cone->order.items[i]];
    if (gate.kind == MBG_GATE_INPUT && gate.left < circuit->node_count)
      list[clock->regulator_count++] = gate.left;
  }
  while (clock->regulator_count % MBG_REGULATORS_AT_ONCE) list[clock->regulator_count++] = list[0];
  return true;
}

static bool mark_event(const mbg_circuit *circuit, uint32_t event, mbg_cone *cone,
                       mbg_clock *clocks) {
  cone->order.count = 0;
  mbg_cone_add(cone, circuit->gates.items, circuit->gates.count, circuit->events[event]);
  for (size_t i = 0; i < cone->order.count; i++) {
    const mbg_gate gate = circuit->gates.items[cone->order.items[i]];
    if (gate.kind == MBG_GATE_INPUT) clocks[gate.left].events |= 1U << event;
  }
  return !cone->failed;
}

bool mbg_wire_clocks(const mbg_circuit *circuit, mbg_clock *clocks, mbg_arena *arena) {
  mbg_cone cone = {0};
  bool ok = list_channels(circuit, clocks, arena);
  for (uint32_t node = 0; ok && node < circuit->node_count; node++)
    ok = list_regulators(circuit, node, &cone, &clocks[node], arena);
  for (uint32_t event = 0; ok && event < circuit->event_count; event++)
    ok = mark_event(circuit, event, &cone, clocks);
  mbg_cone_free(&cone);
  return ok;
}
