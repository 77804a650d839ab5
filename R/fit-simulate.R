# Simulates many candidates under all treatments, as the conditions of one prepared simulation.

# The most runs that the times of one table may need.
max_time_grids <- 100
max_dosed_cells <- 2^20
# Shared clocks make differences between candidates far less noisy, which is worth some time. Beyond
# this many ticks in a trajectory, the engine chooses the faster method.
most_shared_ticks <- 2e4
# Limits on one call of the engine: conditions, and 128 MB of results or cells.
most_batch_conditions <- 2^16
most_batch_size <- 2^24

# An environment that holds prepared simulations, until free_simulator(). `meter` is from
# new_meter(). A stage is a `model`, with its times, its `simulation` and a `method`.
new_simulator <- function(design, measured, options, meter) {
  simulator <- list2env(list(
    design = design, measured = measured, options = options, meter = meter,
    resources = device_resources(options$backend, options$threads),
    has_doses = length(c(measured$edits$dose, design$model$edits$doses)) > 0
  ))
  rows <- measured$rows
  model <- set_outputs(with_gate_switches(design$model, design$gates), unique(rows$node))
  stage <- function(model, max_time, time_tick = max_time) {
    settings <- c(max_time = max_time, time_tick = time_tick, use_mtrandgen = 0)
    model <- edit_numbers(model, "config", settings)
    is_stiff <- design$total_rate * max_time > most_shared_ticks
    method <- if (is_stiff) "auto" else "uniformisation"
    list(model = model, simulation = new_simulation(model), method = method)
  }
  outputs <- intersect(model$nodes, rows$node)
  series <- match(rows$node, outputs) - 1 + length(outputs) * (rows$treatment - 1)
  simulator$grids <- lapply(time_grids(unique(rows$time)), function(grid) {
    own <- which(rows$time %in% grid$times)
    # Time 0 is an instant too short for any flip.
    tick <- if (grid$tick > 0) grid$tick else 1e-30
    windows <- pmax(1, round(rows$time[own] / tick))
    c(
      stage(model, max(windows) * tick, tick),
      list(rows = own, windows = windows, series = series[own])
    )
  })
  if (!is.null(design$rest)) {
    untreated <- untreated_model(model)
    simulator$settling <- stage(untreated, design$rest$settling)
    simulator$mixing <- stage(untreated, design$rest$mixing)
  }
  windows <- max(vapply(simulator$grids, function(grid) max(grid$windows), 0))
  simulator$results_each <- max(windows * length(outputs), nrow(rows) / measured$edits$count)
  simulator
}

simulator_stages <- function(simulator) {
  c(simulator$grids, Filter(length, list(simulator$settling, simulator$mixing)))
}

stop_simulator <- function(simulator) {
  for (stage in simulator_stages(simulator)) .Call(C_simulation_stop, stage$simulation$handle)
}

free_simulator <- function(simulator) {
  for (stage in simulator_stages(simulator)) free_simulation(stage$simulation)
}

# Counts the calls of the engine and their time, and shows the count in the `frame` of its caller.
new_meter <- function(label, frame = parent.frame()) {
  show <- progress_shower(label, "generations", frame)
  list2env(list(calls = 0, seconds = c(wall = 0, cpu = 0), show = show))
}

# On a busy machine, only CPU time tells where the work goes.
clocks <- function() {
  times <- proc.time()
  c(wall = times[[3]], cpu = times[[1]] + times[[2]])
}

# The engine takes snapshots at multiples of one tick. This splits `times` into as few such grids
# as it can, each with its `tick` and `times`, without giving one far more windows than times.
time_grids <- function(times) {
  grids <- if (0 %in% times) list(list(tick = 0, times = 0))
  times <- sort(times[times > 0])
  most <- max(64, 2 * length(times))
  while (length(times) > 0) {
    on_grid <- function(tick) {
      steps <- times / tick
      abs(steps - round(steps)) <= 1e-9 * steps & steps <= most + 0.5
    }
    ticks <- times[[1]] / 1:64
    tick <- ticks[[which.max(vapply(ticks, function(tick) sum(on_grid(tick)), 0))]]
    grids <- c(grids, list(list(tick = tick, times = times[on_grid(tick)])))
    times <- times[!on_grid(tick)]
    if (length(grids) > max_time_grids) {
      abort("limit", c(
        "The data have too many irregular times, which each need a simulation of their own.",
        "Round them, as to the nearest minute."
      ))
    }
  }
  grids
}

# The probability of each measurement's node at its time, with a column for each of `candidates`.
# All share the random numbers of `seed`, and their rest those of `rest_seed`.
simulate_candidates <- function(simulator, candidates, samples, seed, rough = FALSE,
                                rest_seed = seed, cells = min(samples, max_rest_cells)) {
  design <- simulator$design
  treatments <- simulator$measured$edits$count
  state_bytes <- if (is.null(design$rest)) 0 else ceiling(length(design$model$nodes) / 8)
  # The engine treats a start state, and not a trajectory, with a dose. So each needs its own.
  starts <- if (simulator$has_doses) min(samples, max_dosed_cells) else cells
  size <- max(simulator$results_each, starts * state_bytes / 8)
  conditions <- min(most_batch_conditions, most_batch_size / size)
  batches <- blocks_of(candidate_count(candidates), max(1, conditions %/% treatments))
  parts <- lapply(batches, function(columns) {
    batch <- if (length(batches) > 1) pick_candidates(candidates, columns) else candidates
    start <- if (!is.null(design$rest)) {
      states <- rest_states(simulator, batch, cells, rest_seed, rough)
      bytes <- seq_len(nrow(states))
      if (simulator$has_doses) bytes <- rep_len(bytes, starts * state_bytes)
      rest_start(design$model, states[bytes, , drop = FALSE], treatments)
    }
    simulate_batch(simulator, batch, samples, seed, start)
  })
  meter <- simulator$meter
  meter$calls <- meter$calls + 1
  meter$show(meter$calls)
  if (length(parts) == 1) parts[[1]] else do.call(cbind, parts)
}

simulate_batch <- function(simulator, candidates, samples, seed, start) {
  count <- candidate_count(candidates)
  treatments <- simulator$measured$edits
  edits <- with_candidate_columns(
    repeated_edits(treatments, count),
    candidate_columns(simulator$design, candidates, treatments$count)
  )
  parts <- lapply(simulator$grids, function(grid) {
    result <- simulate_stage(
      simulator, grid, edits, samples, seed, "nodes", start = start, snapshots = TRUE
    )
    probs <- result$tables$nodes$prob
    dim(probs) <- c(length(probs) / count, count)
    probs[grid$windows + result$layout$window_count * grid$series, , drop = FALSE]
  })
  if (length(parts) == 1) return(parts[[1]])
  do.call(rbind, parts)[order(unlist(lapply(simulator$grids, `[[`, "rows"))), , drop = FALSE]
}

# Gillespie's method takes what shared clocks refuse.
simulate_stage <- function(simulator, stage, edits, samples, seed, collect, ...) {
  force(list(edits, ...))
  began <- clocks()
  model <- stage$model
  model$edits$config[["sample_count"]] <- samples
  run <- function(method) {
    running <- start_run(
      stage$simulation, model, list(seed = seed), collect, list(edits = edits), method = method,
      resources = simulator$resources, ...
    )
    while (!is.null(poll_run(running, waits = TRUE))) simulator$meter$show(simulator$meter$calls)
    finish_run(running)
  }
  result <- tryCatch(
    run(stage$method),
    mabossgpu_error_method = function(error) run("gillespie")
  )
  meter <- simulator$meter
  meter$seconds <- meter$seconds + clocks() - began
  if (!identical(meter$device$backend, "gpu")) meter$device <- result$info[c("backend", "device")]
  result
}

no_edits <- function(count) {
  list(count = count, held_row = integer(), held_node = integer(), held_on = logical())
}

# The conditions of `edits`, `count` times over.
repeated_edits <- function(edits, count) {
  shifts <- rep((seq_len(count) - 1L) * edits$count, each = length(edits$held_row))
  c(
    list(
      count = edits$count * count, held_row = as.integer(edits$held_row + shifts),
      held_node = rep(edits$held_node, count), held_on = rep(edits$held_on, count)
    ),
    lapply(edits[names(edits) %in% edit_suffixes], lapply, rep.int, count)
  )
}

# A treatment's factor multiplies a candidate's, and its value of a variable replaces a candidate's.
with_candidate_columns <- function(edits, columns) {
  for (suffix in names(columns)) {
    own <- columns[[suffix]]
    given <- as.list(edits[[suffix]])
    for (target in intersect(names(own), names(given))) {
      own[[target]] <- cross_cells(own[[target]], given[[target]], paste0(target, ".", suffix))
    }
    edits[[suffix]] <- c(given[!names(given) %in% names(own)], own)
  }
  edits
}

# The columns `value`, `up` and `down` that give each of `candidates` `each` conditions.
candidate_columns <- function(design, candidates, each) {
  rates <- design$rates
  columns <- repeated_rows(rates$value * exp(candidates$rates), rates$target, each)
  columns <- split(columns, factor(rates$suffix, c("value", factor_suffixes)))
  columns$value <- c(columns$value, gate_columns(design$gates, candidates$gates, each)$value)
  columns
}

# Candidates tend to agree on most gates, whose columns can then be shared or left out.
gate_columns <- function(gates, chosen, each) {
  counts <- .rowSums(chosen, nrow(chosen), ncol(chosen))
  varies <- counts > 0 & counts < ncol(chosen)
  is_changed <- !varies & (counts > 0) != gates$own
  constants <- list(double(ncol(chosen) * each), rep(1, ncol(chosen) * each))
  list(value = c(
    structure(constants[1 + (counts[is_changed] > 0)], names = gates$variables[is_changed]),
    repeated_rows(1 * chosen[varies, , drop = FALSE], gates$variables[varies], each)
  ))
}

# The rows of a matrix as a named list, with each number `each` times.
repeated_rows <- function(values, names, each) {
  if (length(names) == 0) return(list())
  rows <- split.default(values, as_groups(seq_along(names)))
  names(rows) <- names
  if (each == 1) rows else lapply(rows, rep.int, rep.int(each, ncol(values)))
}
