# Which nodes and states a plot shows, and how it names them. Only those shown are ever named.

check_has_outputs <- function(nodes) {
  if (length(nodes) == 0) {
    abort("argument", c("The model has no outputs to plot.", "Choose some with {.fn set_outputs}."))
  }
  nodes
}

# Checks `show` and `top` for a continuous solution or a sensitivity analysis. `show` becomes
# positions in `x$nodes`.
node_view <- function(x, show, top, default_top) {
  check_has_outputs(x$nodes)
  if (!is.null(show)) show <- check_among(unique(check_strings(show)), x$nodes, "outputs")
  list(
    show = if (!is.null(show)) match(show, x$nodes),
    top = check_limit(top, default_top)
  )
}

# Gives the positions `shown` and a `caption`: those `asked` for, or else the `top` by `interest`.
choose_by_interest <- function(asked, top, interest, what) {
  if (!is.null(asked)) return(list(shown = asked))
  shown <- sort(utils::head(order(-interest), top))
  list(shown = shown, caption = omission(length(shown), length(interest), what))
}

# Chooses the `nodes` of `x` to show, and gives a `caption` on the others. Each of its `segments`
# has one of `tables`, of prob and se by time, then node, then condition.
choose_nodes <- function(x, segments, tables, view) {
  nodes <- check_has_outputs(tracked_nodes(x))
  if (!is.null(view$show)) {
    return(list(nodes = check_among(view$show, nodes, "nodes that the run recorded")))
  }
  probs_of <- function(node) {
    unlist(Map(function(one, table) node_values(one, table$prob, node), segments, tables))
  }
  varies <- length(probs_of(nodes[[1]])) > 1
  interest_of <- if (varies) stats::sd else identity
  interest <- vapply(nodes, function(node) interest_of(probs_of(node)), 0)
  which <- if (varies) "those that vary most" else "the likeliest"
  # The outputs are what a model is read by, so internal nodes only fill the room that they leave.
  is_output <- nodes %in% x$model$nodes[x$layout$is_output]
  if (any(is_output) && sum(is_output) < view$top) {
    interest[is_output] <- Inf
    which <- paste("the outputs, and", which)
  }
  chosen <- choose_by_interest(NULL, view$top, interest, paste("nodes:", which))
  list(nodes = nodes[chosen$shown], caption = chosen$caption)
}

# The part of a `column` of a table of nodes that is about `nodes`, if `x` has them.
node_values <- function(x, column, nodes) {
  tracked <- tracked_nodes(x)
  places <- match(intersect(nodes, tracked), tracked)
  blocks <- outer(places, (seq_len(condition_count(x)) - 1) * length(tracked), "+")
  select_blocks(column, length(tracked) * condition_count(x), c(blocks))
}

# Such a `table` as a frame of `nodes`, in which `node` is a factor.
node_frame <- function(x, table, times, nodes) {
  keys <- list(node = in_order(intersect(nodes, tracked_nodes(x)), nodes))
  columns <- lapply(table, function(column) node_values(x, column, nodes))
  by_condition(x, grid_frame(x, list(time = times), keys, columns))
}

# Chooses among the states `bits`, each of which may come up to `repeats` times, by their largest
# `weight`. Gives their `bits`, their names `states`, and a `caption` on those left out.
choose_states <- function(x, bits, weight, view, repeats = condition_count(x)) {
  nodes <- x$model$nodes
  first <- if (repeats == 1) seq_along(weight) else first_equal_states(bits, nodes)
  heaviest <- function(top) {
    utils::head(unique(first[heaviest_rows(bits, nodes, weight, top * repeats)]), top)
  }
  chosen <- shown_states(x, bits, weight, heaviest, view)
  count <- sum(first == seq_along(first))
  list(
    bits = packed_rows(bits, nodes, chosen$shown), states = chosen$states,
    caption = if (is.null(view$show)) omission(length(chosen$shown), count, "states: the likeliest")
  )
}

# The rows of `bits` that are among the states `wanted`.
rows_of_states <- function(bits, nodes, wanted) {
  count <- ncol(state_bytes(wanted, nodes))
  which(first_equal_states(c(wanted, bits), nodes)[-seq_len(count)] <= count)
}

# Chooses among `states`, which index the distinct `bits` and may repeat, by their total `weight`.
# Gives the indices `shown`, their names `states` and a `caption`.
choose_numbered_states <- function(x, bits, states, weight, view) {
  totals <- sums_by(weight, states)
  seen <- unique(states)[order(-totals)]
  heaviest <- function(top) seq_len(min(top, length(seen)))
  bits <- packed_rows(bits, x$model$nodes, seen)
  chosen <- shown_states(x, bits, sort(totals, decreasing = TRUE), heaviest, view)
  omitted <- omission(length(chosen$shown), length(seen), "states: the commonest")
  list(
    shown = seen[chosen$shown], states = chosen$states, caption = if (is.null(view$show)) omitted
  )
}

# The indices `shown` in `bits`, and the names `states`, of `view$show` or else `heaviest(top)`.
shown_states <- function(x, bits, weight, heaviest, view) {
  nodes <- x$model$nodes
  names_of <- function(rows) state_names(packed_rows(bits, nodes, rows), nodes)
  if (is.null(view$show)) {
    shown <- heaviest(view$top)
  } else {
    shown <- if (length(view$show) > 0) states_called(view$show, bits, nodes, weight)
    if (length(shown) == 0 || anyNA(shown)) {
      check_among(view$show[is.na(shown)], names_of(heaviest(1000)), "states seen")
    }
    shown <- shown[!duplicated(names_of(shown))]
  }
  list(shown = shown, states = names_of(shown))
}

# Makes `state` a factor of the labels in `naming`, and keeps the names as `state_name`.
with_state_labels <- function(frame, states, naming) {
  frame$state_name <- frame$state
  frame$state <- factor(frame$state, states, naming$labels)
  frame
}
