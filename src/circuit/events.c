/* Makes a circuit that also computes some events. It borrows all but the gates from the first. */
#include "circuit/circuit.h"

/* `places` has the circuit's literal for each of the function's gates so far. */
static mbg_literal moved(const mbg_literal *places, mbg_literal literal) {
  return places[literal / 2] ^ (literal & 1);
}

static bool add_event(mbg_circuit *circuit, mbg_function event) {
  mbg_literal *places = mbg_alloc(event.gate_count, sizeof *places);
  bool ok = places && MBG_RESERVE(circuit->gates, event.gate_count);
  for (uint32_t g = 0; ok && g < event.gate_count; g++) {
    const mbg_gate gate = event.gates[g];
    if (gate.kind == MBG_GATE_INPUT) places[g] = 2 * (gate.left + 1);
    if (!mbg_has_operands(gate)) continue;
    places[g] = 2 * (uint32_t)circuit->gates.count;
    circuit->gates.items[circuit->gates.count++] =
        (mbg_gate){gate.kind, moved(places, gate.left), moved(places, gate.right)};
  }
  if (ok) circuit->events[circuit->event_count++] = moved(places, event.output);
  free(places);
  return ok;
}

static bool extend(mbg_circuit *circuit, mbg_circuit *base, const mbg_function *events,
                   uint32_t count) {
  *circuit = (mbg_circuit){.node_count = base->node_count,
                           .switches = base->switches,
                           .channels = base->channels,
                           .constants = base->constants,
                           .terms = base->terms,
                           .formulas = base->formulas,
                           .digest = base->digest,
                           .base = mbg_circuit_retain(base)};
  atomic_init(&circuit->owners, 1);
  bool ok = true;
  for (size_t g = 0; ok && g < base->gates.count; g++)
    ok = MBG_PUSH(circuit->gates, base->gates.items[g]);
  for (uint32_t i = 0; ok && i < count; i++) ok = add_event(circuit, events[i]);
  if (!ok) return false;
  mbg_digest_add_bytes(&circuit->digest, circuit->gates.items + base->gates.count,
                       (circuit->gates.count - base->gates.count) * sizeof(mbg_gate));
  mbg_digest_add_bytes(&circuit->digest, circuit->events, count * sizeof *circuit->events);
  return mbg_program_build(circuit, &circuit->program);
}

mbg_status mbg_circuit_add_events(mbg_circuit **circuit, const mbg_function *events, uint32_t count,
                                  mbg_error *err) {
  mbg_circuit *extended = mbg_alloc(1, sizeof *extended);
  const bool ok = extended && extend(extended, *circuit, events, count);
  mbg_circuit_release(*circuit);
  *circuit = ok ? extended : NULL;
  if (ok) return MBG_OK;
  mbg_circuit_release(extended);
  return mbg_no_memory(err, "compile the events");
}
