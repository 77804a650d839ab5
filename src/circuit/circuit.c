#include "circuit/circuit.h"

#include <pthread.h>
#include <string.h>

#include "circuit/channels.h"

enum { REMEMBERED = 8 };

/* The circuits last used, newest first. */
static mbg_circuit *recent[REMEMBERED];
static pthread_mutex_t recent_lock = PTHREAD_MUTEX_INITIALIZER;

static mbg_digest digest_of(const mbg_network *network) {
  mbg_digest digest = {0};
  for (uint32_t n = 0; n < network->node_count; n++) {
    const mbg_node *node = &network->nodes[n];
    mbg_digest_add(&digest, (uint64_t)node->first_expr << 32 | node->logic);
    mbg_digest_add(&digest, (uint64_t)node->rate[MBG_UP] << 32 | node->rate[MBG_DOWN]);
  }
  for (uint32_t e = 0; e < network->expr_count; e++)
    mbg_digest_add_expr(&digest, network->exprs[e]);
  return digest;
}

static mbg_circuit *recall(mbg_digest digest) {
  mbg_circuit *found = NULL;
  pthread_mutex_lock(&recent_lock);
  for (size_t i = 0; i < REMEMBERED && recent[i] && !found; i++) {
    if (memcmp(&recent[i]->digest, &digest, sizeof digest) != 0) continue;
    found = mbg_circuit_retain(recent[i]);
    memmove(recent + 1, recent, i * sizeof(mbg_circuit *));
    recent[0] = found;
  }
  pthread_mutex_unlock(&recent_lock);
  return found;
}

static void remember(mbg_circuit *circuit) {
  pthread_mutex_lock(&recent_lock);
  mbg_circuit_release(recent[REMEMBERED - 1]);
  memmove(recent + 1, recent, (REMEMBERED - 1) * sizeof(mbg_circuit *));
  recent[0] = circuit;
  pthread_mutex_unlock(&recent_lock);
}

mbg_status mbg_circuit_acquire(const mbg_network *network, const atomic_bool *cancelled,
                               mbg_circuit **out, mbg_error *err) {
  const mbg_digest digest = digest_of(network);
  *out = recall(digest);
  if (*out) return MBG_OK;

  mbg_circuit *circuit = mbg_alloc(1, sizeof *circuit);
  if (!circuit) return mbg_no_memory(err, "compile the rules");
  circuit->digest = digest;
  atomic_init(&circuit->owners, 1);
  mbg_status status = mbg_build_channels(network, cancelled, circuit, err);
  if (status == MBG_OK && !mbg_program_build(circuit, &circuit->program))
    status = mbg_no_memory(err, "compile the rules");
  if (status != MBG_OK) {
    mbg_circuit_release(circuit);
    return status;
  }
  remember(mbg_circuit_retain(circuit));
  *out = circuit;
  return MBG_OK;
}

mbg_circuit *mbg_circuit_retain(mbg_circuit *circuit) {
  atomic_fetch_add(&circuit->owners, 1);
  return circuit;
}

void mbg_circuit_release(mbg_circuit *circuit) {
  if (!circuit || atomic_fetch_sub(&circuit->owners, 1) > 1) return;
  if (!circuit->base) {
    free(circuit->switches.items);
    free(circuit->channels.items);
    free(circuit->constants.items);
    free(circuit->terms.items);
    free(circuit->formulas);
  }
  mbg_circuit_release(circuit->base);
  free(circuit->gates.items);
  mbg_program_free(&circuit->program);
  free(circuit);
}

void mbg_circuit_forget_all(void) {
  for (size_t i = 0; i < REMEMBERED; i++) remember(NULL);
}

void mbg_circuit_evaluate_constants(const mbg_circuit *circuit, const double *variables,
                                    double *values) {
  for (size_t i = 0; i < circuit->constants.count; i++)
    values[i] = mbg_expr_value(&circuit->constants.items[i], variables, values);
}
