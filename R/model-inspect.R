#' Look inside a model
#'
#' These describe a model as it will run, with all its changes applied.
#'
#' @inheritParams set_outputs
#' @return
#' `model_nodes()` gives a data frame with a row for each node, in the order of state names:
#'
#' * `node`: its name.
#' * `output`: whether results show it.
#' * `initial`: the probability that it starts on, unless it is held.
#' * `group`: the number of its joint initial state, or `NA`.
#' * `held`: the value that a mutation holds it at, or `NA`.
#' * `dose`: the share of cells in which a drug knocks it out.
#' * `refstate`, `in_graph`: see [set_refstate()] and [set_graph_nodes()].
#' * `can_change`: `FALSE` if it is held, or if its rates are 0 whatever the other nodes do.
#' * `logic`, `rate_up`, `rate_down`: its expressions, with the default rates filled in.
#'
#' A model from another format, as from [read_sbml()], has three more columns:
#'
#' * `original_name`: the identifier in that format.
#' * `level`: the node is on when the original is at this level or above.
#' * `label`: the name that the file gives it for display, or `NA`.
#'
#' If the model has joint initial states, the attribute `"groups"` lists them as the data frames
#' that [set_initial()] takes. If it has schedules, the attribute `"schedules"` lists them as
#' [set_schedule()] takes them.
#'
#' `model_edges()` gives a data frame with a row for each node `from` that the rules of a node `to`
#' mention. `sign` is 1 for an activator, -1 for an inhibitor, 0 if it is each in some states, and
#' `NA` if it has no effect in any state, with the variables as they are. Only for a huge rule, or
#' arithmetic on more than about 16 nodes, may `sign` show an effect that no state has.
#'
#' `model_variables()` gives a data frame with each `variable`, its final `value`, whether it is
#' `locked` by [set_variables()] or `vars`, and whether anything has `used` it.
#'
#' `model_config()` gives a named list of the settings, which [set_config()] takes.
#' @family models
#' @export
#' @examples
#' model <- maboss_model(
#'   "node Signal {} node Kinase { rate_up = Signal ? $k : 0; rate_down = !Signal; }",
#'   "$k = 2; max_time = 5;"
#' )
#' model_nodes(model)
#' model_edges(model)
#' model_variables(model)
#' model_config(model)$max_time
model_nodes <- function(model) {
  facts <- model_facts(check_model(model))
  rules <- matrix(model_lines(model, "rules"), nrow = 3)
  nodes <- list2DF(c(facts$nodes, list(
    can_change = can_change(model),
    logic = ifelse(nzchar(rules[3, ]), rules[3, ], NA_character_),
    rate_up = rules[1, ], rate_down = rules[2, ]
  ), origin_columns(model)))
  used <- sort(unique(nodes$group))
  if (length(used) > 0) {
    attr(nodes, "groups") <- Map(group_table, facts$groups[used], used, list(nodes))
    nodes$group <- match(nodes$group, used)
  }
  scheduled <- facts$schedule$node
  if (length(scheduled) > 0) {
    entries <- split(seq_along(scheduled), factor(scheduled, intersect(nodes$node, scheduled)))
    attr(nodes, "schedules") <- lapply(entries, function(rows) {
      list2DF(list(time = facts$schedule$time[rows], prob = facts$schedule$prob[rows]))
    })
  }
  nodes
}

can_change <- function(model) {
  .Call(C_model_influences, model)$can_change
}

origin_columns <- function(model) {
  origins <- model$original_names
  if (is.null(origins)) return(NULL)
  rows <- match(model$nodes, origins$node)
  list(original_name = origins$name[rows], level = origins$level[rows], label = origins$label[rows])
}

group_table <- function(group, number, nodes) {
  values <- matrix(group$values, nrow = length(group$nodes))
  members <- which(nodes$group[group$nodes] %in% number)
  columns <- lapply(members, function(member) values[member, ])
  names(columns) <- nodes$node[group$nodes[members]]
  list2DF(c(columns, list(prob = group$probs)))
}

#' @rdname model_nodes
#' @export
model_edges <- function(model) {
  edges <- .Call(C_model_edges, check_model(model))
  list2DF(list(from = model$nodes[edges$from], to = model$nodes[edges$to], sign = edges$sign))
}

#' @rdname model_nodes
#' @export
model_variables <- function(model) {
  list2DF(model_facts(check_model(model))$variables)
}

#' @rdname model_nodes
#' @export
model_config <- function(model) {
  model_facts(check_model(model))$config
}

#' @export
print.mabossgpu_model <- function(x, ...) {
  facts <- model_facts(check_model(x))
  nodes <- facts$nodes
  influences <- .Call(C_model_influences, x)
  is_free <- is.na(nodes$held)
  is_random <- is_free & nodes$initial > 0 & nodes$initial < 1
  rows <- c(
    Outputs = if (all(nodes$output)) "all nodes" else abridge(nodes$node[nodes$output], "none"),
    Inputs = abridge(nodes$node[is_free & !influences$can_change]),
    `Start on` = abridge(nodes$node[is_free & nodes$initial == 1]),
    `Start at random` = abridge(nodes$node[is_random]),
    `Held off` = abridge(nodes$node[nodes$held %in% FALSE]),
    `Held on` = abridge(nodes$node[nodes$held %in% TRUE]),
    Doses = abridge(paste(nodes$node, "=", signif(nodes$dose, 4))[nodes$dose > 0]),
    Scheduled = abridge(unique(facts$schedule$node)),
    Population = describe_population(facts$population),
    Run = describe_run(facts$config)
  )
  if (isTRUE(facts$population$last_pop_istate > 0)) {
    names(rows)[names(rows) == "Start at random"] <- "Start on in some"
  }
  cat(
    format_message(paste(
      "A MaBoSS model with {length(x$nodes)} node{?s}, {length(influences$to)} edge{?s}",
      "and {length(x$variables)} variable{?s}"
    ), environment()),
    paste(format(paste0(names(rows), ":")), rows),
    sep = "\n"
  )
  invisible(x)
}

describe_population <- function(population) {
  if (is.null(population)) return(NULL)
  toString(c(
    paste(counted(signif(population$founders, 4), "cell"), "at first"),
    counted(population$divisions, "division block"), if (population$has_death) "a death block",
    if (population$has_output) "a custom output"
  ))
}

describe_run <- function(config) {
  paste0(
    "sample_count = ", format(config$sample_count, scientific = FALSE),
    ", max_time = ", format(config$max_time), ", time_tick = ", format(config$time_tick),
    if (config$discrete_time) ", discrete_time = TRUE"
  )
}
