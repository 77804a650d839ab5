#' Fit a model's rates and rules to measurements
#'
#' Finds the rates, the rules or both with which a model comes closest to time courses or end points
#' under many treatments. It also says what the data leave open: see
#' [summary()][summary.mabossgpu_fit] and [predict()][predict.mabossgpu_fit].
#'
#' @section Data:
#' `data` has a row for each measurement, as from [read_midas()]:
#'
#' | Column | Meaning |
#' |---|---|
#' | `time` | When it was taken. Treatments begin at time 0. |
#' | `node` | The read-out. |
#' | `value` | The share of cells in which the node is on at that instant; or see `scale`. |
#' | `sd` | Optional: the standard deviation of the value, whose weight is then 1 / `sd`^2. |
#' | others | The treatment, in the columns of [conditions] other than `NODE.logic`. |
#'
#' Rows that make the same changes to the model are one treatment, whatever their labels; but
#' several labels in `condition` with only one treatment among them are an error. Replicates are
#' separate rows. Rows at time 0, and rows with no value, are not fitted. The data may have a
#' million rows, and any times on a regular grid or about a hundred irregular ones.
#'
#' With `scale`, a prediction is an offset plus a slope times the probability. The slope is from 0
#' to 1, or to the read-out's range if that is more. Data with values beyond 2 are taken for raw
#' intensities: each read-out is then weighted by its range, and its slope may be ten times that.
#'
#' @section Rules:
#' The model is the prior network, as from signed edges or a SIF file. A node's candidate rules are
#' the ORs of gates, each an AND of the signed regulators in its own rule. A gate has up to 4
#' inputs; up to 3 if the node has 5 or 6 regulators, and 2 if it has 7 to 16. The node's own rule
#' is always a candidate, and so is `0`. Among equal fits, the search prefers fewer inputs. A node
#' that then reaches no read-out keeps its own rule.
#'
#' Rules alone are judged at the model's own rates, so those must suit the data's unit of time.
#'
#' @section Initial state:
#' A model whose `.cfg` file has an `istate`, or that has an initial state for any node but an
#' input, starts as it says. Otherwise inputs are 0 unless you have set them, and the other nodes
#' start where the untreated candidate comes to rest from all off. If that is not one state, up to
#' 4,096 of its cells stand for it.
#'
#' @section Method:
#' A fit minimises the sum of squared errors. An evolution strategy chooses rules, and the
#' Levenberg-Marquardt method fits the logarithms of the rates, under a weak prior that keeps unseen
#' ones from wandering. Each generation simulates all its candidates under all treatments at once,
#' with common random numbers. The winner is scored again on new ones.
#'
#' No search can promise the best fit: compare a few seeds. An interrupt, as by Ctrl-C, gives the
#' best so far, with a warning and without intervals.
#'
#' @inheritParams maboss_run
#' @param model A model, as from [read_model()] or [as_maboss()].
#' @param data A data frame of measurements; see below.
#' @param rates The rates to fit, up to 1,000: names of variables, or `"NODE.up"` and `"NODE.down"`,
#'   which are factors on a node's rates. `TRUE` fits both factors of each node that can reach a
#'   read-out.
#' @param rules The names of the nodes whose rules to choose, or `TRUE` for all that can reach a
#'   read-out and whose rates follow their logic alone.
#' @param scale Whether to fit an offset and a slope for each read-out. Without it, values must lie
#'   from 0 to 1.
#' @param folds For cross-validation, the number of folds to deal the treatments into, or a fold for
#'   each row of `data`. Each is predicted by a whole new fit to the others.
#' @param ... Not used.
#' @param initial `"rest"` to start at rest, `"model"` to start as the model says, or `"auto"`.
#' @param restarts How many times the search begins, against local optima. By default 3, or 4
#'   for rules alone; but 1 if the candidate gates times the treatments are over 5,000.
#' @param sample_count The number of trajectories of each treatment in the last score. The search
#'   takes as many as the data's noise calls for, up to this.
#' @return A fit, of the class `mabossgpu_fit`. [as_maboss()] gives the fitted model, with its
#'   initial state, and [maboss_ensemble()] simulates it with the near-equal rule sets.
#' @family fitting
#' @export
#' @examples
#' prior <- as_maboss(data.frame(from = c("EGF", "TNF"), to = "ERK", sign = 1))
#' data <- data.frame(
#'   EGF.istate = rep(1:0, each = 4), TNF.istate = rep(0:1, each = 4), time = c(1, 2, 4, 8),
#'   node = "ERK", value = c(0.41, 0.62, 0.88, 0.97, 0.02, 0, 0.03, 0.01)
#' )
#' fit <- maboss_fit(prior, data, rates = "ERK.up", rules = TRUE, seed = 1)
#' fit
#' confint(fit)
#' model_nodes(as_maboss(fit))[c("node", "logic", "rate_up")]
maboss_fit <- function(model, data, rates = NULL, rules = NULL, scale = FALSE, folds = NULL, ...,
                       initial = "auto", restarts = NULL, sample_count = 10000, seed = NULL,
                       backend = "auto", threads = NULL) {
  began <- clocks()
  check_model(model)
  check_no_others(maboss_fit, ...)
  check_flag(scale)
  check_choice(initial, c("auto", "rest", "model"))
  settings <- list(
    restarts = if (!is.null(restarts)) check_number(restarts, 1, 1000, whole = TRUE),
    sample_count = check_number(sample_count, 100, 1e9, whole = TRUE),
    options = run_options(seed, backend, threads)
  )
  measured <- read_measurements(model, data, has_values = TRUE)
  check_measured_values(measured$rows, scale)
  measured <- some_measurements(measured, measured$rows$time > 0)
  meter <- new_meter("Fitting:")
  seed <- settings$options$seed
  fit <- with_random_seed(seed, {
    design <- new_design(model, measured$rows, rates, rules, scale, initial)
    # Dealing the folds must not change the fit itself.
    folds <- with_random_seed(seed, measurement_folds(folds, measured$rows, nrow(data)))
    fit_measurements(design, measured, folds, settings, meter)
  })
  seconds <- cbind(simulate = meter$seconds, other = clocks() - began - meter$seconds)
  fit$info <- c(meter$device, list(
    seed = seed, sample_count = settings$sample_count, generations = meter$calls,
    seconds = seconds["wall", ], cpu_seconds = seconds["cpu", ]
  ))
  structure(c(list(format = fit_format, data = data), fit), class = "mabossgpu_fit")
}

# A fit of format 1 is a list of:
#
#   data          as it was given
#   design        see R/fit-design.R
#   rows          the measurements that were fitted, as in read_measurements(), with `predicted`,
#                 `baseline` and, after cross-validation, `cv_predicted` and `cv_baseline`
#   labels        of the treatments
#   best          the candidate
#   scales        a data frame of each read-out's `node`, `offset` and `slope`
#   is_finished   FALSE after an interrupt, which may leave out the next five
#   spread        from fit_covariance()
#   alternatives  from alternative_rules(), with each `excess` in variances
#   exchanges     from exchangeable_rates()
#   far           from far_rates()
#   rests         from counted_rest(), for `best` and then each alternative, if they start at rest
#   info          backend, device, seed, sample_count, generations, seconds and cpu_seconds
fit_format <- 1L

check_fit <- function(x, arg = deparse(substitute(x))) {
  check_stored(x, "mabossgpu_fit", fit_format, "fit", "a fit, as from maboss_fit()", arg)
}

fit_measurements <- function(design, measured, folds, settings, meter) {
  search <- new_search(design, measured, settings, meter)
  on.exit(free_simulator(search$simulator))
  fit <- NULL
  is_finished <- tryCatch(interrupt = function(interrupt) FALSE, {
    best <- run_search(search)
    fit <- scored_fit(search, best, settings$sample_count)
    fit <- with_uncertainty(fit, search)
    if (!is.null(folds)) {
      validated <- cross_validate(design, measured, folds, settings, meter)
      fit$rows[c("cv_predicted", "cv_baseline")] <- validated
    }
    TRUE
  })
  if (!is_finished) {
    stop_simulator(search$simulator)
    if (is.null(fit)) {
      # The user is waiting, and a large model's cells take long to come to rest.
      samples <- search$most_samples <- min(256, settings$sample_count)
      candidates <- do.call(join_candidates, c(search$ends, list(search$current)))
      best <- with_idle_nodes_restored(search, best_candidate(search, candidates, samples))
      fit <- scored_fit(search, best, min(1000, settings$sample_count))
    }
    warn("interrupt", "The fit was interrupted. This is the best so far.")
  }
  c(fit, is_finished = is_finished)
}

# The search takes seeds that are derived from the fit's, so the fit's own is new to `best`.
scored_fit <- function(search, best, samples) {
  simulator <- search$simulator
  scorer <- search$scorer
  best <- pick_candidates(best, 1)
  seed <- simulator$options$seed
  probs <- simulate_candidates(simulator, best, samples, seed, cells = rest_cells(search))
  scales <- readout_scales(scorer, probs)
  rows <- simulator$measured$rows
  rows$predicted <- c(scaled_probs(scales, scorer$readout, probs))
  rows$baseline <- scorer$means[scorer$readout]
  list(
    design = search$design, rows = rows, labels = simulator$measured$labels, best = best,
    scales = list2DF(list(node = scorer$nodes, offset = c(scales$offset), slope = c(scales$slope))),
    rests = fitted_rests(search, best)
  )
}

rest_cells <- function(search) {
  min(search$most_samples, max_rest_cells)
}

fitted_rests <- function(search, candidates) {
  if (is.null(search$design$rest)) return(NULL)
  simulator <- search$simulator
  states <- rest_states(simulator, candidates, rest_cells(search), simulator$options$seed)
  lapply(seq_len(ncol(states)), function(i) counted_rest(search$design$model, states[, i]))
}

with_uncertainty <- function(fit, search) {
  residuals <- sqrt(search$scorer$weight) * (fit$rows$predicted - fit$rows$value)
  fit$spread <- fit_covariance(search, fit$best, fit$scales, residuals)
  fit$alternatives <- alternative_rules(search, fit$best, fit$spread)
  if (length(fit$alternatives$excess) > 0) {
    fit$alternatives$excess <- fit$alternatives$excess / fit$spread$variance
    fit$rests <- c(fit$rests, fitted_rests(search, fit$alternatives))
  }
  fit$exchanges <- exchangeable_rates(search, fit$best, fit$spread)
  fit$far <- far_rates(search, fit$best, fit$spread)
  fit
}

# Evaluates `code` with R's generator at `seed`, and leaves the user's own stream as it was.
with_random_seed <- function(seed, code) {
  saved <- globalenv()$.Random.seed
  on.exit({
    rm(".Random.seed", envir = globalenv())
    if (!is.null(saved)) assign(".Random.seed", saved, envir = globalenv())
  })
  set.seed(seed %% .Machine$integer.max, "Mersenne-Twister", "Inversion", "Rejection")
  code
}

# `...` would swallow a misspelt argument of the function `fun`.
check_no_others <- function(fun, ...) {
  if (...length() == 0) return()
  name <- c(...names(), "")[[1]]
  if (!nzchar(name)) abort("argument", "The arguments after {.arg ...} need their names.")
  abort("argument", c("There is no argument {.arg {name}}.", suggest(name, names(formals(fun)))))
}
