# The unique label of each condition.

# A made-up label spells out at most this many label columns, and as many changes besides
# mutations and doses.
max_spelt_columns <- 6

# The column `condition` as text, with NA where it is empty.
given_labels <- function(cells, count, arg) {
  place <- column_place(arg, "condition")
  if (is.null(cells)) return(rep(NA_character_, count))
  if (is_joined_label(cells) && is_surely_unique(cells)) return(cells)
  labels <- as_text(single_cells(cells, place))
  repeats <- which(duplicated(labels, incomparables = NA))
  if (length(repeats) > 0) {
    first <- match(labels[[repeats[[1]]]], labels)
    cause <- paste0("{.val {as_utf8(labels[[first]])}} is already the label of row ", first, ".")
    abort_cells("argument", place, repeats, cause)
  }
  labels
}

# Makes up the labels that are missing. A given label never changes.
completed_labels <- function(table, model) {
  labels <- table$condition
  is_missing <- is.na(labels)
  if (!any(is_missing)) return(labels)
  if (all(is_missing)) return(unique_labels(describe_conditions(table, model)))
  given_first <- order(is_missing)
  labels[is_missing] <- describe_conditions(table, model)[is_missing]
  replace(labels, given_first, make.unique(labels[given_first], sep = " #"))
}

unique_labels <- function(labels) {
  if (is_surely_unique(labels)) labels else make.unique(labels, sep = " #")
}

describe_conditions <- function(table, model) {
  named <- utils::head(Filter(is.atomic, table$labels), max_spelt_columns)
  labels <- Map(describe_cells, named, names(named), lapply(named, is.character))
  changes <- table$changes
  if (length(changes) > max_spelt_columns) {
    has_label <- tabulate(as.integer(unlist(lapply(labels, `[[`, "row"))), table$count) > 0
    keys <- row_keys(list2DF(named, table$count))
    brief <- brief_changes(changes, has_label & tabulate(keys, table$count)[keys] == 1, model)
    changes <- brief$changes
    rows <- which(brief$is_crowded & !has_label)
    numbers <- list(row = rows, code = seq_along(rows), words = sprintf("row %d", rows))
    labels <- c(labels, list(numbers))
  }
  held <- table$held
  mutations <- list(
    row = held$row, code = mutation_codes(held), words = mutant_words(levels(held$node))$condition
  )
  join_label(c(labels, list(mutations), Map(describe_cells, changes, names(changes))), table$count)
}

# The `changes` of a wide table that are worth spelling out. None are in a row that `is_named`, and
# only doses in one that `is_crowded` with other changes, as a patient's profile is.
brief_changes <- function(changes, is_named, model) {
  suffixes <- edit_suffix(names(changes))
  # The dose 0 does change a model that has a dose of its own.
  is_dosed <- edit_target(names(changes)) %in% names(which(c(numeric(), model$edits$doses) > 0))
  idle <- ifelse(suffixes == "dose" & !is_dosed, 0, ifelse(suffixes %in% factor_suffixes, 1, NA))
  changes[] <- Map(function(cells, idle) replace(cells, which(is_named | cells == idle), NA),
                   changes, idle)
  others <- !suffixes %in% "dose"
  counts <- Reduce(function(count, cells) count + !is.na(cells), changes[others], 0)
  is_crowded <- rep_len(counts > max_spelt_columns, length(is_named))
  changes[others] <- lapply(changes[others], replace, is_crowded, NA)
  list(changes = changes, is_crowded = is_crowded)
}

join_label <- function(columns, count) {
  join_columns(columns, count, separator = " + ", empty = wild_type_label)
}

# What a column adds to the labels, as join_columns() takes it.
describe_cells <- function(cells, column, is_shown_alone = FALSE) {
  rows <- which(!is.na(cells))
  distinct <- unique(cells[rows])
  words <- if (is_shown_alone) distinct else paste(column, "=", as_text(distinct), recycle0 = TRUE)
  list(row = rows, code = match(cells[rows], distinct), words = words)
}
