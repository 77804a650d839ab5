# Screens, and their scores. `order` is that of the mutants, or 0 for patients by drugs. The
# baseline takes about `part` of the conditions. With `listing`, the time includes making the table.

screen_jobs <- utils::read.table(header = TRUE, text = "
  job                      on  name              order samples part collect     listing
  'montagud doubles'       gpu montagud          2     5000    1    final       FALSE
  'sizek doubles'          gpu sizek             2     5000    1    final       FALSE
  'montagud triples'       gpu montagud          3     1000    0.01 final       TRUE
  'patients by drugs'      gpu montagud_personal 0     5000    1    final       FALSE
  'montagud doubles'       cpu montagud          2     500     0.2  final       FALSE
  'montagud singles'       cpu montagud          1     5000    1    final       FALSE
  'montagud time courses'  cpu montagud          1     5000    1    final,nodes FALSE
")

bench_screens <- function(backend) {
  cat("maboss_screen(), then final_nodes() (table_s); the peer's time is scaled from one run\n")
  for (job in rows_of(screen_jobs[screen_jobs$on == backend, ])) {
    add_row(list(job = job$job, samples = job$samples), screen_row(job))
  }
  if (backend == "cpu") {
    add_row(list(job = "fixed cost", samples = 1), beside_baseline(measure_fixed_cost))
    for (name in c("montagud", "montagud_lncap")) {
      add_row(list(job = paste(name, "explain_effect"), samples = scaled(1e4)), explain_row(name))
    }
  }
  # Scoring costs much the same for any number of samples.
  samples <- if (backend == "gpu") 5000 else 128
  for (score in c("phenotype_scores", "epistasis_scores")) {
    add_row(
      list(job = paste("montagud", score), samples = samples),
      beside_baseline(measure_score, score, samples, backend)
    )
  }
}

screen_row <- function(job) {
  figures <- beside_baseline(measure_screen, job, less = if (job$part < 1) list(part = job$part))
  with_peer(
    figures, job$on, figures$conditions * peer_variant_seconds(job$on, job$name, job$samples)
  )
}

screen_on <- function(backend, model, conditions, samples, ...) {
  maboss_screen(
    model, conditions, sample_count = samples, seed = 1, backend = backend,
    threads = threads_for(backend), ...
  )
}

# For in_fresh_process(). A first screen starts the back end: on a GPU, one that is large enough to
# compile the kernel of the same method.
measure_screen <- function(job, part = 1) {
  model <- workload(job$name)
  collect <- strsplit(job$collect, ",")[[1]]
  screen <- function(rows) screen_on(job$on, model, rows, job$samples, collect = collect)
  listing <- timed(screened_conditions(model, job$order, part * setup$scale))
  conditions <- listing$value
  screen(conditions[spread_over(nrow(conditions), if (job$on == "gpu") 4e4 else 2), ])
  run <- typical_timed(function(i) screen(conditions))
  figures <- list(
    conditions = nrow(conditions), seconds = run$seconds + job$listing * listing$seconds,
    listing_s = listing$seconds, peak_mb = run$peak_mb
  )
  if (setup$is_baseline) return(figures)
  info <- run_info(run$value)
  finals <- timed(final_nodes(run$value))
  check <- check_screen(info, finals$value, model, conditions)
  if ("nodes" %in% collect) check <- toString(c(check, check_wild_type(run$value, job$name)))
  c(
    figures, method = info$method, simulate_s = info$seconds[["simulate"]],
    table_s = finals$seconds, check = check
  )
}

check_wild_type <- function(screen, name) {
  courses <- subset(node_probs(screen), condition == "wild type")
  samples <- run_info(screen)$sample_count
  check_reference(courses, samples, reference_nodes(name), reference_samples(name))
}

# What a call costs with next to nothing to simulate.
measure_fixed_cost <- function() {
  model <- workload("montagud")
  conditions <- head(mutant_conditions(model), 240)
  run <- typical_timed(function(i) screen_on("cpu", model, conditions, 1))
  info <- run_info(run$value)
  list(
    conditions = nrow(conditions), seconds = run$seconds, method = info$method,
    check = unless_baseline(check_screen(info, final_nodes(run$value), model, conditions))
  )
}

measure_score <- function(score, samples, backend) {
  model <- workload("montagud")
  conditions <- screened_conditions(model, 2, setup$scale)
  screen <- screen_on(backend, model, conditions, samples)
  run <- typical_timed(function(i) match.fun(score)(screen, "Apoptosis"))
  finals <- subset(final_nodes(screen), node == "Apoptosis")
  list(
    conditions = nrow(conditions), seconds = run$seconds,
    check = unless_baseline(check_scores(run$value, finals))
  )
}

# Two knock-outs, followed through every node on the way. The effect that is left with p21 held off
# must be that of two runs by Gillespie's method.
explain_row <- function(name) {
  model <- workload(name)
  targets <- c("ERK", "MYC_MAX")
  samples <- scaled(1e4)
  run <- typical_timed(function(i) {
    explain_effect(
      model, list(off = targets), "Proliferation", sample_count = samples, seed = 1,
      backend = "cpu", threads = 1
    )
  })
  prob <- function(off) {
    mutant <- set_mutations(set_outputs(model, "Proliferation"), off = off)
    final_nodes(maboss_run(mutant, sample_count = samples, seed = 2, method = "gillespie"))$prob
  }
  left <- run$value$effect_if_off[run$value$node == "p21"]
  # A difference lies from -1 to 1.
  check_agreement((1 + left) / 2, samples, (1 + prob(c(targets, "p21")) - prob("p21")) / 2, samples)
  list(conditions = 2 + 4 * nrow(run$value), seconds = run$seconds, check = "gillespie")
}

# A difference from the wild type, or a double mutant's fitness less the product of its singles'.
check_scores <- function(scores, finals) {
  prob <- function(condition) finals$prob[match(condition, finals$condition)]
  fitness <- function(condition) prob(condition) / prob("wild type")
  expected <- if (is.null(scores$single_a)) {
    prob(scores$condition) - prob("wild type")
  } else {
    fitness(scores$condition) - fitness(scores$single_a) * fitness(scores$single_b)
  }
  stopifnot(nrow(scores) > 0, abs(scores$estimate - expected) < 1e-9)
  "definition"
}
