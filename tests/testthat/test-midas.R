midas_model <- function() {
  suppressMessages(as_maboss(data.frame(
    from = c("egf", "TNF-a", "mek", "erk"), to = c("mek", "mek", "erk", "smi"), sign = 1
  )))
}

midas_lines <- c(
  "TR:HepG2:CellLine,TR:egf,TR:meki,DA:erk,DA:smi,DV:erk,DV:smi",
  "1,0,0,10,10,0.1,NaN", "1,1,0,10,20,0.9,0.75", "1,1,1,10,20,0.25,0"
)

midas_of <- function(lines, model = midas_model(), sep = "\n") {
  path <- withr::local_tempfile(fileext = ".csv")
  writeBin(charToRaw(paste(lines, collapse = sep)), path)
  read_midas(path, model)
}

test_that("a file becomes a row for each measurement", {
  expect_identical(midas_of(midas_lines), data.frame(
    condition = c("untreated", "egf", "egf", "egf + mek inhibited", "egf + mek inhibited"),
    cell_line = "HepG2", egf.istate = c(0, 1, 1, 1, 1), off = c("", "", "", "mek", "mek"),
    time = c(10, 10, 20, 10, 20), node = c("erk", "erk", "smi", "erk", "smi"),
    value = c(0.1, 0.9, 0.75, 0.25, 0)
  ))
})

test_that("a file reads alike however it was saved", {
  clean <- midas_of(midas_lines)
  variants <- list(
    gsub(",", "\t", midas_lines), chartr(",.", ";,", midas_lines), gsub(",", " , ", midas_lines),
    paste0('"', gsub(",", '","', midas_lines), '"'), paste0(midas_lines, ",,"),
    c("Experiment 12", "", midas_lines[1:2], ",,,,,,", midas_lines[3:4], ""),
    c(paste0("\ufeff", midas_lines[[1]]), midas_lines[-1]), paste0(c("", 1:3), ",", midas_lines),
    sub("NaN", "", midas_lines), sub("NaN", "NA", midas_lines), sub("^1,0,0", "1,,", midas_lines),
    sub("TR:egf,TR:meki", "TR:EGF:Stimuli,tr: MEK:Inhibitors", midas_lines),
    sub("meki", "meki:Inhibitors", midas_lines),
    paste0(midas_lines, c(",TR:NOCYTO", ",1", ",0", ",0"))
  )
  for (lines in variants) expect_identical(midas_of(lines), clean)
  for (sep in c("\r", "\r\n")) expect_identical(midas_of(midas_lines, sep = sep), clean)
})

test_that("each kind of treatment gets its column", {
  data <- midas_of(c(
    "ID:well,TR:TNF-a,TR:smi,TR:erk,TR:erki,TR:meki,DA:ALL,DV:erk",
    "A1,0.5,1,1,0,0,5,0.1", "A2,1,1,1,1,0.8,5,0.2", "A2,1,1,1,1,0.8,5,0.3"
  ))
  expect_identical(data$well_label, c("A1", "A2", "A2"))
  expect_identical(data$TNF_a.istate, c(0.5, 1, 1))
  expect_identical(data$on, c("smi,erk", "smi", "smi"))
  expect_identical(data$off, c("", "erk", "erk"))
  expect_identical(data$mek.dose, c(0, 0.8, 0.8))
  expect_identical(data$time, c(5, 5, 5))
  expect_output(print(fit_cpu(midas_model(), data, "erk.up", sample_count = 100)), "2 treatments")
})

test_that("a fault is reported with its line and column", {
  expect_fault <- function(from, to, pattern, row = NULL, ...) {
    lines <- c("A title", sub(from, to, midas_lines))
    error <- expect_error(midas_of(lines, ...), pattern, class = "mabossgpu_error")
    expect_identical(error$row, row)
  }
  expect_fault("0.75", "high", 'column "DV:smi".*not a number', 4L)
  expect_fault("1,1,1,10", "1,1,1,", 'column "DA:erk".*no time', 5L)
  expect_fault("^1,1,0", "1,100,0", 'column "TR:egf".*from 0 to 1', 4L)
  expect_fault("0.25,0", "0,25,0", "row 5")
  expect_fault("TR:meki", "TR:mekki", 'Column "TR:mekki".*Did you mean "mek"')
  expect_fault("DA:smi", "DA:other", "DA:smi")
  expect_fault("TR:egf", "egf", "must begin with")
  expect_fault("DV:smi", "DV:erk", "more than once")
  expect_fault("TR:egf", "TR:mek:Inhibitors", "same treatment")
  expect_fault("DV:erk,DV:smi", "erk,smi", "not a MIDAS file")
  both <- set_rules(midas_model(), meki = "egf", .add = TRUE)
  expect_fault("^$", "", "could mean", model = both)
  expect_error(midas_of(midas_lines[[1]]), "no measurements", class = "mabossgpu_error")
  expect_error(midas_of(c("DA:erk;DV:erk", "1;0,5", "2;1.200")), "Row 3", class = "mabossgpu_error")
  expect_error(midas_of(c("DA:erk;DV:erk", "1.500;0,5")), "Row 2", class = "mabossgpu_error")
})
