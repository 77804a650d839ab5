/* program.h: compiles a population's model into routines, features and reactions; see plan.h. */
#ifndef MBG_POPULATION_PROGRAM_H
#define MBG_POPULATION_PROGRAM_H
#include "base/alloc.h"
#include "model/model.h"
#include "population/plan.h"

/* Starts zeroed but for `markers`. */
typedef struct {
  const uint32_t *markers; /* by node: the bit that says that a drug has knocked it out, if any */

  MBG_ARRAY(mbg_routine_step) operations;
  MBG_ARRAY(mbg_routine) features;
  MBG_ARRAY(mbg_coupled_reaction) coupled;
  MBG_ARRAY(mbg_plan_fate) fates;
  MBG_ARRAY(mbg_inheritance) items;
  MBG_ARRAY(uint32_t) lists;
  /* After the model's variables come the factors on the rates, at 2 * node + direction. */
  MBG_ARRAY(mbg_expr) constants;
} mbg_population_program;

/* `rules` has its `node_count` and `state_words`, and gets its other numbers but `masks`. */
mbg_status mbg_compile_population(const mbg_model *model, mbg_population_program *program,
                                  mbg_population_rules *rules, mbg_error *err);

void mbg_population_program_free(mbg_population_program *program);

#endif
