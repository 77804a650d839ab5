written_copy <- function(model) {
  folder <- withr::local_tempdir()
  write_maboss(model, file.path(folder, "model.bnd"), file.path(folder, "model.cfg"))
  read_model_folder(folder)
}

expect_reads_back <- function(model) {
  copy <- written_copy(model)
  expect_identical(model_nodes(copy), model_nodes(model))
  code_of <- function(model) grep("^ *//", model_lines(model, "bnd"), invert = TRUE, value = TRUE)
  expect_identical(code_of(copy), code_of(model))
  states <- random_states(model)
  expect_identical(parsed_rates(copy, states), parsed_rates(model, states))
  expect_identical(model_config(copy), model_config(model))
}

# In any state, a node's logical rule is its own value unless it can flip.
expect_logic_follows_rates <- function(model) {
  states <- random_states(model)
  logical <- maboss_model(paste(model$nodes, ":", logical_rules(model), ";"))
  expect_identical(
    parsed_rates(logical, states[, logical$nodes, drop = FALSE])[, model$nodes, drop = FALSE] != 0,
    parsed_rates(model, states) != 0
  )
}

test_that("the conformance models read back the same, and give their logical rules", {
  for (folder in conformance_cases("valid")) {
    expect_reads_back(read_model_folder(folder))
    expect_logic_follows_rates(read_model_folder(folder))
  }
})

test_that("the published models read back the same, and give identical results", {
  tables <- function(model) {
    max_time <- 4 * model_config(model)$time_tick
    all_tables(run_cpu(model, sample_count = 100, max_time = max_time))
  }
  for (folder in list.dirs(shared_path("models"), recursive = FALSE)) {
    model <- read_model_folder(folder)
    expect_reads_back(model)
    expect_identical(tables(written_copy(model)), tables(model), label = basename(folder))
  }
})

test_that("published rates with arithmetic give their logical rules", {
  for (name in c("p53_mdm2", "fumia", "cohen_mutable")) {
    expect_logic_follows_rates(read_model_folder(shared_path("models", name)))
  }
})

test_that("a sum of many different rates still has a short logical rule", {
  inputs <- paste0("n", 1:12)
  rate <- paste0("(", paste0(2^(1:12), " * ", inputs, collapse = " + "), ") / 3")
  model <- maboss_model(c(paste0(inputs, ": 1;"), paste("node A { rate_up =", rate, "; }")))
  expect_logic_follows_rates(model)
  rule <- logical_rules(model)[["A"]]
  expect_identical(rule, sprintf("A | (%s)", paste(inputs, collapse = " | ")))
})

test_that("a negated rule is its own logical rule", {
  model <- maboss_model("A: !B; B: !(A | B);")
  expect_identical(logical_rules(model), c(B = "!(A | B)", A = "!B"))
})

test_that("a logical rule is spelt as it was written", {
  rules <- c("C | (B & !A)", "!C & !B", "!(C & B) | A | !(A | D)", "A & (D | (C & B))")
  model <- maboss_model(paste(LETTERS[1:4], ":", rules, ";"))
  expect_identical(unname(logical_rules(model)[LETTERS[1:4]]), rules)
})

test_that("changes are written too, and variables still depend on each other", {
  model <- maboss_model(
    "node A { logic = C | B; rate_up = $j; } B: A; C: B;",
    "$k = 1; $j = 2 * $k; [A, B, C].istate = 1 [0, 0, 0], 3 [1, 1, 1]; B.is_internal = 1;"
  )
  changed <- model |>
    set_rules(A = "!A", A.rate_down = "!@logic / 3") |>
    set_variables(k = -1 / 7) |>
    set_initial(B = 0.1) |>
    set_outputs("B") |>
    set_config(max_time = pi) |>
    set_schedule(C = c("1.5" = 0.3))
  expect_reads_back(changed)
  expect_identical(model_variables(set_variables(written_copy(changed), k = 4))$value, c(8, 4))
})

test_that("a mutation is written as a node that cannot move", {
  model <- maboss_model("A: B; B: A;", "[A, B].istate = 1 [0, 0], 3 [0, 1]; A.schedule = 1: 0;")
  nodes <- model_nodes(written_copy(set_mutations(model, on = "A")))
  expect_identical(
    nodes[c("node", "initial", "can_change")],
    data.frame(node = c("B", "A"), initial = c(0.75, 1), can_change = c(TRUE, FALSE))
  )
  expect_null(attr(nodes, "schedules"))
})

test_that("the effective configuration and the template hold plain values", {
  model <- maboss_model("node A { rate_up = $j; }", "$k = 1; $j = 2 * $k; max_time = $j + 1;")
  expect_identical(model_lines(model, "values")[1:3], c("$j = 2;", "$k = 1;", "max_time = 3;"))
  template <- model_lines(template_model(model$sources[[1]]), "values")
  expect_true(all(c("$j = 1;", "max_time = 1000;", "A.is_internal = 0;") %in% template))
})

test_that("a failed write leaves earlier files as they were", {
  folder <- withr::local_tempdir()
  bnd <- file.path(folder, "model.bnd")
  writeLines("precious", bnd)
  model <- maboss_model("A: 1")
  expect_error(write_maboss(model, bnd, file.path(folder, "no", "model.cfg")), "folder",
               class = "mabossgpu_error_file")
  expect_error(write_maboss(model, bnd, file.path(folder, ".", "model.bnd")), "different")
  expect_error(check_destination("/dev/null"), "device", class = "mabossgpu_error_file")
  half_write <- function(path) {
    writeLines("half", path)
    warning("No space left on device")
  }
  expect_error(write_atomically(bnd, half_write), "No space", class = "mabossgpu_error_file")
  expect_identical(list.files(folder, all.files = TRUE, no.. = TRUE), "model.bnd")
  expect_identical(readLines(bnd), "precious")
})

test_that("two names for one file, as where case is ignored, write nothing", {
  folder <- withr::local_tempdir()
  paths <- file.path(folder, c("model.bnd", "./model.bnd"))
  expect_error(write_texts(list("a", "b"), paths), "same file", class = "mabossgpu_error_file")
  expect_length(list.files(folder, all.files = TRUE, no.. = TRUE), 0)
})

test_that("a node that a .cfg can't name is written only if nothing is set for it", {
  model <- maboss_model("True: !A; A: True;")
  bnd <- withr::local_tempfile(fileext = ".bnd")
  cfg <- withr::local_tempfile(fileext = ".cfg")
  changed <- list(
    set_initial(model, True = 1), set_mutations(model, "True"), set_outputs(model, "A"),
    set_schedule(model, True = c("1" = 1)), set_doses(model, True = 0.5)
  )
  for (each in changed) expect_error(write_maboss(each, bnd, cfg), class = "mabossgpu_error_export")
  expect_false(file.exists(bnd))
  expect_silent(write_maboss(model, bnd, cfg))
  expect_identical(model_nodes(read_maboss(bnd, cfg)), model_nodes(model))
})
