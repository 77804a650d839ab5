/* cells.h: one lane's view of its memory, its random numbers, and the evaluation of routines. */
#ifndef MBG_POPULATION_CELLS_H
#define MBG_POPULATION_CELLS_H
#include "numeric/generators.h"

#include "numeric/arithmetic.h"
#include "numeric/elementary.h"
#include "numeric/fixed_point.h"
#include "parser/operator.h"
#include "population/plan.h"

typedef struct {
  const mbg_population_plan *plan;
  const mbg_population_rules *rules;
  mbg_population_lane lane;
  mbg_population_room room;
  double *values;
  uint64_t *node_areas;
  uint32_t *scratch;
} mbg_cells;

MBG_INLINE uint32_t mbg_pool_count(const mbg_population_rules *rules) {
  return 1 + rules->coupled_count;
}

/* The stride of a lane's short arrays, with which no two threads write to one cache line. */
MBG_INLINE uint64_t mbg_padded(uint32_t count) { return count + 32; }

MBG_INLINE mbg_population_room mbg_lane_room(const mbg_population_rules *rules,
                                             mbg_population_room room, uint64_t lane) {
  const uint64_t first = lane * room.capacity;
  room.slots += first;
  room.states += first * rules->state_words;
  room.features += first * rules->feature_count;
  room.links += first * mbg_pool_count(rules);
  room.classes += first * mbg_pool_count(rules);
  room.index += 2 * first;
  room.log += lane * room.log_capacity;
  room.keys += lane * room.log_capacity * rules->state_words;
  return room;
}

/* The caller stores `lane` again. */
MBG_INLINE mbg_cells mbg_open_lane(const mbg_population_plan *plan, uint64_t lane) {
  const mbg_population_rules *rules = &plan->rules;
  const mbg_cells cells = {plan,
                           rules,
                           plan->lanes[lane],
                           mbg_lane_room(rules, plan->room, lane),
                           plan->values + lane * mbg_padded(rules->value_count),
                           plan->node_areas + lane * mbg_padded(rules->node_count),
                           plan->scratch + lane * mbg_padded(2 * rules->state_words)};
  return cells;
}

MBG_INLINE uint32_t *mbg_slot_state(const mbg_cells *self, uint32_t slot) {
  return self->room.states + (uint64_t)slot * self->rules->state_words;
}

MBG_INLINE double *mbg_slot_features(const mbg_cells *self, uint32_t slot) {
  return self->room.features + (uint64_t)slot * self->rules->feature_count;
}

MBG_INLINE void mbg_copy_state(const mbg_cells *self, uint32_t *to, const uint32_t *from) {
  MBG_ROLLED
  for (uint32_t w = 0; w < self->rules->state_words; w++) to[w] = from[w];
}

/* `stream` may have a number above its lowest byte. */
MBG_INLINE mbg_random mbg_cells_draw(const mbg_cells *self, uint32_t stream, uint32_t index) {
  const uint64_t trajectory = self->lane.trajectory;
  return mbg_draw_at(self->plan->uses_twister, &self->plan->seed, (uint32_t)trajectory,
                     mbg_high_counter(trajectory, 0), index, stream);
}

/* An event's numbers are drawn one event early, so that nothing waits for them. */
MBG_INLINE void mbg_draw_ahead(mbg_cells *self) {
  const uint64_t number = self->lane.draws++;
  const mbg_random drawn =
      mbg_cells_draw(self, MBG_STREAM_STEPS | (uint32_t)(number >> 32) << 8, (uint32_t)number);
  const mbg_event_random random = {(double)mbg_exponential(drawn.words[0]) * self->plan->wait_scale,
                                   {drawn.words[1], drawn.words[2], drawn.words[3]}};
  self->lane.random_ahead = random;
}

MBG_RARE double mbg_run_routine(const mbg_routine_step *operations, mbg_routine routine,
                                const uint32_t *state, const double *features, double *values) {
  MBG_ROLLED
  for (const mbg_routine_step *next = operations + routine.first; next != operations + routine.end;
       next++) {
    const uint32_t *in = next->operands;
    double *out = values + next->result;
    switch (next->op) {
    case MBG_OP_NODE: *out = mbg_bit(state, in[0]); break;
    case MBG_OP_VARIABLE: *out = features[in[0]]; break;
    case MBG_OP_EXP: *out = mbg_exp(values[in[0]]); break;
    case MBG_OP_LOG: *out = mbg_log(values[in[0]]); break;
    /* These are the commonest, and here take no branch. */
    case MBG_OP_AND: *out = (values[in[0]] != 0) & (values[in[1]] != 0); break;
    case MBG_OP_OR: *out = (values[in[0]] != 0) | (values[in[1]] != 0); break;
    case MBG_OP_SELECT: *out = values[in[1 + (values[in[0]] == 0)]]; break;
    default: *out = mbg_op_apply_basic((mbg_op)next->op, values[in[0]], values[in[1]], 0);
    }
  }
  return values[routine.result];
}

MBG_INLINE double mbg_slot_value(const mbg_cells *self, mbg_routine routine, uint32_t slot) {
  return mbg_run_routine(self->rules->operations, routine, mbg_slot_state(self, slot),
                         mbg_slot_features(self, slot), self->values);
}

/* A bad rate becomes NaN, which spreads to the total if any cell has it. */
MBG_INLINE double mbg_kept_rate(double rate) {
  if (!(rate >= 0)) return mbg_double_from_bits((uint64_t)0xfff << 51);
  return (rate > MBG_LARGEST ? MBG_LARGEST : rate) * MBG_RATE_SCALE;
}

#endif
