/* The tokens of every text format. Run tools/generate-parser after a change. */
%option reentrant prefix="mbg_yy" extra-type="mbg_parser *"
%option 8bit full ecs never-interactive nodefault nounistd warn
%option noyywrap noinput nounput noyy_scan_bytes noyy_scan_string

%top{
#include "parser/grammar.h"
#include "parser/number.h"
}

%{
/* A library may neither print nor exit. Flex only does so when it cannot allocate. */
#undef stdin
#undef stdout
#undef fprintf
#define stdin NULL
#define stdout NULL
#define fprintf(stream, format, message) (void)(message)
#define exit(code) longjmp(yyextra->out_of_memory, 1)
#define YY_INPUT(buffer, result, size) ((result) = YY_NULL)

#define YY_DECL static int scan(MBG_YYSTYPE *value, mbg_span *span, yyscan_t yyscanner)
#define YY_USER_ACTION                                                                             \
  span->begin = yyextra->offset;                                                                   \
  span->end = yyextra->offset += (uint32_t)yyleng;

/* The token for a failure that is already recorded. */
#define FAILED TOKEN_MBG_YYerror

static int word(mbg_parser *parser, int token, const char *chars, int length, mbg_span span,
                MBG_YYSTYPE *value) {
  value->word = (mbg_word){mbg_names_add(&parser->syntax->names, chars, (size_t)length), span};
  return value->word.name != MBG_NO_NAME || mbg_parser_no_memory(parser) ? token : FAILED;
}

static int number(mbg_parser *parser, const char *literal, MBG_YYSTYPE *value) {
  const bool ok = mbg_number_read(literal, &value->number) || mbg_parser_no_memory(parser);
  return ok ? TOKEN_NUMBER : FAILED;
}
%}

/* JOINING is BNET while the names of a file of plain logic are listed. */
%s BND BNET JOINING CFG
/* PROBABILITY is the inside of a formula's p[...], and COUNTED that of a .cfg file's #cell(...). */
%s FORMULA PROBABILITY COUNTED
%x PREDICATE
/* In these a rule ends with its line, and there is no arithmetic. */
%x AEON BOOLEANNET CELL_COLLECTIVE

NAME     [A-Za-z_][A-Za-z0-9_]*
DECIMAL  ([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?
HEX      0[xX]([0-9a-fA-F]+\.?[0-9a-fA-F]*|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+
BLANKS   [ \t]*

/* The letters and digits of UTF-8, roughly: not its blocks of punctuation and symbols. */
TAIL     [\x80-\xBF]
LETTER2  \xC2[\xAA\xB2\xB3\xB5\xB9\xBA]|[\xC3-\xDF]{TAIL}
LETTER3  \xE2(\x81[\xB0-\xBF]|[\x82\x84\x85]{TAIL})|[\xE0\xE1\xE3-\xED]{TAIL}{2}
WORD     ([A-Za-z0-9_]|{LETTER2}|{LETTER3}|\xF0{TAIL}{3})+
JOINED   {WORD}(([-./:]|"+"+[-./:]?){WORD})*[-+']*

%%

[ \t\r\n\f\v]+                  ;
"//"[^\r\n]*                    ;
"/*"([^*]|\*+[^*/])*\*+"/"      ;
"/*"                            { mbg_parser_unclosed(yyextra, *span, "comment"); return FAILED; }

<BNET,JOINING>#[^\r\n]*         ;

<BND># {
  const int token = mbg_parser_hash(yyextra, span);
  yyless((int)(span->end - span->begin)); /* see apply_spellings() */
  yyextra->offset = span->end;
  if (token != 0) return token;
}

<BND,BNET,JOINING>{
  \"([^"\\]|\\(.|\n))*\"        return TOKEN_STRING;
  \"                            { mbg_parser_unclosed(yyextra, *span, "string"); return FAILED; }
  (?i:node)                     return TOKEN_NODE;
  (?i:and)                      return TOKEN_AND;
  (?i:or)                       return TOKEN_OR;
  (?i:xor)                      return TOKEN_XOR;
  (?i:not)                      return TOKEN_NOT;
  (?i:single_expression)        return TOKEN_STRAY;
  @                             return '@';
}

<BNET,JOINING>{
  (?i:targets{BLANKS},{BLANKS}(factors|functions){BLANKS},{BLANKS}probabilities)[ \t,]* ;
  "<-" {
    if (yyextra->input->is_strict && mbg_parser_starts_line(yyextra, yyextra->last_token.begin))
      return TOKEN_ARROW;
    yyless(1);
    span->end = --yyextra->offset;
    return '<';
  }
  "["{BLANKS}-{BLANKS}1{BLANKS}"]" ; /* BoolNet's default delay */
  "["[-+=. \tA-Za-z0-9_]*"]" {
    if (yyextra->listed) return TOKEN_STRAY;
    mbg_parser_temporal(yyextra, (mbg_span){yyextra->last_token.begin, span->end});
    return FAILED;
  }
}

<BNET,JOINING,CFG,FORMULA>(?i:true)  { value->number = 1; return TOKEN_TRUTH; }
<BNET,JOINING,CFG,FORMULA>(?i:false) { value->number = 0; return TOKEN_TRUTH; }
<CFG>custom_pop_output          return TOKEN_CUSTOM_OUTPUT;
<CFG>#{BLANKS}(?i:cell){BLANKS}"(" { BEGIN(COUNTED); return TOKEN_STATE_COUNT; }
<CFG,FORMULA>{HEX}              return number(yyextra, yytext, value);

<FORMULA>{
  p[ \t\r\n]*"["                { BEGIN(PROBABILITY); return TOKEN_PROBABILITY_OPEN; }
  #rand                         return TOKEN_RAND;
  #pop_ratio                    return TOKEN_POP_RATIO;
  #{NAME}                       return TOKEN_STRAY;
}

<COUNTED>{
  {NAME}                        return word(yyextra, TOKEN_NODE_NAME, yytext, yyleng, *span, value);
  "--"                          return TOKEN_DASHES;
  "<nil>"                       return TOKEN_NIL;
  ")"                           { BEGIN(CFG); return ')'; }
}

<PROBABILITY>{
  {NAME}                        return word(yyextra, TOKEN_NODE_NAME, yytext, yyleng, *span, value);
  "]"                           { BEGIN(FORMULA); return ']'; }
}

{DECIMAL}                       return number(yyextra, yytext, value);
{NAME}                          return word(yyextra, TOKEN_NAME, yytext, yyleng, *span, value);
\${NAME}                        return word(yyextra, TOKEN_VARIABLE, yytext + 1, yyleng - 1, *span, value);
<JOINING>{JOINED}               return word(yyextra, TOKEN_NAME, yytext, yyleng, *span, value);

"&"|"&&"                        return TOKEN_AND;
"|"|"||"                        return TOKEN_OR;
"^"                             return TOKEN_XOR;
"!"                             return TOKEN_NOT;
"<="                            return TOKEN_LESS_EQUAL;
">="                            return TOKEN_GREATER_EQUAL;
"=="                            return TOKEN_EQUAL;
"!="                            return TOKEN_NOT_EQUAL;
[-+*/<>?:;,.=(){}\[\]]          return yytext[0];

<AEON,BOOLEANNET,CELL_COLLECTIVE>{
  [ \t\f\v]+|#[^\r\n]*          ;
  \r\n?|\n                      return TOKEN_LINE_END;
  (?i:true)|1                   { value->number = 1; return TOKEN_TRUTH; }
  (?i:false)|0                  { value->number = 0; return TOKEN_TRUTH; }
  "&"                           return TOKEN_AND;
  "|"                           return TOKEN_OR;
  "!"                           return TOKEN_NOT;
  [()=,]                        return yytext[0];
}

<AEON>{
  -[>|?]\??                     return TOKEN_REGULATION;
  "^"                           return TOKEN_AEON_XOR;
  "=>"                          return TOKEN_IMPLIES;
  "<=>"                         return TOKEN_IFF;
  [$:]                          return yytext[0];
  {WORD}                        return word(yyextra, TOKEN_NAME, yytext, yyleng, *span, value);
}

<BOOLEANNET>{
  "*"{BLANKS}=                  return TOKEN_UPDATE;
  Random                        return TOKEN_RANDOM;
  [0-9]+{BLANKS}:               { value->number = strtod(yytext, NULL); return TOKEN_RANK; }
}

<BOOLEANNET,CELL_COLLECTIVE,PREDICATE>{
  (?i:and)                      return TOKEN_AND;
  (?i:or)                       return TOKEN_OR;
  (?i:not)                      return TOKEN_NOT;
}

<BOOLEANNET,CELL_COLLECTIVE>[0-9.]+ return TOKEN_STRAY;

<PREDICATE>{
  [ \t\r\n\f\v]+                ;
  "&"|"&&"                      return TOKEN_AND;
  "|"|"||"                      return TOKEN_OR;
  "^"|(?i:xor)                  return TOKEN_XOR;
  "!"                           return TOKEN_NOT;
  "--"                          return TOKEN_DASHES;
  "<nil>"                       return TOKEN_NIL;
  "{"                           return TOKEN_STATE_OPEN;
  [(),}]                        return yytext[0];
  {WORD}                        return word(yyextra, TOKEN_NODE_NAME, yytext, yyleng, *span, value);
}

<BOOLEANNET>{WORD}([-+./]+{WORD})*[-+]* |
<CELL_COLLECTIVE>{JOINED}       return word(yyextra, TOKEN_NAME, yytext, yyleng, *span, value);

<*>[\xC2-\xF4][\x80-\xBF]{1,3}|. return TOKEN_STRAY;

%%

/* Lets a known spelling that starts where `token` does take its place. */
static int apply_spellings(int token, MBG_YYSTYPE *value, mbg_span *span, yyscan_t scanner) {
  struct yyguts_t *yyg = scanner;
  mbg_parser *parser = yyextra;
  const char *text = parser->syntax->sources.text.chars + span->begin;
  size_t length = span->end - span->begin;
  const uint32_t spelling = mbg_spellings_match(&parser->spellings, text, &length);
  if (spelling == MBG_NO_NAME) return token;
  yyless((int)length); /* the whole text is in the buffer, so this can also lengthen a token */
  span->end = parser->offset = span->begin + (uint32_t)length;
  const char *node = parser->spellings.nodes.items[spelling];
  return word(parser, TOKEN_NAME, node ? node : text, (int)(node ? strlen(node) : length), *span,
              value);
}

/* By language: its start condition, and the tokens that come before and after its text. */
static const struct {
  int condition;
  int first_token;
  int last_token;
} languages[] = {
    [MBG_LANGUAGE_BND] = {BND, TOKEN_START_NETWORK, 0},
    [MBG_LANGUAGE_BNET] = {BNET, TOKEN_START_NETWORK, 0},
    [MBG_LANGUAGE_AEON] = {AEON, TOKEN_START_AEON, TOKEN_LINE_END},
    [MBG_LANGUAGE_BOOLEANNET] = {BOOLEANNET, TOKEN_START_BOOLEANNET, TOKEN_LINE_END},
    [MBG_LANGUAGE_CELL_COLLECTIVE] = {CELL_COLLECTIVE, TOKEN_START_CELL_COLLECTIVE, TOKEN_LINE_END},
    [MBG_LANGUAGE_CFG] = {CFG, TOKEN_START_CONFIG, 0},
    [MBG_LANGUAGE_CFG_OPTION] = {CFG, TOKEN_START_CONFIG, ';'},
    [MBG_LANGUAGE_RULE] = {BND, TOKEN_START_RULE, 0},
    [MBG_LANGUAGE_PREDICATE] = {PREDICATE, TOKEN_START_EXPRESSION, 0},
    [MBG_LANGUAGE_FORMULA] = {FORMULA, TOKEN_START_EXPRESSION, 0},
};

int mbg_yylex(MBG_YYSTYPE *value, mbg_span *span, void *scanner) {
  struct yyguts_t *yyg = scanner;
  mbg_parser *parser = yyextra;
  const mbg_language language = parser->input->language;
  if (!parser->has_started) {
    parser->has_started = true;
    BEGIN(parser->joins_words ? JOINING : languages[language].condition);
    return languages[language].first_token;
  }

  int token = parser->has_ended ? 0 : scan(value, span, scanner);
  if (token != 0) {
    if (token != FAILED) token = apply_spellings(token, value, span, scanner);
    parser->last_token = *span;
    parser->last_kind = token;
    return token;
  }
  *span = (mbg_span){parser->last_token.end, parser->last_token.end};
  token = parser->has_ended ? 0 : languages[language].last_token;
  parser->has_ended = true;
  return token;
}

static bool run(mbg_parser *parser, bool (*consume)(void *, mbg_parser *), yyscan_t scanner) {
  /* Flex leaks if it fails to make or grow its stack of buffers, so it gets one that will do. */
  struct yyguts_t *guts = scanner;
  guts->yy_buffer_stack_max = 2;
  guts->yy_buffer_stack = mbg_alloc(guts->yy_buffer_stack_max, sizeof(YY_BUFFER_STATE));
  if (!guts->yy_buffer_stack) return mbg_parser_no_memory(parser);
  if (setjmp(parser->out_of_memory)) return mbg_parser_no_memory(parser);
  yy_scan_buffer(parser->bytes, parser->whole.end - parser->whole.begin + 2, scanner);
  return consume(scanner, parser);
}

bool mbg_parser_scan(mbg_parser *parser, bool (*consume)(void *scanner, mbg_parser *parser)) {
  yyscan_t scanner;
  if (yylex_init_extra(parser, &scanner) != 0) return mbg_parser_no_memory(parser);
  const bool ok = run(parser, consume, scanner);
  yylex_destroy(scanner);
  return ok;
}
