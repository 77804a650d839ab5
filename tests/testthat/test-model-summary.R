skip_if_not_installed("igraph")

# The known values of a `column` of the summary's nodes, by name.
known <- function(model, column) {
  nodes <- as.data.frame(summary(model))
  values <- structure(nodes[[column]], names = nodes$node)
  values[!is.na(values)]
}

test_that("a summary names inputs, read-outs, dead ends and regulators with no effect", {
  model <- maboss_model("In: In; A: In & !B; B: A; Idle: A | (A & B); Out: B; End: Idle;") |>
    set_outputs("Out")
  expect_mapequal(known(model, "regulators"), c(In = 0, A = 2, B = 1, Idle = 1, Out = 1, End = 1))
  expect_mapequal(known(model, "targets"), c(In = 1, A = 2, B = 2, Idle = 1, Out = 0, End = 0))
  printed <- utils::capture.output(print(summary(model)))
  for (line in c(
    "6 nodes and 8 edges: 6 activating, 1 inhibiting, 1 with no", "^Inputs: +In$",
    "^Read-outs: +Out, End$", "^Reach no output: +Idle, End$", "^Have no effect: +B on Idle$"
  )) {
    expect_match(printed, line, all = FALSE)
  }
})

test_that("each feedback loop is listed once with its sign, and a hold breaks it", {
  model <- maboss_model("In: In; A: In & !C; B: A; C: B; D: !E; E: !D & A; F: G ^ In; G: F | G;")
  report <- summary(model)
  expect_mapequal(
    structure(report$loops$sign, names = report$loops$loop),
    c("G -> G" = 1L, "E -| D -| E" = 1L, "G -* F -> G" = 0L, "C -| A -> B -> C" = -1L)
  )
  expect_identical(report$max_length, Inf)
  modules <- known(model, "module")
  expect_setequal(names(which(modules == 1)), c("A", "B", "C"))
  expect_identical(tabulate(modules), c(3L, 2L, 2L))
  expect_false(-1 %in% summary(set_mutations(model, on = "B"))$loops$sign)
  expect_output(print(summary(maboss_model("node A {}"))), "no feedback loop")
})

test_that("a complete network has all its loops up to the length that the summary states", {
  for (count in c(5, 12)) {
    nodes <- paste0("n", seq_len(count))
    others <- vapply(seq_len(count), function(i) paste(nodes[-i], collapse = " | "), "")
    report <- summary(maboss_model(paste0(nodes, ": ", others, ";")))
    expect_identical(is.finite(report$max_length), count == 12)
    sizes <- 2:min(count, report$max_length)
    expect_equal(tabulate(report$loops$length), c(0, choose(count, sizes) * factorial(sizes - 1)))
  }
  expect_output(print(report), "loops of up to 4 nodes")
  expect_identical(summary(maboss_model(ring_text(301)))$loops$length, 301L)
})

test_that("nodes that stay or settle follow from the start, holds, doses and schedules", {
  model <- settling_model("A: In; B: !In; C: A & Free; Free: !Free; D: B | D; E: A & !D;")
  expect_mapequal(known(model, "stays"), c(In = TRUE, B = FALSE, D = FALSE))
  expect_mapequal(known(model, "settles"), c(In = TRUE, A = TRUE, B = FALSE, D = FALSE, E = TRUE))
  expect_output(print(summary(model)), "Never turn on: +B, D\nNever turn off: +In\nEnd on: +A, E")
  held <- set_mutations(model, off = "A")
  expect_named(which(!known(held, "stays")), c("A", "B", "C", "D", "E"), ignore.order = TRUE)
  expect_identical(known(set_doses(model, A = 1), "stays"), known(held, "stays"))
  expect_setequal(names(known(set_doses(model, A = 0.5), "settles")), c("In", "B", "D"))
  expect_length(known(set_doses(model, In = 0.5), "settles"), 0)
  expect_length(known(set_schedule(model, In = c("5" = 0)), "settles"), 0)
  expect_length(known(set_initial(model, In = 0.5), "settles"), 0)
})

test_that("in LNCaP, the nodes that stay or settle do so in every simulated cell", {
  model <- read_model_folder(shared_path("models", "montagud_lncap"))
  # Some of its rates are a hundred times slower than the rest.
  result <- run_cpu(
    model, sample_count = 200, max_time = 1e4, time_tick = 100,
    collect = c("nodes", "final", "internal_nodes")
  )
  stays <- known(model, "stays")
  settles <- known(model, "settles")
  expect_gt(length(stays), 20)
  expect_gt(length(settles), length(stays) + 20)
  courses <- subset(node_probs(result), node %in% names(stays))
  expect_equal(courses$prob, as.double(stays[courses$node]))
  finals <- final_nodes(result)
  expect_equal(finals$prob[match(names(settles), finals$node)], as.double(settles))
})

test_that("a summary's plot colours nodes by their fate, and has feedback boldest", {
  plot <- plot_of(summary(settling_model("A: In; B: !In; C: A & !D; D: C;")))
  expect_identical(
    as.character(plot$data$value), c("Always on", "Ends on", "Always off", "May vary", "May vary")
  )
  edges <- plot$layers[[1]]$data
  expect_identical(edges$strength > 0.1, edges$from %in% c("C", "D"))
})
