/* The names and numbers of a configured model, as R lists of columns. */
#include <math.h>

#include "model/parts.h"
#include "r/entries.h"
#include "r/model.h"

static int logical_of(mbg_level level) { return level == MBG_UNSET ? NA_LOGICAL : level; }

/* With a pop_istate, a node's `initial` is its share of the expected founders. */
static void note_founder_shares(const mbg_model *model, double *shares) {
  double total = 0;
  for (size_t node = 0; node < model->nodes.count; node++) shares[node] = 0;
  for (size_t i = 0; i < model->founders.count; i++) {
    const mbg_founders *group = &model->founders.items[i];
    const double cells = group->count * (group->high - group->low);
    total += cells;
    for (uint32_t k = 0; k < group->node_count; k++)
      shares[group->nodes[k]] += group->values[k] * cells;
  }
  for (size_t node = 0; node < model->nodes.count; node++) {
    const mbg_node_setup *setup = &model->node_setups[node];
    shares[node] = setup->is_start_edited ? setup->start_prob
                   : total > 0            ? shares[node] / total
                                          : 0;
  }
}

static SEXP node_facts(const mbg_model *model) {
  const size_t count = model->nodes.count;
  const SEXP out = PROTECT(
      MBG_R_LIST("node", "output", "initial", "group", "held", "dose", "refstate", "in_graph"));
  const SEXP names = mbg_r_add_vector(out, 0, STRSXP, count);
  int *output = LOGICAL(mbg_r_add_vector(out, 1, LGLSXP, count));
  double *initial = REAL(mbg_r_add_vector(out, 2, REALSXP, count));
  int *group = INTEGER(mbg_r_add_vector(out, 3, INTSXP, count));
  int *held = LOGICAL(mbg_r_add_vector(out, 4, LGLSXP, count));
  double *dose = REAL(mbg_r_add_vector(out, 5, REALSXP, count));
  int *refstate = LOGICAL(mbg_r_add_vector(out, 6, LGLSXP, count));
  int *in_graph = LOGICAL(mbg_r_add_vector(out, 7, LGLSXP, count));
  for (size_t i = 0; i < count; i++) {
    const mbg_node_setup *node = &model->node_setups[i];
    SET_STRING_ELT(names, (R_xlen_t)i, Rf_mkChar(model->nodes.items[i].name));
    output[i] = !node->is_internal;
    initial[i] = node->start_prob;
    group[i] = node->group == MBG_NO_GROUP ? NA_INTEGER : (int)node->group + 1;
    held[i] = logical_of(node->held);
    dose[i] = node->dose;
    refstate[i] = logical_of(node->refstate);
    in_graph[i] = node->in_graph;
  }
  if (model->founders.count > 0) note_founder_shares(model, initial);
  UNPROTECT(1);
  return out;
}

static SEXP variable_facts(const mbg_model *model) {
  const size_t count = model->variables.count;
  const SEXP out = PROTECT(MBG_R_LIST("variable", "value", "locked", "used"));
  const SEXP names = mbg_r_add_vector(out, 0, STRSXP, count);
  double *value = REAL(mbg_r_add_vector(out, 1, REALSXP, count));
  int *locked = LOGICAL(mbg_r_add_vector(out, 2, LGLSXP, count));
  int *used = LOGICAL(mbg_r_add_vector(out, 3, LGLSXP, count));
  for (size_t i = 0; i < count; i++) {
    const mbg_variable *variable = &model->variables.items[i];
    SET_STRING_ELT(names, (R_xlen_t)i,
                   Rf_mkChar(mbg_names_text(&model->syntax.names, variable->name)));
    value[i] = model->variable_values[i];
    locked[i] = variable->has_lock;
    used[i] = variable->is_used;
  }
  UNPROTECT(1);
  return out;
}

static SEXP named_settings(const double *values) {
  const SEXP out = PROTECT(Rf_allocVector(VECSXP, MBG_SETTING_COUNT));
  const SEXP names = PROTECT(Rf_allocVector(STRSXP, MBG_SETTING_COUNT));
  for (mbg_setting i = 0; i < MBG_SETTING_COUNT; i++) {
    const bool is_flag = mbg_setting_table[i].type == MBG_FLAG;
    SET_VECTOR_ELT(out, i, is_flag ? Rf_ScalarLogical(values[i] != 0) : Rf_ScalarReal(values[i]));
    SET_STRING_ELT(names, i, Rf_mkChar(mbg_setting_table[i].name));
  }
  Rf_setAttrib(out, R_NamesSymbol, names);
  UNPROTECT(2);
  return out;
}

static SEXP group_facts(const mbg_start_group *group) {
  const size_t value_count = (size_t)group->node_count * group->row_count;
  const SEXP out = PROTECT(MBG_R_LIST("nodes", "probs", "values"));
  int *nodes = INTEGER(mbg_r_add_vector(out, 0, INTSXP, group->node_count));
  double *probs = REAL(mbg_r_add_vector(out, 1, REALSXP, group->row_count));
  int *values = LOGICAL(mbg_r_add_vector(out, 2, LGLSXP, value_count));
  for (uint32_t i = 0; i < group->node_count; i++) nodes[i] = (int)group->nodes[i] + 1;
  for (uint32_t i = 0; i < group->row_count; i++) probs[i] = group->probs[i];
  for (size_t i = 0; i < value_count; i++) values[i] = group->values[i];
  UNPROTECT(1);
  return out;
}

static SEXP schedule_facts(const mbg_model *model) {
  size_t count = 0;
  for (size_t i = 0; i < model->schedule.count; i++)
    if (!isnan(model->schedule.items[i].prob)) count++;
  const SEXP out = PROTECT(MBG_R_LIST("node", "time", "prob"));
  const SEXP nodes = mbg_r_add_vector(out, 0, STRSXP, count);
  double *time = REAL(mbg_r_add_vector(out, 1, REALSXP, count));
  double *prob = REAL(mbg_r_add_vector(out, 2, REALSXP, count));
  const mbg_schedule_entry *entry = model->schedule.items;
  for (size_t i = 0; i < count; i++, entry++) {
    while (isnan(entry->prob)) entry++;
    SET_STRING_ELT(nodes, (R_xlen_t)i, Rf_mkChar(model->nodes.items[entry->node].name));
    time[i] = entry->time;
    prob[i] = entry->prob;
  }
  UNPROTECT(1);
  return out;
}

static SEXP note_facts(const mbg_syntax *syntax, const mbg_note *note) {
  static const char *const kinds[] = {[MBG_NOTE_LETTER_CASE] = "letter_case",
                                      [MBG_NOTE_MISSPELT] = "misspelt",
                                      [MBG_NOTE_UNUSED] = "unused",
                                      [MBG_NOTE_QUOTED_RULE] = "quoted_rule",
                                      [MBG_NOTE_FRACTION] = "fraction",
                                      [MBG_NOTE_INPUT] = "input",
                                      [MBG_NOTE_HIDDEN_COUNT] = "hidden_count",
                                      [MBG_NOTE_SECOND_DEATH] = "second_death",
                                      [MBG_NOTE_IDLE_START] = "idle_start"};
  const mbg_source *source = mbg_sources_find(&syntax->sources, note->word.span);
  const uint32_t line = mbg_sources_line(&syntax->sources, note->word.span);
  const SEXP out = PROTECT(MBG_R_LIST("kind", "name", "count", "source", "line"));
  SET_VECTOR_ELT(out, 0, Rf_mkString(kinds[note->kind]));
  SET_VECTOR_ELT(out, 1, Rf_mkString(mbg_word_text(syntax, note->word)));
  SET_VECTOR_ELT(out, 2, Rf_ScalarInteger((int)note->count));
  SET_VECTOR_ELT(out, 3, Rf_ScalarInteger((int)(source - syntax->sources.list.items) + 1));
  SET_VECTOR_ELT(out, 4, Rf_ScalarInteger((int)line));
  UNPROTECT(1);
  return out;
}

static SEXP population_facts(const mbg_model *model) {
  const bool has_death = mbg_death_block(&model->syntax) != NULL;
  double founders = model->founders.count > 0 ? 0 : model->settings[MBG_SETTING_INIT_POP];
  for (size_t i = 0; i < model->founders.count; i++) {
    const mbg_founders *group = &model->founders.items[i];
    founders += group->count * (group->high - group->low);
  }
  int source = NA_INTEGER;
  for (size_t i = 0; i < model->syntax.statements.count; i++)
    if (model->syntax.statements.items[i].kind == MBG_SET_FOUNDERS)
      source = (int)model->syntax.statements.items[i].source + 1;
  const SEXP out =
      PROTECT(MBG_R_LIST("divisions", "has_death", "has_output", "last_pop_istate", "founders"));
  SET_VECTOR_ELT(out, 0, Rf_ScalarInteger((int)model->fates.count - has_death));
  SET_VECTOR_ELT(out, 1, Rf_ScalarLogical(has_death));
  SET_VECTOR_ELT(out, 2, Rf_ScalarLogical(model->custom_statement != MBG_NONE));
  SET_VECTOR_ELT(out, 3, Rf_ScalarInteger(source));
  SET_VECTOR_ELT(out, 4, Rf_ScalarReal(founders));
  UNPROTECT(1);
  return out;
}

static SEXP facts(mbg_model *model, SEXP checks_settings) {
  mbg_error err;
  const mbg_setup *setup;
  if (Rf_asLogical(checks_settings))
    mbg_r_check(mbg_model_evaluate(model, NULL, 0, &setup, &err), &err);
  mbg_r_check(mbg_model_note_values(model, &err), &err);

  const SEXP out = PROTECT(
      MBG_R_LIST("nodes", "variables", "config", "schedule", "groups", "notes", "population"));
  if (model->syntax.population.span.begin > 0) SET_VECTOR_ELT(out, 6, population_facts(model));
  SET_VECTOR_ELT(out, 0, node_facts(model));
  SET_VECTOR_ELT(out, 1, variable_facts(model));
  SET_VECTOR_ELT(out, 2, named_settings(model->settings));
  SET_VECTOR_ELT(out, 3, schedule_facts(model));
  const SEXP groups = mbg_r_add_vector(out, 4, VECSXP, model->groups.count);
  for (R_xlen_t i = 0; i < XLENGTH(groups); i++)
    SET_VECTOR_ELT(groups, i, group_facts(&model->groups.items[i]));
  const SEXP notes = mbg_r_add_vector(out, 5, VECSXP, model->syntax.notes.count);
  for (R_xlen_t i = 0; i < XLENGTH(notes); i++)
    SET_VECTOR_ELT(notes, i, note_facts(&model->syntax, &model->syntax.notes.items[i]));
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_model_facts(SEXP model, SEXP checks_settings) {
  return mbg_r_view_any_model(model, facts, checks_settings);
}

SEXP mbg_r_default_config(void) {
  double values[MBG_SETTING_COUNT];
  for (mbg_setting i = 0; i < MBG_SETTING_COUNT; i++)
    values[i] = mbg_setting_table[i].default_value;
  return named_settings(values);
}

SEXP mbg_r_check_setting(SEXP position, SEXP value) {
  const mbg_setting setting = (mbg_setting)(Rf_asInteger(position) - 1);
  mbg_error err;
  mbg_r_check(mbg_setting_check(setting, Rf_asReal(value), &err), &err);
  return R_NilValue;
}
