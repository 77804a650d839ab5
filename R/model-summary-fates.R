# Which nodes keep or reach one value in all cells. This is constant propagation through the rates,
# with NA for what may be anything: so what it finds is sure, but it may not find all.

# For each node the value that it `stays` at, and the one it `settles` at, or NA. `facts` is from
# model_nodes().
node_fates <- function(model, facts) {
  count <- nrow(facts)
  rates <- flip_rates(model)
  edges <- lapply(model_edges(model)[c("from", "to")], match, model$nodes)
  targets <- split(edges$to, factor(edges$from, seq_len(count)))
  doses <- implied_levels(model, which(facts$dose > 0), FALSE)
  is_dosed <- seq_len(count) %in% doses$node
  is_out <- seq_len(count) %in% doses$node[facts$dose[facts$dose > 0][doses$cause] == 1]
  held <- replace(facts$held, is_out, FALSE)
  scheduled <- match(names(attr(facts, "schedules")), model$nodes)
  sides <- rep(c(TRUE, FALSE), each = length(scheduled))
  scheduled <- implied_levels(model, rep(scheduled, 2), sides)
  is_free <- is.na(held) & !seq_len(count) %in% scheduled$node

  # Calls `update(node, values)` for the free nodes until no value changes.
  propagate <- function(values, update) {
    waiting <- which(is_free)
    while (length(waiting) > 0) {
      before <- values[waiting]
      for (node in waiting) values[[node]] <- update(node, values)
      waiting <- unique(unlist(targets[waiting[is.na(before) != is.na(values[waiting])]]))
      waiting <- waiting[is_free[waiting]]
    }
    values
  }
  # Assume that all stay as they start, and strike out those that could then leave.
  start <- ifelse(is_free & facts$initial %in% 0:1, facts$initial == 1, held)
  stays <- propagate(replace(start, is_dosed & start %in% TRUE, NA), function(node, values) {
    own <- values[[node]]
    if (!is.na(own) && rates(node, own, values) %in% 0) own else NA
  })
  # Add those that can then only go one way, and must.
  settles <- propagate(stays, function(node, values) {
    if (!is.na(values[[node]])) return(values[[node]])
    sure_end(rates(node, FALSE, values), rates(node, TRUE, values), is_dosed[[node]])
  })
  list(stays = stays, settles = settles)
}

# Where a node with the constant rates `up` and `down` ends. A dose keeps it off in some cells.
sure_end <- function(up, down, is_dosed) {
  if (isTRUE(up == 0 && down > 0)) return(FALSE)
  if (isTRUE(up > 0 && down == 0 && !is_dosed)) TRUE else NA
}

# A function that gives the rate at which a `node` leaves the value `own`, where the others have
# `values`.
flip_rates <- function(model) {
  parsed <- model_expressions(model)
  exprs <- as.list(parsed$exprs)
  nodes <- as.list(parsed$nodes)
  read <- match(ifelse(exprs$op == "node", exprs$name, NA), model$nodes)
  function(node, own, values) {
    rows <- seq(nodes$begin[[node]], nodes$end[[node]])
    offset <- rows[[1]] - 1L
    inputs <- ifelse(read[rows] == node, own, values[read[rows]])
    known <- ifelse(is.na(read[rows]), exprs$value[rows], inputs)
    for (row in rows[!is.na(exprs$first[rows])]) {
      operands <- known[c(exprs$first[[row]], exprs$second[[row]], exprs$third[[row]]) - offset]
      known[[row - offset]] <- do.call(partly_known, c(exprs$op[row], as.list(operands)))
    }
    known[[nodes[[if (own) "rate_down" else "rate_up"]][[node]] - offset]]
  }
}

# R's logic is already three-valued, and its other operators give NA for NA.
partly_known <- function(op, first, second, third) {
  switch(op,
    logic = first, negate = -first, `!` = !first, exp = exp(first), `^` = xor(first, second),
    log = if (isTRUE(first >= 0)) log(first) else NA,
    `*` = if (0 %in% c(first, second)) 0 else first * second,
    `?` = if (isTRUE(second == third)) second else ifelse(first != 0, second, third),
    match.fun(op)(first, second)
  )
}
