# From a table of experiments to the conditions to simulate and the checks to make on them.

max_expectations <- 1e4
max_expected_times <- 100

# The spellings of the columns that are read, without case and punctuation.
expectation_headers <- c(
  condition = "condition", off = "off", on = "on", phenotype = "phenotype", readout = "phenotype",
  expect = "expect", expected = "expect", expectation = "expect", time = "time", control = "control"
)
check_columns <- c("phenotype", "time", "control", "expect")
verdict_columns <- c(
  "row", "expect_low", "expect_high", "prob", "estimate", "se", "conf_low", "conf_high", "verdict"
)

# Gives a list of:
#
#   conditions  a table of the distinct ones, labelled by their numbers
#   checks      for each row that expects something: its `row`, `condition`, `phenotype`, `time`,
#               `control` and `expect`; the range from `expect_low` to `expect_high` that passes;
#               and the numbers `own` and `against` of its condition and of any control
#   given       the user's other columns, in those rows
read_expectations <- function(job, expectations, control, min_effect, arg = "expectations") {
  model <- job$model
  columns <- expectation_columns(model, expectations, arg)
  count <- length(columns$expect)
  text_of <- function(name) {
    if (is.null(columns[[name]])) return(rep(NA_character_, count))
    as_utf8(enc2utf8(as_text(single_cells(columns[[name]], column_place(arg, name)))))
  }
  cells <- Map(text_of, c("condition", "phenotype", "control", "expect"))
  rows <- expecting_rows(cells, arg)
  given <- columns[!names(columns) %in% c("condition", check_columns)]
  experiments <- read_experiments(job, given, cells$condition, rows, arg)
  check_expected_phenotypes(job, cells$phenotype, rows, column_place(arg, "phenotype"))
  ranges <- expected_ranges(cells$expect, min_effect, column_place(arg, "expect"))
  times <- expected_times(model, columns[["time"]], rows, column_place(arg, "time"))
  against <- expected_controls(experiments, cells, control, ranges$compares, arg)

  numbers <- Filter(is.numeric, experiments$changes)
  given[names(numbers)] <- numbers
  own <- experiments$keys[rows]
  against <- against[rows]
  used <- unique(stats::na.omit(c(own, experiments$keys[against])))
  list(
    conditions = list2DF(c(
      list(condition = as.character(seq_along(used))), lapply(experiments$changes, `[`, used)
    )),
    checks = list2DF(list(
      row = rows, condition = experiments$labels[rows], phenotype = cells$phenotype[rows],
      time = times, control = experiments$labels[against], expect = cells$expect[rows],
      expect_low = ranges$low[rows], expect_high = ranges$high[rows],
      own = match(own, used), against = match(experiments$keys[against], used)
    )),
    given = lapply(given, `[`, rows)
  )
}

expectation_columns <- function(model, expectations, arg) {
  if (is.character(expectations)) expectations <- read_expectations_file(model, expectations, arg)
  if (!is.data.frame(expectations)) abort_argument(arg, "a data frame or a path", expectations)
  if (nrow(expectations) > max_expectations) {
    abort("limit", "{.arg {arg}} has {nrow(expectations)} rows; the limit is {max_expectations}.")
  }
  names(expectations) <- expectation_names(header_without_mark(names(expectations)))
  columns <- condition_columns(expectations, arg, model)
  lacking <- setdiff(c("phenotype", "expect"), names(columns))
  if (length(lacking) > 0) {
    abort("argument", "{.arg {arg}} needs the column{?s} {.field {lacking}}: see ?maboss_validate.")
  }
  # Earlier verdicts are worked out anew.
  if ("verdict" %in% names(columns)) columns <- columns[!names(columns) %in% verdict_columns]
  labels <- setdiff(names(columns)[column_kinds(columns, model) == "label"], check_columns)
  refuse_labels(misspelt_check_column(as_utf8(labels)), labels, arg)
  columns
}

expectation_names <- function(names) {
  known <- unname(expectation_headers[bare_word(names)])
  ifelse(is.na(known), names, known)
}

read_expectations_file <- function(model, path, arg) {
  is_header <- function(cells) all(c("phenotype", "expect") %in% expectation_names(cells))
  table <- read_table_file(check_file(path, arg), is_header, '"phenotype" and "expect"')
  with_typed_cells(model, table, expectation_names(names(table)) %in% "time")
}

# Reads decimal commas in the columns of changes and those that `is_number`, and NA as empty.
with_typed_cells <- function(model, table, is_number = FALSE) {
  is_number <- is_number | edit_suffix(names(table)) %in% setdiff(edit_suffixes, "logic")
  table[is_number] <- lapply(table[is_number], with_decimal_points)
  if (!"NA" %in% model$nodes) table[] <- lapply(table, function(x) replace(x, x == "NA", ""))
  table
}

# For each name of a label column, why it can't be one, or NA. As a label, "Time (h)" would leave
# every row at `max_time`, and "versus" every control the wild type.
misspelt_check_column <- function(names) {
  times <- "^(time(point)?|hour|hr|day|minute|when)s?\\d*$"
  controls <- "^(control|ctrl|ctl|versus|vs|against|baseline|compar\\w+|relative)s?\\d*$"
  meant <- vapply(names, USE.NAMES = FALSE, FUN.VALUE = "", function(name) {
    parts <- tolower(name_parts(name))
    if ("label" %in% parts) return(NA_character_)
    near <- close_word(bare_word(name), c("time", "control"))
    is_time <- any(grepl(times, parts)) || identical(parts, "t")
    c(if (is_time) "time", if (any(grepl(controls, parts))) "control", near)[[1]]
  })
  causes <- cause_where(!is.na(meant), sprintf('did you mean "%s"?', meant))
  replace(causes, names %in% verdict_columns, "the table of verdicts has a column of that name.")
}

# A row with neither a phenotype nor an expectation is blank, a heading, or only a control.
expecting_rows <- function(cells, arg) {
  has <- lapply(cells, Negate(is.na))
  is_control <- has$condition & cells$condition %in% cells$control
  lacking <- list(
    phenotype = which(has$expect & !has$phenotype),
    expect = which(has$phenotype & !has$expect & !is_control)
  )
  for (column in names(Filter(length, lacking))) {
    abort_cells("argument", column_place(arg, column), lacking[[column]], "the value is missing.")
  }
  if (!any(has$expect)) abort("argument", "No row of {.arg {arg}} expects anything.")
  which(has$expect)
}

# For each row, and for a last one that changes nothing: its `changes` as columns of a table of
# conditions, its label, and its key, which is the first row with the same changes.
read_experiments <- function(job, columns, labels, rows, arg) {
  model <- job$model
  count <- length(labels) + 1L
  # With a label of its own each row keeps its place, which errors then name.
  numbered <- c(list(condition = as.character(seq_along(labels))), columns)
  may_lack_changes <- length(unique(labels[rows])) == 1
  job$conditions <- read_conditions(model, list2DF(numbered), arg, may_lack_changes)
  warn_unused_edits(model, used_variables(model, job$conditions$rules))
  check_whole_screen(job)

  table <- parse_conditions(numbered, length(labels), arg, model)
  table[c("count", "labels")] <- list(count, list())
  table$changes[] <- lapply(table$changes, `[`, seq_len(count))
  edits <- labels_and_edits(model, table, arg)$edits
  doses <- Map(function(doses, node) {
    replace(doses, is.na(doses), sum(model$edits$doses[node], na.rm = TRUE))
  }, edits$dose, names(edits$dose))
  keys <- row_keys(list2DF(c(list(background_keys(edits)), doses)))
  check_experiment_labels(c(labels, NA), keys, rows, column_place(arg, "condition"))

  labels <- c(labels, NA)
  labels[is.na(labels)] <- describe_conditions(table, model)[is.na(labels)]
  changes <- lapply(table$changes, function(cells) {
    if (is.character(cells)) replace(cells, is.na(cells), "") else cells
  })
  list(changes = c(held_columns(table$held, count), changes), labels = labels, keys = keys)
}

check_experiment_labels <- function(labels, keys, rows, place) {
  firsts <- match(labels, labels, incomparables = NA)
  clashes <- which(keys != keys[firsts])
  if (length(clashes) > 0) {
    abort_cells("argument", place, clashes, c(
      "{.val {labels[[clashes[[1]]]]}} has other changes in row {firsts[[clashes[[1]]]]}.",
      "Write a condition's changes in each of its rows, or give this one another label."
    ))
  }
  # A merged cell is saved in its first row alone, and the rows below would pass for the wild type.
  is_changed <- keys != keys[[length(keys)]]
  bare <- rows[is.na(labels[rows]) & !is_changed[rows]]
  merged <- intersect(bare, which(!is.na(labels) & is_changed) + 1)
  if (length(merged) > 0) {
    abort_cells("argument", place, merged, c(
      "it is empty, and the row changes nothing.",
      'Repeat the label and the changes of the row above, or call it "wild type".'
    ))
  }
}

check_expected_phenotypes <- function(job, texts, rows, place) {
  model <- job$model
  for (text in unique(texts[rows])) {
    with_cell_errors(place, rows[texts[rows] == text], if (text %in% names(job$events)) {
      if (text %in% model$nodes) {
        abort("argument", "{.val {text}} is both a node and an event. Give the event another name.")
      }
    } else {
      hidden <- setdiff(phenotype_nodes(model, text), model_outputs(model))
      if (length(hidden) > 0 && reads_outputs(model, c(text, job$events))) {
        abort("node", c(
          "states are made of outputs, but {.val {hidden}} {?is/are} internal.",
          "Write the states as expressions, or change the outputs with {.fn set_outputs}."
        ))
      }
    })
  }
}

# Whether any of `texts` has a state, whose meaning depends on which nodes are outputs.
reads_outputs <- function(model, texts) {
  any(vapply(texts, function(text) length(parse_predicate(model, text)$queries) > 0, NA))
}

with_cell_errors <- function(place, rows, code) {
  tryCatch(code, mabossgpu_error = function(error) {
    kind <- sub("mabossgpu_error_", "", class(error)[[1]], fixed = TRUE)
    lines <- strsplit(conditionMessage(error), "\n", fixed = TRUE)[[1]]
    abort_cells(kind, place, rows, sprintf("{lines[[%d]]}", seq_along(lines)))
  })
}

expected_times <- function(model, cells, rows, place) {
  times <- rep(NA_real_, length(rows))
  if (!is.null(cells)) times <- column_numbers(cells, place, 0)[rows]
  if (any(times %in% 0)) {
    abort_cells("argument", place, rows[times %in% 0], c(
      "at time 0 the cells are in the initial state, which is given and not predicted.",
      "Give a later time, or leave the cell empty for {.arg max_time}."
    ))
  }
  times[is.na(times)] <- model_config(model)$max_time
  count <- length(unique(times))
  if (count > max_expected_times) {
    abort("limit", "{.arg {place$arg}} has {count} times; the limit is {max_expected_times}.")
  }
  times
}

# For each row that `compares`, the row of its control among the `experiments`.
expected_controls <- function(experiments, cells, control, compares, arg) {
  keys <- experiments$keys
  unchanged <- length(keys)
  labels <- c(cells$condition, experiments$labels) # so that a given label wins
  find <- function(wanted) c(seq_along(cells$condition), seq_along(keys))[match(wanted, labels)]
  place <- column_place(arg, "control")
  if (!is.null(control)) check_among(check_string(control), labels, "conditions")
  wanted <- replace(cells$control, is.na(cells$control), c(control, wild_type_label)[[1]])
  against <- replace(find(wanted), !compares, NA)
  unknown <- which(compares & is.na(against))
  if (length(unknown) > 0) {
    label <- wanted[[unknown[[1]]]]
    abort_cells("argument", place, unknown, c(
      "no row has the {.field condition} {.val {label}}.", suggest(label, stats::na.omit(labels))
    ))
  }
  bounded <- which(!compares & !is.na(cells$expect) & !is.na(cells$control))
  if (length(bounded) > 0) {
    abort_cells("argument", place, bounded, c(
      "a bound is on the probability itself, and has no control.",
      'Empty this cell, or expect "up", "down" or "same".'
    ))
  }
  if (is.null(control) && any(compares & is.na(cells$control))) {
    check_unnamed_control(cells, keys[-unchanged] != keys[[find(wild_type_label)]], arg)
  }
  idle <- which(keys[against] == keys[-unchanged])
  if (length(idle) > 0) {
    abort_cells("argument", column_place(arg, "expect"), idle, c(
      "the row is the same condition as its control, {.val {wanted[[idle[[1]]]]}}.",
      "Give its changes in {.field off}, {.field on} and the like, or another {.field control}."
    ))
  }
  against
}

# A row such as "untreated" that differs from the wild type was probably meant to be the control.
check_unnamed_control <- function(cells, is_changed, arg) {
  is_named_so <- bare_word(cells$condition) %in% setdiff(control_words, c("", "0", "na"))
  rows <- which(is_changed & is_named_so & !cells$condition %in% cells$control)
  if (length(rows) == 0) return()
  abort_cells("argument", column_place(arg, "condition"), rows, c(
    "{.val {cells$condition[[rows[[1]]]]}} looks like a control, but no row is compared with it.",
    'Name it in the argument or the column {.field control}, or give {.code control = "wild type"}.'
  ))
}
