#' Predict from a fit
#'
#' Simulates the fitted model under any treatments, at any times, with an interval that shows how
#' little or how much the data settle each prediction.
#'
#' The interval is for the mean, without the noise of a new measurement. It carries the rates'
#' covariance and the sampling error forward. It is then widened to hold the predictions of the
#' near-equal rule sets, of rates that can be exchanged, and of each undetermined rate at the far
#' values that the data allow, from a hundredth to ten times its estimate. Those are tried one at a
#' time, and no interval allows for an edge that the prior network lacks.
#'
#' @inheritParams maboss_run
#' @param object A fit from [maboss_fit()].
#' @param data A data frame with `time`, `node` and the columns of treatments, as for
#'   [maboss_fit()]. By default the fit's own.
#' @param level The confidence level, or `NULL` for no interval, which is faster.
#' @param ... Not used.
#' @param sample_count The number of trajectories of each treatment.
#' @return `data` with the columns `predicted`, `conf_low` and `conf_high`. A prediction is the
#'   probability that the node is on at that instant. For a read-out that was fitted with `scale`,
#'   it is in the unit of the measurements. After an interrupted fit the interval is `NA`.
#' @family fitting
#' @importFrom stats predict
#' @export
#' @examples
#' model <- maboss_model("node EGF {} ERK: EGF;")
#' data <- data.frame(EGF.istate = 1, time = 1:4, node = "ERK", value = c(0.41, 0.62, 0.79, 0.85))
#' fit <- maboss_fit(model, data, rates = "ERK.up", seed = 1)
#' predict(fit, data.frame(EGF.istate = 1, ERK.dose = 0.5, time = c(0.5, 8), node = "ERK"))
predict.mabossgpu_fit <- function(object, data = NULL, level = 0.95, ..., sample_count = 10000,
                                  seed = NULL, backend = "auto", threads = NULL) {
  fit <- check_fit(object)
  check_no_others(predict.mabossgpu_fit, ...)
  if (!is.null(level)) check_level(level)
  samples <- check_number(sample_count, 100, 1e9, whole = TRUE)
  options <- run_options(seed, backend, threads)
  if (is.null(data)) data <- fit$data[!is.na(fit$data$time), , drop = FALSE]
  measured <- read_measurements(fit$design$model, data, has_values = FALSE)
  simulator <- new_simulator(fit$design, measured, options, new_meter("Predicting:"))
  on.exit(free_simulator(simulator))
  # The fit's own seed gives the cells at rest that its model starts from.
  simulate <- function(candidates, samples) {
    simulate_candidates(
      simulator, candidates, samples, options$seed,
      rest_seed = fit$info$seed, cells = min(fit$info$sample_count, max_rest_cells)
    )
  }
  readout <- match(measured$rows$node, fit$scales$node)
  if (!fit$design$scale) readout[] <- NA
  probs <- simulate(fit$best, samples)
  data[prediction_columns] <- NULL
  data$predicted <- c(scaled_probs(lapply(fit$scales[-1], as.matrix), readout, probs))
  if (is.null(level)) return(data)
  margins <- if (is.null(fit$far)) {
    list(low = NA, high = NA)
  } else {
    prediction_margins(fit, simulate, c(probs), readout, samples, level)
  }
  # A scaled read-out has no known limits.
  limit <- ifelse(is.na(readout), 0, Inf)
  data$conf_low <- pmax(data$predicted + margins$low, -limit)
  data$conf_high <- pmin(data$predicted + margins$high, 1 + limit)
  data
}

# How far the interval reaches from each prediction, down (`low`) and up (`high`). `readout` is the
# row of `fit$scales`, or NA where the prediction is its probability `probs`.
prediction_margins <- function(fit, simulate, probs, readout, samples, level) {
  best <- fit$best
  rates <- seq_len(nrow(best$rates))
  slopes <- replace(fit$scales$slope[readout], is.na(readout), 1)
  # Differences on common random numbers need fewer samples than the prediction does.
  fewer <- ceiling(max(100, samples / 4))
  stepped <- slopes * simulate(difference_candidates(best, rates), fewer)
  gradients <- central_differences(stepped)
  if (fit$design$scale) gradients <- cbind(gradients, scale_gradients(fit$scales, readout, probs))
  z <- critical_value(level)
  sampling <- wilson_interval(probs, sqrt(probs * (1 - probs) / (samples - 1)), samples, z)
  t_value <- critical_value(level, fit$spread$freedom)
  fitting <- t_value^2 * rowSums((gradients %*% fit$spread$covariance) * gradients)
  if (length(rates) > 0 && fit$spread$freedom < 1) fitting[fitting > 0] <- Inf
  reach <- function(end) sqrt(pmax(fitting, 0) + (slopes * (end - probs))^2)

  far <- with_each_rate(best, fit$far$rates, fit$far$values)
  # An exchanged rate brings its own interval along.
  margins <- pmin(log(determined_factor), t_value * rate_errors(fit$spread, length(rates)))
  exchanged <- lapply(list(-margins, margins), function(margins) {
    exchanged_rates(fit$design, best, fit$exchanges, margins)
  })
  others <- join_candidates(best, fit$alternatives, exchanged[[1]], exchanged[[2]], far)
  shifts <- if (candidate_count(others) > 1) slopes * simulate(others, fewer) else as.matrix(probs)
  shifts <- shifts - shifts[, 1]
  is_optimum <- seq_len(ncol(shifts)) <= ncol(shifts) - candidate_count(far)
  # Another optimum has the same doubt about its rates, whereas a far rate is at its limit already.
  farthest <- function(shifts, reach) {
    shifts[, is_optimum] <- shifts[, is_optimum] + reach
    apply(shifts, 1, max)
  }
  list(
    low = -farthest(-shifts, reach(sampling$conf_low)),
    high = farthest(shifts, reach(sampling$conf_high))
  )
}
