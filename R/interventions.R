#' The smallest interventions that force a phenotype
#'
#' An *intervention* holds some nodes off or on. It *forces* a target if the target is true
#' throughout every minimal trap space of the changed model (see [trap_spaces()]), and it is
#' *minimal* if no part of it does. This lists all minimal interventions up to a size.
#'
#' A few simulated cells refute most candidates, by coming to rest against the target. The solver
#' clingo then proves or refutes each of the others. So the list is exact, and does not depend on
#' the seed, on `max_time` or on how fast nodes flip. It holds for all values that the inputs can
#' start with, however rare, and whatever the other nodes start with.
#'
#' The proof says nothing of how soon cells get there, nor of cells that stay outside all minimal
#' trap spaces. The column `unsettled` samples those. To rank the interventions by speed and by side
#' effects, give the table to [maboss_screen()].
#'
#' Only nodes upstream of the target are tried, as no other can matter. There may be 10 million
#' candidates: up to three of 195 such nodes, or two of 2,236.
#'
#' @inheritParams maboss_run
#' @param target A node, or an expression of any nodes such as `"Apoptosis & !Proliferation"`. See
#'   [reachable()] for the forms.
#' @param max_size The most nodes that an intervention may hold.
#' @param nodes The names of the nodes that may be held, such as those that have a drug. By default
#'   all but the target's own and those that the model already holds. If you name one of the latter,
#'   an intervention may override its mutation.
#' @param mutations `"off"` for knock-outs only, `"on"` for over-expression only, or both.
#' @param ... Settings by their names in a `.cfg` file, such as `max_time`. See [set_config()].
#' @param sample_count The number of cells, for each intervention found, that give `unsettled`.
#' @param timeout The seconds that the solver may take in all, or `Inf`. Past them an error says how
#'   many interventions were found; a part of the list is never returned.
#' @return A table of [conditions], smallest first, that [plot()][plot.mabossgpu_attractors] draws:
#'   * `condition`, `off` and `on`, as from [mutant_conditions()].
#'   * `size`: the number of nodes held.
#'   * `unsettled`, `unsettled_se`: the share of cells, from the model's initial state, that are in
#'     no minimal trap space at `max_time`; and its standard error.
#'
#'   If the model needs no intervention, the one row is the wild type. If none is enough, there are
#'   no rows.
#' @family exact analysis
#' @export
#' @examplesIf maboss_backends()$available[[3]]
#' model <- maboss_example("invasion")
#' found <- interventions(model, "Metastasis", seed = 1)
#' found
#'
#' screen <- maboss_screen(model, found, sample_count = 1000, max_time = 10, seed = 1)
#' subset(final_nodes(screen), node == "Metastasis")
interventions <- function(model, target, max_size = 2, nodes = NULL, mutations = c("off", "on"),
                          ..., sample_count = 1000, seed = NULL, timeout = 600, backend = "auto",
                          threads = NULL) {
  settings <- c(named_values(list(...)), list(sample_count = sample_count))
  check_number(sample_count, 1, cells_at_once, whole = TRUE)
  job <- new_job(as_model(model), settings, seed, "end_states", NULL, backend, threads, NULL)
  model <- job$model
  target <- parse_target(check_phenotypes(check_string(target), "target"), model)
  max_size <- check_number(max_size, 0, whole = TRUE)
  rules <- trap_rules(model, target)
  codes <- candidate_codes(model, rules, target, nodes, mutations)
  max_size <- check_candidate_count(codes, max_size)
  task <- list(job = job, rules = rules, solver = new_solver(timeout, job$options$threads))
  intervention_table(task, minimal_interventions(task, codes, max_size))
}

# The single mutations to try, numbered as by mutation_codes().
candidate_codes <- function(model, rules, target, nodes, mutations) {
  is_wanted <- c("off", "on") %in% check_measures(mutations, c("off", "on"))
  facts <- model_facts(model)$nodes
  if (is.null(nodes)) {
    own <- same_components(model, match(target$nodes, model$nodes))
    nodes <- setdiff(which(!is_held(model, facts)), own)
  } else {
    # A dose wins over a mutation.
    nodes <- match(check_nodes(model, nodes), model$nodes)
    nodes <- setdiff(nodes, which(is_implied_off(model, facts$dose >= 1)))
  }
  nodes <- sort(intersect(nodes, same_components(model, upstream_nodes(rules))))
  c(rbind(2L * nodes - 1L, 2L * nodes)[is_wanted, ])
}

# The `nodes`, with the other levels of their multi-valued components.
same_components <- function(model, nodes) {
  union(implied_levels(model, nodes, TRUE)$node, implied_levels(model, nodes, FALSE)$node)
}

# The nodes that the target depends on, however indirectly.
upstream_nodes <- function(rules) {
  count <- length(rules$nodes)
  readers <- c(rep.int(seq_len(count + 1L), 3L * diff(rules$starts)), seq_len(count + 1L))
  read <- c(rules$terms, rules$roots) %/% 2L
  is_node <- read >= 1 & read <= count
  steps <- steps_from(count + 1L, readers[is_node], read[is_node], count + 1L)
  which(!is.na(steps[seq_len(count)]))
}

code_nodes <- function(codes) {
  (codes + 1L) %/% 2L
}

# Gives the largest size that can occur.
check_candidate_count <- function(codes, max_size) {
  nodes <- length(unique(code_nodes(codes)))
  sizes <- seq_len(min(max_size, nodes))
  count <- sum(choose(nodes, sizes) * (length(codes) / nodes)^sizes)
  if (count > max_conditions) {
    abort("limit", c(
      paste(
        "Up to {length(sizes)} of {nodes} nodes make {format(count, digits = 3)} candidates,",
        "and the limit is 10 million."
      ),
      "Lower {.arg max_size}, name fewer {.arg nodes}, or allow only one kind of {.arg mutations}."
    ))
  }
  length(sizes)
}

# A list by size, from 0, of matrices with a column of codes for each intervention.
minimal_interventions <- function(task, codes, max_size) {
  found <- list()
  sets <- list(codes = matrix(0L, 0, 1), subsets = matrix(0L, 0, 1), keys = 0)
  for (size in 0:max_size) {
    if (size > 0) sets <- larger_sets(task$job$model, sets, codes)
    forces <- withCallingHandlers(
      are_forcing(task, sets$codes),
      mabossgpu_error_limit = function(error) abort_unfinished(error, found)
    )
    found[[size + 1]] <- sets$codes[, forces, drop = FALSE]
    if (size < max_size) sets <- select_mutation_sets(sets, !forces)
  }
  found
}

abort_unfinished <- function(error, found) {
  if (length(found) < 2) return()
  count <- sum(vapply(found, ncol, 0L))
  abort("limit", c(
    "{conditionMessage(error)}",
    "With {.code max_size = {length(found) - 1}} the whole list has {count} row{?s}."
  ), found = count)
}

# Apriori: the sets of one more mutation, all of whose parts are among `sets`. A set has its
# `codes`, the numbers of its `subsets` of one less, and a key from its last code and the rest.
larger_sets <- function(model, sets, codes) {
  size <- nrow(sets$codes)
  last <- if (size > 0) code_nodes(sets$codes[size, ]) else integer(ncol(sets$codes))
  earlier <- findInterval(last, code_nodes(codes))
  parents <- rep.int(seq_along(last), length(codes) - earlier)
  added <- codes[sequence(length(codes) - earlier, earlier + 1L)]
  key_of <- function(sets) 2 * length(model$nodes) * sets + added
  subsets <- lapply(seq_len(size), function(i) match(key_of(sets$subsets[i, parents]), sets$keys))
  larger <- list(
    codes = rbind(sets$codes[, parents, drop = FALSE], added, deparse.level = 0),
    subsets = do.call(rbind, c(subsets, list(parents))), keys = key_of(parents)
  )
  is_open <- !is.na(colSums(larger$subsets))
  if (size == 1) {
    held <- code_mutations(larger$codes)
    is_open[rows_against_levels(model, held$held_row, held$held_node, held$held_on)] <- FALSE
  }
  select_mutation_sets(larger, is_open)
}

select_mutation_sets <- function(sets, is_kept) {
  columns <- lapply(sets[c("codes", "subsets")], function(part) part[, is_kept, drop = FALSE])
  c(columns, list(keys = sets$keys[is_kept]))
}

# As the edits of read_conditions(), with a row for each column of `codes`.
code_mutations <- function(codes) {
  list(
    count = ncol(codes), held_row = rep(seq_len(ncol(codes)), each = nrow(codes)),
    held_node = code_nodes(c(codes)), held_on = c(codes) %% 2L == 0L, value = list()
  )
}

intervention_table <- function(task, found) {
  size <- rep(seq_along(found) - 1L, vapply(found, ncol, 0L))
  codes <- as.integer(unlist(found))
  words <- mutant_words(task$job$model$nodes)
  ends <- cumsum(size)
  counts <- as.double(unlist(lapply(found, unsettled_counts, task = task)))
  samples <- list(layout = list(sample_count = edited_sample_count(task$job$model)))
  table <- list2DF(c(
    list(
      condition = joined_text(
        words$condition, codes, ends,
        separator = " + ", empty = wild_type_label, is_distinct = TRUE
      ),
      off = joined_text(words$off, codes, ends), on = joined_text(words$on, codes, ends),
      size = size
    ),
    structure(shares_of(samples, counts), names = c("unsettled", "unsettled_se"))
  ))
  structure(table, class = c("mabossgpu_interventions", "data.frame"))
}
