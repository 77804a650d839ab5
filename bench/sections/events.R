# What four events add to a run, and to a screen of all single mutants.

event_jobs <- utils::read.table(header = TRUE, text = "
  name       order gpu cpu
  metastasis 0     1e7 5e5
  sizek      0     1e7 1e5
  montagud   0     1e7 1e5
  metastasis 1     1e5 5e3
  sizek      1     1e5 5e3
  montagud   1     1e5 5e3
")

bench_events <- function(backend) {
  cat("A call with four events, against the same without them (plain_s)\n")
  for (job in rows_of(event_jobs)) {
    labels <- list(job = paste0(job$name, if (job$order > 0) " singles"), samples = job[[backend]])
    add_row(labels, events_row(workload(job$name), job$order, scaled(job[[backend]]), backend))
  }
}

events_row <- function(model, order, samples, backend) {
  nodes <- model_nodes(model)
  outputs <- nodes$node[nodes$output]
  events <- c(
    outputs[1:2], paste(nodes$node[[10]], "& !", nodes$node[[20]]),
    paste(outputs[[3]], "|", nodes$node[[15]])
  )
  conditions <- if (order > 0) list(mutant_conditions(model, order = order))
  simulate <- function(...) {
    do.call(if (order > 0) maboss_screen else maboss_run, c(list(model), conditions, list(
      sample_count = samples, seed = 1, backend = backend, threads = threads_for(backend), ...
    )))
  }
  watched <- simulate(events = events)
  # The calls take turns, since a shared machine's speed drifts by more than they differ.
  pairs <- replicate(15, c(timed(simulate())$seconds, timed(simulate(events = events))$seconds))
  finals <- final_nodes(watched)
  times <- event_times(watched)
  if (any(times$prob[times$event == outputs[[1]]] < finals$prob[finals$node == outputs[[1]]])) {
    stop("A node is on at the end in more cells than it ever was.")
  }
  list(
    seconds = median(pairs[2, ]), plain_s = median(pairs[1, ]),
    ratio = median(pairs[2, ] / pairs[1, ]), check = "ever >= final"
  )
}
