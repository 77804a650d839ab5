# The boxes and arrows of a wiring diagram. They are sized only when they are drawn, to the room
# that the panel has: so labels stay in their boxes on any device, and arrows end at the borders.

max_font_size <- 12

# In the order of the levels of a node's `role`, after that of a node with none.
role_styles <- list(
  corner = c("round", "pointed", "square"), fill = c("grey96", "#CDEBDD", "#FBE7A8"),
  border = c("grey55", "#00694C", "black"), weight = c(0.7, 1.2, 1.5)
)

# In the order of the levels of a node's `mark`.
mark_styles <- list(
  colour = c("#7B1FA2", "#7B1FA2", "black", "black"), dash = c("solid", "21", "solid", "21")
)

# In the order of the signs 1, -1 and 0.
sign_styles <- list(
  label = c("Activates", "Inhibits", "Does both"), colour = c("#3D4F5C", "#D55E00", "#009E73")
)

# A ggplot2 layer that `draw(data, to_points, font_size)` draws. `to_points` turns places of the
# layout into those on the page.
wiring_layer <- function(data, mapping, draw, key, defaults) {
  geom <- ggplot2::ggproto(
    NULL, ggplot2::Geom, default_aes = defaults,
    draw_key = function(data, params, size) key(data),
    draw_panel = function(data, panel_params, coord) {
      parts <- list(data, draw, panel_params$x.range, panel_params$y.range)
      grid::delayGrob(do.call(fit_to_panel, parts), environment())
    }
  )
  ggplot2::layer(
    geom, "identity", data, mapping, "identity", inherit.aes = FALSE, check.aes = FALSE
  )
}

fit_to_panel <- function(data, draw, x_range, y_range) {
  whole <- grid::unit(1, "npc")
  across <- grid::convertWidth(whole, "pt", TRUE) / diff(x_range)
  up <- grid::convertHeight(whole, "pt", TRUE) / diff(y_range)
  to_points <- function(places) {
    across * (Re(places) - x_range[[1]]) + 1i * up * (Im(places) - y_range[[1]])
  }
  # A panel that its legend squeezes out has no size.
  draw(data, to_points, max(0.5, min(across, up, max_font_size)))
}

# `paths` is a list of complex vectors, in points. `...` are graphical parameters, by path.
paths_grob <- function(make, paths, ...) {
  if (length(paths) == 0) return(NULL)
  points <- unlist(paths)
  make(
    Re(points), Im(points), id.lengths = lengths(paths), default.units = "pt", gp = grid::gpar(...)
  )
}

box_outline <- function(middle, width, height, corner) {
  radius <- height * c(round = 0.3, pointed = 0.5, square = 0)[[corner]]
  arc <- exp(0.5i * pi * seq(0, 1, length.out = if (corner == "round") 6 else 2))
  reach <- if (corner == "pointed") 0.6 * radius else radius
  quarter <- width / 2 - reach + reach * Re(arc) + 1i * (height / 2 - radius + radius * Im(arc))
  middle + c(quarter, rev(-Conj(quarter)), -quarter, rev(Conj(quarter)))
}

# The aesthetic `shape` is the number of a role and `linetype` that of a mark, or else they are NA.
box_grobs <- function(data, middles, widths, size) {
  style <- lapply(role_styles, `[`, 1 + replace(data$shape, is.na(data$shape), 0))
  outlines <- function(rows, margin) {
    Map(
      box_outline, middles[rows], widths[rows] + margin, size * box_height + margin,
      style$corner[rows]
    )
  }
  marked <- which(!is.na(data$linetype))
  mark <- lapply(mark_styles, `[`, data$linetype[marked])
  grid::gList(
    if (length(marked) > 0) {
      paths_grob(
        grid::polygonGrob, outlines(marked, 0.55 * size), fill = "white", col = mark$colour,
        lty = mark$dash, lwd = size / 4.5, lineend = "butt"
      )
    },
    paths_grob(
      grid::polygonGrob, outlines(seq_along(middles), 0), col = style$border,
      fill = ifelse(is.na(data$fill), style$fill, data$fill), lwd = style$weight * size / 9
    )
  )
}

draw_boxes <- function(data, to_points, size) {
  middles <- to_points(complex(real = data$x, imaginary = data$y))
  # Measured at a large size, as devices round the widths of small letters.
  grid::pushViewport(grid::viewport(gp = grid::gpar(fontsize = 100)), recording = FALSE)
  measured <- grid::convertWidth(grid::stringWidth(data$label), "pt", TRUE) / 100
  grid::popViewport(recording = FALSE)
  is_dark <- colSums(grDevices::col2rgb(data$fill) * c(0.3, 0.59, 0.11)) < 125
  grid::gList(
    box_grobs(data, middles, size * data$box_width, size),
    grid::textGrob(
      data$label, Re(middles), Im(middles), default.units = "pt", name = "labels",
      gp = grid::gpar(
        fontsize = size * min(1, (data$box_width - 0.6) / measured),
        col = ifelse(is_dark, "white", "black")
      )
    )
  )
}

box_key <- function(data) {
  in_key(box_grobs(data, 0i, 14, 5.5))
}

# Grobs that lie round the origin, moved to the middle of a legend's key.
in_key <- function(grobs) {
  grid::gTree(children = grobs, vp = grid::viewport(0.5, 0.5, just = c(0, 0)))
}

# The part of `path` that lies outside the box round its last point, whose half sides are `half`.
cut_at_box <- function(path, half) {
  offsets <- path - path[[length(path)]]
  last <- max(1, which(abs(Re(offsets)) > Re(half) | abs(Im(offsets)) > Im(half)))
  between <- offsets[[last]] + (offsets[[last + 1]] - offsets[[last]]) * seq(0, 1, 0.05)
  outside <- sum(abs(Re(between)) > Re(half) | abs(Im(between)) > Im(half))
  c(path[seq_len(last)], path[[length(path)]] + between[[min(21, outside + 1)]])
}

# A path's end gets an arrowhead, a bar or a diamond, by its sign.
arrow_grobs <- function(paths, colour, strength, size) {
  heads <- list(
    c(0, -0.62 + 0.24i, -0.62 - 0.24i), c(0.36i, -0.15 + 0.36i, -0.15 - 0.36i, -0.36i),
    c(0, -0.35 + 0.25i, -0.7, -0.35 - 0.25i)
  )
  kind <- match(colour, sign_styles$colour, nomatch = 1)
  scale <- size * (0.75 + 0.35 * strength)
  tips <- Map(function(path, head, scale) {
    way <- path[[length(path)]] - path[[length(path) - 1]]
    path[[length(path)]] + scale * head * exp(1i * Arg(way))
  }, paths, heads[kind], scale)
  # A line ends in its head, so as not to blunt the point.
  shafts <- Map(function(path, tip) {
    end <- path[[length(path)]]
    c(path[Mod(path - end) > Mod(mean(tip) - end)], mean(tip))
  }, paths, tips)
  tint <- function(share) {
    grDevices::rgb(1 - share * t(1 - grDevices::col2rgb(colour) / 255))
  }
  grid::gList(
    paths_grob(
      grid::polylineGrob, shafts, col = tint(0.15 + 0.85 * strength), lineend = "butt",
      lwd = size * (0.05 + 0.11 * strength)
    ),
    paths_grob(grid::polygonGrob, tips, fill = tint(0.15 + 0.85 * sqrt(strength)), col = NA)
  )
}

draw_arrows <- function(data, to_points, size) {
  start <- complex(real = data$x, imaginary = data$y)
  end <- complex(real = data$xend, imaginary = data$yend)
  curves <- to_points(curve_points(start, end, data$first_bend, data$second_bend, 30))
  half <- size * complex(
    real = data$box_width / 2 + data$clearance, imaginary = box_height / 2 + data$clearance
  )
  paths <- lapply(seq_along(start), function(edge) {
    if (start[[edge]] != end[[edge]]) return(cut_at_box(curves[edge, ], half[[edge]]))
    # A node's edge to itself goes round its top right corner.
    arc <- exp(1i * pi * seq(-0.5, 1, length.out = 20))
    to_points(end[[edge]]) + half[[edge]] + size * c(-0.3 - 0.7i, 0.7 * arc + 0.15i, -0.7)
  })
  arrow_grobs(paths, data$colour, data$strength, size)
}

arrow_key <- function(data) {
  in_key(arrow_grobs(list(c(-7 + 0i, 7)), data$colour, 0.8, 9))
}
