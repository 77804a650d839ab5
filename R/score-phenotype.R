# Phenotypes: nodes, states and Boolean expressions of them, judged on the final states.

# The texts, named as the results will name them.
check_phenotypes <- function(phenotype, arg = "phenotype") {
  texts <- as_text(as_utf8(enc2utf8(check_strings(phenotype, arg))))
  if (length(texts) == 0 || anyNA(texts)) abort("argument", "{.arg {arg}} must not be empty.")
  labels <- c(names(phenotype), character(length(texts)))[seq_along(texts)]
  structure(texts, names = check_once(ifelse(labels %in% c("", NA), texts, labels)))
}

# Whether each of the packed states `bits` of the result `x` has the phenotype.
# It may read the nodes that are `known` there, by default the outputs.
has_phenotype <- function(x, text, bits, known = outputs) {
  outputs <- x$model$nodes[x$layout$is_output]
  predicate <- parse_predicate(x$model, text, outputs)
  hidden <- setdiff(predicate$nodes, known)
  if (length(hidden) > 0) {
    abort("node", c(
      "A phenotype is made of outputs, but {.val {hidden}} {?is/are} internal.",
      "Add {cli::qty(hidden)}{?it/them} with {.fn set_outputs}, and simulate again.",
      'One node alone can also be scored if {.arg collect} has "internal_nodes".'
    ), names = hidden)
  }
  test_states(predicate, bits, x$model$nodes)
}

# Refuses a name that could as well be read as a phenotype that the result has.
is_event_name <- function(x, text) {
  if (!text %in% event_names(x)) return(FALSE)
  nodes <- tryCatch(expression_nodes(x$model, text), mabossgpu_error = function(error) NA)
  if (all(nodes %in% tracked_nodes(x)) && any(c("final", "nodes", "states") %in% x$collect)) {
    abort("argument", c(
      "{.val {text}} is both the name of an event and a phenotype of the nodes.",
      "For the nodes, put it in brackets. For the event, simulate it under another name."
    ))
  }
  TRUE
}

# `nodes` as named phenotypes that no event of the result `x` can be taken for.
node_phenotypes <- function(x, nodes) {
  structure(ifelse(nodes %in% event_names(x), paste0("(", nodes, ")"), nodes), names = nodes)
}
