invasion_args <- function() {
  files <- system.file("extdata", c("invasion.cfg", "invasion.bnd"), package = "mabossgpu")
  c("-q", "-c", files, "-e", "sample_count = 300; seed_pseudorandom = 5", "--backend", "cpu")
}

screen_in_r <- function(conditions, model = maboss_example("invasion"), ...) {
  maboss_screen(model, conditions, sample_count = 300, seed = 5, backend = "cpu", threads = 1, ...)
}

printed_scores <- function(...) {
  outcome <- cli(invasion_args(), ...)
  expect_identical(outcome$err, character())
  read.csv(text = outcome$out)
}

test_that("--mutants writes the tables that R gives, and replaces an earlier screen's", {
  prefix <- local_prefix()
  args <- c(invasion_args(), "--mutants", 2, "--nodes", "p53, NICD", "-o", prefix)
  expect_identical(cli(args, "--tables", "node_probs,final_states"), silent_success)
  model <- maboss_example("invasion")
  mutants <- mutant_conditions(model, c("p53", "NICD"), 2)
  screen <- screen_in_r(mutants, collect = c("final", "nodes"))
  written <- function(name) read.csv(paste0(prefix, "_", name, ".csv"))
  expect_equal(written("final_nodes"), final_nodes(screen))
  expect_equal(written("final_states"), final_states(screen))
  expect_equal(written("node_probs"), node_probs(screen))
  scores <- as.data.frame(phenotype_scores(screen, model_outputs(model)))
  expect_equal(written("scores")[1:8], scores[1:8])

  writeLines("my own notes", paste0(prefix, "_fixed_points.csv"))
  expect_identical(cli(args), silent_success)
  expect_identical(endings_written(prefix), c(
    "_final_nodes.csv", "_fixed_points.csv", "_scores.csv"
  ))
})

test_that("--report writes a report of the phenotypes, which may be internal", {
  skip_without_reports()
  prefix <- local_prefix()
  args <- c(invasion_args(), "--mutants", 1, "--nodes", "p53", "-o", prefix)
  expect_identical(cli(args, "--phenotype", "NICD & !p53", "--report"), silent_success)
  page <- xml2::read_html(paste0(prefix, "_report.html"))
  scores <- read.csv(paste0(prefix, "_scores.csv"))
  expect_identical(scores$prob[scores$condition == "p53 on"], 0)
  expect_setequal(table_on(page, "The largest effects")$Probability, sprintf("%.3f", scores$prob))
  cli(args)
  expect_setequal(endings_written(prefix), c("_scores.csv", "_final_nodes.csv"))
})

test_that("a table gives the same scores however a spreadsheet saved it", {
  conditions <- data.frame(
    condition = c("untreated", "both", "drug"), off = c(NA, "p53, p73", NA),
    NICD.dose = c(NA, NA, 0.5)
  )
  expected <- phenotype_scores(screen_in_r(conditions), "Metastasis")
  texts <- c(
    'condition,off,NICD.dose\nuntreated,,\nboth,"p53, p73",\ndrug,,0.5',
    "\ufeffDrugs\r\n\r\nCondition;Off;NICD.dose\r\nuntreated\r\n;;\r\nboth;p53, p73\r\ndrug;;0,5",
    "condition\toff\tNICD.dose\nuntreated\tNA\tNA\nboth\tp53, p73\tNA\ndrug\tNA\t0.5\n\n"
  )
  for (text in texts) {
    path <- local_model_file(text, ".csv")
    scores <- printed_scores("--conditions", path, "--phenotype", "Metastasis")
    expect_identical(scores$condition, conditions$condition)
    expect_equal(scores$estimate, expected$estimate)
  }
})

test_that("a workbook's table is found among its sheets", {
  rows <- list(list("Doses"), list("condition", "NICD.dose"), list("none", 0), list("half", 0.5))
  path <- local_workbook(list(notes = list(list("Ask Monday")), doses = rows))
  expected <- phenotype_scores(screen_in_r(data.frame(NICD.dose = c(0, 0.5))), "EMT")
  expect_equal(printed_scores("--conditions", path, "--phenotype", "EMT")$prob, expected$prob)
})

test_that("scores compare with a blank row or --control, and are otherwise probabilities", {
  scores_of <- function(text, ...) {
    printed_scores("--conditions", local_model_file(text, ".csv"), "--phenotype", "EMT", ...)
  }
  expect_identical(scores_of("off,on\n,\np53,\n,\n")$condition, c("wild type", "p53 off"))
  cohort <- "condition,off\n=P1,p53\nP2,NICD"
  alone <- scores_of(cohort)
  expect_identical(alone[c("condition", "measure")], data.frame(
    condition = c("'=P1", "P2"), measure = "prob"
  ))
  expect_equal(scores_of(cohort, "--control", "P2")$estimate, alone$prob - alone$prob[[2]])
})

test_that("a bad screen is refused before it is simulated, and writes nothing", {
  prefix <- local_prefix()
  refused <- function(text, ...) {
    expect_refused(cli(invasion_args(), "-e", "sample_count = 1e12", "-o", prefix, ...), text)
  }
  table <- function(text) c("--conditions", local_model_file(text, ".csv", parent.frame()))
  refused("--report needs --conditions or --mutants", "--report")
  refused("exclusive", "--mutants", 1, "--final")
  refused("exclusive", "--mutants", 1, table("off\np53"))
  refused("whole number", "--mutants", 1.5)
  refused("the limit is", "--mutants", 9)
  refused('Did you mean "Metastasis"', "--mutants", 1, "--phenotype", "Metastasys")
  refused('Did you mean "node_probs"', "--mutants", 1, "--tables", "node_prob")
  refused('"placebo"', "--mutants", 1, "--control", "placebo")
  refused("Row 5", table("Title\n\ncondition,off\na,p53\nb,p35"))
  refused("no row is a header", table("gene\np53"))
  refused("no rows below", table("condition,off\n"))
  expect_identical(endings_written(prefix), character())
  writeLines(c("off", "p53"), paste0(prefix, "_scores.csv"))
  refused("has the name of a result", "--conditions", paste0(prefix, "_scores.csv"))
})
