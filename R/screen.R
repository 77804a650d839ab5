#' Simulate many variants of a model
#'
#' Runs a model once for each row of a table of [conditions]: mutants, doses, patients, initial
#' states or values of variables.
#'
#' Under one `method`, a condition's numbers are identical to those of that variant run alone by
#' [maboss_run()] with the same seed and sample count, whatever else is in the table. So the
#' conditions share their random numbers, which makes their differences less noisy than those
#' between separate runs. The default method depends on the table: for that variant alone, give
#' `method = run_info(screen)$method` and the screen's `collect`.
#'
#' @inheritSection maboss_run Methods
#' @inheritSection maboss_run Sampling to a precision
#'
#' @section Several processes, GPUs or machines:
#' Under a [future::plan()] that is not sequential, a screen is cut into chunks of conditions, which
#' go to the plan's workers. The results are identical to those of a local screen, though in small
#' chunks a table of states may fit the memory limit when it otherwise does not. Each worker needs
#' this version of mabossgpu, and `backend` and `threads` apply to each.
#'
#' ```r
#' future::plan("cluster", workers = gpu_workers()) # each GPU of this machine
#' future::plan("cluster", workers = c("node1", "node2"))
#' future::plan(future.batchtools::batchtools_slurm, template = "slurm.tmpl") # a job for each chunk
#' ```
#'
#' The cores of one machine need no plan: a screen uses them all as it is.
#'
#' @section Checkpoints:
#' With `checkpoint`, each chunk is saved as soon as it is finished. If R, a worker or a job is
#' killed, repeat the call: only the missing chunks are run, under any plan or back end. The folder
#' remembers the chunk size and, if you give none, the seed and the method. One from another model,
#' settings, seed, method, generator, table, `collect` or `start` is refused. Delete the folder when
#' you are done.
#'
#' A chunk that can't be saved, as on a full disk, stops the screen with an error; make room and
#' repeat the call. A damaged chunk is computed again. So is one from an earlier version of
#' mabossgpu if its numbers may have changed since: the new file goes beside the old one.
#'
#' @inheritParams maboss_run
#' @param conditions A data frame with a row for each variant; see [conditions].
#' @param ... Settings by their names in a `.cfg` file, such as `max_time` and `sample_count`, which
#'   is the number of trajectories of each condition. See [set_config()].
#' @param checkpoint The path of a folder in which to keep finished chunks. It is made if need be.
#' @param chunk_size The number of conditions in a chunk. By default, a screen with a plan or a
#'   checkpoint has about 32 chunks, or one for each worker if that is more.
#' @return A screen, of the classes `mabossgpu_screen` and `mabossgpu_result`. The accessors, such
#'   as [final_nodes()], begin its tables with `condition` and the label columns of `conditions`.
#' @seealso [phenotype_scores()], [epistasis_scores()] and [synergy_scores()] compare conditions.
#' @family simulation
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' mutants <- mutant_conditions(model, c("p53", "NICD"), order = 2)
#' screen <- maboss_screen(model, mutants, sample_count = 1000, seed = 1)
#' screen
#' subset(final_nodes(screen), node == "Metastasis")
#'
#' # One of its conditions, run alone.
#' final_nodes(maboss_run(
#'   set_mutations(model, off = "p53"),
#'   sample_count = 1000, seed = 1, method = run_info(screen)$method, collect = "final"
#' ))
maboss_screen <- function(model, conditions, cfg = NULL, ..., seed = NULL, collect = "final",
                          start = NULL, max_se = NULL, generator = NULL, backend = "auto",
                          threads = NULL, checkpoint = NULL, chunk_size = NULL, method = "auto",
                          events = NULL) {
  model <- load_model(model, cfg)
  job <- new_job(
    model, list(...), seed, collect, max_se, backend, threads, generator, method, events
  )
  if (!is.null(checkpoint)) check_string(checkpoint)
  if (!is.null(chunk_size)) check_number(chunk_size, 1, whole = TRUE)
  # Scores compare conditions batch by batch.
  if ("final" %in% job$collect) job$collect <- c(job$collect, "final_batches")
  starts_differ <- inherits(start, "mabossgpu_result") && condition_count(start) > 1
  job$conditions <- read_conditions(job$model, conditions, starts_differ = starts_differ)
  warn_unused_edits(model, used_variables(model, job$conditions$rules))
  edits <- job$conditions$edits # before with_start() takes out the inputs that are not new
  job <- with_start(job, start)

  screen <- if (is.null(checkpoint) && is.null(chunk_size) && !has_workers()) {
    sample_enough(job, run_job)
  } else {
    run_in_chunks(job, checkpoint, chunk_size)
  }
  screen$edits <- edits
  if (!is.null(start)) screen$has_start <- TRUE
  if (isTRUE(job$start$differ_by_condition)) screen$origins <- job$start$sets
  with_earlier(screen, start, job$start$sets)
}
