# Sampling until every probability is precise enough. Trajectory i is the same whatever the sample
# count, so the last round is simply the run with that count.

batch_count <- 64

check_max_se <- function(max_se, collect, has_count) {
  if (is.null(max_se)) return(NULL)
  if (has_count) abort("argument", "Give {.arg max_se} or {.arg sample_count}, not both.")
  if (!any(c("states", "nodes", "hamming", "final", "fixed", "events") %in% collect)) {
    abort("argument", '{.arg max_se} needs probabilities: add "final" to {.arg collect}.')
  }
  check_number(max_se, 1e-6, 0.5)
}

# `simulate` gives the result of a job.
sample_enough <- function(job, simulate) {
  max_se <- job$max_se
  if (is.null(max_se)) return(simulate(job))
  available <- min(job$start$count, 1e12)
  # The rule of three: a state that none of this many trajectories shows is rarer than max_se.
  count <- max(4 / max_se, 4 * batch_count)
  seconds <- 0
  repeat {
    count <- min(batch_count * ceiling(count / batch_count), available)
    job$model <- set_config(job$model, sample_count = count)
    result <- simulate(job)
    seconds <- result$info$seconds <- seconds + result$info$seconds
    errors <- largest_errors(result)
    if (max(errors) <= max_se) return(result)
    if (count == available) break
    count <- needed_count(count, errors, max_se)
  }
  warn("precision", c(
    "The largest standard error is {signif(max(errors), 3)}, above {.arg max_se}.",
    "All {format(available, big.mark = ',', scientific = FALSE)} available trajectories were used."
  ))
  result
}

largest_errors <- function(x) {
  tables <- x$tables
  counts <- c(
    tables$final_nodes$count, tables$final_states$count, tables$fixed$count,
    tables$event_windows$count, tables$event_order$count
  )
  c(
    final = max(0, shares_of(x, counts)$se),
    windows = max(largest_state_error(tables$states, x$layout), tables$nodes$se, tables$hamming$se)
  )
}

# 20% extra makes one more round unlikely. A share's variance is at most 1/4, which bounds a final
# error; that of a window is estimated from batches, and may come out higher.
needed_count <- function(count, errors, max_se) {
  needed <- 1.2 * count * (errors / max_se)^2
  max(min(needed[["final"]], 0.25 / max_se^2 + 2), needed[["windows"]])
}
