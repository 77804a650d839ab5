# Lays a plot out in full, as faults in scales and guides only show then, and gives it back.
expect_drawn <- function(plot) {
  withr::local_pdf(NULL)
  expect_no_warning(expect_no_message(ggplot2::ggplotGrob(plot)))
  invisible(plot)
}

plot_of <- function(...) {
  skip_if_not_installed("ggplot2")
  expect_drawn(ggplot2::autoplot(...))
}

# Nodes that turn on and stay on, node i at the rate i / count, so that all their states occur.
switches_model <- function(count) {
  nodes <- sprintf("A_long_name_%d", seq_len(count))
  maboss_model(
    sprintf("node %s { rate_up = %g; rate_down = 0; }", nodes, seq_len(count) / count),
    c(sprintf("%s.istate = 0;", nodes), "max_time = 2; time_tick = 0.5; sample_count = 200;")
  )
}

# The plot without laying it out, which is faster.
undrawn <- function(...) {
  skip_if_not_installed("ggplot2")
  ggplot2::autoplot(...)
}

# The data of the first layer that has this geom, as it is drawn.
layer_of <- function(plot, geom) {
  has_geom <- vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA)
  ggplot2::layer_data(plot, which(has_geom)[[1]])
}
