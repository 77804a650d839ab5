#include "uniformisation/gpu/source.h"

#include "cuda/embedded.h"
#include "plan/source.h"
#include "uniformisation/bundle.h"

uint32_t mbg_shared_slice_bytes(const mbg_circuit *circuit, uint32_t shared_limit) {
  const uint64_t bytes = (uint64_t)mbg_input_count(circuit) * MBG_SLICE_WORDS * sizeof(uint32_t);
  return bytes <= shared_limit ? (uint32_t)bytes : 0;
}

/* The assembler merges these into instructions of three operands. */
static void write_gate(mbg_gate gate, uint32_t own, const uint32_t *place, mbg_text *text) {
  mbg_text_printf(text, "    \"%s.b32 a, g%u; %s.b32 b, g%u; %s.b32 g%u, a, b;\"\n",
                  gate.left & 1 ? "not" : "mov", place[gate.left / 2],
                  gate.right & 1 ? "not" : "mov", place[gate.right / 2],
                  gate.kind == MBG_GATE_AND ? "and" : "xor", own);
}

static void write_rule(const mbg_circuit *circuit, const mbg_cone *cone, mbg_channel channel,
                       const char *space, mbg_text *text) {
  const uint32_t *place = cone->place.items;
  mbg_text_printf(text, " { .reg .b32 a, b, g<%u>;\"\n", (uint32_t)cone->order.count);
  for (uint32_t i = 0; i < cone->order.count; i++) {
    const mbg_gate gate = circuit->gates.items[cone->order.items[i]];
    if (mbg_has_operands(gate)) write_gate(gate, i, place, text);
    else if (gate.kind == MBG_GATE_FALSE || gate.left == channel.node)
      mbg_text_printf(text, "    \"mov.b32 g%u, %s;\"\n", i,
                      gate.kind == MBG_GATE_FALSE ? "0" : "%3");
    else
      mbg_text_printf(text, "    \"ld%s.b32 g%u, [%%2 + %u];\"\n", space, i,
                      4 * mbg_slice_at(gate.left));
  }
  mbg_text_printf(text, "    \"%s.b32 %%0, g%u; } bra.uni done;\"\n",
                  channel.guard & 1 ? "not" : "mov", place[channel.guard / 2]);
}

/* In PTX, since a switch may become a tree of branches and not one jump. */
static bool write_guards(const mbg_circuit *circuit, bool is_shared, mbg_text *text) {
  const uint32_t count = mbg_output_count(circuit);
  mbg_text_printf(text, "\nMBG_INLINE uint32_t guard_of(uint32_t channel, const uint32_t *state, "
                        "uint32_t own) {\n  uint32_t guard;\n  asm volatile(\n"
                        "    \"{ rules: .branchtargets rule0");
  for (uint32_t c = 1; c < count; c++) mbg_text_printf(text, ", rule%u", c);
  mbg_text_printf(text, "; brx.idx.uni %%1, rules;\"\n");
  mbg_cone cone = {0};
  for (uint32_t c = 0; c < count && !cone.failed; c++) {
    const mbg_channel channel = mbg_output(circuit, c);
    cone.order.count = 0;
    mbg_cone_add(&cone, circuit->gates.items, circuit->gates.count, channel.guard);
    mbg_text_printf(text, "    \"rule%u:", c);
    if (!cone.failed) write_rule(circuit, &cone, channel, is_shared ? ".shared" : "", text);
  }
  mbg_text_printf(
      text,
      "    \"done: }\" : \"=r\"(guard) : \"r\"(channel), %s, \"r\"(own) : \"memory\");\n"
      "  return guard;\n}\n",
      is_shared ? "\"r\"((uint32_t)__cvta_generic_to_shared(state))" : "\"l\"(state)");
  const bool ok = !cone.failed;
  mbg_cone_free(&cone);
  return ok;
}

mbg_status mbg_write_clocks_kernel(const mbg_circuit *circuit, uint32_t shared_limit,
                                   mbg_text *text, mbg_error *err) {
  const bool is_shared = mbg_shared_slice_bytes(circuit, shared_limit) > 0;
  const mbg_kernel_size sizes[] = {{"UNROLLED_INPUTS", 1},
                                   {"UNROLLED_WORDS", 1},
                                   {"INPUTS", mbg_input_count(circuit)},
                                   {"IS_SHARED", is_shared}};
  mbg_begin_kernel(circuit, true, sizes, sizeof sizes / sizeof *sizes, mbg_clocks_source, text);
  if (write_guards(circuit, is_shared, text) && !text->failed) return MBG_OK;
  return mbg_no_memory(err, "write the kernel");
}
