skip_without_reports <- function() {
  for (package in c("ggplot2", "htmltools", "base64enc", "xml2")) skip_if_not_installed(package)
}

# The parsed page of maboss_report(x, ...).
report_of <- function(x, ...) {
  xml2::read_html(maboss_report(x, withr::local_tempfile(fileext = ".html"), ...))
}

texts_at <- function(page, path) {
  trimws(xml2::xml_text(xml2::xml_find_all(page, path)))
}

# The cells of the first table with this label, as a data frame of text.
table_on <- function(page, label) {
  table <- xml2::xml_find_first(page, sprintf("//table[@aria-label = '%s']", label))
  heads <- texts_at(table, ".//th")
  cells <- matrix(texts_at(table, ".//td"), ncol = length(heads), byrow = TRUE)
  structure(as.data.frame(cells), names = heads)
}
