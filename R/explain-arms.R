# The two arms that explain_effect() compares, from whatever a user has at hand.
#
# An arm has a `label`, and is a mixture of `parts` with `weights`. It has several parts only where
# a drug knocks out several nodes together in some of the cells, which no one condition can say. A
# part has `held`, a logical vector named by node, and `cells`, a list named like a table's columns.

# The `model` to simulate. A screen or a grid is also the `study`, with its simulated `result`.
explained_study <- function(x, cfg) {
  is_grid <- inherits(x, "mabossgpu_dose_grid")
  if (!is_grid && !inherits(x, "mabossgpu_result")) return(list(model = load_model(x, cfg)))
  result <- if (is_grid) check_dose_grid(x)$corners else check_result(x)
  if (is.null(result$edits) || result$layout$elapsed > 0 || isTRUE(result[["has_start"]])) {
    abort("argument", c(
      "{.arg model} must be a model, a dose grid, or a screen that had no {.arg start}.",
      "For an effect on given cells, give the model, and those cells as {.arg start}."
    ))
  }
  study <- if (is_grid) check_dose_grid(x) else result
  list(model = load_model(result$model, cfg), study = study, result = result)
}

read_arm <- function(model, study, condition, arg) {
  if (is.list(condition) && !is.object(condition)) condition <- listed_row(condition)
  if (is.data.frame(condition)) {
    if (nrow(condition) != 1) {
      abort("argument", "{.arg {arg}} must be one row, and has {nrow(condition)}.")
    }
    if (!any(c("estimate", "prob") %in% names(condition))) return(table_arm(model, condition, arg))
    # A drug may be named after one of its several targets, so a label alone could mislead.
    if (is.null(study)) {
      abort("argument", c(
        "{.arg {arg}} is a row of results, which does not say all that was changed.",
        "Give the screen or the dose grid in place of the model."
      ))
    }
    condition <- condition[["condition"]]
  }
  is_label <- inherits(condition, c("character", "factor")) && length(condition) == 1
  if (!is_label || is.na(as_text(condition))) {
    abort_argument(arg, "one row of a table of conditions, or one label", condition)
  }
  label_arm(model, study, as_text(condition), arg)
}

label_arm <- function(model, study, label, arg) {
  if (is.null(study) || (label == wild_type_label && !has_wild_type_label(study))) {
    return(table_arm(model, labelled_row(label, arg), arg))
  }
  if (inherits(study, "mabossgpu_dose_grid")) return(grid_arm(model, study, label, arg))
  row <- condition_row(study$conditions, label, arg)
  edits_arm(model, slice_edits(study$edits, row), label)
}

has_wild_type_label <- function(study) {
  inherits(study, "mabossgpu_dose_grid") ||
    length(which_text(study$conditions$condition, wild_type_label)) > 0
}

# In a screen of patients by drugs, the wild type would mix a drug's effect with the patient's.
implied_control <- function(study) {
  if (!is.null(study) && !has_wild_type_label(study) && length(unchanged_rows(study$edits)) == 0) {
    abort("argument", c(
      "No condition of the screen leaves the model as it is.",
      "Name the one to compare with in {.arg control}, or give {.val {wild_type_label}} there."
    ))
  }
  wild_type_label
}

# From list(off = c("A", "B"), C.dose = 0.5).
listed_row <- function(values) {
  values <- named_values(values)
  is_held <- names(values) %in% c("off", "on")
  values[is_held] <- lapply(values[is_held], list)
  several <- names(values)[lengths(values) != 1]
  if (length(several) > 0) abort("argument", "{.field {several}} must have one value.")
  list2DF(values, 1)
}

# The row that a made-up label, such as "A off + B.dose = 0.5", spells out.
labelled_row <- function(label, arg) {
  if (label == wild_type_label) return(list2DF(list(condition = label, off = "")))
  # The plus of an exponent, as in 1e+20, parts nothing.
  words <- as_text(strsplit(paste0(label, " "), "(?<![0-9]e)[+]", perl = TRUE)[[1]])
  is_held <- grepl("^\\w+ +(off|on)$", words)
  is_cell <- grepl(paste0("^[$]?\\w+[.](", paste(edit_suffixes, collapse = "|"), ") *="), words)
  if (!all(is_held | is_cell)) {
    abort("argument", c(
      "Can't tell what {.val {label}} changes.",
      'Write {.arg {arg}} like {.code "A off"} or {.code "A on + B.dose = 0.5"}, or give its row.',
      "For any other label, give the screen or the dose grid in place of the model."
    ))
  }
  held <- split(sub(" .*", "", words[is_held]), sub(".* ", "", words[is_held]))
  cells <- structure(sub("^[^=]*= *", "", words[is_cell]), names = sub(" *=.*", "", words[is_cell]))
  listed_row(c(list(condition = label), held, as.list(cells)))
}

table_arm <- function(model, table, arg, label = NULL, weights = 1) {
  # The screen itself warns of idle variables. An arm may change nothing.
  read <- suppressWarnings(
    read_conditions(model, table, arg, starts_differ = TRUE), "mabossgpu_warning_variable"
  )
  edits_arm(model, read$edits, if (is.null(label)) read$labels$condition[[1]] else label, weights)
}

edits_arm <- function(model, edits, label, weights = 1) {
  parts <- lapply(seq_along(weights), function(row) {
    edits <- with_implied_mutations(model, slice_edits(edits, row))
    cells <- unlist(recursive = FALSE, lapply(edit_suffixes, function(suffix) {
      given <- as.list(Filter(Negate(is.na), edits[[suffix]]))
      structure(given, names = paste0(names(given), ".", suffix, recycle0 = TRUE))
    }))
    held <- structure(edits$held_on, names = model$nodes[edits$held_node])
    list(held = held[!duplicated(names(held))], cells = cells)
  })
  list(label = label, parts = parts, weights = weights)
}

grid_arm <- function(model, grid, label, arg) {
  labels <- score_source(grid)$labels
  row <- condition_row(labels, label, arg)
  given <- given_doses(list2DF(lapply(labels, `[`, row)), names(grid$targets))
  doses <- replace(double(length(grid$targets)), given$drug, given$dose)
  is_split <- doses > 0 & doses < 1 & lengths(grid$targets) > 1
  parts <- expand.grid(replace(as.list(doses), is_split, list(0:1)), KEEP.OUT.ATTRS = FALSE)
  shares <- Map(function(given, dose) ifelse(given == 1, dose, 1 - dose), parts, doses)
  parts <- list2DF(c(list(condition = paste("part", seq_len(nrow(parts)))), parts))
  table <- treatment_conditions(model, grid$targets, parts)
  table_arm(model, table, arg, label, Reduce(`*`, shares[is_split], 1))
}
