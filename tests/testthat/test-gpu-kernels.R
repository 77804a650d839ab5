# `make test-cuda` runs this file with the oldest toolkit and the newest, and fails if it skips.

test_that("every kernel compiles", {
  skip_on_cran()
  skip_without_nvrtc()
  # sm_75 is the oldest that both toolkits know.
  for (source in .Call(C_fixed_sources)) {
    for (architecture in c(75L, 90L)) expect_compiles(source, architecture)
  }

  general_rates <- maboss_model("node A { rate_up = 1 + A * B + B; } node B { logic = !A; }")
  for (model in list(maboss_example("invasion"), general_rates)) {
    for (optional in c(FALSE, TRUE)) {
      source <- .Call(C_kernel_source, model, list(architecture = 90L, optional = optional))
      expect_compiles(source, 90L)
    }
  }

  event <- parse_predicate(general_rates, "A & !B")
  for (clocks in c(FALSE, TRUE)) {
    target <- list(architecture = 90L, optional = FALSE, clocks = clocks, event = event)
    expect_compiles(.Call(C_kernel_source, general_rates, target), 90L)
  }

  # On the older GPU this network's slices do not fit in shared memory.
  ring <- maboss_model(sprintf("N%d: !N%d;", 1:600, c(2:600, 1)))
  for (architecture in c(75L, 90L)) {
    for (model in list(general_rates, ring)) {
      target <- list(architecture = architecture, clocks = TRUE)
      expect_compiles(.Call(C_kernel_source, model, target), architecture)
    }
  }

  for (form in c("hill", "boolecube")) {
    job <- new_ode_job(pulse_model(), 1, form, list(ymax = 2), "cpu", 1)
    request <- ode_request(
      form, NULL, job$parameters$value, integer(), matrix(0, 1, 0), 1, job$reported, job$control
    )
    source <- .Call(C_ode_source, job$model, c(request, device_resources("cpu", 1)))
    expect_match(source, if (form == "hill") "= mbg_curve(" else "= mbg_cap(", fixed = TRUE)
    expect_compiles(source, 90L)
  }
})
