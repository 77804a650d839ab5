# The app's first page: the changed model beside the wild type.

simulate_page_ui <- function(ns) {
  element(
    "div", class = "page",
    page_head(ns, shiny::textOutput(ns("summary"), inline = TRUE), has_report = TRUE),
    task_ui(ns("task")),
    when_done(
      ns("task"), figure_card(ns("courses"), "Time courses"),
      figure_card(ns("fates"), "Fates", hint("The outputs that a cell ends with; <nil> is none.")),
      table_card(ns("end"), "Outputs at the end", is_long = FALSE), shiny::uiOutput(ns("notes"))
    )
  )
}

simulate_code <- function(changes) {
  label <- changes_label(changes)
  how <- list(seed = changes$seed, collect = c("nodes", "final"), method = "gillespie")
  if (is.null(label)) {
    return(c(
      assignment("result", "maboss_run", quote(model), how),
      bquote(scores <- phenotype_scores(result, .(changes$outputs), "prob"))
    ))
  }
  held <- lapply(Filter(length, changes[c("off", "on")]), function(nodes) c("", toString(nodes)))
  doses <- lapply(changes$doses, function(dose) c(NA, dose))
  names(doses) <- sprintf("%s.dose", names(doses))
  columns <- c(list(condition = c(wild_type_label, label)), held, doses, check.names = FALSE)
  c(
    assignment("conditions", "data.frame", columns),
    assignment("result", "maboss_screen", quote(model), quote(conditions), how),
    bquote(scores <- phenotype_scores(result, .(changes$outputs)))
  )
}

simulate_page <- function(input, output, session, app) {
  task <- page_task(app, app$quick, "Simulating")
  follow_changes(app, "simulate", task, function() page_job(app, simulate_code(app$changes())))
  done <- shiny::reactive(shiny::req(task$result()))
  label <- shiny::reactive(changes_label(done()$changes))
  output$summary <- shiny::renderText({
    if (!is.null(label())) return(paste(label(), "beside the wild type."))
    "The wild type. Choose a node to knock out, on the left, to see what it changes."
  })
  output$notes <- shiny::renderUI({
    html_notes(c(done()$notes, in_app_words(result_cautions(done()$values$result))))
  })
  courses <- shiny::reactive(list(
    code = list(bquote(plot(result, "nodes", top = Inf, overlay = .(!is.null(label()))))),
    values = done()$values, height = if (length(done()$changes$outputs) > 6) 460 else 290,
    alt = paste("Time courses of", c(label(), "the wild type")[[1]])
  ))
  fates <- shiny::reactive(list(
    code = list(bquote(plot(result, .(if (is.null(label())) "final_states" else "stacked")))),
    values = done()$values, height = 210, alt = "The share of cells in each state at the end"
  ))
  in_module("courses", app_figure, app, "time_courses", courses)
  in_module("fates", app_figure, app, "fates", fates)
  in_module("end", app_table, app, "outputs", shiny::reactive(end_table(done()$values$scores)))
  add_script(app, "simulation", function() {
    c(done()$code, quote(print(scores)), courses()$code, fates()$code)
  })
  add_download("report", app, "simulation.html", function() {
    phenotypes <- done()$changes$outputs
    new_app_job(list(bquote(report_bytes(result, .(phenotypes)))), done()$values)
  })
}

end_table <- function(scores) {
  is_wild <- if (is.null(scores[["condition"]])) TRUE else scores$condition == wild_type_label
  wild <- scores[is_wild, ]
  columns <- list(Output = wild$phenotype, `Wild type` = wild$prob)
  own <- if (all(is_wild)) wild else scores[!is_wild, ]
  if (!all(is_wild)) columns[c("Changed", "Difference")] <- own[c("prob", "estimate")]
  columns[["95% interval"]] <- shown_intervals(own$conf_low, own$conf_high)
  list(frame = scores, columns = columns)
}

# A result's notes, with the names that the side panel has for things.
in_app_words <- function(notes) {
  gsub("max_time", "Time", gsub("trajectories", "cells", notes, fixed = TRUE), fixed = TRUE)
}
