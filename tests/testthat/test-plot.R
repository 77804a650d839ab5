test_that("every type draws a run and a screen, with few outputs or many", {
  model <- maboss_example("cellfate")
  everything <- unique(vapply(plot_types(), `[[`, "", "needs"))
  simulate <- function(call, model, ...) {
    call(model, ..., collect = everything, events = model$nodes[1:2])
  }
  results <- list(
    simulate(run_cpu, model, sample_count = 200),
    simulate(run_cpu, switches_model(80), max_time = 1000, time_tick = 100, sample_count = 20),
    simulate(
      screen_cpu, model, mutant_conditions(model, "TNF"), sample_count = 100, max_time = 30,
      time_tick = 30
    )
  )
  for (result in results) {
    types <- setdiff(names(plot_types()), "graph") # these models put no node in the graph
    for (type in types) expect_gt(nrow(plot_of(result, type)$data), 0)
  }
})

test_that("a time course runs through the middles of its windows, in a band of the level", {
  skip_if_not_installed("ggplot2")
  result <- run_cpu(switches_model(1), sample_count = 2000)
  probs <- node_probs(result)
  band <- ggplot2::layer_data(plot_of(result, level = 0.9), 2)
  expect_identical(band$x, c(0.25, 0.75, 1.25, 1.75))
  expect_equal(band$ymax - band$ymin, 2 * stats::qt(0.95, 63) * probs$se, tolerance = 0.01)
})

test_that("bars are Wilson's intervals, and no band or bar is empty at 0 or 1", {
  model <- maboss_model(
    "node Never {} node Always {} node Half {}",
    "Never.istate = 0; Always.istate = 1; max_time = 1;"
  )
  result <- run_cpu(model, sample_count = 1000)
  bars <- plot_of(result, "final_nodes", level = 0.9)$data
  wilson <- vapply(bars$prob * 1000, FUN.VALUE = double(2), function(count) {
    stats::prop.test(count, 1000, conf.level = 0.9, correct = FALSE)$conf.int
  })
  expect_equal(rbind(bars$conf_low, bars$conf_high), wilson)
  # No hit in n trials allows 3.7 / n at this level (Clopper and Pearson).
  bands <- subset(plot_of(result, "nodes")$data, node != "Half")
  expect_equal(bands$conf_high - bands$conf_low, rep(3.7e-3, 4), tolerance = 0.1)

  screen <- screen_cpu(model, data.frame(off = c(NA, "Half")), sample_count = 1000)
  unseen <- subset(plot_of(screen, "final_states")$data, prob == 0)
  expect_identical(paste(unseen$condition, unseen$state), "Half off Always -- Half")
  expect_equal(unseen$conf_high, 3.7e-3, tolerance = 0.1)

  exact <- plot_of(maboss_exact(model, backend = "cpu", threads = 1), "nodes")$data
  expect_identical(exact$conf_high, exact$conf_low)
})

test_that("the bands of a rare, brief state hold its probability", {
  model <- maboss_model(
    "node A { rate_up = 0.01; rate_down = 10; }", "A.istate = 0; max_time = 1000; time_tick = 1;"
  )
  for (n in c(100, 1000, 10000)) {
    bands <- plot_of(run_cpu(model, sample_count = n, collect = "nodes"))$data[-1, ]
    covered <- mean(bands$conf_low <= 0.01 / 10.01 & 0.01 / 10.01 <= bands$conf_high)
    expect_gt(covered, 0.95 - 3 * sqrt(0.95 * 0.05 / 1000))
  }
})

test_that("what is said of all fixed points holds for those that are not shown", {
  model <- maboss_model("node Common {} node Rare {} node Never {}", "max_time = 1;")
  result <- run_cpu(set_initial(model, Rare = 0.05, Never = 0), sample_count = 1000)
  plot <- plot_of(result, "fixed_points", top = 2)
  expect_identical(levels(plot$data$node), c("Common", "Rare"))
  expect_match(plot$labels$caption, "Showing 2 of 4.*Off in all 4: Never[.]")
})

test_that("a state's line is at 0 where it was not seen", {
  result <- run_cpu(switches_model(1), max_time = 100, time_tick = 25)
  data <- plot_of(result, "states", show = "<nil>")$data
  expect_identical(data$prob[order(data$time)], c(state_probs(result)$prob[[2]], 0, 0, 0))
})

test_that("of many nodes and states the chief ones are shown, with short and distinct names", {
  result <- run_cpu(switches_model(80))
  courses <- plot_of(result)
  expect_identical(nlevels(courses$data$node), 8L)
  expect_match(courses$labels$caption, "Showing 8 of 80 nodes")
  expect_identical(nlevels(plot_of(result, top = 12)$data$node), 12L)
  bars <- plot_of(result, "final_states")
  expect_identical(bars$data$prob, final_states(result)$prob[1:10])
  expect_identical(nlevels(bars$data$state), 10L)
  expect_identical(bars$data$state_name, final_states(result)$state[1:10])
})

test_that("the heat map of fixed points has the values of fixed_points()", {
  result <- run_cpu(maboss_example("invasion"), sample_count = 1000)
  data <- plot_of(result, "fixed_points", show = c("p53", "CDH1"))$data
  expected <- fixed_points(result, nodes = TRUE)
  expect_identical(data$on == "TRUE", c(expected$p53, expected$CDH1))
})

test_that("the default type follows what was collected, and conditions can be chosen", {
  model <- maboss_example("cellfate")
  screen <- maboss_screen(model, mutant_conditions(model), sample_count = 64, seed = 1, threads = 2)
  expect_match(plot_of(screen)$labels$caption, "Showing 30 of 57 conditions")
  chosen <- plot_of(screen, "final_states", conditions = c("TNF off", "wild type"))
  expect_identical(levels(chosen$data$condition), c("TNF off", "wild type"))
  withr::local_pdf(NULL)
  expect_s3_class(expect_invisible(plot(screen)), "ggplot")
})

test_that("what can't be plotted is refused with the cause", {
  skip_if_not_installed("ggplot2")
  result <- run_cpu(maboss_model("Alpha: !Alpha;"), collect = c("nodes", "fixed"))
  refuses <- function(code, text) expect_error(code, text, class = "mabossgpu_error")
  refuses(plot(result, "node"), 'Did you mean "nodes"')
  refuses(plot(result, "states"), '"states" in `collect`')
  refuses(plot(result, show = "alpha"), 'Did you mean "Alpha"')
  refuses(plot(result, "fixed_points"), "No trajectory reached a fixed point")
  refuses(plot(result, conditions = "a"), "is for a screen")
  refuses(plot(result, main = "title"), "no use for `main`")
  refuses(plot(run_cpu(result$model, collect = "end_states")), "nothing that can be plotted")
  refuses(plot(run_cpu(set_outputs(result$model, character()))), "no outputs")
})
