#' Time courses of a result
#'
#' The probabilities of output states and of nodes, and the entropies, in each window of time.
#'
#' A window is `time_tick` long and is labelled by its start, as in MaBoSS. Its values are averages
#' over that time, not snapshots. A last window that `max_time` cuts short is left out.
#'
#' A state is named by its outputs that are on, joined by `" -- "`, or `"<nil>"` if none is.
#'
#' Standard errors come from the spread between 64 batches of trajectories, so each is itself
#' uncertain by about 9%.
#'
#' Populations have time courses too. `node_probs()` takes a result of [popmaboss_run()], and gives
#' the [share of all its cells][population_sizes] in which a node is on. It and `state_probs()` take
#' one of [maboss_population()].
#'
#' @param x A result of [maboss_run()] or [maboss_exact()], or a screen.
#' @return A data frame, ordered by `time`. For a screen it begins with `condition` and the label
#'   columns of its conditions.
#'   * `state_probs()`: `time`, `state`, `prob` and `se`, for the states seen in each window, the
#'     likeliest first.
#'   * `node_probs()`: `time`, `node`, `prob` and `se`.
#'   * `entropies()`: `time`; `TH`, the mean entropy of which output flips next, with its error
#'     `TH_se`; and `H`, the entropy of the output states. Both are in bits. `H` is `NA` if the
#'     states outgrew the memory limit.
#' @family results
#' @export
#' @examples
#' result <- maboss_run(maboss_example("p53_mdm2"), sample_count = 1000, seed = 1)
#' head(state_probs(result))
#' head(node_probs(result))
#' head(entropies(result))
state_probs <- function(x) {
  if (is_population_screen(x)) return(member_tables(x, state_probs))
  bits <- result_table(x, "states", "states")$bits
  seen <- ordered_state_windows(x, name_bytes(bits, x$model$nodes))
  result_frame(x, seen$condition, list(
    time = window_times(x)[seen$window], state = state_names(bits, x$model$nodes)[seen$state],
    prob = seen$prob, se = seen$se
  ))
}

# state_windows() with `condition`, in the order of state_probs(). The caller needs `more_bytes`.
ordered_state_windows <- function(x, more_bytes = 0) {
  table <- result_table(x, "states", "states")
  survey <- survey_rare_states(table, x$layout)
  bytes_per_row <- 64
  if (state_window_count(table, survey) * bytes_per_row + more_bytes > memory_limit()) {
    abort_too_large("The table of states by window is too large for the memory limit.")
  }
  seen <- state_windows(with_all_spans(table, x$layout, survey))
  seen$condition <- table$condition[seen$state]
  rank <- state_ranks(table$bits, x$model$nodes)[seen$state]
  lapply(seen, `[`, order(seen$condition, seen$window, -seen$prob, rank, method = "radix"))
}

#' @rdname state_probs
#' @export
node_probs <- function(x) {
  if (is_population_screen(x)) return(member_tables(x, node_probs))
  table <- if (is_popmaboss(x)) node_shares_of_cells(x) else result_table(x, "nodes", "nodes")
  grid_frame(x, list(time = window_times(x)), list(node = tracked_nodes(x)), table)
}

#' @rdname state_probs
#' @export
entropies <- function(x) {
  table <- result_table(x, "entropy", "entropy")
  table$H[is.nan(table$H)] <- NA
  times <- window_times(x)
  conditions <- seq_len(condition_count(x))
  columns <- c(list(time = rep(times, length(conditions))), table)
  result_frame(x, rep(conditions, each = length(times)), columns)
}

#' Distances to the reference state
#'
#' In each window of time, the probability that exactly `distance` of the reference nodes differ
#' from their reference value: the Hamming distance, which is MaBoSS's `HD`.
#'
#' Choose them with [set_refstate()], or in a `.cfg` file as in `A.refstate = 1;`. Internal nodes
#' count too. With no reference node, the distance is always 0.
#'
#' @param x A result or a screen that has `"hamming"` in its `collect`.
#' @return A data frame of `time`, `distance`, `prob` and its standard error `se`. For a screen it
#'   begins with `condition` and the label columns of its conditions.
#' @family results
#' @export
#' @examples
#' model <- maboss_model("A: !C; B: A; C: B;") |> set_refstate(A = 1, B = 0)
#' result <- maboss_run(model, max_time = 5, collect = "hamming", seed = 1)
#' head(hamming_distances(result))
hamming_distances <- function(x) {
  table <- result_table(x, "hamming", "hamming")
  distances <- 0:x$layout$reference_count
  grid_frame(x, list(time = window_times(x)), list(distance = distances), table)
}
