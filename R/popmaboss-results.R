#' The cells of a population in time
#'
#' As for single cells, each value is an average over the window that begins at `time`, and then a
#' mean over all trajectories. A population that has died out counts as one of no cells.
#'
#' Besides these, [node_probs()] gives the share of all cells in which a node is on: a ratio of
#' means, which is `NA` once no cell is left. [trajectories()] gives a row for each change in a
#' single population: from `time` on, it has `count` cells in the output `state` and `size` in all.
#'
#' Errors come from the spread between batches of trajectories: 64 for sizes and nodes, and 16 for
#' states and distributions.
#'
#' @param x A result of [popmaboss_run()]; for `population_sizes()`, also of [maboss_population()].
#' @param of `"size"`, `"custom"` for the model's `custom_pop_output`, or `"population"` for whole
#'   populations by name. The first and last need `"sizes"` and `"populations"` in `collect`.
#' @return A data frame. With conditions, it begins with `condition` and their label columns.
#'   * `population_sizes()`: `time`, the mean `size` and its standard error `se`, the standard
#'     deviation `sd` of sizes, and the chance `extinct` of having no cells, with `extinct_se`. For
#'     [maboss_population()]: the `time` of each update, the `ratio` of the size to that at time 0,
#'     and its `se`.
#'   * `cell_counts()`: `time`, each output `state` that was seen, its mean `count` and `se`.
#'   * `population_probs()`: `time`, each `value` that was seen, its `prob` and `se`.
#' @family populations
#' @export
#' @examples
#' cells <- popmaboss_run(
#'   maboss_example("tumour"),
#'   sample_count = 100, seed = 1, collect = c("states", "sizes", "trajectories")
#' )
#' tail(population_sizes(cells))
#' tail(cell_counts(cells))
#' head(population_probs(cells))
#' head(trajectories(cells))
population_sizes <- function(x) {
  if (is_population_screen(x)) return(member_tables(x, population_sizes))
  if (!is_popmaboss(x)) return(list2DF(population_of(x)$sizes))
  series <- function(name, column = "mean") c(series_values(x, name, column))
  size <- series("size")
  variance <- series("square_low") + 2^27 * series("square_high") - size^2
  rows <- rep(seq_len(condition_count(x)), each = x$layout$window_count)
  result_frame(x, rows, list(
    time = rep(window_times(x), condition_count(x)), size = size, se = series("size", "se"),
    sd = sqrt(pmax(0, variance)), extinct = series("extinct"), extinct_se = series("extinct", "se")
  ))
}

#' @rdname population_sizes
#' @export
cell_counts <- function(x) {
  table <- population_table(x, "states")
  rows <- order(table$condition, table$window, -table$mean, method = "radix")
  result_frame(x, table$condition[rows], list(
    time = window_times(x)[table$window[rows]],
    state = state_names(packed_rows(table$key, x$model$nodes, rows), x$model$nodes),
    count = table$mean[rows], se = table$se[rows]
  ))
}

#' @rdname population_sizes
#' @export
population_probs <- function(x, of = "size") {
  tables <- c(size = "sizes", custom = "custom", population = "populations")
  table <- population_table(x, tables[[check_choice(of, names(tables))]])
  result_frame(x, table$condition, list(
    time = window_times(x)[table$window],
    value = if (of == "population") x$tables$population_names[table$key + 1] else table$key,
    prob = table$mean, se = table$se
  ))
}

population_table <- function(x, name, needs = name) {
  if (!needs %in% check_popmaboss(x)$collect) {
    if (name == "custom") abort("collect", "The model has no {.code custom_pop_output}.")
    abort("collect", c(
      "The run did not record this.", "Run it again with {.val {needs}} in {.arg collect}."
    ))
  }
  if (is.null(x$tables[[name]])) {
    abort_too_large("The run met too many different values to keep this table.")
  }
  x$tables[[name]]
}

# An array by window, series and condition. `series` are names or numbers. The window after the last
# is the instant max_time.
series_values <- function(x, series, column = "mean", windows = seq_len(x$layout$window_count)) {
  values <- check_popmaboss(x)$tables$series[[column]]
  rows <- x$layout$window_count + 1
  dim(values) <- c(rows, length(values) / rows / condition_count(x), condition_count(x))
  if (is.character(series)) series <- match(series, population_series)
  values[windows, series, , drop = FALSE]
}

# The columns of a result's table `nodes`.
node_shares_of_cells <- function(x) {
  population_table(x, "series", "nodes")
  series <- length(population_series) + seq_along(tracked_nodes(x))
  prob <- series_values(x, series) / series_values(x, rep("size", length(series)))
  list(prob = replace(c(prob), is.nan(prob), NA), se = c(series_values(x, series, "share_se")))
}

population_trajectories <- function(x) {
  changes <- population_table(x, "changes", "trajectories")
  changes$state <- changes$state_names[changes$state]
  result_frame(x, changes$condition, changes[c("trajectory", "time", "state", "count", "size")])
}

#' @export
print.mabossgpu_popmaboss <- function(x, ...) {
  layout <- check_popmaboss(x)$layout
  heading <- c(
    paste(collapse = " ", c(
      "A PopMaBoSS run of",
      if (!is.null(x$conditions)) paste0(counted(condition_count(x), "condition"), ", each with"),
      counted(layout$sample_count, "population"), "to time", end_time(x)
    )),
    paste("Collected:", toString(x$collect)),
    paste0(
      "Computed:  seed ", sprintf("%.0f", x$info$seed), ", ", counted(x$info$steps, "event"), ", ",
      computed_on(x$info)
    )
  )
  end <- layout$window_count + 1
  lost <- Filter(function(name) is.null(x$tables[[name]]), intersect(population_tallies, x$collect))
  print_sections(
    heading, final_size_lines(x, c(series_values(x, "extinct", windows = end))),
    note_lines(c(
      partial_window_note(x), sprintf('The table of "%s" outgrew the memory limit.', lost)
    ))
  )
  invisible(x)
}
