# The attractors of a model are a data frame whose attribute `found` is, in format 1, a list of:
#
#   nodes, outputs           the model's
#   sets                     by attractor: see R/trap-rules.R. Where it is not proven, `first` and
#                            `count` are NA, and `on` and `free` are its trap space
#   avoids_motifs            by attractor: whether it lies outside all minimal trap spaces
#   sample_count, max_time, seed

attractors_format <- 1L

#' The attractors of a model of any size, with their probabilities
#'
#' Lists where cells can end, without listing all states: [trap_spaces()] finds the places, the
#' state graph inside each one proves what it holds, and a simulation says how likely each is. It
#' needs the solver clingo.
#'
#' The list is that of the whole network, so it also has attractors that no cell reaches from the
#' model's initial state. Only inputs and held nodes narrow it, as in [trap_spaces()].
#'
#' @section What is proven:
#' Inside a minimal trap space, a *read-out* is a free node that no rule reads but those of other
#' read-outs. They are set aside, and all states of the other free nodes are listed, for the
#' smallest trap spaces first, until `max_states` is used up. The attractors among them are
#' `proven`, as is every fixed point. Any other trap space has one row, which stands for the one or,
#' rarely, several cyclic attractors in it.
#'
#' A cell counts for an attractor if at `max_time` it is in its trap space; where that has several,
#' in the attractor itself. The other cells are a last row, of the type `"unsettled"`. Most are
#' still on their way, so raise `max_time` if they are many.
#'
#' An attractor outside all minimal trap spaces is called *motif-avoidant*, and is rare. The states
#' that some unsettled cells can reach are searched for such attractors, within `max_states` again.
#' Those found get rows of their own. One that no cell reached is not listed.
#'
#' @param graph A model.
#' @param nodes `TRUE` adds a logical column for each node, which is `NA` where the node oscillates
#'   or, if the attractor is not proven, is free in its trap space.
#' @param max_states The most states to list for proofs, in all.
#' @param max_count The most minimal trap spaces that the model may have.
#' @inheritParams maboss_run
#' @inheritParams trap_spaces
#' @return A data frame, likeliest first, that [plot()][plot.mabossgpu_attractors] draws and
#'   [attractor_states()] takes:
#'   * `attractor`: a number, or `NA` for the unsettled cells.
#'   * `type`: `"fixed"`, `"cyclic"` or `"unsettled"`.
#'   * `size`: its number of whole states, or `NA` if it is not proven.
#'   * `prob`, `se`: the share of the sampled cells that count for it, and its standard error.
#'   * `proven`: whether the row is known to be exactly one attractor.
#' @name model_attractors
#' @family exact analysis
#' @export
#' @examplesIf maboss_backends()$available[[3]]
#' attractors(maboss_example("invasion"), sample_count = 1e4, seed = 1)
#'
#' found <- attractors(set_initial(maboss_example("cellcycle"), CycD = 0.7), nodes = TRUE, seed = 1)
#' found
#' attractor_states(found, 2)
attractors.mabossgpu_model <- function(graph, nodes = FALSE, ..., # nolint: object_name_linter.
                                       seed = NULL, max_states = 1e6, max_count = 1e5, timeout = 60,
                                       backend = "auto", threads = NULL) {
  check_flag(nodes)
  job <- new_job(as_model(graph), list(...), seed, "end_states", NULL, backend, threads, NULL)
  model <- job$model
  rules <- trap_rules(model)
  prover <- new_prover(model, rules, max_states, job$options)
  spaces <- list_spaces(rules, max_count, timeout)
  run <- run_job(job)
  cells <- distinct_states(result_table(run, "end_states", "end_states")$bits, model$nodes)
  cells$count <- tabulate(cells$id)
  cells$closure <- move_spaces(rules, states_as_spaces(cells$bits), closes = TRUE)
  cells$space <- match_spaces(cells$closure, spaces, model$nodes)

  inside <- attractors_inside(prover, spaces)
  outside <- attractors_outside(prover, cells)
  fates <- fates_inside(inside, cells, model$nodes)
  fates[is.na(fates)] <- length(inside$sets$count) + outside$fates[is.na(fates)]
  sets <- join_sets(c(list(inside$sets), outside$sets), model$nodes)
  counts <- tabulate(fates[cells$id], length(sets$count))
  ranked <- order(-counts)
  found <- c(
    list(
      format = attractors_format, nodes = model$nodes, outputs = model_outputs(model),
      sets = select_sets(sets, model$nodes, ranked),
      avoids_motifs = ranked > length(inside$sets$count), seed = job$options$seed
    ),
    run$layout[c("sample_count", "max_time")]
  )
  attractor_table(found, shares_of(run, c(counts[ranked], found$sample_count - sum(counts))), nodes)
}

# The last of the `shares` is that of the unsettled cells.
attractor_table <- function(found, shares, with_nodes) {
  sets <- found$sets
  size <- attractor_sizes(sets, found$nodes)
  numbers <- seq_along(size)
  columns <- c(
    list(
      attractor = numbers, type = c(c("cyclic", "fixed")[1 + size %in% 1], "unsettled"), size = size
    ),
    shares, list(proven = c(!is.na(sets$count), FALSE)),
    if (with_nodes) space_columns(sets, found$nodes)
  )
  rows <- seq_len(length(size) + (shares$prob[[length(size) + 1]] > 0))
  structure(
    list2DF(lapply(columns, `[`, rows)),
    names = make.unique(names(columns)), found = found,
    class = c("mabossgpu_attractors", "data.frame")
  )
}

# The attribute `found` of such a table.
check_attractors <- function(x) {
  found <- attr(x, "found")
  check_format(found$format, attractors_format, "table of attractors")
  lacking <- setdiff(attractor_columns, names(x))
  if (length(lacking) > 0) abort("argument", "The table lacks the column{?s} {.val {lacking}}.")
  if (!all(x$attractor %in% c(seq_along(found$sets$count), NA)) || anyDuplicated(x$attractor)) {
    abort("argument", "The table has rows that {.fn attractors} did not give it.")
  }
  found
}

attractor_columns <- c("attractor", "type", "size", "prob", "se", "proven")

# Some of its rows are still such a table, and some of its columns a plain data frame.
#' @export
`[.mabossgpu_attractors` <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  if (all(attractor_columns %in% names(part))) return(structure(part, found = attr(x, "found")))
  structure(part, found = NULL, class = "data.frame")
}

#' @export
print.mabossgpu_attractors <- function(x, ...) {
  found <- attr(x, "found")
  check_format(found$format, attractors_format, "table of attractors")
  is_unsettled <- x$type %in% "unsettled"
  is_shown <- cumsum(!is_unsettled) <= 20 | is_unsettled
  title <- sprintf(
    "Attractors, with the shares of %s at time %g",
    counted(found$sample_count, "cell"), found$max_time
  )
  writeLines(listing_title(title, sum(is_shown & !is_unsettled), sum(!is_unsettled), "first"))
  shown <- as.data.frame(x)[is_shown, , drop = FALSE]
  if (is.numeric(shown$size)) {
    shown$size <- sprintf(ifelse(shown$size %in% NA | shown$size < 1e7, "%.0f", "%.2g"), shown$size)
  }
  if (is.numeric(shown$se)) shown$se <- signif(shown$se, 2)
  print(shown, ..., row.names = FALSE)
  avoiding <- intersect(x$attractor, which(found$avoids_motifs))
  unproven <- sum(x$proven %in% FALSE & !is_unsettled)
  writeLines(note_lines(c(
    if (unproven > 0) {
      paste(
        "Not proven:", counted(unproven, "trap space"), "with too many states to list.",
        "Each holds one cyclic attractor, or rarely several."
      )
    },
    if (length(avoiding) > 0) {
      paste0("Outside all minimal trap spaces (motif-avoidant): attractor ", abridge(avoiding), ".")
    },
    if (any(is_unsettled)) {
      paste(
        "Unsettled cells are still on their way or, rarely, in a large attractor outside all",
        "minimal trap spaces. Try a larger max_time."
      )
    }
  )))
  invisible(x)
}

# nolint start: object_name_linter, object_length_linter.

#' @export
attractor_states.mabossgpu_attractors <- function(graph, attractor = NULL, nodes = FALSE) {
  found <- check_attractors(graph)
  check_flag(nodes)
  chosen <- graph$attractor[!is.na(graph$attractor)]
  if (!is.null(attractor)) chosen <- chosen_attractors(attractor, length(found$sets$count))
  unknown <- chosen[is.na(found$sets$count[chosen])]
  if (length(unknown) > 0) {
    abort("limit", c(
      "The states of attractor {abridge(unknown)} are not known, as they were too many to list.",
      "Ask for the others, as in {.code attractor_states(subset(x, proven))}.",
      "Or raise {.arg max_states}. {.code attractors(model, nodes = TRUE)} shows the fixed nodes."
    ))
  }
  states <- whole_states(found$sets, found$nodes, chosen)
  states_frame(states$attractor, state_columns(list(model = found), states, with_nodes = nodes))
}

# Each call of attractors() may rank them otherwise, so numbers only hold within one table.
#' @export
attractor_states.mabossgpu_model <- function(graph, attractor = NULL, nodes = FALSE) {
  abort("argument", c(
    "A model's attractors are numbered by a sample, so give their table in place of the model:",
    "{.code found <- attractors(model)}, then {.code attractor_states(found)}."
  ))
}

# nolint end
