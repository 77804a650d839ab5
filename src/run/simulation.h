/* simulation.h: a prepared simulation. Its model is resolved and compiled once, and planned again
 * only for a request that needs another layout. It runs one request at a time, in the background.
 */
#ifndef MBG_RUN_SIMULATION_H
#define MBG_RUN_SIMULATION_H
#include "run/method.h"

typedef struct {
  double prepare;
  double compile; /* waiting for the GPU to start and for its kernel */
  double simulate;
  double summarise;
} mbg_phase_seconds;

/* Callers only read it. Poll the run with mbg_task_wait() on `device`, whose progress is a share.
 */
typedef struct {
  mbg_model *model;
  mbg_circuit *circuit; /* with the events of the last run */
  const mbg_method *method;
  mbg_job job;
  bool is_planned;

  /* Of the run. The last four hold once it has ended with no error in `device`. */
  mbg_request request;
  const mbg_method *wanted;
  mbg_device device;
  mbg_recorder recorder;
  bool has_open_chunk; /* a back end has yet to finish it */
  bool has_failed;     /* outside a back end, so that no other may try again */
  mbg_error failure;
  double phase_began;
  mbg_results results;
  mbg_phase_seconds seconds;
  uint64_t flips;
  bool has_used_gpu;
} mbg_simulation;

/* Takes over `model`, even on failure, when `*out` is NULL. */
mbg_status mbg_simulation_new(mbg_model *model, mbg_simulation **out, mbg_error *err);

/* Stops any earlier run. With no `method`, it chooses one. What `request` and `resources` point at
 * must outlive this one. */
void mbg_simulation_start(mbg_simulation *self, const mbg_method *method,
                          const mbg_request *request, mbg_resources resources);

/* Cancels the run unless it has ended, and frees its results. */
void mbg_simulation_stop(mbg_simulation *self);

/* Accepts NULL. */
void mbg_simulation_free(mbg_simulation *self);

#endif
