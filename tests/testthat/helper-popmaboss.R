pop_cpu <- function(model, ..., seed = 1, threads = 2) {
  popmaboss_run(model, ..., seed = seed, backend = "cpu", threads = threads)
}

pop_model <- function(bnd, cfg = "") {
  maboss_model(bnd, c("max_time = 2; time_tick = 1; sample_count = 1;", cfg))
}

every_population_table <- c("nodes", "internal_nodes", "states", "sizes", "trajectories")

# The counts of the last window, by state.
last_counts <- function(x) {
  counts <- cell_counts(x)
  counts <- counts[counts$time == max(counts$time), ]
  structure(counts$count, names = counts$state)[order(counts$state, method = "radix")]
}

population_cases <- function() {
  dirname(Sys.glob(file.path(shared_path("populations"), "*", "expected.csv")))
}

read_population_case <- function(folder) {
  read_maboss(file.path(folder, "model.pbnd"), file.path(folder, "model.cfg"))
}

expect_population_case <- function(folder, x) {
  expected <- utils::read.csv(file.path(folder, "expected.csv"))
  both <- merge(expected, cell_counts(x), by = 1:2, all = TRUE)
  expect_identical(nrow(both), nrow(expected))
  bound <- 8 * sqrt(both$value * (1 + both$value) / run_info(x)$sample_count)
  expect_true(all(abs(both$count - both$value) < bound), label = basename(folder))
}

# Thousands of states come and go, so that lanes grow and drop their empty slots.
diverse_population <- function() {
  nodes <- paste0("N", 1:70)
  maboss_model(
    c(
      sprintf("%s: !%s;", nodes[1:9], nodes[c(2:9, 1)]), sprintf("%s: N1;", nodes[10:68]),
      "node N69 { rate_up = N1 ? exp(-#cell(N69) / 50) : 0.1; rate_down = log(1 + #cell(N2)); }",
      "node N70 { rate_up = 0; rate_down = 0.2; }",
      "division { rate = (N3 + N4) * (#cell() < 200) / 2; N5.DAUGHTER2 = #cell(N5) < 40; }",
      "death { rate = N6 ? 0.001 * #cell() : 0.1; }"
    ),
    c(
      "[N1].pop_istate = 1 [{[0]: 60}], 2 [{[1]: 90}, {[0]: 5}]; N70.schedule = 0.7: 0.4;",
      "custom_pop_output = #cell(N1 -- N2) - 0.2 * #cell(<nil>) + 50;",
      "max_time = 1.6; time_tick = 0.5; sample_count = 20;"
    )
  ) |> set_doses(N7 = 0.3) |> set_outputs(nodes[c(1:4, 70)])
}

# A random population of at most three cells. Its rules are written so that R reads them too.
random_population <- function(seed) {
  withr::local_seed(seed)
  nodes <- c("A", "B", "C")
  literal <- function() sprintf(sample(c("%s", "(!%s)"), 1), sample(nodes, 1))
  test <- function() paste0("(", literal(), sample(c(" & ", " | "), 1), literal(), ")")
  number <- function() round(stats::runif(1, 0.2, 1.5), 2)
  rate <- function() {
    sample(size = 1, c(
      paste(number(), "*", test()), paste0(number(), " * cell(", test(), ") / cell()"),
      paste0(test(), " * ", number(), " + ", literal(), " * exp(-cell(", literal(), "))"),
      paste0(number(), " * (cell(", literal(), ") > ", literal(), ")")
    ))
  }
  division <- function() {
    list(
      rate = paste0("(cell() < 3) * (0.3 + ", rate(), ")"), node = sample(nodes, 3, TRUE),
      daughter = sample(2, 3, TRUE), value = c(test(), rate(), literal())
    )
  }
  rules <- list(
    up = replicate(3, rate()), down = replicate(3, rate()), death = paste("0.4 *", rate()),
    divisions = list(division(), division())
  )
  text <- c(
    sprintf("node %s { rate_up = %s; rate_down = %s; }", nodes, rules$up, rules$down),
    vapply(rules$divisions, function(block) {
      items <- sprintf("%s.DAUGHTER%d = %s;", block$node, block$daughter, block$value)
      sprintf("division { rate = %s; %s }", block$rate, paste(items, collapse = " "))
    }, ""),
    sprintf("death { rate = %s; }", rules$death)
  )
  cfg <- "[A, C].pop_istate = 1 [{[1, 0]: 2}], 3 [{[0, 1]: 1}, {[1, 1]: 1}]; time_tick = 0.5;"
  list(rules = rules, model = pop_model(gsub("cell(", "#cell(", text, fixed = TRUE), cfg))
}

# The populations of random_population() as rows of `counts` by state, and their `probs` by window.
# A state has the column 1 + A + 2 B + 4 C.
solve_population <- function(rules) {
  states <- expand.grid(A = 0:1, B = 0:1, C = 0:1)
  counts <- as.matrix(expand.grid(rep(list(0:3), 8)))
  counts <- counts[rowSums(counts) <= 3, ]
  row_of <- function(cells) match(sum(cells * 4^(0:7)), counts %*% 4^(0:7))
  number_of <- function(state) 1 + sum(unlist(state) * c(1, 2, 4))
  generator <- matrix(0, nrow(counts), nrow(counts))
  for (from in seq_len(nrow(counts))) {
    cells <- counts[from, ]
    cell <- function(test = TRUE) sum(cells[eval(substitute(test), states) != 0])
    for (mother in which(cells > 0)) {
      state <- as.list(states[mother, ])
      value <- function(text) eval(str2lang(text), c(state, cell = cell))
      add <- function(text, ...) {
        if (value(text) == 0) return()
        born <- tabulate(c(0, vapply(list(...), number_of, 0)), 8)
        to <- row_of(cells + born - (1:8 == mother))
        generator[from, to] <<- generator[from, to] + cells[[mother]] * value(text)
      }
      add(rules$death)
      flips <- ifelse(unlist(state) == 1, rules$down, rules$up)
      for (i in 1:3) add(flips[[i]], replace(state, i, 1 - state[[i]]))
      for (block in rules$divisions) {
        daughters <- list(state, state)
        on <- vapply(block$value, value, 0) != 0
        for (i in 1:3) daughters[[block$daughter[[i]]]][[block$node[[i]]]] <- on[[i]]
        add(block$rate, daughters[[1]], daughters[[2]])
      }
    }
  }
  diag(generator) <- diag(generator) - rowSums(generator)
  start <- replace(
    double(nrow(counts)), c(row_of(2 * (1:8 == 2)), row_of(1:8 %in% 5:6)), c(1, 3) / 4
  )
  # The second half of the solution integrates the first.
  slopes <- function(time, y, ...) list(c(y[seq_along(start)] %*% generator, y[seq_along(start)]))
  solution <- deSolve::ode(c(start, 0 * start), 0:4 / 2, slopes, NULL, "ode45", rtol = 1e-8)
  list(counts = counts, probs = 2 * diff(solution[, -seq_len(1 + length(start))]))
}
