# PopMaBoSS's files, for write_results() and the command line.

write_populations <- function(x, prefixes, style) {
  needed <- setdiff(c("states", "sizes"), x$collect)
  if (length(needed) > 0) {
    abort("collect", "For PopMaBoSS's files, run it again with {.val {needed}} in {.arg collect}.")
  }
  is_unlisted <- "populations" %in% x$collect && is.null(x$tables[["populations"]])
  texts <- lapply(seq_along(prefixes), population_texts, x = x, style = style)
  if (is_unlisted) texts <- lapply(texts, function(own) own[!startsWith(names(own), "_pop_")])
  paths <- unlist(Map(function(prefix, own) paste0(prefix, names(own)), prefixes, texts))
  stale <- unlist(Map(stale_population_files, prefixes, lapply(texts, names)), use.names = FALSE)
  texts <- unlist(texts, recursive = FALSE)
  written <- write_atomically(unname(paths), stale = stale, function(temporary) {
    Map(write_layout, texts, temporary, ifelse(endsWith(names(texts), ".json"), "", "\n"))
  })
  report_deleted(stale)
  # It comes last, so that the run's other tables are not lost.
  if (is_unlisted) {
    abort("limit", c(
      "There are too many different populations to list them or their trajectories.",
      "The other files are written. Use fewer outputs or trajectories, or a custom_pop_output."
    ))
  }
  invisible(written)
}

# `P_pop_probtraj.csv` may also be a file of single cells with the prefix `P_pop`, if that has a
# report.
stale_population_files <- function(prefix, endings) {
  stems <- paste0(c("", "_simple", "_custom"), "_pop")
  stems <- stems[!file.exists(paste0(prefix, stems, "_run.txt"))]
  own <- lapply(stems, function(stem) {
    kept <- setdiff(names(file_openings), c("_probtraj.csv", "_probtraj.json"))
    leftover_files(paste0(prefix, stem), c(kept, sub(paste0("^", stem), "", endings)))
  })
  c(leftover_files(prefix, endings), unlist(own))
}

# read_results() would otherwise give their empty table of fixed points, and nothing else.
refuse_population_files <- function(prefix) {
  own <- sub("(_simple|_custom)?_pop$", "", prefix)
  tables <- paste0(own, "_simple_pop_probtraj.", c("csv", "json"))
  endings <- names(prefix_files(prefix))
  of_cells <- if (own == prefix) "^_(probtraj|finalprob)" else "^_run"
  if (any(file.exists(tables)) && !any(grepl(of_cells, endings))) {
    abort("file", c(
      "The files of {.file {own}} are PopMaBoSS's, and only MaBoSS's can be read.",
      "Simulate the model with {.fn popmaboss_run}, and keep its result with {.fn saveRDS}."
    ), path = prefix)
  }
}

# The lines of each file of one condition, named by its ending.
population_texts <- function(x, row, style) {
  one <- select_populations(x, row)
  tables <- one$tables
  populations <- tables$populations
  entropy <- if (!is.null(populations)) window_entropies(one, populations)
  texts <- list(
    pop_probtraj = if (!is.null(populations)) {
      names <- tables$population_names[populations$key + 1]
      if (style$format == "json") names <- gsub("[{]([^:]*):", "{'\\1':", names)
      distribution_text(one, populations, names, style)
    },
    simple_pop_probtraj = simple_population_text(one, entropy, style),
    fp = (if (style$format == "csv") fixed_points_csv else fixed_points_json)(list(), style)
  )
  texts["pop_probtraj"] <- list(c(character(), texts$pop_probtraj))
  if ("custom" %in% x$collect) {
    custom <- population_table(one, "custom")
    texts$custom_pop_probtraj <- distribution_text(one, custom, sprintf("%.0f", custom$key), style)
  }
  names(texts) <- sprintf("_%s.%s", names(texts), style$format)
  if ("trajectories" %in% x$collect && !is.null(populations)) {
    texts[["_traj.txt"]] <- population_trajectory_lines(one)
  }
  c(texts, list("_run.txt" = report_writer(x)(list(condition = row), style)))
}

window_entropies <- function(x, table) {
  group_sums(-table$mean * log2(table$mean), table$window, x$layout$window_count)
}

distribution_text <- function(x, table, names, style) {
  windows_text(
    x, window_entropies(x, table), NULL, table$window, names, table$mean, table$se, style
  )
}

simple_population_text <- function(x, entropy, style) {
  sizes <- population_sizes(x)
  table <- population_table(x, "states")
  columns <- list(
    pop = sizes$size, var = sizes$sd^2,
    size_entropy = window_entropies(x, population_table(x, "sizes"))
  )
  windows_text(
    x, entropy, columns, table$window, state_names(table$key, x$model$nodes),
    table$mean / sizes$size[table$window], table$share_se, style
  )
}

# The layout of a probtraj file, with further `columns` before the `names` of each window.
windows_text <- function(x, entropy, columns, window, names, prob, se, style) {
  count <- x$layout$window_count
  # As in PopMaBoSS, each node with a refstate adds a column of zeros.
  distances <- 0:sum(!is.na(model_facts(x$model)$nodes$refstate))
  texts <- window_texts(list(
    times = window_times(x), time_tick = x$layout$time_tick, elapsed = 0,
    reference_count = max(distances), hamming = list(prob = as.double(distances == 0)),
    entropy = list(TH = 0, TH_se = 0, H = entropy)
  ), style)
  columns <- lapply(columns, styled_text, "%.4f", style)
  numbers <- lapply(list(prob, se), styled_text, "%.6f", style)
  joined <- function(items, separator) {
    vapply(split(items, factor(window, seq_len(count))), paste, "", collapse = separator)
  }
  if (style$format == "json") {
    items <- sprintf('{"state":"%s","proba":%s,"err_proba":%s}', names, numbers[[1]], numbers[[2]])
    fields <- do.call(paste0, c("", Map(sprintf, '"%s":%s,', names(columns), columns)))
    return(json_array(sprintf(
      '{"tick":%s,"TH":%s,"ErrorTH":%s,"H":%s,"HD":[%s],%s"probas":[%s]}', texts$time, texts$TH,
      texts$TH_se, texts$H, do.call(paste, c(texts$distances, sep = ",")), fields,
      joined(items, ",")
    )))
  }
  header <- c(
    "Time", "TH", "ErrorTH", "H", paste0("HD=", distances),
    if (length(columns) > 0) c("Pop", "Var", "H"),
    rep(c("State", "Proba", "ErrorProba"), max(0, tabulate(window)))
  )
  heads <- do.call(
    tabbed, unname(c(texts[c("time", "TH", "TH_se", "H")], texts$distances, columns))
  )
  items <- tabbed("", names, numbers[[1]], numbers[[2]])
  c(paste(header, collapse = "\t"), paste0(heads, joined(items, "")))
}

population_trajectory_lines <- function(x) {
  changes <- x$tables$changes
  is_new <- c(TRUE, diff(changes$trajectory) != 0 | diff(changes$time) != 0)
  firsts <- which(is_new[seq_along(changes$time)])
  stays <- lapply(changes[c("trajectory", "time", "population")], `[`, firsts)
  is_last <- !duplicated(stays$trajectory, fromLast = TRUE)
  stays$duration <- replace(c(stays$time[-1], NA), is_last, x$layout$max_time) - stays$time
  stays$state <- x$tables$population_names[stays$population]
  trajectory_lines(list(stays = c(stays, TH = 0)), NULL)
}
