rank_cpu <- function(model, table, ...) {
  rank_edits(model, table, ..., sample_count = 500, seed = 1, backend = "cpu", threads = 1)
}

gate_model <- function(rule) {
  maboss_model(
    sprintf("A: A; B: B; C: C; Gate: %s; Out: Gate; Aside: A & B;", rule), "max_time = 20;"
  )
}

# The truth table of `rule`, which R evaluates, as experiments.
truth_experiments <- function(rule) {
  inputs <- expand.grid(A = 0:1, B = 0:1, C = 0:1)
  expect <- ifelse(eval(str2lang(rule), inputs), "> 0.9", "< 0.1")
  data.frame(setNames(inputs, paste0(names(inputs), ".istate")), phenotype = "Out", expect)
}

test_that("the best edit undoes a mistake in a rule", {
  mistakes <- list(
    c("A & B & !C", "drop B", "A & !C"),
    c("(A | B) & !C", "AND for OR in A | B", "A & B & !C"),
    c("A & B & C", "OR for AND before B", "(A & C) | B"),
    c("(A & C) | (B & C)", "negate C", "(A & !C) | (B & !C)"),
    c("(A & B) | (A & C)", "drop A from A & C", "(A & B) | C"),
    c("!(A | (B & C))", "drop (B & C) from A | (B & C)", "!A")
  )
  for (mistake in mistakes) {
    table <- truth_experiments(mistake[[3]])
    wrong <- which(table$expect != truth_experiments(mistake[[1]])$expect)
    expect_identical(rank_cpu(gate_model(mistake[[1]]), table)[1, ], data.frame(
      node = "Gate", edit = mistake[[2]], logic = mistake[[3]], mended = length(wrong), broken = 0L,
      pass = 8L, fail = 0L, unsure = 0L, mended_rows = toString(wrong), broken_rows = ""
    ))
  }
})

test_that("every edit's mended and broken rows are those of its truth table", {
  table <- truth_experiments("A | C")
  agrees <- function(rule) truth_experiments(rule)$expect == table$expect
  edits <- rank_cpu(gate_model("A & B & !C"), table, nodes = "Gate")
  candidates <- rule_edits(gate_model("A & B & !C"), "Gate")$logic
  expect_length(candidates, 10)
  before <- agrees("A & B & !C")
  expect_setequal(edits$logic, Filter(function(rule) any(agrees(rule) & !before), candidates))
  after <- lapply(edits$logic, agrees)
  expect_identical(edits$mended_rows, vapply(after, function(ok) toString(which(ok & !before)), ""))
  expect_identical(edits$broken_rows, vapply(after, function(ok) toString(which(!ok & before)), ""))
  expect_false(is.unsorted(edits$broken - edits$mended))
})

test_that("a control is edited too, and a row's own rule stays", {
  model <- set_initial(gate_model("A & B"), A = 1, B = 0, C = 0)
  table <- data.frame(
    off = c("A", NA), Gate.logic = c(NA, "C"), phenotype = "Out", expect = c("down", "< 0.1")
  )
  edits <- rank_cpu(model, table, nodes = "Gate")
  expect_setequal(edits$logic, c("A", "A | B", "A & !B"))
  expect_identical(edits$pass, rep(2L, 3))
})

test_that("edits keep variables, aliases and arithmetic", {
  model <- maboss_model(
    c(
      "node A { logic = A; } node B { logic = B; } node C { logic = C; }",
      "node Out { enough = A + B >= $k; logic = @enough & C; }"
    ),
    "$k = 2; max_time = 20;"
  )
  best <- rank_cpu(model, truth_experiments("(A & B) | C"))[1, ]
  expect_identical(best$logic, "((A + B) >= $k) | C")
  expect_identical(best$pass, 8L)
})

test_that("it says what it could not try, and when there is nothing to list", {
  table <- truth_experiments("A & B")
  expect_message(none <- rank_cpu(gate_model("A & B"), table), "No row fails")
  expect_identical(dim(none), c(0L, 10L))
  expect_message(rank_cpu(gate_model("C"), table, nodes = "Aside"), "No single edit")
  rated <- set_rules(gate_model("A | B"), Out.rate_up = "Gate", Out.rate_down = "!Gate")
  expect_message(edits <- rank_cpu(rated, table), "can't be edited.*Out")
  expect_identical(edits$logic[[1]], "A & B")
  expect_error(rank_cpu(rated, table, nodes = "gate"), class = "mabossgpu_error_node")
})

test_that("the levels of a multi-valued component keep their rules", {
  table <- data.frame(on = "Out", off = "In_b2", phenotype = "X_b3 & Out", expect = "> 0.9")
  expect_message(
    expect_message(rank_cpu(levelled(), table, max_time = 20), "can't be edited.*X_b1, X_b2, X_b3"),
    "No single edit"
  )
})
