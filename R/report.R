#' Write a report to send on
#'
#' Writes one HTML file with the main figures and tables of a result, what to be careful of in
#' reading them, and a paragraph of methods with the seed, the version and the citations. It opens
#' in any browser, with no other file and no internet. It needs the packages ggplot2 and htmltools.
#'
#' | `x` | The report shows |
#' |---|---|
#' | A run, or an exact solution | Time courses, final nodes and states, fixed points and events |
#' | A screen | An overview, and for each phenotype the conditions that change it most |
#' | A [dose_grid()] | For each phenotype, the responses to doses and the synergy of pairs |
#' | A fit | The data beside the fit, its errors, and the rates and rules with what is left open |
#'
#' What was not collected is left out. A table shows up to 20 rows, and links to all of them as a
#' CSV file, up to 50,000 rows or 5 MB. The report names the model's file, but not its folder.
#'
#' @param x A result of [maboss_run()], [maboss_exact()], [maboss_screen()], [dose_grid()] or
#'   [maboss_fit()].
#' @param file The path of the HTML file. An earlier file is replaced once the new one is complete.
#' @param phenotype Up to 20 phenotypes to score, as in [phenotype_scores()]. By default, for a
#'   screen or a grid, the six outputs that vary most.
#' @param control,within The condition to compare with, as in [phenotype_scores()]. A screen with
#'   neither a wild type nor a `control`, such as a cohort, is reported by its probabilities.
#' @param title The heading, as a string. By default it says what `x` is.
#' @return `file`, invisibly.
#' @seealso [maboss_app()] and the [command line][install_cli] write these reports too.
#' @family results
#' @export
#' @examplesIf all(vapply(c("ggplot2", "htmltools"), requireNamespace, NA, quietly = TRUE))
#' model <- maboss_example("invasion")
#' screen <- maboss_screen(model, mutant_conditions(model, "p53"), sample_count = 500, seed = 1)
#' file <- maboss_report(screen, tempfile(fileext = ".html"), "Metastasis")
#' if (interactive()) browseURL(file)
maboss_report <- function(x, file, phenotype = NULL, control = NULL, within = NULL, title = NULL) {
  check_destination(check_string(file))
  page <- report_bytes(x, phenotype, control, within, title)
  write_texts(list(page), file)
  invisible(file)
}

max_report_phenotypes <- 20
max_shown_rows <- 20
max_attached_rows <- 5e4
max_attached_bytes <- 5e6

check_report_needs <- function(phenotype) {
  for (package in c("ggplot2", "htmltools", "base64enc")) {
    check_installed(package, "write a report")
  }
  if (length(phenotype) > max_report_phenotypes) {
    abort("limit", "A report takes {max_report_phenotypes} phenotypes, not {length(phenotype)}.")
  }
}

report_bytes <- function(x, phenotype = NULL, control = NULL, within = NULL, title = NULL) {
  check_report_needs(phenotype)
  if (!is.null(title)) check_string(title)
  scoring <- list(
    phenotype = if (!is.null(phenotype)) check_phenotypes(phenotype),
    control = control, within = within
  )
  content <- report_content(x, scoring)
  title <- as_utf8(enc2utf8(c(title, content$title)[[1]]))
  cautions <- html_notes(content$cautions)
  chapters <- Filter(length, c(
    list(if (!is.null(cautions)) chapter("What to be careful of", cautions)), content$chapters,
    list(chapter("Methods", element("p", id = "methods", content$methods), html_references()))
  ))
  as_bytes(report_page(title, content$subtitle, chapters))
}

# A list of `title`, `subtitle`, `cautions`, `chapters` and `methods`.
report_content <- function(x, scoring) {
  if (inherits(x, "mabossgpu_dose_grid")) return(grid_content(check_dose_grid(x), scoring))
  if (inherits(x, "mabossgpu_fit")) return(fit_content(check_fit(x), scoring))
  if (!class(x)[[1]] %in% c("mabossgpu_result", "mabossgpu_screen")) {
    abort_argument("x", "a run, a screen, a dose grid or a fit", x)
  }
  if (is.null(check_result(x)$conditions)) run_content(x, scoring) else screen_content(x, scoring)
}

report_page <- function(title, subtitle, chapters) {
  ids <- paste0("part-", seq_along(chapters))
  links <- Map(function(id, one) element("a", href = paste0("#", id), one$title), ids, chapters)
  sections <- Map(function(id, one) {
    element("section", id = id, class = "card", element("h2", one$title), one$body)
  }, ids, chapters)
  head <- htmltools::tagList(
    element("meta", charset = "utf-8"),
    element("meta", name = "generator", content = own_version()),
    element("meta", name = "viewport", content = "width=device-width, initial-scale=1"),
    element("title", title), element("style", htmltools::HTML(read_lines(www_file("page.css"))))
  )
  body <- element(
    "body", class = "report",
    element("header", element("h1", title), element("p", subtitle), element("nav", unname(links))),
    element("main", unname(sections))
  )
  c(
    '<!DOCTYPE html>\n<html lang="en">\n<head>', as.character(head), "</head>", as.character(body),
    "</html>"
  )
}

chapter <- function(title, ...) {
  body <- Filter(length, list(...))
  if (length(body) > 0) list(title = as_utf8(enc2utf8(title)), body = body)
}

html_figure <- function(plot, caption, height = 4) {
  source <- data_uri(figure_bytes(plot, c(8.5, height)), "image/png")
  element("figure", element("img", src = source, alt = caption), element("figcaption", caption))
}

# The height in inches of a figure with a line for each of `rows`.
rows_height <- function(rows) {
  min(1.6 + 0.2 * rows, 7.5)
}

# The first rows of `frame`, as `columns_of()` shows them, and a link to the whole.
html_listing <- function(frame, title, name, columns_of = share_columns) {
  if (nrow(frame) == 0) return(NULL)
  shown <- utils::head(frame, max_shown_rows)
  if (!is.null(shown[["state"]])) { # the name of one may fill several lines
    shown <- utils::head(shown, max(1, sum(cumsum(nchar(shown$state)) < 1200)))
  }
  bytes <- if (nrow(frame) <= max_attached_rows) csv_bytes(frame)
  link <- if (is.null(bytes) || length(bytes) > max_attached_bytes) {
    "The whole table is too large to attach."
  } else {
    element(
      "a", paste("Download", counted(nrow(frame), "row"), "(CSV)"),
      href = data_uri(bytes, "text/csv"), download = paste0(name, ".csv")
    )
  }
  heading <- sub(":$", "", listing_title(title, nrow(shown), nrow(frame), "first"))
  list(element("h3", heading), html_table(columns_of(shown), title), element("p", link))
}

# A function that gives the columns of a frame that `titles` names, under those titles.
titled_columns <- function(titles) {
  function(frame) {
    own <- titles[names(titles) %in% names(frame)]
    structure(as.list(frame)[names(own)], names = unname(own))
  }
}

share_columns <- titled_columns(c(
  node = "Node", state = "State", prob = "Probability", se = "Standard error"
))
