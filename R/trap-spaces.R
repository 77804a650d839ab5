#' Trap spaces and fixed points of a model of any size
#'
#' A *subspace* fixes some nodes and leaves the others free. It is a *trap space* if no flip leaves
#' it, and *minimal* if it holds no smaller one. A fixed point is a minimal trap space with no free
#' node. These functions list them all from the rules alone, without listing or sampling any other
#' state.
#'
#' Each minimal trap space holds at least one attractor, and in published models nearly always
#' exactly one. [attractors()] looks inside them, and says how likely each is.
#'
#' A held node keeps its value. An input, which is a node that can never change, takes the values
#' that its initial state allows. Otherwise the initial state plays no part, and of the rates only
#' whether they are 0. A dose between 0 and 1, a schedule that acts after time 0, and rates whose
#' arithmetic gives no Boolean function are refused by name.
#'
#' @section The solver:
#' The search needs the answer-set solver clingo, version 5.4 or later, on the `PATH`. Install it
#' with `apt install gringo`, `brew install clingo` or `conda install -c conda-forge clingo`.
#' [maboss_backends()] says whether it is found. If it is installed and not found, as can happen in
#' RStudio, add its folder to the `PATH` with [Sys.setenv()].
#'
#' Every input that starts at random doubles the answers, so some models have millions. Past
#' `max_count` or `timeout`, an error says how many were found; a part of the list is never
#' returned. Fix the inputs with [set_initial()].
#'
#' @param model,x A model. `model` may also be the path of a model file.
#' @param max_count The most minimal trap spaces, or fixed points, that the model may have.
#' @param timeout The seconds that the solver may take, or `Inf`.
#' @param ... Not used.
#' @inheritParams final_states
#' @return A data frame.
#'   * `trap_spaces()`: `trap_space`, a number; `free`, the number of free nodes, fewest first; and
#'     a logical column for each node, which is `NA` where it is free.
#'   * `fixed_points()`: `state`, named by all its nodes that are on.
#' @family exact analysis
#' @export
#' @examplesIf maboss_backends()$available[[3]]
#' trap_spaces(maboss_example("cellcycle") |> set_initial(CycD = 0.5))
#' fixed_points(maboss_example("invasion"))
trap_spaces <- function(model, max_count = 1e5, timeout = 60) {
  model <- as_model(model)
  spaces <- list_spaces(trap_rules(model), max_count, timeout)
  free <- on_counts(spaces$free, model$nodes)
  columns <- c(list(trap_space = seq_along(free), free = free), space_columns(spaces, model$nodes))
  structure(list2DF(columns), names = make.unique(names(columns)))
}

#' @rdname trap_spaces
#' @export
fixed_points.mabossgpu_model <- function(x, nodes = FALSE, # nolint: object_name_linter.
                                         max_count = 1e5, timeout = 60, ...) {
  check_flag(nodes)
  check_no_more("a model's fixed points", ...)
  spaces <- list_spaces(trap_rules(check_model(x)), max_count, timeout, only_fixed = TRUE)
  columns <- state_columns(list(model = x), list(bits = spaces$on), with_nodes = nodes)
  structure(list2DF(columns), names = make.unique(names(columns)))
}

# A generic's `...` would swallow a misspelt argument.
check_no_more <- function(what, ...) {
  if (...length() == 0) return()
  abort("argument", "{.arg {sub('^$', '...', c(...names(), '')[[1]])}} has no use for {what}.")
}

# All minimal trap spaces, or `only_fixed` points, in an order that does not depend on the solver.
list_spaces <- function(rules, max_count, timeout, only_fixed = FALSE) {
  nodes <- rules$nodes
  bytes_per_node <- 16
  limit <- min(
    check_number(max_count, 1, 1e9, whole = TRUE),
    ceiling(memory_limit() / bytes_per_node / length(nodes))
  )
  solver <- new_solver(timeout)
  refuse <- function(cause, ...) abort_too_many(rules, cause, limit < max_count, ...)
  what <- if (only_fixed) "fixed point" else "minimal trap space"
  settings <- input_setting_count(rules)
  if (!only_fixed && settings > limit) {
    refuse(sprintf(
      "The inputs have %s settings, each with a trap space, and the limit is %s.",
      format(settings, big.mark = ",", digits = 3), counted(limit, what)
    ))
  }
  flags <- if (!only_fixed) c("--heuristic=Domain", "--enum-mode=domRec")
  read <- function(item, answers) {
    if (answers$is_whole) return(answer_spaces(answers, nodes))
    is_late <- answers$count <= limit
    cause <- if (is_late) {
      sprintf("In %g s the solver found %s, and not all.", timeout, counted(answers$count, what))
    } else {
      sprintf("The solver stopped at the limit, having found over %s.", counted(limit, what))
    }
    refuse(cause, is_late, answers$count)
  }
  program_of <- function(item) listing_program(rules, only_fixed)
  spaces <- run_clingo(solver, 1, program_of, flags, read, limit)[[1]]
  bytes <- space_bytes(spaces, nodes)
  ranks <- state_ranks(c(bytes), character(8 * nrow(bytes)))
  select_spaces(spaces, nodes, order(on_counts(spaces$free, nodes), ranks))
}

listing_program <- function(rules, only_fixed) {
  atoms <- program_atoms(rules)
  c(
    trap_program(rules, atoms), input_rules(rules, atoms, atoms$spare),
    if (only_fixed) asp_rules(NULL, atoms$on, atoms$off) else asp_prefer(atoms$of_nodes, FALSE, 1L)
  )
}

input_setting_count <- function(rules) {
  joint <- joint_inputs(rules)
  alone <- setdiff(random_inputs(rules), unlist(lapply(joint, `[[`, "nodes")))
  2^length(alone) * prod(vapply(joint, function(own) ncol(own$values), 0))
}

random_inputs <- function(rules) {
  which(rules$is_input & is.na(rules$initial$values))
}

abort_too_many <- function(rules, cause, is_memory_full, is_late = FALSE, found = 0) {
  inputs <- rules$nodes[random_inputs(rules)]
  remedy <- if (length(inputs) > 0) {
    "Fix the inputs that start at random with {.fn set_initial}: {abridge(inputs)}."
  } else {
    "Hold some nodes with {.fn set_mutations}, or sample with {.fn maboss_run}."
  }
  raised <- if (is_memory_full) "options(mabossgpu.memory_limit)" else "max_count"
  last_resort <- paste0("Or raise {.code ", if (is_late) "timeout" else raised, "}.")
  abort("limit", c("{cause}", remedy, last_resort), found = found)
}
