relay <- maboss_model(
  "node Signal {} Kinase: Signal;",
  "Signal.istate = 1; Kinase.istate = 0; max_time = 2; time_tick = 1; sample_count = 200;"
)
courses <- c("nodes", "states", "entropy", "hamming", "trajectories", "end_states")
first <- run_cpu(relay, collect = courses)
second <- run_cpu(
  set_schedule(relay, Signal = c("1" = 0, "3" = 0, "9" = 1)),
  start = first, time_tick = 0.5, collect = courses
)
third <- run_cpu(relay, start = second, sample_count = 100, collect = courses)

marks_of <- function(plot) {
  marks <- plot$layers[[length(plot$layers)]]$data
  paste(marks$time, marks$mark)
}

test_that("a continuation is drawn whole, with its joins and the schedule that applied", {
  plot <- plot_of(third, show = "Kinase")
  parts <- do.call(rbind, lapply(list(first, second, third), node_probs))
  expect_identical(plot$data$prob, parts$prob[parts$node == "Kinase"])
  expect_identical(plot$data$time, c(0.5, 1.5, 2.25, 2.75, 3.25, 3.75, 4.5, 5.5))
  expect_identical(marks_of(plot), c("2 Continued", "4 Continued", "3 Signal set off"))
  expect_null(plot$labels$caption)

  for (type in c("states", "entropy", "hamming", "node_heatmap")) {
    expect_identical(unique(undrawn(third, type)$data$time), plot$data$time)
  }
  tiles <- subset(layer_of(plot_of(third, "node_heatmap"), "GeomTile"), y == 1)
  expect_identical(c(tiles$xmin, 6), c(0, tiles$xmax))
  bars <- subset(plot_of(third, "trajectories")$data, node == "Signal" & trajectory == 1)
  expect_identical(c(bars$time, bars$end), c(0, 3))
})

test_that("a state of an earlier segment alone is shown, and is at 0 afterwards", {
  data <- undrawn(third, "states", show = "Signal")$data
  expect_identical(data$prob[1:2], subset(state_probs(first), state == "Signal")$prob)
  expect_identical(data$prob[data$time > 3], double(4))
})

test_that("the accessors give the last segment, and a result without the others still plots", {
  alone <- replace(third, "earlier", NULL)
  expect_identical(node_probs(third), node_probs(alone))
  expect_identical(unique(node_probs(third)$time), c(4, 5))
  expect_identical(unserialize(serialize(third, NULL)), third)
  plot <- plot_of(alone)
  expect_identical(unique(plot$data$time), c(4.5, 5.5))
  expect_match(plot$labels$caption, "not recorded before time 4")
})

test_that("only time courses that carry on are kept", {
  expect_null(run_cpu(relay, start = third, collect = "final")$earlier)
  fewer <- run_cpu(set_outputs(relay, "Kinase"), start = second, collect = c("nodes", "states"))
  for (segment in fewer$earlier) expect_named(segment$result$tables, "nodes")
  expect_identical(min(undrawn(fewer, "states")$data$time), 4.5)
  more <- plot_of(run_cpu(relay, start = run_cpu(fewer$model, collect = courses)))$data
  expect_identical(c(tapply(more$time, more$node, min)), c(Signal = 2.5, Kinase = 0.5))
})

test_that("each condition of a screen follows the one that it took up", {
  before <- data.frame(condition = c("a", "b", "c"), Signal.istate = c(0.2, 0.5, 0.9))
  after <- data.frame(condition = c("stay", "block"), off = c(NA, "Kinase"))
  start <- screen_cpu(relay, before, start = first, collect = courses)
  crossed <- cross_conditions(before[3:2, ], after)
  screen <- screen_cpu(relay, crossed, start = start, collect = courses)
  expect_identical(screen$earlier[[2]]$result$conditions$condition, c("b", "c"))
  shown <- c("b | block", "c | stay", "b | stay")
  nodes <- plot_of(screen, conditions = shown, show = "Kinase", overlay = TRUE)$data
  states <- undrawn(screen, "states", conditions = shown, show = "Signal -- Kinase")$data
  for (label in shown) {
    own <- function(accessor) {
      rbind(
        accessor(first), subset(accessor(start), condition == substr(label, 1, 1), -condition)
      )
    }
    is_earlier <- function(data) data$condition == label & data$time < 4
    expect_identical(nodes$prob[is_earlier(nodes)], subset(own(node_probs), node == "Kinase")$prob)
    expect_identical(
      states$prob[is_earlier(states)], subset(own(state_probs), state == "Signal -- Kinase")$prob
    )
  }
  expect_identical(nodes$is_shared, nodes$time < 2)
})

test_that("a schedule is marked unless a mutation overrides it", {
  pulse <- set_schedule(relay, Signal = c("0" = 1, "0.5" = 0.25, "1.5" = 1))
  expect_identical(
    marks_of(plot_of(run_cpu(pulse))), c("0.5 Signal set on in 25%", "1.5 Signal set on")
  )
  expect_length(marks_of(undrawn(run_cpu(set_mutations(pulse, off = "Signal")))), 0)
})

test_that("a continued population is drawn whole, with each step once", {
  grow <- function(...) {
    maboss_population(relay, steps = 2, division = "Kinase", seed = 1, threads = 1, ...)
  }
  young <- grow(chains = 3)
  old <- grow(start = young)
  sizes <- plot_of(old)
  expect_identical(
    sizes$data$ratio, c(population_sizes(young)$ratio[1:2], population_sizes(old)$ratio)
  )
  expect_identical(marks_of(sizes), "4 Continued")
  expect_identical(undrawn(old, "nodes", show = "Kinase")$data$time, c(0, 2, 4, 6, 8))
})
