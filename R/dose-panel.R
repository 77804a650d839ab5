# A panel: drugs alone and in pairs. A treatment is one dose above 0 of one drug.

# The treatments' `drug`, as a number, and `dose`; and for each row its treatments `a` and `b`, or
# NA. The untreated row comes first, so treatment k alone is row k + 1. Then come the pairs of
# drugs, in each of which the dose of the first varies fastest.
panel_rows <- function(doses, order) {
  counts <- unname(lengths(doses)) - 1L
  before <- cumsum(counts) - counts
  drugs <- seq_along(doses)
  partners <- if (order == 2) length(drugs) - drugs else integer(length(drugs))
  first <- rep(drugs, partners)
  second <- sequence(partners, from = drugs + 1L)
  sizes <- counts[first] * counts[second]
  pair <- rep(seq_along(sizes), sizes)
  within <- sequence(sizes) - 1L
  width <- counts[first[pair]]
  list(
    drug = rep(drugs, counts), dose = unlist(lapply(doses, `[`, -1), use.names = FALSE),
    a = c(NA, seq_len(sum(counts)), before[first[pair]] + within %% width + 1L),
    b = c(rep(NA, 1 + sum(counts)), before[second[pair]] + within %/% width + 1L)
  )
}

# An entry for each treatment of each row, by row: the `row`, and the treatment's number as `code`.
panel_entries <- function(panel) {
  codes <- rbind(panel$a, panel$b)
  list(row = col(codes)[!is.na(codes)], code = codes[!is.na(codes)])
}

panel_labels <- function(panel, drugs) {
  words <- paste0(drugs[panel$drug], ".dose = ", as_text(panel$dose), recycle0 = TRUE)
  dose_of <- function(treatment) replace(panel$dose[treatment], is.na(treatment), 0)
  list2DF(list(
    condition = join_label(list(c(panel_entries(panel), list(words = words))), length(panel$a)),
    drug_a = drugs[panel$drug[panel$a]], dose_a = dose_of(panel$a),
    drug_b = drugs[panel$drug[panel$b]], dose_b = dose_of(panel$b)
  ))
}

# The table of conditions to simulate for a panel.
panel_corners <- function(model, grid) {
  labels <- panel_labels(panel_rows(corner_doses(grid$doses), grid$order), names(grid$doses))
  treatment_conditions(model, grid$targets, labels)
}

# See score_source(). To epistasis_scores(), each treatment is a mutation of its own.
panel_source <- function(x) {
  panel <- panel_rows(x$doses, x$order)
  entries <- panel_entries(panel)
  edits <- list(
    count = length(panel$a), held_row = entries$row, held_node = entries$code,
    held_on = logical(length(entries$row))
  )
  list(
    result = x$corners, labels = panel_labels(panel, names(x$doses)), edits = edits,
    doses = x$doses, panel = panel
  )
}

# As interpolate_corners(), for the `source` of a panel. A row is bilinear in four corners.
interpolate_panel <- function(values, source) {
  count <- length(source$doses)
  a <- source$panel$drug[source$panel$a]
  b <- source$panel$drug[source$panel$b]
  alone_a <- replace(1 + a, is.na(a), 1)
  alone_b <- replace(1 + b, is.na(b), 1)
  # The pairs follow the singles, as the rows of a matrix's upper triangle.
  both <- ifelse(is.na(b), alone_a, 1 + a * count - choose(a, 2) + b - a)
  mix <- function(without, with, dose) without + dose * (with - without)
  doses <- source$labels
  mixed <- matrix(0, nrow(values), length(a))
  for (row in seq_len(nrow(values))) {
    corners <- values[row, ]
    mixed[row, ] <- mix(
      mix(corners[[1]], corners[alone_a], doses$dose_a),
      mix(corners[alone_b], corners[both], doses$dose_a), doses$dose_b
    )
  }
  mixed
}

# As drug_pairs().
panel_pairs <- function(panel) {
  rows <- which(!is.na(panel$b))
  if (length(rows) == 0) abort_no_pairs()
  last <- cumsum(tabulate(panel$drug))
  side <- function(treatment) {
    highest <- last[panel$drug[treatment]]
    list(
      dose = panel$dose[treatment], alone = treatment + 1L, highest = highest + 1L,
      highest_dose = panel$dose[highest]
    )
  }
  list(
    rows = rows, untreated = rep(1L, length(rows)), a = side(panel$a[rows]), b = side(panel$b[rows])
  )
}
