#include "subspaces.h"

#include "circuit/residual.h"
#include "model/parts.h"

/* The nodes' bits. In is on, A blinks and R follows it, so Q is free, and Z never turns on. */
enum { IN = 1, A = 2, R = 4, Q = 8, Z = 16, NODES = 5 };

static mbg_status expect(bool holds, mbg_error *err) {
  return holds ? MBG_OK : mbg_fail(err, MBG_ERR_MODEL, "a subspace is wrong");
}

static mbg_status analyse(mbg_slices *slices, mbg_residual *residual, mbg_error *err) {
  uint8_t on = IN | Z, is_free = 0, core;
  const mbg_spaces space = {&on, &is_free};
  mbg_load_spaces(slices, space, 1);
  mbg_close_spaces(slices);
  mbg_store_spaces(slices, space, 1);
  MBG_TRY(expect(on == IN && is_free == (A | R | Q | Z), err));

  mbg_find_core(residual, space, &(uint8_t){0}, &core);
  if (residual->gates.failed) return mbg_no_memory(err, "find a core");
  mbg_spanning span = {.space = space, .core = &core, .states = (uint8_t[]){0, A}, .count = 2};
  for (mbg_start_span(slices, &span); mbg_advance_span(slices, &span);) continue;
  MBG_TRY(expect(core == A && on == IN && is_free == (A | R | Q), err));

  mbg_load_spaces(slices, space, 1);
  mbg_hold_in_space(slices, 0, 0, false);
  mbg_percolate_spaces(slices);
  mbg_store_spaces(slices, space, 1);
  return expect(on == 0 && is_free == 0, err);
}

static mbg_status encode(mbg_model *model, mbg_ite_builder *builder, mbg_error *err) {
  MBG_TRY(mbg_model_configure(model, NULL, 0, err));
  uint32_t starts[NODES + 2] = {0};
  mbg_literal roots[NODES + 1];
  mbg_gate gates[] = {{MBG_GATE_FALSE, 0, 0}, {MBG_GATE_INPUT, 3, 0}};
  const mbg_function target = {.gates = gates, .gate_count = 2, .output = 2};
  for (uint32_t rule = 0; rule <= NODES; rule++) {
    MBG_TRY(rule < NODES ? mbg_ite_add_node(builder, rule, err)
                         : mbg_ite_add_target(builder, target, err));
    starts[rule + 1] = (uint32_t)builder->terms.count;
    roots[rule] = builder->root;
  }
  const mbg_ite_rules rules = {NODES, builder->terms.items, starts, roots};
  mbg_slices slices = {0};
  mbg_residual residual = {0};
  const mbg_status status = mbg_slices_init(&slices, rules) && mbg_residual_init(&residual, rules)
                                ? analyse(&slices, &residual, err)
                                : mbg_no_memory(err, "analyse the subspaces");
  mbg_slices_free(&slices);
  mbg_residual_free(&residual);
  return status;
}

static verdict use_subspaces(const trial *what) {
  mbg_error err;
  mbg_model *model = NULL;
  mbg_status status = build_model(what, &model);
  mbg_ite_builder builder = {.model = model};
  if (status == MBG_OK) status = encode(model, &builder, &err);
  const verdict outcome = {.status = status, .flips = builder.terms.count};
  mbg_ite_builder_free(&builder);
  mbg_model_free(model);
  return outcome;
}

trial subspaces_trial(void) {
  return (trial){.network = "In: In; A: In & !A; R: A; Q: R ^ A; Z: (A | R) & !In;",
                 .config = "",
                 .solve = use_subspaces};
}
