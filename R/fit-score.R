# Compares simulated probabilities with measurements, by weighted least squares.

# What scoring needs of the measurements `rows`. By measurement: `value`, `weight`, and the number
# of its `readout` among `nodes`. By read-out: the `steepest` slope that `scale` may give it.
new_scorer <- function(rows, scale) {
  nodes <- unique(rows$node)
  readout <- match(rows$node, nodes)
  spans <- vapply(unname(split(rows$value, readout)), function(values) diff(range(values)), 0)
  # Raw intensities have a unit of their own for each read-out, and don't show what "all on" reads.
  is_raw <- scale && max(abs(rows$value)) > 2
  units <- if (is_raw) replace(spans, spans == 0, 1) else rep(1, length(nodes))
  has_sd <- !is.null(rows[["sd"]])
  weight <- 1 / (if (has_sd) rows$sd else units[readout])^2
  scorer <- list(
    nodes = nodes, readout = readout, value = rows$value, scale = scale, has_sd = has_sd,
    units = units, steepest = if (is_raw) 10 * units else pmax(1, spans)
  )
  with_weights(scorer, weight)
}

with_weights <- function(scorer, weight) {
  sums <- function(values) c(readout_sums(scorer, values))
  scorer$weight <- weight
  scorer$weights <- sums(weight)
  scorer$means <- sums(weight * scorer$value) / scorer$weights
  scorer$squares <- sums(weight * (scorer$value - scorer$means[scorer$readout])^2)
  scorer
}

# The best `offset` and `slope` of each read-out, with a column for each of those of `probs`. They
# have a closed form, so no search sees them (variable projection).
readout_scales <- function(scorer, probs) {
  if (!scorer$scale) {
    ones <- matrix(1, length(scorer$nodes), ncol(probs))
    return(list(offset = 0 * ones, slope = ones))
  }
  sums <- function(values) readout_sums(scorer, values)
  weighted <- scorer$weight * probs
  means <- sums(weighted) / scorer$weights
  squares <- sums(weighted * probs)
  spread <- squares - scorer$weights * means^2
  products <- sums(weighted * (scorer$value - scorer$means[scorer$readout]))
  slope <- pmin(pmax(products / spread, 0), scorer$steepest)
  slope[spread <= 1e-12 * scorer$weights] <- 0
  list(
    offset = scorer$means - slope * means, slope = slope, spread = spread, products = products,
    binomial = scorer$weights * means - squares
  )
}

# `readout` has a number, or NA for a node that was not measured, for each row of `probs`.
scaled_probs <- function(scales, readout, probs) {
  values <- scales$offset[readout, , drop = FALSE] + scales$slope[readout, , drop = FALSE] * probs
  values[is.na(readout), ] <- probs[is.na(readout), ]
  values
}

# Prediction less measurement, in units of the measurement's weight.
weighted_residuals <- function(scorer, probs) {
  if (scorer$scale) probs <- scaled_probs(readout_scales(scorer, probs), scorer$readout, probs)
  sqrt(scorer$weight) * (probs - scorer$value)
}

# The sums of squared residuals, by read-out and column of `probs`, less what the noise of `samples`
# trajectories adds to them on average. So few samples don't count against uncertain outcomes.
squared_errors <- function(scorer, probs, samples) {
  noise <- 1 / (samples - 1)
  if (!scorer$scale) {
    terms <- scorer$weight * ((probs - scorer$value)^2 - noise * probs * (1 - probs))
    return(readout_sums(scorer, terms))
  }
  fit <- readout_scales(scorer, probs)
  scorer$squares + fit$slope^2 * (fit$spread - noise * fit$binomial) - 2 * fit$slope * fit$products
}

readout_sums <- function(scorer, values) {
  unname(rowsum(values, scorer$readout, reorder = FALSE))
}

# The variance of a weighted residual, given their sum of `squares`. Stated deviations are a floor,
# and so is the noise of `samples` trajectories, below which no difference can be seen.
residual_variance <- function(scorer, squares, samples, fitted = 0) {
  noise <- mean(scorer$weight * scorer$units[scorer$readout]^2) * 0.1 / samples
  max(squares / max(1, length(scorer$value) - fitted), noise, if (scorer$has_sd) 1)
}

# Enough trajectories, up to `most`, for their noise to be small beside the residuals.
samples_for <- function(scorer, squares, most) {
  wanted <- 10 * sum(scorer$weight * scorer$units[scorer$readout]^2) / max(squares, 1e-300)
  min(most, 64 * ceiling(wanted / 64))
}
