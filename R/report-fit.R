# What the report of a fit holds; see report_content().

fit_content <- function(fit, scoring) {
  for (name in names(Filter(length, scoring))) {
    abort("argument", "The report of a fit takes no {.arg {name}}.")
  }
  tables <- summary(fit)
  is_validated <- "cv_error" %in% names(tables$errors)
  list(
    title = paste("Fit of", model_title(fit$design$model)),
    subtitle = fit_extent(fit, tables),
    cautions = c(
      sub("; see summary[(][)]", "", fit_notes(fit, tables)),
      if (!is_validated) "With no cross-validation, these errors flatter the fit's predictions."
    ),
    chapters = list(
      fitted_data_chapter(fit, tables), fitted_rates_chapter(fit, tables$rates),
      fitted_rules_chapter(fit, tables)
    ),
    methods = fit_methods(fit, tables, is_validated)
  )
}

fit_extent <- function(fit, tables) {
  counts <- c(nrow(tables$rules), nrow(tables$rates))
  fitted <- c(counted(counts[[1]], "rule"), counted(counts[[2]], "rate"))[counts > 0]
  paste(
    paste(c(fitted, if (length(fitted) == 0) "The model"), collapse = " and "), "fitted to",
    counted(nrow(fit$rows), "measurement"), "under", counted(length(fit$labels), "treatment")
  )
}

fitted_data_chapter <- function(fit, tables) {
  columns_of <- titled_columns(c(
    node = "Read-out", error = "The fit", baseline = "The mean alone",
    cv_error = "The fit, left out", cv_baseline = "The mean, left out"
  ))
  height <- min(2.5 + 0.6 * (nrow(tables$errors) - 1), 7.5)
  chapter(
    "The data and the fit",
    html_figure(ggplot2::autoplot(fit, "data"), "The measurements beside the fit.", height),
    html_listing(tables$errors, "Mean squared errors", "errors", columns_of)
  )
}

fitted_rates_chapter <- function(fit, rates) {
  if (nrow(rates) == 0) return(NULL)
  columns_of <- function(rows) {
    list(
      Rate = rows$parameter, Estimate = rows$estimate,
      `95% interval` = shown_intervals(rows$conf_low, rows$conf_high), Determined = rows$determined
    )
  }
  plot <- ggplot2::autoplot(fit, "rates")
  chapter(
    "Rates", html_figure(plot, "The rates and their intervals.", rows_height(nrow(rates))),
    html_listing(rates[order(!rates$determined), ], "Fitted rates", "rates", columns_of)
  )
}

fitted_rules_chapter <- function(fit, tables) {
  rules <- tables$rules
  if (nrow(rules) == 0) return(NULL)
  # A network may be too large to draw.
  wiring <- tryCatch(ggplot2::autoplot(fit, "wiring"), mabossgpu_error_limit = function(error) NULL)
  columns_of <- titled_columns(c(
    set = "Set", node = "Node", rule = "Rule", prior = "Prior rule", evidence = "Evidence",
    excess = "Excess error"
  ))
  height <- min(3 + length(fit$design$model$nodes) / 10, 8)
  chapter(
    "Rules",
    if (!is.null(wiring)) html_figure(wiring, "The prior network, and the edges in use.", height),
    html_listing(rules[order(rules$rule == rules$prior), ], "Fitted rules", "rules", columns_of),
    html_listing(tables$alternatives, "Rules that fit about as well", "alternatives", columns_of)
  )
}

fit_methods <- function(fit, tables, is_validated) {
  paste(collapse = " ", c(
    process_methods(fit$design$model),
    paste0("The sum of squared errors was minimised: ", tolower(fit_extent(fit, tables)), "."),
    if (nrow(tables$rules) > 0) {
      "An evolution strategy chose the rules among those of each node's signed regulators."
    },
    if (nrow(tables$rates) > 0) {
      paste(
        "The Levenberg-Marquardt method fitted the logarithms of the rates, whose 95% intervals",
        "come from the curvature of the error."
      )
    },
    if (fit$design$scale) "Each read-out had an offset and a slope of its own.",
    if (!is.null(fit$rests)) "Cells started where the untreated model comes to rest.",
    if (is_validated) "In cross-validation, each fold was predicted by a new fit to the others.",
    sprintf(
      "The result was scored on %s for each treatment, with the seed %.0f.",
      counted(fit$info$sample_count, "trajectory", "trajectories"), fit$info$seed
    )
  ))
}
