run_cpu <- function(model, ..., seed = 1, threads = 2) {
  maboss_run(model, ..., seed = seed, backend = "cpu", threads = threads)
}

# Every table of the default `collect`.
all_tables <- function(result) {
  accessors <- list(state_probs, node_probs, entropies, final_states, final_nodes, fixed_points)
  c(lapply(accessors, function(accessor) accessor(result)), steps = run_info(result)$steps)
}

# Expects shares of `n` trajectories within five standard errors of the `exact` probabilities.
expect_sampled <- function(estimate, exact, n) {
  expect_gt(length(estimate), 0)
  bound <- 5 * (sqrt(pmax(exact * (1 - exact), 0) / n) + 1 / n)
  expect_lte(max(abs(estimate - exact) / bound), 1)
}

# Likewise for two frames with a column `prob`, matched by `keys`; a missing row counts as 0.
expect_same_distribution <- function(sampled, exact, keys, n) {
  both <- merge(sampled[c(keys, "prob")], exact[c(keys, "prob")], by = keys, all = TRUE)
  both[is.na(both)] <- 0
  expect_sampled(both$prob.x, both$prob.y, n)
}

conformance_cases <- function(kind) {
  list.files(test_path("conformance", kind), full.names = TRUE)
}

expect_conformance <- function(folder, result) {
  n <- run_info(result)$sample_count
  read_expected <- function(name) {
    path <- file.path(folder, name)
    if (file.exists(path)) utils::read.csv(path, na.strings = character())
  }
  expected <- read_expected("expected.csv")
  expect_identical(unique(state_probs(result)$time), as.double(unique(expected$time)))
  expect_same_distribution(state_probs(result), expected, c("time", "state"), n)

  fixed <- read_expected("expected_fp.csv")
  if (NROW(fixed) > 0) expect_same_distribution(fixed_points(result), fixed, "state", n)
  if (identical(nrow(fixed), 0L)) expect_identical(nrow(fixed_points(result)), 0L)
  entropy <- read_expected("expected_entropy.csv")
  if (!is.null(entropy)) {
    expect_lt(max(abs(entropies(result)[c("TH", "H")] - entropy[c("TH", "H")])), 0.02)
  }
}

# Each of these would run for days.
endless_runs <- function(backend = "cpu") {
  toggle <- function(rate, ...) {
    model <- maboss_model(sprintf("node A { rate_up = %1$g; rate_down = %1$g; }", rate))
    maboss_run(model, ..., backend = backend, threads = 2)
  }
  list(
    many = function() toggle(1, sample_count = 1e12),
    `all but stalled` = function() toggle(1e7, sample_count = 1, max_time = 1e6, collect = "final")
  )
}

# Presses Ctrl-C while `code` runs. A shell's background job ignores it, and must not run for days.
expect_interrupted <- function(code) {
  skip_on_os("windows") # which has no kill
  setTimeLimit(elapsed = 60)
  withr::defer(setTimeLimit())
  outcome <- tryCatch({
    system(sprintf("(sleep 0.3; kill -INT %d)", Sys.getpid()), wait = FALSE)
    code
  }, interrupt = function(condition) "interrupted")
  expect_identical(outcome, "interrupted")
}

# MaBoSS may list a state's nodes in another order.
as_sets <- function(states) {
  sorted <- function(nodes) paste(sort(nodes, method = "radix"), collapse = " ")
  vapply(strsplit(states, " -- ", fixed = TRUE), sorted, "")
}
