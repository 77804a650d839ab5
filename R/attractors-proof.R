# Attractors by the state graphs of cores (src/circuit/residual.h): inside the minimal trap spaces,
# and round the cells that entered none. R/trap-rules.R describes their `sets`.

# A core's graph is small, so it is not worth a wait for a GPU.
new_prover <- function(model, rules, max_states, options) {
  max_states <- check_number(max_states, 1, max_graph_states, whole = TRUE)
  scheduled <- unique(model_facts(model)$schedule$node)
  cleared <- structure(rep(list(double()), length(scheduled)), names = scheduled)
  list(
    model = set_schedule(model, cleared), rules = rules, max_states = max_states,
    backend = if (options$backend == "gpu") "auto" else options$backend, threads = options$threads
  )
}

# The attractors that the `core` of one trap space reaches from the packed state `start`, or from
# all its states: the `count` of each one's states, and those `states`, with all other nodes off.
core_attractors <- function(prover, space, core, start = NULL, max_states = prover$max_states) {
  model <- prover$model
  nodes <- model$nodes
  values_of <- function(bits) unpack_states(bits, nodes)[1, ]
  is_core <- values_of(core)
  probs <- if (is.null(start)) even_probs(model) else 1 * values_of(start)
  model <- edit_numbers(set_initial(model, probs), "held", 1 * values_of(space$on)[!is_core])
  recipe <- graph_recipe(model, max_states, prover$backend, prover$threads)
  with_passing_graphs({
    found <- find_attractors(recipe)
    states <- graph_states(recipe, found$members)$bits
    list(count = found$size, states = states & core)
  })
}

# Initial probabilities that give all valid states the same.
even_probs <- function(model) {
  levels <- model_levels(model)
  probs <- if (is.null(levels)) 0.5 else 1 - levels$level / (levels$top + 1)
  structure(rep_len(probs, length(model$nodes)), names = model$nodes)
}

# The `sets` in the minimal trap `spaces`, in their order. Trap spaces of one `kind` have the same
# core, and so share a graph and their states. By trap space also its number of `attractors`.
attractors_inside <- function(prover, spaces) {
  nodes <- prover$model$nodes
  cores <- find_cores(prover$model, prover$rules, spaces)
  firsts <- unique(cores$first)
  sizes <- on_counts(packed_rows(cores$bits, nodes, firsts), nodes)
  firsts <- firsts[order(sizes)]
  sizes <- sort(sizes)
  states <- cumsum(2^sizes * (sizes > 0))
  is_listed <- states <= prover$max_states
  show <- progress_shower("Proving")
  graphs <- lapply(seq_along(firsts), function(i) {
    if (!is_listed[[i]]) return(list(count = NA_integer_))
    core <- packed_rows(cores$bits, nodes, firsts[[i]])
    if (sizes[[i]] == 0) return(list(count = 1L, states = core))
    show((states[[i]] - 2^sizes[[i]]) / max(states[is_listed]))
    core_attractors(prover, select_spaces(spaces, nodes, firsts[[i]]), core)
  })
  counts <- lapply(graphs, `[[`, "count")
  kind <- match(cores$first, firsts)
  attractors <- lengths(counts)[kind]
  own <- sequence(attractors, first_places(lengths(counts))[kind])
  space <- rep.int(seq_along(kind), attractors)
  counts <- unlist(counts)
  sets <- c(select_spaces(spaces, nodes, space), list(
    states = as.raw(unlist(lapply(graphs, `[[`, "states"))), first = first_places(counts)[own],
    count = counts[own], core = packed_rows(cores$bits, nodes, space)
  ))
  # Those that are not listed come last, so the NA among the counts spoils no other's place.
  sets$first[is.na(sets$count)] <- NA
  list(sets = span_attractors(prover$rules, sets), kind = kind, attractors = attractors)
}

# For each of the distinct `cells`, the number of its attractor among those `inside`, or NA.
fates_inside <- function(inside, cells, nodes) {
  sets <- inside$sets
  firsts <- first_places(inside$attractors)
  fates <- firsts[cells$space]
  unsure <- which(inside$attractors[cells$space] > 1)
  kinds <- inside$kind[cells$space[unsure]]
  for (rows in split(unsure, kinds)) {
    space <- cells$space[[rows[[1]]]]
    own <- select_sets(sets, nodes, firsts[[space]] + seq_len(inside$attractors[[space]]) - 1L)
    bits <- packed_rows(cells$bits, nodes, rows)
    fates[rows] <- fates[rows] - 1L + containing_sets(own, bits, nodes)
  }
  fates
}

# Which of the `sets`, which have one core, holds each of the packed states; or NA.
containing_sets <- function(sets, bits, nodes) {
  members <- packed_rows(sets$states, nodes, sequence(sets$count, sets$first))
  rows <- match_packed(bits & packed_rows(sets$core, nodes, 1), members, nodes)
  rep.int(seq_along(sets$count), sets$count)[rows]
}

# Many quick searches for a small attractor, then a few for a large one.
outside_searches <- list(share = c(1 / 1024, 1 / 4), tries = c(64, 3), least_states = 64)

# The motif-avoidant attractors that hold some of the `cells`, as a list of `sets`, and the `fates`
# of the cells among them. All states of an attractor have one closure, which does not percolate.
attractors_outside <- function(prover, cells) {
  nodes <- prover$model$nodes
  fates <- rep(NA_integer_, length(cells$space))
  rows <- which(is.na(cells$space))
  closures <- select_spaces(cells$closure, nodes, rows)
  groups <- first_equal_spaces(closures, nodes)
  pending <- which(is_percolated(prover$rules, closures))
  # Each closure gets a try before any gets a second.
  pending <- pending[order(groups[pending], -cells$count[rows[pending]])]
  turns <- sequence(rle(groups[pending])$lengths)
  pending <- pending[order(turns, -cells$count[rows[pending]])]
  limits <- pmax(
    floor(prover$max_states * outside_searches$share),
    min(prover$max_states, outside_searches$least_states)
  )
  sets <- list()
  for (round in seq_along(limits)) {
    untried <- pending
    for (try in seq_len(outside_searches$tries[[round]])) {
      if (length(untried) == 0) break
      cell <- untried[[1]]
      own <- which(groups == groups[[cell]] & is.na(fates[rows]))
      found <- search_from(
        prover, select_spaces(closures, nodes, cell), packed_rows(cells$bits, nodes, rows[[cell]]),
        packed_rows(cells$bits, nodes, rows[own]), limits[[round]]
      )
      if (!is.null(found)) {
        fates[rows[own]] <- max(0L, fates, na.rm = TRUE) + found$fates
        sets <- c(sets, list(found$sets))
        pending <- setdiff(pending, c(cell, own[!is.na(found$fates)]))
      }
      untried <- intersect(untried[-1], pending)
    }
  }
  list(sets = sets, fates = fates)
}

# The attractors that `start` reaches and that hold some of the packed `cells`, which all have this
# `closure`. NULL if it reaches more than `max_states`.
search_from <- function(prover, closure, start, cells, max_states) {
  nodes <- prover$model$nodes
  core <- find_cores(prover$model, prover$rules, closure)$bits
  found <- tryCatch(
    core_attractors(prover, closure, core, start, max_states),
    mabossgpu_error_limit = function(error) NULL
  )
  if (is.null(found)) return(NULL)
  shared <- lapply(c(closure, list(core = core)), rep, length(found$count))
  sets <- c(found, shared, list(first = first_places(found$count)))
  fates <- containing_sets(sets, cells, nodes)
  held <- sort(unique(fates))
  sets <- span_attractors(prover$rules, select_sets(sets, nodes, held))
  list(sets = sets, fates = match(fates, held))
}
