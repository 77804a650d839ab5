# What the scores need of a dose grid: its rows, and their samples as mixtures of its corners'.

# See score_source().
grid_source <- function(x) {
  x <- check_dose_grid(x)
  if (!is.null(x$order)) return(panel_source(x))
  labels <- dose_combinations(x$doses)
  edits <- x$corners$edits
  edits$count <- nrow(labels)
  edits$dose <- structure(as.list(labels)[-1], names = names(x$doses))
  list(result = x$corners, labels = labels, edits = edits, doses = x$doses)
}

# From the sample of a grid's corners to that of all its rows.
grid_sample <- function(sample, source) {
  batches <- length(sample$sizes)
  entries <- sequence(rep(batches, length(sample$columns)), (sample$columns - 1) * batches + 1)
  counts <- matrix(as.double(sample$counts[entries]), batches)
  if (sample$is_negated) counts <- sample$sizes - counts
  counts <- if (is.null(source$panel)) {
    interpolate_corners(counts, source$doses)
  } else {
    interpolate_panel(counts, source)
  }
  replace(sample, c("prob", "counts", "columns", "is_negated"), list(
    colSums(counts) / sample$size, counts, seq_len(ncol(counts)), FALSE
  ))
}
