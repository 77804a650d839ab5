# Values that users have saved. Never make these fixtures anew: a new format gets a new folder.
# tables.rds has what each reader gave for each value when it was saved.

test_that("stored results of every kind open whole", {
  tables <- read_stored("tables")
  for (name in names(tables)) {
    value <- read_stored(name)
    expect_output(print(value), "trajectories")
    for (reader in names(tables[[name]])) {
      expected <- tables[[name]][[reader]]
      # A score's interval is not stored, but computed by the current method.
      if (endsWith(reader, "_scores")) expected[c("conf_low", "conf_high")] <- NULL
      read <- stored_readers()[[name]][[reader]](value)
      expect_equal(as.list(read)[names(expected)], expected, label = paste(name, reader))
    }
  }
  expect_named(tables, c("result", "screen", "grid", "ensemble", "population"))
})

test_that("a stored population of several chains opens whole, and keeps its treated lineages", {
  stored <- readRDS(stored_path("population.rds", format = 2))
  cells <- stored$value
  expect_output(print(cells), "3 chains")
  stored$tables$run_info$method <- "gillespie"
  expect_equal(lapply(stored_readers()$population, function(read) read(cells)), stored$tables)
  later <- population_cpu(cells$model, start = cells, steps = 0, chains = NULL)
  expect_equal(as.list(population_sizes(later)), as.list(stored$tables$sizes[3, ]))
  # A is on in just the untreated cells.
  on <- function(nodes) utils::tail(nodes$prob[nodes$node == "A"], 1)
  expect_equal(on(node_probs(later)), on(stored$tables$node_probs), tolerance = 0.02)
})

test_that("a stored result with rare states, and a screen on shared clocks, open whole", {
  stored <- readRDS(stored_path("results.rds", format = 2))
  expect_true(has_rare_states(stored$values$result$tables$states))
  expect_identical(run_info(stored$values$screen)$method, "uniformisation")
  for (name in c("result", "screen")) {
    readers <- stored_readers()[[name]][names(stored$tables[[name]])]
    expect_gte(length(readers), 5)
    expect_equal(lapply(readers, function(read) read(stored$values[[name]])), stored$tables[[name]])
  }
})

test_that("a stored screen keeps its events and its scores over time", {
  stored <- readRDS(stored_path("events.rds", format = 2))
  expect_equal(event_tables(stored$value), stored$tables)
  expect_equal(phenotype_scores(stored$value, "A", at = "area")[c("estimate", "se")], stored$area)
})

test_that("stored populations of both kinds open whole, unless their format is newer", {
  stored <- readRDS(stored_path("populations.rds", format = 2))
  for (name in names(stored$values)) {
    value <- stored$values[[name]]
    expect_output(print(value), "2 conditions")
    for (reader in names(stored$tables[[name]])) {
      expect_equal(get(reader)(value), stored$tables[[name]][[reader]])
      expect_error(get(reader)(replace(value, "format", 2L)), class = "mabossgpu_error_format")
    }
  }
  cells <- stored$values$cells
  expect_output(print(pop_cpu(cells$model)), "5 populations")
})

test_that("a stored result, screen and population can be continued", {
  result <- read_stored("result")
  # Input has no rule, so each cell keeps it.
  inputs <- function(x) end_states(x)$Input
  expect_identical(
    inputs(run_cpu(result$model, start = result, collect = "end_states")), inputs(result)
  )
  screen <- read_stored("screen")
  expect_message(later <- stored_screen(screen$model, start = screen), "0.1.0.*doses")
  expect_identical(inputs(later), inputs(screen))
  expect_no_message(stored_screen(screen$model, start = later))

  cells <- read_stored("population")
  later <- maboss_population(cells$model, start = cells, steps = 1, seed = 1, threads = 1)
  last <- utils::tail(population_sizes(cells), 1)
  expected <- data.frame(time = last$time + c(0, 2), ratio = last$ratio, se = NA_real_)
  expect_equal(population_sizes(later), expected)
  expect_output(print(cells), "NA.*one chain")
  bands <- plot_of(cells, "nodes")$data
  expect_identical(bands$conf_low, bands$conf_high)
})

test_that("a stored result says so if its numbers have another meaning than today's", {
  printed <- function(x) paste(utils::capture.output(print(x)), collapse = " ")
  expect_match(printed(read_stored("screen")), "0[.]1[.]0.*doses")
  expect_match(printed(read_stored("grid")), "0[.]1[.]0.*doses")
  result <- read_stored("result")
  expect_no_match(printed(result), "0[.]1[.]0")
  expect_no_match(printed(stored_screen(result$model, start = result)), "0[.]1[.]0")
})

local_stored_checkpoint <- function(name = "checkpoint", format = 1, envir = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = envir)
  files <- list.files(stored_path(name, format = format), full.names = TRUE)
  file.copy(files, folder, copy.mode = FALSE)
  folder
}

folder_sums <- function(folder) {
  tools::md5sum(list.files(folder, full.names = TRUE))
}

test_that("a stored checkpoint whose numbers hold gives its screen, with no chunk run again", {
  for (format in 1:2) {
    folder <- local_stored_checkpoint("checkpoint-mutants", format)
    sums <- folder_sums(folder)
    expect_no_message(resumed <- stored_mutants(checkpoint = folder))
    expect_same_screen(resumed, stored_mutants())
    expect_identical(folder_sums(folder), sums)
  }
})

test_that("a checkpoint of format 1 resumes although its file is now translated otherwise", {
  folder <- local_stored_checkpoint("checkpoint-bnet")
  sums <- folder_sums(folder)
  resumed <- stored_bnet_screen(checkpoint = folder)
  expect_identical(final_states(resumed), final_states(stored_bnet_screen()))
  expect_identical(folder_sums(folder), sums)
  expect_error(stored_bnet_screen("IKK", checkpoint = folder), "differs in its model")
})

test_that("a checkpoint of format 1 gains its missing and damaged chunks", {
  folder <- local_stored_checkpoint("checkpoint-mutants")
  chunks <- list.files(folder, "^chunk", full.names = TRUE)
  unlink(chunks[[1]])
  writeBin(utils::head(read_bytes(chunks[[2]]), -9), chunks[[2]])
  expect_warning(resumed <- stored_mutants(checkpoint = folder), "damaged")
  expect_same_screen(resumed, stored_mutants())
  expect_silent(stored_mutants(checkpoint = folder))
})

test_that("chunks with doses of the earlier meaning are computed again, beside the stored ones", {
  folder <- local_stored_checkpoint()
  sums <- folder_sums(folder)
  result <- read_stored("result")
  screen <- function(...) stored_screen(result$model, start = result, ...)
  expect_message(resumed <- screen(checkpoint = folder), "doses.*2 of its chunks")
  expect_same_screen(resumed, screen())
  expect_identical(folder_sums(folder)[names(sums)], sums)
  expect_length(folder_sums(folder), length(sums) + 2)
  expect_silent(screen(checkpoint = folder))
})

test_that("only the chunks that may have changed are passed over", {
  folder <- withr::local_tempdir()
  file.create(file.path(folder, sprintf("chunk-100-%08d.rds", c(1, 3, 5))))
  kept <- function(model, dose = NA_real_) {
    table <- data.frame(k.value = 1:6, A.dose = dose)
    job <- list(model = model, conditions = read_conditions(model, table))
    files <- suppressMessages(chunk_files(list(folder = folder, format = 1L), job, c(1L, 3L, 5L)))
    lengths(lapply(files, `[[`, "earlier")) == 1
  }
  model <- read_stored("result")$model
  expect_identical(kept(model, c(0, NA, NA, 0.1, NA, NA)), c(TRUE, FALSE, TRUE))
  expect_false(any(kept(set_doses(model, B = 1))))
  model$original_names <- data.frame(name = c("X", "Y"), node = c("A", "B"), level = 1L)
  expect_true(all(kept(model)))
  model$original_names <- data.frame(name = "X", node = c("A", "B"), level = 1:2)
  expect_false(any(kept(model)))
})

test_that("chunks are passed over where a seed's trajectories may have changed", {
  expect_false(may_draw_otherwise(maboss_example("invasion")))
  expect_true(may_draw_otherwise(maboss_model("A: 1; B: A;")))
  expect_true(may_draw_otherwise(maboss_model("node A { logic = !A; rate_up = 2 * @logic + 1; }")))
})

test_that("a newer format is refused by name wherever it is given", {
  refused <- function(code, what) {
    expect_error(code, paste(what, "has format 99.*Update"), class = "mabossgpu_error_format")
  }
  newer <- function(name) replace(read_stored(name), "format", 99L)
  for (name in names(stored_readers())) {
    for (reader in c(stored_readers()[[name]], print, if (name != "grid") c(summary, plot))) {
      refused(reader(newer(name)), if (name == "grid") "dose grid" else "result")
    }
  }
  result <- read_stored("result")
  refused(run_cpu(result$model, start = newer("result")), "result")
  refused(write_results(newer("result"), local_prefix()), "result")
  refused(run_cpu(newer("model")), "model")
  cells <- read_stored("population")
  cells$population$format <- 3L
  expect_error(population_sizes(cells), "has format 3", class = "mabossgpu_error_format")
  expect_error(maboss_population(cells$model, start = cells, steps = 1), "has format 3")

  folder <- local_stored_checkpoint()
  saveRDS(list(format = 3L), file.path(folder, "checkpoint.rds"))
  expect_error(
    stored_screen(result$model, start = result, checkpoint = folder),
    "checkpoint has format 3.*Update", class = "mabossgpu_error_format"
  )
})

# graph.rds has a graph, an exact solution, and what was read from each when it was saved.
test_that("a stored state graph and exact solution open whole", {
  stored <- read_stored("graph")
  expect_output(print(stored$graph), "state graph")
  expect_equal(graph_answers(stored$graph, "C"), stored$answers)
  expect_output(print(stored$exact), "exact")
  expect_equal(all_tables(stored$exact), stored$tables)
  newer <- replace(stored$graph, "format", 3L)
  for (reader in c(print, plot, attractors, basins, function(x) reachable(x, "C"))) {
    expect_error(reader(newer), "state graph has format 3", class = "mabossgpu_error_format")
  }
})

test_that("a stored graph with a dose has today's states, in either format", {
  earlier <- read_stored("dosed-graph")
  expect_message(attractors(earlier), "built again", class = "mabossgpu_message")
  for (graph in list(earlier, readRDS(stored_path("dosed-graph.rds", format = 2)))) {
    expect_output(print(graph), "3 states and 1 edge")
    expect_identical(quietly(attractor_states(graph))$blocked, c("<nil>", "Signal"))
  }
})

test_that("stored attractors, interventions and a graph without read-outs open whole", {
  stored <- read_stored("attractors")
  expect_output(print(stored$attractors), "motif-avoidant")
  expect_identical(attractor_states(stored$attractors), stored$states)
  expect_output(print(stored$graph), "Set aside: R")
  expect_identical(attractor_states(stored$graph), stored$graph_states)
  screen <- screen_cpu(stored$graph$model, stored$interventions, sample_count = 10)
  expect_identical(screen$conditions$condition, stored$interventions$condition)
  newer <- stored$attractors
  attr(newer, "found")$format <- 2L
  for (reader in c(print, plot, attractor_states)) {
    expect_error(reader(newer), "attractors has format 2", class = "mabossgpu_error_format")
  }
  for (table in stored[c("attractors", "interventions")]) plot_of(table)
})

test_that("stored solutions and analyses open whole, unless their format is newer", {
  stored <- read_stored("graded")
  for (name in names(graded_readers())) {
    value <- stored$values[[name]]
    readers <- graded_readers()[[name]]
    expect_output(print(value), "8 nodes")
    tables <- lapply(readers, function(reader) reader(value))
    expected <- stored$tables[[name]]
    if (!is.null(value$sample_count)) {
      # A stochastic model's ranking now also allows for the sampling error that its sets share.
      expect_true(all(tables$ranking$conf_low < expected$ranking$conf_low))
      expect_true(all(tables$ranking$conf_high > expected$ranking$conf_high))
      ends <- c("conf_low", "conf_high")
      tables$ranking[ends] <- expected$ranking[ends] <- NULL
    }
    expect_equal(tables, expected)
    for (reader in c(readers, print, plot)) {
      expect_error(reader(replace(value, "format", 2L)), class = "mabossgpu_error_format")
    }
  }
})

test_that("a stored Netflux model keeps its reactions", {
  stored <- read_stored("graded")
  again <- ode_cpu(stored$values$solution$model, c(1, 4), data.frame(Kinase.dose = c(0, 0.5)))
  expect_within(node_levels(again)$level, stored$tables$solution$node_levels$level, 1e-6)
})
