/* program.h: a circuit as instructions over slots, each of which holds one gate for many lanes. */
#ifndef MBG_CIRCUIT_PROGRAM_H
#define MBG_CIRCUIT_PROGRAM_H
#include "base/alloc.h"
#include "base/portable.h"
#include "circuit/operation.h"

typedef struct {
  uint32_t result;
  uint32_t left;
  uint32_t right;
} mbg_instruction;

/* Consecutive instructions that do the same, so that the interpreter seldom branches. */
typedef struct {
  mbg_operation operation;
  uint32_t count;
} mbg_stretch;

/* The first slots hold the inputs, padded to whole words, and the next is always 0. */
typedef struct {
  mbg_instruction *instructions;
  MBG_ARRAY(mbg_stretch) stretches;
  uint32_t slot_count;
  uint32_t *guard_slots; /* by mbg_output_bit(), padded to whole words */
  uint32_t *negated;     /* a bitset like that: the outputs whose slots hold their opposite */
} mbg_program;

struct mbg_circuit;

/* False if memory runs out; free the program either way. */
bool mbg_program_build(const struct mbg_circuit *circuit, mbg_program *program);
void mbg_program_free(mbg_program *program);

#endif
