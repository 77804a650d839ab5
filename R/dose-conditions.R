#' Turn rows of a dose grid into conditions
#'
#' Gives the table of [conditions] for some combinations of doses, such as the best pair of a panel,
#' so that they can be studied further or given to other patients.
#'
#' The targets of a drug at the dose 1 are held `off`, and a lower dose is a column `NODE.dose`.
#' Such columns pick their cells independently. So a drug with several targets must have the dose 1.
#'
#' @param x A [dose_grid()].
#' @param rows Some rows of its scores, or their labels in `condition`. By default, all.
#' @return A table of conditions with a row for each different combination, in the order of `rows`.
#' @family conditions
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' panel <- dose_grid(model, c(0.5, 1), order = 2, targets = c("NICD", "SNAI1", "ERK"), seed = 1)
#' synergy <- synergy_scores(panel, "Metastasis")
#' dose_conditions(panel, synergy[which.max(synergy$estimate), ])
dose_conditions <- function(x, rows = NULL) {
  if (!inherits(x, "mabossgpu_dose_grid")) abort_argument("x", "a dose grid", x)
  x <- check_dose_grid(x)
  labels <- grid_source(x)$labels
  if (is.null(rows)) rows <- labels$condition
  wanted <- if (is.data.frame(rows)) rows[["condition"]] else rows
  if (!inherits(wanted, c("character", "factor")) || anyNA(wanted)) {
    abort_argument("rows", "rows of the grid's scores, or their labels", rows)
  }
  wanted <- check_among(unique(as.character(wanted)), labels$condition, "conditions of the grid")
  chosen <- list2DF(lapply(labels, `[`, match(wanted, labels$condition)))
  treatment_conditions(x$corners$model, x$targets, chosen)
}

# The conditions that give the doses in `labels`, which are a grid's or a panel's.
treatment_conditions <- function(model, targets, labels) {
  given <- given_doses(labels, names(targets))
  hits <- target_hits(targets, given$drug)
  hits <- c(lapply(given, `[`, hits$drug), list(node = in_order(hits$node)))
  keys <- held_keys(hits)
  is_full <- hits$dose == 1
  held <- lapply(hits[c("row", "node")], `[`, which(is_full)[!duplicated(keys[is_full])])
  off <- held_columns(c(held, list(on = logical(length(held$row)))), nrow(labels))$off
  partial <- lapply(hits, `[`, !keys %in% keys[is_full])
  check_single_draws(partial, labels$condition, names(targets))
  doses <- node_dose_columns(model, targets, partial, nrow(labels))
  list2DF(c(list(condition = labels$condition, off = off), doses))
}

# An entry for each dose above 0: its `row`, its `drug` as a number, and the `dose`.
given_doses <- function(labels, drugs) {
  count <- nrow(labels)
  given <- if ("drug_a" %in% names(labels)) {
    names <- c(labels$drug_a, labels$drug_b)
    list(drug = match(names, drugs), dose = c(labels$dose_a, labels$dose_b))
  } else {
    list(drug = rep(seq_along(drugs), each = count), dose = unlist(labels[-1], use.names = FALSE))
  }
  given$row <- rep_len(seq_len(count), length(given$dose))
  lapply(given, `[`, given$dose > 0)
}

check_single_draws <- function(hits, labels, drugs) {
  shared <- utils::head(which(duplicated(row_keys(list2DF(hits[c("row", "drug")])))), 1)
  for (hit in shared) {
    abort("argument", c(
      "A table of conditions can't hold {.val {labels[[hits$row[[hit]]]]}}.",
      "{.val {drugs[[hits$drug[[hit]]]]}} knocks out several nodes together in only some cells.",
      "Choose a row in which it has the dose 1."
    ))
  }
}

# A node's column has the chance that any of its `hits`, or the model's own dose, picks a cell.
node_dose_columns <- function(model, targets, hits, count) {
  kept <- kept_doses(model, targets)
  replaced <- setdiff(names(model$edits$doses), names(kept))
  nodes <- union(as.character(hits$node), replaced)
  columns <- lapply(nodes, function(node) {
    own <- which(hits$node == node)
    spared <- vapply(split(1 - hits$dose[own], hits$row[own]), prod, 0)
    doses <- signif(1 - spared * (1 - sum(kept[names(kept) == node])), 14)
    replace(rep(if (node %in% replaced) 0 else NA_real_, count), as.integer(names(spared)), doses)
  })
  structure(columns, names = paste0(nodes, ".dose", recycle0 = TRUE))
}
