/* After k steps the chain has the probabilities p_k, and at time t the process has their mixture by
 * the probability of k steps in t. So one sequence of steps serves many windows: p_k counts in [a,
 * b] for (P(more than k steps by b) - P(more than k steps by a)) / rate. */
#include "graph/chain.h"

#include <math.h>

#include "graph/flow.h"

/* One sequence of steps covers a span of time. The Poisson spread adds a sixth to the steps of the
 * longest span. */
enum { SPAN_WINDOWS = 256, SPAN_STEPS = 4096 };
/* The cut-off of the Poisson weights, relative to that of the mode. */
#define LEAST_PROB 1e-24

static uint32_t steps_needed(double mean) { return (uint32_t)(mean + 11 * sqrt(mean) + 24); }

void mbg_poisson(double mean, double *poisson, uint32_t count) {
  const uint32_t mode = (uint32_t)mean;
  memset(poisson, 0, count * sizeof *poisson);
  double sum = poisson[mode] = 1;
  for (uint32_t k = mode; k > 0 && poisson[k] > LEAST_PROB; k--)
    sum += poisson[k - 1] = poisson[k] * k / mean;
  for (uint32_t k = mode; k + 1 < count && poisson[k] > LEAST_PROB; k++)
    sum += poisson[k + 1] = poisson[k] * mean / (k + 1);
  for (uint32_t k = 0; k < count; k++) poisson[k] /= sum;
}

/* Poisson tails: P(more than k) from the mode on, and that minus 1 below it, which avoids
 * cancellation. Gives the mode. */
static uint32_t poisson_tails(double mean, double *tails, uint32_t count) {
  const uint32_t mode = (uint32_t)mean;
  mbg_poisson(mean, tails, count);
  double sum = 0;
  for (uint32_t k = 0; k < mode; k++) tails[k] = sum -= tails[k];
  sum = 0;
  for (uint32_t k = count; k-- > mode;) {
    const double prob = tails[k];
    tails[k] = sum;
    sum += prob;
  }
  return mode;
}

typedef struct {
  double from;
  double to;
  uint32_t first_window;
  uint32_t window_count;
  uint32_t step_count;
  double *weights; /* by step, then window */
  double *poisson; /* two rows by step */
} span;

static void weigh_windows(const mbg_chain *chain, const span *self) {
  double *earlier = self->poisson, *later = earlier + self->step_count;
  uint32_t earlier_mode = poisson_tails(0, earlier, self->step_count);
  for (uint32_t w = 0; w < self->window_count; w++) {
    const double time = fmin(self->first_window + w + 1, self->to) - self->from;
    const uint32_t mode = poisson_tails(chain->rate * time, later, self->step_count);
    for (uint32_t k = 0; k < self->step_count; k++) {
      const double whole = k >= earlier_mode && k < mode;
      self->weights[(size_t)k * self->window_count + w] =
          fmax(whole + (later[k] - earlier[k]), 0) / chain->rate;
    }
    memcpy(earlier, later, self->step_count * sizeof *later);
    earlier_mode = mode;
  }
}

static void accumulate_step(const mbg_chain *chain, const span *self, uint32_t step) {
  const double *weights = self->weights + (size_t)step * self->window_count;
  uint32_t first = 0, end = self->window_count;
  while (first < end && weights[first] == 0) first++;
  while (first < end && weights[end - 1] == 0) end--;
  mbg_accumulators_add(chain->accumulators, self->first_window + first, weights + first,
                       end - first);
}

static void solve_span(mbg_chain *chain, const span *self) {
  mbg_device *device = &chain->graph->device;
  mbg_graph_data *data = &chain->graph->data;
  const double mean = chain->rate * (self->to - self->from);
  weigh_windows(chain, self);
  mbg_poisson(mean, self->poisson, self->step_count);
  mbg_fill(device, data->flow.mixture, 0, mbg_prob_bytes(chain->graph));
  data->flow.weight = 0;
  if (chain->passage) mbg_passage_begin(chain->passage, self->from, self->to, chain->rate);
  for (uint32_t step = 0; step < self->step_count && mbg_device_ok(device); step++) {
    /* At rest nothing changes, so the weights of the steps that are left are summed. */
    if (step == 0 || !chain->is_at_rest) {
      if (data->flow.weight > 0) mbg_run_loop(device, &add_to_mixture, data, data->state_count);
      data->flow.weight = 0;
      if (step > 0) mbg_chain_step(chain);
      if (step > 0 && chain->passage) mbg_passage_note(chain->passage);
      if (self->window_count > 0) mbg_accumulators_measure(chain->accumulators);
    }
    data->flow.weight += self->poisson[step];
    accumulate_step(chain, self, step);
    mbg_chain_reach(chain, self->from + (self->to - self->from) * step / self->step_count);
  }
  mbg_run_loop(device, &add_to_mixture, data, data->state_count);
  mbg_copy(device, data->flow.probs, data->flow.mixture, mbg_prob_bytes(chain->graph));
  /* The mixture still has what the early steps left in moving states. */
  mbg_chain_settle(chain);
  mbg_chain_reach(chain, self->to);
}

void mbg_advance_by_steps(mbg_chain *chain, double to) {
  mbg_device *device = &chain->graph->device;
  const double windows = chain->accumulators->window_count;
  span next = {0};
  while (chain->now < to && !chain->is_at_rest && mbg_device_ok(device)) {
    next.from = chain->now;
    next.to = fmin(to, next.from + SPAN_STEPS / chain->rate);
    if (next.from < windows) next.to = fmin(next.to, floor(next.from) + SPAN_WINDOWS);
    next.first_window = (uint32_t)fmin(next.from, windows);
    next.window_count = (uint32_t)fmin(ceil(next.to), windows) - next.first_window;
    next.step_count = steps_needed(chain->rate * (next.to - next.from));
    const size_t row = next.step_count * sizeof(double);
    mbg_extend(device, &next.weights, row * next.window_count, MBG_ON_HOST);
    mbg_extend(device, &next.poisson, 2 * row, MBG_ON_HOST);
    if (mbg_device_ok(device)) solve_span(chain, &next);
  }
}
