#include "solvers.h"

#include "graph/attractors.h"
#include "graph/exact.h"
#include "graph/frontier.h"
#include "graph/search.h"
#include "ode/solve.h"

static mbg_device device_for(const trial *what) {
  return (mbg_device){.resources = resources_of(what)};
}

static mbg_graph *new_graph(const trial *what, verdict *found) {
  mbg_model *model;
  found->status = build_model(what, &model);
  if (found->status != MBG_OK) return NULL;
  mbg_graph *graph = mbg_alloc(1, sizeof *graph);
  if (graph)
    *graph = (mbg_graph){.model = model, .max_states = 1000000, .device = device_for(what)};
  else mbg_model_free(model);
  found->status = MBG_ERR_MEMORY;
  return graph;
}

static void note(mbg_device *device, mbg_digest *digest, const void *bytes, size_t size) {
  if (mbg_device_ok(device)) mbg_digest_add_bytes(digest, bytes, size);
}

static void note_basin_sizes(mbg_graph *graph, mbg_digest *digest) {
  mbg_device *device = &graph->device;
  const size_t size = 2 * graph->components.attractor_count * sizeof(uint32_t);
  uint32_t *sizes = mbg_take(device, size, MBG_ON_HOST);
  for (uint32_t a = 0; a < graph->components.attractor_count && mbg_device_ok(device); a++)
    mbg_find_basins(graph, &(mbg_basins){&a, 1, sizes + 2 * a, sizes + 2 * a + 1});
  note(device, digest, sizes, size);
}

static verdict ask_graph(const trial *what) {
  verdict found = {0};
  mbg_graph *graph = new_graph(what, &found);
  if (!graph) return found;
  mbg_device *device = &graph->device;
  mbg_digest digest = {0};
  mbg_graph_build(graph);
  note(device, &digest, graph->data.keys, mbg_key_bytes(graph, graph->data.state_count));
  note(device, &digest, graph->data.out.ends, graph->edge_count * sizeof(uint32_t));
  const double *probs = mbg_absorption_probs(graph);
  note(device, &digest, probs, graph->components.attractor_count * sizeof *probs);
  note_basin_sizes(graph, &digest);

  mbg_gate gates[] = {{MBG_GATE_FALSE, 0, 0}, {MBG_GATE_INPUT, 0, 0}, {MBG_GATE_INPUT, 1, 0},
                      {MBG_GATE_INPUT, 2, 0}, {MBG_GATE_AND, 3, 5},   {MBG_GATE_AND, 2, 6}};
  for (uint32_t kind = 0; kind < 4; kind++) {
    const mbg_function neither = {gates, kind / 2 * 5, 8}, both = {gates, 6, 10};
    const mbg_path path = mbg_find_path(graph, neither, both, kind % 2);
    note(device, &digest, path.states, path.length * sizeof *path.states);
    note(device, &digest, path.jump_probs, path.length * sizeof *path.jump_probs);
  }
  found = (verdict){.status = device->error.status, .flips = digest.low};
  mbg_graph_free(graph);
  return found;
}

static verdict solve_exactly(const trial *what) {
  verdict found = {0};
  mbg_exact exact = {.graph = new_graph(what, &found),
                     .collect = 2 * MBG_COLLECT_INTERNAL_NODES - 1};
  if (!exact.graph) return found;
  mbg_solve_exactly(&exact);
  found.status = exact.graph->device.error.status;
  for (uint32_t t = 0; t < MBG_RESULT_TOTAL; t++) found.tables[t] = digest_of(&exact.results, t);
  found.flips = found.tables[MBG_RESULT_NODES] + found.tables[MBG_RESULT_FINAL_NODES];
  mbg_results_free(&exact.results);
  mbg_graph_free(exact.graph);
  return found;
}

/* Until node 1 or node 2 is on. */
static verdict time_passage(const trial *what) {
  mbg_gate gates[] = {{MBG_GATE_FALSE, 0, 0}, {MBG_GATE_INPUT, 1, 0}, {MBG_GATE_INPUT, 2, 0}};
  mbg_passage passage = {.events = {{gates, 3, 2}, {gates, 3, 4}}, .event_count = 2};
  verdict found = {0};
  mbg_exact exact = {.graph = new_graph(what, &found), .passage = &passage};
  if (!exact.graph) return found;
  mbg_solve_exactly(&exact);
  mbg_digest digest = {0};
  note(&exact.graph->device, &digest, passage.absorbed, sizeof passage.absorbed);
  found = (verdict){.status = exact.graph->device.error.status, .flips = digest.low};
  mbg_passage_free(&passage);
  mbg_results_free(&exact.results);
  mbg_graph_free(exact.graph);
  return found;
}

enum { NODES = 4, PARAMETERS = 6 * NODES, INSTANCES = 21, TIMES = 3 };

/* The second node's time constant and the third site's exponent vary. */
static verdict solve_ode(const trial *what, mbg_ode_form form, mbg_reactions reactions) {
  static const double times[TIMES] = {0, 0.7, 6}, usual[] = {0.3, 1, 0.9, 0.95, 2.5, 0.4};
  static const uint32_t reported[NODES] = {3, 2, 1, 0};
  double parameters[PARAMETERS], values[2 * INSTANCES], levels[TIMES * NODES * INSTANCES];
  uint32_t columns[PARAMETERS];
  int32_t statuses[INSTANCES], steps[INSTANCES];
  for (uint32_t i = 0; i < PARAMETERS; i++) {
    parameters[i] = usual[i / NODES];
    columns[i] = i == NODES + 1 ? 0 : i == 4 * NODES + 2 ? 1 : MBG_ABSENT;
  }
  for (uint32_t i = 0; i < 2 * INSTANCES; i++) values[i] = (i + 1) / 8.0;
  mbg_ode ode = {.device = device_for(what),
                 .reactions = reactions,
                 .given = {.form = form,
                           .node_count = NODES,
                           .site_count = NODES,
                           .parameters = parameters,
                           .columns = columns,
                           .values = values,
                           .value_rows = INSTANCES,
                           .times = times,
                           .reported = reported,
                           .time_count = TIMES,
                           .reported_count = NODES,
                           .relative_tolerance = 1e-8,
                           .absolute_tolerance = 1e-10,
                           .max_steps = 1000},
                 .column_count = 2,
                 .levels = levels,
                 .statuses = statuses,
                 .steps = steps};
  const mbg_status status = build_model(what, &ode.model);
  if (status != MBG_OK) return (verdict){.status = status};
  mbg_ode_solve(&ode);
  mbg_digest digest = {0};
  note(&ode.device, &digest, levels, sizeof levels);
  note(&ode.device, &digest, steps, sizeof steps);
  mbg_ode_clear(&ode);
  mbg_model_free(ode.model);
  return (verdict){.status = ode.device.error.status, .flips = digest.low};
}

static verdict solve_rules(const trial *what) {
  return solve_ode(what, MBG_FORM_NORMALISED_HILL, (mbg_reactions){0});
}

static verdict solve_reactions(const trial *what) {
  static const int32_t products[] = {1, 2, 3, 3}, sizes[] = {0, 2, 1, 1},
                       reactants[] = {1, -3, 2, -4};
  return solve_ode(what, MBG_FORM_NETFLUX, (mbg_reactions){products, sizes, reactants});
}

/* A cycle that two races leave, beside a ring of `RING`s that multiplies its states. */
#define RACE                                                                                       \
  "node A { logic = !B & !C & !D; rate_up = @logic * $k; rate_down = !@logic; } B: A;"             \
  "node C { rate_up = A * !D; rate_down = 0; } node D { rate_up = 0.3 * B * !C; rate_down = 0; }"
#define RING(i) "x" #i ": !y" #i " & !C; y" #i ": x" #i ";"
#define LARGE RACE RING(1) RING(2) RING(3) RING(4) RING(5) RING(6)
#define START "time_tick = 0.5; max_time = 2.2; D.istate = 0; [A, C].istate = 1 [0, 0], 2 [1, 0];"
#define PULSE START "C.schedule = 0.75: 0.4; B.is_internal = 1;"

trial solver_trial(solver_kind kind) {
  static const char rules[] = "A: !D; B: A & !C | A & D; C: A + B + D > 1 ? !D : B; D: C ^ A;";
  static const struct {
    const char *network;
    const char *config;
    verdict (*solve)(const trial *);
  } all[SOLVER_COUNT] = {
      [SMALL_GRAPH] = {RACE RING(1), START "$k = 2;", ask_graph},
      [EXACT_STEPS] = {RACE RING(1), PULSE "$k = 1e308;", solve_exactly},
      [EXACT_SQUARING] = {RACE, PULSE "$k = 1e7;", solve_exactly},
      [EXACT_TICKS] = {RACE, PULSE "$k = 2; discrete_time = 1;", solve_exactly},
      [ODE_RULES] = {rules, "", solve_rules},
      [ODE_REACTIONS] = {rules, "", solve_reactions},
      [FIRST_PASSAGE] = {RACE, PULSE "$k = 2;", time_passage},
      [LARGE_GRAPH] = {LARGE, START "$k = 2;", ask_graph},
      [LARGE_EXACT] = {LARGE, START "$k = 2; max_time = 0.01; time_tick = 0.01;", solve_exactly}};
  trial made = trial_of(EQUAL_RATES, 1);
  made.network = all[kind].network;
  made.config = all[kind].config;
  made.solve = all[kind].solve;
  return made;
}
