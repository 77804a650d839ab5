expect_as_run_alone <- function(model, conditions, collect, rows = seq_len(nrow(conditions))) {
  screen <- screen_cpu(model, conditions, collect = collect)
  for (row in rows) {
    alone <- run_cpu(edited_by(model, conditions[row, ]), collect = collect, threads = 1)
    expect_identical(recorded(screen, row), recorded(alone), label = paste("row", row))
  }
  invisible(screen)
}

test_that("a condition's tables are those of its model run alone, for any number of outputs", {
  model <- busy_model()
  for (outputs in list("EMT", model_outputs(model), model$nodes[1:9], model$nodes)) {
    screen <- expect_as_run_alone(set_outputs(model, outputs), busy_conditions(), every_collect)
  }
  # Only the two wild types are alike, and no table is empty.
  tables <- lapply(1:10, recorded, x = screen)
  expect_identical(which(duplicated(tables)), 10L)
  tables <- screen$tables[!startsWith(names(screen$tables), "event_")]
  expect_true(all(lengths(unlist(tables, recursive = FALSE)) > 0))
})

test_that("that holds for each `collect` alone, and in discrete time", {
  model <- busy_model()
  for (collect in every_collect) expect_as_run_alone(model, busy_conditions(), collect, c(2, 9))
  expect_as_run_alone(set_config(model, discrete_time = TRUE), busy_conditions(), every_collect)
})

test_that("that holds across the engine's own chunks", {
  # 32 nodes by 500 windows by 64 batches leave room for four conditions at a time.
  model <- set_config(busy_model(), time_tick = 0.01, sample_count = 70)
  collect <- c("nodes", "internal_nodes", "final", "fixed", "end_states", "graph", "statdist")
  expect_as_run_alone(model, busy_conditions(), collect, c(1, 4, 5, 8, 9, 10))
})

test_that("mutants have the exact probabilities of the invasion model's Markov chain", {
  mutants <- known_invasion_fates$mutants
  exact <- known_invasion_fates$exact
  # These are long-time limits, and at time 50 a few cells of the double knock-out still move.
  screen <- screen_cpu(maboss_example("invasion"), mutants, sample_count = 1e5, max_time = 200)
  for (node in colnames(exact)) expect_sampled(final_prob(screen, node), exact[, node], 1e5)
})

test_that("so have a dose and a slower rate", {
  conditions <- data.frame(NICD.dose = c(0.4, NA), u_NICD.value = c(NA, 0.5))
  screen <- screen_cpu(maboss_example("invasion"), conditions, sample_count = 1e5, max_time = 50)
  expect_sampled(final_prob(screen, "Metastasis"), c(0.204800, 0.286143), 1e5)
})

test_that("so has a patient, from the tables to the screen", {
  skip_if_not_installed("diptest")
  skip_if_not_installed("mclust")
  model <- maboss_example("invasion")
  # One mad above or below the median of a unimodal cohort is a level of 0.75 or 0.25.
  cohort <- structure(stats::qnorm(stats::ppoints(41), 6), names = paste0("R", 1:41))
  patients <- suppressMessages(patient_conditions(
    model,
    expression = cbind(P = 6 + c(NICD = 1, p53 = -1) * stats::mad(cohort)),
    mutations = cbind(P = c(p73 = 0, p63 = NA)), reference = rbind(NICD = cohort, p53 = cohort)
  ))
  screen <- screen_cpu(model, patients, sample_count = 1e5, max_time = 50)
  exact <- c(Metastasis = 0.421041, EMT = 0.708061, Apoptosis = 0.206418)
  expect_sampled(vapply(names(exact), final_prob, 0, x = screen), exact, 1e5)
})

test_that("a screen collects final results by default, led by its labels", {
  screen <- screen_cpu(busy_model(), busy_conditions())
  expect_named(final_nodes(screen), c("condition", "arm", "node", "prob", "se"))
  expect_identical(unique(final_states(screen)[1:2])$arm, rep(1:2, 5))
  expect_error(node_probs(screen), class = "mabossgpu_error_collect")
  expect_identical(sum(as.integer(screen$tables$final_states$batch_count)), 1500L)
})

test_that("a table read from a file gives the same screen", {
  path <- withr::local_tempfile(lines = c(
    "condition, off ,NICD.dose", "control,,", ' both ," p53 , p73", 0.5'
  ))
  clean <- data.frame(
    condition = c("control", "both"), off = c(NA, "p53,p73"), NICD.dose = c(NA, 0.5)
  )
  read <- utils::read.csv(path, stringsAsFactors = TRUE)
  expect_same_screen(screen_cpu(busy_model(), read), screen_cpu(busy_model(), clean))
})

test_that("a negative rate is refused by its row and column", {
  conditions <- data.frame(u_p53.value = c(1, 2, 3), d_NICD.value = c(1, 1, -2))
  expect_error(
    screen_cpu(busy_model(), conditions), "row 3 .* `d_NICD.value`",
    class = "mabossgpu_error_rate"
  )
})

test_that("a screen prints where the nodes of its first conditions ended", {
  model <- maboss_model("Input: 1; Echo: Input;", "max_time = 50; sample_count = 100;")
  printed <- function(...) utils::capture.output(screen_cpu(model, mutant_conditions(model, ...)))
  expect_true(all(c("  Input   Echo  condition", "  0.000  0.000  Input off") %in% printed()))
  expect_true("  1.000  0.000  Echo off" %in% printed())
  expect_match(printed(order = 2), "first 6 of 9 conditions", all = FALSE)
  withr::local_options(width = 25)
  expect_match(printed(), "first 1 of 2 nodes", all = FALSE)
})
