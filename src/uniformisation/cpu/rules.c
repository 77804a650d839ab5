#include "uniformisation/cpu/rules.h"

#include "uniformisation/bundle.h"
#include "uniformisation/network.h"

/* A value is a slice's number if it is below `first_step`, and otherwise that of a step. An operand
 * is twice a value, plus 1 if it is negated. */
typedef struct {
  uint32_t left;
  uint32_t right;
  uint32_t slice; /* where it is saved, or 0 */
} and_step;

typedef struct {
  const mbg_circuit *circuit;
  uint32_t zeros;
  uint32_t first_step;
  uint32_t slice_count;
  mbg_cone cone;
  MBG_ARRAY(uint32_t) operands; /* by place in the cone */
  MBG_ARRAY(and_step) steps;
} compiler;

static uint32_t mask_if(uint32_t bit) { return 0 - (bit & 1); }

static uint32_t operand_of(const compiler *self, mbg_literal literal) {
  return self->operands.items[self->cone.place.items[literal / 2]] ^ (literal & 1);
}

/* There is room for it. */
static uint32_t add_step(compiler *self, uint32_t left, uint32_t right) {
  self->steps.items[self->steps.count] = (and_step){left, right, 0};
  return 2 * (self->first_step + (uint32_t)self->steps.count++);
}

static uint32_t translate(compiler *self, mbg_gate gate) {
  if (!mbg_has_operands(gate)) return 2 * (gate.kind == MBG_GATE_INPUT ? gate.left : self->zeros);
  const uint32_t left = operand_of(self, gate.left), right = operand_of(self, gate.right);
  const uint32_t both = add_step(self, left, right);
  if (gate.kind == MBG_GATE_AND) return both;
  return add_step(self, both ^ 1, add_step(self, left ^ 1, right ^ 1) ^ 1);
}

static bool list_steps(compiler *self, mbg_literal root) {
  const mbg_circuit *circuit = self->circuit;
  self->cone.order.count = self->operands.count = self->steps.count = 0;
  mbg_cone_add(&self->cone, circuit->gates.items, circuit->gates.count, root);
  const size_t count = self->cone.order.count;
  if (self->cone.failed || !MBG_RESERVE(self->operands, count) ||
      !MBG_RESERVE(self->steps, 3 * count))
    return false;
  for (size_t i = 0; i < count; i++)
    self->operands.items[i] = translate(self, circuit->gates.items[self->cone.order.items[i]]);
  return true;
}

/* A step that is read from memory is given a slice. */
static void give_slice(compiler *self, uint32_t operand, uint32_t *used) {
  if (operand / 2 < self->first_step) return;
  and_step *step = &self->steps.items[operand / 2 - self->first_step];
  if (!step->slice) step->slice = (*used)++;
}

static uint32_t slice_of(const compiler *self, uint32_t operand) {
  const uint32_t index = operand / 2;
  return index < self->first_step ? index : self->steps.items[index - self->first_step].slice;
}

static bool follows_on(const compiler *self, uint32_t number, uint32_t operand) {
  return number > 0 && operand / 2 == self->first_step + number - 1;
}

/* Puts on the left of each step the one before it, if it reads that. Gives the number of links. */
static uint32_t chain_steps(compiler *self) {
  uint32_t used = self->first_step, links = 0;
  for (uint32_t i = 0; i < self->steps.count; i++) {
    and_step *step = &self->steps.items[i];
    if (follows_on(self, i, step->right)) *step = (and_step){step->right, step->left, 0};
    const bool restarts = !follows_on(self, i, step->left);
    if (restarts) give_slice(self, step->left, &used);
    give_slice(self, step->right, &used);
    links += 1U + (restarts && i > 0);
  }
  if (used > self->slice_count) self->slice_count = used;
  return links;
}

static void write_links(compiler *self, mbg_rule *rule, mbg_link *link) {
  const uint32_t unread = mbg_slice_at(self->zeros + 1);
  for (uint32_t i = 0; i < self->steps.count; i++) {
    const and_step *step = &self->steps.items[i];
    uint32_t saved = i > 0 && step[-1].slice ? mbg_slice_at(step[-1].slice) : unread;
    if (!follows_on(self, i, step->left)) {
      const uint32_t left = mbg_slice_at(slice_of(self, step->left));
      if (i == 0) rule->operand = left;
      else *link++ = (mbg_link){saved, left, 0, UINT32_MAX, 0};
      saved = unread;
    }
    *link++ = (mbg_link){saved, mbg_slice_at(slice_of(self, step->right)), mask_if(step->left), 0,
                         mask_if(step->right)};
  }
}

static bool add_rule(compiler *self, mbg_channel channel, mbg_arena *arena, mbg_rule *rule) {
  const mbg_literal root = mbg_without_own_value(self->circuit, channel);
  if (!list_steps(self, root)) return false;
  const uint32_t result = operand_of(self, root);
  *rule = (mbg_rule){.operand = mbg_slice_at(result / 2),
                     .link_count = chain_steps(self),
                     .negates = mask_if(result),
                     .differs = mask_if(root != channel.guard)};
  uint32_t *links =
      mbg_arena_add(arena, rule->link_count * sizeof(mbg_link) / 4, &rule->first_link);
  if (links) write_links(self, rule, (mbg_link *)links);
  return links != NULL;
}

bool mbg_add_rules(const mbg_circuit *circuit, mbg_arena *arena, uint32_t *offset) {
  const uint32_t inputs = mbg_input_count(circuit);
  compiler self = {.circuit = circuit, .zeros = inputs, .first_step = inputs + 2};
  mbg_rules all = {0};
  bool ok = mbg_arena_add(arena, sizeof all / 4, offset) &&
            mbg_arena_add(arena, mbg_output_count(circuit) * sizeof(mbg_rule) / 4, &all.rules);
  for (uint32_t c = 0; ok && c < mbg_output_count(circuit); c++) {
    mbg_rule rule;
    ok = add_rule(&self, mbg_output(circuit, c), arena, &rule);
    if (ok) ((mbg_rule *)(arena->items + all.rules))[c] = rule;
  }
  all.slice_count = self.slice_count;
  if (ok) *(mbg_rules *)(arena->items + *offset) = all;
  mbg_cone_free(&self.cone);
  free(self.operands.items);
  free(self.steps.items);
  return ok;
}
