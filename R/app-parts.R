# What the app's pages are made of: cards, downloads, figures and tables.

card <- function(title, ..., tools = NULL) {
  heading <- element("header", element("h2", title), element("div", class = "tools", tools))
  element("section", class = "card", heading, ...)
}

hint <- function(...) {
  element("p", class = "hint", ...)
}

download_ui <- function(id, label, what = label) {
  ns <- shiny::NS(id)
  list(
    shiny::actionButton(ns("get"), label, class = "download", title = paste("Download", what)),
    element("div", class = "toast", task_ui(ns("task")))
  )
}

# `job` is a function that gives a job whose last call makes the bytes of the file `name`.
app_download <- function(input, output, session, app, name, job) {
  task <- in_module("task", app_task, app$quick, paste("Making", name), 0.3)
  shiny::observeEvent(input$get, task$run({
    wanted <- job()
    last <- length(wanted$code)
    wanted$code[[last]] <- bquote(content <- base64enc::base64encode(.(wanted$code[[last]])))
    wanted
  }))
  shiny::observeEvent(task$result(), {
    session$sendCustomMessage("download", list(name = name, content = task$result()$values$content))
    task$clear()
  })
}

add_download <- function(id, app, name, job) {
  in_module(id, app_download, app, name, job)
}

# `code` is a function that gives the calls behind the page.
add_script <- function(app, name, code) {
  add_download("script", app, paste0(name, ".R"), function() {
    new_app_job(list(quote(bytes)), list(bytes = script_bytes(app$opened(), code())))
  })
}

page_head <- function(ns, words, has_report = FALSE) {
  tools <- when_done(
    ns("task"), if (has_report) download_ui(ns("report"), "Report", "a report to send on"),
    download_ui(ns("script"), "R script", "the R code that gives this page")
  )
  element("div", class = "page-head", element("p", words), element("div", class = "tools", tools))
}

figure_card <- function(id, title, ...) {
  ns <- shiny::NS(id)
  card(
    title, tools = list(
      download_ui(ns("png"), "PNG", paste(title, "as PNG")),
      download_ui(ns("pdf"), "PDF", paste(title, "as PDF"))
    ),
    ..., element("div", class = "figure", task_ui(ns("task")), shiny::uiOutput(
      ns("image"), class = "shiny-report-size results"
    ))
  )
}

pixels_per_inch <- 84

# `figure` is a reactive list of `code`, which ends in a call of plot(); its `values`; a
# description `alt`; and a `height` in pixels. It is drawn only while it is in view.
app_figure <- function(input, output, session, app, name, figure) {
  task <- page_task(app, app$quick, "Drawing")
  client <- function(fact) session$clientData[[paste0("output_", session$ns("image"), "_", fact)]]
  wanted <- shiny::reactiveVal()
  shiny::observeEvent(app$opened(), wanted(NULL), priority = 1)
  shiny::observe(if (isFALSE(client("hidden")) && isTRUE(client("width") > 0)) {
    width <- min(max(round(client("width") / 40) * 40, 440), 1600)
    wanted(c(figure(), list(size = c(width, figure()$height) / pixels_per_inch)))
  })
  job <- function(figure, ...) {
    code <- figure$code
    plot <- code[[length(code)]]
    plot[[1]] <- quote(ggplot2::autoplot)
    code[[length(code)]] <- as.call(list(quote(figure_bytes), plot, figure$size, ...))
    new_app_job(code, figure$values, alt = figure$alt)
  }
  shiny::observeEvent(wanted(), {
    sharpness <- if (isTRUE(session$clientData$pixelratio > 1.5)) 2 else 1.5
    drawing <- job(wanted(), dpi = sharpness * pixels_per_inch)
    last <- length(drawing$code)
    drawing$code[[last]] <- bquote(image <- data_uri(.(drawing$code[[last]]), "image/png"))
    task$run(drawing)
  })
  output$image <- shiny::renderUI({
    drawn <- shiny::req(task$result())
    element("img", src = drawn$values$image, alt = drawn$alt)
  })
  lapply(c("png", "pdf"), function(type) {
    add_download(type, app, paste0(name, ".", type), function() {
      job(shiny::req(wanted()), type, dpi = 300)
    })
  })
}

table_card <- function(id, title, ..., is_long = TRUE) {
  ns <- shiny::NS(id)
  search <- element(
    "input", id = ns("search"), type = "search", class = "form-control", placeholder = "Search",
    `aria-label` = paste("Search", title)
  )
  pager <- element(
    "div", class = "pager-row", shiny::textOutput(ns("extent")),
    shiny::actionButton(ns("back"), "Previous"), shiny::actionButton(ns("forward"), "Next")
  )
  card(
    title, tools = list(if (is_long) search, download_ui(ns("csv"), "CSV", paste(title, "as CSV"))),
    ..., shiny::uiOutput(ns("table")), if (is_long) pager
  )
}

rows_per_page <- 12

# `table` is a reactive list of the `frame` to download and the `columns` to show of it. With an
# `action`, each row has such a button. Gives a reactive of the row whose button was pressed.
app_table <- function(input, output, session, app, name, table, action = NULL) {
  sorting <- shiny::reactiveVal() # the number of a column, negative for descending
  first <- shiny::reactiveVal(1)
  shiny::observeEvent(input$sort, {
    column <- match(input$sort, seq_along(table()$columns))
    sorting(if (!is.na(column)) ifelse(identical(sorting(), column), -column, column))
  })
  rows <- shiny::reactive(listed_rows(table()$columns, input$search, sorting()))
  shiny::observeEvent(rows(), first(1))
  turn <- function(by) if ((first() + by) %in% seq_along(rows())) first(first() + by)
  shiny::observeEvent(input$back, turn(-rows_per_page))
  shiny::observeEvent(input$forward, turn(rows_per_page))
  shown <- shiny::reactive(rows()[intersect(first() + 1:rows_per_page - 1, seq_along(rows()))])
  output$extent <- shiny::renderText({
    if (length(shown()) == 0) return("No rows")
    paste(first(), "to", first() + length(shown()) - 1, "of", counted(length(rows()), "row"))
  })
  output$table <- shiny::renderUI({
    sortable_table(session$ns, name, table()$columns, shown(), sorting(), action)
  })
  add_download("csv", app, paste0(name, ".csv"), function() {
    new_app_job(list(quote(csv_bytes(frame))), table())
  })
  shiny::eventReactive(input$pick, shiny::req(match(input$pick, seq_along(table()$columns[[1]]))))
}

# The rows that have every word of `search`, in order.
listed_rows <- function(columns, search, sorting) {
  rows <- seq_along(columns[[1]])
  words <- utils::head(unlist(strsplit(tolower(as.character(search)), "\\s+")), 10)
  if (length(words) > 0) {
    is_words <- vapply(columns, is.character, NA) & !endsWith(names(columns), "interval")
    texts <- tolower(do.call(paste, unname(lapply(columns[is_words], shown_cells))))
    for (word in words) rows <- rows[grepl(word, texts[rows], fixed = TRUE)]
  }
  if (!isTRUE(abs(c(sorting, NA)[[1]]) <= length(columns))) return(rows)
  keys <- columns[[abs(sorting)]][rows]
  if (is.character(keys)) keys <- tolower(keys)
  rows[order(keys, decreasing = sorting < 0, method = "radix")]
}

sortable_table <- function(ns, name, columns, rows, sorting, action) {
  button <- function(text, input, value, ...) {
    element(
      "button", text, type = "button", id = ns(paste0(input, "-", value)), `data-input` = ns(input),
      `data-value` = value, ...
    )
  }
  heads <- lapply(seq_along(columns), function(i) {
    title <- names(columns)[[i]]
    if (endsWith(title, "interval")) title else button(title, "sort", i, title = "Sort")
  })
  sorts <- lapply(seq_len(length(columns) + 1), function(i) {
    if (i %in% abs(c(sorting, 0))) if (sorting > 0) "ascending" else "descending"
  })
  columns <- lapply(columns, `[`, rows)
  if (!is.null(action)) {
    columns$.action <- Map(function(row, label) {
      button(action, "pick", row, class = "btn btn-default", `aria-label` = paste(action, label))
    }, rows, columns[[1]])
    heads <- c(heads, list(element("span", class = "sr-only", action)))
  }
  html_table(columns, name, heads, sorts)
}
