maboss_file <- function(name) {
  normalizePath(test_path("fixtures", "maboss-files", name), mustWork = FALSE)
}

fixture_model <- function(name) {
  read_maboss(maboss_file(paste0(name, ".bnd")), maboss_file(paste0(name, ".cfg")))
}

every_table <- c(
  "states", "nodes", "entropy", "final", "fixed", "hamming", "statdist", "graph", "trajectories"
)

local_prefix <- function(envir = parent.frame()) {
  file.path(withr::local_tempdir(.local_envir = envir), "out")
}

file_text <- function(...) {
  rawToChar(read_bytes(paste0(...)))
}

# The endings of all files in the folder of `prefix`, hidden ones included.
endings_written <- function(prefix) {
  sub(basename(prefix), "", list.files(dirname(prefix), all.files = TRUE, no.. = TRUE))
}

# Runs the command line in this process: its exit `status`, and the lines of `out` and `err`.
cli <- function(...) {
  err <- utils::capture.output(type = "message", {
    out <- utils::capture.output(status <- cli_main(as.character(c(...)), writeLines))
  })
  list(status = status, out = out, err = err)
}

silent_success <- list(status = 0L, out = character(), err = character())

expect_refused <- function(outcome, text, program = "MaBoSS") {
  expect_identical(outcome[c("status", "out")], list(status = 1L, out = character()))
  expect_identical(outcome$err[[1]], "")
  expect_match(outcome$err[[2]], paste0("^", program, ": "))
  expect_match(paste(outcome$err, collapse = "\n"), text, fixed = TRUE)
}
