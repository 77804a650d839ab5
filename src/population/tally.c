#include "population/tally.h"

#include <string.h>

#include "base/mix.h"

_Static_assert((int)MBG_RECORD_PARTS == (int)MBG_BATCHES,
               "a series' record has its batch as its part");

mbg_status mbg_tallies_begin(mbg_tallies *tallies, mbg_error *err) {
  mbg_tallies_free(tallies);
  const double sums = (double)MBG_BATCHES * tallies->condition_count *
                      (tallies->window_count + 1.0) * tallies->series_count;
  if (sums * sizeof(mbg_wide_sum) > tallies->memory_limit)
    return mbg_fail(
        err, MBG_ERR_LIMIT,
        "The time courses need %.3g GB, more than options(mabossgpu.memory_limit) allows. "
        "Raise time_tick, or have fewer outputs or conditions.",
        sums * sizeof(mbg_wide_sum) / 1e9);
  tallies->series = mbg_alloc((size_t)sums, sizeof(mbg_wide_sum));
  return tallies->series ? MBG_OK : mbg_no_memory(err, "hold the time courses");
}

static void add_to(mbg_wide_sum *sum, uint64_t amount) {
  sum->high += (sum->low += amount) < amount;
}

static mbg_tally_entry *add_entry(mbg_tally_part *part, const mbg_area_record *record,
                                  const uint32_t *key, uint32_t words) {
  const mbg_tally_entry added = {record->condition, record->window,
                                 record->batch % MBG_WINDOW_BATCHES, 0, 0};
  if (!MBG_RESERVE(part->keys, words) || !MBG_PUSH(part->entries, added)) return NULL;
  memcpy(part->keys.items + part->keys.count, key, words * sizeof *key);
  part->keys.count += words;
  return &part->entries.items[part->entries.count - 1];
}

/* Hashes that collide are resolved by linear probing. */
static mbg_tally_entry *find_entry(const mbg_tallies *self, mbg_tally_part *part,
                                   const mbg_area_record *record, const uint32_t *key) {
  const uint32_t words = mbg_tally_key_words(self, record->kind);
  uint64_t hash = (uint64_t)record->condition << 32 | record->window;
  for (uint32_t w = 0; w < words; w++) hash = hash * MBG_GOLDEN + key[w];
  for (;; hash++) {
    uint32_t *place = mbg_map_slot(&part->places, hash);
    if (!place) return NULL;
    if (*place == 0) {
      *place = (uint32_t)part->entries.count + 1;
      return add_entry(part, record, key, words);
    }
    mbg_tally_entry *entry = &part->entries.items[*place - 1];
    if (entry->condition == record->condition && entry->window == record->window &&
        mbg_compare_keys(part->keys.items + (size_t)(*place - 1) * words, key, words) == 0)
      return entry;
  }
}

static bool add_to_entry(mbg_tally_part *part, mbg_tally_entry *entry,
                         const mbg_area_record *record) {
  const uint32_t batch = record->batch % MBG_WINDOW_BATCHES;
  if (entry->spread == 0 && entry->batch == batch && entry->amount <= UINT64_MAX - record->amount) {
    entry->amount += record->amount;
    return true;
  }
  if (entry->spread == 0) {
    if (!MBG_PUSH(part->spreads, (mbg_tally_spread){0})) return false;
    entry->spread = (uint32_t)part->spreads.count;
    part->spreads.items[entry->spread - 1].sums[entry->batch].low = entry->amount;
  }
  add_to(&part->spreads.items[entry->spread - 1].sums[batch], record->amount);
  return true;
}

/* A tally may take half of the memory, with its rows. That does not depend on the records' order.
 */
static bool is_too_large(const mbg_tallies *self, const mbg_tally_part *part) {
  const size_t entry = sizeof(mbg_tally_entry) + sizeof(mbg_tally_row) + 2 * sizeof(mbg_map_entry);
  const size_t bytes = part->entries.count * entry + part->keys.count * sizeof(uint32_t) +
                       part->spreads.count * sizeof(mbg_tally_spread);
  return (double)bytes * 2 * MBG_RECORD_PARTS > self->memory_limit;
}

void mbg_tallies_add(mbg_tallies *tallies, const mbg_area_record *record, const uint32_t *key) {
  if (record->kind == MBG_RECORD_SERIES) {
    const size_t place =
        mbg_series_place(tallies, record->batch, record->condition, record->window, key[0]);
    add_to(&tallies->series[place], record->amount);
    return;
  }
  mbg_tally_part *part = &tallies->parts[record->kind][record->part];
  if (part->status != MBG_OK) return;
  mbg_tally_entry *entry = find_entry(tallies, part, record, key);
  if (!entry || !add_to_entry(part, entry, record)) part->status = MBG_ERR_MEMORY;
  else if (is_too_large(tallies, part)) part->status = MBG_ERR_LIMIT;
}

mbg_status mbg_tally_status(const mbg_tallies *tallies, mbg_record_kind kind) {
  mbg_status worst = MBG_OK;
  for (uint32_t part = 0; part < MBG_RECORD_PARTS; part++)
    if (tallies->parts[kind][part].status > worst) worst = tallies->parts[kind][part].status;
  return worst;
}

void mbg_tallies_free(mbg_tallies *tallies) {
  free(tallies->series);
  tallies->series = NULL;
  for (uint32_t i = 0; i < MBG_TALLY_COUNT * MBG_RECORD_PARTS; i++) {
    mbg_tally_part *part = &tallies->parts[i / MBG_RECORD_PARTS][i % MBG_RECORD_PARTS];
    mbg_map_clear(&part->places);
    free(part->entries.items);
    free(part->spreads.items);
    free(part->keys.items);
    *part = (mbg_tally_part){0};
  }
}
