/* A model's rules for R: as text, as a signed graph, and as a table of expressions. */
#include <string.h>

#include "circuit/describe.h"
#include "model/parts.h"
#include "r/entries.h"
#include "r/model.h"

static SEXP text_of(mbg_model *model, SEXP kind) {
  const char *name = CHAR(Rf_asChar(kind));
  mbg_text *text = &model->description;
  mbg_error err;
  if (strcmp(name, "logic") == 0 || strcmp(name, "unit") == 0)
    mbg_r_check(mbg_model_refuse_population(model, &err), &err);
  if (strcmp(name, "bnd") == 0) mbg_write_network(model, text);
  else if (strcmp(name, "rules") == 0) mbg_write_rules(model, text);
  else if (strcmp(name, "logic") == 0)
    mbg_r_check(mbg_write_logic(model, MBG_SPARE_TERMS, text, &err), &err);
  else if (strcmp(name, "unit") == 0) mbg_r_check(mbg_write_unit_rates(model, text, &err), &err);
  else mbg_write_config(model, strcmp(name, "values") == 0, text);
  if (text->failed) mbg_r_check(mbg_no_memory(&err, "write the model"), &err);

  const SEXP bytes = Rf_allocVector(RAWSXP, (R_xlen_t)text->length);
  if (text->length > 0) memcpy(RAW(bytes), text->chars, text->length);
  return bytes;
}

SEXP mbg_r_model_text(SEXP model, SEXP kind) { return mbg_r_view_any_model(model, text_of, kind); }

static SEXP influences_of(mbg_model *model, SEXP has_exact_signs) {
  mbg_influences found = {.edges = (mbg_edge *)R_alloc(model->exprs.count, sizeof(mbg_edge)),
                          .can_change = (bool *)R_alloc(model->nodes.count, sizeof(bool))};
  mbg_error err;
  if (!mbg_find_influences(model, &found)) mbg_r_check(mbg_model_no_memory(&err), &err);
  if (Rf_asLogical(has_exact_signs) == TRUE)
    mbg_r_check(mbg_refine_influences(model, MBG_SPARE_STEPS, &found, &err), &err);

  const int signs[] = {NA_INTEGER, [MBG_ACTIVATES] = 1, [MBG_INHIBITS] = -1, 0};
  const SEXP out = PROTECT(MBG_R_LIST("from", "to", "sign", "can_change"));
  int *from = INTEGER(mbg_r_add_vector(out, 0, INTSXP, found.edge_count));
  int *to = INTEGER(mbg_r_add_vector(out, 1, INTSXP, found.edge_count));
  int *sign = INTEGER(mbg_r_add_vector(out, 2, INTSXP, found.edge_count));
  int *can_change = LOGICAL(mbg_r_add_vector(out, 3, LGLSXP, model->nodes.count));
  for (size_t i = 0; i < found.edge_count; i++) {
    from[i] = (int)found.edges[i].from + 1;
    to[i] = (int)found.edges[i].to + 1;
    sign[i] = signs[found.edges[i].effects];
  }
  for (size_t i = 0; i < model->nodes.count; i++) can_change[i] = found.can_change[i];
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_model_influences(SEXP model) {
  return mbg_r_view_any_model(model, influences_of, Rf_ScalarLogical(FALSE));
}

SEXP mbg_r_model_edges(SEXP model) {
  return mbg_r_view_any_model(model, influences_of, Rf_ScalarLogical(TRUE));
}

static int r_position(uint32_t expr) { return expr == MBG_NO_EXPR ? NA_INTEGER : (int)expr + 1; }

static SEXP expression_columns(const mbg_model *model) {
  const size_t count = model->exprs.count;
  const SEXP out = PROTECT(MBG_R_LIST("op", "first", "second", "third", "index", "value"));
  int *op = INTEGER(mbg_r_add_vector(out, 0, INTSXP, count));
  int *operands[3];
  for (int i = 0; i < 3; i++) operands[i] = INTEGER(mbg_r_add_vector(out, 1 + i, INTSXP, count));
  int *index = INTEGER(mbg_r_add_vector(out, 4, INTSXP, count));
  double *value = REAL(mbg_r_add_vector(out, 5, REALSXP, count));
  for (size_t at = 0; at < count; at++) {
    const mbg_expr *expr = &model->exprs.items[at];
    op[at] = (int)expr->op + 1;
    for (uint32_t i = 0; i < 3; i++)
      operands[i][at] = i < mbg_op_arity(expr->op) ? r_position(expr->operands[i]) : NA_INTEGER;
    const bool is_variable = expr->op == MBG_OP_VARIABLE;
    index[at] = is_variable || expr->op == MBG_OP_NODE ? (int)expr->index + 1 : NA_INTEGER;
    if (is_variable) value[at] = model->variable_values[expr->index];
    else value[at] = expr->op == MBG_OP_NUMBER ? expr->number : NA_REAL;
  }
  UNPROTECT(1);
  return out;
}

static SEXP expressions_of(mbg_model *model, SEXP unused) {
  (void)unused;
  enum { COLUMN_COUNT = 5 };
  const SEXP out = PROTECT(MBG_R_LIST("exprs", "nodes"));
  SET_VECTOR_ELT(out, 0, expression_columns(model));
  const SEXP nodes =
      SET_VECTOR_ELT(out, 1, MBG_R_LIST("begin", "end", "logic", "rate_up", "rate_down"));
  for (int column = 0; column < COLUMN_COUNT; column++) {
    int *positions = INTEGER(mbg_r_add_vector(nodes, column, INTSXP, model->nodes.count));
    for (size_t i = 0; i < model->nodes.count; i++) {
      const mbg_node *node = &model->nodes.items[i];
      const uint32_t row[COLUMN_COUNT] = {node->first_expr, node->end_expr - 1, node->logic,
                                          node->rate[MBG_UP], node->rate[MBG_DOWN]};
      positions[i] = r_position(row[column]);
    }
  }
  UNPROTECT(1);
  return out;
}

SEXP mbg_r_model_expressions(SEXP model) {
  return mbg_r_view_any_model(model, expressions_of, R_NilValue);
}

static SEXP nothing_of(mbg_model *model, SEXP unused) {
  (void)model;
  return unused;
}

SEXP mbg_r_refuse_population(SEXP model) { return mbg_r_view_model(model, nothing_of, R_NilValue); }
