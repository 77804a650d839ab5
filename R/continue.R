#' Continue a simulation
#'
#' The argument `start` of [maboss_run()] and [maboss_screen()] takes up the cells of an earlier
#' result, as for sequential treatments, or begins from states that you list.
#'
#' @section From a result:
#' Collect `"end_states"` in the first segment, and give its result as `start` of the second. Each
#' trajectory goes on from its whole last state, internal nodes included. So a run of length T1,
#' continued for T2, has the distribution of one run of T1 + T2, with the same seed or another.
#'
#' * `max_time` is the length of the new segment. The clock runs on: schedules, and `time` in the
#'   results, count from the beginning of the first segment.
#' * `sample_count` is that of the earlier segment. You can ask for fewer trajectories, but not
#'   more.
#' * The model must have the same nodes. In discrete time, the earlier segment must be a whole
#'   number of ticks long.
#'
#' @section Plotting the whole course:
#' The accessors give only the new segment, but [plot()][plot.mabossgpu_result] draws all segments
#' and marks their joins. For that, a result keeps the earlier time courses that it collects too. So
#' collect `"nodes"` or `"states"` in every segment; states also need the same outputs.
#'
#' @section Changing the treatment:
#' Only the cells carry over. The new segment runs the model and conditions that you give it, so
#' repeat what should last and leave out what should stop.
#'
#' * **Mutants**, by [set_mutations()] or `off` and `on`, are held from the beginning of the
#'   segment. A node that is no longer held goes on from the value it was held at.
#' * **Rates** and rules, by [set_variables()], [set_rules()], `NAME.value`, `NODE.up`,
#'   `NODE.down` or `NODE.logic`, apply at once.
#' * **Doses**, by [set_doses()] or `NODE.dose`: the same dose treats the same cells as before, and
#'   a higher one treats those and more. Their node is off from the beginning of the segment.
#' * **Inputs**, by [set_initial()] or `NODE.istate`: a value that the previous segment was not
#'   given sets that node anew. One that it was given has had its effect, so the node carries on, as
#'   do those whose initial state comes from the model's files. To set a node to the same value
#'   again, use [set_schedule()]. Files that give an input another initial state than before are
#'   refused.
#'
#' @section Screens:
#' Every condition of a screen can start from the same run. When `start` is a screen, each condition
#' continues the one with the same label in `condition`, so the table may be shorter or in another
#' order. If the labels differ and the table is from [cross_conditions()], each row continues its
#' `condition_a`: this follows every first treatment with every second.
#'
#' @section From a table of states:
#' `start` may be a data frame with a column of 0 and 1 for each of any nodes. The other nodes start
#' as the model says.
#'
#' * **Each row is a cell**, as from another simulator: there is one trajectory for each, and row i
#'   of [end_states()] is what became of row i. Use a new seed for each such step.
#' * **Each row is a kind of cell** if there is a column `prob`, or if you give `max_se` or another
#'   `sample_count` than the number of rows. Every trajectory then draws a row, by those weights or
#'   else uniformly. The table of `fixed_points(x, nodes = TRUE)` fits as it is.
#'
#' @name continuing
#' @family simulation
#' @examples
#' model <- set_initial(maboss_example("invasion"), DNAdamage = 0)
#' recorded <- c("nodes", "end_states")
#' grown <- maboss_run(model, max_time = 20, sample_count = 1000, collect = recorded)
#'
#' damaged <- set_initial(model, DNAdamage = 1)
#' later <- maboss_run(damaged, start = grown, max_time = 20)
#' final_nodes(later)
#' if (requireNamespace("ggplot2", quietly = TRUE)) plot(later)
#'
#' drugs <- data.frame(off = c(NA, "AKT2", "NICD"))
#' final_nodes(maboss_screen(damaged, drugs, start = grown, max_time = 20))
#'
#' states <- data.frame(p53 = c(0, 1), NICD = c(1, 0), prob = c(0.8, 0.2))
#' final_nodes(maboss_run(model, start = states, sample_count = 1000))
#'
#' cells <- head(end_states(grown), 3)
#' end_states(maboss_run(model, start = cells, max_time = 0.5, collect = "end_states"))
NULL

# Adds `start` to a job: the start states that run_engine() takes. Its `bits` hold one set of states
# for each earlier condition, and `sets` says which of them each new condition continues.
with_start <- function(job, start) {
  if (is.null(start)) return(job)
  if (is.data.frame(start)) return(with_start_table(job, start))
  if (!inherits(start, "mabossgpu_result")) {
    abort_argument("start", "a result or a data frame of states", start)
  }
  bits <- check_continuable(job$model, start)
  layout <- start$layout
  job$model <- with_count_of(job, layout$sample_count)
  job$substream <- layout$leg + 1
  job$elapsed <- signif(layout$elapsed + layout$max_time, 15)
  job$start <- list(
    bits = bits, count = layout$sample_count, dose_seed = layout$dose_seed,
    differ_by_condition = condition_count(start) > 1, sets = earlier_rows(job$conditions, start)
  )
  with_new_inputs(job, start)
}

check_continuable <- function(model, start) {
  if (!"end_states" %in% check_result(start)$collect) {
    if (is_exact(start)) result_table(start, "end_states", "end_states")
    abort_uncollected(start, "end_states", "{.arg start} did not record its trajectories' ends.")
  }
  if (!identical(model$nodes, start$model$nodes)) {
    unshared <- unshared_names(model$nodes, start$model$nodes)
    abort("start", c(
      "The model must have the same nodes as {.arg start}, in the same order.",
      if (length(unshared) > 0) "Only one of them has {.val {unshared}}."
    ))
  }
  ticks <- start$layout$max_time / start$layout$time_tick
  if (start$layout$discrete_time && abs(ticks - round(ticks)) > 1e-9 * ticks) {
    abort("start", c(
      "{.arg start} ended between two steps of discrete time.",
      "Run it again with a {.arg max_time} that is a multiple of {.arg time_tick}."
    ))
  }
  report_outdated_start(start)
  start$tables$end_states$bits
}

# More trajectories than start states would be correlated, and their errors understated.
with_count_of <- function(job, available) {
  if (!job$has_count) return(set_config(job$model, sample_count = available))
  if (model_config(job$model)$sample_count > available) {
    abort("start", c(
      "{.arg start} has only {format(available, big.mark = ',', scientific = FALSE)} trajectories.",
      "Leave out {.arg sample_count}, or run the earlier segment with more."
    ))
  }
  job$model
}

# For each condition, the one of `start` that it continues.
earlier_rows <- function(conditions, start) {
  labels <- conditions$labels
  if (condition_count(start) == 1) return(rep(1L, max(1, nrow(labels))))
  if (is.null(conditions)) {
    abort("start", c(
      "{.arg start} is a screen of {condition_count(start)} conditions, and a run has only one.",
      "Continue any of them with {.fn maboss_screen}."
    ))
  }
  known <- start$conditions$condition
  column <- "condition"
  if (!all(labels$condition %in% known) && "condition_a" %in% names(labels)) column <- "condition_a"
  rows <- match(labels[[column]], known)
  if (anyNA(rows)) {
    unknown <- which(is.na(rows))
    abort_cells("start", column_place("conditions", column), unknown, c(
      "{.arg start} has no condition {.val {as_utf8(labels[[column]][unknown[[1]]])}} to continue.",
      "Give both tables the same labels in a column {.field condition}."
    ))
  }
  rows
}

# Restarts the nodes whose initial value differs from the earlier segment's. A node that `is_taken`
# starts from the earlier cells, and any other as the model says. A condition's `istate` overrides
# both, unless it is NA.
with_new_inputs <- function(job, start) {
  model <- job$model
  columns <- job$conditions$edits$istate
  check_initial_in_files(model, start$model, names(Filter(Negate(anyNA), columns)))
  is_taken <- !model$nodes %in% newly_joined(model, start$model)
  nodes <- as.character(union(names(columns), names(model$edits$initial)))
  places <- match(nodes, model$nodes)
  rows <- job$start$sets
  new <- Map(
    function(now, before, is_taken) replace(now, which(now == before & is_taken), NA),
    initial_values(model, columns, nodes, seq_along(rows)),
    initial_values(start$model, start$edits$istate, nodes, rows), is_taken[places]
  )
  if (is.null(job$conditions)) {
    is_taken[places] <- is.na(unlist(new))
  } else if (length(nodes) > 0) {
    job$conditions$edits$istate <- structure(new, names = nodes)
  }
  job$start$is_taken <- is_taken
  job
}

# For each of `nodes`, what its column gives it in `rows`, or else set_initial(), or else NA.
initial_values <- function(model, columns, nodes, rows) {
  Map(function(column, default) {
    values <- if (is.null(column)) rep(NA_real_, length(rows)) else column[rows]
    replace(values, is.na(values), default)
  }, unname(as.list(columns)[nodes]), unname(c(model$edits$initial, NA_real_)[nodes]))
}

# The nodes of the joint states that set_initial() gave to `model` and not to `earlier`.
newly_joined <- function(model, earlier) {
  nodes_of <- function(groups) lapply(groups, `[[`, "nodes")
  now <- nodes_of(model$edits$groups)
  before <- nodes_of(earlier$edits$groups)
  firsts <- vapply(now, `[[`, "", 1)
  counterparts <- rep(seq_along(before), lengths(before))[match(firsts, unlist(before))]
  is_repeated <- Map(function(group, old) {
    stays <- old$nodes %in% group$nodes
    identical(old$nodes[stays], group$nodes) &&
      identical(old$rows[c(TRUE, stays), , drop = FALSE], group$rows)
  }, model$edits$groups, as.list(earlier$edits$groups)[counterparts])
  unlist(now[!as.logical(is_repeated)])
}

# Cells carry their state over, so the files' initial state plays no part. For an input, a new one
# could mean a new treatment or nothing, so the user must say which. `given` nodes are set anyway.
check_initial_in_files <- function(model, earlier, given = NULL) {
  initial_in_files <- function(model) {
    model$edits[c("initial", "groups")] <- NULL
    model_facts(model)$nodes$initial
  }
  changed <- model$nodes[initial_in_files(model) != initial_in_files(earlier)]
  grouped <- unlist(lapply(model$edits$groups, `[[`, "nodes"))
  changed <- setdiff(changed, c(names(c(model$edits$initial, model$edits$held)), grouped, given))
  if (length(changed) == 0) return()
  inputs <- intersect(changed, model$nodes[!can_change(model)])
  if (length(inputs) > 0) {
    abort("start", c(
      "The files give the input{?s} {.val {inputs}} another initial state than {.arg start} had.",
      "To set an input anew, use {.fn set_initial}. To carry it on, keep its {.code istate}."
    ))
  }
  warn("start", c(
    "The files now give {.val {changed}} another initial state, but the cells carry theirs on.",
    "To set a node anew, use {.fn set_initial}."
  ))
}

# The job's `start` with one set of states for each of its conditions, as the engine expects.
narrow_start <- function(job) {
  start <- job$start
  if (is.null(start) || !start$differ_by_condition) return(start)
  set_bytes <- start$count * ceiling(length(job$model$nodes) / 8)
  if (identical(start$sets, seq_len(length(start$bits) / set_bytes))) return(start)
  if (set_bytes * length(start$sets) > memory_limit()) {
    abort("limit", c(
      "The start states of these conditions do not fit in the memory limit.",
      "Give a smaller {.arg chunk_size}, or raise {.code options(mabossgpu.memory_limit)}."
    ))
  }
  start$bits <- unlist(lapply(start$sets - 1, function(set) {
    start$bits[seq.int(set * set_bytes + 1, length.out = set_bytes)]
  }))
  start$sets <- seq_along(start$sets)
  start
}
