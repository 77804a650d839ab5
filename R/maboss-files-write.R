#' Write a result as MaBoSS's files
#'
#' Writes the files that MaBoSS writes, in its layouts, for the scripts and tools that read them.
#' They round the numbers and hold less than a result does, so to keep one use [saveRDS()].
#'
#' Each name is `prefix` and an ending. Which are written depends on what the run collected:
#'
#' | `collect` | Files |
#' |---|---|
#' | `"states"` | `_probtraj.csv`, with `"entropy"` and `"hamming"` for its first columns |
#' | `"fixed"` | `_fp.csv` |
#' | `"final"` | `_finalprob.csv` |
#' | `"statdist"` | `_statdist.csv`, `_statdist_cluster.csv`, `_statdist_distrib.csv` |
#' | `"graph"` | `_observed_graph.csv`, `_observed_durations.csv`, for up to 12 nodes |
#' | `"trajectories"` | `_traj.txt` |
#'
#' As in MaBoSS, the `.csv` files are separated by tabs, `_run.txt` reports on the run unless it
#' has only final states, and `_probtraj.csv` comes with empty stationary distributions and an empty
#' graph if the model asks for neither. A column that was not collected holds `nan`, and a message
#' says so.
#'
#' A prefix holds one run. So an earlier run's files are replaced, and any that this one does not
#' have are deleted, with a message. The same result may be there in both formats. A file that has
#' one of these names but another content is never deleted: it is an error, and nothing is written.
#'
#' The report of a screen's condition has the rules, variables, mutations and doses of that
#' condition. That of an ensemble has no network, since the members differ in it.
#'
#' A result of [popmaboss_run()] gives PopMaBoSS's files. It needs `"states"` and `"sizes"` in
#' `collect`, and `_pop_probtraj.csv` is empty without `"populations"`.
#'
#' If writing fails, no file is left half-written and any earlier files stay as they were.
#'
#' @param result A result of [maboss_run()], [read_results()] or [popmaboss_run()], or a screen.
#' @param prefix The start of the files' paths, such as `"results/wild_type"`. Its folder must
#'   exist. A screen needs one for each condition.
#' @param format `"csv"` or `"json"`. The graph, the report and the trajectories have one form only.
#' @param hexfloat Whether to write probabilities and entropies with all their bits, as `0x1.8p-2`.
#' @return The paths of the files, invisibly.
#' @family MaBoSS's files
#' @export
#' @examples
#' result <- maboss_run(maboss_model("A: !B; B: !A;"), max_time = 2, seed = 1)
#' paths <- write_results(result, file.path(tempdir(), "toggle"))
#' basename(paths)
#' writeLines(readLines(paths[[1]]))
write_results <- function(result, prefix, format = "csv", hexfloat = FALSE) {
  if (is_popmaboss(result)) check_popmaboss(result) else check_result(result)
  style <- list(format = check_choice(format, c("csv", "json")), hexfloat = check_flag(hexfloat))
  prefix <- check_prefixes(prefix, condition_count(result))
  if (is_popmaboss(result)) return(write_populations(result, prefix, style))
  write_result_sets(list(result), list(prefix), style)
}

# Writes all the files of several results, or none. `prefixes` has a vector for each result. The
# files `stale` are deleted along with those that earlier runs left under the prefixes.
write_result_sets <- function(results, prefixes, style, has_report = TRUE, stale = NULL) {
  sets <- unlist(recursive = FALSE, Map(function(x, prefixes) {
    writers <- file_writers(x, style, has_report)
    report_gaps(x)
    Map(function(sheet, prefix) {
      list(
        sheet = sheet, writers = writers, paths = paste0(prefix, names(writers)),
        stale = stale_files(x, sheet, prefix, names(writers), style)
      )
    }, result_sheets(x), prefixes)
  }, results, prefixes))
  paths <- lapply(sets, `[[`, "paths")
  stale <- unlist(c(stale, lapply(sets, `[[`, "stale")), use.names = FALSE)
  written <- write_atomically(unlist(paths), stale = stale, function(temporary) {
    temporary <- split(temporary, rep(seq_along(sets), lengths(paths)))
    Map(function(set, paths) write_sheet(set$sheet, set$writers, paths, style), sets, temporary)
  })
  report_deleted(stale)
  invisible(written)
}

report_deleted <- function(stale) {
  if (length(stale) > 0) {
    inform("deleted", "A prefix holds one run, so the earlier {.file {stale}} {?was/were} deleted.")
  }
}

write_sheet <- function(sheet, writers, paths, style) {
  line_ends <- ifelse(endsWith(names(writers), ".json"), "", "\n")
  for (i in seq_along(writers)) write_layout(writers[[i]](sheet, style), paths[[i]], line_ends[[i]])
}

write_layout <- function(content, path, separator) {
  connection <- file(path, "wb")
  on.exit(close(connection))
  if (is.function(content)) return(content(connection))
  writeLines(content, connection, separator, useBytes = TRUE)
}

check_prefixes <- function(prefix, count) {
  prefix <- check_strings(prefix)
  if (length(prefix) != count) {
    expected <- if (count == 1) "one string" else paste(count, "strings, one for each condition")
    abort_argument("prefix", expected, prefix)
  }
  check_once(file.path(normalizePath(dirname(prefix), mustWork = FALSE), basename(prefix)))
  prefix
}

# A writer for each file that a result fills, named by the file's ending. Of `x`, only `collect` and
# `model` decide which they are.
file_writers <- function(x, style, has_report) {
  has <- function(name) name %in% x$collect
  graph_size <- length(graph_nodes(x$model))
  if (has("graph")) check_dense_graph(graph_size)
  has_graph <- has("graph") || (has("states") && graph_size == 0)
  writers <- c(table_writers(x$collect, style$format), Filter(Negate(is.null), list(
    "_observed_graph.csv" = if (has_graph) graph_writer("count", "%.0f"),
    "_observed_durations.csv" = if (has_graph) graph_writer("duration", "%g"),
    "_traj.txt" = if (has("trajectories")) trajectory_lines
  )))
  if (length(writers) == 0) {
    abort_uncollected(x, "states", "The run recorded nothing that MaBoSS has a file for.")
  }
  is_final_only <- all(grepl("^_(finalprob|traj)", names(writers)))
  if (has_report && !is_final_only) c(writers, "_run.txt" = report_writer(x)) else writers
}

# The writers of the files that come both as .csv and as .json.
table_writers <- function(collect, format) {
  writers <- if (format == "csv") csv_writers() else json_writers()
  needs <- list(probtraj = "states", fp = "fixed", finalprob = "final")
  needs$statdist <- c("statdist", "states")
  is_wanted <- vapply(needs[sub("_.*", "", names(writers))], function(x) any(x %in% collect), NA)
  structure(writers, names = sprintf("_%s.%s", names(writers), format))[is_wanted]
}

max_dense_graph_nodes <- 12

check_dense_graph <- function(size) {
  if (size > max_dense_graph_nodes) {
    abort("limit", c(
      "The observed graph has {size} nodes, and its files can hold {max_dense_graph_nodes}.",
      "They have a cell for each pair of states. In R, {.fn observed_graph} has no such limit."
    ))
  }
}

report_gaps <- function(x) {
  if (!"states" %in% x$collect) return()
  lacking <- setdiff(c(
    "entropy", if (x$layout$reference_count > 0) "hamming",
    if (length(graph_nodes(x$model)) > 0) "graph",
    if (model_config(x$model)$statdist_traj_count > 0) "statdist"
  ), x$collect)
  if (length(lacking) > 0) {
    inform("export", "The files lack {.val {lacking}}, which the run did not collect.")
  }
}

# What the writers read, as a list or `sheet` for each condition: its number `condition`, the
# columns of each collected table, and the model's `nodes` and `observed_nodes`. The `states` by
# window are too many to name at once, so they index the packed `state_bits`.
result_sheets <- function(x) {
  conditions <- seq_len(condition_count(x))
  x$conditions <- list2DF(list(condition = conditions))
  has <- function(name) name %in% x$collect
  common <- list(nodes = x$model$nodes, observed_nodes = graph_nodes(x$model))
  shares <- if (has("statdist")) clustered_shares(x, NULL)
  frames <- Filter(Negate(is.null), list(
    states = if (has("states")) ordered_state_windows(x),
    entropy = if (has("entropy")) entropies(x),
    hamming = if (has("hamming")) hamming_distances(x),
    fixed = if (has("fixed")) fixed_points(x, nodes = TRUE),
    final = if (has("final")) final_states(x),
    shares = if (has("statdist")) distributions_frame(x, shares),
    clusters = if (has("statdist")) clusters_frame(x, shares),
    graph = if (has("graph") && length(common$observed_nodes) > 0) observed_graph(x),
    stays = if (has("trajectories")) trajectories(x)
  ))
  if (has("states")) {
    common <- c(common, x$layout[c("time_tick", "elapsed", "reference_count")])
    common$times <- window_times(x)
    common$state_bits <- x$tables$states$bits
  }
  tables <- lapply(frames, split_by_condition, length(conditions))
  lapply(conditions, function(i) c(list(condition = i), common, lapply(tables, `[[`, i)))
}

# For each of `count` conditions, its part of the other `columns`, which are ordered by condition.
split_by_condition <- function(columns, count) {
  sizes <- tabulate(columns$condition, count)
  columns <- as.list(columns)[-match("condition", names(columns))]
  if (count == 1) return(list(columns))
  Map(function(size, end) lapply(columns, `[`, end - size + seq_len(size)), sizes, cumsum(sizes))
}

# Numbers as text, by the C format `decimal` unless the style is hexfloat.
styled_text <- function(values, decimal, style) {
  is_json <- style$format == "json"
  hexadecimal <- if (is_json) '"%a"' else "%a"
  text <- sprintf(if (style$hexfloat) hexadecimal else decimal, values + 0) # -0 + 0 is 0
  replace(text, !is.finite(values), if (is_json) "null" else "nan")
}

# What begins each line of the probtraj file, as text: `time`, TH, TH_se, H and a list of
# `distances`.
window_texts <- function(sheet, style) {
  count <- length(sheet$times)
  coarse <- function(values) styled_text(if (is.null(values)) NA_real_ else values, "%.4f", style)
  distances <- sheet$hamming$prob
  if (sheet$reference_count == 0) distances <- 1
  distances <- matrix(coarse(distances), sheet$reference_count + 1, count)
  decimals <- max(4L, decimal_places(sheet$time_tick), decimal_places(sheet$elapsed))
  list(
    time = sprintf("%.*f", decimals, sheet$times),
    TH = coarse(sheet$entropy$TH), TH_se = coarse(sheet$entropy$TH_se), H = coarse(sheet$entropy$H),
    distances = lapply(seq_len(nrow(distances)), function(row) distances[row, ])
  )
}

# A function that writes `opening`, all the states of the sheet, and `closing` to a connection, a
# block of states at a time. A window's states begin with its text in `heads`, and have `separator`
# between them. `labels` go before a state's name, its prob and its se, and after that.
state_stream <- function(sheet, style, opening, heads, labels, separator, closing) {
  states <- sheet$states
  counts <- tabulate(states$window, length(heads))
  firsts <- cumsum(counts) - counts + 1
  numbers <- function(values) {
    distinct <- unique(values)
    styled_text(distinct, "%.6f", style)[match(values, distinct)]
  }
  block_size <- ceiling(4e6 / (sum(nchar(sheet$nodes) + 4) + 60)) # at most about 4 MB of text
  function(connection) {
    writeBin(charToRaw(opening), connection)
    for (rows in blocks_of(length(states$window), block_size)) {
      before <- rep(separator, length(rows))
      is_first <- rows == firsts[states$window[rows]]
      before[is_first] <- heads[states$window[rows[is_first]]]
      bits <- packed_rows(sheet$state_bits, sheet$nodes, states$state[rows])
      text <- paste_states(bits, sheet$nodes, list(
        before, labels[[1]], NULL, labels[[2]], numbers(states$prob[rows]), labels[[3]],
        numbers(states$se[rows]), labels[[4]]
      ))
      writeBin(text, connection)
    }
    writeBin(charToRaw(closing), connection)
  }
}

decimal_places <- function(value) {
  parts <- strsplit(sprintf("%.14e", value), "e", fixed = TRUE)[[1]]
  nchar(sub("0*$", "", parts[[1]])) - 2L - as.integer(parts[[2]])
}
