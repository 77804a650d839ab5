#' Print and plot verdicts
#'
#' `print()` counts the verdicts and lists the rows; [as.data.frame()] has all their columns.
#' `plot()` draws each estimate with its interval, over a band for the range that was expected.
#' [ggplot2::autoplot()] makes the same plot without drawing it.
#'
#' @param x,object Verdicts from [maboss_validate()], or some rows of them.
#' @param top The largest number of rows to show. Failures are chosen first, and passes last.
#' @inheritParams plot.mabossgpu_result
#' @inherit plot.mabossgpu_result return
#' @family validation
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' known <- data.frame(
#'   off = c("p53", "NICD", "TWIST1"), phenotype = c("Apoptosis", "Metastasis", "EMT"),
#'   expect = c("down", "up", "< 10%")
#' )
#' plot(maboss_validate(maboss_example("invasion"), known, sample_count = 1000, seed = 1))
plot.mabossgpu_validation <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_validation(x, ...))
}

#' @rdname plot.mabossgpu_validation
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_validation <- function(object, top = 40, ...) { # nolint: object_name_linter.
  check_unused(...)
  lacking <- setdiff(shown_verdict_columns, names(object))
  if (length(lacking) > 0) abort("argument", "The verdicts lack the column{?s} {.val {lacking}}.")
  if (nrow(object) == 0) abort("argument", "There is no verdict to plot.")
  check_installed("ggplot2", "draw plots")
  shown <- shown_verdicts(object, top)
  names <- paste0(short_labels(shown$experiment, 40), ": ", short_labels(shown$read_out, 32))
  shown$place <- downwards(seq_along(names))
  shown$verdict <- in_order(shown$verdict, verdict_names)
  panels <- c("Difference from control", "Probability")
  shown$panel <- in_order(panels[1 + is.na(shown$control)], panels)
  frames <- data.frame(panel = in_order(panels[c(1, 2, 2)], panels), estimate = c(0, 0, 1))
  frames <- frames[frames$panel %in% shown$panel, ]
  is_prob <- is.na(shown$control)
  shown$expect_low[is_prob] <- pmax(0, shown$expect_low[is_prob])
  shown$expect_high[is_prob] <- pmin(1, shown$expect_high[is_prob])
  band <- ggplot2::aes(.data$expect_low, xend = .data$expect_high, yend = .data$place)
  plot <- new_plot(shown, ggplot2::aes(.data$estimate, .data$place, colour = .data$verdict)) +
    ggplot2::geom_segment(band, colour = "grey85", linewidth = min(5, 90 / nrow(shown))) +
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$estimate), frames, colour = "grey50") +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$conf_low, xmax = .data$conf_high), na.rm = TRUE, show.legend = FALSE
    ) +
    ggplot2::geom_point(ggplot2::aes(shape = .data$verdict), size = 2, na.rm = TRUE) +
    ggplot2::facet_grid(cols = ggplot2::vars(.data$panel), scales = "free_x") +
    ggplot2::scale_y_discrete(limits = levels(shown$place), labels = rev(names)) +
    ggplot2::scale_x_continuous(n.breaks = 4) +
    ggplot2::scale_colour_manual(NULL, values = by_verdict(series_colours[c(1, 2, 7)])) +
    ggplot2::scale_shape_manual(NULL, values = by_verdict(c(16, 17, 1))) +
    ggplot2::labs(x = NULL, y = NULL, title = verdict_counts(object$verdict)) +
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = name_size(nrow(shown))),
      legend.position = "bottom", strip.clip = "off"
    )
  omitted <- omission(nrow(shown), nrow(object), "rows: failures first")
  add_caption(plot, "Grey bands show what was expected.", omitted)
}

#' @rdname plot.mabossgpu_validation
#' @export
print.mabossgpu_validation <- function(x, top = 40, ...) {
  if (!all(shown_verdict_columns %in% names(x)) || nrow(x) == 0 || anyNA(x$row)) {
    print(as.data.frame(x), ...)
    return(invisible(x))
  }
  shown <- shown_verdicts(x, top)
  margins <- pmax(shown$conf_high - shown$estimate, shown$estimate - shown$conf_low)
  lines <- table_lines(
    list(
      row = shown$row, verdict = sub("fail", "FAIL", shown$verdict, fixed = TRUE),
      expect = shown$expect,
      estimate = sprintf(ifelse(is.na(shown$control), "%.3f", "%+.3f"), shown$estimate),
      `+/-` = sprintf("%.3f", margins)
    ),
    list(experiment = paste0(shown$experiment, ": ", shown$read_out))
  )
  omitted <- omission(nrow(shown), nrow(x), "rows: failures first")
  advice <- c(
    if ("unsure" %in% x$verdict) "A higher sample_count may settle the unsure rows.",
    if ("fail" %in% x$verdict) "rank_edits() looks for a rule that mends the failures."
  )
  print_sections(verdict_counts(x$verdict), lines, c(omitted, advice))
  invisible(x)
}

verdict_names <- c("pass", "fail", "unsure")
shown_verdict_columns <- c(
  "row", "condition", "phenotype", "time", "control", "expect", "expect_low", "expect_high",
  "estimate", "conf_low", "conf_high", "verdict"
)

by_verdict <- function(values) {
  structure(values, names = verdict_names)
}

verdict_counts <- function(verdicts) {
  counts <- table(factor(verdicts, verdict_names))
  paste0(counted(length(verdicts), "expectation"), ": ", toString(paste(counts, verdict_names)))
}

# At most `top` rows in their own order, with the texts `experiment` and `read_out`.
shown_verdicts <- function(x, top) {
  urgent <- order(match(x$verdict, c("fail", "unsure", "pass")))
  rows <- sort(utils::head(urgent, check_number(top, min = 1, whole = TRUE)))
  shown <- as.data.frame(x)[rows, shown_verdict_columns]
  has_control <- !shown$control %in% c(NA, wild_type_label)
  shown$experiment <- paste0(shown$condition, ifelse(has_control, paste(" vs", shown$control), ""))
  times <- if (length(unique(x$time)) > 1) paste(" at", as_text(shown$time))
  shown$read_out <- paste0(shown$phenotype, times)
  shown
}
