#include "device/dispatch.h"

#include <math.h>

#include "base/seconds.h"
#include "cuda/driver.h"

/* A GPU's lanes are many but slow, so it needs this many items to beat each thread of a CPU. */
enum { ITEMS_PER_THREAD = 512, WAIT_MS = 20 };
/* Work may begin again on the GPU, so past this share the CPU finishes it. */
#define NEARLY_DONE 0.9
/* How long the CPU runs before its pace is judged, and about how long a GPU takes to start. */
#define TRIAL_SECONDS 0.02
#define START_SECONDS 0.35

/* What "auto" knows while the CPU works. */
typedef struct mbg_choice {
  const mbg_work *work;
  double began;
  bool is_described;
  mbg_kernel_recipe recipe;
  mbg_kernel *kernel; /* once it is wanted */
  mbg_error error;    /* why there will be none */
  bool has_yielded;
} choice;

bool mbg_gpu_pays(const mbg_card *card, uint32_t threads, mbg_backlog backlog, double seconds) {
  if (backlog.items < (double)ITEMS_PER_THREAD * threads || backlog.done >= NEARLY_DONE ||
      backlog.copying > seconds)
    return false;
  if (!card) return true;
  /* Items that leave multiprocessors idle take as long as a block on each. */
  const double filling = fmax(card->multiprocessors * MBG_LOOP_THREADS / backlog.items, 1);
  return backlog.copying + filling * backlog.doubles / card->double_rate <= seconds;
}

static bool describe(choice *self) {
  if (!self->is_described && self->work->write_kernel)
    self->error.status = self->work->write_kernel(self->work->context, &self->recipe, &self->error);
  self->is_described = true;
  return self->error.status == MBG_OK;
}

static bool acquire(const mbg_device *device, choice *self) {
  if (!self->kernel && self->error.status == MBG_OK && mbg_driver_check(&self->error) == MBG_OK &&
      describe(self))
    mbg_kernel_acquire(&self->recipe, device->resources.cache_folder, &self->kernel, &self->error);
  return self->kernel != NULL;
}

static double seconds_left(double spent, double done) {
  return done > 0 ? spent * (1 - done) / done : (double)INFINITY;
}

static bool prefers_gpu(const mbg_device *device, choice *self, mbg_backlog backlog) {
  const uint32_t threads = device->resources.threads;
  const double spent = mbg_seconds() - self->began, left = seconds_left(spent, backlog.done);
  if (!mbg_gpu_pays(NULL, threads, backlog, left)) return false;
  const bool is_slow = spent > TRIAL_SECONDS && left > START_SECONDS;
  if (!self->kernel && !is_slow &&
      !(mbg_driver_is_ours() && describe(self) && mbg_kernel_is_loaded(&self->recipe)))
    return false;
  if (!acquire(device, self)) return false;
  if (mbg_kernel_wait(self->kernel, 0))
    return self->kernel->error.status == MBG_OK &&
           mbg_gpu_pays(&mbg_cuda.card, threads, backlog, left);

  /* Busy threads slow a compilation, so a CPU that is sure to lose stops. To be sure, the items
   * that its threads have begun count as done, and the card's speed must not be in doubt. */
  const double begun = (1 - backlog.done) * ITEMS_PER_THREAD * threads / backlog.items;
  return backlog.doubles == 0 && spent > self->recipe.seconds / 10 &&
         seconds_left(spent, backlog.done + begun) > self->recipe.seconds;
}

bool mbg_should_yield(mbg_device *device, mbg_backlog backlog) {
  choice *self = device->choice;
  if (!self || !mbg_device_ok(device) || !prefers_gpu(device, self, backlog)) return false;
  self->has_yielded = true;
  mbg_cancel(&device->error);
  return true;
}

static void run_on_gpu(mbg_device *device, choice *self) {
  if (!acquire(device, self)) {
    device->error = self->error;
    return;
  }
  while (!mbg_kernel_wait(self->kernel, WAIT_MS))
    if (!mbg_device_ok(device)) return;
  if (self->kernel->error.status != MBG_OK) device->error = self->kernel->error;
  if (!mbg_device_ok(device) || mbg_driver_enter(&device->error) != MBG_OK) return;
  device->kernel = self->kernel;
  self->kernel = NULL;
  self->work->run(self->work->context);
}

static void begin_again(mbg_device *device) {
  mbg_device_clear(device);
  device->error.status = MBG_OK;
  device->is_full = false;
}

static bool is_failure_of_gpu(const mbg_device *device) {
  const mbg_status status = device->error.status;
  return status != MBG_OK && !device->cancelled &&
         (!device->kernel || device->is_full || status == MBG_ERR_GPU || status == MBG_ERR_MEMORY);
}

static void run_automatically(mbg_device *device, choice *self) {
  device->choice = self;
  self->work->run(self->work->context);
  device->choice = NULL;
  /* A GPU may have the memory that the host lacks. */
  if (!self->has_yielded && !(device->is_full && acquire(device, self))) return;
  const mbg_error on_cpu = device->error;
  begin_again(device);
  run_on_gpu(device, self);
  if (!is_failure_of_gpu(device)) return;
  if (self->has_yielded) {
    begin_again(device);
    self->work->run(self->work->context);
  } else if (!device->is_full) {
    device->error = on_cpu;
  }
}

void mbg_dispatch(mbg_device *device, const mbg_work *work) {
  if (!mbg_device_ok(device)) return;
  choice self = {.work = work, .began = mbg_seconds(), .recipe = work->kernel};
  if (device->resources.backend == MBG_BACKEND_CPU) work->run(work->context);
  else if (device->resources.backend == MBG_BACKEND_GPU) run_on_gpu(device, &self);
  else run_automatically(device, &self);
  mbg_kernel_release(self.kernel);
}
