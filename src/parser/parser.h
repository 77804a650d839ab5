/* parser.h: the state of one parse, and what the scanner and the grammar do with it. */
#ifndef MBG_PARSER_H
#define MBG_PARSER_H
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

#include "parser/spellings.h"
#include "parser/syntax.h"

/* A rule of a .bnet file that has a probability. */
typedef struct {
  uint32_t node; /* its name */
  uint32_t definition;
  double probability;
} mbg_weighted_rule;

typedef struct {
  mbg_syntax *syntax;
  const mbg_input *input;
  mbg_error *err;
  mbg_span whole; /* the source being read */
  char *bytes;    /* the scanner's copy of it */
  mbg_spellings spellings;
  uint32_t offset;
  mbg_span last_token;
  int last_kind; /* of that token, or 0 */
  bool has_started;
  bool has_ended;
  /* Where the parts of the attribute, definition, statement and row being read begin. */
  uint32_t first_term;
  uint32_t first_attribute;
  uint32_t first_item;
  uint32_t row_begin;
  uint32_t width;                /* of the weighted istate being read */
  bool lists_founders;           /* whether that is a pop_istate */
  bool reads_output;             /* whether a custom_pop_output is being read */
  MBG_ARRAY(uint32_t) arguments; /* a stack of terms, for the calls being read */
  MBG_ARRAY(mbg_weighted_rule) weighted_rules;
  MBG_ARRAY(mbg_word) mentions; /* of nodes, outside any rule */
  double rank;                  /* BooleanNet's, of the first rule */
  /* Only while names are listed. */
  mbg_names *listed;
  bool joins_words; /* whether `NF-kB` is one token */
  jmp_buf out_of_memory;
} mbg_parser;

/* Adds the text of `input` to the sources, and prepares to read it. Close the parser even after a
 * failure. Like everything below that can fail, it has filled `err` when it gives false. */
bool mbg_parser_open(mbg_parser *parser, mbg_syntax *syntax, const mbg_input *input,
                     mbg_error *err);
/* Calls `consume` with a scanner of the text, for mbg_yylex(). */
bool mbg_parser_scan(mbg_parser *parser, bool (*consume)(void *scanner, mbg_parser *parser));
void mbg_parser_close(mbg_parser *parser);

/* Gives false, with an error at a word. */
#define MBG_PARSER_REFUSE(parser, word, ...)                                                       \
  (MBG_FAIL_AT(&(parser)->syntax->sources, (word).span, (parser)->err, MBG_ERR_MODEL,              \
               __VA_ARGS__) == MBG_OK)

bool mbg_parser_no_memory(mbg_parser *parser);
/* `expected` completes "Expected ...", or is NULL. An empty span is the end of the text. */
bool mbg_parser_unexpected(mbg_parser *parser, mbg_span token, const char *expected);
bool mbg_parser_unclosed(mbg_parser *parser, mbg_span opening, const char *what);
bool mbg_parser_too_deep(mbg_parser *parser, mbg_span token);
bool mbg_parser_temporal(mbg_parser *parser, mbg_span token);

/* Whether only blanks come before `offset` on its line, or only blanks and a comment after it. */
bool mbg_parser_starts_line(const mbg_parser *parser, uint32_t offset);
bool mbg_parser_ends_line(const mbg_parser *parser, uint32_t offset);
bool mbg_parser_on_one_line(const mbg_parser *parser, uint32_t begin, uint32_t end);

/* A word that the text implies, placed at `span`. */
bool mbg_parser_imply_word(mbg_parser *parser, const char *name, mbg_span span, mbg_word *word);

/* Each gives the position of the new term in `*out`. */
bool mbg_parser_number(mbg_parser *parser, double number, uint32_t *out);
bool mbg_parser_word(mbg_parser *parser, mbg_op op, mbg_word word, uint32_t *out);
bool mbg_parser_node(mbg_parser *parser, mbg_word word, uint32_t *out);
bool mbg_parser_operator(mbg_parser *parser, mbg_op op, uint32_t first, uint32_t second,
                         uint32_t third, uint32_t *out);

/* A call takes the last `count` arguments off their stack. */
bool mbg_parser_argument(mbg_parser *parser, uint32_t term);
bool mbg_parser_call(mbg_parser *parser, mbg_word function, uint32_t count, uint32_t *out);

/* What follows `name, rule`. Zeroed if nothing does. */
typedef struct {
  mbg_span first_comma;
  mbg_span number;
  double probability;
  uint32_t end;
} mbg_columns;

/* Each consumes the terms, attributes or items that were added since the last such call. */
bool mbg_parser_attribute(mbg_parser *parser, mbg_word word, mbg_span string);
bool mbg_parser_definition(mbg_parser *parser, mbg_word node);
bool mbg_parser_short_definition(mbg_parser *parser, mbg_word node);
bool mbg_parser_columns(mbg_parser *parser, mbg_word node, mbg_columns columns);
bool mbg_parser_define(mbg_parser *parser, mbg_word node, const char *attribute);
bool mbg_parser_rule(mbg_parser *parser);
bool mbg_parser_statement(mbg_parser *parser, mbg_statement_kind kind, mbg_word subject);
bool mbg_parser_node_statement(mbg_parser *parser, mbg_word node, mbg_word attribute);
bool mbg_parser_item(mbg_parser *parser, uint32_t term);
bool mbg_parser_begin_rows(mbg_parser *parser, mbg_word attribute);
bool mbg_parser_row(mbg_parser *parser);
bool mbg_parser_weights(mbg_parser *parser);
bool mbg_parser_mention(mbg_parser *parser, mbg_word node);

/* Adds a node as a term and as an item. */
bool mbg_parser_member(mbg_parser *parser, mbg_word node);

/* Lone expressions. A query consumes the items that were added since the last. */
bool mbg_parser_query(mbg_parser *parser, mbg_query_kind kind, uint32_t *out);
bool mbg_parser_probability(mbg_parser *parser, mbg_span opening, uint32_t *out);

/* Populations. A count's operand is the terms from `first_term` on. */
int mbg_parser_hash(mbg_parser *parser, mbg_span *span);
bool mbg_parser_count(mbg_parser *parser, mbg_span opening, uint32_t first_term, uint32_t *out);
bool mbg_parser_begin_block(mbg_parser *parser, mbg_word word);
bool mbg_parser_block_rate(mbg_parser *parser, mbg_word word);
bool mbg_parser_daughter(mbg_parser *parser, mbg_word node, mbg_word daughter);
bool mbg_parser_end_block(mbg_parser *parser);
bool mbg_parser_begin_output(mbg_parser *parser, mbg_span span);
bool mbg_parser_end_output(mbg_parser *parser, mbg_span span);
bool mbg_parser_begin_founders(mbg_parser *parser, mbg_word attribute);
bool mbg_parser_next_founders(mbg_parser *parser);
bool mbg_parser_founders(mbg_parser *parser, mbg_span opening);

/* AEON. */
bool mbg_parser_implication(mbg_parser *parser, uint32_t first, uint32_t second, uint32_t *out);
bool mbg_parser_parameter(mbg_parser *parser, mbg_word name);

/* BooleanNet. A start is that of the last `count` mentions. */
bool mbg_parser_ranked_rule(mbg_parser *parser, double rank, mbg_word node);
bool mbg_parser_random_rule(mbg_parser *parser, mbg_span random);
bool mbg_parser_start(mbg_parser *parser, uint32_t count, double value);
bool mbg_parser_random_start(mbg_parser *parser, uint32_t count);
bool mbg_parser_piecewise_start(mbg_parser *parser);

/* After the last line. */
bool mbg_parser_end_aeon(mbg_parser *parser);
bool mbg_parser_combine_rules(mbg_parser *parser);
bool mbg_parser_define_inputs(mbg_parser *parser);
/* By name: whether it has a rule. The caller frees it. */
bool *mbg_parser_find_rules(mbg_parser *parser);
/* Gives a node the rule "itself". */
bool mbg_parser_input(mbg_parser *parser, mbg_word node);

#endif
