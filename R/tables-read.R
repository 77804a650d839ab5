# A table in a file that a spreadsheet saved: delimited text, or a workbook.

max_table_mb <- 16
max_table_columns <- 2000

# A data frame of text, with "" in its empty cells. It has a row for each row of the sheet, so that
# errors name the row that the user sees: the header and any title above it are left empty.
# `is_header(cells)` knows the header, and `header` says in an error what that must have.
read_table_file <- function(path, is_header, header) {
  is_workbook <- file_extension(path) %in% c("xlsx", "xlsm", "xls")
  grid <- if (is_workbook) workbook_grid(path, is_header) else delimited_grid(path, is_header)
  if (is.null(grid)) abort_import(path, "no row is a header with {header}.")
  top <- header_position(grid, is_header)
  names <- grid[top, ]
  grid[seq_len(top), ] <- NA
  is_beyond <- seq_along(names) > max(which(!is.na(names)))
  for (row in which(rowSums(!is.na(grid[, is_beyond, drop = FALSE])) > 0)) {
    abort_import(path, c(
      "row {row} has more cells than the header has names.",
      'Give each column a name, and put quotes round a cell with commas: "A, B".'
    ))
  }
  # An unnamed column of whole numbers counts the rows, as write.csv() does.
  is_filler <- is.na(names) & apply(grid, 2, function(cells) !any(grepl("\\D", cells)))
  grid[is.na(grid)] <- ""
  table <- list2DF(lapply(which(!is_filler), function(i) grid[, i]))
  structure(table, names = names[!is_filler], header_row = top)
}

header_position <- function(grid, is_header) {
  Position(function(row) is_header(grid[row, ]), seq_len(min(nrow(grid), 100)))
}

# The one sheet that has the header, or NULL.
workbook_grid <- function(path, is_header) {
  check_size(path, file.size(check_file(path)), max_table_mb)
  check_workbook(path)
  sheets <- with_workbook_errors(path, readxl::excel_sheets(path))
  found <- Filter(function(number) {
    !is.na(header_position(sheet_grid(path, number, max_table_columns, 100), is_header))
  }, seq_along(sheets))
  if (length(found) > 1) {
    abort_import(path, c(
      "the sheets {.val {sheets[found]}} each have such a table.",
      "Read the one that you mean with {.fn readxl::read_excel}."
    ))
  }
  if (length(found) == 0) return(NULL)
  top <- sheet_grid(path, found, max_table_columns + 1, 100)
  width <- check_table_width(path, max(col(top)[!is.na(top)]))
  sheet_grid(path, found, width + 1)
}

# By the separator that makes a header of one of the first lines, or NULL.
delimited_grid <- function(path, is_header) {
  lines <- read_lines(path, max_mb = max_table_mb)
  separator <- Find(function(separator) {
    any(vapply(strsplit(utils::head(lines, 100), separator, fixed = TRUE), is_header, NA))
  }, c("\t", ";", ",", "|"))
  if (is.null(separator)) return(NULL)
  connection <- textConnection(lines)
  on.exit(close(connection))
  width <- max(utils::count.fields(connection, separator, '"', comment.char = ""), 1, na.rm = TRUE)
  names <- paste0("V", seq_len(check_table_width(path, width)))
  unpaired <- function(condition) {
    abort_import(path, 'a quote (") is never closed. Save the table from a spreadsheet again.')
  }
  cells <- tryCatch(warning = unpaired, error = unpaired, utils::read.table(
    text = lines, sep = separator, quote = '"', col.names = names, colClasses = "character",
    na.strings = character(), fill = TRUE, blank.lines.skip = FALSE, comment.char = ""
  ))
  grid <- matrix(as_text(unlist(cells, use.names = FALSE)), nrow(cells))
  if (!is.na(header_position(grid, is_header))) grid
}

check_table_width <- function(path, width) {
  if (width > max_table_columns) {
    abort_import(path, "it has more columns than the limit of {max_table_columns}.", "limit")
  }
  width
}

# 0,5 becomes 0.5. What may as well have a mark of thousands, such as 1,500, is left to be refused.
with_decimal_points <- function(cells) {
  has_comma <- grepl("^[-+]?\\d+,\\d+([eE][-+]?\\d+)?$", cells) &
    !grepl("^[-+]?[1-9]\\d{0,2},\\d{3}$", cells)
  replace(cells, has_comma, chartr(",", ".", cells[has_comma]))
}
