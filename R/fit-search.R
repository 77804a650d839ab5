# Runs the searches for rules and for rates in turn, from several starts.

most_joint_rounds <- 2

# An environment with all that a search of the measurements needs; free its `simulator`. It keeps
# the `ends` of the starts so far, and the `current` candidate, for the case of an interrupt.
new_search <- function(design, measured, settings, meter) {
  rows <- measured$rows
  scorer <- new_scorer(rows, design$scale)
  gates <- design$gates
  has_courses <- length(unique(rows$time)) > 1
  list2env(list(
    design = design, scorer = scorer, edges = model_edges(design$model), seeds = 0,
    treatments = measured$edits$count, times = range(rows$time), restarts = settings$restarts,
    most_samples = settings$sample_count, rough_samples = if (has_courses) 64 else 16,
    moves = rule_moves(gates), is_large = length(gates$owner) * measured$edits$count > 5000,
    gate_keys = matrix(sample.int(2^30, 2 * length(gates$owner), replace = TRUE), ncol = 2),
    ends = list(), current = own_candidate(design),
    simulator = new_simulator(design, measured, settings$options, meter)
  ))
}

next_seed <- function(search) {
  search$seeds <- search$seeds + 1
  seed_of_substream(search$simulator$options$seed, search$seeds)
}

candidate_errors <- function(search, candidates, samples, seed = next_seed(search)) {
  probs <- simulate_candidates(search$simulator, candidates, samples, seed)
  colSums(squared_errors(search$scorer, probs, samples))
}

best_candidate <- function(search, candidates, samples) {
  pick_candidates(candidates, which.min(candidate_errors(search, candidates, samples)))
}

search_live_nodes <- function(search, candidate) {
  live_nodes(search$design, search$edges, candidate$gates[, 1], search$scorer$nodes)
}

# Enough samples to compare candidates like this one.
fine_samples <- function(search, candidate) {
  error <- candidate_errors(search, candidate, min(256, search$most_samples))
  samples_for(search$scorer, error, search$most_samples)
}

# The best candidate, with the `centre` of its rates' prior.
run_search <- function(search) {
  design <- search$design
  # A large search is patient in proportion, and too slow to repeat unasked.
  usual <- if (search$is_large) 1 else if (nrow(design$rates) > 0) 3 else 4
  starts <- seq_len(if (is.null(search$restarts)) usual else search$restarts)
  for (start in starts) search$ends[[start]] <- search_once(search, start)
  ends <- do.call(join_candidates, search$ends)
  samples <- fine_samples(search, search$ends[[1]])
  errors <- candidate_errors(search, ends, samples)
  inputs <- vapply(search$ends, FUN.VALUE = 0, function(end) {
    sum(gate_edges(design$gates, end$gates[, 1])$to %in% search_live_nodes(search, end))
  })
  price <- input_cost * residual_variance(search$scorer, min(errors), samples)
  best <- search$ends[[which.min(errors + price * inputs)]]
  centre <- best$centre
  if (nrow(best$gates) > 0) best <- tidy_rules(search, best, tidying_samples(search, best))
  if (nrow(design$rates) > 0) best <- descend_rates(search, best, centre, rough = FALSE)
  search$current <- c(pick_candidates(best, 1), centre = centre)
}

tidying_samples <- function(search, candidate) {
  min(fine_samples(search, candidate), 8 * search$rough_samples)
}

# The end of the search numbered `start`, with the `centre` of its rates' prior.
search_once <- function(search, start) {
  design <- search$design
  has_rules <- length(design$gates$nodes) > 0
  candidate <- if (has_rules) first_rules(search, start) else own_candidate(design)
  tidied <- function() tidy_rules(search, candidate, 2 * search$rough_samples)
  if (nrow(design$rates) == 0) return(c(tidied(), centre = 0))

  candidate$rates[] <- shift <- best_time_scale(search, candidate)
  centre <- if (design$fits_all_rates) shift else 0
  # Later starts are scattered on the slow side, where steps show in the data.
  if (start > 1) candidate$rates[] <- shift - abs(stats::rnorm(nrow(design$rates)))
  candidate <- descend_rates(search, candidate, centre, rough = TRUE)
  for (round in seq_len(has_rules * most_joint_rounds)) {
    changed <- tidied()
    if (identical(changed$gates, candidate$gates)) break
    candidate <- descend_rates(search, changed, centre, rough = TRUE)
  }
  c(candidate, centre = centre)
}

first_rules <- function(search, start) {
  candidate <- own_candidate(search$design)
  if (search$design$fits_all_rates) candidate$rates[] <- guessed_time_scale(search, start)
  # A greedy descent gets a large network most of the way at little cost, but always the same way.
  if (start == 1) candidate <- tidy_rules(search, candidate, search$rough_samples)
  evolve_rules(search, candidate)
}

# Before the rules are known, the error favours rates that blur every prediction. So rules are first
# sought at a pace that crosses a long pathway in time, and later at twice and at half that.
guessed_time_scale <- function(search, start) {
  paces <- 30 / rev(search$times) / search$design$pace
  log(min(max(1, paces[[1]]), paces[[2]])) + log(c(0.5, 1, 2)[[1 + start %% 3]])
}

# For each measurement, the `predicted` value and the `baseline` from a fit to the other folds.
cross_validate <- function(design, measured, folds, settings, meter) {
  predicted <- baseline <- double(length(folds))
  for (fold in unique(folds)) {
    is_left_out <- folds == fold
    search <- new_search(design, some_measurements(measured, !is_left_out), settings, meter)
    left_out <- some_measurements(measured, is_left_out)
    tested <- new_simulator(design, left_out, settings$options, meter)
    tryCatch(finally = lapply(list(search$simulator, tested), free_simulator), {
      best <- run_search(search)
      simulate <- function(simulator) {
        simulate_candidates(simulator, best, settings$sample_count, settings$options$seed)
      }
      scorer <- search$scorer
      readout <- match(measured$rows$node[is_left_out], scorer$nodes)
      scales <- readout_scales(scorer, simulate(search$simulator))
      predicted[is_left_out] <- scaled_probs(scales, readout, simulate(tested))
      baseline[is_left_out] <- replace(scorer$means[readout], is.na(readout), mean(scorer$value))
    })
  }
  list(predicted = predicted, baseline = baseline)
}
