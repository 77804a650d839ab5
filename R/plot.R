#' Plot a result
#'
#' `plot()` draws a run or a screen. [ggplot2::autoplot()] makes the same plot without drawing it,
#' for you to change or save. Both need the package ggplot2.
#'
#' | `type` | Shows | Needs in `collect` | `top` |
#' |---|---|---|---|
#' | `"nodes"` | The probabilities of nodes in time, with error bands | `"nodes"` | 8 |
#' | `"node_heatmap"` | The same as a heat map, for many nodes | `"nodes"` | 144 |
#' | `"states"` | The probabilities of states in time, with error bands | `"states"` | 8 |
#' | `"final_nodes"` | Nodes at `max_time`: bars, or for a screen a heat map | `"final"` | 40 |
#' | `"final_states"` | States at `max_time`, as bars | `"final"` | 10 |
#' | `"stacked"` | The same as one stacked bar for each condition | `"final"` | 8 |
#' | `"fixed_points"` | The nodes that are on in each fixed point | `"fixed"` | 12 |
#' | `"events"` | The [event_probs()] in time | `events` | 8 |
#' | `"event_times"` | The mean and median [event_times()] | `events` | 32 |
#' | `"event_order"` | The [event_order()] of each pair, as a heat map | `events` | 32 |
#' | `"entropy"` | The two [entropies()] in time | `"entropy"` | |
#' | `"hamming"` | The [hamming_distances()] in time | `"hamming"` | |
#' | `"statdist"` | The states of the largest [stationary_clusters()] | `"statdist"` | 10 |
#' | `"graph"` | The [observed_graph()], with mean durations | `"graph"` | 8 |
#' | `"trajectories"` | When each node is on in the first [trajectories()] | `"trajectories"` | 30 |
#'
#' A caption says what was left out. A time course is drawn through the middles of its windows. A
#' [continuation][continuing] is drawn whole, and vertical lines mark its joins and the times of a
#' [schedule][set_schedule].
#'
#' The bands and bars of probabilities are Wilson's intervals. So where no trajectory showed an
#' outcome, they reach up to the probability that so many trajectories could have missed.
#'
#' @section Screens:
#' If a screen has more conditions than fit, the plot shows the untreated one and then those that
#' differ most from it, by the sum of the absolute differences in the nodes' probabilities. A
#' node that a condition mutates does not count for it. Give `show` to rank by some nodes or states
#' alone. With no untreated condition, as in a cohort, the differences are from the mean.
#'
#' `max_conditions = Inf` shows a whole cohort: as a heat map (`"final_nodes"`), as `"stacked"`
#' bars, or with `overlay = TRUE` as a line for each patient. Over 60 rows have no names, and
#' similar ones are put together.
#'
#' @section States with long names:
#' With many outputs, a state is labelled by a code such as `#K7Q2M`, and a key above the plot shows
#' its nodes. The code follows from the names of the nodes that are on, so it is the same in every
#' plot of every run. `show` takes codes too, and the plot's `data` has the full `state_name`.
#'
#' @param x,object A result of [maboss_run()] or [maboss_exact()], or a screen.
#' @param type What to show, from the table below. By default the first that was collected.
#' @param show The names of the nodes, states or events to show. For `"fixed_points"` they are
#'   nodes, and by default those in which the fixed points differ.
#' @param top Without `show`, the largest number to show, or `Inf`: the nodes that vary most, or the
#'   likeliest states. The table has the defaults, some of which are lower for a screen.
#' @param conditions The labels of the conditions of a screen to show, in that order.
#' @param max_conditions Without `conditions`, the largest number of them to show, or `Inf`. By
#'   default 30 for the heat map of `"final_nodes"`, 20 for `"stacked"`, and otherwise 2 to 6.
#' @param reference The label of the condition that the others are ranked against.
#' @param overlay `TRUE` gives each condition a colour in place of a panel. It is for `"nodes"`,
#'   `"states"`, `"final_nodes"`, `"final_states"`, `"events"` and `"entropy"`.
#' @param level The confidence level of error bands and bars.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family results
#' @export
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' result <- maboss_run(maboss_example("cellfate"), sample_count = 1000, seed = 1)
#' plot(result)
#' plot(result, "fixed_points")
#' ggplot2::autoplot(result, "states", top = 4) + ggplot2::labs(title = "Fates after TNF")
#'
#' model <- maboss_example("cellfate")
#' screen <- maboss_screen(
#'   model, mutant_conditions(model),
#'   sample_count = 200, seed = 1, collect = c("nodes", "final")
#' )
#' plot(screen, overlay = TRUE)
#' plot(screen, "stacked")
plot.mabossgpu_result <- function(x, type = NULL, ...) {
  draw_plot(autoplot.mabossgpu_result(x, type, ...))
}

#' @rdname plot.mabossgpu_result
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_result <- function(object, type = NULL, # nolint: object_name_linter.
                                      show = NULL, top = NULL, conditions = NULL, level = 0.95,
                                      max_conditions = NULL, reference = NULL, overlay = FALSE,
                                      ...) {
  x <- check_result(object)
  check_unused(...)
  types <- plot_types()
  type <- if (is.null(type)) first_collected(x, types) else check_choice(type, names(types))
  check_overlay(x, overlay, type, names(Filter(function(one) one$overlays, types)))
  type <- types[[type]]
  check_installed("ggplot2", "draw plots")
  show <- if (!is.null(show)) unique(check_strings(show))
  limit <- if (overlay) min(type$conditions, 6) else type$conditions
  choice <- condition_view(x, conditions, max_conditions, reference, limit)
  rows <- choose_conditions(x, choice, condition_interest(x, type$table, show, choice$reference))
  default_top <- if (length(rows$shown) > 1) type$screen_top else type$top
  view <- list(
    show = show, top = check_limit(top, if (overlay) min(default_top, 6) else default_top),
    level = check_level(level), overlay = overlay, reference = reference_label(x, choice)
  )
  add_caption(type$draw(select_whole_course(x, rows$shown, type$table), view), rows$caption)
}

# Every type of plot of a result; the first that was collected is the default.
#
#   needs       the entry of `collect` that it draws
#   table       the table of the result that it reads
#   draw        function(x, view), which gives a ggplot. `x` is from select_whole_course(), and has
#               only the conditions to show. `view` has `show` (names, or NULL), `top`, the `level`
#               of bands and bars, `overlay`, and the label of the `reference` (or NULL)
#   top         the default of `top`, and `screen_top` that for several conditions
#   conditions  how many of a screen's conditions it shows by default
#   overlays    whether it takes `overlay`
plot_types <- function() {
  type <- function(needs, draw, table = needs, top = Inf, screen_top = top, conditions = 6,
                   overlays = FALSE) {
    list(
      needs = needs, table = table, draw = draw, top = top, screen_top = screen_top,
      conditions = conditions, overlays = overlays
    )
  }
  list(
    nodes = type("nodes", plot_node_courses, top = 8, overlays = TRUE),
    node_heatmap = type("nodes", plot_node_heatmap, top = 144, screen_top = 36),
    states = type("states", plot_state_courses, top = 8, overlays = TRUE),
    final_nodes = type(
      "final", plot_final_nodes, "final_nodes", top = 40, conditions = 30, overlays = TRUE
    ),
    final_states = type("final", plot_final_states, "final_states", top = 10, overlays = TRUE),
    stacked = type("final", plot_stacked_states, "final_states", top = 8, conditions = 20),
    fixed_points = type("fixed", plot_fixed_points, top = 12, screen_top = 4, conditions = 3),
    events = type("events", plot_event_courses, "event_windows", top = 8, overlays = TRUE),
    event_times = type(
      "events", plot_event_times, "event_windows", screen_top = 4, conditions = 30
    ),
    event_order = type("events", plot_event_order, "event_windows", screen_top = 8, conditions = 4),
    entropy = type("entropy", plot_entropies, overlays = TRUE),
    hamming = type("hamming", plot_hamming_distances),
    statdist = type("statdist", plot_stationary_clusters, "traces", top = 10, conditions = 3),
    graph = type("graph", plot_observed_graph, top = 8, screen_top = 6, conditions = 4),
    trajectories = type(
      "trajectories", plot_trajectories, "traces", top = 30, screen_top = 14, conditions = 2
    )
  )
}

# Only the types that are `able` to can overlay conditions.
check_overlay <- function(x, overlay, type, able) {
  if (!check_flag(overlay)) return()
  if (is.null(x$conditions)) abort("argument", "{.arg overlay} is for a screen, not a run.")
  if (!type %in% able) abort("argument", "{.arg overlay} is for the type{?s} {.val {able}}.")
}

first_collected <- function(x, types) {
  needs <- vapply(types, `[[`, "", "needs")
  if (!any(needs %in% x$collect)) {
    abort("collect", c(
      "The run recorded nothing that can be plotted.",
      "Run it again with one of {.val {unique(needs)}} in {.arg collect}."
    ))
  }
  names(types)[needs %in% x$collect][[1]]
}

# The generic's `...` would swallow a misspelt argument.
check_unused <- function(...) {
  if (...length() == 0) return()
  abort("argument", c(
    "This plot has no use for {.arg {sub('^$', '...', c(...names(), '')[[1]])}}.",
    "To change its look, add to the value of {.fn ggplot2::autoplot}."
  ))
}

draw_plot <- function(plot) {
  print(plot)
  invisible(plot)
}
