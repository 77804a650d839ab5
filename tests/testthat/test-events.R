# The mean and the median of an exponential time, among those below `end`.
truncated_mean <- function(rate, end) 1 / rate - end / expm1(rate * end)
truncated_median <- function(rate, end) stats::qexp(stats::pexp(end, rate) / 2, rate)

race_events <- c(a = "A", b = "B", either = "A | B", start = "!A")

# P(first, and second later or never) by time 2, in the order of event_order().
race_order <- c(
  a = c(2 / 3 * stats::pexp(2, 3), 0, 0), b = c(1 / 3 * stats::pexp(2, 3), 0, 0),
  either = c(1 / 3 * stats::pexp(2, 3), 2 / 3 * stats::pexp(2, 3), 0), start = c(1, 1, 1)
)

test_that("an exact solution's events have their closed forms", {
  exact <- maboss_exact(onset_model(10), events = race_events)
  probs <- event_probs(exact)
  expect_named(probs, c("time", "event", "prob", "se"))
  expect_identical(unique(probs$time), 1:4 / 2)
  rates <- c(a = 2, b = 1, either = 3, start = Inf)
  expect_equal(probs$prob, unname(stats::pexp(probs$time, rates[probs$event])))
  expect_equal(event_times(exact), data.frame(
    event = names(rates), prob = stats::pexp(2, unname(rates)),
    mean = c(truncated_mean(c(2, 1, 3), 2), 0), se = 0,
    median = c(truncated_median(c(2, 1, 3), 2), 0)
  ))
  order <- event_order(exact)
  expect_identical(order$second[1:3], c("b", "either", "start"))
  expect_equal(order$prob, unname(race_order))
})

for (method in c("gillespie", "uniformisation")) {
  test_that(paste("events have their closed forms by", method), {
    n <- 1e5
    result <- run_cpu(
      onset_model(10), events = race_events, sample_count = n, collect = "events", method = method
    )
    expect_sampled(event_order(result)$prob, race_order, n)
    probs <- event_probs(result)
    expect_sampled(probs$prob, stats::pexp(probs$time, c(2, 1, 3, Inf)), n)
    times <- event_times(result)[1:3, ]
    expect_true(all(abs(times$mean - truncated_mean(c(2, 1, 3), 2)) < 5 * times$se))
    expect_equal(times$se[[3]], 1 / 3 / sqrt(n), tolerance = 0.3)
    expect_lt(max(abs(times$median / truncated_median(c(2, 1, 3), 2) - 1)), 0.02)
    expect_identical(unlist(event_times(result)[4, -1]), c(prob = 1, mean = 0, se = 0, median = 0))
  })

  test_that(paste("a moment counts, and the median ignores time_tick, by", method), {
    result <- run_cpu(
      onset_model(2000), events = c(flash = "Flash", a = "A"), sample_count = 2000, time_tick = 2,
      collect = "final", method = method
    )
    times <- event_times(result)
    expect_sampled(times$prob, stats::pexp(2, 2), 2000)
    expect_equal(event_order(result)$prob, c(0, times$prob[[2]]))
    model <- maboss_model("node A { rate_up = 1000; rate_down = 0; }", "A.istate = 0;")
    for (tick in c(1e-4, 5)) {
      fast <- run_cpu(
        model, events = "A", max_time = 5, time_tick = tick, collect = "events", method = method,
        sample_count = if (method == "gillespie") 1e5 else 2e3
      )
      sampling <- 5 / log(2) / sqrt(run_info(fast)$sample_count)
      expect_lt(abs(event_times(fast)$median * 1000 / log(2) - 1), sampling)
    }
  })

  test_that(paste("a schedule's entries of one time act together, by", method), {
    model <- maboss_model("A: A; B: B;", "A.istate = 1; B.istate = 0; max_time = 3; time_tick = 1;")
    model <- set_schedule(model, A = c("0" = 0, "1" = 1, "1.5" = 0), B = c("1" = 1))
    events <- c(a = "A", b = "B", between = "A & !B")
    sampled <- run_cpu(model, events = events, collect = "events", method = method)
    for (result in list(sampled, maboss_exact(model, events = events))) {
      expect_identical(event_probs(result)$prob, rep(c(1, 1, 0), 3))
      expect_identical(event_times(result)$median, c(1, 1, NA))
      expect_identical(event_order(result)$prob, c(0, 1, 0, 1, 0, 0))
    }
  })

  test_that(paste("a screen's events are those of its runs, and change nothing else, by", method), {
    conditions <- sliced_conditions()
    simulate <- function(model, ..., events = invasion_events) {
      call <- if (...length() == 0) run_cpu else screen_cpu
      call(model, ..., collect = sliced_collect, method = method, events = events)
    }
    screen <- simulate(busy_model(), conditions)
    for (row in c(2, 9)) {
      own <- lapply(event_tables(screen), function(table) {
        as.list(table[table$condition == conditions$condition[[row]], -(1:2)])
      })
      alone <- simulate(edited_by(busy_model(), conditions[row, ]))
      expect_identical(own, lapply(event_tables(alone), as.list))
    }
    plain <- simulate(busy_model(), conditions, events = NULL)
    expect_identical(recorded(screen, 9), recorded(plain, 9))
    chunked <- simulate(busy_model(), conditions, chunk_size = 3, threads = 1)
    expect_identical(event_tables(chunked), event_tables(screen))
  })
}

# An event's order is counted among three others at a time.
for (count in c(2, 4, 5, 32)) {
  test_that(paste("as many as", count, "events are what the listed trajectories show"), {
    n <- 200
    model <- set_config(set_outputs(busy_model(), busy_model()$nodes), statdist_traj_count = n)
    events <- head(c(invasion_events[1:4], structure(model$nodes, names = model$nodes)), count)
    result <- run_cpu(model, events = events, collect = "trajectories", sample_count = n)
    stays <- result$tables$traces
    first_stays <- vapply(events, function(event) {
      holds <- which(test_states(parse_predicate(model, event), stays$bits, model$nodes))
      holds[match(seq_len(n), stays$trajectory[holds])]
    }, integer(n))
    times <- matrix(stays$time[first_stays], n)
    by_end <- function(end) colSums(times <= end, na.rm = TRUE) / n
    expect_equal(event_probs(result)$prob, c(vapply(1:5, by_end, double(count))))
    expect_equal(event_times(result)$mean, colMeans(times, na.rm = TRUE))
    medians <- apply(times, 2, stats::quantile, 0.5, type = 1, na.rm = TRUE)
    expect_identical(is.na(event_times(result)$median), is.na(medians))
    expect_true(all(abs(event_times(result)$median - medians) <= medians / 64, na.rm = TRUE))
    order <- event_order(result)
    first_stays[is.na(first_stays)] <- Inf
    is_earlier <- first_stays[, order$first] < first_stays[, order$second]
    expect_equal(order$prob, unname(colMeans(is_earlier)))
  })
}

test_that("sampled events follow the exact solution of random models", {
  for (seed in model_seeds()) {
    model <- random_model(seed)$model
    nodes <- rep_len(model$nodes, 3)
    events <- c(
      a = nodes[[1]], b = paste(nodes[[2]], "& !", nodes[[3]]),
      c = paste(nodes[2:3], collapse = "^")
    )
    exact <- maboss_exact(model, events = events, collect = "events")
    expect_same_events(run_cpu(model, events = events, collect = "events", seed = seed), exact)
    sliced <- tryCatch(
      run_sliced(model, events = events, collect = "events", seed = seed, sample_count = 4000),
      mabossgpu_error_method = function(error) NULL
    )
    if (!is.null(sliced)) expect_same_events(sliced, exact)
  }
})

test_that("instant flips keep their order, and discrete time counts ticks", {
  events <- c(flash = "Flash", done = "Done")
  for (simulate in list(run_cpu, maboss_exact)) {
    result <- simulate(onset_model(1e308), events = events)
    expect_equal(event_order(result)$prob, c(event_times(result)$prob[[1]], 0))
    expect_sampled(event_times(result)$prob, stats::pexp(2, 2), 1e4)

    chain <- maboss_model("A: 1; B: A;", "A.istate = 0; B.istate = 0; discrete_time = 1;")
    result <- simulate(chain, events = c("A", "B"), max_time = 1.5, time_tick = 0.5)
    expect_equal(event_probs(result)$prob, c(1, 0, 1, 1, 1, 1))
    expect_equal(event_times(result)$median, c(0.5, 1))
  }
})

test_that("a continuation's events are on the running clock", {
  first <- run_cpu(onset_model(10), collect = "end_states", max_time = 1, sample_count = 2e4)
  second <- run_cpu(onset_model(10), start = first, events = c(b = "B"))
  probs <- event_probs(second)
  expect_identical(probs$time, 3:6 / 2)
  expect_sampled(probs$prob, stats::pexp(probs$time), 2e4)
  expect_identical(event_times(second)$median, 1)
})

test_that("the same event is read afresh for another model", {
  ever <- function(model, event) event_times(run_cpu(model, events = event))$prob
  rules <- c("node A { rate_down = 0; }", "node B { rate_up = 0; }")
  starts <- "A.istate = 1; B.istate = 0;"
  only_a <- maboss_model(rules, starts)
  expect_identical(c(ever(only_a, "A"), ever(maboss_model(rev(rules), starts), "A")), c(1, 1))
  expect_identical(ever(set_outputs(only_a, "A"), "<nil>"), 0)
  expect_identical(ever(set_outputs(only_a, "B"), "<nil>"), 1)
})

test_that("bad events are refused before any simulation", {
  model <- set_config(onset_model(), sample_count = 1e12)
  for (simulate in list(run_cpu, maboss_exact)) {
    expect_error(simulate(model, events = c(x = "A & Bee")), "Bee", class = "mabossgpu_error_node")
    expect_error(simulate(model, events = "A &"), "Can't read", class = "mabossgpu_error_argument")
    expect_error(simulate(model, events = c(x = "A", x = "B")), class = "mabossgpu_error_argument")
    expect_error(simulate(model, events = rep("A", 33)), "32", class = "mabossgpu_error_limit")
    expect_error(simulate(model, collect = "events"), "Name the events")
  }
  expect_error(event_times(run_cpu(onset_model())), "No events", class = "mabossgpu_error_collect")
})

test_that("32 events, a checkpoint and a label called event all keep apart", {
  events <- structure(rep(c("A", "B"), 16), names = paste0("e", 1:32))
  conditions <- data.frame(off = c(NA, "A"), event = c("relapse", "none"))
  folder <- withr::local_tempfile()
  screen <- screen_cpu(onset_model(10), conditions, events = events, checkpoint = folder)
  times <- event_times(screen)
  expect_identical(times$event.1, rep(conditions$event, each = 32))
  expect_sampled(times$prob, c(rep(stats::pexp(2, 2:1), 16), rep(stats::pexp(2, 0:1), 16)), 1e4)
  expect_error(
    screen_cpu(onset_model(10), conditions, events = events[-1], checkpoint = folder), "events",
    class = "mabossgpu_error_checkpoint"
  )
})
