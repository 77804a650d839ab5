/* events.h: finds the conditions of a bundle in which an event holds for the first time. */
#ifndef MBG_UNIFORMISATION_EVENTS_H
#define MBG_UNIFORMISATION_EVENTS_H
#include "stats/events.h"
#include "uniformisation/bundle.h"

/* Each back end provides this. It leaves in `holds` the conditions in which the event does. */
MBG_INLINE void mbg_evaluate_event(const mbg_bundle *bundle, uint32_t event, uint32_t *holds);

MBG_INLINE void mbg_start_events(const mbg_bundle *bundle) {
  for (uint32_t w = 0; w < MBG_BUNDLE_WORDS; w++) {
    const uint32_t first = bundle->first + 32 * w, left = bundle->end - first;
    const uint32_t all = first >= bundle->end ? 0 : left < 32 ? (1U << left) - 1 : 0xffffffffU;
    MBG_ROLLED
    for (uint32_t event = 0; event != MBG_EVENTS(bundle->plan); event++)
      bundle->unseen[event * MBG_BUNDLE_WORDS + w] = all;
  }
}

/* The events `looked` have their hits in `hits`, and `conditions` of word `w` have any. */
MBG_INLINE void mbg_record_hits(const mbg_bundle *bundle, uint32_t looked, uint64_t time,
                                uint32_t w, uint32_t conditions) {
  const mbg_plan *plan = bundle->plan;
  MBG_ROLLED
  for (; conditions; conditions &= conditions - 1) {
    const uint32_t bit = mbg_lowest_bit(conditions);
    uint32_t hits = 0, unseen = 0;
    MBG_ROLLED
    for (uint32_t event = 0; event != MBG_EVENTS(plan); event++) {
      hits |= (bundle->hits[event * MBG_BUNDLE_WORDS + w] >> bit & 1) << event;
      unseen |= (bundle->unseen[event * MBG_BUNDLE_WORDS + w] >> bit & 1) << event;
    }
    mbg_trajectory self =
        mbg_new_trajectory(plan, bundle->first + 32 * w + bit, bundle->trajectory);
    self.time = time;
    mbg_accumulate_events(plan, &self, hits & looked, unseen);
  }
}

/* Looks at `events`, whose nodes may have changed at `time`. */
MBG_INLINE void mbg_watch_events(const mbg_bundle *bundle, uint32_t events, uint64_t time) {
  uint32_t any[MBG_BUNDLE_WORDS] = {0};
  MBG_ROLLED
  for (uint32_t left = events; left; left &= left - 1) {
    const uint32_t event = mbg_lowest_bit(left);
    uint32_t *__restrict hits = bundle->hits + event * MBG_BUNDLE_WORDS;
    uint32_t *__restrict unseen = bundle->unseen + event * MBG_BUNDLE_WORDS;
    mbg_evaluate_event(bundle, event, hits);
    for (uint32_t w = 0; w < MBG_BUNDLE_WORDS; w++) {
      any[w] |= hits[w] &= unseen[w];
      unseen[w] ^= hits[w];
    }
  }
  for (uint32_t w = 0; w < MBG_BUNDLE_WORDS; w++) mbg_record_hits(bundle, events, time, w, any[w]);
}

#endif
