known_table <- function() {
  data.frame(
    condition = c("no A", "no A", "half"), off = c("A, Z", "A, Z", ""), B.dose = c(NA, NA, 0.5),
    phenotype = c("B", "Z", "B"), expect = c("down", "< 0.1", "same"), time = c(1.5, NA, NA)
  )
}

expect_refused <- function(changes, pattern, row = NULL, column = NULL, ...) {
  table <- known_table()
  table[names(changes)] <- changes
  error <- expect_error(validate_cpu(relay_model(), table, ...), pattern, class = "mabossgpu_error")
  expect_equal(error[["row"]], row)
  expect_equal(error[["column"]], column)
}

test_that("a file gives the verdicts of the data frame, however it was saved", {
  expected <- validate_cpu(relay_model(), known_table())
  expect_same <- function(path, rows) {
    expect_identical(validate_cpu(relay_model(), path), replace(expected, "row", list(rows)))
  }
  path <- withr::local_tempfile(fileext = ".csv")
  for (write in c(utils::write.csv, utils::write.csv2)) {
    write(known_table(), path)
    expect_same(path, 2:4)
  }
  utils::write.table(known_table(), path, sep = "\t", row.names = FALSE, na = "", quote = FALSE)
  expect_same(path, 2:4)
  write_texts(list(paste0(c(
    "\ufeffOur results, 2024;;;;;;", "", "Condition;OFF ;B.dose;Read-out;Expected;Time;",
    "no A;A, Z;;B;down;1,5;", "no A;A, Z;;Z;< 0.1", ";;;;;;", "Drugs;;;;;;", "half;;0,5;B;same;;"
  ), "\r")), path)
  expect_same(path, c(4L, 5L, 8L))

  rows <- lapply(1:3, function(row) c(NA, unname(as.list(known_table()[row, ]))))
  sheet <- c(list("Our results", c(NA, names(known_table()))), rows)
  expect_same(local_workbook(list(notes = list("Read me"), results = sheet)), 3:5)
  expect_error(
    validate_cpu(relay_model(), local_workbook(list(old = sheet, new = sheet))), "each have such"
  )
})

test_that("a file that could be misread is refused", {
  refuses <- function(lines, pattern) {
    path <- withr::local_tempfile(lines = lines, fileext = ".csv")
    expect_error(validate_cpu(relay_model(), path), pattern, class = "mabossgpu_error")
  }
  refuses(c("phenotype,expect,off", "B,down,A, Z"), "row 2 has more cells")
  refuses(c("off,phenotype,expect", 'A,B,"down', "Z,B,same"), "never closed")
  refuses(c("off;phenotype;expect;time", "A;B;down;1,500"), 'Row 2, column "time"')
  refuses(c("off,node,result", "A,B,down"), "no row is a header")
  refuses(character(), "no row is a header")
})

test_that("a bad cell is an error that names its row and column", {
  for (text in c("more", "0.5", "> 50", "> 1", "< 150%", "0.4 to 0.2", "> -0.1")) {
    expect_refused(list(expect = c("down", "up", text)), "or a bound", 3, "expect")
  }
  expect_refused(list(expect = c("down", NA, "up")), "missing", 2, "expect")
  expect_refused(list(phenotype = c("B", "", "B")), "missing", 2, "phenotype")
  expect_refused(list(phenotype = c("B", "Z", "b")), 'Did you mean "B"', 3, "phenotype")
  expect_refused(list(phenotype = c("B", "{A} & B", "B")), "internal", 2, "phenotype")
  expect_refused(list(off = c("A", "A", "Q")), "among the model's nodes", 3, "off")
  expect_refused(list(time = c("1", "24 h", "")), "not a number", 2, "time")
  expect_refused(list(time = c(1, 0, 1)), "initial state", 2, "time")
  expect_refused(list(control = c(NA, NA, "no a")), 'Did you mean "no A"', 3, "control")
  expect_refused(list(control = c(NA, "half", NA)), "has no control", 2, "control")
  expect_refused(list(), "among the conditions", control = "none")
})

test_that("a slip that would check another experiment is refused", {
  expect_refused(list(off = c("A", "", "")), "other changes in row 1", 2, "condition")
  merged <- list(condition = c("no A", "", "half"), off = c("A", "", ""))
  expect_refused(merged, "the row above", 2, "condition")
  expect_refused(list(B.dose = c(NA, NA, 0)), "same condition as its control", 3, "expect")
  untreated <- list(condition = c("Untreated", "Untreated", "half"))
  expect_refused(untreated, "looks like a control", 1, "condition")
  expect_refused(list(knockout = c("A", "A", "Z")), "only a label", 3, "knockout")
  for (name in c("Time (h)", "hours", "tiem", "compared to", "Ctrl")) {
    expect_refused(structure(list(1), names = name), "did you mean", column = name)
  }
  labelled <- data.frame(condition = c("wild type", "A KO"), phenotype = "B", expect = "< 0.1")
  expect_error(validate_cpu(relay_model(), labelled), "only labels")
})

test_that("tables past the limits are refused", {
  table <- data.frame(phenotype = "A", expect = "> 0.5", time = seq_len(10001))
  expect_error(validate_cpu(relay_model(), table), "rows", class = "mabossgpu_error_limit")
  table <- table[1:101, ]
  expect_error(validate_cpu(relay_model(), table), "times", class = "mabossgpu_error_limit")
})
