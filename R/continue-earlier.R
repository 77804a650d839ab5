# A continuation keeps the time courses that led up to it, so that a plot can show the whole. Only
# plots read them. `earlier` is a list of segments, the first one first. Each is a list of:
#
#   result   that segment's result, with only the continued conditions and the tables that carry on
#   rows     for each condition of the continuation, the one of `result` that it took up

# The tables that run through time, and the entries of `collect` that fill them.
course_tables <- c(
  nodes = "nodes", states = "states", entropy = "entropy", hamming = "hamming",
  traces = "trajectories"
)

# Adds `earlier` to the result `x` of continuing the `rows` of `start`.
with_earlier <- function(x, start, rows = 1L) {
  if (!inherits(start, "mabossgpu_result")) return(x)
  tables <- continued_tables(x, start)
  is_population <- !is.null(start[["population"]])
  if (length(tables) == 0 && !is_population) return(x)
  segments <- c(
    lapply(start[["earlier"]], function(one) list(result = one$result, rows = one$rows[rows])),
    list(list(result = start, rows = rows))
  )
  segments <- lapply(segments, trimmed_segment, tables)
  x$earlier <- Filter(function(one) is_population || length(one$result$tables) > 0, segments)
  x
}

# The tables that both results have, and that mean the same in both.
continued_tables <- function(x, start) {
  has <- function(result) {
    course_tables %in% result$collect & lengths(result$tables[names(course_tables)]) > 0
  }
  tables <- names(course_tables)[has(x) & has(start)]
  reference <- function(result) model_facts(result$model)$nodes$refstate
  outputs <- function(result) list(result$model$nodes, result$layout$is_output)
  setdiff(tables, c(
    if (!identical(outputs(x), outputs(start))) c("states", "entropy"),
    if ("hamming" %in% tables && !identical(reference(x), reference(start))) "hamming"
  ))
}

trimmed_segment <- function(segment, tables) {
  result <- segment$result
  result$tables <- result$tables[intersect(tables, names(result$tables))]
  result[c("earlier", "edits", "origins")] <- NULL
  if (!is.null(result[["population"]])) result <- without_cells(result)
  kept <- sort(unique(segment$rows))
  if (length(kept) < condition_count(result)) {
    result$tables[] <- lapply(names(result$tables), function(name) {
      select_conditions(result, kept, name)$tables[[name]]
    })
    result$conditions <- list2DF(lapply(result$conditions, `[`, kept))
  }
  list(result = result, rows = match(segment$rows, kept))
}

# A population whose chains can still be counted, but not continued.
without_cells <- function(x) {
  x <- without_run_errors(x)
  x$population <- population_of(x)
  x$population[c("format", "stage")] <- list(population_format, NULL)
  x$population$stages[] <- list(NULL)
  x
}

# select_conditions() for a plot. `earlier` becomes the results of the segments that have the table
# `name`, with the same conditions as `x`. One `is_shared` if several conditions all took up the
# same cells.
select_whole_course <- function(x, rows, name) {
  segments <- Filter(function(segment) !is.null(segment$result$tables[[name]]), x[["earlier"]])
  x <- select_conditions(x, rows, name)
  x$earlier <- lapply(segments, function(segment) {
    result <- segment$result
    if (is.null(result$conditions)) result$conditions <- list2DF(list(condition = ""))
    result <- select_conditions(result, segment$rows[rows], name)
    result["conditions"] <- list(x$conditions)
    result$is_shared <- length(rows) > 1 && length(unique(segment$rows[rows])) == 1
    result
  })
  x
}

# The results of all segments of a value from select_whole_course().
segments_of <- function(x) {
  c(x[["earlier"]], list(x))
}

segment_starts <- function(x) {
  vapply(segments_of(x), function(segment) segment$layout$elapsed, 0)
}
