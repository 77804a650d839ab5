# Runs a screen as chunks of consecutive conditions, and joins them into what the engine would have
# given for the whole. A chunk gives a `part`: the `layout`, `info` and `tables` of a result.

default_chunk_count <- 32

run_in_chunks <- function(job, folder, chunk_size) {
  is_automatic <- job$method == "auto"
  job$method <- check_whole_screen(job)
  if (is.null(chunk_size)) {
    chunk_size <- ceiling(job$conditions$edits$count / max(default_chunk_count, worker_count()))
  }
  store <- NULL
  if (!is.null(folder)) {
    store <- open_checkpoint(folder, job, chunk_size, is_automatic)
    job$method <- recipe_method(store$recipe)
    job$options$seed <- store$recipe$seed
    chunk_size <- store$chunk_size
  }
  sample_enough(job, function(job) run_chunks(job, store, chunk_size))
}

# Refuses a bad condition, or results that would not fit, before any chunk runs. Gives the method of
# the whole screen, whose choice looks only at the first condition's start states.
check_whole_screen <- function(job) {
  if (!is.null(job$start)) {
    job$start <- replace(slice_job(job, 1L)$start, "differ_by_condition", FALSE)
  }
  if (!is.null(job$max_se)) job$model <- set_config(job$model, sample_count = batch_count)
  run_job(job, only_checks = TRUE, shows_progress = FALSE)
}

run_chunks <- function(job, store, chunk_size) {
  count <- job$conditions$edits$count
  firsts <- as.integer(seq(1, count, by = chunk_size))
  files <- chunk_files(store, job, firsts)
  parts <- vector("list", length(firsts))
  sizes <- 0
  bar <- cli::cli_progress_bar("Simulating chunks", total = length(firsts))
  keep <- function(i, part) {
    sizes <<- sizes + table_sizes(part)
    part$tables[names(sizes)[sizes > memory_limit()]] <- list(NULL)
    parts[[i]] <<- part
    suspendInterrupts(cli::cli_progress_update(id = bar))
  }
  for (i in seq_along(files)) {
    part <- read_chunk(files[[i]])
    if (!is.null(part)) keep(i, part)
  }

  pending <- which(lengths(parts) == 0)
  task_of <- function(i) {
    rows <- seq(firsts[[i]], min(count, firsts[[i]] + chunk_size - 1))
    list(job = slice_job(job, rows), file = files[[i]])
  }
  if (has_workers()) {
    run_on_workers(pending, task_of, store$folder, function(i, part) {
      if (!is.null(store) && !file.exists(files[[i]]$path)) write_chunk(files[[i]], part)
      keep(i, part)
    })
  } else {
    for (i in pending) keep(i, run_chunk(task_of(i)))
  }
  join_parts(job, parts, firsts)
}

slice_job <- function(job, rows) {
  job$conditions$labels <- NULL
  job$conditions$edits <- slice_edits(job$conditions$edits, rows)
  job$conditions$first_row <- max(1, job$conditions$first_row) - 1 + rows[[1]]
  if (!is.null(job$start)) {
    job$start$sets <- job$start$sets[rows]
    job$start <- narrow_start(job)
  }
  job
}

# A worker that sees the checkpoint saves its own chunk, which then outlives the main process.
run_chunk <- function(task) {
  part <- unclass(run_job(task$job, shows_progress = FALSE))[c("layout", "info", "tables")]
  if (sees_checkpoint(task$file)) write_chunk(task$file, part)
  part
}

# In bytes, for the tables whose size is not known beforehand.
table_sizes <- function(part) {
  growing <- part$tables[c(
    "states", "final_states", "node_batches", "window_batches", "fixed", "graph", "traces"
  )]
  vapply(growing, function(table) as.double(utils::object.size(table)), 0)
}

join_parts <- function(job, parts, firsts) {
  names <- names(parts[[1]]$tables)
  tables <- lapply(structure(names, names = names), function(name) {
    chunk_tables <- lapply(parts, function(part) part$tables[[name]])
    if (any(vapply(chunk_tables, is.null, NA))) return(NULL)
    # A checkpoint's chunks may be of an earlier format, with fewer columns.
    columns <- unique(unlist(lapply(chunk_tables, names)))
    table <- Map(function(column) do.call(c, lapply(chunk_tables, `[[`, column)), columns)
    if (!is.null(table[["condition"]])) {
      row_counts <- lengths(lapply(chunk_tables, `[[`, "condition"))
      table$condition <- table$condition + rep(firsts - 1L, row_counts)
    }
    table
  })
  info <- join_infos(lapply(parts, `[[`, "info"))
  new_result(job$model, job$conditions$labels, job$collect, parts[[1]]$layout, info, tables)
}
