/* A prepared simulation belongs to an external pointer, which R/engine.R always frees. While it
 * runs, the pointer protects the request. */
#include "r/entries.h"

#include "r/model.h"
#include "r/outcome.h"
#include "r/request.h"
#include "r/task.h"

static mbg_simulation *simulation_of(SEXP handle) {
  mbg_r_require(TYPEOF(handle) == EXTPTRSXP && R_ExternalPtrAddr(handle), "simulation");
  return R_ExternalPtrAddr(handle);
}

SEXP mbg_r_simulation_new(SEXP model) {
  const SEXP handle = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
  mbg_error err;
  mbg_model *native;
  mbg_simulation *simulation;
  mbg_r_check(mbg_r_load_model(model, &native, &err), &err);
  mbg_r_check(mbg_simulation_new(native, &simulation, &err), &err);
  R_SetExternalPtrAddr(handle, simulation);
  UNPROTECT(1);
  return handle;
}

SEXP mbg_r_simulation_start(SEXP handle, SEXP request_list) {
  mbg_simulation *simulation = simulation_of(handle);
  mbg_simulation_stop(simulation);
  R_SetExternalPtrProtected(handle, request_list);
  R_SetExternalPtrTag(handle, Rf_allocVector(VECSXP, MBG_R_KEEPER_LENGTH));
  mbg_request request;
  mbg_r_read_request(request_list, mbg_model_network(simulation->model)->node_count,
                     R_ExternalPtrTag(handle), &request);
  const mbg_resources resources = mbg_r_read_resources(request_list);
  mbg_error err;
  mbg_r_check(mbg_r_bind_request(request_list, simulation->model, &request, &err), &err);
  const char *method = CHAR(STRING_ELT(mbg_r_vector(request_list, "method", STRSXP, 1), 0));
  mbg_simulation_start(simulation, mbg_method_named(method), &request, resources);
  return R_NilValue;
}

/* The share that is done, or NULL once the run has ended. */
SEXP mbg_r_simulation_poll(SEXP handle, SEXP waits) {
  mbg_device *device = &simulation_of(handle)->device;
  const bool has_ended =
      Rf_asLogical(waits) == TRUE ? mbg_r_poll(device) : mbg_task_wait(device, 0);
  return has_ended ? R_NilValue : Rf_ScalarReal(device->progress);
}

SEXP mbg_r_simulation_outcome(SEXP handle) {
  mbg_simulation *simulation = simulation_of(handle);
  mbg_device *device = &simulation->device;
  mbg_r_require(device->work && mbg_task_wait(device, 0), "outcome");
  mbg_task_stop(device);
  mbg_r_check(device->error.status, &device->error);
  return mbg_r_outcome(simulation);
}

SEXP mbg_r_simulation_stop(SEXP handle) {
  if (R_ExternalPtrAddr(handle)) mbg_simulation_stop(R_ExternalPtrAddr(handle));
  R_SetExternalPtrProtected(handle, R_NilValue);
  return R_NilValue;
}

SEXP mbg_r_simulation_free(SEXP handle) {
  mbg_simulation *simulation = R_ExternalPtrAddr(handle);
  R_ClearExternalPtr(handle);
  mbg_simulation_free(simulation);
  return R_NilValue;
}
