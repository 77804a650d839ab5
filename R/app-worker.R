# The app computes in other R processes, so that no page waits for any work.
#
# A job is a list of `code`, the calls to evaluate in turn; `values`, the variables that they may
# use; and perhaps the `folder` that has their files. Its outcome has the `values` that the calls
# made and the `notes` that they gave, or else an `error`.

# A queue of jobs for one process, which starts when it is first needed. A job replaces any other
# of the same `id`. A polite worker gives way to the others on a busy machine.
new_app_worker <- function(folder, is_polite = FALSE, max_seconds = app_limits$seconds) {
  worker <- list2env(list(folder = folder, is_polite = is_polite, max_seconds = max_seconds))
  worker$queue <- list()
  worker$progress_file <- tempfile("progress", folder)
  tend <- function() {
    # This runs outside any page, where an error would end the app for everyone.
    pause <- tryCatch(tend_worker(worker), error = function(error) {
      lose_worker(worker, conditionMessage(error))
      0.1
    })
    worker$timer <- if (!is.null(pause)) later::later(tend, pause)
  }
  list(
    submit = function(id, job, on_progress, on_outcome) {
      if (identical(worker$running$id, id)) worker$running$is_replaced <- TRUE
      worker$queue[[id]] <- list(id = id, job = job, progress = on_progress, finish = on_outcome)
      if (is.null(worker$timer)) worker$timer <- later::later(tend)
    },
    cancel = function(id) {
      if (identical(worker$running$id, id)) worker$running$is_replaced <- TRUE
      worker$queue[[id]] <- NULL
    },
    close = function() {
      worker$queue <- list()
      stop_worker(worker)
    }
  )
}

start_worker <- function(worker) {
  libraries <- unique(c(dirname(getNamespaceInfo("mabossgpu", "path")), .libPaths()))
  worker$process <- callr::r_session$new(wait = FALSE, callr::r_session_options(
    libpath = libraries, user_profile = FALSE, extra = list(supervise = TRUE),
    # With R's usual small heap, a quarter of the time of a plot goes to collecting garbage.
    env = c(TMPDIR = worker$folder, R_NSIZE = "2500000", R_VSIZE = "100M")
  ))
  if (worker$is_polite) tools::psnice(worker$process$get_pid(), 15)
}

stop_worker <- function(worker) {
  if (!is.null(worker$process)) worker$process$kill_tree() # with any solver that it started
  worker$process <- worker$running <- NULL
}

# Moves the work on, and gives the seconds until it should again, or NULL if all is done.
tend_worker <- function(worker) {
  if (!is.null(worker$process) && worker$process$get_state() != "idle") hear_worker(worker)
  if (!is.null(worker$running)) watch_job(worker)
  if (is.null(worker$running) && length(worker$queue) > 0) start_job(worker)
  if (!is.null(worker$running)) return(if (seconds_since(worker$running$began) < 2) 0.03 else 0.1)
  if (length(worker$queue) > 0) 0.05
}

hear_worker <- function(worker) {
  if (worker$process$poll_process(0) != "ready") return()
  reply <- worker$process$read()
  if (is.null(reply) || reply$code %in% c(201, 301)) return() # callr's "started" and "a message"
  if (is.null(reply$result)) {
    return(lose_worker(worker, "The work ended suddenly, perhaps for lack of memory. Try again."))
  }
  entry <- worker$running
  worker$running <- NULL
  if (is.null(entry$is_replaced)) entry$finish(reply$result)
}

# Fails the job at hand or, so that a failed start is not tried for ever, the next one.
lose_worker <- function(worker, error) {
  entry <- worker$running
  stop_worker(worker)
  if (is.null(entry) && length(worker$queue) > 0) entry <- next_job(worker)
  if (!is.null(entry) && is.null(entry$is_replaced)) entry$finish(list(error = error))
}

next_job <- function(worker) {
  on.exit(worker$queue[[1]] <- NULL)
  worker$queue[[1]]
}

watch_job <- function(worker) {
  entry <- worker$running
  seconds <- seconds_since(entry$began)
  if (!is.null(entry$is_replaced)) {
    # A new process takes a second or two, so a short job is left to end.
    if (seconds > 2) stop_worker(worker)
  } else if (seconds > worker$max_seconds) {
    lose_worker(worker, paste(
      "This was stopped at the limit of", worker$max_seconds / 60, "minutes. Ask for fewer cells",
      "or a shorter time."
    ))
  } else if (seconds > 1) {
    entry$progress(floor(seconds), logged_share(worker$progress_file))
  }
}

start_job <- function(worker) {
  if (is.null(worker$process)) start_worker(worker)
  if (worker$process$get_state() != "idle") return()
  if (!worker$process$is_alive()) return(stop_worker(worker))
  entry <- next_job(worker)
  worker$running <- c(entry, list(began = Sys.time()))
  settings <- options()[startsWith(names(options()), "mabossgpu.")]
  worker$process$call(run_app_job, list(entry$job, worker$progress_file, settings), package = TRUE)
}

# The share that is done, from the last line of cli's log of progress bars, or NA.
logged_share <- function(path) {
  line <- if (file.exists(path)) utils::tail(readLines(path, warn = FALSE), 1)
  counts <- as.double(unlist(regmatches(line, regexec(" (\\d+)/(\\d+) updated", line)))[-1])
  if (length(counts) == 2) counts[[1]] / counts[[2]] else NA
}

# Runs in the worker.
run_app_job <- function(job, progress_file, settings) {
  options(settings)
  options(cli.progress_handlers_only = "logger", cli.progress_show_after = 0)
  sink(progress_file)
  on.exit(sink())
  setwd(c(job$folder, tempdir())[[1]])
  made <- new.env(parent = list2env(job$values, parent = asNamespace("mabossgpu")))
  notes <- character()
  note <- function(condition) {
    notes <<- c(notes, trimws(conditionMessage(condition)))
    tryInvokeRestart(if (inherits(condition, "warning")) "muffleWarning" else "muffleMessage")
  }
  tryCatch({
    withCallingHandlers(
      for (call in job$code) eval(call, made), mabossgpu_warning = note, mabossgpu_message = note
    )
    list(values = as.list(made), notes = utils::head(unique(notes), 10))
  }, error = function(error) list(error = conditionMessage(error)))
}

# A job that takes along only those `values` that its `code` names.
new_app_job <- function(code, values = list(), ...) {
  used <- names(values) %in% unlist(lapply(code, all.vars))
  list(code = code, values = values[used], ...)
}
