# The one way into the C engine's simulations, for runs and for all that is built on them.

# The checked arguments that every kind of run takes.
run_options <- function(seed, backend, threads) {
  list(
    seed = if (is.null(seed)) draw_seed() else check_number(seed, -2^53, 2^53, whole = TRUE),
    backend = check_choice(backend, engine_backends),
    threads = if (!is.null(threads)) check_number(threads, 1, 4096, whole = TRUE)
  )
}

draw_seed <- function() {
  as.double(sample.int(.Machine$integer.max, 1))
}

# Simulates `model` and gives a result, as R/result.R describes it. `...` go to start_run().
run_engine <- function(model, options, collect, ..., shows_progress = TRUE) {
  simulation <- take_simulation(model)
  on.exit(keep_simulation(simulation))
  run <- start_run(simulation, model, options, collect, ...)
  show <- progress_shower("Simulating")
  while (!is.null(done <- poll_run(run, waits = TRUE))) {
    if (shows_progress) show(done)
  }
  finish_run(run)
}

# Begins a run of `model` in the background, on its prepared `simulation` (R/simulation.R).
#
#   options     from run_options()
#   collect     the names that users give, and "final_batches"; the engine ignores the unknown
#   conditions  NULL for a run. For a screen, `labels` and `edits` as from read_conditions(), and
#               optionally `first_row`, the number by which messages call its first row
#   start       NULL, or whole states to start from: `bits` (packed), `count` (for each condition),
#               `differ_by_condition`, and `is_taken`, which says for each node whether it starts
#               from them. Trajectory i takes state i %% count; a condition's istate overrides it.
#               An optional `dose_seed`, from the earlier layout, keeps the same cells treated
#   substream   0 to 2^24 - 1; each has independent random numbers, but the same doses
#   elapsed     the time at which a continuation begins; the schedule is shifted by it
#   method      one of `engine_methods`
#   snapshots   whether the table `nodes` holds the instant at which each window ends, in place of
#               the window's mean. Collect no other time course with it
#   events      from check_events(), if `collect` has "events"
#   is_scored   whether the table `nodes` comes with its `window_batches`
#   only_checks refuses what a run would refuse beforehand, and gives only the name of its method
start_run <- function(simulation, model, options, collect, conditions = NULL, start = NULL,
                      substream = 0, elapsed = 0, method = "gillespie", last_window_only = FALSE,
                      snapshots = FALSE, events = NULL, is_scored = FALSE, only_checks = FALSE,
                      resources = device_resources(options$backend, options$threads)) {
  request <- list(
    collect = c(collect, if (snapshots) "snapshots", if (is_scored) "window_batches"),
    events = event_predicates(model, events),
    sample_count = edited_sample_count(model), seed = options$seed,
    dose_seed = if (is.null(start$dose_seed)) options$seed else start$dose_seed,
    substream = substream, elapsed = elapsed, last_window_only = last_window_only,
    only_checks = only_checks, trace_count = traced_count(model, collect),
    edits = engine_edits(model, conditions), start = start, method = method
  )
  .Call(C_simulation_start, simulation$handle, c(request, resources))
  list(
    handle = simulation$handle, model = model, labels = conditions$labels, request = request,
    resources = resources, collect = collect, events = events
  )
}

# The share that is done, or NULL once the run has ended. It `waits` for at most 0.1 s.
poll_run <- function(run, waits) {
  .Call(C_simulation_poll, run$handle, waits)
}

# The result of a run that has ended, or its error.
finish_run <- function(run) {
  outcome <- .Call(C_simulation_outcome, run$handle)
  request <- run$request
  if (request$only_checks) return(outcome$method)
  info <- c(device_info(outcome[["gpu"]], run$resources), list(
    method = outcome$method, seed = request$seed, sample_count = outcome$layout$sample_count,
    steps = if (outcome$method == "gillespie") outcome$steps else NA_real_,
    seconds = structure(outcome$seconds, names = c("prepare", "compile", "simulate", "summarise")),
    gpu_bytes = outcome$gpu_bytes, generator = generators[[1 + outcome$uses_twister]]
  ))
  layout <- c(outcome$layout, leg = request$substream, request[c("elapsed", "dose_seed")])
  layout$events <- run$events
  new_result(run$model, run$labels, run$collect, layout, info, outcome$tables)
}

engine_edits <- function(model, conditions) {
  if (is.null(conditions)) return(NULL)
  edits <- with_implied_mutations(model, conditions$edits)
  for (suffix in c("istate", "dose", "up", "down")) {
    edits[[suffix]] <- as.list(edits[[suffix]])
    edits[[paste0(suffix, "_nodes")]] <- match(names(edits[[suffix]]), model$nodes)
  }
  c(edits, list(first_row = max(1, conditions$first_row)))
}
