# Plots of where the trajectories ended. See plot_types().

plot_final_nodes <- function(x, view) {
  shares <- shares_of(x, result_table(x, "final_nodes", "final")$count)
  nodes <- choose_nodes(x, list(x), list(shares), view)
  frame <- node_frame(x, shares, NA, nodes$nodes)
  frame$time <- NULL
  if (is.null(x$conditions) || view$overlay) {
    if (is.null(view$show)) frame$node <- longest_first(frame$node, frame$prob)
    plot <- final_bars(x, with_interval(x, frame, view), "node", view)
  } else {
    plot <- condition_heatmap(frame, "prob", !is.null(view$show)) +
      probability_fill(paste0("Probability\nat time ", end_time(x)))
  }
  add_caption(plot, nodes$caption)
}

# Many bars are sorted by their length. A few keep the model's order, as in other plots.
longest_first <- function(names, lengths) {
  if (nlevels(names) <= length(series_colours)) return(names)
  in_order(names, levels(names)[order(-tapply(lengths, names, mean))])
}

# Gives the `frame` of the chosen final states in all conditions, their `naming` and a `caption`.
final_states_in_view <- function(x, view) {
  table <- result_table(x, "final_states", "final")
  nodes <- x$model$nodes
  totals <- table$count
  if (condition_count(x) > 1) {
    state <- first_equal_states(table$bits, nodes)
    totals <- group_sums(totals, state)[state]
  }
  chosen <- choose_states(x, table$bits, totals, view)
  shown <- select_rows(table, nodes, rows_of_states(table$bits, nodes, chosen$bits))
  frame <- with_unseen_states(x, count_frame(x, shown), list(state = chosen$states))
  naming <- state_labels(chosen$states, nodes)
  list(
    frame = with_state_labels(frame, chosen$states, naming), naming = naming,
    caption = chosen$caption
  )
}

plot_final_states <- function(x, view) {
  states <- final_states_in_view(x, view)
  plot <- final_bars(x, with_interval(x, states$frame, view), "state", view)
  add_caption(with_state_key(plot, states$naming), states$caption)
}

plot_stacked_states <- function(x, view) {
  states <- final_states_in_view(x, view)
  frame <- states$frame
  if (is.null(x$conditions)) frame$condition <- factor("")
  frame <- frame[c("condition", "state", "state_name", "prob")]
  labels <- levels(frame$state)
  shares <- value_matrix(frame, "prob", "condition", "state")
  rest <- 1 - rowSums(shares)
  if (any(rest > 1e-9)) {
    frame <- rbind(frame, data.frame(
      condition = levels(frame$condition), state = "Other states", state_name = NA,
      prob = pmax(0, rest)
    ))
  }
  likeliest <- max.col(shares, "first")
  sorted <- order(likeliest, -shares[cbind(seq_along(likeliest), likeliest)])
  frame$condition <- condition_rows(frame$condition, sorted)
  plot <- new_plot(frame, ggplot2::aes(.data$prob, .data$condition, fill = .data$state)) +
    ggplot2::geom_col(
      position = ggplot2::position_stack(reverse = TRUE), orientation = "y",
      width = if (length(rest) > max_named_rows) 1 else 0.8
    ) +
    series_scale(levels(frame$state), colours = c(
      utils::head(colours_for(length(labels)), length(labels)), "grey85"
    )) +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(c(0, 0.02)), labels = trimmed) +
    ggplot2::labs(x = paste("Probability at time", end_time(x))) +
    ggplot2::theme(panel.grid = ggplot2::element_blank()) +
    condition_axis(length(rest), if (is.null(states$naming$key)) 280 else 150)
  add_caption(with_state_key(plot, states$naming), states$caption)
}

final_bars <- function(x, frame, name, view) {
  plot <- bar_plot(x, frame, name, view$overlay) +
    ggplot2::labs(x = paste("Probability at time", end_time(x)))
  if (view$overlay) plot else plot + condition_panels(x, in_row = TRUE)
}

# Bars with intervals for the levels of the factor `name`; with `overlay`, one for each condition.
bar_plot <- function(x, frame, name, overlay = FALSE, panels = condition_count(x)) {
  frame[[name]] <- downwards(frame[[name]], levels(frame[[name]]))
  plot <- new_plot(frame, ggplot2::aes(
    .data$prob, .data[[name]], xmin = .data$conf_low, xmax = .data$conf_high
  ))
  position <- if (overlay) ggplot2::position_dodge(0.8) else "identity"
  bars <- if (overlay) {
    list(
      ggplot2::aes(group = -as.integer(.data$condition)),
      ggplot2::geom_col(
        ggplot2::aes(fill = .data$condition), position = position, width = 0.8, orientation = "y"
      ),
      series_scale(levels(frame$condition), wraps = TRUE)
    )
  } else {
    ggplot2::geom_col(fill = series_colours[[1]], width = 0.7, orientation = "y")
  }
  errors <- if (!is_exact(x)) {
    ggplot2::geom_errorbar(width = 0.25, linewidth = 0.35, position = position, orientation = "y")
  }
  plot + bars + errors + ggplot2::labs(y = NULL) +
    ggplot2::scale_x_continuous(n.breaks = if (overlay || panels == 1) 5 else 3, labels = trimmed) +
    bar_theme(nlevels(frame[[name]]))
}

# Numbers without trailing zeros, which would run together on the axes of narrow panels.
trimmed <- function(numbers) {
  format(numbers, drop0trailing = TRUE, trim = TRUE)
}

nodes_per_band <- 67

plot_fixed_points <- function(x, view) {
  table <- result_table(x, "fixed", "fixed")
  count <- length(table$count)
  if (count == 0) {
    abort("argument", c(
      paste0(
        "No trajectory", if (!is.null(x$conditions)) " of the conditions to show",
        " reached a fixed point, so there is none to plot."
      ),
      "The model may cycle, or need a larger {.code max_time}."
    ))
  }
  points <- commonest_states(x, table, view$top)
  on <- unpack_states(points$bits, x$model$nodes)
  common <- common_values(table$bits, x$model$nodes)
  nodes <- colnames(on)[is.na(common)]
  if (length(nodes) == 0) nodes <- colnames(on)
  telling <- nodes[telling_columns(on[, nodes, drop = FALSE], 2 * nodes_per_band)]
  omitted <- omission(length(telling), length(nodes), "nodes: enough to tell these points apart")
  hidden <- hidden_nodes_caption(common[!colnames(on) %in% nodes], count)
  nodes <- telling
  if (!is.null(view$show)) nodes <- check_among(view$show, colnames(on), "model's nodes")

  labels <- percent(points$count / x$layout$sample_count)
  if (!is.null(x$conditions)) {
    labels <- paste0(short_labels(x$conditions$condition, 30)[points$condition], ": ", labels)
  }
  rows <- seq_along(labels)
  frame <- list2DF(list(
    point = downwards(rep(rows, length(nodes))),
    node = in_order(rep(nodes, each = length(rows))), on = in_order(c(on[, nodes]), c(TRUE, FALSE))
  ))
  # Many nodes are set in bands, so that their names can be read.
  bands <- ceiling(length(nodes) / nodes_per_band)
  columns <- ceiling(length(nodes) / bands)
  frame$band <- (as.integer(frame$node) - 1) %/% columns + 1
  plot <- new_plot(frame, ggplot2::aes(.data$node, .data$point)) + on_off_tiles() +
    ggplot2::scale_y_discrete(labels = structure(labels, names = rows)) +
    ggplot2::facet_wrap("band", ncol = 1, scales = "free_x") +
    ggplot2::labs(x = NULL, y = "Fixed points") +
    heatmap_theme(columns, 1.7 * length(rows) * bands) +
    (if (columns > 40) flat_legend()) +
    ggplot2::theme(
      strip.text = ggplot2::element_blank(),
      aspect.ratio = if (8 * length(rows) < columns) 3 * length(rows) / columns
    )
  add_caption(
    plot, omission(length(rows), count, "fixed points: the likeliest"),
    if (is.null(view$show)) c(omitted, hidden)
  )
}

# By node, the value that it has in all the states `bits`, or else NA.
common_values <- function(bits, nodes) {
  bytes <- state_bytes(bits, nodes)
  values <- lapply(seq_len(nrow(bytes)), function(row) {
    as.raw(which(tabulate(as.integer(bytes[row, ]) + 1L, 256) > 0) - 1)
  })
  fold <- function(operator) {
    unpack_states(vapply(values, Reduce, raw(1), f = operator), nodes)[1, ]
  }
  always_on <- fold(`&`)
  replace(always_on, always_on != fold(`|`), NA)
}

hidden_nodes_caption <- function(on, count) {
  listing <- function(value, nodes) {
    among <- if (count > 1) paste(" in all", format(count, big.mark = ","))
    if (length(nodes) > 0) paste0(value, among, ": ", some_names(nodes, 65), ".")
  }
  c(listing("On", names(on)[on]), listing("Off", names(on)[!on]))
}
