/* model.h: a network with its configuration, ready to be evaluated. */
#ifndef MBG_MODEL_H
#define MBG_MODEL_H
#include <stdint.h>

#include "base/status.h"
#include "model/network.h"
#include "model/settings.h"
#include "model/setup.h"
#include "parser/syntax.h"

#define MBG_NO_VARIABLE UINT32_MAX

/* Owns copies of all it was made from, so any one thread may use it. */
typedef struct mbg_model mbg_model;

/* A value that replaces every assignment to a variable, like MaBoSS's -v. */
typedef struct {
  uint32_t variable;
  double value;
} mbg_lock;

/* Resolves and validates all that does not depend on the variables' values. Takes over what
 * `syntax` owns, even on failure, when `*out` is NULL. */
mbg_status mbg_model_build(mbg_syntax *syntax, mbg_model **out, mbg_error *err);

const mbg_network *mbg_model_network(const mbg_model *model);

/* Fails if the model has anything that only a population has. All else must call this first. */
mbg_status mbg_model_refuse_population(const mbg_model *model, mbg_error *err);

/* The number of the variable `name` (without its $), or MBG_NO_VARIABLE. */
uint32_t mbg_model_find_variable(const mbg_model *model, const char *name);

/* Runs the configuration with `locks` on top of the model's own. `*setup` belongs to the model
 * and holds until the next call. A screen calls this for each condition, so it neither parses
 * nor looks names up. */
mbg_status mbg_model_evaluate(mbg_model *model, const mbg_lock *locks, uint32_t lock_count,
                              const mbg_setup **setup, mbg_error *err);

/* Adds the place of a setting's last assignment, if that is in a source, to an error already
 * filled by mbg_fail(). */
void mbg_model_locate_setting(const mbg_model *model, mbg_setting setting, mbg_error *err);

/* Accepts NULL. */
void mbg_model_free(mbg_model *model);

#endif
