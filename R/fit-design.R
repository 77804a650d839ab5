# What a fit may change in a model, and the model that a candidate stands for.
#
# A design is a list of:
#
#   model       as the user gave it
#   gates       from rule_gates()
#   rates       a data frame: each `parameter`, the `target` and `suffix` of its column of
#               conditions, its `value` in the model, which for a factor is 1, and about the
#               `speed` that this gives
#   fits_all_rates, scale
#   pace        the median of the nodes' rates in the model, whose sum is the `total_rate`
#   rest        from rest_plan(), or NULL if cells start as the model says
#
# Candidates are a list of two matrices with a column for each: `gates`, which says whether each
# gate is chosen, and `rates`, the logarithms of factors on the parameters' values.

max_fitted_rates <- 1000

new_design <- function(model, rows, rates, rules, scale, initial) {
  if (model_config(model)$discrete_time) {
    abort("argument", "A fit needs continuous time. Give the model {.code discrete_time = FALSE}.")
  }
  facts <- model_nodes(model)
  relevant <- nodes_reaching(model$nodes, model_edges(model), unique(rows$node))
  speeds <- node_speeds(model)
  speeds[, !facts$can_change] <- 0
  design <- list(
    model = model, gates = rule_gates(model, rules, facts, relevant),
    rates = fitted_parameters(model, rates, speeds, relevant), fits_all_rates = isTRUE(rates),
    scale = scale, pace = if (any(speeds > 0)) stats::median(speeds[speeds > 0]) else 1,
    total_rate = sum(pmax(speeds[1, ], speeds[2, ]))
  )
  if (nrow(design$rates) == 0 && length(design$gates$nodes) == 0) {
    abort("argument", c(
      "There is nothing to fit.",
      if (is.null(c(rates, rules))) {
        "Give {.code rates = TRUE}, {.code rules = TRUE} or both."
      } else {
        "No node that reaches a read-out has such a rate or rule."
      }
    ))
  }
  if (starts_at_rest(model, facts, initial)) {
    design$rest <- rest_plan(speeds[, model$nodes %in% relevant], design$pace, max(rows$time))
  }
  design
}

nodes_reaching <- function(nodes, edges, readouts) {
  nodes[!is.na(node_steps(nodes, edges, readouts, "upstream"))]
}

# The largest rate of each node, up and then down, in a sample of states. It is only a guide to the
# model's time scale, and 0 only where the rate is a constant 0.
node_speeds <- function(model) {
  parsed <- model_expressions(model)
  count <- 64
  coins <- function(...) stats::runif(count) < 0.5
  states <- lapply(structure(model$nodes, names = model$nodes), coins)
  tops <- rbind(parsed$nodes$rate_up, parsed$nodes$rate_down)
  matrix(nrow = 2, vapply(tops, FUN.VALUE = 0, function(top) {
    values <- expression_values(parsed, top, states, count, logic = coins())
    largest <- max(0, values[is.finite(values)])
    is_missed <- largest == 0 && !"logic" %in% parsed$exprs$op[expression_rows(parsed, top)] &&
      length(nodes_read_by(parsed, top)) > 1
    if (is_missed) 1 else largest
  }))
}

fitted_parameters <- function(model, rates, speeds, relevant) {
  variables <- model_variables(model)
  all <- list2DF(list(
    target = c(rep(model$nodes, each = 2), variables$variable),
    suffix = c(rep(factor_suffixes, length(model$nodes)), rep("value", nrow(variables))),
    value = c(rep(1, length(speeds)), variables$value), speed = c(speeds, variables$value)
  ))
  is_factor <- all$suffix != "value"
  all$parameter <- ifelse(is_factor, paste0(all$target, ".", all$suffix), all$target)
  can_matter <- c(speeds > 0, variables$used & variables$value > 0)
  chosen <- if (isTRUE(rates)) {
    which(is_factor & can_matter & all$target %in% relevant)
  } else if (!isFALSE(rates)) {
    names <- check_once(sub("^[$]|[.]value$", "", check_strings(rates)))
    hint <- function(name) "Give variables, or a node's {.code NODE.up} and {.code NODE.down}."
    match(check_known(names, all$parameter, "rate", hint), all$parameter)
  }
  for (name in all$parameter[chosen][!can_matter[chosen]]) {
    abort("argument", c(
      "Can't fit {.val {name}}: it has no effect, or its value is not above 0.",
      "A fit multiplies the value that the model has."
    ))
  }
  if (length(chosen) > max_fitted_rates) {
    abort("limit", "That is {length(chosen)} rates to fit; the limit is {max_fitted_rates}.")
  }
  list2DF(lapply(all, `[`, as.integer(chosen)))
}

own_candidate <- function(design) {
  list(gates = matrix(design$gates$own, ncol = 1), rates = matrix(0, nrow(design$rates), 1))
}

candidate_count <- function(candidates) {
  ncol(candidates$rates)
}

pick_candidates <- function(candidates, columns) {
  lapply(candidates[c("gates", "rates")], function(part) part[, columns, drop = FALSE])
}

join_candidates <- function(...) {
  all <- Filter(Negate(is.null), list(...))
  joined <- function(part) do.call(cbind, lapply(all, `[[`, part))
  list(gates = joined("gates"), rates = joined("rates"))
}

# Copies of one `candidate`, each with a column of `values` in place of its `part`.
candidate_variants <- function(candidate, part, values) {
  replace(pick_candidates(candidate, rep(1L, ncol(values))), part, list(values))
}

# The nodes that reach any of `readouts` under the gates `chosen`. `edges` are the model's.
live_nodes <- function(design, edges, chosen, readouts) {
  is_fixed <- !edges$to %in% design$gates$nodes
  gated <- gate_edges(design$gates, chosen)
  ends <- list(from = c(edges$from[is_fixed], gated$from), to = c(edges$to[is_fixed], gated$to))
  nodes_reaching(design$model$nodes, ends, readouts)
}

rate_estimates <- function(design, candidate) {
  structure(design$rates$value * exp(candidate$rates[, 1]), names = design$rates$parameter)
}

# The model with the rules and rates of one `candidate`, and the initial state that it had.
candidate_model <- function(design, candidate) {
  model <- design$model
  estimates <- rate_estimates(design, candidate)
  is_variable <- design$rates$suffix == "value"
  chosen <- candidate$gates[, 1]
  rules <- c(
    rule_texts(design$gates, chosen)[has_other_rule(design$gates, chosen)],
    scaled_rate_texts(model, design$rates$target[!is_variable], estimates)
  )
  edit_numbers(set_rules(model, rules), "variables", estimates[is_variable])
}

# Both rates of `nodes`, times those of the named `factors` that there are.
scaled_rate_texts <- function(model, nodes, factors) {
  places <- match(unique(nodes), model$nodes)
  texts <- matrix(model_lines(model, "rules"), nrow = 3)[1:2, places]
  # One rate may refer to the other, whose factor it must not take.
  if (any(has_other_alias(texts))) {
    parsed <- model_expressions(model)
    tops <- rbind(parsed$nodes$rate_up, parsed$nodes$rate_down)[, places][has_other_alias(texts)]
    texts[has_other_alias(texts)] <- vapply(tops, expression_text, "", parsed = parsed)
  }
  owners <- rep(model$nodes[places], each = 2)
  factors <- factors[paste0(owners, ".", factor_suffixes, recycle0 = TRUE)]
  numbers <- chartr(",", ".", sprintf("%.15g", factors))
  structure(
    ifelse(is.na(factors), c(texts), sprintf("%s * (%s)", numbers, texts)),
    names = paste0(owners, ".rate_", factor_suffixes, recycle0 = TRUE)
  )
}
