# One node's parsed expressions, evaluated or written out. `parsed` is from model_expressions().

# The ascending numbers of the rows that `top` is computed from, and of itself.
expression_rows <- function(parsed, top) {
  rows <- found <- top
  while (length(found) > 0) {
    exprs <- parsed$exprs
    found <- setdiff(c(exprs$first[found], exprs$second[found], exprs$third[found]), c(rows, NA))
    rows <- c(rows, found)
  }
  sort(rows)
}

# Folds the expression `top` from its leaves up. `combine(op, operands, row)` gives a row's value.
fold_expression <- function(parsed, top, combine) {
  exprs <- parsed$exprs
  rows <- expression_rows(parsed, top)
  values <- vector("list", length(rows))
  for (i in seq_along(rows)) {
    row <- rows[[i]]
    operands <- match(c(exprs$first[[row]], exprs$second[[row]], exprs$third[[row]]), rows, 0)
    values[[i]] <- combine(exprs$op[[row]], values[operands], row)
  }
  values[[length(rows)]]
}

nodes_read_by <- function(parsed, top) {
  rows <- expression_rows(parsed, top)
  unique(parsed$exprs$name[rows][parsed$exprs$op[rows] == "node"])
}

# The values of `top` in the `count` states of `states`, a list of logical vectors named by node.
# A `logic` stands in for the node's own.
expression_values <- function(parsed, top, states, count, logic = NULL) {
  fold_expression(parsed, top, function(op, operands, row) {
    switch(op,
      number = ,
      variable = rep(parsed$exprs$value[[row]], count),
      node = states[[parsed$exprs$name[[row]]]],
      logic = if (is.null(logic)) operands[[1]] else logic,
      negate = -operands[[1]],
      `^` = do.call(xor, operands),
      `?` = ifelse(operands[[1]] != 0, operands[[2]], operands[[3]]),
      suppressWarnings(do.call(op, operands, envir = baseenv()))
    )
  })
}

# The text of `top`, with its aliases written out, but for `@logic` if it `keeps_logic`.
expression_text <- function(parsed, top, keeps_logic = TRUE) {
  fold_expression(parsed, top, function(op, operands, row) {
    switch(op,
      number = number_text(parsed$exprs$value[[row]]),
      variable = paste0("$", parsed$exprs$name[[row]]),
      node = parsed$exprs$name[[row]],
      logic = if (keeps_logic) "@logic" else operands[[1]],
      exp = ,
      log = paste0(op, "(", toString(operands), ")"),
      negate = paste0("(-", operands[[1]], ")"),
      `!` = paste0("(!", operands[[1]], ")"),
      `?` = do.call(sprintf, c("(%s ? %s : %s)", operands)),
      bracket(unlist(operands), paste0(" ", op, " "))
    )
  })
}

has_other_alias <- function(texts) {
  grepl("@(?!logic\\b)", texts, perl = TRUE)
}
