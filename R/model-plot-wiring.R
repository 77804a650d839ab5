# A diagram of any table of signed edges. The plots of models, fits and explanations all use it.

max_drawn_nodes <- 400
max_drawn_edges <- 4000
max_label_length <- 32

# Gives a ggplot whose data are the nodes, with their places `x` and `y`.
#
#   edges   `from` and `to`, which are names; `sign`, which is 1, -1 or 0 for both; and optionally
#           `emphasis`, from 0 (faint) to 1, or NA for the usual
#   nodes   NULL for those of the edges, or a data frame of `node` and optionally:
#             role    a factor. Its first level is drawn like an input, its second like an output
#             mark    a factor of up to four levels, each drawn as a ring: see `mark_styles`
#             value   a number that colours the node, or whatever `fill` takes
#           Edges of other nodes are left out. The levels label the legend, and NA is plain
#   fill    the scale of `value`; by default value_fill()
draw_wiring <- function(edges, nodes = NULL, fill = NULL) {
  check_installed("ggplot2", "draw plots")
  if (is.null(nodes)) nodes <- list2DF(list(node = unique(c(rbind(edges$from, edges$to)))))
  edges <- edges[edges$from %in% nodes$node & edges$to %in% nodes$node & !is.na(edges$sign), ]
  check_drawable(nrow(nodes), nrow(edges))
  nodes <- placed_nodes(nodes, edges)
  has_values <- !is.null(nodes[["value"]])
  mapping <- ggplot2::aes(
    .data$x, .data$y, label = .data$label, box_width = .data$box_width, shape = .data$role,
    linetype = .data$mark, fill = .data$value
  )
  mapping[c("shape", "linetype")[c(all(is.na(nodes$role)), all(is.na(nodes$mark)))]] <- NULL
  if (!has_values) mapping$fill <- NULL
  defaults <- ggplot2::aes(shape = NA, linetype = NA, fill = NA)
  new_plot(nodes, ggplot2::aes(.data$x, .data$y)) + edge_layer(edges, nodes) +
    wiring_layer(NULL, mapping, draw_boxes, box_key, defaults) +
    style_scale("shape", nodes$role, 2, if (has_values) "white" else NA) +
    style_scale("linetype", nodes$mark, 3, "white") +
    (if (has_values) list(if (is.null(fill)) value_fill(nodes$value) else fill)) +
    wiring_frame(nodes)
}

check_drawable <- function(node_count, edge_count) {
  if (node_count == 0) abort("argument", "There are no nodes to draw.")
  if (node_count > max_drawn_nodes || edge_count > max_drawn_edges) {
    abort("limit", c(
      paste(
        "That is {counted(node_count, 'node')} and {counted(edge_count, 'edge')}, and a plot can",
        "show {max_drawn_nodes} and {format(max_drawn_edges, big.mark = ',')}."
      ),
      "Draw a part, as with {.arg around}, or give the model to {.fn igraph::as.igraph}."
    ))
  }
}

placed_nodes <- function(nodes, edges) {
  for (column in c("role", "mark")) {
    nodes[[column]] <- as.factor(if (is.null(nodes[[column]])) NA else nodes[[column]])
  }
  # Long names lose their middles, since those of one family tend to differ at an end.
  pattern <- sprintf("^(.{%1$d}).{4,}(.{%1$d})$", max_label_length %/% 2 - 1)
  short <- sub(pattern, "\\1...\\2", nodes$node)
  nodes$label <- ifelse(short %in% short[duplicated(short)], nodes$node, short)
  nodes$box_width <- box_widths(nodes$label)
  places <- place_boxes(
    nodes$box_width, match(edges$from, nodes$node), match(edges$to, nodes$node),
    pull = (as.integer(nodes$role) %in% 1) - (as.integer(nodes$role) %in% 2)
  )
  nodes[c("x", "y")] <- list(Re(places), Im(places))
  nodes
}

edge_layer <- function(edges, nodes) {
  if (nrow(edges) == 0) return(NULL)
  from <- match(edges$from, nodes$node)
  to <- match(edges$to, nodes$node)
  places <- complex(real = nodes$x, imaginary = nodes$y)
  # In a crowd, the long edges recede, so that the pathways stand out.
  strength <- as.double(edges[["emphasis"]])[seq_along(from)]
  usual <- 200 / sqrt(nrow(edges)) / (8 + Mod(places[to] - places[from]))
  strength[is.na(strength)] <- pmin(0.8, pmax(0.2, usual))[is.na(strength)]
  arrows <- list2DF(c(
    edges[c("from", "to")], route_edges(places, nodes$box_width, from, to),
    list(
      sign = factor(edges$sign, c(1, -1, 0), sign_styles$label),
      strength = strength,
      start = places[from], end = places[to], box_width = nodes$box_width[to],
      clearance = ifelse(is.na(nodes$mark[to]), 0, 0.35) + ifelse(edges$sign < 0, 0.25, 0.1)
    )
  ))
  arrows <- with_coordinates(arrows[order(arrows$strength), ], c("start", "end"))
  mapping <- ggplot2::aes(
    .data$start_x, .data$start_y, xend = .data$end_x, yend = .data$end_y, colour = .data$sign,
    first_bend = .data$first_bend, second_bend = .data$second_bend, strength = .data$strength,
    box_width = .data$box_width, clearance = .data$clearance
  )
  colours <- structure(sign_styles$colour, names = sign_styles$label)
  list(
    wiring_layer(arrows, mapping, draw_arrows, arrow_key, ggplot2::aes(colour = "black")),
    ggplot2::scale_colour_manual(
      NULL, values = colours[levels(droplevels(arrows$sign))],
      guide = ggplot2::guide_legend(order = 1)
    )
  )
}

# Maps the levels of a factor to their numbers, which the boxes look up in their styles.
style_scale <- function(aesthetic, values, order, key_fill) {
  used <- levels(droplevels(values))
  if (length(used) == 0) return(NULL)
  guide <- ggplot2::guide_legend(order = order, override.aes = list(fill = key_fill))
  ggplot2::scale_discrete_manual(
    aesthetic, name = NULL, values = structure(match(used, levels(values)), names = used),
    breaks = used, na.value = NA, guide = guide
  )
}

# From white for values of one sign, and through white for those of both.
value_fill <- function(values, name = NULL, limits = NULL) {
  reach <- max(abs(values), 1e-9, na.rm = TRUE)
  if (is.null(limits)) limits <- c(if (any(values < 0, na.rm = TRUE)) -reach else 0, reach)
  colours <- if (limits[[1]] < 0) {
    c("#2166AC", "#92C5DE", "white", "#F4A582", "#B2182B")
  } else {
    c("#F7FBFF", "#C6DBEF", "#6BAED6", "#2171B5", "#08306B")
  }
  ggplot2::scale_fill_gradientn(
    name, colours = colours, limits = limits, na.value = "grey80", n.breaks = 4,
    guide = ggplot2::guide_colourbar(order = 4, barwidth = 0.8, frame.colour = "grey55")
  )
}

# A small diagram gets margins, so that it is not stretched over the whole figure.
wiring_frame <- function(nodes) {
  is_plain <- is.null(nodes[["value"]]) && all(is.na(nodes$mark))
  padded <- function(ends, least) mean(ends) + c(-0.5, 0.5) * max(diff(ends) + 4, least)
  list(
    ggplot2::coord_cartesian(
      padded(range(nodes$x - nodes$box_width / 2, nodes$x + nodes$box_width / 2), 30),
      padded(range(nodes$y), 20), expand = FALSE, clip = "off"
    ),
    ggplot2::theme(
      panel.grid = ggplot2::element_blank(), axis.text = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank(), legend.position = if (is_plain) "bottom" else "right",
      legend.margin = ggplot2::margin(), legend.title = ggplot2::element_text(size = 9)
    )
  )
}
