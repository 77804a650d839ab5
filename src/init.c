#include "r/entries.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include "r/joined.h"

/* The cast goes through void (*)(void), which compilers accept as "any function". */
#define ENTRY(name, arguments)                                                                     \
  { #name, (DL_FUNC)(void (*)(void))mbg_r_##name, arguments }

static const R_CallMethodDef entries[] = {
    /* Models */
    ENTRY(check_model, 1),
    ENTRY(model_facts, 2),
    ENTRY(model_text, 2),
    ENTRY(model_influences, 1),
    ENTRY(model_edges, 1),
    ENTRY(model_expressions, 1),
    ENTRY(refuse_population, 1),
    ENTRY(mentioned_variables, 1),
    ENTRY(written_names, 1),
    ENTRY(default_config, 0),
    ENTRY(check_setting, 2),
    /* Lone expressions */
    ENTRY(parse_expression, 1),
    ENTRY(formula_value, 1),
    ENTRY(test_states, 3),
    /* Tables of conditions */
    ENTRY(joined, 1),
    ENTRY(joined_parts, 1),
    ENTRY(joined_hashes, 1),
    ENTRY(held_nodes, 3),
    ENTRY(model_channels, 1),
    /* Runs */
    ENTRY(simulation_new, 1),
    ENTRY(simulation_start, 2),
    ENTRY(simulation_poll, 2),
    ENTRY(simulation_outcome, 1),
    ENTRY(simulation_stop, 1),
    ENTRY(simulation_free, 1),
    ENTRY(simd_names, 0),
    ENTRY(gpu_name, 0),
    ENTRY(shut_down, 0),
    ENTRY(kernel_source, 2),
    ENTRY(fixed_sources, 0),
    ENTRY(check_toolkit, 2),
    ENTRY(compile_kernel, 2),
    ENTRY(simulate_population, 3),
    /* Tables of results */
    ENTRY(state_names, 2),
    ENTRY(paste_states, 3),
    ENTRY(packed_rows, 3),
    ENTRY(first_equal_states, 2),
    ENTRY(add_spans, 2),
    ENTRY(group_sums, 3),
    ENTRY(run_maxima, 2),
    ENTRY(survey_rare_states, 2),
    ENTRY(expand_rare_states, 3),
    ENTRY(batch_totals, 3),
    ENTRY(left_out_probs, 2),
    ENTRY(jackknife, 4),
    /* State graphs */
    ENTRY(graph_new, 2),
    ENTRY(graph_free, 1),
    ENTRY(graph_build, 2),
    ENTRY(graph_states, 3),
    ENTRY(graph_edges, 2),
    ENTRY(graph_attractors, 2),
    ENTRY(graph_basins, 4),
    ENTRY(graph_path, 5),
    ENTRY(solve_exactly, 3),
    ENTRY(first_passage, 3),
    /* Boolean functions and subspaces */
    ENTRY(model_functions, 2),
    ENTRY(move_spaces, 3),
    ENTRY(find_cores, 3),
    ENTRY(span_attractors, 3),
    /* The continuous model */
    ENTRY(solve_ode, 3),
    ENTRY(ode_source, 2),
    ENTRY(draw_normals, 2),
    ENTRY(twister_outputs, 2),
    {NULL, NULL, 0},
};

attribute_visible void R_init_mabossgpu(DllInfo *library) {
  R_registerRoutines(library, NULL, entries, NULL, NULL);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
  mbg_r_register_joined(library);
}
