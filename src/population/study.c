#include "population/study.h"

#include <math.h>
#include <string.h>

#include "model/parts.h"
#include "plan/clock.h"
#include "plan/edits.h"

enum { FIRST_CAPACITY = 64 };

/* Enough of a job to read the rows of its conditions. */
static mbg_job job_of(const mbg_study *study) {
  return (mbg_job){.model = study->model, .request = study->request};
}

void mbg_study_blame_row(const mbg_study *study, uint32_t row, mbg_error *err) {
  const mbg_job job = job_of(study);
  mbg_blame_row(&job, row, err);
}

static mbg_status plan_clock(mbg_study *study, mbg_error *err) {
  const mbg_settings *settings = &study->settings;
  mbg_population_plan *plan = &study->plan;
  MBG_TRY(mbg_count_windows(study->model, settings, &plan->window_count, err));
  plan->horizon = mbg_snapped(settings->max_time / settings->time_tick);
  plan->wait_scale = MBG_RATE_SCALE / settings->time_tick;
  plan->is_discrete = settings->discrete_time;
  plan->uses_twister = settings->uses_twister;
  plan->sample_count = settings->sample_count;
  plan->end_item = plan->sample_count * study->request->edits.count;
  plan->seed = mbg_expand_seed(study->request->seed);
  plan->most_cells = study->most_cells;
  study->pop_base = study->model->settings[MBG_SETTING_POP_BASE];
  if (isfinite(study->pop_base) && study->pop_base >= 1) return MBG_OK;
  mbg_fail(err, MBG_ERR_MODEL, "`pop_base` must be finite and at least 1, not %g.",
           study->pop_base);
  mbg_model_locate_setting(study->model, MBG_SETTING_POP_BASE, err);
  return MBG_ERR_MODEL;
}

static bool place_markers(mbg_study *study, const mbg_setup *setup) {
  mbg_population_rules *rules = &study->plan.rules;
  const mbg_edit_columns *doses = &study->request->edits.doses;
  uint32_t bits = rules->node_count = (uint32_t)study->model->nodes.count;
  uint32_t *markers = study->markers = mbg_alloc_none(bits);
  if (!markers) return false;
  for (uint32_t i = 0; i < doses->count; i++) markers[doses->columns[i].target] = bits++;
  for (uint32_t node = 0; node < rules->node_count; node++)
    if (setup->nodes[node].dose > 0 && markers[node] == MBG_ABSENT) markers[node] = bits++;
  rules->state_words = bits > 64 ? mbg_words_for(bits) : 2;
  study->program.markers = markers;
  return true;
}

static bool add_masks(mbg_study *study, const mbg_setup *setup) {
  mbg_population_rules *rules = &study->plan.rules;
  const uint32_t collect = study->request->collect, words = rules->state_words;
  if (!MBG_RESERVE(study->program.lists, 2 * (size_t)words)) return false;
  rules->masks = (uint32_t)study->program.lists.count;
  study->program.lists.count += 2 * (size_t)words;
  uint32_t *masks = memset(study->program.lists.items + rules->masks, 0, sizeof *masks * 2 * words);
  for (uint32_t node = 0; node < rules->node_count; node++) {
    const bool is_output = !setup->nodes[node].is_internal;
    const bool is_tracked =
        collect & MBG_COLLECT_NODES && (is_output || collect & MBG_COLLECT_INTERNAL_NODES);
    mbg_set_bit(masks, node, is_output);
    mbg_set_bit(masks + words, node, is_tracked);
    study->tracked_count += is_tracked;
  }
  return true;
}

static bool keeps_tables(const mbg_study *study, const mbg_setup *setup) {
  const mbg_settings *own = &study->settings, *other = &setup->settings;
  const uint32_t *outputs = study->program.lists.items + study->plan.rules.masks;
  bool same = own->time_tick == other->time_tick && own->max_time == other->max_time &&
              own->sample_count == other->sample_count &&
              own->discrete_time == other->discrete_time &&
              own->uses_twister == other->uses_twister &&
              study->pop_base == study->model->settings[MBG_SETTING_POP_BASE];
  for (uint32_t node = 0; node < study->plan.rules.node_count; node++)
    same &= mbg_bit(outputs, node) != setup->nodes[node].is_internal;
  return same;
}

/* `*mutation` is the first that belongs to this row or a later one. */
static void edit_nodes(const mbg_edits *edits, uint32_t row, size_t *mutation,
                       mbg_node_setup *nodes) {
  for (; *mutation < edits->held_count && (uint32_t)edits->held_conditions[*mutation] == row + 1;
       ++*mutation)
    nodes[edits->held_nodes[*mutation] - 1].held = edits->held_on[*mutation] ? MBG_ON : MBG_OFF;
  for (uint32_t i = 0; i < edits->doses.count; i++)
    if (!isnan(edits->doses.columns[i].values[row]))
      nodes[edits->doses.columns[i].target].dose = edits->doses.columns[i].values[row];
  for (uint32_t i = 0; i < edits->start_probs.count; i++) {
    const mbg_edit_column *column = &edits->start_probs.columns[i];
    if (isnan(column->values[row])) continue;
    nodes[column->target].start_prob = column->values[row];
    nodes[column->target].group = MBG_NO_GROUP;
    nodes[column->target].is_start_edited = true;
  }
}

static void fill_factors(const mbg_study *study, uint32_t row, const mbg_node_setup *nodes,
                         double *factors) {
  for (uint32_t at = 0; at < 2 * study->plan.rules.node_count; at++)
    factors[at] = nodes[at / 2].held == MBG_UNSET;
  for (uint32_t direction = MBG_UP; direction <= MBG_DOWN; direction++) {
    const mbg_edit_columns *edits = &study->request->edits.factors[direction];
    for (uint32_t i = 0; i < edits->count; i++)
      if (!isnan(edits->columns[i].values[row]))
        factors[2 * edits->columns[i].target + direction] *= edits->columns[i].values[row];
  }
}

static double table_bytes(const mbg_study *study) {
  return (double)(study->constants.count * sizeof(double) +
                  study->foundings.count * sizeof(mbg_founding) +
                  study->founding_bits.count * sizeof(uint32_t) +
                  study->treatments.count * sizeof(mbg_treatment));
}

static mbg_status add_arms(mbg_study *study, mbg_device *device, mbg_node_setup *nodes,
                           double *factors) {
  const mbg_job job = job_of(study);
  const mbg_edits *edits = &study->request->edits;
  mbg_error *err = &device->error;
  size_t mutation = 0;
  for (uint32_t row = 0; row < edits->count && mbg_device_ok(device); row++) {
    const mbg_setup *setup;
    if (mbg_evaluate_row(&job, row, &setup, err) != MBG_OK) return mbg_blame_row(&job, row, err);
    memcpy(nodes, setup->nodes, study->plan.rules.node_count * sizeof *nodes);
    edit_nodes(edits, row, &mutation, nodes);
    fill_factors(study, row, nodes, factors);
    if (!keeps_tables(study, setup))
      mbg_fail(err, MBG_ERR_MODEL,
               "A condition can't change the outputs, or a setting but init_pop.");
    else mbg_study_add_arm(study, setup, nodes, factors, err);
    if (err->status != MBG_OK) return mbg_blame_row(&job, row, err);
    if (table_bytes(study) > fmin(study->request->memory_limit, 2e9))
      return mbg_fail(err, MBG_ERR_LIMIT,
                      "So many conditions do not fit in the memory limit. Split their table.");
  }
  return err->status;
}

static mbg_status prepare(mbg_study *study, mbg_device *device, mbg_error *err) {
  const mbg_setup *setup;
  MBG_TRY(mbg_model_evaluate(study->model, NULL, 0, &setup, err));
  if (setup->component_count > 0)
    return mbg_fail(
        err, MBG_ERR_METHOD,
        "A population can't keep the levels of multi-valued nodes. Write the model with "
        "write_maboss() and read it again, which makes each level a node of its own.");
  study->settings = setup->settings;
  MBG_TRY(plan_clock(study, err));
  study->first_capacity = FIRST_CAPACITY;
  while (study->first_capacity < setup->founder_count) study->first_capacity *= 2;
  if (!place_markers(study, setup)) return mbg_no_memory(err, "prepare the population");
  MBG_TRY(mbg_compile_population(study->model, &study->program, &study->plan.rules, err));
  const size_t count = study->plan.rules.node_count;
  mbg_node_setup *nodes = mbg_alloc(count, sizeof *nodes);
  double *factors = mbg_alloc(2 * count, sizeof *factors);
  const mbg_status status = nodes && factors && add_masks(study, setup)
                                ? add_arms(study, device, nodes, factors)
                                : mbg_no_memory(err, "prepare the population");
  free(nodes);
  free(factors);
  return status;
}

void mbg_study_prepare(mbg_study *study, mbg_device *device) {
  prepare(study, device, &device->error);
}

#define SENT(device, vector)                                                                       \
  mbg_send(device, (vector).items ? (const void *)(vector).items : "",                             \
           (vector).count * sizeof *(vector).items, MBG_SCRATCH)

mbg_population_plan mbg_study_send(const mbg_study *study, mbg_device *device) {
  mbg_population_plan plan = study->plan;
  mbg_population_rules *rules = &plan.rules;
  rules->operations = SENT(device, study->program.operations);
  rules->features = SENT(device, study->program.features);
  rules->coupled = SENT(device, study->program.coupled);
  rules->fates = SENT(device, study->program.fates);
  rules->items = SENT(device, study->program.items);
  rules->lists = SENT(device, study->program.lists);
  rules->arms = SENT(device, study->arms);
  rules->constants = SENT(device, study->constants);
  rules->held = SENT(device, study->held);
  rules->foundings = SENT(device, study->foundings);
  rules->founding_bits = SENT(device, study->founding_bits);
  rules->treatments = SENT(device, study->treatments);
  return plan;
}

void mbg_study_free(mbg_study *study) {
  mbg_population_program_free(&study->program);
  free(study->markers);
  free(study->arms.items);
  free(study->constants.items);
  free(study->held.items);
  free(study->foundings.items);
  free(study->founding_bits.items);
  free(study->treatments.items);
}
