/* Runs a model in the C core, for platforms on which there is no R, and prints a digest of its
 * results and the seconds that it took. With `mutants`, it screens all single mutants.
 * Usage: run_core BND CFG SAMPLES ISA [mutants] */
#include "trials.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/seconds.h"

enum { MOST_BYTES = 1 << 20, MOST_MUTANTS = 4096 };

static const char *read_text(const char *path, char text[MOST_BYTES]) {
  FILE *file = fopen(path, "rb");
  if (!file || fread(text, 1, MOST_BYTES, file) == MOST_BYTES) {
    fprintf(stderr, "Can't read %s, or it is too long.\n", path);
    exit(1);
  }
  fclose(file);
  return text;
}

static uint32_t position_of(const char *isa) {
  for (uint32_t i = 0; mbg_supported_isa(i) != MBG_ISA_COUNT; i++)
    if (strcmp(mbg_isa_name(mbg_supported_isa(i)), isa) == 0) return i;
  fprintf(stderr, "This processor lacks %s.\n", isa);
  exit(2);
}

static mbg_edits single_mutants(uint32_t node_count) {
  static int32_t rows[MOST_MUTANTS], nodes[MOST_MUTANTS], levels[MOST_MUTANTS];
  const uint32_t count = 2 * node_count < MOST_MUTANTS ? 2 * node_count : MOST_MUTANTS;
  for (int32_t i = 0; i < (int32_t)count; i++) {
    rows[i] = i + 1;
    nodes[i] = i / 2 + 1;
    levels[i] = i % 2;
  }
  return (mbg_edits){count, true, 1, count, rows, nodes, levels};
}

int main(int count, char **arguments) {
  if (count < 5) {
    fputs("Usage: run_core BND CFG SAMPLES ISA [mutants]\n", stderr);
    return 1;
  }
  static char network[MOST_BYTES], config[MOST_BYTES];
  trial what = trial_of(EQUAL_RATES, strtoull(arguments[3], NULL, 10));
  what.network = read_text(arguments[1], network);
  what.config = read_text(arguments[2], config);
  what.simd = position_of(arguments[4]);
  what.request.trace_count = 0;
  what.request.collect = 2 * MBG_COLLECT_FIXED - 1; /* the default of maboss_run() */
  mbg_simulation *simulation;
  if (prepare_trial(&what, &simulation) != MBG_OK) {
    fputs("The model is not valid.\n", stderr);
    return 1;
  }
  if (count > 5) {
    what.method = &mbg_uniformisation;
    what.request.collect = MBG_COLLECT_FINAL | MBG_COLLECT_FINAL_BATCHES;
    what.request.edits = single_mutants(mbg_model_network(simulation->model)->node_count);
  }
  const double began = mbg_seconds();
  start_trial(&what, simulation);
  while (!mbg_task_wait(&simulation->device, 1000)) {
  }
  const double seconds = mbg_seconds() - began;
  uint64_t digest = 0;
  for (uint32_t table = 0; table < MBG_RESULT_TOTAL; table++)
    digest += digest_of(&simulation->results, table);
  printf("%016" PRIx64 " %.4f\n", digest, seconds);
  const bool has_failed = simulation->device.error.status != MBG_OK;
  mbg_simulation_free(simulation);
  return has_failed;
}
