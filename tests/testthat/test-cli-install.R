local_programs <- function(..., envir = parent.frame()) {
  skip_on_os("windows")
  skip_if_not(dir.exists(system.file("Meta", package = "mabossgpu")), "it is not installed")
  folder <- file.path(withr::local_tempdir(.local_envir = envir), "my bin's")
  suppressMessages(install_cli(folder, ...))
}

run_program <- function(program, args, env = character()) {
  out <- withr::local_tempfile()
  err <- withr::local_tempfile()
  status <- system2(program, shQuote(args), stdout = out, stderr = err, env = c("R_TESTS=", env))
  list(status = status, out = readLines(out), err = readLines(err))
}

test_that("the program passes on the options that R has uses for, and the exit code", {
  program <- local_programs()
  expect_identical(run_program(program, "--version"), cli("--version"))
  args <- c("-g", "-e", "$k = 2", "--verbose", "0", "-q", "-e", "", maboss_file("cycle.bnd"))
  expect_identical(run_program(program, args), cli(args))
  expect_refused(run_program(program, "--gui=Tk"), "--gui=Tk")
})

test_that("the program is silent in any locale and under any profile, on paths with accents", {
  program <- local_programs(maboss_names = TRUE)[[2]]
  skip_if_not(l10n_info()$`UTF-8`)
  folder <- file.path(withr::local_tempdir(), "mod\u00e8les 1")
  dir.create(folder)
  files <- file.path(folder, c("chain.bnd", "chain.cfg"))
  file.copy(maboss_file(basename(files)), files)
  profile <- local_model_file('message("Welcome")\n', ".R")
  for (locale in c("LC_ALL=C", "LC_ALL=xx_XX.UTF-8")) {
    prefix <- file.path(folder, locale)
    env <- c(locale, "R_LIBS=", paste0("R_PROFILE_USER=", shQuote(profile)))
    outcome <- run_program(program, c("-c", files[[2]], "-o", prefix, files[[1]]), env)
    outcome$err <- grep("setlocale", outcome$err, invert = TRUE, value = TRUE) # where sh is bash
    expect_identical(outcome, silent_success)
    expect_identical(file_text(prefix, "_fp.csv"), file_text(maboss_file("chain_fp.csv")))
  }
})

test_that("the names are pyMaBoSS's, and only an earlier installation is replaced", {
  folder <- dirname(local_programs())
  expect_message(paths <- install_cli(folder, maboss_names = TRUE), "PATH")
  expect_setequal(list.files(folder, all.files = TRUE, no.. = TRUE), c(
    "mabossgpu", "MaBoSS", "MaBoSS_128n", "MaBoSS_256n", "MaBoSS_512n", "MaBoSS_1024n", "PopMaBoSS"
  ))
  expect_true(all(file.access(paths, 1) == 0))

  unlink(paths)
  writeLines(c("#!/bin/sh", "echo the real one"), paths[[3]])
  expect_error(install_cli(folder, TRUE), "MaBoSS_128n", class = "mabossgpu_error_file")
  expect_identical(list.files(folder), "MaBoSS_128n")
  expect_identical(readLines(paths[[3]])[[2]], "echo the real one")
  file.symlink("elsewhere", paths[[1]])
  expect_error(install_cli(folder), "Another program", class = "mabossgpu_error_file")
})

test_that("standard output that can't be written is an error", {
  skip_if_not(file.exists("/dev/full"))
  program <- suppressMessages(install_cli(withr::local_tempdir()))
  errors <- withr::local_tempfile()
  expect_identical(system2(program, "--help", stdout = "/dev/full", stderr = errors), 1L)
  expect_match(file_text(errors), "Can't write to standard output")
})

test_that("the batch file for Windows holds its paths as text, and is known as ours", {
  script <- batch_script("C:/R 100%/Rscript.exe", "C:/a&b/mabossgpu", "D:/more")
  lines <- strsplit(rawToChar(script), "\r\n")[[1]]
  expect_true('set "MABOSSGPU_RSCRIPT=C:\\R 100%%\\Rscript.exe"' %in% lines)
  expect_true('set "R_LIBS=C:/a&b;D:/more"' %in% lines)
  expect_length(grepRaw("chcp", script), 0)
  accented <- batch_script(libraries = "C:/Users/\u00c9milie")
  expect_lt(grepRaw("chcp 65001", accented), grepRaw(as.raw(c(0xc3, 0x89)), accented, fixed = TRUE))

  path <- withr::local_tempfile(fileext = ".cmd")
  writeBin(script, path)
  expect_true(is_launcher(path))
  writeLines(c("@echo off", "echo the real one"), path)
  expect_false(is_launcher(path))
})

test_that("the program for Windows passes on its arguments and the exit code", {
  skip_if_not(dir.exists(system.file("Meta", package = "mabossgpu")), "it is not installed")
  withr::local_envvar(R_TESTS = "", R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  # Elsewhere, only the script that the batch file starts can be run.
  command <- if (.Platform$OS.type == "windows") {
    suppressMessages(install_cli(withr::local_tempdir()))
  } else {
    c(file.path(R.home("bin"), "Rscript"), system.file("exec/mabossgpu.R", package = "mabossgpu"))
  }
  run <- function(args) {
    suppressWarnings(system2(command[[1]], shQuote(c(command[-1], args)), TRUE, stderr = FALSE))
  }
  args <- c("-v", "k=2", "--dump-config", maboss_file("cycle.bnd"))
  expect_identical(run(args), cli(args)$out)
  expect_identical(attr(run("--no-such-option"), "status"), 1L)
})
