/* Resolves and evaluates what only a population has: its blocks, founders and custom output. */
#include <math.h>

#include "base/map.h"
#include "model/parts.h"

/* These terms have no aliases, so each becomes one expression. Gives the root, or MBG_NO_EXPR. */
static uint32_t emit_terms(mbg_model *model, mbg_range terms) {
  const uint32_t shift = (uint32_t)model->exprs.count - terms.begin;
  for (uint32_t i = terms.begin; i < terms.end; i++) {
    const mbg_term *term = &model->syntax.terms.items[i];
    mbg_expr expr = {.op = term->op};
    if (term->op == MBG_OP_NUMBER) expr.number = term->number;
    if (term->op == MBG_OP_NODE) expr.index = model->node_of[term->word.name];
    if (term->op == MBG_OP_VARIABLE) expr.index = model->variable_of[term->word.name];
    for (uint32_t k = 0; k < mbg_op_arity(term->op); k++)
      expr.operands[k] = term->operands[k] + shift;
    if (!MBG_PUSH(model->exprs, expr)) return MBG_NO_EXPR;
  }
  return terms.end - 1 + shift;
}

static bool add_fate(mbg_model *model, const mbg_fate_block *block) {
  mbg_fate fate = {.is_death = block->is_death,
                   .first_item = (uint32_t)model->daughter_items.count};
  for (uint32_t i = block->attributes.begin; i < block->attributes.end; i++) {
    const mbg_attribute *item = &model->syntax.attributes.items[i];
    const uint32_t value = emit_terms(model, item->terms);
    if (value == MBG_NO_EXPR) return false;
    if (item->daughter == 0) {
      fate.rate = value;
      fate.rate_span = item->word.span;
    } else if (!MBG_PUSH(model->daughter_items, (mbg_daughter_item){model->node_of[item->word.name],
                                                                    item->daughter - 1, value})) {
      return false;
    }
  }
  fate.end_item = (uint32_t)model->daughter_items.count;
  return MBG_PUSH(model->fates, fate);
}

const mbg_fate_block *mbg_death_block(const mbg_syntax *syntax) {
  for (size_t i = syntax->blocks.count; i-- > 0;)
    if (syntax->blocks.items[i].is_death) return &syntax->blocks.items[i];
  return NULL;
}

static bool add_fates(mbg_model *model) {
  mbg_syntax *syntax = &model->syntax;
  const mbg_fate_block *death = mbg_death_block(syntax);
  for (size_t i = 0; i < syntax->blocks.count; i++) {
    const mbg_fate_block *block = &syntax->blocks.items[i];
    const bool counts = !block->is_death || block == death;
    if (counts ? !add_fate(model, block)
               : !mbg_syntax_note(syntax, MBG_NOTE_SECOND_DEATH, block->word))
      return false;
  }
  return true;
}

/* A statement's tables start where its items do, as those of a joint istate. */
static mbg_status add_founders(mbg_model *model, uint32_t position, uint32_t number,
                               mbg_error *err) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  uint32_t *nodes = model->group_nodes + statement->items.begin;
  mbg_status status = MBG_OK;
  mbg_map listed = {0};
  for (uint32_t column = 0; column < statement->width && status == MBG_OK; column++) {
    uint32_t *is_listed =
        mbg_map_slot(&listed, nodes[column] = mbg_member(model, statement, column));
    if (!is_listed) status = mbg_model_no_memory(err);
    else if ((*is_listed)++)
      status = MBG_REFUSE(model, statement->subject, err, "This pop_istate lists `%.200s` twice.",
                          model->nodes.items[nodes[column]].name);
  }
  mbg_map_clear(&listed);
  model->actions[position].target = (uint32_t)model->founders.count;
  for (size_t group = 0; group < mbg_group_count(statement) && status == MBG_OK; group++) {
    const mbg_founders founders = {.statement = number,
                                   .node_count = statement->width,
                                   .nodes = nodes,
                                   .values = model->group_levels + statement->items.begin +
                                             group * statement->width};
    if (!MBG_PUSH(model->founders, founders)) status = mbg_model_no_memory(err);
  }
  return status;
}

static bool sets_founders_otherwise(const mbg_model *model, uint32_t position) {
  const mbg_statement_kind kind = model->syntax.statements.items[position].kind;
  return kind == MBG_SET_ISTATE || kind == MBG_SET_WEIGHTS ||
         (kind == MBG_SET_SETTING && model->actions[position].target == MBG_SETTING_INIT_POP);
}

static mbg_status note_idle_starts(mbg_model *model, mbg_error *err) {
  for (uint32_t i = 0; i < model->syntax.statements.count; i++) {
    const mbg_statement *statement = &model->syntax.statements.items[i];
    if (!sets_founders_otherwise(model, i)) continue;
    if (statement->source == MBG_EDIT)
      return mbg_fail(err, MBG_ERR_MODEL,
                      "The model's pop_istate gives its first cells, so %s would have no effect.",
                      statement->kind == MBG_SET_SETTING ? "init_pop" : "a joint initial state");
    if (!mbg_syntax_note(&model->syntax, MBG_NOTE_IDLE_START, statement->subject))
      return mbg_model_no_memory(err);
  }
  return MBG_OK;
}

mbg_status mbg_model_resolve_population(mbg_model *model, mbg_error *err) {
  const mbg_statement *statements = model->syntax.statements.items;
  model->custom_statement = MBG_NONE;
  model->custom_output = MBG_NO_EXPR;
  for (uint32_t i = 0, number = 0; i < model->syntax.statements.count; i++) {
    if (statements[i].kind == MBG_SET_CUSTOM_OUTPUT) model->custom_statement = i;
    if (statements[i].kind == MBG_SET_FOUNDERS) MBG_TRY(add_founders(model, i, number++, err));
  }
  if (!add_fates(model)) return mbg_model_no_memory(err);
  if (model->custom_statement != MBG_NONE) {
    model->custom_output = emit_terms(model, statements[model->custom_statement].terms);
    if (model->custom_output == MBG_NO_EXPR) return mbg_model_no_memory(err);
  }
  mbg_network *network = &model->network;
  network->exprs = model->exprs.items;
  network->expr_count = (uint32_t)model->exprs.count;
  network->fates = model->fates.items;
  network->fate_count = (uint32_t)model->fates.count;
  network->daughter_items = model->daughter_items.items;
  model->setup.founders = model->founders.items;
  model->setup.founder_count = (uint32_t)model->founders.count;
  return model->founders.count > 0 ? note_idle_starts(model, err) : MBG_OK;
}

mbg_status mbg_model_apply_founders(mbg_model *model, uint32_t position, mbg_error *err) {
  const mbg_statement *statement = &model->syntax.statements.items[position];
  const uint32_t groups = mbg_group_count(statement), width = statement->width;
  mbg_founders *founders = model->founders.items + model->actions[position].target;
  uint8_t *levels = model->group_levels + statement->items.begin;
  double low = 0, total = 0;
  for (uint32_t group = 0; group < groups; group++) {
    const double weight = model->term_values[mbg_group_term(model, statement, group, 0)];
    const double count = model->term_values[mbg_group_term(model, statement, group, width + 1)];
    if (!isfinite(weight) || weight < 0 || !isfinite(count) || count < 0)
      return MBG_REFUSE(model, statement->subject, err,
                        "A pop_istate's weights and counts must be finite and not negative, but a "
                        "group has the weight %g and the count %g.",
                        weight, count);
    if (mbg_begins_alternative(model, statement, group)) {
      low = total;
      total += weight * 0x1p-32; /* so that the sum is finite */
    }
    founders[group].low = low;
    founders[group].high = total;
    founders[group].count = trunc(count);
    for (uint32_t column = 1; column <= width; column++)
      *levels++ = model->term_values[mbg_group_term(model, statement, group, column)] != 0;
  }
  if (total == 0)
    return MBG_REFUSE(model, statement->subject, err, "The weights of this pop_istate are all 0.");
  for (uint32_t group = 0; group < groups; group++) {
    founders[group].low /= total;
    founders[group].high /= total;
  }
  return MBG_OK;
}

mbg_level mbg_founder_level(const mbg_node_setup *node) {
  if (node->held != MBG_UNSET || !node->is_start_edited) return node->held;
  return node->start_prob == 1 ? MBG_ON : MBG_OFF;
}

mbg_status mbg_check_founder_prob(const char *node, double prob, mbg_error *err) {
  if (prob == 0 || prob == 1) return MBG_OK;
  return mbg_fail(
      err, MBG_ERR_MODEL,
      "The model's pop_istate gives its first cells, so `%.200s` can start on in all or "
      "in none, but not with the probability %g. For a share of the cells, schedule it "
      "at time 0.",
      node, prob);
}

mbg_status mbg_model_check_founders(const mbg_model *model, mbg_error *err) {
  for (size_t i = 0; i < model->nodes.count && model->founders.count > 0; i++)
    if (model->node_setups[i].is_start_edited)
      MBG_TRY(mbg_check_founder_prob(model->nodes.items[i].name, model->node_setups[i].start_prob,
                                     err));
  return MBG_OK;
}
