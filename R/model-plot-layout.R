# Where the nodes and edges of a wiring diagram go. Places are complex numbers, and lengths are in
# units of the labels' font size, so that a layout holds at any size of the figure.

box_height <- 1.6
box_gap <- 2.2
row_pitch <- 4.4

# Rough widths of letters. The drawing measures the real ones, and shrinks them if need be.
box_widths <- function(labels) {
  count <- function(class) nchar(gsub(paste0("[^", class, "]"), "", labels, perl = TRUE))
  1.1 + 0.62 * nchar(labels, "width") + 0.07 * count("A-Z") + 0.25 * count("MWmw") -
    0.25 * count("Iijlftr_")
}

# The middles of boxes that stand in rows and never overlap. `from` and `to` number the boxes.
# `pull` is 1 for a box that belongs at the top, and -1 at the bottom.
place_boxes <- function(widths, from, to, pull) {
  count <- length(widths)
  links <- matrix(0, count, count)
  links[cbind(from, to)] <- 1
  diag(links) <- 0
  sources <- which(pull > 0 | colSums(links) == 0)
  depth <- max(steps_from(if (length(sources) > 0) sources else 1L, from, to, count), na.rm = TRUE)
  # A hub's edges pull less, or it would gather all pathways into one knot.
  weights <- (pmax(3, rowSums(links) + colSums(links)) / 4)^-0.4
  links <- links * outer(weights, weights)
  slots <- grid_slots(count, mean(widths) + box_gap, depth)
  places <- slots[assign_slots(links, slots, pull)]
  rows <- match(Im(places), sort(unique(Im(places))))
  align_rows(Re(places), rows, widths, links + t(links)) + 1i * row_pitch * rows
}

# A grid a little wider than tall, or with a row for each step of a long cascade.
grid_slots <- function(count, pitch, depth) {
  needed <- 1.08 * count
  rows <- max(ceiling(sqrt(needed * pitch / (1.3 * row_pitch))), min(depth + 2, 14))
  columns <- ceiling(max(needed / rows, min(1.3 * sqrt(count), 8)))
  c(outer(pitch * seq_len(columns), 1i * row_pitch * seq_len(rows), "+"))
}

# A slot for each box, such that edges are short and point down. This is a quadratic assignment
# problem, solved by simulated annealing: a box swaps with any slot by the heat-bath rule.
assign_slots <- function(links, slots, pull) {
  way <- outer(slots, slots, function(from, to) to - from) / row_pitch
  cost <- Mod(way)^1.3 + 1.2 * (Im(way) > -0.5) + 0.5 * (Im(way) > 0.5)
  diag(cost) <- 0
  back <- t(cost)
  # Empty slots hold a box that has no edges.
  count <- nrow(links)
  size <- length(slots)
  padded <- matrix(0, size, size)
  padded[seq_len(count), seq_len(count)] <- links
  links <- padded
  both <- links + t(links)
  neighbours <- lapply(seq_len(size), function(box) which(both[, box] > 0))
  # costs[s, i] is that of box i in slot s, with all others where they are.
  lift <- 2.5 * c(pull, double(size - count)) * pmax(1, colSums(both))
  costs <- cost %*% t(links) + back %*% links - outer(Im(slots) / row_pitch, lift)
  boxes <- place <- seq_len(size)
  starts <- (boxes - 1L) * size
  # Gumbel noise from a Weyl sequence, so that R's generator is neither used nor moved.
  noise <- log(-log((seq_len(size + 1009)^2 * sqrt(2)) %% 1))
  heats <- rep(c(3 * 0.03^seq(0, 1, length.out = 120), 0, 0), each = count)
  for (step in seq_along(heats)) {
    i <- (step - 1L) %% count + 1L
    own <- place[[i]]
    rise <- costs[place, i] + costs[own, ] - costs[starts + place] +
      both[, i] * (cost[place, own] + back[place, own])
    j <- which.min(rise + heats[[step]] * noise[boxes + (step * 389L) %% 1009L])
    if (j == i) next
    other <- place[[j]]
    moved <- unique(c(neighbours[[i]], neighbours[[j]]))
    costs[, moved] <- costs[, moved] + tcrossprod(
      cbind(cost[, other] - cost[, own], back[, other] - back[, own]),
      cbind(links[moved, i] - links[moved, j], links[i, moved] - links[j, moved])
    )
    place[c(i, j)] <- c(other, own)
  }
  place[seq_len(count)]
}

# Moves boxes along their rows towards their neighbours. Isotonic regression gives the nearest
# places that keep a row's order and its gaps.
align_rows <- function(x, rows, widths, links) {
  members <- lapply(split(seq_along(x), rows), function(row) row[order(x[row])])
  room <- max(rowsum(widths + box_gap, rows))
  x <- x - mean(range(x))
  for (row in rep(members, 12)) {
    wanted <- (links[row, , drop = FALSE] %*% x + 0.3 * x[row]) /
      (rowSums(links[row, , drop = FALSE]) + 0.3)
    # A short row of a large diagram spreads out, which leaves lanes for the edges.
    spans <- widths[row] + box_gap
    spans <- spans + min(box_gap, (room - sum(spans)) / length(row))
    offsets <- cumsum(spans) - spans / 2
    shifts <- stats::isoreg(c(wanted) - offsets)$yf
    x[row] <- offsets + pmin(pmax(shifts, -0.55 * room), 0.55 * room - sum(spans))
  }
  x
}

# Points along cubic Bezier curves, a row for each. A bend moves a control point to the left.
curve_points <- function(start, end, first_bend, second_bend, count) {
  along <- seq(0, 1, length.out = count)
  left <- 1i * (end - start) / Mod(end - start)
  start + outer(end - start, along) + outer(left * first_bend, 3 * along * (1 - along)^2) +
    outer(left * second_bend, 3 * along^2 * (1 - along))
}

# For each edge, the `first_bend` and `second_bend` that best keep it clear of other boxes, and of
# the edges before it. Both are looked up in a raster.
route_edges <- function(places, widths, from, to) {
  fine <- 3
  margin <- 13 # more than any bend
  corner <- min(Re(places) - widths / 2) + 1i * min(Im(places)) - margin * (1 + 1i)
  places <- (places - corner) * fine
  height <- ceiling(max(Im(places)) + margin * fine)
  cell <- function(points) round(Re(points)) * height + round(Im(points))
  owner <- integer(height * ceiling(max(Re(places) + (widths / 2 + margin) * fine)))
  span <- function(length) round(fine * (length / 2 + 0.35)) * seq(-1, 1, 1 / (fine * length))
  for (box in seq_along(places)) {
    owner[cell(places[[box]] + outer(span(widths[[box]]), 1i * span(box_height), "+"))] <- box
  }
  traffic <- double(length(owner))
  sizes <- c(0, -1, 1, -2, 2, -3, 3, -4.5, 4.5, -6.5, 6.5)
  choices <- expand.grid(first = sizes, second = sizes)
  effort <- abs(choices$first) + abs(choices$second) + abs(choices$first - choices$second) / 2
  bends <- matrix(0, length(from), 2)
  lengths <- Mod(places[to] - places[from]) / fine
  for (edge in intersect(order(lengths), which(from != to))) {
    unit <- min(2, 0.4 + lengths[[edge]] / 12)
    ends <- lapply(places[c(from[[edge]], to[[edge]])], rep, nrow(choices))
    cells <- cell(curve_points(
      ends[[1]], ends[[2]], fine * unit * choices$first, fine * unit * choices$second,
      ceiling(2 * lengths[[edge]]) + 2
    ))
    hit <- owner[c(cells)]
    is_own <- hit == from[[edge]] | hit == to[[edge]]
    costs <- rowSums(matrix((8 * (hit > 0) + 0.6 * traffic[c(cells)]) * !is_own, nrow(choices)))
    best <- which.min(costs + 0.6 * effort)
    bends[edge, ] <- unit * c(choices$first[[best]], choices$second[[best]])
    used <- unique(c(outer(cells[best, ], c(0, -1, 1, -height, height), "+")))
    traffic[used] <- traffic[used] + 1
  }
  list(first_bend = bends[, 1], second_bend = bends[, 2])
}
