/* The tables of one condition: its constants, mutations, founders and treatments. */
#include "population/study.h"

#include <math.h>
#include <string.h>

#include "model/parts.h"
#include "numeric/elementary.h"
#include "numeric/fixed_point.h"
#include "plan/clock.h"

#define SURE (1U << MBG_PROB_BITS)

typedef struct {
  mbg_study *study;
  const mbg_setup *setup;
  const mbg_node_setup *nodes;
  uint32_t node_count;
  uint32_t words;
} arm_writer;

static bool add_constants(const arm_writer *self, const double *factors) {
  mbg_study *study = self->study;
  const size_t count = study->program.constants.count, variables = study->model->variables.count;
  if (!MBG_RESERVE(study->constants, count)) return false;
  double *values = study->constants.items + study->constants.count;
  study->constants.count += count;
  for (size_t i = 0; i < count; i++) {
    const mbg_expr *expr = &study->program.constants.items[i];
    if (expr->op == MBG_OP_VARIABLE && expr->index >= variables)
      values[i] = factors[expr->index - variables];
    else if (expr->op == MBG_OP_EXP) values[i] = mbg_exp(values[expr->operands[0]]);
    else if (expr->op == MBG_OP_LOG) values[i] = mbg_log(values[expr->operands[0]]);
    else values[i] = mbg_expr_value(expr, self->setup->variables, values);
  }
  return true;
}

static bool add_held(const arm_writer *self) {
  mbg_study *study = self->study;
  if (!MBG_RESERVE(study->held, self->words)) return false;
  uint32_t *held = memset(study->held.items + study->held.count, 0, self->words * sizeof *held);
  study->held.count += self->words;
  for (uint32_t node = 0; node < self->node_count; node++)
    mbg_set_bit(held, node, self->nodes[node].held != MBG_UNSET);
  return true;
}

/* Gives its bits, which are all off, or NULL. */
static uint32_t *add_founding(const arm_writer *self, mbg_founding founding) {
  mbg_study *study = self->study;
  if (!MBG_PUSH(study->foundings, founding) || !MBG_RESERVE(study->founding_bits, self->words))
    return NULL;
  uint32_t *bits = study->founding_bits.items + study->founding_bits.count;
  study->founding_bits.count += self->words;
  return memset(bits, 0, self->words * sizeof *bits);
}

static bool is_sure(const arm_writer *self, uint32_t node) {
  const mbg_node_setup *own = &self->nodes[node];
  if (own->held != MBG_UNSET) return own->held == MBG_ON;
  if (self->setup->founder_count > 0) return mbg_founder_level(own) == MBG_ON;
  return own->group == MBG_NO_GROUP && mbg_fixed_prob(own->start_prob) == SURE;
}

static bool add_joint_istate(const arm_writer *self, uint32_t number) {
  const mbg_start_group *group = &self->setup->groups[number];
  double sum = 0;
  for (size_t row = 0; row < group->row_count; row++) {
    const uint32_t low = mbg_fixed_prob(sum);
    sum += group->probs[row];
    const uint32_t high = row + 1 == group->row_count ? SURE : mbg_fixed_prob(sum);
    uint32_t *bits = add_founding(self, (mbg_founding){self->node_count + number, low, high, 0});
    if (!bits) return false;
    for (uint32_t i = 0; i < group->node_count; i++) {
      const mbg_node_setup *member = &self->nodes[group->nodes[i]];
      if (member->group == number && member->held == MBG_UNSET)
        mbg_set_bit(bits, group->nodes[i], group->values[row * group->node_count + i]);
    }
  }
  return true;
}

/* One state is drawn, and all founders are copies of it. */
static bool add_istates(const arm_writer *self, uint32_t count) {
  for (uint32_t node = 0; node < self->node_count; node++) {
    const mbg_node_setup *own = &self->nodes[node];
    const uint32_t prob = mbg_fixed_prob(own->start_prob);
    if (own->held != MBG_UNSET || own->group != MBG_NO_GROUP || prob == 0 || prob == SURE) continue;
    uint32_t *bits = add_founding(self, (mbg_founding){node, 0, prob, 0});
    if (!bits) return false;
    mbg_set_bit(bits, node, true);
  }
  for (uint32_t number = 0; number < self->setup->group_count; number++)
    if (!add_joint_istate(self, number)) return false;
  return count == 0 || add_founding(self, (mbg_founding){0, 0, SURE, count});
}

static bool add_founders(const arm_writer *self, const mbg_founders *group) {
  if (group->count == 0 || group->low == group->high) return true;
  uint32_t *bits =
      add_founding(self, (mbg_founding){group->statement, mbg_fixed_prob(group->low),
                                        mbg_fixed_prob(group->high), (uint32_t)group->count});
  for (uint32_t i = 0; bits && i < group->node_count; i++)
    if (mbg_founder_level(&self->nodes[group->nodes[i]]) == MBG_UNSET)
      mbg_set_bit(bits, group->nodes[i], group->values[i]);
  return bits != NULL;
}

static double most_founders(const mbg_setup *setup) {
  double total = 0, statement = 0, alternative = 0;
  for (uint32_t i = 0; i < setup->founder_count; i++) {
    const mbg_founders *group = &setup->founders[i];
    if (i > 0 && group->statement != group[-1].statement) {
      total += statement;
      statement = alternative = 0;
    }
    if (i > 0 && group->low != group[-1].low) alternative = 0;
    if (group->low < group->high) statement = fmax(statement, alternative += group->count);
  }
  return total + statement;
}

static mbg_status add_foundings(const arm_writer *self, mbg_error *err) {
  const mbg_setup *setup = self->setup;
  const mbg_model *model = self->study->model;
  const double count =
      setup->founder_count > 0 ? most_founders(setup) : model->settings[MBG_SETTING_INIT_POP];
  if (!(count >= 0)) {
    mbg_fail(err, MBG_ERR_MODEL, "`init_pop` must be at least 0, not %g.", count);
    mbg_model_locate_setting(model, MBG_SETTING_INIT_POP, err);
    return MBG_ERR_MODEL;
  }
  if (count > self->study->most_cells)
    return mbg_fail(err, MBG_ERR_LIMIT,
                    "A population starts with %.15g cells at time 0, and max_cells is %u.", count,
                    self->study->most_cells);
  uint32_t *sure = add_founding(self, (mbg_founding){0, 0, SURE, 0});
  bool ok = sure != NULL;
  for (uint32_t node = 0; ok && node < self->node_count; node++) {
    mbg_set_bit(sure, node, is_sure(self, node));
    if (setup->founder_count > 0 && self->nodes[node].is_start_edited)
      MBG_TRY(
          mbg_check_founder_prob(model->nodes.items[node].name, self->nodes[node].start_prob, err));
  }
  for (uint32_t i = 0; ok && i < setup->founder_count; i++)
    ok = add_founders(self, &setup->founders[i]);
  ok = ok && (setup->founder_count > 0 || add_istates(self, (uint32_t)count));
  return ok ? MBG_OK : mbg_no_memory(err, "prepare a condition");
}

static bool add_treatment(const arm_writer *self, mbg_treatment treatment) {
  return treatment.prob == 0 || MBG_PUSH(self->study->treatments, treatment);
}

/* A schedule turns its node off in all cells, and then on in some. */
static bool add_treatments(const arm_writer *self) {
  const mbg_study *study = self->study;
  bool ok = true;
  for (uint32_t node = 0; ok && node < self->node_count; node++)
    ok = add_treatment(self, (mbg_treatment){0, study->markers[node], 0,
                                             mbg_fixed_prob(self->nodes[node].dose), MBG_ABSENT,
                                             node, MBG_STREAM_DOSES | node << 8});
  for (uint32_t i = 0; ok && i < self->setup->schedule_count; i++) {
    const mbg_schedule_entry entry = self->setup->schedule[i];
    const double time = mbg_snapped(entry.time / study->settings.time_tick);
    if (time >= study->plan.horizon || self->nodes[entry.node].held != MBG_UNSET) continue;
    const uint32_t prob = mbg_fixed_prob(entry.prob), stream = MBG_STREAM_SCHEDULE | i << 8;
    ok = add_treatment(self, (mbg_treatment){time, entry.node, 1, prob < SURE ? SURE : 0,
                                             MBG_ABSENT, MBG_ABSENT, stream}) &&
         add_treatment(self, (mbg_treatment){time, entry.node, 0, prob, study->markers[entry.node],
                                             MBG_ABSENT, stream});
  }
  return ok;
}

mbg_status mbg_study_add_arm(mbg_study *study, const mbg_setup *setup, const mbg_node_setup *nodes,
                             const double *factors, mbg_error *err) {
  const mbg_population_rules *rules = &study->plan.rules;
  const arm_writer self = {study, setup, nodes, rules->node_count, rules->state_words};
  mbg_arm arm = {.first_founding = (uint32_t)study->foundings.count,
                 .first_treatment = (uint32_t)study->treatments.count};
  MBG_TRY(add_foundings(&self, err));
  const bool ok = add_constants(&self, factors) && add_held(&self) && add_treatments(&self);
  arm.end_founding = (uint32_t)study->foundings.count;
  arm.end_treatment = (uint32_t)study->treatments.count;
  return ok && MBG_PUSH(study->arms, arm) ? MBG_OK : mbg_no_memory(err, "prepare a condition");
}
