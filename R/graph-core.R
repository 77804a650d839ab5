# A large graph sets its read-outs aside (src/circuit/residual.h). Nothing else depends on them, so
# the graph of the other nodes, its core, has the same attractors with the same probabilities.

most_states_with_read_outs <- 1e6

# The model's `rules`, the smallest trap `space` round its initial states, and the numbers of the
# `read_outs` in that. NULL if there are none, or if the rates give no Boolean functions.
find_read_outs <- function(model) {
  rules <- tryCatch(model_functions(model), mabossgpu_error = function(error) NULL)
  if (is.null(rules)) return(NULL)
  facts <- model_facts(model)
  space <- move_spaces(rules, pack_spaces(initial_values_of(model, facts)$values), closes = TRUE)
  is_kept <- facts$nodes$dose > 0 | model$nodes %in% mentioned_by(model, !rules$has_one_rate)
  core <- find_cores(model, rules, space, is_kept)$bits
  read_outs <- which(unpack_states(space$free & !core, model$nodes))
  if (length(read_outs) > 0) list(rules = rules, space = space, read_outs = read_outs)
}

# A node with several rates may depend on more nodes than its Boolean function does.
mentioned_by <- function(model, is_reader) {
  if (!any(is_reader)) return(character())
  parsed <- model_expressions(model)
  readers <- parsed$nodes[is_reader, ]
  exprs <- parsed$exprs[sequence(readers$end - readers$begin + 1L, readers$begin), ]
  exprs$name[exprs$op == "node"]
}

# The `facts` of the whole graph or, if that is large and has `read_outs`, those of its core.
first_facts <- function(recipe) {
  is_small <- recipe$max_states <= most_states_with_read_outs
  read_outs <- if (!is_small) find_read_outs(recipe$model)$read_outs
  if (is.null(read_outs)) return(list(facts = graph_facts(recipe)))
  facts <- tryCatch(
    native_graph(recipe, most_states_with_read_outs)$facts,
    mabossgpu_error_limit = function(error) NULL
  )
  if (isTRUE(facts$states <= most_states_with_read_outs)) return(list(facts = facts))
  list(facts = graph_facts(core_recipe(recipe, read_outs)), read_outs = read_outs)
}

core_recipe <- function(recipe, read_outs) {
  if (is.null(read_outs)) return(recipe)
  model <- set_mutations(recipe$model, off = recipe$model$nodes[read_outs])
  graph_recipe(model, recipe$max_states, recipe$backend, recipe$threads)
}

# The attractors of a graph with read-outs set aside, likeliest first: their `sets`
# (R/trap-rules.R), `prob`, and what is `blocked` in each of the sets' states.
core_sets <- function(graph, recipe) {
  recipe <- core_recipe(recipe, graph$read_outs)
  found <- ranked_attractors(recipe)
  states <- packed_states(graph, recipe, found$members)
  whole <- find_read_outs(graph$model)
  # A later version may find more read-outs than those that the graph has set aside.
  core <- whole$space$free & !pack_states(rbind(seq_along(graph$model$nodes) %in% graph$read_outs))
  shared <- lapply(c(whole$space[c("on", "free")], list(core = core)), rep, length(found$size))
  sets <- c(shared, list(states = states$bits, first = found$first, count = found$size))
  list(sets = span_attractors(whole$rules, sets), prob = found$prob, blocked = states$blocked)
}

# As ranked_attractors() of the whole graph. Ties are in the order of its core, if it has one.
numbered_attractors <- function(graph, recipe) {
  found <- ranked_attractors(recipe)
  if (is.null(graph$read_outs)) return(found)
  nodes <- graph$model$nodes
  core <- core_sets(graph, recipe)
  firsts <- packed_states(graph, recipe, found$members[found$first])
  is_kept <- pack_states(rbind(!seq_along(nodes) %in% graph$read_outs))
  keys <- function(bits, blocked) {
    bytes <- state_bytes(bits, nodes)
    rbind(bytes, matrix(as.raw(blocked), ncol = ncol(bytes)))
  }
  members <- match_columns(
    keys(firsts$bits & is_kept, firsts$blocked), keys(core$sets$states, core$blocked)
  )
  by_place <- order(core$sets$first)
  ranks <- order(by_place[findInterval(members, core$sets$first[by_place])])
  c(lapply(found[c("size", "prob", "native", "first")], `[`, ranks), found["members"])
}
