cohort_model <- function(more = NULL) {
  maboss_model(
    "node A { rate_up = $u; rate_down = $d; } B: A; C: B;",
    c("$u = 1; $d = 2 * $u; $spare = 1; max_time = 2; sample_count = 500;", more)
  )
}

local_cfgs <- function(..., envir = parent.frame()) {
  texts <- c(...)
  folder <- withr::local_tempdir(.local_envir = envir)
  paths <- file.path(folder, paste0("P", seq_along(texts), ".cfg"))
  for (i in seq_along(texts)) writeLines(texts[[i]], paths[[i]])
  paths
}

whole_cfg <- "$u = 1; $d = 2; max_time = 2; sample_count = 500;"

# Each row must have the exact solution of its file, when that is read on top of `base`.
expect_rows_are_files <- function(model, paths, base = model) {
  screen <- screen_cpu(model, cfg_conditions(model, paths), sample_count = 20000, max_time = 0.3)
  exact <- lapply(paths, function(path) {
    final_nodes(exact_cpu(base, cfg = path, max_time = 0.3, collect = "final"))$prob
  })
  final <- final_nodes(screen)
  expect_lt(max(abs(final$prob - unlist(exact)) - 4 * final$se), 1e-3)
}

test_that("files become the columns in which any differs from the model", {
  paths <- local_cfgs(
    "$u = 3; $spare = 2; $new = 4; seed_pseudorandom = 7; thread_count = 8;",
    "[B].istate = 1 [1], 3 [0]; C.istate = 1; max_time = 2;", "// No change."
  )
  # A column for $u alone would move $d, which the file leaves as it is.
  expect_identical(cfg_conditions(cohort_model(), paths), data.frame(
    condition = c("P1", "P2", "P3"), u.value = c(3, 1, 1), d.value = 2,
    B.istate = c(0.5, 0.25, 0.5), C.istate = c(0.5, 1, 0.5)
  ))
  expect_rows_are_files(cohort_model(), paths)
  expect_rows_are_files(cohort_model("[A].istate = $u [1], 1 [0];"), paths)
  expect_identical(cfg_conditions(cohort_model(), paths[[3]]), data.frame(condition = "P3"))
})

test_that("a whole file owes nothing to the patient whom the model was read with", {
  model <- cohort_model("A.istate = 1;")
  paths <- local_cfgs(paste(whole_cfg, "B.istate = 0;"), "B.istate = 0;")
  expect_identical(cfg_conditions(model, paths)$A.istate, c(0.5, 1))
  expect_identical(cfg_conditions(set_config(model, max_time = 7), paths)$A.istate, c(0.5, 1))
  expect_rows_are_files(model, paths[[1]], cohort_model())
})

test_that("a joint initial state is taken if it is the model's, or its nodes are independent", {
  joint <- "[A, B].istate = 1 [0, 0], 3 [1, 1];"
  paths <- local_cfgs(paste(whole_cfg, c(
    "[B, A].istate = 0.75 [1, 1], 0.25 [0, 0], 0 [0, 1];", "A.istate = 0;",
    "[A, B].istate = 1 [0, 1], 4 [1, 1];"
  )))
  table <- cfg_conditions(cohort_model(joint), paths)
  expect_equal(table[-1], data.frame(A.istate = c(NA, 0, 0.8), B.istate = c(NA, 0.5, 1)))
  expect_rows_are_files(cohort_model(joint), paths, cohort_model())
  expect_error(cfg_conditions(cohort_model(), paths), "joint initial state of A, B")
})

test_that("a difference that a table can't hold is refused, with the file and the remedy", {
  differences <- c(
    "max_time = 3;" = "max_time is 3, not 2", "discrete_time = 1;" = "discrete_time is TRUE",
    "time_tick = 1;" = "time_tick", "sample_count = 9;" = "sample_count",
    "B.is_internal = 1;" = "is_internal of B.*set_outputs", "C.refstate = 1;" = "refstate of C",
    "A.in_graph = 1;" = "in_graph of A", "[A, C].istate = 1 [0, 1], 1 [1, 0];" = "joint initial",
    "B.schedule = 1 : 1;" = "schedule of B"
  )
  for (text in names(differences)) {
    paths <- local_cfgs("$u = 2;", text)
    expect_error(
      cfg_conditions(cohort_model(), paths), paste0("P2.cfg.*", differences[[text]]),
      class = "mabossgpu_error_conditions"
    )
  }
  settled <- set_outputs(set_config(cohort_model(), max_time = 5), "C")
  paths <- local_cfgs("max_time = 3; A.istate = 1;", "C.is_internal = 1;")
  expect_identical(cfg_conditions(settled, paths)$A.istate, c(1, 0.5))
  timed <- cohort_model("max_time = $u;")
  expect_error(cfg_conditions(timed, local_cfgs("$u = 2;")), "max_time", class = "mabossgpu_error")
})

test_that("labels come from names, files or folders, and bad files are refused", {
  paths <- c(local_cfgs("$u = 2;"), local_cfgs("$u = 3;"))
  label <- function(paths) cfg_conditions(cohort_model(), paths)$condition
  expect_identical(label(paths), basename(dirname(paths)))
  expect_identical(label(c(LNCaP = paths[[1]], PC3 = paths[[2]])), c("LNCaP", "PC3"))
  expect_error(label(c(a = paths[[1]], a = paths[[2]])), "share the", class = "mabossgpu_error")
  expect_error(label(paths[c(1, 1)]), "more than once", class = "mabossgpu_error")
  expect_error(label(character()), "at least one", class = "mabossgpu_error")
  expect_error(label(paste0(paths[[1]], "x")), class = "mabossgpu_error_file")
  expect_error(label(local_cfgs("")), "is empty", class = "mabossgpu_error_file")
  expect_error(label(local_cfgs("Z.istate = 1;")), "P1.cfg:1", class = "mabossgpu_error")
})

test_that("a published patient's row has the trajectories of its file", {
  paths <- shared_path("models", c("montagud_lncap", "montagud_personal"), "model.cfg")
  read <- function(path) {
    model <- read_maboss(shared_path("models", "montagud_lncap", "model.bnd"), path)
    set_outputs(set_config(model, max_time = 5, time_tick = 1, sample_count = 500), "AKT")
  }
  model <- read(paths[[1]])
  table <- cfg_conditions(model, paths)
  expect_identical(c(table$AKT.istate[[1]], table$u_AKT.value[[1]]), c(0.51544, 1.15285))
  screen <- screen_cpu(model, table[2, ], method = "gillespie")
  run <- run_cpu(read(paths[[2]]), method = "gillespie", collect = "final")
  expect_identical(run_info(screen)$steps, run_info(run)$steps)
  expect_identical(final_nodes(screen)$prob, final_nodes(run)$prob)
})
