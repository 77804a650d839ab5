# A piece of work on a page: its progress, its Cancel button, its error and its result.

task_ui <- function(id) {
  shiny::uiOutput(shiny::NS(id, "status"), class = "status", `aria-live` = "polite")
}

# Shows `...` once the task has a result.
when_done <- function(id, ...) {
  shiny::conditionalPanel("output.is_done", ns = shiny::NS(id), class = "results", ...)
}

# Gives `run(job)`, which also shows any error in making the job; `clear()`; and the reactive
# `result()`, which is the last job that went well, with the values that it made and its `notes`.
# A job may have `advice` to show with an error. Progress shows after `patience` seconds.
app_task <- function(input, output, session, worker, doing, patience = 1) {
  id <- session$ns("job")
  status <- shiny::reactiveVal(list(kind = "idle", text = ""))
  progress <- shiny::reactiveVal()
  result <- shiny::reactiveVal()
  last <- NULL
  unschedule <- function() NULL
  halt <- function(kind, text = NULL) {
    worker$cancel(id)
    unschedule()
    # Carets under a faulty line would miss it in text that wraps.
    status(list(kind = kind, text = paste(sub("\n *\\^+$", "", text), collapse = "\n")))
  }
  submit <- function(job) {
    last <<- job
    halt("idle")
    progress(NULL)
    # What is over in a moment shows nothing, so that the page does not flicker.
    unschedule <<- later::later(function() status(list(kind = "working")), patience)
    on_progress <- function(seconds, share) progress(list(seconds = seconds, share = share))
    worker$submit(id, job, on_progress, function(outcome) {
      if (!is.null(outcome$error)) return(halt("failed", c(outcome$error, job$advice)))
      halt("idle")
      job$values[names(outcome$values)] <- outcome$values
      result(c(job, list(notes = outcome$notes, ended = Sys.time())))
    })
  }
  shiny::observeEvent(input$cancel, if (status()$kind == "working") halt("cancelled"))
  shiny::observeEvent(input$close, halt("idle"))
  shiny::observeEvent(input$again, submit(last))
  output$status <- shiny::renderUI(status_ui(session$ns, status()))
  output$progress <- shiny::renderUI(progress_ui(doing, progress()))
  output$is_done <- shiny::reactive(!is.null(result()))
  shiny::outputOptions(output, "is_done", suspendWhenHidden = FALSE)
  list(
    run = function(job) {
      tryCatch(submit(job), mabossgpu_error = function(e) halt("failed", conditionMessage(e)))
    },
    clear = function() {
      halt("idle")
      result(NULL)
    },
    result = result
  )
}

status_ui <- function(ns, status) {
  switch(status$kind,
    working = element(
      "div", class = "working", shiny::uiOutput(ns("progress"), `aria-live` = "off"),
      shiny::actionButton(ns("cancel"), "Cancel")
    ),
    cancelled = element(
      "div", class = "cancelled", "Cancelled.", shiny::actionButton(ns("again"), "Try again")
    ),
    failed = element(
      "div", class = "problem",
      element("p", role = "alert", as_utf8(status$text)), shiny::actionButton(ns("close"), "Close")
    )
  )
}

progress_ui <- function(doing, progress) {
  share <- if (isTRUE(progress$share >= 0)) progress$share
  words <- c(doing, if (!is.null(share)) percent(share), sprintf("%d s", progress$seconds))
  element("label", element("progress", value = share), paste(words, collapse = " \u00b7 "))
}

# The task of a page. Its result goes when another model is opened.
page_task <- function(app, worker, doing, id = "task") {
  task <- in_module(id, app_task, worker, doing, if (identical(worker, app$slow)) 0 else 1)
  shiny::observeEvent(app$opened(), task$clear(), priority = 1)
  task
}

# Runs the job that the function `job` gives whenever that changes, while `page` is in view.
follow_changes <- function(app, page, task, job) {
  wanted <- shiny::reactiveVal()
  shiny::observe(if (identical(app$page(), page)) {
    wanted(list(app$opened()$serial, tryCatch(job(), mabossgpu_error = identity)))
  })
  shiny::observeEvent(wanted(), {
    job <- wanted()[[2]]
    task$run(if (inherits(job, "error")) stop(job) else job)
  })
}

# A job on the model with the side panel's changes: `code` may use `model` and `changed`.
page_job <- function(app, code, ...) {
  changes <- app$changes()
  new_app_job(c(changes$code, code), app$opened()$values["model"], changes = changes, ...)
}

# The notes of a task's result, after one that says if the side panel has changed since, in
# any of the `fields` of the changes.
page_notes <- function(app, task, fields = c("code", "seed")) {
  shiny::renderUI({
    result <- shiny::req(task$result())
    now <- tryCatch(app$changes(), error = function(error) NULL)
    html_notes(c(
      if (!identical(now[fields], result$changes[fields])) {
        "The side panel has changed since this was computed. Press the button above to renew it."
      },
      result$notes
    ))
  })
}
