#include "stats/results.h"

#define DESCRIBE(TABLE, COLUMN, table, column, type)                                               \
  {MBG_RESULT_##TABLE, #table, #column, MBG_COLUMN_##type},
const mbg_column_info mbg_columns[MBG_COLUMN_TOTAL] = {MBG_COLUMNS(DESCRIBE)};

enum { LEAST_PART_BYTES = 64 << 10 };

void mbg_results_empty(mbg_results *results, uint32_t column) {
  for (size_t i = 0; i < results->parts[column].count; i++)
    free((void *)results->parts[column].items[i].bytes);
  free(results->parts[column].items);
  free(results->columns[column].items);
  memset(&results->parts[column], 0, sizeof results->parts[column]);
  memset(&results->columns[column], 0, sizeof results->columns[column]);
}

void mbg_results_append(mbg_results *results, mbg_results *from, mbg_column column) {
  const mbg_result_table table = mbg_columns[column].table;
  const mbg_bytes last = {results->columns[column].items, results->columns[column].count};
  const mbg_bytes added = {from->columns[column].items, from->columns[column].count};
  const bool moves = !last.bytes || added.size >= LEAST_PART_BYTES;
  if (from->is_dropped[table] || (moves && last.bytes && !MBG_PUSH(results->parts[column], last)))
    mbg_results_drop(results, table);
  if (moves && !results->is_dropped[table]) {
    results->columns[column] = from->columns[column];
    from->columns[column].items = NULL;
  } else if (added.size > 0) {
    mbg_put(results, column, added.bytes, added.size);
  }
  mbg_results_empty(from, column);
}

size_t mbg_column_size(const mbg_results *results, uint32_t column) {
  size_t size = results->columns[column].count;
  for (size_t i = 0; i < results->parts[column].count; i++)
    size += results->parts[column].items[i].size;
  return size;
}

void mbg_copy_column(const mbg_results *results, uint32_t column, void *to, uint32_t threads) {
  const mbg_bytes last = {results->columns[column].items, results->columns[column].count};
  mbg_concatenate(to, results->parts[column].items, results->parts[column].count, threads);
  mbg_concatenate((char *)to + mbg_column_size(results, column) - last.size, &last, 1, threads);
}

void mbg_results_drop(mbg_results *results, mbg_result_table table) {
  results->is_dropped[table] = true;
  for (uint32_t column = 0; column < MBG_COLUMN_TOTAL; column++)
    if (mbg_columns[column].table == table) mbg_results_empty(results, column);
}

void mbg_results_limit(mbg_results *results, mbg_result_table table, double limit) {
  double size = 0;
  for (uint32_t column = 0; column < MBG_COLUMN_TOTAL; column++)
    if (mbg_columns[column].table == table) size += (double)mbg_column_size(results, column);
  if (size > limit) mbg_results_drop(results, table);
}

uint8_t *mbg_results_grow(mbg_results *results, mbg_column column, size_t size) {
  const mbg_result_table table = mbg_columns[column].table;
  if (results->is_dropped[table]) return NULL;
  if (!MBG_RESERVE(results->columns[column], size)) {
    mbg_results_drop(results, table);
    return NULL;
  }
  results->columns[column].count += size;
  return results->columns[column].items + results->columns[column].count - size;
}

void mbg_put_counts(mbg_results *results, mbg_column column, const uint64_t *counts, size_t length,
                    uint64_t sample_count) {
  const size_t size = mbg_count_size(sample_count);
  void *room = mbg_results_grow(results, column, length * size);
  if (!room) return;
  if (size == 1)
    for (size_t i = 0; i < length; i++) ((uint8_t *)room)[i] = (uint8_t)counts[i];
  else if (size == 4)
    for (size_t i = 0; i < length; i++) ((uint32_t *)room)[i] = (uint32_t)counts[i];
  else
    for (size_t i = 0; i < length; i++) ((double *)room)[i] = (double)counts[i];
}

void mbg_put_state(mbg_results *results, mbg_column column, const uint32_t *bitset, uint32_t size) {
  uint8_t *bytes = mbg_results_grow(results, column, size);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  if (bytes) memcpy(bytes, bitset, size);
#else
  for (uint32_t i = 0; bytes && i < size; i++) bytes[i] = (uint8_t)(bitset[i / 4] >> (i % 4 * 8));
#endif
}

bool mbg_lacks_fixed_tables(const mbg_results *results) {
  static const mbg_result_table fixed[] = {
      MBG_RESULT_NODES,         MBG_RESULT_ENTROPY,     MBG_RESULT_HAMMING,
      MBG_RESULT_FINAL_NODES,   MBG_RESULT_SETTLED,     MBG_RESULT_END_STATES,
      MBG_RESULT_EVENT_WINDOWS, MBG_RESULT_EVENT_ORDER, MBG_RESULT_EVENT_TIMES};
  bool lacks = false;
  for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) lacks |= results->is_dropped[fixed[i]];
  return lacks;
}

void mbg_results_free(mbg_results *results) {
  for (uint32_t column = 0; column < MBG_COLUMN_TOTAL; column++) mbg_results_empty(results, column);
}
