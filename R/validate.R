#' Check a model against experiments
#'
#' Simulates a table of known results, such as "PTEN loss raises proliferation", and says of each
#' whether the model agrees. For the rows that fail, [rank_edits()] looks for a better rule.
#'
#' @section The table:
#' A row is one read-out of one experiment. Its changes to the model are written as in a table of
#' [conditions], with `off`, `on`, `NODE.dose` and so on, and other columns are carried along.
#'
#' | Column | Meaning |
#' |---|---|
#' | `phenotype` | A node or an expression, as in [phenotype_scores()]. Nodes may be internal. |
#' | `expect` | What was seen; see below. |
#' | `condition` | Optional: a label. Rows may share one, if they make the same changes. |
#' | `control` | Optional: the `condition` to compare with. |
#' | `time` | Optional: the instant of the read-out, in the model's units. By default `max_time`. |
#'
#' A `time` may be any number above 0, whatever `time_tick` and `max_time` are. All rows of one time
#' are one screen that ends then, so a scheduled change or a discrete step at that very instant is
#' yet to come. A row without `phenotype` and `expect` is not checked, but can be a control.
#'
#' | `expect` | Passes if |
#' |---|---|
#' | `up`, `down` | the probability is above, or below, the control's by more than `min_effect` |
#' | `same` | it is within `min_effect` of the control's |
#' | `> 0.5`, `< 10%`, `0.2 to 0.4` | the probability itself is in that range |
#'
#' A file is an Excel workbook, or text with commas, semicolons or tabs. It may have a title, blank
#' rows, capitals in these columns' names, and decimal commas. The limits are 16 MB, 2,000 columns,
#' 10,000 rows and 100 different times.
#'
#' @section Verdicts:
#' A row is a `"pass"` if its whole confidence interval is in the expected range, a `"fail"` if it
#' is wholly outside, and otherwise `"unsure"`. A higher `sample_count` settles such rows, unless
#' the true value is on the bound. The intervals are those of [phenotype_scores()]: they cover the
#' simulation's sampling error, and not the experiment's.
#'
#' @inheritParams maboss_run
#' @param expectations The table: a data frame, or the path of a file.
#' @param ... Settings by their names in a `.cfg` file, such as `max_time` and `sample_count`.
#' @param control The `condition` to compare with in rows that name none. By default the one
#'   labelled `"wild type"`, or else the model as it is.
#' @param min_effect The smallest difference in probability that counts as a change. Lower it for
#'   rare phenotypes.
#' @param level The confidence level.
#' @param events Named expressions, as in [event_probs()]. As a phenotype, such a name stands for
#'   the cells in which the event has happened by the row's time.
#' @return A data frame that [plot()][plot.mabossgpu_validation] can draw, with a row for each
#'   expectation:
#'   * `row`, its number in the table or on the sheet, and the table's own columns, with
#'     `condition`, `time` and `control` filled in;
#'   * `expect_low` and `expect_high`, the range that passes;
#'   * `prob`, the phenotype's probability;
#'   * `estimate`, which is `prob` less any control's, its standard error `se`, and its interval
#'     `conf_low` to `conf_high`;
#'   * `verdict`.
#' @family validation
#' @export
#' @examples
#' known <- data.frame(
#'   condition = c("wild type", "p53 loss", "NICD gain", "double mutant", "double mutant"),
#'   off = c(NA, "p53", NA, "p53", "p53"),
#'   on = c(NA, NA, "NICD", "NICD", "NICD"),
#'   phenotype = c("Metastasis", "Apoptosis", "Metastasis", "Metastasis", "EMT & !Apoptosis"),
#'   expect = c("< 50%", "down", "same", "up", "> 0.9"),
#'   control = c(NA, NA, NA, "p53 loss", NA)
#' )
#' maboss_validate(maboss_example("invasion"), known, sample_count = 2000, seed = 1)
maboss_validate <- function(model, expectations, cfg = NULL, ..., control = NULL, min_effect = 0.05,
                            level = 0.95, events = NULL, seed = NULL, backend = "auto",
                            threads = NULL, method = "auto") {
  job <- new_job(
    load_model(model, cfg), list(...), seed, "final", NULL, backend, threads, NULL, method, events
  )
  study <- new_study(job, expectations, control, min_effect, level)
  checks <- study$checks
  columns <- c(
    checks[c("row", "condition")], study$given,
    checks[c(check_columns, "expect_low", "expect_high")], judge_checks(study, checks)
  )
  structure(list2DF(columns), class = c("mabossgpu_validation", "data.frame"))
}

# As from read_expectations(), with the `job` and the `level` that its checks share.
new_study <- function(job, expectations, control, min_effect, level) {
  check_number(min_effect, 1e-9, 1)
  check_level(level)
  c(read_expectations(job, expectations, control, min_effect), list(job = job, level = level))
}

# The columns from `prob` to `verdict`. `checks` refer to rows of `conditions`.
#
# Only the end of a run holds whole states at an instant, as an expression needs. So each time has a
# screen that ends there. States get one apart, as they need the model's own outputs.
judge_checks <- function(study, checks, conditions = study$conditions) {
  job <- study$job
  texts <- setdiff(checks$phenotype, names(job$events))
  has_state <- checks$phenotype %in% Filter(function(text) reads_outputs(job$model, text), texts)
  screens <- row_keys(list2DF(list(checks$time, has_state)))
  parts <- lapply(split(checks, screens), score_checks, job, conditions, study$level)
  values <- lapply(do.call(Map, c(list(c), unname(parts))), `[`, order(order(screens)))
  verdicts <- verdict_of(values$conf_low, values$conf_high, checks$expect_low, checks$expect_high)
  c(values, list(verdict = verdicts))
}

score_checks <- function(checks, job, conditions, level) {
  rows <- sort(unique(c(checks$own, checks$against)))
  texts <- unique(checks$phenotype)
  screen <- screen_until(job, conditions[rows, , drop = FALSE], texts, checks$time[[1]])
  samples <- phenotype_samples(score_source(screen), texts)
  columns <- c("prob", "estimate", "se", "conf_low", "conf_high")
  values <- matrix(NA_real_, nrow(checks), length(columns), dimnames = list(NULL, columns))
  kinds <- list(checks$phenotype, is.na(checks$against))
  for (alike in split(seq_len(nrow(checks)), row_keys(list2DF(kinds)))) {
    sample <- samples[[match(checks$phenotype[[alike[[1]]]], texts)]]
    own <- match(checks$own[alike], rows)
    control <- match(checks$against[alike], rows)
    scores <- if (anyNA(control)) {
      lapply(binomial_estimate(sample, level), `[`, own)
    } else {
      difference <- function(p, ...) p$own - p$control
      terms <- list(own = own, control = control)
      clip_interval(paired_estimate(sample, terms, difference, level), -1, 1)
    }
    values[alike, ] <- c(sample$prob[own], unlist(scores[columns[-1]], use.names = FALSE))
  }
  as.list(as.data.frame(values))
}

# A screen that ends at `time`, and whose outputs are what the phenotypes `texts` need.
screen_until <- function(job, conditions, texts, time) {
  model <- set_config(job$model, max_time = time)
  texts <- setdiff(texts, names(job$events))
  if (!reads_outputs(model, c(texts, job$events))) {
    model <- set_outputs(model, phenotype_nodes(model, texts))
  }
  # read_experiments() has warned once of unused variables.
  suppressWarnings(classes = "mabossgpu_warning_variable", maboss_screen(
    model, conditions,
    seed = job$options$seed, backend = job$options$backend, threads = job$options$threads,
    method = job$method, events = job$events
  ))
}

phenotype_nodes <- function(model, texts) {
  as.character(unlist(lapply(texts, function(text) parse_predicate(model, text)$nodes)))
}
