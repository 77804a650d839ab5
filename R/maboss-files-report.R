# The files of a result that are for people: _traj.txt and _run.txt.

# The release of MaBoSS whose files and command line these are.
maboss_version <- function(is_population = FALSE) {
  sprintf("%s [networks up to %.0f nodes]", if (is_population) "0.0.1" else "2.6.6", max_nodes)
}

own_version <- function() {
  paste("mabossgpu", getNamespaceVersion("mabossgpu"))
}

trajectory_lines <- function(sheet, style) {
  stays <- sheet$stays
  heads <- sprintf("\nTrajectory #%d\n istate\t%s\n", stays$trajectory, stays$state)
  heads[duplicated(stays$trajectory)] <- ""
  entropy <- round(stays$TH, 5) # the engine computes it in single precision
  sprintf("%s%.10g\t%s\t%.10g", heads, stays$time + stays$duration, stays$state, entropy)
}

report_writer <- function(x) {
  function(sheet, style) {
    model <- condition_model(x, sheet$condition)
    has_network <- has_one_network(x)
    run <- c(report_settings(x, model), report_condition(x, sheet$condition, model, has_network))
    c(
      "", report_section("--- Run ---", run),
      report_section("- Network -", if (has_network) network_in_node_order(bare_model(x, model))),
      report_section(" Variables ", if (has_network) variable_lines(model))
    )
  }
}

# A result read from files has no rules, and an ensemble keeps only those of its first member.
has_one_network <- function(x) {
  is_members <- !is.null(x$conditions) && is.null(x[["edits"]])
  !is_from_files(x) && !inherits(x, "mabossgpu_ensemble") && !is_members
}

# The model that a run, or the condition numbered `row` of a screen, simulated.
condition_model <- function(x, row) {
  model <- x$model
  if (is.null(x[["edits"]])) return(model)
  edits <- slice_edits(x$edits, row)
  held <- structure(as.double(edits$held_on), names = model$nodes[edits$held_node])
  leave_groups(model, names(given_cells(edits$istate))) |>
    edit_numbers("held", held) |>
    edit_numbers("variables", given_cells(edits$value)) |>
    edit_numbers("initial", given_cells(edits$istate)) |>
    edit_numbers("doses", given_cells(edits$dose)) |>
    with_rule_texts(given_cells(edits$logic))
}

# From columns of one cell to a named vector without NA.
given_cells <- function(columns) {
  Filter(Negate(is.na), c(double(), unlist(columns)))
}

condition_factors <- function(x, row) {
  if (is.null(x[["edits"]])) return(NULL)
  edits <- slice_edits(x$edits, row)
  unlist(lapply(factor_suffixes, function(suffix) {
    factors <- given_cells(edits[[suffix]])
    structure(factors, names = sprintf("%s.%s", names(factors), suffix))
  }))
}

# The model without its doses, which the report lists apart. In a result of mabossgpu 0.1.0, a
# mutation did not hold the other levels of a multi-valued component.
bare_model <- function(x, model) {
  model$edits$doses <- NULL
  if (is.null(x[["semantics"]]) && !is_popmaboss(x)) model$original_names <- NULL
  model
}

variable_lines <- function(model) {
  variables <- model_facts(model)$variables
  rows <- order(variables$variable, method = "radix")
  sprintf("$%s = %.15g;", variables$variable[rows], variables$value[rows])
}

# What MaBoSS's report has no field for.
report_condition <- function(x, row, model, has_network) {
  listed <- function(label, values) {
    pairs <- sprintf("%s = %.15g", names(values), values)
    if (length(pairs) > 0) paste0(label, ": ", toString(pairs))
  }
  lines <- c(
    sprintf("Condition: %s", encodeString(as.character(x$conditions$condition[row]), quote = '"')),
    if (inherits(x, "mabossgpu_ensemble")) paste("Ensemble Members:", length(x$members$labels)),
    if (has_network) {
      c(
        listed("Mutations", model$edits$held), listed("Doses", model$edits$doses),
        listed("Initial Probabilities", model$edits$initial),
        listed("Factors On Rates", condition_factors(x, row))
      )
    },
    if (x$layout$elapsed > 0) sprintf("Continued From Time: %.15g", x$layout$elapsed),
    if (!is_popmaboss(x)) {
      sprintf("Note: %s", outdated_note(list(model = model, semantics = x[["semantics"]])))
    }
  )
  if (length(lines) > 0) c(enc2utf8(lines), "")
}

network_in_node_order <- function(model) {
  lines <- c(model_lines(model, "bnd"), "")
  defined <- match(lines, paste("node", model$nodes, "{"))
  defined[lines %in% c("division {", "death {")] <- length(model$nodes) + 1L
  owner <- c(0L, defined[!is.na(defined)])[cumsum(!is.na(defined)) + 1]
  utils::head(lines[order(owner)], -1)
}

report_section <- function(title, lines) {
  dashes <- strrep("-", 47)
  c(paste0(dashes, title, dashes), lines, strrep("-", 2 * nchar(dashes) + nchar(title)), "")
}

# The time and the flips of a screen are those of all its conditions, so they are left out.
report_settings <- function(x, model) {
  layout <- x$layout
  info <- run_info(x)
  algorithms <- c(philox = "philox4x32-10", mt = "tinymt32")[info$generator]
  config <- model_config(model)
  is_run <- is.null(x$conditions)
  field <- function(label, format, value) {
    if (length(value) == 1 && !is.na(value)) sprintf(paste0(label, ": ", format), value)
  }
  c(
    paste("MaBoSS version:", maboss_version(is_popmaboss(x))),
    paste("Written by:", own_version()), "",
    field("Device", "%s", info$device),
    field("Core elapsed runtime", "%.3f secs", if (is_run) sum(info$seconds)), "",
    field("Time Tick", "%.15g", layout$time_tick),
    field("Max Time", "%.15g", layout$max_time),
    field("Sample Count", "%.0f", if (!is_exact(x)) layout$sample_count),
    field("StatDist Trajectory Count", "%.0f", config$statdist_traj_count),
    field(
      "StatDist Similarity Cache Maximum Size", "%.0f", config$statdist_similarity_cache_max_size
    ),
    field("Discrete Time", "%s", layout$discrete_time),
    field("Random Generator", "%s", if (!anyNA(algorithms)) toString(algorithms)),
    field("Seed Pseudo Random", "%.0f", info$seed),
    field("Output nodes", "%s", paste0(x$model$nodes[layout$is_output], " ", collapse = "")),
    field(if (is_popmaboss(x)) "Event Count" else "Flip Count", "%.0f", if (is_run) info$steps), ""
  )
}
