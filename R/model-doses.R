# Doses as MaBoSS's languages can say them: a constant node marks the cells that a drug treats.

max_joint_rows <- 1e6

# The same process as `model`, without doses. For each dose above 0 it has an internal node, after
# the model's own, that is on in the treated cells. The attribute "markers" has their names.
with_dose_nodes <- function(model) {
  facts <- model_facts(model)
  dosed <- which(facts$nodes$dose > 0)
  if (length(dosed) == 0) return(model)
  if (!is.null(facts$population)) {
    abort("export", c(
      "PopMaBoSS's files can't hold a dose, which each founder draws for itself.",
      "Remove it with {.fn set_doses}, or keep the model with {.fn saveRDS}."
    ))
  }
  markers <- make.unique(c(model$nodes, paste0(model$nodes[dosed], "_treated")), sep = "_")
  markers <- structure(markers[-seq_along(model$nodes)], names = model$nodes[dosed])
  hits <- implied_levels(model, dosed, FALSE)
  hits <- lapply(hits, `[`, !facts$nodes$held[hits$node] %in% FALSE)
  # For each node that a drug can knock out, the markers of those drugs.
  drugs <- split(unname(markers[hits$cause]), model$nodes[hits$node])
  check_dosed_schedules(facts, names(drugs))

  marked <- with_knock_out_rates(model, facts$nodes, drugs, markers)
  marked <- edit_numbers(marked, "internal", structure(rep(1, length(markers)), names = markers))
  doses <- structure(facts$nodes$dose[dosed], names = markers)
  marked <- set_initial(marked, doses)
  for (table in start_tables(facts, names(drugs))) {
    marked <- set_joint_initial(marked, treated_starts(table, drugs, doses))
  }
  marked$edits$doses <- NULL
  structure(marked, markers = markers)
}

check_dosed_schedules <- function(facts, nodes) {
  free <- facts$nodes$node[is.na(facts$nodes$held)]
  scheduled <- intersect(facts$schedule$node, intersect(nodes, free))
  if (facts$config$discrete_time && length(scheduled) > 0) {
    abort("export", c(
      "In discrete time, MaBoSS can't give {.val {scheduled}} both a dose and a schedule.",
      "Remove one of them."
    ))
  }
}

# In a treated cell the node can't turn on, and falls at once if anything sets it on.
with_knock_out_rates <- function(model, nodes, drugs, markers) {
  hit <- match(names(drugs), model$nodes)
  rates <- matrix(model_lines(model, "rules"), nrow = 3)[1:2, hit, drop = FALSE]
  # A node that was held on is now only started on, and its schedule stays without effect.
  is_held <- !is.na(nodes$held[hit])
  rates[, is_held] <- "0"
  model <- set_schedule(model, lapply(drugs[is_held], function(node) numeric()))
  held <- structure(as.double(nodes$held), names = model$nodes)
  model$edits$held <- NULL
  model <- edit_numbers(model, "held", replace(held, hit, NA))

  is_treated <- vapply(drugs, paste, "", collapse = " | ")
  instant <- number_text(1e308 / length(drugs)) # so that their sum is finite
  rules <- c(
    rep("0", length(markers)), sprintf("(%s) ? 0 : (%s)", is_treated, rates[1, ]),
    sprintf("(%s) ? %s : (%s)", is_treated, instant, rates[2, ])
  )
  names(rules) <- c(
    sprintf("%s.rate_up", c(markers, names(drugs))), sprintf("%s.rate_down", names(drugs))
  )
  set_rules(model, rules, .add = TRUE)
}

# The independent parts of the initial state that hold any of `nodes`, as set_initial() takes them.
start_tables <- function(facts, nodes) {
  all <- facts$nodes
  places <- match(nodes, all$node)
  groups <- unique(all$group[places][!is.na(all$group[places])])
  alone <- lapply(places[is.na(all$group[places])], function(node) {
    table <- list(c(FALSE, TRUE), c(1 - all$initial[[node]], all$initial[[node]]))
    list2DF(structure(table, names = c(all$node[[node]], "prob")))
  })
  lapply(c(Map(group_table, facts$groups[groups], groups, list(all)), alone), function(table) {
    held <- all$held[match(names(table)[-ncol(table)], all$node)]
    table[which(!is.na(held))] <- as.list(held[!is.na(held)])
    table
  })
}

# Splits each row of `table` into treated and untreated cells, for each drug that hits its nodes.
treated_starts <- function(table, drugs, doses) {
  prob <- table[[ncol(table)]]
  states <- as.list(table)[-ncol(table)]
  drugs <- drugs[names(drugs) %in% names(states)]
  for (marker in unique(unlist(drugs))) {
    if (length(prob) > max_joint_rows) {
      abort("limit", "Too many dosed nodes share one joint initial state to list its rows.")
    }
    is_treated <- rep(c(FALSE, TRUE), each = length(prob))
    states <- c(lapply(states, rep, 2), structure(list(is_treated), names = marker))
    hit <- names(Filter(function(markers) marker %in% markers, drugs))
    states[hit] <- lapply(states[hit], `&`, !is_treated)
    prob <- c(prob * (1 - doses[[marker]]), prob * doses[[marker]])
  }
  keys <- row_keys(list2DF(states))
  prob <- as.vector(rowsum(prob, keys, reorder = FALSE))
  kept <- which(!duplicated(keys))[prob > 0]
  list2DF(c(lapply(states, `[`, kept), list(prob = prob[prob > 0])))
}
