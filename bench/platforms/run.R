# Times the C core for Windows, under Wine, against Linux, and counts its instructions on Arm, under
# QEMU. Every result must have the digest that Linux gives. `make bench-platforms` runs this.
# Usage: Rscript bench/platforms/run.R BUILDS MODELS

builds <- commandArgs(trailingOnly = TRUE)[[1]]
models <- commandArgs(trailingOnly = TRUE)[[2]]

# `timed` samples take about 0.1 s, and `counted` ones about as long under QEMU.
jobs <- data.frame(
  model = c("cellcycle", "metastasis", "sizek", "montagud", "montagud_personal", "montagud"),
  screen = c("", "", "", "", "", "mutants"),
  timed = c(5e5, 5e5, 5e4, 1e5, 5e4, 2000),
  counted = c(2048, 2048, 2048, 2048, 2048, 32)
)
linux <- file.path(builds, "linux", "run_core")
windows <- c("tools/wine", file.path(builds, "windows", "run_core.exe"))

# The `digest`, `seconds` and, under QEMU, `instructions`; NULL if the processor lacks `isa`.
run_core <- function(command, job, samples, isa) {
  files <- file.path(models, job$model, c("model.bnd", "model.cfg"))
  arguments <- c(shQuote(c(command[-1], files)), sprintf("%.0f", samples), isa, job$screen)
  lines <- suppressWarnings(system2(command[[1]], arguments, stdout = TRUE))
  if (identical(attr(lines, "status"), 2L)) return(NULL)
  stopifnot(is.null(attr(lines, "status")))
  words <- scan(text = lines, what = "", quiet = TRUE)
  list(digest = words[[1]], seconds = as.double(words[[2]]), instructions = as.double(words[3]))
}

# The least of several times on each, taken in turn.
wine_ratio <- function(job, isa) {
  if (is.null(run_core(linux, job, 1, isa))) return(NA)
  seconds <- replicate(5, {
    runs <- lapply(list(windows, linux), run_core, job, job$timed, isa)
    stopifnot(runs[[1]]$digest == runs[[2]]$digest)
    c(runs[[1]]$seconds, runs[[2]]$seconds)
  })
  round(min(seconds[1, ]) / min(seconds[2, ]), 2)
}

# The difference between two sample counts leaves out the start.
arm_instructions <- function(job, compiler, isa) {
  qemu <- c(
    "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu",
    "-plugin", file.path(builds, "count_instructions.so"),
    file.path(builds, paste0("arm-", compiler), "run_core")
  )
  counts <- vapply(job$counted * 1:2, function(samples) {
    run <- run_core(qemu, job, samples, isa)
    stopifnot(run$digest == run_core(linux, job, samples, "portable")$digest)
    run$instructions
  }, 0)
  signif(diff(counts) / job$counted, 3)
}

for (i in seq_len(nrow(jobs))) {
  job <- jobs[i, ]
  cat("\n", job$model, " ", job$screen, "\nTime under Wine, over that on Linux:\n", sep = "")
  print(vapply(c("avx512", "avx2"), function(isa) wine_ratio(job, isa), 0))
  cat("Instructions for each trajectory on Arm:\n")
  print(sapply(c("portable", "neon"), function(isa) {
    vapply(c("clang", "gcc"), function(compiler) arm_instructions(job, compiler, isa), 0)
  }))
}
