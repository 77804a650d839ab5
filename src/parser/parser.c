/* Runs a parse, and words its failures. */
#include "parser/parser.h"

#include <string.h>

#include "parser/grammar.h"

enum { MAX_SHOWN_TOKEN = 200, DELETE = 0x7f, UTF16_LOWEST_MARK = 0xfe };

bool mbg_parser_no_memory(mbg_parser *parser) {
  mbg_no_memory(parser->err, "read the model");
  return false;
}

static bool fail_at(mbg_parser *parser, mbg_span span) {
  mbg_sources_locate(&parser->syntax->sources, span, parser->err);
  return false;
}

static bool is_network(const mbg_parser *parser) {
  return mbg_is_network_language(parser->input->language);
}

/* The likely cause of an unexpected token, as a sentence after a blank. */
static const char *hint(const mbg_parser *parser, mbg_span token) {
  const char first = parser->syntax->sources.text.chars[token.begin];
  if (parser->input->language == MBG_LANGUAGE_PREDICATE) return "";
  if (parser->input->language == MBG_LANGUAGE_FORMULA && first == '#')
    return " The only terms that begin with # are #rand and #pop_ratio.";
  if ((unsigned char)first > DELETE)
    return is_network(parser) && parser->input->language != MBG_LANGUAGE_BND
               ? " Only comments and names may hold non-ASCII text, and names must be in UTF-8."
               : " Only comments and strings may hold non-ASCII text.";
  if (first == '#' && token.end - token.begin == 1) return " Start a comment with //.";
  if (!is_network(parser)) return "";
  if (first == '<' && token.begin == parser->whole.begin) return " This looks like XML.";
  if (parser->input->language > MBG_LANGUAGE_BNET) return "";
  if (first == '=' || first == '.' || first == '$' || first == '[')
    return parser->syntax->terms.count == 0 ? " Is this a .cfg file in place of a network?" : "";
  return "";
}

bool mbg_parser_unexpected(mbg_parser *parser, mbg_span token, const char *expected) {
  const char *chars = parser->syntax->sources.text.chars + token.begin;
  const uint32_t length = token.end - token.begin;
  const unsigned char first = (unsigned char)chars[0];
  const char *before = expected ? "; expected " : "";
  if (!expected) expected = "";

  if (length == 0)
    mbg_fail(parser->err, MBG_ERR_SYNTAX, "Unexpected end of the text%s%s.", before, expected);
  else if (first == '\n' || first == '\r')
    mbg_fail(parser->err, MBG_ERR_SYNTAX, "Unexpected end of the line%s%s.", before, expected);
  else if (first < ' ' || first == DELETE || first >= UTF16_LOWEST_MARK)
    mbg_fail(parser->err, MBG_ERR_SYNTAX,
             "Unexpected byte 0x%02X. Expected plain text: save it as UTF-8, not as UTF-16 or in "
             "a binary format.",
             first);
  else
    mbg_fail(parser->err, MBG_ERR_SYNTAX, "Unexpected `%.*s`%s%s.%s",
             (int)(length < MAX_SHOWN_TOKEN ? length : MAX_SHOWN_TOKEN), chars, before, expected,
             hint(parser, token));
  return fail_at(parser, token);
}

bool mbg_parser_unclosed(mbg_parser *parser, mbg_span opening, const char *what) {
  mbg_fail(parser->err, MBG_ERR_SYNTAX, "This %s is never closed.", what);
  return fail_at(parser, opening);
}

bool mbg_parser_too_deep(mbg_parser *parser, mbg_span token) {
  mbg_fail(parser->err, MBG_ERR_LIMIT,
           "This expression is nested too deeply. The limit is at least 10,000 levels.");
  return fail_at(parser, token);
}

bool mbg_parser_temporal(mbg_parser *parser, mbg_span token) {
  const uint32_t length = token.end - token.begin;
  mbg_fail(parser->err, MBG_ERR_MODEL,
           "Can't translate `%.*s`: BoolNet's time delays and time predicates count synchronous "
           "steps, and a rule here depends on the present state alone.",
           (int)(length < MAX_SHOWN_TOKEN ? length : MAX_SHOWN_TOKEN),
           parser->syntax->sources.text.chars + token.begin);
  return fail_at(parser, token);
}

bool mbg_parser_starts_line(const mbg_parser *parser, uint32_t offset) {
  const char *before = parser->syntax->sources.text.chars + offset - 1;
  while (*before == ' ' || *before == '\t') before--;
  return *before == '\n' || *before == '\r';
}

bool mbg_parser_ends_line(const mbg_parser *parser, uint32_t offset) {
  const char *after = parser->syntax->sources.text.chars + offset;
  after += strspn(after, " \t");
  return strchr("\r\n#/", *after) != NULL;
}

bool mbg_parser_on_one_line(const mbg_parser *parser, uint32_t begin, uint32_t end) {
  return begin + strcspn(parser->syntax->sources.text.chars + begin, "\r\n") >= end;
}

bool mbg_parser_open(mbg_parser *parser, mbg_syntax *syntax, const mbg_input *input,
                     mbg_error *err) {
  *parser = (mbg_parser){.syntax = syntax,
                         .input = input,
                         .err = err,
                         .first_term = (uint32_t)syntax->terms.count,
                         .first_attribute = (uint32_t)syntax->attributes.count,
                         .first_item = (uint32_t)syntax->items.count};
  if (mbg_sources_add(&syntax->sources, input->label, input->bytes, input->length, &parser->whole,
                      err) != MBG_OK)
    return false;
  parser->offset = parser->whole.begin;
  parser->last_token = (mbg_span){parser->offset, parser->offset};

  /* The scanner writes to its text, and rereads a token at each NUL in it: give it a copy with
   * another control character in their place. */
  const size_t length = parser->whole.end - parser->whole.begin;
  char *bytes = parser->bytes = mbg_alloc(length + 2, 1);
  if (!bytes) return mbg_parser_no_memory(parser);
  memcpy(bytes, syntax->sources.text.chars + parser->whole.begin, length);
  for (size_t at = strlen(bytes); at < length; at += strlen(bytes + at)) bytes[at] = '\1';
  return mbg_spellings_add_renames(&parser->spellings, input->renames, input->renames_length) ||
         mbg_parser_no_memory(parser);
}

void mbg_parser_close(mbg_parser *parser) {
  free(parser->bytes);
  mbg_spellings_free(&parser->spellings);
  free(parser->arguments.items);
  free(parser->mentions.items);
  free(parser->weighted_rules.items);
}

/* What only a whole network can settle. */
static bool end_network(mbg_parser *parser) {
  if (parser->syntax->definitions.count + parser->mentions.count == 0) {
    mbg_fail(parser->err, MBG_ERR_SYNTAX, "The network is empty; expected a node definition.");
    return fail_at(parser, (mbg_span){parser->whole.begin, parser->whole.begin});
  }
  switch (parser->input->language) {
  case MBG_LANGUAGE_BND: return true;
  case MBG_LANGUAGE_AEON: return mbg_parser_end_aeon(parser);
  default: return mbg_parser_combine_rules(parser) && mbg_parser_define_inputs(parser);
  }
}

static bool parse(void *scanner, mbg_parser *parser) {
  return mbg_yyparse(scanner, parser) == 0 && (!is_network(parser) || end_network(parser));
}

mbg_status mbg_syntax_parse(mbg_syntax *syntax, const mbg_input *input, mbg_error *err) {
  mbg_parser parser;
  const bool ok = mbg_parser_open(&parser, syntax, input, err) && mbg_parser_scan(&parser, parse);
  mbg_parser_close(&parser);
  return ok ? MBG_OK : err->status;
}

mbg_status mbg_syntax_parse_expression(mbg_syntax *syntax, mbg_language language, const char *text,
                                       size_t length, mbg_error *err) {
  const mbg_input input = {
      .language = language, .label = "expression", .bytes = text, .length = length};
  return mbg_syntax_parse(syntax, &input, err);
}
