# One visit to the app, as a user makes it. Each test goes on from the one before.
skip_without_browser()
app <- local_app()
browser <- local_browser()
browser$ask("/url", list(url = app$address))

# While Signal is on, Kinase turns on at the rate 1; while that is on, so does Death.
own_files <- file.path(withr::local_tempdir(), c("a'); stop('x &amp;.bnd", "mine.cfg"))
writeLines("node Signal {} node Spare {} Kinase: Signal; Death: Kinase;", own_files[[1]])
writeLines(con = own_files[[2]], c(
  "[Signal, Kinase, Death].istate = 1 [1, 0, 0]; Signal.is_internal = 1; Spare.is_internal = 1;",
  "max_time = 2;"
))
theory <- c(Kinase = 1 - exp(-2), Death = 1 - 3 * exp(-2))

expect_shown <- function(cells, expected, cell_count = 5000) {
  expect_lt(max(abs(as.double(cells) - expected)), 4 * sqrt(0.25 / cell_count))
}

says <- function(text, path = "//body") {
  any(grepl(text, texts_in_view(browser, path), fixed = TRUE))
}

complains <- function(text) eventually(says(text, "//*[@role = 'alert' or @role = 'status']"))

# The variables of a downloaded script, which sees only what the package exports.
script_values <- function(name) {
  script <- download(browser, "R script", name)
  withr::local_dir(dirname(own_files[[1]]))
  withr::local_pdf(NULL)
  values <- new.env(parent = globalenv())
  utils::capture.output(source(script, values))
  values
}

test_that("the app opens on a mutant beside its wild type", {
  eventually(has_figure(browser, "Time courses of p53 off + NICD on"))
  eventually(has_figure(browser, "each state at the end"))
  shown <- table_in_view(browser, "outputs")
  probs <- function(model) final_nodes(run_cpu(model, sample_count = 1e5, collect = "final"))$prob
  model <- maboss_example("invasion")
  expect_identical(shown$Output, model_outputs(model))
  expect_shown(shown$`Wild type`, probs(model))
  expect_shown(shown$Changed, probs(set_mutations(model, off = "p53", on = "NICD")))
})

test_that("a model of one's own follows doses and inputs that are moved by keyboard", {
  type_in(browser, "Open your own model", own_files[[1]])
  eventually(says("With no .cfg file"))
  type_in(browser, "Open your own model", own_files[[2]])
  eventually(identical(table_in_view(browser, "outputs")$Output, names(theory)))
  expect_shown(table_in_view(browser, "outputs")$`Wild type`, theory)
  expect_true(says(basename(own_files[[1]]), "//select"))

  choose_node(browser, "Inhibit in a share of the cells", "Kinase")
  type_in(browser, "Signal", keyboard$home)
  eventually(identical(table_in_view(browser, "outputs")$`Wild type`, c("0.000", "0.000")))
  type_in(browser, "Signal", keyboard$end)
  type_in(browser, "Kinase", strrep(keyboard$page_up, 3))
  eventually(has_figure(browser, "Kinase inhibited 80%"))
  shown <- table_in_view(browser, "outputs")
  expect_shown(shown$`Wild type`, theory)
  expect_shown(shown$Changed, 0.2 * theory)
})

test_that("the downloads hold what is on the screen", {
  shown <- table_in_view(browser, "outputs")
  scores <- script_values("simulation.R")$scores
  expect_identical(sprintf("%.3f", scores$prob), c(rbind(shown$`Wild type`, shown$Changed)))
  table <- read.csv(download(browser, "CSV", "outputs.csv"), fileEncoding = "UTF-8-BOM")
  expect_equal(table$estimate, scores$estimate)
  report <- xml2::read_html(download(browser, "Report", "simulation.html"))
  expect_identical(table_on(report, "The largest effects")$Probability[[1]], shown$Changed[[1]])
  expect_identical(readChar(download(browser, "PDF", "time_courses.pdf"), 4), "%PDF")
  expect_identical(read_bytes(download(browser, "PNG", "time_courses.png"))[2:4], charToRaw("PNG"))
  files <- Map(download, list(browser), c(".bnd", ".cfg"), c("changed.bnd", "changed.cfg"))
  changed <- final_nodes(maboss_exact(read_maboss(files[[1]], files[[2]])))
  expect_equal(changed$prob, unname(0.2 * theory), tolerance = 1e-6)
})

test_that("a bad file or value gives its message, and loses nothing", {
  before <- table_in_view(browser, "outputs")
  type_in(browser, "Open your own model", local_model_file("node <b>A</b> {", ".bnd"))
  expect_true(complains("node <b>A</b> {"))
  type_in(browser, "Open your own model", local_model_file(raw(17 * 2^20), ".bnd"))
  expect_true(complains("Maximum upload size"))
  act_on(browser, "//input[@type = 'file']", "clear") # or the driver would send it with the next
  type_in(browser, "Cells", keyboard$all, "1e7")
  expect_true(complains("`Cells` must be a whole number"))
  type_in(browser, "Cells", keyboard$all, "5000")
  eventually(!says("must be a whole number"))
  expect_identical(table_in_view(browser, "outputs"), before)
  expect_true(says("Kinase inhibited 80% beside"))
})

test_that("the wiring shows a node's rule, and knocks it out", {
  press(browser, "Clear")
  press(browser, "Wiring")
  eventually(has_figure(browser, "The wiring of the whole network"))
  press(browser, "Show Death")
  eventually(has_figure(browser, "The wiring of Death"))
  expect_true(says("Death follows the rule Kinase"))
  press(browser, "Knock out")
  expect_true(eventually(says("Death is held off")))
  press(browser, "Let go")
  expect_true(eventually(says("Death follows the rule")))
})

test_that("a screen is sorted and searched, and leads to an explanation", {
  press(browser, "Screen mutants")
  choose_node(browser, "Phenotype", keyboard$backspace, "Death")
  type_in(browser, "Mutants", keyboard$end)
  press(browser, "Screen")
  eventually(says("1 to 12 of 18 rows"))
  press(browser, "Next")
  eventually(says("13 to 18 of 18 rows"))
  type_in(browser, "Search Mutants", "kinase SPARE")
  eventually(says("1 to 4 of 4 rows"))
  press(browser, "Probability")
  eventually(says("Probability", "//th[@aria-sort = 'ascending']"))
  press(browser, "Probability")
  eventually(says("Probability", "//th[@aria-sort = 'descending']"))
  shown <- table_in_view(browser, "mutants")
  expect_match(shown$Condition[1:2], "Kinase on")
  expect_shown(shown$Probability, c(1, 1, 0, 0) * theory[["Kinase"]], 1000)

  type_in(browser, "Search Mutants", keyboard$all, "signal")
  press(browser, "Explain Signal off")
  eventually(has_figure(browser, "the effect of Signal off"))
  carriers <- table_in_view(browser, "explanation")
  expect_identical(carriers$Carries[carriers$Node == "Kinase"], "all")
  values <- script_values("screen.R")
  probs <- values$scores$prob[match(shown$Condition, values$scores$condition)]
  expect_identical(sprintf("%.3f", probs), shown$Probability)
  expect_true(says(sprintf("changes Death by %.3f", values$explanation$effect[[1]])))
})

test_that("the attractors are listed", {
  skip_if_not(maboss_backends()$available[[3]], "needs clingo")
  press(browser, "Attractors")
  press(browser, "Find the attractors")
  eventually(has_figure(browser, "each attractor"))
  shown <- table_in_view(browser, "attractors")
  expect_identical(shown$Death[shown$Kind == "fixed"], c("on", "on")) # with Spare off, and on
  expect_shown(shown$Probability[shown$Kind == "fixed"], theory[["Death"]] / 2)
})

test_that("experiments are judged, and their labels stay text", {
  labels <- c("<img src=x onerror=alert(1)>", "=1+1")
  table <- c("condition;off;phenotype;expect", paste0(labels, ";Kinase;Death;", c("down", "up")))
  press(browser, "Experiments")
  type_in(browser, "Open a table of experiments", local_model_file("gene\np53", ".csv"))
  expect_true(complains("no row is a header"))
  path <- local_model_file(paste(table, collapse = "\n"), ".csv")
  type_in(browser, "Open a table of experiments", path)
  eventually(has_figure(browser, "Each estimate"))
  shown <- table_in_view(browser, "verdicts")
  expect_identical(shown$Condition, labels)
  expect_identical(shown$Verdict, c("pass", "fail"))
  expect_match(read_lines(download(browser, "CSV", "verdicts.csv"))[[3]], "\"'=1+1\"", fixed = TRUE)
  type_in(browser, "Time", keyboard$all, "3")
  expect_true(eventually(says("The side panel has changed")))
})

test_that("every control has a name, and the page asks nothing of the internet", {
  expect_length(run_script(browser, "
    return [...document.querySelectorAll('input, button, select:not(.selectized)')]
      .filter((one) => !(one.labels.length || one.ariaLabel || one.textContent.trim()))
      .map((one) => one.outerHTML)"), 0)
  asked <- run_script(browser, "return performance.getEntriesByType('resource').map((r) => r.name)")
  expect_true(length(asked) > 5 && all(startsWith(asked, app$address)))
  expect_length(browser$ask("/se/log", list(type = "browser")), 0)
})

test_that("a model of a population is refused in place", {
  press(browser, "Simulate")
  path <- local_model_file("node A { rate_up = 1 + #cell(A); rate_down = 0; }", ".bnd")
  type_in(browser, "Open your own model", path)
  expect_true(complains("popmaboss_run()"))
})

test_that("long work shows progress, holds up no page, and can be cancelled", {
  # The ring never comes to rest.
  ring <- local_model_file(paste(c(ring_text(3), "node Spare {}"), collapse = "\n"), ".bnd")
  type_in(browser, "Open your own model", ring)
  eventually(says(basename(ring), "//select"))
  eventually(says("4 nodes, 3 edges"))
  press(browser, "Screen mutants")
  type_in(browser, "Time", keyboard$all, "1e5")
  type_in(browser, "Cells", keyboard$all, "2")
  type_in(browser, "Cells each", keyboard$all, "1e6", keyboard$tab)
  press(browser, "Screen")
  eventually(any(grepl("Screening.*%.* s", texts_in_view(browser, "//*[@class = 'working']"))))
  press(browser, "Wiring")
  expect_true(eventually(has_figure(browser, "The wiring of")))

  first <- browser$ask("/window")
  browser$ask("/window", list(handle = browser$ask("/window/new", list(type = "tab"))$handle))
  browser$ask("/url", list(url = app$address))
  expect_identical(eventually(table_in_view(browser, "outputs"))$Output[[1]], "Metastasis")
  expect_false(says(basename(ring)))
  browser$ask("/window", list(handle = first))

  press(browser, "Screen mutants")
  press(browser, "Cancel")
  expect_true(eventually(says("Cancelled.")))
  expect_true(eventually(length(app_workers(app)) == 2)) # one for each page
})

test_that("a page that is closed takes its processes and files with it", {
  uploads <- function() list.files(app$folder, "[.](bnd|cfg|csv)$", recursive = TRUE)
  expect_true("mine.cfg" %in% basename(uploads()))
  browser$ask("/window", method = "DELETE")
  expect_true(eventually(length(app_workers(app)) == 1))
  expect_true(eventually(length(uploads()) == 0))
  expect_no_match(readLines(app$log), "Error|Warning")
})
