#' Can a phenotype be reached, and by which route?
#'
#' `reachable()` proves that some sequence of flips leads to a target, or that none does.
#' `likeliest_path()` gives the most probable such sequence.
#'
#' In each state, a flip's jump probability is its share of the total rate. A path's
#' probability is the product of those shares and of its first state's initial probability. It ends
#' at the first state that fits `to`. Of equally likely paths, one is given.
#'
#' Flips that do not depend on each other can come in many orders, each a path of its own. So even
#' the likeliest path may be very rare on the way to a common fate, and it need not be the shortest.
#' For the probability of the fate itself, see [attractors()] and [maboss_exact()].
#'
#' @section Targets:
#' | Text | The states in which |
#' |---|---|
#' | `"Apoptosis"` | this node is on |
#' | `"EMT & !(p53 ^ p63)"` | the expression is true |
#' | `"p53 -- Apoptosis"` | these nodes are on and all others off, as in [attractor_states()] |
#' | `"{CDH1}"`, `"<nil>"` | only this node is on; none is |
#'
#' The operators are those of [phenotype_scores()]. Unlike there, internal nodes can be named, and a
#' state is a whole state. A lone name always means the node, so put braces round a state that may
#' have only one. A state of the outputs that the graph has only with internal nodes on is an error,
#' which gives the expression to use.
#'
#' @param graph A [state_graph()].
#' @param to The target, as text; see below. `reachable()` takes several, and their names, if any,
#'   label them.
#' @param from `NULL` to begin at the model's initial states. Or text like `to`, to begin at
#'   whichever state of the graph fits it and does best; a path's probability then starts at 1. To
#'   begin outside the graph, build another after [set_initial()].
#' @return
#' `reachable()` gives a data frame with a row for each `target`: whether it is `reachable`, the
#' fewest `flips` that reach it, and a `state` that is so near. The last two are `NA` if it is not.
#'
#' `likeliest_path()` gives a data frame that [plot()][plot.mabossgpu_graph] can draw, with a row
#' for each state on the way: `step`, from 0; `flip`, the node that has just flipped, or `NA` at the
#' start; `state`; and `prob`, the probability of the path so far. If the target cannot be reached,
#' it has no rows, and a message says so.
#'
#' With a dose between 0 and 1, `state` is followed by `blocked`, as in [attractor_states()].
#' @family exact analysis
#' @export
#' @examples
#' graph <- state_graph(maboss_example("p53_mdm2"))
#' reachable(graph, c(repaired = "!Dam", "p53_h & !p53"))
#' reachable(graph, "Dam", from = "!Dam")
#' likeliest_path(graph, to = "!Dam")
reachable <- function(graph, to, from = NULL) {
  recipe <- recipe_of(graph)
  targets <- check_phenotypes(to, "to")
  predicates <- lapply(unname(targets), parse_target, graph$model)
  origin <- parse_origin(from, graph$model)
  searches <- lapply(predicates, function(predicate) {
    check_sources(graph_search(recipe, predicate, origin), from)
  })
  ids <- vapply(searches, function(search) as.integer(search$id), 0L)
  flips <- vapply(searches, function(search) as.integer(search$flips), 0L)
  is_reached <- !is.na(ids)
  for (target in predicates[!is_reached]) refuse_output_state(target, recipe)
  states <- state_columns(graph, packed_states(graph, recipe, ids[is_reached]))
  list2DF(c(
    list(target = names(targets), reachable = is_reached, flips = replace(flips, !is_reached, NA)),
    lapply(states, `[`, match(seq_along(ids), which(is_reached)))
  ))
}

#' @rdname reachable
#' @export
likeliest_path <- function(graph, to, from = NULL) {
  recipe <- recipe_of(graph)
  target <- parse_target(check_phenotypes(check_string(to), "to"), graph$model)
  path <- check_sources(graph_path(recipe, target, parse_origin(from, graph$model)), from)
  if (length(path$ids) == 0) {
    refuse_output_state(target, recipe)
    inform("unreachable", "No sequence of flips leads to {.val {to}}.")
  }
  nodes <- graph$model$nodes
  states <- packed_states(graph, recipe, path$ids)
  rows <- seq_along(path$ids)
  flips <- c(NA, flipped_nodes(states$bits, nodes, rows[-1] - 1, rows[-1]))[rows]
  frame <- list2DF(c(
    list(step = rows - 1L, flip = nodes[flips]),
    state_columns(graph, states, list(prob = cumprod(path$probs)))
  ))
  structure(frame, class = c("mabossgpu_path", "data.frame"))
}

# A state copied from final_states() names only outputs. Taken for a whole state it may be in no
# graph, although cells reach it.
refuse_output_state <- function(target, recipe) {
  model <- recipe$model
  if (!target$is_query || !is_output_state(target$nodes, model)) return()
  outputs <- model_outputs(model)
  if (length(outputs) == 0) return()
  is_in_graph <- function(predicate) !is.na(graph_search(recipe, predicate)$id)
  expression <- paste0(ifelse(outputs %in% target$nodes, "", "!"), outputs, collapse = " & ")
  if (!is_in_graph(target) && is_in_graph(parse_predicate(model, expression))) {
    abort("argument", c(
      "The graph has the outputs {.val {target$text}}, but never with all internal nodes off.",
      "A state here is a whole state. For these outputs, ask for {.val {expression}}."
    ))
  }
}

check_sources <- function(search, from) {
  if (search$sources == 0) {
    abort("start", c(
      "No state of the graph fits {.arg from}, {.val {from}}.",
      "To begin there, build the graph after {.fn set_initial}."
    ))
  }
  search
}

parse_origin <- function(from, model) {
  if (!is.null(from)) parse_target(check_phenotypes(check_string(from), "from"), model)
}

parse_target <- function(text, model) {
  target <- parse_predicate(model, unname(text))
  if (!is.null(Find(function(state) is_output_state(state$nodes, model), target$queries))) {
    inform("state", c(
      "In a graph, a state is a whole state, so in {.val {text}} all internal nodes are off.",
      "To let them be on or off, write an expression such as {.val A & B & !C}."
    ))
  }
  target
}

# Whether a state in which `nodes` are on may be meant as one of the outputs alone.
is_output_state <- function(nodes, model) {
  outputs <- model_outputs(model)
  length(outputs) < length(model$nodes) && all(nodes %in% outputs)
}
