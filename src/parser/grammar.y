/* The grammar of every text format: they share their expressions.
 * Run tools/generate-parser after a change. */
%require "3.6"
%define api.pure full
%define api.prefix {mbg_yy}
%define api.token.prefix {TOKEN_}
%define api.location.type {mbg_span}
%define parse.error custom
%locations
%param {void *scanner}
%parse-param {mbg_parser *parser}
%expect 0

%code requires {
#include "parser/parser.h"
}

%code provides {
int mbg_yylex(MBG_YYSTYPE *value, mbg_span *span, void *scanner);
}

%code {
#include <string.h>

/* The stack is on the heap. A level of nesting takes at most a few entries for each precedence. */
#define YYMAXDEPTH 1000000
#define YYLLOC_DEFAULT(whole, parts, count) ((whole) = YYRHSLOC(parts, (count) > 0 ? 1 : 0))

#define DO(action) if (!(action)) YYABORT
#define UNARY(out, op, first) DO(mbg_parser_operator(parser, op, first, 0, 0, &(out)))
#define BINARY(out, op, first, second) DO(mbg_parser_operator(parser, op, first, second, 0, &(out)))

/* Bison calls this only when its stack is full. */
static void yyerror(const mbg_span *span, void *scanner, mbg_parser *parser, const char *message) {
  (void)scanner;
  (void)message;
  mbg_parser_too_deep(parser, *span);
}
}

%union {
  double number;
  mbg_word word;
  uint32_t term;
  uint32_t count;
  mbg_columns columns;
}

%token START_NETWORK START_CONFIG START_RULE START_AEON START_BOOLEANNET START_CELL_COLLECTIVE
%token START_EXPRESSION
%token <word> NAME "a name" VARIABLE "a $variable"
%token <number> NUMBER "a number" TRUTH "TRUE or FALSE"
%token STRING "a string" NODE "`node`" STRAY ARROW
%token LINE_END "the end of the line" REGULATION "an arrow" UPDATE "`*=`" RANDOM "`Random`"
%token <number> RANK
%token IMPLIES IFF AEON_XOR
%token <word> NODE_NAME "a node"
%token STATE_OPEN DASHES NIL PROBABILITY_OPEN RAND POP_RATIO
%token CELL "`#cell`" STATE_COUNT "`#cell(`" CUSTOM_OUTPUT
%token AND OR XOR NOT LESS_EQUAL GREATER_EQUAL EQUAL NOT_EQUAL
%type <term> expression atom query count next_term counted_state counted_node
%type <count> arguments started
%type <columns> columns commas

%right '?' ':'
%right IFF
%right IMPLIES
%left XOR
%left OR
%left AND
%left AEON_XOR
%left EQUAL NOT_EQUAL
%left '<' LESS_EQUAL '>' GREATER_EQUAL
%left '+' '-'
%left '*' '/'
%precedence NOT

%%

source
  : START_NETWORK definitions
  | START_CONFIG statements
  | START_AEON aeon_lines
  | START_BOOLEANNET booleannet_lines
  | START_CELL_COLLECTIVE cell_collective_lines
  | START_RULE expression optional_semicolon { DO(mbg_parser_rule(parser)); }
  | START_EXPRESSION expression optional_semicolon
  ;

optional_semicolon: %empty | ';' ;

definitions: %empty | definitions definition optional_semicolon ;

definition
  : NODE NAME '{' attributes '}' { DO(mbg_parser_definition(parser, $2)); }
  | NAME ':' expression          { DO(mbg_parser_short_definition(parser, $1)); }
  | NAME ARROW expression        { DO(mbg_parser_short_definition(parser, $1)); }
  | NAME ',' expression columns  { DO(mbg_parser_columns(parser, $1, $4)); }
  | block block_items '}'        { DO(mbg_parser_end_block(parser)); }
  ;

block: NAME '{' { DO(mbg_parser_begin_block(parser, $1)); } ;

block_items
  : %empty
  | block_items NAME '=' expression ';'          { DO(mbg_parser_block_rate(parser, $2)); }
  | block_items NAME '.' NAME '=' expression ';' { DO(mbg_parser_daughter(parser, $2, $4)); }
  ;

columns
  : %empty            { $$ = (mbg_columns){0}; }
  | commas
  | ',' NUMBER        { $$ = (mbg_columns){@1, @2, $2, @2.end}; }
  | ',' NUMBER commas { $$ = (mbg_columns){@1, @2, $2, $3.end}; }
  ;

commas
  : ','        { $$ = (mbg_columns){.first_comma = @1, .end = @1.end}; }
  | commas ',' { $$ = $1; $$.end = @2.end; }
  ;

attributes
  : %empty
  | attributes NAME '=' expression ';' { DO(mbg_parser_attribute(parser, $2, (mbg_span){0})); }
  | attributes NAME '=' STRING ';'     { DO(mbg_parser_attribute(parser, $2, @4)); }
  ;

statements: %empty | statements ';' | statements statement ';' ;

statement
  : VARIABLE '=' expression      { DO(mbg_parser_statement(parser, MBG_SET_VARIABLE, $1)); }
  | NAME '=' expression          { DO(mbg_parser_statement(parser, MBG_SET_SETTING, $1)); }
  | NAME '.' NAME '=' expression { DO(mbg_parser_node_statement(parser, $1, $3)); }
  | NAME '.' NAME '=' schedule   { DO(mbg_parser_node_statement(parser, $1, $3)); }
  | group '=' rows               { DO(mbg_parser_weights(parser)); }
  | custom_output '=' expression { DO(mbg_parser_end_output(parser, @1)); }
  ;

custom_output: CUSTOM_OUTPUT { DO(mbg_parser_begin_output(parser, @1)); } ;

schedule: entry | schedule ',' entry ;

entry
  : NUMBER ':' expression {
      uint32_t time;
      DO(mbg_parser_number(parser, $1, &time));
      DO(mbg_parser_item(parser, time) && mbg_parser_item(parser, $3));
    }
  ;

group: '[' members ']' '.' NAME { DO(mbg_parser_begin_rows(parser, $5)); } ;

members: member | members ',' member ;

member: NAME { DO(mbg_parser_member(parser, $1)); } ;

rows: row | rows ',' row ;

row
  : item '[' items ']' { DO(mbg_parser_row(parser)); }
  | item '[' founder_groups ']'
  ;

founder_groups
  : founders
  | founder_groups ',' { DO(mbg_parser_next_founders(parser)); } founders
  ;

founders: '{' '[' items ']' ':' item '}' { DO(mbg_parser_founders(parser, @1)); } ;

items: item | items ',' item ;

item: atom { DO(mbg_parser_item(parser, $1)); } ;

aeon_lines: %empty | aeon_lines aeon_line LINE_END ;

aeon_line
  : %empty
  | NAME REGULATION NAME    { DO(mbg_parser_mention(parser, $1) && mbg_parser_mention(parser, $3)); }
  | '$' NAME ':' expression { DO(mbg_parser_define(parser, $2, "logic")); }
  ;

booleannet_lines: %empty | booleannet_lines booleannet_line LINE_END ;

booleannet_line
  : %empty
  | NAME UPDATE expression      { DO(mbg_parser_ranked_rule(parser, 1, $1)); }
  | RANK NAME UPDATE expression { DO(mbg_parser_ranked_rule(parser, $1, $2)); }
  | started TRUTH               { DO(mbg_parser_start(parser, $1, $2)); }
  | started RANDOM              { DO(mbg_parser_random_start(parser, $1)); }
  | started '('                 { DO(mbg_parser_piecewise_start(parser)); }
  ;

started
  : NAME '='         { $$ = 1; DO(mbg_parser_mention(parser, $1)); }
  | started NAME '=' { $$ = $1 + 1; DO(mbg_parser_mention(parser, $2)); }
  ;

cell_collective_lines: %empty | cell_collective_lines cell_collective_line LINE_END ;

cell_collective_line: %empty | NAME '=' expression { DO(mbg_parser_define(parser, $1, "logic")); } ;

query
  : dashed_nodes                { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &$$)); }
  | STATE_OPEN braced_nodes '}' { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &$$)); }
  | NIL                         { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &$$)); }
  | RAND                        { DO(mbg_parser_query(parser, MBG_QUERY_RAND, &$$)); }
  | POP_RATIO                   { DO(mbg_parser_query(parser, MBG_QUERY_POP_RATIO, &$$)); }
  | PROBABILITY_OPEN node_tuple '=' level_tuple ']' { DO(mbg_parser_probability(parser, @1, &$$)); }
  ;

listed_node: NODE_NAME { DO(mbg_parser_member(parser, $1)); } ;

dashed_nodes: listed_node DASHES listed_node | dashed_nodes DASHES listed_node ;

braced_nodes
  : %empty
  | braced_nodes listed_node
  | braced_nodes ','
  | braced_nodes DASHES
  | braced_nodes NIL
  ;

node_tuple: nodes | '(' nodes ')' ;

nodes: listed_node | nodes ',' listed_node ;

level_tuple: levels | '(' levels ')' ;

levels: level | levels ',' level ;

level
  : NUMBER {
      uint32_t level;
      DO(mbg_parser_number(parser, $1, &level) && mbg_parser_item(parser, level));
    }
  ;

count
  : CELL '(' next_term ')'                  { DO(mbg_parser_count(parser, @1, $3, &$$)); }
  | CELL '(' next_term expression ')'       { DO(mbg_parser_count(parser, @1, $3, &$$)); }
  | STATE_COUNT next_term counted_state ')' { DO(mbg_parser_count(parser, @1, $2, &$$)); }
  | STATE_COUNT next_term NIL ')'           { DO(mbg_parser_count(parser, @1, $2, &$$)); }
  ;

next_term: %empty { $$ = (uint32_t)parser->syntax->terms.count; } ;

counted_state
  : counted_node
  | counted_state DASHES counted_node { BINARY($$, MBG_OP_AND, $1, $3); }
  ;

counted_node: NODE_NAME { DO(mbg_parser_word(parser, MBG_OP_NODE, $1, &$$)); } ;

atom
  : NUMBER             { DO(mbg_parser_number(parser, $1, &$$)); }
  | TRUTH              { DO(mbg_parser_number(parser, $1, &$$)); }
  | VARIABLE           { DO(mbg_parser_word(parser, MBG_OP_VARIABLE, $1, &$$)); }
  | '(' expression ')' { $$ = $2; }
  ;

expression
  : atom
  | query
  | count
  | NODE_NAME                           { DO(mbg_parser_node(parser, $1, &$$)); }
  | NAME                                { DO(mbg_parser_node(parser, $1, &$$)); }
  | '@' NAME                            { DO(mbg_parser_word(parser, MBG_OP_ALIAS, $2, &$$)); }
  | NAME '(' ')'                        { DO(mbg_parser_call(parser, $1, 0, &$$)); }
  | NAME '(' arguments ')'              { DO(mbg_parser_call(parser, $1, $3, &$$)); }
  | NOT expression                      { UNARY($$, MBG_OP_NOT, $2); }
  | '-' expression %prec NOT            { UNARY($$, MBG_OP_NEGATE, $2); }
  | '+' expression %prec NOT            { $$ = $2; }
  | expression '*' expression           { BINARY($$, MBG_OP_MULTIPLY, $1, $3); }
  | expression '/' expression           { BINARY($$, MBG_OP_DIVIDE, $1, $3); }
  | expression '+' expression           { BINARY($$, MBG_OP_ADD, $1, $3); }
  | expression '-' expression           { BINARY($$, MBG_OP_SUBTRACT, $1, $3); }
  | expression '<' expression           { BINARY($$, MBG_OP_LESS, $1, $3); }
  | expression LESS_EQUAL expression    { BINARY($$, MBG_OP_LESS_EQUAL, $1, $3); }
  | expression '>' expression           { BINARY($$, MBG_OP_GREATER, $1, $3); }
  | expression GREATER_EQUAL expression { BINARY($$, MBG_OP_GREATER_EQUAL, $1, $3); }
  | expression EQUAL expression         { BINARY($$, MBG_OP_EQUAL, $1, $3); }
  | expression NOT_EQUAL expression     { BINARY($$, MBG_OP_NOT_EQUAL, $1, $3); }
  | expression AND expression           { BINARY($$, MBG_OP_AND, $1, $3); }
  | expression OR expression            { BINARY($$, MBG_OP_OR, $1, $3); }
  | expression XOR expression           { BINARY($$, MBG_OP_XOR, $1, $3); }
  | expression AEON_XOR expression      { BINARY($$, MBG_OP_XOR, $1, $3); }
  | expression IMPLIES expression       { DO(mbg_parser_implication(parser, $1, $3, &$$)); }
  | expression IFF expression           { BINARY($$, MBG_OP_XOR, $1, $3); UNARY($$, MBG_OP_NOT, $$); }
  | RANDOM                              { $$ = 0; DO(mbg_parser_random_rule(parser, @1)); }
  | expression '?' expression ':' expression {
      DO(mbg_parser_operator(parser, MBG_OP_SELECT, $1, $3, $5, &$$));
    }
  ;

arguments
  : expression               { $$ = 1; DO(mbg_parser_argument(parser, $1)); }
  | arguments ',' expression { $$ = $1 + 1; DO(mbg_parser_argument(parser, $3)); }
  ;

%%

/* Lists the tokens that could come next. Operators are left out: there are too many. */
static void describe_expected(const yypcontext_t *context, mbg_text *text) {
  yysymbol_kind_t tokens[YYNTOKENS];
  const int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
  for (int i = 0; i < count; i++) {
    if (tokens[i] != YYSYMBOL_NOT) continue;
    mbg_text_printf(text, "an expression");
    return;
  }
  for (int i = 0; i < count; i++) {
    const char *name = yysymbol_name(tokens[i]);
    const char *separator = text->length > 0 ? " or " : "";
    /* After a name, a brace opens only a population's block. */
    if (tokens[i] == YYSYMBOL_YYEOF || (name[1] == '{' && count > 1)) continue;
    if (name[0] == '\'') {
      if (!strchr("?<>+-*/", name[1])) mbg_text_printf(text, "%s`%c`", separator, name[1]);
    } else if (strpbrk(name, " `")) {
      mbg_text_printf(text, "%s%s", separator, name);
    }
  }
}

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, mbg_parser *parser) {
  (void)scanner;
  mbg_text expected = {0};
  describe_expected(context, &expected);
  mbg_parser_unexpected(parser, *yypcontext_location(context), expected.chars);
  free(expected.chars);
  return 0;
}
