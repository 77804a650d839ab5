/* The exact signs of a node's regulators. A rate rises with an input somewhere if one of the
 * Boolean functions "the rate is at least v" does. In a decision diagram, that is where some node
 * of that input has a high child that holds while its low child does not. A rate with too many
 * values for that, such as a Hill function of a weighted sum, is evaluated in every state of its
 * inputs. */
#include <math.h>

#include "circuit/describe.h"
#include "circuit/diagram.h"
#include "model/parts.h"

enum {
  MOST_INPUTS = 4096, /* keeps the recursion within the stack of R's own thread */
  MOST_TABLE_INPUTS = 20,
  EXPRS_PER_STEP = 16, /* evaluating this many takes as long as a diagram step */
  PARTS = 8,           /* one node may take one part of the spare steps */
};

typedef struct {
  double value;
  mbg_literal diagram;
} rate_case;

typedef struct {
  mbg_logic logic;
  mbg_diagrams diagrams;
  uint8_t *effects; /* by node of the network */
  double *values;   /* by expression */
} analysis;

static int compare_falling(const void *left, const void *right) {
  const double a = ((const rate_case *)left)->value, b = ((const rate_case *)right)->value;
  return (a < b) - (a > b);
}

/* `root` is a function whose truth favours the node being on. Records its unateness in the node
 * itself, or else in each other input. */
static void add_effects(analysis *self, mbg_literal root, bool of_itself) {
  mbg_diagrams *diagrams = &self->diagrams;
  uint32_t *is_reached = mbg_diagram_reach(diagrams, root);
  for (mbg_literal at = root; is_reached && at > MBG_TRUE; at--) {
    const uint32_t input = mbg_diagram_top(diagrams, at);
    if (!is_reached[at] || (input == self->logic.node) != of_itself) continue;
    const mbg_literal off = mbg_diagram_child(diagrams, at, 0);
    const mbg_literal on = mbg_diagram_child(diagrams, at, 1);
    uint8_t *effects = &self->effects[input];
    if (!(*effects & MBG_ACTIVATES) && mbg_diagram_and(diagrams, on, off ^ 1) != MBG_FALSE)
      *effects |= MBG_ACTIVATES;
    if (!(*effects & MBG_INHIBITS) && mbg_diagram_and(diagrams, off, on ^ 1) != MBG_FALSE)
      *effects |= MBG_INHIBITS;
  }
  free(is_reached);
}

/* False if the rate has no list of values that can be sorted. */
static bool compare_cases(analysis *self, mbg_direction direction, mbg_literal applies) {
  mbg_diagrams *diagrams = &self->diagrams;
  const mbg_split split = mbg_rate_cases(&self->logic, direction);
  rate_case cases[MBG_USUAL_CASES];
  uint32_t count = 0;
  for (uint32_t i = 0; i < split.count; i++) {
    const mbg_literal guard = mbg_case_at(&self->logic.splitter, split, i).guard;
    cases[count] =
        (rate_case){mbg_case_value(&self->logic, split, i), mbg_diagram_of(diagrams, guard)};
    if (cases[count].diagram != MBG_FALSE && isnan(cases[count++].value)) return false;
  }
  qsort(cases, count, sizeof *cases, compare_falling);

  mbg_literal is_lower = MBG_TRUE;
  for (uint32_t i = 0; i + 1 < count; i++) {
    is_lower = mbg_diagram_and(diagrams, is_lower, cases[i].diagram ^ 1);
    if (cases[i].value == cases[i + 1].value) continue;           /* 0 and -0 */
    const mbg_literal favours = is_lower ^ (direction == MBG_UP); /* a low down rate favours it */
    add_effects(self, favours, true);
    add_effects(self, mbg_diagram_and(diagrams, favours, applies), false);
  }
  return split.kind != MBG_SPLIT_TOO_MANY;
}

/* Bit i of `state` is the input at level i + 1 of the diagrams. */
static double rate_in(analysis *self, mbg_direction direction, uint32_t state) {
  const mbg_network *network = self->logic.network;
  const mbg_node *node = &network->nodes[self->logic.node];
  double *values = self->values;
  for (uint32_t e = node->first_expr; e <= node->rate[direction]; e++) {
    const mbg_expr *expr = &network->exprs[e];
    values[e] = expr->op == MBG_OP_NODE ? state >> (self->diagrams.levels[expr->index] - 1) & 1
                                        : mbg_expr_value(expr, self->logic.variables, values);
  }
  return values[node->rate[direction]];
}

/* False if that would take too many steps. */
static bool search_states(analysis *self, mbg_direction direction) {
  mbg_diagrams *diagrams = &self->diagrams;
  const uint32_t node = self->logic.node, inputs = (uint32_t)diagrams->inputs.count;
  const mbg_node *rules = &self->logic.network->nodes[node];
  if (inputs > MOST_TABLE_INPUTS ||
      !mbg_diagrams_spend(diagrams, ((uint64_t)(rules->end_expr - rules->first_expr) << inputs) /
                                        EXPRS_PER_STEP))
    return false;
  double *rates = mbg_alloc((size_t)1 << inputs, sizeof *rates);
  if (!rates) diagrams->status = MBG_ERR_MEMORY;
  for (uint32_t state = 0; rates && state < 1U << inputs; state++) {
    rates[state] = rate_in(self, direction, state) * (direction == MBG_UP ? 1 : -1);
    const bool applies = (state >> (diagrams->levels[node] - 1) & 1) == direction;
    for (uint32_t i = 0; i < inputs; i++) {
      const uint32_t input = diagrams->inputs.items[i];
      if (!(state >> i & 1) || !(applies || input == node)) continue;
      const double without = rates[state ^ 1U << i];
      if (rates[state] > without) self->effects[input] |= MBG_ACTIVATES;
      if (rates[state] < without) self->effects[input] |= MBG_INHIBITS;
    }
  }
  free(rates);
  return true;
}

static bool analyse_rate(analysis *self, mbg_direction direction) {
  /* Other nodes count only where the rate applies. */
  const mbg_literal applies =
      mbg_diagram_input(&self->diagrams, self->logic.node) ^ (direction == MBG_UP);
  return compare_cases(self, direction, applies) || search_states(self, direction);
}

static void spend(uint64_t *spare, uint64_t allowed, uint64_t left) {
  if (left < allowed) *spare -= allowed - left;
}

static bool counts_cells(const mbg_network *network, uint32_t node) {
  bool counts = false;
  for (uint32_t i = network->nodes[node].first_expr; i < network->nodes[node].end_expr; i++)
    counts |= network->exprs[i].op == MBG_OP_COUNT;
  return counts;
}

static mbg_status refine_node(analysis *self, mbg_edge *edges, size_t count, uint64_t *spare,
                              uint64_t most, mbg_error *err) {
  if (count > MOST_INPUTS || counts_cells(self->logic.network, edges->to)) return MBG_OK;
  uint64_t allowed = *spare < most ? *spare : most;
  MBG_TRY(mbg_logic_build(&self->logic, edges->to, MBG_USUAL_CASES, allowed, err));
  spend(spare, allowed, self->logic.splitter.steps_left);

  allowed = *spare < most ? *spare : most;
  mbg_diagrams_start(&self->diagrams,
                     allowed + mbg_linear_steps(&self->logic.network->nodes[edges->to]));
  for (size_t i = 0; i < count; i++) self->effects[edges[i].from] = 0;
  const bool is_listed = analyse_rate(self, MBG_UP) && analyse_rate(self, MBG_DOWN);
  spend(spare, allowed, self->diagrams.steps_left);
  if (self->diagrams.status == MBG_ERR_MEMORY) return mbg_model_no_memory(err);
  for (size_t i = 0; i < count && is_listed && self->diagrams.status == MBG_OK; i++)
    edges[i].effects = self->effects[edges[i].from];
  return MBG_OK;
}

mbg_status mbg_refine_influences(const mbg_model *model, uint64_t spare_steps,
                                 mbg_influences *influences, mbg_error *err) {
  analysis self = {.logic = {.network = &model->network, .variables = model->variable_values},
                   .diagrams = {.logic = &self.logic},
                   .effects = mbg_alloc(model->nodes.count, 1),
                   .values = mbg_alloc(model->exprs.count, sizeof(double))};
  mbg_status status = self.effects && self.values ? MBG_OK : mbg_model_no_memory(err);
  const uint64_t most = spare_steps / PARTS;
  mbg_edge *edges = influences->edges;
  for (size_t first = 0, end = 0; first < influences->edge_count && status == MBG_OK; first = end) {
    while (end < influences->edge_count && edges[end].to == edges[first].to) end++;
    status = refine_node(&self, edges + first, end - first, &spare_steps, most, err);
  }
  mbg_diagrams_free(&self.diagrams);
  mbg_logic_free(&self.logic);
  free(self.effects);
  free(self.values);
  return status;
}
