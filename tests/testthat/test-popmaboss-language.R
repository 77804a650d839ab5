test_that("a population's words are ordinary names elsewhere", {
  model <- pop_model(c(
    "node Death { rate = 2; rate_up = @rate * cell; } Division: Death; cell: daughter1;",
    "node daughter1 {} node rate {}",
    "DEATH { Rate = Death; } DIVISION { rate = 1; rate.daughter1 = cell; }"
  ))
  expect_identical(model$nodes, c("cell", "Death", "Division", "daughter1", "rate"))
  expect_output(print(model), "1 cell at first, 1 division block, a death block")
  expect_null(model_facts(pop_model("node Death {} Division: Death;"))$population)
})

test_that("blocks count for the order of nodes", {
  model <- pop_model("division { rate = Y; Z.DAUGHTER1 = X; } node W {} X: X; Y: Y; Z: Z;")
  expect_identical(model$nodes, c("Y", "X", "Z", "W"))
})

test_that("a # is a count or a comment by its place", {
  rate_of <- function(text) {
    model_nodes(pop_model(sprintf("node A { rate_up = %s; }", text)))$rate_up
  }
  expect_identical(rate_of("2 *\n  # CELL (A) + #cell(1)"), "2 * #cell(A) + #cell()")
  expect_warning(
    expect_identical(rate_of("2\n  # cell(s) are counted elsewhere\n"), "2"), "comment"
  )
  expect_warning(hidden <- rate_of("2 +\n#cell(A) *\n3"), ":2: .*a comment")
  expect_identical(hidden, "2 + 3")
  expect_no_warning(pop_model("#cell(A) is no rule\n  # cell(A) nor this\nA: A;"))
  ruled <- set_rules(pop_model("node A {}"), A.rate_up = "#cell(!A)")
  expect_identical(model_nodes(ruled)$rate_up, "#cell(!A)")
})

test_that("what has no meaning is refused at its place", {
  refused <- function(bnd, text, cfg = "") {
    expect_error(pop_model(c("node A { x = 1; }", bnd), cfg), text, class = "mabossgpu_error")
  }
  refused("division { A.DAUGHTER1 = 0; }", ":2: This block has no rate")
  refused("division { rate = 1; rate = 2; }", "two rates")
  refused("division { rate = 1; A.DAUGHTER3 = 0; }", "DAUGHTER1 or")
  refused("division { rate = 1; B.DAUGHTER1 = 0; }", "`B` is used but never defined")
  refused("death { rate = 1; A.DAUGHTER1 = 0; }", "only a rate")
  refused("death { rate = $k; }", "has no value")
  refused("death { rate = @x; }", "`@x` has no meaning in a division or death")
  refused("node B { x = 1; rate_up = #cell(@x); }", "`@x` has no meaning inside")
  refused("death { rate = #cell(#cell(A) > 1); }", "can't hold another")
  refused("B { logic = A; }", "`node` before the name")
  refused("", "only custom_pop_output", "$k = #cell(A);")
  refused("", "Unexpected `!`", "custom_pop_output = #cell(!A);")
  refused("", "Unexpected `[)]`", "custom_pop_output = #cell();")
  refused("", "no node `B`", "custom_pop_output = #cell(A -- B);")
  refused("", "1 in all, but has 2", "[A].pop_istate = 1 [{[1, 0]: 2}];")
  refused("B: A;", "2 in all, but has 1", "[A, B].pop_istate = 1 [{[1, 0]: 2}, {[1]: 2}];")
  refused("", "groups of cells", "[A].pop_istate = 1 [1];")
  refused("", "Only a pop_istate", "[A].istate = 1 [{[1]: 2}];")
  refused("", "square brackets", "A.pop_istate = 1;")
  refused("", "twice", "[A, A].pop_istate = 1 [{[1, 0]: 2}];")
  refused("", "weight -1", "[A].pop_istate = (-1) [{[1]: 2}], 2 [{[0]: 1}];")
  refused("", "all 0", "[A].pop_istate = 0 [{[1]: 2}];")
  refused("", "count -2", "[A].pop_istate = 1 [{[1]: (-2)}];")
  expect_error(pop_cpu(pop_model("A: A;", "init_pop = -1;")), "init_pop.*at least 0")
  expect_error(pop_cpu(pop_model("A: A;"), pop_base = 0.5), "pop_base.*at least 1")
})

test_that("what would have no effect is reported", {
  expect_warning(model <- pop_model("A: A; death { rate = 1e9; } death { rate = 0; }"), "replaces")
  expect_identical(population_sizes(pop_cpu(model))$size, c(1, 1))
  founders <- "[A].pop_istate = 1 [{[1]: 2}];"
  expect_warning(pop_model("A: A;", c(founders, "A.istate = 0; init_pop = 3;")), "1 more")
  later <- local_model_file(founders, ".cfg")
  expect_warning(pop_cpu(pop_model("A: A;", "A.istate = 0;"), cfg = later), "no effect")
  model <- pop_model("A: A;", founders)
  expect_error(pop_cpu(model, init_pop = 5), "init_pop would have no effect")
  expect_error(pop_cpu(set_initial(model, A = 0.5)), "in all or in none")
  expect_error(pop_cpu(model, data.frame(A.istate = 0.5)), "row 1.*in all or in none")
})

test_that("an edited population is written as files that give the same cells", {
  model <- set_doses(diverse_population(), N7 = NA) |>
    set_mutations(off = "N5", on = "N8") |>
    set_initial(N1 = 0, N3 = 1) |>
    set_rules(N9 = "N2 & #cell(N3) > 20") |>
    set_schedule(N4 = c("1" = 0))
  paths <- withr::local_tempfile(fileext = c(".pbnd", ".cfg"))
  write_maboss(model, paths[[1]], paths[[2]])
  expect_no_warning(again <- read_maboss(paths[[1]], paths[[2]]))
  expect_identical(again$nodes, model$nodes)
  expect_identical(pop_cpu(again)$tables, pop_cpu(model)$tables)
  expect_error(write_maboss(diverse_population(), paths[[1]], paths[[2]]), "dose")
})

test_that("functions for single cells refuse a population, and name what makes it one", {
  model <- pop_model("A: B; B: A;\ndivision { rate = 1; }")
  path <- withr::local_tempfile()
  calls <- list(
    maboss_run, maboss_exact, state_graph, function(x) maboss_ode(x, times = 1), kernel_source,
    summary, trap_spaces,
    fixed_points, attractors, function(x) interventions(x, "A"), function(x) dose_grid(x, "A"),
    function(x) maboss_screen(x, data.frame(off = "A")),
    function(x) maboss_sensitivity(x, n = 4, sdlog = 0.1),
    function(x) maboss_ensemble(list(x, x)), function(x) explain_effect(x, "A off", "B"),
    function(x) maboss_population(x, steps = 1), function(x) write_bnet(x, path),
    function(x) write_sbml(x, path)
  )
  for (call in calls) {
    expect_error(call(model), "a division block.*popmaboss_run", class = "mabossgpu_error_method")
  }
  expect_error(maboss_run(pop_model("A: #cell() > 1;")), "#cell()", fixed = TRUE)
  expect_error(maboss_run(pop_model("A: A;", "[A].pop_istate = 1 [{[1]: 2}];")), "pop_istate")
  expect_false(file.exists(path))
})

test_that("the wiring has the nodes that are counted", {
  model <- pop_model("node A { rate_up = #cell(B) / #cell(); rate_down = #cell(C); } B: B; C: C;")
  expect_identical(model_edges(model)$sign[model_edges(model)$to == "A"], c(1L, -1L))
})

test_that("a cohort's files keep their founders, or are refused", {
  table_of <- function(model, cfg) cfg_conditions(model, c(one = local_model_file(cfg, ".cfg")))
  refused <- function(model, cfg, cause) {
    expect_error(table_of(model, cfg), cause, class = "mabossgpu_error_conditions")
  }
  for (bnd in c("A: A;", "A: A; division { rate = 0; }")) {
    refused(pop_model(bnd), "init_pop = 20;", "init_pop is 20, not 1")
    refused(pop_model(bnd), "pop_base = 2;", "pop_base is 2, not 1")
    refused(pop_model(bnd), "[A].pop_istate = 1 [{[1]: 7}];", "its pop_istate")
    refused(pop_model(bnd), "custom_pop_output = #cell(A);", "its custom_pop_output")
  }

  model <- pop_model("A: A;", "$n = 1; [A].pop_istate = 1 [{[1]: $n}, {[0]: 5}];")
  refused(model, "[A].pop_istate = 1 [{[1]: 1}, {[0]: 5}];", "its pop_istate")
  whole <- "$n = 3; [A].pop_istate = 1 [{[1]: $n}, {[0]: 5}];"
  table <- table_of(model, paste(whole, "max_time = 2; time_tick = 1; sample_count = 1;"))
  cells <- pop_cpu(model, table, collect = "states")
  expect_identical(last_counts(cells), c(`<nil>` = 5, A = 3))
})

test_that("a population in the wrong place is told where to go", {
  model <- pop_model("A: A; division { rate = 0; }", "init_pop = 3;")
  refused <- function(code, text) expect_error(code, text, class = "mabossgpu_error")
  refused(cell_counts(model), "first, with `popmaboss_run")
  refused(state_probs(pop_cpu(model)), "cell_counts")
  refused(pop_cpu(model, events = c(on = "A")), "Not every simulation takes `events`")
  refused(maboss_validate(model, data.frame(off = "A", phenotype = "A", expect = "down")), "single")
  refused(maboss_fit(model, data.frame(time = 1, node = "A", value = 1), rules = TRUE), "single")
  expect_identical(summary(pop_cpu(model))$size, 3)
})
