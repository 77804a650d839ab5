/* simulate.cu: one thread for each trajectory, and one bit-sliced circuit for each block.
 *
 * Shared memory holds a slice for each input, guard and event: a word for each warp, with a bit for
 * each of its lanes. Every warp evaluates its own partition of the circuit for the whole block, one
 * word in each lane, so a gate costs one instruction for hundreds of trajectories. Each thread then
 * takes its own step from its bitset of guards.
 *
 * The host writes the network's sizes before this text, and evaluate_partition() after it. */
#include "gillespie/gpu/launch.h"
#include "gillespie/step.h"
#include "stats/combining_loops.h"
#include "stats/events.h"
#include "stats/fold.h"

enum { THREADS = 32 * WARPS };
#define WHOLE_WARP 0xffffffffU

struct channel_bitset {
  uint32_t words[CHANNEL_WORDS];
};

/* `slices` is the address, in shared memory, of one warp's word of the first slice. */
MBG_INLINE void evaluate_partition(uint32_t partition, uint32_t slices);

/* Gives `value` in a way that NVRTC cannot work out again. Left to itself it would, at every step,
 * to save a register. */
MBG_INLINE uint32_t settled(uint32_t value, uint32_t member) {
  return __shfl_sync(WHOLE_WARP, value, member);
}

/* Bit j of the word of lane -i, modulo 32, becomes bit i of lane j's. Rotating the bitsets before
 * and after leaves only the columns to rotate, which takes the same masks in every lane. */
MBG_INLINE uint32_t transpose(uint32_t word, uint32_t member) {
  word = __funnelshift_r(word, word, member);
  MBG_UNROLLED
  for (uint32_t apart = 1; apart < 32; apart *= 2) {
    const uint32_t other = __shfl_sync(WHOLE_WARP, word, member - apart);
    const uint32_t kept = WHOLE_WARP / ((1U << apart) + 1);
    asm("lop3.b32 %0, %1, %2, %0, 0xb8;" : "+r"(word) : "r"(other), "r"(kept));
  }
  return __funnelshift_r(word, word, member);
}

/* Ranges shrink towards the end, so that all warps finish together. */
MBG_RARE void take_range(const mbg_plan *plan, mbg_item_range *range, uint32_t wanted) {
  const uint64_t fair = range->left / (4 * gridDim.x * WARPS);
  const uint32_t count = max(wanted, (uint32_t)min(fair, (uint64_t)1024));
  const uint64_t first = atomicAdd((unsigned long long *)&plan->control->next_item, count);
  const uint64_t available = plan->item_count - min(first, plan->item_count);
  range->count = (uint32_t)min((uint64_t)count, available);
  range->left = available - range->count;
  range->condition = (uint32_t)(first / plan->sample_count);
  range->trajectory = first % plan->sample_count;
}

/* Gives each lane that `wants` one an item, while there are any. */
MBG_INLINE bool hand_out(const mbg_plan *plan, mbg_item_range *range, uint32_t member, bool wants,
                         mbg_lane *lane) {
  bool is_served = false;
  for (uint32_t waiting; (waiting = __ballot_sync(WHOLE_WARP, wants && !is_served));) {
    if (member == 0 && range->count == 0 && range->left > 0)
      take_range(plan, range, __popc(waiting));
    __syncwarp();
    const mbg_item_range now = *range;
    __syncwarp();
    if (now.count == 0) break;
    const uint64_t in_condition = plan->sample_count - now.trajectory;
    const uint32_t served = (uint32_t)min((uint64_t)min(now.count, __popc(waiting)), in_condition);
    const uint32_t rank = __popc(waiting & ((1U << member) - 1));
    if (wants && !is_served && rank < served) {
      is_served = true;
      lane->trajectory.condition = now.condition;
      lane->trajectory.id = now.trajectory + rank;
    }
    if (member == 0) {
      range->count = now.count - served;
      range->condition = now.condition + (served == in_condition);
      range->trajectory = served == in_condition ? 0 : now.trajectory + served;
    }
  }
  return is_served;
}

/* What a thread keeps throughout. */
struct thread_view {
  uint32_t member;
  uint32_t number;
  uint32_t member_bit;
  uint32_t warp_word; /* the address in shared memory of its warp's word of slice 0 */
  uint32_t own_word;  /* that of slice -member, modulo 32 */
  mbg_item_range *range;
  uint32_t *unseen; /* the events that have yet to hold */
  mbg_bitsets bitsets;
  mbg_scratch scratch;
};

MBG_INLINE uint64_t word_of_thread(const thread_view &self, uint32_t w) {
  return (uint64_t)w * gridDim.x * THREADS + self.number;
}

MBG_INLINE uint32_t *slice_word(uint32_t address, uint32_t slices_on) {
  return (uint32_t *)__cvta_shared_to_generic(address + slices_on * STRIDE * sizeof(uint32_t));
}

MBG_INLINE void write_slices(const thread_view &self) {
  MBG_EACH_INPUT
  for (uint32_t w = 0; w < INPUT_WORDS; w++)
    *slice_word(self.warp_word, 32 * w + self.member) =
        transpose(__shfl_sync(WHOLE_WARP, self.bitsets.state[w], -self.member), self.member);
}

/* Retires the warp's finished trajectories, and begins new ones in their place. */
MBG_INLINE void refill(const mbg_plan *plan, const mbg_launch &launch, const thread_view &self,
                       mbg_lane *lane) {
  if (lane->status > MBG_LANE_LIVE) {
    mbg_copy_inputs(plan, self.scratch.after, self.bitsets.state);
    mbg_retire(plan, lane, self.scratch.cold, self.scratch.after);
  }
  const bool starts = hand_out(plan, self.range, self.member, lane->status != MBG_LANE_LIVE, lane);
  if (starts) {
    *lane = mbg_start(plan, lane->trajectory.condition, lane->trajectory.id, &self.scratch);
    mbg_copy_inputs(plan, self.bitsets.state, self.scratch.after);
    *self.unseen = mbg_all_events(plan);
    MBG_ROLLED
    for (uint32_t w = 0; plan->has_doses && w < CHANNEL_WORDS; w++)
      launch.knocked_out[word_of_thread(self, w)] = self.scratch.enabled[w];
  }
  if (__any_sync(WHOLE_WARP, starts)) write_slices(self);
}

MBG_INLINE void flip_in_slice(const thread_view &self, uint32_t node) {
  atomicXor(slice_word(self.warp_word, node), self.member_bit);
}

MBG_INLINE void watch_events(const mbg_plan *plan, const thread_view &self, const mbg_lane &lane) {
  const uint32_t slice = *slice_word(self.own_word, 32 * (INPUT_WORDS + CHANNEL_WORDS));
  const uint32_t hits = transpose(slice, self.member) & *self.unseen;
  if (!MBG_SELDOM(hits) || lane.status != MBG_LANE_LIVE) return;
  *self.unseen ^= hits;
  mbg_accumulate_events(plan, &lane.trajectory, 1, hits, *self.unseen);
}

/* Gives whether a node flipped. */
MBG_INLINE bool step(const mbg_plan *plan, const mbg_launch &launch, const thread_view &self,
                     mbg_lane *lane, uint32_t wait_draw, uint32_t choice_draw) {
  uint32_t *enabled = self.bitsets.enabled;
  MBG_EACH_WORD
  for (uint32_t w = 0; w < CHANNEL_WORDS; w++)
    enabled[w] = transpose(*slice_word(self.own_word, 32 * (INPUT_WORDS + w)), self.member);
  if (EVENTS) watch_events(plan, self, *lane);
  if (lane->status != MBG_LANE_LIVE) return false;
  if (MBG_SELDOM(plan->has_doses)) {
    MBG_EACH_WORD
    for (uint32_t w = 0; w < CHANNEL_WORDS; w++)
      enabled[w] &= ~launch.knocked_out[word_of_thread(self, w)];
  }

  const uint32_t node = mbg_step(plan, lane, &self.bitsets, &self.scratch, wait_draw, choice_draw);
  if (node < MBG_RESCHEDULED) flip_in_slice(self, node);
  MBG_ROLLED
  for (uint32_t w = 0; MBG_OPTIONAL(node == MBG_RESCHEDULED) && w < INPUT_WORDS; w++)
    for (uint32_t bits = self.scratch.before[w] ^ self.scratch.after[w]; bits; bits &= bits - 1)
      flip_in_slice(self, 32 * w + mbg_lowest_bit(bits));
  return node < MBG_RESCHEDULED;
}

/* A small network has room for the tables in shared memory. */
MBG_INLINE mbg_step_tables copy_step_tables(const mbg_plan *plan, const channel_bitset &outputs) {
  constexpr uint32_t SIZE = MBG_STATE_IN_REGISTERS ? CHANNELS + 1 : 0;
  __shared__ uint32_t room[3 * SIZE + 256];
  uint32_t *const words =
      (uint32_t *)__cvta_shared_to_generic(settled((uint32_t)__cvta_generic_to_shared(room), 0));
  uint32_t *const output_bits = words, *const entropies = words + SIZE,
                  *const inverses = words + 2 * SIZE, *const bit_places = words + 3 * SIZE;
  const mbg_step_tables in_arena = mbg_step_tables_of(plan);
  MBG_ROLLED
  for (uint32_t i = threadIdx.x; i < (SIZE > 256 ? SIZE : 256); i += THREADS) {
    if (i < 256) bit_places[i] = in_arena.bit_places[i];
    if (i >= SIZE) continue;
    if (i < NODES) output_bits[i] = in_arena.output_bits[i];
    if (i <= plan->output_count) entropies[i] = in_arena.entropies[i];
    inverses[i] = in_arena.inverses[i];
  }
  if (!MBG_STATE_IN_REGISTERS)
    return {outputs.words, in_arena.output_bits, in_arena.entropies, in_arena.inverses, bit_places};
  return {outputs.words, output_bits, entropies, inverses, bit_places};
}

MBG_INLINE void resume(const mbg_plan *plan, const mbg_launch &launch, const thread_view &self,
                       mbg_lane *lane) {
  const mbg_item_range nothing_yet = {
      0, threadIdx.x / 32 < launch.busy_warps ? plan->item_count : 0, 0, 0};
  if (self.member == 0)
    *self.range = launch.resumes ? launch.ranges[self.number / 32] : nothing_yet;
  if (launch.resumes) *lane = launch.lanes[self.number];
  if (EVENTS && launch.resumes) *self.unseen = self.scratch.cold->unseen;
  if (MBG_OPTIONAL(plan->stays.batches))
    self.scratch.cold->open.stay =
        launch.stays + (uint64_t)self.number * mbg_stay_words(plan->stays.key_words);
  MBG_EACH_INPUT
  for (uint32_t w = 0; w < INPUT_WORDS; w++)
    self.bitsets.state[w] = launch.resumes ? launch.states[word_of_thread(self, w)] : 0;
  write_slices(self);
}

MBG_INLINE void suspend(const mbg_plan *plan, const mbg_launch &launch, const thread_view &self,
                        const mbg_lane &lane, uint32_t flips) {
  launch.lanes[self.number] = lane;
  if (EVENTS) self.scratch.cold->unseen = *self.unseen;
  MBG_EACH_INPUT
  for (uint32_t w = 0; w < INPUT_WORDS; w++)
    launch.states[word_of_thread(self, w)] = self.bitsets.state[w];
  const uint32_t busy = __popc(__ballot_sync(WHOLE_WARP, lane.status != MBG_LANE_IDLE));
  for (uint32_t apart = 16; apart > 0; apart /= 2)
    flips += __shfl_xor_sync(WHOLE_WARP, flips, apart);
  if (self.member != 0) return;
  launch.ranges[self.number / 32] = *self.range;
  mbg_add_to_sum(&plan->control->flips, flips);
  atomicAdd(&plan->control->unfinished, busy + self.range->count);
}

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS_PER_SM)
    simulate(const __grid_constant__ mbg_plan plan, const __grid_constant__ mbg_launch launch,
             const __grid_constant__ channel_bitset outputs) {
  extern __shared__ uint32_t slices[];
  __shared__ mbg_item_range ranges[WARPS];
  __shared__ bool stops;
  __shared__ uint32_t began;
  uint32_t *const guard_slices = slices + 32 * INPUT_WORDS * STRIDE;
  const uint32_t member = threadIdx.x % 32, warp = threadIdx.x / 32;
  const uint32_t first_word = (uint32_t)__cvta_generic_to_shared(slices);
  const uint32_t number = blockIdx.x * THREADS + threadIdx.x;

  uint32_t state[INPUT_WORDS], enabled[CHANNEL_WORDS], sums[CHANNEL_WORDS];
  uint32_t before[INPUT_WORDS], after[INPUT_WORDS], spilled[CHANNEL_WORDS], unseen = 0;
  double values[FORMULA_VALUES];
  const thread_view self = {settled(member, member),
                            number,
                            settled(1U << member, member),
                            settled(first_word + 4 * warp, member),
                            settled(first_word + 4 * (-member % 32 * STRIDE + warp), member),
                            ranges + warp,
                            &unseen,
                            {state, enabled, sums, copy_step_tables(&plan, outputs)},
                            {before, after, spilled, values, launch.cold + number}};
  /* Lanes beyond the number of warps repeat the last one's work, which spares a branch. */
  const uint32_t evaluated_word = settled(first_word + 4 * min(member, WARPS - 1), member);
  const uint32_t partition = settled(warp, member);
  mbg_lane lane = {};
  resume(&plan, launch, self, &lane);
  MBG_ROLLED
  for (uint32_t i = threadIdx.x; i < 32 * (CHANNEL_WORDS + (EVENTS > 0)) * STRIDE; i += THREADS)
    guard_slices[i] = 0;

  /* A refill costs about as much as a pair of steps, so it is due once the idle lanes have wasted
   * that much. The whole block refills at once, since its warps wait for each other anyway. */
  uint32_t wasted = REFILL_COST, flips = 0;
  if (threadIdx.x == 0) began = (uint32_t)clock();
  for (;;) {
    const bool refills = wasted >= REFILL_COST;
    /* Only the optional features add records between refills. */
    const bool looks_up = refills || HAS_OPTIONAL;
    if (MBG_SELDOM(looks_up) && threadIdx.x == 0)
      stops = *(volatile uint32_t *)&plan.control->must_pause ||
              (uint32_t)clock() - began > launch.most_cycles;
    if (MBG_SELDOM(refills)) refill(&plan, launch, self, &lane);
    const uint32_t idle = __syncthreads_count(lane.status != MBG_LANE_LIVE);
    if (MBG_SELDOM(looks_up) && (stops || (refills && idle == THREADS))) break;
    wasted = refills ? 0 : wasted + idle - 32 * (WARPS - launch.busy_warps) + 1;

    mbg_random drawn = mbg_draw_pair(&plan, &lane, self.scratch.cold);
    MBG_ROLLED
    for (uint32_t half = 0; half < 2; half++) {
      asm volatile("" : "+r"(half)); /* or NVRTC may copy the whole circuit for the first half */
      if (half == 1) __syncthreads();
      evaluate_partition(partition, evaluated_word);
      __syncthreads();
      flips += step(&plan, launch, self, &lane, drawn.words[0], drawn.words[1]);
      drawn.words[0] = drawn.words[2];
      drawn.words[1] = drawn.words[3];
    }
    if (MBG_SELDOM(lane.pair % MBG_CHECK_PERIOD == 0) && lane.status == MBG_LANE_LIVE)
      mbg_check_progress(&plan, &lane, self.scratch.cold);
  }
  suspend(&plan, launch, self, lane, flips);
}
