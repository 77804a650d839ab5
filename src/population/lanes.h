/* lanes.h: drives the lanes of a plan on a device, round by round. */
#ifndef MBG_POPULATION_LANES_H
#define MBG_POPULATION_LANES_H
#include "population/study.h"

typedef struct mbg_lanes {
  /* The caller's. */
  const mbg_study *study;
  mbg_device *device;
  mbg_population_plan plan; /* from mbg_study_send(), with `recorded` */
  uint32_t count;
  /* Takes the logs of all lanes, in a room that the host can read. */
  void (*drain)(struct mbg_lanes *lanes, const mbg_population_room *logs);
  void *context;

  mbg_population_lane *seen; /* the lanes, on the host */
  uint64_t first_item;
  double done;    /* the share of the items */
  double events;  /* so far */
  double drained; /* records so far */
  bool is_full;   /* more slots would fit only with fewer lanes */
} mbg_lanes;

/* The bytes of a lane with so many slots, and of its log alone. */
double mbg_log_bytes(const mbg_population_rules *rules, uint32_t capacity, bool is_gpu);
double mbg_lane_bytes(const mbg_population_rules *rules, uint32_t capacity, bool is_gpu);

/* Takes their memory as scratch. */
void mbg_lanes_open(mbg_lanes *lanes, uint32_t capacity);

/* Gives them the items from `first` to before `end`. */
void mbg_lanes_begin(mbg_lanes *lanes, uint64_t first, uint64_t end);

/* Works for about a twentieth of a second. False once all is done and drained, the device has
 * failed, or they are full. */
bool mbg_lanes_advance(mbg_lanes *lanes);

#endif
