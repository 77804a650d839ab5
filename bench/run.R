# Times the installed package and checks each result. For the flags: Rscript bench/run.R --help

script <- sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE), fixed = TRUE)
home <- dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE)))
source(file.path(home, "load.R"))

# Each is a function of the back end. Those that need MaBoSS.GPU's slowest compilations come after
# others, which run meanwhile.
both <- c("cpu", "gpu")
sections <- list(
  screens = list(run = bench_screens, on = both, about = "tables of mutants and of patients"),
  outputs = list(run = bench_outputs, on = both, about = "one run with many outputs"),
  methods = list(run = bench_methods, on = both, about = "method = \"auto\" against each method"),
  runs = list(run = bench_runs, on = both, about = "one run with few outputs"),
  events = list(run = bench_events, on = both, about = "the cost of four events"),
  fit = list(run = bench_fit, on = both, about = "fits of rules and rates"),
  waiting = list(run = bench_waiting, on = "gpu", about = "first calls, and a new mutant"),
  threads = list(run = bench_threads, on = "cpu", about = "up to 16 threads *"),
  batches = list(run = bench_batches, on = "cpu", about = "many variants against one run *"),
  auto = list(run = bench_auto, on = "gpu", about = "backend = \"auto\" against each back end *"),
  growth = list(run = bench_growth, on = both, about = "more nodes, samples and outputs *"),
  populations = list(run = bench_populations, on = both, about = "interacting cells"),
  graph = list(run = bench_graph, on = both, about = "state graphs *"),
  attractors = list(run = bench_attractors, on = both, about = "trap spaces and interventions"),
  ode = list(run = bench_ode, on = both, about = "continuous models, against deSolve *")
)

usage <- c(
  "Usage: Rscript bench/run.R [--flag=value ...]",
  "  --shared=FOLDER     holds models/ and the other inputs; else $MABOSSGPU_SHARED",
  "  --sections=A,B      any of those below; by default all",
  "  --backends=A,B      cpu, gpu or, by default, both",
  "  --jobs=PATTERN      only the rows whose job matches this regular expression",
  "  --out=FOLDER        gets a file SECTION-BACKEND.csv for each; by default .build/bench",
  "  --maboss=PATH       time this MaBoSS, or a sibling such as MaBoSS_128n, in the same run",
  "  --maboss-gpu=PATH   time this MaBoSS.GPU in the same run",
  "  --baseline=LIBRARY  time the mabossgpu that is installed in this library in the same run",
  "  --scale=NUMBER      shrink the work by this factor, for a trial",
  "Sections. Those with * use every core; the CPU rows of the others can run side by side.",
  sprintf(
    "  %-10s %-9s %s", names(sections), vapply(sections, function(x) toString(x$on), ""),
    vapply(sections, `[[`, "", "about")
  ),
  "The command fails if a row cannot run or its result is wrong, but not if it is slow."
)

refuse <- function(...) {
  message(..., "\n", paste(usage, collapse = "\n"))
  quit(status = 2)
}

read_flags <- function(args) {
  flags <- list(
    shared = Sys.getenv("MABOSSGPU_SHARED"), sections = toString(names(sections)),
    backends = toString(both), jobs = "", out = file.path(dirname(home), ".build", "bench"),
    maboss = "", `maboss-gpu` = "", baseline = "", scale = "1"
  )
  given <- sub("^--([^=]+)=.*", "\\1", args)
  is_known <- given %in% names(flags) & given != args
  if (!all(is_known)) refuse("Can't understand ", toString(args[!is_known]), ".")
  flags[given] <- sub("^[^=]*=", "", args)
  flags$sections <- read_choices(flags$sections, names(sections))
  flags$backends <- read_choices(flags$backends, both)
  flags$scale <- suppressWarnings(as.double(flags$scale))
  check_flags(flags)
}

read_choices <- function(text, known) {
  chosen <- trimws(strsplit(text, ",")[[1]])
  if (length(chosen) == 0 || !all(chosen %in% known)) refuse("Choose from ", toString(known), ".")
  intersect(known, chosen)
}

check_flags <- function(flags) {
  if (!isTRUE(flags$scale > 0 && flags$scale <= 1)) refuse("The scale must be in (0, 1].")
  tryCatch(grepl(flags$jobs, ""), condition = function(x) refuse(conditionMessage(x)))
  if (nzchar(flags$baseline) && !dir.exists(file.path(flags$baseline, "mabossgpu", "Meta"))) {
    refuse("mabossgpu is not installed in '", flags$baseline, "'.")
  }
  if (!file.exists(file.path(flags$shared, "models", "index.csv"))) {
    refuse("Can't find models/index.csv in '", flags$shared, "'.")
  }
  for (peer in Filter(nzchar, flags[c("maboss", "maboss-gpu")])) {
    if (!utils::file_test("-x", peer) || dir.exists(peer)) refuse("Can't run '", peer, "'.")
  }
  flags
}

args <- commandArgs(trailingOnly = TRUE)
if ("--help" %in% args) {
  writeLines(usage)
  quit()
}
options(width = 200, warn = 1, mabossgpu.cache_dir = tempfile("kernels"))
setup <- c(read_flags(args), home = home, is_baseline = FALSE)
backends <- maboss_backends()
setup$plainest_simd <- sub(".* ", "", backends$device[[1]])
setup$cores <- as.double(parallelly::availableCores())

dir.create(setup$out, showWarnings = FALSE, recursive = TRUE)
utils::write.csv(backends, file.path(setup$out, "machine.csv"), row.names = FALSE)
cat("mabossgpu", format(packageVersion("mabossgpu")), "on", toString(na.omit(backends$device)))
cat("\n")
if (nzchar(setup$baseline)) {
  cat("The baseline is mabossgpu ", format(packageVersion("mabossgpu", setup$baseline)), sep = "")
  cat(". A time for base_part of the work is scaled to the whole.\n")
}
if ("gpu" %in% setup$backends && !backends$available[[2]]) {
  cat("Skipping the GPU's rows:", backends$reason[[2]], "\n")
  setup$backends <- setdiff(setup$backends, "gpu")
}

if ("gpu" %in% setup$backends && any(c("runs", "waiting") %in% setup$sections)) {
  start_maboss_gpu_compiling(Filter(is_chosen, c("ring1000", "arthritis")))
}
for (name in setup$sections) {
  for (backend in intersect(setup$backends, sections[[name]]$on)) {
    run_section(name, sections[[name]]$run, backend)
  }
}
cat("\n", report$failures, " rows failed. The tables are in ", setup$out, "\n", sep = "")
quit(status = as.integer(report$failures > 0))
