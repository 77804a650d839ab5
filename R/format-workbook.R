# Tables in the sheets of an Excel workbook, wherever on a sheet they begin.

# readxl fills the whole rectangle up to the last cell, so a stray one far to the right is cut off.
max_sheet_columns <- 52

check_workbook <- function(path) {
  is_archive <- identical(utils::head(read_bytes(path), 2), charToRaw("PK"))
  check_installed("readxl", "read Excel workbooks")
  if (!is_archive) return()
  entries <- with_workbook_errors(path, utils::unzip(path, list = TRUE, unzip = "internal"))
  if (sum(entries$Length) > max_file_mb * 2^20) {
    abort_import(path, "unpacked, it is larger than the limit of {max_file_mb} MB.", "limit")
  }
}

with_workbook_errors <- function(path, code) {
  tryCatch(code, error = function(error) {
    abort_import(path, kind = "syntax", c(
      "expected an Excel workbook, but this file is damaged, locked by a password, or not one.",
      "Save it again as .xlsx."
    ))
  })
}

# A sheet as a matrix of text, from its cell A1.
sheet_grid <- function(path, number, width = max_sheet_columns, height = NA) {
  grid <- with_workbook_errors(path, readxl::read_excel(
    path, number, readxl::cell_limits(c(1, 1), c(height, width)),
    col_names = FALSE, col_types = "text", progress = FALSE, .name_repair = "minimal"
  ))
  matrix(as_text(unlist(grid, use.names = FALSE)), nrow(grid))
}

# Gives `path`, the sheet's `name`, the text `cells` of each column, and their `rows` on the sheet.
# The first of `columns` is the key: rows without one are left out.
read_sheet <- function(path, name, columns, optional = NULL) {
  sheets <- with_workbook_errors(path, readxl::excel_sheets(path))
  number <- match(name, bare_word(sheets))
  if (is.na(number)) abort_import(path, "it has no sheet {.val {name}}, only {.val {sheets}}.")
  grid <- sheet_grid(path, number)
  sheet <- list(path = path, name = sheets[[number]])
  header <- header_row(sheet, grid, columns)
  places <- match(bare_word(c(columns, optional)), bare_word(grid[header, ]))
  body <- grid[-seq_len(header), places, drop = FALSE]
  has_key <- !is.na(body[, 1])
  warn_keyless(sheet, header + which(!has_key & rowSums(!is.na(body)) > 1), columns[[1]])
  cells <- lapply(seq_along(places), function(column) body[has_key, column])
  names(cells) <- c(columns, optional)
  c(sheet, list(cells = cells, rows = header + which(has_key)))
}

# The header is the first row that names the most of `columns`. It must name each of them once.
header_row <- function(sheet, grid, columns) {
  named <- matrix(match(bare_word(grid), bare_word(columns)), nrow(grid))
  header <- which.max(rowSums(!is.na(named)))
  counts <- tabulate(named[header, ], length(columns))
  if (any(counts == 0)) {
    abort_import(sheet$path, c(
      "the sheet {.val {sheet$name}} has no column {.val {columns[counts == 0][[1]]}}.",
      "One row must name {.val {columns}}."
    ))
  }
  if (any(counts > 1)) {
    cause <- "the sheet {.val {sheet$name}} has the column {.val {columns[counts > 1][[1]]}} twice."
    abort_import(sheet$path, cause)
  }
  header
}

warn_keyless <- function(sheet, rows, key) {
  if (length(rows) == 0) return()
  warn("import", paste(
    "{sheet$path}: in the sheet {.val {sheet$name}}, {length(rows)} row{?s} with no {key}",
    "{cli::qty(length(rows))}{?is/are} left out, starting with row {rows[[1]]}."
  ))
}

# `message` is about the sheet's `i`-th entry.
abort_sheet <- function(sheet, i, message, .envir = parent.frame()) {
  place <- "{sheet$path}: sheet {.val {sheet$name}}, row {sheet$rows[[i]]}:"
  text <- paste(format_message(place, environment()), format_message(message, .envir))
  stop_classed("import", text, file = sheet$path)
}
