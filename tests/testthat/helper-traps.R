skip_without_clingo <- function() {
  solver <- maboss_backends()[3, ]
  skip_if_not(solver$available, solver$reason)
}

# Gives one of the package's own names another value, until the caller returns.
local_internal <- function(name, value, frame = parent.frame()) {
  old <- utils::getFromNamespace(name, "mabossgpu")
  withr::defer(utils::assignInNamespace(name, old, "mabossgpu"), frame)
  utils::assignInNamespace(name, value, "mabossgpu")
}

# Each run of the solver is a process, so it gets fewer random models.
solver_seeds <- function(share = 0.5) seq_len(share * length(model_seeds()))

attractors_cpu <- function(model, ..., seed = 1) {
  attractors(model, ..., seed = seed, backend = "cpu", threads = 2)
}

interventions_cpu <- function(model, ..., seed = 1) {
  interventions(model, ..., seed = seed, backend = "cpu", threads = 2)
}

# One minimal trap space, with A and B on, and an attractor of the other three states.
motif_avoidant_model <- function() {
  maboss_model("A: !B & !A | B & A; B: !B & !A | B & A;")
}

# Six nodes with sparse rules of any sign, so that there are inputs, read-outs, switches and cycles.
sparse_network <- function(seed) {
  withr::local_seed(seed)
  nodes <- LETTERS[1:6]
  rules <- vapply(seq_along(nodes), function(i) {
    literals <- paste0(sample(c("", "", "!"), 3, TRUE), sample(nodes[1:min(6, i + 2)], 3))
    gates <- sample(c("&", "|", "&", "|", "^"), 2)
    forms <- c(
      nodes[[i]], literals[[1]], paste(literals[[1]], gates[[1]], literals[[2]]),
      paste("(", literals[[1]], gates[[1]], literals[[2]], ")", gates[[2]], literals[[3]])
    )
    sample(forms, 1, prob = c(1, 1, 3, 3))
  }, "")
  model <- maboss_model(sprintf("node %s { logic = %s; }", nodes, rules))
  model <- set_initial(model, structure(sample(c(0, 0.5, 0.5, 1), 6, TRUE), names = nodes))
  if (seed %% 3 == 0) set_mutations(model, on = sample(nodes[-6], 1)) else model
}

# An input and a component with three levels each, and two Boolean nodes.
levelled_network <- function(seed) {
  withr::local_seed(seed)
  tops <- c(In = 2, X = 2, Y = 1, Z = 1)
  nodes <- lapply(names(tops)[-1], function(name) {
    from <- sample(names(tops), 3)
    literals <- paste0(sample(c("", "!"), 3, TRUE), from)
    high <- paste(literals[[1]], sample(c("&amp;", "|"), 1), literals[[2]])
    rules <- if (name == "X") c(sprintf("!(%s) &amp; %s", high, literals[[3]]), high) else high
    c(
      sprintf('<node id="%s" maxvalue="%d">', name, tops[[name]]),
      sprintf('<value val="%d"><exp str="%s"/></value>', seq_along(rules), rules), "</node>",
      sprintf(
        '<edge id="%1$s:%2$s" from="%1$s" to="%2$s" minvalue="%3$d" sign="unknown"/>',
        from, name, pmin(tops[from], sample(2, 3, TRUE))
      )
    )
  })
  path <- local_model_file(paste(collapse = "", c(
    '<gxl><graph class="regulatory" id="g" nodeorder="In X Y Z">',
    '<node id="In" maxvalue="2" input="true"/>', unlist(nodes), "</graph></gxl>"
  )), ".ginml")
  quietly(read_ginsim(path))
}

# All 729 subspaces of six nodes: their `values`, the states that each `holds`, and whether each
# `is_in` another.
all_subspaces <- local({
  values <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE, NA)), 6)))
  holds <- apply(as.matrix(expand.grid(rep(list(0:1), 6))), 1, function(state) {
    colSums(t(values) != state, na.rm = TRUE) == 0
  })
  list(values = unname(values), holds = holds, is_in = holds %*% t(!holds) == 0)
})

# A function from mutations (a value or NA for each node) to the minimal trap spaces, as numbers in
# `all_subspaces`, by the definition. `rates` has a row for each of every_state(), and `is_start`
# and `is_valid` an element.
brute_force <- function(rates, is_start, is_valid = TRUE) {
  values <- all_subspaces$values
  states <- every_state(1:6)
  holds <- all_subspaces$holds & rep(is_valid, each = nrow(values), length.out = 729 * 64)
  is_tight <- rowSums(is.na(values) & (holds %*% states == 0 | holds %*% (1 - states) == 0)) == 0
  leaves <- holds %*% (rates > 0) > 0 & !is.na(values)
  is_input <- colSums(rates[is_valid, ] > 0) == 0
  function(held) {
    inputs <- which(is_input & is.na(held))
    text_of <- function(rows) do.call(paste, c("", asplit(1 * rows[, inputs, drop = FALSE], 2)))
    is_trap <- rowSums(leaves[, is.na(held), drop = FALSE]) == 0 & is_tight & rowSums(holds) > 0 &
      text_of(values) %in% text_of(states[is_start, , drop = FALSE])
    for (node in which(!is.na(held))) is_trap <- is_trap & values[, node] %in% held[[node]]
    traps <- which(is_trap)
    traps[colSums(all_subspaces$is_in[traps, traps, drop = FALSE]) == 1]
  }
}

# Whether each of every_state() has no level on above one that is off.
valid_states <- function(model) {
  states <- every_state(model$nodes)
  higher <- which(model_nodes(model)$level > 1)
  rowSums(states[, higher, drop = FALSE] > states[, higher - 1, drop = FALSE]) == 0
}

# The motif-avoidant model, with an input and a switch that follow it.
avoiding_network <- function() {
  rules <- c(C = "C", D = "A & C", E = "!F | A & B", F = "!E & (D | F)")
  set_rules(motif_avoidant_model(), rules, .add = TRUE)
}

# Boolean ones, a motif-avoidant one, and then some with levels.
small_networks <- function(seeds = solver_seeds()) {
  skip_if_not_installed("xml2")
  levelled <- lapply(solver_seeds(0.2), levelled_network)
  c(lapply(seeds, sparse_network), list(avoiding_network()), levelled)
}

# For a model of six nodes that start independently, or at any valid level.
brute_force_of <- function(model) {
  nodes <- model_nodes(model)
  states <- every_state(model$nodes)
  is_valid <- valid_states(model)
  is_start <- is_valid & colSums(t(states) == 1 - nodes$initial, na.rm = TRUE) == 0
  brute_force(parsed_rates(model, states), is_start, is_valid)
}

subspace_numbers <- function(values) {
  digits <- 1 * unname(as.matrix(values))
  c(replace(digits, is.na(digits), 2) %*% 3^(0:5)) + 1
}

# The labels of the minimal interventions, by the definition. `is_target` is by state.
brute_interventions <- function(model, is_target, candidates, max_size, ...) {
  minimal_spaces <- brute_force_of(model)
  mutants <- mutant_conditions(model, candidates, max_size, ...)
  nodes <- model_nodes(model)
  higher <- which(nodes$level > 1)
  is_valid <- valid_states(model)
  forces <- mapply(function(off, on) {
    held <- replace(nodes$held, nodes$node %in% off, FALSE)
    held[nodes$node %in% on] <- TRUE
    held[higher[held[higher - 1] %in% FALSE]] <- FALSE
    held[higher[held[higher] %in% TRUE] - 1] <- TRUE
    !any(all_subspaces$holds[minimal_spaces(held), is_valid & !is_target])
  }, strsplit(mutants$off, ","), strsplit(mutants$on, ","))
  if (forces[[1]]) return("wild type")
  parts <- strsplit(mutants$condition[forces], " + ", fixed = TRUE)
  subsets <- function(own) sum(vapply(parts, function(part) all(part %in% own), NA))
  mutants$condition[forces][vapply(parts, subsets, 0) == 1]
}

# Each attractor's states as one text, in the order of their numbers.
attractor_texts <- function(x) {
  states <- attractor_states(x)
  members <- unname(split(distinct_names(states), states$attractor))
  vapply(members, function(own) toString(sort(own)), "")
}
