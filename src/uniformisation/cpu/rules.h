/* rules.h: each channel's guard as a program of its own, for an interpreter over slices. */
#ifndef MBG_UNIFORMISATION_CPU_RULES_H
#define MBG_UNIFORMISATION_CPU_RULES_H
#include "base/arena.h"
#include "circuit/circuit.h"

/* A program is a chain of links, which work on an accumulator that stays in registers:
 *
 *   slices[saved] = accumulator
 *   accumulator = ((accumulator ^ negates) | restarts) & (slices[operand] ^ negates_operand)
 *
 * All links are alike, so that the interpreter has no branch but that of its loop. The masks are
 * all ones or 0, and slices are given by their first words. */
typedef struct {
  uint32_t saved;
  uint32_t operand;
  uint32_t negates;
  uint32_t restarts;
  uint32_t negates_operand;
} mbg_link;

/* The guard is accumulator ^ negates ^ (the node's value & differs), from an accumulator that
 * begins as slices[operand]. */
typedef struct {
  uint32_t operand;
  uint32_t first_link; /* an offset */
  uint32_t link_count;
  uint32_t negates;
  uint32_t differs;
} mbg_rule;

/* After the inputs come a slice of zeros, one that nothing reads, and those for saved values. */
typedef struct {
  uint32_t slice_count;
  uint32_t rules; /* an offset; by channel, and then by event */
} mbg_rules;

/* Adds an mbg_rules at `*offset`. False if memory runs out. */
bool mbg_add_rules(const mbg_circuit *circuit, mbg_arena *arena, uint32_t *offset);

#endif
