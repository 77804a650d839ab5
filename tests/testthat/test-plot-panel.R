panel <- grid_cpu(growth_model(), list(B = 1:2 / 2, A = 1:2 / 2, Growth = 1:3 / 3), order = 2)

test_that("a panel's scores are a curve for each drug, the strongest first", {
  scores <- phenotype_scores(panel, "Growth")
  plot <- plot_of(scores)
  expect_identical(levels(plot$data$.drug), c("Growth", "A", "B"))
  curve <- plot$data[plot$data$.drug == "A", ]
  expect_identical(curve$dose_a, 0:2 / 2)
  expect_identical(curve$estimate, scores$estimate[c(1, 4, 5)])
  expect_match(plot_of(scores, top = 2)$labels$caption, "Showing 2 of 3 drugs")
  two <- subset(phenotype_scores(panel, c("Growth", "A")), is.na(drug_b) & !drug_a %in% "B")
  expect_identical(nrow(plot_of(two, value = "prob")$data), 14L)
})

test_that("a panel's pairs are a symmetric matrix, with a tile for each pair of doses", {
  scores <- synergy_scores(panel, "Growth")
  plot <- plot_of(scores)
  tiles <- ggplot2::layer_data(plot, 1)
  drugs <- ggplot2::layer_scales(plot)$x$get_labels()
  block <- function(x, y) {
    inside <- which(round(tiles$x) == match(x, drugs) & round(-tiles$y) == match(y, drugs))
    matrix(plot$data$estimate[inside[order(tiles$y[inside], tiles$x[inside])]], 2)
  }
  expect_identical(block("B", "A"), matrix(scores$estimate[1:4], 2))
  expect_identical(block("A", "B"), t(block("B", "A")))
  expect_identical(nrow(tiles), 2L * nrow(scores))
  expect_match(plot_of(subset(scores, dose_a == 1 & dose_b == 1))$labels$caption, "the dose 1")
  expect_setequal(plot_of(scores, top = 2)$data$condition, scores$condition[1:4])
  probs <- plot_of(phenotype_scores(panel, "Growth", "prob"), "matrix")
  expect_identical(nrow(probs$data), nrow(tiles))
  expect_error(plot(scores, "responses"), "phenotype_scores", class = "mabossgpu_error")
})

test_that("the panels of several cell lines are never drawn over each other", {
  scores <- phenotype_scores(panel, "Growth")
  lines <- rbind(replace(scores, "line", "PC3"), replace(scores, "line", "LNCaP"))
  for (type in c("responses", "matrix")) {
    expect_error(plot(lines, type), "each row once", class = "mabossgpu_error")
    plot <- plot_of(lines, type, by = "line")
    expect_identical(levels(plot$data$.panel), c("Growth, PC3", "Growth, LNCaP"))
  }
})

test_that("one pair of a panel is a heat map of doses, whose colour bar shows no effect", {
  scores <- synergy_scores(panel, "Growth", "bliss_index")[1:4, ]
  bar <- function(estimates) {
    plot <- plot_of(replace(scores, "estimate", list(estimates)))
    expect_identical(levels(plot$data$.x), c("0.5", "1"))
    scale <- ggplot2::ggplot_build(plot)$plot$scales$get_scales("fill")
    structure(scale$get_breaks(), names = scale$get_labels())
  }
  for (estimates in list(c(0.41, 0.5, 0.6, 0.77), 1.2, 1)) expect_true(1 %in% bar(estimates))
  expect_identical(bar(c(0.5, 0.6, 1, 40))[["2.0 or more"]], 2)
})
