#' Simulate finite populations of interacting cells, as PopMaBoSS does
#'
#' Each trajectory follows a whole population, one event at a time: a node flips in one cell, a cell
#' divides, or a cell dies. Any rate may depend on how many cells are in which states. The method is
#' exact, and the CPU and the GPU give identical tables.
#'
#' @section Which kind of population:
#' | | [popmaboss_run()] | [maboss_population()] |
#' |---|---|---|
#' | Method | PopMaBoSS | UPMaBoSS |
#' | Cells | so many, counted one by one | very many, as shares |
#' | They divide, die and signal | at any instant | at the end of each step |
#' | The model has | `division` and `death` blocks, and `#cell()` | nodes that mark both |
#' | Gives | numbers of cells, their spread, and extinction | growth relative to time 0 |
#' | Suits | small clones, niches and chance | tissues and cultures |
#'
#' @section The language:
#' These may stand among the nodes of a `.bnd` or `.pbnd` file:
#' ```
#' node Lit { rate_up = 0.05 + 0.25 * #cell(Lit); rate_down = 0.6; }
#' division { rate = #cell() < $room ? 0.5 : 0; Lit.DAUGHTER2 = 0; }
#' death { rate = Lit ? 0.4 : 0.05; }
#' ```
#' * Every rate is that of one cell.
#' * `#cell(e)` is the number of cells in which `e` holds, the cell itself included. `#cell()` is
#'   that of all. A `#` in the first column of a line begins a comment, whatever follows.
#' * Each `division` block is a way to divide. The daughters are copies of their mother, but for the
#'   items, which read her state and give 0 or 1. There is one `death` block.
#'
#' And these in a `.cfg` file:
#' ```
#' [Lit].pop_istate = 0.75 [{[0]: 20}], 0.25 [{[0]: 18}, {[1]: 2}];
#' custom_pop_output = 100 * #cell(Lit -- Old) / (#cell(Lit) + #cell(Lit -- Old));
#' ```
#' * A `pop_istate` has weighted alternatives, each with groups of cells. Other nodes are off, and
#'   the cells of several statements add up. [set_initial()] can turn a node on or off in them all.
#' * Without one, a population starts as `init_pop` **copies of one cell**, drawn from the `istate`
#'   statements. To draw a node for each cell, [schedule][set_schedule] it at time 0.
#' * In `custom_pop_output`, `#cell(Lit)` counts the cells in which `Lit` is on and every other node
#'   of that expression is off. Its value is truncated to an integer.
#' * `pop_base` bins the counts in the names of whole populations, and nothing else.
#'
#' A mutation holds in all cells, whatever a division says. A [dose][set_doses] knocks a node out in
#' each founder with that probability, and in all its descendants. A schedule sets its node in each
#' cell then alive. With `discrete_time`, the whole population has one event in each tick.
#'
#' Functions for single cells refuse such a model, and [write_maboss()] writes it.
#'
#' @inheritParams maboss_run
#' @param conditions `NULL`, or a table of [conditions] without `NODE.logic`. They share their
#'   random numbers, and each gives what it gives alone.
#' @param ... Settings by their names in a `.cfg` file, such as `init_pop`, `max_time` and
#'   `sample_count`, the number of populations. See [set_config()].
#' @param collect What to record besides the mean size and any custom output:
#'   * `"nodes"` and `"internal_nodes"`, for [node_probs()];
#'   * `"states"`, for [cell_counts()];
#'   * `"sizes"` and `"populations"`, for [population_probs()]. The second is slow, and only suits
#'     populations of a few cells;
#'   * `"trajectories"`, for [trajectories()]: the first 10, or `statdist_traj_count`.
#' @param max_cells A population that grows past this is an error, which says when. At most 1e8.
#' @return A value of class `mabossgpu_popmaboss`, for [population_sizes()], [cell_counts()],
#'   [population_scores()], [plot()][plot.mabossgpu_popmaboss], [run_info()] and [write_results()].
#'   Its `summary()` is the table of final sizes.
#' @references Stoll, Naldi, Noel, Viara, Barillot, Kroemer, Thieffry and Calzone (2022), Frontiers
#'   in Molecular Biosciences 9, 800152, describes UPMaBoSS. PopMaBoSS is part of MaBoSS 2.6.
#' @family populations
#' @export
#' @examples
#' model <- maboss_example("tumour")
#' cells <- popmaboss_run(model, sample_count = 100, seed = 1)
#' cells
#' head(cell_counts(cells))
#'
#' knockouts <- mutant_conditions(model, c("Growth", "Survival"), mutations = "off")
#' popmaboss_run(model, knockouts, sample_count = 100, seed = 1)
popmaboss_run <- function(model, conditions = NULL, cfg = NULL, ..., seed = NULL,
                          collect = c("nodes", if (is.null(conditions)) "states"),
                          max_cells = 1e6, backend = "auto", threads = NULL) {
  began <- Sys.time()
  settings <- named_values(list(...))
  model <- with_settings(as_model(model, cfg), settings)
  options <- run_options(chosen_seed(seed, settings), backend, threads)
  collect <- check_choice(collect, popmaboss_collect, several = TRUE)
  collect <- union(collect, if ("internal_nodes" %in% collect) "nodes")
  read <- if (!is.null(conditions)) population_conditions(model, conditions)
  resources <- device_resources(options$backend, options$threads)
  facts <- model_facts(model, check_settings = TRUE)
  request <- list(
    collect = collect, sample_count = 0, seed = options$seed, dose_seed = 0, substream = 0,
    elapsed = 0, last_window_only = FALSE, only_checks = FALSE, edits = engine_edits(model, read),
    trace_count = if ("trajectories" %in% collect) listed_populations(facts$config) else 0,
    tallies = population_tallies %in% collect,
    max_cells = check_number(max_cells, 1, 1e8, whole = TRUE)
  )
  outcome <- .Call(
    C_simulate_population, model, c(request, resources), progress_shower("Simulating")
  )
  layout <- c(facts$config[c("time_tick", "max_time", "sample_count", "discrete_time")], list(
    is_output = facts$nodes$output, first_window = 0, window_count = outcome$window_count,
    elapsed = 0
  ))
  info <- c(device_info(outcome[["gpu"]], resources), list(
    method = "gillespie", seed = options$seed, sample_count = layout$sample_count,
    steps = outcome$events, seconds = c(simulate = seconds_since(began)),
    generator = model_generator(model)
  ))
  collect <- c(collect, if (isTRUE(facts$population$has_output)) "custom")
  structure(class = "mabossgpu_popmaboss", list(
    format = popmaboss_format, model = model, conditions = read$labels, edits = read$edits,
    collect = collect, layout = layout, info = info, tables = outcome$tables
  )) |> warn_uncounted_output()
}

# Format 1 has a result's `model`, `conditions`, `edits`, `collect`, `layout` and `info`, and these
# `tables`. One that was not collected, or outgrew the memory limit, is NULL.
#
#   series    mean, se and share_se (the error of its ratio to the size): by window and then the
#             instant max_time, by series, and by condition. The series are `population_series` and
#             then the tracked nodes. `final_batches` has the sum of each batch's final sizes
#   states, sizes, custom, populations
#             condition, window, key, mean, se and share_se, in that order. A key is a packed state,
#             a number, or a place from 0 in `population_names`
#   changes   for each change in a listed trajectory: condition, trajectory, time, a `state` among
#             `state_names`, its new `count`, the `size`, and the `population` from 1, if named
popmaboss_format <- 1L

# In the order of mbg_series and mbg_record_kind. A square is low + 2^27 * high.
population_series <- c("size", "extinct", "square_low", "square_high")
population_tallies <- c("states", "sizes", "custom", "populations")

popmaboss_collect <- c("nodes", "internal_nodes", "states", "sizes", "populations", "trajectories")

is_popmaboss <- function(x) {
  inherits(x, "mabossgpu_popmaboss")
}

check_popmaboss <- function(x, arg = deparse(substitute(x))) {
  expected <- "a result of popmaboss_run()"
  check_stored(x, "mabossgpu_popmaboss", popmaboss_format, "population", expected, arg)
}

population_conditions <- function(model, conditions) {
  rules <- grep("[.]logic$", if (is.data.frame(conditions)) names(conditions), value = TRUE)
  if (length(rules) > 0) {
    abort("argument", c(
      "The conditions of a population can't have the column {.field {rules}}.",
      "Let a variable choose the rule, as in {.code $k ? A : B}, and give {.field k.value}."
    ))
  }
  read_conditions(model, conditions)
}

listed_populations <- function(config) {
  count <- if (config$statdist_traj_count > 0) config$statdist_traj_count else 10
  min(if (config$display_traj) .Machine$integer.max else count, config$sample_count)
}

warn_uncounted_output <- function(x) {
  table <- x$tables$custom
  if (is.null(table)) return(x)
  missing <- 1 - sum(table$mean) / x$layout$window_count / condition_count(x)
  if (missing > 1e-12) {
    warn("output", c(
      "custom_pop_output was negative or no number for {percent(missing)} of the time.",
      "That time is left out, so its probabilities add up to less than 1."
    ))
  }
  x
}
