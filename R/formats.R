# The formats of networks: which there are, and how a file's is told.

# Each has its `extensions`, and one function of a path. That is `source` if the core parses the
# text, and gives a source. Otherwise it is `read`, and gives a model. A .txt file has the first
# format whose pattern `told_by` matches its text, from the first line that is no comment.
network_formats <- function() {
  parsed <- function(language) function(path) renamed_source(file_source(language, path, "path"))
  list(
    bnd = list(
      extensions = c("bnd", "pbnd"), source = function(path) file_source("bnd", path, "bnd"),
      told_by = "^(/[*]|(?i:node)\\s+\\w+\\s*[{/]|[A-Za-z_]\\w*\\h*:(?![^\n]*(,|\t| = )))"
    ),
    sbml = list(extensions = c("sbml", "xml"), read = read_sbml, told_by = "^<"),
    ginsim = list(extensions = c("zginml", "ginml"), read = read_ginsim),
    netflux = list(extensions = c("xlsx", "xls"), read = read_netflux),
    aeon = list(
      extensions = "aeon", source = parsed("aeon"), told_by = "(?m)^\\h*[$]\\h*\\w+\\h*:"
    ),
    booleannet = list(
      extensions = "booleannet", source = parsed("booleannet"), told_by = "[*]\\h*="
    ),
    cellcollective = list(source = cell_collective_source, told_by = "^[^=<>;\n]+=[^=;\n]+(\n|$)"),
    sif = list(extensions = "sif", read = read_sif, told_by = "^[^\n&|]*[^,\\s-]\\h+[-+]?1\\h+\\w"),
    bnet = list(extensions = "bnet", source = parsed("bnet"), told_by = "^[^\n]+(,|<-)")
  )
}

# The name of each file's format by its extension, or NA.
format_by_extension <- function(paths) {
  extensions <- lapply(network_formats(), `[[`, "extensions")
  rep(names(extensions), lengths(extensions))[match(file_extension(paths), unlist(extensions))]
}

format_by_content <- function(path) {
  lines <- sub("(#|//).*", "", read_lines(path))
  text <- trimws(paste(lines, collapse = "\n"), "left")
  matches <- function(format) !is.null(format$told_by) && grepl(format$told_by, text, perl = TRUE)
  names(network_formats())[Position(matches, network_formats())]
}

is_network_file <- function(paths) {
  !is.na(format_by_extension(paths))
}

# An entry of network_formats(). As in MaBoSS, a file with any other extension is a .bnd file.
network_format <- function(path, format = NULL) {
  if (is.null(format)) format <- format_by_extension(path)
  if (is.na(format)) format <- if (file_extension(path) == "txt") format_by_content(path) else "bnd"
  if (is.na(format)) {
    abort("syntax", file = path, c(
      "Can't tell the format of {.file {path}} from its content.",
      "Give {.fn read_model} its {.arg format}, which is one of {.val {names(network_formats())}}."
    ))
  }
  network_formats()[[format]]
}
