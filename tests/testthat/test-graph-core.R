# A graph that sets its read-outs aside, however small it is.
core_graph <- function(model, ...) {
  local_internal("most_states_with_read_outs", 1)
  graph_cpu(model, ...)
}

expect_same_attractors <- function(model) {
  graph <- core_graph(model)
  whole <- graph_cpu(model)
  rows <- match(attractor_texts(graph), attractor_texts(whole))
  expect_setequal(rows, attractors(whole)$attractor)
  expect_equal(attractors(graph)[-1], attractors(whole)[rows, -1], ignore_attr = TRUE)
  expect_equal(basins(graph)[-1], basins(whole)[rows, -1], ignore_attr = TRUE)
  expect_identical(basin_states(graph, 1)[-1], basin_states(whole, rows[[1]])[-1])
  length(graph$read_outs)
}

test_that("setting read-outs aside changes no attractor, probability or basin", {
  models <- small_networks(model_seeds())
  dosed <- lapply(models[1:10], set_doses, c(B = 0.3, F = 0.5))
  expect_gt(sum(vapply(c(models, dosed), expect_same_attractors, 0L) > 0), 15)
})

test_that("a node that only changes a rate is no read-out, and one behind a constant is", {
  model <- from_rest(c(
    "Fast: 1; Off: Off; Hidden: !A; Last: Hidden;",
    "node A { rate_up = B ? 0 : Fast ? 9 : 1; rate_down = 0; }",
    "node B { logic = B | !A & !(Off & Hidden); }"
  ))
  expect_setequal(model$nodes[core_graph(model)$read_outs], c("Hidden", "Last"))
  expect_same_attractors(model)
  expect_identical(model$nodes[core_graph(set_initial(model, Off = 0.5))$read_outs], "Last")
})

test_that("the whole invasion model has its known attractors, by a graph of its core", {
  graph <- graph_cpu(maboss_example("invasion"))
  expect_output(print(graph), "without read-outs.*Set aside: ")
  known <- c(0.25, 0.202895, 0.131748, 0.117980, 0.103931, 0.081880, 0.050140, 0.047105, 0.014322)
  expect_lt(max(abs(attractors(graph)$prob - known)), 1e-6)
  states <- attractor_states(graph, nodes = TRUE)
  phenotypes <- colSums(states[c("Metastasis", "EMT", "Apoptosis", "CellCycleArrest")] * known)
  expect_lt(max(abs(phenotypes - c(0.300140, 0.361567, 0.435538, 0.797105))), 3e-6)
})

test_that("other questions need the whole graph, and say so where it is too large", {
  model <- from_rest(c("A: !A;", sprintf("R%d: A;", 1:40)))
  graph <- core_graph(model, max_states = 1000)
  expect_identical(attractors(graph)$size, 2^41)
  expect_error(reachable(graph, "R1"), "whole graph.*R1", class = "mabossgpu_error_limit")
  small <- core_graph(from_rest("A: !A; R: A;"))
  expect_identical(reachable(small, "R & !A")$flips, 3L)
  skip_if_not_installed("igraph")
  expect_equal(igraph::vcount(igraph::as.igraph(small)), 4)
})
