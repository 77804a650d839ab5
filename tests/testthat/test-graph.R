test_that("a graph has the states and flips that R finds from the rules", {
  skip_if_not_installed("igraph")
  for (seed in 1:12) {
    model <- random_network(8, seed)
    known <- graph_in_r(model)
    seen <- which(known$initial > 0)
    repeat {
      further <- union(seen, known$edges$to[known$edges$from %in% seen])
      if (length(further) == length(seen)) break
      seen <- further
    }
    network <- igraph::as.igraph(graph_cpu(model))
    vertices <- igraph::as_data_frame(network, "vertices")
    expect_identical(sort(vertices$name), sort(known$names[seen]))
    expect_equal(vertices$initial, known$initial[match(vertices$name, known$names)])

    edges <- igraph::as_data_frame(network)
    edges[c("from", "to")] <- lapply(edges[c("from", "to")], match, known$names)
    expected <- known$edges[known$edges$from %in% seen, ]
    expected$weight <- -log(expected$prob)
    sorted <- function(frame) as.list(frame[order(frame$from, frame$to), ])
    expect_equal(sorted(edges), sorted(expected), tolerance = 1e-12)
  }
})

test_that("igraph gets distinct names, the attractors, and a graph with no edge", {
  skip_if_not_installed("igraph")
  graph <- graph_cpu(set_doses(from_rest("A: 1;"), A = 0.25))
  vertices <- igraph::as_data_frame(igraph::as.igraph(graph), "vertices")
  vertices <- vertices[c("<nil>", "<nil> (blocked: A)", "A"), ]
  expect_equal(vertices$initial, c(0.75, 0.25, 0))
  expect_identical(vertices$attractor, c(NA, 2L, 1L))
  expect_false(igraph::is_named(igraph::as.igraph(graph, names = FALSE)))
  still <- igraph::as.igraph(graph_cpu(from_rest("A: A;")))
  expect_equal(c(igraph::vcount(still), igraph::ecount(still)), c(1, 0))
})

test_that("a graph prints its size", {
  expect_output(
    print(graph_cpu(race_model())),
    "4 states and 4 edges\nModel: +3 nodes\nStart: +1 state; .* 2 flips away\nComputed: .* CPU"
  )
  expect_output(print(graph_cpu(set_doses(race_model(), B = 0.5, C = 1))), "Doses: .* of B\n")
})

test_that("a model may be given as a path", {
  path <- local_model_file("A: !A;", ".bnd")
  expect_identical(attractors(graph_cpu(path))$size, 2L)
})

test_that("states may have more bits than a machine word", {
  for (count in c(63, 64, 65, 200)) {
    graph <- graph_cpu(chain_model(count))
    nodes <- paste0("n", seq_len(count))
    expect_identical(attractor_states(graph)$state, name_of_state(nodes))
    expect_identical(likeliest_path(graph, nodes[[count]])$flip, c(NA, nodes))
    expect_identical(basins(graph)$strong, as.integer(count + 1))
  }
})

test_that("the threads change no answer", {
  model <- random_network(17, seed = 1)
  answers <- lapply(c(1, 2, 5), function(threads) {
    forget_graphs()
    graph_answers(graph_cpu(model, threads = threads), "N3 & N4 & N5 & !N6")
  })
  expect_gt(answers[[1]]$size$states, 1e4)
  expect_identical(answers[[2]], answers[[1]])
  expect_identical(answers[[3]], answers[[1]])
})

test_that("a saved graph is small, and is built again when it is needed", {
  graph <- graph_cpu(random_network(14, seed = 1))
  answers <- graph_answers(graph, "N3 & N4")
  path <- withr::local_tempfile()
  saveRDS(graph, path, compress = FALSE)
  expect_lt(file.size(path), 1e4)
  forget_graphs()
  expect_identical(graph_answers(readRDS(path), "N3 & N4"), answers)
})

test_that("graphs that are used in turn keep their own answers", {
  graphs <- lapply(1:12, function(count) graph_cpu(chain_model(count)))
  expect_identical(vapply(graphs, function(graph) basins(graph)$weak, 0L), 2:13)
})

test_that("a graph from a GPU opens where there is none, and says so", {
  skip_if(maboss_backends()$available[[2]], "there is a GPU")
  expect_error(state_graph(race_model(), backend = "gpu"), class = "mabossgpu_error_gpu")
  graph <- replace(graph_cpu(race_model()), "backend", "gpu")
  expect_message(found <- attractors(graph), "the CPU is used", class = "mabossgpu_message")
  expect_equal(found$prob, c(0.75, 0.25))
})

test_that("max_states is the most states that a graph may have", {
  expect_output(print(graph_cpu(chain_model(9), max_states = 10)), "10 states")
  too_many <- function(code) expect_error(code, "max_states", class = "mabossgpu_error_limit")
  too_many(graph_cpu(chain_model(9), max_states = 9))
  too_many(exact_cpu(chain_model(9), max_states = 9))
  too_many(graph_cpu(maboss_example("invasion"), max_states = 1000))
  # 2^300 initial states can't even be counted.
  too_many(graph_cpu(maboss_model(sprintf("n%1$d: n%1$d;", 1:300))))
})

test_that("tables of states keep to the memory limit", {
  graph <- graph_cpu(maboss_model(sprintf("%1$s: !%1$s;", paste0(strrep("n", 500), 1:12))))
  withr::local_options(mabossgpu.memory_limit = 1e7)
  too_large <- function(code) expect_error(code, "4,096 states", class = "mabossgpu_error_limit")
  too_large(attractor_states(graph))
  too_large(basin_states(graph))
  too_large(as.igraph.mabossgpu_graph(graph))
  expect_identical(attractors(graph)$size, 4096L)
  larger <- from_rest(sprintf("n%1$d: !n%1$d;", 1:20))
  expect_error(graph_cpu(larger), "memory_limit.*It had found", class = "mabossgpu_error_limit")
})

test_that("a schedule counts at time 0, and is refused later", {
  model <- from_rest("A: A;")
  expect_equal(attractors(graph_cpu(set_schedule(model, A = c("0" = 0.7))))$prob, c(0.7, 0.3))
  later <- set_schedule(model, A = c("1" = 1))
  expect_error(graph_cpu(later), "schedule", class = "mabossgpu_error")
})

test_that("a bad rate is reported with its place and cause", {
  for (folder in test_path("conformance", "invalid", c("negative_rate", "nan_rate"))) {
    expected <- readLines(file.path(folder, "expected.txt"))
    expect_error_at(graph_cpu(read_model_folder(folder)), expected[[1]], expected[[2]])
  }
})

test_that("bad arguments are refused, and slips are answered", {
  refused <- function(code, text) expect_error(code, text, class = "mabossgpu_error_argument")
  model <- race_model()
  for (count in list(0, 1.5, 2e9, Inf, NA, "10")) refused(state_graph(model, count), "max_states")
  refused(state_graph(model, backend = "cuda"), "backend")
  refused(state_graph(model, threads = 0), "threads")
  refused(state_graph(1), "a model")
  refused(basins(model), "Build one from a model")
  refused(final_nodes(graph_cpu(model)), "maboss_exact")
})

test_that("Ctrl-C stops a search or a solution, and the next is not affected", {
  skip_on_os("windows")
  expect_interrupted(graph_cpu(from_rest(sprintf("n%1$d: !n%1$d;", 1:40)), max_states = 3e7))
  expect_interrupted(exact_cpu(random_network(15, seed = 1), max_time = 1e4, collect = "entropy"))
  expect_equal(attractors(graph_cpu(race_model()))$prob, c(0.75, 0.25))
})
