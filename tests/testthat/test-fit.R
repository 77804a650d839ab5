test_that("rates are recovered from exact time courses, and the model has them", {
  fit <- fit_cpu(two_step_model(), two_step_data(0.4, 1.5), rates = TRUE, sample_count = 1e4)
  expect_equal(coef(fit)[["A.up"]], 0.4, tolerance = 0.04)
  expect_equal(coef(fit)[["B.up"]], 1.5, tolerance = 0.1)
  rates <- summary(fit)$rates
  expect_identical(rates$parameter, c("A.up", "A.down", "B.up", "B.down"))
  # Nothing ever turns off.
  expect_identical(rates$determined, c(TRUE, FALSE, TRUE, FALSE))
  expect_identical(unname(confint(fit, "A.down")[1, ]), c(0, Inf))
  expect_identical(dimnames(confint(fit, 3, 0.9)), list("B.up", c("5 %", "95 %")))

  exact <- maboss_exact(set_initial(as_maboss(fit), S = 1), max_time = 2)
  expect_equal(final_nodes(exact)$prob[[2]], stats::pexp(2, coef(fit)[["A.up"]]), tolerance = 1e-6)
})

test_that("a variable is fitted in any unit of time, at irregular times", {
  model <- maboss_model("node A { rate_up = $k; rate_down = 0; }", "$k = 2; A.istate = 0;")
  times <- c(100, 100 * pi, 1000 * sqrt(2), 2400)
  data <- data.frame(time = times, node = "A", value = stats::pexp(times, 1e-3))
  fit <- fit_cpu(model, data, "$k")
  expect_equal(coef(fit) * 1000, c(k = 1), tolerance = 0.1)
  expect_equal(model_variables(as_maboss(fit))$value, coef(fit)[["k"]])
})

test_that("a factor on one rate leaves alone another that refers to it", {
  model <- maboss_model(
    "node A { half = @rate_up / 2; rate_up = 1; rate_down = @half; }", "A.istate = 0;"
  )
  course <- function(up, time) up / (up + 0.5) * stats::pexp(time, up + 0.5)
  fit <- fit_cpu(model, data.frame(time = 1:4, node = "A", value = course(2, 1:4)), "A.up")
  expect_equal(coef(fit), c(A.up = 2), tolerance = 0.15)
  exact <- final_nodes(maboss_exact(as_maboss(fit), max_time = 3))$prob
  expect_equal(exact, course(coef(fit)[[1]], 3), tolerance = 1e-6)
})

test_that("a treatment's factor multiplies the fitted one, and its dose spares some cells", {
  data <- merge(data.frame(time = 1:4), data.frame(A.up = c(NA, 0.25, NA), A.dose = c(NA, NA, 0.5)))
  rate <- 0.8 * ifelse(is.na(data$A.up), 1, data$A.up)
  data <- cbind(data, S.istate = 1, node = "A", value = stats::pexp(data$time, rate))
  data$value[!is.na(data$A.dose)] <- data$value[!is.na(data$A.dose)] / 2
  fit <- fit_cpu(two_step_model(), data, "A.up")
  expect_equal(coef(fit), c(A.up = 0.8), tolerance = 0.1)
  expect_lt(max(abs(as.data.frame(fit)$predicted - data$value)), 0.05)
})

test_that("rates that shared clocks refuse are fitted by Gillespie's method", {
  model <- maboss_model(
    "node A { rate_up = 1; rate_down = 0; } node B { rate_up = A ? 1e9 : 0; rate_down = 0; }",
    "A.istate = 0; B.istate = 0;"
  )
  fit <- fit_cpu(model, data.frame(time = 1:4, node = "B", value = stats::pexp(1:4, 0.5)), "A.up")
  expect_equal(coef(fit), c(A.up = 0.5), tolerance = 0.1)
})

test_that("the true rules are chosen, and hold for treatments that were left out", {
  data <- gate_data()
  fit <- fit_cpu(gate_prior(), data, rules = TRUE, folds = 8)
  expect_identical(fitted_rules(fit), c(M = "X & !Z", R = "M | Z"))
  errors <- summary(fit)$errors
  expect_equal(errors$error, rep(0.05^2, 3))
  # M is on in 2 of the 8 treatments.
  expect_equal(errors$baseline[[2]], 0.9^2 * 2 / 8 * 6 / 8)
  expect_equal(errors$cv_error, rep(0.05^2, 3))
  expect_equal(errors$cv_baseline, errors$baseline * (8 / 7)^2)
  expect_identical(model_nodes(as_maboss(fit))$logic[as_maboss(fit)$nodes == "M"], "X & !Z")
  expect_output(print(fit), "2 rules to 16 measurements under 8 treatments.*M = X & !Z")
})

test_that("cross-validation exposes a rule that one treatment alone supports", {
  model <- maboss_model("node X {} node Y {} R: X | Y;")
  data <- data.frame(
    X.istate = c(0, 1, 0), Y.istate = c(0, 0, 1), time = 30, node = "R", value = c(0, 1, 1)
  )
  errors <- summary(fit_cpu(model, data, rules = "R", folds = c("a", "b", "c")))$errors
  expect_equal(errors$error[[1]], 0)
  expect_equal(errors$cv_error[[1]], 2 / 3)
})

test_that("rules and rates are fitted together, to intensities with a scale", {
  data <- merge(two_step_data(0.4, 1.5), data.frame(T.istate = 0:1))
  data[data$T.istate == 1, c("S.istate", "value")] <- 0
  data$value <- ifelse(data$node == "A", 200 + 3000 * data$value, 0.5 + 8 * data$value)
  model <- maboss_model("node S {} node T {} A: S | T; B: A;")
  fit <- fit_cpu(model, data, rates = TRUE, rules = TRUE, scale = TRUE, sample_count = 5000)
  expect_identical(fitted_rules(fit), c(A = "S", B = "A"))
  expect_equal(coef(fit)[["A.up"]], 0.4, tolerance = 0.1)
  errors <- summary(fit)$errors
  expect_equal(errors$slope[-1] / c(3000, 8), c(1, 1), tolerance = 0.05)
  expect_lt(max(abs(errors$offset[-1] - c(200, 0.5)) / c(3000, 8)), 0.01)
  late <- predict_cpu(fit, data.frame(S.istate = 1, time = 100, node = c("A", "S")))
  expect_equal(late$predicted, c(errors$offset[[2]] + errors$slope[[2]], 1))
})

test_that("a measurement counts by its sd", {
  data <- two_step_data(0.4, 1.5)[1:8, ]
  wrong <- transform(two_step_data(2, 1.5)[1:8, ], sd = 1)
  fit <- fit_cpu(two_step_model(), rbind(cbind(data, sd = 0.02), wrong), "A.up", sample_count = 1e4)
  expect_equal(coef(fit), c(A.up = 0.4), tolerance = 0.05)
  # Fisher's information, from the slopes of 1 - exp(-a t) in log(a).
  se <- 0.02 / sqrt(sum((0.4 * 1:8 * exp(-0.4 * 1:8))^2))
  expect_equal((1 - confint(fit)[[1]] / coef(fit)[[1]]) / (1.96 * se), 1.15, tolerance = 0.25)
})

test_that("cells start at rest, unless the model says otherwise", {
  model <- maboss_model("node S {} node T {} A: !S; B: A & T;")
  data <- data.frame(S.istate = 1, time = 1:4, node = "A", value = exp(-0.5 * 1:4))
  starts <- function(model, ...) {
    nodes <- model_nodes(as_maboss(fit_cpu(model, data, "A.down", ..., sample_count = 100)))
    nodes$initial[match(c("S", "T", "A", "B"), nodes$node)]
  }
  expect_identical(starts(model), c(0, 0, 1, 0))
  expect_identical(starts(set_initial(model, T = 1)), c(0, 1, 1, 1))
  expect_identical(starts(set_initial(model, A = 1)), c(0.5, 0.5, 1, 0.5))
  expect_identical(starts(set_initial(model, B = 1), initial = "rest"), c(0, 0, 1, 0))
  expect_identical(starts(model, initial = "model"), rep(0.5, 4))
  random <- maboss_model("node S {} node T {} A: !S; B: A & T;", "[A].istate = 1 [0], 1 [1];")
  expect_identical(starts(random), rep(0.5, 4))

  fit <- fit_cpu(model, data, "A.down")
  expect_equal(coef(fit), c(A.down = 0.5), tolerance = 0.1)
  expect_identical(predict_cpu(fit, data.frame(time = 0, node = c("A", "B")))$predicted, c(1, 0))
})

test_that("a rest that is not one state follows the fitted rates", {
  model <- maboss_model("node S {} node A { rate_up = S ? 0 : 1; rate_down = 1; }")
  # With the factor 3 on turning on, three quarters of the cells are on at rest.
  data <- data.frame(S.istate = 1, time = 1:4 / 2, node = "A", value = 0.75 * exp(-1:-4 / 2))
  fit <- fit_cpu(model, data, "A.up", sample_count = 4096)
  up <- coef(fit)[[1]]
  expect_equal(up / (1 + up), 0.75, tolerance = 0.07)
  start <- model_nodes(as_maboss(fit))$initial[[2]]
  expect_sampled(start, up / (1 + up), 4096)
  at_zero <- predict_cpu(fit, data.frame(time = 0, node = "A"), NULL, sample_count = 4096)
  expect_equal(at_zero$predicted, start)
})

test_that("one seed gives one fit, and leaves R's own stream alone", {
  fit <- function(...) {
    maboss_fit(gate_prior(), gate_data(), TRUE, TRUE, restarts = 1, sample_count = 200, ...)
  }
  withr::local_seed(1)
  before <- .Random.seed
  first <- fit(seed = 5, threads = 1)
  expect_identical(.Random.seed, before)
  second <- withr::with_seed(2, fit(seed = 5, threads = 2), .rng_kind = "L'Ecuyer-CMRG")
  expect_identical(second[names(second) != "info"], first[names(first) != "info"])
})

test_that("an interrupt gives the best so far", {
  skip_on_os("windows")
  system(sprintf("(sleep 1.4; kill -INT %d)", Sys.getpid()), wait = FALSE)
  expect_warning(
    fit <- fit_cpu(gate_prior(), gate_data(), rules = TRUE, restarts = 1000),
    class = "mabossgpu_warning_interrupt"
  )
  expect_lt(summary(fit)$errors$error[[1]], summary(fit)$errors$baseline[[1]] / 2)
  expect_output(print(fit), "interrupted")
  expect_identical(unique(predict_cpu(fit)$conf_low), NA_real_)
  expect_s3_class(as_maboss(fit), "mabossgpu_model")
})

test_that("a model of a population is refused", {
  model <- maboss_example("tumour")
  data <- data.frame(time = 1:3, node = "Growth", value = 0.5)
  for (fitted in list(list(rates = TRUE), list(rules = TRUE))) {
    expect_error(
      do.call(fit_cpu, c(list(model, data), fitted)), "popmaboss_run",
      class = "mabossgpu_error_method"
    )
  }
})

test_that("labels that would silently lose their meaning are refused", {
  data <- two_step_data(0.4, 1.5)
  refuse <- function(pattern, ...) {
    expect_error(
      fit_cpu(two_step_model(), cbind(data, ...), TRUE), pattern, class = "mabossgpu_error_argument"
    )
  }
  refuse('"SD".*did you mean "sd"', SD = 0.1)
  refuse('"Cell line".*another cell line', `Cell line` = c("HepG2", "HT29"))
  refuse("same changes", condition = c("control", "inhibitor"))
})

test_that("a fit that is worse than a constant says so", {
  data <- two_step_data(0.4, 1.5)
  notes <- function(data) capture_output(print(fit_cpu(two_step_model(), data, TRUE)))
  expect_match(notes(transform(data, S.istate = 0)), "worse than")
  expect_no_match(notes(data), "worse than")
})

test_that("bad data are refused with their row and column", {
  data <- two_step_data(0.4, 1.5)
  expect_cell <- function(column, value, pattern, base = data) {
    base[[column]][[3]] <- value
    error <- expect_error(fit_cpu(two_step_model(), base, TRUE), pattern)
    expect_s3_class(error, "mabossgpu_error_table")
    expect_identical(error[c("row", "column")], list(row = 3L, column = column))
  }
  expect_cell("node", "a", 'find "a".*Did you mean "A"')
  expect_cell("value", 1200, "1200 is not a probability.*scale = TRUE")
  expect_cell("value", "high", "not a number")
  expect_cell("time", NA, "no time")
  expect_cell("time", -1, "at least 0")
  expect_cell("S.istate", 2, "from 0 to 1")
  expect_cell("sd", 0, "above 0", cbind(data, sd = 0.1))
  expect_cell("off", "C", 'find "C"', cbind(data, off = ""))
  expect_cell("cell_line", "HT29", "another cell line", cbind(data, cell_line = "HepG2"))

  refuse <- function(data, pattern) {
    expect_error(fit_cpu(two_step_model(), data, TRUE), pattern, class = "mabossgpu_error")
  }
  refuse(data[-2], 'Column "time".*missing')
  refuse(transform(data, time = 0), "after time 0")
  refuse(transform(data, value = NA), "after time 0")
  refuse(cbind(data[-1], S = 1), "S.istate")
  refuse(cbind(data, B.logic = "S"), "can't change a rule")
  refuse(data.frame(time = sqrt(1:500 + pi), node = "A", value = 0), "irregular times")
})

test_that("missing values, blank rows, labels and factors change nothing", {
  data <- two_step_data(0.4, 1.5)
  messy <- rbind(data, NA, transform(data[1:2, ], value = c(NaN, 0), time = 1:0))
  messy <- transform(messy, node = factor(node), well = seq_along(node), condition = "stimulated")
  fit <- function(data) fit_cpu(two_step_model(), data, "A.up", sample_count = 200)
  expect_identical(coef(fit(messy)), coef(fit(data)))
  expect_equal(predict_cpu(fit(messy), level = NULL)$time, c(data$time, 1:0))
})

test_that("what can't be fitted is refused", {
  refuse <- function(pattern, ..., model = two_step_model(), data = two_step_data(1, 2)[1:8, ]) {
    expect_error(fit_cpu(model, data, ...), pattern, class = "mabossgpu_error")
  }
  refuse("nothing to fit")
  refuse("NODE.up|Did you mean", rates = "A")
  refuse("no effect", rates = "S.up")
  refuse("input", rules = "S")
  refuse("no read-out", rules = "B")
  refuse("its logic", rules = "A", model = maboss_model("node S {} node A { rate_up = S; }"))
  refuse("continuous time", TRUE, model = set_config(two_step_model(), discrete_time = TRUE))
  refuse("several treatments", TRUE, folds = 2)
  refuse('Did you mean "restarts"', TRUE, restart = 2)
  hub <- as_maboss(data.frame(from = c("S", paste0("N", 1:16)), to = "A", sign = 1))
  refuse("17 regulators", rules = TRUE, model = hub)
  refuse("treatment in one", rules = TRUE, folds = 1:16, model = gate_prior(), data = gate_data())
})

test_that("a node's own rule is among its candidates, whatever its form", {
  rules <- c("A ^ B", "(A | B) & !C", "A ? B : !C", "A + B + C >= 2", "A & B & C & D & E & F & G")
  states <- expand.grid(rep(list(c(FALSE, TRUE)), 7))
  names(states) <- LETTERS[1:7]
  expected <- with(states, list(
    xor(A, B), (A | B) & !C, ifelse(A, B, !C), A + B + C >= 2, rowSums(states) == 7
  ))
  for (i in seq_along(rules)) {
    model <- maboss_model(c(sprintf("node %s {}", LETTERS[1:7]), paste("R:", rules[[i]], ";")))
    gates <- rule_gates(model, "R", model_nodes(model), model$nodes)
    own <- paste(gate_texts(gates)[gates$own], collapse = " | ")
    expect_identical(eval(str2lang(own), states), expected[[i]])
  }
})

test_that("the rules of the liver data reach the proved optimum", {
  model <- read_model(shared_path("calibration", "liver", "model.sif"))
  data <- read_midas(shared_path("calibration", "liver", "data.csv"), model)
  errors <- summary(fit_cpu(model, data, rules = TRUE, restarts = 2))$errors
  # From caspo, by answer-set programming.
  expect_equal(errors$error[[1]], 0.0395, tolerance = 0.002)
  expect_equal(errors$baseline[[1]], 0.1534, tolerance = 0.001)
  expect_identical(errors$count[[1]], 165L)
})
