/* request.h: reads the request that R/engine.R builds. It points into R's memory. */
#ifndef MBG_R_REQUEST_H
#define MBG_R_REQUEST_H
#include "model/model.h"
#include "plan/request.h"
#include "r/values.h"

/* The length of a request's `keeper`. */
enum { MBG_R_COLUMN_KINDS = 5, MBG_R_KEEPER_LENGTH = MBG_R_COLUMN_KINDS + 1 };

/* Raises an error if it is malformed. What `request` needs besides `list` is put in `keeper`, a
 * list that must live as long. Variables are not yet resolved. */
void mbg_r_read_request(SEXP list, uint32_t node_count, SEXP keeper, mbg_request *request);
uint32_t mbg_r_read_collect(SEXP names);

/* Resolves the variables, and checks that the request fits the model. Never jumps. */
mbg_status mbg_r_bind_request(SEXP list, const mbg_model *model, mbg_request *request,
                              mbg_error *err);

#endif
