# A model is the texts it was read from and the edits made since. The C core builds it anew for
# each use, so it holds no pointer. Format 1 is a list of:
#
#   sources    new_source() values, in reading order; the network is the first
#   repeats    what a second definition of a node does: "refuse", "override" or "augment"
#   edits      applied after all sources; any may be absent
#     variables, config, internal, refstate, in_graph, initial, held, doses: named numbers
#     groups, schedules: lists of `nodes` and `rows`, a matrix with a column for each entry, which
#       is a weight or a time, then a value for each node
#   nodes, variables   the names, so that an edit can be checked without parsing
#   original_names     NULL, or a data frame that maps another format's `name` to a `node`, which is
#     on from that `level` up, and may have a `label` for display
#   netflux    only from read_netflux(): `tau` and `ymax` by node; `ids`, `weights` (the names of
#     variables), `n` and `k` by reaction; and the `reactions` as solve_ode() takes them

model_format <- 1L

# `vars` lock variables, as MaBoSS's -v does. With `check_settings = FALSE`, the settings' ranges
# are left for the run to check, since the caller may yet replace them.
new_model <- function(sources, vars = NULL, repeats = "refuse",
                      original_names = NULL, check_settings = TRUE) {
  model <- structure(
    list(
      format = model_format, sources = list(), repeats = repeats,
      edits = structure(list(), names = character()),
      nodes = character(), variables = character(), original_names = original_names
    ),
    class = "mabossgpu_model"
  )
  add_sources(model, sources, check_settings, vars)
}

# `language` is "bnd", "bnet", "aeon", "booleannet", "cellcollective", "cfg", "option" (MaBoSS's -e)
# or "rule", which also needs the `node` and `attribute` that it replaces. `label` names the source
# in messages. `text` is lines or bytes. `is_default`, `is_strict` and `renames` are as in mbg_input
# (src/parser/syntax.h). A flag that is false is left out.
new_source <- function(language, label, text, ...) {
  list(language = language, label = enc2utf8(label), bytes = as_bytes(text), ...)
}

file_source <- function(language, path, arg = language) {
  bytes <- read_bytes(path, arg)
  new_source(language, path, bytes, is_strict = TRUE)
}

cfg_sources <- function(cfg) {
  lapply(check_strings(cfg), file_source, language = "cfg")
}

add_sources <- function(model, sources, check_settings = TRUE, vars = NULL) {
  if (length(sources) == 0 && is.null(vars)) return(model)
  locks <- variable_values(list(vars))
  added <- length(model$sources) + seq_along(sources)
  model$sources <- c(model$sources, sources)
  reload_model(edit_numbers(model, "variables", locks), added, check_settings)
}

# Validates a model and renews its names. Reports what is odd in `new_sources`.
reload_model <- function(model, new_sources = NULL, check_settings = FALSE) {
  facts <- model_facts(model, check_settings)
  model$nodes <- facts$nodes$node
  model$variables <- facts$variables$variable
  has_new_founders <- isTRUE(facts$population$last_pop_istate %in% new_sources)
  for (note in facts$notes) {
    # A later pop_istate makes an earlier file's istates idle.
    is_new <- note$source %in% new_sources || (note$kind == "idle_start" && has_new_founders)
    if (is_new) report_note(note, model$sources[[note$source]])
  }
  model
}

# All of a model's names and numbers, from one parse: `nodes`, `variables` and `schedule` (lists
# of columns), `config`, `groups` and `notes`. `population` is NULL for a model of single cells.
model_facts <- function(model, check_settings = FALSE) {
  .Call(C_model_facts, model, check_settings)
}

# An error that names what makes `model` that of a population, if anything does.
refuse_population <- function(model) {
  .Call(C_refuse_population, model)
}

model_outputs <- function(model) {
  model$nodes[model_facts(model)$nodes$output]
}

default_config <- function() {
  .Call(C_default_config)
}

check_model <- function(model, arg = deparse(substitute(model))) {
  expected <- "a model, as from read_maboss()"
  check_stored(model, "mabossgpu_model", model_format, "model", expected, arg)
  has_names <- is.character(model[["nodes"]]) && is.character(model[["variables"]])
  if (!has_names) abort("model", "The model is damaged. Read it again from its files.")
  .Call(C_check_model, model)
  invisible(model)
}

report_note <- function(note, source) {
  label <- source$label
  place <- "{label}:{note$line}: "
  others <- if (note$count > 1) "The same holds for {note$count - 1} more."
  spelling <- "A node is driven by {.code logic}, {.code rate_up} and {.code rate_down}."
  refuse <- function(cause, advice) {
    abort("attribute", c(paste0(place, cause), advice, others), file = label, line = note$line)
  }
  switch(note$kind,
    # Published models have these, and their published results are those of MaBoSS's reading.
    letter_case = warn("attribute", c(
      paste0(place, "as in MaBoSS, {.code {note$name}} does not drive its node."),
      "If it should, write {.code {tolower(note$name)}}.", others
    )),
    misspelt = refuse(
      "{.code {note$name}} would have no effect.", c(spelling, "Correct its name, or delete it.")
    ),
    quoted_rule = refuse(
      "{.code {note$name}} is in quotes, so it would have no effect.",
      "Remove the quotes or, if it is only a remark, call it {.code description}."
    ),
    unused = if (source$language == "rule") {
      abort("attribute", c(
        "{.code {label}} would have no effect: nothing uses {.code @{note$name}}.", spelling,
        "Give an auxiliary attribute in the same call as the rule that uses it."
      ))
    },
    fraction = warn("istate", c(
      paste0(place, "an istate between 0 and 1 means that {.code {note$name}} always starts on."),
      "For a probability, write {.code [{note$name}].istate = 0.7 [0], 0.3 [1];}.", others
    )),
    hidden_count = warn("population", c(
      paste0(place, "this line is a comment, although it begins with {.code #cell(}."),
      "To count cells, indent it, and end the line before with an operator.", others
    )),
    second_death = warn("population", c(
      paste0(place, "a later death block replaces this one."), "Add up their rates in one.", others
    )),
    idle_start = warn("population", c(
      paste0(place, "this has no effect, since a pop_istate gives the first cells."), others
    )),
    input = inform("inputs", c(
      "{label}: {note$count} name{?s} {?has/have} no rule, starting with {.code {note$name}}.",
      "Such a node is an input that keeps its initial value."
    ))
  )
}

# Whether a variable that was set has any effect is known only when the model is simulated: a later
# rule may use it, or a population's formulas, which then say so in `also_used`. Gives `model`.
warn_unused_edits <- function(model, also_used = NULL) {
  if (length(model$edits$variables) == 0) return(model)
  variables <- model_facts(model)$variables
  used <- c(variables$variable[variables$used], also_used)
  idle <- setdiff(names(model$edits$variables), used)
  if (length(idle) > 0) warn_idle_variables(idle, used)
  model
}

warn_idle_variables <- function(idle, used) {
  is_setting <- any(tolower(idle) %in% names(default_config()))
  warn("variable", c(
    "Nothing in the model uses the variable{?s} {.val {idle}}.",
    if (is_setting) "A setting is not a variable: change it with {.fn set_config} or in the .cfg.",
    suggest(idle, used)
  ))
}

# From list(...) to numbers named without their `$`.
variable_values <- function(values) {
  values <- named_numbers(named_values(values))
  names(values) <- check_once(sub("^[$]", "", names(values)))
  malformed <- names(values)[!is_identifier(names(values))]
  if (length(malformed) > 0) abort("variable", "{.val {malformed}} can't name a variable.")
  values
}

is_identifier <- function(names) {
  grepl("^[A-Za-z_][A-Za-z0-9_]*\\z", names, perl = TRUE, useBytes = TRUE)
}
