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

/* The events `looked` have their hits in `hits`, and `conditions` of word `w` have any. Most of
 * these have the same ones, so each case is found once, with all the conditions that share it. */
MBG_INLINE void mbg_record_hits(const mbg_bundle *bundle, uint32_t looked, uint64_t time,
                                uint32_t w, uint32_t conditions) {
  const mbg_plan *plan = bundle->plan;
  mbg_trajectory self = mbg_new_trajectory(plan, bundle->first + 32 * w, bundle->trajectory);
  self.time = time;
  MBG_ROLLED
  while (conditions) {
    const uint32_t bit = mbg_lowest_bit(conditions);
    uint32_t hits = 0, unseen = 0, alike = conditions;
    MBG_ROLLED
    for (uint32_t event = 0; event != MBG_EVENTS(plan); event++) {
      const uint32_t at = event * MBG_BUNDLE_WORDS + w;
      const uint32_t hit_in = looked >> event & 1 ? bundle->hits[at] : 0,
                     is_hit = hit_in >> bit & 1;
      const uint32_t unseen_in = bundle->unseen[at], is_unseen = unseen_in >> bit & 1;
      hits |= is_hit << event;
      unseen |= is_unseen << event;
      alike &= (hit_in ^ (is_hit - 1)) & (unseen_in ^ (is_unseen - 1));
    }
    mbg_accumulate_events(plan, &self, alike, hits, unseen);
    conditions ^= alike;
  }
}

/* Looks at `events`, whose nodes may have changed at `time`. */
MBG_INLINE void mbg_watch_events(const mbg_bundle *bundle, uint32_t events, uint64_t time) {
  MBG_ROLLED
  for (uint32_t left = events; left; left &= left - 1) {
    const uint32_t event = mbg_lowest_bit(left);
    mbg_evaluate_event(bundle, event, bundle->hits + event * MBG_BUNDLE_WORDS);
  }
  for (uint32_t w = 0; w < MBG_BUNDLE_WORDS && bundle->first + 32 * w < bundle->end; w++) {
    uint32_t any = 0;
    MBG_ROLLED
    for (uint32_t left = events; left; left &= left - 1) {
      const uint32_t at = mbg_lowest_bit(left) * MBG_BUNDLE_WORDS + w;
      any |= bundle->hits[at] &= bundle->unseen[at];
      bundle->unseen[at] ^= bundle->hits[at];
    }
    if (any) mbg_record_hits(bundle, events, time, w, any);
  }
}

#endif
