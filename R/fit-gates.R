# The rules that a fit chooses among. A gate is the AND of some of a node's signed regulators, and a
# rule is the OR of the chosen gates. A hidden variable switches each gate, so that all candidates
# are conditions of one model.

max_regulators <- 16
max_gates <- 5000

# Gives a list of:
#
#   nodes      whose rules are chosen
#   texts      their own rules
#   owner      for each gate, its place in `nodes`
#   literals   for each gate, such as c("A", "!B")
#   own        for each gate, whether the model's own rule has it
#   variables  for each gate, its switch
#
# `relevant` are the nodes that can reach a read-out, and `facts` is from model_nodes().
rule_gates <- function(model, rules, facts, relevant) {
  parsed <- model_expressions(model)
  nodes <- chosen_rule_nodes(model, rules, facts, relevant)
  parts <- lapply(nodes, function(node) {
    node_gates(parsed, parsed$nodes$logic[[match(node, model$nodes)]], node)
  })
  literals <- lapply(parts, `[[`, "literals")
  nodes <- nodes[lengths(literals) > 0]
  count <- sum(lengths(literals))
  if (count > max_gates) {
    abort("limit", c(
      "These rules have {count} candidate gates; the limit is {max_gates}.",
      "Name fewer nodes in {.arg rules}."
    ))
  }
  list(
    nodes = nodes, texts = facts$logic[match(nodes, model$nodes)],
    owner = rep(seq_along(nodes), lengths(literals)[lengths(literals) > 0]),
    literals = as.list(unlist(literals, recursive = FALSE)),
    own = as.logical(unlist(lapply(parts, `[[`, "own"))),
    variables = utils::tail(make.unique(c(model$variables, rep("gate", count)), sep = "_"), count)
  )
}

chosen_rule_nodes <- function(model, rules, facts, relevant) {
  if (is.null(rules) || isFALSE(rules)) return(character())
  rates <- paste(facts$rate_up, facts$rate_down)
  named <- identifiers_in(gsub("[$@]\\w+", "", rates))
  follows_logic <- !is.na(facts$logic) & grepl("@logic", rates, fixed = TRUE) &
    !has_other_alias(rates) & !vapply(named, function(names) any(names %in% model$nodes), NA)
  levels <- model_levels(model)
  causes <- list(
    "is an input, or held" = !facts$can_change,
    "has rates that depend on more than its logic" = !follows_logic,
    "is a level of a multi-valued component" = if (!is.null(levels)) levels$top > 1 else FALSE,
    "reaches no read-out" = !model$nodes %in% relevant
  )
  if (isTRUE(rules)) return(model$nodes[!Reduce(`|`, causes)])
  nodes <- check_nodes(model, rules)
  for (cause in names(causes)) {
    refused <- intersect(nodes, model$nodes[causes[[cause]]])
    if (length(refused) > 0) {
      abort("argument", "Can't choose the rule of {.val {refused[[1]]}}: it {cause}.")
    }
  }
  intersect(model$nodes, nodes)
}

# The `literals` of the gates of a node whose logic is the expression `top`, and which are its
# `own`.
node_gates <- function(parsed, top, node) {
  regulators <- nodes_read_by(parsed, top)
  if (length(regulators) > max_regulators) {
    abort("limit", c(
      "{.val {node}} has {length(regulators)} regulators; the limit is {max_regulators}.",
      "Name the other nodes in {.arg rules}."
    ))
  }
  own <- rule_implicants(parsed, top, regulators)
  signed <- intersect(c(rbind(regulators, paste0("!", regulators))), unlist(own))
  count <- length(signed)
  widest <- if (count <= 4) count else if (count <= 6) 3 else 2
  gates <- unlist(lapply(seq_len(widest), utils::combn, x = signed, simplify = FALSE), FALSE)
  gates <- Filter(function(gate) !anyDuplicated(sub("!", "", gate, fixed = TRUE)), gates)
  gates <- if (count > 0) unique(c(gates, own))
  list(literals = gates, own = duplicated(c(own, gates))[length(own) + seq_along(gates)])
}

# The logic as an OR of gates, from its truth table. They are its prime implicants if each regulator
# has one sign; a regulator with both is in every gate.
rule_implicants <- function(parsed, top, regulators) {
  numbers <- seq_len(2^length(regulators)) - 1L
  bits <- structure(2L^(seq_along(regulators) - 1L), names = regulators)
  states <- lapply(bits, function(bit) bitwAnd(numbers, bit) > 0)
  holds <- expression_values(parsed, top, states, length(numbers)) != 0
  is_least <- holds
  literals <- matrix(NA_character_, length(regulators), length(numbers))
  for (i in seq_along(regulators)) {
    is_on <- states[[i]]
    is_needed <- holds & !holds[bitwXor(numbers, bits[[i]]) + 1]
    is_written <- ifelse(is_on, any(is_needed & is_on), any(is_needed & !is_on))
    literals[i, is_written] <- paste0(ifelse(is_on[is_written], "", "!"), regulators[[i]])
    if (!all(is_written)) is_least <- is_least & (is_needed | !is_written)
  }
  unique(lapply(which(is_least), function(state) literals[!is.na(literals[, state]), state]))
}

gate_texts <- function(gates) {
  vapply(gates$literals, paste, "", collapse = " & ")
}

# The model in which a gate counts while its variable is 1. They begin as the model's own rules.
with_gate_switches <- function(model, gates) {
  if (length(gates$nodes) == 0) return(model)
  terms <- sprintf("(($%s == 1) & %s)", gates$variables, gate_texts(gates))
  texts <- structure(join_by(terms, gates$owner, " | "), names = gates$nodes)
  model <- with_rule_texts(model, texts)
  reload_model(edit_numbers(model, "variables", structure(1 * gates$own, names = gates$variables)))
}

# For each of `gates$nodes`, whether the gates `chosen` give it another rule than `other` do.
has_other_rule <- function(gates, chosen, other = gates$own) {
  seq_along(gates$nodes) %in% gates$owner[chosen != other]
}

# The rules of the gates `chosen`, named by node.
rule_texts <- function(gates, chosen) {
  terms <- split(gate_texts(gates)[chosen], as_groups(gates$owner[chosen], length(gates$nodes)))
  texts <- vapply(terms, FUN.VALUE = "", function(terms) {
    is_bracketed <- length(terms) > 1 & grepl("&", terms, fixed = TRUE)
    terms[is_bracketed] <- paste0("(", terms[is_bracketed], ")")
    if (length(terms) == 0) "0" else paste(terms, collapse = " | ")
  })
  is_own <- !has_other_rule(gates, chosen)
  structure(replace(texts, is_own, gates$texts[is_own]), names = gates$nodes)
}

# The edges `from` and `to` of the gates `chosen`, with their `sign`. An edge may come twice.
gate_edges <- function(gates, chosen) {
  literals <- gates$literals[chosen]
  names <- as.character(unlist(literals))
  list2DF(list(
    from = sub("!", "", names, fixed = TRUE),
    to = rep(gates$nodes[gates$owner][chosen], lengths(literals)),
    sign = 1 - 2 * startsWith(names, "!")
  ))
}

# The single changes to a rule. A move first `clears` some gates and then `sets` some, which keeps
# a rule free of gates that another absorbs. Each gate has three, in three blocks: one adds it, one
# removes it, and one makes it the whole rule. A last block gives each node its own rule again.
rule_moves <- function(gates) {
  numbers <- seq_along(gates$owner)
  siblings <- unname(split(numbers, gates$owner))
  related <- unlist(lapply(siblings, function(members) {
    literals <- gates$literals[members]
    has <- unclass(table(unlist(literals), rep(members, lengths(literals))))
    shared <- crossprod(has)
    is_related <- shared == diag(shared) | t(shared == diag(shared))
    lapply(seq_along(members), function(i) members[is_related[, i]])
  }), recursive = FALSE)
  none <- rep(list(integer()), length(numbers))
  list(
    owner = c(rep(gates$owner, 3), seq_along(siblings)),
    clears = c(related, as.list(numbers), siblings[gates$owner], siblings),
    sets = c(as.list(numbers), none, as.list(numbers), lapply(siblings, function(members) {
      members[gates$own[members]]
    }))
  )
}

# Makes the moves numbered `picks` in those `columns` of `chosen`, a matrix of gates by candidates.
with_moves <- function(chosen, moves, picks, columns = seq_along(picks)) {
  cells <- function(rows) unlist(rows) + rep((columns - 1L) * nrow(chosen), lengths(rows))
  chosen[cells(moves$clears[picks])] <- FALSE
  chosen[cells(moves$sets[picks])] <- TRUE
  chosen
}
