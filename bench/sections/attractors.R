# Trap spaces, attractors and interventions, by the solver clingo.

bench_attractors <- function(backend) {
  solver <- maboss_backends()[3, ]
  if (!solver$available) return(cat("Skipping these rows:", solver$reason, "\n"))
  montagud <- workload("montagud")
  if (backend == "cpu") {
    index <- utils::read.csv(file.path(setup$shared, "attractors", "index.csv"))
    for (known in rows_of(index)) {
      add_row(list(job = paste("counts:", sub("[.]bnet$", "", known$file))), counts_row(known))
    }
  }
  add_row(list(job = "invasion: attractors"), sampled_invasion_row(backend))
  add_row(list(job = "montagud: attractors"), attractors_row(montagud, backend))
  for (size in 2:3) {
    job <- paste("montagud: interventions up to", size)
    add_row(list(job = job), interventions_row(montagud, "Apoptosis", size, backend))
  }
}

# Reads a network, and counts its fixed points and minimal trap spaces with all inputs off and on.
# Where the index has no count, the list must be refused.
counts_row <- function(known) {
  run <- typical_timed(function(i) {
    model <- suppressMessages(read_bnet(file.path(setup$shared, "attractors", known$file)))
    inputs <- with(model_nodes(model), node[!can_change])
    count <- function(code) tryCatch(nrow(code), mabossgpu_error_limit = function(error) NA)
    unlist(lapply(0:1, function(value) {
      model <- set_initial(model, structure(rep(value, length(inputs)), names = inputs))
      c(count(fixed_points(model)), count(trap_spaces(model)))
    }))
  })
  columns <- paste0(c("fixed_points", "trap_spaces"), "_inputs", c(0, 0, 1, 1))
  stopifnot(identical(run$value, unlist(known[columns], use.names = FALSE)))
  list(
    nodes = known$nodes, found = sum(run$value, na.rm = TRUE), seconds = run$seconds,
    index_s = known$seconds, check = "known counts"
  )
}

timed_attractors <- function(model, backend) {
  find <- function(samples, ...) {
    attractors(
      model, ...,
      sample_count = samples, seed = 1, backend = backend, threads = threads_for(backend)
    )
  }
  find(100, max_states = 1)
  typical_timed(function(i) find(scaled(1e6, 1e4)))
}

attractor_figures <- function(model, run) {
  found <- sum(!is.na(run$value$attractor))
  list(nodes = length(model$nodes), found = found, seconds = run$seconds)
}

sampled_invasion_row <- function(backend) {
  model <- maboss_example("invasion")
  run <- timed_attractors(model, backend)
  prob <- with(run$value, prob[type == "fixed"])
  check_agreement(prob, scaled(1e6, 1e4), invasion_fates, Inf)
  c(attractor_figures(model, run), check = "known values")
}

# The share of cells in fixed points must be that of a run.
attractors_row <- function(model, backend) {
  run <- timed_attractors(model, backend)
  plain <- maboss_run(model, sample_count = 1e4, seed = 2, collect = "fixed", backend = "cpu")
  fixed <- with(run$value, sum(prob[type == "fixed"]))
  check_agreement(fixed, scaled(1e6, 1e4), sum(fixed_points(plain)$prob), 1e4)
  c(attractor_figures(model, run), proven = sum(run$value$proven), check = "a run")
}

interventions_row <- function(model, target, size, backend) {
  nodes <- setdiff(node_names(model), target)
  nodes <- nodes[spread_over(length(nodes), length(nodes) * setup$scale^(1 / size))]
  find <- function(size) {
    interventions(
      model, target, size, union(nodes, "Caspase3"),
      seed = 1, backend = backend, threads = threads_for(backend)
    )
  }
  find(1)
  run <- median_timed(function(i) find(size), times = 3, patience = 3)
  found <- run$value
  for (row in spread_over(nrow(found), 6)) check_intervention(model, target, found[row, ])
  list(
    nodes = length(model$nodes), found = nrow(found), seconds = run$seconds, check = "trap spaces"
  )
}

# By all the minimal trap spaces of the mutant, and of each with one mutation less.
check_intervention <- function(model, target, row) {
  held <- lapply(row[c("off", "on")], function(names) strsplit(names, ",")[[1]])
  forces <- function(without) {
    mutant <- set_mutations(model, setdiff(held$off, without), setdiff(held$on, without))
    all(trap_spaces(mutant)[[target]] %in% TRUE)
  }
  if (!forces(NULL) || any(vapply(unlist(held), forces, NA))) {
    stop(row$condition, " is not a minimal intervention.")
  }
}
