#' The main table of a value
#'
#' `as.data.frame()` gives the table that is most often wanted, and so `write.csv()` saves it.
#'
#' | Value | Table |
#' |---|---|
#' | A run, screen, ensemble or exact solution | [node_probs()], or else what [plot()] draws |
#' | Its [summary()][summary.mabossgpu_result] | The table of nodes |
#' | A population | [population_sizes()] |
#' | A dose grid | The probabilities of all outputs, from [phenotype_scores()] |
#' | A state graph | [attractors()] |
#' | A continuous solution | [node_levels()] |
#' | A sensitivity analysis | [sensitivity_bands()] |
#' | A fit | The measurements that were fitted, with `predicted` |
#' | A model | [model_nodes()] |
#'
#' A screen collects only its end by default, so it gives [final_nodes()].
#'
#' @param x Any of the values in the table.
#' @param ... Passed on to [as.data.frame()].
#' @return A data frame.
#' @name main_table
#' @family results
#' @examples
#' model <- maboss_example("invasion")
#' head(as.data.frame(maboss_run(model, sample_count = 1000, seed = 1)))
#' head(as.data.frame(maboss_screen(model, mutant_conditions(model, "p53"), seed = 1)))
NULL

#' @rdname main_table
#' @export
as.data.frame.mabossgpu_result <- function(x, ...) {
  accessors <- list(
    nodes = node_probs, states = state_probs, final = final_nodes, fixed = fixed_points,
    entropy = entropies, hamming = hamming_distances, statdist = stationary_clusters,
    graph = observed_graph, trajectories = trajectories, end_states = end_states,
    events = event_probs
  )
  collected <- accessors[names(accessors) %in% check_result(x)$collect]
  as.data.frame(c(collected, node_probs)[[1]](x), ...)
}

#' @export
as.data.frame.mabossgpu_summary <- function(x, ...) {
  as.data.frame(x$nodes, ...)
}

#' @export
as.data.frame.mabossgpu_population <- function(x, ...) {
  as.data.frame(population_sizes(x), ...)
}

#' @export
as.data.frame.mabossgpu_popmaboss <- as.data.frame.mabossgpu_population

#' @export
as.data.frame.mabossgpu_populations <- as.data.frame.mabossgpu_population

#' @export
as.data.frame.mabossgpu_dose_grid <- function(x, ...) {
  corners <- check_dose_grid(x)$corners
  outputs <- node_phenotypes(corners, model_outputs(corners$model))
  as.data.frame(phenotype_scores(x, outputs, "prob"), ...)
}

#' @export
as.data.frame.mabossgpu_graph <- function(x, ...) {
  as.data.frame(attractors(x), ...)
}

#' @export
as.data.frame.mabossgpu_ode <- function(x, ...) {
  as.data.frame(node_levels(x), ...)
}

#' @export
as.data.frame.mabossgpu_sensitivity <- function(x, ...) {
  as.data.frame(sensitivity_bands(x), ...)
}

#' @export
as.data.frame.mabossgpu_model <- function(x, ...) {
  as.data.frame(model_nodes(x), ...)
}
