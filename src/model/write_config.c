/* Writes a model's configuration as one .cfg file: the statements and edits that still count, in
 * their order, and then the defaults, which other programs choose differently. */
#include <math.h>

#include "model/describe.h"
#include "model/parts.h"
#include "parser/number.h"
#include "parser/print.h"

typedef struct {
  const mbg_model *model;
  bool as_values;
  mbg_text *text;
  uint32_t *last_flag; /* by node, then from MBG_SET_IS_INTERNAL on: the statement that counts */
} writer;

enum { FLAG_COUNT = MBG_SET_IN_GRAPH - MBG_SET_IS_INTERNAL + 1 };

static uint32_t *last_flag(const writer *self, uint32_t node, mbg_statement_kind kind) {
  return &self->last_flag[node * FLAG_COUNT + kind - MBG_SET_IS_INTERNAL];
}

static bool is_flag(mbg_statement_kind kind) {
  return kind >= MBG_SET_IS_INTERNAL && kind <= MBG_SET_IN_GRAPH;
}

/* A few names are reserved in a .cfg but not in a .bnd. */
static bool can_name(const writer *self, uint32_t node) {
  const char *name = self->model->nodes.items[node].name;
  return !mbg_equals_ignoring_case(name, "true") && !mbg_equals_ignoring_case(name, "false") &&
         strcmp(name, "custom_pop_output") != 0;
}

static bool is_free(const writer *self, uint32_t node) {
  return self->model->node_setups[node].held == MBG_UNSET && can_name(self, node);
}

static uint32_t first_component(const mbg_model *model) {
  return model->setup.group_count - model->setup.component_count;
}

/* Whether the group of its multi-valued component draws it, in place of its own statement. */
static bool starts_by_level(const mbg_model *model, uint32_t node) {
  const uint32_t group = model->node_setups[node].group;
  return group != MBG_NO_GROUP && group >= first_component(model);
}

static bool sets_start(const writer *self, uint32_t position, uint32_t node) {
  return self->model->origins.items[node].start == position && is_free(self, node) &&
         !starts_by_level(self->model, node) && self->model->founders.count == 0;
}

static void write_term(const writer *self, uint32_t term, bool as_atom) {
  const mbg_syntax *syntax = &self->model->syntax;
  const mbg_term value = {.op = MBG_OP_NUMBER, .number = self->model->term_values[term]};
  const mbg_print_style style = as_atom ? MBG_AS_ATOM : MBG_AS_EXPRESSION;
  if (self->as_values) mbg_print_terms(self->text, NULL, &value, 0, style);
  else mbg_print_terms(self->text, &syntax->names, syntax->terms.items, term, style);
}

static void write_number(const writer *self, const char *prefix, const char *name, double value) {
  mbg_text_printf(self->text, "%s%s = ", prefix, name);
  mbg_number_write(self->text, value);
  mbg_print(self->text, ";\n");
}

static void write_start_prob(const writer *self, uint32_t node, double prob) {
  const char *name = self->model->nodes.items[node].name;
  if (prob == 0 || prob == 1) {
    mbg_text_printf(self->text, "%s.istate = %d;\n", name, prob == 1);
    return;
  }
  mbg_text_printf(self->text, "[%s].istate = ", name);
  mbg_number_write(self->text, 1 - prob);
  mbg_print(self->text, " [0], ");
  mbg_number_write(self->text, prob);
  mbg_print(self->text, " [1];\n");
}

/* Lists the nodes that a weighted istate still sets or, given a row, their values in it. */
static bool write_columns(const writer *self, uint32_t position, uint32_t row) {
  const mbg_model *model = self->model;
  const mbg_statement *statement = &model->syntax.statements.items[position];
  bool has_any = false;
  for (uint32_t column = 0; column < statement->width; column++) {
    const uint32_t node = mbg_member(model, statement, column);
    if (!sets_start(self, position, node)) continue;
    mbg_print(self->text, has_any ? ", " : "[");
    if (row == MBG_NONE) mbg_print(self->text, model->nodes.items[node].name);
    else write_term(self, mbg_level_term(model, statement, row, column), true);
    has_any = true;
  }
  if (has_any) mbg_print(self->text, "]");
  return has_any;
}

static void write_weights(const writer *self, uint32_t position) {
  const mbg_statement *statement = &self->model->syntax.statements.items[position];
  if (!write_columns(self, position, MBG_NONE)) return;
  for (uint32_t row = 0; row < mbg_row_count(statement); row++) {
    mbg_print(self->text, row == 0 ? ".istate = " : ", ");
    write_term(self, mbg_weight_term(self->model, statement, row), true);
    mbg_print(self->text, " ");
    write_columns(self, position, row);
  }
  mbg_print(self->text, ";\n");
}

/* Lists the nodes of a pop_istate or, given a group, their values in it. Mutations and edits apply
 * to all founders, so the nodes that they turn on are listed too. */
static void write_founder_columns(const writer *self, const mbg_statement *statement,
                                  uint32_t group, const uint32_t *columns) {
  const mbg_model *model = self->model;
  const char *separator = "[";
  for (uint32_t node = 0; node < model->nodes.count; node++) {
    const mbg_level level = mbg_founder_level(&model->node_setups[node]);
    if (columns[node] == MBG_NONE && (level != MBG_ON || !can_name(self, node))) continue;
    mbg_print(self->text, separator);
    if (group == MBG_NONE) mbg_print(self->text, model->nodes.items[node].name);
    else if (level != MBG_UNSET) mbg_print(self->text, level == MBG_ON ? "1" : "0");
    else write_term(self, mbg_group_term(model, statement, group, 1 + columns[node]), true);
    separator = ", ";
  }
  mbg_print(self->text, "]");
}

static void write_founders(const writer *self, const mbg_statement *statement) {
  const mbg_model *model = self->model;
  uint32_t *columns = mbg_alloc_none(model->nodes.count);
  self->text->failed |= !columns;
  if (!columns) return;
  for (uint32_t i = 0; i < statement->width; i++) columns[mbg_member(model, statement, i)] = i;
  write_founder_columns(self, statement, MBG_NONE, columns);
  for (uint32_t group = 0; group < mbg_group_count(statement); group++) {
    if (mbg_begins_alternative(model, statement, group)) {
      mbg_print(self->text, group == 0 ? ".pop_istate = " : "], ");
      write_term(self, mbg_group_term(model, statement, group, 0), true);
    }
    mbg_print(self->text, mbg_begins_alternative(model, statement, group) ? " [{" : ", {");
    write_founder_columns(self, statement, group, columns);
    mbg_print(self->text, ": ");
    write_term(self, mbg_group_term(model, statement, group, statement->width + 1), true);
    mbg_print(self->text, "}");
  }
  mbg_print(self->text, "];\n");
  free(columns);
}

static void write_custom_output(const writer *self, const mbg_statement *statement) {
  const mbg_syntax *syntax = &self->model->syntax;
  mbg_print(self->text, "custom_pop_output = ");
  mbg_print_terms(self->text, &syntax->names, syntax->terms.items, statement->terms.end - 1,
                  MBG_AS_OUTPUT);
  mbg_print(self->text, ";\n");
}

static void write_schedule(const writer *self, const mbg_statement *statement, const char *node) {
  const uint32_t count = statement->items.end - statement->items.begin;
  if (count == 0) return;
  mbg_text_printf(self->text, "%s.schedule = ", node);
  for (uint32_t i = 0; i < count; i++) {
    write_term(self, mbg_item(self->model, statement, i), false);
    mbg_print(self->text, i % 2 == 0 ? ": " : i + 1 < count ? ", " : ";\n");
  }
}

static bool is_idle(const mbg_model *model, mbg_setting setting) {
  return setting == MBG_SETTING_INIT_POP && model->founders.count > 0;
}

static void write_statement(const writer *self, uint32_t position) {
  const mbg_model *model = self->model;
  const mbg_statement *statement = &model->syntax.statements.items[position];
  const uint32_t target = model->actions[position].target;
  const char *subject = mbg_word_text(&model->syntax, statement->subject);
  const uint32_t value = statement->terms.end - 1;
  switch (statement->kind) {
  case MBG_SET_VARIABLE:
    if (self->as_values || model->variables.items[target].has_lock) return;
    mbg_text_printf(self->text, "$%s = ", subject);
    break;
  case MBG_SET_SETTING:
    if (model->assignments[target] != position || is_idle(model, target)) return;
    mbg_text_printf(self->text, "%s = ", mbg_setting_table[target].name);
    break;
  case MBG_SET_ISTATE:
    if (!sets_start(self, position, target)) return;
    if (!self->as_values && mbg_is_fractional_istate(model, position)) {
      write_start_prob(self, target, 1);
      return;
    }
    mbg_text_printf(self->text, "%s.istate = ", subject);
    break;
  case MBG_SET_START_PROB:
    if (sets_start(self, position, target))
      write_start_prob(self, target, model->term_values[value]);
    return;
  case MBG_SET_LEVELS: return;
  case MBG_SET_FOUNDERS: write_founders(self, statement); return;
  case MBG_SET_CUSTOM_OUTPUT:
    if (position == model->custom_statement) write_custom_output(self, statement);
    return;
  case MBG_SET_WEIGHTS: write_weights(self, position); return;
  case MBG_SET_SCHEDULE:
    if (model->origins.items[target].schedule == position && is_free(self, target) &&
        !mbg_is_level(&model->origins.items[target]))
      write_schedule(self, statement, subject);
    return;
  default:
    if (!is_flag(statement->kind) || *last_flag(self, target, statement->kind) != position) return;
    if (!can_name(self, target)) return;
    mbg_text_printf(self->text, "%s.%s = ", subject, mbg_node_attribute_names[statement->kind]);
  }
  write_term(self, value, false);
  mbg_print(self->text, ";\n");
}

/* Lists a component's free nodes or, given a level, their values at it. */
static bool write_levels(const writer *self, const mbg_start_group *component, uint32_t level) {
  bool has_any = false;
  for (uint32_t i = 0; i < component->node_count; i++) {
    if (!is_free(self, component->nodes[i])) continue;
    const char *name = self->model->nodes.items[component->nodes[i]].name;
    mbg_text_printf(self->text, "%s%s", has_any ? ", " : "[",
                    level == MBG_NONE ? name
                    : i < level       ? "1"
                                      : "0");
    has_any = true;
  }
  if (has_any) mbg_print(self->text, "]");
  return has_any;
}

static void write_level_schedule(const writer *self, uint32_t node) {
  const mbg_model *model = self->model;
  bool has_any = false;
  for (size_t i = 0; i < model->schedule.count && is_free(self, node); i++) {
    const mbg_schedule_entry entry = model->schedule.items[i];
    if (entry.node != node || isnan(entry.prob)) continue;
    if (has_any) mbg_print(self->text, ", ");
    else mbg_text_printf(self->text, "%s.schedule = ", model->nodes.items[node].name);
    mbg_number_write(self->text, entry.time);
    mbg_print(self->text, ": ");
    mbg_number_write(self->text, entry.prob);
    has_any = true;
  }
  if (has_any) mbg_print(self->text, ";\n");
}

/* A .cfg file knows no levels, so it gets all that they imply. */
static void write_component(const writer *self, const mbg_start_group *component) {
  for (uint32_t i = 0; i < component->node_count; i++)
    write_level_schedule(self, component->nodes[i]);
  if (!starts_by_level(self->model, component->nodes[0]) ||
      !write_levels(self, component, MBG_NONE))
    return;
  for (uint32_t level = 0; level < component->row_count; level++) {
    mbg_print(self->text, level == 0 ? ".istate = " : ", ");
    mbg_number_write(self->text, component->probs[level]);
    mbg_print(self->text, " ");
    write_levels(self, component, level);
  }
  mbg_print(self->text, ";\n");
}

static void write_defaults(const writer *self) {
  const mbg_model *model = self->model;
  const bool is_population = model->syntax.population.span.begin > 0;
  for (mbg_setting setting = 0;
       setting < (is_population ? MBG_SETTING_COUNT : MBG_SETTING_INIT_POP); setting++)
    if (model->assignments[setting] == MBG_NONE && !is_idle(model, setting))
      write_number(self, "", mbg_setting_table[setting].name, model->settings[setting]);

  for (uint32_t node = 0; node < model->nodes.count; node++) {
    if (!can_name(self, node)) continue;
    const mbg_node_setup *setup = &model->node_setups[node];
    const char *name = model->nodes.items[node].name;
    const bool is_held = setup->held != MBG_UNSET;
    const bool is_default =
        model->origins.items[node].start == MBG_NONE && !starts_by_level(model, node);
    if (model->founders.count == 0 && (is_held || is_default))
      write_start_prob(self, node, is_held ? (double)setup->held : setup->start_prob);
    if (!self->as_values) continue;
    if (*last_flag(self, node, MBG_SET_IS_INTERNAL) == MBG_NONE)
      mbg_text_printf(self->text, "%s.is_internal = 0;\n", name);
    if (*last_flag(self, node, MBG_SET_REFSTATE) == MBG_NONE)
      mbg_text_printf(self->text, "%s.refstate = -1;\n", name);
  }
}

void mbg_write_config(const mbg_model *model, bool as_values, mbg_text *text) {
  const writer self = {model, as_values, text, mbg_alloc_none(model->nodes.count * FLAG_COUNT)};
  if (!self.last_flag) {
    text->failed = true;
    return;
  }
  for (uint32_t i = 0; i < model->syntax.statements.count; i++) {
    const mbg_statement_kind kind = model->syntax.statements.items[i].kind;
    if (is_flag(kind)) *last_flag(&self, model->actions[i].target, kind) = i;
  }

  for (size_t i = 0; i < model->variables.count; i++) {
    const mbg_variable *variable = &model->variables.items[i];
    if (as_values || variable->has_lock)
      write_number(&self, "$", mbg_names_text(&model->syntax.names, variable->name),
                   model->variable_values[i]);
  }
  for (uint32_t i = 0; i < model->syntax.statements.count; i++) write_statement(&self, i);
  for (uint32_t g = first_component(model); g < model->groups.count; g++)
    write_component(&self, &model->groups.items[g]);
  write_defaults(&self);
  free(self.last_flag);
}
