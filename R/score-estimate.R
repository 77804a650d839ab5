# From a phenotype's counts in batches to scores with confidence intervals.
#
# Common random numbers: trajectory i, in batch i %% 64, draws the same numbers in every condition.
# So batches are independent while conditions are not, and a jackknife that leaves one batch out of
# all conditions at once gives the error of any function of their probabilities.

# Estimates `score(p, i, batch)` with an interval. `terms` is a named list of the rows that each
# score depends on, such as its own and its control's, and `p` is that list with probabilities for
# rows. The jackknife gives `p` a value for each score and batch: `i` is then each value's score,
# and `batch`, recycled, the batch left out. For the whole sample `batch` is 0.
paired_estimate <- function(sample, terms, score, level) {
  p <- term_probs(sample, terms)
  score_at <- function(p) score(p, seq_along(terms[[1]]), 0)
  estimate <- score_at(p)
  errors <- jackknife(sample, terms, score, estimate)
  se <- sqrt(errors$variance)
  t <- critical_value(level, length(sample$sizes) - 1)

  # The jackknife understates the error of a rare term. So, after Agresti and Caffo, add the
  # variance of t^2 / 2 pseudo-observations in all terms that move the score in one direction.
  up <- down <- 0
  for (term in names(p)) {
    shift <- score_at(replace(p, term, list(p[[term]] + 1 / sample$size))) - estimate
    up <- up + pmax(shift, 0)
    down <- down - pmin(shift, 0)
  }
  influence <- pmax(up, down)
  margin <- t * sqrt(errors$variance + t^2 / 2 * influence^2)

  # A ratio to a rare term is skewed. So, as in Fieller's interval, also take in the scores at the
  # two points of the terms' confidence ellipsoid that are furthest along the score's gradient.
  ends <- lapply(c(-t, t), function(distance) {
    step <- replace(distance / se, which(se == 0), 0)
    score_at(Map(function(prob, with) pmin(1, pmax(0, prob + step * with)), p, errors$covariances))
  })
  values <- list(
    estimate = estimate, se = se,
    conf_low = pmin(estimate - margin, replace(ends[[1]], !is.finite(ends[[1]]), -Inf)),
    conf_high = pmax(estimate + margin, replace(ends[[2]], !is.finite(ends[[2]]), Inf)),
    na_reason = rep(NA_character_, length(estimate))
  )
  withhold(values, !is.finite(margin), "too few trajectories")
}

term_probs <- function(sample, terms) {
  lapply(terms, function(rows) sample$prob[rows])
}

# The `variance` of each score, and its `covariances` with its terms.
jackknife <- function(sample, terms, score, estimate) {
  batches <- seq_along(sample$sizes)
  .Call(C_jackknife, sample, lapply(terms, as.integer), estimate, function(p, first) {
    score(p, first + (seq_along(p[[1]]) - 1) %/% length(batches), batches)
  })
}

# Like paired_estimate(), for a sample of R/score-times.R too. The score rises with the term `own`,
# and falls with any `control`.
monotone_estimate <- function(sample, terms, score, level) {
  if (isTRUE(sample[["is_unpaired"]])) return(unpaired_estimate(sample, terms, score, level))
  values <- paired_estimate(sample, terms, score, level)
  if (is.null(sample[["selection"]])) return(values)
  p <- term_probs(sample, terms)
  shift <- function(term) {
    if (is.null(p[[term]])) return(0)
    lowered <- pmax(0, p[[term]] - sample$selection[terms[[term]]])
    score(replace(p, term, list(lowered))) - values$estimate
  }
  values$conf_low <- values$conf_low + shift("own")
  values$conf_high <- values$conf_high + shift("control")
  values
}

# Without batches, each term's variance is taken as the most that a value from 0 to 1 can have, and
# their correlation as the worst. A peak's level is shared among its `rivals` (Bonferroni).
unpaired_estimate <- function(sample, terms, score, level) {
  own <- binomial_estimate(sample, 1 - (1 - level) / max(1, sample[["rivals"]]))
  score_of <- function(own, control) {
    score(list(own = own[terms$own], control = control[terms$control]))
  }
  estimate <- score_of(own$estimate, own$estimate)
  list(
    estimate = estimate, se = abs(score_of(own$estimate + own$se, own$estimate) - estimate) +
      abs(score_of(own$estimate, own$estimate + own$se) - estimate),
    conf_low = score_of(own$conf_low, own$conf_high),
    conf_high = score_of(own$conf_high, own$conf_low), na_reason = own$na_reason[terms$own]
  )
}

binomial_estimate <- function(sample, level) {
  prob <- sample$prob
  size <- if (isTRUE(sample$is_exact)) Inf else sample$size
  se <- sqrt(prob * (1 - prob) / max(1, size - 1))
  c(
    list(estimate = prob, se = se), wilson_interval(prob, se, size, critical_value(level)),
    list(na_reason = rep(NA_character_, length(prob)))
  )
}

# Sets the scores `where` to NA, with a `reason`, which replaces any earlier one.
withhold <- function(values, where, reason) {
  where <- which(where)
  if (length(where) == 0) return(values)
  for (column in setdiff(names(values), "na_reason")) values[[column]][where] <- NA
  values$na_reason[where] <- reason
  values
}

withhold_rare_controls <- function(values, control_prob, min_control) {
  values <- withhold(values, control_prob == 0, "the control never has the phenotype")
  reason <- paste("the control's probability is below", format(min_control))
  withhold(values, control_prob < min_control, reason)
}

clip_interval <- function(values, low, high) {
  values$conf_low <- pmax(values$conf_low, low)
  values$conf_high <- pmin(values$conf_high, high)
  values
}

# A table of scores for `rows`, with a block for each phenotype and measure, whose values come from
# `estimate(sample, measure)`. `extra` is a named list of other rows, whose labels become columns.
# Any `at` becomes one too.
score_table <- function(source, samples, measures, rows, estimate, extra = NULL, at = NULL) {
  blocks <- unlist(recursive = FALSE, Map(function(sample, name) {
    lapply(measures, function(measure) {
      keys <- lapply(c(list(phenotype = name, measure = measure), at = at), rep, length(rows))
      values <- c(list(prob = sample$prob[rows]), estimate(sample, measure))
      c(keys, scaled_scores(values, sample, measure))
    })
  }, samples, names(samples), USE.NAMES = FALSE))
  values <- if (length(blocks) == 1) blocks[[1]] else do.call(Map, c(list(c), blocks))
  named <- lapply(extra, function(rows) source$labels$condition[rep(rows, length(blocks))])
  frame <- labelled_frame(lapply(source$labels, `[`, rep(rows, length(blocks))), c(named, values))
  structure(frame, class = c("mabossgpu_scores", "data.frame"))
}

check_measures <- function(measure, choices, arg = deparse(substitute(measure))) {
  if (length(measure) == 0) abort("argument", "{.arg {arg}} must be among {.val {choices}}.")
  unique(check_choice(measure, choices, several = TRUE, arg = arg))
}
