#' Simulate an ensemble of models
#'
#' An ensemble is a set of models with the same nodes and different rules, such as all the networks
#' that fit some data. `maboss_ensemble()` runs every member and pools their trajectories.
#' `ensemble_members()` gives the same run member by member.
#'
#' Nodes are matched by name, and reported in the order of the first member. The members must agree
#' in their outputs, `max_time`, `time_tick`, `discrete_time` and `sample_count`. To give each its
#' own mutants or initial state, change the models before you list them.
#'
#' Every member has its own random numbers. The pooled standard errors treat all trajectories as one
#' sample, as MaBoSS does, so they include the differences between members.
#'
#' Small members run side by side, each on one of the `threads`, and large ones in turn, each on all
#' of them. The results are identical.
#'
#' @inheritParams maboss_run
#' @param models A list of models, the paths of model files, or the path of a folder of them,
#'   whose `.sif` and `.txt` files count only if it has no others. A folder may hold each model in
#'   only one format. The names of `models`, or else those of the files, label the members.
#'   A fit from [maboss_fit()] stands for its model and its near-equal rule sets.
#' @param cfg The paths of any number of MaBoSS configuration files, read on top of every member.
#'   By default, each `.bnd` file takes the `.cfg` file of its own name; `character()` reads none.
#' @param ... Settings for every member, by their names in a `.cfg` file. `sample_count` is the
#'   number of trajectories of each member. See [set_config()].
#' @param off,on The nodes to hold at 0 and at 1 in every member, as in [set_mutations()].
#' @param initial The initial state of every member: probabilities named by node, or a data frame,
#'   as in [set_initial()].
#' @param outputs The outputs of every member, as in [set_outputs()].
#' @param collect What to record: any of `"states"`, `"nodes"`, `"entropy"`, `"final"`, `"fixed"`,
#'   `"internal_nodes"` and `"hamming"`. See [maboss_run()].
#' @param backend `"auto"` runs each member wherever it finishes first, and `"cpu"` runs all on the
#'   CPU. `"gpu"` runs all on the GPU, or is an error; it must compile each different network first,
#'   which takes far longer than simulating a small member. The tables are identical.
#' @param x A result of `maboss_ensemble()`.
#' @return `maboss_ensemble()` gives the pooled result, of the classes `mabossgpu_ensemble` and
#'   `mabossgpu_result`. `ensemble_members()` gives a screen with a `condition` for each member.
#'   [final_nodes()], [node_probs()], `plot()` and the like work on both.
#' @family simulation
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' variants <- list(
#'   published = model,
#'   no_feedback = set_rules(model, NICD = "ECMicroenv"),
#'   inducible = set_rules(model, p53 = "DNAdamage")
#' )
#' ensemble <- maboss_ensemble(
#'   variants,
#'   off = "AKT1", outputs = c("Apoptosis", "Metastasis"), sample_count = 1000, seed = 1
#' )
#' final_nodes(ensemble)
#' final_nodes(ensemble_members(ensemble))
maboss_ensemble <- function(models, cfg = NULL, ..., off = NULL, on = NULL, initial = NULL,
                            outputs = NULL, seed = NULL,
                            collect = c("states", "nodes", "entropy", "final", "fixed"),
                            backend = "auto", threads = NULL) {
  settings <- named_values(list(...))
  options <- run_options(chosen_seed(seed, settings), backend, threads)
  collect <- check_ensemble_collect(collect)
  members <- read_members(models, cfg)
  warn_unused_edits(members[[1]])
  run_ensemble(change_members(members, settings, off, on, initial, outputs), options, collect)
}

#' @rdname maboss_ensemble
#' @export
ensemble_members <- function(x) {
  members <- check_ensemble(x)$members
  layout <- utils::modifyList(x$layout, list(sample_count = unique(members$sample_counts)))
  if (length(layout$sample_count) > 1) {
    abort("ensemble", "The members have different numbers of trajectories, so they form no screen.")
  }
  info <- utils::modifyList(x$info, layout["sample_count"])
  labels <- list2DF(list(condition = members$labels))
  new_result(x$model, labels, x$collect, layout, info, members$tables, x[["semantics"]])
}

#' @export
print.mabossgpu_ensemble <- function(x, ...) {
  members <- counted(length(check_ensemble(x)$members$labels), "member")
  writeLines(paste0("An ensemble of ", members, ", pooled; see ensemble_members()"))
  NextMethod()
}

# An ensemble is the pooled result, whose `model` is the first member, and `members`: their
# `labels`, `sample_counts`, and `tables` with a condition for each.
check_ensemble <- function(x) {
  if (!inherits(x, "mabossgpu_ensemble")) abort_argument("x", "a result of maboss_ensemble()", x)
  check_result(x)
}

check_ensemble_collect <- function(collect) {
  collect <- check_collect(collect)
  refused <- intersect(collect, c("end_states", "statdist", "graph", "trajectories"))
  if (length(refused) > 0) {
    abort("argument", c(
      "An ensemble can't collect {.val {refused}}.", "Run one member with {.fn maboss_run}."
    ))
  }
  # The pooled entropy comes from the pooled states.
  check_collect(c(collect, if ("entropy" %in% collect) "states"))
}

# `members` is from read_members(). `sample_counts`, each at least 1, give every member its own
# number of trajectories, and so its weight in the pool.
run_ensemble <- function(members, options, collect, sample_counts = NULL) {
  labels <- names(members)
  parts <- vector("list", length(members))
  bytes <- 0
  resources <- device_resources(options$backend, options$threads)
  show <- progress_shower("Simulating members")

  begin <- function(i, simulate) {
    model <- members[[i]]
    if (!is.null(sample_counts)) model$edits$config["sample_count"] <- as.double(sample_counts[[i]])
    if (!is.null(model$edits$doses)) options$seed <- seed_of_substream(options$seed, i - 1)
    about_member(
      labels[[i]], simulate(model, options, collect, substream = i - 1, resources = resources)
    )
  }
  end <- function(i, result) {
    part <- in_node_order(about_member(labels[[i]], result), members[[1]]$nodes)
    if (i > 1) {
      check_alike(parts[[1]], part, labels[c(1, i)], is.null(sample_counts))
      part$model <- NULL
    }
    # A rare state's changes mean nothing without their own run's number of samples.
    part$tables["states"] <- list(with_all_spans(part$tables$states, part$layout))
    bytes <<- bytes + growing_table_bytes(part)
    parts[[i]] <<- drop_tables(part, names(bytes)[bytes > resources$memory_limit])
    show(i / length(members))
  }

  run_side_by_side(1, 1, begin, end)
  check_ensemble_size(parts[[1]], length(members))
  width <- ensemble_width(parts[[1]]$info, resources$threads, length(members) - 1)
  resources$threads <- resources$threads %/% width
  run_side_by_side(seq_along(members)[-1], width, begin, end)
  pooled <- pool_members(parts, labels)
  if (pooled$info$backend == "cpu") pooled$info$device <- parts[[1]]$info$device
  pooled
}

# How many members run at once. Compiling a short member and summing it up use one thread, and take
# longer than simulating it. A long one keeps all threads busy by itself, and may need much memory.
ensemble_width <- function(first, threads, count) {
  is_short <- first$backend == "cpu" && sum(first$seconds) < 0.1
  if (is_short) max(1, min(threads, count)) else 1
}

# A seed of its own for a substream. Under one seed, all substreams draw the same treated cells.
seed_of_substream <- function(seed, substream) {
  if (substream == 0) seed else (seed %% 2^52 + substream %% 2^20 * 2^32) %% 2^52
}

check_alike <- function(first, other, labels, needs_equal_counts) {
  if (!identical(first$layout$is_output, other$layout$is_output)) {
    abort("ensemble", c(
      "The members {.val {labels}} have different outputs.", "Choose them with {.arg outputs}."
    ))
  }
  reference <- function(x) model_facts(x$model)$nodes$refstate[order(x$model$nodes)]
  if ("hamming" %in% first$collect && !identical(reference(first), reference(other))) {
    abort("ensemble", "The members {.val {labels}} have different reference states.")
  }
  settings <- c("max_time", "time_tick", "discrete_time", if (needs_equal_counts) "sample_count")
  differs <- settings[unlist(first$layout[settings]) != unlist(other$layout[settings])]
  if (length(differs) > 0) {
    abort("ensemble", c(
      "The members {.val {labels}} differ in {.code {differs}}.",
      "Give {.arg {differs}} as {?an argument/arguments}, for all members."
    ))
  }
}

check_ensemble_size <- function(part, count) {
  dense <- part$tables[c("nodes", "entropy", "hamming", "final_nodes")]
  bytes <- 8 * length(unlist(dense, use.names = FALSE)) * count
  if (bytes > memory_limit()) {
    abort("limit", c(
      "The members' results need {signif(bytes / 1e9, 3)} GB, which is over the memory limit.",
      paste(
        "Collect less, use fewer outputs or a longer time_tick, or raise",
        "{.code options(mabossgpu.memory_limit)}."
      )
    ))
  }
}

growing_table_bytes <- function(part) {
  growing <- c(states = "states", final_states = "final_states", fixed = "fixed")
  vapply(growing, function(name) as.double(utils::object.size(part$tables[[name]])), 0)
}

drop_tables <- function(part, names) {
  part$tables[names] <- list(NULL)
  part
}
