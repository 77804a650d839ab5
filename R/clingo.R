# The answer-set solver clingo, as child processes, which a time limit or Ctrl-C can end.

oldest_clingo <- "5.4"

# Its `path` and `version`, and the `reason` why it can't be used, or NA.
find_clingo <- function() {
  path <- unname(Sys.which("clingo"))
  version <- if (nzchar(path)) remembered("clingo", list(path, file.mtime(path)), version_of(path))
  cause <- if (is.null(version)) {
    "The solver clingo is not on the PATH."
  } else if (is.na(version)) {
    paste(path, "does not say which version of clingo it is.")
  } else if (numeric_version(version) < oldest_clingo) {
    paste0(path, " is clingo ", version, ", and ", oldest_clingo, " or later is needed.")
  }
  advice <- paste(
    "Install it with `apt install gringo`, `brew install clingo` or",
    "`conda install -c conda-forge clingo`."
  )
  list(path = path, version = version, reason = if (is.null(cause)) NA else paste(cause, advice))
}

# Not by processx, whose signal handler would disturb the forks of those who never use the solver.
version_of <- function(path) {
  lines <- suppressWarnings(system2(path, "--version", stdout = TRUE, stderr = FALSE, timeout = 10))
  regmatches(lines, regexpr("(?<=clingo version )\\d+(\\.\\d+)+", lines, perl = TRUE))[1]
}

# All its runs share `timeout` seconds, and up to `threads` of them go on at once.
new_solver <- function(timeout, threads = 1) {
  timeout <- if (identical(timeout, Inf)) timeout else check_number(timeout, 0)
  clingo <- find_clingo()
  if (!is.na(clingo$reason)) stop_classed("solver", clingo$reason)
  list2env(list(path = clingo$path, timeout = timeout, spent = 0, threads = thread_count(threads)))
}

# Solves `program_of(item)` for each of `items`, and gives a list of `read(item, answers)`. A
# program is ground, as lines of aspif, and shows only numbers. `answers` has the `count` of those
# that were found and whether they are all (`is_whole`); if so, also each shown `number` with its
# `answer`. `read` must fail unless they are all.
run_clingo <- function(solver, items, program_of, flags, read, max_count = 0) {
  folder <- tempfile("clingo")
  dir.create(folder)
  began <- Sys.time()
  running <- list()
  on.exit({
    for (run in running) run$process$kill()
    unlink(folder, recursive = TRUE)
    solver$spent <- solver$spent + seconds_since(began)
  })
  left <- function() solver$timeout - solver$spent - seconds_since(began)
  show <- progress_shower("Solving:", "s")
  results <- vector("list", length(items))
  started <- 0
  while (started < length(items) || length(running) > 0) {
    if (started < length(items) && length(running) < solver$threads) {
      started <- started + 1
      files <- file.path(folder, paste0(started, c(".aspif", ".out", ".err")))
      program <- c("asp 1 0 0", program_of(items[[started]]), "0")
      write_texts(list(program), files[[1]])
      process <- start_clingo(solver, files, flags, max_count, left())
      running <- c(running, list(list(place = started, files = files, process = process)))
      next
    }
    processx::poll(lapply(running, `[[`, "process"), 100)
    show(floor(seconds_since(began)))
    has_ended <- vapply(running, function(run) !run$process$is_alive() || left() < 0, NA)
    for (run in running[has_ended]) {
      results[[run$place]] <- read(items[[run$place]], read_answers(run, max_count, left() < 0))
      unlink(run$files)
    }
    running <- running[!has_ended]
  }
  results
}

# Its own time limit comes after ours, and ends it even if R is killed.
start_clingo <- function(solver, files, flags, max_count, seconds) {
  limits <- sprintf(
    c("--models=%.0f", "--time-limit=%.0f"),
    c(if (max_count > 0) max_count + 1 else 0, min(max(seconds, 0) + 5, 1e8))
  )
  arguments <- c("--mode=clasp", "--verbose=0", limits, flags, files[[1]])
  processx::process$new(solver$path, arguments, stdout = files[[2]], stderr = files[[3]])
}

# The output is a line for each answer, and a last one that says whether there was any.
read_answers <- function(run, max_count, is_late) {
  status <- if (is_late) NA else run$process$get_exit_status()
  run$process$kill()
  sizes <- utils::count.fields(run$files[[2]], quote = "", blank.lines.skip = FALSE)
  count <- max(0, length(sizes) - 1)
  if (is_late || (max_count > 0 && count > max_count)) return(list(count = count, is_whole = FALSE))
  exhausted <- c(unsatisfiable = 20, satisfiable = 30)
  if (!status %in% exhausted || !has_verdict(run$files[[2]])) {
    complaint <- as_utf8(utils::head(readLines(run$files[[3]], warn = FALSE), 3))
    abort("solver", c(
      "clingo ended with the status {status}, and without all its answers.",
      if (length(complaint) > 0) "{paste(complaint, collapse = ' ')}"
    ))
  }
  sizes <- sizes[seq_len(count)]
  numbers <- if (sum(sizes) > 0) scan(run$files[[2]], integer(), sum(sizes), quiet = TRUE)
  list(count = count, is_whole = TRUE, number = numbers, answer = rep.int(seq_len(count), sizes))
}

# A full disk cuts the output short, and clingo does not notice.
has_verdict <- function(path) {
  output <- file(path, "rb")
  on.exit(close(output))
  seek(output, max(0, file.size(path) - 16))
  length(grepRaw("SATISFIABLE", readBin(output, "raw", 16), fixed = TRUE)) > 0
}

# Statements of aspif. Atoms are numbers from 1, and a negative literal is the default negation.

# A rule for each element of `head`, whose body has an element of each of `...`. With a `head` of
# NULL they are integrity constraints.
asp_rules <- function(head, ...) {
  start <- if (is.null(head)) "1 0 0 0" else "1 0 1 %d 0"
  format <- paste0(start, " ", ...length(), strrep(" %d", ...length()))
  if (is.null(head)) sprintf(format, ...) else sprintf(format, head, ...)
}

asp_list <- function(numbers) {
  paste(sprintf("%d", c(length(numbers), numbers)), collapse = " ")
}

asp_choice <- function(atoms) {
  paste("1 1", asp_list(atoms), "0 0")
}

asp_exactly_one <- function(atoms) {
  weighted <- paste(sprintf("%d 1", atoms), collapse = " ")
  c(
    asp_choice(atoms), paste("1 0 0 0", asp_list(-atoms)),
    sprintf("1 0 0 1 2 %d %s", length(atoms), weighted)
  )
}

# An answer shows each of `numbers` whose literal holds. The format allows a conjunction, but
# clingo's preprocessing may lose one.
asp_show <- function(numbers, literals) {
  text <- sprintf("%d", numbers)
  sprintf("4 %d %s 1 %d", nchar(text), text, literals)
}

# With --heuristic=Domain, the atoms of the highest `level` are decided first, to this `value`.
asp_prefer <- function(atoms, value, level) {
  sprintf("7 %d %d %d 0 0", if (value) 4L else 5L, atoms, level)
}
