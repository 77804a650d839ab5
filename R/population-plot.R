#' Plot a population
#'
#' `plot()` draws a population's size, or its nodes or states step by step. [ggplot2::autoplot()]
#' makes the same plot without drawing it. Both need the package ggplot2.
#'
#' Error bands come from the spread between the chains, by Student's t. So one chain has none. A
#' continued population is drawn whole, with its joins marked.
#'
#' @param x,object A result of [maboss_population()].
#' @param type `"size"`, `"nodes"`, `"node_heatmap"` or `"states"`.
#' @param show,top The nodes or states to show, as in [plot.mabossgpu_result()].
#' @param conditions,max_conditions Which conditions to show, as in [plot.mabossgpu_popmaboss()].
#'   For a table of conditions, only the sizes can be drawn.
#' @param level The confidence level of the bands.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family populations
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_model(
#'   "node Division { rate_up = 0.5; } node Death { rate_up = 0.2; }",
#'   "Division.istate = 0; Death.istate = 0; max_time = 1; time_tick = 0.1;"
#' )
#' cells <- maboss_population(
#'   model,
#'   steps = 10, death = "Death", division = "Division", sample_count = 1000, seed = 1
#' )
#' plot(cells)
#' plot(cells, "nodes")
plot.mabossgpu_population <- function(x, type = "size", ...) {
  draw_plot(autoplot.mabossgpu_population(x, type, ...))
}

#' @rdname plot.mabossgpu_population
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_population <- function(object, type = "size", # nolint: object_name_linter.
                                          show = NULL, top = NULL, level = 0.95, ...) {
  x <- without_run_errors(object)
  check_unused(...)
  type <- check_choice(type, c("size", "nodes", "node_heatmap", "states"))
  check_installed("ggplot2", "draw plots")
  if (type == "size") {
    x$earlier <- lapply(x[["earlier"]], `[[`, "result")
    sizes <- do.call(rbind, lapply(segments_of(x), sizes_with_band, level))
    sizes <- sizes[!duplicated(sizes$time, fromLast = TRUE), ]
    return(with_time_marks(plot_population_sizes(sizes), x))
  }
  autoplot.mabossgpu_result(x, type, show, top, level = level)
}

#' @rdname plot.mabossgpu_population
#' @export
plot.mabossgpu_populations <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_populations(x, ...))
}

#' @rdname plot.mabossgpu_population
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_populations <- function(object, # nolint: object_name_linter.
                                           conditions = NULL, max_conditions = 6, level = 0.95,
                                           ...) {
  check_unused(...)
  check_installed("ggplot2", "draw plots")
  rows <- differing_populations(object, conditions, max_conditions)
  sizes <- member_tables(object, function(x) sizes_with_band(x, level), rows$shown)
  shown <- list(conditions = list(condition = unique(sizes$condition)))
  plot <- population_curves(shown, sizes, "ratio", "Population size, relative to time 0")
  add_caption(plot, rows$caption)
}

# with_band() for a population, whose chains are fewer than a run's batches, and unequal in size.
with_population_band <- function(x, frame, view) {
  chains <- population_of(x)$effective_chains[match(frame$time, window_times(x))]
  with_interval(x, frame, view, chains - 1, chains * x$layout$sample_count)
}

sizes_with_band <- function(x, level) {
  sizes <- population_sizes(x)
  t <- critical_value(check_level(level), length(population_of(x)$stages) - 1)
  # Errors in growth multiply, so the interval is symmetric in the logarithm.
  factor <- exp(t * sizes$se / sizes$ratio)
  factor[is.na(factor)] <- 1
  sizes[c("conf_low", "conf_high")] <- list(sizes$ratio / factor, sizes$ratio * factor)
  sizes
}

plot_population_sizes <- function(sizes) {
  colour <- series_colours[[1]]
  new_plot(sizes, ggplot2::aes(.data$time, .data$ratio)) +
    ggplot2::geom_hline(yintercept = 1, colour = "grey60", linetype = "dashed") +
    list(
      if (nrow(sizes) > 1) ggplot2::geom_line(colour = colour, linewidth = 0.7),
      if (nrow(sizes) <= 30) ggplot2::geom_point(colour = colour),
      ggplot2::geom_ribbon(
        ggplot2::aes(ymin = .data$conf_low, ymax = .data$conf_high), fill = colour, alpha = 0.2
      )
    ) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Time", y = "Population size, relative to time 0")
}
