# PopMaBoSS's command line: `mabossgpu --population`.

# Gives the lines to print, if any.
population_command <- function(command, action) {
  lacking <- c("final", "ensemble", "conditions", "mutants", "generate-bnd-file", "export-sbml")
  given <- lacking[has_option(command, lacking)]
  if (length(given) > 0) abort_usage("PopMaBoSS has no option --{given[[1]]}")
  if (action == "print") abort_usage("the output option (-o) is not set")
  if (action == "generate-config-template") {
    return(population_config_lines(command_template(command)))
  }
  sources <- c(cfg_sources(command$files[-1]), config_sources(command))
  model <- command_model(command, command$files[[1]], sources)
  switch(action,
    output = simulate_population_command(command, model),
    "dump-config" = population_config_lines(model),
    "generate-logical-expressions" = population_rule_lines(model)
  )
}

simulate_population_command <- function(command, model) {
  prefix <- last_option(command, "output")
  job <- command_job(command, model)
  facts <- model_facts(model)
  # As in PopMaBoSS, a custom output stands in for the table of populations.
  names_populations <- !isTRUE(facts$population$has_output) || facts$config$display_traj
  collect <- c(
    "states", "sizes", if (names_populations) "populations",
    if (facts$config$display_traj) "trajectories"
  )
  stale_population_files(prefix, character())
  result <- popmaboss_run(
    model, seed = job$seed, collect = collect, backend = job$backend, threads = job$threads,
    max_cells = number_option(command, "max-cells", 1, formals(popmaboss_run)$max_cells)
  )
  report_run(command, result, has_report = TRUE)
  write_results(result, prefix, job$style$format, job$style$hexfloat)
  NULL
}

# A model of single cells leaves out the settings of a population that are at their defaults.
population_config_lines <- function(model) {
  lines <- model_lines(model, "values")
  facts <- model_facts(model)
  if (!is.null(facts$population)) return(lines)
  settings <- unlist(facts$config[c("init_pop", "pop_base")])
  settings <- settings[!names(settings) %in% sub(" = .*", "", lines)]
  c(lines, sprintf("%s = %.15g;", names(settings), settings))
}

# A rule that counts cells is no Boolean function of the nodes, so those are given as written.
population_rule_lines <- function(model) {
  if (is.null(model_facts(model)$population)) return(paste(model$nodes, ":", logical_rules(model)))
  rules <- matrix(model_lines(model, "rules"), nrow = 3)
  flips <- sprintf("(!%1$s & (%2$s)) | (%1$s & !(%3$s))", model$nodes, rules[1, ], rules[2, ])
  paste(model$nodes, ":", mapply(gsub, "@logic\\b", paste0("(", rules[3, ], ")"), flips))
}
