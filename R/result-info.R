#' How a result was computed
#'
#' @param x A result of [maboss_run()] or [maboss_exact()], a screen, or a population from
#'   [popmaboss_run()] or [maboss_population()].
#' @return A list of
#'   * `backend`, `"cpu"` or `"gpu"`, and `device`, the GPU's name or the CPU's instruction set and
#'     threads;
#'   * `method`, `"gillespie"` or `"uniformisation"`, and `seed`, which together repeat the run;
#'   * `sample_count`, the trajectories of each condition, and `steps`, the flips in all of them,
#'     which uniformisation does not count;
#'   * `seconds` spent to `prepare` the model, to start the GPU and `compile` for it, to `simulate`
#'     and to `summarise`;
#'   * `gpu_bytes`, the most memory that was allocated on the GPU;
#'   * `generator`, `"philox"` or `"mt"`, or both for an ensemble whose members differ in it. It is
#'     `NA` if the result does not say, as for one from [read_results()].
#'
#' From [maboss_exact()], `method`, `seed`, `sample_count` and `generator` are `NA`, `states` is the
#' number of reachable states, `steps` counts the solver's passes over them, and the `seconds` are
#' spent to `explore` and to `solve`. From [popmaboss_run()], `steps` also counts divisions and
#' deaths, and all the `seconds` are under `simulate`.
#' @family results
#' @export
#' @examples
#' run_info(maboss_run(maboss_example("cellfate"), sample_count = 1000))
run_info <- function(x) {
  if (is_popmaboss(x)) return(check_popmaboss(x)$info)
  if (is_population_screen(x)) return(join_infos(lapply(population_members(x), run_info)))
  info <- check_result(x)$info
  is_sampled <- !is_exact(x) && !is_from_files(x)
  if (is.null(info[["method"]])) info$method <- if (is_sampled) "gillespie" else NA_character_
  if (is.null(info[["generator"]])) info$generator <- unrecorded_generator(x)
  info
}

# A stored run without a `generator` may have used Philox whatever its `use_mtrandgen` says.
unrecorded_generator <- function(x) {
  is_philox <- !is_exact(x) && !is_from_files(x) && model_generator(x$model) == "philox"
  if (is_philox) "philox" else NA_character_
}

# The info of a result that is made of several runs.
join_infos <- function(infos) {
  every <- function(field) lapply(infos, `[[`, field)
  utils::modifyList(infos[[1]], list(
    backend = if ("gpu" %in% every("backend")) "gpu" else "cpu",
    device = paste(unique(every("device")), collapse = "; "),
    steps = Reduce(`+`, every("steps")), seconds = Reduce(`+`, every("seconds")),
    generator = unique(unlist(every("generator")))
  ))
}
