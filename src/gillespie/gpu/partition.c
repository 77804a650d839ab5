/* The gates are written in PTX, which NVRTC's optimiser passes over: its time on long stretches of
 * plain C grows faster than their length. */
#include "gillespie/gpu/partition.h"

#include "base/arena.h"

enum { MOST_LEAVES = 3 };

/* A gate as a function of up to three others, which is one instruction. Bit i of `table` is its
 * value when leaf j has the value of bit 2 - j of i. */
typedef struct {
  uint32_t leaves[MOST_LEAVES];
  uint32_t leaf_count;
  uint32_t table;
} cut;

typedef struct {
  const mbg_circuit *circuit;
  mbg_cone cone;
  uint32_t slice_bytes;
  const mbg_node *nodes;
  /* By place in the cone. */
  uint32_t *readers;
  cut *cuts;
  bool *is_written;
} splitter;

static void add_guard(splitter *self, uint32_t channel) {
  const mbg_circuit *circuit = self->circuit;
  mbg_cone_add(&self->cone, circuit->gates.items, circuit->gates.count,
               mbg_output(circuit, channel).guard);
}

/* Makes the cone the longest partition from channel `first` on that costs at most `budget`, or just
 * one channel, and gives its end. A gate that two partitions need is computed in both. */
static uint32_t end_of_partition(splitter *self, uint32_t first, size_t budget) {
  self->cone.order.count = 0;
  uint32_t end = first;
  for (; end < mbg_output_count(self->circuit); end++) {
    add_guard(self, end);
    if (end > first && self->cone.order.count + (end - first) > budget) break;
  }
  return end;
}

/* The least cost of a partition with which `warps` partitions cover all channels. */
static size_t balanced_budget(splitter *self, uint32_t warps) {
  const mbg_circuit *circuit = self->circuit;
  size_t least = 0, enough = circuit->gates.count + mbg_output_count(circuit);
  while (least < enough) {
    const size_t budget = (least + enough) / 2;
    uint32_t covered = 0;
    for (uint32_t partition = 0; partition < warps; partition++)
      covered = end_of_partition(self, covered, budget);
    if (covered == mbg_output_count(circuit)) enough = budget;
    else least = budget + 1;
  }
  return enough;
}

static uint32_t place_of(const splitter *self, mbg_literal literal) {
  return self->cone.place.items[literal / 2];
}

/* Adds `part`'s leaves to `whole`, and gives its table over them; false if they are too many. */
static bool merge_cut(cut *whole, cut part, uint32_t *table) {
  uint32_t positions[MOST_LEAVES];
  for (uint32_t i = 0; i < part.leaf_count; i++) {
    uint32_t at = 0;
    while (at < whole->leaf_count && whole->leaves[at] != part.leaves[i]) at++;
    if (at == MOST_LEAVES) return false;
    if (at == whole->leaf_count) whole->leaves[whole->leaf_count++] = part.leaves[i];
    positions[i] = at;
  }
  *table = 0;
  for (uint32_t row = 0; row < 8; row++) {
    uint32_t own_row = 0;
    for (uint32_t i = 0; i < part.leaf_count; i++)
      own_row |= (row >> (2 - positions[i]) & 1) << (2 - i);
    *table |= (part.table >> own_row & 1) << row;
  }
  return true;
}

/* An operand as a leaf or, if `opens` and nothing else reads it, as its own function. */
static cut operand_cut(const splitter *self, mbg_literal literal, bool opens) {
  const uint32_t place = place_of(self, literal);
  cut operand = {{place}, 1, 0xf0};
  if (opens && self->readers[place] == 1 && self->cuts[place].leaf_count > 0)
    operand = self->cuts[place];
  if (literal & 1) operand.table ^= 0xff;
  return operand;
}

/* Absorbs both operands if they fit, or else one, or none. */
static cut cut_of(const splitter *self, mbg_gate gate) {
  for (uint32_t closed = 0;; closed++) {
    cut whole = {0};
    uint32_t left, right;
    if (!merge_cut(&whole, operand_cut(self, gate.left, !(closed & 1)), &left) ||
        !merge_cut(&whole, operand_cut(self, gate.right, !(closed & 2)), &right))
      continue;
    whole.table = gate.kind == MBG_GATE_AND ? left & right : left ^ right;
    return whole;
  }
}

static void map_partition(splitter *self, uint32_t first, uint32_t end) {
  const mbg_circuit *circuit = self->circuit;
  self->cone.order.count = 0;
  for (uint32_t c = first; c < end; c++) add_guard(self, c);
  const uint32_t count = (uint32_t)self->cone.order.count, *order = self->cone.order.items;
  for (uint32_t i = 0; i < count; i++) {
    const mbg_gate gate = circuit->gates.items[order[i]];
    self->readers[i] = 0;
    self->is_written[i] = false;
    if (!mbg_has_operands(gate)) continue;
    self->readers[place_of(self, gate.left)]++;
    self->readers[place_of(self, gate.right)]++;
  }
  for (uint32_t c = first; c < end && !self->cone.failed; c++) {
    const uint32_t place = place_of(self, mbg_output(circuit, c).guard);
    self->readers[place] += 2;
    self->is_written[place] = true;
  }
  for (uint32_t i = 0; i < count; i++) {
    const mbg_gate gate = circuit->gates.items[order[i]];
    self->cuts[i] = mbg_has_operands(gate) ? cut_of(self, gate) : (cut){0};
  }
  for (uint32_t i = count; i-- > 0;)
    for (uint32_t leaf = 0; self->is_written[i] && leaf < self->cuts[i].leaf_count; leaf++)
      self->is_written[self->cuts[i].leaves[leaf]] = true;
}

static void write_gate(const splitter *self, uint32_t place, mbg_text *text) {
  const mbg_gate gate = self->circuit->gates.items[self->cone.order.items[place]];
  const cut own = self->cuts[place];
  if (gate.kind == MBG_GATE_FALSE) mbg_text_printf(text, "        \"mov.b32 g%u, 0;\"\n", place);
  else if (gate.kind == MBG_GATE_INPUT)
    mbg_text_printf(text, "        \"ld.shared.b32 g%u, [%%0 + %u];\"\n", place,
                    gate.left * self->slice_bytes);
  else
    mbg_text_printf(text, "        \"lop3.b32 g%u, g%u, g%u, g%u, 0x%02x;\"\n", place,
                    own.leaves[0], own.leaves[own.leaf_count > 1], own.leaves[own.leaf_count - 1],
                    own.table);
}

static void write_partition(splitter *self, uint32_t first, uint32_t end, mbg_text *text) {
  const mbg_circuit *circuit = self->circuit;
  const uint32_t first_guard_slice = 32 * mbg_words_for(mbg_input_count(circuit));
  map_partition(self, first, end);
  mbg_text_printf(text, "        \"{ .reg .b32 guard, g<%u>;\"\n",
                  (uint32_t)self->cone.order.count + 1);
  for (uint32_t c = first, written = 0; c < end && !self->cone.failed; c++) {
    const mbg_channel channel = mbg_output(circuit, c);
    if (channel.guard == MBG_FALSE) continue; /* the slices begin as 0 */
    const uint32_t place = place_of(self, channel.guard);
    for (; written <= place; written++)
      if (self->is_written[written]) write_gate(self, written, text);
    mbg_text_printf(text, "        \"%s.b32 guard, g%u; st.shared.b32 [%%0 + %u], guard;\"",
                    channel.guard & 1 ? "not" : "mov", place,
                    (first_guard_slice + mbg_output_bit(circuit, c)) * self->slice_bytes);
    if (self->nodes && channel.node != MBG_ABSENT)
      mbg_text_printf(text, " /* %s */", self->nodes[channel.node].name);
    mbg_text_printf(text, "\n");
  }
  mbg_text_printf(text, "        \"} bra.uni done;\"\n");
}

bool mbg_write_partitions(const mbg_circuit *circuit, uint32_t warps, uint32_t stride,
                          const mbg_node *nodes, mbg_text *text) {
  const size_t gates = circuit->gates.count;
  splitter self = {.circuit = circuit,
                   .slice_bytes = stride * sizeof(uint32_t),
                   .nodes = nodes,
                   .readers = mbg_alloc(gates, sizeof(uint32_t)),
                   .cuts = mbg_alloc(gates, sizeof(cut)),
                   .is_written = mbg_alloc(gates, sizeof(bool))};
  const size_t budget = balanced_budget(&self, warps);
  bool ok = self.readers && self.cuts && self.is_written && !self.cone.failed;
  mbg_text_printf(text,
                  "\nMBG_INLINE void evaluate_partition(uint32_t partition, uint32_t slices) {\n"
                  "  asm volatile(\n      \"{ partitions: .branchtargets partition0");
  for (uint32_t partition = 1; partition < warps; partition++)
    mbg_text_printf(text, ", partition%u", partition);
  mbg_text_printf(text, ";\"\n      \"brx.idx.uni %%1, partitions;\"\n");
  for (uint32_t partition = 0, first = 0; ok && partition < warps; partition++) {
    const uint32_t end = end_of_partition(&self, first, budget);
    mbg_text_printf(text, "      \"partition%u:\"\n", partition);
    if (!self.cone.failed) write_partition(&self, first, end, text);
    first = end;
    ok = !self.cone.failed;
  }
  mbg_text_printf(text,
                  "      \"done: }\" : : \"r\"(slices), \"r\"(partition) : \"memory\");\n}\n");
  mbg_cone_free(&self.cone);
  free(self.readers);
  free(self.cuts);
  free(self.is_written);
  return ok;
}
