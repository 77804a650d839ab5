#' Plot a model's wiring
#'
#' `plot()` draws which node activates or inhibits which. [ggplot2::autoplot()] makes the same plot
#' without drawing it, for you to change or save. Both need the package ggplot2.
#'
#' Inputs stand near the top and outputs near the bottom, and each kind has its own shape, unless
#' all nodes are outputs. A ring marks a node that is held, dosed or scheduled. The edges into a
#' held node are faint, and in a large model long edges are lighter than short ones. An input's edge
#' to itself, and a regulator that has no effect, are left out.
#'
#' Names never overlap: they are as large as the figure allows. A model of 130 nodes reads well at
#' 10 by 8 inches. Up to 400 nodes and 4,000 edges can be drawn. A model always gets the same
#' layout, so plots with different colours can be compared.
#'
#' @param x,object A model.
#' @param around The names of some nodes, to show only their neighbourhood. Their own edges are
#'   then the boldest.
#' @param steps How many edges away from `around` a node may be. With 0, only those nodes are shown.
#' @param direction Whether to follow edges `"upstream"`, `"downstream"` or `"both"` ways.
#' @param colour_by A run or a screen, to colour each node by its last probability; or any numbers,
#'   named by node. For a result to have all nodes, put `"internal_nodes"` in its `collect`.
#' @param condition If `colour_by` is a screen, the label of one of its conditions.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family models
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' model <- maboss_example("cellfate")
#' plot(model)
#'
#' result <- maboss_run(model, sample_count = 1000, collect = c("final", "internal_nodes"))
#' plot(model, around = "CASP3", colour_by = result)
plot.mabossgpu_model <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_model(x, ...))
}

#' @rdname plot.mabossgpu_model
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_model <- function(object, around = NULL, steps = 1, # nolint: object_name_linter.
                                     direction = "both", colour_by = NULL, condition = NULL, ...) {
  model <- check_model(object)
  check_unused(...)
  if (!identical(steps, Inf)) check_number(steps, 0, whole = TRUE)
  check_choice(direction, c("both", "upstream", "downstream"))
  check_installed("ggplot2", "draw plots")
  colours <- node_colours(model, colour_by, condition)
  facts <- model_nodes(model)
  nodes <- marked_nodes(facts, colours$edits)
  nodes$value <- colours$values
  edges <- without_input_loops(acting_edges(model), facts$node[are_inputs(facts)])
  edges$emphasis <- rep(NA_real_, nrow(edges))

  if (!is.null(around)) {
    around <- check_among(check_nodes(model, around), model$nodes, "nodes")
    ways <- if (direction == "both") c("upstream", "downstream") else direction
    away <- lapply(ways, node_steps, nodes = model$nodes, edges = edges, starts = around)
    nodes <- nodes[which(do.call(pmin, c(away, na.rm = TRUE)) <= steps), ]
    edges$emphasis <- ifelse(edges$from %in% around | edges$to %in% around, 1, 0.3)
  }
  edges$emphasis[edges$to %in% nodes$node[nodes$mark %in% c("Held off", "Held on")]] <- 0.1
  add_caption(
    draw_wiring(edges, nodes, colours$fill), omission(nrow(nodes), nrow(facts), "nodes"),
    if (anyNA(nodes$value)) colours$lacking
  )
}

without_input_loops <- function(edges, inputs) {
  edges[edges$from != edges$to | !edges$to %in% inputs, ]
}

# Being an output is no distinction if all nodes are.
node_roles <- function(is_input, is_output) {
  role <- ifelse(is_output & !all(is_output), "Output", NA)
  factor(replace(role, is_input, "Input"), c("Input", "Output"))
}

# The nodes as draw_wiring() takes them. `facts` is from model_nodes(), and `edits` are those of one
# condition, or NULL.
marked_nodes <- function(facts, edits) {
  held <- replace(facts$held, edits$held_node, edits$held_on)
  doses <- unlist(edits$dose)
  doses <- doses[!is.na(doses)]
  doses <- replace(facts$dose, match(names(doses), facts$node), doses)
  mark <- ifelse(facts$node %in% names(attr(facts, "schedules")), "Scheduled", NA)
  mark[held %in% TRUE] <- "Held on"
  mark[doses > 0] <- "Dosed"
  mark[held %in% FALSE] <- "Held off"
  list2DF(list(
    node = facts$node, role = node_roles(are_inputs(facts), facts$output),
    mark = factor(mark, c("Held off", "Dosed", "Held on", "Scheduled"))
  ))
}

# The `values` of all nodes, their `fill`, what to say if some are `lacking`, and a condition's
# `edits`.
node_colours <- function(model, colour_by, condition) {
  is_result <- inherits(colour_by, "mabossgpu_result")
  if (!is.null(condition) && !(is_result && !is.null(colour_by$conditions))) {
    abort("argument", "{.arg condition} is for a screen in {.arg colour_by}.")
  }
  if (is.null(colour_by)) return(NULL)
  if (is_result) return(result_colours(model, check_result(colour_by), condition))
  number_colours(model, colour_by)
}

number_colours <- function(model, colour_by) {
  if (!is.numeric(colour_by) || is.null(names(colour_by)) || any(is.infinite(colour_by))) {
    abort_argument("colour_by", "a run, a screen or finite numbers named by node", colour_by)
  }
  check_nodes(model, check_once(names(colour_by)), "colour_by")
  list(values = as.double(colour_by[model$nodes]), lacking = "Grey nodes have no value.")
}

result_colours <- function(model, x, condition) {
  edits <- NULL
  if (!is.null(x$conditions)) {
    if (is.null(condition) && condition_count(x) > 1) {
      abort("argument", "Give the label of one of the screen's conditions in {.arg condition}.")
    }
    row <- if (is.null(condition)) 1L else condition_row(x$conditions, condition, "condition")
    if (!is.null(x$edits) && identical(x$model$nodes, model$nodes)) {
      edits <- with_implied_mutations(model, slice_edits(x$edits, row))
    }
    x <- select_conditions(x, row, if ("final" %in% x$collect) "final_nodes" else "nodes")
  }
  probs <- last_node_probs(x)
  if (!any(probs$node %in% model$nodes)) {
    abort("argument", c(
      "{.arg colour_by} has no probability of any of the model's nodes.",
      'Simulate this model with {.code collect = c("final", "internal_nodes")}.'
    ))
  }
  list(
    values = probs$prob[match(model$nodes, probs$node)], edits = edits,
    fill = value_fill(0, "Probability\nat the end", c(0, 1)),
    lacking = 'Grey nodes were not recorded: add "internal_nodes" to collect.'
  )
}

condition_row <- function(labels, label, arg) {
  label <- check_string(if (is.factor(label)) as.character(label) else label, arg)
  row <- which_text(labels$condition, label)
  if (length(row) == 0) check_among(label, labels$condition, "conditions")
  row
}
