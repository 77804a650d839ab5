#' Plot a fit
#'
#' `plot()` draws the data against the fit, the chosen edges or the rates. [ggplot2::autoplot()]
#' makes the same plot without drawing it. Both need the package ggplot2.
#'
#' * `"data"`: for time courses, a panel for each read-out and treatment; for one time, a panel for
#'   each read-out and a row for each treatment.
#' * `"wiring"`: the prior network, as [plot.mabossgpu_model()] draws it, with the edges that the
#'   fit uses in bold.
#' * `"rates"`: the estimates with their intervals, the best determined first.
#'
#' @param x,object A fit from [maboss_fit()].
#' @param type `"data"`, `"wiring"` or `"rates"`.
#' @param show The names of the read-outs to show, or for `"rates"` of the rates. By default the
#'   first 8 read-outs, or 40 rates.
#' @param conditions For `"data"`, the labels of the treatments to show. By default the first 10, or
#'   50 if there is one time.
#' @param level For `"rates"`, the confidence level.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @inherit plot.mabossgpu_model return
#' @family fitting
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_model("node EGF {} ERK: EGF;")
#' data <- data.frame(EGF.istate = 1, time = 1:4, node = "ERK", value = c(0.41, 0.62, 0.79, 0.85))
#' plot(maboss_fit(model, data, rates = "ERK.up", seed = 1))
plot.mabossgpu_fit <- function(x, type = "data", ...) {
  draw_plot(autoplot.mabossgpu_fit(x, type, ...))
}

#' @rdname plot.mabossgpu_fit
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_fit <- function(object, type = "data", # nolint: object_name_linter.
                                   show = NULL, conditions = NULL, level = 0.95, ...) {
  fit <- check_fit(object)
  check_unused(...)
  check_choice(type, c("data", "wiring", "rates"))
  check_installed("ggplot2", "draw plots")
  if (!is.null(conditions) && type != "data") {
    abort("argument", "{.arg conditions} is for the type {.val data}.")
  }
  if (!is.null(show) && type == "wiring") abort("argument", "The wiring takes no {.arg show}.")
  switch(type,
    data = plot_fitted_data(fit, show, conditions),
    wiring = plot_fitted_wiring(fit),
    rates = plot_fitted_rates(fit, show, check_level(level))
  )
}

# The `names` that were asked for among `all`, or else the first `most`; `what` is a plural noun.
names_to_show <- function(names, all, most, what, arg) {
  if (is.null(names)) return(utils::head(all, most))
  check_among(unique(check_strings(names, arg)), all, what)
}

plot_fitted_data <- function(fit, show, conditions) {
  frame <- fit$rows
  frame$condition <- fit$labels[frame$treatment]
  has_courses <- length(unique(frame$time)) > 1
  nodes <- names_to_show(show, fit$scales$node, 8, "read-outs", "show")
  most <- if (has_courses) 10 else 50
  labels <- names_to_show(conditions, fit$labels, most, "treatments", "conditions")
  frame <- frame[frame$node %in% nodes & frame$condition %in% labels, ]
  if (nrow(frame) == 0) abort("argument", "Those treatments have none of those read-outs.")
  frame$node <- in_order(frame$node, nodes)
  frame$condition <- in_order(frame$condition, if (has_courses) labels else rev(labels))
  is_raw <- any(frame$value < -1 | frame$value > 2)
  plot <- if (has_courses) fitted_courses(frame, is_raw) else fitted_end_points(frame, is_raw)
  colours <- c(Measured = "grey25", Fitted = series_colours[[2]])
  add_caption(
    plot + ggplot2::scale_colour_manual(NULL, values = colours) +
      ggplot2::theme(legend.position = "bottom", legend.margin = ggplot2::margin()),
    omission(length(nodes), nrow(fit$scales), "read-outs"),
    omission(length(labels), length(fit$labels), "treatments")
  )
}

fitted_courses <- function(frame, is_raw) {
  fitted <- ggplot2::aes(y = .data$predicted, colour = "Fitted")
  series <- pair_ids(as.integer(frame$node), as.integer(frame$condition))
  is_lone <- stats::ave(frame$time, series, FUN = function(times) length(unique(times))) == 1
  size <- if (nlevels(frame$condition) > 5) 7 else 9
  new_plot(frame, ggplot2::aes(.data$time, .data$value)) +
    ggplot2::geom_point(ggplot2::aes(colour = "Measured"), size = size / 8) +
    ggplot2::geom_line(fitted, frame[!is_lone, ], linewidth = 0.6) +
    (if (any(is_lone)) ggplot2::geom_point(fitted, frame[is_lone, ], shape = 1)) +
    ggplot2::facet_grid(
      node ~ condition, scales = if (is_raw) "free_y" else "fixed",
      labeller = ggplot2::label_wrap_gen(max(10, 70 / nlevels(frame$condition)))
    ) +
    ggplot2::expand_limits(x = 0, y = if (is_raw) 0 else 0:1) +
    ggplot2::scale_x_continuous(n.breaks = 3) + ggplot2::scale_y_continuous(n.breaks = 3) +
    ggplot2::labs(x = "Time", y = NULL) +
    ggplot2::theme(
      strip.text.x = ggplot2::element_text(size = size),
      axis.text = ggplot2::element_text(size = size),
      strip.text.y = ggplot2::element_text(angle = 0, hjust = 0),
      panel.spacing.x = ggplot2::unit(size, "pt")
    )
}

fitted_end_points <- function(frame, is_raw) {
  misses <- ggplot2::aes(xend = .data$predicted, yend = .data$condition)
  new_plot(frame, ggplot2::aes(.data$value, .data$condition)) +
    ggplot2::geom_segment(misses, colour = "grey65") +
    ggplot2::geom_point(ggplot2::aes(.data$predicted, colour = "Fitted"), size = 2.2) +
    ggplot2::geom_point(ggplot2::aes(colour = "Measured"), size = 1) +
    ggplot2::facet_grid(. ~ node, scales = if (is_raw) "free_x" else "fixed") +
    ggplot2::expand_limits(x = if (is_raw) 0 else 0:1) +
    ggplot2::scale_x_continuous(n.breaks = 3, labels = as_text, expand = c(0.1, 0)) +
    ggplot2::labs(x = paste("Value at time", format(frame$time[[1]])), y = NULL) +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = name_size(nlevels(frame$condition))))
}

plot_fitted_wiring <- function(fit) {
  design <- fit$design
  facts <- model_nodes(design$model)
  inputs <- facts$node[are_inputs(facts)]
  edges <- acting_edges(design$model)
  edges <- edges[edges$from != edges$to | !edges$to %in% inputs, ]
  pairs <- function(edges) paste(edges$from, edges$to)
  is_chosen <- pairs(edges) %in% pairs(gate_edges(design$gates, fit$best$gates[, 1]))
  is_used <- edges$to %in% fit_live_nodes(fit) & (is_chosen | !edges$to %in% design$gates$nodes)
  edges$emphasis <- ifelse(is_used, 1, 0.1)
  role <- ifelse(facts$node %in% inputs, "Input", NA)
  role[facts$node %in% fit$scales$node] <- "Read-out"
  nodes <- list2DF(list(node = facts$node, role = factor(role, c("Input", "Read-out"))))
  add_caption(
    draw_wiring(edges, nodes),
    sprintf("The fit uses the bold edges: %d of %d.", sum(is_used), nrow(edges))
  )
}

plot_fitted_rates <- function(fit, show, level) {
  rates <- fit_rates(fit, level)
  if (nrow(rates) == 0) abort("argument", "This fit has no rates. Fit some with {.arg rates}.")
  ranking <- rates$parameter[order(rates$conf_high / rates$estimate)]
  shown <- names_to_show(show, ranking, 40, "fitted rates", "show")
  frame <- rates[match(shown, rates$parameter), ]
  frame$parameter <- downwards(frame$parameter)
  kinds <- c("Determined", "Not determined")
  frame$kind <- factor(kinds[2 - frame$determined %in% TRUE], kinds)
  # An open interval runs to the edge of the plot.
  ends <- range(frame$estimate) * c(1 / 10, 10)
  frame$conf_low <- pmax(frame$conf_low, ends[[1]])
  frame$conf_high <- pmin(frame$conf_high, ends[[2]])
  bars <- ggplot2::aes(xmin = .data$conf_low, xmax = .data$conf_high)
  colours <- structure(c(series_colours[[1]], "grey65"), names = kinds)
  plot <- new_plot(frame, ggplot2::aes(.data$estimate, .data$parameter, colour = .data$kind)) +
    ggplot2::geom_linerange(bars, na.rm = TRUE) + ggplot2::geom_point() + bar_theme(nrow(frame)) +
    ggplot2::scale_x_log10(limits = ends, expand = c(0, 0), labels = as_text) +
    ggplot2::scale_colour_manual(NULL, values = colours) +
    ggplot2::labs(x = sprintf("Estimate, with its %s%% interval", format(100 * level)), y = NULL) +
    ggplot2::theme(legend.position = "bottom")
  add_caption(plot, omission(nrow(frame), nrow(rates), "rates"))
}
