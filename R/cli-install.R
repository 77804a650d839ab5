#' Install the command line
#'
#' Puts the program `mabossgpu` in a folder. It takes MaBoSS's options, writes MaBoSS's files and
#' gives its exit codes, so scripts and pyMaBoSS can use it in MaBoSS's place. On Windows it is
#' a batch file, `mabossgpu.cmd`, which scripts can start but pyMaBoSS can't; use WSL for that.
#'
#' ```sh
#' mabossgpu -c model.cfg -o results/run model.bnd   # as MaBoSS
#' mabossgpu model.bnd model.cfg                     # as MaBoSS.GPU: prints the results
#' mabossgpu --help
#' ```
#'
#' The program is a short script that starts this installation of R and of the package, without
#' your `.Rprofile` or `.Renviron`. Install it again if either moves. It replaces only what an
#' earlier `install_cli()` wrote: if another file has one of the names, nothing is written.
#'
#' `vignette("from-maboss")` lists the differences from MaBoSS.
#'
#' @section Screens:
#' ```sh
#' mabossgpu -c model.cfg --mutants 2 --phenotype Apoptosis --report -o doubles model.bnd
#' mabossgpu -c model.cfg --conditions drugs.xlsx --control untreated model.bnd > scores.csv
#' ```
#'
#' `--conditions` takes a table of [conditions] of up to 16 MB: a workbook, or text with commas,
#' semicolons or tabs. It may have a title, blank rows and decimal commas. `--mutants` takes the
#' `order` of [mutant_conditions()]. Settings, the seed and `thread_count` come from `-c` and `-e`.
#'
#' | File | Holds |
#' |---|---|
#' | `PREFIX_scores.csv` | The [phenotype_scores()] of each `--phenotype`, or of each output |
#' | `PREFIX_final_nodes.csv` | The [final_nodes()] |
#' | `PREFIX_node_probs.csv` and so on | Each of the `--tables` |
#' | `PREFIX_report.html` | With `--report`, the [maboss_report()] |
#'
#' Without `-o`, the scores are printed. They are differences from the wild type or `--control`, and
#' probabilities if there is neither. A phenotype's internal nodes become outputs. A screen replaces
#' all the files of an earlier one with the same prefix. A text that a spreadsheet would take for a
#' formula, such as `+EGF`, is written after an apostrophe.
#'
#' @param dir The folder, which is made if need be. Put it on your `PATH`.
#' @param maboss_names `TRUE` also installs the program under the names that pyMaBoSS looks for:
#'   `MaBoSS`, `MaBoSS_128n`, `MaBoSS_256n`, `MaBoSS_512n` and `MaBoSS_1024n`. All take a network
#'   of any size. It also installs `PopMaBoSS`, which is `mabossgpu --population`.
#' @return The paths of the programs, invisibly.
#' @family MaBoSS's files
#' @export
#' @examples
#' program <- install_cli(file.path(tempdir(), "bin"))
#' system2(program, "--version")
install_cli <- function(dir, maboss_names = FALSE) {
  names <- c(
    "mabossgpu",
    if (check_flag(maboss_names)) {
      c("MaBoSS", sprintf("MaBoSS_%dn", c(128, 256, 512, 1024)), "PopMaBoSS")
    }
  )
  if (!nzchar(check_string(dir))) abort_argument("dir", "the path of a folder", dir)
  is_windows <- .Platform$OS.type == "windows"
  paths <- file.path(path.expand(dir), paste0(names, if (is_windows) ".cmd"))
  is_taken <- file.exists(paths) | !Sys.readlink(paths) %in% c("", NA)
  foreign <- paths[is_taken][!vapply(paths[is_taken], is_launcher, NA)]
  if (length(foreign) > 0) {
    abort("file", c(
      "Another program is already at {.file {foreign}}, so nothing was installed.",
      "Choose another folder, and put it first on your PATH."
    ), path = foreign)
  }
  if (!dir.exists(dir)) with_file_errors("make", dir, dir.create(dir, recursive = TRUE))
  flags <- ifelse(names == "PopMaBoSS", " --population", "")
  script <- if (is_windows) batch_script else launcher_script
  write_texts(lapply(flags, function(own) script(flags = own)), paths)
  Sys.chmod(paths, "777")
  report_path(paths)
  invisible(paths)
}

launcher_heading <- "#!/bin/sh\n# Written by mabossgpu::install_cli().\n"
batch_heading <- "@echo off\r\nrem Written by mabossgpu::install_cli().\r\n"

is_launcher <- function(path) {
  heading <- charToRaw(if (endsWith(path, ".cmd")) batch_heading else launcher_heading)
  is_readable <- utils::file_test("-f", path) && file.access(path, 4) == 0
  is_readable && identical(readBin(path, "raw", length(heading)), heading)
}

launcher_script <- function(flags = "") {
  program <- file.path(getNamespaceInfo("mabossgpu", "path"), "exec", "mabossgpu")
  charToRaw(enc2native(paste0(
    launcher_heading,
    "export MABOSSGPU_RSCRIPT=", shQuote(file.path(R.home("bin"), "Rscript")), "\n",
    "export R_LIBS=", shQuote(paste(.libPaths(), collapse = ":")), "\n",
    "exec /bin/sh ", shQuote(program), flags, ' "$@"\n'
  )))
}

# The arguments go on whole, as %*, since cmd.exe would split each at "=", "," and ";".
batch_script <- function(rscript = file.path(R.home("bin"), "Rscript.exe"),
                         package = getNamespaceInfo("mabossgpu", "path"), libraries = .libPaths(),
                         flags = "") {
  values <- enc2utf8(c(
    MABOSSGPU_RSCRIPT = chartr("/", "\\", rscript),
    MABOSSGPU_PROGRAM = file.path(package, "exec", "mabossgpu.R"),
    R_LIBS = paste(unique(c(dirname(package), libraries)), collapse = ";")
  ))
  settings <- sprintf('set "%s=%s"', names(values), gsub("%", "%%", values, fixed = TRUE))
  # cmd.exe reads a batch file in the console's code page, so that is UTF-8 for these lines.
  if (anyNA(iconv(values, "UTF-8", "ASCII"))) {
    settings <- c(
      'for /f "tokens=2 delims=:." %%p in (\'chcp ^<nul\') do set "MABOSSGPU_PAGE=%%p"',
      "chcp 65001 <nul >nul", settings, "chcp %MABOSSGPU_PAGE% <nul >nul"
    )
  }
  charToRaw(paste0(batch_heading, paste0(c(
    "setlocal DisableDelayedExpansion", settings,
    paste0(
      '"%MABOSSGPU_RSCRIPT%" --vanilla --default-packages=NULL "%MABOSSGPU_PROGRAM%"', flags, " %*"
    ),
    "exit /b %ERRORLEVEL%"
  ), "\r\n", collapse = "")))
}

report_path <- function(paths) {
  found <- Sys.which(basename(paths))
  is_first <- nzchar(found) & normalizePath(found, mustWork = FALSE) == normalizePath(paths)
  inform("installed", c(
    "Installed {.val {basename(paths)}} in {.file {dirname(paths[[1]])}}.",
    if (!all(is_first)) "Put that folder first on your PATH."
  ))
}
