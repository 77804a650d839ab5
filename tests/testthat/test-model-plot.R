# The grobs that a plot's `layer` gives on a panel of this size, in inches. Sizes are in points.
drawn_layer <- function(plot, layer, width = 7, height = 5) {
  withr::local_pdf(NULL, width = width, height = height)
  grobs <- grid::makeContent(ggplot2::layer_grob(plot, layer)[[1]])$children
  text <- grobs$labels
  if (is.null(text)) return(grobs)
  grid::pushViewport(grid::viewport(gp = grid::gpar(fontsize = 100)))
  widths <- grid::convertWidth(grid::stringWidth(text$label), "pt", TRUE) / 100
  size <- text$gp$fontsize
  data.frame(x = as.double(text$x), y = as.double(text$y), width = widths * size, size = size)
}

expect_apart <- function(labels) {
  apart <- function(middles, sizes) abs(outer(middles, middles, "-")) > outer(sizes, sizes, "+") / 2
  is_apart <- apart(labels$x, labels$width) | apart(labels$y, labels$size)
  expect_true(all(is_apart[upper.tri(is_apart)]))
}

drawn_edges <- function(plot) {
  edges <- plot$layers[[1]]$data
  sort(paste(edges$from, edges$sign, edges$to))
}

toy_wiring <- function() {
  maboss_model("In: In; A: In & !C; B: A; C: B ^ In; Idle: A | (A & B); Out: C & !Out;") |>
    set_outputs("Out")
}

test_that("a model's plot has each edge that has an effect, with its sign", {
  plot <- plot_of(toy_wiring())
  expect_identical(drawn_edges(plot), sort(c(
    "In Activates A", "C Inhibits A", "A Activates B", "B Does both C", "In Does both C",
    "A Activates Idle", "C Activates Out", "Out Inhibits Out"
  )))
  roles <- structure(as.character(plot$data$role), names = plot$data$node)
  expect_identical(roles[!is.na(roles)], c(In = "Input", Out = "Output"))
  expect_identical(plot$data$node[[which.max(plot$data$y)]], "In")
  expect_identical(nrow(drawn_layer(plot, 2)), 6L)
  heads <- drawn_layer(plot, 1)[[2]]$id.lengths
  expect_identical(heads == 3, plot$layers[[1]]$data$sign == "Activates")
})

test_that("held, dosed and scheduled nodes are marked, also those of a screen's condition", {
  marks <- function(plot) with(plot$data[order(plot$data$node), ], paste(node, mark)[!is.na(mark)])
  model <- set_mutations(toy_wiring(), off = "A", on = "B") |>
    set_doses(C = 0.5) |>
    set_schedule(In = c("1" = 1))
  expect_identical(marks(plot_of(model)), c("A Held off", "B Held on", "C Dosed", "In Scheduled"))
  table <- data.frame(condition = c("a", "b"), off = c("A", "B"), C.dose = c(NA, 0.3))
  screen <- screen_cpu(toy_wiring(), table, sample_count = 50, max_time = 1)
  plot <- plot_of(toy_wiring(), colour_by = screen, condition = "b")
  expect_identical(marks(plot), c("B Held off", "C Dosed"))
  expect_identical(plot$data$value[plot$data$node == "Out"], final_prob(screen, "Out")[[2]])
  expect_match(plot$labels$caption, "internal_nodes")
})

test_that("a neighbourhood follows the edges for so many steps, in the chosen direction", {
  chain <- maboss_model("A: A; B: A; C: B; D: C; E: D; Side: B;")
  shown <- function(...) sort(plot_of(chain, ...)$data$node)
  expect_identical(shown("C"), c("B", "C", "D"))
  expect_identical(shown("C", steps = 2), c("A", "B", "C", "D", "E"))
  expect_identical(shown("C", steps = Inf, direction = "upstream"), c("A", "B", "C"))
  expect_identical(shown(c("A", "D"), direction = "downstream"), c("A", "B", "D", "E"))
  expect_identical(shown(c("A", "D"), steps = 0), c("A", "D"))
  expect_identical(order(-plot_of(chain, "C", 2)$data$y), 1:5)
})

test_that("nodes are coloured by a run, or by named numbers", {
  model <- toy_wiring()
  run <- maboss_run(model, sample_count = 50, collect = c("final", "internal_nodes"), seed = 1)
  expect_identical(plot_of(model, colour_by = run)$data$value, final_nodes(run)$prob)
  plot <- plot_of(model, colour_by = c(B = -2, A = 1))
  expect_identical(plot$data$value[match(c("A", "B", "C"), plot$data$node)], c(1, -2, NA))
  expect_identical(plot$data[c("x", "y")], plot_of(model)$data[c("x", "y")])
})

test_that("names never overlap, whatever their lengths and the figure's shape", {
  names <- c(strrep("W", 1:20), strrep("i", 1:20), paste0(strrep("long_", 12), 1:3))
  model <- maboss_model(paste0(names, ": ", names[c(2:43, 1)], " & !", rev(names), ";"))
  withr::local_seed(1)
  before <- .Random.seed
  plot <- plot_of(model)
  expect_identical(.Random.seed, before)
  expect_identical(anyDuplicated(plot$data$label), 0L)
  for (size in list(c(7, 5), c(3, 9), c(12, 2))) {
    expect_apart(drawn_layer(plot, 2, size[[1]], size[[2]]))
  }
})

test_that("the 133 names of the prostate model are legible on a page", {
  plot <- plot_of(suppressMessages(read_maboss(shared_path("models", "montagud", "model.bnd"))))
  labels <- drawn_layer(plot, 2, 9.8, 7.4)
  expect_identical(nrow(labels), 133L)
  expect_apart(labels)
  expect_gt(min(labels$size), 7.5)
})

test_that("an edge goes round a box that is in its way", {
  places <- c(0, row_pitch, 2 * row_pitch) * 1i
  bends <- route_edges(places, c(3, 8, 3), 1, 3)
  points <- curve_points(places[[1]], places[[3]], bends$first_bend, bends$second_bend, 200)
  expect_false(any(abs(Re(points)) < 4 & abs(Im(points) - row_pitch) < box_height / 2))
})

test_that("any table of signed edges can be drawn, and a lone node", {
  skip_if_not_installed("ggplot2")
  edges <- data.frame(from = c("a", "b"), to = c("b", "c"), sign = c(1, -1), emphasis = c(0.2, 1))
  plot <- expect_drawn(draw_wiring(edges))
  expect_identical(drawn_edges(plot), c("a Activates b", "b Inhibits c"))
  widths <- drawn_layer(plot, 1)[[1]]$gp$lwd
  expect_lt(widths[[1]], widths[[2]])
  expect_identical(nrow(drawn_layer(plot_of(maboss_model("A: A;")), 1)), 1L)
})

test_that("a model's plot refuses what it can't show", {
  skip_if_not_installed("ggplot2")
  model <- toy_wiring()
  refuses <- function(kind, ...) {
    expect_error(ggplot2::autoplot(...), class = paste0("mabossgpu_error_", kind))
  }
  screen <- screen_cpu(model, mutant_conditions(model, "A"), sample_count = 10, max_time = 1)
  refuses("node", model, "Z")
  refuses("node", model, colour_by = c(Z = 1))
  refuses("argument", model, character())
  refuses("argument", model, "A", steps = -1)
  refuses("argument", model, "A", direction = "up")
  refuses("argument", model, colour_by = 1:6)
  refuses("argument", model, colour_by = screen)
  refuses("argument", model, colour_by = screen, condition = "B off")
  refuses("argument", model, condition = "A off")
  refuses("argument", maboss_model("Z: Z;"), colour_by = screen, condition = "A off")
  refuses("argument", model, color = "red")
  refuses("limit", maboss_model(sprintf("N%d: N1;", 1:401)))
})

test_that("igraph gets the nodes with their facts, and the signed edges", {
  skip_if_not_installed("igraph")
  network <- igraph::as.igraph(set_mutations(toy_wiring(), off = "B"))
  nodes <- igraph::as_data_frame(network, "vertices")
  expect_identical(nodes$name, toy_wiring()$nodes)
  expect_identical(nodes$name[nodes$input], "In")
  expect_identical(nodes$name[nodes$held %in% FALSE], "B")
  expect_setequal(do.call(paste, igraph::as_data_frame(network)), c(
    "In In 1", "In A 1", "C A -1", "A B 1", "B C 0", "In C 0", "A Idle 1", "C Out 1", "Out Out -1"
  ))
  named_na <- igraph::as.igraph(maboss_model("NA: !B; B: NA;"))
  expect_setequal(igraph::V(named_na)$name, c("NA", "B"))
})
