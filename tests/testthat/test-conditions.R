test_that("mutants are the wild type, the singles and then the pairs", {
  expect_identical(mutant_conditions(signalling_model(), c("p53", "AKT"), order = 2), data.frame(
    condition = c(
      "wild type", "p53 off", "p53 on", "AKT off", "AKT on",
      "p53 off + AKT off", "p53 off + AKT on", "p53 on + AKT off", "p53 on + AKT on"
    ),
    off = c("", "p53", "", "AKT", "", "p53,AKT", "p53", "AKT", ""),
    on = c("", "", "p53", "", "AKT", "", "AKT", "p53", "p53,AKT")
  ))
})

test_that("each way to hold up to `order` nodes comes up once", {
  model <- maboss_model("A: B; B: C; C: D; D: E; E: A;")
  held_counts <- rowSums(expand.grid(rep(list(c(0, 1, 1)), 5)))
  for (order in 0:6) {
    edits <- read_conditions(model, mutant_conditions(model, order = order))$edits
    levels <- matrix(NA, edits$count, 5)
    levels[cbind(edits$held_row, edits$held_node)] <- edits$held_on
    expect_identical(edits$count, sum(held_counts <= order))
    expect_identical(anyDuplicated(levels), 0L)
    expect_equal(max(rowSums(!is.na(levels))), min(order, 5))
  }
})

test_that("mutants of one kind are those of both that have no other", {
  model <- maboss_model("A: B; B: C; C: D; D: A;")
  both <- mutant_conditions(model, order = 3)
  for (kind in c("off", "on")) {
    expected <- both[both[[setdiff(c("off", "on"), kind)]] == "", ]
    expect_identical(as.list(mutant_conditions(model, order = 3, mutations = kind)), c(expected))
  }
  expect_identical(mutant_conditions(model, order = 3, mutations = c("on", "off")), both)
  for (kind in list("KO", character(), NA)) {
    expect_error(mutant_conditions(model, mutations = kind), class = "mabossgpu_error_argument")
  }
})

test_that("the Montagud model has 35,379 conditions up to order 2", {
  model <- read_model_folder(shared_path("models", "montagud"))
  expect_identical(read_conditions(model, mutant_conditions(model, order = 2))$edits$count, 35379L)
})

test_that("mutant_conditions() checks its arguments and the limit", {
  model <- signalling_model()
  expect_identical(nrow(mutant_conditions(model, c("AKT", "AKT"))), 3L)
  expect_identical(mutant_conditions(model, character())$condition, "wild type")
  expect_error(mutant_conditions(model, "Akt"), '"AKT"', class = "mabossgpu_error_node")
  expect_error(mutant_conditions(model, order = 1.5), class = "mabossgpu_error_argument")
  large <- maboss_model(sprintf("N%d: N1;", 1:1000))
  for (order in c(3, 1e9)) {
    expect_error(mutant_conditions(large, order = order), "limit", class = "mabossgpu_error_limit")
  }
})

test_that("crossing adds changes up, and b wins a clash", {
  a <- data.frame(
    condition = c("P1", "P2"), site = "lung", source = "biopsy", on = c("AKT,EGF", ""),
    off = c("", "p53"), EGF.istate = c(0.2, NA)
  )
  b <- data.frame(
    condition = c("none", "drug"), source = c(NA, "trial"), off = c(NA, "AKT,p53"),
    EGF.istate = c(NA, 1), AKT.dose = c(NA, 0.5)
  )
  expect_identical(cross_conditions(a, b), data.frame(
    condition = c("P1 | none", "P1 | drug", "P2 | none", "P2 | drug"),
    condition_a = c("P1", "P1", "P2", "P2"), condition_b = c("none", "drug"),
    site = "lung", source_a = "biopsy", source_b = c(NA, "trial"),
    off = c("", "AKT,p53", "p53", "AKT,p53"), on = c("AKT,EGF", "EGF", "", ""),
    EGF.istate = c(0.2, 1, NA, 1), AKT.dose = c(NA, 0.5)
  ), ignore_attr = "may_lack_na")
})

test_that("a crossed table can be crossed again and screened", {
  doses <- cross_conditions(data.frame(AKT.dose = 0:1), data.frame(EGF.dose = c(0, 0.5, 1)))
  table <- cross_conditions(doses, mutant_conditions(signalling_model(), "p53"))
  read <- read_conditions(signalling_model(), table)
  expect_identical(read$labels$condition[[18]], "AKT.dose = 1 | EGF.dose = 1 | p53 on")
  expect_identical(read$edits$dose$EGF, rep(c(0, 0.5, 1), each = 3, times = 2))
  expect_identical(read$edits$held_row, setdiff(1:18, seq(1L, 18L, 3L)))
})

test_that("crossing names the table at fault, and keeps to the limit", {
  good <- data.frame(id = 1:4000)
  expect_table_error(cross_conditions(good, data.frame(A.dose = 1:2)), "A.dose", 2, "`b`")
  expect_error(cross_conditions(good, good), "16,000,000", class = "mabossgpu_error_limit")
})
