#' Explain how a mutant or a drug changes a phenotype
#'
#' Follows an effect through the network, as rescue experiments would. For each node between what
#' the condition changes and the phenotype, it gives how the node changes, and how much of the
#' effect is left when that node is held off, or on, in both the condition and its control. All of
#' this is one screen, with four conditions for each node.
#'
#' @section Reading it:
#' The effect is the phenotype's probability at `max_time` in the condition, less that in the
#' control. Holding a node cuts every path through it, so what is left went round it. But a hold can
#' also hide an effect, by making the phenotype certain or impossible. So one hold that leaves
#' nothing does not show that the node carries the effect, and `carries` asks for more:
#'
#' | `carries` | The intervals show that |
#' |---|---|
#' | `"all"` | both holds leave less than a tenth of the effect |
#' | `"part"` | both holds remove over a fifth of it, or `mediated` is over a fifth of it |
#'
#' It is `NA` if they show neither, or if there may be no effect at all.
#'
#' `mediated` is the node's `change`, times the difference that holding it on rather than off makes
#' to the phenotype (the mean of that in the two conditions). Over parallel paths that do not
#' interact it adds up to the effect, and a node that works against the effect has the other sign.
#' In a feedback loop it is only a guide. Like `change`, it misses a pulse that is over by
#' `max_time`, which the holds do not.
#'
#' A hold wins over a mutation or a dose of the same node. So for a pair of drugs, the row of one's
#' target has the effect of the other. A level that is held on leaves either on the levels above it.
#' The intervals are those of [phenotype_scores()], and each stands alone.
#'
#' @inheritParams maboss_run
#' @param model A model, or the path of its file. Or a screen or a [dose_grid()], whose model and
#'   settings are then used, and whose labels `condition` and `control` may be.
#' @param condition What to explain:
#'   * one row of a table of [conditions], as from [dose_conditions()];
#'   * a list such as `list(off = c("A", "B"), C.dose = 0.5)`;
#'   * a label that spells out its changes, such as `"p53 off + NICD on"` or `"AKT.dose = 0.5"`;
#'   * any label of the screen or grid that is given as `model`, or one row of its scores.
#' @param phenotype One phenotype, as in [phenotype_scores()]. It may name internal nodes. For the
#'   chance that something has happened by `max_time`, name one of `events`, or of the events that
#'   `model` recorded.
#' @param ... Settings such as `max_time`, and other arguments of [maboss_screen()] such as `seed`.
#'   `sample_count` is 10,000 unless you give it, or `max_se` or `start`.
#' @param control What to compare with, in the same forms; by default the wild type. `condition` is
#'   not applied on top of it: for a drug in a patient, both must have the patient's changes.
#' @param nodes The nodes to hold and list, if not all those on the way.
#' @param level The confidence level.
#' @return A data frame that [plot()][plot.mabossgpu_explanation] can draw. It has a row for each
#'   node that a changed node can reach and that can reach the phenotype, nearest first, and none if
#'   there is no such path:
#'   * `node`, and `steps`, the fewest edges from a changed node;
#'   * `carries`: see below;
#'   * `change`: its probability at `max_time` in the condition, less that in the control;
#'   * `effect_if_off`, `effect_if_on`: the effect that is left when it is held;
#'   * `mediated`: see below;
#'   * `effect`: the whole effect, which is the same in each row.
#'
#'   Each of these five numbers has a standard error and an interval, as in `change_se`,
#'   `change_low` and `change_high`. Printing shows the nodes that matter most, and
#'   `as.data.frame()` all.
#' @family scores
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' explain_effect(model, "NICD on", "Metastasis", sample_count = 2000, seed = 1)
#'
#' # The strongest hit of a screen.
#' screen <- maboss_screen(model, mutant_conditions(model, c("p53", "ERK", "AKT1")), seed = 1)
#' scores <- phenotype_scores(screen, "Apoptosis")
#' explain_effect(screen, scores[which.max(scores$estimate), ], "Apoptosis", sample_count = 2000)
explain_effect <- function(model, condition, phenotype, ..., control = NULL, nodes = NULL,
                           events = NULL, level = 0.95, cfg = NULL) {
  given <- explained_study(model, cfg)
  model <- given$model
  phenotype <- check_phenotypes(phenotype)
  if (length(phenotype) > 1) abort("argument", "Explain one {.arg phenotype} at a time.")
  event <- explained_event(given, phenotype, events)
  check_level(level)
  arguments <- explaining_arguments(list(...))
  treated <- read_arm(model, given$study, condition, "condition")
  if (is.null(control)) control <- implied_control(given$study)
  control <- read_arm(model, given$study, control, "control")
  ends <- phenotype_ends(model, c(event, phenotype)[[1]])
  paths <- effect_paths(model, control, treated, ends)
  listed <- listed_path_nodes(model, names(paths$steps), nodes)

  table <- holding_table(model, c(control$parts, treated$parts), listed)
  arguments$events <- event
  screen <- do.call(maboss_screen, c(list(set_outputs(model, ends), table), arguments))
  scored <- c(names(event), phenotype)[[1]]
  values <- effect_estimates(screen, scored, listed, control$weights, treated$weights, level)
  columns <- c(
    list(node = listed, steps = unname(paths$steps[listed]), carries = carried_share(values)),
    lapply(values[!startsWith(names(values), "prob")], rep_len, length(listed))
  )
  study <- list(
    format = explanation_format, condition = treated$label, control = control$label,
    phenotype = names(phenotype), changed = paths$changed, ends = ends, edges = paths$edges,
    totals = values[c("prob_control", "prob_treated", "effect", "effect_low", "effect_high")],
    level = level, sample_count = screen$layout$sample_count, seed = screen$info$seed,
    time = screen$layout$elapsed + screen$layout$max_time, is_event = !is.null(event)
  )
  structure(list2DF(columns), study = study, class = c("mabossgpu_explanation", "data.frame"))
}

# Format 1 is the data frame, with the attribute `study` that is made just above.
explanation_format <- 1L

# Published models ask for up to a million trajectories, which is meant for one condition.
explaining_sample_count <- 1e4

explaining_arguments <- function(arguments) {
  arguments <- named_values(arguments)
  fixed <- intersect(names(arguments), c("collect", "conditions"))
  if (length(fixed) > 0) abort("argument", "{.fn explain_effect} has no use for {.arg {fixed}}.")
  if (!any(c("sample_count", "max_se", "start") %in% tolower(names(arguments)))) {
    arguments$sample_count <- explaining_sample_count
  }
  c(arguments, list(collect = c("final", "internal_nodes")))
}

# The event that `phenotype` names, under a name that no node can have; or NULL.
explained_event <- function(given, phenotype, events) {
  events <- check_events(given$model, events)
  if (!is.null(events)) {
    check_among(phenotype, names(events), "events")
  } else if (!is.null(given$result) && is_event_name(given$result, phenotype)) {
    events <- given$result$layout$events
  }
  if (!is.null(events)) c(`the event` = events[[phenotype]])
}

# The nodes that a phenotype reads. A state reads all outputs.
phenotype_ends <- function(model, text) {
  outputs <- model_outputs(model)
  predicate <- parse_predicate(model, text, outputs)
  if (length(predicate$queries) == 0) return(predicate$nodes)
  hidden <- setdiff(predicate$nodes, outputs)
  if (length(hidden) > 0 || length(outputs) == 0) {
    abort("node", c(
      "A phenotype with a state is made of outputs, which {.fn set_outputs} chooses.",
      if (length(hidden) > 0) "{.val {hidden}} {?is/are} internal."
    ), names = hidden)
  }
  outputs
}

listed_path_nodes <- function(model, on_paths, nodes) {
  if (is.null(nodes)) return(on_paths)
  aside <- setdiff(check_among(check_nodes(model, nodes), model$nodes, "nodes"), on_paths)
  if (length(aside) > 0) {
    abort("node", c(
      "{.val {aside}} {?is/are} on no path from the changed nodes to the phenotype.",
      "Leave {cli::qty(aside)}{?it/them} out of {.arg nodes}."
    ), names = aside)
  }
  intersect(on_paths, nodes)
}

# The table of conditions: the `parts` as they are, then with each of `nodes` off, then on.
holding_table <- function(model, parts, nodes) {
  check_holding_size(length(parts) * (1 + 2 * length(nodes)), length(model$nodes))
  sides <- rep(c(FALSE, TRUE), each = length(nodes))
  implied <- implied_levels(model, rep(match(nodes, model$nodes), 2), sides)
  holds <- split(structure(sides[implied$cause], names = model$nodes[implied$node]), implied$cause)
  holds <- rep(c(list(logical()), unname(holds)), each = length(parts))
  held <- Map(function(hold, part) c(hold, part$held[!names(part$held) %in% names(hold)]),
              holds, parts)
  rows <- Map(cells_under_hold, list(model), holds, parts)
  columns <- unique(as.character(unlist(lapply(rows, names))))
  cells <- lapply(structure(columns, names = columns), function(column) {
    empty <- if (edit_suffix(column) == "logic") "" else NA_real_
    vapply(rows, function(row) c(row[[column]], empty)[[1]], empty)
  })
  list2DF(c(list(
    condition = paste("hold", seq_along(held)),
    off = lapply(held, function(values) as.character(names(which(!values)))),
    on = lapply(held, function(values) as.character(names(which(values))))
  ), cells))
}

# A dose would win over the hold, so it moves to the lowest level of its component that is not held.
cells_under_hold <- function(model, hold, part) {
  cells <- part$cells
  doses <- c(part_cells(part, "dose"), model$edits$doses)
  for (node in intersect(names(doses), names(hold))) {
    cells[[paste0(node, ".dose")]] <- 0
    hit <- model$nodes[implied_levels(model, match(node, model$nodes), FALSE)$node]
    for (free in utils::head(setdiff(hit, names(hold)), 1)) {
      column <- paste0(free, ".dose")
      own <- c(cells[[column]], doses[names(doses) == free], 0)[[1]]
      cells[[column]] <- 1 - (1 - own) * (1 - doses[[node]])
    }
  }
  cells
}

# The screen counts each node in each batch of each condition.
check_holding_size <- function(conditions, nodes) {
  if (4 * batch_count * as.double(conditions) * nodes > memory_limit()) {
    abort("limit", c(
      "{counted(conditions, 'condition')} of {counted(nodes, 'node')} outgrow the memory limit.",
      "Hold fewer {.arg nodes}, or raise {.code options(mabossgpu.memory_limit)}."
    ))
  }
}
