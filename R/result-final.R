#' Where the trajectories ended
#'
#' The output states, the nodes and the fixed points at the instant `max_time`.
#'
#' These are snapshots, so they differ from the last window of [state_probs()] unless the run has
#' settled.
#'
#' A fixed point is a whole state, internal nodes included, in which no node can flip. Only those
#' that some trajectory reached are listed, so rare ones may be missing. If their probabilities add
#' up to less than 1, the other trajectories were still moving: in a cycle, or not yet there.
#' Given a model in place of a result, `fixed_points()` lists them all: see [trap_spaces()].
#'
#' @inheritParams state_probs
#' @param nodes `TRUE` adds a logical column for each node. A node that is named like another column
#'   gets a suffix, as from [make.unique()].
#' @param ... For a model, the limits of [trap_spaces()].
#' @return A data frame of `state` (likeliest first) or `node`, then `prob` and its standard error
#'   `se`. For a screen it begins with `condition` and the label columns of its conditions.
#' @family results
#' @export
#' @examples
#' result <- maboss_run(maboss_example("invasion"), sample_count = 1000, seed = 1)
#' final_states(result)
#' final_nodes(result)
#' fixed_points(result)$prob
final_states <- function(x) {
  count_frame(x, result_table(x, "final_states", "final"))
}

#' @rdname final_states
#' @export
final_nodes <- function(x) {
  table <- result_table(x, "final_nodes", "final")
  nodes <- tracked_nodes(x)
  conditions <- seq_len(condition_count(x))
  columns <- c(list(node = rep(nodes, length(conditions))), shares_of(x, table$count))
  result_frame(x, rep(conditions, each = length(nodes)), columns)
}

#' @rdname final_states
#' @export
fixed_points <- function(x, nodes = FALSE, ...) {
  UseMethod("fixed_points")
}

#' @export
fixed_points.default <- function(x, nodes = FALSE, ...) {
  check_no_more("a result's fixed points", ...)
  count_frame(x, result_table(x, "fixed", "fixed"), with_nodes = check_flag(nodes))
}

count_frame <- function(x, table, with_nodes = FALSE) {
  force(table) # which checks `x`
  nodes <- x$model$nodes
  rows <- order(table$condition, -table$count, state_ranks(table$bits, nodes), method = "radix")
  bits <- packed_rows(table$bits, nodes, rows)
  columns <- c(
    list(state = state_names(bits, nodes)), shares_of(x, table$count[rows]),
    if (with_nodes) node_columns(bits, nodes)
  )
  frame <- result_frame(x, table$condition[rows], columns)
  structure(frame, names = make.unique(names(frame)))
}

# The `top` rows by `count` of each condition, from a table of final states or fixed points.
commonest_states <- function(x, table, top) {
  nodes <- x$model$nodes
  by_condition <- split(seq_along(table$count), as_groups(table$condition, condition_count(x)))
  rows <- lapply(by_condition, function(own) {
    heaviest_rows(table$bits, nodes, table$count, top, own)
  })
  select_rows(table, nodes, unlist(rows, use.names = FALSE))
}

#' The last state of every trajectory
#'
#' The whole state of each simulated cell at `max_time`, for another simulator or your own
#' statistics. To go on simulating the cells, give the result itself as `start`: see [continuing].
#'
#' @param x A result or a screen that has `"end_states"` in its `collect`.
#' @return A data frame with a row for each trajectory, in order, and a logical column for each
#'   node. For a screen it begins with `condition` and the label columns of its conditions.
#' @family results
#' @export
#' @examples
#' model <- maboss_example("p53_mdm2")
#' end_states(maboss_run(model, sample_count = 5, collect = "end_states", seed = 1))
end_states <- function(x) {
  bits <- result_table(x, "end_states", "end_states")$bits
  bytes_per_value <- 16
  if (length(bits) * 8 * bytes_per_value > memory_limit()) {
    abort("limit", c(
      "The table of end states is too large for the memory limit.",
      "Run fewer trajectories, or raise {.code options(mabossgpu.memory_limit)}."
    ))
  }
  condition <- rep(seq_len(condition_count(x)), each = x$layout$sample_count)
  frame <- result_frame(x, condition, node_columns(bits, x$model$nodes))
  structure(frame, names = make.unique(names(frame)))
}
