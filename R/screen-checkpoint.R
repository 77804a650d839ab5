# A checkpoint is a folder of files that are each written atomically. In format 2:
#
#   checkpoint.rds          format, id, chunk_size, and the `recipe`: all that decides the numbers
#   chunk-v2-COUNT-ROW.rds  format, id, memory_limit, and the `part` with COUNT trajectories whose
#                           first condition is ROW
#
# The id tells this checkpoint's chunks from those of one that was deleted while its jobs still ran.
#
# Format 1 has the same fields, but its chunks are named chunk-COUNT-ROW.rds and may have other
# numbers (R/result-semantics.R). Its files are never changed: new chunks go beside them, under
# names that mabossgpu 0.1.0 does not read. So neither version mixes the two.

checkpoint_format <- 2L

manifest_path <- function(folder) {
  file.path(folder, "checkpoint.rds")
}

# Gives the folder's manifest, which is made if there is none, and its absolute path as `folder`.
# A method that `is_automatic` gives way to the checkpoint's.
open_checkpoint <- function(folder, job, chunk_size, is_automatic) {
  if (!nzchar(folder) || utils::file_test("-f", folder)) {
    abort("file", "{.arg checkpoint} must be a folder, and {.file {folder}} is not.", path = folder)
  }
  recipe <- screen_recipe(job)
  if (file.exists(manifest_path(folder))) {
    manifest <- read_manifest(folder)
    if (!job$has_seed) recipe$seed <- manifest$recipe$seed
    if (is_automatic) recipe["method"] <- list(manifest$recipe[["method"]])
    if (manifest$format == 1 && is_same_translation(job$model, manifest$recipe$model$sources)) {
      recipe$model$sources <- manifest$recipe$model$sources
    }
    check_recipe(recipe, manifest, folder)
  } else {
    if (!dir.exists(folder)) with_file_errors("make", folder, dir.create(folder, recursive = TRUE))
    id <- paste(basename(tempfile("")), format(Sys.time(), "%Y-%m-%d %H:%M:%OS6"))
    manifest <- list(format = checkpoint_format, id = id, chunk_size = chunk_size, recipe = recipe)
    save_value(manifest, manifest_path(folder))
  }
  c(manifest, folder = normalizePath(folder))
}

read_manifest <- function(folder) {
  manifest <- read_value(manifest_path(folder))
  has_format <- is.numeric(manifest[["format"]])
  if (has_format) check_format(manifest$format, checkpoint_format, "checkpoint")
  if (!has_format || is.null(manifest[["recipe"]])) {
    abort("checkpoint", c(
      "{.file {manifest_path(folder)}} is damaged, or is not the checkpoint of a screen.",
      "Give another folder as {.arg checkpoint}."
    ))
  }
  manifest
}

# Leaves out what changes no number: paths, label columns, and the order in which edits were made.
# An older recipe lacks newer fields, so give a new field NULL for what was done before it.
screen_recipe <- function(job) {
  model <- job$model
  by_name <- function(x) if (is.null(names(x))) x else x[order(names(x), method = "radix")]
  start <- job$start
  if (!is.null(start)) start$bits <- checksum(start$bits)
  edits <- job$conditions$edits
  edits[] <- lapply(edits, by_name)
  config <- model$edits$config[names(model$edits$config) != "use_mtrandgen"]
  list(
    model = list(
      sources = lapply(model$sources, function(source) {
        source[!names(source) %in% c("label", "is_strict")]
      }),
      repeats = model$repeats,
      edits = by_name(lapply(model$edits[names(model$edits) != "config"], by_name))
    ),
    settings = list(if (length(config) > 0) by_name(config), job$max_se),
    generator = if (model_generator(model) == "mt") "mt",
    method = if (job$method != "gillespie") job$method,
    seed = job$options$seed,
    conditions = list(job$conditions$labels$condition, edits),
    collect = job$collect,
    events = job$events,
    start = list(start, job$substream, job$elapsed)
  )
}

recipe_method <- function(recipe) {
  c(recipe[["method"]], "gillespie")[[1]]
}

checksum <- function(bytes) {
  path <- tempfile()
  on.exit(unlink(path))
  with_file_errors("write", path, writeBin(bytes, path))
  unname(tools::md5sum(path))
}

# mabossgpu 0.1.0 translated some files, such as a .bnet with odd names, into other `sources`.
is_same_translation <- function(model, sources) {
  earlier <- replace(model, "sources", list(lapply(sources, c, label = "checkpoint")))
  texts <- function(x) list(model_facts(x)$nodes, model_text(x, "bnd"), model_text(x, "cfg"))
  tryCatch(identical(texts(earlier), texts(model)), mabossgpu_error = function(e) FALSE)
}

check_recipe <- function(recipe, manifest, folder) {
  differing <- names(recipe)[!mapply(identical, recipe, manifest$recipe[names(recipe)])]
  if (length(differing) > 0) {
    abort("checkpoint", c(
      "The checkpoint {.file {folder}} is from a screen that differs in its {differing}.",
      if (manifest$format < checkpoint_format) {
        "An earlier version of mabossgpu made it, and may have read the same call differently."
      },
      "Repeat that screen's call to resume it. For a new screen, give another folder."
    ), differing = differing)
  }
}

# For each chunk: the `path` where it is kept, the `id` that it must have, and any `earlier` file of
# format 1 that has today's numbers. NULL without a checkpoint.
chunk_files <- function(store, job, firsts) {
  if (is.null(store)) return(NULL)
  endings <- sprintf("%.0f-%08d.rds", model_config(job$model)$sample_count, firsts)
  paths <- file.path(store$folder, sprintf("chunk-v%d-%s", checkpoint_format, endings))
  earlier <- file.path(store$folder, paste0("chunk-", endings))
  is_usable <- store$format == 1 & file.exists(earlier) & !file.exists(paths)
  if (any(is_usable)) is_usable <- is_usable & !outdated_chunks(store, job, firsts, is_usable)
  lapply(seq_along(paths), function(i) {
    list(path = paths[[i]], id = store$id, earlier = earlier[i][is_usable[[i]]])
  })
}

# Which of the chunks that `are_stored` in format 1 may have other numbers today.
outdated_chunks <- function(store, job, firsts, are_stored) {
  edits <- job$conditions$edits
  has_dose <- seq_along(firsts) %in% findInterval(which(dosed_conditions(edits)), firsts)
  draws <- if (may_draw_otherwise(job$model)) "this model's random numbers"
  is_outdated <- are_stored & (has_dose | length(c(redefined_features(job$model), draws)) > 0)
  if (any(is_outdated)) {
    inform("checkpoint", c(
      paste(
        "{.file {store$folder}} is from mabossgpu 0.1.0, which gave another meaning to",
        "{c(redefined_features(job$model, edits), draws)}."
      ),
      "So {sum(is_outdated)} of its chunks {?is/are} computed again. The earlier files are kept."
    ))
  }
  is_outdated
}

sees_checkpoint <- function(file) {
  !is.null(file) && file.exists(manifest_path(dirname(file$path)))
}

write_chunk <- function(file, part) {
  header <- list(format = checkpoint_format, id = file$id, memory_limit = memory_limit())
  save_value(c(header, list(part = part)), file$path)
}

# The part, or NULL if it has to be run; then no file is left at its `path`.
read_chunk <- function(file) {
  path <- c(file$earlier, file$path)[[1]]
  if (!file.exists(path)) return(NULL)
  chunk <- read_value(path)
  if (identical(chunk[["id"]], file$id)) {
    is_complete <- !any(vapply(chunk$part$tables, is.null, NA))
    if (is_complete || chunk$memory_limit >= memory_limit()) return(chunk$part)
  } else {
    warn("checkpoint", "{.file {path}} is damaged or from another screen, so it is run again.")
  }
  unlink(file$path, expand = FALSE)
  NULL
}
