# Scores of a panel of drugs, from dose_grid(order =). See score_plot_types().

panel_columns <- c("drug_a", "dose_a", "drug_b", "dose_b")

is_panel <- function(scores) {
  all(panel_columns %in% names(scores))
}

# Panels that were bound together, as of several cell lines, must be told apart by `by`.
is_one_panel <- function(scores, view) {
  is_panel(scores) && !anyDuplicated(row_keys(scores[c(".panel", view$by, panel_columns)]))
}

split_by <- function(scores, by) {
  if (!is.null(by)) scores$.panel <- in_order(paste0(scores$.panel, ", ", scores[[by]]))
  scores
}

has_single_drugs <- function(scores, view) {
  is_one_panel(scores, view) && any(!is.na(scores$drug_a) & is.na(scores$drug_b))
}

has_drug_pairs <- function(scores, view) {
  is_one_panel(scores, view) && !all(is.na(scores$drug_b))
}

# Gives the rows of one drug, or of one pair, a column DRUG.dose for each drug, as a grid has.
with_drug_columns <- function(scores) {
  if (!is_panel(scores)) return(scores)
  drugs <- setdiff(c(scores$drug_a, scores$drug_b), NA)
  if (length(drugs) != 1 + any(!is.na(scores$drug_b))) return(scores)
  for (drug in drugs) {
    scores[[paste0(drug, ".dose")]] <-
      scores$dose_a * (scores$drug_a %in% drug) + scores$dose_b * (scores$drug_b %in% drug)
  }
  scores
}

plot_responses <- function(scores, view) {
  scores <- split_by(scores, view$by)
  singles <- scores_at(scores, !is.na(scores$drug_a) & is.na(scores$drug_b))
  drugs <- unique(singles$drug_a[order(-singles$.effect)])
  shown <- utils::head(drugs, view$top)
  # Each curve starts from the untreated row.
  untreated <- which(is.na(scores$drug_a))
  starts <- scores_at(scores, rep(untreated, length(shown)))
  starts$drug_a <- rep(shown, each = length(untreated))
  curves <- rbind(starts, singles[singles$drug_a %in% shown, ])
  curves <- curves[!is.na(curves$estimate), ]
  if (nrow(curves) == 0) {
    abort("argument", "There is no score to plot. {missing_scores_caption(singles)}")
  }
  curves$.drug <- in_order(curves$drug_a, shown)
  series <- nlevels(curves$.panel)
  plot <- new_plot(curves, ggplot2::aes(
    .data$dose_a, .data$estimate, ymin = .data$conf_low, ymax = .data$conf_high,
    colour = .data$.panel, fill = .data$.panel
  )) +
    ggplot2::geom_hline(yintercept = setdiff(curves$.neutral, NA), colour = "grey60") +
    list(if (!anyNA(curves$conf_low)) ggplot2::geom_ribbon(colour = NA, alpha = 0.2)) +
    list(if (anyDuplicated(curves[c(".drug", ".panel")])) ggplot2::geom_line(linewidth = 0.6)) +
    ggplot2::geom_point(size = 0.8) +
    ggplot2::scale_colour_manual(
      NULL, values = colours_for(series), aesthetics = c("colour", "fill"),
      guide = if (series > 1) "legend" else "none"
    ) +
    ggplot2::scale_x_continuous("Dose", n.breaks = 3, labels = as_text) +
    ggplot2::facet_wrap(".drug", labeller = ggplot2::label_wrap_gen(18)) +
    ggplot2::labs(y = score_title(curves), subtitle = if (series == 1) levels(curves$.panel)) +
    ggplot2::theme(legend.position = "top")
  omitted <- omission(length(shown), length(drugs), "drugs: the largest effects")
  add_caption(plot, omitted, missing_scores_caption(singles))
}

# A symmetric matrix with a block for each pair of drugs, and in it a tile for each pair of doses.
plot_drug_matrix <- function(scores, view) {
  pairs <- split_by(scores_at(scores, !is.na(scores$drug_b)), view$by)
  # By the near end of the interval, since an index of two weak drugs is mostly noise.
  margin <- pmax(pairs$conf_low - pairs$.neutral, pairs$.neutral - pairs$conf_high)
  strongest <- order(-margin, -pairs$.effect)
  drugs <- unique(c(rbind(pairs$drug_a[strongest], pairs$drug_b[strongest])))
  shown <- utils::head(drugs, max(2, view$top))
  half <- scores_at(pairs, pairs$drug_a %in% shown & pairs$drug_b %in% shown)
  both <- rbind(half, half)
  x <- dose_tiles(match(c(half$drug_a, half$drug_b), shown), c(half$dose_a, half$dose_b))
  y <- lapply(x, `[`, c(nrow(half) + seq_len(nrow(half)), seq_len(nrow(half))))
  both$.x <- x$block + x$offset
  both$.y <- y$offset - y$block
  both[c(".width", ".height")] <- list(x$size, y$size)
  blocks <- seq_along(shown)
  is_divided <- any(x$offset != 0)
  tiles <- ggplot2::aes(width = .data$.width, height = .data$.height)
  plot <- score_heatmap(both, ".panel", tiles, has_dots = !is_divided) +
    ggplot2::scale_x_continuous(NULL, blocks, labels = shown, expand = c(0, 0.05)) +
    ggplot2::scale_y_continuous(NULL, -blocks, labels = shown, expand = c(0, 0.05)) +
    heatmap_theme(length(shown) * nlevels(both$.panel), length(shown) * 1.2)
  omitted <- omission(length(shown), length(drugs), "drugs: those in the strongest pairs")
  add_caption(plot, doses_caption(half, is_divided), omitted, missing_scores_caption(half))
}

# Each drug's `block` is shared evenly among its doses, which get an `offset` from its middle and a
# `size`. A gap is left between blocks.
dose_tiles <- function(block, dose) {
  rank <- stats::ave(dose, block, FUN = function(doses) match(doses, sort(unique(doses))))
  count <- stats::ave(rank, block, FUN = max)
  size <- 0.92 / count
  list(block = block, offset = (rank - (count + 1) / 2) * size, size = size)
}

doses_caption <- function(pairs, is_divided) {
  doses <- signif(range(pairs$dose_a, pairs$dose_b), 3)
  if (is_divided) {
    paste("In each block, doses from", doses[[1]], "to", doses[[2]], "rise rightwards and upwards.")
  } else if (doses[[1]] == doses[[2]]) {
    paste0("Each drug has the dose ", doses[[1]], ".")
  }
}
