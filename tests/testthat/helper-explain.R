explain_cpu <- function(..., seed = 1) {
  explain_effect(..., seed = seed, backend = "cpu", threads = 2)
}

# A model whose nodes start off, but for the input In, and have long settled by its `max_time`.
settling_model <- function(...) {
  model <- maboss_model(c("In: In;", ...))
  start <- structure(as.list(as.double(model$nodes == "In")), names = model$nodes)
  set_config(set_initial(model, start), max_time = 30)
}

# In raises Out through A in the share `a` of the cells, and through B in the share `b`. In the rest
# Out follows C, which In lowers. Ka and Kb say which cell is which.
branching_model <- function(a = 0.6, b = 0.3) {
  settling_model(
    "Ka: Ka; Kb: Kb; A: In; B: In; C: !In; Aside: A;",
    "Out: (Ka & A) | (!Ka & Kb & B) | (!Ka & !Kb & C);"
  ) |> set_initial(Ka = a, Kb = b / (1 - a))
}

# Expects the `column` of an explanation near the values `exact`, which are named by node.
expect_explained <- function(x, column, exact) {
  rows <- match(names(exact), x$node)
  errors <- x[[paste0(column, "_se")]][rows]
  expect_lt(max(errors), 0.012)
  expect_lte(max(abs(x[[column]][rows] - exact) - 4 * errors), 1e-6, label = column)
}

carriers <- function(x, share) {
  sort(x$node[x$carries %in% share], method = "radix")
}
