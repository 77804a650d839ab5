values_of <- function(scores) as.list(scores[c("prob", "estimate", "se", "conf_low", "conf_high")])

test_that("a panel lists no drug, each drug alone, and each pair once", {
  doses <- list(A = c(1, 0.5), Growth = 0.25, B = 1)
  panel <- grid_cpu(growth_model(), doses, order = 2, sample_count = 100)
  scores <- phenotype_scores(panel, "Growth")
  expect_identical(as.list(scores[2:5]), list(
    drug_a = c(NA, "A", "A", "Growth", "B", "A", "A", "A", "A", "Growth"),
    dose_a = c(0, 0.5, 1, 0.25, 1, 0.5, 1, 0.5, 1, 0.25),
    drug_b = c(rep(NA, 5), "Growth", "Growth", "B", "B", "B"),
    dose_b = c(rep(0, 5), 0.25, 0.25, 1, 1, 1)
  ))
  expect_identical(scores$condition[c(1, 2, 8)], c(
    "wild type", "A.dose = 0.5", "A.dose = 0.5 + B.dose = 1"
  ))
  expect_identical(synergy_scores(panel, "Growth")$condition, scores$condition[6:10])
  expect_identical(condition_count(panel$corners), 7L)
  expect_output(print(panel), "3 drugs, alone and in pairs: 10 combinations")

  alone <- grid_cpu(growth_model(), doses, order = 1, sample_count = 100)
  expect_equal(as.list(phenotype_scores(alone, "Growth")), as.list(scores[1:5, ]))
  expect_error(synergy_scores(alone, "Growth"), "order = 2", class = "mabossgpu_error_argument")
})

test_that("a panel's rows have the scores and intervals of the whole grid", {
  model <- set_config(maboss_example("invasion"), sample_count = 2000)
  doses <- list(NICD = c(0.3, 0.8), both = c(0.5, 1), p53 = 0, SNAI1 = 1:3 / 4, AKT2 = 0.6)
  simulate <- function(...) {
    grid_cpu(model, doses, targets = list(both = c("NICD", "AKT1")), method = "gillespie", ...)
  }
  grid <- simulate()
  panel <- simulate(order = 2)
  scorers <- list(
    function(x) phenotype_scores(x, c("!EMT", "EMT & !Metastasis"), c("prob", "ratio")),
    function(x) synergy_scores(x, "Metastasis", names(synergy_measures)),
    function(x) epistasis_scores(x, "Metastasis")
  )
  key <- function(scores) paste(scores$condition, scores$phenotype, scores$measure)
  for (score in scorers) {
    part <- score(panel)
    whole <- score(grid)
    expect_equal(values_of(part), values_of(whole[match(key(part), key(whole)), ]))
  }
})

test_that("one draw knocks out all of a drug's targets, and any drug a shared one", {
  targets <- list(dual = c("A", "B"), "A", `5-FU {2}` = "A")
  # The chances that the dual drug picks a cell, and that either other drug does.
  exact <- function(dual, other) dual * growth_prob(1, 1) + (1 - dual) * growth_prob(other, 0)
  grid <- grid_cpu(growth_model(), 0.4, targets = targets, sample_count = 50000)
  scores <- phenotype_scores(grid, "Growth", "prob")
  other <- 1 - (1 - scores$A.dose) * (1 - scores$`5-FU {2}.dose`)
  expect_scores(scores, exact(scores$dual.dose, other), 0.003)

  panel <- grid_cpu(growth_model(), 0.4, order = 2, targets = targets, sample_count = 50000)
  expected <- exact(c(0, 0.4, 0, 0, 0.4, 0.4, 0), c(0, 0, 0.4, 0.4, 0.4, 0.4, 0.64))
  expect_scores(phenotype_scores(panel, "Growth", "prob"), expected, 0.003)
  expect_output(print(panel), "dual (A, B):", fixed = TRUE)
})

test_that("a drug replaces the model's dose of its name, adds to any other, and beats a mutation", {
  model <- set_mutations(set_doses(growth_model(), A = 0.9, B = 0.5), on = "A")
  for (order in list(NULL, 2)) {
    x <- grid_cpu(model, 0.4, order = order, targets = list("A", drug = "B"), sample_count = 50000)
    scores <- phenotype_scores(x, "Growth", "prob")
    a <- c(0, 0.4, 0, 0.4)
    expect_scores(scores, growth_prob(a, c(0.5, 0.5, 0.7, 0.7)), 0.003)
    table <- dose_conditions(x, scores)
    expect_identical(as.list(table[c("A.dose", "B.dose")]), list(
      A.dose = a, B.dose = c(NA, NA, 0.7, 0.7)
    ))
  }
})

test_that("a drug takes the higher levels of its target with it, though they are held on", {
  model <- set_mutations(levelled(), on = "X_b3")
  panel <- grid_cpu(model, 0.25, order = 1, targets = "X_b2", sample_count = 100)
  scores <- phenotype_scores(panel, c("X_b1", "X_b2", "X_b3"), "prob")
  expect_equal(scores$estimate, c(1, 1, 1, 0.75, 1, 0.75))
})

test_that("rows become conditions that give the same probabilities", {
  targets <- list(dual = c("A", "B"), "A", other = "A", "B")
  doses <- list(dual = 1, A = 0.5, other = 0.5, B = c(0.2, 1))
  panel <- grid_cpu(growth_model(), doses, order = 2, targets = targets, sample_count = 20000)
  scores <- phenotype_scores(panel, c("Growth", "A"), "prob")
  table <- dose_conditions(panel, scores)
  expect_identical(dose_conditions(panel), table)
  screened <- phenotype_scores(screen_cpu(growth_model(), table), c("Growth", "A"), "prob")
  expect_identical(screened$condition, scores$condition)
  expect_lte(max(abs(screened$estimate - scores$estimate) - 4 * (screened$se + scores$se)), 0)
  label <- "dual.dose = 1 + A.dose = 0.5"
  expect_identical(dose_conditions(panel, label), data.frame(condition = label, off = "A,B"))

  refuses <- function(code, text) expect_error(code, text, class = "mabossgpu_error_argument")
  half <- grid_cpu(growth_model(), 0.5, targets = targets[1], sample_count = 10)
  refuses(dose_conditions(half, "dual.dose = 0.5"), "several nodes together")
  refuses(dose_conditions(panel, "A.dose = 0.4"), "among the conditions")
  refuses(dose_conditions(panel, scores[0, ]), "at least one")
  refuses(dose_conditions(panel, 3), "rows of the grid's scores")
  refuses(dose_conditions(scores, label), "a dose grid")
})

test_that("bad drugs are refused before any simulation", {
  # A screen would refuse the back end first.
  refuses <- function(text, ...) {
    expect_error(dose_grid(growth_model(), ..., backend = "none"), text, class = "mabossgpu_error")
  }
  refuses("more than once", c("A", "B", "A"), order = 2)
  refuses("more than once", list(A = 1, `A ` = 1), order = 2)
  refuses("more than once", "x", targets = list(x = "A", x = "B"))
  refuses("more than once", 1, targets = list("A", A = "B"))
  refuses('Did you mean "Growth"', "x", targets = list(x = "growth"))
  refuses('not in `doses`.\nDid you mean "drug1"', "drug1", targets = list(drug2 = "A"))
  refuses("no node", "x", targets = list(x = NULL))
  refuses("must be one node", 1, targets = list(c("A", "B")))
  refuses("not a data frame", 1, targets = data.frame(drug = "x", node = "A"))
  refuses("numbers from 0 to 1", 50, targets = "A")
  for (order in list(3, 0, "2", NA, 1:2)) refuses("1, 2 or NULL", "A", order = order)
  many <- structure(rep("A", 2000), names = paste0("drug", 1:2000))
  refuses("order = 2", 1, targets = many[1:11])
  refuses("2,001,001 combinations", 1, targets = many, order = 2)
})

test_that("a stored panel opens whole, and a grid of format 1 gives conditions", {
  stored <- readRDS(stored_path("panel.rds", format = 2))
  expect_output(print(stored$value), "A panel of 3 drugs")
  for (reader in names(stored$tables)) {
    read <- get(reader)(stored$value, "Growth")
    expect_equal(as.list(read)[names(stored$tables[[reader]])], stored$tables[[reader]])
  }
  expect_named(stored$tables, c("phenotype_scores", "synergy_scores"))
  scores <- synergy_scores(read_stored("grid"), "C")[1, ]
  expect_identical(dose_conditions(read_stored("grid"), scores)$A.dose, scores$A.dose)
})

test_that("the panel of Montagud 2022 has the paper's effect and synergies in LNCaP", {
  model <- read_model_folder(shared_path("models", "montagud_lncap"))
  drugs <- c(
    "AKT", "AR", "AR_ERG", "Caspase8", "cFLAR", "EGFR", "ERK", "GLUT1", "HIF1", "HSPs", "MEK1_2",
    "MYC_MAX", "p14ARF", "PI3K", "ROS", "SPOP", "TERT"
  )
  panel <- grid_cpu(model, 0:5 / 5, order = 2, targets = drugs)
  effects <- phenotype_scores(panel, "Proliferation")
  expect_identical(nrow(effects), 1L + 17L * 5L + 136L * 25L)
  expect_lt(abs(effects$estimate[effects$condition == "AR.dose = 1"] + 0.181), 0.03)
  full <- subset(synergy_scores(panel, "Proliferation", "bliss_index"), dose_a == 1 & dose_b == 1)
  index <- function(a, b) full$estimate[full$drug_a == a & full$drug_b == b]
  expect_lt(abs(index("ERK", "MYC_MAX") - 0.402), 0.05)
  expect_lt(abs(index("HSPs", "PI3K") - 0.569), 0.05)
})
