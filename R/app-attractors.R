# The app's page of attractors.

attractors_page_ui <- function(ns) {
  element(
    "div", class = "page",
    page_head(
      ns, "Where can cells end? The stable states and cycles of the model, with your changes."
    ),
    element(
      "section", class = "card fields",
      shiny::actionButton(ns("run"), "Find the attractors", class = "btn-primary"),
      hint("A large model is quicker with its inputs at 0% or 100%.")
    ),
    task_ui(ns("task")),
    when_done(
      ns("task"), shiny::uiOutput(ns("notes")), figure_card(ns("figure"), "Attractors"),
      table_card(ns("table"), "All attractors", hint(
        "Unsettled cells had reached none by the end. A row that is not proven may be several."
      ))
    )
  )
}

attractors_page <- function(input, output, session, app) {
  task <- page_task(app, app$slow, "Searching")
  shiny::observeEvent(input$run, task$run(page_job(app, bquote(
    found <- attractors(changed, nodes = TRUE, seed = .(app$changes()$seed))
  ))))
  done <- shiny::reactive(shiny::req(task$result()))
  output$notes <- page_notes(app, task)
  figure <- shiny::reactive(list(
    code = list(quote(plot(found))), values = done()$values, alt = "The nodes in each attractor",
    height = 220 + 14 * min(nrow(done()$values$found), 14)
  ))
  in_module("figure", app_figure, app, "attractors", figure)
  in_module("table", app_table, app, "attractors", shiny::reactive({
    attractors_table(done()$values$found, done()$values$model$nodes, done()$changes$outputs)
  }))
  add_script(app, "attractors", function() c(done()$code, quote(print(found)), figure()$code))
}

attractors_table <- function(found, nodes, outputs) {
  values <- utils::tail(unclass(found), length(nodes))[match(outputs, nodes)]
  words <- lapply(values, function(on) {
    replace(ifelse(is.na(on), "varies", ifelse(on, "on", "off")), is.na(found$attractor), "")
  })
  list(frame = found, columns = c(
    list(
      Attractor = as.integer(found$attractor), Kind = as.character(found$type),
      Proven = found$proven, Probability = found$prob
    ),
    structure(words, names = outputs)
  ))
}
