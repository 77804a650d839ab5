#include "population/terms.h"

#include <string.h>

#include "model/parts.h"

static uint32_t intern(mbg_terms *terms, uint64_t key, mbg_expr expr, uint8_t reads) {
  if (terms->status == MBG_OK && ++terms->requests >= 1U << MBG_TERM_BITS)
    terms->status = MBG_ERR_LIMIT;
  if (terms->status != MBG_OK) return 0;
  uint32_t *slot = mbg_map_slot(&terms->known[expr.op != MBG_OP_NUMBER], key);
  if (slot && *slot == 0 && MBG_PUSH(terms->exprs, expr) && MBG_PUSH(terms->reads, reads))
    *slot = (uint32_t)terms->exprs.count;
  if (slot && *slot > 0) return *slot - 1;
  terms->status = MBG_ERR_MEMORY;
  return 0;
}

uint32_t mbg_term_number(mbg_terms *terms, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return intern(terms, bits, (mbg_expr){.op = MBG_OP_NUMBER, .number = number}, 0);
}

uint32_t mbg_term_leaf(mbg_terms *terms, mbg_op op, uint32_t index) {
  return intern(terms, (uint64_t)op << 3 * MBG_TERM_BITS | index,
                (mbg_expr){.op = op, .index = index}, op == MBG_OP_NODE ? MBG_READS_STATE : 0);
}

uint32_t mbg_term_of(mbg_terms *terms, mbg_op op, uint32_t first, uint32_t second, uint32_t third) {
  if (terms->status != MBG_OK) return 0;
  const uint8_t *reads = terms->reads.items;
  const uint64_t key =
      (((uint64_t)op << MBG_TERM_BITS | first) << MBG_TERM_BITS | second) << MBG_TERM_BITS | third;
  return intern(terms, key, (mbg_expr){.op = op, .operands = {first, second, third}},
                op == MBG_OP_COUNT ? MBG_READS_COUNTS
                                   : reads[first] | reads[second] | reads[third]);
}

/* A custom output counts the cells in which, of all the `named` nodes, just those from expression
 * `first` to `count` are on. */
static uint32_t state_test(mbg_terms *terms, const mbg_model *model, const uint32_t *named,
                           uint32_t *last_named_by, uint32_t count) {
  const mbg_expr *exprs = model->exprs.items, *first = &exprs[exprs[count].operands[0]];
  while (first->op == MBG_OP_AND) first = &exprs[first->operands[0]];
  for (; first < exprs + count; first++)
    if (first->op == MBG_OP_NODE) last_named_by[first->index] = count;
  uint32_t test = mbg_term_number(terms, 1);
  for (; *named != MBG_NONE && terms->status == MBG_OK; named++) {
    uint32_t literal = mbg_term_leaf(terms, MBG_OP_NODE, *named);
    if (last_named_by[*named] != count) literal = mbg_term_of(terms, MBG_OP_NOT, literal, 0, 0);
    test = mbg_term_of(terms, MBG_OP_AND, test, literal, 0);
  }
  return test;
}

static uint32_t first_custom_expr(const mbg_model *model) {
  if (model->custom_statement == MBG_NONE) return (uint32_t)model->exprs.count;
  const mbg_range written = model->syntax.statements.items[model->custom_statement].terms;
  return model->custom_output + 1 - (written.end - written.begin);
}

static uint32_t translate(mbg_terms *terms, const mbg_expr *expr) {
  uint32_t in[3] = {0};
  for (uint32_t i = 0; i < mbg_op_arity(expr->op); i++) in[i] = terms->of_expr[expr->operands[i]];
  if (expr->op == MBG_OP_NUMBER) return mbg_term_number(terms, expr->number);
  if (mbg_op_arity(expr->op) == 0) return mbg_term_leaf(terms, expr->op, expr->index);
  return expr->op == MBG_OP_LOGIC ? in[0] : mbg_term_of(terms, expr->op, in[0], in[1], in[2]);
}

void mbg_terms_read(mbg_terms *terms, const mbg_model *model) {
  const mbg_expr *exprs = model->exprs.items;
  const uint32_t first_custom = first_custom_expr(model);
  uint32_t *named = mbg_alloc_none(2 * model->nodes.count + 1);
  terms->of_expr = mbg_alloc(model->exprs.count, sizeof *terms->of_expr);
  if (!named || !terms->of_expr) {
    terms->status = MBG_ERR_MEMORY;
    free(named);
    return;
  }
  uint32_t *last_named_by = named + model->nodes.count + 1;
  for (uint32_t i = first_custom, count = 0; i < model->exprs.count; i++) {
    if (exprs[i].op != MBG_OP_NODE || last_named_by[exprs[i].index] != MBG_NONE) continue;
    last_named_by[named[count++] = exprs[i].index] = 0;
  }
  mbg_term_number(terms, 0);
  for (uint32_t i = 0; i < model->exprs.count; i++)
    terms->of_expr[i] = i >= first_custom && exprs[i].op == MBG_OP_COUNT
                            ? mbg_term_of(terms, MBG_OP_COUNT,
                                          state_test(terms, model, named, last_named_by, i), 0, 0)
                            : translate(terms, &exprs[i]);
  free(named);
}

void mbg_terms_free(mbg_terms *terms) {
  free(terms->exprs.items);
  free(terms->reads.items);
  free(terms->of_expr);
  mbg_map_clear(&terms->known[0]);
  mbg_map_clear(&terms->known[1]);
}
