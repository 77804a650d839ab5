#' Find the edit to a rule that mends most failures
#'
#' Tries each single edit to the model's logic against a table of experiments, and ranks those that
#' turn a failure of [maboss_validate()] into a pass.
#'
#' | `edit` | `A & B & !C` becomes |
#' |---|---|
#' | An input, one mention of it, or a bracket is dropped | `A & !C` |
#' | OR for AND, or AND for OR, throughout a bracket | `A \| B \| !C` |
#' | The same before one term | `(A & !C) \| B` |
#' | An input is negated: an activator inhibits, or the reverse | `A & B & C` |
#'
#' No input is added. Left out, with a message, are nodes whose rates do not use `@logic`,
#' multi-valued components, and rules of more than 100 operands. A row that gives a node's rule in
#' `NODE.logic` keeps it. The limit is 20,000 edits.
#'
#' A short trial on the failing rows first sets aside the edits under which they all still fail,
#' with 99.9% confidence. The others are judged on the whole table.
#'
#' Many edits can mend one row, and the best of a thousand may fit by chance. So take the list for
#' hypotheses: judge them by the biology, and on experiments that were not in the table.
#'
#' @inheritParams maboss_validate
#' @param ... Settings by their names in a `.cfg` file. Unless you give `sample_count`, it is at
#'   most 5,000 here.
#' @param nodes The names of the nodes whose rules may change. By default, all from which a path
#'   leads to a failing phenotype.
#' @return A data frame with a row for each edit that mends a failure:
#'   * `node`, a description of the `edit`, and the new `logic`, which [set_rules()] takes;
#'   * `mended` and `broken`, the numbers of rows that go from fail to pass and from pass to fail;
#'   * `pass`, `fail` and `unsure`, the numbers of verdicts with the edit;
#'   * `mended_rows` and `broken_rows`, those rows' numbers, as text.
#'
#'   The highest `mended - broken` comes first, then the fewest `broken`, then the most `pass`.
#' @family validation
#' @export
#' @examples
#' model <- maboss_model("EGF: EGF; HGF: HGF; RAS: EGF & HGF; ERK: RAS;", "max_time = 20;")
#' known <- data.frame(
#'   on = c("EGF", "HGF", NA), off = c("HGF", "EGF", "EGF, HGF"),
#'   phenotype = "ERK", expect = c("> 0.9", "> 0.9", "< 0.1")
#' )
#' edits <- rank_edits(model, known, seed = 1)
#' edits
#' maboss_validate(set_rules(model, setNames(edits$logic[1], edits$node[1])), known, seed = 1)
rank_edits <- function(model, expectations, cfg = NULL, ..., nodes = NULL, control = NULL,
                       min_effect = 0.05, level = 0.95, events = NULL, seed = NULL,
                       backend = "auto", threads = NULL, method = "auto") {
  job <- new_job(
    load_model(model, cfg), list(...), seed, "final", NULL, backend, threads, NULL, method, events
  )
  if (!is.null(nodes)) check_nodes(job$model, nodes)
  if (!job$has_count) job <- with_fewer_samples(job, 5000)
  study <- new_study(job, expectations, control, min_effect, level)
  before <- judge_checks(study, study$checks)$verdict
  failures <- study$checks[before == "fail", ]
  edits <- edits_to_try(study, failures, nodes)

  trial <- list(job = with_fewer_samples(job, 256), level = max(level, 0.999))
  in_trial <- verdicts_by_edit(replace(study, names(trial), trial), failures, edits, "Trying edits")
  edits <- edits[colSums(in_trial != "fail") > 0, ]
  after <- verdicts_by_edit(study, study$checks, edits, "Judging edits")
  ranked <- ranked_edits(edits, before, after, study$checks$row)
  if (nrow(ranked) == 0) {
    inform("edits", if (nrow(failures) == 0) "No row fails." else "No single edit mends a failure.")
  }
  ranked
}

max_edits <- 2e4

with_fewer_samples <- function(job, most) {
  job$model <- set_config(job$model, sample_count = min(most, model_config(job$model)$sample_count))
  job
}

edits_to_try <- function(study, failures, nodes) {
  model <- study$job$model
  if (is.null(nodes)) nodes <- nodes_upstream(study, unique(failures$phenotype))
  nodes <- model$nodes[model$nodes %in% nodes & can_change(model) & nrow(failures) > 0]
  edits <- rule_edits(model, nodes)
  skipped <- attr(edits, "skipped")
  if (length(skipped) > 0) {
    inform("edits", "These rules can't be edited (see ?rank_edits): {abridge(skipped)}")
  }
  if (nrow(edits) > max_edits) {
    abort("limit", c(
      "There are {nrow(edits)} edits to try; the limit is {max_edits}.",
      "Name fewer {.arg nodes}."
    ))
  }
  edits
}

# The nodes that can affect the phenotypes `texts`. The table's own rules may add any edge.
nodes_upstream <- function(study, texts) {
  model <- study$job$model
  if ("logic" %in% edit_suffix(names(study$conditions))) return(model$nodes)
  is_event <- texts %in% names(study$job$events)
  texts[is_event] <- study$job$events[texts[is_event]]
  ends <- c(phenotype_nodes(model, texts), if (reads_outputs(model, texts)) model_outputs(model))
  model$nodes[!is.na(node_steps(model$nodes, model_edges(model), ends, "upstream"))]
}

# A matrix of verdicts, by check and edit.
verdicts_by_edit <- function(study, checks, edits, title) {
  count <- nrow(study$conditions)
  own_rules <- study$conditions[edit_suffix(names(study$conditions)) %in% "logic"]
  room <- max_rules - sum(vapply(own_rules, function(cells) length(setdiff(cells, "")), 0))
  # A screen evaluates all its rules in every condition. So it takes only as many edits as fill one
  # of uniformisation's blocks of conditions.
  size <- max(1, min(room, 1024 %/% length(unique(stats::na.omit(c(checks$own, checks$against))))))
  blocks <- blocks_of(nrow(edits), size)
  verdicts <- matrix("", nrow(checks), nrow(edits))
  bar <- cli::cli_progress_bar(title, total = length(blocks))
  for (block in blocks) {
    repeated <- list2DF(lapply(checks, rep, length(block)))
    offsets <- rep((seq_along(block) - 1) * count, each = nrow(checks))
    repeated[c("own", "against")] <- lapply(repeated[c("own", "against")], `+`, offsets)
    conditions <- edited_conditions(study$conditions, edits[block, ])
    verdicts[, block] <- judge_checks(study, repeated, conditions)$verdict
    cli::cli_progress_update(id = bar)
  }
  verdicts
}

# All `conditions` under the first edit, then under the second, and so on.
edited_conditions <- function(conditions, edits) {
  columns <- lapply(conditions, rep, nrow(edits))
  columns$condition <- as.character(seq_along(columns$condition))
  edit <- rep(seq_len(nrow(edits)), each = nrow(conditions))
  for (node in unique(edits$node)) {
    name <- paste0(node, ".logic")
    own <- if (is.null(columns[[name]])) character(length(edit)) else columns[[name]]
    columns[[name]] <- ifelse(edits$node[edit] == node & own == "", edits$logic[edit], own)
  }
  list2DF(columns)
}

ranked_edits <- function(edits, before, after, rows) {
  is_mended <- before == "fail" & after == "pass"
  is_broken <- before == "pass" & after == "fail"
  count <- function(flags) as.integer(colSums(flags))
  listed <- function(flags) vapply(seq_len(ncol(flags)), function(i) toString(rows[flags[, i]]), "")
  table <- list2DF(c(
    edits, list(mended = count(is_mended), broken = count(is_broken)),
    Map(function(verdict) count(after == verdict), verdict_names),
    list(mended_rows = listed(is_mended), broken_rows = listed(is_broken))
  ))
  ranks <- order(table$broken - table$mended, table$broken, -table$pass, table$fail)
  list2DF(lapply(table, `[`, ranks[table$mended[ranks] > 0]))
}
