/* Resolves the names in the configuration's statements, and checks all that needs no values. */
#include "model/parts.h"

static mbg_variable *variable_named(const mbg_model *model, mbg_word word) {
  return &model->variables.items[model->variable_of[word.name]];
}

/* Numbers the configuration's own variables, and applies the model's locks, which come first. */
static bool add_variables(mbg_model *model) {
  const mbg_syntax *syntax = &model->syntax;
  for (size_t i = 0; i < syntax->statements.count; i++) {
    const mbg_statement *statement = &syntax->statements.items[i];
    if (statement->kind != MBG_SET_VARIABLE && statement->kind != MBG_SET_LOCK) continue;
    if (!mbg_model_add_variable(model, statement->subject.name)) return false;
    if (statement->kind != MBG_SET_LOCK) continue;
    mbg_variable *variable = variable_named(model, statement->subject);
    variable->has_lock = variable->has_value = true;
    variable->lock = syntax->terms.items[statement->terms.begin].number;
  }
  return true;
}

/* Marks the variables of `terms` as used. Each must have a value by now. */
static mbg_status use_variables(mbg_model *model, mbg_range terms, const char *cause,
                                mbg_error *err) {
  for (uint32_t i = terms.begin; i < terms.end; i++) {
    const mbg_term *term = &model->syntax.terms.items[i];
    if (term->op != MBG_OP_VARIABLE) continue;
    const bool is_known = model->variable_of[term->word.name] != MBG_NONE;
    if (!is_known || !variable_named(model, term->word)->has_value)
      return MBG_REFUSE(model, term->word, err, "Variable `$%.200s` %s.",
                        mbg_word_text(&model->syntax, term->word), cause);
    variable_named(model, term->word)->is_used = true;
  }
  return MBG_OK;
}

static mbg_status find_node(const mbg_model *model, mbg_word word, uint32_t *node, mbg_error *err) {
  *node = model->node_of[word.name];
  if (*node != MBG_NONE) return MBG_OK;
  return MBG_REFUSE(model, word, err, "The network has no node `%.200s`.",
                    mbg_word_text(&model->syntax, word));
}

/* Makes a statement the one that gives a node its initial state. A second istate is an error,
 * unless either is an edit, the first is a default, or the first is a single node's in an earlier
 * source. */
static mbg_status claim_start(mbg_model *model, uint32_t position, mbg_word word, mbg_error *err) {
  const mbg_syntax *syntax = &model->syntax;
  uint32_t node;
  MBG_TRY(find_node(model, word, &node, err));
  const uint32_t earlier_position = model->origins.items[node].start;
  model->origins.items[node].start = position;
  model->actions[position].members++;
  if (earlier_position == MBG_NONE) return MBG_OK;
  model->actions[earlier_position].members--;

  const mbg_statement *earlier = &syntax->statements.items[earlier_position];
  const mbg_statement *later = &syntax->statements.items[position];
  if (earlier == later)
    return MBG_REFUSE(model, later->subject, err, "This istate lists `%.200s` twice.",
                      mbg_word_text(syntax, word));
  if (earlier->source == MBG_EDIT || later->source == MBG_EDIT) return MBG_OK;
  if (earlier->is_default || (earlier->source != later->source && earlier->width <= 1))
    return MBG_OK;
  return MBG_REFUSE(model, later->subject, err, "`%.200s` already has %s istate, on line %u of %s.",
                    mbg_word_text(syntax, word), earlier->width > 1 ? "a joint" : "an",
                    mbg_sources_line(&syntax->sources, earlier->subject.span),
                    syntax->sources.list.items[earlier->source].label);
}

static bool sees_last_values(mbg_statement_kind kind) {
  return kind == MBG_SET_SCHEDULE || kind == MBG_SET_CUSTOM_OUTPUT;
}

static mbg_status find_nodes(const mbg_model *model, mbg_range terms, mbg_error *err) {
  uint32_t node;
  for (uint32_t i = terms.begin; i < terms.end; i++)
    if (model->syntax.terms.items[i].op == MBG_OP_NODE)
      MBG_TRY(find_node(model, model->syntax.terms.items[i].word, &node, err));
  return MBG_OK;
}

static mbg_status resolve_statement(mbg_model *model, uint32_t position, mbg_error *err) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  const mbg_word subject = statement->subject;
  uint32_t *target = &model->actions[position].target;
  if (!sees_last_values(statement->kind))
    MBG_TRY(use_variables(model, statement->terms, "is used before it has a value", err));

  switch (statement->kind) {
  case MBG_SET_LOCK: return MBG_OK;
  case MBG_SET_CUSTOM_OUTPUT:
  case MBG_SET_FOUNDERS: return find_nodes(model, statement->terms, err);
  case MBG_SET_LEVELS: return mbg_model_link_levels(model, statement, err);
  case MBG_SET_VARIABLE:
    *target = model->variable_of[subject.name];
    variable_named(model, subject)->has_value = true;
    return MBG_OK;
  case MBG_SET_SETTING:
    *target = mbg_setting_find(mbg_word_text(&model->syntax, subject));
    if (*target == MBG_SETTING_COUNT)
      return MBG_REFUSE(model, subject, err, "Unknown setting `%.200s`.",
                        mbg_word_text(&model->syntax, subject));
    model->assignments[*target] = position;
    return MBG_OK;
  case MBG_SET_WEIGHTS:
    for (uint32_t column = 0; column < statement->width; column++)
      MBG_TRY(claim_start(model, position, mbg_member_word(model, statement, column), err));
    return MBG_OK;
  default: break;
  }

  MBG_TRY(find_node(model, subject, target, err));
  if (statement->kind == MBG_SET_SCHEDULE) model->origins.items[*target].schedule = position;
  if (statement->kind == MBG_SET_ISTATE || statement->kind == MBG_SET_START_PROB)
    return claim_start(model, position, subject, err);
  return MBG_OK;
}

mbg_status mbg_model_resolve_config(mbg_model *model, mbg_error *err) {
  const mbg_syntax *syntax = &model->syntax;
  model->actions = mbg_alloc(syntax->statements.count, sizeof *model->actions);
  if (!model->actions || !add_variables(model)) return mbg_model_no_memory(err);
  for (mbg_setting setting = 0; setting < MBG_SETTING_COUNT; setting++)
    model->assignments[setting] = MBG_NONE;
  for (uint32_t i = 0; i < syntax->statements.count; i++) MBG_TRY(resolve_statement(model, i, err));

  /* The network, the schedules and a custom output see the last values. */
  const char *cause = "has no value; assign one in the configuration";
  for (size_t i = 0; i < syntax->attributes.count; i++)
    MBG_TRY(use_variables(model, syntax->attributes.items[i].terms, cause, err));
  for (size_t i = 0; i < syntax->statements.count; i++)
    if (sees_last_values(syntax->statements.items[i].kind))
      MBG_TRY(use_variables(model, syntax->statements.items[i].terms, cause, err));
  return MBG_OK;
}
