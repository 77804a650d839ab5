# maboss_population() for a table of conditions. Format 1 is a list of a screen's `conditions` and
# `edits`, and `members`: each condition's own population.

population_screen_format <- 1L

# `simulate(model)` gives one population. Its formulas read the variables `also_used`.
screen_populations <- function(model, conditions, simulate, also_used) {
  read <- suppressWarnings(read_conditions(model, conditions), "mabossgpu_warning_variable")
  warn_idle_columns(model, setdiff(names(read$edits$value), also_used), read$rules)
  study <- list(model = model, edits = read$edits)
  cli::cli_progress_bar("Simulating conditions", total = read$edits$count)
  frame <- environment()
  members <- lapply(seq_len(read$edits$count), function(row) {
    own <- with_rate_factors(condition_model(study, row), condition_factors(study, row))
    member <- with_error_prefix(sprintf("In row %d of the conditions: ", row), simulate(own))
    suspendInterrupts(cli::cli_progress_update(.envir = frame))
    member
  })
  structure(class = "mabossgpu_populations", list(
    format = population_screen_format, conditions = read$labels, edits = read$edits,
    members = members
  ))
}

# `factors` are named NODE.up or NODE.down.
with_rate_factors <- function(model, factors) {
  if (length(factors) == 0) return(model)
  directions <- match(edit_suffix(names(factors)), factor_suffixes)
  nodes <- edit_target(names(factors))
  rates <- matrix(model_lines(model, "rules"), 3)[cbind(directions, match(nodes, model$nodes))]
  texts <- ifelse(factors == 0, "0", sprintf("(%s) * %s", rates, vapply(factors, number_text, "")))
  with_rule_texts(model, structure(texts, names = nodes), c("rate_up", "rate_down")[directions])
}

is_population_screen <- function(x) {
  inherits(x, "mabossgpu_populations")
}

population_members <- function(x) {
  check_format(x[["format"]], population_screen_format, "population")
  x$members
}

# The tables `read(member)` of the conditions numbered `rows`, as one.
member_tables <- function(x, read, rows = seq_along(x$members)) {
  tables <- lapply(population_members(x)[rows], read)
  result_frame(x, rep(rows, vapply(tables, nrow, 0L)), as.list(do.call(rbind, tables)))
}

#' @export
print.mabossgpu_populations <- function(x, ...) {
  first <- population_members(x)[[1]]
  title <- paste("UPMaBoSS populations under", counted(condition_count(x), "condition"))
  print_sections(c(title, population_heading(first)[[2]]), final_size_lines(x))
  invisible(x)
}
