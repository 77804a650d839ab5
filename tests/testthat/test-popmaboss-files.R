# Two cells turn on at the rate 1, and nothing else happens.
pop_cli <- function(..., bnd = "node A { rate_up = 1; } division { rate = 0; }") {
  cfg <- "A.istate = 0; init_pop = 2; max_time = 2; time_tick = 1; sample_count = 20000;"
  cli("--population", "-e", cfg, ..., local_model_file(bnd, ".pbnd"))
}

fields_of <- function(...) {
  strsplit(readLines(paste0(...)), "\t", fixed = TRUE)
}

test_that("the files have PopMaBoSS's layout, and errors of the shares (faults 6 and 7)", {
  prefix <- local_prefix()
  expect_identical(pop_cli("-o", prefix)$status, 0L)
  expect_setequal(
    endings_written(prefix),
    c("_pop_probtraj.csv", "_simple_pop_probtraj.csv", "_fp.csv", "_run.txt")
  )
  expect_identical(readLines(paste0(prefix, "_fp.csv")), "Fixed Points (0)")
  expect_match(file_text(prefix, "_run.txt"), "version: 0.0.1.*node A.*division \\{\n  rate = 0;")

  whole <- fields_of(prefix, "_pop_probtraj.csv")
  expect_identical(
    whole[[1]], c("Time", "TH", "ErrorTH", "H", "HD=0", rep(c("State", "Proba", "ErrorProba"), 3))
  )
  row <- whole[[2]]
  probs <- structure(as.double(row[c(7, 10, 13)]), names = row[c(6, 9, 12)])
  one <- 1 - exp(-1)
  both <- (1 - exp(-2)) / 2
  expected <- c(both, 2 * (one - both), 1 - 2 * one + both)
  expect_sampled(unname(probs[c("[{<nil>:2}]", "[{<nil>:1},{A:1}]", "[{A:2}]")]), expected, 2e4)
  expect_equal(as.double(row[[4]]), -sum(probs * log2(probs)), tolerance = 1e-4)

  simple <- fields_of(prefix, "_simple_pop_probtraj.csv")
  expect_identical(simple[[1]][6:9], c("Pop", "Var", "H", "State"))
  expect_identical(simple[[2]][c(1:9, 12)], c(row[1:5], "2.0000", "0.0000", "0.0000", "<nil>", "A"))
  expect_sampled(as.double(simple[[2]][c(10, 13)]), c(one, 1 - one), 2e4)
  # A cell's time off is min(an exponential time, 1).
  variance <- 2 - 4 * exp(-1) - one^2
  expect_equal(as.double(simple[[2]][c(11, 14)]) / sqrt(variance / 4e4), c(1, 1), tolerance = 0.6)
})

test_that("JSON is valid, with a custom output too (fault 15)", {
  skip_if_not_installed("jsonlite")
  prefix <- local_prefix()
  pop_cli("-o", prefix, "--format", "json")
  read <- function(name) jsonlite::read_json(paste0(prefix, "_", name, ".json"))
  expect_true("[{'<nil>':1},{'A':1}]" %in% sapply(read("pop_probtraj")[[1]]$probas, `[[`, "state"))
  expect_named(
    read("simple_pop_probtraj")[[2]],
    c("tick", "TH", "ErrorTH", "H", "HD", "pop", "var", "size_entropy", "probas")
  )
  expect_identical(read("fp")$count, 0L)
  pop_cli("-o", prefix, "--format", "json", "--hexfloat", "-e", "custom_pop_output = 5 * #cell(A)")
  values <- read("custom_pop_probtraj")[[1]]$probas
  expect_identical(sapply(values, `[[`, "state"), c("0", "5", "10"))
  expect_equal(sum(as.double(sapply(values, `[[`, "proba"))), 1)
  expect_identical(file.size(paste0(prefix, "_pop_probtraj.json")), 0)
})

test_that("a prefix holds one run, and another run's files stay", {
  prefix <- local_prefix()
  pop_cli("-o", prefix, "-e", "custom_pop_output = #cell(A); display_traj = 1; sample_count = 2")
  expect_match(
    file_text(prefix, "_traj.txt"),
    "^\nTrajectory #1\n istate\t(\\[\\{<nil>:2\\}\\])\n[0-9.]+\t\\1\t0\n.*Trajectory #2"
  )
  pop_cli("-o", prefix, "-q", "-e", "sample_count = 2")
  expect_length(endings_written(prefix), 4)
  write_results(run_cpu(maboss_model("A: A;"), max_time = 1), paste0(prefix, "_custom_pop"))
  pop_cli("-o", prefix, "-e", "sample_count = 2")
  expect_true(file.exists(paste0(prefix, "_custom_pop_probtraj.csv")))
})

test_that("the other actions are PopMaBoSS's (fault 16)", {
  for (bnd in c("A: !A;", "A: !A; death { rate = 1; }")) {
    expect_true(all(c("init_pop = 2;", "pop_base = 1;") %in% pop_cli("-d", bnd = bnd)$out))
  }
  expect_match(pop_cli("-V")$out, "^PopMaBoSS version 0.0.1 ")
  expect_match(pop_cli("-l", bnd = "A: #cell() > 1;")$out, "^A : .*#cell\\(\\) > 1")
  expect_identical(pop_cli("--check")$status, 0L)
  template <- cli("--population", "-t", local_model_file("A: A; death { rate = $k; }", ".pbnd"))
  expect_true(all(c("$k = 1;", "init_pop = 1;") %in% template$out))
  expect_refused(pop_cli("--final", "-o", local_prefix()), "no option --final", "PopMaBoSS")
  expect_refused(pop_cli("--max-cells", "1", "-o", local_prefix()), "max_cells is 1", "PopMaBoSS")
  network <- local_model_file("A: A; death { rate = 1; }", ".pbnd")
  expect_refused(cli("-o", local_prefix(), network), "--population")
})

test_that("the program is installed as PopMaBoSS", {
  skip_on_os("windows")
  programs <- suppressMessages(install_cli(withr::local_tempdir(), maboss_names = TRUE))
  expect_match(
    system2(programs[basename(programs) == "PopMaBoSS"], "-V", stdout = TRUE), "^PopMaBoSS"
  )
})

test_that("a refstate adds a column of zeros", {
  prefix <- local_prefix()
  pop_cli("-e", "A.refstate = 1;", "-o", prefix)
  simple <- fields_of(prefix, "_simple_pop_probtraj.csv")
  expect_identical(simple[[1]][5:7], c("HD=0", "HD=1", "Pop"))
  expect_identical(simple[[3]][5:7], c("1.0000", "0.0000", "2.0000"))
  pop_cli("-e", "A.refstate = 1;", "--format", "json", "-o", prefix)
  expect_match(file_text(prefix, "_pop_probtraj.json"), '"HD":[1.0000,0.0000],', fixed = TRUE)
})

test_that("read_results() says that it can't read a population's files", {
  prefix <- local_prefix()
  pop_cli("-o", prefix)
  for (own in paste0(prefix, c("", "_pop", "_simple_pop"))) {
    expect_error(read_results(own), "are PopMaBoSS's", class = "mabossgpu_error_file")
  }
  run <- run_cpu(pop_model("A: A;", "A.istate = 1;"))
  for (own in paste0(prefix, c("", "_pop"))) {
    quietly(write_results(run, own))
    expect_identical(node_probs(read_results(own))$prob, c(1, 1))
  }
})

test_that("populations too many to list are refused, and the other files are kept", {
  prefix <- local_prefix()
  pop_cli("-o", prefix)
  model <- maboss_model(
    c(sprintf("N%1$d: !N%1$d;", 1:4), "division { rate = 0; }"),
    "init_pop = 50; max_time = 2; time_tick = 1; sample_count = 2000;"
  )
  x <- withr::with_options(list(mabossgpu.memory_limit = 8e6), popmaboss_run(
    model, collect = c("states", "sizes", "populations"), seed = 1, backend = "cpu", threads = 1
  ))
  expect_error(suppressMessages(write_results(x, prefix)), class = "mabossgpu_error_limit")
  expect_setequal(endings_written(prefix), c("_simple_pop_probtraj.csv", "_fp.csv", "_run.txt"))
  expect_length(fields_of(prefix, "_simple_pop_probtraj.csv"), 3)
})
