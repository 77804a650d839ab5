#' Simulate a very large population in steps, as UPMaBoSS does
#'
#' `maboss_population()` follows the UPMaBoSS method: a chain of runs, each `max_time` long, with
#' the population updated in between. [population_sizes()] gives its growth.
#'
#' Each update starts from the distribution of whole states in the last window of the run before:
#'
#' 1. Cells in which the `death` node is on are removed. Of the others, those in which the
#'    `division` node is on count twice, and that node is turned off. The size changes accordingly.
#' 1. The formulas in `updates` are evaluated in order, on the cells that are left.
#' 1. The next run starts from those cells, internal nodes included.
#'
#' The population ends early, with a message, if no cell is left. A dose ([set_doses()]) knocks a
#' node out in that share of the first cells and in all their descendants, so a drug selects for the
#' lineages that it misses.
#'
#' @inheritSection popmaboss_run Which kind of population
#'
#' @section Errors:
#' Sampling errors add up from step to step, and grow with a clone. So the whole chain is simulated
#' `chains` times, each with `sample_count` trajectories and its own `#rand`, and every `se` comes
#' from the spread between them. The size is the mean of the chains' sizes, with 0 for one that died
#' out. A probability is a share of all their cells together.
#'
#' A 95% interval is about `qt(0.975, chains - 1)` standard errors wide on each side: 2.13 by
#' default. With one chain, or only one left alive, `se` is `NA`. To save time, lower `chains`
#' rather than `sample_count`, since a chain needs enough cells to hold its rarest clone.
#'
#' @section Formulas:
#' A formula is an expression of the `.cfg` language, which may also hold:
#'
#' * `p[(A, B) = (1, 0)]`: the share of the cells in which `A` is on and `B` is off;
#' * `#pop_ratio`: the size of the population, relative to its beginning;
#' * `#rand`: a uniform number between 0 and 1, new at each place and step.
#'
#' A formula for a variable, `$name`, replaces its value as [set_variables()] does. One for a node,
#' `@name`, is the probability that the node starts the next run on, clipped to 0 and 1.
#'
#' @section The .upp file:
#' ```
#' death = Death;
#' division = Division;
#' steps = 48;
#' $TNF_induc u= $ProdTNF * p[(NFkB, Death) = (1, 0)];
#' ```
#' The line `MaBoSS = ...` is accepted, and the program that it names is never run. Keywords may be
#' in any case, and comments are those of a `.bnd` file. Any other line is an error.
#'
#' @section Continuing:
#' With `start`, each chain goes on from the last update of an earlier population: from its cells,
#' time and size, and the values of what both update. So 5 steps and then 7 are the same as 12.
#' The model may have other mutants, rules and variables, but needs the same nodes. A value from
#' [set_initial()] or [set_variables()] that the earlier model did not have takes effect at once.
#'
#' The same dose treats the same lineages as before, also after a pause. A higher one treats those
#' and more, and a lower one some of them. A new drug treats its share of the present cells.
#'
#' @inheritParams maboss_run
#' @param upp The path of a `.upp` file. The arguments below replace what it says.
#' @param ... Settings by their names in a `.cfg` file. `max_time` is the time between updates, and
#'   must be a multiple of `time_tick`. See [set_config()].
#' @param steps The number of updates, from 0 to a million.
#' @param death,division The nodes that mark a cell as dead and as dividing, or `NA` for none.
#'   Without `upp`, each must be given if a node has that name.
#' @param updates Formulas as strings, named `$variable` (the `$` is optional) or `@node`.
#' @param chains The number of independent chains, from 1 to 1,000. By default 16, or as many as
#'   `start` has.
#' @param start An earlier population to continue.
#' @param collect Any of `"nodes"`, `"states"` and `"internal_nodes"`. See [maboss_run()].
#' @param conditions `NULL`, or a table of [conditions]. Each is simulated as it is alone, with the
#'   same seed and any `start`, and [population_scores()] compares them.
#' @return A result of the classes `mabossgpu_population` and `mabossgpu_result`. [node_probs()] and
#'   [state_probs()] give the last window of each run, labelled by the `time` at which that run
#'   began. With `conditions` it has the class `mabossgpu_populations`, which the same
#'   functions read, but which can't be continued.
#' @references Stoll, Naldi, Noel, Viara, Barillot, Kroemer, Thieffry and Calzone (2022).
#'   UPMaBoSS: a novel framework for dynamic cell population modeling.
#'   Frontiers in Molecular Biosciences 9, 800152.
#' @family populations
#' @export
#' @examples
#' model <- maboss_model(
#'   c(
#'     "node Division { rate_up = 0.5; rate_down = 0; }",
#'     "node Death { rate_up = $crowding; rate_down = 0; }"
#'   ),
#'   "$crowding = 0; Division.istate = 0; Death.istate = 0; max_time = 1; time_tick = 0.1;"
#' )
#' cells <- maboss_population(
#'   model,
#'   steps = 15, death = "Death", division = "Division",
#'   updates = c(crowding = "0.05 * #pop_ratio"), sample_count = 1000, seed = 1
#' )
#' population_sizes(cells)
#' head(node_probs(cells))
#'
#' arrested <- set_mutations(model, off = "Division")
#' maboss_population(
#'   arrested,
#'   start = cells, steps = 5, death = "Death", updates = c(crowding = "0.05 * #pop_ratio"),
#'   sample_count = 1000
#' )
maboss_population <- function(model, upp = NULL, cfg = NULL, ..., steps = NULL, death = NULL,
                              division = NULL, updates = NULL, start = NULL, seed = NULL,
                              collect = c("nodes", "states"), backend = "auto", threads = NULL,
                              chains = NULL, conditions = NULL) {
  settings <- named_values(list(...))
  model <- with_settings(load_model(model, cfg), settings)
  refuse_population(model)
  options <- run_options(chosen_seed(seed, settings), backend, threads)
  collect <- check_choice(collect, c("nodes", "states", "internal_nodes"), several = TRUE)
  rules <- population_rules(model, upp, steps, death, division, updates)
  also_used <- unlist(lapply(rules$updates, `[[`, "variables"))
  warn_unused_edits(model, also_used)
  if (!is.null(chains)) chains <- check_number(chains, 1, 1000, whole = TRUE)
  simulate <- function(model) {
    origin <- if (is.null(start)) {
      stages <- rep(list(first_stage()), if (is.null(chains)) default_chains else chains)
      list(stages = stages, markers = dose_markers(model))
    } else {
      continued_origin(model, rules, start, chains)
    }
    with_earlier(run_population(model, rules, origin, options, check_collect(collect)), start)
  }
  if (is.null(conditions)) return(simulate(model))
  screen_populations(model, conditions, simulate, also_used)
}

# With 15 degrees of freedom, two standard errors either way still cover 94%.
default_chains <- 16

# A population is a result with a window for each step, and `population`. Its format 2 is a list of:
#
#   sizes              the columns `time`, `ratio` and `se`
#   rules              `death` and `division`, each a node or NULL
#   stages             for each chain, what its last run started from: see first_stage()
#   markers            what the cells in `stages` inherit of doses: see R/population-doses.R
#   effective_chains   for each window, how many chains of equal size would give the same errors
#
# Format 1 had one chain, as `stage`. Its sizes have no `se`, and that of its tables is the error
# of one run.
population_format <- 2L

check_population <- function(x, arg = deparse(substitute(x))) {
  if (!inherits(x, "mabossgpu_population")) {
    abort_argument(arg, "a result of maboss_population()", x)
  }
  check_format(check_result(x)$population[["format"]], population_format, "population")
  invisible(x)
}

# The element `population` with the fields of the newest format.
population_of <- function(x, arg = deparse(substitute(x))) {
  population <- check_population(x, arg)$population
  if (population$format > 1) return(population)
  stage <- population[["stage"]]
  population$stages <- list(if (!is.null(stage)) c(stage, weight = 1))
  population$markers <- data.frame(node = character(), dose = double())
  population$sizes$se <- NA_real_ * population$sizes$ratio
  population$effective_chains <- rep(1, x$layout$window_count)
  population
}

# Hides the standard errors of format 1, which cover one run and not the whole chain.
without_run_errors <- function(x) {
  if (check_population(x)$population$format > 1) return(x)
  x$tables$nodes$se[] <- NA
  x$tables["states"] <- list(without_state_errors(x$tables$states))
  x
}

#' @export
summary.mabossgpu_population <- function(object, ...) {
  x <- without_run_errors(object)
  report <- summary.mabossgpu_result(x)
  report$heading <- c(population_heading(x), utils::tail(report$heading, -1))
  report$notes <- c(report$notes, lone_chain_note(x))
  report
}

#' @export
print.mabossgpu_population <- function(x, ...) {
  report <- summary(x)
  print_sections(report$heading, node_lines(report$nodes, limit = 10), note_lines(report$notes))
  invisible(x)
}

population_heading <- function(x) {
  population <- population_of(x)
  sizes <- population$sizes
  ends <- unique(c(1, length(sizes$time)))
  errors <- ifelse((sizes$se > 0) %in% TRUE, paste0(" (se ", signif(sizes$se, 2), ")"), "")
  markers <- unlist(population$rules)
  c(
    paste(
      "A MaBoSS population over", counted(max(ends) - 1, "step"), "of length",
      format(x$layout$time_tick)
    ),
    paste(
      "Sample:   ", counted(length(population$stages), "chain"), "of",
      counted(x$layout$sample_count, "trajectory", "trajectories")
    ),
    if (length(markers) > 0) paste("Markers:  ", toString(paste(names(markers), "=", markers))),
    paste("Size:     ", toString(paste0(
      signif(sizes$ratio, 4), errors, " at time ", sizes$time
    )[ends]))
  )
}

lone_chain_note <- function(x) {
  population <- population_of(x)
  if (population$format == 1) {
    paste(
      "This population has one chain, and the se in its tables is that of a single run, which is",
      "too small. Simulate it again for errors that cover the whole chain."
    )
  } else if (length(population$stages) == 1) {
    "One chain gives no errors. Simulate several for those."
  } else if (anyNA(x$tables$nodes$se)) {
    "Only one chain kept any cells, which gives no errors. Raise sample_count."
  }
}
