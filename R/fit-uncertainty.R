# What the data leave open: the covariance of the rates, and other candidates that fit as well.

most_alternatives <- 100
# A rate is determined if its 95% interval lies within this factor of the estimate.
determined_factor <- 3

# For the `best` candidate of `search`, with its `scales` and weighted `residuals`, a list of their
# `variance` and `freedom`, and the `covariance` of the logarithms of the rates, which under `scale`
# are followed by the offsets and the slopes.
#
# Sampling noise in one Jacobian would pass for information. So the information is the product of
# two independent ones, and their disagreement adds the search's own noise to the covariance.
fit_covariance <- function(search, best, scales, residuals) {
  scorer <- search$scorer
  count <- length(residuals)
  squares <- sum(residuals^2)
  samples <- samples_for(scorer, squares, search$most_samples)
  variance <- residual_variance(scorer, squares, samples)
  # The priors' deviations are all that limits a parameter which the data don't.
  widths <- c(rep(prior_sd, nrow(best$rates)), if (scorer$scale) rep(scorer$steepest, 2))
  if (length(widths) == 0) {
    return(list(variance = variance, freedom = count, covariance = matrix(0, 0, 0)))
  }
  first <- weighted_jacobian(search, best, scales, samples)
  second <- weighted_jacobian(search, best, scales, samples)
  product <- crossprod(first$jacobian, second$jacobian) * outer(widths, widths)
  axes <- eigen((product + t(product)) / 2, symmetric = TRUE)
  # Noise is as likely to give a positive value as a negative one.
  information <- pmax(axes$values + min(axes$values, 0), 0)
  fitted <- sum(information / (information + variance))
  variance <- residual_variance(scorer, squares, samples, fitted)
  vectors <- widths * axes$vectors
  covariance <- vectors %*% (t(vectors) / (information / variance + 1))

  # Values in mid-range, which tell most, are often the noisiest. So each variance is raised to that
  # of the sandwich estimator, which goes by each measurement's own residual.
  influences <- lapply(list(first, second), function(half) half$jacobian %*% covariance / variance)
  excess <- residuals^2 * count / max(1, count - fitted) - variance
  added <- pmax(0, colSums(influences[[1]] * influences[[2]] * excess))
  growth <- sqrt(1 + added / diag(covariance))
  drift <- crossprod(influences[[1]] + influences[[2]], first$values - second$values) / sqrt(8)
  list(
    variance = variance, covariance = covariance * outer(growth, growth) + tcrossprod(drift),
    freedom = max(count - fitted, if (scorer$has_sd && variance == 1) Inf, 0)
  )
}

# The weighted `values` of `best`, less their offsets, and their `jacobian`, on a new seed.
weighted_jacobian <- function(search, best, scales, samples) {
  scorer <- search$scorer
  live <- live_rates(search, best)
  candidates <- difference_candidates(best, live)
  probs <- simulate_candidates(search$simulator, candidates, samples, next_seed(search))
  slopes <- scales$slope[scorer$readout]
  jacobian <- matrix(0, nrow(probs), nrow(best$rates))
  jacobian[, live] <- slopes * central_differences(probs)
  if (scorer$scale) jacobian <- cbind(jacobian, scale_gradients(scales, scorer$readout, probs[, 1]))
  lapply(list(jacobian = jacobian, values = slopes * probs[, 1]), `*`, sqrt(scorer$weight))
}

# How predictions move with each offset and then each slope. `readout` is as in scaled_probs().
scale_gradients <- function(scales, readout, probs) {
  is_readout <- outer(replace(readout, is.na(readout), 0), seq_along(scales$slope), "==")
  cbind(is_readout, is_readout * probs)
}

# The `low` and `high` ends for `estimates`, whose logarithms have the errors `se`. A slow step
# shows in the data in proportion to its rate, and a fast one in proportion to its delay. The
# interval covers Wald's on both scales, so it is open where either reaches 0.
rate_intervals <- function(estimates, se, freedom, level) {
  shrinkage <- pmax(0, 1 - critical_value(level, freedom) * se) * (freedom >= 1)
  list(low = estimates * shrinkage, high = estimates / shrinkage)
}

# The standard errors of the logarithms of the `count` rates.
rate_errors <- function(spread, count) {
  sqrt(diag(spread$covariance)[seq_len(count)])
}

# Those of `candidates` that the data don't reject beside `best` at the 5% level, best first, each
# with the `excess` of its sum of squares. Candidates that `are_far` from `best` share little of its
# sampling noise, and are allowed twice the most that this could change their sums on average.
near_equal <- function(search, best, candidates, spread, samples, are_far = FALSE) {
  scorer <- search$scorer
  all <- join_candidates(best, candidates)
  probs <- simulate_candidates(search$simulator, all, samples, next_seed(search))
  errors <- colSums(squared_errors(scorer, probs, samples))
  excess <- errors[-1] - errors[[1]]
  slopes <- readout_scales(scorer, probs[, 1, drop = FALSE])$slope[scorer$readout]
  noise <- are_far * sum(scorer$weight * slopes^2 * probs[, 1] * (1 - probs[, 1])) / samples
  allowance <- 2 * (sqrt(2) * noise + 2 * sqrt(noise * spread$variance))
  kept <- which(excess <= spread$variance * critical_value(0.95, spread$freedom)^2 + allowance)
  kept <- kept[order(signif(excess[kept], 9))]
  c(pick_candidates(candidates, kept), list(excess = excess[kept], columns = kept))
}

# Near-equal rule sets, among the neighbours of `best` and the ends of the other starts, and how
# many were `found` before the list was cut.
alternative_rules <- function(search, best, spread) {
  if (length(search$design$gates$nodes) == 0) return(NULL)
  ends <- lapply(search$ends, with_idle_nodes_restored, search = search)
  all <- do.call(join_candidates, c(list(best, neighbour_rules(search, best)), ends))
  others <- pick_candidates(all, which(!duplicated(t(all$gates)))[-1])
  found <- near_equal(search, best, others, spread, tidying_samples(search, best))
  kept <- seq_len(min(most_alternatives, length(found$excess)))
  c(pick_candidates(found, kept), list(excess = found$excess[kept], found = length(found$excess)))
}

# The covariance sees only slopes, and a step may have none at its estimate though it could be far
# slower or faster. This gives such `rates`, with the farthest `values` of each that the data allow.
far_rates <- function(search, best, spread) {
  se <- rate_errors(spread, nrow(best$rates))
  shifts <- log(c(1 / 100, 1 / 10, 1 / 3, 3, 10))
  is_open <- rate_intervals(1, se, spread$freedom, 0.95)$high > determined_factor
  rates <- rep(which(is_open), each = length(shifts))
  shifts <- rep_len(shifts, length(rates))
  is_allowed <- !rates %in% live_rates(search, best)
  tried <- which(!is_allowed)
  if (length(tried) > 0) {
    candidates <- with_each_rate(best, rates[tried], best$rates[rates[tried], 1] + shifts[tried])
    samples <- min(1024, fine_samples(search, best))
    is_allowed[tried[near_equal(search, best, candidates, spread, samples)$columns]] <- TRUE
  }
  farthest <- intersect(order(-abs(shifts)), which(is_allowed))
  farthest <- farthest[!duplicated((rates * sign(shifts))[farthest])]
  list(rates = rates[farthest], values = best$rates[rates[farthest], 1] + shifts[farthest])
}

# Two steps in series, or side by side, give the same data with their rates exchanged, unless both
# are measured. No slope shows that. This gives the pairs of rates, `first` and `second`, that can
# be exchanged, among those of nodes at most three edges apart.
exchangeable_rates <- function(search, best, spread) {
  model <- search$design$model
  live <- live_rates(search, best)
  nodes <- parameter_nodes(search$design)
  se <- rate_errors(spread, nrow(best$rates))
  is_bounded <- is.finite(rate_intervals(1, se, spread$freedom, 0.95)$high)
  bounded <- intersect(live, which(is_bounded & !is.na(nodes)))
  edges <- search$edges
  edges <- list(from = c(edges$from, edges$to), to = c(edges$to, edges$from))
  steps <- vapply(bounded, FUN.VALUE = live, function(rate) {
    node_steps(model$nodes, edges, nodes[[rate]])[match(nodes[live], model$nodes)]
  })
  pairs <- expand.grid(second = live, first = bounded, KEEP.OUT.ATTRS = FALSE)
  is_measured <- nodes %in% search$scorer$nodes
  is_open <- !(is_measured[pairs$first] & is_measured[pairs$second]) | steps == 0
  is_new <- pairs$first < pairs$second | !pairs$second %in% bounded
  near <- which(is_open & is_new & steps <= 3)
  pairs <- pairs[utils::head(near[order(steps[near])], 4 * length(live)), ]
  if (nrow(pairs) == 0) return(pairs)
  exchanged <- exchanged_rates(search$design, best, pairs)
  samples <- fine_samples(search, best)
  pairs[near_equal(search, best, exchanged, spread, samples, are_far = TRUE)$columns, ]
}

# Each parameter's node. For a variable that is the first whose rates name it, or NA.
parameter_nodes <- function(design) {
  rates <- matrix(model_lines(design$model, "rules"), nrow = 3)[1:2, ]
  named <- regmatches(rates, gregexpr("[$]\\w+", rates))
  owners <- rep(rep(design$model$nodes, each = 2), lengths(named))
  targets <- design$rates$target
  owners <- owners[match(paste0("$", targets), unlist(named))]
  ifelse(design$rates$suffix == "value", owners, targets)
}

# Copies of `best`, in each of which one of `pairs` has exchanged its speeds, with `shifts` on their
# logarithms.
exchanged_rates <- function(design, best, pairs, shifts = 0) {
  speeds <- log(design$rates$speed)
  taken <- function(to, from) (best$rates[, 1] + shifts + speeds)[from] - speeds[to]
  exchanged <- with_each_rate(best, pairs$first, taken(pairs$first, pairs$second))
  exchanged$rates[cbind(pairs$second, seq_len(nrow(pairs)))] <- taken(pairs$second, pairs$first)
  exchanged
}

# The intervals of a fit's rates, each widened to hold those of the rates that it can exchange with.
fitted_intervals <- function(fit, level) {
  estimates <- unname(rate_estimates(fit$design, fit$best))
  spread <- fit$spread
  if (is.null(fit$far)) return(list(low = NA * estimates, high = NA * estimates))
  ends <- rate_intervals(estimates, rate_errors(spread, length(estimates)), spread$freedom, level)
  own <- c(seq_along(estimates), fit$exchanges$first, fit$exchanges$second)
  other <- c(seq_along(estimates), fit$exchanges$second, fit$exchanges$first)
  units <- fit$design$rates$speed / fit$design$rates$value
  widest <- function(end, pick) as.double(tapply(end[other] * units[other] / units[own], own, pick))
  list(low = widest(ends$low, min), high = widest(ends$high, max))
}
