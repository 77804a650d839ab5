/* Runs the configuration's statements from top to bottom. */
#include <math.h>

#include "model/parts.h"

static const double RANDOM_START = 0.5;

static void evaluate_terms(mbg_model *model, mbg_range terms) {
  double *values = model->term_values;
  for (uint32_t i = terms.begin; i < terms.end; i++) {
    const mbg_term *term = &model->syntax.terms.items[i];
    switch (term->op) {
    case MBG_OP_NUMBER: values[i] = term->number; break;
    case MBG_OP_NODE: break; /* a member of a weighted istate */
    case MBG_OP_VARIABLE:
      values[i] = model->variable_values[model->variable_of[term->word.name]];
      break;
    default:
      values[i] = mbg_op_apply(term->op, values[term->operands[0]], values[term->operands[1]],
                               values[term->operands[2]]);
    }
  }
}

static mbg_level level_of(double value) {
  return value < 0 ? MBG_UNSET : value != 0 ? MBG_ON : MBG_OFF;
}

/* Checks the weights, and scales them if need be so that their sum `*total` is finite. */
static mbg_status read_weights(const mbg_model *model, const mbg_statement *statement,
                               double *weights, double *total, mbg_error *err) {
  const uint32_t row_count = mbg_row_count(statement);
  *total = 0;
  for (uint32_t row = 0; row < row_count; row++) {
    weights[row] = model->term_values[mbg_weight_term(model, statement, row)];
    if (!isfinite(weights[row]) || weights[row] < 0)
      return MBG_REFUSE(model, statement->subject, err,
                        "The weights of an istate must be finite and not negative, but one is %g.",
                        weights[row]);
    *total += weights[row];
  }
  if (*total == 0)
    return MBG_REFUSE(model, statement->subject, err, "The weights of this istate are all 0.");
  if (isfinite(*total)) return MBG_OK;
  *total = 0;
  for (uint32_t row = 0; row < row_count; row++) {
    weights[row] *= 0x1p-64;
    *total += weights[row];
  }
  return MBG_OK;
}

static mbg_status apply_weights(mbg_model *model, uint32_t position, mbg_error *err) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  const uint32_t row_count = mbg_row_count(statement);
  double *probs = model->group_probs + statement->items.begin;
  uint8_t *levels = model->group_levels + statement->items.begin;
  double total;
  MBG_TRY(read_weights(model, statement, probs, &total, err));

  for (uint32_t column = 0; column < statement->width; column++) {
    double on = 0;
    for (uint32_t row = 0; row < row_count; row++) {
      const bool is_on = model->term_values[mbg_level_term(model, statement, row, column)] != 0;
      levels[row * statement->width + column] = is_on;
      if (is_on) on += probs[row];
    }
    const uint32_t node = mbg_member(model, statement, column);
    if (model->origins.items[node].start != position) continue;
    model->node_setups[node].group = model->actions[position].group;
    model->node_setups[node].start_prob = on / total;
  }
  for (uint32_t row = 0; row < row_count; row++) probs[row] /= total;
  return MBG_OK;
}

static void apply_to_node(mbg_node_setup *node, mbg_statement_kind kind, double value) {
  switch (kind) {
  case MBG_SET_ISTATE: node->start_prob = value < 0 ? RANDOM_START : value != 0; break;
  case MBG_SET_START_PROB:
    node->start_prob = value;
    node->is_start_edited = true;
    break;
  case MBG_SET_IS_INTERNAL: node->is_internal = value != 0; break;
  case MBG_SET_REFSTATE: node->refstate = level_of(value); break;
  case MBG_SET_IN_GRAPH: node->in_graph = value != 0; break;
  case MBG_SET_DOSE: node->dose = value; break;
  default: break;
  }
}

bool mbg_is_fractional_istate(const mbg_model *model, uint32_t position) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  if (statement->kind != MBG_SET_ISTATE || model->actions[position].members == 0) return false;
  const double value = model->term_values[statement->terms.end - 1];
  return value > 0 && value < 1;
}

static mbg_status refuse_fraction(const mbg_model *model, const mbg_statement *statement,
                                  double value, mbg_error *err) {
  const char *node = mbg_word_text(&model->syntax, statement->subject);
  return MBG_REFUSE(model, statement->subject, err,
                    "To MaBoSS, an istate of %g means always on. For a probability, write "
                    "`[%.200s].istate = %g [0], %g [1];`. For on, write `%.200s.istate = 1;`.",
                    value, node, 1 - value, value, node);
}

static mbg_status run_statement(mbg_model *model, uint32_t position, mbg_error *err) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  const mbg_action *action = &model->actions[position];
  if (statement->kind == MBG_SET_LOCK || statement->kind == MBG_SET_SCHEDULE ||
      statement->kind == MBG_SET_LEVELS || statement->kind == MBG_SET_CUSTOM_OUTPUT)
    return MBG_OK;
  evaluate_terms(model, statement->terms);
  const double value = model->term_values[statement->terms.end - 1];
  switch (statement->kind) {
  case MBG_SET_VARIABLE:
    if (!model->is_locked[action->target]) model->variable_values[action->target] = value;
    break;
  case MBG_SET_SETTING:
    model->settings[action->target] = mbg_setting_convert(action->target, value);
    break;
  case MBG_SET_HELD: mbg_hold_levels(model->node_setups, action->target, level_of(value)); break;
  case MBG_SET_FOUNDERS: return mbg_model_apply_founders(model, position, err);
  case MBG_SET_WEIGHTS: return action->members > 0 ? apply_weights(model, position, err) : MBG_OK;
  default:
    if (statement->is_strict && mbg_is_fractional_istate(model, position))
      return refuse_fraction(model, statement, value, err);
    apply_to_node(&model->node_setups[action->target], statement->kind, value);
  }
  return MBG_OK;
}

static mbg_status evaluate_schedule(mbg_model *model, mbg_error *err) {
  if (model->schedule.count == 0) return MBG_OK;
  const mbg_statement *statements = model->syntax.statements.items;
  for (size_t node = 0; node < model->nodes.count; node++) {
    const uint32_t position = model->origins.items[node].schedule;
    if (position != MBG_NONE) evaluate_terms(model, statements[position].terms);
  }
  for (size_t i = 0; i < model->schedule.count; i++) {
    mbg_schedule_entry *entry = &model->schedule.items[i];
    entry->prob = NAN;
    if (model->schedule_terms[i] == MBG_NONE) continue;
    const double value = model->term_values[model->schedule_terms[i]];
    if (isnan(value))
      return MBG_REFUSE(model, statements[model->origins.items[entry->node].schedule].subject, err,
                        "The schedule of `%.200s` has no number at time %g.",
                        model->nodes.items[entry->node].name, entry->time);
    entry->prob = value <= 0 ? 0 : value < 1 ? value : 1;
  }
  return MBG_OK;
}

static void reset(mbg_model *model) {
  for (size_t i = 0; i < model->variables.count; i++) {
    model->is_locked[i] = model->variables.items[i].has_lock;
    model->variable_values[i] = model->variables.items[i].lock;
  }
  for (mbg_setting setting = 0; setting < MBG_SETTING_COUNT; setting++)
    model->settings[setting] = mbg_setting_table[setting].default_value;
  for (size_t i = 0; i < model->nodes.count; i++)
    model->node_setups[i] = (mbg_node_setup){.group = MBG_NO_GROUP,
                                             .start_prob = RANDOM_START,
                                             .held = MBG_UNSET,
                                             .level_below = model->origins.items[i].level_below,
                                             .level_above = model->origins.items[i].level_above,
                                             .refstate = MBG_UNSET};
}

mbg_status mbg_model_configure(mbg_model *model, const mbg_lock *locks, uint32_t lock_count,
                               mbg_error *err) {
  reset(model);
  for (uint32_t i = 0; i < lock_count; i++) {
    model->is_locked[locks[i].variable] = true;
    model->variable_values[locks[i].variable] = locks[i].value;
  }
  for (uint32_t i = 0; i < model->syntax.statements.count; i++)
    MBG_TRY(run_statement(model, i, err));
  MBG_TRY(evaluate_schedule(model, err));
  mbg_model_settle_levels(model);
  return mbg_model_check_founders(model, err);
}

mbg_status mbg_model_evaluate(mbg_model *model, const mbg_lock *locks, uint32_t lock_count,
                              const mbg_setup **setup, mbg_error *err) {
  MBG_TRY(mbg_model_configure(model, locks, lock_count, err));
  MBG_TRY(mbg_model_check_levels(model, err));
  const double *values = model->settings;
  for (mbg_setting setting = 0; setting < MBG_SETTING_COUNT; setting++) {
    if (mbg_setting_check(setting, values[setting], err) == MBG_OK) continue;
    mbg_model_locate_setting(model, setting, err);
    return err->status;
  }
  const double sample_count = values[MBG_SETTING_SAMPLE_COUNT];
  model->setup.settings = (mbg_settings){
      .time_tick = values[MBG_SETTING_TIME_TICK],
      .max_time = values[MBG_SETTING_MAX_TIME],
      .sample_count = (uint64_t)sample_count,
      .discrete_time = values[MBG_SETTING_DISCRETE_TIME] != 0,
      .uses_twister = values[MBG_SETTING_USE_MTRANDGEN] != 0,
      .statdist_traj_count = (uint64_t)fmin(values[MBG_SETTING_STATDIST_TRAJ_COUNT], sample_count)};
  *setup = &model->setup;
  return MBG_OK;
}

mbg_status mbg_model_note_values(mbg_model *model, mbg_error *err) {
  mbg_syntax *syntax = &model->syntax;
  for (uint32_t i = 0; i < syntax->statements.count; i++)
    if (mbg_is_fractional_istate(model, i) &&
        !mbg_syntax_note(syntax, MBG_NOTE_FRACTION, syntax->statements.items[i].subject))
      return mbg_model_no_memory(err);
  return MBG_OK;
}
