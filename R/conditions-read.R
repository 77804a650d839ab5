# From a conditions table to the labels and edits of a screen. Nothing here loops over conditions.

max_conditions <- 1e7
wild_type_label <- "wild type"
factor_suffixes <- c("up", "down")
# Left out of a screen's edits when unused, so that the edits still match older checkpoints.
optional_suffixes <- c(factor_suffixes, "logic")
edit_suffixes <- c("value", "istate", "dose", optional_suffixes)

# Gives a list of:
#
#   labels   a data frame: `condition`, which is unique, then the label columns
#   edits    count                           the number of conditions
#            held_row, held_node, held_on    an entry for each mutation, by row and then by node
#            value, istate, dose, up, down   columns of doubles, named by variable or node
#            logic                           columns of text, named by node
#   rules    from read_rules(), if there are any
# `starts_differ` is whether the rows continue those of an earlier screen.
read_conditions <- function(model, conditions, arg = "conditions", starts_differ = FALSE) {
  columns <- condition_columns(conditions, arg, model)
  check_condition_columns(model, columns, arg)
  table <- parse_conditions(columns, nrow(conditions), arg, model)
  read <- labels_and_edits(model, table, arg)
  check_held_levels(model, read$edits, arg)
  check_level_order(model, read$edits$istate, arg, ".istate")
  read$rules <- read_rules(model, read$edits$logic, table$rows, arg)
  if (!starts_differ) check_has_changes(table, columns, arg)
  warn_idle_columns(model, names(read$edits$value), read$rules)
  read
}

labels_and_edits <- function(model, table, arg) {
  held <- table$held
  position <- held_positions(model, table, arg)
  in_order <- order(held$row, position, method = "radix")
  suffixes <- edit_suffix(names(table$changes))
  changes <- structure(table$changes, names = edit_target(names(table$changes)))
  changes <- split(changes, factor(suffixes, edit_suffixes))
  list(
    labels = list2DF(c(list(condition = table$condition), table$labels)),
    edits = c(
      list(
        count = table$count,
        held_row = held$row, held_node = position[in_order], held_on = held$on[in_order]
      ),
      changes[lengths(changes) > 0 | !edit_suffixes %in% optional_suffixes]
    )
  )
}

# The edits of the ascending `rows`, renumbered from 1. The time is linear in the range of `rows`,
# and not in the table, so that cutting a screen into chunks is linear too.
slice_edits <- function(edits, rows) {
  before <- count_up_to(edits$held_row, min(rows, Inf) - 1)
  span <- before + seq_len(max(0, count_up_to(edits$held_row, max(rows, 0)) - before))
  new_rows <- match(edits$held_row[span], rows)
  kept <- span[!is.na(new_rows)]
  c(
    list(
      count = length(rows), held_row = new_rows[!is.na(new_rows)],
      held_node = edits$held_node[kept], held_on = edits$held_on[kept]
    ),
    lapply(edits[names(edits) %in% edit_suffixes], lapply, `[`, rows)
  )
}

# Binary search. findInterval() would first read all of `sorted` to check its order.
count_up_to <- function(sorted, limit) {
  count <- 0
  for (step in 2^(40:0)) {
    if (count + step <= length(sorted) && sorted[[count + step]] <= limit) count <- count + step
  }
  count
}

check_condition_count <- function(count) {
  if (count > max_conditions) {
    written <- function(number) format(number, big.mark = ",", scientific = number >= 1e15)
    amount <- if (is.finite(count)) written(count) else "countless"
    abort("limit", paste("That is", amount, "conditions; the limit is {written(max_conditions)}."))
  }
}

condition_columns <- function(conditions, arg, model = NULL) {
  if (is.data.frame(conditions)) check_condition_count(nrow(conditions))
  columns <- table_columns(conditions, arg)
  if (nrow(conditions) == 0) abort("argument", "{.arg {arg}} has no rows.")
  # A variable may keep its `$`, which read.csv() turns into `X.`.
  names(columns) <- sub("^([$]|X[.])(\\w+[.]value)$", "\\2", names(columns))
  repeated <- names(columns)[duplicated(names(columns))]
  if (length(repeated) > 0) {
    abort_column("argument", column_place(arg, repeated[[1]]), "it is there more than once.")
  }
  for (column in names(columns)[names_nodes(names(columns))]) {
    check_node_na(model, columns[[column]], column_place(arg, column))
  }
  if ("NA" %in% model$nodes && may_lack_na(conditions, columns)) {
    abort("argument", c("A table that was crossed to make {.arg {arg}} had NA.", node_na_advice))
  }
  columns
}

# Whether a missing value in `table`, or in one that was crossed to make it, may have been a node
# called NA. cross_conditions() has no model to tell, so it marks its result.
may_lack_na <- function(table, columns) {
  has_na <- function(cells) {
    parts <- parts_of(cells)
    if (is.null(parts)) anyNA(cells) else isTRUE(parts$may_lack_na)
  }
  isTRUE(attr(table, "may_lack_na")) ||
    any(vapply(columns[names_nodes(names(columns))], has_na, NA))
}

# Marks both the table and a column: saveRDS() and rbind() keep the first attribute, and subset()
# and merge() the second.
mark_lacking_na <- function(table) {
  table$off <- .Call(C_joined, c(parts_of(table$off), may_lack_na = TRUE))
  structure(table, may_lack_na = TRUE)
}

names_nodes <- function(columns) {
  columns %in% c("off", "on") | edit_suffix(columns) %in% "logic"
}

# "dose" for "A.dose", and NA for a column that has no such ending.
edit_suffix <- function(columns) {
  suffixes <- sub("^.*[.]", "", columns, useBytes = TRUE)
  replace(suffixes, !suffixes %in% edit_suffixes | suffixes == columns, NA)
}

edit_target <- function(columns) {
  sub("[.][^.]*$", "", columns, useBytes = TRUE)
}

# For each column: "condition", "off", "on", "label" or one of `edit_suffixes`. A name that ends in
# .up or .down and is no node's is a label if it is "follow.up", or if its cells are all words.
column_kinds <- function(columns, model = NULL) {
  names <- names(columns)
  kinds <- edit_suffix(names)
  for (i in which(kinds %in% factor_suffixes & !edit_target(names) %in% model$nodes)) {
    numbers <- if (is.atomic(columns[[i]])) cell_numbers(unique(columns[[i]]))
    is_text <- all(is.na(numbers)) && any(is.nan(numbers))
    if (is_text || endsWith(bare_word(names[[i]]), "followup")) kinds[[i]] <- NA
  }
  is_fixed <- names %in% c("condition", "off", "on")
  kinds[is_fixed] <- names[is_fixed]
  replace(kinds, is.na(kinds), "label")
}

# Gives `count`, `condition`, `held` as from parse_held(), the lists of columns `changes` and
# `labels`, and each condition's place in the user's table, `rows`. A `model` allows more checks.
# `more_changes` are further columns of changes, which the caller has parsed.
parse_conditions <- function(columns, count, arg, model = NULL, more_changes = NULL) {
  kinds <- column_kinds(columns, model)
  is_change <- kinds %in% edit_suffixes
  changes <- columns[is_change]
  changes[] <- Map(function(cells, column, suffix) {
    place <- column_place(arg, column)
    switch(suffix,
      value = column_numbers(cells, place),
      logic = rule_cells(cells, place),
      up = ,
      down = factor_cells(cells, place),
      column_numbers(cells, place, 0, 1)
    )
  }, changes, names(changes), kinds[is_change])
  labels <- columns[kinds == "label"]
  labels[] <- Map(label_cells, labels, names(labels), MoreArgs = list(arg))
  table <- list(
    count = count, rows = seq_len(count), held = parse_held(columns, count, arg, model$nodes),
    changes = c(changes, more_changes), labels = labels,
    condition = given_labels(columns[["condition"]], count, arg)
  )
  is_labelled <- is_joined_label(table$condition) || !anyNA(table$condition)
  if (!is_labelled) table <- without_rows(table, stray_rows(table, columns))
  check_total_rows(table, arg)
  check_label_cells(model, table, arg)
  if (!is_labelled) table$condition <- completed_labels(table, model)
  table
}

# `p53.up = TRUE` reads as "up-regulated", but as the factor 1 it would change nothing.
factor_cells <- function(cells, place) {
  cells <- single_cells(cells, place)
  rows <- if (!is.numeric(cells)) which(!is.na(as.logical(as_text(cells))))
  if (length(rows) > 0) {
    abort_cells("argument", place, rows, c(
      "{.val {as_text(cells[[rows[[1]]]])}} is not a factor on a rate, such as 0.1 or 10.",
      "To hold a node on or off, list it in a column {.field on} or {.field off}."
    ))
  }
  column_numbers(cells, place, 0, Inf)
}

# An empty row is the wild type, but spreadsheets also leave them between and below their tables.
# An empty row is taken for such a blank if the table is from a file (its empty cells are "", not
# NA), or if several empty rows lack the label that all other rows have.
stray_rows <- function(table, columns) {
  empty <- which(is.na(table$condition) & !has_changes(table))
  for (cells in table$labels) empty <- empty[is.na(cells[empty])]
  if (length(empty) == 0) return(empty)
  is_saved <- any(vapply(columns, function(cells) {
    inherits(cells, c("character", "factor")) && !anyNA(cells[empty])
  }, NA))
  is_labelled <- length(empty) < table$count && !anyNA(table$condition[-empty])
  if (is_labelled && (is_saved || length(empty) > 1)) return(empty[empty > 1])
  if (is_saved) empty[-1] else integer()
}

# For each row, whether it holds a node or has a cell in `changes`.
has_changes <- function(table) {
  unchanged <- which(tabulate(table$held$row, table$count) == 0)
  for (cells in table$changes) unchanged <- unchanged[is.na(cells[unchanged])]
  replace(rep(TRUE, table$count), unchanged, FALSE)
}

# Drops the rows `empty`, which must have no mutations.
without_rows <- function(table, empty) {
  if (length(empty) == 0) return(table)
  table$rows <- table$rows[-empty]
  table$count <- length(table$rows)
  table$condition <- table$condition[-empty]
  table$held$row <- match(table$held$row, table$rows)
  for (part in c("changes", "labels")) table[[part]][] <- lapply(table[[part]], `[`, -empty)
  table
}

label_cells <- function(cells, column, arg) {
  check_flat(cells, column_place(arg, column))
  if (is.character(cells) || is.factor(cells)) label_text(cells) else unname(drop(cells))
}

# as_text() for a column that may be long, and repeat a few values.
label_text <- function(cells) {
  if (is_joined_label(cells)) return(cells)
  distinct <- unique(cells)
  as_text(distinct)[match(cells, distinct)]
}

warn_idle_columns <- function(model, variables, rules) {
  if (length(variables) == 0) return()
  used <- used_variables(model, rules)
  if (!all(variables %in% used)) warn_idle_variables(setdiff(variables, used), used)
}
