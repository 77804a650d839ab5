# The options of the command line: their table, their parser and their help.

# A row for each option. Its `name` is its long spelling; `value` is empty for a switch.
cli_options <- function() {
  rows <- matrix(byrow = TRUE, ncol = 4, c(
    "-c", "config", "FILE", "read a configuration file",
    "-e", "config-expr", "TEXT", "read configuration text; -c and -e apply in order",
    "-v", "config-vars", "A=1,B=2", "set variables, whatever the configuration says",
    "", "override", "", "a node's second definition replaces the first",
    "", "augment", "", "a node's second definition adds to the first",
    "", "use-sbml-names", "", "call SBML species by their names, not their ids",
    "-o", "output", "PREFIX", "simulate, and write files that start with PREFIX",
    "", "final", "", "compute only the final states",
    "", "format", "csv|json", "the format of the files",
    "", "hexfloat", "", "write numbers in hexadecimal, with all their bits",
    "", "backend", "auto|cpu|gpu", "where to simulate; the results are the same",
    "", "memory-limit", "BYTES", "the memory for tables of results (default 2e9)",
    "", "ensemble", "", "share sample_count among several networks",
    "", "save-individual", "", "also write each network's files, as PREFIX_model_N",
    "", "random-sampling", "", "let each trajectory draw its network",
    "", "ensemble-istates", "", "give each network its own -c or -e, in order",
    "", "conditions", "FILE", "screen the rows of a CSV, TSV or xlsx table",
    "", "mutants", "N", "screen all mutants of up to N nodes",
    "", "nodes", "A,B", "mutate only these nodes",
    "", "phenotype", "TEXT", "score this, and not each output; may be repeated",
    "", "control", "LABEL", "compare with this condition, and not the wild type",
    "", "tables", "A,B", "also write final_states, fixed_points, node_probs or state_probs",
    "", "report", "", "also write a screen's report, as HTML",
    "", "population", "", "act as PopMaBoSS: cells divide, die and count each other",
    "", "max-cells", "NUMBER", "stop if a population grows past this (default 1e6)",
    "", "check", "", "read the model, and report any error",
    "-d", "dump-config", "", "print the configuration in effect",
    "-t", "generate-config-template", "", "print a default configuration",
    "-g", "generate-bnd-file", "", "print the network",
    "-l", "generate-logical-expressions", "", "print each node's logical rule",
    "-x", "export-sbml", "FILE", "write the network as SBML-qual",
    "-q", "quiet", "", "print no warnings or notices",
    "", "verbose", "LEVEL", "from 1 up, report the device and the time taken",
    "-V", "version", "", "print the version",
    "-h", "help", "", "print this text"
  ))
  list(short = rows[, 1], name = rows[, 2], value = rows[, 3], help = rows[, 4])
}

unsupported_options <- c(
  "--single", "-s", "--sedml", "--load-user-functions", "--dont-shrink-logical-expressions"
)

# At most one of these says what to do.
cli_actions <- c(
  "output", "check", "dump-config", "generate-config-template", "generate-bnd-file",
  "generate-logical-expressions", "export-sbml"
)

cli_help <- function() {
  options <- cli_options()
  spellings <- paste0(sub("(.+)", "\\1, ", options$short), "--", options$name, " ", options$value)
  c(
    "Simulates a MaBoSS model with mabossgpu.", "",
    "Usage:",
    "  mabossgpu [options] NETWORK                 as MaBoSS",
    "  mabossgpu [options] --ensemble NETWORK...",
    "  mabossgpu [options] --conditions FILE NETWORK   a screen; without -o, prints its scores",
    "  mabossgpu [options] --mutants N NETWORK",
    "  mabossgpu [options] --population NETWORK    as PopMaBoSS",
    "  mabossgpu [options] NETWORK CONFIG          as MaBoSS.GPU; without -o, prints the results",
    "",
    "NETWORK is a .bnd or .bnet file, or any other that ?mabossgpu::read_model lists.", "",
    "Options:", paste0("  ", format(spellings), " ", options$help), "",
    "The settings seed_pseudorandom and thread_count give the seed and the number of CPU threads.",
    paste("Not supported:", toString(unsupported_options)),
    "The exit code is 0 on success, and 1 on any error."
  )
}

abort_usage <- function(message, .envir = parent.frame()) {
  abort("usage", c(message, "--help lists the options."), .envir = .envir)
}

# A command is a list of the `options` in order, as their values named by their long names, and the
# `files`.
parse_command <- function(args) {
  table <- cli_options()
  rows <- rep(seq_along(table$name), 2)
  spellings <- c(paste0("--", table$name), table$short)
  names <- character(length(args))
  is_file <- !startsWith(args, "-")
  for (i in which(!is_file)) {
    if (nzchar(names[[i]])) next # a value that begins with a dash
    row <- rows[match(sub("^-version$", "--version", args[[i]]), spellings)]
    if (is.na(row)) refuse_option(args[[i]], spellings)
    place <- i + nzchar(table$value[[row]])
    if (place > length(args)) abort_usage("missing value after option {args[[i]]}")
    names[[place]] <- table$name[[row]]
  }
  is_option <- nzchar(names)
  list(options = structure(args, names = names)[is_option], files = args[is_file & !is_option])
}

refuse_option <- function(option, spellings) {
  if (option %in% unsupported_options) abort_usage("mabossgpu does not support the option {option}")
  is_joined <- sub("=.*", "", option) %in% spellings
  abort_usage(c(
    "unknown option {option}",
    if (is_joined) "Put a space, not =, before a value." else suggest(option, spellings)
  ))
}

has_option <- function(command, names) {
  names %in% names(command$options)
}

option_values <- function(command, names) {
  command$options[names(command$options) %in% names]
}

last_option <- function(command, name, default = NULL) {
  values <- option_values(command, name)
  if (length(values) == 0) default else values[[length(values)]]
}

number_option <- function(command, name, min, default) {
  text <- last_option(command, name, default)
  value <- suppressWarnings(as.double(text))
  if (!isTRUE(is.finite(value) && value >= min)) {
    abort_usage("--{name} must be a number of at least {min}, not {.val {text}}")
  }
  value
}

choice_option <- function(command, name, choices) {
  check_choice(tolower(last_option(command, name, choices[[1]])), choices, arg = paste0("--", name))
}

# Refuses options that don't go together, and gives one of `cli_actions`, "screen" or "print".
command_action <- function(command) {
  given <- function(names) names[has_option(command, names)]
  refuse_pair <- function(first, second) {
    if (length(first) > 0 && length(second) > 0) {
      abort_usage("--{first[[1]]} and --{second[[1]]} are exclusive options")
    }
  }
  check_screen_options(command)
  actions <- given(cli_actions)
  refuse_pair(actions, actions[-1])
  refuse_pair(given("override"), given("augment"))
  refuse_pair(given("generate-config-template"), given(c("config", "config-expr", "config-vars")))
  refuse_pair(given("ensemble"), setdiff(actions, c("output", "check")))
  is_ensemble <- has_option(command, "ensemble")
  needs <- c(
    `save-individual` = "ensemble", `random-sampling` = "ensemble", `ensemble-istates` = "ensemble",
    `max-cells` = "population"
  )
  for (name in given(names(needs))) {
    if (!has_option(command, needs[[name]])) abort_usage("--{name} needs --{needs[[name]]}")
  }
  check_file_count(command$files, if (is_ensemble) Inf else 2)
  actions <- c("screen"[is_screen_command(command)], actions)
  if (length(actions) > 0) return(actions[[1]])
  if (is_ensemble || length(command$files) == 1) abort_usage("the output option (-o) is not set")
  "print"
}

check_file_count <- function(files, most) {
  if (length(files) == 0) abort_usage("the network file is missing")
  if (length(files) > most || (most == 2 && any(is_network_file(files[-1])))) {
    abort_usage("too many files: {.file {files}}. Several networks need --ensemble.")
  }
}
