/* device.h: the one runtime of all native work: threads or a GPU, the memory that they work in, and
 * a background task that can be polled and cancelled.
 *
 * Errors are sticky: the first failure is kept in `error`, and every later call does nothing. So
 * callers check mbg_device_ok() only before they themselves read what a call gave. Code that needs
 * no device returns a status, and is given `&device->error` to fill. */
#ifndef MBG_DEVICE_DEVICE_H
#define MBG_DEVICE_DEVICE_H
#include "device/kernel.h"
#include "device/loop.h"
#include "device/resources.h"

typedef enum {
  MBG_SCRATCH = 0,
  MBG_LASTING = 1, /* it outlives mbg_drop_scratch() */
  MBG_ON_HOST = 2, /* the host reads it and loops do not; it starts zeroed */
  MBG_SPILLS = 4,  /* a full GPU moves it to pinned memory of the host, and reads it there */
} mbg_buffer_flag;

typedef enum { MBG_IN_HOST, MBG_IN_GPU, MBG_IN_PINNED } mbg_place;

typedef struct {
  void *bytes;
  size_t size;
  size_t capacity; /* on the GPU */
  uint32_t flags;
  mbg_place place;
  void *owner; /* if it spills: the pointer that must follow it */
} mbg_buffer;

/* Starts zeroed but for `resources`; it then runs on the CPU. It must not move. */
typedef struct {
  mbg_resources resources;

  atomic_bool cancelled;
  _Atomic double progress;       /* what it measures is up to the work */
  _Atomic double expected_bytes; /* of its results, if the work can tell */
  double awaited_bytes;          /* the room that the main thread has made for them */
  mbg_error error;

  mbg_thread task;
  void (*work)(void *);
  void *argument;
  struct mbg_choice *choice; /* while "auto" may leave the CPU */

  mbg_kernel *kernel; /* NULL on the CPU */
  uint64_t *scan_sums;
  MBG_ARRAY(mbg_buffer) buffers;
  double host_bytes;
  double gpu_bytes;
  double peak_gpu_bytes;
  double gpu_room; /* 0 until mbg_gpu_limit() is asked */
  bool is_full;    /* the failure is that of a memory limit */
} mbg_device;

/* Whether nothing has failed and nobody has cancelled. */
bool mbg_device_ok(mbg_device *device);

/* Frees all that it holds and moves it to the CPU. A failure stays. */
void mbg_device_clear(mbg_device *device);

/* Notes a driver call's result; see mbg_cuda_check(). */
void mbg_note_cuda(mbg_device *device, int result, const char *action);

/* Waits for compilations, and gives back all threads and all that is held on the GPU. */
void mbg_devices_shut_down(void);

/* task.c. These are for the main thread. */

/* Begins `work` in the background. Stop the task whatever becomes of it. */
void mbg_task_start(mbg_device *device, void (*work)(void *), void *argument);

/* Blocks for at most `ms` milliseconds; true once the work has returned, well or not. */
bool mbg_task_wait(const mbg_device *device, uint32_t ms);

/* Cancels the work unless it has returned, and waits for it. Does nothing if there is none. */
void mbg_task_stop(mbg_device *device);

/* launch.c */

typedef struct {
  uint32_t blocks;
  uint32_t threads; /* in a block */
  uint32_t shared_bytes;
} mbg_grid;

void mbg_launch_kernel(mbg_device *device, const mbg_kernel *kernel, const char *name,
                       mbg_grid grid, void **arguments);

/* How many blocks of the device's function `name` the GPU runs at once. Ask before launching one
 * with shared memory. */
uint32_t mbg_resident_blocks(mbg_device *device, const char *name, mbg_grid grid);

void mbg_run_loop(mbg_device *device, const mbg_loop *loop, const void *data, uint64_t count);

/* Replaces each of `count` values by `start` plus those before it. Gives the sum with them all, and
 * stores it after the last. */
uint64_t mbg_scan(mbg_device *device, uint64_t *values, uint64_t count, uint64_t start);

/* memory.c. Past a limit, these fail with MBG_ERR_LIMIT. */

/* The bytes that it may hold on the GPU: what is free there, or less if the user says so. */
double mbg_gpu_limit(mbg_device *device);

void *mbg_take(mbg_device *device, size_t size, uint32_t flags);

/* Makes the buffer whose pointer, perhaps NULL, lies at `owner` hold `size` bytes, and keeps what
 * it has. It moves, and so may any buffer that spills. */
void mbg_extend(mbg_device *device, void *owner, size_t size, uint32_t flags);

/* A new buffer with a copy of the host's bytes. */
void *mbg_send(mbg_device *device, const void *from, size_t size, uint32_t flags);

/* A buffer as the host can read it: itself, or a copy. */
void *mbg_view(mbg_device *device, void *buffer, size_t size, uint32_t flags);

/* Between any two places. */
void mbg_copy(mbg_device *device, void *to, const void *from, size_t size);
void mbg_fill(mbg_device *device, void *to, uint8_t byte, size_t size);

/* Accepts NULL. */
void mbg_drop(mbg_device *device, const void *buffer);
void mbg_drop_scratch(mbg_device *device);
void mbg_drop_all(mbg_device *device);

bool mbg_has_spilled(const mbg_device *device);

#endif
