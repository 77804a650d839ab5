#include "run/method.h"

#include "gillespie/gillespie.h"
#include "uniformisation/uniformisation.h"

const mbg_method mbg_gillespie = {.name = "gillespie",
                                  .collects = UINT32_MAX,
                                  .cost = mbg_gillespie_cost,
                                  .prepare = mbg_gillespie_prepare,
                                  .add_condition = mbg_gillespie_add_condition,
                                  .on_cpu = mbg_gillespie_on_cpu,
                                  .on_gpu = mbg_gillespie_on_gpu,
                                  .kernel = mbg_gillespie_kernel,
                                  .trace = mbg_gillespie_trace,
                                  .explain = mbg_gillespie_explain};

const mbg_method mbg_uniformisation = {
    .name = "uniformisation",
    .collects = MBG_COLLECT_NODES | MBG_COLLECT_INTERNAL_NODES | MBG_COLLECT_FINAL |
                MBG_COLLECT_FINAL_BATCHES | MBG_COLLECT_FIXED | MBG_COLLECT_END_STATES |
                MBG_COLLECT_WINDOW_BATCHES | MBG_COLLECT_SNAPSHOTS | MBG_COLLECT_EVENTS,
    .accepts = mbg_uniformisation_accepts,
    .cost = mbg_uniformisation_cost,
    .prepare = mbg_uniformisation_prepare,
    .on_cpu = mbg_uniformisation_on_cpu,
    .on_gpu = mbg_uniformisation_on_gpu,
    .kernel = mbg_uniformisation_kernel,
    .chunks_on_gpu = 8,
    .explain = mbg_uniformisation_explain};

const mbg_method *mbg_method_named(const char *name) {
  const mbg_method *const methods[] = {&mbg_gillespie, &mbg_uniformisation, NULL};
  const mbg_method *const *method = methods;
  while (*method && strcmp((*method)->name, name) != 0) method++;
  return *method;
}

mbg_status mbg_plan_job(mbg_job *job, const mbg_method *method, mbg_error *err) {
  job->follows_states = method->collects & MBG_COLLECT_STATES;
  MBG_TRY(mbg_job_lay_out(job, err));
  if (!method->prepare(job)) return mbg_no_memory(err, "plan the run");
  job->shared_words = job->arena.count;
  return MBG_OK;
}
