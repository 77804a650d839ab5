# The app's page that checks the model against a table of experiments.

experiments_page_ui <- function(ns) {
  element(
    "div", class = "page",
    page_head(ns, "Does the model agree with the bench? The mutations come from your table alone."),
    element(
      "section", class = "card",
      element(
        "div", class = "tools", upload_input(ns("file"), "Open a table of experiments"),
        download_ui(ns("template"), "A table to fill in"),
        shiny::conditionalPanel(
          "output.has_table", ns = ns, shiny::actionButton(ns("run"), "Check again")
        )
      ),
      hint(
        "An Excel or CSV file of up to 16 MB, with a row for each result. The columns",
        element("code", "off"), "and", element("code", "on"), "name the mutated nodes,",
        element("code", "phenotype"), "the node that was measured, and", element("code", "expect"),
        "what was seen: up, down or same beside the wild type, or a bound such as > 50%."
      )
    ),
    task_ui(ns("task")),
    when_done(
      ns("task"), shiny::uiOutput(ns("notes")),
      table_card(ns("table"), "Verdicts", shiny::textOutput(ns("summary"), container = hint)),
      figure_card(ns("figure"), "The model beside what was expected")
    )
  )
}

experiments_page <- function(input, output, session, app) {
  task <- page_task(app, app$slow, "Checking")
  path <- shiny::reactiveVal()
  check <- function() {
    seed <- app$changes()$seed
    call <- bquote(verdicts <- maboss_validate(model, .(basename(path())), seed = .(seed)))
    page_job(app, call, folder = dirname(path()))
  }
  shiny::observeEvent(input$file, task$run({
    path(keep_files(app, input$file$datapath[[1]], input$file$name[[1]]))
    check()
  }))
  shiny::observeEvent(input$run, if (!is.null(path())) task$run(check()))
  output$has_table <- shiny::reactive(!is.null(path()))
  shiny::outputOptions(output, "has_table", suspendWhenHidden = FALSE)
  done <- shiny::reactive(shiny::req(task$result()))
  verdicts <- shiny::reactive(done()$values$verdicts)
  output$notes <- page_notes(app, task, c("inputs", "outputs", "settings", "seed"))
  output$summary <- shiny::renderText(verdict_counts(verdicts()$verdict))
  in_module("table", app_table, app, "verdicts", shiny::reactive(verdicts_table(verdicts())))
  figure <- shiny::reactive(list(
    code = list(quote(plot(verdicts))), values = done()$values,
    height = 180 + 20 * min(nrow(verdicts()), 40), alt = "Each estimate and its expected range"
  ))
  in_module("figure", app_figure, app, "verdicts", figure)
  add_script(app, "experiments", function() c(done()$code, quote(print(verdicts)), figure()$code))
  add_download("template", app, "experiments.csv", function() {
    frame <- experiments_template(app$opened()$values$facts)
    new_app_job(list(quote(csv_bytes(frame))), list(frame = frame))
  })
}

verdicts_table <- function(verdicts) {
  list(frame = verdicts, columns = list(
    Row = as.integer(verdicts$row), Condition = verdicts$condition, Phenotype = verdicts$phenotype,
    Expected = verdicts$expect, Probability = verdicts$prob, Estimate = verdicts$estimate,
    `95% interval` = shown_intervals(verdicts$conf_low, verdicts$conf_high),
    Verdict = as.character(verdicts$verdict)
  ))
}

# Made-up rows that show the form, in the model's own names.
experiments_template <- function(facts) {
  node <- c(setdiff(facts$nodes, c(facts$outputs, names(facts$inputs))), facts$nodes)[[1]]
  data.frame(
    condition = c(wild_type_label, paste(node, c("loss", "gain"))), off = c("", node, ""),
    on = c("", "", node), phenotype = facts$outputs[[1]], expect = c("< 50%", "down", "up")
  )
}
