# Where a candidate's cells are when a treatment begins: at rest, reached from all off.

max_rest_cells <- 4096

starts_at_rest <- function(model, facts, initial) {
  if (initial != "auto") return(initial == "rest")
  configurations <- Filter(function(source) {
    source$language %in% c("cfg", "option") && !isTRUE(source$is_default)
  }, model$sources)
  texts <- vapply(configurations, function(source) rawToChar(source$bytes), "")
  texts <- gsub("//[^\r\n]*|(?s)/[*].*?[*]/", "", texts, perl = TRUE, useBytes = TRUE)
  !any(grepl("[.]\\s*istate", texts, ignore.case = TRUE, useBytes = TRUE)) &&
    !any(has_initial_state(model, facts) & facts$can_change)
}

has_initial_state <- function(model, facts) {
  facts$initial != 0.5 | !is.na(facts$group) | facts$node %in% names(model$edits$initial)
}

# How long cells run untreated. First comes `settling`, at the model's own rates, which is enough
# for a signal to cross every node. If they then differ, their spread may depend on the fitted
# rates, so they go on at those for `mixing`.
rest_plan <- function(speeds, pace, last_time) {
  waits <- pmin(1 / speeds[speeds > 0], 1000 / pace)
  list(settling = sum(waits) / 2 + 40 * max(waits, 1 / pace), mixing = 4 * last_time)
}

# `model` from all off, with no dose or schedule. An input that has an initial state keeps it.
untreated_model <- function(model) {
  facts <- model_nodes(model)
  nodes <- facts$node[facts$can_change | !has_initial_state(model, facts)]
  model <- set_initial(model, structure(double(length(nodes)), names = nodes))
  model$edits$doses <- NULL
  set_schedule(model, lapply(attr(facts, "schedules"), function(schedule) numeric()))
}

# The packed states of cells at rest, as a raw matrix with a column for each of `candidates`. There
# is one cell in a column if all agree. A `rough` rest leaves out the mixing.
rest_states <- function(simulator, candidates, cells, seed, rough = FALSE) {
  design <- simulator$design
  count <- candidate_count(candidates)
  has_one_rule_set <- all(candidates$gates == candidates$gates[, 1])
  settling <- pick_candidates(candidates, if (has_one_rule_set) 1 else seq_len(count))
  run <- function(stage, candidates, columns, start = NULL) {
    edits <- with_candidate_columns(no_edits(candidate_count(candidates)), columns)
    result <- simulate_stage(
      simulator, simulator[[stage]], edits, cells, seed, "end_states", start = start,
      substream = match(stage, c("settling", "mixing"))
    )
    matrix(result$tables$end_states$bits, ncol = edits$count)
  }
  states <- run("settling", settling, gate_columns(design$gates, settling$gates, 1))
  first_cell <- seq_len(nrow(states) / cells)
  columns <- rep_len(seq_len(ncol(states)), count)
  do_agree <- all(states == states[rep(first_cell, cells), ])
  if (do_agree) return(states[first_cell, columns, drop = FALSE])
  if (rough || nrow(design$rates) == 0) return(states[, columns, drop = FALSE])
  start <- rest_start(design$model, states[, columns, drop = FALSE], 1)
  run("mixing", candidates, candidate_columns(design, candidates, 1), start)
}

# The `start` of start_run(), for `each` conditions of every column of `states`.
rest_start <- function(model, states, each) {
  differ <- !all(states == states[, 1])
  list(
    bits = c(states[, if (differ) rep(seq_len(ncol(states)), each = each) else 1]),
    count = nrow(states) / ceiling(length(model$nodes) / 8), differ_by_condition = differ,
    is_taken = rep(TRUE, length(model$nodes))
  )
}

# The distinct cells of one column of rest_states(): their packed `bits`, and their `counts`.
counted_rest <- function(model, states) {
  cells <- matrix(states, nrow = ceiling(length(model$nodes) / 8))
  keys <- row_keys(as.data.frame(t(cells)))
  firsts <- unique(keys)
  list(bits = cells[, firsts, drop = FALSE], counts = tabulate(match(keys, firsts)))
}

# `model`, starting from the cells of counted_rest().
with_rest <- function(model, rest) {
  nodes <- model$nodes
  on <- matrix(rawToBits(rest$bits) > 0, ncol = length(rest$counts))
  if (ncol(on) == 1) return(set_initial(model, structure(1 * on[seq_along(nodes)], names = nodes)))
  columns <- structure(lapply(seq_along(nodes), function(node) 1 * on[node, ]), names = nodes)
  set_joint_initial(model, list2DF(c(columns, list(prob = rest$counts))))
}
