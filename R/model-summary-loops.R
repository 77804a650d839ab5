# The feedback loops of signed `edges` between `nodes`, which are names.

# The search stops at the first length that passes either.
max_listed_loops <- 1000
max_path_entries <- 5e6

# For each node, its strongly connected component if that has a loop, numbered from the largest.
feedback_modules <- function(nodes, edges) {
  from <- match(edges$from, nodes)
  to <- match(edges$to, nodes)
  parts <- igraph::components(igraph::make_graph(c(rbind(from, to)), n = length(nodes)), "strong")
  part <- parts$membership
  looped <- unique(part[sort(from[part[from] == part[to]])])
  match(part, looped[order(-parts$csize[looped])])
}

# Gives `loops` and `max_length`. All simple paths grow by an edge at a time. A path visits only
# nodes after its first, so that each loop is found once.
feedback_loops <- function(nodes, edges, modules) {
  from <- match(edges$from, nodes)
  to <- match(edges$to, nodes)
  inner <- which(modules[from] == modules[to])
  leaving <- split(inner, factor(from[inner], seq_along(nodes)))
  # A row for each path, with the numbers of its edges.
  paths <- matrix(inner[to[inner] >= from[inner]])
  found <- list()
  entries <- 0
  repeat {
    is_closed <- to[paths[, ncol(paths)]] == from[paths[, 1]]
    found[[ncol(paths)]] <- loop_table(paths[is_closed, , drop = FALSE], edges)
    paths <- paths[!is_closed, , drop = FALSE]
    onward <- leaving[to[paths[, ncol(paths)]]]
    entries <- entries + sum(as.double(lengths(onward))) * (ncol(paths) + 1)
    is_full <- entries > max_path_entries || sum(vapply(found, nrow, 0L)) > max_listed_loops
    if (nrow(paths) == 0 || is_full) break
    added <- unlist(onward, use.names = FALSE)
    paths <- paths[rep(seq_along(onward), lengths(onward)), , drop = FALSE]
    visits <- rowSums(matrix(to[c(paths)] == to[added], nrow(paths)))
    is_new <- to[added] >= from[paths[, 1]] & visits == 0
    paths <- cbind(paths, added)[is_new, , drop = FALSE]
  }
  is_whole <- nrow(paths) == 0 || length(found) >= max(tabulate(modules[!is.na(modules)]))
  list(loops = do.call(rbind, found), max_length = if (is_whole) Inf else as.double(length(found)))
}

loop_table <- function(paths, edges) {
  rows <- unname(split(c(paths), c(row(paths))))
  list2DF(list(
    loop = vapply(rows, function(path) {
      arrows <- c("-|", "-*", "->")[edges$sign[path] + 2]
      paste(edges$from[[path[[1]]]], paste(arrows, edges$to[path], collapse = " "))
    }, ""),
    length = rep(ncol(paths), nrow(paths)),
    sign = vapply(rows, function(path) as.integer(prod(edges$sign[path])), 0L)
  ))
}
