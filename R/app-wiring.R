# The app's page of the wiring and the rules.

wiring_page_ui <- function(ns) {
  element(
    "div", class = "page",
    page_head(ns, "Which node acts on which, and by what rule."),
    task_ui(ns("task")),
    when_done(
      ns("task"),
      figure_card(
        ns("figure"), "Wiring",
        element(
          "div", class = "fields", node_picker(ns("node"), "Around the node", multiple = FALSE),
          shiny::selectInput(ns("steps"), "Steps away", 1:3, selectize = FALSE),
          shiny::checkboxInput(ns("is_coloured"), "Colour by activity at the end", TRUE)
        ),
        shiny::uiOutput(ns("rule"))
      ),
      table_card(ns("rules"), "Rules")
    )
  )
}

whole_network <- "(whole network)"

wiring_page <- function(input, output, session, app) {
  task <- page_task(app, app$quick, "Reading the rules")
  follow_changes(app, "wiring", task, function() {
    page_job(app, quote(nodes <- model_nodes(changed)))
  })
  done <- shiny::reactive(shiny::req(task$result()))
  nodes <- shiny::reactive(done()$values$nodes)
  shiny::observeEvent(app$opened(), {
    facts <- app$opened()$values$facts
    first <- if (length(facts$nodes) > 150) facts$outputs[[1]] else whole_network
    choices <- c(whole_network, facts$nodes)
    suppressWarnings(shiny::updateSelectizeInput(session, "node", NULL, choices, first))
  })
  node <- shiny::reactive(intersect(as.character(input$node), nodes()$node))
  figure <- shiny::reactive({
    shiny::req(input$node)
    wiring_figure(done(), node(), as.double(match(input$steps, 1:3, 1)), isTRUE(input$is_coloured))
  })
  in_module("figure", app_figure, app, "wiring", figure)
  output$rule <- shiny::renderUI(rule_ui(session$ns, nodes()[nodes()$node %in% node(), ]))
  shiny::observeEvent(input$off, app$hold(node(), "off"))
  shiny::observeEvent(input$on, app$hold(node(), "on"))
  shiny::observeEvent(input$free, app$hold(node(), "free"))
  rules <- shiny::reactive(list(frame = nodes(), columns = list(
    Node = nodes()$node, Rule = nodes()$logic, `Rate of turning on` = nodes()$rate_up,
    `Rate of turning off` = nodes()$rate_down
  )))
  picked <- in_module("rules", app_table, app, "rules", rules, "Show")
  shiny::observeEvent(picked(), {
    shiny::updateSelectizeInput(session, "node", selected = nodes()$node[[picked()]])
    session$sendCustomMessage("reveal", session$ns("rule"))
  })
  add_script(app, "wiring", function() c(done()$code, quote(print(nodes)), figure()$code))
}

wiring_figure <- function(done, node, steps, is_coloured) {
  collect <- c("final", "internal_nodes")
  run <- bquote(activity <- maboss_run(changed, seed = .(done$changes$seed), collect = .(collect)))
  plot <- as.call(c(
    quote(plot), quote(changed), if (length(node) > 0) list(around = node, steps = steps),
    if (is_coloured) list(colour_by = quote(activity))
  ))
  is_large <- nrow(done$values$nodes) > 60 && (length(node) == 0 || steps > 1)
  list(
    code = c(if (is_coloured) run, plot), values = done$values, height = if (is_large) 760 else 500,
    alt = paste("The wiring of", c(node, "the whole network")[[1]])
  )
}

# `row` is one of model_nodes(), or none.
rule_ui <- function(ns, row) {
  if (nrow(row) == 0) return(NULL)
  rule <- if (!is.na(row$held)) {
    paste("is held", if (row$held) "on." else "off.")
  } else if (!row$can_change) {
    "is an input: it keeps the value that it starts with."
  } else if (is.na(row$logic)) {
    list(
      "turns on at the rate", element("code", row$rate_up), "and off at",
      element("code", row$rate_down)
    )
  } else {
    list("follows the rule", element("code", row$logic))
  }
  buttons <- Map(
    shiny::actionButton, ns(c("off", "on", "free")), c("Knock out", "Switch on", "Let go")
  )
  element(
    "div", class = "rule", element("p", element("strong", row$node), rule),
    element("div", class = "tools", unname(buttons))
  )
}
