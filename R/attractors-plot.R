#' Plot attractors or interventions
#'
#' `plot()` draws the [attractors of a model][model_attractors] or its [interventions()] as a heat
#' map. [ggplot2::autoplot()] makes the same plot without drawing it, for you to change or save.
#' Both need the package ggplot2.
#'
#' Attractors are rows, likeliest first, and the nodes in which they differ are columns. A node
#' *varies* if it oscillates or, where the attractor is not proven, is free in its trap space. If
#' there are more attractors than `top`, those that agree in the model's outputs make one row, and
#' their probabilities are added.
#'
#' Interventions are rows too, smallest first, and the nodes that they hold are columns.
#'
#' @param x,object A table of attractors or of interventions, or some of its rows.
#' @param show The names of the nodes to show, and to group many attractors by.
#' @param top The largest number of rows.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family exact analysis
#' @export
#' @examplesIf maboss_backends()$available[[3]] && requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_example("invasion")
#' plot(attractors(model, sample_count = 1e4, seed = 1))
#' plot(interventions(model, "Metastasis", seed = 1))
plot.mabossgpu_attractors <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_attractors(x, ...))
}

max_attractor_columns <- 50

#' @rdname plot.mabossgpu_attractors
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_attractors <- function(object, show = NULL, # nolint: object_name_linter.
                                          top = 25, ...) {
  found <- check_attractors(object)
  check_unused(...)
  top <- check_number(top, min = 1, whole = TRUE)
  check_installed("ggplot2", "draw plots")
  if (!is.null(show)) show <- check_among(unique(check_strings(show)), found$nodes, "model's nodes")
  table <- object[!is.na(object$attractor), ]
  if (nrow(table) == 0) abort("argument", "The table has no attractor, so there is none to plot.")
  spaces <- select_spaces(found$sets, found$nodes, table$attractor)
  by <- if (is.null(show)) found$outputs else show
  is_grouped <- nrow(table) > top && !length(by) %in% c(0, length(found$nodes))
  rows <- if (is_grouped) attractor_groups(table, spaces, found$nodes, by) else lone_rows(table)
  shown <- utils::head(order(-rows$prob), top)
  values <- unpack_spaces(select_spaces(spaces, found$nodes, rows$first[shown]), found$nodes)
  columns <- list(nodes = show)
  if (is.null(show)) columns <- telling_nodes(values, if (is_grouped) by else found$nodes, by)

  unsettled <- sum(object$prob[is.na(object$attractor)])
  add_caption(
    attractor_tiles(values[, columns$nodes, drop = FALSE], rows$label[shown], rows$prob[shown]),
    omission(length(shown), length(rows$prob), paste(rows$noun, "the likeliest", sep = ": ")),
    columns$notes, paste0(
      "Shares of ", counted(found$sample_count, "cell"), " at time ", found$max_time,
      if (unsettled > 0) paste0("; ", percent(unsettled), " were unsettled"), "."
    )
  )
}

# The rows of the plot: each one's `first` attractor in the `table`, its `label` and its `prob`.
lone_rows <- function(table) {
  list(
    first = seq_len(nrow(table)), prob = table$prob, noun = "attractors",
    label = paste0(table$attractor, ": ", table$type, ifelse(table$proven, "", ", not proven"))
  )
}

attractor_groups <- function(table, spaces, nodes, by) {
  mask <- pack_states(rbind(nodes %in% by))
  groups <- first_equal_spaces(lapply(spaces, `&`, mask), nodes)
  list(
    first = unique(groups), prob = sums_by(table$prob, groups), noun = "groups",
    label = vapply(sums_by(rep(1, nrow(table)), groups), counted, "", "attractor")
  )
}

# Which of `nodes` to show, `outputs` first, and `notes` on the others. Of many, they are those in
# which the rows of `values` differ or vary, and first one of each pattern.
telling_nodes <- function(values, nodes, outputs) {
  on <- colSums(values[, nodes, drop = FALSE])
  is_common <- on %in% c(0, nrow(values))
  if (all(is_common) || length(nodes) <= 20) is_common[] <- FALSE
  differing <- nodes[!is_common]
  is_repeated <- c(duplicated(values[, differing, drop = FALSE], MARGIN = 2))
  kept <- order(!differing %in% outputs, is_repeated)
  kept <- differing[sort(utils::head(kept, max_attractor_columns))]
  list(nodes = kept[order(!kept %in% outputs)], notes = c(
    omission(length(kept), length(differing), "nodes; choose others by `show`"),
    hidden_nodes_caption(on[is_common] > 0, nrow(values))
  ))
}

attractor_tiles <- function(values, labels, probs) {
  kinds <- c("on", "varies", "off")
  colours <- c(series_colours[c(1, 5)], "grey90")
  frame <- list2DF(list(
    row = c(row(values)), node = in_order(colnames(values)[col(values)], colnames(values)),
    value = in_order(kinds[match(values, c(TRUE, NA, FALSE))], kinds)
  ))
  labelled_tiles(frame, structure(colours, names = kinds), labels, percent(probs), "Probability")
}

# `frame` has `row`, a number, and the factors `node` and `value`. Rows have `labels` on the left,
# and on the right `figures` under a `title`.
labelled_tiles <- function(frame, colours, labels, figures, title) {
  columns <- nlevels(frame$node)
  is_roomy <- columns * (2 + max(nchar(levels(frame$node)))) <= 60
  new_plot(frame, ggplot2::aes(.data$node, .data$row, fill = .data$value)) +
    ggplot2::geom_tile(colour = "white", linewidth = 0.4) +
    ggplot2::scale_fill_manual(NULL, values = colours[names(colours) %in% frame$value]) +
    ggplot2::scale_y_reverse(
      NULL, breaks = seq_along(labels), labels = labels, expand = c(0, 0),
      sec.axis = ggplot2::dup_axis(name = title, labels = figures)
    ) +
    ggplot2::labs(x = NULL) + heatmap_theme(if (!is_roomy) columns, 1.3 * length(labels)) +
    ggplot2::theme(
      legend.position = "top",
      axis.title.y.right = ggplot2::element_text(size = 9, margin = ggplot2::margin(l = 8))
    )
}

#' @rdname plot.mabossgpu_attractors
#' @export
plot.mabossgpu_interventions <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_interventions(x, ...))
}

#' @rdname plot.mabossgpu_attractors
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_interventions <- function(object, top = 30, ...) { # nolint.
  check_unused(...)
  top <- check_number(top, min = 1, whole = TRUE)
  check_installed("ggplot2", "draw plots")
  lacking <- setdiff(c("condition", "off", "on", "unsettled"), names(object))
  if (length(lacking) > 0) abort("argument", "The table lacks the column{?s} {.val {lacking}}.")
  table <- utils::head(object, top)
  held <- parse_held(table, nrow(table), "x")
  if (length(held$row) == 0) {
    abort("argument", "No row of the table holds a node, so there is nothing to plot.")
  }
  nodes <- names(sort(-table(in_order(as.character(held$node)))))
  kinds <- c("held off", "held on", "left alone")
  values <- matrix(3L, nrow(table), length(nodes))
  values[cbind(held$row, match(held$node, nodes))] <- 1L + held$on
  frame <- list2DF(list(
    row = c(row(values)), node = in_order(nodes[col(values)], nodes),
    value = in_order(kinds[values], kinds)
  ))
  colours <- structure(c(series_colours[2:1], "grey94"), names = kinds)
  labels <- short_labels(table$condition)
  add_caption(
    labelled_tiles(frame, colours, labels, percent(table$unsettled), "Unsettled cells"),
    omission(nrow(table), nrow(object), "interventions: the first")
  )
}
