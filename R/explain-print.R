# An explanation as a value: its checks, its subsets and its printed form.

explanation_columns <- c(
  "node", "steps", "carries", "change", "change_low", "change_high", "effect_if_off",
  "effect_if_on", "mediated", "mediated_low", "mediated_high", "effect"
)

# The attribute `study`, or NULL if it no longer describes the rows, as after rbind().
explanation_study <- function(x) {
  study <- attr(x, "study")
  if (is.null(study)) return(NULL)
  check_format(study[["format"]], explanation_format, "explanation")
  is_whole <- all(explanation_columns %in% names(x)) && all(x$effect %in% study$totals$effect)
  if (is_whole && !anyDuplicated(x$node)) study
}

# Some rows are still an explanation, and some columns are a plain table.
#' @export
`[.mabossgpu_explanation` <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  if (!all(names(x) %in% names(part))) return(as.data.frame(part))
  structure(part, study = attr(x, "study"))
}

#' @export
as.data.frame.mabossgpu_explanation <- function(x, ...) {
  as.data.frame(structure(x, study = NULL, class = "data.frame"), ...)
}

# Carriers first, then by how much of the effect a node's change accounts for, for or against.
by_importance <- function(x) {
  order(match(x$carries, c("all", "part")), -abs(x$mediated), -abs(x$change))
}

signed_text <- function(values) {
  sub("^[+-](0[.]0+)$", "\\1", sprintf("%+.3f", values))
}

explanation_title <- function(study) {
  paste("From", study$condition, "to", study$phenotype)
}

effect_sentences <- function(study) {
  totals <- study$totals
  c(
    sprintf(
      "%s %s time %s is %.3f, against %.3f with %s.", study$phenotype,
      if (isTRUE(study[["is_event"]])) "by" else "at", format(study$time),
      totals$prob_treated, totals$prob_control, study$control
    ),
    sprintf(
      "The effect is %s (%s%% interval %s to %s).", signed_text(totals$effect),
      format(100 * study$level, digits = 10), signed_text(totals$effect_low),
      signed_text(totals$effect_high)
    )
  )
}

no_path_sentence <- function(study) {
  paste0("No path leads from ", abridge(study$changed), " to ", abridge(study$ends), ".")
}

unclear_effect_sentence <- function(study) {
  if (!excludes_zero(study$totals, "effect")) {
    "There may be no effect, so no node is said to carry it. More trajectories would tell."
  }
}

#' @export
print.mabossgpu_explanation <- function(x, ...) {
  study <- explanation_study(x)
  if (is.null(study)) return(NextMethod())
  heading <- c(
    strwrap(c(explanation_title(study), effect_sentences(study)), getOption("width")),
    paste0(
      "Each condition had ", counted(study$sample_count, "trajectory", "trajectories"),
      ", with the seed ", as_text(study$seed), "."
    )
  )
  has_path <- nrow(study$edges) > 0 || any(study$changed %in% study$ends)
  shown <- x[sort(utils::head(by_importance(x), 20)), ]
  numbers <- c(
    list(steps = shown$steps),
    lapply(shown[c("change", "effect_if_off", "effect_if_on", "mediated")], signed_text),
    list(carries = replace(shown$carries, is.na(shown$carries), ""))
  )
  print_sections(
    heading,
    if (nrow(x) > 0) {
      c(
        listing_title("Nodes on the way", nrow(shown), nrow(x), "main"),
        table_lines(numbers, list(node = shown$node))
      )
    },
    note_lines(if (has_path) unclear_effect_sentence(study) else no_path_sentence(study))
  )
  invisible(x)
}
