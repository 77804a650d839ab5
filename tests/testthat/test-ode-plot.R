test_that("every type draws, for one solution or several, at one time or many", {
  several <- ode_cpu(pulse_model(), c(0, 1, 5), data.frame(off = c(NA, "b")))
  for (solved in list(ode_cpu(pulse_model(), 5), several)) {
    for (type in c("nodes", "node_heatmap", "final_nodes")) {
      levels <- node_levels(solved)
      if (type == "final_nodes") levels <- levels[levels$time == 5, ]
      expect_identical(sort(plot_of(solved, type)$data$level), sort(levels$level))
    }
  }
})

test_that("the map of changes compares the strongest conditions with the reference", {
  model <- maboss_example("cellfate")
  solved <- ode_cpu(set_outputs(model, model$nodes), c(1, 30), mutant_conditions(model))
  last <- subset(node_levels(solved), time == 30)
  change <- function(frame, reference) {
    level <- function(condition) {
      last$level[match(paste(condition, frame$node), paste(last$condition, last$node))]
    }
    level(frame$condition) - level(reference)
  }
  plot <- plot_of(solved, top = 5)
  expect_identical(plot$data$level, change(plot$data, "wild type"))
  sizes <- tapply(abs(change(last, "wild type")), last$condition, sum)
  expect_equal(sort(sizes[levels(plot$data$condition)]), tail(sort(sizes), 5), ignore_attr = TRUE)
  expect_match(plot$labels$caption, "5 of 56 conditions.*\n.*5 of 28 nodes")

  plot <- plot_of(solved, reference = "TNF off", conditions = "wild type", show = "Survival")
  expect_identical(plot$data$level, change(plot$data, "TNF off"))
  expect_identical(nlevels(plot_of(solved, "nodes", top = 9)$data$node), 9L)
})

test_that("time courses are those of the strongest conditions, and can be overlaid", {
  model <- maboss_example("cellfate")
  solved <- ode_cpu(model, c(1, 10, 30), mutant_conditions(model))
  levels <- subset(node_levels(solved), node == "Survival")
  sizes <- tapply(abs(levels$level - levels$level[1:3]), levels$condition, sum)
  plot <- plot_of(solved, overlay = TRUE, show = "Survival", max_conditions = 4)
  shown <- levels(plot$data$condition)
  expect_equal(sizes[shown], c(0, sort(sizes, decreasing = TRUE)[1:3]), ignore_attr = TRUE)
  expect_length(unique(ggplot2::layer_data(plot, 2)$colour), 4)
})

test_that("failed conditions are drawn as missing", {
  solved <- suppressWarnings(ode_cpu(pulse_model(), 0:2, failing_conditions(), max_steps = 500))
  for (type in c("nodes", "changes")) {
    expect_match(plot_of(solved, type)$labels$caption, "the solver failed")
  }
})

test_that("a plot that can't be drawn says why", {
  skip_if_not_installed("ggplot2")
  solved <- ode_cpu(pulse_model(), 1)
  expect_error(plot(solved, "changes"), "at least two conditions")
  expect_error(plot(solved, show = "z"), 'find "z"')
  expect_error(plot(solved, reference = "x"), "reference")
  expect_error(plot(solved, colour = "red"), "no use for")
})

test_that("an analysis draws its bands and its ranking", {
  analyses <- list(
    sensitivity_cpu(pulse_model(), 50, 0.3, times = 1),
    sensitivity_cpu(pulse_model(), 50, 0.3, max_time = 2, sample_count = 200)
  )
  for (analysis in analyses) {
    columns <- c("low", "median", "high")
    bands <- plot_of(analysis, level = 0.8)
    expect_identical(bands$data[columns], sensitivity_bands(analysis, 0.8)[columns])
    ranking <- plot_of(analysis, "ranking", show = c("c", "a"), top = 2, time = 1)
    expected <- subset(sensitivity_ranking(analysis, time = 1), node == "c")
    expect_identical(ranking$data$parameter, expected$parameter[1:2])
    expect_match(ranking$labels$caption, "All sets agree on a")
    expect_error(plot(analysis, "ranking", show = "a"), "no parameter matters")
  }
})
