#include "circuit/residual.h"

bool mbg_residual_init(mbg_residual *self, mbg_ite_rules rules) {
  const uint32_t nodes = rules.node_count, terms = rules.starts[nodes];
  *self = (mbg_residual){.rules = rules,
                         .literals = mbg_alloc(1 + nodes + terms, sizeof *self->literals),
                         .is_needed = mbg_alloc(terms, sizeof *self->is_needed),
                         .readings = mbg_alloc(nodes, sizeof *self->readings),
                         .read_outs = mbg_alloc(nodes, sizeof *self->read_outs)};
  return mbg_gates_init(&self->gates, nodes) && self->literals && self->is_needed &&
         self->readings && self->read_outs;
}

void mbg_residual_free(mbg_residual *self) {
  mbg_gates_free(&self->gates);
  free(self->literals);
  free(self->is_needed);
  free(self->readings);
  free(self->read_outs);
}

static mbg_literal restricted(const mbg_residual *self, mbg_literal literal) {
  return self->literals[literal / 2] ^ (literal & 1);
}

static void restrict_rule(mbg_residual *self, uint32_t node) {
  const mbg_ite_rules *rules = &self->rules;
  for (uint32_t t = rules->starts[node]; t < rules->starts[node + 1]; t++) {
    const mbg_ite *term = &rules->terms[t];
    const mbg_literal test = restricted(self, term->test);
    self->literals[mbg_term_literal(rules->node_count, t) / 2] =
        test <= MBG_TRUE ? restricted(self, term->branches[test])
                         : mbg_choose(&self->gates, test, restricted(self, term->branches[1]),
                                      restricted(self, term->branches[0]));
  }
}

static void note_reading(mbg_residual *self, mbg_literal literal, bool is_withdrawn) {
  if (restricted(self, literal) <= MBG_TRUE) return;
  const uint32_t node = literal / 2 - 1;
  if (node >= self->rules.node_count) self->is_needed[node - self->rules.node_count] = true;
  else if (!is_withdrawn) self->readings[node]++;
  else if (--self->readings[node] == 0) self->read_outs[self->read_out_count++] = node;
}

/* Adds or withdraws the readings of what a node's restricted rule depends on. */
static void note_readings(mbg_residual *self, uint32_t node, bool is_withdrawn) {
  const mbg_ite_rules *rules = &self->rules;
  note_reading(self, rules->roots[node], is_withdrawn);
  for (uint32_t t = rules->starts[node + 1]; t-- > rules->starts[node];) {
    if (!self->is_needed[t]) continue;
    self->is_needed[t] = false;
    const mbg_ite *term = &rules->terms[t];
    const mbg_literal test = restricted(self, term->test);
    if (restricted(self, term->branches[0]) != restricted(self, term->branches[1]))
      note_reading(self, term->test, is_withdrawn);
    if (test != MBG_TRUE) note_reading(self, term->branches[0], is_withdrawn);
    if (test != MBG_FALSE) note_reading(self, term->branches[1], is_withdrawn);
  }
}

mbg_digest mbg_find_core(mbg_residual *self, mbg_spaces space, const uint8_t *kept, uint8_t *core) {
  const uint32_t nodes = self->rules.node_count;
  for (uint32_t node = 0; node < nodes; node++) {
    self->literals[1 + node] =
        mbg_packed_bit(space.free, node) ? mbg_node_literal(node) : mbg_packed_bit(space.on, node);
    self->readings[node] = mbg_packed_bit(kept, node);
  }
  for (uint32_t node = 0; node < nodes; node++) {
    if (!mbg_packed_bit(space.free, node)) continue;
    restrict_rule(self, node);
    note_readings(self, node, false);
  }
  self->read_out_count = 0;
  for (uint32_t node = 0; node < nodes; node++)
    if (mbg_packed_bit(space.free, node) && self->readings[node] == 0)
      self->read_outs[self->read_out_count++] = node;
  for (uint32_t i = 0; i < self->read_out_count; i++) note_readings(self, self->read_outs[i], true);

  mbg_digest digest = {0};
  memset(core, 0, mbg_space_bytes(&self->rules));
  for (uint32_t node = 0; node < nodes; node++) {
    if (!mbg_packed_bit(space.free, node) || self->readings[node] == 0) continue;
    core[node / 8] |= (uint8_t)(1U << node % 8);
    mbg_digest_add(&digest, (uint64_t)node << 32 | restricted(self, self->rules.roots[node]));
  }
  return digest;
}
