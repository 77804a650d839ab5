/* What uniformisation can simulate, and at what cost. */
#include "uniformisation/uniformisation.h"

#include <math.h>

#include "numeric/elementary.h"
#include "uniformisation/clocks.h"
#include "uniformisation/cpu/rules.h"

/* A trajectory's ticks are held in memory, and a node numbers its own in 17 bits. */
#define MOST_TICKS 1e6
#define MOST_TICKS_OF_NODE 1e5
/* Rules are evaluated one at a time, so each has its own copy of the gates that they share. */
enum { MOST_GATES = 1 << 18 };

/* A chunk has at least a block of conditions, unless their bins would be more than this. Its runs
 * of equal rates must leave a level within 16 bits. */
enum { MOST_BINS = 1 << 25, MOST_RATE_RUNS = MBG_BLOCK_CONDITIONS };

static uint32_t chunk_size(double each) {
  const double blocks = floor(MBG_USUAL_CHUNK_BINS / each / MBG_BLOCK_CONDITIONS);
  if (blocks >= 1) return MBG_BLOCK_CONDITIONS * (uint32_t)blocks;
  return (uint32_t)fmax(fmin(MOST_BINS / each, MBG_BLOCK_CONDITIONS), 1);
}

bool mbg_uniformisation_prepare(mbg_job *job) {
  job->most_conditions = chunk_size(job->plan.layout.per_condition);
  job->most_rate_runs = MOST_RATE_RUNS;
  return mbg_add_rules(job->circuit, &job->arena, &job->plan.method_tables);
}

static mbg_status refuse_rate(const mbg_job *job, uint32_t node, const char *why, mbg_error *err) {
  return mbg_fail(err, MBG_ERR_METHOD, "a rate of %.200s %s",
                  mbg_model_network(job->model)->nodes[node].name, why);
}

mbg_status mbg_uniformisation_accepts(const mbg_job *job, const mbg_survey *survey,
                                      mbg_error *err) {
  if (job->plan.is_discrete) return mbg_fail(err, MBG_ERR_METHOD, "its time is discrete");
  double ticks = 0, gates = 0;
  for (uint32_t node = 0; node < job->plan.node_count; node++) {
    const mbg_node_survey *own = &survey->nodes[node];
    if (own->has_formula) return refuse_rate(job, node, "is arithmetic on the state", err);
    if (!(own->least_rate >= 0)) return refuse_rate(job, node, "is negative or not a number", err);
    if (own->greatest_rate * job->settings.max_time > MOST_TICKS_OF_NODE)
      return refuse_rate(job, node, "times max_time is above 1e5", err);
    ticks += own->greatest_rate * job->settings.max_time;
    gates += own->gate_count;
  }
  if (ticks > MOST_TICKS)
    return mbg_fail(err, MBG_ERR_METHOD, "the sum of its nodes' rates times max_time is above 1e6");
  if (gates > MOST_GATES) return mbg_fail(err, MBG_ERR_METHOD, "its rules are too large");
  return MBG_OK;
}

/* Means for one trajectory. */
typedef struct {
  double ticks;
  double plain;
  double gates;      /* that its ticks evaluate */
  double rate_runs;  /* of the node of a mean tick */
  double until_rest; /* the share of its ticks that run, if all conditions come to rest */
} workload;

static workload workload_of(const mbg_job *job, const mbg_survey *survey) {
  /* A block is at rest once each node has had about this many ticks. */
  const double enough = 24, time = job->settings.max_time;
  workload sum = {0};
  double logarithms = 0, ticking = 0;
  for (uint32_t node = 0; node < job->plan.node_count; node++) {
    const mbg_node_survey *own = &survey->nodes[node];
    if (own->greatest_rate * time == 0) continue;
    sum.ticks += own->greatest_rate * time;
    sum.plain += own->least_rate * time;
    sum.gates += own->greatest_rate * time * own->gate_count;
    sum.rate_runs += own->greatest_rate * time * own->rate_runs;
    logarithms += mbg_log(own->greatest_rate * time);
    ticking++;
  }
  sum.rate_runs = ticking > 0 ? sum.rate_runs / sum.ticks : 0;
  sum.until_rest = ticking > 0 ? fmin(enough / mbg_exp(logarithms / ticking), 1) : 1;
  return sum;
}

/* About how many a batch has. The plan's own number depends on the sample count, which the choice
 * of a method must not. */
static double final_bins(const mbg_job *job) {
  const uint32_t outputs = job->plan.output_count, most_dense = 6;
  const bool counts_nodes = outputs > most_dense || job->tracked_count > outputs;
  return 1 + (outputs > most_dense ? 0 : 1U << outputs) + (counts_nodes ? job->tracked_count : 0);
}

/* The constants are fitted to timings of published models; bench/ compares the methods. */
double mbg_uniformisation_cost(const mbg_job *job, const mbg_survey *survey) {
  const double conditions = job->request->edits.count, nodes = job->plan.node_count;
  const bool has_series = mbg_job_collects(job, MBG_COLLECT_NODES);
  const double series = has_series ? job->tracked_count * (job->plan.window_count + 1.0) : 0;
  const double chunks = ceil(fmax(conditions / chunk_size(series + final_bins(job)),
                                  (double)survey->rate_runs / MOST_RATE_RUNS));
  const double blocks = fmax(chunks, ceil(conditions / MBG_BLOCK_CONDITIONS));
  const double width = conditions / blocks > MBG_BLOCK_CONDITIONS / 2.0 ? 1.5 : 1;

  const workload each = workload_of(job, survey);
  const double watched = has_series ? job->tracked_count / nodes : 0;
  const double plain = each.plain * (1 - watched), unpruned = plain > each.ticks / 2 ? 0.6 : 1;
  /* Many different rates of one node cost a GPU several times what they cost a core. The choice may
   * not look at the hardware, so it splits the difference. */
  const double on_gpu = 12 * mbg_log(fmax(each.rate_runs / blocks / 4, 1));
  const double thinning = 7.8 + mbg_log(survey->rate_runs / chunks + 1) + on_gpu;
  const double running = 3.3 * each.gates * unpruned + thinning * (each.ticks - plain);
  const double block = 100 * nodes + width * running * (survey->settled >= 1 ? each.until_rest : 1);
  return chunks * 15 * each.ticks + blocks * block + 5 * conditions +
         survey->start_runs * (20 + nodes);
}

mbg_status mbg_uniformisation_explain(const mbg_job *job, uint64_t item, mbg_error *err) {
  (void)job;
  return mbg_fail(err, MBG_ERR_LIMIT, "Trajectory %.0f has too many ticks. Use another seed.",
                  (double)item + 1);
}
