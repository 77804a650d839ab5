test_that("a heat map of 133 nodes has them all, in columns short enough to read", {
  result <- run_cpu(switches_model(133), collect = "nodes")
  plot <- plot_of(result, "node_heatmap")
  expect_identical(plot$data$prob, node_probs(result)$prob)
  tiles <- layer_of(plot, "GeomRaster")
  expect_identical(as.vector(tapply(tiles$y, tiles$PANEL, max)), c(34, 34, 34, 31))
  expect_gte(plot$theme$axis.text.y$size, 7)
})

test_that("similar rows come together, even where their means interleave", {
  rising <- outer(c(1, 0.96, 0.92), 0:3 / 3)
  falling <- outer(c(0.98, 0.94, 0.9), 3:0 / 3)
  values <- rbind(rising, falling, matrix(0, 3, 4))
  expect_identical(clustered_order(values, -rowMeans(values)), 1:9)
})

test_that("fixed points of many nodes come in bands", {
  result <- run_cpu(switches_model(100), max_time = 2000, time_tick = 1000, collect = "fixed")
  tiles <- layer_of(plot_of(result), "GeomTile")
  expect_identical(as.vector(table(tiles$PANEL)), c(50L, 50L))
})

test_that("many Hamming distances are a heat map of those that occur", {
  model <- switches_model(30)
  model <- set_refstate(model, structure(double(30), names = model$nodes))
  result <- run_cpu(model, collect = "hamming")
  plot <- plot_of(result)
  seen <- subset(hamming_distances(result), prob > 0)
  expect_equal(range(layer_of(plot, "GeomRaster")$y), range(seen$distance))
  expect_identical(plot$data$prob[plot$data$prob > 0], seen$prob)
})

test_that("outputs are shown before internal nodes that vary more", {
  model <- set_outputs(switches_model(20), "A_long_name_1")
  result <- run_cpu(model, collect = c("nodes", "internal_nodes"))
  expect_true("A_long_name_1" %in% undrawn(result, top = 3)$data$node)
})
