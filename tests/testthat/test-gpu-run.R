test_that("everything that can be collected is identical on the GPU", {
  skip_without_gpu()
  cfg <- local_model_file(
    "p53.refstate = 1; NICD.refstate = 0; p53.in_graph = 1; NICD.in_graph = 1;
     DNAdamage.schedule = 0: 0.5, 3: 1, 7.25: 0.3;",
    ".cfg"
  )
  model <- set_doses(maboss_example("invasion"), NICD = 0.4, Metastasis = 0.1)
  expect_same_on_gpu(model, cfg, sample_count = 20011, collect = every_collect)
  many_outputs <- set_variables(set_outputs(model, model$nodes), u_p53 = 0.3, d_NICD = 7)
  expect_same_on_gpu(many_outputs, cfg, sample_count = 20011, collect = every_collect)
})

test_that("a run so large that its cells have copies is identical on the GPU", {
  skip_without_gpu()
  model <- set_refstate(maboss_example("cellfate"), TNF = 1, Apoptosis = 0)
  expect_same_on_gpu(model, sample_count = 2^20 + 77)
  collect <- c("nodes", "internal_nodes", "final", "fixed", "hamming")
  expect_same_on_gpu(model, sample_count = 2^20 + 77, collect = collect)
})

test_that("a screen is identical on the GPU, however its conditions fall into warps", {
  skip_without_gpu()
  model <- maboss_example("invasion")
  rates <- data.frame(u_p53.value = c(1, 0.01, 1e308, 0), NICD.dose = c(NA, 0.5, NA, 1))
  conditions <- cross_conditions(mutant_conditions(model), rates)
  for (n in c(1, 37, 5000)) {
    expect_same_on_gpu(model, conditions, sample_count = n, simulate = maboss_screen)
  }
})

test_that("factors and rules are identical on the GPU", {
  skip_without_gpu()
  model <- maboss_example("invasion")
  rules <- c(NA, "0", "1", paste("DNAdamage &", model$nodes), "GF + NICD")
  factors <- data.frame(p53.up = c(NA, 0.01, 3, 0), NICD.down = c(NA, 2))
  conditions <- cross_conditions(data.frame(p53.logic = rules), factors)
  expect_same_on_gpu(model, conditions, sample_count = 1000, simulate = maboss_screen)
})

test_that("events are identical on the GPU, by both methods and in an exact solution", {
  skip_without_gpu()
  for (method in c("gillespie", "uniformisation")) {
    expect_same_on_gpu(
      busy_model(), sliced_conditions(), events = invasion_events, collect = sliced_collect,
      method = method, simulate = maboss_screen
    )
    expect_same_on_gpu(
      busy_model(), sliced_conditions(), events = busy_model()$nodes[1:32], method = method,
      simulate = maboss_screen
    )
  }
  expect_same_on_gpu(maboss_example("invasion"), events = invasion_events, sample_count = 2^20 + 77)
  events <- c("A", "B", "Flash")
  expect_same_on_gpu(onset_model(1e308), events = events)
  exact <- function(on) maboss_exact(onset_model(10), events = events, backend = on)$tables
  expect_identical(exact("gpu"), exact("cpu"))
})

test_that("a continuation is identical on the GPU", {
  skip_without_gpu()
  model <- maboss_example("invasion")
  first <- maboss_run(model, max_time = 2, sample_count = 3001, collect = "end_states", seed = 1)
  expect_same_on_gpu(model, start = first, max_time = 3)
})

test_that("trajectories that outlast a launch are resumed", {
  skip_without_gpu()
  model <- maboss_model("node A { rate_up = 1; rate_down = 1; } node B { logic = A; }")
  expect_same_on_gpu(model, max_time = 2e5, time_tick = 1e4, sample_count = 100)
})

test_that("tables that grow on the GPU lose nothing, before and after compaction is compiled", {
  skip_without_gpu()
  inputs <- maboss_model(sprintf("node N%d {}", 1:24))
  expect_same_on_gpu(inputs, max_time = 1, sample_count = 1e6)
  .Call(C_shut_down) # waits for the compilation, which the next run finds in the cache
  for (i in 1:2) expect_same_on_gpu(inputs, max_time = 1, sample_count = 1e6)
})

test_that("a long log of states is identical on the GPU, whether or not its table fits", {
  skip_without_gpu()
  model <- maboss_model(ring_text(70), "max_time = 3; sample_count = 30011;")
  # These limits make the log short, and lie on both sides of the table's size.
  has_states <- vapply(c(2e7, 1.2e8, 2e8, 2e10), function(limit) {
    withr::local_options(mabossgpu.memory_limit = limit, mabossgpu.gpu_memory_limit = 4e8)
    !is.null(expect_same_on_gpu(model, collect = c("states", "entropy"))$tables$states)
  }, NA)
  expect_setequal(has_states, c(FALSE, TRUE))
  conditions <- mutant_conditions(model, c("n1", "n2"))
  expect_same_on_gpu(
    model, conditions, sample_count = 3001, collect = "states", simulate = maboss_screen
  )
})

test_that("patients whose weights take turns in shared memory are identical on the GPU", {
  skip_without_gpu()
  model <- set_outputs(maboss_model(ring_text(70), "max_time = 1;"), "n1")
  patients <- data.frame(n1.up = c(0.5, 1, 2, 0, 3), n40.down = c(3, 1, 0.1, 2, 1))
  conditions <- cross_conditions(patients, data.frame(n2.dose = c(0, 0.5)))
  expect_same_on_gpu(
    model, conditions, sample_count = 200003, method = "gillespie", simulate = maboss_screen
  )
})

test_that("time that stops is an error on the GPU", {
  skip_without_gpu()
  model <- maboss_model("node A { rate_up = 1e308; rate_down = 1e308; }")
  expect_error(maboss_run(model, backend = "gpu"), "Time stops", class = "mabossgpu_error_rate")
})

test_that("a run that auto hands from the CPU to the GPU keeps its answer", {
  skip_without_gpu()
  model <- maboss_model("node P { logic = !Q; } node Q { logic = P; } node R { logic = P & Q; }")
  run <- function(backend) {
    maboss_run(model, max_time = 500, sample_count = 4e6, seed = 1, backend = backend, threads = 1)
  }
  handed_over <- run("auto")
  expect_identical(run_info(handed_over)$backend, "gpu")
  expect_identical(handed_over$tables, run("gpu")$tables)
})

test_that("a forked child says that it can't use the GPU, and auto uses its CPU", {
  skip_without_gpu()
  skip_on_os("windows")
  model <- maboss_example("cellfate")
  expected <- maboss_run(model, seed = 1, backend = "gpu")
  child <- parallel::mccollect(parallel::mcparallel(list(
    tryCatch(maboss_run(model, backend = "gpu"), mabossgpu_error_gpu = conditionMessage),
    maboss_run(model, seed = 1)
  )))[[1]]
  expect_match(child[[1]], "forked")
  expect_identical(child[[2]]$tables, expected$tables)
})

test_that("a damaged or unwritable cache costs only a compilation", {
  skip_without_gpu()
  folder <- withr::local_tempdir()
  model <- maboss_model("node Cached { rate_up = 1; }")
  run_afresh <- function(cache) {
    .Call(C_shut_down)
    withr::with_options(list(mabossgpu.cache_dir = cache), expect_same_on_gpu(model))
  }
  run_afresh(folder)
  entry <- list.files(folder, full.names = TRUE)
  whole <- readBin(entry, "raw", 1e7)
  writeBin(replace(whole, 2000:2100, as.raw(7)), entry)
  run_afresh(folder)
  expect_identical(readBin(entry, "raw", 1e7), whole)
  run_afresh(file.path(entry, "not-a-folder"))
})

test_that("the wait for a kernel counts as compiling, and in no other phase", {
  skip_without_gpu()
  withr::local_options(mabossgpu.cache_dir = withr::local_tempdir())
  .Call(C_shut_down)
  seconds <- run_info(maboss_run(maboss_example("cellfate"), backend = "gpu"))$seconds
  expect_true(all(seconds > 0))
})

test_that("Ctrl-C stops a compilation or a run on the GPU, and the next run is not affected", {
  skip_without_gpu()
  skip_on_os("windows")
  for (run in rep(endless_runs("gpu"), 2)) expect_interrupted(run())
  expect_same_on_gpu(maboss_example("cellfate"))
})

test_that("ensembles and populations are identical on the GPU", {
  skip_without_gpu()
  wild_type <- maboss_example("cellfate")
  members <- list(wild_type, set_mutations(wild_type, off = "TNF"))
  expect_same_on_gpu(members, sample_count = 3001, simulate = maboss_ensemble)
  grow <- function(backend) {
    maboss_population(
      growing_model(),
      death = "Dead", division = "Div", steps = 4, seed = 1, backend = backend
    )
  }
  expect_identical(population_sizes(grow("gpu")), population_sizes(grow("cpu")))
  expect_identical(state_probs(grow("gpu")), state_probs(grow("cpu")))
})
