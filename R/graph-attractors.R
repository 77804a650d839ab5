#' Where a model ends: attractors and their basins
#'
#' An *attractor* is a set of states that all reach each other and that no flip leaves: a fixed
#' point if it is one state, and otherwise cyclic. Every cell ends in one.
#'
#' For a model whose states are too many to list, give the model itself: see
#' [attractors(model)][model_attractors].
#'
#' The list is complete for the initial states of the [state_graph()]. To find all the attractors of
#' a network, let every node start at random. They are those of asynchronous updating. Updating all
#' nodes at once, as BoolNet does by default, gives the same fixed points but other cycles.
#'
#' Probabilities are right to about 1e-11, and past that a GPU's may differ from a CPU's. If cells
#' circle for very long among many transient states, as when rates differ by many orders of
#' magnitude, the probabilities may not converge. They are then `NA`, with a warning.
#'
#' An attractor's *weak basin* is the states that can reach it, and its *strong basin* those that
#' can reach no other: there a cell's fate is sealed. Both include the attractor, and hold only
#' states of the graph.
#'
#' @param graph A [state_graph()]. `attractors()` also takes a [model][model_attractors], and
#'   `attractor_states()` the table that this gives.
#' @param ... Not used for a graph.
#' @param attractor The numbers of attractors, from `attractors()`. By default, all.
#' @inheritParams fixed_points
#' @return A data frame that begins with `attractor`, a number; the likeliest is 1.
#'   * `attractors()`: `type`, `"fixed"` or `"cyclic"`; `size`, its number of states; and `prob`,
#'     the exact probability of ending in it.
#'   * `attractor_states()`: a row for each `state`, named by all its nodes that are on.
#'   * `basins()`: the numbers of states in the `weak` and in the `strong` basin.
#'   * `basin_states()`: a row for each `state` of the weak basin, and whether it is also in the
#'     `strong` one.
#'
#'   States nearer to the start come first. With a dose between 0 and 1, `state` is followed by
#'   `blocked`: the nodes that are knocked out in those cells, named like a state.
#' @family exact analysis
#' @export
#' @examples
#' model <- set_initial(maboss_example("cellcycle"), CycD = 0.7)
#' graph <- state_graph(model)
#' attractors(graph)
#' attractor_states(graph, 2, nodes = TRUE)
#' basins(graph)
#' head(basin_states(graph, 2))
attractors <- function(graph, ...) {
  UseMethod("attractors")
}

#' @export
attractors.default <- function(graph, ...) {
  recipe <- recipe_of(graph)
  check_no_more("a state graph's attractors", ...)
  if (is.null(graph$read_outs)) {
    found <- ranked_attractors(recipe)
  } else {
    found <- core_sets(graph, recipe)
    found$size <- attractor_sizes(found$sets, graph$model$nodes)
  }
  list2DF(list(
    attractor = seq_along(found$size), type = c("cyclic", "fixed")[1 + found$size %in% 1],
    size = found$size, prob = found$prob
  ))
}

#' @rdname attractors
#' @export
attractor_states <- function(graph, attractor = NULL, nodes = FALSE) {
  UseMethod("attractor_states")
}

#' @export
attractor_states.default <- function(graph, attractor = NULL, nodes = FALSE) {
  recipe <- recipe_of(graph)
  check_flag(nodes)
  if (is.null(graph$read_outs)) {
    found <- ranked_attractors(recipe)
    chosen <- chosen_attractors(attractor, length(found$size))
    states <- packed_states(graph, recipe, attractor_members(found, chosen))
    states$attractor <- rep(chosen, found$size[chosen])
  } else {
    found <- core_sets(graph, recipe)
    chosen <- chosen_attractors(attractor, length(found$prob))
    states <- whole_states(found$sets, graph$model$nodes, chosen)
    if (!is.null(found$blocked)) {
      states$blocked <- packed_rows(found$blocked, dosed_nodes(graph), states$member)
    }
  }
  states_frame(states$attractor, state_columns(graph, states, with_nodes = nodes))
}

#' @rdname attractors
#' @export
basins <- function(graph) {
  recipe <- recipe_of(graph)
  native <- numbered_attractors(graph, recipe)$native
  list2DF(c(list(attractor = seq_along(native)), graph_basins(recipe, native)[c("weak", "strong")]))
}

#' @rdname attractors
#' @export
basin_states <- function(graph, attractor = NULL, nodes = FALSE) {
  recipe <- recipe_of(graph)
  check_flag(nodes)
  found <- numbered_attractors(graph, recipe)
  chosen <- chosen_attractors(attractor, length(found$size))
  rows <- sum(as.double(graph_basins(recipe, found$native[chosen])$weak))
  check_table_size(rows, 80 * rows)
  listed <- graph_basins(recipe, found$native[chosen], with_states = TRUE)
  sorted <- order(rep(seq_along(chosen), listed$weak), listed$ids, method = "radix")
  states <- packed_states(graph, recipe, listed$ids[sorted])
  columns <- state_columns(graph, states, list(strong = listed$is_strong[sorted]), nodes)
  states_frame(rep(chosen, listed$weak), columns)
}

# The attractors, likeliest first: `size`, `prob`, the engine's `native` number, and where the ids
# of each begin (`first`) in `members`. Rounding errors must not decide the order of a tie.
ranked_attractors <- function(recipe) {
  found <- graph_attractors(recipe)
  size <- as.integer(found$size)
  native <- order(-signif(found$prob, 9))
  list(
    size = size[native], prob = found$prob[native], native = native,
    first = first_places(size)[native], members = found$members
  )
}

attractor_members <- function(found, chosen) {
  found$members[sequence(found$size[chosen], found$first[chosen])]
}

# For each of the graph's `count` states, the number of its attractor, or NA.
attractor_of_states <- function(recipe, count, found = ranked_attractors(recipe)) {
  numbers <- seq_along(found$size)
  replace(rep(NA_integer_, count), attractor_members(found, numbers), rep(numbers, found$size))
}

chosen_attractors <- function(attractor, count) {
  numbers <- seq_len(count)
  if (is.null(attractor)) return(numbers)
  if (!is.numeric(attractor) || !all(attractor %in% numbers)) {
    wrong <- if (is.numeric(attractor)) setdiff(attractor, numbers)[[1]] else attractor
    expected <- paste("numbers of attractors, from 1 to", length(numbers))
    abort_argument("attractor", expected, wrong)
  }
  unique(as.integer(attractor))
}

states_frame <- function(attractor, columns) {
  frame <- list2DF(c(list(attractor = attractor), columns))
  structure(frame, names = make.unique(names(frame)))
}
