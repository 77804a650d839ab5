# A model's Boolean functions, and what they do in subspaces: the way into src/circuit/subspace.h.
#
# Subspaces are a list of two vectors of packed states (R/states.R): the nodes that are fixed `on`,
# and those that are `free`.

# The functions as src/circuit/ite.h has them: `terms`, `starts` and `roots`, of which the last is
# that of a `target` from parse_predicate(). By node: `nodes`, `is_input` and `has_one_rate`.
model_functions <- function(model, target = NULL) {
  c(.Call(C_model_functions, model, target), list(nodes = model$nodes))
}

# Those, with the `initial` values, for a model whose cells all follow the same rules for ever.
trap_rules <- function(model, target = NULL) {
  facts <- model_facts(model)
  rules <- model_functions(model, target)
  nodes <- facts$nodes
  is_off <- rules$roots[seq_along(model$nodes)] == 0 & is_held(model, nodes)
  dosed <- nodes$node[nodes$dose > 0 & !is_off]
  if (length(dosed) > 0) {
    abort("model", c(
      "The dose of {.val {dosed}} splits the cells into kinds with different rules.",
      "Ask about the untreated model and about the knock-out in turn, or use {.fn state_graph}."
    ))
  }
  is_later <- facts$schedule$time > 0 & !is.na(facts$schedule$prob)
  later <- setdiff(facts$schedule$node[is_later], nodes$node[is_held(model, nodes)])
  if (length(later) > 0) {
    abort("model", c(
      "The schedule sets {.val {later}} after time 0, but trap spaces have no time.",
      "Remove it with {.fn set_schedule}, and give the last values to {.fn set_initial}."
    ))
  }
  c(rules, list(initial = initial_values_of(model, facts)))
}

# By a mutation or a full dose.
is_held <- function(model, nodes) {
  !is.na(nodes$held) | is_implied_off(model, nodes$dose >= 1)
}

is_implied_off <- function(model, is_off) {
  seq_along(model$nodes) %in% implied_levels(model, which(is_off), FALSE)$node
}

# The `values` that the nodes can start at, NA for either, and the `joint` states among them: each
# has `nodes`, and `values` with a row for each of those and a column for each state that can occur.
initial_values_of <- function(model, facts) {
  nodes <- facts$nodes
  prob <- nodes$initial
  schedule <- lapply(facts$schedule, `[`, facts$schedule$time == 0 & !is.na(facts$schedule$prob))
  prob[match(schedule$node, nodes$node)] <- schedule$prob
  values <- replace(prob >= 1, prob > 0 & prob < 1, NA)
  group <- replace(nodes$group, nodes$node %in% schedule$node | is_held(model, nodes), NA)
  joint <- lapply(unique(group[!is.na(group)]), function(number) {
    own <- facts$groups[[number]]
    is_member <- group[own$nodes] %in% number
    table <- matrix(own$values, length(own$nodes))[is_member, own$probs > 0, drop = FALSE]
    list(nodes = own$nodes[is_member], values = table)
  })
  for (own in joint) {
    count <- rowSums(own$values)
    values[own$nodes] <- replace(count > 0, count > 0 & count < ncol(own$values), NA)
  }
  values[!is.na(nodes$held)] <- nodes$held[!is.na(nodes$held)]
  values[is_implied_off(model, nodes$dose > 0) & values %in% TRUE] <- NA
  values[is_implied_off(model, nodes$dose >= 1)] <- FALSE
  list(values = values, joint = joint)
}

# From a logical vector or matrix with a column for each node, NA where it is free.
pack_spaces <- function(values) {
  values <- rbind(values)
  list(on = pack_states(!is.na(values) & values), free = pack_states(is.na(values)))
}

unpack_spaces <- function(spaces, nodes, wanted = nodes) {
  on <- unpack_states(spaces$on, nodes, wanted)
  replace(on, unpack_states(spaces$free, nodes, wanted), NA)
}

space_columns <- function(spaces, nodes) {
  Map(replace, node_columns(spaces$on, nodes), node_columns(spaces$free, nodes), NA)
}

states_as_spaces <- function(bits) {
  list(on = bits, free = raw(length(bits)))
}

state_count <- function(bits, nodes) {
  length(bits) %/% ceiling(length(nodes) / 8)
}

# The number of nodes that are on in each of the packed states.
on_counts <- function(bits, nodes) {
  ones <- as.integer(colSums(matrix(as.integer(rawToBits(as.raw(0:255))), 8)))
  as.integer(colSums(state_bytes(ones[as.integer(bits) + 1L], nodes)))
}

select_spaces <- function(spaces, nodes, rows) {
  lapply(spaces[c("on", "free")], packed_rows, nodes, rows)
}

join_spaces <- function(list) {
  lapply(c(on = "on", free = "free"), function(part) as.raw(unlist(lapply(list, `[[`, part))))
}

# For each column of a raw matrix, the number of the first that equals it.
first_equal_columns <- function(bytes) {
  first_equal_states(as.vector(bytes), character(8 * nrow(bytes)))
}

space_bytes <- function(spaces, nodes) {
  rbind(state_bytes(spaces$on, nodes), state_bytes(spaces$free, nodes))
}

first_equal_spaces <- function(spaces, nodes) {
  first_equal_columns(space_bytes(spaces, nodes))
}

# match() for the columns of raw matrices, for packed states and for subspaces.
match_columns <- function(bytes, table) {
  rows <- first_equal_columns(cbind(table, bytes))[ncol(table) + seq_len(ncol(bytes))]
  replace(rows, rows > ncol(table), NA)
}

match_packed <- function(bits, table, nodes) {
  match_columns(state_bytes(bits, nodes), state_bytes(table, nodes))
}

match_spaces <- function(spaces, table, nodes) {
  match_columns(space_bytes(spaces, nodes), space_bytes(table, nodes))
}

no_mutations <- list(count = 1, held_row = integer(), held_node = integer(), held_on = logical())

# Applies to each subspace the mutations of one of the `rows` of `edits`, which are as from
# read_conditions() and include all that they imply. Then it `closes` it to the smallest trap space
# round it, and `percolates` a trap space, or both. Also gives the `target`'s value throughout each
# result, or NA.
move_spaces <- function(rules, spaces, closes = FALSE, percolates = FALSE, edits = no_mutations,
                        rows = 1L) {
  .Call(C_move_spaces, rules, spaces, list(
    closes = closes, percolates = percolates, held_node = edits$held_node, held_on = edits$held_on,
    held_starts = c(0L, cumsum(tabulate(edits$held_row, edits$count))),
    rows = rep_len(as.integer(rows), state_count(spaces$on, rules$nodes))
  ))
}

# Whether no free node of each trap space has a constant rule there.
is_percolated <- function(rules, spaces) {
  percolated <- move_spaces(rules, spaces, percolates = TRUE)
  on_counts(spaces$free & !percolated$free, rules$nodes) == 0
}

# The `bits` of each trap space's core (src/circuit/residual.h), and the `first` trap space whose
# core has the same nodes and rules. A level's node is never set aside, nor one that `is_kept`.
find_cores <- function(model, rules, spaces, is_kept = logical(length(model$nodes))) {
  is_kept[which(model_levels(model)$top > 1)] <- TRUE
  cores <- .Call(C_find_cores, rules, spaces, list(kept = pack_states(rbind(is_kept))))
  list(bits = cores$bits, first = first_equal_columns(matrix(cores$digests, nrow = 16)))
}

# Attractors whose read-outs are set aside are a list of:
#
#   states        packed states, of which only the nodes of a core count
#   first, count  by attractor: where its states begin among those, and their number
#   core          by attractor, packed: the nodes that its states give
#   on, free      by attractor: the smallest subspace round it
#
# An attractor has every combination of its states with its free nodes outside the core.
# This shrinks `on` and `free` to that from any trap space round it, unless its `count` is NA.
span_attractors <- function(rules, sets) {
  nodes <- rules$nodes
  known <- which(!is.na(sets$count))
  own <- select_sets(sets, nodes, known)
  spans <- .Call(C_span_attractors, rules, own, own)
  places <- rep(!is.na(sets$count), each = ceiling(length(nodes) / 8))
  for (part in names(spans)) sets[[part]][places] <- spans[[part]]
  sets
}

select_sets <- function(sets, nodes, rows) {
  c(
    sets["states"], lapply(sets[c("first", "count")], `[`, rows),
    lapply(sets[c("core", "on", "free")], packed_rows, nodes, rows)
  )
}

join_sets <- function(list, nodes) {
  before <- first_places(vapply(list, function(sets) state_count(sets$states, nodes), 0)) - 1
  for (i in seq_along(list)) list[[i]]$first <- list[[i]]$first + as.integer(before[[i]])
  parts <- c("states", "first", "count", "core", "on", "free")
  lapply(structure(parts, names = parts), function(part) unlist(lapply(list, `[[`, part)))
}

# In whole states. Like a length, they are integers if they all fit.
attractor_sizes <- function(sets, nodes) {
  sizes <- sets$count * 2^on_counts(sets$free & !sets$core, nodes)
  sizes[is.infinite(sizes)] <- NA
  if (any(sizes > .Machine$integer.max, na.rm = TRUE)) sizes else as.integer(sizes)
}

# The whole states of the `chosen` attractors: their `bits`, and for each its `attractor` and its
# `member` among `sets$states`.
whole_states <- function(sets, nodes, chosen) {
  part <- function(name, rows) packed_rows(sets[[name]], nodes, rows)
  read_outs <- part("free", chosen) & !part("core", chosen)
  combinations <- 2^on_counts(read_outs, nodes)
  sizes <- sets$count[chosen] * combinations
  check_table_size(sum(sizes), sum(sizes) * (48 + length(nodes) / 2))
  own <- rep.int(seq_along(chosen), sizes)
  place <- sequence(sizes) - 1L
  member <- sets$first[chosen][own] + place %/% combinations[own]
  bytes <- state_bytes(
    part("states", member) & part("core", chosen[own]) | part("on", chosen[own]), nodes
  )
  is_read_out <- unpack_states(read_outs, nodes)
  for (node in which(colSums(is_read_out) > 0)) {
    rows <- which(is_read_out[own, node])
    byte <- (node - 1) %/% 8 + 1
    bytes[byte, rows] <- bytes[byte, rows] | as.raw(place[rows] %% 2L * 2^((node - 1) %% 8))
    place[rows] <- place[rows] %/% 2L
  }
  list(bits = as.vector(bytes), attractor = chosen[own], member = member)
}
