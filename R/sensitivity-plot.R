#' Plot an analysis of uncertain parameters
#'
#' `plot()` draws the [sensitivity_bands()] or the [sensitivity_ranking()]. [ggplot2::autoplot()]
#' makes the same plot without drawing it. Both need the package ggplot2.
#'
#' @inheritParams plot.mabossgpu_result
#' @inheritParams sensitivity_bands
#' @param x,object An analysis from [maboss_sensitivity()].
#' @param type `"bands"` or `"ranking"`.
#' @param show The names of the nodes to show. By default those that the sets disagree on most.
#' @param top The largest number to show: of nodes for `"bands"` (9 by default), and of parameters
#'   for `"ranking"` (10).
#' @param time For `"ranking"`, one of the analysis's times; by default the last.
#' @inherit plot.mabossgpu_result return
#' @family graded and uncertain models
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_example("cellfate")
#' analysis <- maboss_sensitivity(model, n = 100, sdlog = 0.5, sample_count = 500, seed = 1)
#' plot(analysis)
#' plot(analysis, "ranking", show = "Survival")
plot.mabossgpu_sensitivity <- function(x, type = "bands", ...) {
  draw_plot(autoplot.mabossgpu_sensitivity(x, type, ...))
}

#' @rdname plot.mabossgpu_sensitivity
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_sensitivity <- function(object, type = "bands", # nolint: object_name_linter.
                                           show = NULL, top = NULL, time = NULL, level = 0.95,
                                           ...) {
  x <- check_sensitivity(object)
  check_unused(...)
  check_choice(type, c("bands", "ranking"))
  check_installed("ggplot2", "draw plots")
  plot <- if (type == "bands") {
    if (!is.null(time)) abort("argument", "{.arg time} is for the type {.val ranking}.")
    plot_bands(x, node_view(x, show, top, 9), check_level(level))
  } else {
    plot_ranking(narrow_analysis(x, time_number(x, time)), node_view(x, show, top, 10), level)
  }
  failed <- nrow(x$draws) - length(finished_sets(x))
  add_caption(plot, if (failed > 0) paste0("The solver failed in ", counted(failed, "set"), "."))
}

# Chooses the nodes that `view` asks for, or else the `top` that vary most between sets.
uncertain_nodes <- function(x, view, top) {
  spreads <- apply(x$levels[, , finished_sets(x), drop = FALSE], 1:2, stats::sd)
  choose_by_interest(view$show, top, colSums(spreads), "nodes: the least certain")
}

plot_bands <- function(x, view, level) {
  nodes <- uncertain_nodes(x, view, view$top)
  x <- narrow_analysis(x, nodes = nodes$shown)
  frame <- sensitivity_bands(x, level)
  frame[c("first", "third")] <- sensitivity_bands(x, 0.5)[c("low", "high")]
  frame$node <- in_order(frame$node)
  outcome <- if (is_continuous(x)) "Level" else "Probability"
  plot <- if (length(x$times) == 1) interval_plot(frame, outcome) else band_plot(x, frame, outcome)
  key <- sprintf(
    "The median, the middle half and the middle %s%% of %s.", format(100 * level),
    counted(length(finished_sets(x)), "set")
  )
  add_caption(plot, key, nodes$caption)
}

band_plot <- function(x, frame, outcome) {
  if (!is_continuous(x) && !x$discrete_time) {
    is_window <- frame$time < max(x$times)
    frame$time[is_window] <- frame$time[is_window] + x$time_tick / 2
  }
  colour <- series_colours[[1]]
  ribbon <- function(low, high) {
    edges <- ggplot2::aes(ymin = .data[[low]], ymax = .data[[high]])
    ggplot2::geom_ribbon(edges, fill = colour, alpha = 0.2)
  }
  new_plot(frame, ggplot2::aes(.data$time, .data$median)) +
    ribbon("low", "high") + ribbon("first", "third") +
    ggplot2::geom_line(colour = colour, linewidth = 0.7) + ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Time", y = outcome) + time_marks(schedule_marks(x$model, 0, max(x$times))) +
    if (nlevels(frame$node) > 9) small_panels("node") else ggplot2::facet_wrap("node")
}

interval_plot <- function(frame, outcome) {
  frame$node <- downwards(frame$node, levels(frame$node))
  bar <- function(low, high, width) {
    ends <- ggplot2::aes(xmin = .data[[low]], xmax = .data[[high]])
    ggplot2::geom_linerange(ends, colour = series_colours[[1]], linewidth = width)
  }
  new_plot(frame, ggplot2::aes(.data$median, .data$node)) +
    bar("low", "high", 0.5) + bar("first", "third", 2) + ggplot2::geom_point() +
    ggplot2::expand_limits(x = 0) + bar_theme(nlevels(frame$node)) +
    ggplot2::labs(x = paste(outcome, "at time", format(frame$time[[1]])), y = NULL)
}

# `x` has one time.
plot_ranking <- function(x, view, level) {
  nodes <- uncertain_nodes(x, view, top = 3)
  frame <- sensitivity_ranking(narrow_analysis(x, nodes = nodes$shown), level = level)
  constant <- unique(frame$node[is.na(frame$correlation)])
  constant <- setdiff(constant, frame$node[!is.na(frame$correlation)])
  frame <- frame[sequence(rle(frame$node)$lengths) <= view$top & !is.na(frame$correlation), ]
  if (nrow(frame) == 0) {
    abort("argument", c(
      "All sets agree on {.val {constant}} at time {x$times}, so no parameter matters there.",
      "Try another {.arg time}."
    ))
  }
  frame$node <- in_order(frame$node)
  # A parameter has a row of its own in each panel.
  frame$row <- downwards(seq_len(nrow(frame)))
  colours <- c(`FALSE` = series_colours[[1]], `TRUE` = series_colours[[2]])
  reach <- ceiling(10 * max(abs(c(frame$conf_low, frame$conf_high)))) / 10
  shown <- min(view$top, length(x$parameters))
  # Side by side, the names would leave the bars no room.
  rows <- min(3, nlevels(frame$node))
  plot <- new_plot(frame, ggplot2::aes(
    .data$correlation, .data$row, xmin = .data$conf_low, xmax = .data$conf_high
  )) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$correlation > 0), width = 0.7, orientation = "y") +
    ggplot2::geom_errorbar(width = 0.25, orientation = "y") +
    ggplot2::scale_fill_manual(values = colours, guide = "none") +
    ggplot2::scale_y_discrete(labels = structure(frame$parameter, names = seq_len(nrow(frame)))) +
    ggplot2::scale_x_continuous(limits = c(-reach, reach), breaks = -1:1 * reach) +
    ggplot2::facet_wrap("node", nrow = rows, scales = "free_y") + bar_theme((shown + 3) * rows) +
    ggplot2::labs(x = paste("Correlation at time", format(x$times)), y = NULL)
  add_caption(
    plot, omission(shown, length(x$parameters), "parameters: the strongest"), nodes$caption,
    if (length(constant) > 0) paste0("All sets agree on ", some_names(constant), ".")
  )
}
