#' Which conditions shrink a population
#'
#' The size of each condition's population at the end, or its ratio to or difference from that of
#' the control, with a confidence interval.
#'
#' Conditions share their random numbers, and the intervals allow for that, by batches of
#' trajectories or by chains. A ratio's is Fieller's, and the ratio is `NA` if the control's size
#' may be 0. They also allow for about two more populations of the larger mean size, so that one is
#' not empty where all died out.
#'
#' @inheritParams phenotype_scores
#' @param x A result of [popmaboss_run()] or [maboss_population()]. All measures but `"size"` need
#'   one that was given `conditions`.
#' @param measure Any of `"ratio"`, `"difference"` and `"size"`.
#' @return A data frame like that of [phenotype_scores()], which [plot()][plot.mabossgpu_scores] can
#'   draw. In place of `prob` it has `size`: the mean number of cells at `max_time` or, for
#'   [maboss_population()], the size after the last step relative to time 0.
#' @family populations
#' @export
#' @examples
#' model <- maboss_example("tumour")
#' doses <- data.frame(Growth.dose = c(0, 0.5, 0.9))
#' population_scores(popmaboss_run(model, doses, sample_count = 100, seed = 1))
population_scores <- function(x, measure = "ratio", control = NULL, within = NULL, level = 0.95) {
  sample <- final_sizes(x)
  measures <- check_measures(measure, c("ratio", "difference", "size"))
  check_level(level)
  source <- list(labels = x[["conditions"]], edits = x[["edits"]])
  if (is.null(source$labels) && any(measures != "size")) {
    abort("argument", 'Give the run {.arg conditions}, or use {.code measure = "size"}.')
  }
  controls <- if (any(measures != "size")) control_rows(source, control, within)
  blocks <- lapply(measures, function(measure) {
    keys <- lapply(list(phenotype = "size", measure = measure), rep, length(sample$mean))
    c(keys, list(size = sample$mean), size_scores(sample, measure, controls, level))
  })
  rows <- rep(seq_along(sample$mean), length(blocks))
  frame <- labelled_frame(lapply(source$labels, `[`, rows), do.call(Map, c(list(c), blocks)))
  structure(frame, class = c("mabossgpu_scores", "data.frame"))
}

#' @export
summary.mabossgpu_popmaboss <- function(object, ...) {
  population_scores(object, "size")
}

#' @export
summary.mabossgpu_populations <- summary.mabossgpu_popmaboss

# The `sums` of final sizes by batch and condition, the batches' `counts` of independent
# populations, each condition's `mean`, and how many `trajectories` that is from.
final_sizes <- function(x) {
  if (is_popmaboss(x)) {
    counts <- batch_sizes(check_popmaboss(x)$layout$sample_count)
    sums <- matrix(x$tables$series$final_batches, batch_count)[seq_along(counts), , drop = FALSE]
    trajectories <- sum(counts)
  } else {
    members <- if (is_population_screen(x)) population_members(x) else list(x)
    sums <- do.call(cbind, lapply(members, function(member) {
      vapply(population_of(member, "x")$stages, function(stage) sum(stage$ratio), 0)
    }))
    counts <- rep(1, nrow(sums))
    trajectories <- nrow(sums) * members[[1]]$layout$sample_count
  }
  list(
    sums = sums, counts = counts, mean = colSums(sums) / sum(counts), trajectories = trajectories
  )
}

size_scores <- function(sample, measure, controls, level) {
  freedom <- length(sample$counts) - 1
  t <- critical_value(level, freedom)
  residuals <- (sample$sums - outer(sample$counts, sample$mean)) / sqrt(sample$counts)
  covariance <- function(a, b) colSums(a * b) / freedom / sum(sample$counts)
  others <- if (measure == "size") 0 * residuals else residuals[, controls, drop = FALSE]
  base <- if (measure == "size") 0 else sample$mean[controls]
  unseen <- t^2 / 2 * (pmax(sample$mean, base, 1) / sample$trajectories)^2
  if (measure != "size") unseen[seq_along(controls) == controls] <- 0

  estimate <- if (measure == "ratio") sample$mean / base else sample$mean - base
  slope <- rep(if (measure == "ratio") estimate else 1, each = nrow(residuals))
  variance <- covariance(residuals - slope * others, residuals - slope * others)
  values <- if (measure == "ratio") {
    # Fieller's interval, about the estimate: the roots of a x^2 - 2 b x - t^2 variance.
    a <- base^2 - t^2 * covariance(others, others)
    b <- -t^2 * covariance(residuals - slope * others, others)
    root <- sqrt(pmax(0, b^2 + a * t^2 * (variance + unseen)))
    list(se = sqrt(variance) / base, low = (b - root) / a, high = (b + root) / a)
  } else {
    margin <- t * sqrt(variance + unseen)
    list(se = sqrt(variance), low = -margin, high = margin)
  }
  values <- list(
    estimate = estimate, se = values$se,
    conf_low = pmax(estimate + values$low, if (measure == "difference") -Inf else 0),
    conf_high = estimate + values$high, na_reason = rep(NA_character_, length(estimate))
  )
  if (freedom == 0) return(withhold(values, rep(TRUE, length(estimate)), "too few trajectories"))
  if (measure == "ratio") withhold(values, !a > 0, "the control's size may be 0") else values
}

# For print(): the smallest populations, with the ratio to any control.
final_size_lines <- function(x, extinct = NULL) {
  sample <- final_sizes(x)
  digits <- function(values, count) formatC(values, digits = count, format = "fg", big.mark = ",")
  columns <- list(
    size = digits(sample$mean, 4), se = digits(size_scores(sample, "size", NULL, 0.95)$se, 2)
  )
  control <- if (!is.null(x$conditions)) untreated_row(x)
  if (!is.null(control)) columns$ratio <- sprintf("%.3f", sample$mean / sample$mean[[control]])
  if (!is.null(extinct)) columns$extinct <- percent(extinct)
  rows <- utils::head(unique(c(control, order(sample$mean))), 10)
  labels <- if (is.null(x$conditions)) "" else as_utf8(x$conditions$condition[rows])
  names <- structure(list(labels), names = if (is.null(x$conditions)) "" else "condition")
  c(
    listing_title("At the end", length(rows), length(sample$mean), "control and the smallest,"),
    trimws(table_lines(lapply(columns, `[`, rows), names), "right")
  )
}
