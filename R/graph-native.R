# The way into src/graph/. A recipe is a plain list that says how to build a graph. The native
# graphs of the last few recipes are kept, and any other is built again when it is asked about.
# States are numbered from 1 in breadth-first order, the same on both back ends.

kept_graph_count <- 4
kept_graphs <- new.env()

graph_recipe <- function(model, max_states, backend, threads) {
  list(model = model, max_states = max_states, backend = backend, threads = threads)
}

new_native_graph <- function(recipe, settings) {
  .Call(C_graph_new, recipe$model, c(settings, max_states = recipe$max_states))
}

forget_graphs <- function(which = seq_along(kept_graphs$all)) {
  for (graph in kept_graphs$all[which]) .Call(C_graph_free, graph$handle)
  kept_graphs$all <- kept_graphs$all[setdiff(seq_along(kept_graphs$all), which)]
  invisible()
}

# The graphs that `code` builds are freed after it, and evict none of the user's.
with_passing_graphs <- function(code) {
  kept <- kept_graphs$all
  on.exit({
    forget_graphs()
    kept_graphs$all <- kept
  })
  kept_graphs$all <- NULL
  code
}

# Evicts the least recently used graphs, or all if they hold much of a new one's memory limit.
make_room_for_graph <- function(limit) {
  bytes <- vapply(kept_graphs$all, function(graph) graph$facts$bytes, 0)
  forget_graphs(which(cumsum(bytes) > limit / 4 | seq_along(bytes) >= kept_graph_count))
}

build_graph <- function(recipe, settings) {
  handle <- new_native_graph(recipe, settings)
  on.exit(.Call(C_graph_free, handle))
  began <- Sys.time()
  facts <- .Call(C_graph_build, handle, progress_shower("Exploring:", "states"))
  facts <- c(
    facts[c("states", "edges", "starts", "depth", "bytes", "has_host_edges")],
    device_info(facts[["gpu"]], settings),
    list(flags = which(facts$has_flag), seconds = seconds_since(began))
  )
  on.exit()
  list(handle = handle, facts = facts)
}

# The recipe's native graph, which moves to the front of the cache. A forked process has its own.
# A lower `max_states` gives the same graph, or an error sooner.
native_graph <- function(recipe, max_states = recipe$max_states) {
  settings <- device_resources(recipe$backend, recipe$threads)
  key <- list(recipe[c("model", "max_states", "backend", "threads")], settings, Sys.getpid())
  place <- Position(function(graph) identical(graph$key, key), kept_graphs$all)
  if (is.na(place)) {
    make_room_for_graph(settings$memory_limit)
    recipe$max_states <- max_states
    graph <- withCallingHandlers(
      c(build_graph(recipe, settings), list(key = key)),
      mabossgpu_error_limit = function(error) refuse_whole_graph(error, recipe$read_outs)
    )
    kept_graphs$all <- c(list(graph), kept_graphs$all)
  } else {
    kept_graphs$all <- c(kept_graphs$all[place], kept_graphs$all[-place])
  }
  kept_graphs$all[[1]]
}

refuse_whole_graph <- function(error, read_outs) {
  if (length(read_outs) == 0) return()
  abort("limit", c(
    "Only attractors can be found with the read-outs set aside; this needs the whole graph.",
    "{conditionMessage(error)}",
    "Or hold off the read-outs that you don't need, with {.fn set_mutations}: {read_outs}."
  ))
}

# `ask` takes a handle and a function that shows progress. A graph is useless after a failure.
ask_graph <- function(recipe, label, ask) {
  handle <- native_graph(recipe)$handle
  on.exit(forget_graphs(1))
  answer <- ask(handle, progress_shower(label, "states"))
  on.exit()
  answer
}

# states, edges, starts (the first states), depth, bytes, has_host_edges, backend, device, seconds,
# and flags: the nodes that a dose knocks out in only some cells, which is then part of a state.
graph_facts <- function(recipe) {
  native_graph(recipe)$facts
}

# Packed, for each id: the `bits` of the nodes, and the flags that are `blocked`.
graph_states <- function(recipe, ids) {
  check_table_size(length(ids), length(ids) * (16 + length(recipe$model$nodes) / 8))
  ask_graph(recipe, "Reading:", function(handle, show) {
    .Call(C_graph_states, handle, as.integer(ids) - 1L, show)
  })
}

# By edge: from, to and jump_prob. By state: its total rate. By start: start_prob.
graph_edges <- function(recipe) {
  ask_graph(recipe, "Reading:", function(handle, show) .Call(C_graph_edges, handle, show))
}

# By attractor, in order of their lowest ids: size and prob. `members` are their ids, in order.
graph_attractors <- function(recipe) {
  if (is.null(native_graph(recipe)$attractors)) {
    found <- find_attractors(recipe)
    kept_graphs$all[[1]]$attractors <- found
  }
  found <- kept_graphs$all[[1]]$attractors
  if (anyNA(found$prob)) {
    warn("unsolved", c(
      "The attractors are exact, but their probabilities are missing.",
      "Cells circle too long among many transient states, as when rates differ by many orders."
    ))
  }
  found
}

find_attractors <- function(recipe) {
  found <- ask_graph(recipe, "Finding attractors:", function(handle, show) {
    .Call(C_graph_attractors, handle, show)
  })
  owners <- rep.int(seq_along(found$size), found$size)
  found$members <- found$members[order(owners, found$members, method = "radix")]
  found$prob[is.nan(found$prob)] <- NA
  found
}

# For `attractors`, numbered as in graph_attractors(): the sizes `weak` and `strong`. `with_states`,
# also the `ids` of each weak basin in turn, in no useful order, and whether each `is_strong`.
graph_basins <- function(recipe, attractors, with_states = FALSE) {
  ask_graph(recipe, "Finding basins:", function(handle, show) {
    .Call(C_graph_basins, handle, attractors - 1L, with_states, show)
  })
}

# `to` and `from` come from parse_predicate(). It gives the number of `sources`, and the path's
# `ids` and `probs`: the first state's, then each flip's.
graph_path <- function(recipe, to, from = NULL, is_likeliest = TRUE) {
  ask_graph(recipe, "Searching:", function(handle, show) {
    .Call(C_graph_path, handle, to, from, is_likeliest, show)
  })
}

# The fewest `flips` to a state that fits `to`, and its `id`; NA if there is none.
graph_search <- function(recipe, to, from = NULL) {
  path <- graph_path(recipe, to, from, is_likeliest = FALSE)
  last <- if (length(path$ids) > 0) length(path$ids) else NA_integer_
  list(sources = path$sources, flips = last - 1L, id = path$ids[last])
}

# A result, as R/result.R describes it, of one trajectory whose counts are probabilities.
solve_exactly <- function(recipe, collect) {
  settings <- device_resources(recipe$backend, recipe$threads)
  make_room_for_graph(settings$memory_limit)
  began <- Sys.time()
  handle <- new_native_graph(recipe, settings)
  on.exit(.Call(C_graph_free, handle))
  outcome <- .Call(C_solve_exactly, handle, collect, progress_shower("Solving"))
  exploring <- outcome$explore_seconds
  info <- c(device_info(outcome[["gpu"]], settings), list(
    seed = NA_real_, sample_count = NA_real_, steps = outcome$steps, states = outcome$states,
    seconds = c(explore = exploring, solve = seconds_since(began) - exploring)
  ))
  layout <- c(outcome$layout, leg = 0, elapsed = 0, dose_seed = 0, is_exact = TRUE)
  new_result(recipe$model, NULL, collect, layout, info, outcome$tables)
}
