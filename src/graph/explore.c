#include "graph/explore.h"

#include <math.h>
#include <stdio.h>

#include "device/dispatch.h"
#include "graph/numbering.h"
#include "model/blame.h"

#define ADVICE "Fix more inputs with set_initial(), or sample with maboss_run() or attractors()."

/* What a batch may take if every channel fires in every state. A CPU's should stay in its caches,
 * and a GPU's should fill it. */
#define CPU_BATCH_BYTES 64e6
#define GPU_BATCH_BYTES 4e9
enum { BYTES_PER_EDGE = 32, SHARE_OF_MEMORY = 8 };

static uint32_t batch_limit(mbg_graph *graph) {
  mbg_device *device = &graph->device;
  const mbg_graph_rules *rules = &graph->data.rules;
  const double budget = device->kernel
                            ? fmin(GPU_BATCH_BYTES, mbg_gpu_limit(device) / SHARE_OF_MEMORY)
                            : fmin(CPU_BATCH_BYTES, device->resources.host_limit / SHARE_OF_MEMORY);
  const double per_state = (double)BYTES_PER_EDGE * rules->channel_count + rules->slot_count / 8.0 +
                           (double)sizeof(double) * rules->formula_values;
  return (uint32_t)fmax(1, budget / per_state);
}

static void add_starts(mbg_graph *graph, const mbg_factors *factors) {
  mbg_device *device = &graph->device;
  mbg_graph_data *data = &graph->data;
  const double count = mbg_product_size(factors);
  if (!mbg_device_ok(device)) return;
  if (count > graph->max_states) {
    mbg_fail(&device->error, MBG_ERR_LIMIT,
             "The model has %s%.10g initial states, and max_states is %u.",
             count >= 1e300 ? "over " : "", count, graph->max_states);
    return;
  }
  data->factors = (mbg_factor_view){
      mbg_send(device, factors->sizes.items, factors->sizes.count * sizeof(uint32_t), MBG_SCRATCH),
      mbg_send(device, factors->keys.items, factors->keys.count * sizeof(uint32_t), MBG_SCRATCH),
      mbg_send(device, factors->probs.items, factors->probs.count * sizeof(double), MBG_SCRATCH),
      (uint32_t)factors->sizes.count};
  data->start_probs = mbg_take(device, (size_t)count * sizeof(double), MBG_LASTING);
  data->keys = mbg_take(device, mbg_key_bytes(graph, (size_t)count), MBG_LASTING);
  mbg_run_loop(device, &write_starts, data, (uint64_t)count);
  if (mbg_device_ok(device)) data->state_count = data->start_count = (uint32_t)count;
}

static void blame_rate(mbg_graph *graph, uint64_t bad_rate) {
  const uint32_t state = (uint32_t)(bad_rate >> 32), channel = (uint32_t)bad_rate >> 1;
  const uint32_t *key = mbg_fetch_keys(graph, &state, 1);
  if (mbg_device_ok(&graph->device))
    mbg_blame_rate(mbg_network_of(graph), key, graph->circuit->channels.items[channel].node,
                   bad_rate & 1, &graph->device.error);
}

/* Gives the number of the batch's edges. */
static size_t find_moves(mbg_graph *graph) {
  mbg_device *device = &graph->device;
  mbg_graph_data *data = &graph->data;
  mbg_graph_batch *batch = &data->batch;
  const size_t count = batch->count, groups = (count + 31) / 32, end = batch->first + count;
  mbg_extend(device, &batch->slots, groups * data->rules.slot_count * sizeof(uint32_t),
             MBG_SCRATCH);
  mbg_extend(device, &batch->enabled, count * data->rules.channel_words * sizeof(uint32_t),
             MBG_SCRATCH);
  mbg_extend(device, &batch->values, count * data->rules.formula_values * sizeof(double),
             MBG_SCRATCH);
  mbg_extend(device, &data->out.offsets, (end + 1) * sizeof(uint64_t), MBG_LASTING);
  mbg_extend(device, &data->totals, end * sizeof(double), MBG_LASTING);
  mbg_run_loop(device, &evaluate_guards, data, groups);
  mbg_run_loop(device, &count_moves, data, count);
  const uint64_t bad_rate = mbg_read_report(graph).bad_rate;
  if (bad_rate != MBG_UNSEEN) blame_rate(graph, bad_rate);
  if (!mbg_device_ok(device)) return 0;

  batch->first_edge = graph->edge_count;
  graph->edge_count = mbg_scan(device, data->out.offsets + batch->first, count, batch->first_edge);
  const size_t edges = graph->edge_count - batch->first_edge;
  mbg_extend(device, &batch->moves, edges * sizeof(uint32_t), MBG_SCRATCH);
  if (data->rules.is_weighted)
    mbg_extend(device, &data->out.jump_probs, graph->edge_count * sizeof(double),
               MBG_LASTING | MBG_SPILLS);
  mbg_run_loop(device, &list_moves, data, count);
  return edges;
}

/* Keeps the table at most three quarters full, even if every edge finds a new state. */
static void make_room(mbg_graph *graph, size_t edges) {
  mbg_device *device = &graph->device;
  mbg_graph_batch *batch = &graph->data.batch;
  size_t size = (size_t)batch->table_mask + 1;
  const size_t needed = (graph->data.state_count + edges) / 3 * 4 + 8;
  if (size >= needed) return;
  while (size < needed) size *= 2;
  mbg_drop(device, batch->table);
  batch->table = mbg_take(device, size * sizeof *batch->table, MBG_SCRATCH);
  batch->table_mask = (uint32_t)(size - 1);
  mbg_fill(device, batch->table, 0, size * sizeof *batch->table);
  mbg_run_loop(device, &enter_states, &graph->data, graph->data.state_count);
}

static void number_targets(mbg_graph *graph, size_t edges) {
  mbg_device *device = &graph->device;
  mbg_graph_data *data = &graph->data;
  make_room(graph, edges);
  mbg_extend(device, &data->batch.places, edges * sizeof(uint32_t), MBG_SCRATCH);
  mbg_extend(device, &data->batch.ranks, (edges + 1) * sizeof(uint64_t), MBG_SCRATCH);
  mbg_run_loop(device, &enter_targets, data, edges);
  mbg_run_loop(device, &mark_finders, data, edges);
  const uint64_t states = data->state_count + mbg_scan(device, data->batch.ranks, edges, 0);
  if (states > graph->max_states && mbg_device_ok(device))
    mbg_fail(&device->error, MBG_ERR_LIMIT, "The model reaches more states than max_states, %u.",
             graph->max_states);
  mbg_extend(device, &data->keys, mbg_key_bytes(graph, states), MBG_LASTING);
  mbg_extend(device, &data->out.ends, graph->edge_count * sizeof(uint32_t),
             MBG_LASTING | MBG_SPILLS);
  mbg_run_loop(device, &link_targets, data, edges);
  if (mbg_device_ok(device)) data->state_count = (uint32_t)states;
}

static void say_how_far(mbg_graph *graph) {
  char *message = graph->device.error.message;
  size_t length = strlen(message);
  if (graph->data.state_count > 0)
    length += (size_t)snprintf(message + length, MBG_MESSAGE_SIZE - length,
                               " It had found %u states, with all those within %u flips.",
                               graph->data.state_count, graph->depth);
  snprintf(message + length, MBG_MESSAGE_SIZE - length, " " ADVICE);
}

void mbg_explore(mbg_graph *graph, mbg_factors *factors) {
  mbg_device *device = &graph->device;
  mbg_graph_data *data = &graph->data;
  data->rules.arena =
      mbg_send(device, graph->arena.items, graph->arena.count * sizeof(uint32_t), MBG_SCRATCH);
  mbg_reset_report(graph, MBG_UNSEEN);
  add_starts(graph, factors);
  mbg_factors_free(factors);

  const uint32_t most = batch_limit(graph);
  mbg_graph_batch *batch = &data->batch;
  for (uint32_t level_end = data->state_count;
       batch->first < data->state_count && mbg_device_ok(device); batch->first += batch->count) {
    if (batch->first == level_end) {
      level_end = data->state_count;
      graph->depth++;
    }
    batch->count = level_end - batch->first < most ? level_end - batch->first : most;
    number_targets(graph, find_moves(graph));
    if (graph->counts_states) device->progress = data->state_count;
    mbg_should_yield(
        device,
        (mbg_backlog){.done = 0.5, .items = data->state_count - batch->first - batch->count});
  }
  if (device->error.status == MBG_ERR_LIMIT) say_how_far(graph);
  mbg_drop_scratch(device);
}
