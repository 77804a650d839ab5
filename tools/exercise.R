# Calls every native entry point, with errors and an interrupt, for valgrind to watch. With
# "torture", it does so again while R collects garbage at each allocation, and compares the values.
# Usage, with the package installed: Rscript tools/exercise.R [torture]

library(mabossgpu)
package <- asNamespace("mabossgpu")

model_of <- function(rate = "$k") {
  maboss_model(
    sprintf("node A { rate_up = %s; rate_down = B + 0.5; } B: A & !C; C: B;", rate),
    c(
      "$k = 2; max_time = 2; sample_count = 70; A.refstate = 1; A.in_graph = 1;",
      "[A, B].istate = 1 [0, 1], 2 [1, 0]; C.schedule = 1: 0.5;"
    )
  )
}

refusal <- function(code) {
  tryCatch({
    code
    stop("This call should have been refused.")
  }, mabossgpu_error = conditionMessage)
}

exercise_models <- function(model) {
  list(
    model_nodes(model), model_edges(model), package$model_expressions(model),
    package$logical_rules(model), package$model_lines(model, "unit"),
    package$model_text(model, "bnd"), package$default_config(), set_config(model, time_tick = 1),
    package$template_model(model$sources[[1]]), kernel_source(model), maboss_backends(),
    package$renamed_source(package$new_source("bnet", "a", "NF-kB, !IL-6")),
    refusal(model_of("(1")), refusal(model_of("$unknown")),
    refusal(set_config(model, max_time = -1))
  )
}

exercise_runs <- function(model) {
  ring <- maboss_model("A: !C; B: A; C: B;", "max_time = 2; sample_count = 70;")
  collect <- c("states", "entropy", "final", "fixed", "end_states", "hamming", "graph", "statdist")
  events <- c(a = "A", both = "B & !C")
  first <- maboss_run(model, collect = c(collect, "nodes"), seed = 1, threads = 2)
  conditions <- data.frame(
    off = c("A", NA), k.value = 1:2, B.dose = 0.5, C.istate = c(NA, 1), B.up = 2:3,
    C.logic = c(NA, "!B")
  )
  list(
    first$tables, state_probs(first),
    maboss_screen(model, conditions, start = first, seed = 1, threads = 2)$tables,
    maboss_screen(
      ring, mutant_conditions(ring), method = "uniformisation", seed = 1, events = events
    )$tables,
    event_times(maboss_run(model, events = events, seed = 1, threads = 2)),
    event_order(maboss_exact(model, events = events, threads = 2)),
    refusal(maboss_run(model_of("B - 0.5"), seed = 1)), refusal(maboss_run(model, max_time = 1e9))
  )
}

exercise_tables <- function(model) {
  conditions <- mutant_conditions(model, c("A", "B"), order = 2)
  screen <- maboss_screen(model, conditions, collect = c("states", "final"), seed = 1, threads = 2)
  states <- screen$tables$states
  rare <- maboss_run(model, sample_count = 3, time_tick = 1e-3, collect = "states", seed = 1)
  stopifnot(package$has_rare_states(rare$tables$states))
  list(
    epistasis_scores(screen, c("!C", "A | C"), fit_alpha = TRUE), state_probs(rare),
    package$peak_probs(states, screen$layout),
    package$pool_spans(states, rep(70, nrow(conditions)), model$nodes, screen$layout$window_count),
    package$paste_states(states$bits, model$nodes, list(NULL, "\n")),
    package$which_text(conditions$condition, conditions$condition[[2]]),
    refusal(package$packed_rows(states$bits, model$nodes, 0))
  )
}

exercise_graphs <- function(model) {
  on.exit(package$forget_graphs())
  unscheduled <- maboss_model("A: !B; B: !A; C: A & !C;", "C.istate = 0;")
  graph <- state_graph(unscheduled, threads = 2)
  list(
    attractors(graph), basins(graph), basin_states(graph, 1), likeliest_path(graph, "C"),
    igraph::as_edgelist(igraph::as.igraph(graph)), maboss_exact(model, threads = 2)$tables,
    refusal(state_graph(unscheduled, max_states = 5))
  )
}

exercise_trap_spaces <- function() {
  model <- maboss_model("A: !A; R: A;", "max_time = 1; sample_count = 70;")
  list(
    attractors(model, seed = 1, threads = 2),
    package$model_functions(model, package$parse_predicate(model, "A ^ R")),
    refusal(package$model_functions(model_of("B - 0.5")))
  )
}

exercise_expressions <- function(model) {
  predicate <- package$parse_predicate(model, "A & !{B} | B -- C")
  formula <- package$parse_formula(model, "$k * p[(A) = (1)]")
  cells <- list(bits = as.raw(0:7), prob = 1:8)
  list(
    package$test_states(predicate, cells$bits, model$nodes),
    package$apply_updates(model, list("$k" = formula), list(cells = cells), NULL),
    refusal(package$parse_predicate(model, "A &"))
  )
}

exercise_equations <- function() {
  model <- maboss_model("A: !C; B: A; C: A & B;")
  varied <- maboss_sensitivity(model, n = 5, sdlog = 0.1, times = 1, seed = 1, threads = 2)
  list(node_levels(maboss_ode(model, times = 0:2, threads = 2)), sensitivity_outcomes(varied))
}

exercise_populations <- function() {
  model <- maboss_model(
    "A: #cell(A) < 2; division { rate = #cell() < 4; A.DAUGHTER1 = 0; } death { rate = $k; }",
    "$k = 0.5; [A].pop_istate = 1 [{[1]: 2}]; custom_pop_output = #cell(A); max_time = 1;"
  )
  simulate <- function(...) popmaboss_run(model, ..., sample_count = 5, seed = 1, threads = 2)
  list(
    simulate(data.frame(A.dose = 0:1 / 2), collect = package$popmaboss_collect)$tables,
    package$model_facts(model), refusal(simulate(max_cells = 2, max_time = 50)),
    refusal(package$refuse_population(model))
  )
}

exercise <- function() {
  model <- model_of()
  c(
    exercise_models(model), exercise_expressions(model), exercise_runs(model),
    exercise_tables(model), exercise_graphs(model), exercise_trap_spaces(), exercise_equations(),
    exercise_populations()
  )
}

interrupt <- function(endless) {
  tryCatch({
    system(sprintf("(sleep 3; kill -INT %d)", Sys.getpid()), wait = FALSE)
    endless
    stop("This call should have been interrupted.")
  }, interrupt = invisible)
}

replace_function <- function(name, replacement) {
  utils::assignInNamespace(name, replacement, package)
}

# A callback that runs without torture, under which a progress bar would take minutes.
spared <- function(callback) {
  function(...) {
    gctorture(FALSE)
    on.exit(gctorture(TRUE))
    callback(...)
  }
}

# Torturing all the R code would take hours, so each .Call() is swapped for one that switches it on.
torture_entries <- function() {
  reached <- new.env()
  tortured_call <- function(entry, ...) {
    arguments <- lapply(list(...), function(value) if (is.function(value)) spared(value) else value)
    assign(entry$name, TRUE, reached)
    gctorture(TRUE)
    on.exit(gctorture(FALSE))
    do.call(.Call, c(list(entry), arguments), quote = TRUE)
  }
  scope <- list2env(list(swapped_call = tortured_call), parent = package)
  for (name in ls(package)) {
    code <- package[[name]]
    if (!is.function(code) || !".Call" %in% all.names(body(code))) next
    body(code, scope) <- do.call(substitute, list(body(code), list(.Call = quote(swapped_call))))
    replace_function(name, code)
  }
  raise <- package$abort_native
  replace_function("abort_native", function(error) {
    gctorture(FALSE)
    raise(error)
  })
  detach("package:mabossgpu") # the attached functions are copies
  library(mabossgpu)
  reached
}

expected <- exercise()
if (identical(commandArgs(trailingOnly = TRUE), "torture")) {
  reached <- torture_entries()
  stopifnot(identical(exercise(), expected))
  entries <- names(getDLLRegisteredRoutines("mabossgpu")$.Call)
  for_tests <- c(
    "check_toolkit", "compile_kernel", "fixed_sources", "ode_source", "twister_outputs"
  )
  missed <- setdiff(entries, c(ls(reached), "shut_down", for_tests))
  if (length(missed) > 0) stop("Add calls that reach ", toString(missed))
  cat(length(reached), "entry points gave the same values under torture\n")
} else {
  ring <- maboss_model("A: !C; B: A; C: B;", "A.istate = 1;")
  interrupt(maboss_run(model_of(), sample_count = 1e12, threads = 2))
  toggles <- maboss_model(sprintf("N%1$d: !N%1$d;", 1:12))
  interrupt(maboss_exact(toggles, max_time = 1e6, collect = "final", threads = 2))
  interrupt(maboss_ode(ring, times = 1e9, max_steps = 1e9, threads = 2))
  stopifnot(identical(exercise(), expected))
}
