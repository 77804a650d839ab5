# Whether candidates force a target: a screen, and then proofs. A `task` has the user's `job`, the
# `rules` with the target, and the `solver`. Candidates are the columns of a matrix of `codes`.

cells_at_once <- 2^20

# Each round simulates more cells of the candidates that are left.
screen_samples <- c(2, 8, 32, 128)

are_forcing <- function(task, codes) {
  forces <- by_blocks(task, codes, 1, "Screening", function(edits) {
    percolated_target(task$rules, start_space(task$rules), edits) %in% TRUE
  })
  pending <- which(!forces)
  job <- task$job
  is_varied <- !task$rules$is_input
  job$model <- set_initial(job$model, even_probs(job$model)[is_varied])
  for (round in seq_along(screen_samples)) {
    samples <- screen_samples[[round]]
    job$model <- set_config(job$model, sample_count = samples)
    job$options$seed <- round
    survives <- function(edits) {
      colSums(matrix(cell_spaces(job, task$rules, edits, TRUE)$target %in% FALSE, samples)) == 0
    }
    left <- codes[, pending, drop = FALSE]
    pending <- pending[by_blocks(task, left, samples, "Screening", survives)]
  }
  forces[pending] <- prove_forcing(task, candidate_edits(task, codes[, pending, drop = FALSE]))
  forces
}

candidate_edits <- function(task, codes) {
  with_implied_mutations(task$job$model, code_mutations(codes))
}

# Joins the values of `work(edits)` for blocks of candidates that each have `samples` cells.
by_blocks <- function(task, codes, samples, label, work) {
  cells <- min(cells_at_once, memory_limit() / (64 + length(task$rules$nodes)))
  show <- progress_shower(label)
  values <- lapply(blocks_of(ncol(codes), max(1, cells %/% samples)), function(columns) {
    show(columns[[1]] / ncol(codes))
    work(candidate_edits(task, codes[, columns, drop = FALSE]))
  })
  c(logical(), unlist(values))
}

# The trap space of all states whose inputs have allowed values.
start_space <- function(rules) {
  pack_spaces(replace(rules$initial$values, !rules$is_input, NA))
}

# For each row of `edits`, the target's value in what is left of one trap `space`, or NA.
percolated_target <- function(rules, space, edits) {
  spaces <- lapply(space, rep, edits$count)
  move_spaces(rules, spaces, percolates = TRUE, edits = edits, rows = seq_len(edits$count))$target
}

# The smallest trap space round each simulated cell of each row of `edits`, as from move_spaces().
cell_spaces <- function(job, rules, edits, percolates = FALSE) {
  run <- run_engine(
    job$model, job$options, job$collect,
    conditions = list(edits = edits), method = "auto", shows_progress = FALSE
  )
  cells <- states_as_spaces(result_table(run, "end_states", "end_states")$bits)
  rows <- rep(seq_len(edits$count), each = run$layout$sample_count)
  move_spaces(rules, cells, closes = TRUE, percolates = percolates, edits = edits, rows = rows)
}

# Counterexample-guided refinement. The solver proposes a trap space in which the target can be
# false. A minimal one inside it refutes the candidate, or else is ruled out with all like it.
prove_forcing <- function(task, edits) {
  rules <- task$rules
  nodes <- rules$nodes
  forces <- rep(TRUE, edits$count)
  pending <- seq_len(edits$count)
  ruled_out <- list(on = raw(), free = raw(), row = integer())
  while (length(pending) > 0) {
    proposed <- ask_solver(task$solver, rules, slice_edits(edits, pending), function(rows, ...) {
      counterexample_rules(rules, ruled_out, pending[rows], ...)
    })
    pending <- pending[proposed$query]
    is_false <- move_spaces(rules, proposed, edits = edits, rows = pending)$target %in% FALSE
    forces[pending[is_false]] <- FALSE
    pending <- pending[!is_false]

    undecided <- select_spaces(proposed, nodes, which(!is_false))
    minimal <- minimal_spaces_within(task$solver, rules, undecided)
    is_true <- move_spaces(rules, minimal, edits = edits, rows = pending)$target %in% TRUE
    forces[pending[!is_true]] <- FALSE
    pending <- pending[is_true]

    widened <- widen_spaces(rules, select_spaces(minimal, nodes, which(is_true)), edits, pending)
    ruled_out <- c(join_spaces(list(ruled_out, widened)), list(row = c(ruled_out$row, pending)))
  }
  forces
}

# A minimal trap space that meets another trap space lies inside it. So a counterexample meets none
# of those that are `ruled_out` for its row. `chosen` has an atom for each of `rows`.
counterexample_rules <- function(rules, ruled_out, rows, atoms, chosen, first) {
  own <- which(ruled_out$row %in% rows)
  values <- unpack_spaces(select_spaces(ruled_out, rules$nodes, own), rules$nodes)
  by <- chosen[match(ruled_out$row[own], rows)]
  bodies <- vapply(seq_along(own), function(i) {
    fixed <- which(!is.na(values[i, ]))
    asp_list(c(by[[i]], atoms$off[fixed] - values[i, fixed]))
  }, "")
  can_be_false <- bitwXor(rules$roots[[length(rules$roots)]], 1L) + 1L
  c(input_rules(rules, atoms, first), asp_rules(NULL, -can_be_false), sprintf("1 0 0 0 %s", bodies))
}

# Frees one node after another, inputs first, for as long as what is left of each trap space after
# percolation has the target true throughout.
widen_spaces <- function(rules, spaces, edits, rows) {
  if (length(rows) == 0) return(spaces)
  width <- ceiling(length(rules$nodes) / 8)
  for (node in order(!rules$is_input)) {
    bit <- pack_states(rbind(seq_along(rules$nodes) == node))
    if (all(as.logical((spaces$free & bit)[as.logical(bit)]))) next
    freed <- list(on = spaces$on & !bit, free = spaces$free | bit)
    closed <- move_spaces(rules, freed, closes = TRUE, edits = edits, rows = rows)
    target <- move_spaces(rules, closed, percolates = TRUE, edits = edits, rows = rows)$target
    is_taken <- rep(target %in% TRUE, each = width)
    for (part in c("on", "free")) spaces[[part]][is_taken] <- closed[[part]][is_taken]
  }
  spaces
}

# For each candidate, how many of the job's cells end in no minimal trap space.
unsettled_counts <- function(task, codes) {
  samples <- edited_sample_count(task$job$model)
  by_blocks(task, codes, samples, "Sampling", function(edits) {
    colSums(matrix(!are_minimal(task, cell_spaces(task$job, task$rules, edits)), samples))
  })
}

# Whether each of the trap spaces, of any mutants, is minimal. If it does not percolate, that
# depends only on its core.
are_minimal <- function(task, spaces) {
  rules <- task$rules
  nodes <- rules$nodes
  first <- first_equal_spaces(spaces, nodes)
  rows <- which(first == seq_along(first))
  rows <- rows[is_percolated(rules, select_spaces(spaces, nodes, rows))]
  kinds <- rows[find_cores(task$job$model, rules, select_spaces(spaces, nodes, rows))$first]
  asked <- select_spaces(spaces, nodes, unique(kinds))
  minimal <- minimal_spaces_within(task$solver, rules, asked)
  is_minimal <- on_counts(asked$free & !minimal$free, nodes) == 0
  first %in% rows[is_minimal[match(kinds, unique(kinds))]]
}
