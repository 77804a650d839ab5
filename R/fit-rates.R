# The search for rates, by Levenberg and Marquardt's method. A generation is a whole Jacobian by
# finite differences, or a whole line of dampings. `search` is from new_search(), and the rules stay
# as they are.
#
# minpack.lm takes a whole Jacobian, but tries one damping in each call, and needs an objective that
# stays as it is. Here the samples grow, and the error is corrected for their noise.

# The logarithms of the rates have a wide normal prior, round a `centre`. It keeps those that the
# data don't see from wandering, and hardly moves the others.
prior_sd <- 3
difference_step <- 0.25
most_rate_steps <- 30

# The numbers of the parameters that can affect a read-out of `candidate`.
live_rates <- function(search, candidate) {
  rates <- search$design$rates
  which(rates$suffix == "value" | rates$target %in% search_live_nodes(search, candidate))
}

# The least and the greatest logarithm of each parameter. A simulation's cost grows with its rates,
# so they stop where a step is over long before the first measurement. Beside rates that stay as
# they are, a faster one may still win a race.
rate_bounds <- function(search, centre) {
  design <- search$design
  instant <- log(20 / search$times[[1]] / pmin(design$rates$speed, design$pace))
  upper <- pmax(instant, centre + log(if (design$fits_all_rates) 3 else 100))
  slowest <- log(0.001 / search$times[[2]] / pmax(design$rates$speed, design$pace))
  list(lower = pmin(slowest, centre - log(100)), upper = upper)
}

# Copies of `candidate` in which the parameters numbered `rates` have each in turn their `values`.
with_each_rate <- function(candidate, rates, values) {
  variants <- pick_candidates(candidate, rep(1L, length(rates)))
  variants$rates[cbind(rates, seq_along(rates))] <- values
  variants
}

# `candidate`, then a step up in each of `rates`, then a step down in each.
difference_candidates <- function(candidate, rates) {
  steps <- rep(c(1, -1) * difference_step, each = length(rates))
  both <- c(rates, rates)
  join_candidates(candidate, with_each_rate(candidate, both, candidate$rates[both, 1] + steps))
}

# The Jacobian, from the `values` of difference_candidates().
central_differences <- function(values) {
  ups <- 1 + seq_len(ncol(values) %/% 2)
  (values[, ups, drop = FALSE] - values[, ups + length(ups), drop = FALSE]) / (2 * difference_step)
}

# The common factor on all fitted rates, as a logarithm, that suits the data best. Of near-equal
# ones it takes the closest to 1.
best_time_scale <- function(search, candidate) {
  times <- search$times
  ends <- c(0.1 / times[[2]], max(30 / times[[2]], 4 / times[[1]])) / search$design$pace
  shifts <- log(2) * seq(floor(log2(min(0.25, ends[[1]]))), ceiling(log2(max(2, ends[[2]]))))
  rates <- matrix(shifts, nrow(candidate$rates), length(shifts), byrow = TRUE)
  samples <- min(256, search$most_samples)
  errors <- candidate_errors(search, candidate_variants(candidate, "rates", rates), samples)
  variance <- residual_variance(search$scorer, min(errors), samples)
  shifts[[which.min(errors + variance * shifts^2)]]
}

# Gives `candidate` with the nearest best rates. Samples grow as the error falls, but the seed
# stays, since each new one would offer new noise to chase. A `rough` descent takes fewer samples,
# ends sooner, and looks further afield before it does.
descend_rates <- function(search, candidate, centre, rough) {
  live <- live_rates(search, candidate)
  candidate$rates[setdiff(seq_len(nrow(candidate$rates)), live), 1] <- centre
  if (length(live) == 0) return(candidate)
  descent <- list(
    search = search, live = live, centre = centre, bounds = rate_bounds(search, centre),
    seed = next_seed(search), samples = min(128, search$most_samples)
  )
  error <- candidate_errors(search, candidate, descent$samples, descent$seed)
  # In units of one measurement's variance.
  tolerance <- max(1, length(search$scorer$value) / 200) * if (rough) 1 else 0.25
  for (step in seq_len(most_rate_steps)) {
    enough <- samples_for(search$scorer, error, search$most_samples) %/% if (rough) 4 else 1
    descent$samples <- max(descent$samples, enough)
    descent$variance <- residual_variance(search$scorer, error, descent$samples)
    residuals <- tried_rates(descent, difference_candidates(candidate, live))$residuals
    linear <- linear_model(central_differences(residuals))
    start <- c(candidate, list(residuals = residuals[, 1, drop = FALSE]))
    found <- best_rates(descent, candidate, damped_steps(descent, linear, start, 10^(-9:0 / 2)))
    if (found$gain < tolerance && rough) found <- best_jump(descent, linear, found)
    search$current <- candidate <- pick_candidates(found, 1)
    error <- found$error
    if (found$gain < tolerance) break
  }
  candidate
}

# `candidates` with their `residuals`, of variance 1, and their `errors`.
tried_rates <- function(descent, candidates) {
  search <- descent$search
  probs <- simulate_candidates(search$simulator, candidates, descent$samples, descent$seed)
  c(candidates, list(
    residuals = weighted_residuals(search$scorer, probs) / sqrt(descent$variance),
    errors = colSums(squared_errors(search$scorer, probs, descent$samples))
  ))
}

within_bounds <- function(descent, candidates) {
  candidates$rates[] <- pmin(pmax(candidates$rates, descent$bounds$lower), descent$bounds$upper)
  candidates
}

prior_costs <- function(descent, candidates) {
  colSums((candidates$rates - descent$centre)^2) / prior_sd^2
}

# The best of `candidate` and `others`, with its `error` and its `gain` over `candidate`.
best_rates <- function(descent, candidate, others) {
  tried <- tried_rates(descent, join_candidates(candidate, within_bounds(descent, others)))
  costs <- tried$errors / descent$variance + prior_costs(descent, tried)
  best <- which.min(costs)
  c(pick_candidates(tried, best), error = tried$errors[[best]], gain = costs[[1]] - costs[[best]])
}

# The `jacobian`, with the `values` and `vectors` of the curvature that it and the prior give.
linear_model <- function(jacobian) {
  curvature <- eigen(crossprod(jacobian), symmetric = TRUE)
  list(jacobian = jacobian, values = curvature$values + 1 / prior_sd^2, vectors = curvature$vectors)
}

# The gradients of the cost at `starts`, which have `residuals`, along the axes of `linear`.
axis_gradients <- function(descent, linear, starts) {
  shifts <- starts$rates[descent$live, , drop = FALSE] - descent$centre
  crossprod(linear$vectors, crossprod(linear$jacobian, starts$residuals) + shifts / prior_sd^2)
}

# The Gauss-Newton step from each of `starts`, undamped and under `dampings` times the largest
# curvature. No rate moves by more than e^2.
damped_steps <- function(descent, linear, starts, dampings) {
  gradients <- axis_gradients(descent, linear, starts)
  do.call(join_candidates, lapply(c(0, dampings) * linear$values[[1]], function(damping) {
    steps <- linear$vectors %*% (gradients / (linear$values + damping))
    starts$rates[descent$live, ] <- starts$rates[descent$live, ] - pmin(pmax(steps, -2), 2)
    starts
  }))
}

# A step that is over before it is measured has no slope, so no descent finds that it should be
# slow. This makes each rate, and both rates of each node, much slower. The most promising of those
# jumps also get a step of the other rates, which were tuned to the old value.
best_jump <- function(descent, linear, candidate) {
  live <- descent$live
  targets <- descent$search$design$rates$target
  groups <- c(as.list(live), Filter(function(group) length(group) > 1, split(live, targets[live])))
  is_moved <- unlist(lapply(groups, is.element, el = seq_along(targets)))
  shifts <- matrix(c(is_moved * log(6), is_moved * log(36)), nrow = length(targets))
  jumps <- candidate_variants(candidate, "rates", candidate$rates[, 1] - shifts)
  jumps <- tried_rates(descent, within_bounds(descent, jumps))
  costs <- jumps$errors / descent$variance + prior_costs(descent, jumps)
  mended <- costs - colSums(axis_gradients(descent, linear, jumps)^2 / (linear$values + 1))
  chosen <- utils::head(order(mended), 8)
  starts <- pick_candidates(jumps, chosen)
  starts$residuals <- jumps$residuals[, chosen, drop = FALSE]
  steps <- damped_steps(descent, linear, starts, 10^(-4:-1))
  best_rates(descent, candidate, join_candidates(pick_candidates(jumps, which.min(costs)), steps))
}
