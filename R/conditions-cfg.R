#' Make conditions from a configuration file for each patient
#'
#' Published cohorts often come as one network and a `.cfg` file for each patient or cell line. This
#' turns those files into a table of [conditions], so that they can be screened together, or crossed
#' with drugs by [cross_conditions()].
#'
#' A whole configuration, which sets `max_time` and every variable of the network, takes the place
#' of the model's own `.cfg` files. So its row is the process of `read_maboss(bnd, path)`, and owes
#' nothing to another patient. Any other file is a list of changes, and is read on top of the model.
#' Either way, what a `set_` function changed wins over the file.
#'
#' A table holds the values of variables, and the initial states of independent nodes. A file is
#' refused if it changes anything else: a joint initial state, a schedule, the outputs, a `refstate`
#' or `in_graph`, the setting `max_time`, `time_tick`, `discrete_time` or `sample_count`, or a
#' [population's][popmaboss_run] founders, `pop_base` or custom output. To give all patients the
#' same, set it in the model, as with [set_config()] or [set_outputs()]. Other settings, such as the
#' seed and the number of threads, are ignored.
#'
#' @param model A model, as from [read_maboss()] with the cohort's general `.cfg` file or any
#'   patient's.
#' @param paths The paths of the files. Their names, if they have any, are the labels. By default a
#'   label is the file's name without its extension or, if files share a name, that of its folder.
#' @return A table of conditions with a row for each file, and the columns `NAME.value` and
#'   `NODE.istate` in which any file differs from the model.
#' @family conditions
#' @export
#' @examples
#' model <- maboss_model("node A { rate_up = $u_A; rate_down = 1; } B: A;", "$u_A = 1;")
#' paths <- file.path(tempdir(), c("P1.cfg", "P2.cfg"))
#' writeLines("$u_A = 0.1; [A].istate = 0.2 [1], 0.8 [0];", paths[[1]])
#' writeLines("$u_A = 10; B.istate = 1;", paths[[2]])
#' cfg_conditions(model, paths)
cfg_conditions <- function(model, paths) {
  check_model(model)
  labels <- cfg_labels(paths)
  paths <- as.character(paths)
  own <- model_facts(model)
  files <- lapply(paths, function(path) {
    facts <- cfg_facts(with_patient_cfg(model, path))
    check_cfg_settings(facts, own, path)
    facts
  })
  values <- cfg_variables(model, own, files)
  starts <- cfg_initial_states(values$facts, files)
  for (i in seq_along(files)) {
    variant <- edit_numbers(model, "variables", matrix_row(values$cells, i))
    probs <- matrix_row(starts, i)
    probs <- probs[!is.na(probs)]
    variant <- edit_numbers(leave_groups(variant, names(probs)), "initial", probs)
    check_cfg_row(files[[i]], cfg_facts(variant), paths[[i]])
  }
  list2DF(c(
    list(condition = labels), suffixed_columns(values$cells, "value"),
    suffixed_columns(starts, "istate")
  ))
}

# With a population's `statements` of each kind, evaluated.
cfg_facts <- function(model) {
  facts <- model_facts(model)
  lines <- if (!is.null(facts$population)) model_lines(model, "values")
  facts$statements <- list(
    pop_istate = grep("].pop_istate = ", lines, fixed = TRUE, value = TRUE),
    custom_pop_output = grep("^custom_pop_output = ", lines, value = TRUE)
  )
  facts
}

cfg_labels <- function(paths) {
  files <- check_once(check_strings(paths))
  if (length(files) == 0) abort("argument", "{.arg paths} must have at least one file.")
  labels <- tools::file_path_sans_ext(basename(files))
  if (anyDuplicated(labels)) labels <- basename(dirname(normalizePath(files, mustWork = FALSE)))
  given <- as_text(names(paths))
  labels[which(!is.na(given))] <- given[!is.na(given)]
  repeated <- labels[duplicated(labels)]
  if (length(repeated) > 0) {
    abort("argument", c(
      "{.file {files[labels == repeated[[1]]]}} would share the label {.val {repeated[[1]]}}.",
      "Give each of {.arg paths} a name of its own."
    ))
  }
  labels
}

with_patient_cfg <- function(model, path) {
  file <- list(file_source("cfg", path, "paths"))
  # Such a patient would silently be the model, which may be another patient.
  if (length(grepRaw("[^[:space:]]", file[[1]]$bytes)) == 0) {
    abort("file", "{.file {path}} is empty. Write it again, or leave it out.", path = path)
  }
  # The configuration that a translation from another format adds is part of the network.
  is_users <- function(source) source$language == "cfg" && !isTRUE(source$is_default)
  network <- replace(model, "sources", list(Filter(Negate(is_users), model$sources)))
  add_sources(if (is_whole_cfg(network, file)) network else model, file, check_settings = FALSE)
}

is_whole_cfg <- function(network, file) {
  unset <- 1e-300
  marker <- new_source("cfg", "<cfg>", paste0("max_time = ", unset, ";"))
  network$sources <- c(network$sources, list(marker), file)
  network$edits$config <- NULL
  # A variable without a value is an error. Any other comes up again when the file is read on top.
  tryCatch(model_facts(network)$config$max_time != unset, mabossgpu_error = function(error) FALSE)
}

matrix_row <- function(cells, row) {
  structure(cells[row, ], names = as.character(colnames(cells)))
}

# A matrix with a row for each of `facts`, which `values_of()` gives for the `columns`.
facts_matrix <- function(facts, columns, values_of) {
  values <- unlist(lapply(facts, values_of))
  matrix(values, length(facts), length(columns), byrow = TRUE, dimnames = list(NULL, columns))
}

# The `cells` of the columns of variables, and the `facts` of the model under each row of them. A
# column also changes the variables that are computed from it, so those may need columns too.
cfg_variables <- function(model, own, files) {
  used <- own$variables$variable[own$variables$used]
  values_of <- function(facts) facts$variables$value[match(used, facts$variables$variable)]
  wanted <- facts_matrix(files, used, values_of)
  facts <- rep(list(own), length(files))
  is_column <- logical(length(used))
  repeat {
    differs <- colSums(wanted != facts_matrix(facts, used, values_of), na.rm = TRUE) > 0
    cells <- wanted[, is_column | differs, drop = FALSE]
    if (all(is_column[differs])) return(list(cells = cells, facts = facts))
    is_column <- is_column | differs
    facts <- lapply(seq_along(files), function(i) {
      model_facts(edit_numbers(model, "variables", matrix_row(cells, i)))
    })
  }
}

# The cells of the columns of initial states that turn each of `facts` into that of `files`. They
# are NA where a file has a joint state or a pop_istate, which only the model can hold.
cfg_initial_states <- function(facts, files) {
  nodes <- files[[1]]$nodes$node
  independent_probs <- function(facts) {
    if (isTRUE(facts$population$last_pop_istate > 0)) return(rep(NA_real_, length(nodes)))
    replace(facts$nodes$initial, nodes %in% unlist(lapply(joint_states(facts), `[[`, "nodes")), NA)
  }
  wanted <- facts_matrix(files, nodes, independent_probs)
  now <- facts_matrix(facts, nodes, independent_probs)
  wanted[, colSums(!is.na(wanted) & (is.na(now) | wanted != now)) > 0, drop = FALSE]
}

# The joint initial states whose nodes are not independent, in a form that can be compared: their
# `nodes`, and `probs` named by state.
joint_states <- function(facts) {
  all <- facts$nodes
  groups <- lapply(unique(all$group[!is.na(all$group)]), function(number) {
    table <- group_table(facts$groups[[number]], number, all)
    weights <- table[[ncol(table)]]
    states <- table[weights > 0, -ncol(table), drop = FALSE]
    states <- states[order(match(names(states), all$node))]
    keys <- do.call(paste0, unname(states + 0))
    probs <- rowsum(weights[weights > 0] / sum(weights), keys)[, 1]
    marginals <- Map(function(on, prob) ifelse(on, prob, 1 - prob), states,
                     all$initial[match(names(states), all$node)])
    is_independent <- is_same(unname(probs[keys]), Reduce(`*`, marginals))
    if (!is_independent) list(nodes = names(states), probs = probs)
  })
  Filter(length, groups)
}

# Weights are divided by their sum, so the same probability may be rounded in two ways.
is_same <- function(a, b) {
  isTRUE(all.equal(a, b, tolerance = 1e-12, scale = 1))
}

check_cfg_settings <- function(facts, own, path, also = NULL) {
  for (name in c("max_time", "time_tick", "discrete_time", "sample_count", also)) {
    if (facts$config[[name]] == own$config[[name]]) next
    difference <- sprintf("%s is %s, not %s", name, facts$config[[name]], own$config[[name]])
    abort_cfg(path, difference, "set_config")
  }
}

# `row` has the facts of the model under the file's row of the table.
check_cfg_row <- function(facts, row, path) {
  for (name in names(which(!mapply(identical, facts$statements, row$statements)))) {
    abort("conditions", c(
      "{.file {path}} differs from the model in a way that a table can't hold: its {name}.",
      "Write it once, with variables that the files set. Or simulate this one apart."
    ), path = path)
  }
  check_cfg_settings(facts, row, path, c("init_pop", "pop_base"))
  refuse <- function(nodes, what, remedy) {
    if (length(nodes) > 0) abort_cfg(path, paste(what, "of", abridge(nodes), "differs"), remedy)
  }
  nodes <- facts$nodes$node
  differing <- function(flag) nodes[!mapply(identical, facts$nodes[[flag]], row$nodes[[flag]])]
  refuse(differing("output"), "is_internal", "set_outputs")
  refuse(differing("refstate"), "the refstate", "set_refstate")
  refuse(differing("in_graph"), "in_graph", "set_graph_nodes")

  unshared <- function(first, second) {
    lacks <- function(items) function(item) !any(vapply(items, is_same, NA, item))
    both <- c(Filter(lacks(second), first), Filter(lacks(first), second))
    unique(unlist(lapply(both, `[[`, "nodes")))
  }
  refuse(unshared(joint_states(facts), joint_states(row)), "the joint initial state", "set_initial")
  refuse(nodes[abs(facts$nodes$initial - row$nodes$initial) > 1e-12], "the istate", "set_initial")
  refuse(unshared(node_schedules(facts), node_schedules(row)), "the schedule", "set_schedule")
}

node_schedules <- function(facts) {
  entries <- facts$schedule
  lapply(unique(entries$node), function(node) {
    list(nodes = node, entries = lapply(entries[c("time", "prob")], `[`, entries$node == node))
  })
}

abort_cfg <- function(path, difference, remedy) {
  abort("conditions", c(
    "{.file {path}} differs from the model in a way that a table can't hold: {difference}.",
    "To give all files the same, use {.fn {remedy}} on the model. Or simulate this one apart."
  ), path = path)
}
