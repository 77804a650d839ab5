test_that("a long state has one label in every plot, run and order of nodes", {
  model <- switches_model(8)
  labels_of <- function(result, type) {
    data <- undrawn(result, type, top = 20)$data
    unique(data.frame(state = as_sets(data$state_name), label = as.character(data$state)))
  }
  result <- run_cpu(model)
  nodes <- rev(model$nodes)
  reversed <- maboss_model(
    sprintf("node %s { rate_up = 1; rate_down = 0; }", nodes), sprintf("%s.istate = 0;", nodes)
  )
  plots <- list(
    labels_of(result, "states"), labels_of(result, "final_states"),
    labels_of(run_cpu(reversed, max_time = 2, sample_count = 200), "final_states")
  )
  for (other in plots[-2]) expect_gt(length(intersect(other$state, plots[[2]]$state)), 0)
  pairs <- unique(do.call(rbind, plots))
  expect_false(anyDuplicated(pairs$state) > 0)
  expect_false(anyDuplicated(pairs$label) > 0)
})

test_that("the codes stay as they are, and names with swapped letters get others", {
  code <- function(state) state_labels(state, strsplit(state, " -- ")[[1]], longest = 0)$labels
  # From the same arithmetic in Python's exact integers.
  expect_identical(code("CyclinA -- Cdc25B"), "#43HD7")
  expect_identical(code("CyclinB -- Cdc25A"), "#BWT2K")
})

test_that("the state with no node on keeps its name among codes", {
  expect_identical(state_labels(c("A", "<nil>"), "A", longest = 0)$labels[[2]], "<nil>")
})

test_that("the key has the nodes of each code, and `show` takes the code", {
  result <- run_cpu(switches_model(8))
  plot <- plot_of(result, "final_states")
  key <- plot$facet$key[as.character(plot$data$state), ]
  on <- apply(key, 1, function(is_on) paste(colnames(key)[is_on], collapse = " -- "))
  expect_identical(unname(on), final_states(result)$state[1:10])
  withr::local_pdf(NULL)
  expect_true("state-key" %in% ggplot2::ggplotGrob(plot)$layout$name)

  chosen <- undrawn(result, "states", show = names(on)[[3]])
  expect_identical(unique(chosen$data$state_name), on[[3]])
  expect_error(plot(result, "states", show = "#ZZZZZ"), "find", class = "mabossgpu_error")
})

test_that("a key that must leave out nodes still tells its states apart", {
  nodes <- paste0("N", 1:100)
  on <- list(1:90, 91:95, c(1:90, 99), c(91:95, 100))
  naming <- state_labels(vapply(on, function(own) paste(nodes[own], collapse = " -- "), ""), nodes)
  expect_identical(dim(unique(naming$key)), c(4L, 55L))
  expect_match(naming$caption, "55 of 97 nodes")
})
