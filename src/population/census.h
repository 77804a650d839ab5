/* census.h: follows whole populations on the host, one at a time and change by change. That lists
 * single trajectories, and tallies populations by name, which takes far longer than to simulate. */
#ifndef MBG_POPULATION_CENSUS_H
#define MBG_POPULATION_CENSUS_H
#include "parser/names.h"
#include "population/lanes.h"
#include "population/tally.h"

/* From `time` on, a trajectory has `count` cells in an output state and `size` in all. */
typedef struct {
  uint32_t condition;
  uint32_t trajectory;
  double time;
  uint32_t state;
  uint32_t count;
  uint32_t size;
  uint32_t population; /* the number of its name, if those are kept */
} mbg_cell_change;

/* Starts zeroed. A key of the tally of populations is the number of a name. */
typedef struct {
  MBG_ARRAY(mbg_cell_change) changes;
  mbg_names states;
  mbg_names populations;
} mbg_census;

/* Lists the request's first trajectories, and with `tallies` names the populations of all. */
void mbg_take_census(const mbg_study *study, mbg_device *device, mbg_tallies *tallies,
                     mbg_census *census);

void mbg_census_free(mbg_census *census);

#endif
