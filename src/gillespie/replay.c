/* Runs single trajectories again, slowly and without accumulators, to look at them. */
#include "gillespie/gillespie.h"

#include <math.h>

#include "gillespie/step.h"
#include "model/blame.h"
#include "plan/clock.h"
#include "plan/edits.h"

typedef struct {
  const mbg_job *job;
  mbg_plan plan;
  mbg_control control;
  mbg_lane lane;
  mbg_cold_lane cold;
  mbg_scratch scratch;
  mbg_bitsets bitsets;
  uint32_t *knocked_out; /* a channel bitset */
  uint32_t *left_state;  /* the state before the last step */
  uint8_t *gate_values;
  mbg_random drawn;
  bool is_second_half;
  uint32_t last_flip;
} replay;

static void replay_free(replay *self) {
  free(self->bitsets.state);
  free(self->scratch.values);
  free(self->gate_values);
}

static bool replay_init(replay *self, const mbg_job *job) {
  *self = (replay){.job = job, .plan = job->plan};
  mbg_plan *plan = &self->plan;
  plan->control = &self->control;
  plan->layout = (mbg_bin_layout){MBG_ABSENT, MBG_ABSENT, MBG_ABSENT, MBG_ABSENT, MBG_ABSENT,
                                  MBG_ABSENT, MBG_ABSENT, MBG_ABSENT, MBG_ABSENT, 0};
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++) plan->tables[kind].slot_count = 0;
  plan->stays.batches = 0;
  plan->window_count = 0;
  plan->needs_entropy = true;

  const size_t inputs = plan->input_words, channels = plan->channel_words;
  uint32_t *words = mbg_alloc(4 * inputs + 4 * channels, sizeof *words);
  self->bitsets.state = words;
  self->scratch.values = mbg_alloc(job->formula_values, sizeof(double));
  self->gate_values = mbg_alloc(job->circuit->gates.count, 1);
  if (!words || !self->scratch.values || !self->gate_values) return false;
  self->scratch.before = words + inputs;
  self->scratch.after = words + 2 * inputs;
  self->left_state = words + 3 * inputs;
  self->bitsets.enabled = words + 4 * inputs;
  self->bitsets.sums = self->bitsets.enabled + channels;
  self->scratch.enabled = self->bitsets.sums + channels;
  self->knocked_out = self->scratch.enabled + channels;
  self->scratch.cold = &self->cold;
  self->bitsets.tables = mbg_step_tables_of(plan);
  return true;
}

static void begin(replay *self, uint32_t condition, uint64_t trajectory) {
  self->lane = mbg_start(&self->plan, condition, trajectory, &self->scratch);
  mbg_copy_inputs(&self->plan, self->bitsets.state, self->scratch.after);
  if (self->plan.has_doses)
    mbg_copy_channels(&self->plan, self->knocked_out, self->scratch.enabled);
  self->is_second_half = false;
}

static void evaluate_guards(const replay *self) {
  const mbg_circuit *circuit = self->job->circuit;
  uint8_t *values = self->gate_values;
  for (size_t g = 1; g < circuit->gates.count; g++) {
    const mbg_gate gate = circuit->gates.items[g];
    if (gate.kind == MBG_GATE_INPUT) {
      values[g] = (uint8_t)mbg_bit(self->bitsets.state, gate.left);
      continue;
    }
    const uint32_t left = values[gate.left / 2] ^ gate.left;
    const uint32_t right = values[gate.right / 2] ^ gate.right;
    values[g] = (gate.kind == MBG_GATE_AND ? left & right : left ^ right) & 1;
  }
  for (uint32_t c = 0; c < circuit->channels.count; c++) {
    const mbg_literal guard = circuit->channels.items[c].guard;
    mbg_set_bit(self->bitsets.enabled, c,
                (values[guard / 2] ^ guard) & ~mbg_bit(self->knocked_out, c) & 1);
  }
}

static void advance(replay *self) {
  mbg_lane *lane = &self->lane;
  if (!self->is_second_half) self->drawn = mbg_draw_pair(&self->plan, lane, self->scratch.cold);
  const uint32_t *draws = self->drawn.words + (self->is_second_half ? 2 : 0);
  mbg_copy_inputs(&self->plan, self->left_state, self->bitsets.state);
  evaluate_guards(self);
  const uint32_t node =
      mbg_step_on_host(&self->plan, lane, &self->bitsets, &self->scratch, draws[0], draws[1]);
  if (node < MBG_RESCHEDULED) self->last_flip = node;
  if (self->is_second_half && lane->status == MBG_LANE_LIVE && lane->pair % MBG_CHECK_PERIOD == 0)
    mbg_check_progress(&self->plan, lane, &self->cold);
  self->is_second_half = !self->is_second_half;
}

static void put_stay(replay *self, uint64_t entered, mbg_results *results) {
  const mbg_job *job = self->job;
  const uint32_t *nodes = job->plan.arena + job->plan.tables[MBG_TABLE_FIXED].mask;
  for (uint32_t w = 0; w < job->plan.input_words; w++) self->left_state[w] &= nodes[w];
  mbg_put_integer(results, MBG_TRACES_CONDITION,
                  job->first_condition + self->lane.trajectory.condition + 1);
  mbg_put_integer(results, MBG_TRACES_TRAJECTORY, (uint32_t)self->lane.trajectory.id + 1);
  mbg_put_real(results, MBG_TRACES_TIME, mbg_model_time(job, entered));
  mbg_put_state(results, MBG_TRACES_BITS, self->left_state, job->plan.state_bytes);
  mbg_put_real(results, MBG_TRACES_TH, ldexp(self->lane.trajectory.entropy, -MBG_ENTROPY_BITS));
  if (results->columns[MBG_TRACES_TIME].count % 4096 == 0)
    mbg_results_limit(results, MBG_RESULT_TRACES, job->request->memory_limit);
}

static bool may_trace(const mbg_job *job, const mbg_results *results) {
  return !*job->cancelled && !results->is_dropped[MBG_RESULT_TRACES];
}

mbg_status mbg_gillespie_trace(const mbg_job *job, mbg_results *results, mbg_error *err) {
  const uint64_t wanted = job->request->trace_count;
  const uint64_t count = wanted < job->plan.sample_count ? wanted : job->plan.sample_count;
  if (count == 0) return MBG_OK;
  replay self;
  const bool ok = replay_init(&self, job);
  const size_t bitset_size = job->plan.input_words * sizeof(uint32_t);
  for (uint64_t i = 0; ok && i < job->conditions.count * count && may_trace(job, results); i++) {
    begin(&self, (uint32_t)(i / count), i % count);
    for (uint64_t entered = 0; self.lane.status == MBG_LANE_LIVE && may_trace(job, results);) {
      advance(&self);
      const bool stays = memcmp(self.left_state, self.bitsets.state, bitset_size) == 0;
      if (self.lane.status == MBG_LANE_LIVE && stays) continue;
      put_stay(&self, entered, results);
      entered = self.lane.trajectory.time;
    }
  }
  replay_free(&self);
  if (*job->cancelled) return mbg_cancel(err);
  return ok ? MBG_OK : mbg_no_memory(err, "list trajectories");
}

static void describe_error(replay *self, mbg_error *err) {
  const mbg_plan *plan = &self->plan;
  const mbg_network *network = mbg_model_network(self->job->model);
  const mbg_rates *rates = mbg_rates_of(plan, self->lane.trajectory.condition);
  mbg_copy_inputs(plan, self->scratch.before, self->left_state);
  for (uint32_t channel = 0; channel < plan->channel_count; channel++) {
    if (!mbg_bit(self->bitsets.enabled, channel)) continue;
    const double rate = mbg_channel_rate(plan, rates, &self->scratch, channel);
    if (rate >= 0) continue;
    mbg_blame_rate(network, self->left_state, plan->arena[plan->channel_nodes + channel], rate < 0,
                   err);
    return;
  }
  mbg_blame_cycle(network, self->bitsets.state, self->last_flip,
                  mbg_model_time(self->job, self->lane.trajectory.time), err);
}

mbg_status mbg_gillespie_explain(const mbg_job *job, uint64_t item, mbg_error *err) {
  const uint32_t condition = (uint32_t)(item / job->plan.sample_count);
  replay self;
  if (replay_init(&self, job)) {
    begin(&self, condition, item % job->plan.sample_count);
    while (self.lane.status == MBG_LANE_LIVE && !*job->cancelled) advance(&self);
    describe_error(&self, err);
  } else {
    mbg_no_memory(err, "describe a faulty rate");
  }
  replay_free(&self);
  return *job->cancelled ? mbg_cancel(err)
                         : mbg_blame_row(job, job->first_condition + condition, err);
}
