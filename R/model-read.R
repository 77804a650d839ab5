#' Read a model of any format
#'
#' Reads a model from a file, whose extension tells its format. A `.txt` file is told by its
#' content, and a file with any other extension is taken for a `.bnd` file. [maboss_run()],
#' [maboss_ensemble()] and the command line take the same files.
#'
#' | `format` | Extensions | Details |
#' |---|---|---|
#' | `"bnd"` | `.bnd` | [read_maboss()] |
#' | `"bnet"` | `.bnet` | [read_bnet()] |
#' | `"sbml"` | `.sbml`, `.xml` | [read_sbml()] |
#' | `"ginsim"` | `.zginml`, `.ginml` | [read_ginsim()] |
#' | `"netflux"` | `.xlsx`, `.xls` | [read_netflux()] |
#' | `"sif"` | `.sif` | below |
#' | `"aeon"` | `.aeon` | below |
#' | `"booleannet"` | `.booleannet` | below |
#' | `"cellcollective"` | | below |
#'
#' In the last four, every rate is 1, and a node with no rule is an input that keeps its initial
#' value. A name that MaBoSS would refuse is changed, and [model_nodes()] shows the `original_name`.
#' A mistake, or something that can't be translated, gives an error with its name, file and line.
#'
#' @section SIF:
#' CellNOpt's lines are `source sign target`, with the sign `1` or `-1`, and any further targets. A
#' node is on if any edge into it holds, so `A 1 C` and `B -1 C` mean `A | !B`. A node such as
#' `and1` is a gate that needs all its edges. For "some activator and no inhibitor", give
#' [as_maboss()] a data frame of the edges.
#'
#' @section AEON:
#' `$B: rule` gives a rule, and `A -> B` a regulation, whose sign is not checked. What AEON leaves
#' open is refused: a parameter, an uninterpreted function, or a node with regulators but no rule.
#'
#' @section BooleanNet:
#' `A *= B and not C` gives a rule. `A = B = True`, `False` or `Random` gives an initial state; as
#' in BooleanNet, the nodes of one line share one draw. Rules of different ranks, `Random` in a rule
#' and the triples of the piecewise linear mode are refused.
#'
#' @section Cell Collective:
#' Give the path of `expressions.ALL.txt`, whose lines are `A = B AND NOT C`. The inputs in
#' `external_components.ALL.txt` are read too, if that lies beside it.
#'
#' @param path The path of the file.
#' @param cfg The paths of any number of MaBoSS configuration files. By default a `.bnd` file takes
#'   the `.cfg` file of its own name, if there is one; `character()` reads none.
#' @param format The format, from the table below, if the file's name does not tell it.
#' @inherit read_maboss return
#' @family models
#' @export
#' @examples
#' path <- tempfile(fileext = ".txt")
#' writeLines(c("Signal = True", "Kinase *= Signal and not Brake", "Brake *= Kinase"), path)
#' read_model(path)
read_model <- function(path, cfg = NULL, format = NULL) {
  check_file(path)
  if (!is.null(format)) check_choice(format, names(network_formats()))
  read_network(path, cfg_sources(cfg_paths(path, cfg)), format = format)
}

#' Read a MaBoSS model
#'
#' `read_maboss()` reads a network (`.bnd`) and its configuration (`.cfg`) from files.
#' `maboss_model()` takes the same languages as text. A file of another format is read as by
#' [read_model()]. Both take PopMaBoSS's populations (`.pbnd`) too, which are for [popmaboss_run()].
#'
#' A model is a plain R value: it can be saved with [saveRDS()] and sent to other processes, and it
#' no longer needs its files. A mistake in a file gives an error of class `mabossgpu_error` that
#' shows the file, the line and the cause.
#'
#' To MaBoSS, `A.istate = 0.3;` means that `A` always starts on. That is rarely meant, so it is an
#' error here: write `[A].istate = 0.7 [0], 0.3 [1];` or `A.istate = 1;`. So is a rule that
#' MaBoSS would ignore, being misspelt (`rate_upp`) or in quotes. One in another letter case
#' (`RATE_DOWN`) occurs in published models, so it is ignored as in MaBoSS, with a warning.
#'
#' A network can have 50,000 nodes, a file 256 MB, and an expression 10,000 levels of nesting.
#'
#' @param bnd For `read_maboss()`, the path of the network file. For `maboss_model()`, its text, as
#'   one string or as lines.
#' @param cfg For `read_maboss()`, the paths of any number of configuration files, which are read
#'   in order. By default a `.bnd` file takes the `.cfg` file of its own name, if there is one, and
#'   a message says so; `character()` reads none. For `maboss_model()`, the text of one.
#' @param vars Named numbers that replace every assignment to these variables, like MaBoSS's `-v`.
#' @return A model, of class `mabossgpu_model`.
#' @family models
#' @export
#' @examples
#' model <- maboss_model(
#'   bnd = c(
#'     "node Signal {}",
#'     "node Kinase { logic = Signal; rate_up = @logic ? $k : 0; }"
#'   ),
#'   cfg = "$k = 2; Signal.istate = 1; Kinase.istate = 0; max_time = 5;"
#' )
#' model
#'
#' bnd <- tempfile(fileext = ".bnd")
#' writeLines("node A { rate_up = $k; rate_down = 1; }", bnd)
#' read_maboss(bnd, vars = c(k = 0.5))
read_maboss <- function(bnd, cfg = NULL, vars = NULL) {
  model <- read_network(check_file(bnd), cfg_sources(cfg_paths(bnd, cfg)), vars)
  check_vars_in_files(model)
}

# A name in `vars` that no file mentions is a slip, which would leave the intended value unchanged.
check_vars_in_files <- function(model) {
  if (is.null(model$edits$variables)) return(model)
  variables <- model_variables(model)
  idle <- variables$variable[variables$locked & !variables$used]
  unlocked <- edit_numbers(model, "variables", structure(rep(NA_real_, length(idle)), names = idle))
  hint <- function(name) "To define a new one, use {.code set_variables(.add = TRUE)}."
  check_known(idle, model_facts(unlocked)$variables$variable, "variable", hint)
  model
}

#' @rdname read_maboss
#' @export
maboss_model <- function(bnd, cfg = NULL) {
  network <- new_source("bnd", "<bnd>", check_strings(bnd))
  if (length(bnd) == 1 && file_extension(bnd) %in% c("bnd", "pbnd", "bnet") && file.exists(bnd)) {
    abort("argument", "{.arg bnd} must be a network's text. To read a file, use {.fn read_maboss}.")
  }
  new_model(list(network, new_source("cfg", "<cfg>", check_strings(cfg), is_strict = TRUE)))
}

# The model that a simulation is given.
as_model <- function(model, cfg = NULL) {
  warn_unused_edits(load_model(model, cfg))
}

# A model from a model or from a path of any format, with the files `cfg` read on top. The ranges
# of the settings are left for the run to check.
load_model <- function(model, cfg = NULL) {
  if (is.character(model)) {
    if (length(model) == 1 && !file.exists(model) && model %in% maboss_example()) {
      abort("file", 'For the bundled model, use {.code maboss_example("{model}")}.', path = model)
    }
    check_file(model)
    return(read_network(model, cfg_sources(cfg_paths(model, cfg)), check_settings = FALSE))
  }
  add_sources(check_model(model), cfg_sources(cfg), check_settings = FALSE)
}

# `cfg` or, as in pyMaBoSS, the .cfg file that is named like the .bnd file at `path`, if any.
cfg_paths <- function(path, cfg = NULL) {
  if (!is.null(cfg) || !file_extension(path) %in% c("bnd", "pbnd")) return(cfg)
  paths <- paste0(tools::file_path_sans_ext(path), c(".cfg", ".CFG"))
  cfg <- utils::head(paths[utils::file_test("-f", paths)], 1)
  if (length(cfg) == 1) {
    inform("cfg", "A .bnd file takes the .cfg of its own name, here {.file {cfg}}.")
  }
  cfg
}

# Reads a network of any format, then the configuration `sources` in order. See new_model().
read_network <- function(path, sources = list(), vars = NULL, repeats = "refuse",
                         check_settings = TRUE, format = NULL) {
  format <- network_format(path, format)
  if (is.null(format$source)) return(add_sources(format$read(path), sources, check_settings, vars))
  parsed_model(format$source(path), sources, vars, repeats, check_settings = check_settings)
}
