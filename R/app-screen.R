# The app's page that screens mutants, and explains a hit.

screen_page_ui <- function(ns) {
  choose <- function(id, label, choices) {
    shiny::selectInput(ns(id), label, choices, selectize = FALSE)
  }
  element(
    "div", class = "page",
    page_head(
      ns, "Which mutants change a phenotype most? They come on top of your changes.",
      has_report = TRUE
    ),
    element(
      "section", class = "card fields",
      node_picker(
        ns("phenotype"), "Phenotype", multiple = FALSE, create = TRUE, createOnBlur = TRUE,
        placeholder = "A node, or A & !B"
      ),
      choose("order", "Mutants", c("Single" = 1, "Single and double" = 2)),
      choose("kind", "Mutations", c("Off and on" = "both", "Off only" = "off", "On only" = "on")),
      node_picker(ns("nodes"), "Of the nodes", placeholder = "All"),
      shiny::numericInput(ns("cells"), "Cells each", 1000, 0, app_limits$cells, step = 500),
      shiny::actionButton(ns("run"), "Screen", class = "btn-primary")
    ),
    task_ui(ns("task")),
    when_done(
      ns("task"), shiny::uiOutput(ns("notes")),
      table_card(ns("hits"), "Mutants", shiny::textOutput(ns("summary"), container = hint)),
      element("div", id = ns("why"), explanation_ui(ns)),
      figure_card(ns("figure"), "The largest effects"), shiny::uiOutput(ns("cautions"))
    )
  )
}

screen_job <- function(app, input) {
  changes <- app$changes()
  model <- app$opened()$values$model
  text <- unname(check_phenotypes(as.character(input$phenotype), "Phenotype"))
  ends <- phenotype_nodes(model, check_string(text, "Phenotype"))
  # To mutate the phenotype itself would be a hit that says nothing.
  spared <- unique(c(ends, changes$off, changes$on))
  chosen <- intersect(as.character(input$nodes), model$nodes)
  kinds <- if (isTRUE(input$kind %in% c("off", "on"))) as.character(input$kind) else c("off", "on")
  order <- if (identical(input$order, "2")) 2 else 1
  count <- length(if (length(chosen) > 0) chosen else setdiff(model$nodes, spared))
  count <- sum(choose(count, 1:order) * length(kinds)^(1:order))
  if (count == 0) abort("argument", "No node is left to mutate.")
  if (count > app_limits$mutants) {
    abort("limit", c(
      "That is {counted(count, 'mutant')}; the limit is {counted(app_limits$mutants, 'mutant')}.",
      "Choose some nodes, or one kind of mutation."
    ))
  }
  nodes <- if (length(chosen) > 0) chosen else bquote(setdiff(model_nodes(changed)$node, .(spared)))
  cells <- typed_number(input$cells, "Cells each", 2, app_limits$cells, TRUE)
  sampling <- list(sample_count = cells, seed = changes$seed)
  control <- c(changes_label(changes), wild_type_label)[[1]]
  if (control != wild_type_label) control <- paste(control, "alone")
  page_job(app, phenotype = text, control = control, c(
    if (!all(ends %in% changes$outputs)) {
      bquote(changed <- set_outputs(changed, .(union(changes$outputs, ends))))
    },
    bquote(mutants <- mutant_conditions(changed, .(nodes), order = .(order), mutations = .(kinds))),
    if (control != wild_type_label) bquote(mutants$condition[1] <- .(control)),
    assignment("screen", "maboss_screen", quote(changed), quote(mutants), sampling),
    bquote(scores <- phenotype_scores(screen, .(text))),
    quote(scores <- scores[order(-abs(scores$estimate)), ])
  ))
}

screen_page <- function(input, output, session, app) {
  task <- page_task(app, app$slow, "Screening")
  shiny::observeEvent(app$opened(), suppressWarnings({
    facts <- app$opened()$values$facts
    shiny::updateSelectizeInput(session, "phenotype", choices = union(facts$outputs, facts$nodes))
    shiny::updateSelectizeInput(session, "nodes", choices = facts$nodes)
  }))
  shiny::observeEvent(input$run, task$run(screen_job(app, input)))
  done <- shiny::reactive(shiny::req(task$result()))
  scores <- shiny::reactive(done()$values$scores)
  output$summary <- shiny::renderText({
    prob <- shown_numbers(scores()$prob[scores()$condition == done()$control])
    words <- "The control is %s, in which %s has the probability %s."
    sprintf(words, done()$control, done()$phenotype, prob)
  })
  output$notes <- page_notes(app, task)
  output$cautions <- shiny::renderUI(html_notes(in_app_words(
    c(result_cautions(done()$values$screen), score_cautions(list(scores())))
  )))
  mutants <- shiny::reactive(scores()[scores()$condition != done()$control, ])
  hits <- shiny::reactive(list(frame = scores(), columns = score_columns(mutants())))
  row <- in_module("hits", app_table, app, "mutants", hits, "Explain")
  picked <- shiny::eventReactive(row(), mutants()$condition[[row()]])
  figure <- shiny::reactive(list(
    code = list(quote(plot(scores, top = 20))), values = done()$values, height = 400,
    alt = paste("The mutants that change", done()$phenotype, "most")
  ))
  in_module("figure", app_figure, app, "largest_effects", figure)
  explanation_code <- add_explanation(app, output, session, done, picked)
  add_script(app, "screen", function() {
    c(done()$code, quote(print(head(scores, 20))), figure()$code, explanation_code())
  })
  add_download("report", app, "screen.html", function() {
    new_app_job(list(bquote(report_bytes(screen, .(done()$phenotype)))), done()$values)
  })
}

explanation_ui <- function(ns) {
  list(task_ui(ns("explain")), when_done(
    ns("explain"),
    figure_card(ns("paths"), "Explanation", shiny::textOutput(ns("effect"), container = hint)),
    table_card(
      ns("carriers"), "Nodes on the way",
      hint("A node carries the effect if holding it, off or on, takes the effect away.")
    )
  ))
}

# Gives a function that gives the code of the explanation in view, if any.
add_explanation <- function(app, output, session, screened, picked) {
  task <- page_task(app, app$slow, "Explaining", "explain")
  shiny::observeEvent(screened(), task$clear())
  shiny::observeEvent(picked(), {
    screen <- screened()
    label <- picked()
    call <- assignment(
      "explanation", "explain_effect", quote(screen), label, screen$phenotype,
      control = screen$control, screen$changes$settings["sample_count"], seed = screen$changes$seed
    )
    task$run(new_app_job(list(call), screen$values, label = label))
    session$sendCustomMessage("reveal", session$ns("why"))
  })
  done <- shiny::reactive(shiny::req(task$result()))
  shiny::observeEvent(done(), session$sendCustomMessage("reveal", session$ns("why")))
  rows <- shiny::reactive(done()$values$explanation)
  output$effect <- shiny::renderText({
    if (nrow(rows()) == 0) return(paste(done()$label, "has no path to", screened()$phenotype))
    paste0(
      done()$label, " changes ", screened()$phenotype, " by ", shown_numbers(rows()$effect[[1]]),
      " (", shown_intervals(rows()$effect_low[[1]], rows()$effect_high[[1]]), ")."
    )
  })
  figure <- shiny::reactive(list(
    code = list(quote(plot(explanation))), values = done()$values, height = 460,
    alt = paste("The paths that carry the effect of", done()$label)
  ))
  in_module("paths", app_figure, app, "explanation", figure)
  in_module("carriers", app_table, app, "explanation", shiny::reactive({
    frame <- as.data.frame(rows())[by_importance(rows()), ]
    list(frame = frame, columns = list(
      Node = frame$node, Carries = as.character(frame$carries), `Its change` = frame$change,
      `Effect if held off` = frame$effect_if_off, `Effect if held on` = frame$effect_if_on
    ))
  }))
  function() if (!is.null(task$result())) c(done()$code, quote(print(explanation)), figure()$code)
}
