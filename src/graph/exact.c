#include "graph/exact.h"

#include <math.h>

#include "base/seconds.h"
#include "graph/chain.h"
#include "graph/explore.h"
#include "plan/clock.h"

/* The most steps to take, since rounding errors grow with their number. */
#define MOST_STEPS 1e8
/* A first passage keeps a number for each. */
#define MOST_PASSAGE_STEPS 1e7
/* Past that limit, stepping goes on for about a second of work, in edges and sums, in case all
 * probability is absorbed. */
#define TRIAL_WORK 5e8

static double most_steps(const mbg_chain *chain) {
  return chain->passage ? MOST_PASSAGE_STEPS : MOST_STEPS;
}

static void note_instant(const mbg_chain *chain) {
  if (chain->passage) mbg_passage_begin(chain->passage, chain->now, chain->now, 0);
}

static void advance_by_ticks(mbg_chain *chain, double to) {
  while (chain->now < to && !chain->is_at_rest && mbg_device_ok(&chain->graph->device)) {
    const double jump = floor(chain->now) + 1, end = fmin(jump, to);
    if (chain->now < chain->accumulators->window_count)
      mbg_accumulators_measure(chain->accumulators);
    mbg_accumulators_hold(chain->accumulators, chain->now, end);
    if (end == jump && jump < chain->horizon) mbg_chain_step(chain);
    mbg_chain_reach(chain, end);
    note_instant(chain);
  }
}

static void refuse_steps(mbg_chain *chain, double steps) {
  mbg_graph *graph = chain->graph;
  if (graph->setup->settings.discrete_time && mbg_device_ok(&graph->device))
    mbg_fail(&graph->device.error, MBG_ERR_LIMIT,
             "The exact solution needs %.3g ticks, and the limit is %.0e. Shorten max_time, or use "
             "attractors() for the long run.",
             steps, most_steps(chain));
  const uint32_t node = mbg_likeliest_flip(graph, chain->accumulators->keys, chain->fastest);
  if (!mbg_device_ok(&graph->device)) return;
  mbg_fail(&graph->device.error, MBG_ERR_LIMIT,
           "The exact solution needs %.3g steps, and the limit is %.0e. The fastest state has a "
           "total rate of %g, most of all from %.200s. Shorten max_time, lower the rates, give an "
           "instant flip the rate 1e308, or sample with maboss_run().",
           steps, most_steps(chain), chain->accumulators->totals[chain->fastest],
           mbg_network_of(graph)->nodes[node].name);
}

static void advance_within_limit(mbg_chain *chain, double to) {
  const mbg_graph *graph = chain->graph;
  const double steps = chain->rate * (to - chain->now);
  if (steps > most_steps(chain)) {
    const double per_state = 4.0 + chain->accumulators->column_count;
    const double work =
        (double)graph->edge_count + per_state * graph->data.state_count + MBG_STEP_OVERHEAD;
    to = chain->now + TRIAL_WORK / work / chain->rate;
  }
  if (graph->setup->settings.discrete_time) advance_by_ticks(chain, to);
  else mbg_advance_by_steps(chain, to);
  if (steps > most_steps(chain) && !chain->is_at_rest) refuse_steps(chain, steps);
}

static void advance(mbg_chain *chain, double to) {
  const bool is_discrete = chain->graph->setup->settings.discrete_time;
  if (!chain->is_at_rest) {
    if (!is_discrete && !chain->passage && mbg_squaring_is_faster(chain, to))
      mbg_advance_by_squaring(chain, to);
    else advance_within_limit(chain, to);
  }
  if (chain->now >= to) return;
  mbg_accumulators_measure(chain->accumulators);
  mbg_accumulators_hold(chain->accumulators, chain->now, to);
  mbg_chain_reach(chain, to);
}

static double entry_time(const mbg_chain *chain, uint32_t entry) {
  const mbg_setup *setup = chain->graph->setup;
  if (entry == setup->schedule_count) return chain->horizon;
  return fmin(mbg_snapped(setup->schedule[entry].time / setup->settings.time_tick), chain->horizon);
}

/* A schedule may put a cell in any state, so each of its times begins another graph. */
static void solve_stages(mbg_exact *exact, mbg_chain *chain) {
  mbg_graph *graph = exact->graph;
  mbg_device *device = &graph->device;
  mbg_factors factors = {0};
  mbg_initial_factors(graph, &factors);
  uint32_t next = 0;
  while (entry_time(chain, next) == 0) next++;
  for (;;) {
    const double began = mbg_seconds();
    mbg_explore(graph, &factors);
    exact->explore_seconds += mbg_seconds() - began;
    if (graph->data.state_count > exact->most_states) exact->most_states = graph->data.state_count;
    mbg_accumulators_attach(chain->accumulators);
    if (chain->passage) mbg_passage_attach(chain->passage, chain->accumulators);
    mbg_chain_begin(chain);
    note_instant(chain);
    if (mbg_device_ok(device)) advance(chain, entry_time(chain, next));
    note_instant(chain);
    const double *probs = chain->passage ? chain->passage->probs
                                         : mbg_view(device, graph->data.flow.probs,
                                                    mbg_prob_bytes(graph), MBG_SCRATCH);
    if (!mbg_device_ok(device)) return;
    if (chain->passage && (chain->now >= chain->horizon || !mbg_passage_detach(chain->passage)))
      return;
    if (chain->now >= chain->horizon) {
      mbg_accumulators_write(chain->accumulators, probs, &exact->results);
      return;
    }
    const uint32_t first = next;
    while (entry_time(chain, next) == chain->now) next++;
    mbg_scheduled_factors(graph, chain->accumulators->keys, probs, graph->setup->schedule + first,
                          next - first, &factors);
    mbg_graph_empty(graph);
  }
}

static void solve(void *argument) {
  mbg_exact *exact = argument;
  mbg_graph *graph = exact->graph;
  const mbg_settings *settings = &graph->setup->settings;
  mbg_graph_empty(graph);
  if (exact->passage) mbg_passage_free(exact->passage); /* another back end may have begun it */
  if (exact->collect & MBG_COLLECT_WINDOWED && mbg_device_ok(&graph->device))
    mbg_count_windows(graph->model, settings, &exact->window_count, &graph->device.error);
  if (!mbg_device_ok(&graph->device)) return;
  mbg_accumulators accumulators = {
      .graph = graph, .collect = exact->collect, .window_count = exact->window_count};
  const double ticks = mbg_snapped(settings->max_time / settings->time_tick);
  mbg_chain chain = {.graph = graph,
                     .accumulators = &accumulators,
                     .passage = exact->passage,
                     .horizon = fmin(fmax(ticks, 1e-290), 1e290)};
  mbg_accumulators_init(&accumulators);
  if (mbg_device_ok(&graph->device)) solve_stages(exact, &chain);
  exact->steps = chain.steps;
  mbg_accumulators_free(&accumulators);
}

void mbg_solve_exactly(mbg_exact *exact) { mbg_graph_drive(exact->graph, solve, exact); }
