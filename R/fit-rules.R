# The search for rules: an evolution strategy that roams, then a greedy descent that tidies up.
# `search` is from new_search(), and the rates stay as they are.

parent_count <- 12
specialist_count <- 6
generations_per_seed <- 5
# What an input costs, as a share of one measurement's variance. It settles ties, and little else.
input_cost <- 0.5

# A (mu + lambda) strategy, from `start` and random rules. A few generations share a seed, so that
# parents keep their errors. It ends once about 12 children for each gate have brought no progress.
evolve_rules <- function(search, start) {
  gates <- search$design$gates
  samples <- search$rough_samples
  block_size <- 1024 # shared clocks take no longer for these than for a few
  child_count <- min(100, max(20, block_size %/% search$treatments))
  patience <- max(2, ceiling(12 * length(gates$owner) / child_count / generations_per_seed))
  errors_of <- function(chosen, seed) {
    candidates <- candidate_variants(start, "gates", chosen)
    probs <- simulate_candidates(search$simulator, candidates, samples, seed, rough = TRUE)
    squared_errors(search$scorer, probs, samples)
  }
  copies <- start$gates[, rep(1, child_count - 1), drop = FALSE]
  parents <- cbind(start$gates, mutated_rules(search, copies, length(gates$nodes) / 4))
  record <- Inf
  for (round in seq_len(20 * patience)) {
    seed <- next_seed(search)
    errors <- errors_of(parents, seed)
    # Progress is judged on a new seed, since a lucky child would set a record that nothing beats.
    level <- min(colSums(errors))
    idle <- if (level < record - residual_variance(search$scorer, level, samples)) 0 else idle + 1
    record <- min(record, level)
    if (idle >= patience) break
    for (generation in seq_len(generations_per_seed)) {
      children <- mutated_rules(search, crossed_rules(gates, parents, child_count), 0.7)
      errors <- cbind(errors_of(children, seed), errors)
      chosen <- cbind(children, parents)
      kept <- survivors(errors, colSums(chosen != parents[, 1]))
      parents <- chosen[, kept, drop = FALSE]
      errors <- errors[, kept, drop = FALSE]
    }
    search$current <- candidate_variants(start, "gates", parents[, 1, drop = FALSE])
  }
  best_candidate(search, candidate_variants(start, "gates", parents), 4 * samples)
}

# The numbers of the next parents, the best first, from the `errors` by read-out and candidate.
#
# Of candidates with equal errors, only the one at the greatest `distance` from the last best
# counts, so rules drift where they have no effect yet. Specialists, which beat the best on one
# read-out, survive too: a new pathway often spoils other read-outs until their rules have followed.
survivors <- function(errors, distances) {
  totals <- signif(colSums(errors), 9)
  ranks <- order(totals, -distances)
  ranks <- ranks[!duplicated(totals[ranks])]
  specialists <- max.col(-errors - 0.02 * rep(totals, each = nrow(errors)), "first")
  gains <- errors[, ranks[[1]]] - errors[cbind(seq_along(specialists), specialists)]
  specialists <- unique(specialists[order(-gains)[seq_len(sum(gains > 0))]])
  specialists <- specialists[seq_along(specialists) <= specialist_count]
  ranks <- unique(c(ranks[[1]], specialists, ranks))
  ranks[seq_along(ranks) <= parent_count]
}

# Each child takes each node's rule from one of two parents. The first parents are the likeliest.
crossed_rules <- function(gates, parents, count) {
  pick <- function() parents[, ceiling(ncol(parents) * stats::runif(count)^2), drop = FALSE]
  coins <- matrix(stats::runif(length(gates$nodes) * count) < 0.5, ncol = count)
  is_second <- coins[gates$owner, , drop = FALSE]
  (pick() & !is_second) | (pick() & is_second)
}

# Makes a Poisson number of random moves in each column of `chosen`.
mutated_rules <- function(search, chosen, mean) {
  count <- nrow(chosen)
  rounds <- stats::rpois(ncol(chosen), mean) + (stats::runif(ncol(chosen)) < 0.8)
  for (round in seq_len(max(rounds))) {
    columns <- which(rounds >= round)
    gate <- sample.int(count, length(columns), replace = TRUE, prob = search$gate_weights)
    is_chosen <- chosen[gate + (columns - 1L) * count]
    block <- ifelse(stats::runif(length(columns)) < 0.3, 2L, is_chosen)
    chosen <- with_moves(chosen, search$moves, gate + block * count, columns)
  }
  chosen
}

# The distinct rule sets one move away from `candidate`, in nodes that reach a read-out, and the
# `owner` of each move.
neighbour_rules <- function(search, candidate) {
  gates <- search$design$gates
  chosen <- candidate$gates[, 1]
  moves <- search$moves
  picks <- which(gates$nodes[moves$owner] %in% search_live_nodes(search, candidate))
  moved <- with_moves(candidate$gates[, rep(1, length(picks)), drop = FALSE], moves, picks)
  keys <- crossprod(search$gate_keys, cbind(chosen, moved))
  is_new <- !duplicated(complex(real = keys[1, ], imaginary = keys[2, ]))[-1]
  c(
    candidate_variants(candidate, "gates", moved[, is_new, drop = FALSE]),
    list(owner = moves$owner[picks][is_new])
  )
}

# Descends on the error plus the cost of the inputs, until no move helps. Each step tries the best
# move of every node, and then ever more of those together.
tidy_rules <- function(search, candidate, samples) {
  gates <- search$design$gates
  sizes <- lengths(gates$literals)
  seed <- next_seed(search)
  error_of <- function(candidates) candidate_errors(search, candidates, samples, seed)
  error <- error_of(candidate)
  price <- input_cost * residual_variance(search$scorer, error, samples)
  # Between rules of one size, the model's own wins.
  cost_of <- function(candidates, errors = error_of(candidates)) {
    errors + price * c(crossprod(sizes - 0.01 * gates$own, candidates$gates))
  }
  cost <- cost_of(candidate, error)
  repeat {
    neighbours <- neighbour_rules(search, candidate)
    if (length(neighbours$owner) == 0) break
    costs <- cost_of(neighbours)
    better <- utils::head(order(costs), sum(costs < cost - 1e-6 * price))
    better <- better[!duplicated(neighbours$owner[better])]
    if (length(better) == 0) break
    merged <- neighbours$gates[, better, drop = FALSE]
    for (i in seq_along(better)[-1]) {
      is_other <- gates$owner != neighbours$owner[[better[[i]]]]
      merged[is_other, i] <- merged[is_other, i - 1]
    }
    merged <- candidate_variants(candidate, "gates", merged)
    costs <- c(costs[[better[[1]]]], cost_of(merged)[-1])
    search$current <- candidate <- pick_candidates(merged, which.min(costs))
    cost <- min(costs)
  }
  with_idle_nodes_restored(search, candidate)
}

# The data say nothing of a node that reaches no read-out, so it keeps its own rule.
with_idle_nodes_restored <- function(search, candidate) {
  gates <- search$design$gates
  is_idle <- !gates$nodes[gates$owner] %in% search_live_nodes(search, candidate)
  candidate$gates[is_idle, 1] <- gates$own[is_idle]
  candidate
}
