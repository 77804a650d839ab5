# The parts of a page that the report and the app share. htmltools escapes all text.

element <- function(.name, ...) {
  htmltools::tags[[.name]](...)
}

www_file <- function(name) {
  system.file("www", name, package = "mabossgpu", mustWork = TRUE)
}

data_uri <- function(bytes, type) {
  paste0("data:", type, ";base64,", base64enc::base64encode(bytes))
}

# The bytes of a figure's file. `size` is the width and height in inches.
figure_bytes <- function(plot, size, type = "png", dpi = 150) {
  path <- tempfile(fileext = paste0(".", type))
  on.exit(unlink(path))
  ggplot2::ggsave(path, plot, width = size[[1]], height = size[[2]], dpi = dpi)
  read_bytes(path)
}

# The bytes of a CSV file in UTF-8. A spreadsheet would run a text that begins as a formula does, so
# that gets an apostrophe. Excel needs the byte-order mark to see that the file is UTF-8.
csv_bytes <- function(frame, has_mark = TRUE) {
  as_cells <- function(text) {
    text <- as_utf8(enc2utf8(as.character(text)))
    risky <- grep("^\\s*[-=+@]", text, perl = TRUE)
    risky <- risky[!is.finite(suppressWarnings(as.double(text[risky])))]
    text[risky] <- paste0("'", text[risky])
    Encoding(text) <- "unknown" # or write.csv() would translate it to the locale
    text
  }
  columns <- lapply(frame, function(column) {
    if (is.numeric(column) || is.logical(column)) column else as_cells(column)
  })
  connection <- rawConnection(raw(), "wb")
  on.exit(close(connection))
  frame <- list2DF(structure(columns, names = as_cells(names(frame))))
  utils::write.csv(frame, connection, row.names = FALSE, na = "")
  c(if (has_mark) charToRaw("\ufeff"), rawConnectionValue(connection))
}

# Three decimals, unless they would hide a rare outcome. Below 1e-13 is only rounding error.
shown_numbers <- function(numbers) {
  numbers[which(abs(numbers) < 1e-13)] <- 0
  is_extreme <- numbers != 0 & (abs(numbers) < 1e-3 | abs(numbers) >= 1e6)
  text <- sprintf(ifelse(is_extreme %in% TRUE, "%.1e", "%.3f"), numbers)
  replace(text, is.na(numbers), "")
}

shown_intervals <- function(low, high) {
  replace(paste(shown_numbers(low), "to", shown_numbers(high)), is.na(low) | is.na(high), "")
}

shown_cells <- function(column) {
  if (is.double(column)) return(shown_numbers(column))
  if (is.list(column)) return(column)
  text <- if (is.logical(column)) c("no", "yes")[column + 1] else as.character(column)
  replace(as_utf8(enc2utf8(text)), is.na(column), "")
}

# `columns` is a named list. A column that is itself a list holds elements, as `heads` may.
html_table <- function(columns, label, heads = names(columns), sorts = NULL) {
  is_number <- vapply(columns, is.numeric, NA) | endsWith(names(columns), "interval")
  class_of <- function(i) if (is_number[[i]]) "number"
  cells <- lapply(columns, shown_cells)
  heads <- lapply(seq_along(columns), function(i) {
    element("th", heads[[i]], scope = "col", class = class_of(i), `aria-sort` = sorts[[i]])
  })
  rows <- lapply(seq_along(cells[[1]]), function(row) {
    element("tr", lapply(seq_along(cells), function(i) {
      element("td", cells[[i]][[row]], class = class_of(i))
    }))
  })
  element("div", class = "scrolls", element(
    "table", `aria-label` = label, element("thead", element("tr", heads)), element("tbody", rows)
  ))
}

html_notes <- function(notes) {
  if (length(notes) > 0) element("ul", class = "notes", lapply(notes, element, .name = "li"))
}

# The columns to show of a table of scores of one measure.
score_columns <- function(scores) {
  title <- measure_legends()[[scores$measure[[1]]]]$title
  columns <- list(Condition = scores[["condition"]], Probability = scores$prob)
  columns[[title]] <- scores$estimate
  columns[["95% interval"]] <- shown_intervals(scores$conf_low, scores$conf_high)
  Filter(Negate(is.null), columns)
}
