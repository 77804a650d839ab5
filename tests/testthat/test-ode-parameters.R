# b(1) under BooleCube.
rise <- function(tau = 1, ymax = 1, start = 0, a = 1) {
  a * ymax + (start - a * ymax) * exp(-1 / tau)
}

rises <- function(model, conditions = NULL, ...) {
  level_of(ode_cpu(model, 1, conditions, "boolecube", ...), "b")
}

test_that("each column of conditions changes its parameter, and NA leaves it", {
  table <- data.frame(
    b.tau = c(NA, 2, NA, NA, NA, NA, Inf, 2), b.ymax = c(NA, NA, 0.5, NA, NA, NA, NA, 0.5),
    b.istate = c(NA, NA, NA, 0.3, NA, NA, 0.4, NA), b.dose = c(NA, NA, NA, NA, 0.25, NA, NA, 0.5),
    a.istate = c(NA, NA, NA, NA, NA, 0.6, NA, NA)
  )
  expected <- c(
    rise(), rise(2), rise(ymax = 0.5), rise(start = 0.3), rise(ymax = 0.75), rise(a = 0.6), 0.4,
    rise(2, 0.25)
  )
  expect_within(rises(pulse_model(), table), expected, 1e-7)
  expect_within(rises(pulse_model(), list2DF(lapply(table, as.character))), expected, 1e-7)

  shapes <- data.frame(b.n = c(2, NA), b.k = c(NA, 0.2), c.n = 9)
  settled <- ode_cpu(pulse_model(), 40, shapes, "hill", a.istate = 0.4)
  expect_within(level_of(settled, "b"), transfer_functions$hill(0.4, 2:3, c(0.5, 0.2)), 1e-7)
})

test_that("a condition wins over an argument, and a particular name over a general one", {
  expect_within(rises(pulse_model(), NULL, b.tau = 3, tau = 2), rise(3), 1e-7)
  table <- data.frame(b.tau = c(NA, NA, 5), tau = c(NA, 4, 4))
  expect_within(rises(pulse_model(), table, c(tau = 2)), rise(c(2, 4, 5)), 1e-7)
})

test_that("mutations hold a node whatever its parameters, and a condition's replace the model's", {
  table <- data.frame(off = c(NA, "b", NA), on = c(NA, NA, "b"), b.istate = 0.5, b.tau = 2)
  expect_within(rises(pulse_model(), table), c(rise(2, start = 0.5), 0, 1), 1e-7)
  expect_identical(rises(set_mutations(pulse_model(), on = "b"), table), c(1, 0, 1))
  expect_identical(rises(set_mutations(pulse_model(), off = "b"), NULL, b.istate = 1), 0)
  dosed <- set_doses(pulse_model(), b = 0.5)
  expect_within(rises(dosed), rise(ymax = 0.5), 1e-7)
  expect_within(rises(dosed, data.frame(a.dose = c(NA, 0.2))), rise(1, 0.5, a = c(1, 0.8)), 1e-7)
  table <- data.frame(b.dose = c(NA, 0, NA), b.ymax = c(NA, NA, 0.5))
  expect_within(rises(dosed, table), rise(ymax = c(0.5, 1, 0.25)), 1e-7)
})

test_that("levels start at the initial probabilities, and only outputs are reported", {
  model <- set_initial(pulse_model(), data.frame(a = c(1, 0), c = c(0, 1), prob = c(3, 1)))
  levels <- node_levels(ode_cpu(set_outputs(model, c("c", "a")), 0))
  expect_identical(levels, data.frame(time = 0, node = c("a", "c"), level = c(0.75, 0.25)))
  silent <- ode_cpu(set_outputs(model, character()), 1)
  expect_identical(nrow(node_levels(silent)), 0L)
  expect_output(print(silent), "0 outputs")
})

test_that("labels lead the tables, and are made up from parameters", {
  solved <- ode_cpu(pulse_model(), 1, data.frame(arm = "x", b.tau = c(NA, 2), off = c("c", NA)))
  expect_named(node_levels(solved), c("condition", "arm", "time", "node", "level"))
  expect_identical(summary(solved)$condition, c("x + c off", "x + b.tau = 2"))
  wide <- data.frame(
    b.tau = 2, c.tau = c(2, NA), b.ymax = c(1, NA), c.ymax = c(1, NA), a.istate = c(1, NA),
    b.istate = c(0, NA), c.istate = c(0, NA)
  )
  expect_identical(summary(ode_cpu(pulse_model(), 1, wide))$condition, c("row 1", "b.tau = 2"))
})

test_that("a Netflux model's weights and shapes can be set by reaction or by node", {
  model <- read_netflux(growth_path())
  book <- plain_workbook(growth_path())
  table <- data.frame(r7.k = 0.3, w_Stress.value = 0.8, Factor.n = 3, Factor.k = 0.6, r3.n = 2)
  solved <- ode_cpu(set_variables(model, w_Hormone = 0.5), c(2, 9), table, w_r9.value = 0.7)
  book$reactions$Weight[c(1, 2, 9)] <- c(0.5, 0.8, 0.7)
  book$reactions$n[c(3, 6, 7)] <- c(2, 3, 3)
  book$reactions$EC50[6:7] <- c(0.6, 0.3)
  expect_within(node_levels(solved)$level, workbook_levels(book, c(2, 9)), 1e-6)
})

test_that("a bad argument is an error that names it", {
  refused <- function(text, times = 1, ...) {
    expect_error(maboss_ode(pulse_model(), times, ...), text, class = "mabossgpu_error_argument")
  }
  for (tau in list(0, -1, NA, NaN, "1", 1:2, NULL)) refused("`tau` must be a time const", tau = tau)
  for (n in c(0, -2, Inf)) refused("`b.n` must be a Hill exponent above 0", b.n = n)
  for (k in c(0, 1, 1.5)) refused("`k` must be an EC50 above 0 and below 1", k = k)
  refused("`c.ymax`", c.ymax = -1)
  refused("`a.istate`", a.istate = 2)
  refused("b.tau = 2", tau = c(b = 2))
  refused("`times` must increase, but 1 follows 2", c(0, 2, 1))
  refused("`times` must increase, but 2 follows 2", c(2, 2))
  for (times in list(-1, c(1, NA), Inf, "1", numeric(), NULL)) refused("`times` must be", times)
  refused('Did you mean "normalised_hill"', form = "normalized_hill")
  refused("`rtol`", rtol = 0)
  refused("`atol`", atol = NULL)
  refused("`max_steps`", max_steps = 0.5)
  refused('"bb.tau" is not a parameter.*"b.tau"', bb.tau = 1)
  refused('"b.w" is not a parameter', b.w = 1)
  refused("set_mutations", off = "b")
  refused("called `k`", EC50 = 0.3)
  refused("play no part", max_time = 5)
  refused('"rtoll".*"rtol"', rtoll = 1e-3)
})

test_that("a bad column or cell is an error that names it", {
  model <- maboss_model("node a {} node b { logic = a; rate_up = @logic ? $up : 0; }", "$up = 1;")
  refused <- function(text, ...) {
    expect_error(maboss_ode(model, 1, data.frame(...)), text, class = "mabossgpu_error_table")
  }
  refused('Row 2, column "b.tau".*"0" is not a time constant', b.tau = c(1, 0))
  refused('Row 1, column "k".*"1" is not an EC50', k = 1)
  refused("decimal commas", b.n = "1,5")
  refused('"NaN" is not', b.n = NaN)
  refused('"B.tau".*Did you mean "b.tau"', B.tau = 1)
  refused("rates play no part", up.value = 1)
  for (slip in c("Tau", "EC50", "b.tua", "b.EC50", "tau_a", "n.1")) {
    expect_error(maboss_ode(model, 1, structure(data.frame(1), names = slip)), "is called tau")
  }
  refused("results have a column", level = "high")
  refused("results have a column", status = "treated")
  refused('"z"', off = "z")
  expect_error(ode_cpu(model, 1, data.frame(arm = 1:2)), class = "mabossgpu_error_conditions")
  expect_error(maboss_screen(model, data.frame(b.tau = 1)), "maboss_ode")
})

test_that("what the equations can't express is refused", {
  expect_error(ode_cpu(set_schedule(pulse_model(), a = c("1" = 0)), 2), 'schedule of "a"')
  model <- read_netflux(growth_path())
  expect_error(ode_cpu(set_rules(model, Growth = "Kinase"), 1), "not its Netflux reactions")
  expect_error(ode_cpu(set_rules(model, New.rate_up = 1, .add = TRUE), 1), "Netflux reactions")
  expect_error(ode_cpu(set_variables(model, w_r3 = 2), 1), "`w_r3` must be a weight")
})

test_that("a solution past the memory limit is refused beforehand", {
  withr::local_options(mabossgpu.memory_limit = 1e6)
  expect_error(ode_cpu(pulse_model(), 1:1e5), "needs 3 MB", class = "mabossgpu_error_limit")
})

test_that("a solution prints, and points to its accessor", {
  solved <- ode_cpu(pulse_model(), 0:1, form = "boolecube")
  expect_output(print(solved), "at 2 times from 0 to 1.*boolecube.*0.6321  b")
  expect_output(print(ode_cpu(pulse_model(), 1, data.frame(off = c("b", "c")))), "0.632  b off")
  expect_error(node_probs(solved), "node_levels")
  expect_identical(as.data.frame(solved), node_levels(solved))
  expect_error(node_levels(pulse_model()), "maboss_ode")
})
