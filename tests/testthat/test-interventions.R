test_that("a target behind a switch and an input has its three interventions", {
  skip_without_clingo()
  model <- maboss_model("node A { logic = !B; } B: !A; C: A; E: E; T: C & E;")
  found <- interventions_cpu(model, "T", max_size = 4)
  expect_setequal(found$condition, c("A on + E on", "B off + E on", "C on + E on"))
  expect_named(found, c("condition", "off", "on", "size", "unsettled", "unsettled_se"))
  expect_identical(found$size, rep(2L, 3))
  final <- final_nodes(screen_cpu(model, found, max_time = 50, sample_count = 100))
  expect_identical(final$prob[final$node == "T"], rep(1, 3))

  expect_identical(interventions_cpu(model, "T", nodes = c("B", "E"))$condition, "B off + E on")
  expect_identical(interventions_cpu(model, "T", nodes = "T")$condition, "T on")
  expect_identical(interventions_cpu(model, "T", max_size = 1), found[0, ])
  expect_identical(interventions_cpu(model, "T", mutations = "off"), found[0, ])
  needless <- interventions_cpu(model, "A ^ B")
  expect_identical(paste(needless$condition, needless$size), "wild type 0")

  mutant <- set_mutations(model, off = "E", on = "A")
  expect_identical(nrow(interventions_cpu(mutant, "T")), 0L)
  expect_identical(interventions_cpu(mutant, "T", nodes = c("A", "E"))$condition, "E on")
  expect_identical(nrow(interventions_cpu(set_doses(mutant, E = 1), "T", nodes = "E")), 0L)
})

expect_brute_interventions <- function(model, target, ...) {
  states <- as.data.frame(every_state(model$nodes) == 1)
  own <- sub("_b.$", "", all.vars(str2lang(target)))
  candidates <- model$nodes[!sub("_b.$", "", model$nodes) %in% own & is.na(model_nodes(model)$held)]
  expected <- brute_interventions(model, eval(str2lang(target), states), candidates, 3, ...)
  found <- interventions_cpu(model, target, 3, ..., max_time = 5, sample_count = 1)
  expect_setequal(found$condition, expected)
  found$size
}

test_that("interventions are those of the definition, also with levels", {
  skip_without_clingo()
  skip_if_not_installed("xml2")
  sizes <- lapply(solver_seeds(), function(seed) {
    target <- c("F", "!F", "E & !F", "E | F")[[seed %% 4 + 1]]
    mutations <- if (seed %% 5 == 0) "off" else c("off", "on")
    expect_brute_interventions(sparse_network(seed), target, mutations = mutations)
  })
  for (seed in solver_seeds(0.2)) {
    expect_brute_interventions(levelled_network(seed), c("Z", "!X_b2")[[seed %% 2 + 1]])
  }
  expect_brute_interventions(avoiding_network(), "F")
  expect_setequal(unlist(sizes), 0:3)
})

test_that("the solver alone gives the same, where no cell refutes anything", {
  skip_without_clingo()
  local_internal("screen_samples", double())
  for (seed in solver_seeds(0.3)) {
    expect_brute_interventions(sparse_network(100 + seed), c("F", "!F")[[seed %% 2 + 1]])
  }
  expect_brute_interventions(avoiding_network(), "!D")
  either <- data.frame(A = 0:1, B = 1:0, prob = 1)
  joint <- set_initial(maboss_model("A: A; B: B; T: A | B;"), either)
  expect_identical(interventions_cpu(joint, "T")$condition, "wild type")
  expect_identical(interventions_cpu(joint, "!T")$condition, "A off + B off")
})

test_that("a fate that no cell meets still refutes, and a target must not oscillate", {
  skip_without_clingo()
  rare <- set_initial(maboss_model("Rare: Rare; T: !Rare;"), Rare = 1e-12)
  expect_identical(interventions_cpu(rare, "T")$condition, "Rare off")
  expect_identical(interventions_cpu(maboss_model("A: !A; T: A;"), "T")$condition, "A on")
})

test_that("unsettled cells are those on their way, or in a motif-avoidant attractor", {
  skip_without_clingo()
  slow <- interventions_cpu(from_rest("A: 0; T: A; C: !C;"), "T", max_time = 1, sample_count = 1e4)
  expect_lt(abs(slow$unsettled - exp(-1)), 4 * slow$unsettled_se)
  expect_equal(slow$unsettled_se, sqrt(slow$unsettled * (1 - slow$unsettled) / 9999))
  avoiding <- interventions_cpu(motif_avoidant_model(), "A", max_time = 20)
  expect_identical(avoiding$condition, "wild type")
  expect_lt(abs(avoiding$unsettled - 0.75), 4 * avoiding$unsettled_se)
})

test_that("the interventions of a published model hold in each mutant's own trap spaces", {
  skip_without_clingo()
  model <- read_model_folder(shared_path("models", "montagud"))
  found <- interventions_cpu(model, "Apoptosis", sample_count = 10)
  forces <- function(off, on) {
    all(trap_spaces(set_mutations(model, off = off, on = on))$Apoptosis %in% TRUE)
  }
  expect_gt(nrow(found), 5)
  expect_true(all(mapply(forces, strsplit(found$off, ","), strsplit(found$on, ","))))
  expect_true(all(c("Caspase3 on", "AKT off + FADD on") %in% found$condition))
  expect_false(forces("AKT", NULL) || forces(NULL, "FADD"))
})

test_that("too many candidates, too little time and wrong arguments are refused", {
  skip_without_clingo()
  model <- chain_model(300)
  refused <- function(code, text, kind = "argument") {
    expect_error(code, text, class = paste0("mabossgpu_error_", kind))
  }
  refused(interventions(model, "n300", 3), "3 of 299 nodes.*10 million", "limit")
  expect_identical(interventions_cpu(model, "!n3", 3, max_time = 1)$off, c("n1", "n2"))
  hard <- set_initial(maboss_model("R: R; S: S; T: !R & !S;"), R = 1e-12, S = 0.5)
  refused(interventions(hard, "T", timeout = 0), "timeout", "limit")
  refused(interventions(model, "m1"), "m1", "node")
  refused(interventions(model, "n1", nodes = "m1"), "m1", "node")
  refused(interventions(model, c("n1", "n2")), "target")
  refused(interventions(model, "n1", 1.5), "max_size")
  refused(interventions(model, "n1", mutations = "up"), "mutations")
  refused(interventions(model, "n1", sample_count = 0), "sample_count")
})

test_that("the plot shows what each intervention holds", {
  skip_without_clingo()
  found <- interventions_cpu(maboss_model("A: !B; B: !A; C: A; E: E; T: C & E;"), "T")
  tiles <- subset(plot_of(found)$data, value != "left alone")
  expect_setequal(
    paste(tiles$row, tiles$node, sub("held ", "", tiles$value)),
    paste(rep(1:3, each = 2), unlist(strsplit(found$condition, " + ", fixed = TRUE)))
  )
  expect_match(plot_of(found, top = 2)$labels$caption, "2 of 3")
  expect_error(plot(found[0, ]), "nothing to plot", class = "mabossgpu_error_argument")
  expect_error(plot(found[1:2]), "lacks", class = "mabossgpu_error_argument")
})
