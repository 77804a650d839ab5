# The single edits to a node's logic.
#
# A rule is a tree of terms. A term has `is_negated`, and either an `op`, "&" or "|", with all the
# `terms` of its chain, or a `text`: that of a `node`, or of an expression that is left whole.

# Operands of a rule, with its aliases written out. This also bounds the depth of recursion.
max_edited_size <- 100

# A data frame with the `node`, a description `edit`, and the new `logic`. Its attribute "skipped"
# has the nodes whose rules can't be edited.
rule_edits <- function(model, nodes) {
  parsed <- model_expressions(model)
  exprs <- parsed$exprs
  places <- parsed$nodes[match(nodes, model$nodes), ]
  # An edit to one level's rule could leave it on above a level that is off.
  is_levelled <- nodes %in% model$nodes[model_levels(model)$top > 1]
  rates <- places[c("rate_up", "rate_down")]
  is_used <- places$logic %in% unlist(c(exprs[c("first", "second", "third")], rates))
  is_open <- is_used & !is_levelled & expression_sizes(exprs)[places$logic] <= max_edited_size
  edits <- lapply(places$logic[is_open], function(row) term_edits(rule_term(exprs, row)))
  structure(skipped = nodes[!is_open], data.frame(
    node = rep(nodes[is_open], lengths(edits)),
    edit = as.character(unlist(lapply(edits, names))), logic = as.character(unlist(edits))
  ))
}

# For each row of `exprs`, its number of operands, or its depth if that is more.
expression_sizes <- function(exprs) {
  operands <- as.matrix(exprs[c("first", "second", "third")])
  sizes <- depths <- numeric(nrow(exprs))
  for (row in seq_along(sizes)) {
    sizes[[row]] <- max(1, sum(sizes[operands[row, ]], na.rm = TRUE))
    depths[[row]] <- 1 + max(0, depths[operands[row, ]], na.rm = TRUE)
  }
  pmax(sizes, depths)
}

rule_term <- function(exprs, row) {
  op <- exprs$op[[row]]
  operands <- c(exprs$first[[row]], exprs$second[[row]])
  if (op == "logic") return(rule_term(exprs, operands[[1]]))
  if (op == "!") return(negated_term(rule_term(exprs, operands[[1]])))
  if (op %in% c("&", "|")) return(chain_term(op, lapply(operands, rule_term, exprs = exprs)))
  text <- expression_text(list(exprs = exprs), row, keeps_logic = FALSE)
  list(is_negated = FALSE, text = text, node = if (op == "node") text)
}

negated_term <- function(term) {
  replace(term, "is_negated", !term$is_negated)
}

# Joins `terms`, of which some may be NULL. A chain of one is that term, and of none is NULL.
chain_term <- function(op, terms, is_negated = FALSE) {
  terms <- unlist(recursive = FALSE, lapply(Filter(length, terms), function(term) {
    if (identical(term$op, op) && !term$is_negated) term$terms else list(term)
  }))
  if (length(terms) == 0) return(NULL)
  chain <- if (length(terms) == 1) terms[[1]] else list(is_negated = FALSE, op = op, terms = terms)
  if (is_negated) negated_term(chain) else chain
}

term_text <- function(term, is_inner = FALSE) {
  text <- term$text
  if (!is.null(term$op)) {
    text <- paste(vapply(term$terms, term_text, "", TRUE), collapse = paste0(" ", term$op, " "))
    if (is_inner || term$is_negated) text <- paste0("(", text, ")")
  }
  paste0(if (term$is_negated) "!", text)
}

term_nodes <- function(term) {
  c(term$node, unlist(lapply(term$terms, term_nodes)))
}

# The term with `change(mention)` for each mention of `node`.
with_mentions <- function(term, node, change) {
  if (is.null(term$op)) return(if (identical(term$node, node)) change(term) else term)
  chain_term(term$op, lapply(term$terms, with_mentions, node, change), term$is_negated)
}

# The distinct texts of the edited rules, named by their descriptions.
term_edits <- function(rule) {
  inputs <- unique(term_nodes(rule))
  each_input <- function(verb, change) {
    terms <- lapply(inputs, function(node) with_mentions(rule, node, change))
    structure(terms, names = sprintf("%s %s", verb, inputs))
  }
  edited <- c(
    each_input("drop", function(mention) NULL), chain_edits(rule),
    each_input("negate", negated_term)
  )
  texts <- vapply(Filter(length, edited), term_text, "")
  texts[!duplicated(texts) & texts != term_text(rule)]
}

# The term with one of its chains changed: a term dropped, or the other operator for all its terms
# or for one.
chain_edits <- function(term) {
  if (is.null(term$op)) return(list())
  terms <- term$terms
  places <- seq_along(terms)
  texts <- vapply(terms, term_text, "", TRUE)
  whole <- term_text(replace(term, "is_negated", FALSE))
  other <- setdiff(c("&", "|"), term$op)
  swap <- if (other == "&") "AND for OR" else "OR for AND"
  rebuilt <- function(op, terms) chain_term(op, terms, term$is_negated)
  dropped <- lapply(places, function(i) rebuilt(term$op, terms[-i]))
  moved <- lapply(if (length(terms) > 2) places, function(i) {
    rebuilt(other, list(chain_term(term$op, terms[-i]), terms[[i]]))
  })
  inner <- lapply(places, function(i) {
    lapply(chain_edits(terms[[i]]), function(edited) {
      rebuilt(term$op, replace(terms, i, list(edited)))
    })
  })
  c(
    structure(dropped, names = paste("drop", texts, "from", whole)),
    structure(list(rebuilt(other, terms)), names = paste(swap, "in", whole)),
    structure(moved, names = paste(swap, "before", texts)[seq_along(moved)]),
    unlist(inner, recursive = FALSE)
  )
}
