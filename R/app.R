#' Explore a model in the browser
#'
#' A page for those who write no R. Knock nodes out or on, move doses and inputs, and watch the
#' time courses change beside the wild type. Other pages draw the wiring, screen mutants and explain
#' the hits, list the attractors, and check the model against a spreadsheet of experiments. In
#' RStudio it is also among the *Addins*.
#'
#' Every table and figure can be downloaded, as can the changed model, a [report][maboss_report]
#' and the R script that the page ran. The app needs the packages shiny, callr, ggplot2 and igraph,
#' and no internet.
#'
#' @section Sharing it:
#' The app listens to this computer alone. For colleagues, give [shiny::runApp()] a `host`, or put
#' `mabossgpu::maboss_app()` in the `app.R` of a Shiny server. It has no log-in of its own.
#'
#' Each open page works in up to two R processes and a temporary folder of its own, which go when it
#' is closed. So long work holds up nobody, and users see nothing of each other's.
#'
#' @section Limits:
#' | What | Limit |
#' |---|---|
#' | An uploaded file | 16 MB |
#' | Nodes | 2,000, with 12 outputs at a time |
#' | Cells in a condition | 1e6 |
#' | Mutants in a screen | 100,000 |
#' | One piece of work | 10 minutes |
#' | Open pages | 16 |
#'
#' @param model The model to start on, or the path of its file; by default an example. Any other
#'   can be opened from the page.
#' @return A Shiny app, which opens when it is printed or given to [shiny::runApp()].
#' @family simulation
#' @export
#' @examplesIf interactive()
#' maboss_app()
#' maboss_app(maboss_example("cellfate"))
maboss_app <- function(model = NULL) {
  for (package in c("shiny", "callr", "ggplot2", "igraph")) check_installed(package, "run the app")
  start <- starting_source(model)
  open_pages <- 0
  server <- function(input, output, session) {
    if (open_pages >= app_limits$pages) return(refuse_page(session))
    open_pages <<- open_pages + 1
    session$onSessionEnded(function() open_pages <<- open_pages - 1)
    app_server(start, input, session)
  }
  limit_uploads <- function() {
    old <- options(shiny.maxRequestSize = app_limits$upload_mb * 2^20)
    shiny::onStop(function() options(old))
  }
  shiny::shinyApp(app_ui(start), server, limit_uploads, options = list(host = "127.0.0.1"))
}

app_limits <- list(
  upload_mb = 16, nodes = 2000, outputs = 12, cells = 1e6, mutants = 1e5, seconds = 600, pages = 16
)

app_pages <- function() {
  list(
    simulate = list(title = "Simulate", ui = simulate_page_ui, server = simulate_page),
    wiring = list(title = "Wiring", ui = wiring_page_ui, server = wiring_page),
    screen = list(title = "Screen mutants", ui = screen_page_ui, server = screen_page),
    attractors = list(title = "Attractors", ui = attractors_page_ui, server = attractors_page),
    experiments = list(title = "Experiments", ui = experiments_page_ui, server = experiments_page)
  )
}

app_ui <- function(start) {
  tabs <- Map(function(page, id) {
    shiny::tabPanel(page$title, page$ui(shiny::NS(id)), value = id)
  }, app_pages(), names(app_pages()))
  shiny::bootstrapPage(
    title = "mabossgpu", lang = "en", shiny::bootstrapLib(), # first, so that ours overrides it
    element("head", element("link", rel = "icon", href = "data:,")),
    htmltools::htmlDependency(
      "mabossgpu", getNamespaceVersion("mabossgpu"), "www", package = "mabossgpu",
      stylesheet = c("page.css", "app.css"), script = "app.js"
    ),
    element(
      "div", class = "app",
      element(
        "aside", `aria-label` = "The model and your changes", element("h1", "mabossgpu"),
        opener_ui(shiny::NS("open"), start), shiny::uiOutput(shiny::NS("changes", "controls"))
      ),
      element("main", do.call(shiny::tabsetPanel, c(unname(tabs), id = "page")))
    )
  )
}

# The modules share `app`, an environment of:
#
#   folder       for this page's files
#   quick, slow  workers: for what follows the hand, and for what is asked for with a button
#   opened       a reactive of the model as it was opened; see opener()
#   changes      a reactive of what the side panel sets; see changes_panel()
#   hold         a function that holds a node off or on
#   page         a reactive of the name of the page in view
app_server <- function(start, input, session) {
  app <- new.env()
  app$folder <- tempfile("page")
  dir.create(app$folder, mode = "0700")
  app$quick <- new_app_worker(app$folder)
  app$slow <- new_app_worker(app$folder, is_polite = TRUE)
  session$onSessionEnded(function() {
    app$quick$close()
    app$slow$close()
    unlink(app$folder, recursive = TRUE)
  })
  app$page <- shiny::reactive(input$page)
  app$opened <- in_module("open", opener, app, start)
  list2env(in_module("changes", changes_panel, app), app)
  for (id in names(app_pages())) in_module(id, app_pages()[[id]]$server, app)
}

# Runs `server(input, output, session, ...)` as a Shiny module.
in_module <- function(id, server, ...) {
  shiny::moduleServer(id, function(input, output, session) server(input, output, session, ...))
}

refuse_page <- function(session) {
  shiny::showModal(shiny::modalDialog(
    paste("The limit is", app_limits$pages, "open pages. Close one, or try again later."),
    title = "The app is full", footer = NULL
  ))
  session$onFlushed(session$close)
}
