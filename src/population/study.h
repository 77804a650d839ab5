/* study.h: the host's side of a plan: a model compiled, and the tables of all its conditions. */
#ifndef MBG_POPULATION_STUDY_H
#define MBG_POPULATION_STUDY_H
#include "device/device.h"
#include "plan/request.h"
#include "population/program.h"

/* Starts zeroed but for the first three members. */
typedef struct {
  mbg_model *model;
  const mbg_request *request;
  uint32_t most_cells;

  mbg_settings settings;
  double pop_base;
  uint32_t tracked_count;
  uint32_t first_capacity; /* of a lane, with room for all founders */
  uint32_t *markers;
  mbg_population_program program;
  MBG_ARRAY(mbg_arm) arms;
  MBG_ARRAY(double) constants;
  MBG_ARRAY(uint32_t) held;
  MBG_ARRAY(mbg_founding) foundings;
  MBG_ARRAY(uint32_t) founding_bits;
  MBG_ARRAY(mbg_treatment) treatments;
  mbg_population_plan plan; /* with no tables or lanes */
} mbg_study;

/* Refuses what can't be simulated. The failure is the device's. */
void mbg_study_prepare(mbg_study *study, mbg_device *device);

/* The plan with its tables where the device can read them, as scratch. */
mbg_population_plan mbg_study_send(const mbg_study *study, mbg_device *device);

/* Begins the message of `err` with the condition's row, if there is a table of them. */
void mbg_study_blame_row(const mbg_study *study, uint32_t row, mbg_error *err);

void mbg_study_free(mbg_study *study);

/* arms.c. `nodes` are the setup's with the condition's changes, and `factors` those on its rates.
 */
mbg_status mbg_study_add_arm(mbg_study *study, const mbg_setup *setup, const mbg_node_setup *nodes,
                             const double *factors, mbg_error *err);

#endif
