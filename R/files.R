# Reading and writing users' files.

max_file_mb <- 256

# Gives `path` if it names a file that exists.
check_file <- function(path, arg = deparse(substitute(path))) {
  check_string(path, arg)
  if (dir.exists(path)) abort("file", "{.file {path}} is a folder, not a file.", path = path)
  if (!file.exists(path)) {
    if (grepl("[\n;]|[{][ }]", path, useBytes = TRUE)) {
      abort("file", "{.arg {arg}} must be a path. To give a model as text, use {.fn maboss_model}.")
    }
    abort(
      "file",
      c("Can't find the file {.file {path}}.", suggest(basename(path), list.files(dirname(path)))),
      path = path
    )
  }
  path
}

file_extension <- function(path) {
  tolower(sub("(?s)^.*[.]([A-Za-z0-9]+)\\z|^.*", "\\1", path, perl = TRUE, useBytes = TRUE))
}

# A file's content as a raw vector, for the readers that take bytes: the core, xml2 and readxl.
read_bytes <- function(path, arg = deparse(substitute(path))) {
  size <- check_size(path, file.size(check_file(path, arg)))
  connection <- with_file_errors("read", path, file(with_folder(path), "rb", raw = TRUE))
  on.exit(close(connection))
  bytes <- readBin(connection, "raw", size)
  repeat { # a pipe has no size
    more <- readBin(connection, "raw", if (size > 0) 4096 else length(bytes) + 4096)
    if (length(more) == 0) return(bytes)
    check_size(path, length(bytes) + length(more))
    bytes <- c(bytes, more)
  }
}

# A text file's lines, without a byte-order mark. A byte that is not UTF-8, as in a comment in
# Latin-1, becomes U+FFFD.
read_lines <- function(path, arg = deparse(substitute(path)), max_mb = max_file_mb) {
  check_size(path, file.size(check_file(path, arg)), max_mb)
  connection <- with_file_errors("read", path, {
    file(with_folder(path), "r", encoding = "native.enc", raw = TRUE)
  })
  on.exit(close(connection))
  lines <- tryCatch(
    scan(
      connection, "", sep = "\n", quote = "", na.strings = character(), blank.lines.skip = FALSE,
      quiet = TRUE
    ),
    warning = function(warning) {
      abort("file", "{.file {path}} is binary, or UTF-16. Save it as UTF-8 text.", path = path)
    }
  )
  lines <- iconv(lines, "UTF-8", "UTF-8", sub = rawToChar(charToRaw("\ufffd")))
  c(sub("^\ufeff", "", utils::head(lines, 1)), lines[-1])
}

# Outside a UTF-8 locale, read.csv() leaves the mark in the first name, perhaps mangled.
header_without_mark <- function(names) {
  mark <- "^(\\xef\\xbb\\xbf|(\\xc3?[\\xaf\\xef][.]{2}|X[.]U[.]FEFF[.]|X[.]{3})(?=[A-Za-z]))"
  is_marked <- seq_along(names) == 1 & grepl(mark, names, perl = TRUE, useBytes = TRUE)
  replace(names, is_marked, sub(mark, "", names[is_marked], perl = TRUE, useBytes = TRUE))
}

check_size <- function(path, size, max_mb = max_file_mb) {
  if (size > max_mb * 2^20) {
    abort("limit", "{.file {path}} is larger than the limit of {max_mb} MB.", path = path)
  }
  size
}

# So that file() never takes a name for "stdin" or "clipboard".
with_folder <- function(path) {
  file.path(dirname(path), basename(path))
}

# Has `write(temporary)` make each of `paths` under another name, then moves them all into place and
# deletes the files `stale`. A failure leaves no half-written file, and earlier files as they were.
write_atomically <- function(paths, write, stale = character()) {
  for (path in paths) check_destination(path)
  targets <- normalizePath(paths, mustWork = FALSE) # writes through a link
  temporary <- names_beside(targets)
  on.exit(unlink(temporary, expand = FALSE))
  with_file_errors("write", paths, {
    write(temporary)
    is_replaced <- file.exists(targets)
    Sys.chmod(temporary[is_replaced], file.mode(targets[is_replaced]), use_umask = FALSE)
    # One file replaces another in one step. Several earlier ones are set aside until all is done.
    earlier <- if (length(c(targets, stale)) > 1) c(targets[is_replaced], stale) else character()
    aside <- names_beside(earlier)
    suspendInterrupts({
      rename_all_or_none(c(earlier, temporary), c(aside, targets))
      unlink(aside, expand = FALSE)
    })
  })
  invisible(paths)
}

# An unused name in the folder of each of `paths`.
names_beside <- function(paths) {
  vapply(paths, function(path) {
    tempfile(".mabossgpu", dirname(path), paste0(".", tools::file_ext(path)))
  }, "", USE.NAMES = FALSE)
}

# On Windows, a file that is open in a spreadsheet can't be renamed. There and on macOS, names that
# differ only in case are one file.
rename_all_or_none <- function(from, to) {
  for (i in seq_along(from)) {
    failure <- if (i > 1 && file.exists(to[[i]])) {
      simpleError("two of the names mean the same file.")
    } else {
      tryCatch(if (file.rename(from[[i]], to[[i]])) next, warning = identity)
    }
    done <- rev(seq_len(i - 1))
    file.rename(to[done], from[done])
    stop(conditionMessage(failure))
  }
}

# Writes `texts[[i]]`, which is lines or raw bytes, to `paths[[i]]`. Lines end in LF, in UTF-8.
write_texts <- function(texts, paths) {
  write_atomically(paths, function(temporary) {
    for (i in seq_along(temporary)) writeBin(as_bytes(texts[[i]]), temporary[[i]])
  })
}

as_bytes <- function(text) {
  if (is.raw(text)) return(text)
  charToRaw(paste0(enc2utf8(text), "\n", collapse = "", recycle0 = TRUE))
}

check_destination <- function(path) {
  if (dir.exists(path) || !nzchar(path)) {
    abort("file", "{.file {path}} is a folder, not a file.", path = path)
  }
  if (grepl("^/dev/(?!shm/)", path, perl = TRUE, useBytes = TRUE)) {
    abort("file", "Can't write {.file {path}}: it is a device, not a file.", path = path)
  }
  if (!dir.exists(dirname(path))) {
    abort("file", "Can't write {.file {path}}: its folder does not exist.", path = path)
  }
  if (file.exists(path) && file.access(path, 2) != 0) {
    abort("file", "Can't write {.file {path}}: it is read-only.", path = path)
  }
}

# R gives the reason for a failed read or write, a full disk included, as a warning.
with_file_errors <- function(verb, path, code) {
  fail <- function(condition) {
    if (inherits(condition, c("mabossgpu_error", "mabossgpu_warning"))) return()
    abort("file", "Can't {verb} {.file {path}}: {conditionMessage(condition)}", path = path)
  }
  withCallingHandlers(code, warning = fail, error = fail)
}
