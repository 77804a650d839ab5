# The command line, which exec/mabossgpu starts.

# Runs the command `args`, gives any lines for standard output to `show`, and gives the exit code.
cli_main <- function(args, show = print_checked) {
  old <- options(
    mabossgpu.memory_limit = getOption("mabossgpu.memory_limit"),
    cli.progress_show_after = if (isatty(stderr())) 2 else Inf
  )
  on.exit(options(old))
  # pyMaBoSS takes each line that --check prints for an error.
  is_check <- "--check" %in% args
  is_quiet <- is_check || any(c("-q", "--quiet") %in% args)
  tell <- function(text) {
    program <- if ("--population" %in% args) "PopMaBoSS" else "MaBoSS"
    cat("\n", program, ": ", sub("\n$", "", text), "\n", sep = "", file = stderr())
  }
  notify <- function(label, restart) {
    function(condition) {
      if (!is_quiet) tell(paste0(label, conditionMessage(condition)))
      invokeRestart(restart)
    }
  }
  tryCatch({
    lines <- withCallingHandlers(
      run_command(parse_command(args)),
      warning = notify("warning: ", "muffleWarning"),
      mabossgpu_message = notify("", "muffleMessage")
    )
    if (length(lines) > 0) show(lines)
    0L
  }, error = function(condition) {
    text <- conditionMessage(condition)
    if (is_check && !isatty(stderr())) text <- gsub("\n", " ", sub("\n  .*\\^$", "", text))
    tell(gsub("`options(mabossgpu.memory_limit)`", "--memory-limit", text, fixed = TRUE))
    1L
  })
}

# R ignores a failed write to its standard output, as on a full disk. So the lines are piped through
# cat, whose exit code reports it.
print_checked <- function(lines) {
  if (.Platform$OS.type == "windows") return(writeLines(lines, useBytes = TRUE)) # it has no cat
  connection <- pipe("cat", "w")
  failure <- tryCatch(writeLines(lines, connection, useBytes = TRUE), error = identity)
  if (!identical(close(connection), 0L) || !is.null(failure)) {
    abort("file", "Can't write to standard output.")
  }
}

# Gives the lines to print, if any.
run_command <- function(command) {
  if (has_option(command, "help")) return(cli_help())
  is_population <- has_option(command, "population")
  if (has_option(command, "version")) {
    program <- if (is_population) "PopMaBoSS" else "MaBoSS"
    return(paste0(program, " version ", maboss_version(is_population), " (", own_version(), ")"))
  }
  action <- command_action(command)
  options(mabossgpu.memory_limit = number_option(command, "memory-limit", 1e6, memory_limit()))
  if (is_population) return(population_command(command, action))
  if (has_option(command, "ensemble")) return(ensemble_command(command, action))
  if (action == "generate-config-template") return(model_lines(command_template(command), "values"))
  sources <- c(cfg_sources(command$files[-1]), config_sources(command))
  model <- command_model(command, command$files[[1]], sources)
  switch(action,
    output = ,
    print = simulate_command(command, model),
    screen = screen_command(command, model),
    check = NULL,
    "dump-config" = model_lines(model, "values"),
    "generate-bnd-file" = model_lines(model, "bnd"),
    "generate-logical-expressions" = paste(model$nodes, ":", logical_rules(model)),
    "export-sbml" = {
      write_sbml(model, last_option(command, "export-sbml"))
      NULL
    }
  )
}

# A source for each -c and -e.
config_sources <- function(command) {
  values <- option_values(command, c("config", "config-expr"))
  lapply(seq_along(values), function(i) {
    if (names(values)[[i]] == "config") return(file_source("cfg", values[[i]], "-c"))
    new_source("option", "-e", values[[i]])
  })
}

command_variables <- function(command) {
  pairs <- unlist(strsplit(option_values(command, "config-vars"), ",", fixed = TRUE))
  if (length(pairs) == 0) return(NULL)
  names <- sub("^[$]", "", trimws(sub("=.*", "", pairs)))
  texts <- tolower(trimws(sub("^[^=]*=?", "", pairs)))
  values <- suppressWarnings(as.double(sub("^true$", "1", sub("^false$", "0", texts))))
  is_valid <- is_identifier(names) & is.finite(values)
  if (!all(is_valid)) abort_usage("-v takes NAME=NUMBER, not {.val {pairs[!is_valid][[1]]}}")
  structure(values, names = names)[!duplicated(names, fromLast = TRUE)]
}

command_repeats <- function(command) {
  c("override", "augment", "refuse")[c(has_option(command, c("override", "augment")), TRUE)][[1]]
}

command_model <- function(command, path, sources) {
  vars <- command_variables(command)
  sources <- lapply(sources, `[[<-`, "is_strict", NULL) # as in MaBoSS, an istate of 0.3 is on
  if (has_option(command, "use-sbml-names") && file_extension(path) %in% c("sbml", "xml")) {
    return(add_sources(read_sbml(path, use_names = TRUE), sources, vars = vars))
  }
  read_network(check_file(path, "NETWORK"), sources, vars, command_repeats(command))
}

command_template <- function(command) {
  path <- check_file(command$files[[1]], "NETWORK")
  source <- network_format(path)$source
  if (is.null(source)) return(command_model(command, path, list()))
  template_model(source(path), command_repeats(command))
}

simulate_command <- function(command, model) {
  prefix <- last_option(command, "output")
  job <- command_job(command, model)
  if (!is.null(prefix)) check_leftovers(prefix, model, job$collect, job$style)
  # MaBoSS.GPU, whose form has two files, knows no thread_count.
  threads <- if (length(command$files) == 1) job$threads
  result <- maboss_run(
    model, seed = job$seed, collect = job$collect, backend = job$backend, threads = threads
  )
  report_run(command, result, has_report = !is.null(prefix) && !has_option(command, "final"))
  if (is.null(prefix)) return(printed_results(result))
  write_results(result, prefix, job$style$format, job$style$hexfloat)
  NULL
}

# The arguments of the run and the `style` of its files. What would fail after the run fails here.
command_job <- function(command, model) {
  config <- model_config(model)
  prefix <- last_option(command, "output")
  collect <- if (has_option(command, "final")) "final" else c("states", "entropy", "fixed")
  if (is.null(prefix)) {
    collect <- union(collect, "final")
  } else {
    check_output_prefix(prefix, "_run.txt")
    collect <- c(collect, if ("states" %in% collect) asked_tables(model))
    if (config$display_traj) collect <- c(collect, "trajectories")
  }
  style <- list(
    format = choice_option(command, "format", c("csv", "json")),
    hexfloat = has_option(command, "hexfloat")
  )
  c(list(collect = collect, style = style), command_engine(command, model))
}

check_output_prefix <- function(prefix, endings) {
  for (path in paste0(prefix, endings)) check_destination(path)
  if (file.access(dirname(paste0(prefix, "_")), 2) != 0) {
    abort("file", "Can't write {.file {prefix}}: its folder is read-only.", path = prefix)
  }
}

command_engine <- function(command, model) {
  config <- model_config(model)
  number_option(command, "verbose", 0, 0)
  list(
    backend = choice_option(command, "backend", engine_backends),
    seed = if (!config$use_physrandgen) config$seed_pseudorandom,
    threads = min(config$thread_count, available_threads())
  )
}

# What a model's configuration asks for beyond the usual results.
asked_tables <- function(model) {
  facts <- model_facts(model)
  check_dense_graph(sum(facts$nodes$in_graph))
  c("hamming", "graph", "statdist")[c(
    any(!is.na(facts$nodes$refstate)), any(facts$nodes$in_graph),
    facts$config$statdist_traj_count > 0
  )]
}

report_run <- function(command, result, has_report) {
  info <- run_info(result)
  for (note in partial_window_note(result)) inform("window", "{note}")
  if (model_config(result$model)$use_physrandgen && !has_report) {
    inform("seed", c(
      sprintf("the seed was %.0f.", info$seed),
      "To repeat the run, set seed_pseudorandom to it and use_physrandgen to 0."
    ))
  }
  if (number_option(command, "verbose", 0, 0) >= 1) {
    timing <- sprintf("seed %.0f, %.3g s", info$seed, sum(info$seconds))
    inform("run", paste(timing, "on the {info$backend} ({info$device})"))
  }
}

# The lines that MaBoSS.GPU prints.
printed_results <- function(result) {
  sheet <- result_sheets(result)[[1]]
  share_lines <- function(shares) sprintf("%g %s", shares$prob, shares$state)
  final <- c("final points:", share_lines(sheet$final))
  if (is.null(sheet$states)) return(final)
  states <- state_probs(result)
  c(final, "fixed points:", share_lines(sheet$fixed), sprintf(
    "window (%g, %g]\nentropy: %g\ntransition entropy: %g\n%s",
    sheet$times, sheet$times + sheet$time_tick, sheet$entropy$H, sheet$entropy$TH,
    join_by(share_lines(states), match(states$time, sheet$times), "\n")
  ))
}
