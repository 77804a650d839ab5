#' Compute a grid of doses from its corners
#'
#' Gives every combination of some doses of one or more drugs, at the cost of simulating each drug
#' at no dose and at full dose: four conditions for two drugs, however fine the grid. With
#' `order = 2` it gives a *panel*: any number of drugs, alone and in pairs.
#'
#' A dose is the share of cells in which a drug works (see [set_doses()]), and each drug picks its
#' cells independently. So a treated population is a mixture of the corners, and the grid is exact
#' in expectation, with less noise than a screen of the same doses.
#'
#' In a cell that it picks, a drug knocks out all its targets. Drugs may share a target, which is
#' then out if any of them picks the cell. A drug that has the name of its one target replaces the
#' dose that [set_doses()] gave that node. Any other drug adds to it.
#'
#' The scores of a grid have a column `DRUG.dose` for each drug. Those of a panel have `drug_a`,
#' `dose_a`, `drug_b` and `dose_b`, with each pair once, in the order of `doses`. A drug alone is
#' `drug_a`. Where there is no drug, its name is `NA` and its dose 0.
#'
#' A grid or a panel may have a million combinations of doses, and a grid 10 drugs.
#'
#' @inheritParams maboss_run
#' @param doses A named list with the doses, from 0 to 1, of each drug. Or only the names of the
#'   drugs, for the doses 0, 0.1, ..., 1. Or only the doses, for each drug in `targets`. The dose 0
#'   is always included.
#' @param ... Settings such as `sample_count`, and other arguments of [maboss_screen()] such as
#'   `seed`.
#' @param order The largest number of drugs given together: 1 or 2 for a panel, or `NULL` for all.
#' @param targets The nodes that each drug knocks out, as in `list(pan_AKT = c("AKT1", "AKT2"))`.
#'   A drug that is not listed is the node of its name, and so is an entry without a name.
#' @return A dose grid, for [phenotype_scores()], [synergy_scores()] and [dose_conditions()]. Its
#'   element `corners` is the screen that was simulated.
#' @family scores
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' grid <- dose_grid(model, list(NICD = c(0.4, 1), SNAI1 = 0.5), seed = 1)
#' grid
#' phenotype_scores(grid, "Metastasis", measure = "prob")
#'
#' drugs <- list("NICD", "SNAI1", "ERK", pan_AKT = c("AKT1", "AKT2"))
#' panel <- dose_grid(model, c(0.5, 1), order = 2, targets = drugs, seed = 1)
#' panel
#' subset(synergy_scores(panel, "Metastasis"), dose_a == 1 & dose_b == 1)
dose_grid <- function(model, doses, cfg = NULL, ..., order = NULL, targets = NULL) {
  model <- load_model(model, cfg)
  if (!is.null(order) && !(is.numeric(order) && isTRUE(order %in% 1:2))) {
    abort_argument("order", "1, 2 or NULL", order)
  }
  targets <- check_targets(model, targets)
  doses <- check_dose_levels(doses, names(targets))
  check_grid_size(doses, order)
  grid <- list(
    format = dose_grid_format, doses = doses, targets = drug_targets(model, names(doses), targets),
    order = if (!is.null(order)) as.integer(order)
  )
  if ("collect" %in% ...names() && !"final" %in% list(...)[["collect"]]) {
    abort("argument", "A dose grid needs {.val final} in {.arg collect}.")
  }
  corners <- if (is.null(order)) grid_corners(model, grid) else panel_corners(model, grid)
  grid$corners <- maboss_screen(model, corners, ...)
  structure(grid, class = "mabossgpu_dose_grid")
}

# Format 2 is a list of:
#
#   doses     rising from 0, named by drug
#   targets   the nodes of each drug
#   order     NULL for a grid, and 1 or 2 for a panel
#   corners   the screen, with the rows of dose_combinations() or panel_rows() for the doses 0 and 1
#
# Format 1 has no `targets` and no `order`: each drug is a node.
dose_grid_format <- 2L

# Gives the grid with the fields of the newest format.
check_dose_grid <- function(x) {
  check_format(x[["format"]], dose_grid_format, "dose grid")
  check_result(x$corners)
  if (x$format == 1) x$targets <- self_targets(names(x$doses))
  invisible(x)
}

#' @export
print.mabossgpu_dose_grid <- function(x, ...) {
  grid <- check_dose_grid(x)
  drugs <- names(grid$doses)
  count <- paste(counted(combination_count(grid$doses, grid$order), "combination"), "of doses")
  heading <- if (is.null(grid$order)) {
    paste("A grid of", count)
  } else {
    given <- c("each alone", "alone and in pairs")[[grid$order]]
    paste0("A panel of ", counted(length(drugs), "drug"), ", ", given, ": ", count)
  }
  shown <- utils::head(seq_along(drugs), 20)
  listed <- vapply(grid$doses[shown], function(doses) abridge(as_text(signif(doses, 4))), "")
  hits <- paste0(" (", vapply(grid$targets[shown], abridge, ""), ")")
  labels <- paste0(drugs[shown], ifelse(is_own_target(grid$targets[shown]), "", hits), ":")
  print_sections(
    c(
      heading, paste(format(labels), listed),
      if (length(drugs) > length(shown)) paste("and", length(drugs) - length(shown), "more")
    ),
    c("It is computed from its corners:", result_heading(grid$corners)),
    note_lines(result_notes(grid$corners))
  )
  invisible(x)
}

# `drugs` are those of `targets`.
check_dose_levels <- function(doses, drugs) {
  if (is.character(doses) || is.factor(doses)) {
    doses <- structure(rep(list(0:10 / 10), length(doses)), names = check_strings(doses))
  } else if (is.numeric(doses) && is.null(names(doses)) && length(drugs) > 0) {
    doses <- structure(rep(list(dose_levels(doses, "doses")), length(drugs)), names = drugs)
  }
  doses <- named_values(list(doses))
  if (length(doses) == 0) abort("argument", "{.arg doses} must name at least one node.")
  names(doses) <- check_drug_names(names(doses))
  Map(dose_levels, doses, paste0("doses$", names(doses)))
}

dose_levels <- function(levels, arg) {
  if (!is.numeric(levels) || length(levels) == 0 || !isTRUE(all(levels >= 0 & levels <= 1))) {
    abort_argument(arg, "numbers from 0 to 1", levels)
  }
  # Rounded, so that seq(0, 1, 0.1) has the 0.3 that a user types.
  sort(unique(signif(c(0, levels), 15)))
}

combination_count <- function(doses, order) {
  if (is.null(order)) return(prod(lengths(doses)))
  given <- as.double(lengths(doses) - 1)
  1 + sum(given) + if (order == 2) (sum(given)^2 - sum(given^2)) / 2 else 0
}

check_grid_size <- function(doses, order) {
  count <- max(combination_count(doses, order), combination_count(corner_doses(doses), order))
  if (is.null(order) && (length(doses) > 10 || count > 1e6)) {
    abort("limit", c(
      "A grid may have 10 drugs and 1,000,000 combinations of doses.",
      if (length(doses) > 2) "For any number of drugs alone and in pairs, give {.code order = 2}."
    ))
  }
  if (count > 1e6) {
    abort("limit", c(
      "That is {counted(count, 'combination')} of doses; a panel may have 1,000,000.",
      "Give fewer drugs, or fewer doses of each."
    ))
  }
}

corner_doses <- function(doses) {
  lapply(doses, function(drug) c(0, 1))
}

# A table with a column DRUG.dose for each drug, in which the first varies fastest.
dose_combinations <- function(doses) {
  names(doses) <- paste0(names(doses), ".dose")
  grid <- as.list(expand.grid(doses, KEEP.OUT.ATTRS = FALSE))
  given <- lapply(grid, function(column) replace(column, column == 0, NA))
  labels <- join_label(Map(describe_cells, given, names(given)), length(grid[[1]]))
  list2DF(c(list(condition = labels), grid))
}

# The table of conditions to simulate for a grid.
grid_corners <- function(model, grid) {
  corners <- dose_combinations(corner_doses(grid$doses))
  hits <- target_hits(grid$targets)
  columns <- lapply(split(hits$drug, in_order(hits$node)), function(drugs) {
    do.call(pmax, unname(corners[1 + drugs]))
  })
  kept <- intersect(names(columns), names(kept_doses(model, grid$targets)))
  columns[kept] <- lapply(columns[kept], function(dose) replace(dose, dose == 0, NA))
  names(columns) <- paste0(names(columns), ".dose")
  list2DF(c(corners["condition"], columns))
}

# From a matrix with a column for each corner to one with a column for each combination of `doses`.
# One drug is interpolated at a time, and its dimension then moved to the back.
interpolate_corners <- function(values, doses) {
  rows <- nrow(values)
  values <- t(values)
  for (levels in doses) values <- crossprod(matrix(values, nrow = 2), rbind(1 - levels, levels))
  matrix(values, nrow = rows)
}
