# Which nodes lie between what a condition changes and a phenotype. Arms are as in explain-arms.R.

# Gives the `changed` nodes; the nodes on the way from them to `ends`, nearest first, as the names
# of their `steps`; and the `edges` among those.
effect_paths <- function(model, control, treated, ends) {
  changed <- changed_nodes(model, control, treated)
  if (length(changed) == 0) {
    abort("argument", c(
      "{.val {treated$label}} changes nothing against {.val {control$label}}.",
      "It must hold or dose a node, or give another rule, rate, initial state or used variable."
    ))
  }
  # A difference begins at a changed node, and spreads along edges that act in the treated cells.
  edges <- do.call(rbind, lapply(treated$parts, function(part) {
    variant <- part_model(model, part)
    nodes <- model_facts(variant)$nodes
    edges <- acting_edges(variant)
    edges[edges$from != edges$to & edges$to %in% nodes$node[is.na(nodes$held) & nodes$dose < 1], ]
  }))
  edges <- edges[!duplicated(row_keys(edges[c("from", "to")])), ]
  steps <- structure(node_steps(model$nodes, edges, changed), names = model$nodes)
  steps <- sort(steps[!is.na(node_steps(model$nodes, edges, ends, "upstream"))])
  is_kept <- edges$from %in% names(steps) & edges$to %in% names(steps)
  list(changed = changed, steps = steps, edges = list2DF(lapply(edges, `[`, is_kept)))
}

part_cells <- function(part, suffix) {
  cells <- unlist(part$cells[edit_suffix(names(part$cells)) %in% suffix])
  if (length(cells) > 0) structure(cells, names = edit_target(names(cells)))
}

# The model with a part's changes, but for its factors on rates.
part_model <- function(model, part) {
  with_rule_texts(model, part_cells(part, "logic")) |>
    edit_numbers("variables", part_cells(part, "value")) |>
    edit_numbers("doses", part_cells(part, "dose")) |>
    edit_numbers("held", part$held + 0) |>
    set_initial(as.list(part_cells(part, "istate")))
}

# The nodes whose traits are not the same in equal shares of the two arms' cells.
changed_nodes <- function(model, control, treated) {
  traits <- lapply(c(control$parts, treated$parts), node_traits, model = model)
  keys <- paste(model$nodes, unlist(traits))
  shares <- rep(c(-control$weights, treated$weights), each = length(model$nodes))
  balance <- rowsum(shares, keys, reorder = FALSE)
  intersect(model$nodes, sub(" .*", "", rownames(balance)[abs(balance) > 1e-12]))
}

# For each node, all that decides its course but the other nodes, as text. It has the values of
# variables and not their names, since a configuration may derive one from another.
node_traits <- function(model, part) {
  variant <- part_model(model, part)
  facts <- model_facts(variant)
  nodes <- facts$nodes
  by_node <- function(values, node) {
    vapply(split(values, factor(node, model$nodes)), paste, "", collapse = " ")
  }
  parsed <- model_expressions(variant)
  sizes <- parsed$nodes$end - parsed$nodes$begin + 1L
  exprs <- parsed$exprs[sequence(sizes, parsed$nodes$begin), ]
  terms <- ifelse(exprs$op == "node", exprs$name, paste(exprs$op, exprs$value))
  factors <- lapply(factor_suffixes, function(suffix) {
    given <- part_cells(part, suffix)
    replace(rep(1, length(model$nodes)), match(names(given), model$nodes), as.double(given))
  })
  free <- paste(
    by_node(terms, rep(model$nodes, sizes)), matrix(model_lines(variant, "rules"), nrow = 3)[3, ],
    factors[[1]], factors[[2]], signif(nodes$initial, 12),
    vapply(facts$groups, function(group) toString(group$probs), "")[nodes$group],
    by_node(paste(facts$schedule$time, facts$schedule$prob), facts$schedule$node)
  )
  dosed <- which(nodes$dose > 0)
  hits <- implied_levels(model, dosed, FALSE)
  doses <- by_node(nodes$dose[dosed][hits$cause], model$nodes[hits$node])
  is_out <- nodes$held %in% FALSE | nodes$dose == 1
  ifelse(is_out, "off", paste(ifelse(is.na(nodes$held), free, "on"), doses))
}
