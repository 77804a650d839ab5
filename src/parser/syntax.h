/* syntax.h: all that a model's sources and edits say, with names not yet resolved. */
#ifndef MBG_SYNTAX_H
#define MBG_SYNTAX_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/alloc.h"
#include "base/status.h"
#include "parser/names.h"
#include "parser/operator.h"
#include "parser/sources.h"

/* A name where it is written. */
typedef struct {
  uint32_t name;
  mbg_span span;
} mbg_word;

/* Positions [begin, end) of an array. */
typedef struct {
  uint32_t begin;
  uint32_t end;
} mbg_range;

/* Among terms, this operator is any `@word`, and has no operand. */
#define MBG_OP_ALIAS MBG_OP_LOGIC
/* A lone expression has no aliases. There it is a query, whose position is `operands[0]`. */
#define MBG_OP_QUERY MBG_OP_LOGIC

/* An expression is a range of terms in postfix order, so the last is its root. */
typedef struct {
  mbg_op op;
  union {
    double number;
    mbg_word word;
    uint32_t operands[3];
  };
} mbg_term;

typedef struct {
  mbg_word word;
  mbg_range terms;   /* empty for a string */
  mbg_span string;   /* with its quotes */
  uint32_t daughter; /* 1 or 2 for an item of a division block, whose `word` is a node; else 0 */
} mbg_attribute;

/* What a definition does to an earlier one of the same node. */
typedef enum { MBG_REPEAT_REFUSED, MBG_REPEAT_OVERRIDES, MBG_REPEAT_AUGMENTS } mbg_repeat;

typedef struct {
  mbg_word word;
  mbg_range attributes;
  mbg_repeat repeat;
} mbg_definition;

/* A division or death block. One of its attributes is its rate. */
typedef struct {
  mbg_word word;
  bool is_death;
  mbg_range attributes;
  uint32_t definitions_before;
} mbg_fate_block;

typedef enum {
  MBG_SET_VARIABLE,
  MBG_SET_LOCK, /* only as an edit */
  MBG_SET_SETTING,
  MBG_SET_CUSTOM_OUTPUT, /* a count in it takes the AND of a state's nodes, or 1 for <nil> */
  /* pop_istate. Items: `width` nodes, then for each group of cells its alternative's weight,
   * `width` values and a count. The groups of an alternative share the term of its weight. */
  MBG_SET_FOUNDERS,
  /* The subject of the rest is a node. */
  MBG_SET_ISTATE,
  MBG_SET_IS_INTERNAL,
  MBG_SET_REFSTATE,
  MBG_SET_IN_GRAPH,
  MBG_SET_SCHEDULE,   /* items: a time and a value, in turn */
  MBG_SET_WEIGHTS,    /* items: `width` nodes, then rows of a weight and `width` values */
  MBG_SET_START_PROB, /* from here on, only as edits */
  MBG_SET_HELD,
  MBG_SET_DOSE,
  MBG_SET_LEVELS, /* items: the `width` nodes of a multi-valued component, from level 1 up */
} mbg_statement_kind;

/* By kind, from MBG_SET_ISTATE to MBG_SET_SCHEDULE. */
extern const char *const mbg_node_attribute_names[];

/* A statement of a .cfg, or an edit: the same with no place in any source. */
typedef struct {
  mbg_statement_kind kind;
  mbg_word subject;
  mbg_range terms; /* a statement with no items has one expression */
  mbg_range items;
  uint32_t width;
  uint32_t source; /* its position in `sources`, or MBG_EDIT */
  bool is_default; /* as its source is; true in a network */
  bool is_strict;  /* likewise */
} mbg_statement;

#define MBG_EDIT UINT32_MAX

/* An operand of a lone expression that asks about a whole state or population. */
typedef enum {
  MBG_QUERY_STATE,       /* `A -- B`; items: the nodes that are on */
  MBG_QUERY_PROBABILITY, /* `p[(A, B) = (1, 0)]`; items: the nodes, then their levels */
  MBG_QUERY_RAND,
  MBG_QUERY_POP_RATIO,
} mbg_query_kind;

typedef struct {
  mbg_query_kind kind;
  mbg_range items;
} mbg_query;

/* Valid text that may not mean what its author thinks. */
typedef enum {
  MBG_NOTE_LETTER_CASE,  /* an attribute that is logic, rate_up or rate_down but for case */
  MBG_NOTE_MISSPELT,     /* an unused one whose name is close to one of those that the node lacks */
  MBG_NOTE_QUOTED_RULE,  /* one of those three, given as a string */
  MBG_NOTE_UNUSED,       /* any expression that none of the three refers to */
  MBG_NOTE_FRACTION,     /* A.istate = 0.3 */
  MBG_NOTE_INPUT,        /* a name with no rule in a .bnet file */
  MBG_NOTE_HIDDEN_COUNT, /* a comment that begins `#cell(`, inside an expression */
  MBG_NOTE_SECOND_DEATH, /* a death block that a later one replaces */
  MBG_NOTE_IDLE_START,   /* an istate or init_pop beside a pop_istate */
} mbg_note_kind;

/* The first of its kind in a source, and how many there are. */
typedef struct {
  mbg_note_kind kind;
  mbg_word word;
  uint32_t count;
} mbg_note;

/* Empty when zeroed. */
typedef struct {
  mbg_sources sources;
  mbg_names names;
  MBG_ARRAY(mbg_term) terms;
  MBG_ARRAY(mbg_attribute) attributes;
  MBG_ARRAY(mbg_definition) definitions;
  MBG_ARRAY(mbg_fate_block) blocks;
  MBG_ARRAY(uint32_t) items; /* positions in `terms` */
  MBG_ARRAY(mbg_statement) statements;
  MBG_ARRAY(mbg_query) queries;
  MBG_ARRAY(mbg_note) notes;
  mbg_word population; /* the first thing that only a population has; nowhere if there is none */
} mbg_syntax;

typedef enum {
  /* The networks come first. */
  MBG_LANGUAGE_BND,
  MBG_LANGUAGE_BNET,
  MBG_LANGUAGE_AEON,
  MBG_LANGUAGE_BOOLEANNET,
  MBG_LANGUAGE_CELL_COLLECTIVE,
  MBG_LANGUAGE_CFG,
  MBG_LANGUAGE_CFG_OPTION, /* MaBoSS's -e: needs no final `;` */
  MBG_LANGUAGE_RULE,       /* one expression, which replaces an attribute of a node */
  /* Lone expressions. Each takes a syntax of its own, whose last term is its root. */
  MBG_LANGUAGE_PREDICATE, /* a Boolean expression of nodes and states: a phenotype or a target */
  MBG_LANGUAGE_FORMULA,   /* an update of UPMaBoSS */
} mbg_language;

static inline bool mbg_is_network_language(mbg_language language) {
  return language < MBG_LANGUAGE_CFG;
}

typedef struct {
  mbg_language language;
  const char *label;
  const char *bytes;
  size_t length;
  mbg_repeat repeat; /* for a network */
  const char *node;  /* for a rule */
  const char *attribute;
  bool is_default; /* for a configuration: later ones may replace even its joint istates */
  /* Refuses two slips: `A.istate = 0.3`, and a name with no rule that differs only by case from one
   * with a rule. Takes `A <- B` at the start of a .bnet line for a rule, not for `A < -B`. Older
   * stored models and the command line's configurations are not strict. */
  bool is_strict;
  /* For a network: pairs of a name as it is written and its node's name, each ended by a NUL. */
  const char *renames;
  size_t renames_length;
} mbg_input;

/* Adds what a text says. After a failure `syntax` is only fit to be freed. */
mbg_status mbg_syntax_parse(mbg_syntax *syntax, const mbg_input *input, mbg_error *err);

/* Parses a predicate or a formula into the empty `syntax`. */
mbg_status mbg_syntax_parse_expression(mbg_syntax *syntax, mbg_language language, const char *text,
                                       size_t length, mbg_error *err);

/* Fills the empty `names` with those of a network as they are written, in order, so that the caller
 * can choose `renames`. It may list a few words that are no nodes. The caller frees it. */
mbg_status mbg_syntax_list_names(const mbg_input *input, mbg_names *names, mbg_error *err);

/* The edits. Each gives false when memory runs out. */
bool mbg_syntax_edit(mbg_syntax *syntax, mbg_statement_kind kind, const char *subject,
                     double value);
/* `numbers` are the items of a schedule (of one node) or the rows of weights. */
bool mbg_syntax_edit_table(mbg_syntax *syntax, mbg_statement_kind kind, const char *const *nodes,
                           uint32_t node_count, const double *numbers, size_t number_count);

/* False when memory runs out. */
bool mbg_syntax_note(mbg_syntax *syntax, mbg_note_kind kind, mbg_word word);

static inline const char *mbg_word_text(const mbg_syntax *syntax, mbg_word word) {
  return mbg_names_text(&syntax->names, word.name);
}

static inline const mbg_term *mbg_item_term(const mbg_syntax *syntax, uint32_t item) {
  return &syntax->terms.items[syntax->items.items[item]];
}

void mbg_syntax_free(mbg_syntax *syntax);

#endif
