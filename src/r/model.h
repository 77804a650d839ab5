/* model.h: from an R model to a native one. */
#ifndef MBG_R_MODEL_H
#define MBG_R_MODEL_H
#include "model/model.h"
#include "r/values.h"

/* Parses a "mabossgpu_model". The caller owns `*out`, which is NULL on failure. Never jumps once
 * it owns memory. */
mbg_status mbg_r_load_model(SEXP model, mbg_model **out, mbg_error *err);

/* Loads and configures a model, and gives what `view` makes of it and of `argument`. The ranges of
 * the settings are not checked. `view` may jump; the native model is released either way. */
SEXP mbg_r_view_model(SEXP model, SEXP (*view)(mbg_model *model, SEXP argument), SEXP argument);

/* Those two refuse the model of a population, and these take it. */
mbg_status mbg_r_load_any_model(SEXP model, mbg_model **out, mbg_error *err);
SEXP mbg_r_view_any_model(SEXP model, SEXP (*view)(mbg_model *model, SEXP argument), SEXP argument);

#endif
