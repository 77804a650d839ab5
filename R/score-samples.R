# From a result to a phenotype's probability in each condition, and its counts by batch.

batch_sizes <- function(size, most = batch_count) {
  count <- min(most, size)
  ceiling((size - seq_len(count) + 1) / count)
}

# A run, a screen or a dose grid in one form: the simulated `result`; the `labels`, `edits` and
# `origins` of the rows to score; and a grid's `doses`. Doses are never NA, and are also labels.
score_source <- function(x) {
  if (inherits(x, "mabossgpu_dose_grid")) return(grid_source(x))
  if (!inherits(x, "mabossgpu_result")) abort_argument("x", "a screen, a dose grid or a run", x)
  source <- list(
    result = check_result(x), labels = x$conditions, edits = x$edits, origins = x$origins
  )
  for (node in names(x$edits$dose)) {
    doses <- x$edits$dose[[node]]
    doses[is.na(doses)] <- sum(x$model$edits$doses[node], na.rm = TRUE)
    source$edits$dose[[node]] <- source$labels[[paste0(node, ".dose")]] <- doses
  }
  source
}

# For each phenotype a sample of `size` trajectories in each row, with the share `prob` that end
# with it. If `is_paired`, as comparisons need, a sample also has:
#
#   sizes       of the batches
#   counts      a matrix, without `dim`, that has a row for each batch
#   columns     the column of `counts` for each row of the source
#   is_negated  whether `counts` are of the trajectories that lack the phenotype
#
# For any other time `at` than the end, see R/score-times.R.
phenotype_samples <- function(source, phenotypes, is_paired = TRUE, at = "final", level = 0.95) {
  x <- source$result
  lapply(phenotypes, function(text) {
    is_event <- is_event_name(x, text)
    at <- resolved_at(x, at, is_event)
    if (at != "final") return(timed_sample(source, text, at, level))
    counts <- if (is_event) event_batches(x, text) else phenotype_counts(x, text, is_paired)
    size <- x$layout$sample_count
    common <- list(size = size, is_exact = is_exact(x), sizes = if (is_paired) batch_sizes(size))
    if (is.null(source$doses)) c(common, counts) else grid_sample(c(common, counts), source)
  })
}

event_columns <- function(x, name) {
  events <- event_names(x)
  sequence(condition_count(x), from = match(name, events), by = length(events))
}

event_batches <- function(x, name) {
  columns <- event_columns(x, name)
  list(
    prob = event_counts(x)[columns] / x$layout$sample_count,
    counts = x$tables$event_times$batch_count, columns = columns, is_negated = FALSE
  )
}

# Prefers the counts by node: they are faster, and are kept if the final states are dropped.
phenotype_counts <- function(x, text, is_paired) {
  result_table(x, "final_nodes", "final")
  if (is_paired && !"final_batches" %in% x$collect) abort_unpaired()
  literal <- phenotype_literal(x, text)
  has_node_batches <- length(x$tables$node_batches$count) > 0
  is_internal <- any(literal$node %in% x$model$nodes[!x$layout$is_output])
  has_states <- !is.null(x$tables$final_states) && !is_internal
  if (!is.null(literal) && (has_node_batches || !(has_states || is_paired))) {
    return(node_counts(x, literal))
  }
  if (!has_states) abort_no_final_states(text, !is.null(literal), has_node_batches)
  state_counts(x, has_phenotype(x, text, x$tables$final_states$bits), is_paired)
}

# The `node` and `is_negated` of a phenotype that amounts to one node or its negation, or NULL.
phenotype_literal <- function(x, text) {
  nodes <- x$model$nodes
  node <- expression_nodes(x$model, text)
  has_state <- grepl("[{<-]", text) # {A}, <nil> or A -- B, which read every output
  if (has_state) node <- union(node, nodes[x$layout$is_output])
  if (length(node) != 1) return(NULL)
  holds <- has_phenotype(x, text, pack_states(rbind(FALSE, nodes == node)), tracked_nodes(x))
  if (holds[[1]] != holds[[2]]) list(node = node, is_negated = holds[[1]])
}

node_counts <- function(x, literal) {
  nodes <- tracked_nodes(x)
  columns <- sequence(condition_count(x), from = match(literal$node, nodes), by = length(nodes))
  size <- x$layout$sample_count
  on <- x$tables$final_nodes$count[columns]
  list(
    prob = (if (literal$is_negated) size - on else on) / size,
    counts = x$tables$node_batches$count, columns = columns, is_negated = literal$is_negated
  )
}

state_counts <- function(x, is_chosen, is_paired) {
  table <- x$tables$final_states
  size <- x$layout$sample_count
  shape <- list(batches = min(batch_count, size), conditions = condition_count(x))
  totals <- group_sums(table$count[is_chosen], table$condition[is_chosen], shape$conditions)
  list(
    prob = totals / size, counts = if (is_paired) .Call(C_batch_totals, table, is_chosen, shape),
    columns = seq_along(totals), is_negated = FALSE
  )
}

abort_no_final_states <- function(text, is_literal, has_node_batches) {
  cause <- if (is_literal) {
    "Comparing {.val {text}} between conditions needs counts that outgrew the memory limit."
  } else {
    "The phenotype {.val {text}} needs the table of final states, which outgrew the memory limit."
  }
  abort("limit", c(
    cause,
    paste(
      "Simulate again with only the phenotype's nodes as outputs ({.fn set_outputs}), or with a",
      "higher {.code options(mabossgpu.memory_limit)}."
    ),
    if (has_node_batches) {
      'As it is, the result can score any one output, such as {.code "A"} or {.code "!A"}.'
    } else {
      'As it is, the result gives the probability of any one output, with {.code measure = "prob"}.'
    }
  ))
}

abort_unpaired <- function() {
  abort("argument", c(
    "Only conditions that {.fn maboss_screen} ran together can be compared.",
    'These still have probabilities, from {.code phenotype_scores(measure = "prob")}.'
  ))
}
