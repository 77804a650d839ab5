# What a run can record.

check_collect <- function(collect, events = NULL) {
  choices <- c(
    "states", "nodes", "entropy", "final", "fixed", "internal_nodes", "end_states", "hamming",
    "statdist", "graph", "trajectories", "events"
  )
  collect <- check_choice(collect, choices, several = TRUE)
  if (is.null(events) && "events" %in% collect) {
    abort("argument", 'Name the events to collect, as in {.code events = c(death = "Apoptosis")}.')
  }
  if (!is.null(events)) collect <- c(collect, "events")
  if (length(collect) == 0) abort("argument", "{.arg collect} must name something to record.")
  if ("internal_nodes" %in% collect && !any(c("nodes", "final") %in% collect)) {
    collect <- c(collect, "nodes")
  }
  choices[choices %in% collect]
}

# Listing a trajectory flip by flip is far slower than sampling it, so a run lists only its first.
default_traced_count <- 100

# How many trajectories of each condition must be listed flip by flip.
traced_count <- function(model, collect) {
  if (!any(c("statdist", "trajectories") %in% collect)) return(0)
  config <- model_config(model)
  lists_all <- "trajectories" %in% collect && config$display_traj
  min(if (lists_all) Inf else statdist_count(config), config$sample_count, .Machine$integer.max)
}

statdist_count <- function(config) {
  if (config$statdist_traj_count > 0) config$statdist_traj_count else default_traced_count
}
