#' Read the files that MaBoSS wrote
#'
#' Reads the output of MaBoSS, MaBoSS.GPU or [write_results()] into a result, which the usual
#' accessors and plots take. The numbers may be decimal or hexadecimal.
#'
#' All the files with this `prefix` are read; [write_results()] lists them. The result holds only
#' what they hold:
#'
#' * [node_probs()] adds up the states, and its `se` is only an upper bound. Without `_run.txt` it
#'   lacks the outputs that were never on.
#' * The `se` of [hamming_distances()] is `NA`.
#' * [final_states()] and [final_nodes()] need the file of MaBoSS's `--final`.
#' * The result's model has the nodes' names, but not their rules.
#' * MaBoSS cuts the states of its stationary distributions down to the reference nodes. If that
#'   leaves nothing, they are left out with a message, as are fixed points that add up to over 1.
#' * The `TH_se` of [entropies()] is `NA` for MaBoSS 0.6, which did not write it.
#'
#' Final states that contradict the fixed points are from another run, which is an error.
#'
#' JSON files need the package jsonlite.
#'
#' @param prefix The start of the files' paths, as given to MaBoSS's `-o`.
#' @param format `"csv"` or `"json"`. It is needed only if there are files of both.
#' @param sample_count The number of trajectories, which final states and fixed points need for
#'   their errors. By default it is read from `_run.txt`, which `--final` and `--ensemble` don't
#'   write.
#' @inherit maboss_run return
#' @family MaBoSS's files
#' @export
#' @examples
#' prefix <- file.path(tempdir(), "toggle")
#' write_results(maboss_run(maboss_model("A: !B; B: !A;"), max_time = 2, seed = 1), prefix)
#' result <- read_results(prefix)
#' node_probs(result)
#' fixed_points(result)
read_results <- function(prefix, format = NULL, sample_count = NULL) {
  if (!is.null(sample_count)) sample_count <- check_number(sample_count, 1, 1e12, whole = TRUE)
  refuse_population_files(check_string(prefix))
  format <- files_format(prefix, format)
  if (format == "json") check_installed("jsonlite", "read JSON files")
  parsers <- if (format == "csv") csv_parsers() else json_parsers()
  endings <- c(sprintf("_%s.%s", names(parsers), format), "_observed_graph.csv", "_traj.txt")
  parsers <- c(parsers, graph = parse_graph, traj = parse_trajectories)
  paths <- paste0(prefix, endings)
  is_filled <- file.exists(paths) & file.size(paths) > 0
  parts <- Map(function(parse, path) parse(path), parsers[is_filled], paths[is_filled])
  parts <- Filter(Negate(is.null), parts)
  if (length(parts) == 0) abort_files(prefix, "are empty.")
  report <- parse_report(paste0(prefix, "_run.txt"))
  if (!is.null(sample_count)) report$sample_count <- sample_count
  if (is.na(report$sample_count)) parts <- without_counts(prefix, parts)
  result <- result_of_parts(prefix, without_wrong_parts(prefix, parts, report), report)
  check_one_run(prefix, result)
  result$checksums <- unname(tools::md5sum(prefix_files(prefix)))
  result
}

without_counts <- function(prefix, parts) {
  is_counted <- names(parts) %in% c("fp", "finalprob")
  cause <- "No {.file {paste0(prefix, '_run.txt')}} gives the number of trajectories."
  if (all(is_counted)) abort("argument", c(cause, "Give it as {.arg sample_count}."))
  if (any(is_counted)) {
    inform("import", c(cause, "Give {.arg sample_count} to read fixed points and final states."))
  }
  parts[!is_counted]
}

# Leaves out the tables that MaBoSS is known to have written wrongly.
without_wrong_parts <- function(prefix, parts, report) {
  causes <- c(
    statdist = if (report$is_by_maboss && identical(unique(parts$statdist$state), "<nil>")) {
      "its stationary distributions are of the reference nodes only, and none of those is ever on."
    },
    fp = if (sum(parts$fp$prob) > 1.001) {
      "its fixed points add up to more than 1, as it counts every rest under a schedule."
    }
  )
  for (cause in causes) {
    inform("import", c(
      paste("A table that MaBoSS wrote for {.file {prefix}} is left out:", cause),
      "{.fn maboss_run} gives the right one."
    ))
  }
  parts[names(causes)] <- NULL
  if (length(parts) == 0) abort_files(prefix, "hold nothing else.")
  parts
}

# MaBoSS's --final leaves an earlier run's files in place, so check that they agree: a node must end
# on, and off, at least as often as the fixed points imply, within six standard errors.
check_one_run <- function(prefix, x) {
  tables <- x$tables
  if (is.null(tables[["fixed"]]) || is.null(tables[["final_states"]])) return()
  samples <- x$layout$sample_count
  on <- unpack_states(tables$fixed$bits, x$model$nodes, tracked_nodes(x))
  final_on <- c(tables$final_nodes$count)
  excess <- c(tables$fixed$count %*% cbind(on, !on)) - c(final_on, samples - final_on)
  if (any(excess > 6 * sqrt(samples / 2) + 1e-4 * samples)) {
    abort_files(prefix, paste(
      "are from different runs: the final states contradict the fixed points.",
      "Give the _finalprob file a prefix of its own."
    ))
  }
}

#' @export
summary.mabossgpu_files <- function(object, ...) {
  if (is.na(object$layout$sample_count)) object$layout$sample_count <- 0
  report <- summary.mabossgpu_result(object)
  report$heading[[1]] <- gsub(" of 0 trajectories| to time NA", "", report$heading[[1]])
  report$heading[[4]] <- paste("Read from:", object$info$device)
  report
}

#' @export
print.mabossgpu_files <- function(x, ...) {
  print(summary(x))
  invisible(x)
}

files_format <- function(prefix, format) {
  formats <- if (is.null(format)) c("csv", "json") else check_choice(format, c("csv", "json"))
  # Beside an ensemble's JSON files, MaBoSS leaves an empty _fp.csv.
  has_tables <- vapply(formats, function(format) {
    any(file.size(sprintf("%s_%s.%s", prefix, names(csv_parsers()), format)) > 0, na.rm = TRUE)
  }, NA)
  if (sum(has_tables) == 2) {
    abort("argument", "{.file {prefix}} has both CSV and JSON files. Choose with {.arg format}.")
  }
  if (any(has_tables)) return(formats[has_tables][[1]])
  others <- paste0(prefix, c("_observed_graph.csv", "_traj.txt"))
  if (any(file.exists(others, paste0(prefix, "_probtraj.", formats)))) return(formats[[1]])
  ending <- "_(probtraj|fp|finalprob|statdist)[.](csv|json)$"
  prefixes <- unique(sub(ending, "", list.files(dirname(prefix), ending)))
  abort("file", c(
    "Can't find {.file {paste0(prefix, '_probtraj.', formats[[1]])}} or another file of results.",
    if (grepl(ending, prefix)) "{.arg prefix} is the path without its ending.",
    suggest(sub(ending, "", basename(prefix)), prefixes)
  ), path = prefix)
}

abort_files <- function(prefix, cause) {
  abort("file", "The files of {.file {prefix}} {cause}", path = prefix)
}

# Says which file would hold what the `collect` entry `needs` records.
abort_unread <- function(x, needs) {
  ending <- switch(needs,
    states = , nodes = , entropy = , hamming = "_probtraj", fixed = "_fp", final = "_finalprob",
    statdist = "_statdist", graph = "_observed_graph", trajectories = "_traj"
  )
  if (is.null(ending)) {
    abort("collect", c(
      "The result was read from MaBoSS's files, which never hold {.val {needs}}.",
      "Read the model with {.fn read_maboss}, and simulate it with {.fn maboss_run}."
    ))
  }
  writes_it <- switch(needs,
    final = "--final", statdist = "statdist_traj_count above 0", graph = "nodes that are in_graph",
    trajectories = "display_traj = 1", "a run without --final"
  )
  lacks_count <- needs %in% c("fixed", "final") && is.na(x$layout$sample_count)
  abort("collect", c(
    "The files of {.file {x$info$device}} did not give this.",
    paste0("It is in the file {.file {ending}}, which MaBoSS fills for ", writes_it, "."),
    if (lacks_count) "To read that file, give {.fn read_results} the {.arg sample_count}."
  ))
}

is_from_files <- function(x) {
  inherits(x, "mabossgpu_files")
}

# `parts` are what the parsers of R/maboss-files-parse.R give. Beside the tables of R/result.R, the
# result may have `statdist`: condition, trajectory, cluster, bits and prob. read_results() adds the
# `checksums` of its files, so that write_results() knows them for this run's own.
result_of_parts <- function(prefix, parts, report) {
  states <- unique(unlist(lapply(parts, `[[`, "state"), use.names = FALSE))
  sequences <- c(as.list(report$nodes), list(parts$fp$nodes, report$outputs), nodes_on(states))
  nodes <- ordered_nodes(prefix, sequences)
  shown <- unlist(nodes_on(unique(c(parts$probtraj$state, parts$finalprob$state))))
  layout <- files_layout(prefix, parts, report, nodes %in% c(report$outputs, shown))
  tables <- c(
    if (!is.null(parts$probtraj)) window_tables(parts$probtraj, nodes, layout),
    count_tables(parts, nodes, layout), path_tables(parts, nodes, layout)
  )
  collected_by <- c(
    states = "states", nodes = "nodes", entropy = "entropy", final = "final_states",
    fixed = "fixed", hamming = "hamming", statdist = "statdist", graph = "graph",
    trajectories = "traces"
  )
  info <- list(
    backend = "files", device = prefix, seed = report$seed, sample_count = report$sample_count,
    steps = NA_real_,
    seconds = c(prepare = NA_real_, compile = NA, simulate = NA, summarise = NA)
  )
  model <- model_of_names(prefix, nodes, layout, unlist(nodes_on(parts$graph$state)))
  collect <- names(collected_by)[collected_by %in% names(tables)]
  result <- new_result(model, NULL, collect, layout, info, tables)
  structure(result, class = c("mabossgpu_files", class(result)))
}

nodes_on <- function(states) {
  strsplit(sub("^<nil>$", "", as.character(states)), " -- ", fixed = TRUE)
}

named_states <- function(states, nodes) {
  distinct <- unique(states)
  members <- nodes_on(distinct)
  on <- matrix(FALSE, length(distinct), length(nodes))
  on[cbind(rep(seq_along(members), lengths(members)), match(unlist(members), nodes))] <- TRUE
  as.vector(state_bytes(pack_states(on), nodes)[, match(states, distinct)])
}

# An order of the nodes that agrees with each of `sequences`, so that states keep their names: a
# topological sort, by Kahn's algorithm.
ordered_nodes <- function(prefix, sequences) {
  mentions <- unlist(sequences)
  nodes <- unique(mentions)
  if (length(nodes) == 0) abort_files(prefix, "name no node.")
  follows <- which(sequence(lengths(sequences)) > 1)
  before <- match(mentions[follows - 1], nodes)
  after <- match(mentions[follows], nodes)
  is_new <- !duplicated(before * as.double(length(nodes)) + after)
  successors <- split(after[is_new], factor(before[is_new], seq_along(nodes)))
  waits_for <- tabulate(after[is_new], length(nodes))
  placed <- integer(length(nodes))
  for (i in seq_along(placed)) {
    placed[[i]] <- node <- match(0L, waits_for)
    if (is.na(node)) {
      abort_files(prefix, "list the nodes in different orders. Are they from different models?")
    }
    released <- c(node, successors[[node]])
    waits_for[released] <- waits_for[released] - 1L
  }
  nodes[placed]
}

model_of_names <- function(prefix, nodes, layout, in_graph) {
  model <- new_model(list(new_source("bnd", prefix, paste("node", nodes, "{}"))))
  model <- set_outputs(model, nodes[layout$is_output])
  model <- set_graph_nodes(model, as.character(in_graph))
  set_config(model, layout[c("time_tick", "max_time", "sample_count", "discrete_time")])
}

files_layout <- function(prefix, parts, report, is_output) {
  windows <- parts$probtraj
  elapsed <- c(windows$time, 0)[[1]]
  tick <- window_width(prefix, windows$time - elapsed, report$time_tick)
  max_time <- report$max_time
  if (is.na(max_time) && !is.null(windows)) max_time <- length(windows$time) * tick
  list(
    time_tick = tick, max_time = max_time, sample_count = report$sample_count, first_window = 0,
    window_count = length(windows$time), reference_count = max(0, nrow(windows$distances) - 1),
    discrete_time = isTRUE(report$discrete_time), is_output = is_output, leg = 0, elapsed = elapsed
  )
}

# The labels are rounded to four decimals, and the report's `stated` width to six digits.
window_width <- function(prefix, times, stated) {
  steps <- seq_along(times) - 1
  if (length(times) < 2) return(if (is.na(stated) && length(times) == 1) 1 else stated)
  for (tick in c(stated, signif(max(times) / max(steps), 12))) {
    if (isTRUE(tick > 0 && all(abs(steps * tick - times) <= 1e-4 + 1e-5 * times))) return(tick)
  }
  abort_files(prefix, "have times that don't rise evenly.")
}

window_tables <- function(windows, nodes, layout) {
  states <- unique(windows$state)
  state <- match(windows$state, states)
  bits <- named_states(states, nodes)
  list(
    states = new_state_table(bits, state, windows$window, windows$prob, windows$se),
    nodes = node_sums(windows, state, unpack_states(bits, nodes, nodes[layout$is_output]), layout),
    entropy = windows[c("TH", "TH_se", "H")],
    hamming = list(
      prob = as.vector(t(windows$distances)), se = rep(NA_real_, length(windows$distances))
    )
  )
}

# The files lack covariances, so a node's error is the least of three upper bounds: the sum of the
# errors of the states with it, that of the states without it, and the binomial error.
node_sums <- function(windows, state, on, layout) {
  sums <- function(values, on) {
    by_window <- function(node) sums_by(values * on[state, node], windows$window)
    as.vector(vapply(seq_len(ncol(on)), by_window, windows$time))
  }
  prob <- pmin(1, sums(windows$prob, on))
  snapshot_se <- sqrt(prob * (1 - prob) / max(1, layout$sample_count - 1))
  se <- pmin(sums(windows$se, on), sums(windows$se, !on), snapshot_se, na.rm = TRUE)
  list(prob = prob, se = se)
}

count_tables <- function(parts, nodes, layout) {
  samples <- layout$sample_count
  table_of <- function(part) {
    list(
      condition = rep(1L, length(part$state)), bits = named_states(part$state, nodes),
      count = part$prob * samples
    )
  }
  tables <- list()
  if (!is.null(parts$fp)) {
    tables$fixed <- table_of(parts$fp)
    tables$settled <- list(count = min(samples, sum(tables$fixed$count)))
  }
  if (!is.null(parts$finalprob)) {
    final <- table_of(parts$finalprob)
    on <- unpack_states(final$bits, nodes, nodes[layout$is_output])
    tables$final_states <- final
    tables$final_nodes <- list(count = pmin(samples, final$count %*% on))
  }
  tables
}

path_tables <- function(parts, nodes, layout) {
  table_of <- function(part, columns) {
    if (is.null(part)) return(NULL)
    states <- list(condition = rep(1L, length(part$state)), bits = named_states(part$state, nodes))
    c(states, part[intersect(columns, names(part))])
  }
  graph <- parts$graph
  if (!is.null(parts$traj)) {
    parts$traj$time <- pmax(parts$traj$time - layout$elapsed, 0, na.rm = TRUE)
  }
  Filter(Negate(is.null), list(
    statdist = table_of(parts$statdist, c("trajectory", "cluster", "prob")),
    traces = table_of(parts$traj, c("trajectory", "time", "th")),
    graph = if (!is.null(graph)) {
      list(
        condition = rep(1L, length(graph$from)), from = named_states(graph$from, nodes),
        to = named_states(graph$to, nodes), count = graph$count, duration = graph$duration
      )
    }
  ))
}
