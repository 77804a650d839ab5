# Each of `sheets` is a list of rows, whose cells are text or numbers.
write_workbook <- function(sheets, path) {
  force(path)
  schemas <- "http://schemas.openxmlformats.org/"
  links <- paste0(schemas, "officeDocument/2006/relationships")
  main <- sprintf('xmlns="%sspreadsheetml/2006/main" xmlns:r="%s"', schemas, links)
  numbers <- seq_along(sheets)
  parts <- sprintf("xl/sheet%d.xml", numbers)
  element <- function(name, attributes, children) {
    sprintf("<%1$s %2$s>%3$s</%1$s>", name, attributes, paste(children, collapse = ""))
  }
  relations <- function(type, targets) {
    element("Relationships", sprintf('xmlns="%spackage/2006/relationships"', schemas), sprintf(
      '<Relationship Id="r%d" Type="%s/%s" Target="%s"/>', seq_along(targets), links, type, targets
    ))
  }
  office <- "application/vnd.openxmlformats-"
  types <- sprintf('xmlns="%spackage/2006/content-types"', schemas)
  files <- c(
    `[Content_Types].xml` = element("Types", types, c(
      sprintf('<Default Extension="rels" ContentType="%spackage.relationships+xml"/>', office),
      sprintf(
        '<Override PartName="/%s" ContentType="%sofficedocument.spreadsheetml.%s+xml"/>',
        c("xl/workbook.xml", parts), office, c("sheet.main", rep("worksheet", length(parts)))
      )
    )),
    `_rels/.rels` = relations("officeDocument", "xl/workbook.xml"),
    `xl/_rels/workbook.xml.rels` = relations("worksheet", basename(parts)),
    `xl/workbook.xml` = element("workbook", main, element("sheets", "", sprintf(
      '<sheet name="%1$s" sheetId="%2$d" r:id="r%2$d"/>', names(sheets), numbers
    )))
  )
  files[parts] <- vapply(sheets, function(rows) {
    element("worksheet", main, element("sheetData", "", Map(row_xml, rows, seq_along(rows))))
  }, "")
  withr::local_dir(withr::local_tempdir())
  for (file in names(files)) {
    dir.create(dirname(file), showWarnings = FALSE, recursive = TRUE)
    writeLines(enc2utf8(files[[file]]), file, useBytes = TRUE)
  }
  utils::zip(path, ".", flags = "-qrXD", zip = "zip")
  path
}

row_xml <- function(cells, row) {
  cells <- vapply(seq_along(cells), FUN.VALUE = "", function(column) {
    value <- cells[[column]]
    start <- sprintf('<c r="%s%d"', LETTERS[[column]], row)
    if (is.na(value)) return("")
    if (is.numeric(value)) return(paste0(start, "><v>", value, "</v></c>"))
    text <- gsub("<", "&lt;", gsub("&", "&amp;", value, fixed = TRUE), fixed = TRUE)
    paste0(start, ' t="inlineStr"><is><t xml:space="preserve">', text, "</t></is></c>")
  })
  sprintf('<row r="%d">%s</row>', row, paste(cells, collapse = ""))
}

local_workbook <- function(sheets, envir = parent.frame()) {
  skip_if_not_installed("readxl")
  skip_if(!nzchar(Sys.which("zip")), "the program zip is missing")
  write_workbook(sheets, withr::local_tempfile(fileext = ".xlsx", .local_envir = envir))
}

# Sheets in Netflux's layout. `species` and `reactions` replace columns of the defaults.
netflux_sheets <- function(ids, rules, species = list(), reactions = list()) {
  sheet <- function(defaults, changes) {
    table <- data.frame(utils::modifyList(defaults, changes))
    c(list("A title", names(table)), unname(lapply(split(table, seq_len(nrow(table))), as.list)))
  }
  list(
    species = sheet(list(module = NA, ID = ids, name = NA, Yinit = 0, Ymax = 1, tau = 1), species),
    reactions = sheet(list(
      module = NA, ID = paste0("r", seq_along(rules)), Rule = rules, Weight = 1, n = 1.4, EC50 = 0.5
    ), reactions)
  )
}

netflux_of <- function(...) {
  read_netflux(local_workbook(netflux_sheets(...)))
}

growth_path <- function() {
  skip_if_not_installed("readxl")
  system.file("extdata", "growth.xlsx", package = "mabossgpu", mustWork = TRUE)
}

heart_path <- function() {
  skip_if_not_installed("readxl")
  shared_path("formats", "netflux", "cardiac_hypertrophy", "model.xlsx")
}
