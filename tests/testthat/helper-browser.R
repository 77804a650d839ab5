# The app in a process of its own, and headless Chromium to use it, through the WebDriver protocol.

skip_without_browser <- function() {
  skip_on_cran()
  for (package in c("shiny", "callr", "ggplot2", "igraph", "curl", "jsonlite", "xml2")) {
    skip_if_not_installed(package)
  }
  skip_if(!all(nzchar(Sys.which(c("chromium", "chromedriver")))), "needs chromium and chromedriver")
}

# Gives the value of `code` once it is neither NULL, FALSE, empty nor an error.
eventually <- function(code, seconds = 90) {
  code <- substitute(code)
  envir <- parent.frame()
  began <- Sys.time()
  repeat {
    value <- tryCatch(eval(code, envir), error = identity)
    if (length(value) > 0 && !isFALSE(value) && !inherits(value, "error")) return(value)
    if (seconds_since(began) > seconds) stop("Never true: ", deparse1(code), "\n", format(value))
    Sys.sleep(0.1)
  }
}

# Gives the address of a program on this machine, from the `pattern` of the port in its `log`.
logged_address <- function(log, pattern) {
  line <- eventually(grep(pattern, readLines(log, warn = FALSE), value = TRUE))
  paste0("http://127.0.0.1:", regmatches(line, regexec(pattern, line))[[1]][[2]])
}

# Gives its `address`, its `process` and its `log`.
local_app <- function(model = NULL, envir = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = envir)
  log <- file.path(folder, "log")
  process <- callr::r_bg(
    function(model) shiny::runApp(mabossgpu::maboss_app(model)), list(model),
    stdout = log, stderr = "2>&1", env = c(TMPDIR = folder, MC_CORES = "1")
  )
  withr::defer(process$kill_tree(), envir)
  address <- logged_address(log, "Listening on http://127.0.0.1:(\\d+)")
  list(address = address, process = process, log = log, folder = folder)
}

app_workers <- function(app) {
  children <- ps::ps_children(app$process$as_ps_handle())
  Filter(function(child) ps::ps_name(child) == "R" && ps::ps_status(child) != "zombie", children)
}

# Gives `ask(path, body)`, which sends a command, and the folder of `downloads`.
local_browser <- function(envir = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = envir)
  log <- file.path(folder, "log")
  driver <- processx::process$new(
    "chromedriver", "--port=0", stdout = log, stderr = "2>&1", env = c("current", TMPDIR = folder)
  )
  withr::defer(driver$kill_tree(), envir)
  address <- paste0(logged_address(log, "successfully on port (\\d+)"), "/session")
  ask <- function(path, body = NULL, method = if (is.null(body)) "GET" else "POST") {
    handle <- curl::new_handle(customrequest = method, noproxy = "*", timeout = 120)
    if (identical(body, list())) names(body) <- character()
    if (!is.null(body)) {
      curl::handle_setopt(handle, postfields = jsonlite::toJSON(body, auto_unbox = TRUE))
    }
    reply <- curl::curl_fetch_memory(paste0(address, path), handle)
    value <- jsonlite::fromJSON(as_utf8(rawToChar(reply$content)))$value
    if (reply$status_code != 200) stop(value$message, call. = FALSE)
    value
  }
  downloads <- file.path(folder, "downloads")
  dir.create(downloads)
  flags <- c(
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--window-size=1366,900", "--force-prefers-reduced-motion",
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  started <- ask("", list(capabilities = list(alwaysMatch = list(
    `goog:loggingPrefs` = list(browser = "SEVERE"),
    `goog:chromeOptions` = list(
      binary = Sys.which("chromium")[[1]], args = flags,
      prefs = list(download.default_directory = downloads)
    )
  ))))
  address <- paste0(address, "/", started$sessionId)
  list(ask = ask, downloads = downloads)
}

run_script <- function(browser, script, ...) {
  browser$ask("/execute/sync", list(script = script, args = list(...)))
}

# The start of a script: `shown` has the elements in view at the XPath that is its first argument.
in_view <- "
  const found = document.evaluate(arguments[0], document, null, 7);
  const shown = Array.from({length: found.snapshotLength}, (_, i) => found.snapshotItem(i))
    .filter((one) => one.checkVisibility({visibilityProperty: true}));"

texts_in_view <- function(browser, path) {
  unlist(run_script(browser, paste(in_view, "return shown.map((one) => one.innerText)"), path))
}

# Sends a command to the first element in view at `path`, once there is one.
act_on <- function(browser, path, command, body = list()) {
  eventually({
    id <- run_script(browser, paste(in_view, "return shown[0]"), path)[[1]]
    if (!is.null(id)) is.null(browser$ask(paste0("/element/", id, "/", command), body))
  })
}

press <- function(browser, text, within = "") {
  match <- sprintf("[normalize-space() = '%1$s' or @aria-label = '%1$s' or @title = '%1$s']", text)
  act_on(browser, paste0(within, "//*[self::button or self::a]", match), "click")
}

# Types in the control that has this label.
type_in <- function(browser, label, ...) {
  path <- sprintf(paste(
    "//*[@id = //label[normalize-space() = '%1$s']/@for or @aria-label = '%1$s']",
    "| //label[normalize-space() = '%1$s']/input"
  ), label)
  act_on(browser, path, "value", list(text = paste0(...)))
}

keyboard <- list(
  backspace = "\ue003", tab = "\ue004", enter = "\ue007", page_up = "\ue00e", end = "\ue010",
  home = "\ue011", all = "\ue009a\ue000"
)

# The last of `...` is the node.
choose_node <- function(browser, label, ...) {
  type_in(browser, label, ...)
  option <- "//div[contains(@class, 'option')][contains(@class, 'active')][@data-value = '%s']"
  eventually(texts_in_view(browser, sprintf(option, ...elt(...length()))))
  type_in(browser, label, keyboard$enter)
}

# The table in view with this label, as a data frame of text.
table_in_view <- function(browser, label) {
  path <- sprintf("//table[@aria-label = '%s']", label)
  html <- run_script(browser, paste(in_view, "return shown[0].outerHTML"), path)
  table_on(xml2::read_html(html), label)
}

has_figure <- function(browser, alt) {
  script <- paste(in_view, "return shown.some((image) => image.naturalWidth > 400)")
  run_script(browser, script, sprintf("//img[contains(@alt, '%s')]", alt))
}

# Presses a button, and gives the path of the file `name` that it downloads.
download <- function(browser, button, name) {
  path <- file.path(browser$downloads, name)
  unlink(path)
  press(browser, button)
  eventually(isTRUE(file.size(path) > 0))
  path
}
