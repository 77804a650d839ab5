#include "graph/passage.h"

static void mark_states(const mbg_passage *self, const uint32_t *keys, uint32_t event) {
  mbg_graph *graph = self->graph;
  const size_t states = graph->data.state_count, words = graph->data.key_words;
  const mbg_function function = self->events[event];
  uint32_t *slices = mbg_take(&graph->device, function.gate_count * sizeof *slices, MBG_ON_HOST);
  for (size_t first = 0; first < states && mbg_device_ok(&graph->device); first += 32) {
    const uint32_t count = states - first < 32 ? (uint32_t)(states - first) : 32;
    const uint32_t holds = mbg_evaluate_function(function, (const uint8_t *)(keys + first * words),
                                                 words * sizeof *keys, count, slices, 1);
    for (uint32_t i = 0; i < count; i++)
      self->holds[first + i] |= (uint8_t)((holds >> i & 1) << event);
  }
}

void mbg_passage_attach(mbg_passage *self, const mbg_accumulators *accumulators) {
  mbg_graph *graph = self->graph = accumulators->graph;
  self->holds = mbg_take(&graph->device, graph->data.state_count, MBG_ON_HOST);
  self->probs = mbg_take(&graph->device, mbg_prob_bytes(graph), MBG_ON_HOST);
  for (uint32_t event = 0; event < self->event_count; event++)
    mark_states(self, accumulators->keys, event);
  if (!mbg_device_ok(&graph->device)) return;
  double *totals = (double *)accumulators->totals;
  for (uint32_t state = 0; state < graph->data.state_count; state++)
    if (self->holds[state]) totals[state] = 0;
  if (totals != graph->data.totals)
    mbg_copy(&graph->device, graph->data.totals, totals, mbg_prob_bytes(graph));
}

void mbg_passage_begin(mbg_passage *self, double from, double to, double rate) {
  if (!MBG_PUSH(self->spans, (mbg_passage_span){from, to, rate, (double)self->notes.count}))
    mbg_no_memory(&self->graph->device.error, "time the events");
  mbg_passage_note(self);
}

void mbg_passage_note(mbg_passage *self) {
  mbg_graph *graph = self->graph;
  mbg_copy(&graph->device, self->probs, graph->data.flow.probs, mbg_prob_bytes(graph));
  if (!mbg_device_ok(&graph->device)) return;
  double *absorbed = memcpy(self->absorbed, self->earlier, sizeof self->absorbed);
  for (uint32_t state = 0; state < graph->data.state_count; state++)
    if (self->holds[state]) absorbed[self->holds[state]] += self->probs[state];
  if (!MBG_PUSH(self->notes, absorbed[1] + absorbed[2] + absorbed[3]))
    mbg_no_memory(&graph->device.error, "time the events");
}

bool mbg_passage_detach(mbg_passage *self) {
  memcpy(self->earlier, self->absorbed, sizeof self->earlier);
  bool has_rest = false;
  for (uint32_t state = 0; state < self->graph->data.state_count; state++) {
    if (self->holds[state]) self->probs[state] = 0;
    has_rest |= self->probs[state] > 0;
  }
  return has_rest;
}

void mbg_passage_free(mbg_passage *self) {
  free(self->spans.items);
  free(self->notes.items);
  self->spans.items = NULL;
  self->notes.items = NULL;
  self->spans.count = self->spans.capacity = self->notes.count = self->notes.capacity = 0;
  memset(self->earlier, 0, sizeof self->earlier);
}
