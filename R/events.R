#' When events first happen, and in what order
#'
#' An event is the first instant at which an expression holds in a cell. Name up to 32 in the
#' argument `events` of [maboss_run()], [maboss_screen()] or [maboss_exact()], as in
#' `events = c(death = "Apoptosis", escape = "EMT & !CellCycleArrest")`.
#'
#' An event is written like a [phenotype][phenotype_scores], but may have any nodes, internal ones
#' too. It counts even if it holds only for a moment, and happens at time 0 in a cell that starts
#' with it. A [continuation][continuing] watches only its own segment. No trajectory is stored, and
#' events change none of a run's other numbers.
#'
#' To compare conditions, give an event's name to [phenotype_scores()] as the phenotype. To draw
#' events, see the types of [plot()][plot.mabossgpu_result].
#'
#' @param x A result or a screen that was given `events`.
#' @return A data frame. For a screen it begins with `condition` and the label columns of its
#'   conditions.
#'   * `event_probs()`: for the end `time` of each window, the share `prob` of cells in which the
#'     `event` has happened by then, and its standard error `se`.
#'   * `event_times()`: the share `prob` of cells in which the `event` happens before `max_time`.
#'     Among those cells, its `mean` time with the standard error `se`, and its `median`, which is
#'     within 1.6% of the sample's. They are `NA` if too few cells have the event.
#'   * `event_order()`: the share `prob` of cells in which `first` happened, and `second` later or
#'     never, with its `se`. Events that one flip brings about together are in neither order.
#' @family results
#' @export
#' @examples
#' events <- c(caspase = "CASP3", leak = "MPT", survival = "NFkB & !CASP8")
#' result <- maboss_run(maboss_example("cellfate"), events = events, sample_count = 1000, seed = 1)
#' event_times(result)
#' event_order(result)
#' head(event_probs(result))
event_probs <- function(x) {
  counts <- event_table(x, "event_windows")$count
  grid_frame(x, list(time = window_ends(x)), list(event = event_names(x)), shares_of(x, counts))
}

#' @rdname event_probs
#' @export
event_times <- function(x) {
  times <- lapply(event_table(x, "event_times")[c("mean", "se", "median")], function(column) {
    replace(column, is.nan(column), NA)
  })
  # Where all cells have one time, as by a schedule, the mean is more precise than the histogram.
  is_one_time <- which(times$se == 0 & abs(times$median - times$mean) <= times$mean / 64)
  times$median[is_one_time] <- times$mean[is_one_time]
  events <- event_names(x)
  result_frame(x, rep(seq_len(condition_count(x)), each = length(events)), list(
    event = rep(events, condition_count(x)), prob = shares_of(x, event_counts(x))$prob,
    mean = x$layout$elapsed + times$mean, se = times$se, median = x$layout$elapsed + times$median
  ))
}

#' @rdname event_probs
#' @export
event_order <- function(x) {
  counts <- event_table(x, "event_order")$count
  events <- event_names(x)
  pairs <- expand.grid(
    second = events, first = events, row = seq_len(condition_count(x)), stringsAsFactors = FALSE
  )
  kept <- which(pairs$first != pairs$second)
  result_frame(x, pairs$row[kept], c(
    lapply(pairs[c("first", "second")], `[`, kept), shares_of(x, counts[kept])
  ))
}

max_events <- 32

# NULL, or the events' texts by name.
check_events <- function(model, events) {
  if (length(events) == 0) return(NULL)
  if (length(events) > max_events) {
    abort("limit", "{.arg events} has {length(events)} expressions; the limit is {max_events}.")
  }
  events <- check_phenotypes(if (is.list(events)) unlist(events) else events, "events")
  event_predicates(model, events)
  events
}

event_predicates <- function(model, events) {
  if (length(events) == 0) return(NULL)
  outputs <- model_outputs(model)
  remembered(
    "events", list(events, model$nodes, outputs),
    unname(lapply(events, parse_predicate, model = model, state_nodes = outputs))
  )
}

event_names <- function(x) {
  names(x$layout[["events"]])
}

event_table <- function(x, name) {
  if (is.null(event_names(check_result(x)))) {
    abort("collect", c(
      "No events were recorded.",
      'Give {.fn maboss_run} some, as in {.code events = c(death = "Apoptosis")}.'
    ))
  }
  result_table(x, name, "events")
}

# Of the trajectories that have each event by `max_time`: by event, then condition.
event_counts <- function(x) {
  count <- length(event_names(x))
  x$tables$event_order$count[diag(count) == 1]
}

window_ends <- function(x) {
  signif(x$layout$elapsed + seq_len(x$layout$window_count) * x$layout$time_tick, 15)
}
