# What the app computes is a list of calls, and the script that it gives is those calls as text.
# Users' words enter them only as constants, and so never as code.

# The call `name <- fun(...)`; a list among `...` is spliced in, and NULL is left out.
assignment <- function(name, fun, ...) {
  call("<-", as.name(name), as.call(c(as.name(fun), ...)))
}

# A number that is the same when it is read back from a script.
as_typed <- function(numbers) {
  structure(as.double(sprintf("%.15g", numbers)), names = names(numbers))
}

# The calls that make `model`, which is the wild type, and `changed`.
changes_code <- function(changes) {
  held <- Filter(length, changes[c("off", "on")])
  c(
    assignment("model", "set_outputs", quote(model), list(changes$outputs)),
    assignment("model", "set_config", quote(model), changes$settings),
    if (length(changes$inputs) > 0) {
      assignment("model", "set_initial", quote(model), changes$inputs)
    },
    if (length(held) == 0) {
      quote(changed <- model)
    } else {
      assignment("changed", "set_mutations", quote(model), held)
    },
    if (length(changes$doses) > 0) assignment("changed", "set_doses", quote(changed), changes$doses)
  )
}

# The changes in words, or NULL if there are none.
changes_label <- function(changes) {
  parts <- c(
    sprintf("%s off", changes$off), sprintf("%s on", changes$on),
    sprintf("%s inhibited %g%%", names(changes$doses), 100 * changes$doses)
  )
  if (length(parts) > 0) paste(parts, collapse = " + ")
}

script_bytes <- function(opened, code) {
  texts <- vapply(c(opened$source$code, code), deparse1, "", "\n", 80)
  as_bytes(c(
    paste0("# What the app showed. With ", own_version(), ", this gives the same numbers."),
    if (length(opened$source$paths) > 0) "# Run it in the folder that has the model's files.",
    if (!is.null(opened$source$model)) '# It needs the file "model.rds" from the side panel.',
    "library(mabossgpu)", "", gsub(" *\n(?=[)])| +(?=\n)", "", texts, perl = TRUE)
  ))
}

# The bytes of the file with this `extension` that write_maboss() makes.
model_file_bytes <- function(model, extension) {
  paths <- tempfile(fileext = c(".bnd", ".cfg"))
  on.exit(unlink(paths))
  write_maboss(model, paths[[1]], paths[[2]])
  read_bytes(paths[file_extension(paths) == extension])
}

rds_bytes <- function(value) {
  serialize(value, NULL)
}
