#' Plot a continuous solution
#'
#' `plot()` draws a solution. [ggplot2::autoplot()] makes the same plot without drawing it. Both
#' need the package ggplot2.
#'
#' | `type` | Shows | `top` |
#' |---|---|---|
#' | `"nodes"` | The levels of nodes in time | 8 |
#' | `"node_heatmap"` | The same as a heat map, for many nodes | 144 |
#' | `"final_nodes"` | The levels at the last time: bars, or for conditions a heat map | 40 |
#' | `"changes"` | How each condition changes those levels, as in a knock-down screen | 40 |
#'
#' @inheritParams plot.mabossgpu_result
#' @param x,object A solution from [maboss_ode()].
#' @param type What to show, from the table below. By default `"changes"` for more than six
#'   conditions, else `"nodes"`, or `"final_nodes"` if there is one time.
#' @param show The names of the nodes to show.
#' @param top Without `show`, the largest number of nodes to show: those that vary most. In a heat
#'   map of conditions it also limits those. The table has the defaults.
#' @param conditions The labels of the conditions to show. By default those that differ most from
#'   `reference`.
#' @param reference The label of the condition to compare with. By default the wild type or else the
#'   mean of all, and for `"changes"` the first.
#' @param max_conditions Without `conditions`, the largest number of them to show, or `Inf`.
#' @param overlay For `"nodes"`, `TRUE` gives each condition a colour in place of a panel.
#' @inherit plot.mabossgpu_result return
#' @family graded and uncertain models
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_example("cellfate")
#' model <- set_outputs(model, model_nodes(model)$node)
#' plot(maboss_ode(model, times = seq(0, 20, by = 0.1)))
#'
#' knockouts <- subset(mutant_conditions(model), on == "")
#' plot(maboss_ode(model, times = 50, knockouts))
plot.mabossgpu_ode <- function(x, type = NULL, ...) {
  draw_plot(autoplot.mabossgpu_ode(x, type, ...))
}

#' @rdname plot.mabossgpu_ode
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_ode <- function(object, type = NULL, # nolint: object_name_linter.
                                   show = NULL, top = NULL, conditions = NULL, reference = NULL,
                                   max_conditions = NULL, overlay = FALSE, ...) {
  x <- check_ode(object)
  check_unused(...)
  tops <- c(nodes = 8, node_heatmap = 144, final_nodes = 40, changes = 40)
  if (condition_count(x) > 1) tops[["node_heatmap"]] <- rows_per_column
  type <- if (is.null(type)) default_ode_plot(x, overlay) else check_choice(type, names(tops))
  check_overlay(x, overlay, type, "nodes")
  check_installed("ggplot2", "draw plots")
  view <- node_view(x, show, top, tops[[type]])
  is_final <- type %in% c("final_nodes", "changes")
  limit <- if (!is_final) 6 else if (is.null(top)) 30 else view$top
  choice <- condition_view(x, conditions, max_conditions, reference, limit)
  if (type == "changes") {
    if (is.null(reference)) choice$reference <- 1L
    return(plot_level_changes(x, view, choice))
  }
  times <- if (is_final) length(x$times) else TRUE
  rows <- choose_conditions(x, choice, level_distances(x, times, view$show, choice$reference))
  view[c("conditions", "overlay")] <- list(rows$shown, overlay)
  view$reference <- reference_label(x, choice)
  plot <- switch(type,
    nodes = plot_level_courses(x, view),
    node_heatmap = plot_level_heatmap(x, view),
    final_nodes = plot_last_levels(x, view)
  )
  add_caption(plot, rows$caption)
}

level_distances <- function(x, times, show, reference) {
  levels <- x$levels[times, if (is.null(show)) TRUE else show, , drop = FALSE]
  dense_distances(levels, condition_count(x), reference)
}

default_ode_plot <- function(x, overlay) {
  if (isTRUE(overlay)) return("nodes")
  if (condition_count(x) > 6) "changes" else if (length(x$times) > 1) "nodes" else "final_nodes"
}

# The `frame` of the levels in view at the times numbered `times`, and a `caption`.
levels_in_view <- function(x, view, times = seq_along(x$times)) {
  levels <- x$levels[times, , view$conditions, drop = FALSE]
  varies <- length(levels) > length(x$nodes)
  interest <- if (varies) apply(levels, 2, stats::sd, na.rm = TRUE) else c(levels)
  which <- if (varies) "nodes: those that vary most" else "nodes: the highest"
  nodes <- choose_by_interest(view$show, view$top, interest, which)
  keys <- list(
    time = x$times[times], node = in_order(x$nodes[nodes$shown]),
    condition = in_order(
      if (is.null(x$conditions)) "" else x$conditions$condition[view$conditions]
    )
  )
  frame <- cbind(expand.grid(keys), level = c(levels[, nodes$shown, ]))
  list(frame = frame, caption = c(nodes$caption, failure_caption(frame$level)))
}

failure_caption <- function(levels) {
  if (anyNA(levels)) "Levels are missing where the solver failed."
}

plot_level_courses <- function(x, view) {
  levels <- levels_in_view(x, view)
  frame <- levels$frame
  frame <- if (length(x$times) > 1) whole_lines(frame) else frame
  plot <- course_plot(x, frame[!is.na(frame$level), ], "node", view, "level")
  add_caption(plot + ggplot2::labs(y = "Level"), levels$caption)
}

# A condition that failed before its second time has no line.
whole_lines <- function(frame) {
  known <- stats::ave(as.double(!is.na(frame$level)), frame$condition, frame$node, FUN = sum)
  frame[known > 1, ]
}

level_fill <- function(levels) {
  ggplot2::scale_fill_viridis_c(
    "Level", limits = range(0, 1, levels, na.rm = TRUE), option = "mako", direction = -1,
    na.value = "grey70"
  )
}

plot_level_heatmap <- function(x, view) {
  levels <- levels_in_view(x, view)
  frame <- levels$frame
  if (is.null(x$conditions)) frame$condition <- NULL
  # Times may be uneven, so each tile reaches halfway to its neighbours.
  times <- x$times
  last <- length(times)
  edges <- c(times[[1]], (times[-1] + times[-last]) / 2, times[[last]])
  if (last == 1) edges <- edges + c(-0.5, 0.5)
  tile <- match(frame$time, times)
  frame$time <- (edges[tile] + edges[tile + 1]) / 2
  frame$width <- diff(edges)[tile]
  plot <- course_heatmap(x, frame, "level", !is.null(view$show)) + level_fill(frame$level)
  add_caption(plot, levels$caption)
}

plot_last_levels <- function(x, view) {
  levels <- levels_in_view(x, view, length(x$times))
  frame <- levels$frame
  if (!is.null(x$conditions)) {
    plot <- condition_heatmap(frame, "level", !is.null(view$show)) + level_fill(frame$level)
    return(add_caption(plot, paste0("At time ", format(max(x$times)), "."), levels$caption))
  }
  if (is.null(view$show)) frame$node <- longest_first(frame$node, frame$level)
  frame$node <- downwards(frame$node, levels(frame$node))
  plot <- new_plot(frame, ggplot2::aes(.data$level, .data$node)) +
    ggplot2::geom_col(fill = series_colours[[1]], width = 0.7, orientation = "y", na.rm = TRUE) +
    ggplot2::labs(x = paste("Level at time", format(max(x$times))), y = NULL) +
    bar_theme(nlevels(frame$node))
  add_caption(plot, levels$caption)
}

plot_level_changes <- function(x, view, choice) {
  if (condition_count(x) < 2) abort("argument", "Changes need at least two conditions to compare.")
  labels <- x$conditions$condition
  control <- choice$reference
  last <- matrix(x$levels[length(x$times), , ], length(x$nodes))
  changes <- last - last[, control]
  others <- seq_along(labels)[-control]
  rows <- list(shown = if (is.null(choice$asked)) others else choice$asked)
  if (is.null(choice$asked) && length(others) > choice$limit) {
    sizes <- level_distances(x, length(x$times), view$show, control)
    rows$shown <- utils::head(others[order(-sizes[others])], choice$limit)
    rows$caption <- omission(choice$limit, length(others), "conditions: the strongest")
  }
  changes <- changes[, rows$shown, drop = FALSE]
  moved <- rowSums(abs(changes), na.rm = TRUE)
  nodes <- choose_by_interest(view$show, view$top, moved, "nodes: those that change most")
  keys <- list(node = in_order(x$nodes[nodes$shown]), condition = in_order(labels[rows$shown]))
  frame <- cbind(expand.grid(keys), level = c(changes[nodes$shown, ]))
  # The solver's own error must not fill the scale.
  reach <- max(0.01, abs(frame$level), na.rm = TRUE)
  plot <- condition_heatmap(frame, "level", !is.null(view$show)) + ggplot2::scale_fill_gradient2(
    "Change\nin level", low = series_colours[[1]], mid = "grey96", high = series_colours[[2]],
    limits = c(-reach, reach), na.value = "grey70"
  )
  against <- sprintf('At time %s, against "%s".', format(max(x$times)), labels[[control]])
  add_caption(plot, against, rows$caption, nodes$caption, failure_caption(frame$level))
}
