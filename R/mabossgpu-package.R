#' Fast stochastic simulation of Boolean networks
#'
#' mabossgpu simulates MaBoSS models on a GPU or on any CPU, with identical results. Read a model,
#' change it, simulate it, and take the results as data frames or plots.
#'
#' @section Guides:
#' * `vignette("mabossgpu")`: a first analysis.
#' * `vignette("drug-targets", "mabossgpu")`: mutants, doses and patients.
#' * `vignette("fitting", "mabossgpu")`: from measurements to rules, rates and a prediction.
#' * `vignette("exact", "mabossgpu")`: attractors, paths and probabilities without sampling.
#' * `vignette("graded-and-uncertain", "mabossgpu")`: one network as three kinds of model.
#' * `vignette("from-maboss", "mabossgpu")`: for users of MaBoSS and pyMaBoSS.
#'
#' @section Models:
#' * Get one: [read_model()], [read_maboss()], [maboss_model()], [maboss_example()], [read_bnet()],
#'   [read_sbml()], [read_ginsim()], [read_netflux()], [as_maboss()].
#' * Look inside: [model_nodes()], [model_edges()], [model_variables()], [model_config()].
#' * Change it: [set_mutations()], [set_doses()], [set_initial()], [set_schedule()],
#'   [set_variables()], [set_rules()], [set_config()].
#' * Choose what to watch: [set_outputs()], [set_refstate()], [set_graph_nodes()].
#' * Write it: [write_maboss()], [write_bnet()], [write_sbml()].
#'
#' @section Simulations:
#' * One model: [maboss_run()]. In the browser, with no code: [maboss_app()].
#' * Many variants: [maboss_screen()] takes a table of [conditions], your own or from
#'   [mutant_conditions()], [patient_conditions()] and [cross_conditions()]. [dose_grid()] gives all
#'   the doses of a few drugs.
#' * One treatment after another, or given cells: see [continuing].
#' * Models with different rules: [maboss_ensemble()], [ensemble_members()].
#' * Cells that die, divide and signal: [maboss_population()], [population_sizes()].
#' * Graded levels: [maboss_ode()], [node_levels()], and their [plots][plot.mabossgpu_ode].
#' * Uncertain parameters: [maboss_sensitivity()], [sensitivity_bands()], [sensitivity_ranking()],
#'   and their [plots][plot.mabossgpu_sensitivity].
#' * Hardware: [maboss_backends()], [gpu_workers()], [kernel_source()], and the
#'   [options][mabossgpu-options] for memory and the cache.
#'
#' @section Exact answers:
#' * Probabilities in time, without sampling: [maboss_exact()].
#' * All reachable states: [state_graph()], its [plot()][plot.mabossgpu_graph] and
#'   [as.igraph()][as.igraph.mabossgpu_graph].
#' * Fates: [attractors()], [attractor_states()], [basins()], [basin_states()].
#' * At any size: [trap_spaces()], [attractors(model)][model_attractors], [interventions()], and
#'   their [plots][plot.mabossgpu_attractors].
#' * Routes: [reachable()], [likeliest_path()].
#'
#' @section Results:
#' * At a glance: [summary()][summary.mabossgpu_result], [plot()][plot.mabossgpu_result],
#'   [run_info()].
#' * To send on: [maboss_report()].
#' * Over time: [node_probs()], [state_probs()], [entropies()], [hamming_distances()].
#' * At the end: [final_nodes()], [final_states()], [fixed_points()], [end_states()].
#' * Paths: [trajectories()], [observed_graph()], [stationary_distributions()],
#'   [stationary_clusters()].
#' * Effects with confidence intervals: [phenotype_scores()], [epistasis_scores()],
#'   [synergy_scores()], and their [plots][plot.mabossgpu_scores].
#' * Against experiments: [maboss_validate()], [rank_edits()], [maboss_fit()], [read_midas()].
#' * MaBoSS's files and command line: [write_results()], [read_results()], [install_cli()].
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
#' By default that is the GPU's free memory. A state graph's edges that do not fit stay in the
#' computer's memory, where the GPU reads them more slowly.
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
