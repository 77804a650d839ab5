#' Fast stochastic simulation of Boolean networks
#'
#' mabossgpu simulates MaBoSS models on a GPU or on any CPU, with identical results. Read a model,
#' change it, simulate it, and take the results as data frames or plots.
#'
#' @section How do I get a model, and change it?:
#' * Read one: [read_model()], [read_maboss()], [read_bnet()], [read_sbml()], [read_ginsim()],
#'   [read_netflux()]. Make one: [maboss_model()], [as_maboss()], [maboss_example()].
#' * Look at it: [plot()][plot.mabossgpu_model], [summary()][summary.mabossgpu_model],
#'   [model_nodes()], [model_edges()], [model_variables()], [model_config()].
#' * Change it: [set_mutations()], [set_doses()], [set_initial()], [set_schedule()],
#'   [set_variables()], [set_rules()], [set_config()].
#' * Choose what to watch: [set_outputs()], [set_refstate()], [set_graph_nodes()].
#' * Write it: [write_maboss()], [write_bnet()], [write_sbml()].
#'
#' @section What do the cells do, and when?:
#' Begin with `vignette("mabossgpu")`.
#' * Simulate: [maboss_run()]. One treatment after another: [continuing]. Models with different
#'   rules: [maboss_ensemble()], [ensemble_members()].
#' * At a glance: [summary()][summary.mabossgpu_result], [plot()][plot.mabossgpu_result],
#'   [run_info()].
#' * Over time: [node_probs()], [state_probs()], [entropies()], [hamming_distances()].
#' * First instants: [event_probs()], [event_times()], [event_order()].
#' * At the end: [final_nodes()], [final_states()], [fixed_points()], [end_states()].
#' * Paths: [trajectories()], [observed_graph()], [stationary_distributions()],
#'   [stationary_clusters()].
#'
#' @section What should I target, and why does it work?:
#' See `vignette("drug-targets", "mabossgpu")`.
#' * [maboss_screen()] takes a table of [conditions]: your own, or from [mutant_conditions()],
#'   [patient_conditions()], [cfg_conditions()] and [cross_conditions()].
#' * Drugs at all doses, alone and together: [dose_grid()], [dose_conditions()].
#' * Effects with confidence intervals: [phenotype_scores()], [epistasis_scores()],
#'   [synergy_scores()], and their [plots][plot.mabossgpu_scores].
#' * The nodes that carry an effect: [explain_effect()].
#'
#' @section Which fates are possible, and what forces one?:
#' See `vignette("exact", "mabossgpu")`.
#' * At any size: [attractors(model)][model_attractors], [trap_spaces()], [interventions()].
#' * With every state listed: [state_graph()], [attractors()], [attractor_states()], [basins()],
#'   [basin_states()], [reachable()], [likeliest_path()].
#' * Probabilities in time, without sampling: [maboss_exact()].
#'
#' @section What fits my data?:
#' See `vignette("fitting", "mabossgpu")`.
#' * Known results: [maboss_validate()], [rank_edits()].
#' * Measurements: [read_midas()], [maboss_fit()], [predict()][predict.mabossgpu_fit].
#'
#' @section Does the population grow or shrink?:
#' See `vignette("populations", "mabossgpu")`.
#' * Cells counted one by one: [popmaboss_run()], [cell_counts()], [population_probs()].
#' * Shares of very many cells: [maboss_population()].
#' * Both: [population_sizes()], [population_scores()].
#'
#' @section What if levels are graded, or rates uncertain?:
#' See `vignette("graded-and-uncertain", "mabossgpu")`.
#' * Differential equations: [maboss_ode()], [node_levels()].
#' * Uncertain parameters: [maboss_sensitivity()], [sensitivity_bands()], [sensitivity_ranking()].
#'
#' @section How do I share it, or use other tools and hardware?:
#' Users of MaBoSS and pyMaBoSS have `vignette("from-maboss", "mabossgpu")`.
#' * With no code: [maboss_app()], [maboss_report()].
#' * MaBoSS's files and command line: [write_results()], [read_results()], [install_cli()].
#' * Hardware: [maboss_backends()], [gpu_workers()], [kernel_source()], and the
#'   [options][mabossgpu-options] for memory and the cache.
#'
#' Models and results are plain R values. What [saveRDS()] stores, later versions can open.
#'
#' @section Errors:
#' Every error has the class `mabossgpu_error`, and one for its kind, such as
#' `mabossgpu_error_node`, `mabossgpu_error_file`, `mabossgpu_error_limit` or `mabossgpu_error_gpu`.
#' Warnings and messages likewise have `mabossgpu_warning` and `mabossgpu_message`.
#'
#' @useDynLib mabossgpu, .registration = TRUE, .fixes = "C_"
"_PACKAGE"

#' Options and environment variables
#'
#' None of these changes a number. Set the options with [options()], as in
#' `options(mabossgpu.memory_limit = 8e9)`.
#'
#' | Option | Meaning |
#' |---|---|
#' | `mabossgpu.memory_limit` | The bytes that results or a state graph may take; 2e9 by default. |
#' | `mabossgpu.gpu_memory_limit` | The bytes that work may take on a GPU. |
#' | `mabossgpu.cache_dir` | The folder for compiled kernels; see [tools::R_user_dir()]. |
#' | `mabossgpu.simd` | An instruction set that [maboss_backends()] lists, in place of the first. |
#' | `mc.cores` | The most threads that a run takes unless it is given `threads`. |
#'
#' The limit on a GPU is by default its free memory. A state graph's edges that do not fit stay in
#' the computer's memory, where the GPU reads them more slowly.
#'
#' The folder of kernels holds at most 64 MB, and can be deleted at any time.
#'
#' The environment variable `CUDA_HOME` picks a CUDA toolkit, and `CUDA_VISIBLE_DEVICES` a GPU. Set
#' them before the GPU is first used. Unless you have set `CUDA_DEVICE_MAX_CONNECTIONS`, mabossgpu
#' sets it to 1 for the call that starts the GPU, which saves memory. Set it to 8, CUDA's default,
#' if another package in the same R process runs many GPU streams at once.
#'
#' @name mabossgpu-options
#' @aliases mabossgpu.memory_limit mabossgpu.gpu_memory_limit mabossgpu.cache_dir mabossgpu.simd
#' @family simulation
#' @examples
#' old <- options(mabossgpu.memory_limit = 1e6)
#' try(maboss_run(maboss_example("invasion"), time_tick = 0.001))
#' options(old)
NULL
