/* Writes a model's network as a .bnd file. */
#include "model/describe.h"
#include "model/parts.h"
#include "parser/print.h"

/* The node of a definition, if that is where the node is written; else MBG_NONE. */
static uint32_t defined_node(const mbg_model *model, uint32_t definition) {
  const uint32_t node = model->node_of[model->syntax.definitions.items[definition].word.name];
  return model->origins.items[node].definition == definition ? node : MBG_NONE;
}

static bool is_held(const mbg_model *model, uint32_t node) {
  return model->node_setups[node].held != MBG_UNSET;
}

static bool is_written(const mbg_model *model, uint32_t node, uint32_t attribute) {
  const uint32_t *rules = model->origins.items[node].rules;
  return !is_held(model, node) ||
         (attribute != rules[MBG_RULE_UP] && attribute != rules[MBG_RULE_DOWN]);
}

/* Whether `node` is among the `*seen` nodes mentioned so far, or is the next. */
static bool mention(uint32_t node, uint32_t *seen) {
  if (node == *seen) ++*seen;
  return node < *seen;
}

/* Nodes are numbered by first mention, which a replaced rule may have been. */
static bool keeps_order(const mbg_model *model) {
  uint32_t seen = 0;
  for (uint32_t definition = 0; definition < model->syntax.definitions.count; definition++) {
    const uint32_t node = defined_node(model, definition);
    if (node == MBG_NONE) continue;
    const mbg_range attributes = model->origins.items[node].attributes;
    for (uint32_t at = attributes.begin; at < attributes.end; at++) {
      if (!is_written(model, node, at)) continue;
      const mbg_range terms = model->attributes.items[at].terms;
      for (uint32_t i = terms.begin; i < terms.end; i++) {
        const mbg_term *term = &model->syntax.terms.items[i];
        if (term->op == MBG_OP_NODE && !mention(model->node_of[term->word.name], &seen))
          return false;
      }
    }
    if (!mention(node, &seen)) return false;
  }
  return true;
}

static void write_order(const mbg_model *model, mbg_text *text) {
  mbg_print(text, "  // Not a rule: it only fixes the order of the nodes in state names.\n");
  for (size_t i = 0; i < model->nodes.count; i++)
    mbg_text_printf(text, "%s%s", i == 0 ? "  node_order = " : " | ", model->nodes.items[i].name);
  mbg_print(text, ";\n");
}

static void write_value(const mbg_model *model, uint32_t position, mbg_text *text) {
  const mbg_syntax *syntax = &model->syntax;
  const mbg_attribute *attribute = &model->attributes.items[position];
  const mbg_span string = attribute->string;
  if (string.begin > 0)
    mbg_text_append(text, syntax->sources.text.chars + string.begin, string.end - string.begin);
  else
    mbg_print_terms(text, &syntax->names, syntax->terms.items, attribute->terms.end - 1,
                    MBG_AS_EXPRESSION);
}

static void write_attributes(const mbg_model *model, uint32_t node, mbg_text *text) {
  const mbg_range attributes = model->origins.items[node].attributes;
  for (uint32_t at = attributes.begin; at < attributes.end; at++) {
    if (!is_written(model, node, at)) continue;
    const mbg_word name = model->attributes.items[at].word;
    mbg_text_printf(text, "  %s = ", mbg_word_text(&model->syntax, name));
    write_value(model, at, text);
    mbg_print(text, ";\n");
  }
  if (is_held(model, node))
    mbg_print(text, "  // A mutation: the node keeps its initial state.\n"
                    "  rate_up = 0;\n  rate_down = 0;\n");
}

/* PopMaBoSS wants the rate first. */
static void write_block(const mbg_model *model, const mbg_fate_block *block, mbg_text *text) {
  const mbg_syntax *syntax = &model->syntax;
  mbg_print(text, block->is_death ? "\ndeath {\n" : "\ndivision {\n");
  for (uint32_t pass = 0; pass < 2; pass++) {
    for (uint32_t i = block->attributes.begin; i < block->attributes.end; i++) {
      const mbg_attribute *item = &syntax->attributes.items[i];
      if ((item->daughter > 0) != pass || (pass && is_held(model, model->node_of[item->word.name])))
        continue;
      if (item->daughter == 0) mbg_print(text, "  rate = ");
      else
        mbg_text_printf(text, "  %s.DAUGHTER%u = ", mbg_word_text(syntax, item->word),
                        item->daughter);
      mbg_print_terms(text, &syntax->names, syntax->terms.items, item->terms.end - 1,
                      MBG_AS_EXPRESSION);
      mbg_print(text, ";\n");
    }
  }
  mbg_print(text, "}\n");
}

void mbg_write_network(const mbg_model *model, mbg_text *text) {
  bool is_first = true;
  for (uint32_t definition = 0; definition < model->syntax.definitions.count; definition++) {
    const uint32_t node = defined_node(model, definition);
    if (node == MBG_NONE) continue;
    mbg_text_printf(text, "%snode %s {\n", is_first ? "" : "\n", model->nodes.items[node].name);
    if (is_first && !keeps_order(model)) write_order(model, text);
    write_attributes(model, node, text);
    mbg_print(text, "}\n");
    is_first = false;
  }
  const mbg_fate_block *death = mbg_death_block(&model->syntax);
  for (size_t i = 0; i < model->syntax.blocks.count; i++) {
    const mbg_fate_block *block = &model->syntax.blocks.items[i];
    if (!block->is_death || block == death) write_block(model, block, text);
  }
}

void mbg_write_rules(const mbg_model *model, mbg_text *text) {
  static const char *const defaults[2][MBG_RULE_COUNT] = {{"0", "0", ""},
                                                          {"@logic ? 1 : 0", "@logic ? 0 : 1", ""}};
  for (size_t node = 0; node < model->nodes.count; node++) {
    const uint32_t *rules = model->origins.items[node].rules;
    for (mbg_rule rule = 0; rule < MBG_RULE_COUNT; rule++) {
      if (rules[rule] != MBG_NONE) write_value(model, rules[rule], text);
      else mbg_print(text, defaults[rules[MBG_RULE_LOGIC] != MBG_NONE][rule]);
      mbg_print(text, "\n");
    }
  }
}
