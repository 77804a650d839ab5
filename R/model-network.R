#' Give a model's wiring to igraph
#'
#' A method for [igraph::as.igraph()], for centralities, paths, layouts and file formats such as
#' GraphML, which Cytoscape reads.
#'
#' @param x A model.
#' @param ... Not used.
#' @return A directed igraph graph. Its vertices are the nodes, with their `name`, whether each is
#'   an `input`, and the other columns of [model_nodes()]. Its edges are those of [model_edges()]
#'   that have an effect, with their `sign`: 1, -1, or 0 for a regulator that does both.
#' @family models
#' @exportS3Method igraph::as.igraph
#' @examplesIf requireNamespace("igraph", quietly = TRUE)
#' network <- igraph::as.igraph(maboss_example("invasion"))
#' head(sort(igraph::betweenness(network), decreasing = TRUE))
#' igraph::shortest_paths(network, "DNAdamage", "Metastasis")$vpath
as.igraph.mabossgpu_model <- function(x, ...) { # nolint: object_name_linter.
  nodes <- model_nodes(x)
  nodes$input <- are_inputs(nodes)
  igraph::graph_from_data_frame(acting_edges(x), vertices = nodes)
}

# For the table of model_nodes(): whether a node keeps its value though nothing holds it.
are_inputs <- function(nodes) {
  is.na(nodes$held) & !nodes$can_change
}

acting_edges <- function(model) {
  edges <- model_edges(model)
  list2DF(lapply(edges, `[`, !is.na(edges$sign)))
}

# By breadth-first search, the fewest edges from any of `starts` to each of `count` nodes, or NA.
# All nodes are numbers.
steps_from <- function(starts, from, to, count) {
  targets <- split(to, factor(from, seq_len(count)))
  steps <- rep(NA_integer_, count)
  step <- 0L
  while (length(starts) > 0) {
    steps[starts] <- step
    step <- step + 1L
    reached <- unique(unlist(targets[starts], use.names = FALSE))
    starts <- reached[is.na(steps[reached])]
  }
  steps
}

# As steps_from(), by name: along `edges`, or against them.
node_steps <- function(nodes, edges, starts, direction = "downstream") {
  ends <- lapply(edges[c("from", "to")], match, nodes)
  if (direction == "upstream") ends <- rev(ends)
  steps_from(match(starts, nodes), ends[[1]], ends[[2]], length(nodes))
}
