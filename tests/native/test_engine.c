/* Tests of the C core that need no R; tools/native.mk builds them with sanitizers and with other
 * compilers. Arguments name the tests to run; with none, all run. */
#include "trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "device/dispatch.h"
#include "functions.h"
#include "gillespie/lane.h"
#include "ode/launch.h"
#include "populations.h"
#include "refusals.h"
#include "solvers.h"
#include "stays.h"
#include "stores.h"
#include "subspaces.h"

static uint32_t checks, failures;

#define EXPECT(holds, ...)                                                                         \
  do {                                                                                             \
    checks++;                                                                                      \
    if (holds) break;                                                                              \
    failures++;                                                                                    \
    printf("line %d: %s fails: ", __LINE__, #holds);                                               \
    printf(__VA_ARGS__);                                                                           \
    puts("");                                                                                      \
  } while (0)

static bool has_leaked(void) {
  static int64_t reported;
  forget_caches();
  const int64_t before = reported;
  reported = live_blocks();
  return reported != before;
}

/* The vectors are those published with Random123 (Salmon et al., SC 2011). */
static void test_philox(void) {
  static const struct {
    uint64_t key;
    uint32_t counter[4];
    uint32_t words[4];
  } vectors[] = {{0, {0, 0, 0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
                 {UINT64_MAX,
                  {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX},
                  {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
                 {0x299f31d0a4093822,
                  {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
                  {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}};
  for (uint32_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
    trial what = trial_of(EQUAL_RATES, 1);
    what.request.seed = vectors[i].key;
    const mbg_seed keys = run_trial(&what).keys;
    const uint32_t *counter = vectors[i].counter;
    const mbg_random drawn = mbg_philox(&keys, counter[0], counter[1], counter[2], counter[3]);
    EXPECT(memcmp(drawn.words, vectors[i].words, sizeof drawn.words) == 0, "vector %u", i);
  }
}

/* One seed has one answer on every machine. These are the answers of x86-64 with no fused
 * arithmetic; changing one changes the numbers that users have published. */
static void test_answers(void) {
  static const uint64_t known[TRIAL_COUNT] = {
      0xd8580d6c2cb0c79a, 0x5a4f3d5aab7e196a, 0x4186dc3b3c58f07a, 0xd3d4ce9de62da5db,
      0xf0e635c9ca8965e6, 0xd1e09a2c5434e099, 0xa4b487ae722c2857, 3};
  static const uint64_t states[TRIAL_COUNT] = {
      0xd833e98f0f64fea5, 0x0f0b444e3c65d83f, 0xcd21ed48069eefcf, 0xc818e7584d9e92d1,
      0x64cfa30d44031ccf, 0x4c17c64e8df2e764, 0xb299cfe88c358e30, 0x5000d037b95aee67};
  test_philox();
  for (trial_kind kind = 0; kind < TRIAL_COUNT; kind++) {
    const trial what = trial_of(kind, 1000);
    const verdict found = run_trial(&what);
    const uint64_t answer = found.flips + found.tables[MBG_RESULT_NODES] +
                            found.tables[MBG_RESULT_ENTROPY] + found.tables[MBG_RESULT_END_STATES];
    EXPECT(answer == known[kind], "trial %u gives 0x%016" PRIx64, kind, answer);
    EXPECT(found.states == states[kind], "trial %u has the states 0x%016" PRIx64, kind,
           found.states);
  }
  static const uint64_t solved[LARGE_GRAPH] = {
      0x8ff2c977c4608ad8, 0x8e4cc3ca48a1ce48, 0x3413e40fc88b586e, 0x92ffdaef63343482,
      0x4c3deb90c0154ef1, 0x2cdc73f62385652c, 0x31e71ef56a52471e};
  for (solver_kind kind = 0; kind < LARGE_GRAPH; kind++) {
    const trial what = solver_trial(kind);
    const uint64_t answer = run_trial(&what).flips;
    EXPECT(answer == solved[kind], "solver %u gives 0x%016" PRIx64, kind, answer);
  }
  const trial population = population_trial(20, true);
  const uint64_t answer = run_trial(&population).flips;
  EXPECT(answer == 0xf874b4556b0c6cb1, "populations give 0x%016" PRIx64, answer);
}

static void expect_agreement(trial what, const char *name, uint32_t kind) {
  const verdict expected = run_trial(&what);
  EXPECT(expected.status == MBG_OK && (expected.flips > 0 || what.method == &mbg_uniformisation),
         "%s %u", name, kind);
  for (what.simd = 0; mbg_supported_isa(what.simd) != MBG_ISA_COUNT; what.simd++) {
    what.threads = 2 + 3 * what.simd;
    const verdict found = run_trial(&what);
    EXPECT(found.flips == expected.flips &&
               memcmp(found.tables, expected.tables, sizeof found.tables) == 0,
           "%s %u with %s", name, kind, mbg_isa_name(mbg_supported_isa(what.simd)));
  }
}

/* A ring in which no two rates are equal, with channels in several words. */
static trial many_weights_trial(void) {
  enum { NODES = 70, LINE = 80 };
  static char network[NODES * LINE];
  for (int node = 0, length = 0; node < NODES; node++)
    length +=
        snprintf(network + length, LINE, "node N%d { rate_up = N%d ? 0.%d : 0; rate_down = 1.%d; }",
                 node, (node + 1) % NODES, 99 - node, 10 + node);
  trial what = trial_of(MANY_OUTPUTS, 301);
  what.network = network;
  return what;
}

static void test_agreement(void) {
  expect_agreement(many_weights_trial(), "many weights", 0);
  for (trial_kind kind = 0; kind < TRIAL_COUNT; kind++)
    expect_agreement(trial_of(kind, 1501), "trial", kind);
  for (solver_kind kind = 0; kind < SOLVER_COUNT; kind++)
    expect_agreement(solver_trial(kind), "solver", kind);
  expect_agreement(population_trial(30, true), "populations", 0);
}

/* A short block follows a whole one, and must record nothing beyond its own conditions. */
static void test_short_blocks(void) {
  for (uint32_t count = 1025; count <= 1100; count += 75) {
    trial what = trial_of(MANY_CONDITIONS, 64);
    what.config = "max_time = 1; time_tick = 1; P.is_internal = 1; Q.is_internal = 1;";
    what.request.collect = MBG_COLLECT_NODES;
    what.request.edits.count = count;
    what.request.edits.held_count = count;
    expect_agreement(what, "a short block", count);
  }
}

static void test_weights(void) {
  trial what = trial_of(EQUAL_RATES, 1);
  what.network = "node A { rate_up = B ? 1e-6 : 1; rate_down = B ? 1 : 1e-6; }"
                 "node B { rate_up = A ? 1 : 1e-6; rate_down = A ? 1e-6 : 1; }";
  what.config = "max_time = 1;";
  EXPECT(run_trial(&what).flags == MBG_IS_WEIGHTED, "rates that are half tiny take the slow path");
}

/* A table may be dropped, and H with that of the states, but none may be wrong. */
static bool keeps_tables(const verdict *found, const verdict *expected) {
  bool keeps = found->status == expected->status && found->flips == expected->flips;
  for (uint32_t table = 0; table < MBG_RESULT_TOTAL; table++)
    keeps &= found->tables[table] == expected->tables[table] || found->tables[table] == 0 ||
             (table == MBG_RESULT_ENTROPY && found->tables[MBG_RESULT_STATES] == 0);
  return keeps;
}

static trial failing_trial(void) {
  trial what = trial_of(EQUAL_RATES, 1000);
  what.network = "A: 1; node B { rate_up = A ? -1 : 1; }";
  what.config = "max_time = 4;";
  return what;
}

static void test_errors(void) {
  trial what = failing_trial();
  what.threads = 3;
  EXPECT(run_trial(&what).status == MBG_ERR_RATE, "a negative rate");
  what.network = "node A { rate_up = 1e308; rate_down = 1e308; }";
  what.sample_count = 3;
  EXPECT(run_trial(&what).status == MBG_ERR_RATE, "time that stops");

  what = trial_of(MANY_OUTPUTS, 4000);
  what.threads = 3;
  const verdict expected = run_trial(&what);
  what.request.memory_limit = 1e6;
  const verdict found = run_trial(&what);
  EXPECT(found.tables[MBG_RESULT_STATES] == 0 && found.tables[MBG_RESULT_NODES] != 0 &&
             keeps_tables(&found, &expected),
         "states past the memory limit");
}

/* Only a GPU's tables are adopted, so no trial reaches this. */
static void test_stores(void) {
  for (uint32_t threads = 1; threads <= 3; threads += 2) {
    EXPECT(adopt_known_records(1e9, threads, false) == STORE_IS_RIGHT, "ample memory");
    EXPECT(adopt_known_records(3 * KNOWN_RECORD_BYTES, threads, false) == STORE_IS_RIGHT,
           "tight memory");
    EXPECT(adopt_known_records(KNOWN_RECORD_BYTES, threads, false) == STORE_IS_DROPPED,
           "too little memory");
    EXPECT(adopt_known_records(3 * KNOWN_RECORD_BYTES, threads, true) == STORE_IS_DROPPED,
           "cancelled");
  }
  refuse_requests(0, 0);
  adopt_known_records(3 * KNOWN_RECORD_BYTES, 1, false);
  const uint64_t count = request_count();
  for (uint64_t i = 0; i < count; i += 1 + i / 16) {
    refuse_requests(i, i + 1);
    EXPECT(adopt_known_records(3 * KNOWN_RECORD_BYTES, 1, false) != STORE_IS_WRONG && !has_leaked(),
           "request %" PRIu64, i);
  }
  refuse_requests(0, 0);
}

static void test_stays(void) {
  for (uint32_t way = 0; way < 8; way++)
    EXPECT(store_known_stays(way & 1 ? 3 : 1, way & 2 ? 3 : 1, way & 4) == STAYS_ARE_RIGHT,
           "way %u", way);
  refuse_requests(0, 0);
  store_known_stays(1, 1, true);
  const uint64_t count = request_count();
  for (uint64_t i = 0; i < count; i += 1 + i / 2) {
    refuse_requests(i, i + 1);
    EXPECT(store_known_stays(1, 1, true) != STAYS_ARE_WRONG && !has_leaked(), "request %" PRIu64,
           i);
  }
  refuse_requests(0, 0);
}

/* Each request changes one thing, and a cancelled run comes before every other one. */
static void test_reuse(void) {
  for (trial_kind kind = 0; kind < TRIAL_COUNT; kind++) {
    trial what = trial_of(kind, 200);
    mbg_simulation *simulation;
    EXPECT(prepare_trial(&what, &simulation) == MBG_OK, "trial %u", kind);
    mbg_request *request = &what.request;
    for (uint32_t change = 0; change < 12; change++) {
      if (change == 1) request->seed = 2;
      if (change == 2) request->dose_seed = 3;
      if (change == 3) request->substream = 4;
      if (change == 4) request->elapsed = 1;
      if (change == 5) request->sample_count = 333;
      if (change == 6) request->collect &= ~(uint32_t)MBG_COLLECT_INTERNAL_NODES;
      if (change == 7) request->trace_count = 0;
      if (change == 8) request->start = (mbg_start_states){0};
      if (change == 9) request->edits.doses.count = 0;
      if (change == 10) request->edits = (mbg_edits){.count = 1};
      if (change == 11) request->last_window_only = true;
      if (change % 2) start_trial(&what, simulation);
      const verdict found = run_prepared(&what, simulation), expected = run_trial(&what);
      EXPECT(found.status == MBG_OK && keeps_tables(&found, &expected) &&
                 keeps_tables(&expected, &found),
             "trial %u, change %u", kind, change);
    }
    mbg_simulation_free(simulation);
  }
}

static void test_cancelling(void) {
  for (trial_kind kind = 0; kind < TRIAL_COUNT; kind++) {
    for (uint32_t ms = 0; ms < 100; ms = 4 * ms + 1) {
      trial what = trial_of(kind, MBG_MAX_SAMPLES);
      what.request.collect &= ~(uint32_t)MBG_COLLECT_END_STATES;
      what.threads = 3;
      mbg_simulation *simulation;
      EXPECT(prepare_trial(&what, &simulation) == MBG_OK, "trial %u", kind);
      start_trial(&what, simulation);
      EXPECT(!mbg_task_wait(&simulation->device, ms) && simulation->device.progress < 1, "trial %u",
             kind);
      mbg_simulation_free(simulation);
      EXPECT(!has_leaked(), "trial %u after %u ms", kind, ms);
    }
  }
}

/* Refuses each request in turn: alone, and then with all that follow it. */
static void refuse_each(const trial *what, const char *name) {
  forget_caches();
  refuse_requests(0, 0);
  const verdict expected = run_trial(what);
  const uint64_t count = request_count();
  forget_caches();
  uint64_t refused = 0;
  for (uint64_t i = 0; i < 2 * count; i++) {
    const uint64_t first = i % count;
    refuse_requests(first, i < count ? first + 1 : UINT64_MAX);
    const verdict found = run_trial(what);
    refused += found.status == MBG_ERR_MEMORY;
    EXPECT(found.status == MBG_ERR_MEMORY || keeps_tables(&found, &expected),
           "%s, request %" PRIu64 ", status %u", name, first, found.status);
    EXPECT(!has_leaked(), "%s, request %" PRIu64, name, first);
  }
  refuse_requests(0, 0);
  EXPECT(refused > count, "%s", name);
}

static void test_allocation(void) {
  trial what = trial_of(FORMULAS, 3);
  refuse_each(&what, "formulas");
  what = trial_of(SCREEN, 1);
  refuse_each(&what, "a screen");
  what = trial_of(SHARED_CLOCKS, 2);
  refuse_each(&what, "shared clocks");
  what.method = NULL;
  refuse_each(&what, "the choice of a method");
  what = trial_of(EQUAL_RATES, 300);
  what.threads = 3;
  refuse_each(&what, "threads");
  what = failing_trial();
  refuse_each(&what, "a negative rate");
  what = population_trial(1, false);
  refuse_each(&what, "populations");
  what = functions_trial();
  refuse_each(&what, "expressions and Boolean functions");
  what = subspaces_trial();
  EXPECT(run_trial(&what).status == MBG_OK, "subspaces");
  refuse_each(&what, "subspaces");
  for (solver_kind kind = 0; kind < LARGE_GRAPH; kind++) {
    what = solver_trial(kind);
    refuse_each(&what, "a solver");
  }
}

/* The rates are NVIDIA's TFLOPS, halved since those count a fused operation as two. */
static void test_cards(void) {
  const mbg_card h100 = mbg_describe_card(90, 132, 1980000, 2),
                 h100_pcie = mbg_describe_card(90, 114, 1755000, 2),
                 a100 = mbg_describe_card(80, 108, 1410000, 2),
                 rtx4060 = mbg_describe_card(89, 24, 2460000, 64);
  EXPECT(fabs(h100.double_rate / 16.75e12 - 1) < 0.01, "%g", h100.double_rate);
  EXPECT(fabs(a100.double_rate / 4.85e12 - 1) < 0.01, "%g", a100.double_rate);
  EXPECT(fabs(rtx4060.single_rate / 7.55e12 - 1) < 0.01, "%g", rtx4060.single_rate);

  for (uint32_t step_work = 400; step_work < 4000000; step_work *= 3) {
    const mbg_ode_launch fast = mbg_ode_size_launch(&h100_pcie, step_work),
                         slow = mbg_ode_size_launch(&rtx4060, step_work);
    EXPECT(fast.instances == 1 << 17 && fast.steps == ceil(5e5 / step_work), "%u", step_work);
    /* As long as an H100's, but for rounding up; or else the least that fills the card. */
    const double ratio = (double)slow.instances * slow.steps * step_work / rtx4060.double_rate /
                         ((1 << 17) * 5e5 / h100_pcie.double_rate);
    EXPECT(ratio > 0.9 && (ratio < 2.2 || (slow.instances == 24 * 256 && slow.steps == 1)),
           "%u: %g", step_work, ratio);
  }

  /* A million instances, which take an H100 about 3 s and so this GeForce about 300. */
  const mbg_backlog large = {.done = 0.1, .items = 1e6, .doubles = 2e12 * MBG_DOUBLES_PER_WORK};
  EXPECT(mbg_gpu_pays(&h100, 16, large, 40), "an H100");
  EXPECT(mbg_gpu_pays(&a100, 16, large, 40), "an A100");
  EXPECT(!mbg_gpu_pays(&rtx4060, 16, large, 40), "a GeForce and many cores");
  EXPECT(mbg_gpu_pays(&rtx4060, 1, large, 600), "a GeForce and one core");
  const mbg_card *const any[] = {NULL, &h100, &rtx4060};
  for (uint32_t i = 0; i < 3; i++) {
    EXPECT(mbg_gpu_pays(any[i], 16, (mbg_backlog){0.5, 1e5, 0, 9}, 10), "card %u", i);
    EXPECT(!mbg_gpu_pays(any[i], 16, (mbg_backlog){0.5, 1000, 0, 0}, 10), "few items, card %u", i);
    EXPECT(!mbg_gpu_pays(any[i], 16, (mbg_backlog){0.95, 1e5, 0, 0}, 10), "nearly done, card %u",
           i);
    EXPECT(!mbg_gpu_pays(any[i], 16, (mbg_backlog){0.5, 1e5, 0, 11}, 10), "copying, card %u", i);
  }
}

int main(int count, char **arguments) {
  setvbuf(stdout, NULL, _IONBF, 0); /* a sanitizer exits without flushing */
  has_leaked();                     /* mingw-w64's start-up code keeps a copy of the arguments */
  static const struct {
    const char *name;
    void (*run)(void);
  } tests[] = {{"answers", test_answers},
               {"agreement", test_agreement},
               {"weights", test_weights},
               {"errors", test_errors},
               {"reuse", test_reuse},
               {"stores", test_stores},
               {"cancelling", test_cancelling},
               {"allocation", test_allocation},
               {"blocks", test_short_blocks},
               {"cards", test_cards},
               {"stays", test_stays}};
  for (size_t t = 0; t < sizeof tests / sizeof *tests; t++) {
    bool is_wanted = count == 1;
    for (int i = 1; i < count; i++) is_wanted |= strcmp(arguments[i], tests[t].name) == 0;
    if (!is_wanted) continue;
    tests[t].run();
    EXPECT(!has_leaked(), "%s", tests[t].name);
  }
  printf("%u checks, %u failed\n", checks, failures);
  return failures > 0 || checks == 0;
}
