skip_without_reports()

# B turns on at the rate 1 while A is on.
relay <- function() {
  maboss_model("node A {} B: A;", "A.istate = 1; B.istate = 0; max_time = 1; time_tick = 0.25;")
}

test_that("the report of a run has its numbers, cautions and methods, and needs no other file", {
  run <- run_cpu(relay(), sample_count = 100, seed = 4321, events = c(lit = "B"))
  page <- report_of(run, c(both = "A & B"))
  expect_identical(texts_at(page, "//h2"), c(
    "What to be careful of", "Time courses", "Phenotypes", "Fates", "Events", "The model", "Methods"
  ))
  shown <- table_on(page, "Nodes at the end")
  expect_identical(shown$Probability, sprintf("%.3f", final_nodes(run)$prob))
  expect_identical(table_on(page, "At the end")$Probability, shown$Probability[[2]])
  cautions <- texts_at(page, "//ul[@class = 'notes']/li")
  expect_match(cautions[[1]], "still moving")
  expect_match(cautions[[2]], "With 100 trajectories, the 95% interval")
  methods <- texts_at(page, "//p[@id = 'methods']")
  for (fact in c("seed 4321", own_version(), "100 trajectories", "Gillespie", "from time 0 to 1")) {
    expect_match(methods, fact, fixed = TRUE)
  }
  expect_match(texts_at(page, "//ol/li")[[3]], "doi:10.1093/bioinformatics/btx123", fixed = TRUE)
  expect_match(texts_at(page, "//@src | //@href"), "^(data:|#)")
})

test_that("an exact solution has theory's numbers, and no seed", {
  page <- report_of(maboss_exact(relay()))
  expect_identical(table_on(page, "Nodes at the end")$Probability[[2]], "0.632")
  expect_no_match(xml2::xml_text(page), "seed|wide")
})

test_that("a screen's report ranks effects, attaches them all, and keeps labels as text", {
  labels <- c("wild type", "<script>alert(1)</script>", "=1+1")
  conditions <- data.frame(condition = labels, A.dose = c(0, 0.5, 1))
  screen <- maboss_screen(relay(), conditions, seed = 1, backend = "cpu", threads = 1)
  page <- report_of(screen, "B", title = "<b>Mine</b> & yours")
  expect_identical(texts_at(page, "//h1 | //title"), rep("<b>Mine</b> & yours", 2))
  expect_length(xml2::xml_find_all(page, "//script | //b"), 0)
  shown <- table_on(page, "The largest effects")
  expect_identical(shown$Condition, rev(labels))
  expect_lt(max(abs(as.double(shown[[3]]) + c(1, 0.5, 0) * (1 - exp(-1)))), 0.025)
  link <- texts_at(page, "//a[@download]/@href")
  csv <- rawToChar(base64enc::base64decode(sub(".*,", "", link))[-(1:3)])
  attached <- read.csv(text = csv)
  expect_identical(attached$condition, c("'=1+1", labels[2:1]))
  expect_equal(attached$estimate, rev(phenotype_scores(screen, "B")$estimate))
})

test_that("a cohort is reported by its probabilities, unless it is given a control", {
  cohort <- data.frame(condition = c("P1", "P2"), A.istate = c(0, 1))
  screen <- maboss_screen(relay(), cohort, seed = 1, backend = "cpu", threads = 1)
  shown <- table_on(report_of(screen, "B"), "The highest probabilities")
  expect_identical(shown$Condition, c("P2", "P1"))
  expect_match(texts_at(report_of(screen, "B", "P2"), "//p[@id = 'methods']"), 'less that in "P2"')
})

test_that("a panel's report has responses and synergies", {
  model <- maboss_model("node A {} node B {} C: A | B;", "[A, B, C].istate = 1 [1, 1, 1];")
  panel <- dose_grid(model, list(A = 1, B = 0.5), order = 2, seed = 1, backend = "cpu", threads = 1)
  page <- report_of(panel, "C")
  expect_identical(table_on(page, "Drugs")$Doses, c("0, 1", "0, 0.5"))
  expect_identical(table_on(page, "The strongest synergies")$`Bliss excess`, "0.500")
})

test_that("a fit's report has the rate and the rule that made the data", {
  skip_if_not_installed("igraph")
  prior <- as_maboss(data.frame(from = c("EGF", "TNF"), to = "ERK", sign = 1))
  data <- data.frame(EGF.istate = rep(1:0, each = 4), TNF.istate = rep(0:1, each = 4), time = 1:4)
  data[c("node", "value")] <- list("ERK", data$EGF.istate * (1 - exp(-data$time / 2)))
  fit <- maboss_fit(prior, data, rates = "ERK.up", rules = TRUE, seed = 77, threads = 1)
  page <- report_of(fit)
  expect_lt(abs(as.double(table_on(page, "Fitted rates")$Estimate) - 0.5), 0.03)
  expect_identical(table_on(page, "Fitted rules")$Rule, "EGF")
  expect_match(texts_at(page, "//ul[@class = 'notes']"), "no cross-validation")
  expect_match(texts_at(page, "//p[@id = 'methods']"), "1 rule and 1 rate .* 8 meas.* seed 77")
  expect_error(report_of(fit, "ERK"), class = "mabossgpu_error_argument")
})

test_that("a report names the model's file and not its folder", {
  model <- read_model(local_model_file("A, !A", ".bnet"))
  page <- report_of(run_cpu(model, max_time = 1, collect = "fixed"))
  expect_match(texts_at(page, "//h1"), "^Simulation of file\\w+[.]bnet$")
  expect_no_match(as.character(page), basename(tempdir()), fixed = TRUE)
})

test_that("a report that can't be made leaves the earlier file", {
  file <- local_model_file("earlier", ".html")
  run <- run_cpu(relay(), collect = "final")
  expect_error(maboss_report(relay(), file), class = "mabossgpu_error_argument")
  expect_error(maboss_report(run, file, "Z"), class = "mabossgpu_error")
  expect_error(maboss_report(run, file, control = "x"), "One run has no control")
  expect_error(maboss_report(run, file, rep("A", 21)), class = "mabossgpu_error_limit")
  expect_error(maboss_report(run, dirname(file)), class = "mabossgpu_error_file")
  expect_error(maboss_report(stop("mine"), file), "^mine$")
  expect_identical(file_text(file), "earlier")
})

test_that("CSV keeps formulas as text, numbers as numbers, and UTF-8 in any locale", {
  withr::local_locale(c(LC_CTYPE = "C"))
  texts <- c("+EGF", " @a", "-5", 'TNF\u03b1 "b"', NA)
  frame <- list2DF(list(`=x` = texts, n = c(-1, 0.5, NA, 2, 3)))
  expect_identical(csv_bytes(frame, has_mark = FALSE), as_bytes(c(
    "\"'=x\",\"n\"", "\"'+EGF\",-1", "\"' @a\",0.5", '"-5",', '"TNF\u03b1 ""b""",2', ",3"
  )))
})

test_that("an output is scored although an event has its name", {
  screen <- screen_cpu(relay(), data.frame(off = c(NA, "A")), events = "B", sample_count = 100)
  expect_match(paste(texts_at(report_of(screen), "//h2"), collapse = " "), "\\bB\\b")
  grid <- grid_cpu(relay(), list(A = 1), events = "B", sample_count = 100)
  expect_identical(unique(as.data.frame(grid)$phenotype), c("A", "B"))
})
