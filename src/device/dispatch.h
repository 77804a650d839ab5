/* dispatch.h: the choice of a back end, for all kinds of work.
 *
 * Both back ends give the same numbers, so "auto" need not guess. Work begins on the CPU, and
 * reports its backlog now and then. If that is long, a kernel is built meanwhile, and the CPU gives
 * way once the kernel is ready or sure to win. If the GPU then fails, the CPU does the work. */
#ifndef MBG_DEVICE_DISPATCH_H
#define MBG_DEVICE_DISPATCH_H
#include "cuda/card.h"
#include "device/device.h"

typedef struct {
  void *context;
  /* Does what is left, on the device as it then stands. After a yield or a failure it is called
   * again, with all the device's buffers gone. */
  void (*run)(void *context);
  mbg_kernel_recipe kernel;
  /* If not NULL, it completes that recipe once it is needed. */
  mbg_status (*write_kernel)(void *context, mbg_kernel_recipe *recipe, mbg_error *err);
} mbg_work;

/* Does the work on a device that holds nothing, and leaves the device where the work ended. */
void mbg_dispatch(mbg_device *device, const mbg_work *work);

typedef struct {
  double done;    /* the share of the work; 0.5 if its end is unknown */
  double items;   /* that are left and could run side by side */
  double doubles; /* operations in double precision that are left, which most GPUs are slow at */
  double copying; /* seconds that fetching a GPU's results would take, however fast it is */
} mbg_backlog;

/* Whether the CPU should give way. If so the device has failed, so that the work unwinds. Call it
 * from the thread that dispatched. */
bool mbg_should_yield(mbg_device *device, mbg_backlog backlog);

/* The rule itself. `seconds` are those that the CPU would still need. With no `card`, it says
 * whether the fastest would pay. */
bool mbg_gpu_pays(const mbg_card *card, uint32_t threads, mbg_backlog backlog, double seconds);

#endif
