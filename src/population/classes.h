/* classes.h: the trees that choose a cell by its rate, in time logarithmic in the number of states.
 *
 * A class's members form a Braun tree, which is balanced as it grows. A sum is always worked out
 * from its three parts, so no rounding error builds up, and a rebuilt tree has the same bits. */
#ifndef MBG_POPULATION_CLASSES_H
#define MBG_POPULATION_CLASSES_H
#include "population/cells.h"

MBG_INLINE mbg_class_link *mbg_link_of(const mbg_cells *self, uint32_t pool, uint32_t slot) {
  return self->room.links + (uint64_t)slot * mbg_pool_count(self->rules) + pool;
}

MBG_INLINE bool mbg_have_same_inputs(const mbg_cells *self, const mbg_coupled_reaction *reaction,
                                     uint32_t first, uint32_t second) {
  const double *a = mbg_slot_features(self, first), *b = mbg_slot_features(self, second);
  MBG_ROLLED
  for (uint32_t i = reaction->first_input; i < reaction->end_input; i++) {
    uint64_t x, y;
    MBG_COPY_BITS(x, a[self->rules->lists[i]]);
    MBG_COPY_BITS(y, b[self->rules->lists[i]]);
    if (x != y) return false;
  }
  return true;
}

/* It may be a new one. */
MBG_INLINE uint32_t mbg_find_class(mbg_cells *self, uint32_t pool, uint32_t slot) {
  MBG_ROLLED
  for (uint32_t number = 0; number < self->lane.class_count; number++) {
    const mbg_class *group = &self->room.classes[number];
    if (group->pool == pool &&
        (pool == 0 ||
         mbg_have_same_inputs(self, &self->rules->coupled[pool - 1], group->root, slot)))
      return number;
  }
  const mbg_class added = {0, 1, pool, slot, 0, pool > 0};
  self->room.classes[self->lane.class_count] = added;
  return self->lane.class_count++;
}

/* Puts a slot in its classes, with no weight. */
MBG_INLINE void mbg_join_classes(mbg_cells *self, uint32_t slot) {
  const double *features = mbg_slot_features(self, slot);
  MBG_ROLLED
  for (uint32_t pool = 0; pool < mbg_pool_count(self->rules); pool++) {
    mbg_class_link link = {0, {0, 0}, {0, 0}, MBG_ABSENT, MBG_ABSENT};
    if (pool == 0 ? self->room.slots[slot].rate != 0
                  : features[self->rules->coupled[pool - 1].guard] != 0) {
      link.group = mbg_find_class(self, pool, slot);
      mbg_class *group = &self->room.classes[link.group];
      uint32_t path = ++group->members, parent = group->root;
      MBG_ROLLED
      for (; path > 3; path /= 2) parent = mbg_link_of(self, pool, parent)->children[path % 2];
      if (path > 1) {
        mbg_link_of(self, pool, parent)->children[path % 2] = slot;
        link.above = 2 * parent + path % 2;
      }
    }
    *mbg_link_of(self, pool, slot) = link;
  }
}

/* Call it when a slot's count has changed. */
MBG_INLINE void mbg_weigh_slot(const mbg_cells *self, uint32_t slot) {
  const mbg_slot own = self->room.slots[slot];
  MBG_ROLLED
  for (uint32_t pool = 0; pool < mbg_pool_count(self->rules); pool++) {
    mbg_class_link *link = mbg_link_of(self, pool, slot);
    if (link->group == MBG_ABSENT) continue;
    link->own = pool == 0 && own.count > 0 ? own.count * own.rate : own.count;
    double sum = link->own + (link->below[0] + link->below[1]);
    MBG_ROLLED
    for (uint32_t above = link->above; above != MBG_ABSENT; above = link->above) {
      link = mbg_link_of(self, pool, above / 2);
      link->below[above % 2] = sum;
      sum = link->own + (sum + link->below[1 - above % 2]);
    }
    self->room.classes[link->group].weight = sum;
  }
}

/* The member at `height` in the class's weight. Rounding never leads to one that has none. */
MBG_INLINE uint32_t mbg_choose_member(const mbg_cells *self, const mbg_class *group,
                                      double height) {
  MBG_ROLLED
  for (uint32_t slot = group->root;;) {
    const mbg_class_link *link = mbg_link_of(self, group->pool, slot);
    if (height < link->own || link->below[0] + link->below[1] == 0) return slot;
    height -= link->own;
    const bool goes_right = (height >= link->below[0]) & (link->below[1] > 0);
    height -= goes_right * link->below[0];
    slot = link->children[goes_right];
  }
}

/* Evaluates the rates that read any of the `changed` counts, and gives the total of all. A class
 * with no cells is left for later, since its rate need not be valid. */
MBG_INLINE double mbg_update_rates(const mbg_cells *self, uint64_t changed) {
  double total = 0;
  MBG_ROLLED
  for (uint32_t number = 0; number < self->lane.class_count; number++) {
    mbg_class *group = &self->room.classes[number];
    if (group->pool > 0) {
      const mbg_coupled_reaction *reaction = &self->rules->coupled[group->pool - 1];
      group->is_stale |= (reaction->counts & changed) != 0;
      if (group->weight == 0) continue;
      if (group->is_stale)
        group->rate = mbg_kept_rate(mbg_slot_value(self, reaction->rate, group->root));
      group->is_stale = false;
    }
    total += group->rate * group->weight;
  }
  return total;
}

/* The class at `*height` in the total rate, which becomes the height in that class's weight. */
MBG_INLINE const mbg_class *mbg_choose_class(const mbg_cells *self, double *height) {
  const mbg_class *chosen = self->room.classes;
  double left = *height;
  MBG_ROLLED
  for (uint32_t number = 0; number < self->lane.class_count && left >= 0; number++) {
    const mbg_class *group = &self->room.classes[number];
    const double rate = group->rate * group->weight;
    if (!(rate > 0)) continue;
    chosen = group;
    *height = left;
    left -= rate;
  }
  *height /= chosen->rate;
  return chosen;
}

#endif
