# Plots of events. See plot_types().

# The events that `view` asks for, or else the first few, with a `caption`.
choose_events <- function(x, view) {
  event_table(x, "event_order")
  events <- event_names(x)
  if (!is.null(view$show)) return(list(events = check_among(view$show, events, "events")))
  shown <- utils::head(events, view$top)
  list(events = shown, caption = omission(length(shown), length(events), "events: the first"))
}

# The rows of `frame` in whose `columns` are only `events`, which become factors.
among_events <- function(x, frame, events, columns = "event") {
  frame[columns] <- lapply(frame[columns], in_order, events)
  by_condition(x, frame[stats::complete.cases(frame[columns]), ])
}

plot_event_courses <- function(x, view) {
  chosen <- choose_events(x, view)
  frame <- with_interval(x, among_events(x, event_probs(x), chosen$events), view)
  plot <- course_plot(x, frame, "event", view) + ggplot2::expand_limits(x = x$layout$elapsed) +
    ggplot2::labs(y = "Share of cells that have had the event")
  schedule <- schedule_marks(x$model, x$layout$elapsed, x$layout$elapsed + x$layout$max_time)
  add_caption(plot + time_marks(schedule), chosen$caption)
}

plot_event_times <- function(x, view) {
  chosen <- choose_events(x, view)
  frame <- among_events(x, event_times(x), chosen$events)
  margin <- critical_value(view$level, if (is_exact(x)) Inf else window_freedom(x)) * frame$se
  frame[c("conf_low", "conf_high")] <- list(frame$mean - margin, frame$mean + margin)
  rows <- frame[[if (is.null(x$conditions)) "event" else "condition"]]
  frame$row <- downwards(rows, levels(rows))
  plot <- new_plot(frame, ggplot2::aes(.data$mean, .data$row)) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$conf_low, xmax = .data$conf_high), na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(shape = "Mean"), colour = series_colours[[1]], size = 2, na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(.data$median, shape = "Median"), colour = series_colours[[2]], na.rm = TRUE
    ) +
    ggplot2::geom_text(
      ggplot2::aes(Inf, label = percent(.data$prob)), hjust = 1, size = 2.7, colour = "grey30"
    ) +
    ggplot2::scale_shape_manual(
      NULL, values = c(Mean = 16, Median = 4),
      guide = ggplot2::guide_legend(override.aes = list(colour = series_colours[1:2]))
    ) +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(c(0.05, 0.3)), n.breaks = 4) +
    ggplot2::scale_y_discrete(labels = short_labels) +
    ggplot2::expand_limits(x = x$layout$elapsed) +
    ggplot2::labs(x = "Time of the event", y = NULL) +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = name_size(nlevels(rows)))) +
    if (!is.null(x$conditions)) ggplot2::facet_wrap("event", nrow = 1)
  shares <- paste0("Times are among the cells that have the event by time ", end_time(x), ".")
  add_caption(plot, paste(shares, "Their share is on the right."), chosen$caption)
}

plot_event_order <- function(x, view) {
  chosen <- choose_events(x, view)
  if (length(chosen$events) < 2) abort("argument", "An order needs at least two events.")
  frame <- among_events(x, event_order(x), chosen$events, c("first", "second"))
  frame$first <- downwards(frame$first, chosen$events)
  has_room <- length(chosen$events) * sqrt(condition_count(x)) <= 12
  plot <- new_plot(frame, ggplot2::aes(.data$second, .data$first, fill = .data$prob)) +
    ggplot2::geom_tile(colour = "white") + probability_fill("Share of cells") +
    heatmap_theme(length(chosen$events), length(chosen$events)) + condition_panels(x) +
    ggplot2::labs(x = "and this later or never", y = "This happened") +
    if (has_room) {
      ggplot2::geom_text(
        ggplot2::aes(label = percent(.data$prob)), size = 2.7,
        colour = ifelse(frame$prob > 0.35, "white", "black")
      )
    }
  add_caption(plot, chosen$caption)
}
