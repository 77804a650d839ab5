# Events in an exact solution, by first passage: the chain is stopped where an event holds.
#
# The core gives the probability that is absorbed after each step of the uniformised chain. Within a
# span of time the steps are a Poisson process, so step k comes after a gamma time. Times are in
# ticks here.

with_exact_events <- function(x, recipe, events) {
  predicates <- event_predicates(recipe$model, events)
  layout <- x$layout
  passages <- lapply(predicates, function(event) first_passage(recipe, list(event)))
  order <- diag(vapply(passages, function(passage) passage$absorbed[[1]], 0), length(events))
  for (first in seq_along(events)) {
    for (second in seq_len(first - 1)) {
      absorbed <- first_passage(recipe, predicates[c(first, second)])$absorbed
      order[cbind(c(second, first), c(first, second))] <- absorbed[1:2]
    }
  }
  times <- function(measure) vapply(passages, measure, 0) * layout$time_tick
  means <- times(mean_passage)
  x$tables[c("event_windows", "event_order", "event_times")] <- list(
    list(count = unlist(lapply(passages, absorbed_by, seq_len(layout$window_count)))),
    list(count = as.vector(order)),
    list(mean = means, se = 0 * means, median = times(median_passage))
  )
  x$layout$events <- events
  x
}

# What is `absorbed` in the end where the first, the second and both events hold. For each span of
# time: `from`, `to`, its `rate` of steps, and its `notes`, of what is absorbed from step 0 on.
first_passage <- function(recipe, predicates) {
  handle <- new_native_graph(recipe, device_resources(recipe$backend, recipe$threads))
  on.exit(.Call(C_graph_free, handle))
  found <- .Call(C_first_passage, handle, predicates, progress_shower("Timing events"))
  spans <- matrix(found$spans, nrow = 4)
  list(
    absorbed = found$absorbed, from = spans[1, ], to = spans[2, ], rate = spans[3, ],
    notes = split(found$notes, findInterval(seq_along(found$notes) - 1, spans[4, ]))
  )
}

# A span's notes end early if the chain comes to rest.
absorbed_by <- function(passage, times) {
  spans <- findInterval(times, passage$from)
  means <- passage$rate[spans] * (pmin(times, passage$to[spans]) - passage$from[spans])
  unlist(use.names = FALSE, Map(function(notes, mean) {
    last <- length(notes)
    sum(notes[-last] * stats::dpois(seq_len(last - 1) - 1, mean)) +
      notes[[last]] * stats::ppois(last - 2, mean, lower.tail = FALSE)
  }, passage$notes[spans], means))
}

mean_passage <- function(passage) {
  total <- before <- 0
  for (i in seq_along(passage$from)) {
    gains <- diff(c(before, passage$notes[[i]]))
    steps <- seq_along(gains)[-1] - 1
    expected <- passage$rate[[i]] * (passage$to[[i]] - passage$from[[i]])
    reached <- gains[[1]] + sum(gains[-1] * stats::pgamma(expected, steps))
    waited <- sum(gains[-1] * steps / passage$rate[[i]] * stats::pgamma(expected, steps + 1))
    total <- total + reached * passage$from[[i]] + waited
    before <- before + reached
  }
  total / passage$absorbed[[1]]
}

# By bisection, since the distribution may have jumps. Rounding must not hide a jump of just half.
median_passage <- function(passage) {
  half <- passage$absorbed[[1]] / 2 * (1 - 1e-12)
  if (half == 0) return(NaN)
  range <- c(0, if (absorbed_by(passage, 0) < half) max(passage$to) else 0)
  while (!mean(range) %in% range) {
    range[[1 + (absorbed_by(passage, mean(range)) >= half)]] <- mean(range)
  }
  range[[2]]
}
