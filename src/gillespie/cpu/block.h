/* block.h: the trajectories that one thread advances together.
 *
 * A block has 32 vectors, each as wide as a vector, so one slot of the circuit holds a bit of every
 * lane. A vector runs one condition at a time. Vector code takes the ordinary steps and marks the
 * lanes that need more; fallbacks.c serves those one by one. */
#ifndef MBG_GILLESPIE_CPU_BLOCK_H
#define MBG_GILLESPIE_CPU_BLOCK_H
#include "gillespie/rates.h"

#include "circuit/program.h"

enum { MBG_VECTORS = 32, MBG_WIDEST = 16, MBG_MOST_LANES = MBG_VECTORS * MBG_WIDEST };

typedef enum {
  MBG_FALLBACK_ENTROPY,  /* it differs from that of the step before */
  MBG_FALLBACK_OUTPUT,   /* one flipped, and only the dense series of states follow it */
  MBG_FALLBACK_FLIP,     /* of a watched node, otherwise */
  MBG_FALLBACK_LIMIT,    /* the wait passes the end, or an entry of the schedule */
  MBG_FALLBACK_UNTAKEN,  /* the step is left to scalar code */
  MBG_FALLBACK_PROGRESS, /* it is time to check it */
  MBG_FALLBACK_KINDS
} mbg_fallback;

typedef uint32_t mbg_lane_words[MBG_MOST_LANES];

/* A fixed-point time in 32-bit parts. */
typedef struct {
  mbg_lane_words ticks;
  mbg_lane_words fraction;
} mbg_lane_times;

/* Lane i belongs to vector i / width. In arrays of bitsets, word w of a vector's lanes is the
 * vector at vector * stride + w. Everything that vector code touches is aligned. */
typedef struct {
  mbg_lane_words is_live; /* all ones or 0 */
  mbg_lane_words id_low;
  mbg_lane_words id_high; /* with the substream */
  mbg_lane_words pair;
  mbg_lane_words bins;
  mbg_lane_words outputs;
  mbg_lane_words entropy;
  mbg_lane_words draws[4];
  mbg_lane_words twister[4];
  mbg_lane_words waits; /* floats */
  mbg_lane_words total;
  mbg_lane_words word; /* of channels, in which the rank-th enabled one is chosen */
  mbg_lane_words rank;
  mbg_lane_words is_taken;
  mbg_lane_words channel;
  mbg_lane_words is_watched;     /* the node that flipped */
  mbg_lane_words output_sums[2]; /* floats */
  mbg_lane_words new_entropy;
  mbg_lane_times time[2]; /* half h of a pair goes from time[h] to the other */
  mbg_lane_times last_flip_time;
  struct {
    mbg_lane_words bin;
    mbg_lane_words now; /* these two are signed */
    mbg_lane_words next;
  } entropy_change;
  struct {
    mbg_lane_words left; /* these two are bins */
    mbg_lane_words entered;
    mbg_lane_words fraction;
  } output_change;
  uint64_t fallbacks[MBG_FALLBACK_KINDS][MBG_MOST_LANES / 64];

  const mbg_plan *plan;
  const mbg_program *program;
  const mbg_rates *rates[MBG_VECTORS]; /* NULL while a vector has no live lane */
  uint32_t input_stride;
  uint32_t channel_stride;
  uint32_t *states;
  uint32_t *knocked_out; /* the channels that doses close */
  uint32_t *enabled;
  uint32_t *slots;
  /* Bit slices, as in `slots`, for each event: where it has yet to hold, and where it first does in
   * this step. A last slice of hits has those of any event. */
  uint32_t *unseen;
  uint32_t *hits;
  uint32_t *sums; /* a vector for every four channels */
  uint64_t flips;
} mbg_block;

/* The vector code for one instruction set. */
typedef struct {
  uint32_t width;
  /* Takes half `half` of a pair of steps in every live lane, and marks the fallbacks. */
  void (*step)(mbg_block *block, uint32_t half);
} mbg_stepper;

#ifdef MBG_HAS_X86_VECTORS
extern const mbg_stepper mbg_stepper_avx512, mbg_stepper_avx512_basic, mbg_stepper_avx2;
#endif
#ifdef MBG_HAS_NEON
extern const mbg_stepper mbg_stepper_neon;
#endif
extern const mbg_stepper mbg_stepper_portable;

#endif
