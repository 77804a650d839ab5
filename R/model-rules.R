#' Change a model's rules
#'
#' Replaces the logic or a rate of nodes, or adds nodes. The order of the nodes stays as it is.
#' Unlike the other changes, this makes a new network, which a GPU must compile.
#'
#' @inheritParams set_doses
#' @param ... `node = "logic"` pairs, or one named vector or list. `node.rate_up`, `node.rate_down`
#'   and so on name another attribute. Each value is a number, or an expression of the `.bnd`
#'   language over the model's nodes and variables. `NA` goes back to the model's files.
#' @param .add Whether a name that is not in the model makes a new node, rather than an error.
#' @inherit set_outputs return
#' @family changes to a model
#' @export
#' @examples
#' model <- maboss_model("A: !C; B: A; C: B;")
#' model_nodes(set_rules(model, B = "A & !C", C.rate_up = "@logic ? 10 : 0"))
#' set_rules(model, Readout = "A & B", .add = TRUE)
set_rules <- function(.model, ..., .add = FALSE) {
  check_model(.model)
  values <- named_values(list(...))
  labels <- check_once(sub("^([^.]*)$", "\\1.logic", names(values)))
  nodes <- sub("[.].*", "", labels)
  if (!check_flag(.add)) check_nodes(.model, nodes)

  is_given <- !vapply(values, is_unset, NA)
  rules <- Map(rule_source, labels[is_given], values[is_given], USE.NAMES = FALSE)
  field <- function(name) vapply(.model$sources, `[[`, "", name)
  .model$sources <- .model$sources[!(field("language") == "rule" & field("label") %in% labels)]
  added <- length(.model$sources) + seq_along(rules)
  .model$sources <- c(.model$sources, rules)
  if (!all(is_given)) .model <- forget_removed_nodes(.model)
  model <- reload_model(.model, added)
  check_logic_used(model, nodes[is_given & endsWith(labels, ".logic")])
  model
}

# A node that set_rules() added goes with its last rule, and so must the edits that name it.
forget_removed_nodes <- function(model) {
  bare <- model
  bare$edits <- model$edits[names(model$edits) == "variables"]
  removed <- setdiff(model$nodes, model_facts(bare)$nodes$node)
  unset <- structure(rep(NA_real_, length(removed)), names = removed)
  for (field in c("internal", "refstate", "in_graph", "initial", "held", "doses")) {
    model <- edit_numbers(model, field, unset)
  }
  set_schedule(leave_groups(model, removed), unset)
}

rule_source <- function(label, value) {
  node <- sub("[.].*", "", label)
  attribute <- sub("^[^.]*[.]", "", label)
  parts <- c(node, attribute)
  if (!all(is_identifier(parts)) || any(tolower(parts) %in% reserved_words)) {
    abort("argument", c(
      "{.val {label}} can't name a node and its attribute.",
      "A name is made of letters, digits and _, and is none of {.code {reserved_words}}."
    ))
  }
  if (is.numeric(value) || is.logical(value)) {
    value <- number_text(check_number(as.double(value), arg = label))
  }
  new_source("rule", label, check_string(value, label), node = node, attribute = attribute)
}

# Numbers as the languages take them, to the last digit. The locale may use a decimal comma.
number_text <- function(numbers) {
  chartr(",", ".", sprintf("%.17g", numbers))
}

reserved_words <- c("node", "and", "or", "not", "xor", "single_expression")

check_logic_used <- function(model, nodes) {
  parsed <- model_expressions(model, takes_population = TRUE)
  needed <- unlist(
    c(parsed$exprs[c("first", "second", "third")], parsed$nodes[c("rate_up", "rate_down")]),
    use.names = FALSE
  )
  idle <- nodes[!parsed$nodes$logic[match(nodes, model$nodes)] %in% needed]
  if (length(idle) > 0) {
    abort("attribute", c(
      "The new logic of {.val {idle}} would have no effect: the rates do not use {.code @logic}.",
      "Set {.code {idle[[1]]}.rate_up} and {.code {idle[[1]]}.rate_down} in the same call."
    ))
  }
}

# The parsed rules, as two data frames.
#
# `exprs` has a row for each expression, after the rows of its operands `first`, `second` and
# `third`, so one pass from the top needs no recursion. Aliases are followed, so rows may share an
# operand. A "number" or "variable" has a `value`; a "node" or "variable" has a `name`. "logic" is
# its operand, "negate" is the minus sign, and "?" is `first ? second : third`.
#
# `nodes` has, for each `node`, its rows from `begin` to `end`, and among them those of its `logic`
# (or NA), `rate_up` and `rate_down`, with the default rates filled in.
model_expressions <- function(model, takes_population = FALSE) {
  if (!takes_population) refuse_population(model)
  parsed <- .Call(C_model_expressions, model)
  exprs <- parsed$exprs
  exprs$op <- expression_operators[exprs$op]
  exprs$name <- ifelse(exprs$op == "node", model$nodes[exprs$index], model$variables[exprs$index])
  exprs$index <- NULL
  list(exprs = list2DF(exprs), nodes = list2DF(c(list(node = model$nodes), parsed$nodes)))
}

# In the order of mbg_op.
expression_operators <- c(
  "number", "node", "variable", "logic", "!", "negate", "exp", "log", "#cell", "+", "-", "*", "/",
  "<", "<=", ">", ">=", "==", "!=", "&", "|", "^", "?"
)

# Each node's Boolean rule, made of nodes, !, &, |, 0 and 1, at the variables' values. It holds
# where the node is off and can turn on, or is on and cannot turn off. A mutation is a constant.
logical_rules <- function(model) {
  structure(model_lines(model, "logic"), names = model$nodes)
}

# The model whose logic is the named `rules`. The scanner gives its nodes the `new_names`.
logical_model <- function(rules, new_names = names(rules)) {
  text <- paste("node", names(rules), "{ logic =", rules, "; }")
  new_model(list(new_source("bnd", "rules", text, renames = pack_renames(names(rules), new_names))))
}
