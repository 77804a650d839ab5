#include "parser/print.h"

#include <math.h>

#include "parser/number.h"

/* From the tightest to the loosest. */
typedef enum { ATOM, PREFIX, PRODUCT, SUM, ORDER, EQUALITY, AND, OR, XOR, CHOICE } precedence;

static const struct {
  const char *symbol;
  precedence precedence;
} operators[] = {
    [MBG_OP_NUMBER] = {"", ATOM},         [MBG_OP_NODE] = {"", ATOM},
    [MBG_OP_VARIABLE] = {"$", ATOM},      [MBG_OP_ALIAS] = {"@", ATOM},
    [MBG_OP_NOT] = {"!", PREFIX},         [MBG_OP_NEGATE] = {"-", PREFIX},
    [MBG_OP_EXP] = {"exp(", PREFIX},      [MBG_OP_LOG] = {"log(", PREFIX},
    [MBG_OP_ADD] = {" + ", SUM},          [MBG_OP_SUBTRACT] = {" - ", SUM},
    [MBG_OP_MULTIPLY] = {" * ", PRODUCT}, [MBG_OP_DIVIDE] = {" / ", PRODUCT},
    [MBG_OP_LESS] = {" < ", ORDER},       [MBG_OP_LESS_EQUAL] = {" <= ", ORDER},
    [MBG_OP_GREATER] = {" > ", ORDER},    [MBG_OP_GREATER_EQUAL] = {" >= ", ORDER},
    [MBG_OP_EQUAL] = {" == ", EQUALITY},  [MBG_OP_NOT_EQUAL] = {" != ", EQUALITY},
    [MBG_OP_AND] = {" & ", AND},          [MBG_OP_OR] = {" | ", OR},
    [MBG_OP_XOR] = {" ^ ", XOR},          [MBG_OP_SELECT] = {" ? ", CHOICE},
    [MBG_OP_COUNT] = {"#cell(", PREFIX},
};

/* An explicit stack of these replaces recursion, since expressions nest deeply. Each is `chars`,
 * then `term` if there is one. */
typedef struct {
  const char *chars;
  const mbg_term *term;
  precedence loosest; /* that the term may have without brackets */
} fragment;

enum { MAX_FRAGMENTS_OF_TERM = 4 };

typedef struct {
  mbg_text *text;
  const mbg_names *names;
  const mbg_term *terms;
  bool counts_states;
  MBG_ARRAY(fragment) pending;
} printer;

static void push_text(printer *self, const char *chars) {
  self->pending.items[self->pending.count++] = (fragment){.chars = chars};
}

static void push_operand(printer *self, const char *chars, uint32_t term, precedence loosest) {
  self->pending.items[self->pending.count++] = (fragment){chars, &self->terms[term], loosest};
}

static precedence precedence_of(const mbg_term *term) {
  return term->op == MBG_OP_NUMBER && signbit(term->number) ? PREFIX
                                                            : operators[term->op].precedence;
}

/* Mixed logical operators get brackets that the grammar does not need, but readers do. */
static void push_binary(printer *self, const mbg_term *term) {
  const precedence own = precedence_of(term);
  const precedence tighter = own >= AND ? EQUALITY : own - 1;
  const bool is_chain = precedence_of(&self->terms[term->operands[0]]) == own;
  push_operand(self, operators[term->op].symbol, term->operands[1], tighter);
  push_operand(self, "", term->operands[0], is_chain ? own : tighter);
}

/* A state is the AND of its nodes, which lie before it in their order. */
static void print_state(const printer *self, const mbg_term *state) {
  const mbg_term *first = state;
  while (first->op == MBG_OP_AND) first = &self->terms[first->operands[0]];
  if (first->op == MBG_OP_NUMBER) mbg_print(self->text, "<nil>");
  for (const mbg_term *term = first; term <= state; term++)
    if (term->op == MBG_OP_NODE)
      mbg_text_printf(self->text, "%s%s", term == first ? "" : " -- ",
                      mbg_names_text(self->names, term->word.name));
}

static void start_count(printer *self, uint32_t operand) {
  const mbg_term *test = &self->terms[operand];
  mbg_print(self->text, operators[MBG_OP_COUNT].symbol);
  push_text(self, ")");
  if (self->counts_states) print_state(self, test);
  else if (test->op != MBG_OP_NUMBER || test->number != 1) push_operand(self, "", operand, CHOICE);
}

/* Prints the start of a term, and pushes the rest from last to first. */
static void start_term(printer *self, const mbg_term *term, precedence loosest) {
  const char *symbol = operators[term->op].symbol;
  if (precedence_of(term) > loosest) {
    mbg_print(self->text, "(");
    push_text(self, ")");
  }
  switch (term->op) {
  case MBG_OP_NUMBER: mbg_number_write(self->text, term->number); break;
  case MBG_OP_NODE:
  case MBG_OP_VARIABLE:
  case MBG_OP_ALIAS:
    mbg_print(self->text, symbol);
    mbg_print(self->text, mbg_names_text(self->names, term->word.name));
    break;
  case MBG_OP_NOT:
  case MBG_OP_NEGATE: push_operand(self, symbol, term->operands[0], PREFIX); break;
  case MBG_OP_EXP:
  case MBG_OP_LOG:
    push_text(self, ")");
    push_operand(self, symbol, term->operands[0], CHOICE);
    break;
  case MBG_OP_COUNT: start_count(self, term->operands[0]); break;
  case MBG_OP_SELECT:
    push_operand(self, " : ", term->operands[2], CHOICE);
    push_operand(self, symbol, term->operands[1], XOR);
    push_operand(self, "", term->operands[0], EQUALITY);
    break;
  default: push_binary(self, term);
  }
}

void mbg_print_terms(mbg_text *text, const mbg_names *names, const mbg_term *terms, uint32_t root,
                     mbg_print_style style) {
  printer self = {
      .text = text, .names = names, .terms = terms, .counts_states = style == MBG_AS_OUTPUT};
  fragment next = {"", &terms[root], style == MBG_AS_ATOM ? ATOM : CHOICE};
  for (;;) {
    if (!MBG_RESERVE(self.pending, MAX_FRAGMENTS_OF_TERM)) text->failed = true;
    if (text->failed) break;
    mbg_print(text, next.chars);
    if (next.term) start_term(&self, next.term, next.loosest);
    if (self.pending.count == 0) break;
    next = self.pending.items[--self.pending.count];
  }
  free(self.pending.items);
}
