/* bundle.h: one trajectory of some consecutive conditions: a block on a CPU, a word on a GPU. */
#ifndef MBG_UNIFORMISATION_BUNDLE_H
#define MBG_UNIFORMISATION_BUNDLE_H
#include "uniformisation/clocks.h"

/* Its arrays are slices, and point at the bundle's first word in the first of them. */
typedef struct {
  const mbg_plan *plan;
  const mbg_clocks *clocks;
  uint64_t trajectory;
  uint32_t first; /* its conditions */
  uint32_t end;
  const uint32_t *block;
  uint32_t *state;      /* by input of the circuit */
  uint32_t *undosed;    /* by node: room for `free`, if the plan has doses */
  const uint32_t *free; /* by node: where it is neither held nor knocked out */
  uint32_t *moving;     /* one slice */
  /* By event, with MBG_BUNDLE_WORDS each: where it has yet to hold, and where it last did first. */
  uint32_t *unseen;
  uint32_t *hits;
  uint32_t *bitset; /* room for an input bitset */
} mbg_bundle;

/* A short block has zeros beyond its conditions. */
#ifdef __CUDACC__
enum { MBG_BUNDLE_WORDS = 1 };
#else
enum { MBG_BUNDLE_WORDS = MBG_SLICE_WORDS };
#endif

MBG_INLINE uint32_t mbg_slice_at(uint32_t number) { return number * MBG_SLICE_WORDS; }

MBG_INLINE void mbg_clear_slice(uint32_t *slice) {
  for (uint32_t w = 0; w < MBG_BUNDLE_WORDS; w++) slice[w] = 0;
}

#endif
