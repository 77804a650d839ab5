# From a long table of measurements to its distinct treatments.

max_measurements <- 1e6
measurement_columns <- c("time", "node", "value", "sd")
prediction_columns <- c("predicted", "conf_low", "conf_high")

# Gives a list of:
#
#   rows        a data frame: each measurement's `row` in `data`, the number of its `treatment`,
#               `time`, `node` and, if `has_values`, `value` and perhaps `sd`
#   edits       of the treatments, as from read_conditions()
#   labels      of the treatments
#
# With `has_values`, rows without a value are left out.
read_measurements <- function(model, data, has_values) {
  if (is.data.frame(data) && nrow(data) > max_measurements) {
    abort("limit", "{.arg data} has {counted(nrow(data), 'row')}; the limit is a million.")
  }
  columns <- condition_columns(data, "data", model)
  needed <- c("time", "node", if (has_values) "value")
  for (column in setdiff(needed, names(columns))) {
    abort_column("argument", column_place("data", column), c(
      "it is missing.", "The data need a row for each measurement, with {.field {needed}}."
    ))
  }
  rows <- measured_rows(model, columns, has_values)
  described <- columns[!names(columns) %in% c(measurement_columns, prediction_columns, "condition")]
  for (column in names(described)[edit_suffix(names(described)) %in% "logic"]) {
    abort_column("argument", column_place("data", column), c(
      "a treatment can't change a rule here.",
      "Put a variable in the rule, and give it a column that ends in {.code .value}."
    ))
  }
  numbered <- list2DF(c(list(condition = as.character(seq_len(nrow(data)))), described))
  edits <- read_conditions(model, numbered, "data", starts_differ = TRUE)$edits
  keys <- treatment_keys(edits)[rows$row]
  firsts <- rows$row[!duplicated(keys)]
  rows$treatment <- match(keys, unique(keys))
  if (has_values) check_labels(columns, rows)
  list(
    rows = rows, edits = slice_edits(edits, firsts),
    labels = treatment_labels(model, lapply(columns, `[`, firsts))
  )
}

measured_rows <- function(model, columns, has_values) {
  numbers <- function(name, ...) column_numbers(columns[[name]], column_place("data", name), ...)
  refuse <- function(is_wrong, column, message, kind = "argument") {
    first <- match(TRUE, is_wrong)
    if (!is.na(first)) abort_cells(kind, column_place("data", column), rows$row[is_wrong], message)
  }
  nodes <- label_text(single_cells(columns$node, column_place("data", "node")))
  rows <- list2DF(list(row = seq_along(nodes), time = numbers("time", min = 0), node = nodes))
  if (has_values) {
    columns$value[columns$value %in% c(NaN, "NaN")] <- NA
    rows$value <- numbers("value")
    if (!is.null(columns[["sd"]])) rows$sd <- numbers("sd", min = 0)
    rows <- rows[!is.na(rows$value), ]
    refuse(rows[["sd"]] %in% c(0, NA), "sd", "it must be above 0, or the column left out.")
  }
  refuse(is.na(rows$time), "time", "the measurement has no time.")
  refuse(is.na(rows$node), "node", "the measurement has no node.")
  is_unknown <- !rows$node %in% model$nodes
  refuse(is_unknown, "node", kind = "node", c(
    "can't find {.val {as_utf8(rows$node[[first]])}} among the model's nodes.",
    suggest(rows$node[is_unknown][[1]], model$nodes)
  ))
  rows
}

# For each condition of `edits`, the number of the first that makes the same changes.
treatment_keys <- function(edits) {
  held <- character(edits$count)
  held[unique(edits$held_row)] <- join_by(2L * edits$held_node + edits$held_on, edits$held_row, " ")
  changes <- unlist(edits[names(edits) %in% edit_suffixes], recursive = FALSE)
  row_keys(list2DF(c(list(held = held), changes)))
}

# Labels don't reach the model, so it would ignore a misspelt `sd`, and take different cell lines or
# conditions for replicates.
check_labels <- function(columns, rows) {
  words <- bare_word(names(columns))
  is_deviation <- grepl("^(sd|std|std?dev|standarddeviation)$", words)
  for (column in setdiff(names(columns)[is_deviation], "sd")) {
    abort_column("argument", column_place("data", column), c(
      'did you mean "sd"?', "If it should not weight the fit, give it another name."
    ))
  }
  for (column in names(columns)[words %in% c("cellline", "celltype")]) {
    check_cell_lines(columns[[column]][rows$row], column, rows)
  }
  conditions <- unique(as_text(columns[["condition"]])[rows$row])
  if (sum(!is.na(conditions)) > 1 && all(rows$treatment == 1)) {
    abort_column("argument", column_place("data", "condition"), c(
      "it has several labels, but all rows make the same changes to the model.",
      "Give the treatments in columns such as {.code on} and {.code off}.",
      "If they are replicates, drop this column."
    ))
  }
}

check_cell_lines <- function(cell_lines, column, rows) {
  cell_lines <- as.character(cell_lines)
  others <- which(cell_lines != cell_lines[match(rows$treatment, rows$treatment)])
  if (length(others) > 0) {
    abort_cells("argument", column_place("data", column), rows$row[others[[1]]], c(
      "another cell line has the same treatment, and the model can't tell them apart.",
      "Fit each by itself, give each its own mutations, or drop this column to pool them."
    ))
  }
}

# `columns` have a cell for each treatment.
treatment_labels <- function(model, columns) {
  count <- length(columns$time)
  changes <- columns[!column_kinds(columns, model) %in% c("label", "condition")]
  table <- parse_conditions(changes, count, "data", model)
  labels <- if (is.null(columns[["condition"]])) rep(NA, count) else as_text(columns$condition)
  if (table$count == count) labels[is.na(labels)] <- table$condition[is.na(labels)]
  make.unique(as_utf8(replace(labels, is.na(labels), wild_type_label)), sep = " #")
}

check_measured_values <- function(rows, scale) {
  if (!any(rows$time > 0)) {
    abort_column("argument", column_place("data", "time"), "no value was measured after time 0.")
  }
  outside <- which(rows$value < 0 | rows$value > 1)
  if (length(outside) > 0 && !scale) {
    abort_cells("argument", column_place("data", "value"), rows$row[outside], c(
      "{rows$value[[outside[[1]]]]} is not a probability, from 0 to 1.",
      "To fit an offset and a slope for each read-out, give {.code scale = TRUE}."
    ))
  }
}

# The measurements that are `kept`, with only their own treatments.
some_measurements <- function(measured, kept) {
  rows <- measured$rows[kept, ]
  treatments <- sort(unique(rows$treatment))
  rows$treatment <- match(rows$treatment, treatments)
  list(
    rows = rows, edits = slice_edits(measured$edits, treatments),
    labels = measured$labels[treatments]
  )
}

# The fold of each measurement, or NULL. `count` is the number of rows of the data.
measurement_folds <- function(folds, rows, count) {
  if (is.null(folds)) return(NULL)
  treatments <- max(rows$treatment)
  if (treatments == 1) abort("argument", "{.arg folds} needs data with several treatments.")
  if (length(folds) == 1) {
    check_number(folds, 2, treatments, whole = TRUE)
    return(sample(rep_len(seq_len(folds), treatments))[rows$treatment])
  }
  if (!is.atomic(folds) || length(folds) != count || anyNA(folds[rows$row])) {
    abort_argument("folds", "a number, or a fold for each row of the data", folds)
  }
  folds <- match(folds[rows$row], unique(folds[rows$row]))
  if (max(folds) == 1 || any(folds != folds[match(rows$treatment, rows$treatment)])) {
    abort("argument", "{.arg folds} must have several folds, and keep each treatment in one.")
  }
  folds
}
