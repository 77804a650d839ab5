#' Plot populations of interacting cells
#'
#' `plot()` draws a result of [popmaboss_run()]. [ggplot2::autoplot()] makes the same plot without
#' drawing it. Both need the package ggplot2.
#'
#' | `type` | Shows | Needs in `collect` |
#' |---|---|---|
#' | `"size"` | Growth curves: the mean number of cells, with its error band | |
#' | `"extinction"` | The chance of having died out | |
#' | `"composition"` | The cells in each output state, stacked | `"states"` |
#' | `"nodes"` | The share of cells in which each node is on | `"nodes"` |
#' | `"distribution"` | The distribution of sizes in the last window | `"sizes"` |
#' | `"custom"` | That of the model's `custom_pop_output` | |
#' | `"trajectories"` | The sizes of single populations | `"trajectories"` |
#'
#' Of many conditions, it shows the control and those whose final sizes differ most from it.
#'
#' @inheritParams plot.mabossgpu_result
#' @param x,object A result of [popmaboss_run()].
#' @param type What to show, from the table below.
#' @param show,top The nodes or states to show, or how many at most: by default 8.
#' @param max_conditions Without `conditions`, the largest number of them to show, or `Inf`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family populations
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' cells <- popmaboss_run(maboss_example("tumour"), sample_count = 100, seed = 1)
#' plot(cells)
#' plot(cells, "composition")
plot.mabossgpu_popmaboss <- function(x, type = "size", ...) {
  draw_plot(autoplot.mabossgpu_popmaboss(x, type, ...))
}

#' @rdname plot.mabossgpu_popmaboss
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_popmaboss <- function(object, type = "size", # nolint: object_name_linter.
                                         show = NULL, top = NULL, conditions = NULL, level = 0.95,
                                         max_conditions = 6, ...) {
  x <- check_popmaboss(object)
  check_unused(...)
  types <- list(
    size = plot_growth, extinction = plot_extinction, composition = plot_composition,
    nodes = plot_cell_shares, trajectories = plot_single_populations,
    distribution = function(x, view) plot_last_values(x, "size", "Cells"),
    custom = function(x, view) plot_last_values(x, "custom", "custom_pop_output")
  )
  draw <- types[[check_choice(type, names(types))]]
  check_installed("ggplot2", "draw plots")
  rows <- differing_populations(x, conditions, max_conditions)
  view <- list(
    show = if (!is.null(show)) unique(check_strings(show)), top = check_limit(top, 8),
    level = check_level(level)
  )
  add_caption(draw(select_populations(x, rows$shown), view), rows$caption)
}

differing_populations <- function(x, conditions, limit) {
  choice <- condition_view(x, conditions, NULL, NULL, check_limit(limit, 6, "max_conditions"))
  sizes <- final_sizes(x)$mean
  centre <- if (is.null(choice$reference)) mean(sizes) else sizes[[choice$reference]]
  choose_conditions(x, choice, abs(sizes - centre))
}

select_populations <- function(x, rows) {
  if (is.null(x$conditions)) return(x)
  x$tables$series <- lapply(x$tables$series, select_blocks, condition_count(x), rows)
  for (name in c(population_tallies, "changes")) {
    table <- x$tables[[name]]
    if (is.null(table)) next
    kept <- which(table$condition %in% rows)
    columns <- setdiff(names(table), "state_names")
    table[columns] <- select_rows(table[columns], x$model$nodes, kept)
    table$condition <- match(table$condition, rows)
    x$tables[[name]] <- table
  }
  x$conditions <- list2DF(list(condition = as_utf8(x$conditions$condition[rows])))
  x
}

# A line for each condition, from a `frame` with `time`, the column `y` and its interval.
population_curves <- function(x, frame, y, title) {
  frame <- by_condition(x, frame)
  courses <- if (is.null(x$conditions)) {
    list(course_band(frame), course_geom(frame, colour = series_colours[[1]]))
  } else if (nlevels(frame$condition) <= max_named_lines) {
    coloured_courses(frame, "condition")
  } else {
    crowded_courses(frame, wild_type_label)
  }
  new_plot(frame, ggplot2::aes(.data$time, .data[[y]])) + courses + ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Time", y = title)
}

with_population_marks <- function(plot, x) {
  plot + time_marks(schedule_marks(x$model, 0, x$layout$max_time))
}

plot_growth <- function(x, view) {
  frame <- at_window_middles(x, population_sizes(x))
  margin <- critical_value(view$level, window_freedom(x)) * frame$se
  margin[is.na(margin)] <- 0
  frame[c("conf_low", "conf_high")] <- list(pmax(0, frame$size - margin), frame$size + margin)
  with_population_marks(population_curves(x, frame, "size", "Mean number of cells"), x)
}

plot_extinction <- function(x, view) {
  frame <- at_window_middles(x, population_sizes(x))
  frame[c("prob", "se")] <- frame[c("extinct", "extinct_se")]
  frame <- with_interval(x, frame, view, window_freedom(x))
  with_population_marks(population_curves(x, frame, "prob", "Chance of having died out"), x)
}

plot_cell_shares <- function(x, view) {
  shares <- node_shares_of_cells(x)
  known <- list(prob = replace(shares$prob, is.na(shares$prob), 0))
  chosen <- choose_nodes(x, list(x), list(known), view)
  frame <- at_window_middles(x, node_frame(x, shares, window_times(x), chosen$nodes))
  frame <- frame[!is.na(frame$prob), ]
  # Each population holds many cells, so the interval is not that of a share of trajectories.
  frame <- with_interval(x, frame, view, window_freedom(x), Inf)
  plot <- course_plot(x, frame, "node", view) + ggplot2::labs(y = "Share of the cells")
  add_caption(with_population_marks(plot, x), chosen$caption)
}

plot_composition <- function(x, view) {
  table <- population_table(x, "states")
  nodes <- x$model$nodes
  distinct <- distinct_states(table$key, nodes)
  chosen <- choose_numbered_states(x, distinct$bits, distinct$id, table$mean, view)
  naming <- state_labels(chosen$states, nodes)
  layer <- match(distinct$id, chosen$shown, nomatch = length(chosen$shown) + 1)
  labels <- c(naming$labels, if (any(layer > length(chosen$shown))) "Other states")
  shape <- c(x$layout$window_count, length(labels), condition_count(x))
  places <- ((table$condition - 1) * shape[[2]] + layer - 1) * shape[[1]] + table$window
  counts <- list(count = group_sums(table$mean, as.integer(places), prod(shape)))
  frame <- grid_frame(x, list(time = window_times(x)), list(state = in_order(labels)), counts)
  colours <- c(utils::head(colours_for(length(chosen$shown)), length(chosen$shown)), "grey85")
  stack <- ggplot2::position_stack(reverse = TRUE)
  plot <- new_plot(
    by_condition(x, at_window_middles(x, frame)),
    ggplot2::aes(.data$time, .data$count, fill = .data$state)
  ) +
    (if (shape[[1]] > 1) ggplot2::geom_area else ggplot2::geom_col)(position = stack) +
    series_scale(labels, colours = colours) + condition_panels(x) +
    ggplot2::labs(x = "Time", y = "Mean number of cells")
  add_caption(with_state_key(with_population_marks(plot, x), naming), chosen$caption)
}

plot_last_values <- function(x, of, title) {
  frame <- population_probs(x, of)
  last <- utils::tail(window_times(x), 1)
  frame <- by_condition(x, frame[frame$time == last, ])
  width <- max(1, ceiling(diff(range(0, frame$value)) / 40))
  new_plot(frame, ggplot2::aes(.data$value, weight = .data$prob)) +
    ggplot2::geom_histogram(
      binwidth = width, boundary = -0.5, fill = series_colours[[1]], colour = "white",
      linewidth = 0.2
    ) +
    condition_panels(x) +
    ggplot2::labs(
      x = paste0(title, ", from time ", last, " to ", last + x$layout$time_tick), y = "Probability"
    )
}

plot_single_populations <- function(x, view) {
  frame <- by_condition(x, population_trajectories(x))
  path <- row_keys(frame[intersect(c("condition", "trajectory"), names(frame))])
  ends <- frame[!duplicated(path, fromLast = TRUE), ]
  ends$time <- rep(x$layout$max_time, nrow(ends))
  frame <- rbind(frame[!duplicated(path) | c(TRUE, diff(frame$size) != 0), ], ends)
  plot <- new_plot(frame, ggplot2::aes(.data$time, .data$size, group = .data$trajectory)) +
    ggplot2::geom_step(colour = series_colours[[1]], alpha = 0.6, linewidth = 0.35) +
    ggplot2::expand_limits(y = 0) + condition_panels(x) + ggplot2::labs(x = "Time", y = "Cells")
  with_population_marks(plot, x)
}
