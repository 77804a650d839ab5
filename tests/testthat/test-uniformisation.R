for (folder in sliced_cases()) {
  test_that(paste(basename(folder), "is exact by uniformisation"), {
    model <- read_model_folder(folder)
    result <- run_sliced(model, sample_count = 2e4, collect = c("nodes", "fixed"))
    expect_identical(run_info(result)$method, "uniformisation")
    expect_sliced_conformance(folder, result)
  })
}

test_that("mutants have their exact fates, with either generator", {
  known <- known_invasion_fates
  for (generator in generators) {
    screen <- screen_sliced(
      maboss_example("invasion"), known$mutants,
      max_time = 200, sample_count = 4000, collect = "final", generator = generator
    )
    for (node in colnames(known$exact)) {
      expect_sampled(final_prob(screen, node), known$exact[, node], 4000)
    }
  }
})

test_that("each condition has its own rates in both directions, however small or unlike", {
  model <- maboss_model("node A { rate_up = $u; rate_down = $d; }", "$u = 1; $d = 1; A.istate = 0;")
  rates <- expand.grid(u.value = c(0, 1e-3, 0.3, 1, 50), d.value = c(0, 0.7, 20))[-1, ]
  screen <- screen_sliced(model, rates, max_time = 2, sample_count = 1e5, collect = "final")
  total <- rates$u.value + rates$d.value
  expect_sampled(final_prob(screen, "A"), rates$u.value / total * (1 - exp(-2 * total)), 1e5)
  is_absorbing <- rates$u.value == 0 | rates$d.value == 0
  expect_identical(screen$tables$settled$count[!is_absorbing], double(sum(!is_absorbing)))
})

test_that("pruned ticks leave the distribution of a chain exact", {
  rules <- "A: !E; B: A; C: A & !B | C & D; D: B XOR C; E: D | C;"
  model <- set_config(set_outputs(maboss_model(rules), c("C", "E")), max_time = 6)
  sampled <- run_sliced(model, sample_count = 1e5, collect = "final")
  expect_same_distribution(final_states(sampled), final_states(exact_cpu(model)), "state", 1e5)
})

test_that("mutants, doses, schedules and initial states agree with Gillespie's method", {
  n <- 5000
  run <- function(method) {
    screen_cpu(
      busy_model(), sliced_conditions(),
      sample_count = n, collect = c("nodes", "final", "internal_nodes"), method = method
    )
  }
  sliced <- run("uniformisation")
  direct <- run("gillespie")
  for (accessor in c(node_probs, final_nodes)) {
    mean <- (accessor(sliced)$prob + accessor(direct)$prob) / 2
    difference <- accessor(sliced)$prob - accessor(direct)$prob
    expect_lte(max(abs(difference) / (sqrt(2 * pmax(mean * (1 - mean), 0) / n) + 2 / n)), 5)
  }
})

test_that("a condition equals its variant run alone", {
  conditions <- sliced_conditions()
  screen <- screen_sliced(busy_model(), conditions)
  for (row in seq_len(nrow(conditions))) {
    alone <- run_sliced(edited_by(busy_model(), conditions[row, ]))
    expect_identical(recorded(screen, row), recorded(alone))
  }
})

test_that("a condition's numbers depend on no other row, chunk, thread or instruction set", {
  model <- set_config(busy_model(), sample_count = 70)
  conditions <- varied_conditions(model, 3300)
  whole <- screen_sliced(model, conditions)
  rows <- c(3300, 1025, 7, 1024, 2000)
  few <- screen_sliced(model, conditions[rows, ])
  for (i in seq_along(rows)) expect_identical(recorded(few, i), recorded(whole, rows[[i]]))

  dense <- c("nodes", "settled", "final_nodes", "node_batches", "end_states")
  in_chunks <- screen_sliced(model, conditions, chunk_size = 700)
  expect_identical(in_chunks$tables[dense], whole$tables[dense])
  for (simd in .Call(C_simd_names)) {
    withr::local_options(mabossgpu.simd = simd)
    expect_identical(screen_sliced(model, conditions, threads = 3)$tables, whole$tables)
  }
})

test_that("what is collected changes none of the other numbers", {
  model <- set_config(maboss_example("invasion"), sample_count = 200)
  mutants <- mutant_conditions(model)
  all <- screen_sliced(model, mutants, collect = c("nodes", "final", "end_states"))
  final <- screen_sliced(model, mutants, collect = "final")
  expect_identical(final_states(final), final_states(all))
  expect_identical(final$tables$settled, all$tables$settled)
})

test_that("errors of time courses and of paired differences have their true size", {
  model <- maboss_model("A: 1; B: A;", "A.istate = 0; B.istate = 0; max_time = 2; time_tick = 1;")
  screens <- lapply(1:150, function(seed) {
    screen_sliced(model, data.frame(A.up = c(NA, 1.5)), sample_count = 640, seed = seed)
  })
  for (table in list(lapply(screens, node_probs), lapply(screens, phenotype_scores, "B"))) {
    last <- do.call(rbind, lapply(table, utils::tail, 1))
    estimates <- if (is.null(last$estimate)) last$prob else last$estimate
    # The relative error of a standard deviation of 150 values is 6%.
    expect_equal(mean(last$se), stats::sd(estimates), tolerance = 0.2)
  }
})

test_that("a screen is continued from each condition's own cells", {
  model <- maboss_model("A: 1; B: A;", "A.istate = 0; B.istate = 0;")
  rates <- data.frame(A.up = c(0.2, 1, 3))
  first <- screen_sliced(model, rates, max_time = 0.5, sample_count = 2e4)
  for (method in c("uniformisation", "gillespie")) {
    second <- screen_cpu(model, rates, start = first, max_time = 0.5, method = method)
    expect_sampled(final_prob(second, "A"), 1 - exp(-rates$A.up), 2e4)
  }
})

test_that("sampling to a precision ends in the screen with that count", {
  model <- maboss_example("invasion")
  mutants <- mutant_conditions(model, order = 2)[1:900, ]
  precise <- screen_cpu(model, mutants, max_se = 0.02)
  expect_identical(run_info(precise)$method, "uniformisation")
  expect_lte(max(final_nodes(precise)$se), 0.02)
  counted <- screen_cpu(model, mutants, sample_count = run_info(precise)$sample_count)
  expect_identical(precise$tables, counted$tables)
})

test_that("what it cannot do is refused by name, and otherwise left to Gillespie's method", {
  plain <- maboss_model("A: !B; B: A;")
  many_values <- sprintf("node A { rate_up = %s; }", paste0(2^(1:6), " * N", 1:6, collapse = " + "))
  unreached <- maboss_model("node A { rate_up = B ? -1 : 1; } B: 0;", "B.istate = 0;")
  cases <- list(
    list('"states"', plain, collect = "states"), list('"entropy"', plain, collect = "entropy"),
    list('"trajectories"', plain, collect = "trajectories"),
    list("time is discrete", plain, discrete_time = TRUE),
    list("rate of . times max_time", plain, max_time = 2e5),
    list("rate of A is arithmetic", maboss_model(c(many_values, sprintf("node N%d {}", 1:6)))),
    list("rate of A is negative", unreached)
  )
  conditions <- data.frame(condition = paste(1:200), A.istate = 1)
  for (case in cases) {
    run <- function(...) do.call(screen_cpu, c(case[2], list(conditions, ...), case[-(1:2)]))
    expect_error(run(method = "uniformisation"), case[[1]], class = "mabossgpu_error_method")
    expect_identical(run_info(run(sample_count = 1))$method, "gillespie")
  }
  expect_error(run_cpu(plain, method = "leaping"), "uniformisation", class = "mabossgpu_error")
})

test_that("the choice of a method follows the table, and no seed, count, chunk or hardware", {
  model <- maboss_example("invasion")
  mutants <- mutant_conditions(model, order = 2)
  method_of <- function(rows, ...) run_info(screen_cpu(model, mutants[rows, ], ...))$method
  expect_identical(method_of(1:2, sample_count = 10), "gillespie")
  expect_identical(method_of(seq_len(nrow(mutants)), sample_count = 10), "uniformisation")
  for (count in 2^(5:9)) {
    expected <- method_of(seq_len(count), sample_count = 1)
    withr::with_options(list(mabossgpu.simd = "portable", mabossgpu.memory_limit = 1e7), {
      found <- method_of(seq_len(count), sample_count = 70, seed = 2, threads = 1, chunk_size = 99)
    })
    expect_identical(found, expected)
  }
  expect_identical(run_info(run_cpu(model, collect = "final"))$method, "gillespie")
})

test_that("a checkpoint keeps its method", {
  model <- set_config(maboss_example("invasion"), sample_count = 10)
  mutants <- mutant_conditions(model, order = 2)
  for (method in c("gillespie", "uniformisation")) {
    folder <- withr::local_tempdir()
    run <- function(...) screen_cpu(model, mutants, checkpoint = folder, chunk_size = 1000, ...)
    first <- run(method = method)
    unlink(list.files(folder, "chunk", full.names = TRUE)[[2]])
    resumed <- run()
    expect_identical(run_info(resumed)$method, method)
    expect_identical(resumed$tables, first$tables)
    other <- setdiff(engine_methods, c("auto", method))
    expect_error(run(method = other), "method", class = "mabossgpu_error_checkpoint")
  }
})

test_that("Ctrl-C stops it", {
  skip_on_os("windows")
  model <- maboss_model("A: !B; B: A;")
  expect_interrupted(run_sliced(model, sample_count = 1e12, max_time = 1e5, collect = "final"))
})

test_that("time courses in a short last block are those of its conditions alone", {
  model <- maboss_model("A: !C; B: A; C: B;", "max_time = 2; time_tick = 1; sample_count = 100;")
  conditions <- data.frame(condition = 1:1030, off = c("A", "", "B", "C", ""))
  courses <- function(rows) {
    screen <- screen_cpu(model, conditions[rows, ], collect = "nodes", method = "uniformisation")
    utils::tail(node_probs(screen)$prob, 60)
  }
  expect_identical(courses(1:1030), courses(1021:1030))
})
