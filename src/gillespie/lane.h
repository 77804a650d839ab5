/* lane.h: one trajectory in progress. */
#ifndef MBG_GILLESPIE_LANE_H
#define MBG_GILLESPIE_LANE_H
#include "plan/start.h"
#include "stats/accumulate.h"

#include "gillespie/arithmetic.h"
#include "gillespie/rates.h"

typedef enum {
  MBG_LANE_IDLE,
  MBG_LANE_LIVE,
  MBG_LANE_ENDED,  /* at max_time, and still moving */
  MBG_LANE_SETTLED /* in a fixed point */
} mbg_lane_status;

/* What a lane seldom needs; a GPU leaves it in memory. */
typedef struct {
  mbg_open_stays open;
  uint64_t checked_time;
  uint32_t next_entry;
  uint32_t unseen;    /* the events that have yet to hold, between a GPU's launches */
  mbg_random twister; /* the state of its steps' stream */
} mbg_cold_lane;

typedef struct {
  mbg_trajectory trajectory;
  uint32_t pair; /* one block of random numbers serves two steps */
  mbg_lane_status status;
  uint32_t flags; /* these two are its condition's, kept close at hand */
  float mean_wait;
} mbg_lane;

/* Memory for the rare paths, which index bitsets freely and so cannot have them in registers. */
typedef struct {
  uint32_t *before; /* two input bitsets */
  uint32_t *after;
  uint32_t *enabled; /* a channel bitset */
  double *values;    /* a formula's intermediate results */
  mbg_cold_lane *cold;
} mbg_scratch;

/* The numbers of the lane's next two steps. */
MBG_INLINE mbg_random mbg_draw_pair(const mbg_plan *plan, mbg_lane *lane, mbg_cold_lane *cold) {
  const uint32_t pair = lane->pair++;
  if (MBG_OPTIONAL(plan->uses_twister)) return mbg_twist(&cold->twister);
  return mbg_draw(plan, lane->trajectory.id, MBG_STREAM_STEPS, pair);
}

/* Stops the run; the host finds the cause by replaying the trajectory. */
MBG_INLINE void mbg_report_error(const mbg_plan *plan, mbg_lane *lane) {
  plan->control->failed_item = mbg_item_of(plan, &lane->trajectory) + 1;
  plan->control->must_pause = 1;
  lane->status = MBG_LANE_IDLE;
}

/* Begins a trajectory. Its state is left in scratch->after and, if the plan has doses, the
 * channels that they close in scratch->enabled. */
MBG_INLINE mbg_lane mbg_start(const mbg_plan *plan, uint32_t condition, uint64_t id,
                              const mbg_scratch *scratch) {
  uint32_t *state = scratch->after;
  mbg_draw_start(plan, condition, id, state, scratch->enabled);
  if (MBG_OPTIONAL(plan->entry_count))
    scratch->cold->next_entry = mbg_apply_schedule(plan, condition, id, 0, 0, state);
  if (MBG_OPTIONAL(plan->uses_twister))
    scratch->cold->twister = mbg_seed_twister(
        &plan->seed, (uint32_t)id, mbg_high_counter(id, plan->substream), 0, MBG_STREAM_STEPS);
  const mbg_rates *rates = mbg_rates_of(plan, condition);
  mbg_lane lane = {mbg_new_trajectory(plan, condition, id), 0, MBG_LANE_LIVE, rates->flags,
                   rates->mean_wait};
  mbg_accumulate_start(plan, &lane.trajectory, &scratch->cold->open, state);
  return lane;
}

/* Accumulates the end of a trajectory, and leaves the lane idle. */
MBG_INLINE void mbg_retire(const mbg_plan *plan, mbg_lane *lane, mbg_cold_lane *cold,
                           const uint32_t *state) {
  mbg_accumulate_end(plan, &lane->trajectory, &cold->open, state, lane->status == MBG_LANE_SETTLED);
  lane->status = MBG_LANE_IDLE;
}

/* The state has changed from scratch->before to scratch->after. */
MBG_INLINE void mbg_accumulate_scratch(const mbg_plan *plan, mbg_lane *lane,
                                       const mbg_scratch *scratch) {
  lane->trajectory = mbg_accumulate_any_change(plan, lane->trajectory, &scratch->cold->open,
                                               scratch->before, scratch->after);
}

#endif
