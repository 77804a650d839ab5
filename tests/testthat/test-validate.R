expect_near_theory <- function(verdicts, exact) {
  expect_lt(max(abs(verdicts$estimate - exact) - 4.5 * verdicts$se), 1e-12)
}

test_that("each kind of expectation passes and fails as theory says", {
  table <- data.frame(
    off = rep(c("A", NA, "Z", NA), each = 3), on = rep(c(NA, "A", NA, NA), each = 3),
    phenotype = "B", expect = c(rep(c("up", "down", "same"), 3), "> 0.5", "< 50%", "0.5 to 0.7")
  )
  verdicts <- validate_cpu(relay_model(), table)
  expect_s3_class(verdicts, c("mabossgpu_validation", "data.frame"), exact = TRUE)
  expect_identical(which(verdicts$verdict == "pass"), c(2L, 4L, 9L, 10L, 12L))
  expect_false("unsure" %in% verdicts$verdict)
  wild <- stats::pgamma(2, 2)
  expect_near_theory(verdicts, rep(c(-wild, stats::pexp(2) - wild, 0, wild), each = 3))
  expect_identical(verdicts$condition, rep(c("A off", "A on", "Z off", "wild type"), each = 3))
  expect_identical(verdicts$control, rep(c("wild type", NA), c(9, 3)))
})

test_that("an interval that does not decide is unsure, until there are enough trajectories", {
  table <- data.frame(phenotype = "A", expect = c("> 0.86", "< 0.86")) # it is 0.8647
  few <- validate_cpu(relay_model(), table, sample_count = 200, level = 0.999)
  expect_identical(few$verdict, c("unsure", "unsure"))
  many <- validate_cpu(relay_model(), table, sample_count = 4e5)
  expect_identical(many$verdict, c("pass", "fail"))
  # Ten cells without the phenotype do not show that it is rare.
  rare <- data.frame(off = "A", phenotype = "B", expect = "< 0.01")
  expect_identical(validate_cpu(relay_model(), rare, sample_count = 10)$verdict, "unsure")
  expect_identical(validate_cpu(relay_model(), rare)$verdict, "pass")
})

test_that("min_effect separates a change from none", {
  table <- data.frame(A.dose = 0.03, phenotype = "A", expect = c("down", "same")) # by 0.026
  expect_identical(validate_cpu(relay_model(), table)$verdict, c("fail", "pass"))
  expect_identical(validate_cpu(relay_model(), table, min_effect = 0.01)$verdict, c("pass", "fail"))
})

test_that("a time is an instant, whatever the windows and max_time are", {
  times <- c(0.3, 5, NA, 0.3, 1 / 3, 5)
  table <- data.frame(
    phenotype = c("A", "Z", "B", "A & !B", "{Z}", "A -- Z"), expect = "> 0.5", time = times
  )
  verdicts <- validate_cpu(relay_model(), table)
  expect_identical(verdicts$time, replace(times, 3, 2))
  expect_near_theory(verdicts, c(
    stats::pexp(0.3), exp(-2.5), stats::pgamma(2, 2), 0.3 * exp(-0.3), exp(-1.5 / 3),
    stats::pexp(5) * exp(-2.5)
  ))
  expect_identical(validate_cpu(relay_model(), table, time_tick = 0.07), verdicts)
})

test_that("an event counts the cells in which it has happened by the row's time", {
  table <- data.frame(phenotype = c("waits", "A & !B"), expect = "> 0.5", time = 1)
  verdicts <- validate_cpu(relay_model(), table, events = c(waits = "A & !B"))
  expect_near_theory(verdicts, c(stats::pexp(1), exp(-1)))
  alone <- validate_cpu(relay_model(), table[1, ], events = c(waits = "A & !B"))
  expect_identical(alone$estimate, verdicts$estimate[[1]])
})

test_that("rows are compared with the control that they name, as phenotype_scores() does", {
  conditions <- data.frame(
    condition = c("fed", "drug"), A.istate = 1, B.dose = c(NA, 0.5), paper = c("one", "two")
  )
  table <- cbind(conditions[c(1, 2, 2), ], list(
    phenotype = c(NA, "B", "Z"), expect = c(NA, "down", "same"), control = c(NA, "fed", "fed")
  ))
  verdicts <- validate_cpu(relay_model(), table, method = "gillespie")
  expect_identical(verdicts$row, 2:3)
  expect_identical(verdicts$paper, c("two", "two"))
  expect_identical(verdicts$verdict, c("pass", "pass"))
  expect_near_theory(verdicts, c(-stats::pexp(2) / 2, 0))
  screen <- screen_cpu(set_outputs(relay_model(), "B"), conditions, seed = 1, method = "gillespie")
  columns <- c("prob", "estimate", "se", "conf_low", "conf_high")
  scores <- phenotype_scores(screen, "B", control = "fed")
  expect_identical(unlist(verdicts[1, columns]), unlist(scores[2, columns]))

  table$control <- NULL
  by_argument <- validate_cpu(relay_model(), table, control = "fed", method = "gillespie")
  expect_identical(by_argument, verdicts)
  table$condition[[1]] <- "wild type"
  expect_identical(validate_cpu(relay_model(), table, method = "gillespie")$se, verdicts$se)
})

test_that("verdicts can be checked again, on another model", {
  table <- data.frame(off = "A", phenotype = "B", expect = c("down", "< 0.1"))
  first <- validate_cpu(relay_model(), table)
  expect_identical(validate_cpu(relay_model(), first), first)
  expect_identical(validate_cpu(set_rules(relay_model(), B = "!A"), first)$verdict, rep("fail", 2))
})

test_that("bounds are read as people write them", {
  texts <- c(
    " >= .5", "\u2264 10 %", "20-40%", "0,2 \u2013 0,4", "<1e-3", "0 to 0.1", "Increased",
    "no  change"
  )
  verdicts <- validate_cpu(relay_model(), data.frame(on = "A", phenotype = "B", expect = texts))
  expect_equal(verdicts$expect_low, c(0.5, -Inf, 0.2, 0.2, -Inf, -Inf, 0.05, -0.05))
  expect_equal(verdicts$expect_high, c(Inf, 0.1, 0.4, 0.4, 0.001, 0.1, Inf, 0.05))
})

test_that("verdicts print and plot, failures first where not all fit", {
  table <- data.frame(
    off = "A", phenotype = "B", expect = c("down", "< 0.1", "up"), time = c(1, 2, 2)
  )
  verdicts <- validate_cpu(relay_model(), table)
  expect_output(print(verdicts), "3 expectations: 2 pass, 1 fail, 0 unsure.*A off: B at 1")
  expect_output(print(verdicts, top = 1), "experiment\n +3 +FAIL +up +-0[.][56].*Showing 1 of 3")
  expect_output(print(verdicts[c("row", "verdict")]), "3 +3 +fail")
  points <- layer_of(plot_of(verdicts), "GeomPoint")
  expect_setequal(points$x, verdicts$estimate)
  expect_identical(layer_of(plot_of(verdicts, top = 1), "GeomPoint")$x, verdicts$estimate[[3]])
  expect_error(undrawn(verdicts[1:3]), "lack the columns", class = "mabossgpu_error_argument")
})
