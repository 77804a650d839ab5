personalise <- function(...) {
  skip_if_not_installed("diptest")
  skip_if_not_installed("mclust")
  suppressMessages(patient_conditions(signalling_model(), ...))
}

cohort <- function(...) {
  values <- rbind(...)
  colnames(values) <- paste0("P", seq_len(ncol(values)))
  values
}

two_peaks <- c(qnorm(ppoints(60), 3), qnorm(ppoints(40), 9))

test_that("each class of gene gets PROFILE's levels", {
  expression <- cohort(EGF = c(1, 2, 3, 4, 10), AKT = c(0, 0, 0, 2, 10), p53 = 5 + 1:5 / 10)
  table <- personalise(expression, expression_as = "initial")
  expect_named(table, c("condition", "off", "on", "EGF.istate", "AKT.istate"))
  expect_identical(round(table$EGF.istate, 6), c(0.185124, 0.322785, 0.5, 0.677215, 0.994442))
  expect_identical(round(table$AKT.istate, 6), c(0, 0, 0, 0.206612, 1))
  expect_identical(attr(table, "gene_classes")$class, c("unimodal", "zero-inflated", "discarded"))
})

test_that("a bimodal gene's level is the posterior of its higher component", {
  values <- c(3, 5.8, 6, 6.3, 9)
  arguments <- list(cohort(AKT = values), reference = cohort(AKT = two_peaks))
  high <- 0.4 * dnorm(values, 9)
  expect_equal(
    do.call(personalise, c(arguments, expression_as = "initial"))$AKT.istate,
    high / (high + 0.6 * dnorm(values, 3)),
    tolerance = 0.02 # the cohort's 100 quantiles have 2% less variance than their Gaussians
  )
  table <- do.call(personalise, c(arguments, expression_as = "mutants"))
  expect_identical(table$off, c("AKT", "", "", "", ""))
  expect_identical(table$on, c("", "", "", "", "AKT"))
})

test_that("other genes are called only past the fences, and mostly-zero genes never", {
  expression <- cohort(AKT = c(2, seq(10, 18, length.out = 27), 26), p53 = c(rep(0, 28), 9))
  table <- personalise(expression, expression_as = "mutants")
  expect_identical(table$off, c("AKT", rep("", 28)))
  expect_identical(table$on, c(rep("", 28), "AKT"))
})

test_that("rates follow the published LNCaP profile, times the model's own values", {
  # The value that has the level 0.51544 in a cohort with a median of 3 and a mad() of 1.4826.
  expression <- cohort(EGF = c(3 + qlogis(0.51544) * 1.4826 / log(3), NA))
  reference <- cohort(EGF = c(1, 2, 3, 4, 10))
  table <- personalise(expression, reference = reference)
  expect_equal(table$EGF.istate, c(0.51544, NA))
  expect_equal(table$u_EGF.value, c(1.15285, NA), tolerance = 1e-4)
  expect_equal(table$d_EGF.value, c(0.86742, NA), tolerance = 1e-4)

  model <- set_variables(signalling_model(), u_EGF = 2, d_EGF = 3)
  table <- suppressMessages(
    patient_conditions(model, cohort(EGF = 4.4826), reference = reference, amplification = 16)
  )
  expect_equal(read_conditions(model, table)$edits$value, list(u_EGF = 2 * 4, d_EGF = 3 / 4))
})

test_that("a rate that has no variable gets a factor, unless it is 0", {
  table <- personalise(cohort(AKT = 1:5, EGF = 1:5))
  expect_identical(table$AKT.up, 100^(2 * table$AKT.istate - 1))
  expect_identical(list(table$AKT.up, table$AKT.down), list(table$u_EGF.value, table$d_EGF.value))
  half <- maboss_model("node A { rate_up = $u_A; rate_down = 2; }", "$u_A = 3;")
  table <- patient_conditions(half, cohort(A = 1:5))
  expect_named(table, c("condition", "off", "on", "A.istate", "u_A.value", "A.down"))
  screen <- screen_cpu(half, table, max_time = 20, sample_count = 4000)
  odds <- 1.5 * 100^(4 * table$A.istate - 2)
  expect_sampled(final_prob(screen, "A"), odds / (1 + odds), 4000)
  model <- maboss_model("In: In; node A { rate_up = $u_A; rate_down = 0; }", "$u_A = 1;")
  table <- patient_conditions(model, cohort(In = 1:5, A = 1:5))
  expect_named(table, c("condition", "off", "on", "In.istate", "A.istate", "u_A.value"))
})

test_that("centred expression gives the levels of the log scale", {
  logged <- cohort(AKT = qnorm(ppoints(100), 4), p53 = qnorm(ppoints(100), 9, 2))
  expected <- plogis(log(3) * qnorm(ppoints(100)) / mad(qnorm(ppoints(100))))
  for (expression in list(logged, logged - c(4, 9), t(scale(t(logged))))) {
    table <- personalise(expression, expression_as = "initial")
    expect_equal(list(table$AKT.istate, table$p53.istate), list(expected, expected))
  }
  expect_error(personalise(logged - 7, reference = logged), "same scale", class = "mabossgpu_error")
})

test_that("counts are refused, as expression, as its reference and as copy number", {
  logged <- cohort(AKT = qnorm(ppoints(100), 3), p53 = qnorm(ppoints(100), 9))
  refuse <- function(text, ...) expect_error(personalise(...), text, class = "mabossgpu_error")
  refuse("`expression` reaches .*log2", 2^logged)
  refuse("`reference` reaches", logged, reference = 2^logged - 2)
  refuse("whole numbers", round(logged))
  refuse("GISTIC", copy_number = cohort(AKT = 1:2, p53 = 2, EGF = 2, KRAS = 2, MYC = 2))
})

test_that("a matrix of mutated and not mutated is refused, and words never are", {
  status <- cohort(p53 = c(1, 0, 0, 1), AKT = c(0, 1, 0, 0), EGF = 0)
  many <- matrix(c(1, NA), 10, 2, byrow = TRUE, dimnames = list(c("p53", 1:9), 1:2))
  for (table in list(status, replace(status, 9, NA), cbind(status, Q = NA), status == 1, many)) {
    expect_error(personalise(mutations = table), '"loss"', class = "mabossgpu_error_argument")
  }
  table <- personalise(mutations = cohort(p53 = c("loss", "Gain "), AKT = c("loss", "loss")))
  expect_identical(list(table$off, table$on), list(c("AKT,p53", "AKT"), c("", "p53")))
})

test_that("each gene is settled across the kinds of data before its node is", {
  table <- personalise(
    genes = data.frame(gene = c("A", "B"), node = "AKT"),
    mutations = cohort(A = c(1, 0, 1, NA), B = c(NA, 1, NA, NA)),
    copy_number = cohort(A = c(0, 2, -2, 0), B = c(-2, 0, 2, -2))
  )
  expect_identical(list(table$off, table$on), list(c("", "", "", "AKT"), c("", "", "AKT", "")))
})

test_that("a patient whom the table of mutations lacks has none, and stays", {
  mutations <- rbind(p53 = c(P2 = "loss"))
  table <- personalise(cohort(EGF = 1:3), mutations)
  expect_identical(table[1:2], data.frame(condition = paste0("P", 1:3), off = c("", "p53", "")))
  table <- personalise(mutations = mutations, copy_number = cohort(AKT = c(2, 0)))
  expect_identical(table$on[order(table$condition)], c("AKT", ""))
  expect_error(personalise(cohort(EGF = 1:3), rbind(p53 = c(Q = "loss"))), "No patient")
})

test_that("a node takes the mean of its genes' levels, and their calls where they agree", {
  genes <- data.frame(gene = c("AKT1, AKT2", "AKT2"), node = c("AKT", "p53"))
  expression <- cohort(AKT1 = c(4.4826, NA), AKT2 = c(3, 3))
  reference <- cohort(AKT2 = c(1, 2, 3, 4, 10), AKT1 = c(1, 2, 3, 4, 10))
  table <- personalise(expression, genes = genes, reference = reference, expression_as = "initial")
  expect_equal(list(table$AKT.istate, table$p53.istate), list(c(0.625, 0.5), c(0.5, 0.5)))

  table <- personalise(mutations = cohort(AKT1 = c(1, 1, 1), AKT2 = c(1, 0, NA)), genes = genes)
  expect_identical(list(table$off, table$on), list(c("", "p53", ""), c("AKT,p53", "", "AKT")))
})

test_that("losses win within a gene, and mutations over copy number", {
  table <- personalise(
    mutations = cohort(AKT = c(1, 1, NA, NA, NA), AKT = c(0, NA, NA, NA, NA)),
    copy_number = cohort(AKT = c(2, -2, -2, 2, 1))[, 5:1, drop = FALSE]
  )
  expect_identical(table$off, c("AKT", "", "AKT", "", ""))
  expect_identical(table$on, c("", "AKT", "", "AKT", ""))
})

test_that("whatever matches nothing is reported", {
  genes <- data.frame(gene = c("TP53", "AKT1", "MYC"), node = c("p53", "AKT", "Myc"))
  expect_message(
    table <- patient_conditions(
      signalling_model(),
      mutations = cohort(TP53 = c(0, NA, 0), KRAS = 1), copy_number = cohort(TP53 = c(0, 2)),
      genes = genes
    ),
    "Genes with no data: AKT1", class = "mabossgpu_message_unmatched"
  )
  expect_identical(table$condition, c("P1", "P2"))
  expect_identical(attr(table, "unmatched"), list(
    genes = "AKT1", nodes = c("EGF", "AKT"), unknown_nodes = "Myc", unused_genes = "KRAS",
    patients = "P3"
  ))
})

test_that("tables read from files give the same as matrices", {
  codes <- rbind(AKT = c(`T-1` = 2, `T-2` = NA), p53 = c(0, -2))
  calls <- rbind(EGF = c(`T-1` = NA, `T-2` = 1))
  clean <- personalise(mutations = calls, copy_number = codes)
  text <- "Hugo_Symbol,Entrez_Gene_Id,T-1,T-2,\n AKT ,207,2,,\np53,7157,0,-2,\n,,,,"
  for (table in list(read.csv(text = text, stringsAsFactors = TRUE), as.data.frame(codes))) {
    expect_identical(personalise(mutations = calls, copy_number = table), clean)
  }
})

test_that("bad data is refused with its cause", {
  expect_table_error(personalise(mutations = cohort(AKT = 0:1, p53 = 1:2)), "P2", 2, "none of")
  expect_table_error(personalise(copy_number = cohort(AKT = 0.3)), "P1", 1, "none of")
  expect_table_error(personalise(cohort(AKT = c(1, -Inf))), "P2", 1, "not a number")
  expect_table_error(personalise(rbind(AKT = c(P1 = 1, P1 = 2))), "P1", NULL, "more than once")
  averaged <- rbind(AKT = c(P1 = 1, P2 = 2, Mean = 1.5))
  expect_table_error(personalise(averaged), "Mean", NULL, "summary of the patients")
  refuse <- function(text, ...) expect_error(personalise(...), text, class = "mabossgpu_error")
  refuse("at least one")
  refuse("must be rows", t(cohort(AKT = 1:3)))
  refuse("row names", data.frame(P1 = 1:2))
  refuse("separator", mutations = read.csv(text = "gene;P1;P2\nAKT;0;"))
  refuse("One patient", cohort(AKT = 1))
  refuse("lacks the gene", cohort(AKT = 1), reference = cohort(EGF = 1:5))
  refuse("No patient", cohort(AKT = 1:2), copy_number = rbind(AKT = c(Q = 2)))
  refuse("needs the columns", cohort(AKT = 1:2), genes = data.frame(symbol = "AKT"))
})

test_that("ready-made levels are used as they are, and give PROFILE's published rates", {
  ready <- function(...) suppressMessages(patient_conditions(signalling_model(), ...))
  levels <- cohort(EGF = c(0.51544, 1, NA), AKT = c(0.02, 0.9, 0.97))
  table <- ready(levels = levels, mutations = cohort(p53 = c("loss", NA, NA)))
  expect_identical(table$EGF.istate, unname(levels[1, ]))
  expect_equal(table$u_EGF.value, c(1.15285, 100, NA), tolerance = 1e-4)
  expect_equal(table$d_EGF.value, c(0.86742, 0.01, NA), tolerance = 1e-4)
  expect_identical(table$off, c("p53", "", ""))
  held <- ready(levels = levels, expression_as = "mutants")
  expect_identical(c(held$off, held$on), c("AKT", "", "", "", "EGF", "AKT"))
  genes <- data.frame(gene = c("EGF", "AKT"), node = "p53")
  means <- ready(levels = levels, genes = genes, expression_as = "initial")
  expect_equal(means$p53.istate, unname(colMeans(levels, na.rm = TRUE)))

  expect_table_error(ready(levels = replace(levels, 4, 7)), "P2", 2, "7 is not a level")
  expect_error(ready(levels, levels = levels), "ready made", class = "mabossgpu_error_argument")
})

test_that("a patient with ready-made levels has the invasion model's exact phenotypes", {
  model <- maboss_example("invasion")
  table <- suppressMessages(patient_conditions(
    model, levels = cohort(NICD = 0.75, p53 = 0.25), mutations = cohort(p73 = "loss")
  ))
  screen <- screen_cpu(model, table, sample_count = 20000)
  scores <- phenotype_scores(screen, c("Metastasis", "EMT", "Apoptosis"), "prob")
  expect_scores(scores, c(0.421041, 0.708061, 0.206418), 0.004)
})
