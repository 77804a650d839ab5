#' What a fit found, and what the data leave open
#'
#' `summary()` gives a fit's tables, `coef()` its rates and `confint()` their intervals.
#' [as_maboss()] gives the fitted model.
#'
#' An interval comes from the curvature of the error, under the chosen rules, and takes the errors
#' of the measurements to be independent. It covers both the interval of the rate and that of its
#' delay, so it is a little wide. It runs from 0 to `Inf` where the data can't bound both, as for a
#' step that is over before the first measurement. Where two nearby steps fit as well with their
#' rates exchanged, each interval holds both. If the plot shows a misfit that runs through a whole
#' time course, the model is wrong, and the intervals are too narrow.
#'
#' Near-equal rule sets are those that the data don't reject beside the best at the 5% level. They
#' are sought one change away from it, at its rates, and among the ends of the other restarts. So
#' there may be more. Up to 100 are kept, and [maboss_ensemble()] takes the fit for all of them.
#'
#' @param object,x A fit from [maboss_fit()].
#' @param parm The names or numbers of some rates; by default all.
#' @param level The confidence level.
#' @param ... Not used.
#' @return `coef()` gives named numbers: the value of a variable, or the factor on a node's rate.
#'   Where the model's rates are 1, that is the rate itself. `confint()` gives a matrix.
#'
#'   `summary()` gives a list of data frames:
#'
#'   * `errors`: for `"all"` and then each `node`, the `count` of measurements and their mean
#'     squared `error`, unweighted. `baseline` is the error of predicting each read-out's mean. With
#'     `folds`, `cv_error` and `cv_baseline` are those of treatments that were left out; with
#'     `scale`, there are also `offset` and `slope`.
#'   * `rates`: each `parameter`, its `estimate`, `conf_low` and `conf_high`, and whether it is
#'     `determined`: whether its 95% interval lies within a factor of 3.
#'   * `rules`: each `node`, its `rule`, its rule in the `prior`, and its `evidence`. That is
#'     `"none"` if it reaches no read-out, `"ambiguous"` if a near-equal set has another rule for
#'     it, and otherwise `"best"`.
#'   * `alternatives`: for each near-equal `set`, each `node` whose `rule` differs from the best,
#'     and the `excess` of the set's sum of squares, in variances of one measurement. The attribute
#'     `"found"` counts the sets, with those that were not kept.
#' @family fitting
#' @export
#' @examples
#' prior <- as_maboss(data.frame(from = c("EGF", "TNF"), to = "ERK", sign = 1))
#' data <- data.frame(EGF.istate = 1, time = 1:4, node = "ERK", value = c(0.41, 0.62, 0.79, 0.85))
#' fit <- maboss_fit(prior, data, rates = TRUE, rules = TRUE, seed = 1)
#' summary(fit)
#' coef(fit)
summary.mabossgpu_fit <- function(object, level = 0.95, ...) {
  fit <- check_fit(object)
  check_no_others(summary.mabossgpu_fit, ...)
  tables <- list(
    errors = fit_errors(fit), rates = fit_rates(fit, check_level(level)), rules = fit_rules(fit),
    alternatives = fit_alternatives(fit)
  )
  structure(tables, class = "mabossgpu_fit_summary")
}

#' @rdname summary.mabossgpu_fit
#' @importFrom stats coef
#' @export
coef.mabossgpu_fit <- function(object, ...) {
  rate_estimates(check_fit(object)$design, object$best)
}

#' @rdname summary.mabossgpu_fit
#' @importFrom stats confint
#' @export
confint.mabossgpu_fit <- function(object, parm, level = 0.95, ...) {
  check_no_others(confint.mabossgpu_fit, ...)
  rates <- fit_rates(check_fit(object), check_level(level))
  ends <- cbind(rates$conf_low, rates$conf_high)
  dimnames(ends) <- list(rates$parameter, paste(signif(50 + c(-50, 50) * level, 12), "%"))
  if (missing(parm)) return(ends)
  if (is.numeric(parm)) parm <- rates$parameter[parm]
  ends[check_among(check_strings(parm), rates$parameter, "fitted rates"), , drop = FALSE]
}

#' @export
as_maboss.mabossgpu_fit <- function(x) { # nolint: object_name_linter.
  fitted_model(check_fit(x), 1)
}

#' @export
as.data.frame.mabossgpu_fit <- function(x, ...) {
  rows <- check_fit(x)$rows
  data <- as.data.frame(x$data)[rows$row, , drop = FALSE]
  data[setdiff(prediction_columns, "predicted")] <- NULL
  data$predicted <- rows$predicted
  data$cv_predicted <- rows[["cv_predicted"]]
  as.data.frame(data, ...)
}

# The best candidate, and then the near-equal ones.
fit_candidates <- function(fit) {
  join_candidates(fit$best, fit$alternatives)
}

fitted_model <- function(fit, number) {
  model <- candidate_model(fit$design, pick_candidates(fit_candidates(fit), number))
  if (is.null(fit$rests)) model else with_rest(model, fit$rests[[number]])
}

# The members of the fit's ensemble.
fitted_models <- function(fit) {
  numbers <- seq_len(candidate_count(fit_candidates(check_fit(fit))))
  names(numbers) <- replace(paste("set", numbers - 1), 1, "best")
  lapply(numbers, fitted_model, fit = fit)
}

fit_errors <- function(fit) {
  rows <- fit$rows
  scales <- fit$scales
  groups <- c(list(seq_len(nrow(rows))), unname(split(seq_len(nrow(rows)), in_order(rows$node))))
  sources <- c(
    error = "predicted", baseline = "baseline", cv_error = "cv_predicted",
    cv_baseline = "cv_baseline"
  )
  errors <- lapply(sources[sources %in% names(rows)], function(source) {
    vapply(groups, function(group) mean((rows[[source]][group] - rows$value[group])^2), 0)
  })
  list2DF(c(
    list(node = c("all", scales$node), count = lengths(groups)), errors,
    if (fit$design$scale) list(offset = c(NA, scales$offset), slope = c(NA, scales$slope))
  ))
}

fit_rates <- function(fit, level = 0.95) {
  estimates <- rate_estimates(fit$design, fit$best)
  ends <- fitted_intervals(fit, level)
  usual <- fitted_intervals(fit, 0.95)
  list2DF(lapply(FUN = unname, list(
    parameter = names(estimates), estimate = estimates, conf_low = ends$low, conf_high = ends$high,
    determined = pmax(usual$high / estimates, estimates / usual$low) <= determined_factor
  )))
}

fit_live_nodes <- function(fit) {
  live_nodes(fit$design, model_edges(fit$design$model), fit$best$gates[, 1], fit$scales$node)
}

fit_rules <- function(fit) {
  gates <- fit$design$gates
  evidence <- c("best", "ambiguous")[1 + gates$nodes %in% fit_alternatives(fit)$node]
  if (is.null(fit$alternatives)) evidence[] <- NA
  evidence[!gates$nodes %in% fit_live_nodes(fit)] <- "none"
  list2DF(list(
    node = gates$nodes, rule = unname(rule_texts(gates, fit$best$gates[, 1])), prior = gates$texts,
    evidence = evidence
  ))
}

fit_alternatives <- function(fit) {
  gates <- fit$design$gates
  others <- fit$alternatives
  rules <- lapply(seq_along(others$excess), function(set) {
    chosen <- others$gates[, set]
    rule_texts(gates, chosen)[has_other_rule(gates, chosen, fit$best$gates[, 1])]
  })
  sets <- rep(seq_along(rules), lengths(rules))
  table <- list2DF(list(
    set = sets, node = as.character(names(unlist(rules))), rule = as.character(unlist(rules)),
    excess = as.double(others$excess[sets])
  ))
  structure(table, found = max(0, others$found))
}

#' @rdname summary.mabossgpu_fit
#' @export
print.mabossgpu_fit <- function(x, ...) {
  tables <- summary(x)
  rates <- tables$rates
  rules <- tables$rules
  changed <- rules[rules$rule != rules$prior, ]
  fitted <- c(counted(nrow(rules), "rule"), counted(nrow(rates), "rate"))
  fitted <- fitted[c(nrow(rules), nrow(rates)) > 0]
  known <- utils::head(rates[order(!rates$determined), ], 10)
  known <- known[known$determined %in% c(TRUE, NA) | nrow(rates) <= 10, ]
  print_sections(
    c(
      paste(
        "A fit of", paste(fitted, collapse = " and "), "to", counted(nrow(x$rows), "measurement"),
        "under", counted(length(x$labels), "treatment")
      ),
      paste0(
        "Cells start ", if (is.null(x$rests)) "as the model says" else "at rest", "; seed ",
        format(x$info$seed, scientific = FALSE), "; ", computed_on(x$info)
      )
    ),
    fit_listing("Mean squared error, and that of each read-out's mean", tables$errors[-2], 13),
    fit_listing("Rules that changed", changed[c("evidence", "node", "rule")], 10),
    fit_listing("Rates", known[-5], 10, nrow(rates)),
    note_lines(fit_notes(x, tables))
  )
  invisible(x)
}

# The first `most` of `count` rows of `table`, under a title.
fit_listing <- function(title, table, most, count = nrow(table)) {
  table <- utils::head(table, most)
  if (nrow(table) == 0) return(NULL)
  is_number <- vapply(table, is.numeric, NA)
  table[is_number] <- lapply(table[is_number], function(numbers) {
    ifelse(is.na(numbers), "", trimws(formatC(signif(numbers, 3), 3, format = "g")))
  })
  is_name <- names(table) %in% c("node", "rule", "parameter")
  names <- list(do.call(paste, c(table[is_name], sep = " = ")))
  names(names) <- paste(names(table)[is_name], collapse = " = ")
  shown <- if (nrow(table) < count) paste0(" (", nrow(table), " of ", count, ")")
  c(paste0(title, shown, ":"), table_lines(table[!is_name], names))
}

fit_notes <- function(fit, tables) {
  errors <- tables$errors[-1, ]
  # A read-out that never moves has nothing to explain, and an error like the others'.
  is_poor <- errors$error > pmax(0.8 * errors$baseline, 4 * stats::median(errors$error))
  poor <- errors$node[is_poor]
  open <- sum(!tables$rates$determined, na.rm = TRUE)
  found <- attr(tables$alternatives, "found")
  c(
    if (!fit$is_finished) "The fit was interrupted, and is only the best so far.",
    if (tables$errors$error[[1]] > tables$errors$baseline[[1]]) {
      paste(
        "The fit is worse than each read-out's mean. Check the treatments, the unit of time,",
        "`initial` and `scale`."
      )
    },
    if (length(poor) > 0) paste0("The model explains little or nothing of ", toString(poor), "."),
    if (open > 0) paste0("The data do not determine ", counted(open, "rate"), "; see summary()."),
    if (found > 0) {
      sets <- counted(found, "other rule set fits", "other rule sets fit")
      paste(sets, "about as well; see summary().")
    }
  )
}

#' @export
print.mabossgpu_fit_summary <- function(x, ...) {
  found <- attr(x$alternatives, "found")
  kept <- max(0, x$alternatives$set)
  titles <- c(
    errors = "Mean squared errors:", rates = "Rates:", rules = "Rules:",
    alternatives = listing_title("Near-equal rule sets", kept, found, "best")
  )
  sections <- lapply(names(titles), function(name) {
    table <- x[[name]]
    if (nrow(table) == 0) return(NULL)
    is_number <- vapply(table, is.double, NA)
    table[is_number] <- lapply(table[is_number], function(numbers) as.character(signif(numbers, 3)))
    table[is.na(table)] <- ""
    c(titles[[name]], utils::capture.output(print(table, row.names = FALSE, right = FALSE)))
  })
  do.call(print_sections, sections)
  invisible(x)
}
