# A and B come on for good at the rates 2 and 1. Flash is on only for a moment, after A.
onset_model <- function(flash_rate = 1e4) {
  maboss_model(
    c(
      "node A { rate_up = 2; rate_down = 0; }", "node B { rate_up = 1; rate_down = 0; }",
      "node Flash { rate_up = A & !Done ? $fast : 0; rate_down = Done ? $fast : 0; }",
      "node Done { rate_up = Flash ? $fast : 0; rate_down = 0; }"
    ),
    c("A.istate = 0; B.istate = 0; Flash.istate = 0; Done.istate = 0; max_time = 2;",
      sprintf("time_tick = 0.5; $fast = %g; Flash.is_internal = 1;", flash_rate))
  )
}

invasion_events <- c(
  emt = "EMT", death = "Apoptosis & !NICD", damage = "DNAdamage", odd = "p53 ^ (ERK | miR200)",
  never = "GF & !GF", state = "CellCycleArrest -- Apoptosis"
)

event_tables <- function(x) {
  list(event_probs(x), event_times(x), event_order(x))
}

# Expects sampled events to agree with an exact solution.
expect_same_events <- function(sampled, exact) {
  n <- run_info(sampled)$sample_count
  expect_sampled(event_probs(sampled)$prob, event_probs(exact)$prob, n)
  expect_sampled(event_order(sampled)$prob, event_order(exact)$prob, n)
  times <- event_times(sampled)
  expected <- event_times(exact)
  expect_sampled(times$prob, expected$prob, n)
  # A time's spread is at most half of max_time.
  bound <- 5 * sampled$layout$max_time / 2 / sqrt(n * times$prob)
  expect_true(all(times$prob == 0 | abs(times$mean - expected$mean) <= bound))
}
