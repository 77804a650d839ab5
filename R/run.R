#' Simulate a model
#'
#' Samples trajectories of a model's continuous-time Markov process, with no time step.
#'
#' A model, its settings and a seed give identical tables on a GPU and on any CPU, with any number
#' of threads. Under one method, what you collect changes none of the other numbers.
#'
#' A run can have 1e12 trajectories and 1e6 windows. Its results must fit in a memory limit that
#' is one of the [options][mabossgpu-options]. If a table of states outgrows it, or would while it
#' is being built, the run still gives everything else.
#'
#' To run many variants of a model, give [maboss_screen()] a table of [conditions].
#'
#' @section Methods:
#' Both methods are exact, and sample the same process. A seed gives other trajectories in each.
#'
#' * `"gillespie"` draws each trajectory's next flip and its wait. It can simulate every model, and
#'   record everything.
#' * `"uniformisation"` gives each node a random clock that all conditions share, and follows a
#'   thousand conditions at once. So it is many times faster for a large screen, and differences
#'   between conditions are less noisy. It records `"final"`, `"nodes"`, `"internal_nodes"`,
#'   `"fixed"`, `"end_states"` and events, so [maboss_run()] needs a `collect` of these. It needs
#'   continuous time and rates with at most 16 values each. A node's largest rate times `max_time`
#'   may be 1e5, and the sum of these over all nodes 1e6.
#' * `"auto"` takes the one that should be faster. It looks at the model, its settings, `collect`,
#'   `start` and the whole table, and never at the hardware, the seed, the sample count or the
#'   chunks. A single condition gets Gillespie's. [run_info()] names the choice; give that as
#'   `method` to get the same numbers from another table or in a later version.
#'
#' @section Sampling to a precision:
#' With `max_se`, a short trial estimates how many trajectories are needed, and that number is
#' raised until no collected probability of a node or a state, in any condition, has a larger `se`.
#' So it depends on the outputs and on `collect`. It is at least `4 / max_se`, so that rare states
#' are met, and for final results at most about `0.25 / max_se^2`.
#'
#' The same seed gives the same number, which [run_info()] reports. The result is identical to the
#' one with that `sample_count`.
#'
#' @param model A model, or the path of a model file.
#' @param cfg The paths of any number of MaBoSS configuration files, read on top of the model. By
#'   default, the path of a `.bnd` file takes the `.cfg` file of its own name; `character()` reads
#'   none.
#' @param ... Settings by their names in a `.cfg` file, such as `sample_count`, `max_time`,
#'   `time_tick` and `discrete_time`. See [set_config()].
#' @param seed A whole number. By default it is drawn from R's generator, so [set.seed()] makes a
#'   run repeatable. A `.cfg` file's `seed_pseudorandom` is not used.
#' @param collect What to record, as a character vector:
#'   * `"states"`, `"nodes"` and `"entropy"`: time courses, for [state_probs()], [node_probs()] and
#'     [entropies()];
#'   * `"final"` and `"fixed"`: the instant `max_time`, for [final_states()], [final_nodes()] and
#'     [fixed_points()];
#'   * `"internal_nodes"`: report all nodes in [node_probs()] and [final_nodes()], not only outputs;
#'   * `"end_states"`: each trajectory's whole last state, for [end_states()] and [continuing];
#'   * `"hamming"`, `"statdist"`, `"graph"` and `"trajectories"`: for [hamming_distances()],
#'     [stationary_distributions()], [observed_graph()] and [trajectories()];
#'   * `"events"`: the `events`, which are recorded whenever there are any.
#' @param start Where the trajectories begin, in place of the model's initial state: an earlier
#'   result that collected `"end_states"`, or a data frame of states. See [continuing].
#' @param max_se The largest standard error that a probability may have, from 1e-6 to 0.5, in place
#'   of `sample_count`. See below.
#' @param generator The source of random numbers: `"philox"` (Philox4x32-10), or `"mt"` for the
#'   Mersenne Twister TinyMT32, to show that a result does not depend on it. By default `"philox"`,
#'   unless the model's setting `use_mtrandgen` is on. Philox always chooses the cells that a dose
#'   treats, so that they stay the same in a continuation.
#' @param backend `"cpu"`, `"gpu"`, or `"auto"` for whichever finishes first. `"gpu"` is an error
#'   where none can be used; [maboss_backends()] says why.
#' @param threads The number of CPU threads. By default, [parallelly::availableCores()].
#' @param method `"gillespie"`, `"uniformisation"` or `"auto"`; see below. Asking for one that can't
#'   serve is an error that says why.
#' @param events Named expressions whose first instant to record, such as
#'   `c(death = "Apoptosis")`. See [event_probs()].
#' @return A result, of class `mabossgpu_result`: a plain R value that [saveRDS()] can store.
#' @family simulation
#' @export
#' @examples
#' result <- maboss_run(maboss_example("cellfate"), sample_count = 1000, seed = 1)
#' result
#' final_nodes(result)
#'
#' precise <- maboss_run(maboss_example("cellfate"), max_se = 0.01, collect = "final", seed = 1)
#' run_info(precise)$sample_count
maboss_run <- function(model, cfg = NULL, ..., seed = NULL,
                       collect = c("states", "nodes", "entropy", "final", "fixed"),
                       start = NULL, max_se = NULL, generator = NULL, backend = "auto",
                       threads = NULL, method = "auto", events = NULL) {
  model <- as_model(model, cfg)
  job <- new_job(
    model, list(...), seed, collect, max_se, backend, threads, generator, method, events
  )
  with_earlier(sample_enough(with_start(job, start), run_job), start)
}

# What a user asks for, checked. A screen adds `conditions`, and with_start() adds more.
new_job <- function(model, settings, seed, collect, max_se, backend, threads, generator,
                    method = "auto", events = NULL) {
  settings <- named_values(settings)
  if (!is.null(generator) && "use_mtrandgen" %in% tolower(names(settings))) {
    abort("argument", "Give {.arg generator} or {.arg use_mtrandgen}, not both.")
  }
  model <- with_generator(model, generator)
  events <- check_events(model, events)
  collect <- check_collect(collect, events)
  seed <- chosen_seed(seed, settings)
  has_count <- "sample_count" %in% tolower(names(settings))
  list(
    model = with_settings(model, settings), options = run_options(seed, backend, threads),
    collect = collect, max_se = check_max_se(max_se, collect, has_count),
    method = check_choice(method, engine_methods), has_seed = !is.null(seed), has_count = has_count,
    substream = 0, elapsed = 0, events = events
  )
}

run_job <- function(job, ...) {
  if (!is.null(job$conditions$rules)) return(run_rule_variants(job, ...))
  run_engine(
    job$model, job$options, job$collect,
    conditions = job$conditions, start = narrow_start(job), substream = job$substream,
    elapsed = job$elapsed, method = job$method, events = job$events,
    is_scored = "nodes" %in% job$collect, ...
  )
}

with_settings <- function(model, settings) {
  if (length(settings) == 0) model else set_config(model, settings)
}

engine_methods <- c("auto", "gillespie", "uniformisation")

generators <- c("philox", "mt")

with_generator <- function(model, generator) {
  if (is.null(generator)) return(model)
  set_config(model, use_mtrandgen = check_choice(generator, generators) == "mt")
}

model_generator <- function(model) {
  generators[[1 + model_facts(model)$config$use_mtrandgen]]
}

chosen_seed <- function(seed, settings) {
  alias <- settings[tolower(names(settings)) == "seed_pseudorandom"]
  if (length(alias) == 0) return(seed)
  if (!is.null(seed)) abort("argument", "Give {.arg seed} or {.arg seed_pseudorandom}, not both.")
  alias[[1]]
}
