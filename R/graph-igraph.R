#' Give a state graph to igraph
#'
#' A method for [igraph::as.igraph()], for layouts, file formats and algorithms beyond those here.
#'
#' @param x A [state_graph()].
#' @param names `FALSE` leaves out `name` and `flip`, which take most of the time and memory in a
#'   large graph.
#' @param ... Not used.
#' @return A directed igraph graph. Its vertices are the states, nearest to the start first, with:
#'   * `name`: the state and, in cells where a dose knocks nodes out, those nodes in brackets;
#'   * `initial`: the probability of starting there;
#'   * `attractor`: its number in [attractors()], or `NA`.
#'
#'   Its edges are the flips, with:
#'   * `flip`: the node;
#'   * `rate`, and `prob`, the probability that this flip is the next;
#'   * `weight`: `-log(prob)`, so that igraph's shortest path is the likeliest. Give igraph
#'     `weights = NA` to count flips instead.
#' @family exact analysis
#' @exportS3Method igraph::as.igraph
#' @examplesIf requireNamespace("igraph", quietly = TRUE)
#' network <- igraph::as.igraph(state_graph(maboss_example("p53_mdm2")))
#' head(igraph::as_data_frame(network))
#' igraph::components(network, "strong")$csize
as.igraph.mabossgpu_graph <- function(x, names = TRUE, ...) { # nolint: object_name_linter.
  recipe <- recipe_of(x)
  check_flag(names)
  count <- facts_of(x)$states
  igraph_bytes_per_edge <- 64
  check_table_size(count, igraph_bytes_per_edge * facts_of(x)$edges)
  edges <- graph_edges(recipe)
  of_vertices <- list(
    initial = c(edges$start_prob, double(count - facts_of(x)$starts)),
    attractor = attractor_of_states(recipe, count, numbered_attractors(x, recipe))
  )
  of_edges <- list(
    rate = edges$jump_prob * edges$total[edges$from], prob = edges$jump_prob,
    weight = -log(edges$jump_prob)
  )
  if (names) {
    nodes <- x$model$nodes
    states <- packed_states(x, recipe, seq_len(count))
    of_vertices <- c(list(name = distinct_names(state_columns(x, states))), of_vertices)
    flips <- flipped_nodes(states$bits, nodes, edges$from, edges$to)
    of_edges <- c(list(flip = nodes[flips]), of_edges)
  }
  network <- igraph::make_graph(as.double(rbind(edges$from, edges$to)), n = count)
  igraph::vertex_attr(network) <- of_vertices
  igraph::edge_attr(network) <- of_edges
  network
}
