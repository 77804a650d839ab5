test_that("each node of a chain carries all of an effect, and no node beside it is listed", {
  model <- settling_model("A: In; B: !A; Out: B & !Other; Other: Other; Aside: A; After: Out;")
  x <- explain_cpu(model, "In off", "Out", sample_count = 500)
  expect_identical(x$node, c("In", "A", "B", "Out"))
  expect_identical(x$steps, 0:3)
  expect_identical(x$carries, rep("all", 4))
  expect_equal(x$change, c(-1, -1, 1, 1))
  expect_equal(c(x$effect, x$mediated), rep(1, 8))
  expect_equal(c(x$effect_if_off, x$effect_if_on), rep(0, 8))
})

test_that("parallel paths share an effect, and one that works against it is no carrier", {
  x <- explain_cpu(branching_model(), "In off", "Out")
  expect_setequal(x$node, c("In", "A", "B", "C", "Out"))
  shares <- c(A = -0.6, B = -0.3, C = 0.1)
  expect_explained(x, "effect", c(Out = sum(shares)))
  expect_explained(x, "mediated", shares)
  expect_explained(x, "effect_if_off", sum(shares) - shares)
  expect_explained(x, "effect_if_on", sum(shares) - shares)
  expect_identical(carriers(x, "all"), c("In", "Out"))
  expect_identical(carriers(x, "part"), c("A", "B"))
})

test_that("either of two redundant paths carries a part, though it can be knocked out freely", {
  x <- explain_cpu(settling_model("A: In; B: In; Out: A | B;"), "In off", "Out", sample_count = 500)
  expect_explained(x, "effect_if_off", c(A = -1, B = -1))
  expect_explained(x, "effect_if_on", c(A = 0, B = 0))
  expect_explained(x, "mediated", c(A = -0.5, B = -0.5))
  expect_identical(carriers(x, "part"), c("A", "B"))
})

test_that("a node whose hold only hides the effect is no carrier", {
  model <- settling_model("Spare: Spare; Gate: In | !Spare; A: In; Out: A & Gate;")
  x <- explain_cpu(model, "In off", "Out", sample_count = 500)
  expect_explained(x, "effect_if_off", c(Gate = 0))
  expect_explained(x, "effect_if_on", c(Gate = -1))
  expect_identical(x$carries[match(c("A", "Gate"), x$node)], c("all", NA))
})

test_that("a pulse that is over by the end still carries the effect", {
  model <- settling_model(
    "Done: Pulse | Done; node Pulse { rate_up = In & !Done; rate_down = Done; } Out: Done;"
  )
  x <- explain_cpu(model, "In off", "Out", sample_count = 500)
  expect_explained(x, "change", c(Pulse = 0, Done = -1))
  expect_identical(carriers(x, "all"), c("Done", "In", "Out", "Pulse"))
})

test_that("paths that cancel are shown, and none is said to carry an effect", {
  x <- explain_cpu(branching_model(0.5, 0), "In off", "Out")
  expect_explained(x, "mediated", c(A = -0.5, B = 0, C = 0.5))
  expect_identical(x$carries, rep(NA_character_, 5))
  expect_output(print(x), "may be no effect")
  expect_setequal(plot_of(x)$data$node, c("In", "A", "C", "Out"))
})

test_that("in a feedback loop and before it settles, all numbers are those of the exact solution", {
  model <- settling_model("A: In & !C; B: A; C: B; Out: B | (In & C);") |> set_config(max_time = 3)
  final <- function(model, node) {
    final_prob(maboss_exact(set_outputs(model, node)), node)
  }
  x <- explain_cpu(model, list(In.dose = 0.7), "Out")
  dosed <- set_doses(model, In = 0.7)
  exact <- function(value) vapply(c(A = "A", B = "B", C = "C"), value, 0)
  left <- function(...) {
    final(set_mutations(dosed, ...), "Out") - final(set_mutations(model, ...), "Out")
  }
  expect_explained(x, "change", exact(function(node) final(dosed, node) - final(model, node)))
  expect_explained(x, "effect_if_off", exact(function(node) left(off = node)))
  expect_explained(x, "effect_if_on", exact(function(node) left(on = node)))
})

test_that("the intervals of an explanation hold their level", {
  model <- branching_model()
  exact <- c(change = -0.5, effect_if_off = -0.1, mediated = -0.3, effect = -0.4)
  covers <- vapply(1:60, FUN.VALUE = logical(4), function(seed) {
    x <- explain_cpu(
      model, list(In.dose = 0.5), "Out", nodes = "A", sample_count = 2000, level = 0.8, seed = seed
    )
    unlist(x[paste0(names(exact), "_low")] < exact & x[paste0(names(exact), "_high")] > exact)
  })
  expect_gte(min(rowSums(covers)), stats::qbinom(0.001, 60, 0.8))
  expect_lte(max(rowSums(covers)), stats::qbinom(0.999, 60, 0.8))
})

test_that("a hold wins over a dose or a schedule, so one drug of a pair shows the other's effect", {
  x <- explain_cpu(branching_model(), "A.dose = 0.5 + B off", "Out")
  expect_identical(x$steps, c(0L, 0L, 1L))
  expect_explained(x, "effect_if_off", c(A = -0.3, B = -0.3))
  expect_explained(x, "effect_if_on", c(A = -0.3, B = -0.3))
  model <- settling_model("A: In; B: A; Out: B;") |> set_doses(A = 0.5) |>
    set_schedule(B = c("29" = 1))
  x <- explain_cpu(model, "In off", "Out", sample_count = 2000)
  expect_identical(carriers(x, "all"), c("A", "B", "In", "Out"))
  expect_equal(x$mediated[x$node == "B"], x$change[x$node == "B"])
})

test_that("every kind of change is traced from the nodes that it changes", {
  model <- maboss_model(
    c(
      "node In {} node Idle {} node A { rate_up = In * $k; rate_down = 0; }",
      "node B { rate_up = $j; rate_down = 0; } node Out { logic = A & B; }"
    ),
    "$k = 1; $j = 2 * $k; [In, Idle, A, B, Out].istate = 1 [1, 0, 0, 0, 0]; max_time = 2;"
  )
  starts <- function(...) {
    x <- explain_cpu(model, list(...), "Out", sample_count = 200)
    x$node[x$steps == 0]
  }
  expect_identical(starts(k.value = 0.1), c("A", "B"))
  expect_identical(starts(j.value = 0.1), "B")
  expect_identical(starts(A.up = 0.1), "A")
  expect_identical(starts(In.istate = 0.5), "In")
  expect_identical(starts(Out.logic = "A"), "Out")
  expect_identical(starts(off = c("Idle", "B")), "B")
  expect_error(starts(A.up = 1, k.value = 1), "changes nothing", class = "mabossgpu_error_argument")
})

test_that("a control with changes of its own cuts the paths through them", {
  x <- explain_cpu(branching_model(), "In off + B off", "Out", control = "B off")
  expect_setequal(x$node, c("In", "A", "C", "Out"))
  expect_explained(x, "effect", c(Out = -0.5))
})

test_that("a row, a list, a label and a screen's score give one explanation", {
  model <- branching_model()
  explain <- function(...) as.data.frame(explain_cpu(..., "Out", sample_count = 200))
  table <- data.frame(condition = c("none", "drug"), off = c(NA, "A"), In.dose = c(NA, 0.5))
  screen <- screen_cpu(model, table, sample_count = 200)
  expected <- explain(model, table[2, ])
  expect_identical(explain(model, list(off = "A", In.dose = 0.5)), expected)
  expect_identical(explain(model, " A off+In.dose=0.05e+1 "), expected)
  expect_identical(explain(screen, factor("drug")), expected)
  scores <- phenotype_scores(screen, "Out")
  expect_identical(explain(screen, scores[2, ]), expected)
  expect_identical(expected$effect[[1]], scores$estimate[[2]])
})

test_that("a panel's best pair is explained, and a drug's targets are out in the same cells", {
  model <- settling_model("A: In; B: In; C: In; Out: (A | B) & C;")
  panel <- grid_cpu(model, c(0.5, 1), order = 2, targets = list(A = c("A", "B"), C = "C"))
  # Two independent draws would leave -0.25 of the first drug's effect.
  x <- explain_cpu(panel, "A.dose = 0.5 + C.dose = 0.5", "Out")
  expect_explained(x, "effect", c(Out = -0.75))
  expect_explained(x, "effect_if_on", c(A = -0.5, B = -0.5, C = -0.5))
  best <- dose_conditions(panel, "A.dose = 1 + C.dose = 0.5")
  expect_explained(explain_cpu(model, best, "Out"), "effect_if_on", c(A = -0.5, C = -1))
  row <- phenotype_scores(panel, "Out")[2, ]
  expect_error(explain_cpu(model, row, "Out"), "in place of the model", class = "mabossgpu_error")
})

test_that("a screen of patients needs its control named", {
  table <- data.frame(condition = c("patient", "treated"), off = c("B", "B,A"))
  screen <- screen_cpu(branching_model(), table, sample_count = 10)
  expect_error(explain_cpu(screen, "treated", "Out"), "control", class = "mabossgpu_error_argument")
  against <- function(control) explain_cpu(screen, "treated", "Out", control = control)
  expect_explained(against("patient"), "effect", c(Out = -0.6))
  expect_explained(against("wild type"), "effect", c(Out = -0.9))
})

test_that("a phenotype may be an expression, a state or an internal node", {
  model <- set_outputs(branching_model(), c("Out", "C"))
  effect <- function(phenotype) explain_cpu(model, "In off", phenotype)
  expect_explained(effect("!Out"), "effect", c(Out = 0.8))
  expect_explained(effect("Aside & Out"), "effect", c(Aside = -0.9))
  expect_explained(effect("{C}"), "effect", c(Out = 0.9))
})

test_that("an event is explained by whether it happened, and not by how the cells end", {
  model <- settling_model(
    "A: In; Done: Pulse | Done; node Pulse { rate_up = A & !Done; rate_down = Done; }"
  ) |> set_outputs("Done")
  events <- c(Pulse = "Pulse", other = "A")
  x <- explain_cpu(model, "In.dose = 0.5", "Pulse", events = events)
  expect_explained(x, "effect", c(Pulse = -0.5))
  expect_explained(x, "change", c(Pulse = 0))
  expect_identical(carriers(x, "all"), c("A", "In", "Pulse"))
  expect_output(print(x), "Pulse by time 30")
  screen <- screen_cpu(model, data.frame(In.dose = c(NA, 0.5)), events = events, sample_count = 10)
  expect_identical(explain_cpu(screen, "In.dose = 0.5", "Pulse"), x)
  expect_error(explain_cpu(model, "In off", "Done", events = events), "among the events")
})

test_that("cells that ran before can be treated, and multi-valued nodes held", {
  model <- settling_model("Memory: In | Memory; A: In; Out: Memory & A;")
  grown <- run_cpu(model, sample_count = 500, collect = "end_states")
  x <- explain_cpu(model, "In off", "Out", start = grown)
  expect_explained(x, "change", c(A = -1, Memory = 0))
  expect_output(print(x), "at time 60")

  x <- explain_cpu(set_initial(levelled(), In_b2 = 1, X_b1 = 0), "In_b2 off", "Out")
  expect_lt(x$effect_high[[1]], -0.2)
  expect_identical(carriers(x, "all"), c("In_b2", "Out", "X_b3"))
})

test_that("a level that is held on leaves a dose on the levels above it", {
  model <- set_config(set_initial(levelled(), In_b2 = 1, X_b1 = 0), max_time = 30)
  x <- explain_cpu(model, "X_b1.dose = 0.5", "Out")
  expect_explained(x, "effect_if_on", c(X_b1 = -0.5, X_b2 = -0.5, X_b3 = 0))
  x <- explain_cpu(set_doses(model, X_b1 = 0.5), "X_b2.dose = 0.4", "Out", nodes = "X_b2")
  expect_explained(x, "effect_if_on", c(X_b2 = -0.2))
})

test_that("with no path there are no rows, and the print says so", {
  x <- explain_cpu(branching_model(), "Aside off", "Out", sample_count = 100)
  expect_identical(nrow(x), 0L)
  expect_output(print(x), "No path leads from Aside to Out")
  skip_if_not_installed("igraph")
  expect_error(plot_of(x), "No path", class = "mabossgpu_error_argument")
})

test_that("what can't be explained is refused before any simulation", {
  model <- branching_model()
  refused <- function(text, ..., x = model) {
    expect_error(explain_cpu(x, ..., sample_count = 1e12), text, class = "mabossgpu_error")
  }
  refused("Inn", "Inn off", "Out")
  refused("Can't tell", "In", "Out")
  refused("Can't tell", "In off +", "Out")
  refused("both off and on", "In off + In on", "Out")
  refused("one label", c("A off", "B off"), "Out")
  refused("one label", NA_character_, "Out")
  refused("one row, and has 3", mutant_conditions(model, "A"), "Out")
  refused("one value", list(A.dose = 0:1), "Out")
  refused("changes nothing", "wild type", "Out")
  refused("Outt", "In off", "Outt")
  refused("one `phenotype`", "In off", c("Out", "A"))
  refused("internal", "In off", "{Out} & A", x = set_outputs(model, "Out"))
  refused("on no path", "In off", "Out", nodes = "Aside")
  refused("level", "In off", "Out", level = 95)
  refused("no use for `collect`", "In off", "Out", collect = "nodes")
  refused("a dose grid, or a screen", "In off", "Out", x = run_cpu(model, sample_count = 1))
  withr::local_options(mabossgpu.memory_limit = 1e6)
  refused("Hold fewer", "n1 off", "n50", x = maboss_model(ring_text(50)))
})

test_that("in LNCaP, ERK and MYC_MAX lower proliferation through p21 and the cyclins", {
  model <- read_model_folder(shared_path("models", "montagud_lncap"))
  nodes <- c("p21", "CyclinB", "CyclinD", "PDK1", "Snail")
  x <- explain_cpu(model, "ERK off + MYC_MAX off", "Proliferation", nodes = nodes,
                   sample_count = 2000)
  # Its rule is CyclinB | CyclinD, so either held on makes the phenotype certain.
  expect_explained(x, "effect_if_on", c(CyclinB = 0, CyclinD = 0))
  expect_identical(carriers(x, "part"), c("CyclinB", "CyclinD", "p21"))
})

test_that("a screen that began from a table of cells is not explained from another start", {
  model <- maboss_model("A: A; B: A;", "max_time = 2;")
  cells <- data.frame(A = 1, B = 0)
  screen <- screen_cpu(model, mutant_conditions(model, "A"), start = cells, sample_count = 10)
  expect_error(explain_effect(screen, "A off", "B"), "start", class = "mabossgpu_error_argument")
})
