#include "circuit/program.h"

#include "base/bitset.h"
#include "circuit/circuit.h"

/* Gates are scheduled in groups of this many, which keeps their values in the first-level cache. */
enum { GROUP_SIZE = 512 };

typedef struct {
  uint32_t gate;
  uint32_t level;
  mbg_operation operation;
  uint32_t left; /* gates, ordered for the operation */
  uint32_t right;
} task;

typedef struct {
  uint32_t level;
  uint32_t readers;
  uint32_t slot;
  bool is_inverted; /* its slot holds its opposite */
} gate_use;

static bool reads_inverted(const gate_use *uses, mbg_literal literal) {
  return uses[literal / 2].is_inverted != (literal & 1);
}

/* Negations take no instruction: by De Morgan's laws they pick the operation, or flip the result's
 * polarity. */
static task plan_gate(gate_use *uses, uint32_t g, mbg_gate gate) {
  const bool not_left = reads_inverted(uses, gate.left),
             not_right = reads_inverted(uses, gate.right);
  const bool is_xor = gate.kind == MBG_GATE_XOR, swaps = not_left && !not_right;
  task next = {.gate = g,
               .level = g / GROUP_SIZE * GROUP_SIZE,
               .left = (swaps ? gate.right : gate.left) / 2,
               .right = (swaps ? gate.left : gate.right) / 2};
  next.operation = is_xor                  ? MBG_DO_XOR
                   : not_left != not_right ? MBG_DO_AND_NOT
                   : not_left              ? MBG_DO_OR
                                           : MBG_DO_AND;
  uses[g].is_inverted = is_xor ? not_left != not_right : next.operation == MBG_DO_OR;
  if (uses[next.left].level > next.level) next.level = uses[next.left].level;
  if (uses[next.right].level > next.level) next.level = uses[next.right].level;
  uses[g].level = ++next.level;
  uses[next.left].readers++;
  uses[next.right].readers++;
  return next;
}

static int compare_tasks(const void *left, const void *right) {
  const task *a = left, *b = right;
  if (a->level != b->level) return a->level < b->level ? -1 : 1;
  if (a->operation != b->operation) return a->operation < b->operation ? -1 : 1;
  return (a->gate > b->gate) - (a->gate < b->gate);
}

static bool emit(mbg_program *program, const task *tasks, size_t count, gate_use *uses) {
  uint32_t *free_slots = mbg_alloc(count, sizeof *free_slots), free_count = 0;
  const uint32_t first_temporary = program->slot_count;
  bool ok = free_slots != NULL;
  for (size_t i = 0; ok && i < count; i++) {
    gate_use *operands[] = {&uses[tasks[i].left], &uses[tasks[i].right]};
    for (uint32_t child = 0; child < 2; child++)
      if (--operands[child]->readers == 0 && operands[child]->slot >= first_temporary)
        free_slots[free_count++] = operands[child]->slot;
    const uint32_t slot = free_count ? free_slots[--free_count] : program->slot_count++;
    uses[tasks[i].gate].slot = slot;
    program->instructions[i] = (mbg_instruction){slot, operands[0]->slot, operands[1]->slot};
    if (i == 0 || tasks[i].operation != tasks[i - 1].operation)
      ok = MBG_PUSH(program->stretches, (mbg_stretch){tasks[i].operation, 0});
    if (ok) program->stretches.items[program->stretches.count - 1].count++;
  }
  free(free_slots);
  return ok;
}

bool mbg_program_build(const mbg_circuit *circuit, mbg_program *program) {
  const uint32_t inputs = mbg_input_count(circuit), zero_slot = 32 * mbg_words_for(inputs);
  const size_t count = circuit->gates.count - 1 - inputs;
  const size_t words = mbg_words_for(circuit->channels.count) + 1;
  *program = (mbg_program){.instructions = mbg_alloc(count, sizeof(mbg_instruction)),
                           .slot_count = zero_slot + 1,
                           .guard_slots = mbg_alloc(32 * words, sizeof(uint32_t)),
                           .negated = mbg_alloc(words, sizeof(uint32_t))};
  gate_use *uses = mbg_alloc(circuit->gates.count, sizeof *uses);
  task *tasks = mbg_alloc(count, sizeof *tasks);
  bool ok = program->instructions && program->guard_slots && program->negated && uses && tasks;
  if (ok) {
    for (uint32_t g = 0; g <= inputs; g++) uses[g].slot = g == 0 ? zero_slot : g - 1;
    for (uint32_t g = inputs + 1; g < circuit->gates.count; g++)
      tasks[g - inputs - 1] = plan_gate(uses, g, circuit->gates.items[g]);
    for (uint32_t i = 0; i < mbg_output_count(circuit); i++)
      uses[mbg_output(circuit, i).guard / 2].readers++;
    qsort(tasks, count, sizeof *tasks, compare_tasks);
    ok = emit(program, tasks, count, uses);
  }
  for (size_t bit = 0; ok && bit < 32 * words; bit++) program->guard_slots[bit] = zero_slot;
  for (uint32_t i = 0; ok && i < mbg_output_count(circuit); i++) {
    const mbg_literal guard = mbg_output(circuit, i).guard;
    program->guard_slots[mbg_output_bit(circuit, i)] = uses[guard / 2].slot;
    mbg_set_bit(program->negated, mbg_output_bit(circuit, i), reads_inverted(uses, guard));
  }
  free(uses);
  free(tasks);
  return ok;
}

void mbg_program_free(mbg_program *program) {
  free(program->instructions);
  free(program->stretches.items);
  free(program->guard_slots);
  free(program->negated);
}
