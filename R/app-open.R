# Opening a model in the app: an example, the one it was given, or uploaded files.
#
# A source has a `title`, and the `code` that makes `model` in a script. It may have the `paths` of
# files that the code reads, the `model` itself, and nodes to hold `off` and `on` at first.

app_examples <- list(
  invasion = list(title = "Invasion (Cohen 2015)", off = "p53", on = "NICD"),
  cellfate = list(title = "Cell fate (Calzone 2010)", off = "CASP8"),
  cellcycle = list(title = "Cell cycle (Faure 2006)", off = "CycE"),
  p53_mdm2 = list(title = "p53 (Abou-Jaoude 2009)")
)

example_source <- function(name) {
  c(app_examples[[name]], list(choice = name, code = bquote(model <- maboss_example(.(name)))))
}

files_source <- function(network, cfg) {
  cfg <- as.character(cfg) # none, and not whichever lies beside the network
  list(
    choice = "own", title = basename(network), paths = c(network, cfg),
    code = assignment("model", "read_model", basename(network), list(cfg = basename(cfg)))
  )
}

lacks_cfg <- function(source) {
  identical(file_extension(source$paths), "bnd")
}

starting_source <- function(model) {
  if (is.null(model)) return(example_source("invasion"))
  path <- model
  model <- suppressMessages(load_model(model))
  check_app_size(model)
  if (is.character(path)) {
    path <- file.path(normalizePath(dirname(path)), basename(path))
    return(files_source(path, suppressMessages(cfg_paths(path))))
  }
  list(
    choice = "own", title = model_title(model), model = model,
    code = quote(model <- readRDS("model.rds"))
  )
}

check_app_size <- function(model) {
  if (length(model$nodes) > app_limits$nodes) {
    abort("limit", "The model has {length(model$nodes)} nodes; the app takes {app_limits$nodes}.")
  }
}

opener_ui <- function(ns, start) {
  choices <- structure(names(app_examples), names = vapply(app_examples, `[[`, "", "title"))
  element(
    "section",
    shiny::selectInput(ns("choice"), "Model", choices, start$choice, selectize = FALSE),
    upload_input(ns("files"), "Open your own model", multiple = TRUE),
    hint("A .bnd with its .cfg, or .bnet, SBML, GINsim, SIF and more; up to 16 MB."),
    task_ui(ns("task")), shiny::uiOutput(ns("notes"))
  )
}

# Shiny's own hides the control itself, which the keyboard then can't show.
upload_input <- function(id, label, multiple = FALSE) {
  element(
    "div", class = "form-group shiny-input-container upload",
    element(
      "label", class = "btn btn-default", label,
      element("input", id = id, name = id, type = "file", multiple = if (multiple) NA)
    ),
    element(
      "div", id = paste0(id, "_progress"), class = "progress active shiny-file-input-progress",
      role = "status", element("div", class = "progress-bar")
    )
  )
}

# Copies uploads to a new folder, under the names that the user knows them by.
keep_files <- function(app, from, names = basename(from)) {
  names <- gsub("[[:cntrl:]/\\\\:*?\"<>|]|^[~.]|[. ]$", "_", names)
  paths <- file.path(tempfile("files", app$folder), names)
  dir.create(dirname(paths[[1]]))
  if (!all(suppressWarnings(file.copy(from, paths)))) {
    abort("file", "Can't keep {.file {names}}. Give each file a short name of its own.")
  }
  paths
}

# A .cfg file that comes alone is for the `network` that came last.
uploaded_source <- function(app, files, network) {
  is_cfg <- file_extension(files$name) == "cfg"
  if (sum(!is_cfg) > 1) {
    abort("file", "Choose one network and any .cfg files, not {.file {files$name[!is_cfg]}}.")
  }
  if (all(is_cfg) && is.null(network)) {
    abort("file", "A .cfg file has only settings. Choose it together with its .bnd file.")
  }
  if (!all(is_cfg)) network <- NULL
  names <- c(files$name, basename(as.character(network)))
  paths <- keep_files(app, c(files$datapath, network), names)
  is_cfg <- file_extension(paths) == "cfg"
  files_source(paths[!is_cfg], paths[is_cfg])
}

# Gives a reactive of the `source`, the `values` `model` and `facts`, and a `serial` number. A
# model that can't be opened leaves the last one in place.
opener <- function(input, output, session, app, start) {
  task <- in_module("task", app_task, app$quick, "Opening", 0.3)
  serial <- 0
  network <- start$paths[1]
  own <- NULL
  open <- function(source) {
    code <- c(if (is.null(source$model)) source$code, quote(facts <- app_facts(model)))
    new_app_job(
      code, list(model = source$model), source = source, serial = serial <<- serial + 1,
      folder = if (!is.null(source$paths)) dirname(source$paths[[1]]),
      advice = if (lacks_cfg(source)) "If the model has a .cfg file, open that now."
    )
  }
  task$run(open(start))
  shiny::observeEvent(input$files, task$run({
    source <- uploaded_source(app, input$files, network)
    network <<- source$paths[[1]]
    open(source)
  }))
  shiny::observeEvent(input$choice, ignoreInit = TRUE, {
    choice <- match(input$choice, names(app_examples))
    source <- if (is.na(choice)) own else example_source(names(app_examples)[[choice]])
    if (!is.null(source) && !identical(source, task$result()$source)) task$run(open(source))
  })
  shiny::observeEvent(task$result(), if (task$result()$source$choice == "own") {
    own <<- task$result()$source
    titles <- c(own$title, vapply(app_examples, `[[`, "", "title"))
    choices <- structure(c("own", names(app_examples)), names = titles)
    shiny::updateSelectInput(session, "choice", choices = choices, selected = "own")
  })
  output$notes <- shiny::renderUI({
    is_bare <- lacks_cfg(task$result()$source)
    html_notes(c(
      if (is_bare) "With no .cfg file, all nodes start at random. If you have one, open it now.",
      task$result()$notes
    ))
  })
  shiny::reactive(shiny::req(task$result()))
}

# What the side panel needs to know of a model, and where its controls start.
app_facts <- function(model) {
  check_app_size(model)
  nodes <- model_nodes(model)
  edges <- model_edges(model)
  is_input <- !nodes$can_change & is.na(nodes$held)
  outputs <- nodes$node[nodes$output]
  if (!length(outputs) %in% 1:8) { # then those that nothing reads are likeliest to be phenotypes
    components <- nodes$node
    components[match(model$original_names$node, nodes$node)] <- model$original_names$name
    component <- function(names) components[match(names, nodes$node)]
    outward <- edges[which(component(edges$from) != component(edges$to)), ]
    is_read <- components %in% component(outward$from)
    ranked <- order(!nodes$output, is_input, is_read)
    ends <- sum(!is_read & !is_input)
    outputs <- nodes$node[sort(utils::head(ranked, if (ends > 1) min(ends, 6) else 4))]
  }
  config <- model_config(model)
  says_time <- function(source) length(grepRaw("max_time", source$bytes, fixed = TRUE)) > 0
  has_time <- "max_time" %in% names(model$edits$config) || any(vapply(model$sources, says_time, NA))
  list(
    nodes = nodes$node[order(tolower(nodes$node))], edge_count = nrow(edges), outputs = outputs,
    inputs = structure(nodes$initial, names = nodes$node)[is_input],
    edited = nodes$node[!is.na(nodes$held) | nodes$dose > 0], is_discrete = config$discrete_time,
    max_time = if (has_time) config$max_time else 30
  )
}
