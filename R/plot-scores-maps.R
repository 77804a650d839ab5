# Scores of pairs of mutants and of doses. See score_plot_types().

plot_pairs <- function(scores, view) {
  singles <- function(rows) unique(c(rbind(scores$single_a[rows], scores$single_b[rows])))
  all <- unique(c(scores$single_a, scores$single_b))
  shown <- intersect(all, utils::head(singles(order(-scores$.effect)), max(2, view$top)))
  half <- scores[scores$single_a %in% shown & scores$single_b %in% shown, ]
  both <- rbind(half, half)
  both$.x <- in_order(c(half$single_a, half$single_b), shown)
  both$.y <- downwards(c(half$single_b, half$single_a), shown)
  plot <- score_heatmap(both, ".panel") + ggplot2::labs(x = NULL, y = NULL) +
    heatmap_theme(length(shown) * nlevels(both$.panel), length(shown) * 1.2)
  omitted <- omission(length(shown), length(all), "single mutants: those in the strongest pairs")
  add_caption(plot, omitted, missing_scores_caption(half))
}

given_drugs <- function(scores) {
  Filter(function(column) any(scores[[column]] > 0), dose_columns(scores))
}

is_dose_response <- function(scores, view) {
  scores <- with_drug_columns(scores)
  drugs <- given_drugs(scores)
  length(drugs) %in% 1:2 && !anyDuplicated(row_keys(scores[c(".panel", view$by, drugs)]))
}

plot_doses <- function(scores, view) {
  scores <- with_drug_columns(scores)
  drugs <- given_drugs(scores)
  titles <- paste("Dose of", edit_target(drugs))
  if (!is.null(view$by)) scores$.group <- in_order(scores[[view$by]])
  panels <- c(".panel", if (!is.null(view$by)) ".group")
  if (length(drugs) == 1) {
    plot <- new_plot(scores[!is.na(scores$estimate), ], ggplot2::aes(
      .data[[drugs]], .data$estimate, ymin = .data$conf_low, ymax = .data$conf_high
    )) +
      list(if (!anyNA(scores$conf_low[!is.na(scores$estimate)])) {
        ggplot2::geom_ribbon(fill = series_colours[[1]], alpha = 0.2)
      }) +
      ggplot2::geom_line(colour = series_colours[[1]], linewidth = 0.7) +
      ggplot2::facet_wrap(panels) + ggplot2::labs(x = titles, y = score_title(scores))
    return(add_caption(plot, missing_scores_caption(scores)))
  }
  # Factors space the doses evenly, as a doubling series needs.
  scores[c(".x", ".y")] <- lapply(scores[drugs], factor)
  some <- function(levels) levels[seq(1, length(levels), by = ceiling(length(levels) / 11))]
  short <- function(levels) signif(as.double(levels), 3)
  plot <- score_heatmap(scores, panels) +
    ggplot2::scale_x_discrete(titles[[1]], breaks = some, labels = short) +
    ggplot2::scale_y_discrete(titles[[2]], breaks = some, labels = short) +
    ggplot2::theme(panel.grid = ggplot2::element_blank())
  add_caption(plot, missing_scores_caption(scores))
}

# A heat map with a tile for each score, placed by `.x` and `.y`, and sized by the mapping `tiles`.
# A score whose interval includes no effect gets a dot or, in tiles too small for one, no colour.
score_heatmap <- function(scores, panels, tiles = ggplot2::aes(), has_dots = TRUE) {
  neutral <- unique(scores$.neutral)
  if (length(neutral) > 1) {
    abort("argument", c(
      "The measures {.val {unique(scores$measure)}} can't share a scale of colours.",
      "Plot the rows of one at a time."
    ))
  }
  is_unclear <- (scores$conf_low < neutral & scores$conf_high > neutral) %in% TRUE
  limits <- colour_limits(scores, neutral)
  scores$.fill <- pmin(pmax(scores$estimate, limits[[1]]), limits[[2]])
  if (!has_dots) scores$.fill[is_unclear] <- neutral
  plot <- new_plot(scores, ggplot2::aes(.data$.x, .data$.y, fill = .data$.fill)) +
    ggplot2::geom_tile(tiles) + score_fill(scores, neutral, limits) +
    ggplot2::geom_point(
      data = scores[is_unclear & has_dots, ], size = 0.1, colour = "grey50", show.legend = FALSE
    ) +
    ggplot2::facet_wrap(panels) + ggplot2::theme(aspect.ratio = 1)
  mark <- if (has_dots) "Dots" else "No colour"
  add_caption(plot, if (any(is_unclear)) paste0(mark, ": the interval includes ", neutral, "."))
}

# The ends of a colour bar, which always holds the `neutral` value. An index divides by an effect
# that may be small, so its few values outside 0 to 2 would take all the colour.
colour_limits <- function(scores, neutral) {
  limits <- range(scores$estimate, neutral, na.rm = TRUE)
  if (all(endsWith(scores$measure, "_index"))) limits <- pmin(pmax(limits, 0), 2)
  if (limits[[1]] == limits[[2]] && !is.na(neutral)) limits + c(-1, 1) else limits
}

score_fill <- function(scores, neutral, limits) {
  title <- sub(" (?=[(]|from|to )", "\n", score_title(scores), perl = TRUE)
  grey <- "grey70"
  if (is.na(neutral)) {
    return(ggplot2::scale_fill_viridis_c(title, option = "mako", direction = -1, na.value = grey))
  }
  ends <- range(scores$estimate, neutral, na.rm = TRUE)
  breaks <- neutral + pretty(limits - neutral)
  breaks <- breaks[breaks >= limits[[1]] & breaks <= limits[[2]]]
  labels <- paste0(
    format(breaks, trim = TRUE), ifelse(breaks == limits[[1]] & ends[[1]] < breaks, " or less", ""),
    ifelse(breaks == limits[[2]] & ends[[2]] > breaks, " or more", "")
  )
  ggplot2::scale_fill_gradient2(
    title, low = series_colours[[1]], mid = "grey96", high = series_colours[[2]],
    midpoint = neutral, na.value = grey, limits = limits, breaks = breaks, labels = labels
  )
}
