test_that("intervals of rates and predictions hold their level", {
  withr::local_seed(1)
  exact <- two_step_data(0.4, 1.5, times = 1:12 / 2)
  later <- data.frame(S.istate = 1, time = 8, node = "B")
  truth <- c(0.4, 1.5, two_step_data(0.4, 1.5, times = 8)$value[[2]])
  ends <- vapply(1:25, FUN.VALUE = matrix(0, 3, 2), function(seed) {
    # The shares of 100 cells.
    data <- transform(exact, value = stats::rbinom(24, 100, value) / 100)
    fit <- fit_cpu(two_step_model(), data, c("A.up", "B.up"), seed = seed)
    predicted <- predict_cpu(fit, later, sample_count = 2000)
    rbind(confint(fit), c(predicted$conf_low, predicted$conf_high))
  })
  # Useless intervals would cover too.
  expect_true(all(apply(ends[, 2, ] / ends[, 1, ], 1, stats::median) < c(1.4, 3.5, 1.06)))
  is_covered <- ends[, 1, ] <= truth & truth <= ends[, 2, ]
  expect_true(all(rowSums(is_covered) >= stats::qbinom(0.002, 25, 0.95)))
})

test_that("steps that the data can't tell apart, or see at all, are flagged", {
  withr::local_seed(1)
  noisy <- function(data) transform(data, value = pmin(1, stats::rnorm(nrow(data), value, 0.02)))
  data <- noisy(subset(two_step_data(0.3, 50), node == "B"))
  rates <- summary(fit_cpu(two_step_model(), data, c("A.up", "B.up")))$rates
  expect_identical(rates$determined, c(FALSE, FALSE))

  # B alone shows both rates well, but not which is which. So it says little of A.
  data <- subset(two_step_data(0.2, 2, times = 1:60 / 4), node == "B")
  fit <- fit_cpu(two_step_model(), cbind(data, sd = 0.01), c("A.up", "B.up"), sample_count = 2e4)
  expect_true(all(confint(fit)[, 1] > 0.1 & confint(fit)[, 1] < 0.2 & confint(fit)[, 2] > 2))
  early <- predict_cpu(fit, data.frame(S.istate = 1, time = 1, node = "A"))
  expect_true(early$conf_low < stats::pexp(1, 0.2) && early$conf_high > stats::pexp(1, 2))

  # Two rates in parallel show only as their sum.
  model <- maboss_model("node A { rate_up = $a + $b; rate_down = 0; }", "$a = 1; $b = 1;")
  model <- set_initial(model, A = 0)
  data <- noisy(data.frame(time = 1:8, node = "A", value = stats::pexp(1:8, 0.4)))
  fit <- fit_cpu(model, data, c("a", "b"))
  expect_equal(sum(coef(fit)), 0.4, tolerance = 0.1)
  expect_identical(summary(fit)$rates$determined, c(FALSE, FALSE))
  expect_output(print(fit), "do not determine 2 rates")

  lone <- fit_cpu(two_step_model(), two_step_data(0.4, 1.5)[1, ], "A.up")
  expect_identical(unname(confint(lone)[1, ]), c(0, Inf))
})

test_that("a prediction that rests on an unseen rate is wide, even where it has no slope", {
  model <- set_schedule(two_step_model(), S = c("10" = 0))
  fit <- fit_cpu(model, two_step_data(1, 2), c("A.up", "A.down"))
  predicted <- predict_cpu(fit, data.frame(S.istate = 1, time = c(5, 30), node = "A"))
  expect_lt(predicted$predicted[[2]], 0.001)
  # A hundredth of the rate leaves exp(-0.2) of the cells on.
  expect_gt(predicted$conf_high[[2]], 0.7)
  expect_lt(predicted$conf_high[[1]] - predicted$conf_low[[1]], 0.02)
})

test_that("rule sets that fit equally are listed, and reach predictions and ensembles", {
  model <- maboss_model("node X {} node Y {} R: X | Y; Idle: X & Y; Q: R | Idle;")
  data <- data.frame(X.istate = c(0, 1), time = 30, node = rep(c("R", "Q"), each = 2))
  fit <- fit_cpu(model, cbind(data, value = c(0.02, 0.97)), rules = TRUE)
  tables <- summary(fit)
  expect_identical(fitted_rules(fit)[c("R", "Idle", "Q")], c(R = "X", Idle = "X & Y", Q = "R"))
  expect_identical(tables$rules$evidence[tables$rules$node == "Idle"], "none")
  expect_identical(tables$rules$evidence[tables$rules$node == "R"], "ambiguous")
  expect_setequal(with(tables$alternatives, paste(node, rule)), c("R X | Y", "Q R | Idle"))
  expect_output(print(tables), "Near-equal rule sets")

  # Y was never given.
  predicted <- predict_cpu(fit, data.frame(X.istate = 0:1, Y.istate = 1:0, time = 30, node = "R"))
  expect_equal(predicted$predicted, 0:1)
  expect_equal(predicted$conf_high, c(1, 1))
  expect_equal(predicted$conf_low, 0:1, tolerance = 0.001)

  pooled <- maboss_ensemble(fit, initial = c(Y = 1), max_time = 30, sample_count = 100, seed = 1)
  expect_equal(subset(final_nodes(pooled), node == "R")$prob, 1 / 3)
})

test_that("the plots show the data, the chosen edges and the intervals", {
  gates <- fit_cpu(gate_prior(), gate_data(), rules = TRUE)
  expect_equal(plot_of(gates)$data$value, gate_data()$value)
  wiring <- plot_of(gates, "wiring")
  edges <- wiring$layers[[1]]$data
  expect_setequal(with(edges, paste(from, to)[strength == 1]), c("X M", "Z M", "M R", "Z R"))
  expect_error(plot_of(gates, "rates"), "no rates", class = "mabossgpu_error")
  expect_error(plot_of(gates, show = "X"), "among the read-outs", class = "mabossgpu_error")

  fit <- fit_cpu(two_step_model(), two_step_data(0.4, 1.5), TRUE)
  expect_identical(unique(as.character(plot_of(fit, show = "B")$data$node)), "B")
  rates <- plot_of(fit, "rates")$data
  expect_identical(as.character(rates$parameter[[1]]), "A.up")
  expect_equal(rates$conf_low[[1]], confint(fit)[[1, 1]])
})

test_that("a stored fit opens whole", {
  stored <- readRDS(stored_path("fit.rds"))
  fit <- stored$value
  expect_equal(summary(fit), stored$summary)
  expect_output(print(fit), "A fit of 2 rules and 4 rates")
  expect_equal(model_nodes(as_maboss(fit)), stored$nodes)
  expect_equal(predict_cpu(fit)[names(stored$predicted)], stored$predicted, tolerance = 0.03)
  fit$format <- 2
  expect_error(coef(fit), class = "mabossgpu_error_format")
})
