#' Summarise a result
#'
#' `print()` shows how a run was made and where its outputs ended. `summary()` adds the likeliest
#' final states and fixed points.
#'
#' Both say what could mislead you: that more than 5% of the trajectories were still moving at
#' `max_time`, that a last, partial window was left out, or that a table outgrew the memory limit.
#'
#' @param x,object A result of [maboss_run()], [maboss_screen()] or [maboss_exact()].
#' @param ... Not used.
#' @return `print()` gives `x`, invisibly. `summary()` gives a list that prints as a report:
#'   * `heading` and `notes`: lines of text.
#'   * `moving`: for each condition, the share of trajectories that had not reached a fixed point.
#'   * `nodes`: as from [final_nodes()] or, if only time courses were collected, the last window of
#'     [node_probs()]. For a screen: each `node` with its `min`, `median` and `max`.
#'   * `states` and `fixed_points`: the first ten rows of [final_states()] and [fixed_points()], and
#'     `state_count` and `fixed_point_count`, their numbers of rows. Not for a screen.
#'   * `events`: the [event_times()]. Not for a screen.
#'
#'   What was not collected is `NULL`.
#' @family results
#' @export
#' @examples
#' result <- maboss_run(maboss_example("cellfate"), sample_count = 1000, max_time = 10, seed = 1)
#' result
#' summary(result)
summary.mabossgpu_result <- function(object, ...) {
  x <- check_result(object)
  is_run <- is.null(x$conditions)
  report <- list(
    heading = result_heading(x), notes = result_notes(x), moving = moving_shares(x),
    nodes = if (is_run) last_node_probs(x) else node_ranges(x), states = NULL, state_count = NULL,
    fixed_points = NULL, fixed_point_count = NULL,
    events = if (is_run && !is.null(event_names(x))) event_times(x)
  )
  if (is_run && has_table(x, "final_states", "final")) {
    report$states <- count_frame(x, commonest_states(x, x$tables$final_states, 10))
    report$state_count <- length(x$tables$final_states$count)
  }
  if (is_run && has_table(x, "fixed", "fixed")) {
    report$fixed_points <- count_frame(x, commonest_states(x, x$tables$fixed, 10))
    report$fixed_point_count <- length(x$tables$fixed$count)
  }
  structure(report, class = "mabossgpu_summary")
}

#' @rdname summary.mabossgpu_result
#' @export
print.mabossgpu_result <- function(x, ...) {
  check_result(x)
  nodes <- if (is.null(x$conditions)) node_lines(last_node_probs(x), 10) else condition_lines(x)
  events <- if (is.null(x$conditions) && !is.null(event_names(x))) event_lines(event_times(x))
  print_sections(result_heading(x), nodes, events, note_lines(result_notes(x)))
  invisible(x)
}

#' @export
print.mabossgpu_summary <- function(x, ...) {
  fixed <- x[["fixed_points"]]
  print_sections(
    x$heading, node_lines(x$nodes, limit = 100),
    share_lines("Final states", x[["states"]], x$state_count),
    if (identical(nrow(fixed), 0L)) "No trajectory reached a fixed point.",
    share_lines("Fixed points", fixed, x$fixed_point_count), event_lines(x[["events"]]),
    note_lines(x$notes)
  )
  invisible(x)
}

has_table <- function(x, name, needs = name) {
  needs %in% x$collect && !is.null(x$tables[[name]])
}

result_heading <- function(x) {
  layout <- x$layout
  title <- c(
    if (is_exact(x)) "An exact MaBoSS solution" else sample_title(x),
    if (layout$elapsed > 0) c("from time", format(layout$elapsed)),
    "to time", end_time(x), if (layout$discrete_time) "in discrete steps"
  )
  nodes <- c(counted(length(layout$is_output), "node"), counted(sum(layout$is_output), "output"))
  seed <- if (!is_exact(x)) sprintf("seed %.0f, ", x$info$seed)
  c(
    paste(title, collapse = " "),
    paste("Model:    ", toString(nodes)),
    paste("Collected:", toString(setdiff(x$collect, "final_batches"))),
    paste0("Computed:  ", seed, computed_on(x$info))
  )
}

sample_title <- function(x) {
  c(
    if (is.null(x$conditions)) "A MaBoSS run of" else "A MaBoSS screen of",
    if (!is.null(x$conditions)) paste0(counted(condition_count(x), "condition"), ", each with"),
    counted(x$layout$sample_count, "trajectory", "trajectories")
  )
}

end_time <- function(x) {
  format(x$layout$elapsed + x$layout$max_time)
}

last_node_probs <- function(x) {
  if (has_table(x, "final_nodes", "final")) return(final_nodes(x))
  if (!has_table(x, "nodes")) return(NULL)
  x$tables$nodes <- lapply(x$tables$nodes, last_windows, x, 1)
  x$layout$first_window <- x$layout$first_window + x$layout$window_count - 1
  x$layout$window_count <- 1
  node_probs(x)
}

# The last `count` windows of a `column` of time courses, as a matrix with a row for each window.
last_windows <- function(column, x, count) {
  windows <- x$layout$window_count
  ends <- seq_len(length(column) / windows) * windows
  matrix(column[rep(ends - count, each = count) + seq_len(count)], count)
}

node_ranges <- function(x) {
  nodes <- tracked_nodes(x)
  if (has_table(x, "final_nodes", "final")) {
    values <- x$tables$final_nodes$count
    total <- x$layout$sample_count
  } else if (has_table(x, "nodes")) {
    values <- last_windows(x$tables$nodes$prob, x, 1)
    total <- 1
  } else {
    return(NULL)
  }
  ranges <- vapply(seq_along(nodes), FUN.VALUE = double(3), function(node) {
    own <- values[sequence(condition_count(x), from = node, by = length(nodes))] / total
    c(min(own), stats::median(own), max(own))
  })
  list2DF(list(node = nodes, min = ranges[1, ], median = ranges[2, ], max = ranges[3, ]))
}

node_lines <- function(nodes, limit) {
  if (NROW(nodes) == 0) return(NULL)
  if (is.null(nodes[["prob"]])) {
    shown <- utils::head(nodes, limit)
    title <- listing_title("Last values over the conditions", nrow(shown), nrow(nodes), "first")
    return(c(title, table_lines(lapply(shown[-1], sprintf, fmt = "%.4f"), shown["node"])))
  }
  title <- if (is.null(nodes[["time"]])) "Nodes at the end" else "Nodes in the last window"
  rows <- if (nrow(nodes) > limit) order(-nodes$prob)[seq_len(limit)] else seq_len(nrow(nodes))
  share_lines(title, nodes[rows, c("node", "prob", "se")], nrow(nodes))
}

event_lines <- function(times) {
  if (is.null(times)) return(NULL)
  columns <- c(
    list(prob = sprintf("%.4f", times$prob)),
    lapply(times[c("mean", "median")], formatC, digits = 3, format = "fg")
  )
  c("Events: the share of cells that had each, and when", table_lines(columns, times["event"]))
}

condition_lines <- function(x) {
  nodes <- tracked_nodes(x)
  if (!has_table(x, "final_nodes", "final") || length(nodes) == 0) return(NULL)
  corner_lines("Nodes at the end", x$conditions$condition, nodes, function(node, rows) {
    shares_of(x, x$tables$final_nodes$count[node + (rows - 1) * length(nodes)])$prob
  })
}

# Prints a frame of a name, `prob` and `se`, to two significant digits of the smallest error.
share_lines <- function(title, shares, count) {
  if (NROW(shares) == 0) return(NULL)
  errors <- shares$se[which(shares$se > 0)]
  numbers <- if (length(errors) > 0) {
    digits <- min(1 - floor(log10(min(errors))), 10)
    lapply(shares[c("prob", "se")], formatC, format = "f", digits = digits)
  } else {
    is_rare <- shares$prob > 0 & shares$prob < 1e-4
    list(prob = sprintf(ifelse(is_rare, "%.2e", "%.6f"), shares$prob), se = format(shares$se))
  }
  c(listing_title(title, nrow(shares), count, "likeliest"), table_lines(numbers, shares[1]))
}
