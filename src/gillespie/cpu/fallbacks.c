/* Moves single lanes between the block's vectors and the scalar code that both back ends share. */
#include "gillespie/cpu/worker.h"

#include "gillespie/step.h"
#include "stats/events.h"

/* Of one batch. */
enum { CACHED_BINS = 1 << 13 };

static inline uint32_t vector_of(const mbg_worker *worker, uint32_t lane) {
  return lane >> worker->width_bits;
}

static inline uint32_t member_of(const mbg_worker *worker, uint32_t lane) {
  return lane & ((1U << worker->width_bits) - 1);
}

/* Where a lane's first word lies in an array of bitsets. */
static inline size_t bitset_start(const mbg_worker *worker, uint32_t lane, uint32_t stride) {
  return ((size_t)vector_of(worker, lane) * stride << worker->width_bits) + member_of(worker, lane);
}

static inline void read_bitset(const mbg_worker *worker, const uint32_t *from, uint32_t words,
                               uint32_t *bitset) {
  for (size_t w = 0; w < words; w++) bitset[w] = from[w << worker->width_bits];
}

static inline void write_bitset(const mbg_worker *worker, uint32_t *to, uint32_t words,
                                const uint32_t *bitset) {
  const size_t width = 1U << worker->width_bits;
  for (size_t w = 0; w < words; w++) to[w * width] = bitset[w];
}

/* Gives scalar code a lane, with its state in worker->bitsets. */
static inline mbg_lane *read_lane(mbg_worker *worker, uint32_t lane) {
  const mbg_block *block = &worker->block;
  mbg_lane *own = &worker->lanes[lane];
  own->trajectory.outputs = block->outputs[lane];
  own->trajectory.entropy = block->entropy[lane];
  read_bitset(worker, block->states + bitset_start(worker, lane, block->input_stride),
              worker->own.plan.input_words, worker->bitsets.state);
  worker->scratch.cold = &worker->cold[lane];
  return own;
}

static inline uint64_t read_time(const mbg_lane_times *times, uint32_t lane) {
  return (uint64_t)times->ticks[lane] << MBG_TIME_BITS | times->fraction[lane];
}

static inline void write_time(mbg_lane_times *times, uint32_t lane, uint64_t time) {
  times->ticks[lane] = (uint32_t)(time >> MBG_TIME_BITS);
  times->fraction[lane] = (uint32_t)time % MBG_TICK;
}

/* Gives the vectors a live lane's state, and its time before half `half` of a pair. */
static inline void write_lane(mbg_worker *worker, uint32_t lane, uint32_t half,
                              const uint32_t *state) {
  mbg_block *block = &worker->block;
  write_bitset(worker, block->states + bitset_start(worker, lane, block->input_stride),
               worker->own.plan.input_words, state);
  block->outputs[lane] = worker->lanes[lane].trajectory.outputs;
  block->entropy[lane] = worker->lanes[lane].trajectory.entropy;
  write_time(&block->time[half], lane, worker->lanes[lane].trajectory.time);
  write_time(&block->last_flip_time, lane,
             mbg_last_flip_time(&worker->own.plan, &worker->cold[lane]));
}

void mbg_worker_start_lane(mbg_worker *worker, uint32_t vector, uint32_t member) {
  const mbg_plan *plan = &worker->own.plan;
  mbg_block *block = &worker->block;
  mbg_vector_work *work = &worker->vectors[vector];
  const uint32_t lane = vector << worker->width_bits | member;
  const uint64_t trajectory = work->next_trajectory;
  work->next_trajectory += MBG_BATCHES;
  if (work->next_trajectory >= plan->sample_count)
    work->next_trajectory = trajectory % MBG_BATCHES + 1;
  work->count--;
  work->live_lanes |= 1U << member;
  block->rates[vector] = mbg_rates_of(plan, work->condition);

  worker->scratch.cold = &worker->cold[lane];
  worker->lanes[lane] = mbg_start(plan, work->condition, trajectory, &worker->scratch);
  write_lane(worker, lane, 0, worker->scratch.after);
  if (plan->has_doses)
    write_bitset(worker, block->knocked_out + bitset_start(worker, lane, block->channel_stride),
                 plan->channel_words, worker->scratch.enabled);
  for (uint32_t event = 0; event < plan->event_count; event++)
    block->unseen[event << worker->width_bits | member] |= 1U << vector;
  block->is_live[lane] = UINT32_MAX;
  block->id_low[lane] = (uint32_t)trajectory;
  block->id_high[lane] = mbg_high_counter(trajectory, plan->substream);
  block->pair[lane] = 0;
  block->bins[lane] = worker->lanes[lane].trajectory.bins;
  for (uint32_t i = 0; plan->uses_twister && i < 4; i++)
    block->twister[i][lane] = worker->cold[lane].twister.words[i];
}

/* After scalar code has had the lane, whose state is in worker->bitsets. */
MBG_INLINE void hand_back(mbg_worker *worker, uint32_t lane, uint32_t half) {
  mbg_lane *own = &worker->lanes[lane];
  if (own->status == MBG_LANE_LIVE) {
    write_lane(worker, lane, 1 - half, worker->bitsets.state);
    return;
  }
  if (own->status != MBG_LANE_IDLE)
    mbg_retire(&worker->own.plan, own, &worker->cold[lane], worker->bitsets.state);
  const uint32_t vector = vector_of(worker, lane);
  worker->block.is_live[lane] = 0;
  worker->vectors[vector].live_lanes &= ~(1U << member_of(worker, lane));
  if (!worker->vectors[vector].live_lanes) worker->block.rates[vector] = NULL;
  worker->short_vectors |= 1U << vector;
  worker->finished++;
}

static inline void serve_flip(mbg_worker *worker, uint32_t lane, uint32_t half) {
  mbg_lane *own = read_lane(worker, lane);
  own->trajectory.time = read_time(&worker->block.time[1 - half], lane);
  mbg_accumulate_flip(&worker->own.plan, own, &worker->bitsets, &worker->scratch,
                      worker->block.channel[lane]);
  worker->block.outputs[lane] = own->trajectory.outputs;
}

/* The same, if the flip's node is all that matters. */
static inline void serve_node_flip(mbg_worker *worker, const mbg_plan *plan, uint32_t lane,
                                   uint32_t half) {
  mbg_block *block = &worker->block;
  const uint32_t node = block->channel[lane];
  const uint32_t *state = block->states + bitset_start(worker, lane, block->input_stride);
  mbg_trajectory trajectory = {.time = read_time(&block->time[1 - half], lane),
                               .bins = block->bins[lane],
                               .outputs = block->outputs[lane]};
  const mbg_open_stays open = {.stay = mbg_stay_of(worker, lane)};
  mbg_accumulate_node_flip(plan, &trajectory, &open, node,
                           state[node / 32 << worker->width_bits] >> node % 32 & 1);
  block->outputs[lane] = trajectory.outputs;
}

static inline void serve_limit(mbg_worker *worker, uint32_t lane, uint32_t half) {
  mbg_reach_limit(&worker->own.plan, read_lane(worker, lane), worker->bitsets.state,
                  &worker->scratch, worker->block.total[lane] == 0);
  hand_back(worker, lane, half);
}

static void serve_untaken(mbg_worker *worker, uint32_t lane, uint32_t half) {
  if (*worker->cancelled) return; /* with many formulas, one step of all lanes takes seconds */
  mbg_block *block = &worker->block;
  mbg_lane *own = read_lane(worker, lane);
  read_bitset(worker, block->enabled + bitset_start(worker, lane, block->channel_stride),
              worker->own.plan.channel_words, worker->bitsets.enabled);
  own->trajectory.time = read_time(&block->time[half], lane);
  const uint32_t node =
      mbg_step_on_host(&worker->own.plan, own, &worker->bitsets, &worker->scratch,
                       block->draws[2 * half][lane], block->draws[2 * half + 1][lane]);
  block->flips += node < MBG_RESCHEDULED;
  hand_back(worker, lane, half);
}

static void serve_progress(mbg_worker *worker, uint32_t lane, uint32_t half) {
  mbg_lane *own = &worker->lanes[lane];
  if (own->status != MBG_LANE_LIVE) return;
  own->pair = worker->block.pair[lane];
  own->trajectory.time = read_time(&worker->block.time[1 - half], lane);
  mbg_check_progress(&worker->own.plan, own, &worker->cold[lane]);
  if (own->status != MBG_LANE_LIVE) hand_back(worker, lane, half);
}

/* Clears the fallback as it goes. */
#define EACH_LANE(worker, kind, lane)                                                              \
  for (size_t word = 0, words = (size_t)MBG_VECTORS << (worker)->width_bits >> 6; word < words;    \
       (worker)->block.fallbacks[kind][word++] = 0)                                                \
    for (uint64_t left = (worker)->block.fallbacks[kind][word], lane;                              \
         left && (lane = 64 * word + (uint64_t)__builtin_ctzll(left), true); left &= left - 1)

/* With a plan of its own, the loops keep all that they need in registers. */
MBG_INLINE void add_changes(mbg_worker *worker, bool shares_bins) {
  const mbg_plan plan = {.bins = worker->own.plan.bins, .shares_bins = shares_bins};
  const mbg_block *block = &worker->block;
  EACH_LANE (worker, MBG_FALLBACK_ENTROPY, lane)
    mbg_add_to_bins(&plan, block->entropy_change.bin[lane],
                    (int32_t)block->entropy_change.now[lane],
                    (int32_t)block->entropy_change.next[lane]);
  EACH_LANE (worker, MBG_FALLBACK_OUTPUT, lane) {
    const int32_t next = (int32_t)block->output_change.fraction[lane], now = MBG_TICK - next;
    mbg_add_to_bins(&plan, block->output_change.left[lane], -now, -next);
    mbg_add_to_bins(&plan, block->output_change.entered[lane], now, next);
  }
}

/* Long series miss the cache, and a loop with nothing else in it waits for many misses at once. */
static inline void prefetch_node_bins(const mbg_worker *worker, const mbg_plan *plan,
                                      uint32_t half) {
  const mbg_block *block = &worker->block;
  for (size_t word = 0; word < (size_t)MBG_VECTORS << worker->width_bits >> 6; word++)
    for (uint64_t left = block->fallbacks[MBG_FALLBACK_FLIP][word]; left; left &= left - 1) {
      const size_t lane = 64 * word + (size_t)__builtin_ctzll(left);
      const mbg_trajectory trajectory = {.bins = block->bins[lane]};
      const uint32_t rank = plan->arena[plan->tracked_ranks + block->channel[lane]];
      const uint32_t series = mbg_series(plan, &trajectory, plan->layout.nodes, rank);
      const mbg_instant at =
          mbg_instant_of(plan, read_time(&block->time[1 - half], (uint32_t)lane));
      __builtin_prefetch(plan->bins + series + at.window, 1);
    }
}

static void serve_flips(mbg_worker *worker, uint32_t half) {
  const mbg_plan plan = worker->own.plan;
  if (mbg_needs_whole_states(&plan)) {
    EACH_LANE (worker, MBG_FALLBACK_FLIP, lane) serve_flip(worker, (uint32_t)lane, half);
    return;
  }
  if (plan.layout.nodes != MBG_ABSENT && plan.layout.count > CACHED_BINS)
    prefetch_node_bins(worker, &plan, half);
  EACH_LANE (worker, MBG_FALLBACK_FLIP, lane) serve_node_flip(worker, &plan, (uint32_t)lane, half);
}

/* They were found in the states from which the step began. */
static void serve_hits(mbg_worker *worker, uint32_t half) {
  const mbg_plan *plan = &worker->own.plan;
  const mbg_block *block = &worker->block;
  const uint32_t count = plan->event_count, width = 1U << worker->width_bits;
  for (uint32_t member = 0; member < width; member++)
    for (uint32_t left = block->hits[count * width + member]; left; left &= left - 1) {
      const uint32_t vector = mbg_lowest_bit(left), lane = vector * width + member;
      uint32_t hits = 0, unseen = 0;
      for (uint32_t event = 0; event < count; event++) {
        hits |= (block->hits[event * width + member] >> vector & 1) << event;
        unseen |= (block->unseen[event * width + member] >> vector & 1) << event;
      }
      const mbg_trajectory trajectory = {.id = block->id_low[lane],
                                         .time = read_time(&block->time[half], lane),
                                         .bins = block->bins[lane]};
      mbg_accumulate_events(plan, &trajectory, 1, hits, unseen);
    }
}

void mbg_worker_serve_fallbacks(mbg_worker *worker, uint32_t half) {
  if (worker->own.plan.event_count) serve_hits(worker, half);
  if (worker->own.plan.shares_bins) add_changes(worker, true);
  else add_changes(worker, false);
  if (worker->own.plan.follows_nodes) serve_flips(worker, half);
  EACH_LANE (worker, MBG_FALLBACK_LIMIT, lane) serve_limit(worker, (uint32_t)lane, half);
  EACH_LANE (worker, MBG_FALLBACK_UNTAKEN, lane) serve_untaken(worker, (uint32_t)lane, half);
  if (half == 0) return;
  EACH_LANE (worker, MBG_FALLBACK_PROGRESS, lane) serve_progress(worker, (uint32_t)lane, half);
}
