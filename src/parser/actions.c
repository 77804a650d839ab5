/* What the grammar's rules add to the syntax. */
#include <string.h>

#include "parser/parser.h"

#define PUSH(parser, vector, ...)                                                                  \
  (MBG_PUSH((parser)->syntax->vector, __VA_ARGS__) || mbg_parser_no_memory(parser))

static const char *text_of(const mbg_parser *parser, mbg_word word) {
  return mbg_word_text(parser->syntax, word);
}

/* Gives the range from `*begin` to `count`, and starts the next one there. */
static mbg_range take(uint32_t *begin, size_t count) {
  const mbg_range range = {*begin, (uint32_t)count};
  *begin = range.end;
  return range;
}

static bool add_term(mbg_parser *parser, mbg_term term, uint32_t *out) {
  *out = (uint32_t)parser->syntax->terms.count;
  return PUSH(parser, terms, term);
}

bool mbg_parser_number(mbg_parser *parser, double number, uint32_t *out) {
  return add_term(parser, (mbg_term){.op = MBG_OP_NUMBER, .number = number}, out);
}

bool mbg_parser_word(mbg_parser *parser, mbg_op op, mbg_word word, uint32_t *out) {
  return add_term(parser, (mbg_term){.op = op, .word = word}, out);
}

bool mbg_parser_node(mbg_parser *parser, mbg_word word, uint32_t *out) {
  const mbg_language language = parser->input->language;
  if (language == MBG_LANGUAGE_CFG || language == MBG_LANGUAGE_CFG_OPTION)
    return MBG_PARSER_REFUSE(
        parser, word,
        "A configuration can't read `%.200s`: its expressions take numbers and "
        "$variables, but no nodes or settings.",
        text_of(parser, word));
  if (language == MBG_LANGUAGE_FORMULA)
    return MBG_PARSER_REFUSE(parser, word,
                             "A formula can't read `%.200s`. Write $name for a variable, and "
                             "p[(A) = (1)] for the share of cells in which a node is on.",
                             text_of(parser, word));
  return mbg_parser_word(parser, MBG_OP_NODE, word, out);
}

bool mbg_parser_operator(mbg_parser *parser, mbg_op op, uint32_t first, uint32_t second,
                         uint32_t third, uint32_t *out) {
  return add_term(parser, (mbg_term){.op = op, .operands = {first, second, third}}, out);
}

bool mbg_parser_attribute(mbg_parser *parser, mbg_word word, mbg_span string) {
  const mbg_range terms = take(&parser->first_term, parser->syntax->terms.count);
  return PUSH(parser, attributes, (mbg_attribute){word, terms, string, 0});
}

bool mbg_parser_definition(mbg_parser *parser, mbg_word node) {
  const mbg_range attributes = take(&parser->first_attribute, parser->syntax->attributes.count);
  const bool is_rule = parser->input->language == MBG_LANGUAGE_RULE;
  const mbg_repeat repeat = is_rule ? MBG_REPEAT_AUGMENTS : parser->input->repeat;
  return PUSH(parser, definitions, (mbg_definition){node, attributes, repeat});
}

bool mbg_parser_imply_word(mbg_parser *parser, const char *name, mbg_span span, mbg_word *word) {
  *word = (mbg_word){mbg_names_add(&parser->syntax->names, name, strlen(name)), span};
  return word->name != MBG_NO_NAME || mbg_parser_no_memory(parser);
}

bool mbg_parser_define(mbg_parser *parser, mbg_word node, const char *attribute) {
  mbg_word word;
  return mbg_parser_imply_word(parser, attribute, node.span, &word) &&
         mbg_parser_attribute(parser, word, (mbg_span){0}) && mbg_parser_definition(parser, node);
}

static bool is_header(const mbg_parser *parser, mbg_word node) {
  const mbg_term *rule = &parser->syntax->terms.items[parser->syntax->terms.count - 1];
  if (rule->op != MBG_OP_NODE) return false;
  const char *left = text_of(parser, node);
  const char *right = text_of(parser, rule->word);
  if (parser->input->language != MBG_LANGUAGE_BNET)
    return strcmp(left, "targets") == 0 && strcmp(right, "factors") == 0;
  return mbg_equals_ignoring_case(left, "targets") &&
         (mbg_equals_ignoring_case(right, "factors") ||
          mbg_equals_ignoring_case(right, "functions"));
}

bool mbg_parser_short_definition(mbg_parser *parser, mbg_word node) {
  if (!is_header(parser, node)) return mbg_parser_define(parser, node, "logic");
  parser->syntax->terms.count = parser->first_term;
  return true;
}

bool mbg_parser_rule(mbg_parser *parser) {
  mbg_word node;
  return mbg_parser_imply_word(parser, parser->input->node, parser->whole, &node) &&
         mbg_parser_define(parser, node, parser->input->attribute);
}

bool mbg_parser_statement(mbg_parser *parser, mbg_statement_kind kind, mbg_word subject) {
  const mbg_syntax *syntax = parser->syntax;
  const mbg_statement statement = {
      .kind = kind,
      .subject = subject,
      .terms = take(&parser->first_term, syntax->terms.count),
      .items = take(&parser->first_item, syntax->items.count),
      .width = kind == MBG_SET_WEIGHTS || kind == MBG_SET_FOUNDERS ? parser->width : 0,
      .source = (uint32_t)syntax->sources.list.count - 1,
      .is_default = parser->input->is_default || mbg_is_network_language(parser->input->language),
      .is_strict = parser->input->is_strict};
  return PUSH(parser, statements, statement);
}

static bool find_node_attribute(mbg_parser *parser, mbg_word attribute, mbg_statement_kind *kind) {
  for (*kind = MBG_SET_ISTATE; *kind <= MBG_SET_SCHEDULE; ++*kind)
    if (mbg_equals_ignoring_case(text_of(parser, attribute), mbg_node_attribute_names[*kind]))
      return true;
  return MBG_PARSER_REFUSE(
      parser, attribute,
      "Unknown node attribute `%.200s`; expected istate, is_internal, refstate, "
      "in_graph or schedule.",
      text_of(parser, attribute));
}

bool mbg_parser_node_statement(mbg_parser *parser, mbg_word node, mbg_word attribute) {
  mbg_statement_kind kind;
  if (mbg_equals_ignoring_case(text_of(parser, attribute), "pop_istate"))
    return MBG_PARSER_REFUSE(parser, node, "A pop_istate takes its nodes in square brackets.");
  if (!find_node_attribute(parser, attribute, &kind)) return false;
  const bool has_times = parser->syntax->items.count > parser->first_item;
  if (has_times == (kind == MBG_SET_SCHEDULE)) return mbg_parser_statement(parser, kind, node);
  return MBG_PARSER_REFUSE(parser, attribute, "`%s` takes %s `time: value` pairs.",
                           text_of(parser, attribute), has_times ? "one value, not" : "a list of");
}

bool mbg_parser_mention(mbg_parser *parser, mbg_word node) {
  return MBG_PUSH(parser->mentions, node) || mbg_parser_no_memory(parser);
}

bool mbg_parser_item(mbg_parser *parser, uint32_t term) { return PUSH(parser, items, term); }

bool mbg_parser_member(mbg_parser *parser, mbg_word node) {
  uint32_t term;
  return mbg_parser_word(parser, MBG_OP_NODE, node, &term) && mbg_parser_item(parser, term);
}

bool mbg_parser_query(mbg_parser *parser, mbg_query_kind kind, uint32_t *out) {
  const uint32_t position = (uint32_t)parser->syntax->queries.count;
  const mbg_range items = take(&parser->first_item, parser->syntax->items.count);
  return PUSH(parser, queries, (mbg_query){kind, items}) &&
         mbg_parser_operator(parser, MBG_OP_QUERY, position, 0, 0, out);
}

bool mbg_parser_probability(mbg_parser *parser, mbg_span opening, uint32_t *out) {
  uint32_t nodes = 0, levels = 0;
  bool is_binary = true;
  for (uint32_t item = parser->first_item; item < parser->syntax->items.count; item++) {
    const mbg_term *term = mbg_item_term(parser->syntax, item);
    ++*(term->op == MBG_OP_NODE ? &nodes : &levels);
    is_binary &= term->op == MBG_OP_NODE || term->number == 0 || term->number == 1;
  }
  if (is_binary && nodes == levels) return mbg_parser_query(parser, MBG_QUERY_PROBABILITY, out);
  return MBG_PARSER_REFUSE(parser, (mbg_word){.span = opening},
                           "A probability needs a 0 or 1 for each node, as in p[(A, B) = (1, 0)].");
}

bool mbg_parser_begin_rows(mbg_parser *parser, mbg_word attribute) {
  parser->row_begin = (uint32_t)parser->syntax->items.count;
  parser->width = parser->row_begin - parser->first_item;
  parser->lists_founders = mbg_equals_ignoring_case(text_of(parser, attribute), "pop_istate");
  if (parser->lists_founders) return mbg_parser_begin_founders(parser, attribute);
  mbg_statement_kind kind;
  if (!find_node_attribute(parser, attribute, &kind)) return false;
  return kind == MBG_SET_ISTATE ||
         MBG_PARSER_REFUSE(parser, attribute,
                           "Only istate takes nodes in square brackets, not `%s`.",
                           text_of(parser, attribute));
}

static mbg_word first_listed_node(const mbg_parser *parser) {
  return parser->syntax->terms.items[parser->first_term].word;
}

bool mbg_parser_row(mbg_parser *parser) {
  const mbg_range row = take(&parser->row_begin, parser->syntax->items.count);
  const uint32_t value_count = row.end - row.begin - 1;
  if (parser->lists_founders)
    return MBG_PARSER_REFUSE(parser, first_listed_node(parser),
                             "A pop_istate lists groups of cells, as in 1 [{[1, 0]: 20}].");
  return value_count == parser->width ||
         MBG_PARSER_REFUSE(
             parser, first_listed_node(parser),
             "Each row of this istate needs one value per node, %u in all, but one has %u.",
             parser->width, value_count);
}

bool mbg_parser_weights(mbg_parser *parser) {
  return mbg_parser_statement(parser, parser->lists_founders ? MBG_SET_FOUNDERS : MBG_SET_WEIGHTS,
                              first_listed_node(parser));
}
