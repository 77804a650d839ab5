# A and B keep their initial values, so each condition's probabilities are those that it sets.
cohort_model <- function() {
  maboss_model("node A {} node B {}", "A.istate = 0; B.istate = 0; max_time = 2; time_tick = 1;")
}
graded <- data.frame(
  condition = c("weak", "none", "B only", "strong", "middle"),
  A.istate = c(0.1, NA, NA, 0.9, 0.3), B.istate = c(NA, NA, 0.6, NA, NA)
)
graded_screen <- function(collect, table = graded) {
  screen_cpu(cohort_model(), table, sample_count = 1000, collect = collect)
}
shown_rows <- function(...) {
  unique(as.character(undrawn(...)$data$condition))
}

test_that("a screen shows its control and the strongest conditions, whatever it collected", {
  strongest <- c("none", "strong", "B only")
  screen <- graded_screen(c("nodes", "states", "final"))
  for (type in c("nodes", "node_heatmap", "states", "final_nodes", "final_states", "stacked")) {
    expect_identical(shown_rows(screen, type, max_conditions = 3), strongest)
  }
  expect_identical(shown_rows(graded_screen("states"), max_conditions = 3), strongest)
  fixed <- undrawn(graded_screen("fixed"), max_conditions = 3)$scales$get_scales("y")$labels
  expect_identical(unique(sub(":.*", "", fixed)), strongest)
  expect_match(
    undrawn(screen, max_conditions = 3)$labels$caption, "3 of 5 conditions: none and those that"
  )
  expect_identical(shown_rows(screen), graded$condition)
})

test_that("conditions are ranked by what is shown, against the reference or the mean", {
  screen <- graded_screen(c("nodes", "final"))
  first <- function(count, ...) shown_rows(screen, ..., max_conditions = count)
  expect_identical(first(3, show = "A"), c("none", "strong", "middle"))
  expect_identical(first(2, "final_states", show = "B"), c("none", "B only"))
  expect_identical(first(2, reference = "strong"), c("strong", "B only"))

  cohort <- data.frame(condition = paste0("P", 1:4), A.istate = c(0.6, 0.9, 0.1, 0.7))
  plot <- undrawn(graded_screen("final", cohort), max_conditions = 2)
  expect_identical(rev(levels(plot$data$condition)), c("P3", "P2"))
  expect_match(plot$labels$caption, "from the mean of all")
})

test_that("a mutated node does not count as its own effect", {
  model <- maboss_model("node A {} node B {} C: B;", "A.istate = 0; B.istate = 0; C.istate = 0;")
  table <- data.frame(on = c(NA, "A", NA, "C"), B.istate = c(NA, NA, 0.3, NA))
  screen <- screen_cpu(model, table, sample_count = 200, collect = c("nodes", "final"))
  for (type in c("nodes", "final_nodes", "stacked")) {
    expect_identical(shown_rows(screen, type, max_conditions = 2), screen$conditions[c(1, 3), 1])
  }
})

test_that("conditions that have fixed points are shown before those that cycle", {
  model <- maboss_model("node Go {} node B {} A: Go & !A;", "Go.istate = 0; B.istate = 0;")
  table <- data.frame(condition = c("none", "cycles", "rests"), Go.istate = c(NA, 1, NA))
  table$B.istate <- c(NA, 1, 0.2)
  screen <- screen_cpu(model, table, sample_count = 200, collect = c("final", "fixed"))
  labels <- undrawn(screen, "fixed_points", max_conditions = 2)$scales$get_scales("y")$labels
  expect_identical(unique(sub(":.*", "", labels)), c("none", "rests"))
  expect_error(plot(screen, "fixed_points", conditions = "cycles"), "of the conditions to show")
})

test_that("overlaid conditions have a colour each, and nodes a panel", {
  screen <- graded_screen(c("nodes", "final"))
  lines <- layer_of(plot_of(screen, overlay = TRUE), "GeomLine")
  expect_identical(nlevels(lines$PANEL), 2L)
  strong <- subset(node_probs(screen), condition == "strong" & node == "A")
  expect_identical(lines$y[lines$colour == series_colours[[4]] & lines$PANEL == 1], strong$prob)

  bars <- layer_of(plot_of(screen, "final_nodes", show = "A", overlay = TRUE), "GeomCol")
  expect_identical(bars$x[order(-bars$y)], subset(final_nodes(screen), node == "A")$prob)
  expect_identical(bars$fill[order(-bars$y)], series_colours[1:5])
})

test_that("a stacked bar has the final states, and the others fill it up to 1", {
  screen <- graded_screen("final")
  plot <- plot_of(screen, "stacked", top = 2)
  expect_identical(levels(plot$data$state), c("<nil>", "A", "Other states"))
  states <- final_states(screen)
  both <- merge(
    plot$data, states, by.x = c("condition", "state_name"), by.y = c("condition", "state")
  )
  expect_identical(nrow(both), sum(states$state != "B"))
  expect_identical(both$prob.x, both$prob.y)
  bars <- layer_of(plot, "GeomCol")
  expect_equal(as.vector(tapply(bars$xmax, bars$y, max)), rep(1, 5))
  expect_false("Other states" %in% undrawn(screen, "stacked")$data$state)
})

test_that("a whole cohort is sorted, and has no names that could not be read", {
  cohort <- data.frame(condition = paste0("P", 1:100), A.istate = (1:100 * 37) %% 101 / 101)
  screen <- graded_screen(c("nodes", "final"), cohort)
  plot <- plot_of(screen, "final_nodes", max_conditions = Inf)
  tiles <- subset(plot$data, node == "A")
  expect_false(is.unsorted(tiles$prob[order(tiles$condition)]))
  expect_identical(nrow(tiles), 100L)
  expect_null(plot$scales$get_scales("y")$breaks)
  bars <- undrawn(screen, "stacked", max_conditions = Inf)$data
  likeliest <- tapply(seq_len(nrow(bars)), bars$condition, function(own) which.max(bars$prob[own]))
  expect_length(rle(as.vector(likeliest))$lengths, 2)
  lines <- layer_of(plot_of(screen, overlay = TRUE, max_conditions = Inf), "GeomLine")
  expect_length(unique(lines$group), 100)
})

test_that("long labels are shortened only as far as they still differ", {
  long <- paste0(strrep("a", 30), c("1", "2", "1"), strrep("b", 30), c("x", "x", "y"))
  short <- short_labels(long)
  expect_identical(short[1:2], long[1:2])
  expect_identical(short[[3]], paste0(strrep("a", 22), "...", strrep("b", 19), "y"))
})

test_that("a choice of conditions that makes no sense is refused", {
  skip_if_not_installed("ggplot2")
  screen <- graded_screen(c("nodes", "final"))
  refuses <- function(code, text) expect_error(code, text, class = "mabossgpu_error_argument")
  refuses(plot(screen, "stacked", overlay = TRUE), "is for the types")
  refuses(plot(screen, conditions = "weak", max_conditions = 2), "not both")
  refuses(plot(screen, max_conditions = 0), "max_conditions")
  refuses(plot(screen, reference = "Weak"), 'Did you mean "weak"')
  refuses(plot(screen, show = "C", max_conditions = 2), 'find "C"')
  refuses(plot(run_cpu(cohort_model()), overlay = TRUE), "is for a screen")
})
