# A state graph is a recipe; R/graph-native.R builds the states and edges from it on demand, and
# numbers them alike every time. Format 2 is a list of:
#
#   model                        as it was given
#   max_states, backend, threads the arguments of state_graph()
#   facts                        from graph_facts(), when it was first built
#   read_outs                    absent, or the numbers of the nodes that are set aside; then the
#                                facts are those of the core (R/graph-core.R)
#
# In format 1, a dose only blocked its node's logic and levels could be invalid. So the facts of a
# model with either are found anew.

graph_format <- 2L

#' The graph of all reachable states
#'
#' Finds every state that a model can reach from its initial states, and every flip between them.
#' Sampling can miss a rare fate, and cannot tell a cycle from a slow transient. The graph answers
#' exactly: see [attractors()], [reachable()] and [likeliest_path()].
#'
#' The graph is *asynchronous*, as MaBoSS's dynamics are: it has an edge for each flip of one node
#' whose rate is above 0. Its states are whole, internal nodes included. It has no clock, so
#' `max_time` and `discrete_time` do not matter to it, and a schedule that acts after time 0 is
#' refused. For probabilities in time, use [maboss_exact()].
#'
#' @section Size:
#' What counts is the number of reachable states, not of nodes. A node with no initial value starts
#' at random, which doubles the initial states. So if a graph is too large, fix its inputs and its
#' start with [set_initial()]. [attractors()][model_attractors] and [maboss_run()] also take the
#' model itself, at any size.
#'
#' A *read-out* can double the states too. It is a node on no feedback loop that only other
#' read-outs depend on, given the nodes that never change. A graph of over a million states sets its
#' read-outs aside, and says so when printed. [attractors()] and [attractor_states()] are as exact
#' without them, and still describe whole states. Any other question builds the whole graph first;
#' if that is too large, hold off the read-outs that you do not need with [set_mutations()].
#'
#' In the computer's memory a graph may take the [option][mabossgpu-options]
#' `mabossgpu.memory_limit`. A GPU gives the same graph as a CPU; edges that outgrow its memory, or
#' `mabossgpu.gpu_memory_limit`, are read from the computer's.
#'
#' @section Doses:
#' A dose between 0 and 1 (see [set_doses()]) splits the cells into those in which the node is
#' knocked out and the others. Each kind has states and attractors of its own, and tables of states
#' gain a column `blocked` that tells them apart.
#'
#' @section Saving:
#' The value holds only the model and the arguments, so [saveRDS()] stores it in little space. The
#' last few graphs stay in memory, and any other is built again when it is next used: on the CPU,
#' with a message, if it asks for a GPU and there is none.
#'
#' @inheritParams maboss_run
#' @param max_states The search stops with an error when it has found more states than this. At most
#'   1e9.
#' @return A state graph, of class `mabossgpu_graph`, which you can print,
#'   [plot][plot.mabossgpu_graph] and [give to igraph][as.igraph.mabossgpu_graph].
#' @family exact analysis
#' @export
#' @examples
#' graph <- state_graph(maboss_example("p53_mdm2"))
#' graph
#' attractors(graph)
#' reachable(graph, "p53_h & !Dam")
#'
#' try(state_graph(maboss_example("invasion"), max_states = 1000))
state_graph <- function(model, max_states = 1e7, backend = "auto", threads = NULL) {
  recipe <- checked_recipe(as_model(model), max_states, backend, threads)
  structure(c(list(format = graph_format), recipe, first_facts(recipe)), class = "mabossgpu_graph")
}

max_graph_states <- 1e9

checked_recipe <- function(model, max_states, backend, threads) {
  force(model)
  max_states <- check_number(max_states, 1, max_graph_states, whole = TRUE)
  options <- run_options(0, backend, threads)
  graph_recipe(model, max_states, options$backend, options$threads)
}

check_graph <- function(graph, arg = deparse(substitute(graph))) {
  expected <- "a state graph, as from state_graph()"
  check_stored(graph, "mabossgpu_graph", graph_format, "state graph", expected, arg)
}

# The recipe by which this computer builds `graph`.
recipe_of <- function(graph) {
  backend <- check_graph(graph)$backend
  if (backend == "gpu" && !maboss_backends()$available[[2]]) {
    inform("backend", "The graph was made on a GPU, and there is none here, so the CPU is used.")
    backend <- "cpu"
  }
  if (is_outdated(graph)) {
    inform("graph", c(
      "This graph is from mabossgpu 0.1, and is built again as this version defines it.",
      "A dose now knocks its node out, and multi-valued components keep valid levels."
    ))
  }
  recipe <- graph_recipe(check_model(graph$model), graph$max_states, backend, graph$threads)
  c(recipe, list(read_outs = graph$model$nodes[graph$read_outs]))
}

is_outdated <- function(graph) {
  graph$format == 1 && (any(graph$model$edits$doses > 0) || !is.null(model_levels(graph$model)))
}

# Those of the whole graph, or else of as much of it as was built.
facts_of <- function(graph, of_whole = TRUE) {
  is_stored <- !is_outdated(graph) && (!of_whole || is.null(graph$read_outs))
  if (is_stored) graph$facts else graph_facts(suppressMessages(recipe_of(graph)))
}

#' @export
print.mabossgpu_graph <- function(x, ...) {
  facts <- facts_of(check_graph(x), of_whole = FALSE)
  read_outs <- abridge(x$model$nodes[x$read_outs])
  dosed <- abridge(dosed_nodes(x))
  writeLines(c(
    paste(
      "An asynchronous state graph of", counted(facts$states, "state"), "and",
      paste0(counted(facts$edges, "edge"), if (!is.null(read_outs)) ", without read-outs")
    ),
    paste("Model:    ", counted(length(x$model$nodes), "node")),
    if (!is.null(read_outs)) paste("Set aside:", read_outs),
    if (!is.null(dosed)) paste("Doses:     in some cells but not all, of", dosed),
    paste0(
      "Start:     ", counted(facts$starts, "state"), "; no state is more than ",
      counted(facts$depth, "flip"), " away"
    ),
    paste("Computed: ", computed_on(facts))
  ))
  invisible(x)
}

dosed_nodes <- function(graph) {
  graph$model$nodes[facts_of(graph, of_whole = FALSE)$flags]
}
