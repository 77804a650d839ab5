#include "model/parts.h"

uint32_t *mbg_alloc_none(size_t count) {
  uint32_t *items = mbg_alloc(count, sizeof *items);
  for (size_t i = 0; items && i < count; i++) items[i] = MBG_NONE;
  return items;
}

bool mbg_model_add_variable(mbg_model *model, uint32_t name) {
  if (model->variable_of[name] != MBG_NONE) return true;
  model->variable_of[name] = (uint32_t)model->variables.count;
  return MBG_PUSH(model->variables, (mbg_variable){.name = name});
}

static mbg_status resolve(mbg_model *model, mbg_error *err) {
  model->node_of = mbg_alloc_none(model->syntax.names.starts.count);
  model->variable_of = mbg_alloc_none(model->syntax.names.starts.count);
  if (!model->node_of || !model->variable_of) return mbg_model_no_memory(err);
  MBG_TRY(mbg_model_define_nodes(model, err));
  MBG_TRY(mbg_model_resolve_rules(model, err));
  model->network = (mbg_network){.node_count = (uint32_t)model->nodes.count,
                                 .nodes = model->nodes.items,
                                 .expr_count = (uint32_t)model->exprs.count,
                                 .exprs = model->exprs.items,
                                 .variable_count = (uint32_t)model->variables.count,
                                 .sources = &model->syntax.sources};
  MBG_TRY(mbg_model_resolve_config(model, err));
  MBG_TRY(mbg_model_arrange_setup(model, err));
  return mbg_model_resolve_population(model, err);
}

mbg_status mbg_model_build(mbg_syntax *syntax, mbg_model **out, mbg_error *err) {
  *out = NULL;
  mbg_model *model = mbg_alloc(1, sizeof *model);
  if (!model) {
    mbg_syntax_free(syntax);
    return mbg_model_no_memory(err);
  }
  model->syntax = *syntax;
  *syntax = (mbg_syntax){0};
  const mbg_status status = resolve(model, err);
  if (status == MBG_OK) *out = model;
  else mbg_model_free(model);
  return status;
}

const mbg_network *mbg_model_network(const mbg_model *model) { return &model->network; }

mbg_status mbg_model_refuse_population(const mbg_model *model, mbg_error *err) {
  const mbg_word word = model->syntax.population;
  if (word.span.begin == 0) return MBG_OK;
  return MBG_FAIL_AT(&model->syntax.sources, word.span, err, MBG_ERR_METHOD,
                     "This is for single cells, but the model has %s. Simulate it with "
                     "popmaboss_run(), or with --population on the command line.",
                     mbg_word_text(&model->syntax, word));
}

uint32_t mbg_model_find_variable(const mbg_model *model, const char *name) {
  const uint32_t number = mbg_names_find(&model->syntax.names, name);
  return number == MBG_NO_NAME ? MBG_NO_VARIABLE : model->variable_of[number];
}

void mbg_model_locate_setting(const mbg_model *model, mbg_setting setting, mbg_error *err) {
  const uint32_t statement = model->assignments[setting];
  if (statement == MBG_NONE) return;
  mbg_sources_locate(&model->syntax.sources, model->syntax.statements.items[statement].subject.span,
                     err);
}

void mbg_network_locate_rate(const mbg_network *network, uint32_t node, mbg_direction direction,
                             mbg_error *err) {
  mbg_sources_locate(network->sources, network->nodes[node].rate_span[direction], err);
}

void mbg_model_free(mbg_model *model) {
  if (!model) return;
  mbg_syntax_free(&model->syntax);
  void *const arrays[] = {
      model->node_of,        model->variable_of,          model->nodes.items,
      model->origins.items,  model->next_definition,      model->attributes.items,
      model->exprs.items,    model->variables.items,      model->actions,
      model->groups.items,   model->group_nodes,          model->schedule.items,
      model->schedule_terms, model->term_values,          model->variable_values,
      model->is_locked,      model->node_setups,          model->group_probs,
      model->group_levels,   model->level_values,         model->level_probs,
      model->fates.items,    model->daughter_items.items, model->founders.items,
  };
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
  free(model->description.chars);
  free(model);
}
