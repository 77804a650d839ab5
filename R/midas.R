#' Read measurements from a MIDAS file
#'
#' Reads perturbation data in the format of CellNOpt and DataRail, for [maboss_fit()].
#'
#' | Column of the file | Becomes |
#' |---|---|
#' | `TR:egf`, `TR:egf:Stimuli` | `egf.istate` if the node is an input, and otherwise `on` |
#' | `TR:meki`, `TR:mek:Inhibitors` | `off`, or `mek.dose` if some cell is between 0 and 1 |
#' | `TR:name:CellLine`, `TR:name:CellType` | the label `cell_line` |
#' | `TR:NOCYTO`, `TR:NOINHIB` | nothing |
#' | `ID:plate` | the label `plate_label` |
#' | `DA:erk`, `DA:ALL` | `time` |
#' | `DV:erk` | `node` and `value` |
#'
#' Names are matched to the model's nodes and their original names, in any case if none matches
#' exactly. An empty cell of a treatment means 0. An inhibitor wins over a stimulus of its node.
#' Missing values are left out, and replicates stay as separate rows. The file is an Excel
#' workbook, or text with commas, tabs or semicolons, of up to 16 MB. It may have a title and
#' decimal commas. An error gives the row as a spreadsheet shows it.
#'
#' @param path The path of the file.
#' @inheritParams set_outputs
#' @return A data frame with a row for each measurement: a label `condition`, the other columns of
#'   [conditions], and `time`, `node` and `value`.
#' @family fitting
#' @export
#' @examples
#' model <- as_maboss(data.frame(from = c("egf", "mek"), to = c("mek", "erk"), sign = 1))
#' path <- tempfile(fileext = ".csv")
#' writeLines(c("TR:egf,TR:meki,DA:erk,DV:erk", "0,0,10,0.02", "1,0,10,0.91", "1,1,10,0.08"), path)
#' read_midas(path, model)
read_midas <- function(path, model) {
  check_model(model)
  file <- midas_table(path)
  kinds <- midas_kinds(file)
  treatments <- midas_treatments(file, kinds, model)
  measured <- midas_measurements(file, kinds, model)
  list2DF(c(lapply(treatments, `[`, measured$row), measured[c("time", "node", "value")]))
}

# The file's `path` and its `columns` of text. These have a cell for each row of the file, which is
# NA outside the table, so that errors name the row.
midas_table <- function(path) {
  is_header <- function(cells) {
    cells <- gsub('"', "", cells, fixed = TRUE)
    all(vapply(c("^ *DA *:", "^ *DV *:"), function(start) any(grepl(start, cells, TRUE)), NA))
  }
  header <- 'columns such as "DA:erk" and "DV:erk", so this is not a MIDAS file'
  table <- read_table_file(check_file(path), is_header, header)
  columns <- lapply(table_columns(table, path), as_text)
  numbers <- unlist(columns[!grepl("^ID *:", names(columns), TRUE)], use.names = FALSE)
  has_decimal_commas <- !identical(with_decimal_points(numbers), numbers)
  list(path = path, columns = columns, has_decimal_commas = has_decimal_commas)
}

# For each column its `prefix`, such as "TR", its `name`, and its `role`, such as "inhibitors".
midas_kinds <- function(file) {
  headers <- gsub(" *: *", ":", names(file$columns))
  roles <- "(cell ?line|cell ?type|stimuli|inhibitors)"
  pattern <- paste0("^(TR|DA|DV|ID):(.+?)(:", roles, ")?$")
  for (i in which(!grepl(pattern, headers, ignore.case = TRUE, perl = TRUE))) {
    abort_midas(file, i, "a name must begin with TR:, DA:, DV: or ID:.")
  }
  part <- function(number) sub(pattern, number, headers, ignore.case = TRUE, perl = TRUE)
  kinds <- list(prefix = toupper(part("\\1")), name = part("\\2"), role = bare_word(part("\\4")))
  for (i in which(duplicated(list2DF(kinds)))) abort_midas(file, i, "it is there more than once.")
  kinds
}

abort_midas <- function(file, column, message, kind = "import", .envir = parent.frame()) {
  abort_column(kind, column_place(file$path, names(file$columns)[[column]]), message, .envir)
}

midas_numbers <- function(file, column, min = -Inf, max = Inf) {
  cells <- file$columns[[column]]
  cells[tolower(cells) %in% c("nan", "na", "n/a", "#n/a")] <- NA
  # Beside decimal commas a point groups thousands, and must not pass for a decimal one.
  if (file$has_decimal_commas) cells <- chartr(",.", ".,", cells)
  column_numbers(cells, column_place(file$path, names(file$columns)[[column]]), min, max)
}

# The one node that any of `names` stands for, named by the position of that name.
midas_node <- function(file, column, names, model) {
  origins <- model$original_names
  known <- c(model$nodes, origins$name[origins$level == 1])
  nodes <- c(model$nodes, origins$node[origins$level == 1])
  for (fold in list(identity, tolower)) {
    found <- lapply(names, function(name) unique(nodes[fold(known) == fold(name)]))
    counts <- lengths(found)
    if (sum(counts) == 1) return(structure(unlist(found), names = which(counts > 0)))
    if (sum(counts) > 1) {
      abort_midas(file, column, kind = "node", c(
        "it could mean any of the nodes {.val {unlist(found)}}.",
        "Spell the node exactly, and end a treatment in {.code :Stimuli} or {.code :Inhibitors}."
      ))
    }
  }
  abort_midas(file, column, kind = "node", c(
    "can't find {.val {names[[1]]}} among the model's nodes.", suggest(names, model$nodes)
  ))
}

# The `node` that a column TR: acts on, whether it `inhibits`, and its `amounts` by line.
midas_cue <- function(column, file, kinds, model) {
  name <- kinds$name[[column]]
  role <- kinds$role[[column]]
  names <- c(name, if (role != "stimuli" && endsWith(name, "i")) sub("i$", "", name))
  if (role == "inhibitors" && name %in% model$nodes) names <- name
  node <- midas_node(file, column, names, model)
  amounts <- midas_numbers(file, column, 0, 1)
  list(
    column = column, node = unname(node), inhibits = role == "inhibitors" || names(node) == "2",
    amounts = replace(amounts, is.na(amounts), 0)
  )
}

# The columns of conditions, with a cell for each line.
midas_treatments <- function(file, kinds, model) {
  is_cell_line <- kinds$prefix == "TR" & startsWith(kinds$role, "cell")
  is_flag <- bare_word(kinds$name) %in% c("nocyto", "noinhib", "nolig")
  is_cue <- kinds$prefix == "TR" & !is_cell_line & !is_flag
  cues <- lapply(which(is_cue), midas_cue, file, kinds, model)
  for (cue in cues[duplicated(lapply(cues, `[`, c("node", "inhibits")))]) {
    abort_midas(file, cue$column, "another column gives the same treatment of {.val {cue$node}}.")
  }
  empty <- character(length(file$columns[[1]]))
  columns <- list(condition = empty)
  for (i in which(is_cell_line)) {
    is_own <- midas_numbers(file, i) %in% 1
    columns$cell_line <- with_item(columns$cell_line, is_own, kinds$name[[i]])
  }
  is_label <- kinds$prefix == "ID"
  columns[paste0(kinds$name, "_label")[is_label]] <- file$columns[is_label]
  inputs <- model$nodes[are_inputs(model_nodes(model))]
  # Inhibitors come last, so that they can take their nodes out of `on`.
  for (cue in cues[order(vapply(cues, `[[`, NA, "inhibits"))]) {
    columns <- with_cue(columns, cue, cue$node %in% inputs, file)
  }
  columns$condition[!nzchar(columns$condition)] <- "untreated"
  columns
}

with_cue <- function(columns, cue, is_input, file) {
  is_given <- cue$amounts > 0
  is_partial <- is_given & cue$amounts < 1
  words <- paste0(cue$node, if (cue$inhibits) " inhibited")
  words <- paste0(words, ifelse(is_partial, paste0(" (", as_text(cue$amounts), ")"), ""))
  columns$condition <- with_item(columns$condition, is_given, words, " + ")
  if (cue$inhibits && any(is_partial)) {
    columns[[paste0(cue$node, ".dose")]] <- cue$amounts
  } else if (cue$inhibits) {
    columns$off <- with_item(columns[["off"]], is_given, cue$node)
    if (!is.null(columns[["on"]])) {
      others <- lapply(strsplit(columns$on[is_given], ",", fixed = TRUE), setdiff, cue$node)
      columns$on[is_given] <- vapply(others, paste, "", collapse = ",")
    }
  } else if (is_input) {
    columns[[paste0(cue$node, ".istate")]] <- cue$amounts
  } else if (any(is_partial)) {
    place <- column_place(file$path, names(file$columns)[[cue$column]])
    abort_cells("argument", place, which(is_partial), "only an input can be stimulated in part.")
  } else {
    columns$on <- with_item(columns[["on"]], is_given, cue$node)
  }
  columns
}

# Appends `item` to those of the `lists`, which are text or NULL, that are `chosen`.
with_item <- function(lists, chosen, item, separator = ",") {
  if (is.null(lists)) lists <- character(length(chosen))
  ifelse(chosen, paste0(lists, ifelse(nzchar(lists), separator, ""), item), lists)
}

# For each value in the file, line by line: its `row`, `time`, `node` and `value`.
midas_measurements <- function(file, kinds, model) {
  clocks <- which(kinds$prefix == "DA")
  parts <- lapply(which(kinds$prefix == "DV"), function(column) {
    name <- kinds$name[[column]]
    clock <- c(
      clocks[kinds$name[clocks] == name], clocks[tolower(kinds$name[clocks]) == tolower(name)],
      clocks[toupper(kinds$name[clocks]) == "ALL"]
    )[1]
    if (is.na(clock)) {
      abort_midas(file, column, "its times need a column {.code DA:{name}} or {.code DA:ALL}.")
    }
    node <- unname(midas_node(file, column, name, model))
    values <- midas_numbers(file, column)
    rows <- which(!is.na(values))
    times <- midas_numbers(file, clock, min = 0)[rows]
    if (anyNA(times)) {
      place <- column_place(file$path, names(file$columns)[[clock]])
      abort_cells("argument", place, rows[is.na(times)], "the measurement has no time.")
    }
    list(row = rows, time = times, node = rep(node, length(rows)), value = values[rows])
  })
  measured <- do.call(Map, c(list(c), parts))
  if (length(measured$row) == 0) abort_import(file$path, "it has no measurements.")
  lapply(measured, `[`, order(measured$row))
}
