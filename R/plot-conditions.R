# Which conditions of a screen a plot shows: the control, and those that differ most from it.

# Checks the arguments that choose conditions. Gives the rows `asked` for, the `limit` on their
# number otherwise, and the row of the `reference`; NULL stands for the mean of all.
condition_view <- function(x, conditions, max_conditions, reference, default_limit) {
  given <- list(conditions = conditions, max_conditions = max_conditions, reference = reference)
  given <- names(Filter(Negate(is.null), given))
  if (is.null(x$conditions)) {
    if (length(given) > 0) abort("argument", "{.arg {given[[1]]}} is for a screen, not a run.")
    return(list(asked = 1L))
  }
  if (all(c("conditions", "max_conditions") %in% given)) {
    abort("argument", "Give {.arg conditions} or {.arg max_conditions}, not both.")
  }
  list(
    asked = if (!is.null(conditions)) labelled_conditions(x, conditions),
    limit = check_limit(max_conditions, default_limit),
    reference = if (is.null(reference)) {
      untreated_row(x)
    } else {
      labelled_conditions(x, check_string(reference))
    }
  )
}

# A largest number to show: whole, or Inf for all.
check_limit <- function(value, default, arg = deparse(substitute(value))) {
  if (is.null(value)) return(default)
  if (identical(value, Inf)) value else check_number(value, min = 1, whole = TRUE, arg = arg)
}

labelled_conditions <- function(x, labels) {
  labels <- unique(check_strings(labels, "conditions"))
  rows <- unlist(lapply(labels, which_text, text = x$conditions$condition))
  is_found <- length(rows) >= max(1, length(labels))
  if (!is_found) check_among(labels, x$conditions$condition, "conditions")
  rows
}

untreated_row <- function(x) {
  rows <- which_text(x$conditions$condition, wild_type_label)
  if (length(rows) == 0 && !is.null(x[["edits"]])) rows <- unchanged_rows(x$edits)
  if (length(rows) > 0) rows[[1]]
}

# Gives the rows `shown` and a `caption`. `choice` is from condition_view(). `distances`, from each
# condition to the reference, is only evaluated if some must be left out. It is NULL if unknown.
choose_conditions <- function(x, choice, distances) {
  count <- condition_count(x)
  if (!is.null(choice$asked)) return(list(shown = choice$asked))
  if (count <= choice$limit) return(list(shown = seq_len(count)))
  ranked <- if (is.null(distances)) seq_len(choice$limit) else order(-distances)
  shown <- utils::head(unique(c(choice$reference, utils::head(ranked, choice$limit))), choice$limit)
  which <- if (is.null(distances)) {
    "the first"
  } else if (is.null(choice$reference)) {
    "those that differ most from the mean of all"
  } else {
    paste(reference_label(x, choice), "and those that differ most from it")
  }
  list(shown = shown, caption = omission(length(shown), count, paste("conditions:", which)))
}

reference_label <- function(x, choice) {
  if (!is.null(choice$reference)) as_utf8(x$conditions$condition[choice$reference])
}

# screen_distances(), except that conditions with no fixed point to draw come last.
condition_interest <- function(x, name, show, reference) {
  distances <- screen_distances(x, name, show, reference)
  if (name != "fixed" || is.null(distances)) return(distances)
  replace(distances, tabulate(as.integer(x$tables$fixed$condition), condition_count(x)) == 0, -1)
}

# How far each condition is from the `reference` in the table `name`, or in `show` of it.
screen_distances <- function(x, name, show, reference) {
  has <- function(name) length(x$tables[[name]][[1]]) > 0
  if (name %in% c("nodes", "final_nodes", "hamming", "entropy", "event_windows")) {
    return(if (has(name)) table_distances(x, name, show, reference))
  }
  # With many outputs, two samples of one condition share few states. Their nodes still agree.
  marginals <- Filter(has, if (name == "states") "nodes" else c("final_nodes", "nodes"))
  names_states <- !is.null(show) && name %in% c("states", "final_states")
  if (length(marginals) > 0 && !names_states) {
    return(screen_distances(x, marginals[[1]], x$model$nodes[x$layout$is_output], reference))
  }
  if (name %in% c("states", "final_states", "fixed") && has(name)) {
    state_distances(x, name, if (names_states) show, reference)
  }
}

# Likewise for a table that has the same rows for every condition.
table_distances <- function(x, name, show, reference) {
  count <- condition_count(x)
  table <- x$tables[[name]]
  if (name == "hamming") return(dense_distances(table$prob, count, reference))
  if (name == "entropy") {
    return(dense_distances(table$H, count, reference) + dense_distances(table$TH, count, reference))
  }
  is_events <- name == "event_windows"
  series <- if (is_events) event_names(x) else tracked_nodes(x)
  # That a mutated node has the value it was given is no finding, so it does not count.
  held <- if (!is_events) {
    list(row = x$edits$held_row, part = match(x$model$nodes, series)[x$edits$held_node])
  }
  dense_distances(table[[1]], count, reference, is.null(show) | series %in% show, held)
}

# The Manhattan distances between `count` equal blocks of `values`. A block has an equal part for
# each of `is_used`. `skipped` has the ascending `row` of a block, and a `part` of it to leave out.
dense_distances <- function(values, count, reference, is_used = TRUE, skipped = NULL) {
  size <- length(values) / count
  centre <- if (is.null(reference)) {
    .rowMeans(values, size, count, na.rm = TRUE)
  } else {
    select_blocks(values, count, reference)
  }
  parts <- length(is_used)
  unlist(lapply(blocks_of(count, ceiling(1e6 / size)), function(rows) {
    differences <- abs(select_blocks(values, count, rows) - centre)
    sums <- matrix(.colSums(differences, size / parts, parts * length(rows), na.rm = TRUE), parts)
    before <- count_up_to(skipped$row, rows[[1]] - 1)
    own <- before + seq_len(count_up_to(skipped$row, max(rows)) - before)
    sums[cbind(skipped$part[own], skipped$row[own] - rows[[1]] + 1)] <- 0
    colSums(sums[is_used, , drop = FALSE])
  }))
}

# screen_distances() for a table that has a row only for the states that a condition met.
state_distances <- function(x, name, show, reference) {
  table <- x$tables[[name]]
  count <- condition_count(x)
  weight <- if (name == "states") peak_probs(table, x$layout) else table$count
  state <- first_equal_states(table$bits, x$model$nodes)
  if (!is.null(show)) {
    weight <- weight * (state %in% state[states_called(show, table$bits, x$model$nodes, weight)])
  }
  share <- if (is.null(reference)) 1 / count else table$condition == reference
  centre <- group_sums(weight * share, state, length(state))
  sum(centre) + group_sums(abs(weight - centre[state]) - centre[state], table$condition, count)
}
