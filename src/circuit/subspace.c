#include "circuit/subspace.h"

#define EVERYWHERE UINT64_MAX

/* Counts a reading or, once there is room, lists it. */
static void note_reader(mbg_slices *self, uint32_t reader, mbg_literal literal) {
  const uint32_t node = literal / 2 - 1;
  if (node >= self->rules.node_count) return;
  if (self->readers) self->readers[--self->reader_starts[node]] = reader;
  else self->reader_starts[node]++;
}

static void note_readers(mbg_slices *self) {
  const mbg_ite_rules *rules = &self->rules;
  for (uint32_t node = 0; node < rules->node_count; node++) {
    note_reader(self, node, rules->roots[node]);
    for (uint32_t t = rules->starts[node]; t < rules->starts[node + 1]; t++) {
      note_reader(self, node, rules->terms[t].test);
      note_reader(self, node, rules->terms[t].branches[0]);
      note_reader(self, node, rules->terms[t].branches[1]);
    }
  }
}

bool mbg_slices_init(mbg_slices *self, mbg_ite_rules rules) {
  const uint32_t nodes = rules.node_count;
  *self = (mbg_slices){
      .rules = rules,
      .can = mbg_alloc(mbg_term_literal(nodes, rules.starts[nodes + 1]), sizeof *self->can),
      .held = mbg_alloc(nodes, sizeof *self->held),
      .reader_starts = mbg_alloc(nodes + 1, sizeof *self->reader_starts),
      .queue = mbg_alloc(nodes, sizeof *self->queue),
      .is_queued = mbg_alloc(nodes, sizeof *self->is_queued)};
  if (!self->can || !self->held || !self->reader_starts || !self->queue || !self->is_queued)
    return false;
  self->can[MBG_TRUE] = EVERYWHERE;
  note_readers(self);
  for (uint32_t node = 0; node < nodes; node++)
    self->reader_starts[node + 1] += self->reader_starts[node];
  self->readers = mbg_alloc(self->reader_starts[nodes], sizeof *self->readers);
  if (self->readers) note_readers(self);
  return self->readers != NULL;
}

void mbg_slices_free(mbg_slices *self) {
  free(self->can);
  free(self->held);
  free(self->reader_starts);
  free(self->readers);
  free(self->queue);
  free(self->is_queued);
}

/* Of a matrix of 8 by 8 bits, with a row in each byte. */
static uint64_t transpose(uint64_t bits) {
  static const uint64_t masks[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
  for (uint32_t stage = 0; stage < 3; stage++) {
    const uint64_t differing = (bits ^ bits >> (7 << stage)) & masks[stage];
    bits ^= differing ^ differing << (7 << stage);
  }
  return bits;
}

/* From one byte of each of `count` states to a slice for each of its bits. */
static void slice_byte(const uint8_t *bytes, size_t width, uint32_t count, uint64_t slices[8]) {
  memset(slices, 0, 8 * sizeof *slices);
  for (uint32_t first = 0; first < count; first += 8) {
    uint64_t tile = 0;
    for (uint32_t i = 0; i < 8 && first + i < count; i++)
      tile |= (uint64_t)bytes[(first + i) * width] << 8 * i;
    tile = transpose(tile);
    for (uint32_t bit = 0; bit < 8; bit++) slices[bit] |= (tile >> 8 * bit & 0xff) << first;
  }
}

static void unslice_byte(uint8_t *bytes, size_t width, uint32_t count, const uint64_t slices[8]) {
  for (uint32_t first = 0; first < count; first += 8) {
    uint64_t tile = 0;
    for (uint32_t bit = 0; bit < 8; bit++) tile |= (slices[bit] >> first & 0xff) << 8 * bit;
    tile = transpose(tile);
    for (uint32_t i = 0; i < 8 && first + i < count; i++)
      bytes[(first + i) * width] = (uint8_t)(tile >> 8 * i);
  }
}

static uint64_t *node_slices(const mbg_slices *self, uint32_t node) {
  return self->can + mbg_node_literal(node);
}

void mbg_load_spaces(mbg_slices *self, mbg_spaces from, uint32_t count) {
  const size_t width = mbg_space_bytes(&self->rules);
  uint64_t on[8] = {0}, is_free[8] = {0};
  for (uint32_t node = 0; node < self->rules.node_count; node++) {
    if (node % 8 == 0) {
      slice_byte(from.on + node / 8, width, count, on);
      slice_byte(from.free + node / 8, width, count, is_free);
    }
    node_slices(self, node)[0] = on[node % 8] | is_free[node % 8];
    node_slices(self, node)[1] = ~on[node % 8] | is_free[node % 8];
    self->held[node] = count < MBG_SPACES_AT_ONCE ? EVERYWHERE << count : 0;
  }
}

void mbg_store_spaces(const mbg_slices *self, mbg_spaces to, uint32_t count) {
  const size_t width = mbg_space_bytes(&self->rules);
  for (uint32_t byte = 0; byte < width; byte++) {
    uint64_t on[8] = {0}, is_free[8] = {0};
    for (uint32_t bit = 0; bit < 8 && 8 * byte + bit < self->rules.node_count; bit++) {
      const uint64_t *can = node_slices(self, 8 * byte + bit);
      on[bit] = ~can[1];
      is_free[bit] = can[0] & can[1];
    }
    unslice_byte(to.on + byte, width, count, on);
    unslice_byte(to.free + byte, width, count, is_free);
  }
}

void mbg_hold_in_space(mbg_slices *self, uint32_t space, uint32_t node, bool value) {
  const uint64_t bit = UINT64_C(1) << space;
  self->held[node] |= bit;
  node_slices(self, node)[!value] |= bit;
  node_slices(self, node)[value] &= ~bit;
}

mbg_literal mbg_evaluate_rule(mbg_slices *self, uint32_t rule) {
  const mbg_ite_rules *rules = &self->rules;
  uint64_t *can = self->can;
  for (uint32_t t = rules->starts[rule]; t < rules->starts[rule + 1]; t++) {
    const mbg_ite term = rules->terms[t];
    for (uint32_t negated = 0; negated < 2; negated++)
      can[mbg_term_literal(rules->node_count, t) + negated] =
          (can[term.test] & can[term.branches[1] ^ negated]) |
          (can[term.test ^ 1] & can[term.branches[0] ^ negated]);
  }
  return rules->roots[rule];
}

static void enqueue(mbg_slices *self, uint32_t node) {
  if (self->is_queued[node] || self->held[node] == EVERYWHERE) return;
  self->is_queued[node] = true;
  const uint32_t place = self->first_queued + self->queued++, size = self->rules.node_count;
  self->queue[place < size ? place : place - size] = node;
}

static void enqueue_all(mbg_slices *self) {
  for (uint32_t node = 0; node < self->rules.node_count; node++) enqueue(self, node);
}

static uint32_t dequeue(mbg_slices *self) {
  const uint32_t node = self->queue[self->first_queued];
  if (++self->first_queued == self->rules.node_count) self->first_queued = 0;
  self->queued--;
  self->is_queued[node] = false;
  return node;
}

static void update(mbg_slices *self, uint32_t node, uint64_t can_be_on, uint64_t can_be_off) {
  uint64_t *can = node_slices(self, node);
  if (can[0] == can_be_on && can[1] == can_be_off) return;
  can[0] = can_be_on;
  can[1] = can_be_off;
  for (uint32_t i = self->reader_starts[node]; i < self->reader_starts[node + 1]; i++)
    enqueue(self, self->readers[i]);
}

void mbg_close_spaces(mbg_slices *self) {
  for (enqueue_all(self); self->queued > 0;) {
    const uint32_t node = dequeue(self);
    const mbg_literal root = mbg_evaluate_rule(self, node);
    const uint64_t *own = node_slices(self, node), follows = ~self->held[node];
    update(self, node, own[0] | (self->can[root] & follows),
           own[1] | (self->can[root ^ 1] & follows));
  }
}

void mbg_percolate_spaces(mbg_slices *self) {
  for (enqueue_all(self); self->queued > 0;) {
    const uint32_t node = dequeue(self);
    const mbg_literal root = mbg_evaluate_rule(self, node);
    const uint64_t *own = node_slices(self, node), is_fixed = self->held[node] | ~(own[0] & own[1]);
    update(self, node, own[0] & (self->can[root] | is_fixed),
           own[1] & (self->can[root ^ 1] | is_fixed));
  }
}

static uint64_t everywhere_if(bool holds) { return holds ? EVERYWHERE : 0; }

/* Loads the core of up to 64 states. The slices that are left over repeat the first. */
static void load_core(mbg_slices *self, const uint8_t *core, const uint8_t *states, size_t count) {
  const size_t width = mbg_space_bytes(&self->rules);
  const uint32_t taken = count < MBG_SPACES_AT_ONCE ? (uint32_t)count : MBG_SPACES_AT_ONCE;
  for (uint32_t byte = 0; byte < width; byte++) {
    if (!core[byte]) continue;
    uint64_t on[8];
    slice_byte(states + byte, width, taken, on);
    for (uint32_t bit = 0; bit < 8; bit++) {
      if (!(core[byte] >> bit & 1)) continue;
      if (taken < MBG_SPACES_AT_ONCE) on[bit] |= everywhere_if(on[bit] & 1) << taken;
      node_slices(self, 8 * byte + bit)[0] = on[bit];
      node_slices(self, 8 * byte + bit)[1] = ~on[bit];
    }
  }
}

void mbg_start_span(mbg_slices *self, mbg_spanning *span) {
  for (uint32_t node = 0; node < self->rules.node_count; node++) {
    const bool is_on = mbg_packed_bit(span->space.on, node);
    const bool is_free = mbg_packed_bit(span->space.free, node);
    node_slices(self, node)[0] = everywhere_if(is_on || is_free);
    node_slices(self, node)[1] = everywhere_if(!is_on);
    self->held[node] = everywhere_if(!is_free || mbg_packed_bit(span->core, node));
  }
  span->loaded = SIZE_MAX;
  enqueue_all(self);
}

static void store_span(const mbg_slices *self, const mbg_spanning *span) {
  const size_t width = mbg_space_bytes(&self->rules);
  const mbg_spaces space = span->space;
  mbg_store_spaces(self, space, 1);
  for (size_t byte = 0; byte < width; byte++) {
    const uint8_t core = span->core[byte], first = span->states[byte];
    uint8_t varies = 0;
    for (size_t i = 0; i < span->count && varies != core; i++)
      varies |= (span->states[i * width + byte] ^ first) & core;
    space.free[byte] = (uint8_t)((space.free[byte] & ~core) | varies);
    space.on[byte] = (uint8_t)(((space.on[byte] & ~core) | (first & core)) & ~space.free[byte]);
  }
}

bool mbg_advance_span(mbg_slices *self, mbg_spanning *span) {
  if (self->queued == 0) {
    store_span(self, span);
    return false;
  }
  const size_t width = mbg_space_bytes(&self->rules);
  const uint32_t node = dequeue(self);
  bool can_be_on = false, can_be_off = false;
  for (size_t first = 0; first < span->count && !(can_be_on && can_be_off);
       first += MBG_SPACES_AT_ONCE) {
    if (span->loaded != first)
      load_core(self, span->core, span->states + first * width, span->count - first);
    span->loaded = first;
    const mbg_literal root = mbg_evaluate_rule(self, node);
    can_be_on |= self->can[root] != 0;
    can_be_off |= self->can[root ^ 1] != 0;
  }
  if (!can_be_on || !can_be_off) self->held[node] = EVERYWHERE;
  update(self, node, everywhere_if(can_be_on), everywhere_if(can_be_off));
  return true;
}
