# Where native work runs and how it shows progress: for runs, state graphs and continuous models.

engine_backends <- c("auto", "cpu", "gpu")

# Where work may run, for the checked `backend` and `threads` of run_options().
device_resources <- function(backend, threads) {
  list(
    backend = match(backend, engine_backends) - 1,
    threads = thread_count(threads),
    simd = match(simd_name(), .Call(C_simd_names)) - 1, cache_folder = cache_folder(),
    memory_limit = memory_limit(), gpu_memory_limit = gpu_memory_limit()
  )
}

# `threads` stays NULL until work starts, since that may be on a worker or on another computer.
thread_count <- function(threads) {
  if (is.null(threads)) available_threads() else threads
}

memory_limit <- function() {
  limit <- getOption("mabossgpu.memory_limit", 2e9)
  check_number(limit, 1e6, arg = "options(mabossgpu.memory_limit)")
}

gpu_memory_limit <- function() {
  limit <- getOption("mabossgpu.gpu_memory_limit", .Machine$double.xmax)
  check_number(limit, 1e6, arg = "options(mabossgpu.gpu_memory_limit)")
}

simd_name <- function() {
  supported <- .Call(C_simd_names)
  name <- getOption("mabossgpu.simd", supported[[1]])
  check_choice(name, supported, arg = "options(mabossgpu.simd)")
}

cache_folder <- function() {
  folder <- getOption("mabossgpu.cache_dir", default_cache_folder())
  enc2native(path.expand(check_string(folder, "options(mabossgpu.cache_dir)")))
}

default_cache_folder <- function() {
  variables <- Sys.getenv(c("R_USER_CACHE_DIR", "XDG_CACHE_HOME", "LOCALAPPDATA", "HOME"))
  remembered("cache_folder", variables, tools::R_user_dir("mabossgpu", "cache"))
}

available_threads <- function() {
  settings <- list(
    Sys.getpid(), Sys.getenv(c("_R_CHECK_LIMIT_CORES_", "MC_CORES", "SLURM_CPUS_PER_TASK")),
    options("mc.cores", "Ncpus", "parallelly.availableCores.max", "parallelly.availableCores.omit")
  )
  remembered("threads", settings, as.double(parallelly::availableCores()))
}

# Some answers take as long as a small run, so the last is kept for as long as the `settings` that
# it depends on stay the same.
remembered <- function(name, settings, answer) {
  if (!identical(settings, answers[[name]]$settings)) {
    answers[[name]] <- list(settings = settings, answer = answer)
  }
  answers[[name]]$answer
}

answers <- new.env()

# The `backend` and `device` that run_info() reports; `gpu` is its name, or NULL.
device_info <- function(gpu, resources) {
  if (!is.null(gpu)) return(list(backend = "gpu", device = gpu))
  threads <- resources$threads
  simd <- .Call(C_simd_names)[[resources$simd + 1]]
  list(backend = "cpu", device = paste0(simd, ", ", threads, " thread", if (threads > 1) "s"))
}

seconds_since <- function(began) {
  as.double(Sys.time()) - as.double(began)
}

# A function that shows how far work has come, once that takes a while, until its caller returns.
# It takes the share that is done or, with a `unit`, a count.
progress_shower <- function(label, unit = NULL, frame = parent.frame()) {
  force(frame)
  began <- Sys.time()
  bar <- NULL
  due <- 1.5
  function(done) {
    if (seconds_since(began) < due) return()
    due <<- seconds_since(began) + 0.05
    if (is.null(bar)) {
      counter <- if (!is.null(unit)) paste("{cli::pb_spin}", label, "{cli::pb_current}", unit)
      total <- if (is.null(unit)) 1000 else NA
      bar <<- cli::cli_progress_bar(label, total = total, format = counter, .envir = frame)
    }
    if (is.null(unit)) done <- min(999, floor(1000 * done))
    # An interrupt while cli first draws a bar would end in an error of its own.
    suspendInterrupts(cli::cli_progress_update(set = done, id = bar, .envir = frame))
  }
}
