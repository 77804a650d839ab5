# The app's side panel: the changes to the model and the settings, which all pages share.

# Gives the reactive `changes`, and `hold(node, state)`. The changes are a list of `off`, `on`,
# `doses`, `inputs`, `outputs`, `settings` and `seed`, with the `code` that makes them.
changes_panel <- function(input, output, session, app) {
  # Each model gets new controls, so that nothing of the last one is ever applied to it.
  id_of <- function(name) paste0(name, "_", app$opened()$serial)
  field <- function(name) input[[id_of(name)]]
  facts <- shiny::reactive(app$opened()$values$facts)
  output$controls <- shiny::renderUI({
    changes_ui(function(name) session$ns(id_of(name)), session$ns, app$opened()$source, facts())
  })
  output$doses <- shiny::renderUI({
    drugs <- intersect(field("drugs"), facts()$nodes)
    doses <- shares_from(shiny::isolate(field("doses")), drugs)[drugs]
    sliders(session$ns(id_of("doses")), structure(replace(doses, is.na(doses), 0.5), names = drugs))
  })
  changes <- shiny::reactive({
    shiny::req(length(field("inputs")) > 0) # the controls are on the page
    read_changes(field, facts())
  })
  set_nodes <- function(name, nodes) {
    shiny::updateSelectizeInput(session, id_of(name), selected = as.character(nodes))
  }
  shiny::observeEvent(input$reset, for (name in c("off", "on", "drugs")) set_nodes(name, NULL))
  lapply(c("bnd", "cfg"), function(extension) {
    add_download(extension, app, paste0("changed.", extension), function() {
      page_job(app, bquote(model_file_bytes(changed, .(extension))))
    })
  })
  add_download("rds", app, "model.rds", function() {
    new_app_job(list(quote(rds_bytes(model))), app$opened()$values)
  })
  hold <- function(node, state) {
    for (name in c("off", "on")) set_nodes(name, c(setdiff(field(name), node), node[name == state]))
  }
  list(changes = changes, hold = hold)
}

changes_ui <- function(id_of, ns, source, facts) {
  pick <- function(name, label, selected = NULL) {
    node_picker(id_of(name), label, facts$nodes, selected, placeholder = "Choose nodes")
  }
  size <- c(counted(length(facts$nodes), "node"), counted(facts$edge_count, "edge"))
  list(
    element(
      "section",
      element("header", element("h2", "Changes"), shiny::actionButton(ns("reset"), "Clear")),
      pick("off", "Knock out", source$off), pick("on", "Switch on", source$on),
      pick("drugs", "Inhibit in a share of the cells"), shiny::uiOutput(ns("doses")),
      if (length(facts$edited) > 0) hint("Already held or dosed:", some_names(facts$edited))
    ),
    element(
      "section", hidden = if (length(facts$inputs) == 0) NA, element("h2", "Inputs"),
      hint("The share of cells that get each, in the wild type too."),
      sliders(id_of("inputs"), facts$inputs)
    ),
    element(
      "section", element("h2", "Simulation"), pick("outputs", "Outputs to watch", facts$outputs),
      element(
        "div", class = "fields",
        shiny::numericInput(id_of("time"), "Time", facts$max_time, min = 0, step = "any"),
        shiny::numericInput(id_of("cells"), "Cells", 5000, 0, app_limits$cells, step = 1000),
        shiny::numericInput(id_of("seed"), "Seed", 1, step = 1)
      )
    ),
    element(
      "section", element("h2", "The changed model"), hint(toString(size)),
      download_ui(ns("bnd"), ".bnd", "the changed network"),
      download_ui(ns("cfg"), ".cfg", "the changed configuration"),
      if (!is.null(source$model)) download_ui(ns("rds"), "model.rds", "the model for the R scripts")
    )
  )
}

# A list that is searched by typing; `...` are options of selectize.js.
node_picker <- function(id, label, nodes = NULL, selected = NULL, multiple = TRUE, ...) {
  options <- list(..., onInitialize = I("labelPicker"), closeAfterSelect = TRUE)
  if (multiple) options$plugins <- list("remove_button")
  # Shiny advises against so many choices; the limit on nodes keeps the list quick.
  suppressWarnings(shiny::selectizeInput(
    id, label, as.list(union(selected, nodes)), selected, multiple, options = options
  ))
}

# One input for a group of sliders; see app.js. Its value has the `nodes` and their `percents`.
sliders <- function(id, shares) {
  rows <- Map(function(node, percent) {
    element(
      "label", element("span", node, title = node),
      element(
        "input", type = "range", name = node, min = 0, max = 100, step = 1, value = percent,
        `aria-label` = node
      ),
      element("output", paste0(percent, "%"))
    )
  }, names(shares), round(100 * shares))
  element("div", id = id, class = "sliders", unname(rows))
}

# The shares that the value of some sliders gives to `nodes`.
shares_from <- function(value, nodes) {
  shares <- structure(as.double(unlist(value$percents)) / 100, names = unlist(value$nodes))
  as_typed(shares[names(shares) %in% nodes])
}

typed_number <- function(value, label, min, max, whole = FALSE) {
  if (is_unset(value)) abort("argument", "Give a number for {.arg {label}}.")
  as_typed(check_number(value, min, max, whole, label))
}

read_changes <- function(field, facts) {
  nodes_in <- function(name) intersect(as.character(field(name)), facts$nodes)
  changes <- Map(nodes_in, c("off", "on", "outputs"))
  both <- intersect(changes$off, changes$on)
  if (length(both) > 0) abort("node", "{.val {both}} can't be both knocked out and switched on.")
  if (!length(changes$outputs) %in% seq_len(app_limits$outputs)) {
    abort("argument", "Choose from 1 to {app_limits$outputs} outputs to watch.")
  }
  changes$doses <- shares_from(field("doses"), nodes_in("drugs"))
  inputs <- shares_from(field("inputs"), names(facts$inputs))
  # A slider that was not moved leaves its input as it is, to the last digit.
  changes$inputs <- inputs[round(100 * inputs) != round(100 * facts$inputs[names(inputs)])]
  time <- typed_number(field("time"), "Time", 1e-9, 1e9)
  changes$settings <- c(
    max_time = time, time_tick = if (!facts$is_discrete) as_typed(time / 100),
    sample_count = typed_number(field("cells"), "Cells", 2, app_limits$cells, TRUE)
  )
  changes$seed <- typed_number(field("seed"), "Seed", -1e9, 1e9, TRUE)
  c(changes, list(code = changes_code(changes)))
}
