# Heat maps of nodes, in time or by condition, for sampled and for continuous results.

max_named_rows <- 60
rows_per_column <- 36

# The order that puts similar rows of a matrix next to each other, by Ward's clustering. Clusters,
# and the rows in each, are sorted by `key`.
clustered_order <- function(values, key) {
  if (nrow(values) < 3) return(order(key))
  values[is.na(values)] <- 0
  tree <- stats::hclust(stats::dist(values), "ward.D2")
  cluster <- stats::cutree(tree, min(8, ceiling(sqrt(nrow(values)))))
  order(stats::ave(key, cluster), cluster, key)
}

# Clustering takes memory in the square of the rows, and more rows than this blur into one anyway.
max_clustered_rows <- 2000

# The order of rows along their first principal component, with similar rows kept together.
similarity_order <- function(values) {
  values[is.na(values)] <- 0
  centred <- sweep(values, 2, colMeans(values))
  axis <- svd(centred, nu = 0, nv = 1)$v
  key <- -c(centred %*% (axis * sign(axis[[which.max(abs(axis))]])))
  if (nrow(values) > max_clustered_rows) order(key) else clustered_order(values, key)
}

# The column `value` of a long `frame` as a matrix, with a row for each level of the factor `rows`.
value_matrix <- function(frame, value, rows, columns) {
  keys <- row_keys(frame[intersect(columns, names(frame))])
  column <- match(keys, unique(keys))
  values <- matrix(NA_real_, nlevels(frame[[rows]]), max(column))
  values[cbind(as.integer(frame[[rows]]), column)] <- frame[[value]]
  values
}

# `frame` has `node`, the `value`, and the middle `time` and the `width` of each tile. Many nodes
# are set in several columns, so that their names can be read.
course_heatmap <- function(x, frame, value, keeps_order) {
  nodes <- levels(frame$node)
  is_many <- length(nodes) > rows_per_column
  if (!keeps_order && is_many) {
    values <- value_matrix(frame, value, "node", c("time", "condition"))
    nodes <- nodes[clustered_order(values, -rowMeans(values, na.rm = TRUE))]
  } else if (!keeps_order) {
    nodes <- earliest_first(frame, frame[[value]])
  }
  conditions <- length(unique(frame[["condition"]]))
  columns <- min(ceiling(length(nodes) / rows_per_column), max(1, 4 %/% max(1, conditions)))
  rows <- ceiling(length(nodes) / columns)
  frame$column <- (match(frame$node, nodes) - 1) %/% rows + 1
  frame$node <- downwards(frame$node, nodes)
  panels <- if (columns > 1) {
    folded_panels(conditions > 0, columns)
  } else {
    condition_panels(x, conditions, in_row = TRUE)
  }
  new_plot(frame, ggplot2::aes(.data$time, .data$node, fill = .data[[value]])) +
    time_tiles(frame) + panels +
    ggplot2::scale_x_continuous(
      expand = c(0, 0), n.breaks = if (columns * max(1, conditions) > 2) 3 else 5
    ) +
    ggplot2::labs(x = "Time", y = NULL) + heatmap_theme(rows = 1.05 * rows) +
    if (columns > 1 || conditions > 2) flat_legend()
}

folded_panels <- function(has_conditions, columns) {
  named_only <- function(labels) lapply(labels[1], function(names) wrap_labels(names, 20))
  list(
    ggplot2::facet_wrap(
      c(if (has_conditions) "condition", "column"), nrow = 1, scales = "free_y",
      labeller = named_only
    ),
    ggplot2::theme(panel.spacing.x = ggplot2::unit(6, "pt")),
    if (!has_conditions) ggplot2::theme(strip.text = ggplot2::element_blank())
  )
}

# A raster is smaller and has no seams, but needs evenly spaced times.
time_tiles <- function(frame) {
  times <- sort(unique(frame$time))
  steps <- c(diff(times), frame$width)
  is_even <- length(times) > 1 && all(abs(steps / steps[[1]] - 1) < 1e-6)
  if (is_even) ggplot2::geom_raster() else ggplot2::geom_tile(ggplot2::aes(width = .data$width))
}

# Leaves the whole width to the panels.
flat_legend <- function() {
  ggplot2::theme(
    legend.position = "top", legend.key.height = ggplot2::unit(8, "pt"),
    legend.title = ggplot2::element_text(size = 9, vjust = 1),
    legend.text = ggplot2::element_text(size = 7), legend.margin = ggplot2::margin(),
    legend.box.spacing = ggplot2::unit(4, "pt"), legend.key.width = ggplot2::unit(20, "pt")
  )
}

# `frame` has the factors `node` and `condition`, and the `value`.
condition_heatmap <- function(frame, value, keeps_order) {
  values <- value_matrix(frame, value, "condition", "node")
  nodes <- levels(frame$node)
  if (!keeps_order && length(nodes) > length(series_colours)) {
    by_node <- value_matrix(frame, value, "node", "condition")
    nodes <- nodes[clustered_order(by_node, -rowMeans(by_node, na.rm = TRUE))]
  }
  frame$node <- in_order(frame$node, nodes)
  frame$condition <- condition_rows(frame$condition, similarity_order(values))
  is_named <- nrow(values) <= max_named_rows
  fits_across <- sign_width * 9 * max(nchar(nodes)) * length(nodes) < 300
  new_plot(frame, ggplot2::aes(.data$node, .data$condition, fill = .data[[value]])) +
    (if (is_named) ggplot2::geom_tile(colour = "white") else ggplot2::geom_raster()) +
    ggplot2::labs(x = NULL) + heatmap_theme(if (!fits_across) 1.25 * length(nodes)) +
    condition_axis(nrow(values))
}

# Conditions for a vertical axis. Those that are too many to name come in the order `sorted`.
condition_rows <- function(conditions, sorted) {
  labels <- levels(conditions)
  downwards(conditions, if (length(labels) > max_named_rows) labels[sorted] else labels)
}

condition_axis <- function(count, room = 250) {
  if (count > max_named_rows) {
    title <- paste0(counted(count, "condition"), ", sorted")
    return(ggplot2::scale_y_discrete(title, breaks = NULL))
  }
  list(
    ggplot2::scale_y_discrete(NULL, labels = short_labels),
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = name_size(count, room)))
  )
}
