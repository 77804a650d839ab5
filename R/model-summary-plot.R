# The plot of a model's summary. Its help is that of summary.mabossgpu_model().

fate_colours <- c(
  `Always off` = "#2166AC", `Ends off` = "#BBDAEA", `Ends on` = "#F9C7AE", `Always on` = "#B2182B",
  `May vary` = "white"
)

#' @export
plot.mabossgpu_model_summary <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_model_summary(x, ...))
}

#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_model_summary <- function(object, ...) { # nolint: object_name, object_length.
  check_format(object[["format"]], model_summary_format, "summary")
  check_unused(...)
  check_installed("ggplot2", "draw plots")
  nodes <- object$nodes
  fate <- paste(ifelse(is.na(nodes$stays), "Ends", "Always"), ifelse(nodes$settles, "on", "off"))
  fate <- factor(replace(fate, is.na(nodes$settles), "May vary"), names(fate_colours))
  edges <- without_input_loops(object$edges, nodes$node[nodes$input])
  modules <- lapply(edges[c("from", "to")], function(ends) nodes$module[match(ends, nodes$node)])
  edges$emphasis <- ifelse((modules$from == modules$to) %in% TRUE, NA, 0.1)
  fill <- ggplot2::scale_fill_manual(
    NULL, values = fate_colours[levels(droplevels(fate))], guide = ggplot2::guide_legend(order = 4)
  )
  drawn <- list(node = nodes$node, role = node_roles(nodes$input, nodes$output), value = fate)
  plot <- draw_wiring(edges, list2DF(drawn), fill)
  add_caption(plot, "The faintest edges are in no feedback loop.")
}
