# P is on between two exponential steps, of the rates `up` and 1. Flat is at equilibrium.
pulse_screen <- function(seed, ..., collect = c("nodes", "states", "final", "internal_nodes")) {
  model <- maboss_model(
    c(
      "node P { rate_up = Done ? 0 : 2; rate_down = Done ? 1e9 : 0; }",
      "node Done { rate_up = P ? 1 : 0; rate_down = 0; }",
      "node Flat { rate_up = 1; rate_down = 1; }"
    ),
    "P.istate = 0; Done.istate = 0; Done.is_internal = 1; max_time = 4; time_tick = 0.25;"
  )
  conditions <- data.frame(P.up = c(1, 0.25), Flat.up = c(1, 1.001), Flat.down = c(1, 1.001))
  screen_cpu(model, conditions, ..., seed = seed, collect = collect, threads = 1)
}

# The means of P in the windows.
pulse_windows <- function(up) {
  integral <- function(t) up / (up - 1) * (exp(-up * t) / up - exp(-t))
  diff(integral(0:16 / 4)) * 4
}

pulse_truth <- function(at, up) {
  windows <- pulse_windows(up)
  switch(as.character(at), peak = max(windows), area = sum(windows) / 4, windows[[4 * at + 1]])
}

test_that("scores over time agree with theory and with node_probs()", {
  screen <- pulse_screen(1, sample_count = 1e5)
  for (at in list(1.5, "peak", "area")) {
    truth <- c(pulse_truth(at, 2), pulse_truth(at, 0.5))
    scores <- phenotype_scores(screen, "P", c("prob", "difference", "ratio"), at = at)
    expect_scores(scores, c(truth, truth - truth[[1]], truth / truth[[1]]), max_se = 0.006)
    expect_identical(unique(scores$at), at)
    # From the states, with no batches.
    expect_equal(phenotype_scores(screen, "P & (Flat | P)", at = at)$estimate, scores$estimate[3:4])
  }
  nodes <- subset(node_probs(screen), node == "P" & time == 1.5)
  scores <- phenotype_scores(screen, "!P", "prob", at = 1.6)
  expect_equal(scores$estimate, 1 - nodes$prob)
  expect_equal(scores$se, nodes$se, tolerance = 0.5)
  expect_identical(phenotype_scores(screen, "P", at = 4)$se, phenotype_scores(screen, "P")$se)
})

test_that("intervals over time keep their coverage, on a plateau too", {
  covers <- vapply(1:150, function(seed) {
    screen <- pulse_screen(seed, sample_count = 300, collect = "nodes")
    unlist(lapply(list(0.5, "peak", "area"), function(at) {
      scores <- phenotype_scores(screen, c("P", "Flat"), c("prob", "difference"), at = at)
      p <- c(pulse_truth(at, 2), pulse_truth(at, 0.5))
      truth <- c(p, p - p[[1]], rep(if (at == "area") 2 else 0.5, 2), 0, 0)
      scores$conf_low <= truth & truth <= scores$conf_high
    }))
  }, logical(24))
  expect_gte(min(rowSums(covers)), stats::qbinom(1e-4, 150, 0.95))
})

test_that("common random numbers make differences over time precise", {
  same <- screen_cpu(onset_model(10), data.frame(A.up = c(1, 1.01)), collect = "nodes")
  scores <- phenotype_scores(same, "A", c("prob", "difference"), at = "area")
  expect_lt(scores$se[[4]], scores$se[[2]] / 3)
})

test_that("events and internal nodes are phenotypes", {
  screen <- pulse_screen(1, sample_count = 1e5, events = c(pulse = "P", Flat = "Flat"))
  up <- c(2, 0.5)
  score <- function(...) phenotype_scores(screen, ..., measure = c("prob", "difference"))
  both <- function(p) c(p, p - p[[1]])
  expect_scores(score("pulse"), both(stats::pexp(4, up)), max_se = 0.002)
  expect_scores(score("pulse", at = 1), both(stats::pexp(1, up)), max_se = 0.003)
  areas <- 4 - stats::pexp(4, up) / up
  widest <- sum(sqrt(areas * (4 - areas) / 1e5))
  expect_scores(score("pulse", at = "area"), both(areas), max_se = 1.01 * widest)
  expect_identical(score("pulse", at = "peak")$estimate, score("pulse")$estimate)
  expect_scores(score("Done"), both(1 - (up * exp(-4) - exp(-4 * up)) / (up - 1)), max_se = 0.002)

  expect_error(score("Flat"), "both the name of an event", class = "mabossgpu_error_argument")
  expect_scores(score("(Flat)"), both(c(0.5, 0.5)), max_se = 0.002)
  expect_error(score("pulse", at = 1.1), "ends of windows", class = "mabossgpu_error_argument")
  expect_error(score("P", at = 4.5), "from time 0 to 4", class = "mabossgpu_error_argument")
  expect_error(score("P", at = "max"), "peak", class = "mabossgpu_error_argument")
  expect_error(score("Done & P"), "internal", class = "mabossgpu_error_node")
  final <- pulse_screen(1, collect = "final")
  expect_error(phenotype_scores(final, "P", at = 1), "nodes", class = "mabossgpu_error_collect")
})

test_that("a grid's peak is that of the mixture, and an exact solution has no error", {
  # X is on early without the drug, and late with it.
  model <- maboss_model(
    "T: T; Late: Late;
     node X { logic = T ^ Late; rate_up = @logic * 1e9; rate_down = !@logic * 1e9; }",
    "T.istate = 1; Late.istate = 0; X.istate = 0; max_time = 2; time_tick = 1;"
  ) |> set_schedule(Late = c("1" = 1))
  grid <- grid_cpu(model, list(T = c(0.3, 0.5, 1)), collect = c("nodes", "final"))
  expect_equal(
    phenotype_scores(grid, "X", "prob", at = "peak")$estimate, c(1, 0.7, 0.5, 1), tolerance = 1e-6
  )
  exact <- phenotype_scores(maboss_exact(onset_model(10)), "B", "prob", at = "area")
  expect_equal(unlist(exact[c("estimate", "conf_low", "conf_high")]), rep(1 + exp(-2), 3),
    ignore_attr = TRUE
  )
})

test_that("an area is that of the whole run, or is refused", {
  model <- maboss_model("A: A; D: 0;", "A.istate = 1; D.istate = 0; sample_count = 10;")
  area <- function(x, text) phenotype_scores(x, text, "prob", at = "area")$prob
  run <- run_cpu(model, max_time = 2.5, time_tick = 1, events = c(on = "A"))
  expect_identical(area(run, "on"), 2.5)
  expect_error(area(run, "A"), "end at 2.*that divides", class = "mabossgpu_error_argument")
  cells <- maboss_population(model, steps = 3, death = "D", max_time = 1, backend = "cpu")
  expect_error(area(cells, "A"), "node_probs", class = "mabossgpu_error_argument")
})
