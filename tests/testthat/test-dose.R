test_that("a grid and a screen of doses have the invasion model's exact synergy", {
  model <- set_config(maboss_example("invasion"), sample_count = 1e5)
  doses <- list(NICD = c(0, 0.4, 0.5), SNAI1 = c(0, 0.5))
  table <- expand.grid(NICD.dose = doses$NICD, SNAI1.dose = doses$SNAI1)
  both <- list(grid_cpu(model, doses), screen_cpu(model, table))
  for (x in both) {
    probs <- phenotype_scores(x, "Metastasis", "prob")
    expect_equal(as.list(probs[names(table)]), c(table))
    expect_scores(probs[-5, ], c(0.300140, 0.204800, 0.180966, 0.296046, 0.163471), 0.002)
    ratios <- phenotype_scores(x, "Metastasis", "ratio")
    expect_scores(ratios[c(3, 4, 6), ], 1 - c(0.39706, 0.01364, 0.45535), 0.005)

    measures <- c("bliss_excess", "bliss_index", "hsa_index", "loewe_index")
    synergy <- subset(synergy_scores(x, "Metastasis", measures), NICD.dose == 0.5)
    expect_scores(synergy[1:3, ], c(0.05006, 0.8901, 0.8720), 0.005)
    expect_identical(synergy$estimate[[4]], NA_real_)
    expect_match(synergy$na_reason[[4]], "no dose of one drug alone")
  }
})

test_that("a node in a rule stands for a drug that only blocks it, as in PROFILE", {
  model <- maboss_example("invasion")
  rule <- with(model_nodes(model), logic[node == "NICD"])
  blockable <- set_rules(model, NICD = sprintf("(%s) & !Drug", rule), Drug = "Drug", .add = TRUE)
  table <- data.frame(Drug.istate = c(0.4, 0), NICD.istate = c(0.6, 1))
  scores <- phenotype_scores(screen_cpu(blockable, table, sample_count = 5e4), "Metastasis", "prob")
  expect_lt(max(abs(scores$estimate - c(0.271, 0.391))), 0.02)
})

test_that("a grid of three drugs mixes its eight corners", {
  doses <- list(A = c(1, 0.25), Growth = 0.1, B = c(0.2, 0.6, 0.7))
  grid <- grid_cpu(growth_model(), doses, sample_count = 50000)
  expect_identical(condition_count(grid$corners), 8L)
  scores <- phenotype_scores(grid, "Growth", "prob")
  expect_identical(nrow(unique(scores[c("A.dose", "B.dose", "Growth.dose")])), 24L)
  expect_scores(scores, growth_prob(scores$A.dose, scores$B.dose) * (1 - scores$Growth.dose), 0.003)
  # Knocking out Growth itself is independent of the other drugs.
  excess <- subset(synergy_scores(grid, "Growth"), Growth.dose > 0)
  expect_equal(excess$estimate, rep(0, 5))
  expect_output(print(grid), "24 combinations of doses\nA: +0, 0.25, 1\n.*screen of 8 conditions")
})

test_that("the Loewe index exists just where each drug alone can match the pair", {
  grid <- grid_cpu(growth_model(), list(A = c(0.2, 0.9), B = 0.3), sample_count = 50000)
  scores <- synergy_scores(grid, "Growth", "loewe_index")
  matching <- function(alone) {
    stats::uniroot(function(dose) alone(dose) - growth_prob(0.2, 0.3), c(0, 1), tol = 1e-9)$root
  }
  alone <- c(matching(function(a) growth_prob(a, 0)), matching(function(b) growth_prob(0, b)))
  expect_scores(scores[1, ], sum(c(0.2, 0.3) / alone), 0.01)
  expect_match(scores$na_reason[[2]], "no dose of one drug alone")
})

test_that("an index of drugs that do nothing is NA, with the reason", {
  model <- set_rules(growth_model(), Growth.rate_up = 1)
  model <- set_mutations(model, on = c("A", "B"))
  scores <- synergy_scores(grid_cpu(model, list(A = 1, B = 1)), "Growth", names(synergy_measures))
  expect_identical(scores$estimate[[1]], 0)
  expect_match(scores$na_reason[2:4], "no clear effect")
})

test_that("in a crossed screen each background has the synergy it has alone", {
  doses <- expand.grid(A.dose = c(0, 0.5), B.dose = c(0, 0.5))
  patients <- data.frame(condition = c("P1", "P2"), Growth.istate = c(0, 0.5))
  crossed <- synergy_scores(screen_cpu(growth_model(), cross_conditions(patients, doses)), "Growth")
  alone <- synergy_scores(screen_cpu(set_initial(growth_model(), Growth = 0.5), doses), "Growth")
  expect_identical(crossed$condition_a, c("P1", "P2"))
  expect_identical(c(crossed$estimate[[2]], crossed$se[[2]]), c(alone$estimate, alone$se))
})

test_that("bad doses and incomplete screens are refused with the cause", {
  model <- growth_model()
  refuses <- function(code, text) expect_error(code, text, class = "mabossgpu_error")
  refuses(dose_grid(model, "growth"), 'Did you mean "Growth"')
  refuses(dose_grid(model, list(A = c(0, 50))), "numbers from 0 to 1")
  refuses(dose_grid(model, list(A = NA)), "numbers from 0 to 1")
  refuses(dose_grid(model, c(0, 1)), "needs a name")
  refuses(dose_grid(model, c("A", "A")), "more than once")
  refuses(dose_grid(model, "A", collect = "nodes"), 'needs "final"')
  refuses(dose_grid(model, list(A = 1:2000 / 2000, B = 1:2000 / 2000)), "1,000,000 combinations")
  refuses(synergy_scores(grid_cpu(model, "A"), "Growth"), "No condition has doses of two drugs")
  refuses(synergy_scores(run_cpu(model), "Growth"), "No condition has doses of two drugs")
  incomplete <- screen_cpu(model, data.frame(A.dose = c(0, 0.5, 0.5), B.dose = c(0, 0, 0.5)))
  refuses(synergy_scores(incomplete, "Growth"), "needs each of its doses alone")
  grid <- grid_cpu(model, "A")
  grid$format <- 3L
  refuses(phenotype_scores(grid, "A"), "Update mabossgpu")
})

test_that("doses are known whatever the labels, and an empty cell is the model's own dose", {
  doses <- expand.grid(A.dose = c(0, 0.5), B.dose = c(0, 0.5))
  expected <- synergy_scores(screen_cpu(growth_model(), doses), "Growth")
  named <- data.frame(condition = c("DMSO", "a", "b", "a, b"), A.dose = c(0, NA), doses["B.dose"])
  scores <- synergy_scores(screen_cpu(set_doses(growth_model(), A = 0.5), named), "Growth")
  expect_identical(scores[-1], expected[-1])
})

test_that("in a continued screen, a treatment is compared with cells of the same origin", {
  model <- growth_model()
  tumours <- data.frame(condition = c("P1", "P2"), Growth.istate = c(0, 0.5))
  doses <- expand.grid(A.dose = c(0, 0.5), B.dose = c(0, 0.5))
  grown <- screen_cpu(model, tumours, collect = "end_states")
  treat <- function(rows) {
    table <- cross_conditions(tumours[rows, "condition", drop = FALSE], doses)
    screen_cpu(model, table, start = grown)
  }
  both <- treat(1:2)
  expect_identical(
    synergy_scores(both, "Growth")$estimate[[2]], synergy_scores(treat(2), "Growth")$estimate
  )
  expect_identical(
    epistasis_scores(both, "Growth", control = both$conditions$condition[[5]]),
    epistasis_scores(treat(2), "Growth")
  )
  expect_error(phenotype_scores(both, "Growth"), "has 2 controls", class = "mabossgpu_error")
})
