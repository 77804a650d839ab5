#include "population/program.h"

#include "model/parts.h"
#include "population/terms.h"

enum { MOST_OPERATIONS = 1 << 22 };

/* An own reaction has no guard. */
typedef struct {
  uint32_t outcome;
  uint32_t rate;
  uint32_t guard;
} reaction;

/* What is known of a term. The numbers of features count from 1. */
typedef struct {
  uint32_t place;
  uint32_t feature;
  uint32_t visit;
} term_role;

typedef struct {
  const mbg_model *model;
  mbg_population_program *program;
  mbg_population_rules *rules;
  mbg_terms terms;
  MBG_ARRAY(reaction) reactions;
  MBG_ARRAY(uint32_t) item_values;
  MBG_ARRAY(uint32_t) feature_terms;
  term_role *roles;
  uint32_t *cone;
  uint32_t visits;
} compiler;

#define ADD(self, vector, ...)                                                                     \
  ((void)(MBG_PUSH(vector, __VA_ARGS__) || ((self)->terms.status = MBG_ERR_MEMORY)))

static bool is_ok(const compiler *self) { return self->terms.status == MBG_OK; }

static uint32_t choice(compiler *self, uint32_t test, uint32_t if_true, uint32_t if_false) {
  return mbg_term_of(&self->terms, MBG_OP_SELECT, test, if_true, if_false);
}

/* The factor 0 closes a channel, whatever its rate. */
static uint32_t times(compiler *self, uint32_t rate, uint32_t factor) {
  if (rate == 0) return 0;
  return choice(self, factor, mbg_term_of(&self->terms, MBG_OP_MULTIPLY, rate, factor, 0), 0);
}

/* In `logic ? $u : 0` the factor goes into the constant, and so costs nothing. */
static uint32_t scaled_rate(compiler *self, uint32_t node, mbg_direction direction) {
  mbg_terms *terms = &self->terms;
  const uint32_t rate = terms->of_expr[self->model->nodes.items[node].rate[direction]];
  const uint32_t variable = (uint32_t)self->model->variables.count + 2 * node + direction;
  const uint32_t factor = mbg_term_leaf(terms, MBG_OP_VARIABLE, variable);
  const mbg_expr whole = terms->exprs.items[rate];
  if (whole.op != MBG_OP_SELECT) return times(self, rate, factor);
  const uint32_t if_true = times(self, whole.operands[1], factor);
  return choice(self, whole.operands[0], if_true, times(self, whole.operands[2], factor));
}

static bool is_coupled(const compiler *self, uint32_t term) {
  return self->terms.reads.items[term] & MBG_READS_COUNTS;
}

static uint32_t unless_treated(compiler *self, uint32_t node, uint32_t term) {
  const uint32_t marker = self->program->markers[node];
  if (marker == MBG_ABSENT || term == 0) return term;
  return choice(self, mbg_term_leaf(&self->terms, MBG_OP_NODE, marker), 0, term);
}

static void add_flips(compiler *self, uint32_t node) {
  mbg_terms *terms = &self->terms;
  const uint32_t is_on = mbg_term_leaf(terms, MBG_OP_NODE, node);
  const uint32_t is_off = mbg_term_of(terms, MBG_OP_NOT, is_on, 0, 0);
  uint32_t up = scaled_rate(self, node, MBG_UP), down = scaled_rate(self, node, MBG_DOWN);
  if (is_coupled(self, up)) {
    ADD(self, self->reactions, (reaction){node, up, unless_treated(self, node, is_off)});
    up = 0;
  }
  if (is_coupled(self, down)) {
    ADD(self, self->reactions, (reaction){node, down, is_on});
    down = 0;
  }
  if (up == 0 && down == 0) return;
  const uint32_t rate = choice(self, is_on, down, unless_treated(self, node, up));
  ADD(self, self->reactions, (reaction){node, rate, MBG_NONE});
}

static void list_reactions(compiler *self) {
  const mbg_model *model = self->model;
  mbg_terms *terms = &self->terms;
  const uint32_t nodes = self->rules->node_count, always = mbg_term_number(terms, 1);
  for (uint32_t node = 0; node < nodes && is_ok(self); node++) add_flips(self, node);
  for (uint32_t i = 0; i < model->fates.count && is_ok(self); i++) {
    const mbg_fate *fate = &model->fates.items[i];
    const uint32_t rate = terms->of_expr[fate->rate];
    ADD(self, self->reactions,
        (reaction){nodes + i, rate, is_coupled(self, rate) ? always : MBG_NONE});
    ADD(self, self->program->fates,
        (mbg_plan_fate){fate->first_item, fate->end_item, fate->is_death});
  }
  for (size_t i = 0; i < model->daughter_items.count && is_ok(self); i++) {
    const mbg_daughter_item *item = &model->daughter_items.items[i];
    const uint32_t value = unless_treated(self, item->node, terms->of_expr[item->value]);
    ADD(self, self->item_values, value);
  }
}

static void place_terms(compiler *self) {
  const mbg_terms *terms = &self->terms;
  mbg_population_rules *rules = self->rules;
  for (size_t i = 0; i < terms->exprs.count; i++) {
    mbg_expr expr = terms->exprs.items[i];
    rules->count_count += expr.op == MBG_OP_COUNT;
    if (terms->reads.items[i]) continue;
    self->roles[i].place = rules->constant_count++;
    for (uint32_t k = 0; k < 3; k++) expr.operands[k] = self->roles[expr.operands[k]].place;
    ADD(self, self->program->constants, expr);
  }
  rules->value_count = rules->constant_count + 2 * rules->count_count;
  for (uint32_t i = 0, count = rules->constant_count; i < terms->exprs.count; i++)
    if (terms->reads.items[i])
      self->roles[i].place =
          terms->exprs.items[i].op == MBG_OP_COUNT ? count++ : rules->value_count++;
}

static uint32_t feature_of(compiler *self, uint32_t term) {
  if (self->roles[term].feature == 0) {
    ADD(self, self->feature_terms, term);
    self->roles[term].feature = (uint32_t)self->feature_terms.count;
  }
  return self->roles[term].feature - 1;
}

static int compare_numbers(const void *left, const void *right) {
  const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static bool is_input(const compiler *self, uint32_t term, const mbg_coupled_reaction *coupled) {
  return coupled && self->terms.reads.items[term] == MBG_READS_STATE;
}

/* Lists the terms that `root` needs in order, and gives their number. */
static uint32_t find_cone(compiler *self, uint32_t root, const mbg_coupled_reaction *coupled) {
  uint32_t count = 0;
  self->cone[count++] = root;
  self->visits++;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t term = self->cone[i];
    const mbg_expr *expr = &self->terms.exprs.items[term];
    if (!self->terms.reads.items[term] || expr->op == MBG_OP_COUNT || is_input(self, term, coupled))
      continue;
    for (uint32_t k = 0; k < mbg_op_arity(expr->op); k++) {
      term_role *role = &self->roles[expr->operands[k]];
      if (role->visit != self->visits) self->cone[count++] = expr->operands[k];
      role->visit = self->visits;
    }
  }
  qsort(self->cone, count, sizeof *self->cone, compare_numbers);
  return count;
}

/* The rate of a `coupled` reaction reads the state through features, which it lists there. */
static mbg_routine write_routine(compiler *self, uint32_t root, mbg_coupled_reaction *coupled) {
  mbg_population_program *program = self->program;
  const uint32_t first = (uint32_t)program->operations.count;
  if (is_ok(self) && first > MOST_OPERATIONS) self->terms.status = MBG_ERR_LIMIT;
  for (uint32_t i = 0, count = is_ok(self) ? find_cone(self, root, coupled) : 0; i < count; i++) {
    const uint32_t term = self->cone[i];
    const mbg_expr *expr = &self->terms.exprs.items[term];
    mbg_routine_step next = {expr->op, self->roles[term].place, {0}};
    if (expr->op == MBG_OP_COUNT && coupled)
      coupled->counts |= (uint64_t)1 << (next.result - self->rules->constant_count) % 64;
    if (!self->terms.reads.items[term] || expr->op == MBG_OP_COUNT) continue;
    for (uint32_t k = 0; k < 3; k++) next.operands[k] = self->roles[expr->operands[k]].place;
    if (expr->op == MBG_OP_NODE) next.operands[0] = expr->index;
    if (is_input(self, term, coupled)) {
      next.op = MBG_OP_VARIABLE;
      next.operands[0] = feature_of(self, term);
      ADD(self, program->lists, next.operands[0]);
    }
    ADD(self, program->operations, next);
  }
  return (mbg_routine){first, (uint32_t)program->operations.count, self->roles[root].place};
}

static void write_reactions(compiler *self) {
  mbg_population_program *program = self->program;
  mbg_population_rules *rules = self->rules;
  for (size_t i = 0; i < self->reactions.count; i++) {
    if (self->reactions.items[i].guard != MBG_NONE) continue;
    ADD(self, self->feature_terms, self->reactions.items[i].rate);
    ADD(self, program->lists, self->reactions.items[i].outcome);
    rules->own_count++;
  }
  for (size_t i = 0; i < self->reactions.count; i++) {
    const reaction next = self->reactions.items[i];
    if (next.guard == MBG_NONE) continue;
    mbg_coupled_reaction coupled = {.outcome = next.outcome,
                                    .guard = feature_of(self, next.guard),
                                    .first_input = (uint32_t)program->lists.count};
    coupled.rate = write_routine(self, next.rate, &coupled);
    coupled.end_input = (uint32_t)program->lists.count;
    ADD(self, program->coupled, coupled);
    rules->coupled_count++;
  }
  rules->count_tests = (uint32_t)program->lists.count;
  for (size_t i = 0; i < self->terms.exprs.count; i++) {
    if (self->terms.exprs.items[i].op != MBG_OP_COUNT) continue;
    const uint32_t test = feature_of(self, self->terms.exprs.items[i].operands[0]);
    ADD(self, program->lists, test);
  }
}

static void write_routines(compiler *self) {
  const mbg_model *model = self->model;
  mbg_population_program *program = self->program;
  for (size_t i = 0; i < self->feature_terms.count; i++) {
    const mbg_routine routine = write_routine(self, self->feature_terms.items[i], NULL);
    ADD(self, program->features, routine);
  }
  self->rules->feature_count = (uint32_t)program->features.count;
  for (size_t i = 0; i < self->item_values.count; i++) {
    const mbg_daughter_item *item = &model->daughter_items.items[i];
    const mbg_routine value = write_routine(self, self->item_values.items[i], NULL);
    ADD(self, program->items, (mbg_inheritance){item->node, item->daughter, value});
  }
  if (model->custom_output != MBG_NO_EXPR)
    self->rules->custom_output =
        write_routine(self, self->terms.of_expr[model->custom_output], NULL);
}

/* A counting sort of the features by the bits that they read. */
static void list_readers(compiler *self) {
  mbg_population_program *program = self->program;
  const uint32_t bits = 32 * self->rules->state_words, first = (uint32_t)program->lists.count;
  if (!MBG_RESERVE(program->lists, bits + 2 + program->operations.count)) {
    self->terms.status = MBG_ERR_MEMORY;
    return;
  }
  uint32_t *starts = program->lists.items + first;
  for (uint32_t bit = 0; bit < bits + 2; bit++) starts[bit] = bit == 0 ? first + bits + 2 : 0;
  for (uint32_t pass = 0; pass < 2; pass++) {
    for (uint32_t feature = 0; feature < program->features.count; feature++) {
      const mbg_routine routine = program->features.items[feature];
      for (uint32_t i = routine.first; i < routine.end; i++) {
        const mbg_routine_step *read = &program->operations.items[i];
        if (read->op != MBG_OP_NODE) continue;
        if (pass == 0) starts[read->operands[0] + 2]++;
        else program->lists.items[starts[read->operands[0] + 1]++] = feature;
      }
    }
    for (uint32_t bit = 1; pass == 0 && bit < bits + 2; bit++) starts[bit] += starts[bit - 1];
  }
  self->rules->readers = first;
  program->lists.count = starts[bits];
}

mbg_status mbg_compile_population(const mbg_model *model, mbg_population_program *program,
                                  mbg_population_rules *rules, mbg_error *err) {
  compiler self = {.model = model, .program = program, .rules = rules};
  mbg_terms_read(&self.terms, model);
  if (is_ok(&self)) list_reactions(&self);
  self.roles = mbg_alloc(self.terms.exprs.count, sizeof *self.roles);
  self.cone = mbg_alloc(self.terms.exprs.count, sizeof *self.cone);
  if (!self.roles || !self.cone) self.terms.status = MBG_ERR_MEMORY;
  void (*const phases[])(compiler *) = {place_terms, write_reactions, write_routines, list_readers};
  for (size_t i = 0; i < sizeof phases / sizeof *phases && is_ok(&self); i++) phases[i](&self);
  const mbg_status status = self.terms.status;
  mbg_terms_free(&self.terms);
  free(self.reactions.items);
  free(self.item_values.items);
  free(self.feature_terms.items);
  free(self.roles);
  free(self.cone);
  if (status == MBG_ERR_LIMIT)
    return mbg_fail(err, status, "A population's rules may have about 500,000 terms in all.");
  return status == MBG_OK ? MBG_OK : mbg_no_memory(err, "compile the population");
}

void mbg_population_program_free(mbg_population_program *program) {
  free(program->operations.items);
  free(program->features.items);
  free(program->coupled.items);
  free(program->fates.items);
  free(program->items.items);
  free(program->lists.items);
  free(program->constants.items);
}
