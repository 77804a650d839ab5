test_that("a fit of rules and rates is identical to the CPU's", {
  skip_without_gpu()
  data <- rbind(gate_data(), transform(gate_data(), time = 1, value = value / 2))
  fits <- lapply(c("cpu", "gpu"), function(backend) {
    maboss_fit(
      gate_prior(), data, rates = "M.up", rules = TRUE, restarts = 1, sample_count = 500, seed = 1,
      backend = backend
    )
  })
  expect_identical(fits[[2]]$info$backend, "gpu")
  expect_identical(summary(fits[[2]]), summary(fits[[1]]))
})
