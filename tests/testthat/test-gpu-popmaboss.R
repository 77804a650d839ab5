expect_same_population <- function(...) {
  expect_same_on_gpu(..., collect = every_population_table, simulate = popmaboss_run)
}

test_that("the cases with exact answers pass, and are identical to the CPU's", {
  skip_without_gpu()
  for (folder in population_cases()) {
    expect_population_case(folder, expect_same_population(read_population_case(folder)))
  }
})

test_that("diverse populations are identical to the CPU's, under all kinds of conditions", {
  skip_without_gpu()
  model <- diverse_population()
  conditions <- data.frame(off = c("N3", NA), N8.dose = c(0.5, NA), N69.up = c(2, NA))
  expect_same_population(model, conditions, sample_count = 300)
  expect_same_population(model, use_mtrandgen = TRUE)
  expect_same_population(model, discrete_time = TRUE, time_tick = 0.01)
  for (seed in 1:3) expect_same_population(random_population(seed)$model, sample_count = 1e5)
  withr::local_options(mabossgpu.gpu_memory_limit = 2e7)
  expect_same_population(model, sample_count = 100)
})

test_that("a population fails on the GPU as it does on the CPU", {
  skip_without_gpu()
  failure <- function(model, backend) {
    conditionMessage(expect_error(
      popmaboss_run(model, seed = 1, max_cells = 2000, backend = backend), class = "mabossgpu_error"
    ))
  }
  for (block in c("division { rate = 9; }", "division { rate = 5 - #cell() * 2; }")) {
    model <- pop_model(c("node A {}", block))
    expect_identical(failure(model, "gpu"), failure(model, "cpu"))
  }
  endless <- pop_model("A: !A;", "init_pop = 1e6; max_time = 1e6; time_tick = 1e6;")
  expect_interrupted(popmaboss_run(endless, backend = "gpu"))
})
