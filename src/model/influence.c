/* The influence graph, by interval arithmetic. Each expression gets bounds on its value; then, from
 * the rates down to the nodes, it gets the effects that a rise in its value can have on the node.
 */
#include <math.h>

#include "model/describe.h"
#include "model/parts.h"

enum { EITHER = MBG_ACTIVATES | MBG_INHIBITS };

typedef struct {
  double low;
  double high;
} bounds;

static const bounds unbounded = {-INFINITY, INFINITY};
static const bounds boolean = {0, 1};

typedef struct {
  const mbg_model *model;
  bounds *bounds;    /* by expression */
  uint8_t *effects;  /* likewise */
  uint32_t *edge_of; /* by node: its latest edge, or MBG_NONE */
} analysis;

static bool is_constant(bounds value) { return value.low == value.high; }

static bounds truth_of(bounds value) {
  return (bounds){value.low > 0 || value.high < 0, value.low != 0 || value.high != 0};
}

/* For an operator that is monotone in each operand. */
static bounds from_corners(mbg_op op, bounds first, bounds second) {
  bounds out = {INFINITY, -INFINITY};
  for (int corner = 0; corner < 4; corner++) {
    const double value = mbg_op_apply(op, corner & 1 ? first.high : first.low,
                                      corner & 2 ? second.high : second.low, 0);
    if (isnan(value)) return unbounded;
    out = (bounds){fmin(out.low, value), fmax(out.high, value)};
  }
  return out;
}

static void read_operands(const analysis *self, const mbg_expr *expr, bounds in[3]) {
  for (uint32_t i = 0; i < 3; i++)
    in[i] = i < mbg_op_arity(expr->op) ? self->bounds[expr->operands[i]] : (bounds){0, 0};
}

/* A test of the node's own value may seem constant here, but is about other cells too. */
static bounds bound_count(const analysis *self, const mbg_expr *count) {
  const mbg_expr *test = &self->model->exprs.items[count->operands[0]];
  return (bounds){test->op == MBG_OP_NUMBER && test->number != 0, 0x1p60};
}

static bounds bound(const analysis *self, const mbg_expr *expr) {
  bounds in[3];
  read_operands(self, expr, in);
  switch (expr->op) {
  case MBG_OP_NODE: return boolean;
  case MBG_OP_COUNT: return bound_count(self, expr);
  case MBG_OP_NUMBER: return (bounds){expr->number, expr->number};
  case MBG_OP_VARIABLE: {
    const double value = self->model->variable_values[expr->index];
    return isnan(value) ? unbounded : (bounds){value, value};
  }
  case MBG_OP_NOT:
  case MBG_OP_AND:
  case MBG_OP_OR:
  case MBG_OP_XOR: return from_corners(expr->op, truth_of(in[0]), truth_of(in[1]));
  case MBG_OP_SELECT:
    if (is_constant(truth_of(in[0]))) return in[0].low != 0 ? in[1] : in[2];
    return (bounds){fmin(in[1].low, in[2].low), fmax(in[1].high, in[2].high)};
  case MBG_OP_EQUAL:
  case MBG_OP_NOT_EQUAL:
    return is_constant(in[0]) && is_constant(in[1]) ? from_corners(expr->op, in[0], in[1])
                                                    : boolean;
  case MBG_OP_DIVIDE:
    return truth_of(in[1]).low == 1 ? from_corners(expr->op, in[0], in[1]) : unbounded;
  default: return from_corners(expr->op, in[0], in[1]);
  }
}

/* Bounds a node's expressions, given bounds on its own value. */
static void bound_node(const analysis *self, uint32_t position, bounds own) {
  const mbg_node *node = &self->model->nodes.items[position];
  for (uint32_t i = node->first_expr; i < node->end_expr; i++) {
    const mbg_expr *expr = &self->model->exprs.items[i];
    self->bounds[i] = expr->op == MBG_OP_NODE && expr->index == position ? own : bound(self, expr);
  }
}

static bool can_flip(const analysis *self, uint32_t position, mbg_direction direction) {
  bound_node(self, position, (bounds){direction, direction});
  return truth_of(self->bounds[self->model->nodes.items[position].rate[direction]]).high == 1;
}

static uint8_t sign_of(bounds value) {
  return (uint8_t)((value.high > 0 ? MBG_ACTIVATES : 0) | (value.low < 0 ? MBG_INHIBITS : 0));
}

static uint8_t reverse(uint8_t effects) {
  return (uint8_t)((effects & MBG_ACTIVATES ? MBG_INHIBITS : 0) |
                   (effects & MBG_INHIBITS ? MBG_ACTIVATES : 0));
}

static uint8_t chain(uint8_t first, uint8_t second) {
  return (uint8_t)((first & MBG_ACTIVATES ? second : 0) |
                   (first & MBG_INHIBITS ? reverse(second) : 0));
}

/* How a rise in `own` moves `own == other`. */
static uint8_t equality_slope(bounds own, bounds other) {
  return (uint8_t)((other.high > own.low ? MBG_ACTIVATES : 0) |
                   (other.low < own.high ? MBG_INHIBITS : 0));
}

/* How a rise in one operand can move an operator's value. */
static uint8_t slope(mbg_op op, const bounds in[3], uint32_t operand) {
  const bounds own = in[operand];
  const bounds other = in[operand == 0];
  switch (op) {
  case MBG_OP_NOT: return reverse(sign_of(own));
  case MBG_OP_COUNT:
  case MBG_OP_AND:
  case MBG_OP_OR: return sign_of(own);
  case MBG_OP_XOR: return chain(sign_of(own), reverse(equality_slope(boolean, truth_of(other))));
  case MBG_OP_NEGATE: return MBG_INHIBITS;
  case MBG_OP_SUBTRACT:
  case MBG_OP_GREATER:
  case MBG_OP_GREATER_EQUAL: return operand == 0 ? MBG_ACTIVATES : MBG_INHIBITS;
  case MBG_OP_LESS:
  case MBG_OP_LESS_EQUAL: return operand == 0 ? MBG_INHIBITS : MBG_ACTIVATES;
  case MBG_OP_MULTIPLY: return sign_of(other);
  case MBG_OP_DIVIDE:
    if (truth_of(in[1]).low == 0) return EITHER;
    return operand == 0 ? sign_of(other) : reverse(sign_of(other));
  case MBG_OP_EQUAL: return equality_slope(own, other);
  case MBG_OP_NOT_EQUAL: return reverse(equality_slope(own, other));
  case MBG_OP_SELECT:
    if (operand == 1) return truth_of(in[0]).high == 1 ? MBG_ACTIVATES : 0;
    if (operand == 2) return truth_of(in[0]).low == 0 ? MBG_ACTIVATES : 0;
    return chain(sign_of(own), sign_of(from_corners(MBG_OP_SUBTRACT, in[1], in[2])));
  default: return MBG_ACTIVATES;
  }
}

static void spread_effects(const analysis *self, const mbg_node *node) {
  self->effects[node->rate[MBG_UP]] |= MBG_ACTIVATES;
  self->effects[node->rate[MBG_DOWN]] |= MBG_INHIBITS;
  for (uint32_t at = node->end_expr; at-- > node->first_expr;) {
    if (is_constant(self->bounds[at])) continue;
    const mbg_expr *expr = &self->model->exprs.items[at];
    bounds in[3];
    read_operands(self, expr, in);
    for (uint32_t i = 0; i < mbg_op_arity(expr->op); i++)
      self->effects[expr->operands[i]] |= chain(self->effects[at], slope(expr->op, in, i));
  }
}

static void analyse_node(const analysis *self, uint32_t to, mbg_influences *out) {
  const mbg_node *node = &self->model->nodes.items[to];
  out->can_change[to] = self->model->node_setups[to].held == MBG_UNSET &&
                        (can_flip(self, to, MBG_UP) || can_flip(self, to, MBG_DOWN));
  bound_node(self, to, boolean);
  spread_effects(self, node);
  for (uint32_t i = node->first_expr; i < node->end_expr; i++) {
    const mbg_expr *expr = &self->model->exprs.items[i];
    if (expr->op != MBG_OP_NODE) continue;
    uint32_t *edge = &self->edge_of[expr->index];
    if (*edge == MBG_NONE || out->edges[*edge].to != to) {
      *edge = (uint32_t)out->edge_count++;
      out->edges[*edge] = (mbg_edge){.from = expr->index, .to = to};
    }
    out->edges[*edge].effects |= self->effects[i];
  }
}

bool mbg_find_influences(const mbg_model *model, mbg_influences *out) {
  const analysis self = {model, mbg_alloc(model->exprs.count, sizeof(bounds)),
                         mbg_alloc(model->exprs.count, 1), mbg_alloc_none(model->nodes.count)};
  const bool ok = self.bounds && self.effects && self.edge_of;
  out->edge_count = 0;
  for (uint32_t node = 0; ok && node < model->nodes.count; node++) analyse_node(&self, node, out);
  for (size_t i = 0; ok && i < model->daughter_items.count; i++) {
    const uint32_t node = model->daughter_items.items[i].node;
    out->can_change[node] |= model->node_setups[node].held == MBG_UNSET;
  }
  free(self.bounds);
  free(self.effects);
  free(self.edge_of);
  return ok;
}
