# Populations of interacting cells. PopMaBoSS, which must lie beside --maboss, runs `peer_samples`
# up to `peer_time`. It slows down as cells diversify, so a short run flatters it.

population_jobs <- utils::read.table(header = TRUE, text = "
  name          cpu gpu peer_samples peer_time
  pure_birth    2e5 2e6 5e4          3
  quorum        1e5 1e6 1e4          8
  stem_lineage  2e5 2e6 2e4          4
  tnf_fate      200 1e4 1            12
  crowded_cycle 20  2e3 1            8
")

bench_populations <- function(backend) {
  cat("popmaboss_run() with the default collect; the GPU is set against all threads (cpu_s)\n")
  for (job in rows_of(population_jobs)) {
    samples <- scaled(job[[backend]])
    add_row(list(job = job$name, samples = samples), population_row(job, samples, backend))
  }
}

population_files <- function(name) {
  file.path(setup$shared, "populations", name, c("model.pbnd", "model.cfg", "expected.csv"))
}

population_row <- function(job, samples, backend) {
  files <- population_files(job$name)
  model <- read_maboss(files[[1]], files[[2]])
  simulate <- function(on, count = samples, ...) {
    popmaboss_run(
      model, sample_count = count, seed = 1, backend = on, threads = threads_for(backend), ...
    )
  }
  simulate(backend, 1)
  run <- median_timed(function(i) simulate(backend), times = 3, patience = 0.7)
  figures <- list(seconds = run$seconds, events_per_s = run_info(run$value)$steps / run$seconds)
  if (backend == "gpu") {
    others <- lapply(c(cpu = "cpu", auto = "auto"), function(on) timed(simulate(on)))
    if (!identical(others$cpu$value$tables, run$value$tables)) stop("Not so: gpu = cpu")
    return(
      c(figures, cpu_s = others$cpu$seconds, auto_s = others$auto$seconds, check = "gpu = cpu")
    )
  }
  figures$check <- check_population(run$value, files[[3]])
  peer <- if (nzchar(setup$maboss)) or_nothing("peer", popmaboss_seconds(job, files))
  if (is.null(peer)) return(figures)
  events <- run_info(simulate("cpu", max(100, job$peer_samples), max_time = job$peer_time))
  rate <- events$steps / events$sample_count * job$peer_samples / peer
  c(figures, peer_events_per_s = rate, ratio = figures$events_per_s / rate)
}

check_population <- function(x, file) {
  counts <- cell_counts(x)
  if (!file.exists(file)) {
    totals <- as.vector(rowsum(counts$count, counts$time))
    if (!isTRUE(all.equal(totals, population_sizes(x)$size))) stop("The states do not add up.")
    return("states = size")
  }
  both <- merge(utils::read.csv(file), counts, by = 1:2, all = TRUE)
  bound <- 8 * sqrt(both$value * (1 + both$value) / run_info(x)$sample_count)
  if (!isTRUE(all(abs(both$count - both$value) < bound))) stop("The exact counts differ.")
  "exact"
}

popmaboss_seconds <- function(job, files) {
  settings <- sprintf(
    "sample_count=%.0f;max_time=%g;use_mtrandgen=1;", job$peer_samples, job$peer_time
  )
  run_program(file.path(dirname(setup$maboss), "PopMaBoSS"), c(
    "-c", files[[2]], "-e", settings, "-o", file.path(withr::local_tempdir(), "out"), files[[1]]
  ))$seconds
}
