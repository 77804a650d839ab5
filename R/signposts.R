# Slips that newcomers make, answered with the call that does what they meant. A hint is a line of
# cli markup, or NULL.

setting_hint <- function(model, name) {
  if (name %in% c("off", "on")) return("To mutate nodes, use {.fn set_mutations}.")
  if (name == "generator") return("For the Mersenne Twister, set {.code use_mtrandgen = TRUE}.")
  if (name == "outputs") return("To choose outputs, use {.fn set_outputs}.")
  if (name %in% tolower(model$nodes)) {
    return("It is a node: see {.fn set_initial}, {.fn set_mutations} and {.fn set_doses}.")
  }
  if (sub("^[$]", "", name) %in% tolower(model$variables)) {
    return("It is a variable: use {.fn set_variables}.")
  }
  arguments <- setdiff(names(formals(maboss_screen)), "...")
  if (name %in% arguments) {
    return(paste0("Not every simulation takes {.arg ", name, "}; {.fn maboss_screen} does."))
  }
  argument <- nearest_name(name, arguments)
  if (!is.na(argument)) return(paste0("A simulation has the argument {.arg ", argument, "}."))
  "The main ones are sample_count, max_time and time_tick; {.fn model_config} lists them all."
}

node_hint <- function(name) {
  if (grepl(",", name, fixed = TRUE, useBytes = TRUE)) {
    'Give several names as a vector, as in {.code c("A", "B")}.'
  } else if (name %in% c("ON", "OFF", "on", "off")) {
    'Name the argument, as in {.code set_mutations(model, off = "A")}.'
  }
}

# For a `value` that the argument `arg` can't take.
argument_hint <- function(arg, value) {
  hints <- c(
    mabossgpu_dose_grid = dose_grid_hint, mabossgpu_graph = graph_hint,
    mabossgpu_ode = solution_hint, mabossgpu_sensitivity = analysis_hint,
    mabossgpu_popmaboss = popmaboss_hint, mabossgpu_populations = populations_hint
  )
  if (class(value)[[1]] %in% names(hints)) return(hints[[class(value)[[1]]]])
  if (inherits(value, "mabossgpu_model") && arg %in% c("x", "start")) {
    simulator <- if (is.null(model_facts(value)$population)) "maboss_run" else "popmaboss_run"
    return(paste0("Simulate it first, with {.fn ", simulator, "}."))
  }
  if (arg == "graph") return("Build one from a model, with {.fn state_graph}.")
  if (arg == "cfg") return(cfg_hint(value))
  if (arg == "conditions" && is.character(value)) {
    "{.fn mutant_conditions} makes one from the names of nodes; see also ?conditions."
  }
}

cfg_hint <- function(value) {
  if (is.data.frame(value)) {
    "For a table of conditions, use {.code maboss_screen(model, conditions)}."
  } else if (is.numeric(value)) {
    "Settings go by name, as in {.code sample_count = 1000}."
  }
}

graph_hint <- paste(
  "Ask a state graph with {.fn attractors}, {.fn reachable} or {.fn likeliest_path}.",
  "For probabilities in time, give the model to {.fn maboss_exact}."
)

dose_grid_hint <- "Read a dose grid with {.fn phenotype_scores} or {.fn synergy_scores}."
population_hint <- paste(
  "Read it with {.fn population_sizes}, {.fn node_probs} or {.fn state_probs}, and continue it",
  "with {.fn maboss_population}."
)
populations_hint <- paste(
  "Read populations with {.fn population_sizes}, {.fn population_scores}, {.fn node_probs} or",
  "{.fn state_probs}."
)
popmaboss_hint <- sub("state_probs", "cell_counts", populations_hint, fixed = TRUE)
solution_hint <- "Read a continuous solution with {.fn node_levels}."
analysis_hint <- "Read such an analysis with {.fn sensitivity_bands} or {.fn sensitivity_ranking}."

#' @export
plot.mabossgpu_dose_grid <- function(x, ...) {
  abort("argument", c(dose_grid_hint, "Then plot the scores."))
}
