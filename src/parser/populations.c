/* What PopMaBoSS adds to the language. Its words are ordinary names everywhere else. */
#include <string.h>

#include "parser/grammar.h"

static bool is_word(const mbg_parser *parser, mbg_word word, const char *lower_case) {
  return mbg_equals_ignoring_case(mbg_word_text(parser->syntax, word), lower_case);
}

static bool mark_population(mbg_parser *parser, const char *what, mbg_span span) {
  mbg_word *first = &parser->syntax->population;
  return first->span.begin > 0 || mbg_parser_imply_word(parser, what, span, first);
}

static bool note(mbg_parser *parser, mbg_note_kind kind, const char *what, mbg_span span) {
  mbg_word word;
  return mbg_parser_imply_word(parser, what, span, &word) &&
         (mbg_syntax_note(parser->syntax, kind, word) || mbg_parser_no_memory(parser));
}

/* The length of `# cell` if `text` begins so and a bracket follows, and otherwise 0. */
static uint32_t count_length(const char *text) {
  size_t length = 1 + strspn(text + 1, " \t");
  for (const char *word = "cell"; *word; word++)
    if (mbg_lower_case(text[length++]) != *word) return 0;
  return text[length + strspn(text + length, " \t\r\n")] == '(' ? (uint32_t)length : 0;
}

static bool ends_statement(int token) {
  return token == 0 || token == ';' || token == '{' || token == '}';
}

static bool awaits_operand(int token) {
  return !ends_statement(token) && token != ')' && token != TOKEN_NAME && token != TOKEN_NUMBER &&
         token != TOKEN_VARIABLE && token != TOKEN_STRING && token != TOKEN_NODE;
}

/* A # in a .bnd file begins a count, or a comment if it begins its line. An indented one is a count
 * only where an operand is due. Extends `span`, and gives the token, or 0 for a comment. */
int mbg_parser_hash(mbg_parser *parser, mbg_span *span) {
  const char *text = parser->syntax->sources.text.chars;
  const uint32_t length = count_length(text + span->begin);
  const bool is_rule = parser->input->language == MBG_LANGUAGE_RULE;
  const bool is_indented = !strchr("\r\n", text[span->begin - 1]);
  const bool is_due =
      is_rule && parser->last_kind == 0 ? true : is_indented && awaits_operand(parser->last_kind);
  if (!mbg_parser_starts_line(parser, span->begin) || (length > 0 && is_due)) {
    span->end = span->begin + (length > 0 ? length : 1);
    return length > 0 ? TOKEN_CELL : TOKEN_STRAY;
  }
  while (span->end < parser->whole.end && text[span->end] != '\n' && text[span->end] != '\r')
    span->end++;
  if (length == 0 || ends_statement(parser->last_kind)) return 0;
  return note(parser, MBG_NOTE_HIDDEN_COUNT, "#cell", *span) ? 0 : TOKEN_MBG_YYerror;
}

static bool refuse_aliases(mbg_parser *parser, uint32_t first_term, const char *where) {
  const mbg_syntax *syntax = parser->syntax;
  for (size_t i = first_term; i < syntax->terms.count; i++) {
    const mbg_term *term = &syntax->terms.items[i];
    if (term->op == MBG_OP_ALIAS)
      return MBG_PARSER_REFUSE(parser, term->word, "`@%.200s` has no meaning %s. Write it out.",
                               mbg_word_text(syntax, term->word), where);
  }
  return true;
}

bool mbg_parser_count(mbg_parser *parser, mbg_span opening, uint32_t first_term, uint32_t *out) {
  const mbg_syntax *syntax = parser->syntax;
  const mbg_word place = {.span = opening};
  const mbg_language language = parser->input->language;
  if (language != MBG_LANGUAGE_BND && language != MBG_LANGUAGE_RULE && !parser->reads_output)
    return MBG_PARSER_REFUSE(parser, place,
                             "In a configuration, only custom_pop_output can count cells.");
  for (size_t i = first_term; i < syntax->terms.count; i++)
    if (syntax->terms.items[i].op == MBG_OP_COUNT)
      return MBG_PARSER_REFUSE(parser, place, "A #cell() can't hold another.");
  uint32_t test = (uint32_t)syntax->terms.count - 1;
  return refuse_aliases(parser, first_term, "inside #cell()") &&
         (first_term < syntax->terms.count || mbg_parser_number(parser, 1, &test)) &&
         mark_population(parser, "#cell()", opening) &&
         mbg_parser_operator(parser, MBG_OP_COUNT, test, 0, 0, out);
}

static mbg_fate_block *open_block(const mbg_parser *parser) {
  return &parser->syntax->blocks.items[parser->syntax->blocks.count - 1];
}

bool mbg_parser_begin_block(mbg_parser *parser, mbg_word word) {
  mbg_syntax *syntax = parser->syntax;
  const mbg_fate_block block = {word,
                                is_word(parser, word, "death"),
                                {parser->first_attribute, 0},
                                (uint32_t)syntax->definitions.count};
  if (parser->input->language != MBG_LANGUAGE_BND ||
      !(block.is_death || is_word(parser, word, "division")))
    return mbg_parser_unexpected(parser, parser->last_token, "`node` before the name");
  return mark_population(parser, block.is_death ? "a death block" : "a division block",
                         word.span) &&
         (MBG_PUSH(syntax->blocks, block) || mbg_parser_no_memory(parser));
}

static uint32_t count_rates(const mbg_parser *parser) {
  uint32_t count = 0;
  for (size_t i = parser->first_attribute; i < parser->syntax->attributes.count; i++)
    count += parser->syntax->attributes.items[i].daughter == 0;
  return count;
}

static bool add_item(mbg_parser *parser, mbg_word word, uint32_t daughter) {
  if (!refuse_aliases(parser, parser->first_term, "in a division or death block") ||
      !mbg_parser_attribute(parser, word, (mbg_span){0}))
    return false;
  parser->syntax->attributes.items[parser->syntax->attributes.count - 1].daughter = daughter;
  return true;
}

bool mbg_parser_block_rate(mbg_parser *parser, mbg_word word) {
  if (!is_word(parser, word, "rate"))
    return MBG_PARSER_REFUSE(parser, word, "Expected `rate`%s.",
                             open_block(parser)->is_death ? "" : " or an item such as A.DAUGHTER1");
  if (count_rates(parser) > 0) return MBG_PARSER_REFUSE(parser, word, "This block has two rates.");
  return add_item(parser, word, 0);
}

bool mbg_parser_daughter(mbg_parser *parser, mbg_word node, mbg_word daughter) {
  if (open_block(parser)->is_death)
    return MBG_PARSER_REFUSE(parser, node, "A death block holds only a rate.");
  const bool is_first = is_word(parser, daughter, "daughter1");
  if (!is_first && !is_word(parser, daughter, "daughter2"))
    return MBG_PARSER_REFUSE(parser, daughter, "Expected DAUGHTER1 or DAUGHTER2.");
  return add_item(parser, node, is_first ? 1 : 2);
}

bool mbg_parser_end_block(mbg_parser *parser) {
  mbg_fate_block *block = open_block(parser);
  if (count_rates(parser) == 0)
    return MBG_PARSER_REFUSE(parser, block->word, "This block has no rate.");
  block->attributes.end = parser->first_attribute = (uint32_t)parser->syntax->attributes.count;
  return true;
}

bool mbg_parser_begin_output(mbg_parser *parser, mbg_span span) {
  parser->reads_output = true;
  return mark_population(parser, "a custom_pop_output", span);
}

bool mbg_parser_end_output(mbg_parser *parser, mbg_span span) {
  mbg_word word;
  parser->reads_output = false;
  return mbg_parser_imply_word(parser, "custom_pop_output", span, &word) &&
         mbg_parser_statement(parser, MBG_SET_CUSTOM_OUTPUT, word);
}

bool mbg_parser_begin_founders(mbg_parser *parser, mbg_word attribute) {
  return mark_population(parser, "a pop_istate", attribute.span);
}

/* Begins another group of the same alternative, by repeating its weight. */
bool mbg_parser_next_founders(mbg_parser *parser) {
  return mbg_parser_item(parser,
                         parser->syntax->items.items[parser->row_begin - parser->width - 2]);
}

bool mbg_parser_founders(mbg_parser *parser, mbg_span opening) {
  const mbg_word place = {.span = opening};
  if (!parser->lists_founders)
    return MBG_PARSER_REFUSE(parser, place, "Only a pop_istate takes groups of cells.");
  const uint32_t values = (uint32_t)parser->syntax->items.count - parser->row_begin - 2;
  parser->row_begin = (uint32_t)parser->syntax->items.count;
  return values == parser->width ||
         MBG_PARSER_REFUSE(parser, place,
                           "This group needs one value per node, %u in all, but has %u.",
                           parser->width, values);
}
