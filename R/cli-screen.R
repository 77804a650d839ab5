# The command line's screens: --conditions and --mutants.

screen_options <- c("nodes", "phenotype", "control", "tables", "report")

is_screen_command <- function(command) {
  any(has_option(command, c("conditions", "mutants")))
}

check_screen_options <- function(command) {
  given <- function(names) names[has_option(command, names)]
  if (!is_screen_command(command)) {
    for (name in given(screen_options)) abort_usage("--{name} needs --conditions or --mutants")
    return()
  }
  kinds <- given(c("conditions", "mutants"))
  own <- c(
    kinds[[1]], screen_options, "output", "config", "config-expr", "config-vars", "override",
    "augment", "use-sbml-names", "backend", "memory-limit", "quiet", "verbose"
  )
  for (name in setdiff(names(command$options), own)) {
    abort_usage("--{kinds[[1]]} and --{name} are exclusive options")
  }
  if (has_option(command, "nodes") && kinds != "mutants") abort_usage("--nodes needs --mutants")
  for (name in given(c("tables", "report"))) {
    if (!has_option(command, "output")) abort_usage("--{name} needs the output option (-o)")
  }
}

# Each table that a screen can write, with its entry of `collect`.
screen_tables <- function() {
  list(
    final_nodes = list(get = final_nodes, needs = "final"),
    final_states = list(get = final_states, needs = "final"),
    fixed_points = list(get = fixed_points, needs = "fixed"),
    node_probs = list(get = node_probs, needs = "nodes"),
    state_probs = list(get = state_probs, needs = "states")
  )
}

# Gives the lines of the scores if there is no -o.
screen_command <- function(command, model) {
  conditions <- command_conditions(command, model)
  phenotypes <- unname(option_values(command, "phenotype"))
  model <- with_phenotype_outputs(model, phenotypes)
  if (length(model_outputs(model)) == 0) abort_usage("the model has no outputs: give --phenotype")
  control <- last_option(command, "control")
  measure <- command_measure(model, conditions, control)
  asked <- check_choice(listed_option(command, "tables"), names(screen_tables()), TRUE, "--tables")
  tables <- screen_tables()[union("final_nodes", asked)]
  has_report <- has_option(command, "report")
  if (has_report) check_report_needs(phenotypes)
  endings <- c(paste0(c("scores", names(tables)), ".csv"), if (has_report) "report.html")
  files <- if (has_option(command, "output")) screen_files(command, endings)

  job <- command_engine(command, model)
  screen <- maboss_screen(
    model, conditions, seed = job$seed, backend = job$backend, threads = job$threads,
    collect = unique(vapply(tables, `[[`, "", "needs"))
  )
  for (note in moving_note(screen)) inform("moving", "{note}")
  report_run(command, screen, has_report)
  if (length(phenotypes) == 0) phenotypes <- NULL
  scored <- if (is.null(phenotypes)) model_outputs(model) else phenotypes
  scores <- csv_bytes(phenotype_scores(screen, scored, measure, control), has_mark = FALSE)
  if (is.null(files)) return(rawToChar(scores[-length(scores)]))
  contents <- c(
    list(scores), lapply(tables, function(table) csv_bytes(table$get(screen), has_mark = FALSE)),
    if (has_report) list(report_bytes(screen, phenotypes, control))
  )
  write_atomically(files$paths, function(paths) Map(writeBin, contents, paths), files$stale)
  NULL
}

listed_option <- function(command, name) {
  trimws(unlist(strsplit(option_values(command, name), ",", fixed = TRUE), use.names = FALSE))
}

command_conditions <- function(command, model) {
  if (has_option(command, "conditions")) {
    return(read_conditions_file(model, last_option(command, "conditions")))
  }
  order <- check_number(number_option(command, "mutants", 1), whole = TRUE, arg = "--mutants")
  mutant_conditions(model, if (has_option(command, "nodes")) listed_option(command, "nodes"), order)
}

read_conditions_file <- function(model, path) {
  fixed <- c("condition", "off", "on")
  tidy <- function(names) ifelse(bare_word(names) %in% fixed, bare_word(names), names)
  is_header <- function(cells) {
    cells <- gsub('^"|"$', "", as_text(cells))
    # A cell with a separator in it comes from splitting the line at another one.
    any(tidy(cells) %in% fixed | (!is.na(edit_suffix(cells)) & !grepl("[\t;,|]", cells)))
  }
  header <- '"condition", "off", "on" or a column such as "NODE.dose"'
  table <- read_table_file(check_file(path, "--conditions"), is_header, header)
  names(table) <- tidy(names(table))
  rows <- which(rowSums(as.matrix(table) != "") > 0)
  if (length(rows) == 0) abort_import(path, "it has no rows below its header.")
  if (is.null(table[["condition"]])) { # then the wild type is a blank row, and the first will do
    blanks <- setdiff(seq(attr(table, "header_row") + 1, max(rows)), rows)
    rows <- sort(c(rows, utils::head(blanks, 1)))
  }
  table <- with_typed_cells(model, table)
  # Checked with every row in its place, so that an error names the row that the user sees.
  numbered <- replace(table, "condition", list(paste("row", seq_len(nrow(table)))))
  is_labelled <- which(table[["condition"]] != "")
  numbered$condition[is_labelled] <- table[["condition"]][is_labelled]
  suppressWarnings(read_conditions(model, numbered, "--conditions", starts_differ = TRUE))
  table[rows, , drop = FALSE]
}

# The model with the nodes of `phenotypes` among its outputs.
with_phenotype_outputs <- function(model, phenotypes) {
  if (length(phenotypes) == 0) return(model)
  texts <- check_phenotypes(phenotypes, "--phenotype")
  outputs <- model_outputs(model)
  hidden <- setdiff(phenotype_nodes(model, texts), outputs)
  if (length(hidden) == 0) return(model)
  if (reads_outputs(model, texts)) {
    abort("node", c(
      "States are made of outputs, but {.val {hidden}} {?is/are} internal.",
      "Write the states as expressions."
    ))
  }
  set_outputs(model, c(outputs, hidden))
}

# Finds a missing control before the screen is simulated.
command_measure <- function(model, conditions, control) {
  source <- suppressWarnings(read_conditions(model, conditions, "--conditions"))
  measure <- default_measure(source, control)
  if (measure != "prob") control_rows(source, control)
  measure
}

# The `paths` to write, and the `stale` files of an earlier screen that would pass for this one's.
screen_files <- function(command, endings) {
  prefix <- paste0(last_option(command, "output"), "_")
  paths <- paste0(prefix, endings)
  check_output_prefix(last_option(command, "output"), paste0("_", endings))
  others <- setdiff(c(paste0(names(screen_tables()), ".csv"), "report.html"), endings)
  others <- Filter(function(path) utils::file_test("-f", path), paste0(prefix, others))
  stale <- Filter(function(path) {
    begins_as(path, '"condition",|<!DOCTYPE html>.*name="generator" content="mabossgpu')
  }, others)
  input <- last_option(command, "conditions", character())
  if (any(normalizePath(input) %in% normalizePath(c(paths, stale), mustWork = FALSE))) {
    abort("file", "{.file {input}} has the name of a result. Choose another prefix.", path = input)
  }
  list(paths = paths, stale = stale)
}
