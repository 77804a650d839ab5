# Gives the GPU's graph.
expect_same_graph_on_gpu <- function(model, to, from = NULL) {
  graphs <- list(state_graph(model, backend = "gpu"), state_graph(model, backend = "cpu"))
  expect_identical(graphs[[1]]$facts$backend, "gpu")
  answers <- lapply(graphs, function(graph) {
    recipe <- recipe_of(graph)
    packed <- packed_states(graph, recipe, seq_len(graph$facts$states))
    c(graph_answers(graph, to, from), list(edges = graph_edges(recipe), packed = packed))
  })
  # A GPU sums a large graph's chances of ending in another order.
  if (graphs[[1]]$facts$states >= 2^16) {
    expect_lt(max(abs(answers[[1]]$attractors$prob - answers[[2]]$attractors$prob)), 1e-11)
    answers[[1]]$attractors$prob <- answers[[2]]$attractors$prob
  }
  for (part in names(answers[[1]])) {
    expect_true(identical(answers[[1]][[part]], answers[[2]][[part]]), label = part)
  }
  invisible(graphs[[1]])
}

expect_same_solution_on_gpu <- function(model, ...) {
  gpu <- maboss_exact(model, ..., backend = "gpu")
  expect_identical(run_info(gpu)$backend, "gpu")
  expect_true(identical(gpu$tables, maboss_exact(model, ..., backend = "cpu")$tables))
  invisible(gpu)
}

test_that("graphs are identical on the GPU", {
  skip_without_gpu()
  expect_same_graph_on_gpu(from_rest("A: A;"), "A")
  expect_same_graph_on_gpu(set_doses(race_model(), A = 0.4, C = 0.5), "C")
  expect_same_graph_on_gpu(chain_model(200), "n200", from = "n70 & !n71")
  for (from in list(NULL, "!N3 & !N4 & !N5 & N6")) {
    expect_same_graph_on_gpu(random_network(17, seed = 1), "N3 & N4 & N5 & !N6", from)
  }
  expect_same_graph_on_gpu(random_network(12, seed = 2, free = 12), "N3 & N4")
})

test_that("states with more flips than a warp has threads are identical on the GPU", {
  skip_without_gpu()
  # Any two of 70 nodes turn on, at rates that depend on the state.
  count <- paste0("n", 1:70, collapse = " + ")
  rules <- "node n%d { on = %s; rate_up = @on < 2 ? %d + @on : 0; rate_down = 0; }"
  graph <- expect_same_graph_on_gpu(from_rest(sprintf(rules, 1:70, count, 1:70)), "n1 & n70")
  expect_identical(nrow(attractors(graph)), as.integer(choose(70, 2)))
})

test_that("the invasion model is identical on the GPU, and has its known fates", {
  skip_without_gpu()
  graph <- expect_same_graph_on_gpu(invasion_core(), "CDH2 & ERK & AKT2 & ZEB1 & SMAD")
  expect_invasion_phenotypes(graph, c(0.300140, 0.361567, 0.435538, 0.797105))
  on_gpu <- function(model) state_graph(model, backend = "gpu")
  expect_invasion_phenotypes(on_gpu(set_doses(invasion_core(), NICD = 0.4)), 0.204800)
  expect_invasion_phenotypes(on_gpu(set_variables(invasion_core(), u_NICD = 0.5)), 0.286143)
})

test_that("attractors without read-outs, and interventions, are the same on the GPU", {
  skip_without_gpu()
  model <- maboss_example("invasion")
  graphs <- list(state_graph(model, backend = "gpu"), graph_cpu(model))
  expect_equal(attractors(graphs[[1]]), attractors(graphs[[2]]), tolerance = 1e-10)
  expect_identical(attractor_states(graphs[[1]]), attractor_states(graphs[[2]]))
  skip_without_clingo()
  expect_identical(
    attractors(model, sample_count = 1e4, seed = 1, backend = "gpu"),
    attractors_cpu(model, sample_count = 1e4)
  )
  expect_identical(
    interventions(model, "Apoptosis", max_time = 3, seed = 1, backend = "gpu"),
    interventions_cpu(model, "Apoptosis", max_time = 3)
  )
})

test_that("edges that outgrow the GPU are read from the host, with the same answers", {
  skip_without_gpu()
  withr::defer(forget_graphs())
  model <- random_network(18, seed = 1)
  roomy <- state_graph(model, backend = "gpu")$facts
  expect_false(roomy$has_host_edges)
  forget_graphs()
  # An edge takes 12 bytes.
  withr::local_options(mabossgpu.gpu_memory_limit = 11 * roomy$edges)
  graph <- expect_same_graph_on_gpu(model, "N3 & N4 & N5 & !N6", from = "<nil>")
  expect_true(graph$facts$has_host_edges)
  expect_same_solution_on_gpu(set_outputs(model, c("N1", "N9")), max_time = 0.5)
})

test_that("exact solutions are identical on the GPU", {
  skip_without_gpu()
  cases <- c(
    "eight_nodes", "arithmetic", "discrete_time", "immediate_race", "mutant_overflow",
    "schedule_pulse", "istate_joint", "internal_nodes"
  )
  for (folder in test_path("conformance", "valid", cases)) {
    expect_exact_conformance(folder, expect_same_solution_on_gpu(read_model_folder(folder)))
  }
  for (seed in 1:6) expect_same_solution_on_gpu(random_model(seed)$model)
})

test_that("limits, bad rates and Ctrl-C on the GPU leave it usable", {
  skip_without_gpu()
  on_gpu <- function(model, ...) state_graph(model, ..., backend = "gpu")
  invasion <- maboss_example("invasion")
  expect_error(on_gpu(invasion, max_states = 1000), "max_states", class = "mabossgpu_error_limit")
  forget_graphs()
  withr::with_options(
    list(mabossgpu.gpu_memory_limit = 2e6),
    expect_error(on_gpu(invasion, max_states = 1e6), "memory", class = "mabossgpu_error_limit")
  )
  folder <- test_path("conformance", "invalid", "negative_rate")
  expected <- readLines(file.path(folder, "expected.txt"))
  expect_error_at(on_gpu(read_model_folder(folder)), expected[[1]], expected[[2]])
  if (.Platform$OS.type == "unix") {
    endless <- random_network(17, seed = 1)
    expect_interrupted(maboss_exact(endless, max_time = 1e4, collect = "entropy", backend = "gpu"))
  }
  expect_equal(attractors(on_gpu(race_model()))$prob, c(0.75, 0.25))
})
