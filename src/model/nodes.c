/* Numbers the nodes and the network's variables, and ties each node to its definitions. */
#include "model/parts.h"

static mbg_status mention_node(mbg_model *model, mbg_word word, mbg_error *err) {
  if (model->node_of[word.name] != MBG_NONE) return MBG_OK;
  if (model->nodes.count == MBG_MAX_NODES)
    return MBG_FAIL_AT(&model->syntax.sources, word.span, err, MBG_ERR_LIMIT,
                       "The network has more than the limit of %d nodes.", MBG_MAX_NODES);
  model->node_of[word.name] = (uint32_t)model->nodes.count;
  const mbg_node node = {.name = mbg_word_text(&model->syntax, word),
                         .rate_span = {word.span, word.span}};
  const mbg_origin origin = {.definition = MBG_NONE,
                             .start = MBG_NONE,
                             .schedule = MBG_NONE,
                             .level_below = MBG_NO_LEVEL,
                             .level_above = MBG_NO_LEVEL};
  if (MBG_PUSH(model->nodes, node) && MBG_PUSH(model->origins, origin)) return MBG_OK;
  return mbg_model_no_memory(err);
}

static mbg_status mention_terms(mbg_model *model, mbg_range terms, mbg_error *err) {
  for (uint32_t i = terms.begin; i < terms.end; i++) {
    const mbg_term *term = &model->syntax.terms.items[i];
    if (term->op == MBG_OP_NODE) MBG_TRY(mention_node(model, term->word, err));
    if (term->op == MBG_OP_VARIABLE && !mbg_model_add_variable(model, term->word.name))
      return mbg_model_no_memory(err);
  }
  return MBG_OK;
}

/* MaBoSS numbers a node where it is first mentioned, and its own name comes after its body. */
static mbg_status define_node(mbg_model *model, uint32_t position, mbg_error *err) {
  const mbg_syntax *syntax = &model->syntax;
  const mbg_definition *definition = &syntax->definitions.items[position];
  for (uint32_t i = definition->attributes.begin; i < definition->attributes.end; i++)
    MBG_TRY(mention_terms(model, syntax->attributes.items[i].terms, err));
  MBG_TRY(mention_node(model, definition->word, err));

  mbg_origin *origin = &model->origins.items[model->node_of[definition->word.name]];
  if (origin->definition == MBG_NONE || definition->repeat == MBG_REPEAT_OVERRIDES) {
    origin->definition = position;
  } else if (definition->repeat == MBG_REPEAT_AUGMENTS) {
    model->next_definition[origin->last_definition] = position;
  } else {
    const mbg_span first = syntax->definitions.items[origin->definition].word.span;
    return MBG_REFUSE(
        model, definition->word, err, "Node `%.200s` is defined twice: here and on line %u.",
        mbg_word_text(syntax, definition->word), mbg_sources_line(&syntax->sources, first));
  }
  origin->last_definition = position;
  return MBG_OK;
}

/* Those that stand before the definition numbered `before`, from `*next` on. */
static mbg_status mention_blocks(mbg_model *model, size_t *next, uint32_t before, mbg_error *err) {
  const mbg_syntax *syntax = &model->syntax;
  for (; *next < syntax->blocks.count && syntax->blocks.items[*next].definitions_before <= before;
       ++*next) {
    const mbg_range attributes = syntax->blocks.items[*next].attributes;
    for (uint32_t i = attributes.begin; i < attributes.end; i++) {
      const mbg_attribute *item = &syntax->attributes.items[i];
      MBG_TRY(mention_terms(model, item->terms, err));
      if (item->daughter > 0) MBG_TRY(mention_node(model, item->word, err));
    }
  }
  return MBG_OK;
}

mbg_status mbg_model_define_nodes(mbg_model *model, mbg_error *err) {
  model->next_definition = mbg_alloc_none(model->syntax.definitions.count);
  if (!model->next_definition) return mbg_model_no_memory(err);
  size_t block = 0;
  for (uint32_t i = 0; i < model->syntax.definitions.count; i++) {
    MBG_TRY(mention_blocks(model, &block, i, err));
    MBG_TRY(define_node(model, i, err));
  }
  MBG_TRY(mention_blocks(model, &block, MBG_NONE, err));

  for (size_t i = 0; i < model->nodes.count; i++) {
    if (model->origins.items[i].definition != MBG_NONE) continue;
    const mbg_node *node = &model->nodes.items[i];
    const bool is_truth = mbg_equals_ignoring_case(node->name, "true") ||
                          mbg_equals_ignoring_case(node->name, "false");
    /* Until the rules are resolved, a node's spans are its first mention. */
    return MBG_FAIL_AT(&model->syntax.sources, node->rate_span[MBG_UP], err, MBG_ERR_MODEL,
                       "Node `%.200s` is used but never defined.%s", node->name,
                       is_truth ? " The constants of a network are 1 and 0." : "");
  }
  return MBG_OK;
}
