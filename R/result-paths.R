#' The transitions that a run observed
#'
#' Counts, over all trajectories, each change in the state of a few chosen nodes, such as the phases
#' of a cell cycle.
#'
#' Choose them with [set_graph_nodes()], or in a `.cfg` file as in `A.in_graph = TRUE;`. They may be
#' internal. States are named by the chosen nodes alone.
#'
#' @param x A result or a screen that has `"graph"` in its `collect`.
#' @return A data frame with a row for each change that was seen: the states `from` and `to`, its
#'   `count`, and the mean `duration` of the stays in `from` that it ended. A stay that `max_time`
#'   cuts off is not counted. For a screen it begins with `condition` and the label columns of its
#'   conditions.
#' @family results
#' @export
#' @examples
#' model <- maboss_model("A: !C; B: A; C: B;") |> set_graph_nodes(c("A", "C"))
#' observed_graph(maboss_run(model, max_time = 20, collect = "graph", seed = 1))
observed_graph <- function(x) {
  graph <- numbered_graph(x)
  names <- state_names(graph$bits, x$model$nodes)
  graph$edges[c("from", "to")] <- list(names[graph$edges$from], names[graph$edges$to])
  graph$edges
}

# The frame of `edges`, in which `from` and `to` number the packed states `bits`.
numbered_graph <- function(x) {
  table <- result_table(x, "graph", "graph")
  if (length(graph_nodes(x$model)) == 0) {
    abort("collect", c(
      "The model has no node in its observed graph.",
      "Choose them with {.fn set_graph_nodes}, or by {.code in_graph} in a .cfg file."
    ))
  }
  states <- distinct_states(c(table$from, table$to), x$model$nodes)
  from <- states$id[seq_along(table$count)]
  to <- states$id[length(from) + seq_along(from)]
  rank <- state_ranks(states$bits, x$model$nodes)
  rows <- order(table$condition, rank[from], rank[to], method = "radix")
  columns <- c(list(from = from, to = to), table[c("count", "duration")])
  edges <- result_frame(x, table$condition[rows], lapply(columns, `[`, rows))
  list(edges = edges, bits = states$bits)
}

graph_nodes <- function(model) {
  model$nodes[model_facts(model)$nodes$in_graph]
}

#' Single trajectories
#'
#' The first trajectories that a run sampled, flip by flip. They show why a model behaves as it
#' does, and the oscillations that averages hide.
#'
#' A run keeps its first 100 trajectories, or as many as the setting `statdist_traj_count` says if
#' that is not 0. With the setting `display_traj = TRUE` it keeps them all, which is slow and takes
#' much memory.
#'
#' For a result of [popmaboss_run()] it lists whole populations, with the columns that
#' [population_sizes()] describes.
#'
#' @param x A result or a screen that has `"trajectories"` in its `collect`.
#' @inheritParams fixed_points
#' @return A data frame with a row for each stay in a state: the number of the `trajectory`, the
#'   `time` at which the stay began, its `duration` (the last is cut off at `max_time`), the whole
#'   `state`, internal nodes included, and `TH`, the entropy of which output flips next, to
#'   about five decimals. For a screen it begins with
#'   `condition` and the label columns of its conditions.
#' @family results
#' @export
#' @examples
#' result <- maboss_run(maboss_example("p53_mdm2"), collect = "trajectories", seed = 1)
#' head(trajectories(result))
#' head(trajectories(result, nodes = TRUE))
trajectories <- function(x, nodes = FALSE) {
  if (is_popmaboss(x)) {
    if (check_flag(nodes)) abort("argument", "{.arg nodes} is for single cells.")
    return(population_trajectories(x))
  }
  stays <- traced_stays(x, "trajectories")
  columns <- list(
    trajectory = stays$trajectory, time = stays$time, duration = stays$duration,
    state = state_names(stays$bits, x$model$nodes), TH = stays$th
  )
  if (check_flag(nodes)) columns <- c(columns, node_columns(stays$bits, x$model$nodes))
  frame <- result_frame(x, stays$condition, columns)
  structure(frame, names = make.unique(names(frame)))
}

# The table of traces, with times from the start of the first segment. Adds each stay's `duration`,
# and `path`, which numbers the trajectories through all conditions.
traced_stays <- function(x, needs) {
  if (all(needs %in% check_result(x)$collect) && is.null(x$tables$traces)) {
    abort("limit", c(
      "The listed trajectories outgrew the memory limit.",
      paste(
        "Lower {.arg statdist_traj_count} or {.arg max_time}, set {.code display_traj = FALSE},",
        "or raise {.code options(mabossgpu.memory_limit)}."
      )
    ))
  }
  stays <- result_table(x, "traces", needs)
  is_last <- c(diff(stays$trajectory) != 0 | diff(stays$condition) != 0, TRUE)
  stays$duration <- replace(c(stays$time[-1], NA), is_last, x$layout$max_time) - stays$time
  stays$time <- x$layout$elapsed + stays$time
  stays$path <- cumsum(is_last) - is_last + 1L
  stays
}
