# The times at which something was done to the cells: joins of segments, and schedules.

mark_lines <- c("22", "11", "6212")

# The `time` and `mark` of each entry of a model's schedule from `start` until before `end`.
schedule_marks <- function(model, start, end) {
  entries <- model_facts(model)$schedule
  # A mutation wins over a schedule.
  is_due <- entries$time >= start & entries$time > 0 & entries$time < end &
    !entries$node %in% names(model$edits$held)
  entries <- lapply(entries, `[`, is_due)
  settings <- c("set off", "set on")[match(entries$prob, 0:1)]
  settings[is.na(settings)] <- paste("set on in", percent(entries$prob))[is.na(settings)]
  times <- unique(entries$time)
  list2DF(list(
    time = times, mark = join_by(paste(entries$node, settings), match(entries$time, times), "\n")
  ))
}

# Marks a plot of the time course of `x`, which is from select_whole_course().
with_time_marks <- function(plot, x, colour = "grey30") {
  segments <- segments_of(x)
  starts <- segment_starts(x)
  ends <- c(starts[-1], x$layout$elapsed + x$layout$max_time)
  schedule <- do.call(rbind, Map(schedule_marks, lapply(segments, `[[`, "model"), starts, ends))
  missing <- if (starts[[1]] > 0) {
    paste0("This was not recorded before time ", format(starts[[1]]), ".")
  }
  add_caption(plot + time_marks(schedule, starts[-1], colour), missing)
}

# Layers for a `schedule` from schedule_marks(), and for the times of `joins`.
time_marks <- function(schedule, joins = double(), colour = "grey30") {
  schedule <- schedule[order(schedule$time), ]
  kinds <- unique(schedule$mark)
  if (length(kinds) > length(mark_lines) || any(nchar(kinds) > 60)) {
    schedule$mark <- kinds <- "Scheduled"
  }
  marks <- rbind(list2DF(list(time = joins, mark = rep("Continued", length(joins)))), schedule)
  if (nrow(marks) == 0) return(NULL)
  lines <- c(Continued = "solid", structure(mark_lines[seq_along(kinds)], names = kinds))
  marks$mark <- in_order(marks$mark)
  list(
    ggplot2::geom_vline(
      ggplot2::aes(xintercept = .data$time, linetype = .data$mark), marks,
      colour = colour, linewidth = 0.45
    ),
    ggplot2::scale_linetype_manual(
      NULL, values = lines[levels(marks$mark)], guide = ggplot2::guide_legend(order = 9)
    )
  )
}
