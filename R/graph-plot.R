#' Plot a state graph or a path
#'
#' `plot()` draws a small [state_graph()] or a [likeliest_path()]. [ggplot2::autoplot()] makes the
#' same plot without drawing it, for you to change or save. Both need the package ggplot2, and a
#' graph also igraph.
#'
#' In a graph, states stand in columns by how many nodes are on. So an arrow to the right turns a
#' node on, and one to the left turns one off. Its width is the flip's jump probability.
#' Up to 500 states can be drawn; for more, see [as.igraph()][as.igraph.mabossgpu_graph].
#'
#' A path shows when each node that flips is on, in the order of their first flips.
#'
#' @param x,object A state graph, or a path.
#' @param labels Whether to name the states. By default they are named if there are at most 40.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family exact analysis
#' @export
#' @examplesIf all(vapply(c("ggplot2", "igraph"), requireNamespace, NA, quietly = TRUE))
#' plot(state_graph(maboss_model("A: !B; B: !A; C: A & !C;")))
#' plot(likeliest_path(state_graph(maboss_example("cellcycle")), to = "Cdc20"))
plot.mabossgpu_graph <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_graph(x, ...))
}

max_plotted_states <- 500
max_labelled_states <- 40

#' @rdname plot.mabossgpu_graph
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_graph <- function(object, labels = NULL, ...) { # nolint: object_name_linter.
  recipe <- recipe_of(object)
  check_unused(...)
  check_installed("ggplot2", "draw plots")
  check_installed("igraph", "lay out a state graph")
  count <- facts_of(object)$states
  has_labels <- if (is.null(labels)) count <= max_labelled_states else check_flag(labels)
  if (count > max_plotted_states) {
    abort("limit", c(
      "The graph has {counted(count, 'state')}, and a plot can show {max_plotted_states}.",
      "Plot a {.fn likeliest_path}, or give the graph to {.fn igraph::as.igraph}."
    ))
  }
  edges <- list2DF(graph_edges(recipe)[c("from", "to", "jump_prob")])
  states <- drawn_states(object, recipe, edges)
  plot <- new_plot(states, ggplot2::aes(.data$x, .data$y)) + flip_arrows(edges, states) +
    state_points(states) + ggplot2::expand_limits(y = c(0, 1)) +
    ggplot2::scale_y_continuous(NULL, breaks = NULL) +
    ggplot2::scale_x_continuous(
      "Nodes that are on", breaks = unique(states$x), expand = ggplot2::expansion(add = 0.5)
    ) +
    ggplot2::theme(panel.grid = ggplot2::element_blank())
  if (!has_labels) return(plot)
  plot <- plot + ggplot2::geom_text(
    ggplot2::aes(label = .data$label), size = 2.6, vjust = 0, nudge_y = 0.025, lineheight = 0.85
  )
  always_on <- attr(states, "always_on")
  if (length(always_on) == 0) return(plot)
  add_caption(plot, paste0("Also on in all: ", some_names(always_on), "."))
}

# A row for each state: `x`, `y`, `label`, `attractor` and `is_initial`. The labels leave out the
# nodes in the attribute `always_on`.
drawn_states <- function(graph, recipe, edges) {
  ids <- seq_len(facts_of(graph)$states)
  states <- packed_states(graph, recipe, ids)
  on <- unpack_states(states$bits, graph$model$nodes)
  is_always_on <- colSums(on) == length(ids) & length(ids) > 1
  states$bits <- pack_states(on & !rep(is_always_on, each = length(ids)))
  names <- distinct_names(state_columns(graph, states))
  labels <- wrap_states(names, 24, lines = 3)
  if (anyDuplicated(labels)) labels <- wrap_states(names, 24, lines = Inf)
  x <- rowSums(on)
  frame <- list2DF(list(
    x = x, y = column_heights(x, edges), label = gsub(" --", ",", labels, fixed = TRUE),
    attractor = attractor_of_states(recipe, length(ids)), is_initial = ids <= facts_of(graph)$starts
  ))
  structure(frame, always_on = colnames(on)[is_always_on])
}

# Heights between 0 and 1 with few crossing arrows, by Sugiyama's layered layout.
column_heights <- function(columns, edges) {
  network <- igraph::make_graph(c(rbind(edges$from, edges$to)), n = length(columns))
  heights <- igraph::layout_with_sugiyama(network, layers = columns + 1)$layout[, 1]
  1 - (heights - min(heights) + 0.5) / (diff(range(heights)) + 1)
}

# A flip and its reverse are each shifted to their right, so that they do not overlap.
flip_arrows <- function(edges, states) {
  if (nrow(edges) == 0) return(NULL)
  place <- complex(real = states$x, imaginary = states$y)
  way <- place[edges$to] - place[edges$from]
  aside <- -0.005i * Re(way) * (paste(edges$from, edges$to) %in% paste(edges$to, edges$from))
  gap <- min(0.25, 0.02 * (1 + diff(range(states$x))))
  edges$start <- place[edges$from] + gap * way + aside
  edges$end <- place[edges$to] - gap * way + aside
  list(
    ggplot2::geom_segment(
      ggplot2::aes(
        .data$start_x, .data$start_y, xend = .data$end_x, yend = .data$end_y,
        linewidth = .data$jump_prob
      ),
      with_coordinates(edges, c("start", "end")), colour = "grey55",
      arrow = ggplot2::arrow(20, ggplot2::unit(6, "pt"))
    ),
    ggplot2::scale_linewidth("Probability", range = c(0.1, 0.7), limits = 0:1, breaks = c(0.1, 1))
  )
}

state_points <- function(states) {
  named <- min(max(states$attractor, na.rm = TRUE), 6)
  kinds <- c(paste("Attractor", seq_len(named)), "Other attractors", "Transient")
  colours <- structure(c(series_colours[seq_len(named)], "black", "grey75"), names = kinds)
  states$kind <- in_order(kinds[pmin(states$attractor, named + 1)], kinds)
  states$kind[is.na(states$kind)] <- "Transient"
  states$role <- ifelse(states$is_initial, "Initial state", "Later state")
  list(
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$kind, shape = .data$role), droplevels(states),
      size = if (nrow(states) > max_labelled_states) 1.8 else 3.2
    ),
    ggplot2::scale_colour_manual(NULL, values = colours[kinds %in% states$kind]),
    ggplot2::scale_shape_manual(NULL, values = c("Initial state" = 15, "Later state" = 16)),
    ggplot2::guides(
      colour = ggplot2::guide_legend(order = 1), shape = ggplot2::guide_legend(order = 2)
    )
  )
}

#' @rdname plot.mabossgpu_graph
#' @export
plot.mabossgpu_path <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_path(x, ...))
}

#' @rdname plot.mabossgpu_graph
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_path <- function(object, ...) { # nolint: object_name_linter.
  check_unused(...)
  check_installed("ggplot2", "draw plots")
  lacking <- setdiff(c("step", "flip", "state", "prob"), names(object))
  if (length(lacking) > 0) abort("argument", "The path lacks the column{?s} {.val {lacking}}.")
  nodes <- unique(object$flip[!is.na(object$flip)])
  if (length(nodes) == 0) abort("argument", "The path has no flips, so there is nothing to plot.")

  on <- strsplit(object$state, " -- ", fixed = TRUE)
  frame <- list2DF(list(
    step = rep(object$step, each = length(nodes)), node = downwards(rep(nodes, nrow(object))),
    on = in_order(unlist(lapply(on, function(names) nodes %in% names)), c(TRUE, FALSE))
  ))
  flips <- frame[which(frame$node == rep(object$flip, each = length(nodes))), ]
  marked <- object[unique(round(seq(1, nrow(object), length.out = 8))), ]
  probs <- sprintf("%.2g", marked$prob)
  plot <- new_plot(frame, ggplot2::aes(.data$step, .data$node)) + on_off_tiles() +
    ggplot2::geom_point(data = flips, shape = 21, fill = "white", size = 1.5) +
    ggplot2::scale_x_continuous(
      "Step", breaks = marked$step, expand = c(0, 0),
      sec.axis = ggplot2::dup_axis(name = "Probability of the path so far", labels = probs)
    ) +
    ggplot2::labs(y = NULL) + heatmap_theme(rows = length(nodes))
  steady <- setdiff(on[[1]], c(nodes, "<nil>"))
  add_caption(
    plot, "A dot marks the node that has just flipped.",
    if (length(steady) > 0) paste0("On throughout: ", some_names(steady), ".")
  )
}
