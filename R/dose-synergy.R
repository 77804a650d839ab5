#' Score the synergy of two drugs
#'
#' Do two drugs together lower a phenotype more than their effects alone predict? The effect of a
#' treatment is `E = 1 - P / P_untreated`, where `P` is the phenotype's probability.
#'
#' | `measure` | Definition | Synergy |
#' |---|---|---|
#' | `"bliss_excess"` | `E_AB - X`, where `X = E_A + E_B - E_A * E_B` | above 0 |
#' | `"bliss_index"` | `X / E_AB` | below 1 |
#' | `"hsa_index"` | `max(abs(E_A), abs(E_B)) / abs(E_AB)` | below 1 |
#' | `"loewe_index"` | `d_A / D_A + d_B / D_B` | below 1 |
#'
#' `d_A` is the dose of A, and `D_A` the dose at which A alone has the effect `E_AB`. Where no dose
#' up to 1 has it, the Loewe index is `NA`. An index is also `NA` where the interval of its
#' denominator includes 0, or where drugs that should lower the phenotype raise it together. For a
#' phenotype that the drugs are meant to raise, score its opposite, as in `"!Apoptosis"`.
#'
#' The Bliss index is the one in the figures of Montagud et al. (2022).
#'
#' A screen must have columns `NODE.dose`, each dose of a pair also alone, and an untreated row. If
#' it crosses such a table with patients or mutants, each is its own control.
#'
#' @inheritSection phenotype_scores Phenotypes
#' @inheritSection phenotype_scores Intervals
#' @inheritParams phenotype_scores
#' @param x A grid or a panel from [dose_grid()], or a screen of doses.
#' @param measure Any of the measures in the table below.
#' @param min_control Where the untreated probability is below this, the scores are `NA`.
#' @return A data frame as from [phenotype_scores()], with rows for the conditions in which exactly
#'   two drugs have a dose above 0. A panel has them in `drug_a`, `dose_a`, `drug_b` and `dose_b`.
#' @family scores
#' @export
#' @examples
#' grid <- dose_grid(maboss_example("invasion"), list(NICD = c(0.5, 1), SNAI1 = 0.5), seed = 1)
#' synergy_scores(grid, "Metastasis", c("bliss_excess", "hsa_index", "loewe_index"))
synergy_scores <- function(x, phenotype, measure = "bliss_excess", level = 0.95,
                           min_control = 0.01) {
  source <- score_source(x)
  phenotypes <- check_phenotypes(phenotype)
  measures <- check_measures(measure, names(synergy_measures))
  check_level(level)
  check_number(min_control, 0, 1)
  pairs <- drug_pairs(source)
  terms <- list(
    both = pairs$rows, untreated = pairs$untreated, a = pairs$a$alone, b = pairs$b$alone,
    highest_a = pairs$a$highest, highest_b = pairs$b$highest
  )
  samples <- phenotype_samples(source, phenotypes)
  score_table(source, samples, measures, pairs$rows, function(sample, measure) {
    estimate_of <- function(formula) {
      paired_estimate(sample, terms, function(p, i, ...) formula(drug_effects(p, pairs, i)), level)
    }
    values <- estimate_of(synergy_measures[[measure]])
    values <- withhold_undefined(values, measure, estimate_of)
    withhold_rare_controls(values, sample$prob[pairs$untreated], min_control)
  })
}

# For the `pairs` numbered `i`: the combined effect `e`, and each drug's effect `e` at its dose `d`.
# An effect is linear in the dose, so `full`, that of the dose 1, is extrapolated from the highest.
drug_effects <- function(p, pairs, i) {
  effect <- function(prob) 1 - prob / p$untreated
  drug <- function(one, alone, highest) {
    list(e = effect(alone), d = one$dose[i], full = effect(highest) / one$highest_dose[i])
  }
  list(a = drug(pairs$a, p$a, p$highest_a), b = drug(pairs$b, p$b, p$highest_b), e = effect(p$both))
}

bliss_expectation <- function(x) {
  x$a$e + x$b$e - x$a$e * x$b$e
}

synergy_measures <- list(
  bliss_excess = function(x) x$e - bliss_expectation(x),
  bliss_index = function(x) bliss_expectation(x) / x$e,
  hsa_index = function(x) pmax(abs(x$a$e), abs(x$b$e)) / abs(x$e),
  loewe_index = function(x) (x$a$d * x$a$full + x$b$d * x$b$full) / x$e
)

withhold_undefined <- function(values, measure, estimate_of) {
  if (measure == "bliss_excess") return(values)
  if (measure == "loewe_index") {
    reach <- estimate_of(function(x) pmin(x$a$full / x$e, x$b$full / x$e))$estimate
    values <- withhold(values, reach < 1 - 1e-9, "no dose of one drug alone has this effect")
  }
  effect <- estimate_of(function(x) x$e)
  # Drugs that reverse their effect together are antagonists, but would get an index below 1.
  is_reversed <- effect$estimate < 0 & estimate_of(bliss_expectation)$conf_low > 0
  values <- withhold(values, is_reversed, "together the drugs raise what they should lower")
  is_unclear <- effect$conf_low <= 0 & effect$conf_high >= 0
  withhold(values, is_unclear, "the combination has no clear effect")
}

# The `rows` with two drugs and their `untreated` rows. For each drug, `a` and `b`: its `dose`, the
# row that has it `alone`, and the row and dose at which it is `highest` alone.
drug_pairs <- function(source) {
  if (!is.null(source$panel)) return(panel_pairs(source$panel))
  doses <- as.matrix(list2DF(as.list(source$edits$dose)))
  given <- rowSums(doses > 0)
  rows <- which(given == 2)
  if (length(rows) == 0) abort_no_pairs()
  background <- background_keys(source$edits)
  if (compares_by_origin(source)) background <- row_keys(data.frame(background, source$origins))
  untreated <- which(given == 0)[match(background[rows], background[given == 0])]
  pairs <- c(
    list(rows = rows, untreated = untreated),
    lapply(c(a = "first", b = "last"), single_drug_rows, doses, background, rows)
  )
  is_lacking <- is.na(untreated + pairs$a$alone + pairs$b$alone)
  if (any(is_lacking)) {
    abort("argument", c(
      "{.val {source$labels$condition[rows[is_lacking][[1]]]}} has nothing to be compared with.",
      "The screen needs each of its doses alone, and an untreated row, with nothing else changed."
    ))
  }
  pairs
}

abort_no_pairs <- function() {
  abort("argument", c(
    "No condition has doses of two drugs.",
    "Use {.fn dose_grid} with two drugs or {.code order = 2}, or screen columns {.code NODE.dose}."
  ))
}

single_drug_rows <- function(side, doses, background, rows) {
  drug <- max.col(doses > 0, side)
  dose <- doses[cbind(seq_along(drug), drug)]
  singles <- which(rowSums(doses > 0) == 1)
  singles <- singles[order(-dose[singles])]
  first_single <- function(keys) singles[match(keys[rows], keys[singles])]
  highest <- first_single(row_keys(data.frame(background, drug)))
  list(
    dose = dose[rows], alone = first_single(row_keys(data.frame(background, drug, dose))),
    highest = highest, highest_dose = dose[highest]
  )
}
