/* entries.h: the functions that R reaches through .Call, as C_<name>. */
#ifndef MBG_R_ENTRIES_H
#define MBG_R_ENTRIES_H
#include "r/values.h"

/* Models: model.c and model_*.c. */
SEXP mbg_r_check_model(SEXP model);
SEXP mbg_r_model_facts(SEXP model, SEXP checks_settings);
SEXP mbg_r_model_text(SEXP model, SEXP kind);
SEXP mbg_r_model_influences(SEXP model);
SEXP mbg_r_model_edges(SEXP model);
SEXP mbg_r_model_expressions(SEXP model);
SEXP mbg_r_refuse_population(SEXP model);
SEXP mbg_r_mentioned_variables(SEXP source);
SEXP mbg_r_written_names(SEXP source);
SEXP mbg_r_default_config(void);
SEXP mbg_r_check_setting(SEXP position, SEXP value);

/* Lone expressions: expression.c. */
SEXP mbg_r_parse_expression(SEXP expression);
SEXP mbg_r_formula_value(SEXP formula);
SEXP mbg_r_test_states(SEXP predicate, SEXP bits, SEXP nodes);

/* Tables of conditions: joined.c and conditions.c. */
SEXP mbg_r_joined(SEXP parts);
SEXP mbg_r_joined_parts(SEXP x);
SEXP mbg_r_joined_hashes(SEXP parts);
SEXP mbg_r_held_nodes(SEXP off, SEXP on, SEXP node_count);
SEXP mbg_r_model_channels(SEXP model);

/* Runs: simulation.c, population.c and backends.c. */
SEXP mbg_r_simulation_new(SEXP model);
SEXP mbg_r_simulation_start(SEXP handle, SEXP request_list);
SEXP mbg_r_simulation_poll(SEXP handle, SEXP waits);
SEXP mbg_r_simulation_outcome(SEXP handle);
SEXP mbg_r_simulation_stop(SEXP handle);
SEXP mbg_r_simulation_free(SEXP handle);
SEXP mbg_r_simulate_population(SEXP model, SEXP request, SEXP on_progress);
SEXP mbg_r_simd_names(void);
SEXP mbg_r_gpu_name(void);
SEXP mbg_r_shut_down(void);
SEXP mbg_r_kernel_source(SEXP model, SEXP target);
SEXP mbg_r_fixed_sources(void);
SEXP mbg_r_check_toolkit(SEXP architecture, SEXP cuda_major);
SEXP mbg_r_compile_kernel(SEXP source, SEXP architecture);

/* Tables of results: states.c, spans.c, groups.c and batches.c. */
SEXP mbg_r_state_names(SEXP bits, SEXP nodes);
SEXP mbg_r_paste_states(SEXP bits, SEXP nodes, SEXP fields);
SEXP mbg_r_packed_rows(SEXP bits, SEXP nodes, SEXP rows);
SEXP mbg_r_first_equal_states(SEXP bits, SEXP nodes);
SEXP mbg_r_add_spans(SEXP span_list, SEXP limits);
SEXP mbg_r_group_sums(SEXP values, SEXP groups, SEXP count);
SEXP mbg_r_run_maxima(SEXP values, SEXP lengths);
SEXP mbg_r_survey_rare_states(SEXP table, SEXP layout);
SEXP mbg_r_expand_rare_states(SEXP table, SEXP layout, SEXP rare_spans);
SEXP mbg_r_batch_totals(SEXP table, SEXP chosen, SEXP shape);
SEXP mbg_r_left_out_probs(SEXP sample_list, SEXP rows);
SEXP mbg_r_jackknife(SEXP sample_list, SEXP terms, SEXP estimates, SEXP score);

/* State graphs: graph.c, graph_questions.c and exact.c. */
SEXP mbg_r_graph_new(SEXP model, SEXP settings);
SEXP mbg_r_graph_free(SEXP handle);
SEXP mbg_r_graph_build(SEXP handle, SEXP on_progress);
SEXP mbg_r_graph_states(SEXP handle, SEXP ids, SEXP on_progress);
SEXP mbg_r_graph_edges(SEXP handle, SEXP on_progress);
SEXP mbg_r_graph_attractors(SEXP handle, SEXP on_progress);
SEXP mbg_r_graph_basins(SEXP handle, SEXP attractors, SEXP with_states, SEXP on_progress);
SEXP mbg_r_graph_path(SEXP handle, SEXP to, SEXP from, SEXP is_likeliest, SEXP on_progress);
SEXP mbg_r_solve_exactly(SEXP handle, SEXP collect, SEXP on_progress);
SEXP mbg_r_first_passage(SEXP handle, SEXP events, SEXP on_progress);

/* Boolean functions and subspaces: subspaces.c. */
SEXP mbg_r_model_functions(SEXP model, SEXP target);
SEXP mbg_r_move_spaces(SEXP rules, SEXP spaces, SEXP request);
SEXP mbg_r_find_cores(SEXP rules, SEXP spaces, SEXP request);
SEXP mbg_r_span_attractors(SEXP rules, SEXP spaces, SEXP request);

/* The continuous model: ode.c and normals.c. */
SEXP mbg_r_solve_ode(SEXP model, SEXP request, SEXP on_progress);
SEXP mbg_r_ode_source(SEXP model, SEXP request);
SEXP mbg_r_draw_normals(SEXP request, SEXP on_progress);
SEXP mbg_r_twister_outputs(SEXP words, SEXP count);

#endif
