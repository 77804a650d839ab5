test_that("a model has the attractors of its state graph, at their probabilities", {
  skip_without_clingo()
  types <- character()
  for (model in small_networks()) {
    found <- attractors_cpu(model, sample_count = 2000, max_time = 200)
    expect_true(all(found$proven))
    is_varied <- model_nodes(model)$can_change
    everywhere <- graph_cpu(set_initial(model, even_probs(model)[is_varied]))
    texts <- attractor_texts(found)
    expect_setequal(texts, attractor_texts(everywhere))
    expect_identical(found$size, lengths(strsplit(texts, ", ")))

    graph <- graph_cpu(model)
    exact <- replace(0 * found$prob, match(attractor_texts(graph), texts), attractors(graph)$prob)
    expect_true(all(abs(found$prob - exact) <= 4.5 * sqrt(abs(exact * (1 - exact)) / 2000) + 1e-9))
    types <- c(types, found$type)
  }
  expect_setequal(types, c("fixed", "cyclic"))
})

test_that("the invasion model gives its nine probabilities", {
  skip_without_clingo()
  found <- attractors_cpu(maboss_example("invasion"), TRUE, sample_count = 2e5, max_time = 100)
  known <- c(0.25, 0.202895, 0.131748, 0.117980, 0.103931, 0.081880, 0.050140, 0.047105, 0.014322)
  expect_identical(found$type, rep("fixed", 9))
  expect_lt(max(abs(found$prob - known) / sqrt(known * (1 - known) / 2e5)), 4)
  expect_equal(found$se, sqrt(found$prob * (1 - found$prob) / (2e5 - 1)))
  expect_lt(abs(sum(found$prob[found$Metastasis]) - 0.300140), 4 * sqrt(0.21 / 2e5))
})

test_that("a motif-avoidant attractor is found, with its read-outs and under each input", {
  skip_without_clingo()
  found <- attractors_cpu(motif_avoidant_model(), max_time = 5)
  expect_identical(found$size, c(3L, 1L))
  expect_lt(abs(found$prob[[1]] - 0.75), 4 * found$se[[1]])
  expect_identical(as_sets(attractor_states(found, 1)$state) |> sort(), c("<nil>", "A", "B"))
  expect_output(print(found), "motif-avoidant.: attractor 1")

  model <- set_rules(motif_avoidant_model(), In = "In", R = "A & In", Both = "A & B", .add = TRUE)
  found <- attractors_cpu(model, nodes = TRUE, max_time = 50)
  expect_setequal(attractor_texts(found), attractor_texts(graph_cpu(model)))
  expect_identical(found$Both, c(FALSE, FALSE, TRUE, TRUE))
})

test_that("a trap space with two attractors shares its cells between them", {
  skip_without_clingo()
  # All nodes off, and all on, each exchange cells with their neighbours. The states between leak.
  states <- every_state(LETTERS[1:4])
  terms <- apply(states, 1, function(on) paste0(ifelse(on, "", "!"), LETTERS[1:4], collapse = "&"))
  rules <- vapply(1:4, function(node) {
    flips <- rowSums(states) == 2 | rowSums(states[, -node]) %in% c(0, 3)
    rate <- paste(terms[flips], collapse = " | ")
    sprintf("node %1$s { rate_up = %2$s; rate_down = %2$s; }", LETTERS[[node]], rate)
  }, "")
  model <- set_initial(maboss_model(c(rules, "R: A & B;")), A = 0.1, B = 0.1)
  expect_identical(nrow(trap_spaces(model)), 1L)
  found <- attractors_cpu(model, max_time = 30)
  graph <- graph_cpu(model)
  expect_identical(attractor_texts(found), attractor_texts(graph))
  expect_identical(found$size, c(5L, 10L))
  expect_lt(max(abs(found$prob - attractors(graph)$prob) / found$se), 4)
  expect_identical(attractors_cpu(model, max_time = 1e-3)$type[[3]], "unsettled")
})

test_that("cells on their way are unsettled", {
  skip_without_clingo()
  found <- attractors_cpu(chain_model(1), max_time = 1)
  expect_identical(found$attractor, c(1L, NA))
  expect_identical(found$type, c("fixed", "unsettled"))
  expect_identical(found$proven, c(TRUE, FALSE))
  expect_lt(abs(found$prob[[2]] - exp(-1)), 4 * found$se[[2]])
  expect_equal(sum(found$prob), 1)
  expect_identical(attractor_states(found), data.frame(attractor = 1L, state = "n1"))
  expect_output(print(found), "max_time")
})

test_that("a trap space that is too large stands for its attractors, and read-outs cost nothing", {
  skip_without_clingo()
  model <- maboss_model(c("In: In; A: !A;", sprintf("N%1$d: In & !N%1$d; R%1$d: A;", 1:40)))
  found <- attractors_cpu(set_initial(model, In = 0.2), TRUE, sample_count = 500, max_time = 30)
  expect_identical(found$size, c(2^41, NA))
  expect_identical(found$proven, c(TRUE, FALSE))
  expect_identical(found$N1, c(FALSE, NA))
  expect_lt(abs(found$prob[[2]] - 0.2), 4 * found$se[[2]])
  expect_output(print(found), "Not proven: 1 trap space")
  expect_error(attractor_states(found), "2 are not known", class = "mabossgpu_error_limit")
  expect_error(attractor_states(found, 1), "too large", class = "mabossgpu_error_limit")

  ring <- maboss_model("A: !C; B: A; C: B;", "max_time = 5;")
  expect_identical(attractors_cpu(ring, max_states = 8)$size, 6L)
  expect_identical(attractors_cpu(ring, max_states = 7)$size, NA_integer_)
})

test_that("the table survives subsetting, and wrong uses are refused", {
  skip_without_clingo()
  found <- attractors_cpu(race_model(), max_time = 30)
  expect_identical(found, attractors(race_model(), max_time = 30, seed = 1, threads = 1))
  reached <- subset(found, type == "cyclic" & prob > 0)
  expect_identical(attractor_states(reached), attractor_states(found, 1))
  expect_identical(found[1, c("type", "size")], data.frame(type = "cyclic", size = 2L))
  refused <- function(code, text) expect_error(code, text, class = "mabossgpu_error")
  refused(attractor_states(race_model()), "found <- attractors")
  refused(attractor_states(found, 9), "from 1 to 3")
  refused(attractor_states(rbind(found, found)), "did not give")
  refused(attractors(race_model(), max_tim = 5), "max_time")
  refused(attractors(race_model(), max_states = 0), "max_states")
  refused(attractors(graph_cpu(race_model()), seed = 1), "seed")
})

test_that("proofs evict no graph of the user's", {
  skip_without_clingo()
  graph_cpu(race_model())
  kept <- kept_graphs$all
  attractors_cpu(motif_avoidant_model(), max_time = 1)
  expect_identical(kept_graphs$all, kept)
})

test_that("the heat map shows attractors, or groups many by their outputs", {
  skip_without_clingo()
  model <- maboss_model(c(sprintf("I%1$d: I%1$d;", 1:6), "Out: I1 & I2; Beat: I1 & !Beat;"))
  found <- attractors_cpu(set_outputs(model, c("Out", "Beat")), TRUE, max_time = 30)
  tiles <- function(plot) unname(unstack(transform(plot$data, value = paste(value)), value ~ node))
  grouped <- do.call(paste, tiles(plot_of(found)))
  expect_identical(grouped[[1]], "off off")
  expect_setequal(grouped[-1], c("on varies", "off varies"))
  groups <- attractor_groups(found, attr(found, "found")$sets[c("on", "free")], model$nodes, "I1")
  expect_identical(groups$label, rep("32 attractors", 2))
  expect_equal(sort(groups$prob), sort(as.vector(tapply(found$prob, found$I1, sum))))

  each <- plot_of(found, top = 64, show = c("I3", "Beat"))
  expect_identical(tiles(each)[[1]] == "on", found$I3)
  expect_identical(tiles(each)[[2]] == "varies", found$type == "cyclic")
  expect_match(plot_of(attractors_cpu(model, max_time = 0.1))$labels$caption, "25 of 64.*unsettled")
  expect_error(plot(found, show = "out"), "Out", class = "mabossgpu_error_argument")
  expect_error(plot(found[0, ]), "none to plot", class = "mabossgpu_error_argument")
})
