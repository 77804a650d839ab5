# What the plots share: their look, their captions and their intervals.

utils::globalVariables(".data")

# Okabe and Ito's colours, which colour-blind readers can tell apart.
series_colours <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"
)

colours_for <- function(count) {
  if (count <= length(series_colours)) series_colours else grDevices::hcl.colors(count)
}

new_plot <- function(data, mapping) {
  ggplot2::ggplot(data, mapping) +
    ggplot2::theme_minimal() +
    ggplot2::theme(
      plot.background = ggplot2::element_rect(fill = "white", colour = NA),
      panel.grid.minor = ggplot2::element_blank(), panel.spacing.x = ggplot2::unit(14, "pt"),
      plot.margin = ggplot2::margin(5.5, 12, 5.5, 5.5),
      plot.title.position = "plot", plot.caption.position = "plot",
      plot.caption = ggplot2::element_text(hjust = 0, colour = "grey30")
    )
}

add_caption <- function(plot, ...) {
  lines <- c(plot$labels$caption, strwrap(as.character(c(...)), 95))
  if (length(lines) == 0) plot else plot + ggplot2::labs(caption = paste(lines, collapse = "\n"))
}

omission <- function(shown, count, what) {
  if (shown < count) paste0("Showing ", shown, " of ", counted(count, several = what), ".")
}

# About two lines of `names`, whatever the width of the console.
some_names <- function(names, room = 150) {
  shown <- max(1, sum(cumsum(nchar(names) + 2) <= room))
  more <- if (shown < length(names)) paste(" and", length(names) - shown, "more")
  paste0(toString(names[seq_len(shown)]), more)
}

# Takes the middle out of long `labels`, unless that would make two of them alike.
short_labels <- function(labels, width = 44) {
  labels <- as.character(labels)
  ends <- substring(labels, nchar(labels) - width %/% 2 + 3)
  short <- ifelse(nchar(labels) > width, paste0(strtrim(labels, width %/% 2), "...", ends), labels)
  ifelse(short %in% short[duplicated(short)], labels, short)
}

wrap_labels <- function(labels, width) {
  lines <- strsplit(as.character(labels), "\n", fixed = TRUE)
  vapply(lines, function(own) paste(strwrap(own, width), collapse = "\n"), "")
}

# The width of a letter, as a share of the size of the text.
sign_width <- 0.62

# The size of text at which `count` names fit along an axis of `room` points.
name_size <- function(count, room = 290) {
  max(3.5, min(9, room / count))
}

# Sizes the labels of `rows` rows and `columns` columns; NULL is for a numeric x axis.
heatmap_theme <- function(columns = NULL, rows = 1) {
  ggplot2::theme(
    panel.grid = ggplot2::element_blank(),
    axis.text.x = if (is.null(columns)) {
      ggplot2::element_text()
    } else {
      ggplot2::element_text(size = name_size(columns, 420), angle = 90, hjust = 1, vjust = 0.5)
    },
    axis.text.y = ggplot2::element_text(size = name_size(rows))
  )
}

bar_theme <- function(bars) {
  ggplot2::theme(
    panel.grid.major.y = ggplot2::element_blank(),
    axis.text.y = ggplot2::element_text(size = name_size(bars))
  )
}

small_panels <- function(series) {
  list(
    ggplot2::facet_wrap(series),
    ggplot2::scale_y_continuous(n.breaks = 3), ggplot2::scale_x_continuous(n.breaks = 3),
    ggplot2::theme(text = ggplot2::element_text(size = 8))
  )
}

# The colours and the legend of some `labels`. Those of conditions are wrapped here.
series_scale <- function(labels, wraps = FALSE, colours = colours_for(length(labels))) {
  shown <- if (wraps) wrap_labels(labels, 26) else labels
  lines <- max(1, lengths(strsplit(shown, "\n", fixed = TRUE)))
  list(
    ggplot2::scale_colour_manual(
      NULL, values = colours, breaks = labels, labels = shown,
      aesthetics = c("colour", "fill"), guide = ggplot2::guide_legend(order = 1)
    ),
    if (lines > 1) {
      ggplot2::theme(
        legend.text = ggplot2::element_text(size = 7),
        legend.key.height = ggplot2::unit(8 * lines + 6, "pt")
      )
    }
  )
}

probability_fill <- function(title = "Probability") {
  ggplot2::scale_fill_viridis_c(title, limits = c(0, 1), option = "mako", direction = -1)
}

# For data with `on`, a factor of TRUE and FALSE.
on_off_tiles <- function(colour = series_colours[[1]]) {
  list(
    ggplot2::geom_tile(ggplot2::aes(fill = .data$on), colour = "white", linewidth = 0.4),
    ggplot2::scale_fill_manual(
      NULL, values = c(colour, "grey90"), labels = c("on", "off"), drop = FALSE
    )
  )
}

in_order <- function(names, levels = unique(names)) {
  factor(names, levels)
}

# A factor whose first level is drawn at the top of a vertical axis.
downwards <- function(names, levels = unique(names)) {
  factor(names, rev(levels))
}

# Nodes that are on early come first, so that waves of activity show as diagonals.
earliest_first <- function(frame, activity) {
  when <- rowsum(frame$time * activity, frame$node) / rowsum(activity, frame$node)
  levels(frame$node)[order(when)]
}

# Splits each complex column NAME into NAME_x and NAME_y.
with_coordinates <- function(frame, columns) {
  for (column in columns) {
    frame[paste0(column, c("_x", "_y"))] <- list(Re(frame[[column]]), Im(frame[[column]]))
    frame[[column]] <- NULL
  }
  frame
}

# Makes `condition` a factor, so that panels come in the order of the conditions.
by_condition <- function(x, frame) {
  if (!is.null(x$conditions)) frame$condition <- in_order(frame$condition, x$conditions$condition)
  frame
}

# A panel for each of `count` conditions. Panels with names on their vertical axis come `in_row`,
# so that they have the whole height.
condition_panels <- function(x, count = condition_count(x), in_row = FALSE) {
  if (is.null(x$conditions)) return(NULL)
  columns <- if (in_row && count <= 6) count else facet_columns(count)
  fitted_panels("condition", max(1, columns), drop = FALSE)
}

facet_columns <- function(count) {
  if (count <= 3) count else ceiling(sqrt(count))
}

# Panels in so many `columns`, with titles that fit them.
fitted_panels <- function(name, columns, ...) {
  size <- if (columns > 3) 6.5 else 8.8
  width <- max(12, floor(340 / columns / (sign_width * size)))
  labeller <- function(labels) lapply(labels, wrap_labels, width + 1)
  list(
    ggplot2::facet_wrap(name, ncol = columns, labeller = labeller, ...),
    ggplot2::theme(strip.text.x = ggplot2::element_text(size = size), strip.clip = "off"),
    if (columns > 3) ggplot2::theme(axis.text.x = ggplot2::element_text(size = 7))
  )
}

# Adds `conf_low` and `conf_high` to a frame of `prob` and `se`. The errors are from `samples`
# trajectories, and have `freedom` degrees of freedom. Where they are unknown the interval is empty.
with_interval <- function(x, frame, view, freedom = Inf, samples = x$layout$sample_count) {
  # A result from files may not say how many trajectories it had.
  if (is_exact(x) || anyNA(samples)) samples <- Inf
  interval <- wilson_interval(frame$prob, frame$se, samples, critical_value(view$level, freedom))
  frame[names(interval)] <- lapply(interval, function(end) ifelse(is.na(frame$se), frame$prob, end))
  frame
}

# Adds the error band of a time course.
with_band <- function(x, frame, view) {
  if (inherits(x, "mabossgpu_population")) return(with_population_band(x, frame, view))
  with_interval(x, frame, view, window_freedom(x))
}

# The errors of windows come from the spread between batches.
window_freedom <- function(x) {
  min(batch_count, x$layout$sample_count, na.rm = TRUE) - 1
}

# A table of states has no row where a state was not seen. This adds one, with the probability 0,
# for each combination of `keys` and condition that `frame` lacks.
with_unseen_states <- function(x, frame, keys) {
  keys$condition <- x$conditions$condition
  grid <- expand.grid(keys, KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE)
  ids <- row_keys(rbind(frame[names(grid)], grid))
  rows <- match(utils::tail(ids, nrow(grid)), utils::head(ids, nrow(frame)))
  grid$prob <- replace(frame$prob[rows], is.na(rows), 0)
  grid$se <- replace(frame$se[rows], is.na(rows), if (all(is.na(frame$se))) NA else 0)
  by_condition(x, grid)
}
