#' Score a phenotype in each condition
#'
#' The probability of a phenotype, by default at `max_time`, or its difference from or ratio to that
#' of the wild type, with a confidence interval.
#'
#' @section Phenotypes:
#' A phenotype is made of the model's outputs (see [set_outputs()]):
#'
#' | Text | The cells in which |
#' |---|---|
#' | `"Apoptosis"` | this node is on |
#' | `"Apoptosis -- CellCycleArrest"` | these outputs are on and all others off: a state |
#' | `"{Apoptosis}"`, `"<nil>"` | only this output is on; none is |
#' | `"EMT & !Metastasis"` | the expression is true |
#'
#' A lone name always means the node, so put braces round a state that may have only one.
#' Expressions join nodes and states as a `.bnd` file does: with `!`, `&`, `|`, `^` or `NOT`, `AND`,
#' `OR`, `XOR`, from the tightest to the loosest, and brackets.
#'
#' A phenotype of one node, such as `"Apoptosis"` or `"!Apoptosis"`, is the fastest to score. Any
#' other needs the table of [final_states()], which a large screen with many outputs may drop at the
#' memory limit: for such a phenotype, make only its nodes outputs.
#'
#' One internal node is a phenotype too, if `collect` had `"internal_nodes"`. So is the name of an
#' [event][event_probs], which stands for the cells in which it has happened.
#'
#' @section Intervals:
#' Conditions share their random numbers, so their errors are correlated. The intervals allow for
#' that by a jackknife over 64 batches of trajectories. They also allow for about two more
#' trajectories in any condition that a score depends on, so that what no trajectory showed is not
#' taken for impossible. An interval is lopsided where a score divides by an uncertain number, and
#' endless where that number may be 0. A simulated probability has Wilson's interval.
#'
#' Each interval stands alone: among 1,000 conditions with no effect, up to about 50 of the 95%
#' intervals exclude 0. Raise `level`, or confirm hits with another seed.
#'
#' @section Scores over time:
#' | `at` | Scores | Of an event |
#' |---|---|---|
#' | `"final"` | the instant `max_time` | whether it ever happened |
#' | a time | the window that holds it, as in [node_probs()] | whether it has by this window end |
#' | `"peak"` | each condition's highest window | whether it ever happened |
#' | `"area"` | the area under the windows: a cell's mean time with it | the mean time after it |
#'
#' For these a node needs `"nodes"` in `collect`, and any other phenotype `"states"`. The highest of
#' many noisy windows is a little too high, and a peak's interval allows for that. A node's time
#' course keeps 16 batches. Other phenotypes and events keep none in time, so their `se` and
#' intervals are the widest that any correlation could call for.
#'
#' @param x A screen from [maboss_screen()], or a [dose_grid()]. For `measure = "prob"`, also a run.
#' @param phenotype One or more phenotypes, as text; see below. Names, if any, label them.
#' @param measure Any of `"difference"` (the probability minus that of the control), `"ratio"` (the
#'   probability over that of the control, also called fitness) and `"prob"`.
#' @param control The label of the condition to compare with; by default the one labelled
#'   `"wild type"`, or else one that changes nothing. Give it a name to look in another label column
#'   than `condition`, as in `c(condition_b = "untreated")`.
#' @param within The names of label columns. Each condition is then compared with the control that
#'   has the same values in them, such as the same patient.
#' @param level The confidence level.
#' @param min_control A ratio to a control whose probability is below this is `NA`.
#' @param at When to score: `"final"`, a time, `"peak"` or `"area"`. See below.
#' @return A data frame that [plot()][plot.mabossgpu_scores] can draw, with a row for each
#'   condition, measure and phenotype:
#'   * `condition`, the label columns, and the columns `NODE.dose`;
#'   * `phenotype`, `measure`, any `at` but `"final"`, and `prob`, the phenotype's probability (or
#'     area) in the condition;
#'   * `estimate`, the score, its standard error `se`, and its interval `conf_low` to `conf_high`;
#'   * `na_reason`: why the score is `NA`, where it is.
#' @family scores
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' screen <- maboss_screen(model, mutant_conditions(model, c("p53", "NICD")), seed = 1)
#' phenotype_scores(screen, "Metastasis")
#' phenotype_scores(screen, c(confined = "EMT & !Metastasis"), measure = "ratio")
#'
#' tumours <- data.frame(condition = c("primary", "relapse"), on = c(NA, "NICD"))
#' drugs <- data.frame(condition = c("untreated", "inhibitor"), AKT2.dose = c(NA, 0.8))
#' trial <- maboss_screen(model, cross_conditions(tumours, drugs), seed = 1)
#' phenotype_scores(
#'   trial, "Metastasis", control = c(condition_b = "untreated"), within = "condition_a"
#' )
phenotype_scores <- function(x, phenotype, measure = "difference", control = NULL, within = NULL,
                             level = 0.95, min_control = 0.01, at = "final") {
  source <- score_source(x)
  phenotypes <- check_phenotypes(phenotype)
  measures <- check_measures(measure, c("difference", "ratio", "prob"))
  check_level(level)
  check_number(min_control, 0, 1)
  at <- check_at(at)
  rows <- seq_len(max(1, nrow(source$labels)))
  compares <- any(measures != "prob")
  controls <- if (compares) control_rows(source, control, within)
  samples <- phenotype_samples(source, phenotypes, compares || !is.null(source$doses), at, level)
  estimate <- function(sample, measure) {
    if (measure != "prob") {
      return(compare_to_controls(sample, controls, measure, level, min_control))
    }
    # Means over time, and a grid's mixtures of several conditions, are not binomial.
    if (is.null(source$doses) && is.null(sample[["is_timed"]])) {
      return(binomial_estimate(sample, level))
    }
    clip_interval(monotone_estimate(sample, list(own = rows), function(p, ...) p$own, level), 0, 1)
  }
  score_table(source, samples, measures, rows, estimate, at = if (at != "final") at)
}

compare_to_controls <- function(sample, controls, measure, level, min_control) {
  rows <- seq_along(controls)
  compare <- if (measure == "ratio") `/` else `-`
  terms <- list(own = rows, control = controls)
  values <- monotone_estimate(sample, terms, function(p, ...) compare(p$own, p$control), level)
  is_own_control <- which(rows == controls)
  values$conf_low[is_own_control] <- values$estimate[is_own_control]
  values$conf_high[is_own_control] <- values$estimate[is_own_control]
  if (measure == "difference") return(clip_interval(values, -1, 1))
  withhold_rare_controls(clip_interval(values, 0, Inf), sample$prob[controls], min_control)
}
