test_that("the cases with exact answers pass", {
  for (folder in population_cases()) {
    expect_population_case(folder, pop_cpu(read_population_case(folder)))
  }
})

test_that("random populations follow their master equation", {
  skip_if_not_installed("deSolve")
  for (seed in 1:6) {
    random <- random_population(seed)
    exact <- solve_population(random$rules)
    x <- pop_cpu(random$model, sample_count = 4e4, collect = c("nodes", "sizes", "states"))
    sizes <- rowSums(exact$counts)
    probs <- population_probs(x)
    by_size <- exact$probs %*% outer(sizes, 0:3, `==`)
    expect_sampled(probs$prob, by_size[cbind(2 * probs$time + 1, probs$value + 1)], 4e4)
    found <- population_sizes(x)
    expect_sampled(found$size / 3, c(exact$probs %*% sizes) / 3, 4e4)
    expect_sampled(found$extinct, by_size[, 1], 4e4)
    expect_sampled((found$sd^2 + found$size^2) / 9, c(exact$probs %*% sizes^2) / 9, 4e4)
    counts <- cell_counts(x)
    state <- 1 + c(sapply(c("A", "B", "C"), grepl, counts$state) %*% c(1, 2, 4))
    by_state <- exact$probs %*% exact$counts
    expect_sampled(counts$count / 3, by_state[cbind(2 * counts$time + 1, state)] / 3, 4e4)
    shares <- subset(node_probs(x), node == "A")
    expect_true(
      all(abs(shares$prob - rowSums(by_state[, 2 * 1:4]) / rowSums(by_state)) < 5 * shares$se)
    )
  }
})

test_that("standard errors are the spread between seeds", {
  model <- maboss_example("tumour")
  runs <- lapply(1:60, function(seed) {
    x <- pop_cpu(model, sample_count = 64, max_time = 3, seed = seed, threads = 1)
    rbind(
      unlist(population_sizes(x)[3, c("size", "se")]), unlist(cell_counts(x)[1, c("count", "se")])
    )
  })
  values <- simplify2array(runs)
  ratios <- apply(values[, 1, ], 1, stats::sd) / sqrt(rowMeans(values[, 2, ]^2))
  expect_true(all(abs(log(ratios)) < 4 / sqrt(2 * 59)))
})

test_that("threads, the memory at hand and other conditions change nothing", {
  model <- diverse_population()
  simulate <- function(...) pop_cpu(..., collect = every_population_table)
  alone <- simulate(model, threads = 1)
  expect_identical(simulate(model, threads = 5)$tables, alone$tables)
  withr::with_options(list(mabossgpu.memory_limit = 8e6), {
    expect_identical(simulate(model, threads = 8)$tables, alone$tables)
  })
  conditions <- data.frame(
    off = c("N3", NA, NA), N8.dose = c(0.5, NA, NA), N69.up = c(2, NA, 0.5),
    N2.istate = c(NA, NA, 1)
  )
  screen <- simulate(model, conditions)
  edited <- list(
    set_rules(set_doses(set_mutations(model, off = "N3"), N8 = 0.5),
      N69.rate_up = "N1 ? 2 * exp(-#cell(N69) / 50) : 0.2"
    ),
    model
  )
  for (row in 1:2) {
    for (read in list(population_sizes, cell_counts, node_probs, trajectories)) {
      table <- read(screen)
      own <- table[table$condition == screen$conditions$condition[[row]], -1]
      expect_identical(as.list(own), as.list(read(simulate(edited[[row]]))))
    }
  }
  expect_false(identical(simulate(model, seed = 2)$tables$series, alone$tables$series))
  expect_false(identical(simulate(model, use_mtrandgen = TRUE)$tables$series, alone$tables$series))
})

test_that("the tables are the time averages of the listed trajectories", {
  x <- pop_cpu(diverse_population(), sample_count = 4, collect = c("states", "trajectories"))
  changes <- trajectories(x)
  steps <- stats::ave(
    changes$count, changes$trajectory, changes$state, FUN = function(n) diff(c(0, n))
  )
  counts <- cell_counts(x)
  expected <- mapply(counts$time, counts$state, FUN = function(time, state) {
    sum((steps * pmin(1, pmax(0, (time + 0.5 - changes$time) / 0.5)))[changes$state == state]) / 4
  })
  expect_equal(counts$count, expected, tolerance = 1e-7)
  expect_equal(population_sizes(x)$size, as.vector(rowsum(counts$count, counts$time)))
  expect_equal(
    population_scores(x, "size")$size,
    mean(changes$size[!duplicated(changes$trajectory, fromLast = TRUE)])
  )
})

test_that("founders are copies of one draw, or the sum of the statements' groups", {
  copies <- pop_cpu(
    pop_model("A: A;", "init_pop = 10.9;"), sample_count = 1e4, collect = "populations"
  )
  probs <- subset(population_probs(copies, "population"), time == 0)
  expect_setequal(probs$value, c("[{A:10}]", "[{<nil>:10}]"))
  expect_sampled(probs$prob, 0.5, 1e4)
  joint <- pop_model("A: A; B: B; C: C;", "[A, B].istate = 1 [1, 0], 3 [0, 1]; C.istate = 1;")
  expect_sampled(last_counts(pop_cpu(joint, sample_count = 1e4)), c(0.25, 0.75), 1e4)
  added <- pop_model("A: A; B: B;", c(
    "$k = 2.7; [A].pop_istate = 5 [{[1]: 1}, {[2]: $k}, {[0]: 0}]; [B].pop_istate = 1 [{[1]: 2}];"
  ))
  expect_identical(last_counts(pop_cpu(added)), c(A = 3, B = 2))
  expect_identical(last_counts(pop_cpu(set_initial(added, B = 1))), c(`A -- B` = 3, B = 2))
})

test_that("daughters' items are simultaneous, read the mother, and yield to mutations and doses", {
  model <- pop_model(
    c(
      "node A {} node B {} node C {}",
      "division { rate = #cell() == 1 ? 1e308 : 0; A.DAUGHTER1 = B; B.DAUGHTER1 = A;",
      "C.DAUGHTER2 = 0; C.DAUGHTER2 = 0.3 * #cell(A); }"
    ),
    "[A].pop_istate = 1 [{[1]: 1}];"
  )
  expect_identical(last_counts(pop_cpu(model)), c(`A -- C` = 1, B = 1))
  expect_identical(
    last_counts(pop_cpu(set_mutations(model, on = "A"))), c(`A -- B` = 1, `A -- C` = 1)
  )
  expect_identical(last_counts(pop_cpu(set_doses(model, C = 1))), c(A = 1, B = 1))
})

test_that("each founder draws a dose, and its lineage keeps it", {
  model <- pop_model("A: 1; division { rate = A; }", "A.istate = 1; init_pop = 50; max_time = 1;")
  x <- pop_cpu(set_doses(set_mutations(model, on = "A"), A = 0.4), sample_count = 4000)
  counts <- cell_counts(x)
  expect_true(all(abs(counts$count - c(30 * (exp(1) - 1), 20)) < 5 * counts$se))
  expect_equal(counts$se[[2]], sqrt(50 * 0.4 * 0.6 / 4000), tolerance = 0.6)
})

test_that("discrete time has one event in each tick for the whole population", {
  model <- pop_model("node A {} division { rate = 5; }", "init_pop = 3; discrete_time = 1;")
  x <- pop_cpu(set_schedule(model, A = c("1" = 1)), max_time = 4)
  expect_identical(population_sizes(x)$size, c(3, 4, 5, 6))
  expect_identical(last_counts(x), c(A = 6))
})

test_that("a custom output counts exact states of the nodes that it names", {
  custom <- function(text) {
    founders <- "$k = 0;
      [A, B, C].pop_istate = 1 [{[1, 0, 1]: 2001}, {[1, 1, 0]: 10}, {[0, 0, 0]: 3}];"
    model <- pop_model(
      "A: A; B: B; C: C;", c(founders, sprintf("custom_pop_output = %s; $k = 2;", text))
    )
    unique(population_probs(pop_cpu(model), "custom")$value)
  }
  expect_identical(custom("#cell(A)"), 2011)
  expect_identical(custom("#cell(A) + 0 * #cell(B)"), 2001)
  expect_identical(custom("$k * #cell(B -- A) + #cell(<nil>) / 2"), 21)
  expect_identical(custom("log(#cell(A))"), 7) # fault 17
})

test_that("pop_base bins only the names of populations", {
  name_of <- function(count) {
    x <- pop_cpu(
      pop_model("A: 1;", "A.istate = 1;"), init_pop = count, pop_base = 2, collect = "populations"
    )
    expect_identical(population_sizes(x)$size, rep(count, 2))
    unique(population_probs(x, "population")$value)
  }
  counts <- c(1, 3, 5, 6, 91, 181, 3000)
  expect_identical(vapply(counts, name_of, ""), sprintf("[{A:%d}]", c(1, 4, 4, 9, 136, 136, 4345)))
})

# The faults are numbered as they were listed for PopMaBoSS 0.0.1.

test_that("states that coincide add up, however many cells they have (faults 1, 2 and 13)", {
  model <- pop_model("A: A; B: B;", "B.is_internal = 1;
    [A, B].pop_istate = 1 [{[1, 0]: 3}, {[1, 1]: 40000000}, {[0, 0]: 0}];")
  x <- pop_cpu(model, collect = c("states", "populations"), max_cells = 1e8, sample_count = 2e4)
  expect_identical(last_counts(x), c(A = 40000003))
  expect_identical(unique(population_probs(x, "population")$value), "[{A:40000003}]")
  expect_lt(max(population_sizes(x)$sd), 1)
  none <- pop_cpu(pop_model("A: A;"), init_pop = 0, collect = c("nodes", "states", "populations"))
  expect_identical(population_probs(none, "population")$value, c("[]", "[]"))
  expect_identical(node_probs(none)$prob, c(NA_real_, NA_real_))
  expect_identical(nrow(cell_counts(none)), 0L)
})

test_that("events with the same outcome each keep their rate (fault 3)", {
  model <- pop_model(c(
    "node A { rate_up = 0.001; } death { rate = #cell() == 1 ? 10 : 0; }",
    rep("division { rate = #cell() == 1 ? 5 : 0; }", 2)
  ), "A.istate = 0; sample_count = 1e5;")
  x <- pop_cpu(model)
  expect_sampled(population_sizes(x)$extinct[[2]], 0.5, 1e5)
  expect_lt(last_counts(x)[["A"]], 0.003)
})

test_that("the weights of a pop_istate are divided by their sum (fault 4)", {
  for (weights in list(c(1, 3), c(0.05, 0.15))) {
    cfg <- sprintf("[A].pop_istate = %g [{[0]: 1}], %g [{[1]: 1}];", weights[[1]], weights[[2]])
    expect_sampled(
      last_counts(pop_cpu(pop_model("A: A;", cfg), sample_count = 1e4)), 1:2 / 2 - 0.25, 1e4
    )
  }
})

test_that("time with a negative custom output is left out (fault 5)", {
  model <- pop_model("node A { rate_up = 1; }", "A.istate = 0; custom_pop_output = #cell(A) - 1;")
  expect_warning(x <- pop_cpu(model, sample_count = 1e4), "negative", class = "mabossgpu_warning")
  expect_sampled(population_probs(x, "custom")$prob, 1 + diff(exp(-(0:2))), 1e4)
})

test_that("a bad rate is an error, but only where a cell has it (fault 8)", {
  failing <- function(bnd, text) {
    model <- pop_model(c("node A { rate_up = 1e3; }", bnd), "A.istate = 0; init_pop = 2;")
    expect_error(pop_cpu(model), text, class = "mabossgpu_error_rate")
  }
  failing(
    "death { rate = A ? -1 : 0; }", ":2: The rate of death is negative in the state A.*at time"
  )
  failing(
    "division { rate = 0 / #cell(!A); }", "this division is NaN in the state A.*population of 2"
  )
  failing("node B { rate_up = -#cell(A); rate_down = -#cell(A); }", "of B is negative")
  failing("node B { rate_up = 1e308; rate_down = 1e308; }", "Time stops advancing")
  model <- pop_model(
    "node A { rate_up = 9; rate_down = 9 / #cell(A); } death { rate = 2 / #cell(); }"
  )
  expect_no_error(pop_cpu(model, sample_count = 100, init_pop = 2))
  expect_no_error(
    pop_cpu(set_doses(pop_model("A: A; death { rate = -A; }", "A.istate = 1;"), A = 1))
  )
})

test_that("a schedule applies to each cell (fault 14)", {
  model <- pop_model("A: A; B: B;", c(
    "[A].pop_istate = 1 [{[1]: 30}, {[0]: 70}]; A.schedule = 1: 0.2; B.schedule = 0.5: 1, 2: 0;"
  ))
  x <- pop_cpu(model, sample_count = 1000, collect = "nodes")
  expect_sampled(node_probs(x)$prob, c(0.3, 0.5, 0.2, 1), 1e5)
  expect_equal(node_probs(x)$se[[3]], sqrt(0.2 * 0.8 / 1e5), tolerance = 0.4)
  spared <- pop_cpu(set_doses(set_mutations(model, on = "A"), B = 1))
  expect_identical(last_counts(spared), c(A = 100))
})

test_that("a population that explodes meets a limit that says when", {
  model <- pop_model("node A {} division { rate = 1; }", "init_pop = 1000; max_time = 50;")
  expect_error(
    pop_cpu(model), "max_cells.* at time (6[.][89]|7[.]0)", class = "mabossgpu_error_limit"
  )
  expect_error(pop_cpu(model, max_cells = 999), "starts with 1000", class = "mabossgpu_error_limit")
  expect_error(pop_cpu(model, max_cells = 1e9), class = "mabossgpu_error_argument")

  withr::local_options(mabossgpu.memory_limit = 4e6)
  flipping <- pop_model(
    c(sprintf("N%d: !N%d;", 1:30, 1:30), "division { rate = 1; }"), "init_pop = 99;"
  )
  expect_error(
    pop_cpu(flipping, max_time = 20, collect = "states", sample_count = 4),
    "At time [0-9.]+, .* different states", class = "mabossgpu_error_limit"
  )
  expect_error(
    pop_cpu(flipping, max_time = 1e4), "Raise time_tick", class = "mabossgpu_error_limit"
  )
  x <- pop_cpu(flipping, sample_count = 10)
  expect_output(print(x), '"states" outgrew')
  expect_error(cell_counts(x), class = "mabossgpu_error_limit")
  expect_identical(nrow(node_probs(x)), 60L)
})

test_that("instant divisions and deaths are an error only if they never end", {
  endless <- pop_model(c(
    "A: A; division { rate = #cell() < 10 ? 1 / #cell(A) : 0; }",
    "death { rate = #cell() > 5 ? 1 / #cell(A) : 0; }"
  ), "A.istate = 0;")
  expect_error(pop_cpu(endless), "infinite rates without end", class = "mabossgpu_error_rate")
  culled <- pop_model(c(
    "A: A; division { rate = #cell() == 1 ? 1 / 0 : 0; A.DAUGHTER1 = 1; A.DAUGHTER2 = 1; }",
    "death { rate = !A & #cell() > 1 ? 1 / 0 : 0; }"
  ), "A.istate = 0; init_pop = 2e5;")
  expect_identical(last_counts(pop_cpu(culled)), c(A = 2))
})

test_that("Ctrl-C stops a population", {
  endless <- pop_model("A: !A;", "init_pop = 1e6; max_time = 1e6; time_tick = 1e6;")
  expect_interrupted(pop_cpu(endless))
})

test_that("scores against the control hold their level", {
  model <- pop_model("node A {} division { rate = $b; } death { rate = $d; }", "$b = 1; $d = 0.5;")
  conditions <- data.frame(b.value = c(NA, 0.7, 0), d.value = c(NA, NA, 3))
  sizes <- 2 * exp(2 * c(0.5, 0.2, -3))
  truth <- c(sizes / sizes[[1]], sizes - sizes[[1]], sizes)
  covers <- vapply(1:150, function(seed) {
    x <- pop_cpu(model, conditions, init_pop = 2, sample_count = 200, seed = seed, threads = 1)
    scores <- population_scores(x, c("ratio", "difference", "size"))
    scores$conf_low <= truth & truth <= scores$conf_high
  }, logical(9))
  expect_gte(min(rowSums(covers)), stats::qbinom(1e-4, 150, 0.95))

  x <- pop_cpu(model, data.frame(d.value = c(NA, 99)), sample_count = 100)
  expect_output(print(x), "1.000 .* wild type")
  expect_match(population_scores(x, control = "d.value = 99")$na_reason, "may be 0")
  expect_error(population_scores(pop_cpu(model)), "conditions", class = "mabossgpu_error_argument")
  expect_error(
    pop_cpu(model, data.frame(A.logic = "1")), "k.value", class = "mabossgpu_error_argument"
  )
})

test_that("UPMaBoSS takes conditions too, each as it is alone", {
  model <- maboss_model(
    "node Division { rate_up = 0.5; } node Death { rate_up = $k; }",
    "$k = 0; Division.istate = 0; Death.istate = 0; max_time = 1; time_tick = 0.5; $unused = 0;"
  )
  simulate <- function(model, ...) {
    maboss_population(
      model, steps = 2, death = "Death", division = "Division", updates = c(k = "$unused"),
      sample_count = 300, chains = 8, seed = 1, threads = 1, ...
    )
  }
  conditions <- data.frame(
    off = c(NA, "Division", NA), Division.up = c(NA, NA, 3), unused.value = c(NA, NA, 0)
  )
  expect_no_warning(screen <- simulate(model, conditions = conditions))
  faster <- simulate(set_rules(model, Division.rate_up = "1.5"))
  expect_identical(as.list(population_sizes(screen)[7:9, -1]), as.list(population_sizes(faster)))
  expect_identical(utils::tail(node_probs(screen)$prob, 6), node_probs(faster)$prob)
  scores <- population_scores(screen, c("size", "ratio"))
  expect_equal(scores[3, c("size", "se")], population_sizes(faster)[3, 2:3], ignore_attr = TRUE)
  expect_equal(scores$estimate[[5]], 1 / scores$size[[1]])
  expect_output(print(screen), "3 conditions")
  expect_identical(plot_of(screen)$data$ratio, population_sizes(screen)$ratio)
  expect_identical(nrow(plot_of(scores)$data), 6L)
})

test_that("plots hold the tables of the conditions that they show", {
  model <- diverse_population()
  conditions <- data.frame(off = c(NA, "N70", "N3, N4"))
  x <- pop_cpu(model, conditions, collect = every_population_table, sample_count = 5)
  shown <- function(table) table[table$condition != "N70 off", ]
  drawn <- function(type, ...) plot_of(x, type, max_conditions = 2, ...)$data
  expect_identical(drawn("size")$size, shown(population_sizes(x))$size)
  expect_identical(drawn("extinction")$prob, shown(population_sizes(x))$extinct)
  expect_equal(sum(drawn("composition", top = 3)$count), sum(drawn("size")$size))
  expect_identical(
    drawn("nodes", show = "N2")$prob, subset(shown(node_probs(x)), node == "N2")$prob
  )
  for (type in c("distribution", "custom")) expect_equal(sum(drawn(type)$prob), 2)
  expect_identical(max(drawn("trajectories")$size), max(shown(trajectories(x))$size))
  alone <- pop_cpu(model, collect = every_population_table, sample_count = 1)
  for (type in c("size", "composition", "nodes", "distribution", "trajectories")) {
    expect_gt(nrow(plot_of(alone, type)$data), 0)
  }
})

test_that("a population of no cells has an empty composition", {
  skip_if_not_installed("ggplot2")
  none <- pop_cpu(pop_model("A: A;"), init_pop = 0)
  expect_identical(nrow(expect_no_warning(ggplot2::autoplot(none, "composition"))$data), 0L)
})
