# Numbering groups of rows, and summing or joining within them.

# For each row of `frame`, the number of the first row that equals it.
row_keys <- function(frame) {
  Reduce(function(keys, column) {
    both <- keys + as.double(nrow(frame)) * match(column, column)
    match(both, both)
  }, frame, rep(1L, nrow(frame)))
}

# Numbers the distinct pairs of two vectors of positive integers, in order of appearance.
pair_ids <- function(first, second) {
  keys <- (first - 1) * as.double(max(second)) + second
  match(keys, unique(keys))
}

# The numbers from 1 to `count`, as a list of ranges of at most `size`.
blocks_of <- function(count, size) {
  lapply(seq_len(ceiling(count / size)), function(i) ((i - 1) * size + 1):min(count, i * size))
}

# Positive integers as a factor with the levels 1 to `count`, without factor()'s search.
as_groups <- function(numbers, count = max(0L, numbers)) {
  structure(as.integer(numbers), levels = as.character(seq_len(count)), class = "factor")
}

# The sum for each group, in order of appearance.
sums_by <- function(values, group) {
  as.vector(rowsum(values, group, reorder = FALSE))
}

# The sum for each of the `groups` from 1 to `count`.
group_sums <- function(values, groups, count = max(0L, groups)) {
  .Call(C_group_sums, as.double(values), as.integer(groups), count)
}

# The `items` of each group as one string, in the order of the groups' numbers.
join_by <- function(items, group, separator) {
  vapply(split(items, group), paste, "", collapse = separator, USE.NAMES = FALSE)
}

# Where each group begins in a list of groups of these `sizes`.
first_places <- function(sizes) {
  cumsum(sizes) - sizes + 1L
}
