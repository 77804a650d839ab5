#include "run/simulation.h"

#include <math.h>

#include "base/seconds.h"
#include "device/dispatch.h"
#include "run/choice.h"
#include "stats/reduce.h"

static void end_phase(mbg_simulation *self, double *seconds) {
  const double now = mbg_seconds();
  *seconds += now - self->phase_began;
  self->phase_began = now;
}

static mbg_status compile(mbg_simulation *self, mbg_error *err) {
  const mbg_request *request = &self->request;
  mbg_circuit *last = self->circuit;
  self->is_planned &= last && !last->base && request->event_count == 0;
  if (!last) {
    MBG_TRY(mbg_circuit_acquire(mbg_model_network(self->model), &self->device.cancelled,
                                &self->circuit, err));
  } else if (last->base) {
    self->circuit = mbg_circuit_retain(last->base);
    mbg_circuit_release(last);
  }
  if (request->event_count == 0) return MBG_OK;
  return mbg_circuit_add_events(&self->circuit, request->events, request->event_count, err);
}

/* Keeps the plan that it has, if that is the method's. */
static mbg_status plan(mbg_simulation *self, const mbg_method *method, mbg_error *err) {
  self->is_planned &= method == self->method;
  self->method = method;
  if (!self->is_planned) {
    mbg_job_free(&self->job);
    self->job = (mbg_job){.model = self->model,
                          .request = &self->request,
                          .circuit = self->circuit,
                          .cancelled = &self->device.cancelled};
    MBG_TRY(mbg_plan_job(&self->job, method, err));
    self->is_planned = true;
  }
  mbg_job_rewind(&self->job);
  return MBG_OK;
}

/* Choosing a method needs a plan, so the last run's method makes the first one. */
static mbg_status choose_and_plan(mbg_simulation *self, mbg_error *err) {
  const mbg_method *method;
  MBG_TRY(mbg_recording_method(&self->request, self->wanted, self->method, &method, err));
  MBG_TRY(compile(self, err));
  MBG_TRY(plan(self, method, err));
  MBG_TRY(mbg_job_check_conditions(&self->job, err));
  MBG_TRY(mbg_choose_method(&self->job, self->wanted, self->device.resources, &method, err));
  return plan(self, method, err);
}

/* The rows of a hash table come in an order that depends on the chunks, and both back ends must
 * give the same. */
static uint32_t chunks_at_once(mbg_simulation *self) {
  const mbg_job *job = &self->job;
  bool may_join = self->device.kernel && self->method->chunks_on_gpu > 1;
  for (uint32_t kind = 0; kind < MBG_TABLE_COUNT; kind++)
    may_join &= job->plan.tables[kind].slot_count == 0;
  if (!may_join) return 1;
  const double bytes =
      (double)sizeof(uint64_t) * job->plan.layout.per_condition * job->most_conditions;
  const double room = fmin(job->request->memory_limit, mbg_gpu_limit(&self->device)) / 4;
  return (uint32_t)fmax(fmin(self->method->chunks_on_gpu, room / bytes), 1);
}

/* Begins a chunk unless one is open, and adds all the conditions that it has room for. */
static mbg_status fill_chunk(mbg_simulation *self, mbg_error *err) {
  mbg_job *job = &self->job;
  const uint32_t chunks = chunks_at_once(self);
  if (!self->has_open_chunk) mbg_job_begin_chunk(job);
  while (job->conditions.count == 0 || mbg_job_has_room(job, chunks)) {
    MBG_TRY(mbg_job_add_condition(job, mbg_job_end(job), err));
    if (self->method->add_condition && !self->method->add_condition(job))
      return mbg_no_memory(err, "prepare a condition");
  }
  mbg_job_end_chunk(job);
  self->has_open_chunk = true;
  end_phase(self, &self->seconds.prepare);
  return MBG_OK;
}

static mbg_status close_chunk(mbg_simulation *self, mbg_error *err) {
  mbg_recorder *recorder = &self->recorder;
  if (recorder->failed_item)
    return self->method->explain(&self->job, recorder->failed_item - 1, err);
  self->flips += recorder->flips;
  self->has_used_gpu |= self->device.kernel != NULL;
  MBG_TRY(mbg_reduce_chunk(recorder, &self->results, err));
  if (self->method->trace) MBG_TRY(self->method->trace(&self->job, &self->results, err));
  end_phase(self, &self->seconds.summarise);
  return MBG_OK;
}

static void run_chunks(void *argument) {
  mbg_simulation *self = argument;
  mbg_device *device = &self->device;
  if (device->kernel) end_phase(self, &self->seconds.compile);
  while (!self->has_failed &&
         (self->has_open_chunk || mbg_job_end(&self->job) < self->request.edits.count)) {
    self->has_failed = fill_chunk(self, &self->failure) != MBG_OK;
    if (self->has_failed || mbg_recorder_clear(&self->recorder, &device->error) != MBG_OK) return;
    if (device->kernel) self->method->on_gpu(&self->recorder);
    else if (!mbg_recorder_report(&self->recorder)) self->method->on_cpu(&self->recorder);
    end_phase(self, &self->seconds.simulate);
    if (!mbg_device_ok(device)) return;
    if (self->recorder.must_repeat) continue;
    self->has_open_chunk = false;
    self->has_failed = close_chunk(self, &self->failure) != MBG_OK;
  }
}

static mbg_status run_all(mbg_simulation *self, mbg_error *err) {
  self->phase_began = mbg_seconds();
  MBG_TRY(choose_and_plan(self, err));
  if (self->request.only_checks) return MBG_OK;
  MBG_TRY(fill_chunk(self, err));

  self->recorder.job = &self->job;
  self->recorder.device = &self->device;
  mbg_recorder_init(&self->recorder);
  mbg_dispatch(&self->device,
               &(mbg_work){self, run_chunks, self->method->kernel(&self->job), NULL});
  if (self->has_failed) *err = self->failure;
  MBG_TRY(err->status);
  return mbg_lacks_fixed_tables(&self->results) ? mbg_no_memory(err, "hold the results") : MBG_OK;
}

static void run(void *argument) {
  mbg_simulation *self = argument;
  self->device.error.status = run_all(self, &self->device.error);
  mbg_recorder_free(&self->recorder);
  mbg_device_clear(&self->device);
}

mbg_status mbg_simulation_new(mbg_model *model, mbg_simulation **out, mbg_error *err) {
  *out = mbg_alloc(1, sizeof **out);
  if (!*out) {
    mbg_model_free(model);
    return mbg_no_memory(err, "prepare a simulation");
  }
  (*out)->model = model;
  return MBG_OK;
}

void mbg_simulation_start(mbg_simulation *self, const mbg_method *method,
                          const mbg_request *request, mbg_resources resources) {
  mbg_simulation_stop(self);
  self->is_planned &= mbg_has_same_layout(&self->request, request);
  self->wanted = method;
  self->request = *request;
  self->device = (mbg_device){.resources = resources};
  self->seconds = (mbg_phase_seconds){0};
  self->flips = 0;
  self->has_open_chunk = self->has_failed = self->has_used_gpu = false;
  mbg_task_start(&self->device, run, self);
}

void mbg_simulation_stop(mbg_simulation *self) {
  mbg_task_stop(&self->device);
  mbg_results_free(&self->results);
  self->results = (mbg_results){0};
}

void mbg_simulation_free(mbg_simulation *self) {
  if (!self) return;
  mbg_simulation_stop(self);
  mbg_job_free(&self->job);
  mbg_circuit_release(self->circuit);
  mbg_model_free(self->model);
  free(self);
}
