/* terms.h: a population's expressions as one graph, in which equal terms are one (hash-consing). */
#ifndef MBG_POPULATION_TERMS_H
#define MBG_POPULATION_TERMS_H
#include "base/alloc.h"
#include "base/map.h"
#include "model/model.h"

enum { MBG_TERM_BITS = 19 };

/* A count reads no state, although its operand does. */
enum { MBG_READS_STATE = 1, MBG_READS_COUNTS = 2 };

/* Empty when zeroed. A failure is sticky: later calls give term 0, which is the number 0. */
typedef struct {
  MBG_ARRAY(mbg_expr) exprs;
  MBG_ARRAY(uint8_t) reads;
  uint32_t *of_expr; /* by the network's expression */
  mbg_map known[2];  /* numbers, and all else */
  uint32_t requests;
  mbg_status status;
} mbg_terms;

/* Adds all of a model's expressions. */
void mbg_terms_read(mbg_terms *terms, const mbg_model *model);

uint32_t mbg_term_number(mbg_terms *terms, double number);
uint32_t mbg_term_leaf(mbg_terms *terms, mbg_op op, uint32_t index);
uint32_t mbg_term_of(mbg_terms *terms, mbg_op op, uint32_t first, uint32_t second, uint32_t third);

void mbg_terms_free(mbg_terms *terms);

#endif
