# Plots of distances, clusters, graphs and single trajectories. See plot_types().

max_stacked_distances <- 12

# Stacked bars, or a heat map where there are more distances than colours to tell them by.
plot_hamming_distances <- function(x, view) {
  frame <- whole_course(x, function(segment) by_condition(segment, hamming_distances(segment)))
  if (max(frame$distance) >= max_stacked_distances) {
    seen <- range(frame$distance[frame$prob > 0])
    frame <- frame[frame$distance >= seen[[1]] & frame$distance <= seen[[2]], ]
    plot <- new_plot(frame, ggplot2::aes(.data$time, .data$distance, fill = .data$prob)) +
      time_tiles(frame) + ggplot2::coord_cartesian(expand = FALSE) +
      ggplot2::scale_fill_viridis_c(
        "Probability", option = "mako", direction = -1, trans = "sqrt"
      ) +
      ggplot2::labs(y = "Hamming distance")
  } else {
    frame$distance <- in_order(frame$distance)
    bars <- row_keys(frame[intersect(c("condition", "time"), names(frame))])
    frame$top <- stats::ave(frame$prob, bars, FUN = cumsum)
    plot <- new_plot(frame, ggplot2::aes(
      xmin = .data$time - .data$width / 2, xmax = .data$time + .data$width / 2,
      ymin = .data$top - .data$prob, ymax = .data$top, fill = .data$distance
    )) +
      ggplot2::geom_rect() + ggplot2::labs(y = "Probability") +
      ggplot2::scale_fill_viridis_d("Distance", guide = ggplot2::guide_legend(reverse = TRUE))
  }
  with_time_marks(plot + condition_panels(x) + ggplot2::labs(x = "Time"), x, series_colours[[2]])
}

max_plotted_clusters <- 6

plot_stationary_clusters <- function(x, view) {
  shares <- clustered_shares(x, NULL)
  frame <- by_condition(x, numbered_clusters(x, shares))
  cluster <- row_keys(frame[intersect(c("condition", "cluster"), names(frame))])
  # Clusters are numbered by size, so each condition gets its largest before any gets a second.
  clusters <- unique(cluster[order(frame$cluster)])
  largest <- sort(utils::head(clusters, max_plotted_clusters))
  frame$panel <- factor(cluster, largest, paste0(
    if (!is.null(x$conditions)) paste0(frame$condition[largest], "\n"),
    "Cluster ", frame$cluster[largest], "\n(", frame$cluster_size[largest], " traj.)"
  ))
  frame <- frame[!is.na(frame$panel), ]
  # Each cluster's commonest state comes first, so that no panel is empty.
  leaders <- order(-frame$prob)[!duplicated(frame$panel[order(-frame$prob)])]
  weight <- frame$prob + max_plotted_clusters * (seq_len(nrow(frame)) %in% leaders)
  chosen <- choose_numbered_states(x, shares$bits, frame$state, weight, view)
  frame <- frame[frame$state %in% chosen$shown, ]
  frame$state <- chosen$states[match(frame$state, chosen$shown)]
  naming <- state_labels(chosen$states, x$model$nodes)
  frame <- with_state_labels(frame, chosen$states, naming)
  # No allowance for unseen states (`samples = Inf`): a trajectory in one would be another cluster.
  frame <- with_interval(x, frame, view, frame$cluster_size - 1, samples = Inf)
  plot <- bar_plot(x, frame, "state", panels = length(largest)) +
    fitted_panels("panel", length(largest), drop = FALSE) + ggplot2::labs(x = "Share of the time")
  omitted <- omission(nlevels(frame$panel), length(clusters), "clusters: the largest")
  add_caption(with_state_key(plot, naming), omitted, chosen$caption)
}

# A circular layout, in complex coordinates. Each arrow is shifted to its right, so that a change
# and its reverse do not overlap.
plot_observed_graph <- function(x, view) {
  graph <- numbered_graph(x)
  edges <- by_condition(x, graph$edges)
  if (nrow(edges) == 0) abort("argument", "No node of the graph changed, so there is none to plot.")
  chosen <- choose_numbered_states(
    x, graph$bits, c(edges$from, edges$to), rep(edges$count, 2), view
  )
  edges <- edges[edges$from %in% chosen$shown & edges$to %in% chosen$shown, ]
  edges[c("from", "to")] <- lapply(edges[c("from", "to")], function(ends) {
    chosen$states[match(ends, chosen$shown)]
  })
  places <- walking_order(chosen$states, edges)
  point <- 1i * exp(-2i * pi * (match(chosen$states, places) - 1) / length(places))
  start <- point[match(edges$from, chosen$states)]
  way <- point[match(edges$to, chosen$states)] - start
  aside <- -1i * way / Mod(way)
  gap <- 0.07 * way / Mod(way)
  edges$start <- start + gap + 0.035 * aside
  edges$end <- start + way - gap + 0.035 * aside
  edges$note <- start + 1.7 * gap + 0.15 * way + 0.045 * aside
  edges <- with_coordinates(edges, c("start", "end", "note"))
  naming <- state_labels(chosen$states, x$model$nodes, longest = 45, width = 20)
  size <- if (condition_count(x) > 1) 2.2 else 3

  plot <- new_plot(edges, ggplot2::aes(.data$start_x, .data$start_y)) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$end_x, yend = .data$end_y, linewidth = .data$count),
      colour = series_colours[[1]], arrow = ggplot2::arrow(20, ggplot2::unit(2.5 * size, "pt"))
    ) +
    ggplot2::geom_label(
      ggplot2::aes(.data$note_x, .data$note_y, label = signif(.data$duration, 2)),
      size = 0.8 * size, label.size = NA, label.padding = ggplot2::unit(1, "pt"), na.rm = TRUE
    ) +
    circle_points(point, naming$labels, size) +
    ggplot2::scale_linewidth("Changes", range = c(0.2, size / 2), limits = c(0, NA)) +
    condition_panels(x) +
    ggplot2::theme(
      panel.grid = ggplot2::element_blank(), axis.text = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank()
    )
  add_caption(
    with_state_key(plot, naming), "An arrow's number is the mean time spent before that change.",
    chosen$caption
  )
}

# Labels stand outside the circle, where no arrow passes.
circle_points <- function(point, labels, size) {
  outward <- point / pmax(abs(Re(point)), abs(Im(point)))
  states <- with_coordinates(
    list2DF(list(label = labels, at = point, text = 1.08 * point, just = (1 + 1i - outward) / 2)),
    c("at", "text", "just")
  )
  lines <- max(lengths(strsplit(labels, "\n", fixed = TRUE)))
  list(
    ggplot2::geom_point(ggplot2::aes(.data$at_x, .data$at_y), states, size = 0.8 * size),
    ggplot2::geom_text(
      ggplot2::aes(
        .data$text_x, .data$text_y, label = .data$label, hjust = .data$just_x, vjust = .data$just_y
      ),
      states, size = size, lineheight = 0.9
    ),
    ggplot2::coord_cartesian(c(-1.7, 1.7), c(-1, 1) * (1.1 + 0.08 * lines), clip = "off")
  )
}

# Follows the commonest change that leads somewhere new, so that a cycle goes round the circle.
walking_order <- function(states, edges) {
  edges <- edges[order(-edges$count), ]
  walked <- states[[1]]
  while (length(walked) < length(states)) {
    onward <- edges$to[edges$from == walked[[length(walked)]]]
    walked <- c(walked, setdiff(c(onward, states), walked)[[1]])
  }
  walked
}

max_plotted_trajectories <- 4

plot_trajectories <- function(x, view) {
  spans <- joined_spans(do.call(rbind, lapply(segments_of(x), spans_on)))
  nodes <- x$model$nodes
  nodes <- nodes[sort(utils::head(order(-tabulate(spans$node, length(nodes))), view$top))]
  if (!is.null(view$show)) nodes <- check_among(view$show, x$model$nodes, "model's nodes")
  count <- min(max(x$tables$traces$trajectory), max_plotted_trajectories)
  panels <- paste("Trajectory", seq_len(count))
  spans <- spans[x$model$nodes[spans$node] %in% nodes & spans$trajectory <= count, ]
  spans$node <- downwards(x$model$nodes[spans$node], nodes)
  spans$panel <- in_order(panels[spans$trajectory], panels)
  axes <- expand.grid(panel = in_order(panels), node = downwards(nodes))
  axes$time <- segment_starts(x)[[1]]
  grid <- ggplot2::facet_wrap("panel", nrow = 1)
  if (!is.null(x$conditions)) {
    labels <- wrap_labels(x$conditions$condition, 28)
    spans$condition <- factor(spans$condition, seq_along(labels), labels)
    axes <- merge(axes, list2DF(list(condition = in_order(labels))))
    grid <- ggplot2::facet_grid(condition ~ panel)
  }
  plot <- new_plot(spans, ggplot2::aes(.data$time, .data$node)) +
    ggplot2::geom_blank(data = axes) +
    ggplot2::expand_limits(x = x$layout$elapsed + x$layout$max_time) +
    ggplot2::geom_tile(
      ggplot2::aes((.data$time + .data$end) / 2, width = .data$end - .data$time),
      height = 0.7, fill = series_colours[[1]]
    ) +
    grid + ggplot2::scale_x_continuous(n.breaks = 4) + ggplot2::labs(x = "Time", y = NULL) +
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = name_size(length(nodes) * condition_count(x), 250))
    )
  omitted <- omission(length(nodes), length(x$model$nodes), "nodes: those that flip most")
  add_caption(
    with_time_marks(plot, x), "A bar is the time for which a node is on.",
    if (is.null(view$show)) omitted
  )
}

# When nodes are on in the first trajectories: the numbers of the `condition`, `trajectory` and
# `node`, from `time` to `end`.
spans_on <- function(x) {
  stays <- traced_stays(x, "trajectories")
  rows <- which(stays$trajectory <= max_plotted_trajectories)
  on <- unpack_states(packed_rows(stays$bits, x$model$nodes, rows), x$model$nodes)
  path <- stays$path[rows]
  edges <- function(shift) {
    neighbour <- pmin(pmax(seq_along(rows) + shift, 1), length(rows))
    goes_on <- path[neighbour] == path & neighbour != seq_along(rows)
    unname(which(on & !(on[neighbour, , drop = FALSE] & goes_on), arr.ind = TRUE))
  }
  rises <- edges(-1)
  first <- rows[rises[, 1]]
  last <- rows[edges(1)[, 1]]
  list2DF(list(
    condition = stays$condition[first], trajectory = stays$trajectory[first], node = rises[, 2],
    time = stays$time[first], end = stays$time[last] + stays$duration[last]
  ))
}

# A node that stays on over a join has not flipped, so its spans become one.
joined_spans <- function(spans) {
  spans <- spans[order(spans$node, spans$condition, spans$trajectory, spans$time), ]
  keys <- row_keys(spans[c("node", "condition", "trajectory")])
  gaps <- spans$time - c(NA, spans$end)[seq_along(keys)]
  span <- cumsum(!duplicated(keys) | gaps > 1e-12 * spans$time)
  ends <- spans$end[!duplicated(span, fromLast = TRUE)]
  replace(spans[!duplicated(span), ], "end", list(ends))
}
