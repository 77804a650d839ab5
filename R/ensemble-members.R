# The members of an ensemble: reading them, changing them all, and matching their nodes by name.

max_members <- 2^20

# A list of models with the same nodes, named by their labels. `cfg` is as in maboss_ensemble().
read_members <- function(models, cfg = NULL) {
  shared <- cfg_sources(cfg)
  models <- list_members(models)
  labels <- member_labels(models)
  read <- function(model) {
    if (!is.character(model)) {
      return(add_sources(check_model(model, "models"), shared, check_settings = FALSE))
    }
    sources <- if (is.null(cfg)) cfg_sources(cfg_paths(model)) else shared
    read_network(model, sources, check_settings = FALSE)
  }
  members <- once_of_each_kind(
    lapply(seq_along(models), function(i) about_member(labels[[i]], read(models[[i]])))
  )
  nodes <- members[[1]]$nodes
  for (i in seq_along(members)) {
    own <- members[[i]]$nodes
    if (length(own) == length(nodes) && all(own %in% nodes)) next
    abort("ensemble", c(
      "The members of an ensemble must have the same nodes.",
      "Of {.val {labels[c(1, i)]}}, only one has {.val {unshared_names(nodes, own)}}."
    ))
  }
  structure(members, names = labels)
}

list_members <- function(models) {
  if (inherits(models, "mabossgpu_model")) return(list(models))
  if (inherits(models, "mabossgpu_fit")) return(fitted_models(models))
  if (is.character(models)) {
    if (identical(dir.exists(models), TRUE)) models <- model_files(models)
  } else if (!is.list(models) || is.object(models)) {
    abort_argument("models", "a list of models, or paths", models)
  }
  if (length(models) == 0) abort("argument", "{.arg models} has no members.")
  if (length(models) > max_members) {
    abort("limit", "An ensemble can have {format(max_members, big.mark = ',')} members.")
  }
  lapply(models, function(model) if (is.character(model)) check_string(model, "models") else model)
}

# With numbers in their order, so that model_2 comes before model_10, in any locale.
model_files <- function(folder) {
  names <- list.files(folder)
  # A SIF or .txt file often only describes the models beside it.
  is_member <- is_network_file(names) & file_extension(names) != "sif"
  if (!any(is_member)) {
    is_member <- is_network_file(names)
    is_text <- file_extension(names) == "txt"
    is_member[is_text] <- !is.na(vapply(file.path(folder, names[is_text]), format_by_content, ""))
  }
  names <- names[is_member]
  if (length(names) == 0) {
    abort("file", "The folder {.file {folder}} has no .bnd, .bnet or other model file.")
  }
  stems <- file_stem(names)
  if (anyDuplicated(stems)) {
    abort("ensemble", c(
      paste(
        "The folder {.file {folder}} has {.file {names[stems == stems[[anyDuplicated(stems)]]]}},",
        "which would count one model more than once."
      ),
      paste(
        "Keep one format in the folder, or give the members' paths, as from",
        '{.code Sys.glob("folder/*.bnet")}.'
      )
    ))
  }
  keys <- gsub("([0-9]+)", paste0(strrep("0", 15), "\\1"), names, useBytes = TRUE)
  keys <- gsub("0*([0-9]{16})", "\\1", keys, useBytes = TRUE)
  file.path(folder, names[order(keys, method = "radix")])
}

file_stem <- function(paths) {
  sub("[.][^.]*$", "", basename(paths))
}

member_labels <- function(models) {
  labels <- paste("member", seq_along(models))
  is_path <- vapply(models, is.character, NA)
  paths <- as.character(models[is_path])
  stems <- file_stem(paths)
  labels[is_path] <- if (anyDuplicated(stems[!duplicated(paths)])) paths else stems
  is_named <- !names(models) %in% c("", NA)
  labels[is_named] <- check_once(names(models)[is_named])
  make.unique(labels, " ")
}

about_member <- function(label, code) {
  with_error_prefix(paste0("In the member ", encodeString(label, quote = '"'), ": "), code)
}

# Members are alike, so a thousand of them would say the same thing a thousand times.
once_of_each_kind <- function(code) {
  seen <- character()
  muffle <- function(restart) {
    function(condition) {
      if (class(condition)[[1]] %in% seen) invokeRestart(restart)
      seen <<- c(seen, class(condition)[[1]])
    }
  }
  withCallingHandlers(
    code,
    mabossgpu_message = muffle("muffleMessage"), mabossgpu_warning = muffle("muffleWarning")
  )
}

# Checks the shared changes once, on a blank copy of the first member, and copies its edits to all.
change_members <- function(members, settings, off = NULL, on = NULL, initial = NULL,
                           outputs = NULL) {
  blank <- members[[1]]
  blank$edits <- blank$edits[0]
  blank <- set_outputs(set_mutations(with_settings(blank, settings), off, on), outputs)
  shared <- set_initial(blank, initial)$edits
  groups <- shared$groups
  shared$groups <- NULL
  joined <- unlist(lapply(groups, `[[`, "nodes"))
  shared$initial <- c(shared$initial, structure(rep(NA_real_, length(joined)), names = joined))
  lapply(members, function(model) {
    if (!is.null(model$edits$groups)) model <- leave_groups(model, names(shared$initial))
    model$edits$groups <- c(model$edits$groups, groups)
    for (field in names(shared)) model <- edit_numbers(model, field, shared[[field]])
    model
  })
}

# A member's result with the layout and tables it would have if its nodes were in the order `nodes`.
in_node_order <- function(result, nodes) {
  if (identical(result$model$nodes, nodes)) return(result)
  places <- match(nodes, result$model$nodes)
  tracked <- tracked_nodes(result)
  columns <- match(nodes[nodes %in% tracked], tracked)
  by_node <- function(values) c(matrix(values, ncol = length(columns))[, columns])
  bit_rows <- c(places, length(nodes) + seq_len(-length(nodes) %% 8))
  tables <- result$tables
  for (name in c("nodes", "final_nodes")) tables[[name]] <- lapply(tables[[name]], by_node)
  for (name in c("states", "final_states", "fixed")) {
    if (is.null(tables[[name]])) next
    bits <- matrix(rawToBits(tables[[name]]$bits), nrow = length(bit_rows))
    tables[[name]]$bits <- packBits(bits[bit_rows, ])
  }
  result$tables <- tables
  result$layout$is_output <- result$layout$is_output[places]
  result
}
