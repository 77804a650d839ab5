test_that("a later segment with another seed doses the same cells", {
  # A ends on exactly in the cells that the dose spares.
  model <- maboss_model("A: 1;", "A.istate = 0; max_time = 50; sample_count = 500;")
  model <- set_doses(model, A = 0.5)
  first <- run_engine(model, run_options(1, "cpu", 1), "end_states")
  start <- list(
    bits = first$tables$end_states$bits, count = 500, differ_by_condition = FALSE, is_taken = TRUE,
    dose_seed = first$layout$dose_seed
  )
  second <- run_engine(model, run_options(2, "cpu", 1), "end_states", start = start, substream = 1)
  expect_sampled(mean(start$bits == 1), 0.5, 500)
  expect_identical(second$tables$end_states$bits, start$bits)
})

test_that("snapshots are the probabilities at the windows' ends", {
  model <- maboss_model("node A { rate_up = 0.5; rate_down = 0; }", "A.istate = 0;")
  model <- set_config(model, max_time = 4, time_tick = 2, sample_count = 1e5)
  for (method in c("gillespie", "uniformisation")) {
    result <- run_engine(
      model, run_options(1, "cpu", 1), c("nodes", "final"), method = method, snapshots = TRUE
    )
    nodes <- result$tables$nodes
    expect_true(all(abs(nodes$prob - stats::pexp(c(2, 4), 0.5)) < 5 * nodes$se))
    expect_equal(nodes$prob[[2]], final_nodes(result)$prob)
  }
})
