#' Solve a model exactly, without sampling
#'
#' Gives the probabilities that [maboss_run()] would give with endlessly many trajectories. It needs
#' every reachable state in memory, as [state_graph()] does, so it suits models with up to millions
#' of them.
#'
#' The master equation is solved by uniformisation. The work grows with the number of edges, with
#' `max_time`, and with the largest total rate of a state. Rates near 1e308, by which other tools
#' write mutants, take no time. Discrete time, schedules and doses all work.
#'
#' Past 1e8 steps, which is `max_time` times that rate, a graph of over 1,024 states is refused
#' unless its cells soon come to rest. So write an instant flip's rate as 1e308 rather than 1e9.
#'
#' Each of `events` takes one more solution, and so does each pair. These may have 1e7 steps.
#'
#' For where a model ends in the long run, [attractors()] is faster and needs no `max_time`.
#'
#' @inheritParams maboss_run
#' @inheritParams state_graph
#' @param ... Settings by their names in a `.cfg` file, such as `max_time`, `time_tick` and
#'   `discrete_time`. See [set_config()].
#' @param collect What to record: any of `"states"`, `"nodes"`, `"entropy"`, `"final"`, `"fixed"`
#'   and `"internal_nodes"`, as in [maboss_run()].
#' @return A result like that of [maboss_run()], for the same accessors, plots and files. Every `se`
#'   is 0.
#' @family exact analysis
#' @export
#' @examples
#' model <- maboss_example("p53_mdm2")
#' exact <- maboss_exact(model, max_time = 10)
#' final_nodes(exact)
#' final_nodes(maboss_run(model, max_time = 10, seed = 1))
maboss_exact <- function(model, cfg = NULL, ...,
                         collect = c("states", "nodes", "entropy", "final", "fixed"),
                         max_states = 1e7, backend = "auto", threads = NULL, events = NULL) {
  settings <- named_values(list(...))
  for_sampling <- intersect(names(settings), c("seed", "max_se", "start"))
  if (length(for_sampling) > 0) {
    abort("argument", "Only sampling, as by {.fn maboss_run}, takes {.arg {for_sampling}}.")
  }
  model <- with_settings(as_model(model, cfg), settings)
  events <- check_events(model, events)
  collect <- check_collect(check_choice(collect, exact_collect, several = TRUE), events)
  recipe <- checked_recipe(model, max_states, backend, threads)
  solution <- solve_exactly(recipe, collect)
  if (is.null(events)) solution else with_exact_events(solution, recipe, events)
}
