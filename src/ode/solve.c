#include "ode/solve.h"

#include <math.h>

#include "cuda/driver.h"
#include "device/dispatch.h"
#include "ode/begin.h"
#include "ode/launch.h"
#include "ode/solvers.h"

/* A CPU's chunk gives each thread a few vectors. */
enum { VECTORS_PER_THREAD = 8, ALIGNMENT = 64 };
/* What a CPU's thread does in a loop: about a tenth of a second. */
#define CPU_WORK 1e7

static const mbg_ode_solver *choose_solver(const mbg_ode *ode) {
#ifdef MBG_HAS_X86_VECTORS
  if (ode->device.resources.isa == MBG_ISA_AVX2) return &mbg_ode_avx2;
  if (ode->device.resources.isa != MBG_ISA_PORTABLE) return &mbg_ode_avx512;
#endif
  (void)ode;
  return &mbg_ode_portable;
}

static void *lend(mbg_device *device, const void *array, size_t size) {
  return device->kernel ? mbg_send(device, array, size, MBG_SCRATCH) : (void *)array;
}

static double step_work(const mbg_ode_data *data) {
  return MBG_STAGES * (data->instruction_count + 8.0 * data->node_count + 20);
}

static mbg_ode_launch size_launch(const mbg_device *device, const mbg_ode_data *data) {
  if (device->kernel) return mbg_ode_size_launch(&mbg_cuda.card, step_work(data));
  return (mbg_ode_launch){VECTORS_PER_THREAD * device->resources.threads * data->width,
                          (uint32_t)ceil(CPU_WORK / step_work(data))};
}

static mbg_ode_data send_problem(mbg_ode *ode) {
  mbg_device *device = &ode->device;
  const mbg_equations *equations = &ode->equations;
  mbg_ode_data data = ode->given;
  const size_t parameters = 3 * ((size_t)data.node_count + data.site_count);
  data.curve_sites =
      lend(device, equations->curve_sites.items, data.curve_count * sizeof(uint32_t));
  data.instructions = equations->instructions.items;
  data.instruction_count = (uint32_t)equations->instructions.count;
  data.parameters = lend(device, data.parameters, parameters * sizeof(double));
  data.columns = lend(device, data.columns, parameters * sizeof(uint32_t));
  data.values = lend(device, data.values, data.value_rows * ode->column_count * sizeof(double));
  data.times = lend(device, data.times, data.time_count * sizeof(double));
  data.reported = lend(device, data.reported, data.reported_count * sizeof(uint32_t));
  data.width = device->kernel ? MBG_ODE_WARP : choose_solver(ode)->lanes;
  data.row_count = device->kernel ? equations->stored_rows : equations->row_count;
  data.steps_per_loop = size_launch(device, &data).steps;
  return data;
}

static size_t level_count(const mbg_ode_data *data) {
  return (size_t)data->time_count * data->reported_count;
}

/* Gives how many instances a chunk has room for. */
static size_t reserve_chunk(mbg_ode *ode, mbg_ode_data *data) {
  mbg_device *device = &ode->device;
  const bool is_gpu = device->kernel != NULL;
  const double bytes =
      ((double)data->row_count + (is_gpu ? (double)level_count(data) : 0)) * sizeof(double);
  const double room =
      (is_gpu ? mbg_gpu_limit(device) - device->gpu_bytes : device->resources.host_limit) / 2;
  const double most = size_launch(device, data).instances;
  const double wanted = fmin(fmin(most, room / bytes), (double)(data->value_rows - ode->solved));
  const size_t count = (size_t)fmax(ceil(wanted / data->width), 1) * data->width;
  char *rows = mbg_take(device, count * data->row_count * sizeof(double) + ALIGNMENT, MBG_SCRATCH);
  if (rows) data->rows = (double *)(rows + -(uintptr_t)rows % ALIGNMENT);
  data->instances = mbg_take(device, count * sizeof(mbg_instance), MBG_SCRATCH);
  data->is_unfinished = mbg_take(device, sizeof(uint64_t), MBG_SCRATCH);
  if (is_gpu)
    data->levels = mbg_take(device, count * level_count(data) * sizeof(double), MBG_SCRATCH);
  return count;
}

static void solve_chunk(mbg_ode *ode, mbg_ode_data *data) {
  mbg_device *device = &ode->device;
  const uint32_t vectors = (data->count + data->width - 1) / data->width;
  double *levels = ode->levels + data->first * level_count(data);
  if (!device->kernel) data->levels = levels;
  mbg_run_loop(device, &begin_instances, data, (uint64_t)vectors * data->width);
  for (uint64_t is_unfinished = 1; is_unfinished && mbg_device_ok(device);) {
    mbg_fill(device, data->is_unfinished, 0, sizeof is_unfinished);
    mbg_run_loop(device, &choose_solver(ode)->loop, data, device->kernel ? data->count : vectors);
    mbg_copy(device, &is_unfinished, data->is_unfinished, sizeof is_unfinished);
  }
  if (device->kernel)
    mbg_copy(device, levels, data->levels, data->count * level_count(data) * sizeof(double));
  mbg_instance *ended = mbg_view(device, data->instances, data->count * sizeof *ended, MBG_SCRATCH);
  if (!mbg_device_ok(device)) return;
  for (uint32_t i = 0; i < data->count; i++) {
    ode->statuses[data->first + i] = (int32_t)ended[i].status;
    ode->steps[data->first + i] = (int32_t)ended[i].steps;
  }
  if (ended != data->instances) mbg_drop(device, ended);
  ode->solved += data->count;
  device->progress = (double)ode->solved / (double)data->value_rows;
}

static mbg_backlog backlog_of(const mbg_ode *ode, const mbg_ode_data *data, double steps) {
  const double solved = (double)ode->solved, left = (double)data->value_rows - solved;
  return (mbg_backlog){.done = solved / (double)data->value_rows,
                       .items = left,
                       .doubles = MBG_DOUBLES_PER_WORK * step_work(data) * steps / solved * left};
}

static void solve_chunks(void *argument) {
  mbg_ode *ode = argument;
  mbg_ode_data data = send_problem(ode);
  const size_t chunk = reserve_chunk(ode, &data);
  double steps = 0;
  while (ode->solved < data.value_rows && mbg_device_ok(&ode->device)) {
    const uint64_t left = data.value_rows - ode->solved;
    data.first = ode->solved;
    data.count = (uint32_t)(left < chunk ? left : chunk);
    solve_chunk(ode, &data);
    for (uint64_t i = data.first; i < ode->solved; i++) steps += ode->steps[i];
    if (ode->solved > 0) mbg_should_yield(&ode->device, backlog_of(ode, &data, steps));
  }
  mbg_drop_scratch(&ode->device);
}

static mbg_status write_kernel(void *argument, mbg_kernel_recipe *recipe, mbg_error *err) {
  mbg_ode *ode = argument;
  MBG_TRY(mbg_write_ode_kernel(&ode->given, &ode->equations, &ode->source, err));
  *recipe = (mbg_kernel_recipe){.source = ode->source.chars};
  return MBG_OK;
}

void mbg_ode_solve(mbg_ode *ode) {
  mbg_device *device = &ode->device;
  if (mbg_equations_build(ode->model, ode->reactions, &device->cancelled, &ode->given,
                          &ode->equations, &device->error) == MBG_OK)
    mbg_dispatch(device, &(mbg_work){ode, solve_chunks, {0}, write_kernel});
}

void mbg_ode_clear(mbg_ode *ode) {
  mbg_device_clear(&ode->device);
  free(ode->source.chars);
  mbg_equations_free(&ode->equations);
}
