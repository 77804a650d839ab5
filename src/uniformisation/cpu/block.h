/* block.h: what a thread's scalar code and its vector code agree on. */
#ifndef MBG_UNIFORMISATION_CPU_BLOCK_H
#define MBG_UNIFORMISATION_CPU_BLOCK_H
#include "uniformisation/bundle.h"
#include "uniformisation/cpu/rules.h"

enum { MBG_TICKS_AT_ONCE = 32 };

/* The next ticks of a node, lowest first. */
typedef struct {
  _Alignas(MBG_ALIGNMENT) float gaps[2][MBG_TICKS_AT_ONCE / 2]; /* by half of a pair, then pair */
  uint32_t times[2][MBG_TICKS_AT_ONCE / 2];
} mbg_tick_draws;

typedef struct mbg_sliced_block mbg_sliced_block;

/* The vector code for one instruction set. */
typedef struct {
  /* With Philox, from the pair `index` on. */
  void (*draw)(const mbg_plan *plan, uint64_t trajectory, uint32_t index, mbg_tick_draws *draws);
  /* See trajectory.h. */
  void (*run_ticks)(const mbg_sliced_block *block, const mbg_tick *ticks, uint32_t count);
  bool (*would_flip)(const mbg_sliced_block *block, uint32_t update);
  void (*evaluate)(const mbg_sliced_block *block, uint32_t event, uint32_t *holds);
} mbg_ticker;

struct mbg_sliced_block {
  mbg_bundle bundle; /* its slices are aligned, and its state is followed by those of the rules */
  const mbg_ticker *ticker;
  const mbg_rule *rules;
};

/* For the vector code, which has left in `moving` the flips of a node that is watched or in an
 * event. */
void mbg_record_tick(const mbg_bundle *bundle, mbg_tick tick);

#ifdef MBG_HAS_X86_VECTORS
extern const mbg_ticker mbg_ticker_avx512, mbg_ticker_avx2;
#endif
#ifdef MBG_HAS_NEON
extern const mbg_ticker mbg_ticker_neon;
#endif
extern const mbg_ticker mbg_ticker_portable;

#endif
