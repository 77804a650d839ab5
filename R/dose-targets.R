# Drugs and the nodes that they knock out. `targets` is a list of nodes, named by drug.

check_targets <- function(model, targets) {
  if (is.null(targets)) return(NULL)
  if (is.data.frame(targets)) {
    abort("argument", c(
      "{.arg targets} must be a list with the nodes of each drug, not a data frame.",
      "From a table with a row for each target, make one with {.code split(node, drug)}."
    ))
  }
  if (!is.list(targets) && !is.character(targets) && !is.factor(targets)) {
    abort_argument("targets", "a list with the nodes of each drug", targets)
  }
  drugs <- as_text(c(names(targets), character(length(targets)))[seq_along(targets)])
  targets <- lapply(targets, function(nodes) unique(check_nodes(model, nodes, "targets")))
  is_unnamed <- is.na(drugs)
  if (any(lengths(targets)[is_unnamed] != 1)) {
    abort("argument", c(
      "An entry of {.arg targets} without a name must be one node.",
      'Name a drug with several, as in {.code list(drug = c("A", "B"))}.'
    ))
  }
  drugs[is_unnamed] <- as.character(targets[is_unnamed])
  idle <- drugs[lengths(targets) == 0]
  if (length(idle) > 0) abort("argument", "{.val {idle}} {?has/have} no node in {.arg targets}.")
  structure(targets, names = check_drug_names(drugs))
}

check_drug_names <- function(drugs) {
  drugs <- as_text(drugs)
  if (anyNA(drugs)) abort("argument", "Every drug needs a name.")
  check_once(drugs)
}

# The targets of all `drugs`, from those that were given.
drug_targets <- function(model, drugs, targets) {
  undosed <- setdiff(names(targets), drugs)
  if (length(undosed) > 0) {
    abort("argument", c(
      "{.val {undosed}} {?is/are} in {.arg targets}, but not in {.arg doses}.",
      suggest(undosed, setdiff(drugs, names(targets)))
    ))
  }
  c(targets, self_targets(check_nodes(model, setdiff(drugs, names(targets)))))[drugs]
}

self_targets <- function(nodes) {
  structure(as.list(nodes), names = nodes)
}

is_own_target <- function(targets) {
  mapply(identical, targets, names(targets), USE.NAMES = FALSE)
}

# An entry for each target of each of the `drugs`, which are numbers: the `node`, and as `drug` the
# position in `drugs`.
target_hits <- function(targets, drugs = seq_along(targets)) {
  list(
    drug = rep(seq_along(drugs), lengths(targets)[drugs]),
    node = as.character(unlist(targets[drugs], use.names = FALSE))
  )
}

# The model's own doses that no drug replaces, by node.
kept_doses <- function(model, targets) {
  doses <- model$edits$doses
  doses[!names(doses) %in% names(targets)[is_own_target(targets)]]
}
