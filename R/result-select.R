# Subsets of a screen, in time proportional to the subset.

# `x` with only the conditions numbered `rows`, in that order, and only the table `name`. A row
# may repeat. The tables of events go together.
select_conditions <- function(x, rows, name) {
  if (is.null(x$conditions)) return(x)
  table <- x$tables[[name]]
  if (is.null(table[["condition"]])) {
    if (!is.null(table)) table <- lapply(table, select_blocks, condition_count(x), rows)
  } else {
    kept <- which(table$condition %in% rows)
    distinct <- unique(rows)
    groups <- as_groups(match(table$condition[kept], distinct), length(distinct))
    kept <- unname(split(kept, groups))[match(rows, distinct)]
    select <- if (name == "states") select_states else select_rows
    table <- select(table, x$model$nodes, unlist(kept))
    table$condition <- rep.int(seq_along(rows), lengths(kept))
  }
  is_sibling <- startsWith(name, "event_") & startsWith(names(x$tables), "event_")
  x$tables <- lapply(x$tables[is_sibling], lapply, select_blocks, condition_count(x), rows)
  x$tables[name] <- list(table)
  x$conditions <- list2DF(lapply(x$conditions, `[`, rows))
  x[c("edits", "origins")] <- NULL
  x
}

# Cuts `values` into `count` equal blocks, and gives those numbered `blocks`.
select_blocks <- function(values, count, blocks) {
  size <- length(values) / count
  values[rep((blocks - 1) * size, each = size) + seq_len(size)]
}

# Some `rows` of a table that has packed states, without its counts by batch.
select_rows <- function(table, nodes, rows) {
  table[c("batches", "batch", "batch_count")] <- NULL
  lapply(table, function(column) {
    if (is.raw(column)) packed_rows(column, nodes, rows) else column[rows]
  })
}
