test_that("an explanation prints its effect and its nodes, and so do some of its rows", {
  x <- explain_cpu(settling_model("A: !In; Out: A;"), "In off", "Out", sample_count = 1000)
  printed <- utils::capture.output(print(x))
  expect_identical(
    printed[1:2], c("From In off to Out", "Out at time 30 is 1.000, against 0.000 with wild type.")
  )
  expect_match(printed, "^ +1 +[+]1.000 +0.000 +0.000 +[+]1.000 +all +A$", all = FALSE)
  expect_output(print(subset(x, node == "A")), "The effect is [+]1.000")
  expect_identical(class(x[c("node", "change")]), "data.frame")
  expect_named(attributes(as.data.frame(x)), c("names", "row.names", "class"), ignore.order = TRUE)
})

test_that("rows of several explanations are a plain table, without the first one's heading", {
  explain <- function(label) explain_cpu(branching_model(), label, "Out", sample_count = 100)
  both <- rbind(explain("A off"), explain("B off"))
  expect_no_match(utils::capture.output(print(both)), "The effect is")
  expect_error(plot_of(both), "one explanation", class = "mabossgpu_error_argument")
})

test_that("an explanation's plot has the paths, their changes and their carriers", {
  skip_if_not_installed("igraph")
  model <- settling_model(
    "K: K; Spare: Spare; A: In; B: In; Gate: In | !Spare; Join: (K & A) | (!K & B);",
    "Out: !Join & Gate;"
  )
  x <- explain_cpu(set_initial(model, K = 0.5), "In off", "Out", sample_count = 1000)
  by_node <- function(plot, column) {
    values <- structure(as.vector(plot$data[[column]]), names = plot$data$node)
    values[sort(names(which(!is.na(values))))]
  }
  plot <- plot_of(x)
  expect_equal(by_node(plot, "value"), c(A = -1, B = -1, In = -1, Join = -1, Out = 1))
  expect_identical(by_node(plot, "role"), c(In = "Perturbed", Out = "Phenotype"))
  expect_identical(
    by_node(plot, "mark"), c(A = "Carries part", B = "Carries part", Join = "Carries all")
  )
  expect_match(plot$labels$caption, "5 of 6 nodes")

  edges <- plot_of(x, top = Inf)$layers[[1]]$data
  is_idle <- edges$from == "Gate" | edges$to == "Gate"
  expect_identical(c(sum(is_idle), nrow(edges)), c(2L, 7L))
  expect_lt(max(edges$strength[is_idle]), min(edges$strength[!is_idle]))
  # The ends are still joined, by a path that passes the change on.
  expect_length(intersect(plot_of(x, top = 0)$data$node, c("A", "B", "Join", "Gate")), 2)
  expect_match(plot_of(x[x$node == "A", ])$labels$caption, "Grey nodes")
  expect_error(plot_of(x, top = -1), "top", class = "mabossgpu_error_argument")
})

test_that("a phenotype that is itself changed plots alone", {
  skip_if_not_installed("igraph")
  x <- explain_cpu(branching_model(), "Out off", "Out", sample_count = 100)
  expect_identical(plot_of(x)$data$node, "Out")
})

test_that("a stored explanation and summary open whole, unless their format is newer", {
  skip_if_not_installed("igraph")
  stored <- read_stored("wiring")
  expect_output(print(stored$explanation), "Out at time 30.*part +A")
  expect_explained(stored$explanation, "mediated", c(A = -0.6, B = -0.3, C = 0.1))
  expect_setequal(plot_of(stored$explanation)$data$node, c("In", "A", "B", "C", "Out"))
  expect_output(print(stored$summary), "B -| A -> B", fixed = TRUE)
  expect_identical(plot_of(stored$summary)$data$node, as.data.frame(stored$summary)$node)
  attr(stored$explanation, "study")$format <- stored$summary$format <- 2L
  for (value in stored) {
    expect_error(print(value), "has format 2", class = "mabossgpu_error_format")
    expect_error(plot(value), "has format 2", class = "mabossgpu_error_format")
  }
})
