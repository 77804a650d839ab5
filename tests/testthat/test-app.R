# What needs no browser; test-app-browser.R has the rest.
for (package in c("shiny", "callr", "ggplot2", "igraph")) skip_if_not_installed(package)

test_that("the app listens on loopback, and is an add-in", {
  expect_identical(maboss_app()$options$host, "127.0.0.1")
  addin <- read.dcf(system.file("rstudio", "addins.dcf", package = "mabossgpu"))
  expect_s3_class(getExportedValue("mabossgpu", addin[, "Binding"])(), "shiny.appobj")
})

test_that("a model that the app can't take is refused before it starts", {
  expect_error(maboss_app(3), class = "mabossgpu_error_argument")
  expect_error(maboss_app(tempfile()), class = "mabossgpu_error_file")
  expect_error(maboss_app(maboss_model(ring_text(2001))), class = "mabossgpu_error_limit")
})

test_that("a page past the limit is closed", {
  server <- maboss_app()$serverFuncSource()
  environment(server)$open_pages <- app_limits$pages
  session <- shiny::MockShinySession$new()
  shiny::withReactiveDomain(session, server(session$input, session$output, session))
  session$flushReact()
  expect_true(session$isClosed())
})

test_that("a model with no settings starts on its read-outs, for a time that can be seen", {
  rules <- c("In, In", "n1, In", paste0("n", 2:9, ", n", 1:8), "Grow, n9", "Die, !n9")
  facts <- app_facts(read_model(local_model_file(paste(rules, collapse = "\n"), ".bnet")))
  expect_identical(facts[c("outputs", "inputs", "max_time")], list(
    outputs = c("Grow", "Die"), inputs = c(In = 0.5), max_time = 30
  ))
  expect_identical(app_facts(maboss_model("A: A;", "max_time = 1000;"))$max_time, 1000)
})

test_that("the side panel keeps a discrete step, and an input that was not moved", {
  cfg <- "[A].istate = 2 [0], 1 [1]; discrete_time = 1; time_tick = 1;"
  model <- maboss_model("node A {} B: A;", cfg)
  fields <- list(
    outputs = "B", inputs = list(nodes = list("A"), percents = list(33)), time = 5, cells = 10,
    seed = 1, off = c("B", "no node")
  )
  changes <- read_changes(function(name) fields[[name]], app_facts(model))
  for (call in changes$code) eval(call)
  expect_identical(model_config(changed)$time_tick, 1)
  expect_equal(model_nodes(changed)[c("initial", "held")], data.frame(
    initial = c(1 / 3, 0.5), held = c(NA, FALSE)
  ))
  fields$on <- "B"
  expect_error(read_changes(function(name) fields[[name]], app_facts(model)), "both knocked out")
})

test_that("an upload stays in its page's folder, whatever its name", {
  app <- list(folder = withr::local_tempdir())
  keep_files(app, rep(local_model_file("A: A;", ".bnd"), 2), c("../../a.bnd", ".."))
  expect_setequal(basename(list.files(app$folder, recursive = TRUE)), c("_._.._a.bnd", "__"))
})

test_that("a worker outlives an error, a crash and a job past the limit", {
  skip_on_cran()
  worker <- new_app_worker(withr::local_tempdir(), max_seconds = 6)
  withr::defer(worker$close())
  outcomes <- list()
  submit <- function(id, code) {
    worker$submit(id, new_app_job(list(code)), list, function(outcome) outcomes[[id]] <<- outcome)
  }
  submit("error", quote(maboss_example("none")))
  submit("crash", quote(quit("no")))
  submit("long", quote(Sys.sleep(600)))
  submit("cancelled", quote(x <- 0))
  submit("last", quote(x <- 1))
  submit("last", quote(x <- 2))
  worker$cancel("cancelled")
  eventually({
    later::run_now(0.1)
    outcomes$last
  })
  expect_named(outcomes, c("error", "crash", "long", "last"))
  expect_match(outcomes$error$error, "none")
  expect_match(outcomes$crash$error, "ended suddenly")
  expect_match(outcomes$long$error, "stopped at the limit")
  expect_identical(outcomes$last$values, list(x = 2))
})
