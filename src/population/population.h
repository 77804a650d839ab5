/* population.h: simulates populations of cells that divide, die and sense each other, as PopMaBoSS
 * does. Both back ends give the same bits. */
#ifndef MBG_POPULATION_POPULATION_H
#define MBG_POPULATION_POPULATION_H
#include "population/census.h"

/* Starts zeroed but for the device's resources, the first three members of `study`, and `wanted`.
 * The device's progress is a share. */
typedef struct {
  mbg_device device;
  mbg_study study;
  uint32_t wanted; /* a bit for each tally. The custom output has one if the model does */

  mbg_tallies tallies;
  mbg_tally_rows tables[MBG_TALLY_COUNT]; /* with no `rows` if not wanted, or too large */
  mbg_census census;
  double events;
  bool has_used_gpu;
} mbg_population;

void mbg_simulate_population(mbg_population *population);

/* Frees what it made. */
void mbg_population_clear(mbg_population *population);

#endif
