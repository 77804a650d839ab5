# A result holds compact columns; accessors build data frames from them on demand. A screen is a
# result with `conditions`. Format 2 is a list of:
#
#   semantics   see R/result-semantics.R; absent from the results of mabossgpu 0.1.0
#   model       as it was run, settings included
#   conditions  NULL, or a data frame: `condition`, then the label columns
#   collect     what was recorded
#   layout      time_tick, max_time, sample_count, discrete_time, is_output (by node), first_window
#               (from 0), window_count, reference_count, leg (the random substream), elapsed and
#               dose_seed. From maboss_exact() also is_exact: then sample_count is 1 and counts are
#               probabilities. With events also `events`, their texts by name
#   info        see run_info()
#   edits       from maboss_screen() only: what each condition changed; see read_conditions()
#   has_start   TRUE in a screen that was given `start`, and may be absent
#   origins     only in a screen that continues another: the row that each condition took up
#   earlier     only in a continuation, and may be absent: see R/continue-earlier.R
#   tables      lists of columns. A table is NULL if it outgrew the memory limit, and empty if it
#               was not collected. `condition` counts from 1, and rows come in no useful order.
#               `bits`, `from` and `to` are packed states: see state_names().
#     states        for each state of each condition: condition, bits, and its number of `spans`;
#                   for each span in turn: its first `window` (from 1), `length`, prob and se.
#                   A rare state has no spans but a number of `changes` (raw), and for each of those
#                   two integers in `change`: the head and the fractions of src/stats/changes.h
#     nodes         prob and se: by window, then tracked node, then condition
#     window_batches  deviation (raw): for 16 coarse batches of each row of `nodes`, as in
#                   src/stats/estimate.h. Only runs and screens have it
#     entropy       TH, TH_se and H: by window, then condition. H is NaN if `states` is NULL
#     hamming       prob and se: by window, then distance, then condition
#     final_states  condition, bits, count. With "final_batches" also each state's number of
#                   `batches`, and for each of those in turn its `batch` (raw, trajectory %% 64) and
#                   `batch_count`, which is raw, integer or double
#     final_nodes   count: by tracked node, then condition
#     node_batches  count, of the type of `batch_count`: with "final_batches", by batch, then
#                   tracked node, then condition
#     settled       count: of trajectories that ended in a fixed point, by condition
#     fixed         condition, bits, count
#     graph         condition, from, to, count, and the mean `duration` before the change
#     end_states    bits: by trajectory, then condition
#     traces        for each stay in order: condition, trajectory, the `time` it began, bits, th
#     event_windows count: by window, event and condition, of those that had it by the window's end
#     event_order   count: by second event, first event and condition. Where both are the same, of
#                   all that had it
#     event_times   mean, se and median from the segment's start: by event, then condition; and
#                   batch_count: by batch, event and condition
#
# `window_batches` and the events' tables may be absent. Format 1 also has no `node_batches`, no raw
# `batch_count` and no rare states.

result_format <- 2L

new_result <- function(model, conditions, collect, layout, info, tables,
                       semantics = current_semantics) {
  structure(
    list(
      format = result_format, model = model, conditions = conditions, collect = collect,
      layout = layout, info = info, tables = tables, semantics = semantics
    ),
    class = c(if (!is.null(conditions)) "mabossgpu_screen", "mabossgpu_result")
  )
}

check_result <- function(x, arg = deparse(substitute(x))) {
  expected <- "a result, as from maboss_run()"
  check_stored(x, "mabossgpu_result", result_format, "result", expected, arg)
}

exact_collect <- c("states", "nodes", "entropy", "final", "fixed", "internal_nodes", "events")

is_exact <- function(x) {
  isTRUE(x$layout[["is_exact"]])
}

# The table that the `collect` entry `needs` fills, or an error that says why there is none.
result_table <- function(x, name, needs) {
  check_result(x)
  if (is_exact(x) && !any(needs %in% exact_collect)) {
    abort("collect", c(
      "An exact solution does not have this.",
      "Sample it by {.fn maboss_run}, with {.val {needs[[1]]}} in {.arg collect}."
    ))
  }
  if (!any(needs %in% x$collect)) abort_uncollected(x, needs[[1]], "The run did not record this.")
  table <- x$tables[[name]]
  if (is.null(table)) abort_too_large("The run met too many different states to keep this table.")
  table
}

# Says how to get what the `collect` entry `needs` records.
abort_uncollected <- function(x, needs, cause) {
  if (is_from_files(x)) abort_unread(x, needs)
  if (inherits(x, "mabossgpu_population") && !needs %in% c("nodes", "states")) {
    abort("collect", c("A population does not have this.", population_hint))
  }
  abort("collect", c(cause, "Run it again with {.val {needs}} in {.arg collect}."))
}

abort_too_large <- function(cause) {
  abort("limit", c(
    cause,
    paste(
      "Use fewer outputs ({.fn set_outputs}) or trajectories, or raise",
      "{.code options(mabossgpu.memory_limit)}. Probabilities of nodes need no such table."
    )
  ))
}

condition_count <- function(x) {
  if (is.null(x$conditions)) 1L else nrow(x$conditions)
}

# The nodes that node_probs() and final_nodes() report.
tracked_nodes <- function(x) {
  x$model$nodes[x$layout$is_output | "internal_nodes" %in% x$collect]
}

# Rounded, so that the fourth window of 0.1 begins at the 0.3 that a user types.
window_times <- function(x) {
  layout <- x$layout
  windows <- layout$first_window + seq_len(layout$window_count) - 1
  signif(layout$elapsed + windows * layout$time_tick, 15)
}

# A data frame of `columns`, led in a screen by the labels of the conditions numbered `condition`.
result_frame <- function(x, condition, columns) {
  labelled_frame(lapply(x$conditions, `[`, condition), columns)
}

# A label column that has the name of one of `columns`, such as a cohort's `event`, gets an ending.
labelled_frame <- function(labels, columns) {
  names <- make.unique(c(names(columns), names(labels)))
  list2DF(c(structure(labels, names = utils::tail(names, length(labels))), columns))
}

# Columns that run through `inner` first, then through `outer`, then through the conditions, as a
# frame that is ordered by condition, `inner` and `outer`. Both are lists of one named column.
grid_frame <- function(x, inner, outer, columns) {
  shape <- c(length(inner[[1]]), length(outer[[1]]), condition_count(x))
  keys <- c(
    lapply(inner, function(key) rep(rep(key, each = shape[[2]]), shape[[3]])),
    lapply(outer, rep, shape[[1]] * shape[[3]])
  )
  columns <- lapply(columns, function(column) as.vector(aperm(array(column, shape), c(2, 1, 3))))
  result_frame(x, rep(seq_len(shape[[3]]), each = shape[[1]] * shape[[2]]), c(keys, columns))
}

# The share of trajectories that `count` is, with its standard error.
shares_of <- function(x, count) {
  if (is_exact(x)) return(list(prob = count, se = 0 * count))
  samples <- x$layout$sample_count
  prob <- count / samples
  list(prob = prob, se = sqrt(prob * (1 - prob) / max(1, samples - 1)))
}
