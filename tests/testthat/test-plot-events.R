test_that("the plots of events hold the tables of the conditions and events that they show", {
  events <- c(a = "A", b = "B", both = "A & B")
  conditions <- data.frame(condition = c("wild type", "same", "slow"), A.up = c(1, 1, 0.1))
  screen <- screen_cpu(onset_model(10), conditions, events = events, sample_count = 1000)
  shown <- function(type) plot_of(screen, type, show = c("a", "both"), max_conditions = 2)$data
  own <- function(table, column) table[table$condition != "same" & table[[column]] != "b", ]
  expect_identical(shown("events")$prob, own(event_probs(screen), "event")$prob)
  expect_identical(shown("event_times")$median, own(event_times(screen), "event")$median)
  expect_identical(shown("event_order")$prob, own(own(event_order(screen), "first"), "second")$prob)
  expect_error(plot_of(screen, "events", show = "c"), class = "mabossgpu_error")
  expect_error(plot_of(screen, "event_order", show = "a"), "two events")
  expect_error(plot_of(run_cpu(onset_model(10)), "event_times"), "No events")

  exact <- maboss_exact(onset_model(10), events = events, collect = "events")
  expect_identical(plot_of(exact)$data$prob, event_probs(exact)$prob)
  expect_identical(plot_of(exact, "event_times")$data$conf_low, event_times(exact)$mean)
  expect_output(print(exact), "Events.*0.9817 +0.463 +0.337 +a")
})

test_that("scores at different times get panels of their own", {
  screen <- screen_cpu(onset_model(10), data.frame(A.up = 1:2), collect = "nodes")
  at <- function(time) phenotype_scores(screen, "A", "prob", at = time)
  expect_identical(
    levels(plot_of(rbind(at(1), at("peak")))$data$.panel), c("A at time 1", "A at its peak")
  )
  expect_identical(plot_of(at("area"))$labels$x, "Mean time with the phenotype")
})
