# The state graph.

bench_graph <- function(backend) {
  withr::defer(mabossgpu:::forget_graphs())
  withr::local_options(mabossgpu.memory_limit = 6e10)
  invasion <- maboss_example("invasion")
  add_row(list(job = "invasion: attractors"), invasion_row(invasion, backend))
  if (backend == "gpu") {
    whole <- c(states = 74909696, edges = 854553600)
    add_row(list(job = "invasion: graph"), exploration_row(invasion, backend, whole))
  }
  # The rings are too large for a CPU, but a scaled trial there shows that their rows work.
  if (backend == "cpu" && setup$scale == 1) return()
  rings <- max(3, round(8 + log10(setup$scale)))
  size <- c(states = 10^rings, edges = rings * 10^rings, depth = 9 * rings)
  add_row(list(job = "rings: graph"), exploration_row(rings_model(rings), backend, size))
  if (any(is_chosen(search_jobs))) bench_searches(rings - 1, backend)
}

graph_figures <- function(facts, seconds) {
  list(states = facts$states, edges = facts$edges, seconds = seconds)
}

# Times `build()` of a graph that is not in memory yet. An attempt that stops early compiles the
# kernels.
timed_afresh <- function(model, backend, build, times) {
  mabossgpu:::forget_graphs()
  try(state_graph(model, 100, backend), silent = TRUE)
  median_timed(times = times, function(i) {
    mabossgpu:::forget_graphs()
    build()
  })
}

invasion_fates <- c(
  0.25, 0.202895, 0.131748, 0.117980, 0.103931, 0.081880, 0.050140, 0.047105, 0.014322
)

invasion_row <- function(model, backend) {
  run <- timed_afresh(model, backend, times = 3, function() {
    graph <- state_graph(model, backend = backend, threads = threads_for(backend))
    list(facts = graph$facts, prob = attractors(graph)$prob)
  })
  stopifnot(length(run$value$prob) == 9, abs(run$value$prob - invasion_fates) < 1e-6)
  c(graph_figures(run$value$facts, run$seconds), check = "known values")
}

# Rings of five nodes with one inhibition, each of which goes round ten states at random rates. From
# the one start there are 10^count states with `count` flips each, and the last is 9 * count away.
rings_model <- function(count) {
  withr::local_seed(count)
  nodes <- paste0("R", rep(seq_len(count), each = 5), "_", 1:5)
  drivers <- paste0(c("!R", "R", "R", "R", "R"), rep(seq_len(count), each = 5), "_", c(5, 1:4))
  rate <- function() 2^runif(length(nodes), -2, 2)
  rule <- "node %s { logic = %s; rate_up = @logic ? %g : 0; rate_down = @logic ? 0 : %g; }"
  maboss_model(sprintf(rule, nodes, drivers, rate(), rate()), sprintf("%s.istate = 0;", nodes))
}

# The whole graph, with any read-outs.
exploration_row <- function(model, backend, size) {
  recipe <- mabossgpu:::graph_recipe(model, 1e9, backend, NULL)
  run <- timed_afresh(model, backend, function() mabossgpu:::graph_facts(recipe), times = 1)
  stopifnot(unlist(run$value[names(size)]) == size)
  c(graph_figures(run$value, run$seconds), check = "known size")
}

search_jobs <- c("rings: fewest flips", "rings: likeliest path")

# From the first state to the last. Giving `from` makes it a search of the stored edges.
bench_searches <- function(rings, backend) {
  graph <- state_graph(rings_model(rings), 1e9, backend)
  to <- paste0("{", paste0("R", seq_len(rings), "_5", collapse = ", "), "}")
  network <- if (requireNamespace("igraph", quietly = TRUE)) igraph::as.igraph(graph, names = FALSE)
  if (is.null(network)) cat("Skipping the comparison with igraph, which is not installed.\n")

  flips <- function(i) {
    found <- reachable(graph, to, from = "<nil>")$flips
    stopifnot(found == 9 * rings)
    found
  }
  cost <- function(i) {
    path <- likeliest_path(graph, to, from = "<nil>")
    stopifnot(nrow(path) > 9 * rings)
    -log(path$prob[[nrow(path)]])
  }
  add_row(list(job = search_jobs[[1]]), search_row(graph, network, NA, flips))
  add_row(list(job = search_jobs[[2]]), search_row(graph, network, NULL, cost))
}

# `distance` gives what igraph::distances() gives with these `weights`.
search_row <- function(graph, network, weights, distance) {
  ours <- median_timed(distance, 3)
  figures <- graph_figures(graph$facts, ours$seconds)
  if (is.null(network)) return(c(figures, check = "length"))
  theirs <- timed(igraph::distances(network, 1, graph$facts$states, "out", weights))
  stopifnot(abs(ours$value - theirs$value) < 1e-9)
  c(figures, igraph_s = theirs$seconds, ratio = theirs$seconds / ours$seconds, check = "igraph")
}
