#' Summarise a model's structure
#'
#' What the rules alone say about a model, with all its changes applied: where signals enter and
#' leave, its hubs, its feedback loops, and which nodes can't move. It needs the package igraph.
#'
#' A positive loop has an even number of inhibitions, and is needed for several stable states. A
#' negative one is needed for lasting oscillations. Large models have too many loops to list, so all
#' are found up to some length: the greatest that keeps the search short.
#'
#' A node is known to stay, or to settle, if that follows node by node from those that are held or
#' start at a sure value. Others may do so too, for reasons that only a simulation shows.
#'
#' The summary's `plot()` and [ggplot2::autoplot()] draw the wiring, as [those of a
#' model][plot.mabossgpu_model] do. Colours show the nodes that stay or settle, and the edges that
#' are in no feedback loop are faint.
#'
#' @param object A model.
#' @param ... Not used.
#' @return A list that prints as a report:
#'   * `nodes`, which `as.data.frame()` gives, has for each `node`:
#'     * `input`, `output`, `held`: as in [model_nodes()]. An input keeps its initial value;
#'     * `regulators`, `targets`: how many other nodes act on it, and it on. A read-out has
#'       regulators and no targets;
#'     * `stays`: the value that it has in all cells at all times, or `NA` if none is known;
#'     * `settles`: the value that all cells end with, given time, or `NA` if none is known;
#'     * `reaches_output`: whether it is an output, or has a path to one;
#'     * `module`: the number of its feedback module, largest first, or `NA`. The nodes of a module
#'       all act on each other: they are a strongly connected component.
#'   * `edges`: those of [model_edges()].
#'   * `loops` has each feedback `loop`, as in `"A -> B -| A"`, its `length`, and its `sign`: 1, -1,
#'     or 0 if an edge (`-*`) does both. Inputs and held nodes are in no loop.
#'   * `max_length`: all loops up to this length are listed; `Inf` if there are no others.
#' @family models
#' @export
#' @examplesIf requireNamespace("igraph", quietly = TRUE)
#' report <- summary(maboss_example("cellfate"))
#' report
#' head(subset(report$loops, sign == -1))
summary.mabossgpu_model <- function(object, ...) {
  facts <- model_nodes(object)
  check_installed("igraph", "summarise a model")
  names <- facts$node
  all_edges <- model_edges(object)
  edges <- all_edges[!is.na(all_edges$sign), ]
  between <- edges[edges$from != edges$to, ]
  live <- edges[edges$to %in% names[facts$can_change], ]
  fates <- node_fates(object, facts)
  nodes <- list2DF(list(
    node = names, input = are_inputs(facts), output = facts$output, held = facts$held,
    regulators = tabulate(match(between$to, names), length(names)),
    targets = tabulate(match(between$from, names), length(names)),
    stays = fates$stays, settles = fates$settles,
    reaches_output = !is.na(node_steps(names, live, names[facts$output], "upstream")),
    module = feedback_modules(names, live)
  ))
  structure(
    c(
      list(format = model_summary_format, nodes = nodes, edges = all_edges),
      feedback_loops(names, live, nodes$module)
    ),
    class = "mabossgpu_model_summary"
  )
}

model_summary_format <- 1L

#' @export
as.data.frame.mabossgpu_model_summary <- function(x, ...) {
  as.data.frame(x$nodes, ...)
}

#' @export
print.mabossgpu_model_summary <- function(x, ...) {
  check_format(x[["format"]], model_summary_format, "summary")
  signs <- table(factor(x$edges$sign, c(1, -1, 0, NA), exclude = NULL))
  kinds <- paste(signs, c("activating", "inhibiting", "doing both", "with no effect"))[signs > 0]
  heading <- paste0(
    "A MaBoSS model with ", counted(nrow(x$nodes), "node"), " and ", counted(nrow(x$edges), "edge"),
    if (length(kinds) > 0) paste0(": ", toString(kinds))
  )
  print_sections(
    strwrap(heading, getOption("width")), titled_lists(role_lists(x)),
    titled_lists(fate_lists(x$nodes)), loop_lines(x)
  )
  invisible(x)
}

role_lists <- function(x) {
  nodes <- x$nodes
  links <- nodes$regulators + nodes$targets
  hubs <- utils::head(intersect(order(-links), which(links >= max(5, 2 * mean(links)))), 5)
  idle <- x$edges[is.na(x$edges$sign), ]
  is_read_out <- nodes$targets == 0 & nodes$regulators > 0
  list(
    Inputs = nodes$node[nodes$input],
    Outputs = if (all(nodes$output)) "all nodes" else nodes$node[nodes$output],
    `Read-outs` = nodes$node[is_read_out],
    `Reach no output` = if (any(nodes$output)) nodes$node[!nodes$reaches_output],
    Hubs = sprintf("%s~(%d~in,~%d~out)", nodes$node, nodes$regulators, nodes$targets)[hubs],
    `Have no effect` = sprintf("%s~on~%s", idle$from, idle$to)
  )
}

fate_lists <- function(nodes) {
  is_free <- is.na(nodes$held)
  is_moving <- is.na(nodes$stays)
  lists <- list(
    `Held off` = nodes$held %in% FALSE, `Held on` = nodes$held %in% TRUE,
    `Never turn on` = is_free & nodes$stays %in% FALSE,
    `Never turn off` = is_free & nodes$stays %in% TRUE,
    `End off` = is_moving & nodes$settles %in% FALSE, `End on` = is_moving & nodes$settles %in% TRUE
  )
  lapply(lists, function(is_listed) nodes$node[is_listed])
}

# A few lines for each list that has any names. A name keeps to one line, with `~` for its blanks.
titled_lists <- function(lists, most = 20) {
  lists <- Filter(length, lists)
  unlist(use.names = FALSE, Map(function(names, title) {
    more <- if (length(names) > most) paste0(" and~", length(names) - most, "~more")
    lines <- strwrap(paste0(toString(utils::head(names, most)), more), getOption("width") - 17)
    titles <- format(c(paste0(title, ":"), character(length(lines) - 1)), width = 16)
    paste(titles, chartr("~", " ", lines))
  }, lists, names(lists)))
}

loop_lines <- function(x) {
  sizes <- tabulate(x$nodes$module[!is.na(x$nodes$module)], max(0, x$nodes$module, na.rm = TRUE))
  if (length(sizes) == 0) return("There is no feedback loop.")
  loops <- x$loops
  kinds <- c(Positive = 1, Negative = -1, `Of either sign` = 0)
  extent <- if (is.finite(x$max_length)) paste(" of up to", counted(x$max_length, "node"))
  heading <- paste0(
    "Feedback joins ", counted(sum(sizes), "node"), " in ", counted(length(sizes), "module"),
    if (length(sizes) > 1) paste(", the largest of", sizes[[1]]), ", with ",
    counted(nrow(loops), "loop"), extent, "."
  )
  c(strwrap(heading, getOption("width")), unlist(Map(function(sign, title) {
    own <- loops$loop[loops$sign == sign]
    shown <- utils::head(own, 5)
    if (length(own) == 0) return(NULL)
    c(
      listing_title(title, length(shown), length(own), "shortest"),
      strwrap(shown, getOption("width"), indent = 2, exdent = 4)
    )
  }, kinds, names(kinds)), use.names = FALSE))
}
