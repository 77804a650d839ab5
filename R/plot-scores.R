#' Plot scores
#'
#' `plot()` draws a table of scores, or some rows of one. [ggplot2::autoplot()] makes the same plot
#' without drawing it. Each phenotype and measure gets a panel.
#'
#' | `type` | Shows |
#' |---|---|
#' | `"pairs"` | Double mutants as a heat map, from [epistasis_scores()] |
#' | `"doses"` | A curve for one drug, or a heat map for two |
#' | `"responses"` | A curve for each drug of a panel, from [dose_grid()] with an `order` |
#' | `"matrix"` | A panel's pairs, drug by drug, with a tile for each pair of doses in the rows |
#' | `"ranked"` | The conditions with the largest effects, with their intervals |
#' | `"distribution"` | How the scores spread over a cohort |
#'
#' In a heat map, a dot marks a score whose interval includes no effect, and grey a missing score.
#'
#' @param x,object Scores from [phenotype_scores()], [epistasis_scores()] or [synergy_scores()].
#' @param type What to show, from the table below. By default the first that suits the scores.
#' @param value `"estimate"` for the score, or `"prob"` for the phenotype's probability.
#' @param top The largest number of conditions to rank, or of single mutants in a heat map of pairs.
#'   Those with the largest effects are shown.
#' @param by The name of a label column. A distribution gets a row for each of its values, such as
#'   each drug, and doses get a panel.
#' @inheritParams plot.mabossgpu_result
#' @inherit plot.mabossgpu_result return
#' @family scores
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_example("invasion")
#' mutants <- mutant_conditions(model, c("p53", "NICD", "SNAI1"), order = 2)
#' screen <- maboss_screen(model, mutants, sample_count = 2000, seed = 1)
#' plot(phenotype_scores(screen, "Metastasis"), top = 10)
#' plot(epistasis_scores(screen, "Metastasis"))
plot.mabossgpu_scores <- function(x, type = NULL, ...) {
  draw_plot(autoplot.mabossgpu_scores(x, type, ...))
}

#' @rdname plot.mabossgpu_scores
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_scores <- function(object, type = NULL, # nolint: object_name_linter.
                                      value = "estimate", top = 30, by = NULL, ...) {
  check_unused(...)
  scores <- shown_scores(object, check_choice(value, c("estimate", "prob")))
  view <- list(top = check_number(top, min = 1, whole = TRUE))
  if (!is.null(by)) view$by <- check_among(check_string(by), names(object), "columns of the scores")
  types <- score_plot_types()
  suits <- vapply(types, function(one) one$suits(scores, view), NA)
  if (is.null(type)) type <- names(types)[suits][[1]]
  if (!suits[[check_choice(type, names(types))]]) {
    abort("argument", "A plot of the type {.val {type}} needs {types[[type]]$needs}.")
  }
  check_installed("ggplot2", "draw plots")
  types[[type]]$draw(scores, view)
}

# Every type of plot of scores. Its functions take shown_scores() and a `view` of `top` and `by`.
score_plot_types <- function() {
  always <- function(scores, view) TRUE
  list(
    pairs = list(
      draw = plot_pairs, suits = function(scores, view) "single_a" %in% names(scores),
      needs = "scores from epistasis_scores()"
    ),
    doses = list(
      draw = plot_doses, suits = is_dose_response,
      needs = "doses of one or two drugs, each combination once in a panel (see `by`)"
    ),
    responses = list(
      draw = plot_responses, suits = has_single_drugs,
      needs = "phenotype_scores() of a panel from dose_grid(order =), each row once (see `by`)"
    ),
    matrix = list(
      draw = plot_drug_matrix, suits = has_drug_pairs,
      needs = "scores of pairs from dose_grid(order = 2), each row once (see `by`)"
    ),
    ranked = list(draw = plot_ranked, suits = always),
    distribution = list(draw = plot_distribution, suits = always)
  )
}

# What each measure is called on an axis, and its value where there is no effect.
measure_legends <- function() {
  legend <- function(title, neutral) list(title = title, neutral = neutral)
  epistasis <- lapply(sprintf("Epistasis (%s)", names(null_models)), legend, 0)
  c(structure(epistasis, names = names(null_models)), list(
    prob = legend("Probability", NA_real_), difference = legend("Difference from control", 0),
    ratio = legend("Ratio to control", 1), bliss_excess = legend("Bliss excess", 0),
    size = legend("Population size", NA_real_), bliss_index = legend("Bliss index", 1),
    hsa_index = legend("HSA index", 1), loewe_index = legend("Loewe index", 1),
    raw_bliss_index = legend("Raw Bliss index", 1) # only in tables stored by version 0.1.0
  ))
}

# The scores as a plain frame with more columns, whose dots keep them apart from label columns: the
# measure's `.title` and `.neutral` value, a score's distance `.effect` from that value (or from the
# median, if there is none), and its `.panel`.
shown_scores <- function(scores, value) {
  needed <- c("phenotype", "measure", value, "conf_low", "conf_high")
  if (!all(needed %in% names(scores))) {
    abort("argument", "The scores lack the column{?s} {.val {setdiff(needed, names(scores))}}.")
  }
  if (all(is.na(scores[[value]]))) {
    abort("argument", "There is no score to plot. {missing_scores_caption(scores)}")
  }
  scores <- as.data.frame(scores)
  is_area <- FALSE
  # A label column that is called `at` would come before the phenotype.
  if (isTRUE(match("at", names(scores)) > match("phenotype", names(scores)))) {
    scores$phenotype <- timed_phenotypes(scores$phenotype, scores$at)
    is_area <- all(scores$at == "area")
  }
  if (is.null(scores[["condition"]])) scores$condition <- rep("run", nrow(scores))
  if (value == "prob") {
    keys <- list2DF(list(label_keys(scores$condition), scores$phenotype))
    scores <- scores_at(scores, !duplicated(row_keys(keys)))
    scores[c("measure", "estimate")] <- list("prob", scores$prob)
    scores[c("conf_low", "conf_high")] <- NA_real_
  }
  legends <- measure_legends()
  if (is_area) legends$prob$title <- "Mean time with the phenotype"
  measures <- match(check_choice(scores$measure, names(legends), TRUE, "measure"), names(legends))
  titles <- vapply(legends, `[[`, "", "title", USE.NAMES = FALSE)
  scores$.title <- titles[measures]
  scores$.neutral <- vapply(legends, `[[`, 0, "neutral", USE.NAMES = FALSE)[measures]
  middle <- if (anyNA(scores$.neutral)) stats::median(scores$estimate, na.rm = TRUE) else 0
  scores$.effect <- abs(scores$estimate - replace(scores$.neutral, is.na(scores$.neutral), middle))
  panel <- pair_ids(match(scores$phenotype, scores$phenotype), measures)
  first <- which(!duplicated(panel))
  suffixes <- if (any(measures != measures[[1]])) paste0("\n", titles[measures[first]])
  scores$.panel <- structure(
    panel, levels = paste0(scores$phenotype[first], suffixes), class = "factor"
  )
  scores
}

timed_phenotypes <- function(phenotypes, at) {
  when <- c(peak = "at its peak", area = "over the whole run")[as.character(at)]
  paste(phenotypes, ifelse(is.na(when), paste("at time", at), when))
}

# scores[rows, ], without the cost of row names.
scores_at <- function(scores, rows) {
  list2DF(lapply(scores, `[`, rows))
}

# Integer keys that are equal where `labels` are. Joined labels are not pasted if they are unique.
label_keys <- function(labels) {
  parts <- parts_of(labels)
  if (isTRUE(parts$is_distinct) && !is.null(parts$picks)) return(parts$picks)
  if (is_surely_unique(labels)) seq_along(labels) else match(labels, labels)
}

score_title <- function(scores) {
  titles <- unique(scores$.title)
  if (length(titles) == 1) titles else "Score"
}

neutral_line <- function(scores) {
  lines <- scores[!duplicated(scores$.panel) & !is.na(scores$.neutral), c(".panel", ".neutral")]
  ggplot2::geom_vline(ggplot2::aes(xintercept = .data$.neutral), lines, colour = "grey50")
}

missing_scores_caption <- function(scores) {
  count <- sum(is.na(scores$estimate))
  if (count == 0) return(NULL)
  reasons <- paste(unique(stats::na.omit(scores[["na_reason"]])), collapse = "; ")
  paste0(counted(count, "score is", "scores are"), " missing: ", reasons, ".")
}

plot_ranked <- function(scores, view) {
  known <- which(!is.na(scores$estimate))
  keys <- label_keys(scores$condition)[known]
  conditions <- unique(keys[order(-scores$.effect[known])])
  shown <- scores_at(scores, known[keys %in% utils::head(conditions, view$top)])
  shown <- shown[order(shown$.panel, shown$estimate), ]
  shown$condition <- in_order(shown$condition)
  count <- nlevels(shown$condition)
  plot <- new_plot(shown, ggplot2::aes(
    .data$estimate, .data$condition, xmin = .data$conf_low, xmax = .data$conf_high
  )) +
    neutral_line(shown) +
    ggplot2::geom_errorbar(width = 0.5, orientation = "y", na.rm = TRUE) +
    ggplot2::geom_point(colour = series_colours[[1]], size = 1.3) +
    ggplot2::facet_wrap(".panel", nrow = 1, scales = "free_x") +
    ggplot2::scale_y_discrete(labels = short_labels) +
    ggplot2::labs(x = score_title(scores), y = NULL) +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = name_size(count)))
  which <- if (anyNA(shown$.neutral)) "those furthest from the median" else "the largest effects"
  omitted <- omission(count, length(conditions), paste("conditions:", which))
  add_caption(plot, omitted, missing_scores_caption(scores))
}

plot_distribution <- function(scores, view) {
  known <- scores_at(scores, !is.na(scores$estimate))
  if (is.null(view$by)) {
    layers <- list(
      ggplot2::geom_histogram(bins = 30, fill = series_colours[[1]], colour = "white"),
      ggplot2::labs(y = "Conditions")
    )
  } else {
    known$.group <- downwards(known[[view$by]])
    by_group <- ggplot2::aes(y = .data$.group)
    jitter <- ggplot2::position_jitter(width = 0, height = 0.25, seed = 1)
    layers <- list(
      ggplot2::geom_point(by_group, position = jitter, colour = series_colours[[1]], alpha = 0.4),
      ggplot2::geom_boxplot(by_group, fill = NA, outlier.shape = NA, orientation = "y"),
      ggplot2::labs(y = NULL)
    )
  }
  plot <- new_plot(known, ggplot2::aes(.data$estimate)) + layers + neutral_line(known) +
    ggplot2::facet_wrap(".panel", scales = "free_x") + ggplot2::labs(x = score_title(scores))
  add_caption(plot, missing_scores_caption(scores))
}
