# The search for rules: an evolution strategy that roams, then a greedy descent that tidies up.
# `search` is from new_search(), and the rates stay as they are.
#
# No optimiser in Debian's R packages serves. DEoptim, DEoptimR and rgenoud call their objective for
# one candidate at a time, and know nothing of rules or of each read-out's error.

parent_count <- 12
specialist_count <- 6
generations_per_seed <- 5
# A mutation that aims at a read-out is this much less likely for each edge further upstream.
aim_decay <- 0.6
mutation_mean <- 1.2
# What a round without progress adds to the weight of the worst measurement, and what stays of that.
stress_step <- 3
stress_decay <- 0.97
# What an input costs, as a share of one measurement's variance. It settles ties, and little else.
input_cost <- 0.5

# A (mu + lambda) strategy, from `start` and random rules. A few generations share a seed, so that
# parents keep their errors. It ends once enough children for each gate have brought no progress.
#
# While it is stuck, the measurements that it misses gain weight, until giving up others for them
# pays (Morris's breakout method). The `best` under the true weights is kept aside.
evolve_rules <- function(search, start) {
  gates <- search$design$gates
  samples <- search$rough_samples
  block_size <- 1024 # shared clocks take no longer for these than for a few
  child_count <- min(100, max(20, block_size %/% search$treatments))
  futile_children <- length(gates$owner) * if (search$is_large) 18 else 12
  patience <- max(2, ceiling(futile_children / child_count / generations_per_seed))
  simulate <- function(chosen, seed) {
    candidates <- candidate_variants(start, "gates", chosen)
    simulate_candidates(search$simulator, candidates, samples, seed, rough = TRUE)
  }
  bounds <- aim_bounds(search)
  parents <- start$gates[, rep(1, child_count), drop = FALSE]
  columns <- rep(seq_len(child_count)[-1], ceiling(length(gates$nodes) / 4))
  aims <- sample.int(length(search$scorer$nodes), length(columns), replace = TRUE)
  parents <- mutated_rules(search, parents, columns, aimed_gates(search, bounds, aims))
  record <- Inf
  best <- NULL
  stress <- 0
  for (round in seq_len(20 * patience)) {
    seed <- next_seed(search)
    parents <- cbind(parents, best)
    probs <- simulate(parents, seed)
    # Progress is judged on a new seed, since a lucky child would set a record that nothing beats.
    totals <- colSums(squared_errors(search$scorer, probs, samples))
    level <- min(totals)
    best <- parents[, which.min(totals), drop = FALSE]
    search$current <- candidate_variants(start, "gates", best)
    idle <- if (level < record - residual_variance(search$scorer, level, samples)) 0 else idle + 1
    record <- min(record, level)
    if (idle >= patience) break
    missed <- misfits(search$scorer, probs[, 1, drop = FALSE])
    stress <- stress_decay * stress + (idle > 0) * stress_step * missed
    scorer <- with_weights(search$scorer, search$scorer$weight * (1 + stress))
    errors <- squared_errors(scorer, probs, samples)
    for (generation in seq_len(generations_per_seed)) {
      children <- bred_rules(search, bounds, parents, errors, child_count)
      errors <- cbind(squared_errors(scorer, simulate(children, seed), samples), errors)
      chosen <- cbind(children, parents)
      kept <- survivors(errors, colSums(chosen != parents[, 1]))
      parents <- chosen[, kept, drop = FALSE]
      errors <- errors[, kept, drop = FALSE]
    }
  }
  best_candidate(search, candidate_variants(start, "gates", cbind(best, parents)), 4 * samples)
}

# Each measurement's squared residual under one column of `probs`, as a share of the largest.
misfits <- function(scorer, probs) {
  squares <- c(weighted_residuals(scorer, probs))^2
  squares / max(squares, 1e-300)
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

# Each child takes each node's rule from one of two parents, of which the first are the likeliest.
# Its mutations all aim at one read-out that those fit badly, since a pathway may need several
# changes before any shows.
bred_rules <- function(search, bounds, parents, errors, count) {
  gates <- search$design$gates
  pick <- function() ceiling(ncol(parents) * stats::runif(count)^2)
  first <- pick()
  second <- pick()
  coins <- matrix(stats::runif(length(gates$nodes) * count) < 0.5, ncol = count)
  is_second <- coins[gates$owner, , drop = FALSE]
  children <- parents[, first, drop = FALSE]
  children[is_second] <- parents[, second][is_second]
  # The exponential race draws each read-out in proportion to its error.
  blame <- t(errors[, first, drop = FALSE] + errors[, second, drop = FALSE])
  aims <- max.col(blame / stats::rexp(length(blame)), "first")
  columns <- rep(seq_len(count), stats::rpois(count, mutation_mean) + (stats::runif(count) < 0.8))
  mutated_rules(search, children, columns, aimed_gates(search, bounds, aims[columns]))
}

# The cumulative probabilities of the gates, for one read-out after another. Those of the read-out
# numbered i run from i - 1 to i. Every gate keeps a small chance, so that idle rules drift.
aim_bounds <- function(search) {
  gates <- search$design$gates
  nodes <- search$design$model$nodes
  counts <- tabulate(gates$owner)[gates$owner]
  sizes <- log(0.1 + counts) / counts / lengths(gates$literals)
  places <- match(gates$nodes, nodes)[gates$owner]
  cumsum(vapply(search$scorer$nodes, FUN.VALUE = sizes, function(readout) {
    steps <- node_steps(nodes, search$edges, readout, "upstream")[places]
    weights <- sizes * ifelse(is.na(steps), 0.01, pmax(aim_decay^steps, 0.01))
    weights / sum(weights)
  }))
}

# A random gate for each of the read-outs numbered `aims`.
aimed_gates <- function(search, bounds, aims) {
  findInterval(aims - stats::runif(length(aims)), bounds) %% length(search$design$gates$owner) + 1L
}

# Adds, removes or singles out each of `gates`, in its one of the `columns` of `chosen`.
mutated_rules <- function(search, chosen, columns, gates) {
  count <- nrow(chosen)
  is_alone <- stats::runif(length(gates)) < 0.3
  rules <- search$design$gates$owner[gates] + count * columns
  # Moves in one rule take turns, and all others are made at once.
  left <- seq_along(gates)
  while (length(left) > 0) {
    waits <- duplicated(rules[left])
    now <- left[!waits]
    block <- replace(chosen[gates[now] + (columns[now] - 1L) * count], is_alone[now], 2L)
    chosen <- with_moves(chosen, search$moves, gates[now] + block * count, columns[now])
    left <- left[waits]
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
