chain_result <- function() {
  run_cpu(fixture_model("chain"), collect = every_table)
}

test_that("a trajectory's bars are the times for which its nodes are on", {
  bars <- subset(plot_of(chain_result(), "trajectories")$data, panel == "Trajectory 2")
  expect_identical(as.character(bars$node), c("A", "Hidden", "B"))
  expect_identical(bars$time, c(0.5, 1, 1.5))
  expect_identical(bars$end, rep(2.5, 3))
  bars <- plot_of(chain_result(), "trajectories", show = "B")$data
  expect_identical(as.character(bars$node), rep("B", 4))
})

test_that("trajectories in which nothing is ever on can be plotted", {
  result <- run_cpu(maboss_model("A: 0;", "A.istate = 0;"), collect = "trajectories")
  expect_identical(nrow(plot_of(result)$data), 0L)
})

test_that("the graph has an arrow for each change among the states shown", {
  expect_identical(plot_of(chain_result(), "graph")$data$duration, c(0.5, 1))
  cut <- plot_of(chain_result(), "graph", top = 2)
  expect_identical(cut$data$to, "A")
  expect_match(cut$labels$caption, "Showing 2 of 3 states")
  expect_identical(nrow(plot_of(chain_result(), "graph", top = 1)$data), 0L)
})

test_that("the plots of distances and clusters show their accessors' values", {
  result <- chain_result()
  expect_identical(plot_of(result, "hamming")$data$prob, hamming_distances(result)$prob)
  expect_equal(plot_of(result, "statdist")$data$prob, c(0.4, 0.2, 0.2, 0.2))
})

test_that("the plots of a screen have panels for its conditions", {
  model <- fixture_model("cycle")
  screen <- maboss_screen(model, mutant_conditions(model, "B"), collect = every_table, seed = 1)
  label <- final_nodes(screen)$condition[[1]]
  for (type in c("hamming", "graph", "statdist", "trajectories")) {
    one <- plot_of(screen, type, conditions = label)
    expect_lt(nrow(one$data), nrow(plot_of(screen, type)$data))
  }
})

test_that("every condition gets a cluster, and every cluster a state", {
  model <- switches_model(6)
  screen <- screen_cpu(model, mutant_conditions(model, model$nodes[[1]]), collect = "statdist")
  data <- undrawn(screen, top = 6)$data
  expect_identical(as.vector(tapply(data$cluster, data$condition, max)), c(2L, 2L, 2L))
  expect_true(all(table(data$panel) > 0))
})

test_that("a graph names its states by their nodes, outside the arrows", {
  plot <- plot_of(chain_result(), "graph")
  labels <- layer_of(plot, "GeomText")
  expect_setequal(labels$label, c(plot$data$from, plot$data$to))
  expect_gt(min(labels$x^2 + labels$y^2), max(plot$data$end_x^2 + plot$data$end_y^2))
})
