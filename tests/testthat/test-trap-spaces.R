test_that("a switch and an input make four fixed points", {
  skip_without_clingo()
  model <- maboss_model("A: !B; B: !A; C: A; E: E; T: C & E;")
  points <- fixed_points(model, nodes = TRUE)
  expect_setequal(as_sets(points$state), c("B", "B E", "A C", "A C E T"))
  expect_named(fixed_points(model), "state")
  expect_identical(trap_spaces(model), cbind(data.frame(trap_space = 1:4, free = 0L), points[-1]))
  started <- set_initial(model, E = 1, A = 0)
  expect_setequal(as_sets(fixed_points(started)$state), c("B E", "A C E T"))
  expect_identical(nrow(fixed_points(maboss_model("A: !A;"), nodes = TRUE)), 0L)
  expect_identical(
    trap_spaces(maboss_model("free: !free;")), data.frame(trap_space = 1L, free = 1L, free.1 = NA)
  )
})

test_that("trap spaces and fixed points are those of the definition, also with levels", {
  skip_without_clingo()
  free <- integer()
  for (model in small_networks()) {
    expected <- brute_force_of(model)(model_nodes(model)$held)
    found <- trap_spaces(model)
    expect_equal(sort(subspace_numbers(found[-(1:2)])), expected)
    expect_equal(fixed_points(model, TRUE)[-1], found[found$free == 0, -(1:2)], ignore_attr = TRUE)
    free <- c(free, found$free)
  }
  expect_true(all(0:5 %in% free))
})

test_that("so they are for rates of any form", {
  skip_without_clingo()
  for (seed in solver_seeds()) {
    case <- random_model(seed)
    model <- set_doses(case$model, case$doses * NA) |>
      set_schedule(structure(rep(list(double()), nrow(case$schedule)), names = case$schedule$node))
    is_start <- colSums(t(case$states) == 1 - case$start) == 0
    expected <- brute_force(case$rates, is_start)(case$held[LETTERS[1:6]] == 1)
    expect_equal(sort(subspace_numbers(trap_spaces(model)[LETTERS[1:6]])), expected)
  }
})

test_that("published networks have their independent counts", {
  skip_without_clingo()
  index <- utils::read.csv(shared_path("attractors", "index.csv"))
  for (row in split(index, index$file)) {
    model <- quietly(read_bnet(shared_path("attractors", row$file)))
    inputs <- model$nodes[model_functions(model)$is_input]
    expect_length(inputs, row$inputs)
    for (value in 0:1) {
      model <- set_initial(model, structure(rep(value, length(inputs)), names = inputs))
      expect_identical(nrow(fixed_points(model)), row[[paste0("fixed_points_inputs", value)]])
      count <- row[[paste0("trap_spaces_inputs", value)]]
      if (!is.na(count)) expect_identical(nrow(trap_spaces(model)), count)
    }
  }
})

# The patterns are the maximal independent sets of the grid.
test_that("lateral inhibition in 6 by 6 cells has its known number of patterns", {
  skip_without_clingo()
  is_next <- as.matrix(stats::dist(expand.grid(1:6, 1:6))) == 1
  signals <- apply(is_next, 1, function(own) paste0("D", which(own), collapse = " | "))
  model <- maboss_model(sprintf("N%1$d: %2$s; D%1$d: !N%1$d;", 1:36, signals))
  expect_identical(trap_spaces(model)$free, integer(4468))
})

test_that("a rule with dozens of inputs is exact, though its terms cancel", {
  skip_without_clingo()
  inputs <- paste0("I", 1:40)
  parity <- paste(inputs, collapse = " ^ ")
  model <- maboss_model(c(
    sprintf("%1$s: %2$s;", inputs, c("!I1", "!I2", rep(c("1", "0"), 19))),
    sprintf("Odd: %s; Never: (%s) & !(%s);", parity, parity, paste(rev(inputs), collapse = " ^ ")),
    sprintf("At%1$d: %2$s >= %1$d;", 19:22, paste(inputs, collapse = " + "))
  ))
  expect_identical(
    unlist(trap_spaces(model)[c("Odd", "Never", paste0("At", 19:22))], use.names = FALSE),
    c(NA, FALSE, TRUE, NA, NA, FALSE)
  )
})

test_that("inputs take the values that they can start with, together", {
  skip_without_clingo()
  model <- maboss_model("A: A; B: B; C: A & B;")
  states <- function(model) sort(fixed_points(model)$state)
  either <- set_initial(model, data.frame(A = c(1, 0, 1), B = c(0, 1, 1), prob = c(1, 1, 0)))
  expect_identical(states(either), c("A", "B"))
  expect_identical(states(set_mutations(either, on = "A")), c("A", "A -- B -- C"))
  expect_identical(states(set_schedule(either, A = c("0" = 0))), c("<nil>", "B"))
  expect_identical(states(set_doses(set_mutations(model, on = "A"), A = 1)), c("<nil>", "B"))
})

test_that("what has no Boolean functions is refused by name", {
  skip_without_clingo()
  model <- maboss_model("A: !B; B: !A;")
  for (ask in list(trap_spaces, fixed_points, attractors, function(x) interventions(x, "B"))) {
    expect_error(ask(set_doses(model, A = 0.5)), 'dose of "A"', class = "mabossgpu_error_model")
    expect_error(ask(set_schedule(model, A = c("2" = 1))), '"A" after', class = "mabossgpu_error")
    expect_error(ask(set_rules(model, A.rate_up = "B - 0.5")), "`A`", class = "mabossgpu_error")
  }
  expect_error(fixed_points(model, max_cont = 5), "max_cont", class = "mabossgpu_error_argument")
  expect_error(fixed_points("model.bnet"), "must be a result", class = "mabossgpu_error_argument")
  expect_error(trap_spaces(model, 0), "max_count", class = "mabossgpu_error_argument")
  expect_error(trap_spaces(model, timeout = -1), "timeout", class = "mabossgpu_error_argument")
})

switches <- function(count) maboss_model(sprintf("A%1$d: !B%1$d; B%1$d: !A%1$d;", seq_len(count)))

test_that("past a limit there is an error that says what to fix, and no list", {
  skip_without_clingo()
  expect_identical(nrow(trap_spaces(switches(5), max_count = 32)), 32L)
  too_many <- function(code, text) expect_error(code, text, class = "mabossgpu_error_limit")
  expect_identical(too_many(trap_spaces(switches(5), max_count = 31), "over 31")$found, 32)
  too_many(fixed_points(switches(60), max_count = 1000), "over 1,000 fixed points")
  inputs <- maboss_model(sprintf("I%1$d: I%1$d;", 1:40))
  too_many(trap_spaces(inputs), "1.1e\\+12 settings.*set_initial.*I1, I2")
  too_many(trap_spaces(switches(60), max_count = 1e9, timeout = 0.2), "In 0.2 s.*timeout")
  withr::local_options(mabossgpu.memory_limit = 1e6)
  too_many(fixed_points(switches(60)), "memory_limit")
})

test_that("Ctrl-C ends the solver, and leaves no file", {
  skip_without_clingo()
  skip_on_os("windows")
  started <- list()
  start <- start_clingo
  local_internal("start_clingo", function(...) {
    started[[length(started) + 1]] <<- start(...)
  })
  model <- switches(60)
  expect_interrupted(trap_spaces(model, max_count = 1e9))
  expect_false(any(vapply(started, function(process) process$is_alive(), NA)))
  expect_identical(list.files(tempdir(), "^clingo"), character())
})

# Puts a program called clingo, made of these shell `lines`, alone on the PATH.
local_clingo <- function(lines, frame = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = frame)
  file.symlink(Sys.which("which"), folder)
  if (!is.null(lines)) {
    writeLines(c("#!/bin/sh", lines), file.path(folder, "clingo"))
    Sys.chmod(file.path(folder, "clingo"))
  }
  withr::local_envvar(PATH = folder, .local_envir = frame)
}

test_that("a solver that is missing, old or broken is an error that says so", {
  skip_on_os("windows")
  model <- switches(1)
  refused <- function(text) expect_error(trap_spaces(model), text, class = "mabossgpu_error_solver")
  local_clingo(NULL)
  refused("not on the PATH.*apt install gringo")
  expect_false(maboss_backends()$available[[3]])
  local_clingo("echo clingo version 5.3.0")
  refused("5.3.0, and 5.4 or later")
  version <- '[ "$1" = --version ] && echo clingo version 5.7.1 && exit'
  local_clingo(c(version, "echo 1; echo out of memory >&2; exit 33"))
  expect_identical(maboss_backends()$device[[3]], "clingo 5.7.1")
  refused("status 33.*out of memory")
  local_clingo(c(version, "echo 1; echo 2; exit 30"))
  refused("without all its answers")
})
