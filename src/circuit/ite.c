#include "circuit/ite.h"

#include "circuit/describe.h"
#include "model/parts.h"

enum {
  MOST_INPUTS = 4096, /* keeps the diagrams' recursion within the stack of R's own thread */
  STEPS_PER_GATE = 64,
  SPARE_STEPS = 1 << 21, /* for one rule that is not unate */
  ALL_SPARE_STEPS = 1 << 24,
  MOST_TERMS = 1 << 22,
};

static mbg_gates *gates_of(mbg_ite_builder *self) { return &self->logic.splitter.gates; }

static uint32_t node_count(const mbg_ite_builder *self) { return self->model->network.node_count; }

static mbg_literal at_level(mbg_ite_builder *self, uint32_t node) {
  mbg_literal all = MBG_TRUE;
  for (; node != MBG_NO_LEVEL; node = self->model->node_setups[node].level_below)
    all = mbg_and(gates_of(self), all, mbg_input_gate(gates_of(self), node));
  return all;
}

/* Makes the cone of `root`, with room for a copy of each gate. */
static bool list_cone(mbg_ite_builder *self, const mbg_gate *gates, size_t count,
                      mbg_literal root) {
  self->cone.order.count = 0;
  mbg_cone_add(&self->cone, gates, count, root);
  const bool ok = !self->cone.failed && MBG_RESERVE(self->copies, self->cone.order.count);
  gates_of(self)->failed |= !ok;
  return ok;
}

static mbg_literal copy_of(const mbg_ite_builder *self, mbg_literal literal) {
  return self->copies.items[mbg_cone_literal(&self->cone, literal) / 2] ^ (literal & 1);
}

/* Copies a function to the logic's gates, with at_level() for each input. Its own gates are read
 * through their address, since they may be those that grow. */
static mbg_literal with_valid_levels(mbg_ite_builder *self, mbg_gate *const *from, size_t count,
                                     mbg_literal root) {
  if (!list_cone(self, *from, count, root)) return MBG_FALSE;
  for (size_t i = 0; i < self->cone.order.count; i++) {
    const mbg_gate gate = (*from)[self->cone.order.items[i]];
    if (mbg_has_operands(gate))
      self->copies.items[i] = (gate.kind == MBG_GATE_AND ? mbg_and : mbg_xor)(
          gates_of(self), copy_of(self, gate.left), copy_of(self, gate.right));
    else
      self->copies.items[i] = gate.kind == MBG_GATE_INPUT ? at_level(self, gate.left) : MBG_FALSE;
  }
  return copy_of(self, root);
}

/* Whether each input reaches the cone's root with one sign only. */
static bool is_unate(mbg_ite_builder *self) {
  enum { PLAIN = 1, NEGATED = 2, BOTH = 3 };
  const mbg_cone *cone = &self->cone;
  uint32_t *signs = memset(self->copies.items, 0, cone->order.count * sizeof *signs);
  signs[cone->order.count - 1] = PLAIN;
  for (size_t i = cone->order.count; i-- > 0;) {
    const mbg_gate gate = gates_of(self)->all.items[cone->order.items[i]];
    if (signs[i] == BOTH || gate.kind == MBG_GATE_XOR) return false;
    if (!mbg_has_operands(gate)) continue;
    signs[mbg_cone_literal(cone, gate.left) / 2] |= gate.left & 1 ? BOTH - signs[i] : signs[i];
    signs[mbg_cone_literal(cone, gate.right) / 2] |= gate.right & 1 ? BOTH - signs[i] : signs[i];
  }
  return true;
}

static size_t count_inputs(mbg_ite_builder *self) {
  size_t count = 0;
  for (size_t i = 0; i < self->cone.order.count; i++)
    count += gates_of(self)->all.items[self->cone.order.items[i]].kind == MBG_GATE_INPUT;
  return count;
}

static mbg_literal add_term(mbg_ite_builder *self, mbg_literal test, mbg_literal low,
                            mbg_literal high) {
  if (low <= MBG_TRUE && high == (low ^ 1)) return test ^ low;
  gates_of(self)->failed |= !MBG_PUSH(self->terms, (mbg_ite){test, {low, high}});
  return mbg_term_literal(node_count(self), (uint32_t)self->terms.count - 1);
}

static mbg_literal add_gates(mbg_ite_builder *self, mbg_literal root) {
  for (size_t i = 0; i < self->cone.order.count; i++) {
    const mbg_gate gate = gates_of(self)->all.items[self->cone.order.items[i]];
    if (mbg_has_operands(gate))
      self->copies.items[i] =
          add_term(self, copy_of(self, gate.left), MBG_FALSE, copy_of(self, gate.right));
    else
      self->copies.items[i] = gate.kind == MBG_GATE_INPUT ? mbg_node_literal(gate.left) : MBG_FALSE;
  }
  return copy_of(self, root);
}

static mbg_literal add_diagram(mbg_ite_builder *self, mbg_literal root) {
  mbg_diagrams *diagrams = &self->diagrams;
  uint32_t *copies = mbg_diagram_reach(diagrams, root); /* each mark gives way to a copy */
  if (!copies) return MBG_FALSE;
  copies[MBG_FALSE] = MBG_FALSE;
  copies[MBG_TRUE] = MBG_TRUE;
  for (mbg_literal at = 2; at <= root; at += 2) {
    if (!copies[at] && !copies[at + 1]) continue;
    copies[at] = add_term(self, mbg_node_literal(mbg_diagram_top(diagrams, at)),
                          copies[mbg_diagram_child(diagrams, at, 0)],
                          copies[mbg_diagram_child(diagrams, at, 1)]);
    copies[at + 1] = copies[at] ^ 1;
  }
  const mbg_literal copy = copies[root];
  free(copies);
  return copy;
}

/* Takes the diagram, which drops what is redundant, unless the gates will do and are fewer. */
static mbg_status add_function(mbg_ite_builder *self, mbg_literal function) {
  mbg_gates *gates = gates_of(self);
  mbg_diagrams *diagrams = &self->diagrams;
  if (gates->failed || !list_cone(self, gates->all.items, gates->all.count, function))
    return MBG_ERR_MEMORY;
  const bool gates_will_do = is_unate(self);
  const size_t first = self->terms.count, inputs = count_inputs(self);
  const uint64_t usual = STEPS_PER_GATE * gates->all.count;
  const uint64_t spare = gates_will_do || self->spent_steps > ALL_SPARE_STEPS ? 0 : SPARE_STEPS;
  mbg_diagrams_start(diagrams, inputs > MOST_INPUTS ? 0 : usual + spare);
  self->root = add_diagram(self, mbg_diagram_of(diagrams, function));
  if (diagrams->steps_left < spare) self->spent_steps += spare - diagrams->steps_left;

  mbg_status status = diagrams->status;
  const bool is_larger = self->terms.count - first > self->cone.order.count - inputs;
  if (gates_will_do && (status == MBG_ERR_LIMIT || is_larger)) {
    self->terms.count = first;
    self->root = add_gates(self, function);
    status = MBG_OK;
  }
  return gates->failed ? MBG_ERR_MEMORY : self->terms.count > MOST_TERMS ? MBG_ERR_LIMIT : status;
}

/* Where its diagram is too large, a function counts as satisfiable. */
static bool can_hold(mbg_ite_builder *self, mbg_literal a, mbg_literal b) {
  const mbg_literal both = mbg_and(gates_of(self), a, b);
  if (both <= MBG_TRUE || gates_of(self)->failed) return both == MBG_TRUE;
  mbg_diagrams_start(&self->diagrams, SPARE_STEPS);
  return self->diagrams.inputs.count > MOST_INPUTS ||
         mbg_diagram_of(&self->diagrams, both) != MBG_FALSE || self->diagrams.status != MBG_OK;
}

/* Also notes whether the rate has several values above 0. */
static bool has_valid_rate(mbg_ite_builder *self, mbg_direction direction) {
  const mbg_logic *logic = &self->logic;
  const mbg_split split = mbg_rate_cases(logic, direction);
  if (split.kind == MBG_SPLIT_TOO_MANY) {
    self->has_one_rate = false;
    return logic->terms[logic->network->nodes[logic->node].rate[direction]].is_never_negative;
  }
  uint32_t positive = 0;
  for (uint32_t i = 0; i < split.count; i++) {
    const double rate = mbg_case_value(logic, split, i);
    const mbg_literal applies = logic->own ^ (direction == MBG_UP);
    if (!(rate >= 0) && can_hold(self, mbg_case_at(&logic->splitter, split, i).guard, applies))
      return false;
    positive += rate > 0;
  }
  self->has_one_rate &= positive <= 1;
  return true;
}

/* Sets `is_input` for a level's node, whose value is not a lone literal. */
static bool keeps_levels(mbg_ite_builder *self, uint32_t node, mbg_literal function) {
  const mbg_node_setup *setup = &self->model->node_setups[node];
  const uint32_t below = setup->level_below, above = setup->level_above;
  if (below == MBG_NO_LEVEL && above == MBG_NO_LEVEL) return true;
  self->is_input =
      !can_hold(self, mbg_xor(gates_of(self), function, at_level(self, node)), MBG_TRUE);
  return !can_hold(self, function, at_level(self, below) ^ 1) &&
         (above == MBG_NO_LEVEL || !can_hold(self, function ^ 1, at_level(self, above)));
}

static mbg_level held_at(const mbg_model *model, uint32_t node) {
  for (uint32_t dosed = node; dosed != MBG_NO_LEVEL; dosed = model->node_setups[dosed].level_below)
    if (model->node_setups[dosed].dose >= 1) return MBG_OFF;
  return model->node_setups[node].held;
}

static mbg_status refuse(mbg_ite_builder *self, uint32_t node, mbg_status status, const char *cause,
                         mbg_error *err) {
  if (status == MBG_ERR_MEMORY || gates_of(self)->failed || self->diagrams.status == MBG_ERR_MEMORY)
    return mbg_no_memory(err, "encode the rules");
  return mbg_fail(err, status, "The rates of `%.200s` %s.", self->model->nodes.items[node].name,
                  cause);
}

static const char TOO_COMPLEX[] =
    "are too complex to give a Boolean function. Split them among several nodes, hold the node "
    "with set_mutations(), or sample with maboss_run()";

mbg_status mbg_ite_add_node(mbg_ite_builder *self, uint32_t node, mbg_error *err) {
  mbg_logic *logic = &self->logic;
  logic->network = &self->model->network;
  logic->variables = self->model->variable_values;
  self->diagrams.logic = logic;
  const mbg_level held = held_at(self->model, node);
  self->is_input = false;
  self->has_one_rate = true;
  self->root = held == MBG_ON;
  if (held != MBG_UNSET) return MBG_OK;

  MBG_TRY(mbg_logic_build(logic, node, MBG_USUAL_CASES, MBG_SPARE_TERMS, err));
  if (!mbg_is_known(logic->function)) return refuse(self, node, MBG_ERR_LIMIT, TOO_COMPLEX, err);
  if (!has_valid_rate(self, MBG_UP) || !has_valid_rate(self, MBG_DOWN))
    return refuse(self, node, MBG_ERR_RATE, "may be negative or not a number in some state", err);
  mbg_gates *gates = gates_of(self);
  const mbg_literal function =
      with_valid_levels(self, &gates->all.items, gates->all.count, logic->function);
  const mbg_status status = add_function(self, function);
  if (status != MBG_OK) return refuse(self, node, status, TOO_COMPLEX, err);
  self->is_input = self->root == mbg_node_literal(node);
  if (keeps_levels(self, node, function) && !gates->failed) return MBG_OK;
  return refuse(self, node, MBG_ERR_MODEL,
                "can leave a level on while the one below it is off. Let it turn on only if the "
                "level below is on, and off only if the level above is off",
                err);
}

mbg_status mbg_ite_add_target(mbg_ite_builder *self, mbg_function target, mbg_error *err) {
  self->root = MBG_TRUE;
  if (target.gate_count == 0) return MBG_OK;
  /* Any node's logic makes the gates ready, even if all nodes were held. */
  MBG_TRY(mbg_logic_build(&self->logic, 0, MBG_USUAL_CASES, 0, err));
  const mbg_status status =
      add_function(self, with_valid_levels(self, &target.gates, target.gate_count, target.output));
  if (status == MBG_ERR_LIMIT)
    return mbg_fail(err, status, "The target is too complex for its decision diagram.");
  return status == MBG_OK ? MBG_OK : mbg_no_memory(err, "encode the target");
}

void mbg_ite_builder_free(mbg_ite_builder *self) {
  mbg_diagrams_free(&self->diagrams);
  mbg_logic_free(&self->logic);
  mbg_cone_free(&self->cone);
  free(self->copies.items);
  free(self->terms.items);
}
