# Plots of time courses. See plot_types().

max_named_lines <- 12

plot_node_courses <- function(x, view) {
  nodes <- choose_course_nodes(x, view)
  frame <- whole_course(x, function(segment) with_band(segment, nodes$frame_of(segment), view))
  add_caption(with_time_marks(course_plot(x, frame, "node", view), x), nodes$caption)
}

plot_node_heatmap <- function(x, view) {
  nodes <- choose_course_nodes(x, view)
  frame <- whole_course(x, nodes$frame_of)
  plot <- course_heatmap(x, frame, "prob", !is.null(view$show)) + probability_fill()
  add_caption(with_time_marks(plot, x, series_colours[[2]]), nodes$caption)
}

# Gives a `caption`, and `frame_of(segment)`: the time courses of the chosen nodes.
choose_course_nodes <- function(x, view) {
  tables <- lapply(segments_of(x), result_table, "nodes", "nodes")
  chosen <- choose_nodes(x, segments_of(x), tables, view)
  list(caption = chosen$caption, frame_of = function(segment) {
    node_frame(segment, segment$tables$nodes, window_times(segment), chosen$nodes)
  })
}

plot_state_courses <- function(x, view) {
  segments <- segments_of(x)
  tables <- lapply(segments, result_table, "states", "states")
  peaks <- Map(peak_probs, tables, lapply(segments, `[[`, "layout"))
  bits <- do.call(c, lapply(tables, `[[`, "bits"))
  chosen <- choose_states(x, bits, unlist(peaks), view, condition_count(x) * length(segments))
  frame <- whole_course(x, function(segment) {
    table <- segment$tables$states
    rows <- rows_of_states(table$bits, x$model$nodes, chosen$bits)
    segment$tables$states <- select_states(table, x$model$nodes, rows)
    keys <- list(time = window_times(segment), state = chosen$states)
    with_band(segment, with_unseen_states(segment, state_probs(segment), keys), view)
  })
  naming <- state_labels(chosen$states, x$model$nodes)
  plot <- course_plot(x, with_state_labels(frame, chosen$states, naming), "state", view)
  add_caption(
    with_state_key(with_time_marks(plot, x), naming),
    chosen$caption, if (!is.null(chosen$caption)) sparse_states_caption(x, unlist(peaks))
  )
}

# Where each trajectory has states of its own, the likeliest are so by chance.
sparse_states_caption <- function(x, peaks) {
  samples <- x$layout$sample_count
  if (!is_exact(x) && isTRUE(samples > 1 && max(peaks) <= 1 / samples)) {
    "No state averages more than one trajectory. Plot the nodes, or choose fewer outputs."
  }
}

plot_entropies <- function(x, view) {
  frame <- whole_course(x, function(segment) {
    frame <- by_condition(segment, entropies(segment))
    keys <- frame[intersect(c("condition", "time"), names(frame))]
    both <- rbind(
      cbind(keys, entropy = "H, of the states", bits = frame$H, se = 0),
      cbind(keys, entropy = "TH, of the next flip", bits = frame$TH, se = frame$TH_se)
    )
    margin <- critical_value(view$level, window_freedom(segment)) * both$se
    cbind(both, conf_low = pmax(0, both$bits - margin), conf_high = both$bits + margin)
  })
  known <- frame[!is.na(frame$bits), ]
  known$entropy <- in_order(known$entropy)
  plot <- course_plot(x, known, "entropy", view, "bits") + ggplot2::labs(y = "Entropy (bits)")
  missing <- if (anyNA(frame$bits)) "H is missing: the states outgrew the memory limit."
  add_caption(with_time_marks(plot, x), missing)
}

# Joins `frame_of(segment)` for all segments of `x`, with `time` as it is drawn. Adds each window's
# `width`, and whether all conditions have it in common (`is_shared`).
whole_course <- function(x, frame_of) {
  segments <- segments_of(x)
  ends <- c(segment_starts(x)[-1], Inf)
  do.call(rbind, Map(segments, ends, f = function(segment, end) {
    frame <- at_window_middles(segment, frame_of(segment))
    # A continued population repeats the step that it takes up.
    if (inherits(x, "mabossgpu_population")) frame <- frame[frame$time < end, ]
    frame$width <- rep(segment$layout$time_tick, nrow(frame))
    frame$is_shared <- rep(isTRUE(segment[["is_shared"]]), nrow(frame))
    frame
  }))
}

# In continuous time a value is an average over its window, so it is drawn at the middle. A
# population's values are those of its steps.
at_window_middles <- function(x, frame) {
  is_averaged <- !x$layout$discrete_time && !inherits(x, "mabossgpu_population")
  if (is_averaged) frame$time <- frame$time + x$layout$time_tick / 2
  frame
}

# The column `y` in time, with a line for each level of the factor `series` and a panel for each
# condition. With `view$overlay`, or more levels than colours, it is the other way round.
course_plot <- function(x, frame, series, view, y = "prob") {
  plot <- new_plot(frame, ggplot2::aes(.data$time, .data[[y]])) + ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Time", y = "Probability")
  count <- nlevels(frame[[series]])
  if (count <= length(series_colours) && !isTRUE(view$overlay)) {
    panels <- condition_panels(x, nlevels(frame[["condition"]]))
    return(plot + coloured_courses(frame, series) + panels)
  }
  courses <- if (is.null(x$conditions)) {
    list(course_band(frame), course_geom(frame, colour = series_colours[[1]]))
  } else if (nlevels(frame$condition) <= max_named_lines) {
    overlaid_courses(frame)
  } else {
    crowded_courses(frame, view$reference)
  }
  plot + courses + series_panels(series, count)
}

series_panels <- function(series, count) {
  if (count > 9) return(small_panels(series))
  list(
    fitted_panels(series, facet_columns(count)),
    if (count > 2) ggplot2::scale_x_continuous(n.breaks = 4)
  )
}

course_geom <- function(frame, ..., linewidth = 0.7) {
  if (length(unique(frame$time)) == 1) return(ggplot2::geom_point(...))
  ggplot2::geom_line(..., linewidth = linewidth)
}

course_band <- function(frame, mapping = NULL, ...) {
  if (is.null(frame[["conf_low"]])) return(NULL)
  edges <- ggplot2::aes(ymin = .data$conf_low, ymax = .data$conf_high)
  edges[names(mapping)] <- mapping
  ggplot2::geom_ribbon(edges, ..., alpha = 0.2, show.legend = FALSE)
}

# `banded` are the rows that get a band.
coloured_courses <- function(frame, series, banded = NULL) {
  list(
    course_band(frame, ggplot2::aes(fill = .data[[series]]), data = banded),
    # The first series, such as a control, is drawn last, so that no other hides it.
    course_geom(
      frame, ggplot2::aes(colour = .data[[series]], group = -as.integer(.data[[series]]))
    ),
    series_scale(levels(frame[[series]]), series == "condition")
  )
}

# What all conditions have in common is drawn once, in grey.
overlaid_courses <- function(frame) {
  if (!any(frame[["is_shared"]])) return(coloured_courses(frame, "condition"))
  shared <- frame[frame$is_shared & as.integer(frame$condition) == 1, ]
  c(coloured_courses(frame, "condition", frame[!frame$is_shared, ]), list(
    course_band(shared, data = shared),
    course_geom(shared, data = shared, colour = "grey45", linewidth = 0.8)
  ))
}

# Too many conditions to tell apart: a thin line for each, and the `reference` on top.
crowded_courses <- function(frame, reference) {
  count <- nlevels(frame$condition)
  own <- frame[frame$condition %in% reference, ]
  list(
    course_geom(
      frame, ggplot2::aes(group = .data$condition), colour = series_colours[[1]],
      alpha = max(0.05, min(0.5, 3 / sqrt(count))), linewidth = 0.25
    ),
    if (nrow(own) > 0) course_geom(own, ggplot2::aes(colour = .data$condition), data = own),
    ggplot2::scale_colour_manual(NULL, values = series_colours[[2]]),
    ggplot2::labs(caption = paste0("A thin line for each of ", counted(count, "condition"), "."))
  )
}
