# Trap spaces as the answers of a logic program. Its atoms say what a literal of the rules
# (src/circuit/ite.h) can be in a subspace. Those of nodes are chosen, and those of terms follow.

# The numbers of atoms. Those from `spare` on are free for other uses.
program_atoms <- function(rules) {
  count <- length(rules$nodes)
  literals <- 2L * (1L + count + length(rules$terms) %/% 3L)
  list(
    nodes = seq_len(count), literals = literals, of_nodes = 2L + seq_len(2L * count),
    on = 2L * seq_len(count) + 1L, off = 2L * seq_len(count) + 2L,
    held = literals + seq_len(count), free = literals + count + seq_len(count),
    spare = literals + 2L * count + 1L
  )
}

# In which the atom of literal l is `offset` + l + 1.
term_rules <- function(rules, offset = 0L) {
  terms <- matrix(rules$terms, nrow = 3)
  first <- 2L * (length(rules$nodes) + seq_len(ncol(terms)))
  head <- c(first, first + 1L, first, first + 1L)
  test <- c(rep(bitwXor(terms[1, ], 1L), 2), rep(terms[1, ], 2))
  branch <- c(terms[2, ], bitwXor(terms[2, ], 1L), terms[3, ], bitwXor(terms[3, ], 1L))
  atom <- function(literals) offset + literals[branch > 0] + 1L
  c(asp_rules(offset + 2L), asp_rules(atom(head), atom(test), atom(branch)))
}

# For each atom of a node, that of its rule having the same value.
rule_atoms <- function(rules) {
  roots <- rules$roots[seq_along(rules$nodes)]
  c(rbind(roots, bitwXor(roots, 1L))) + 1L
}

# The trap spaces in which every free node can flip both ways, as in all minimal ones. The atoms of
# nodes are in no rule's head, or the solver might merge two and lose what it must minimise.
trap_program <- function(rules, atoms) {
  follows <- -rep(atoms$held, each = 2)
  c(
    asp_choice(atoms$of_nodes), asp_rules(NULL, -atoms$on, -atoms$off), term_rules(rules),
    asp_rules(NULL, rule_atoms(rules), -atoms$of_nodes, follows),
    asp_rules(NULL, -rule_atoms(rules), atoms$of_nodes, follows),
    asp_rules(atoms$free, atoms$on, atoms$off), asp_show(atoms$nodes, -atoms$off),
    asp_show(length(atoms$nodes) + atoms$nodes, atoms$free)
  )
}

# The joint initial states, as far as they tie inputs together.
joint_inputs <- function(rules) {
  joint <- lapply(rules$initial$joint, function(own) {
    is_input <- rules$is_input[own$nodes]
    values <- own$values[is_input, , drop = FALSE]
    if (sum(is_input) > 1) list(nodes = own$nodes[is_input], values = unique(values, MARGIN = 2))
  })
  Filter(length, joint)
}

# Fixes the inputs that are not held, at values that they can start with. It takes the atoms from
# `first` on.
input_rules <- function(rules, atoms, first) {
  inputs <- which(rules$is_input)
  set <- inputs[!is.na(rules$initial$values[inputs])]
  lines <- c(
    asp_rules(NULL, atoms$on[inputs], atoms$off[inputs]),
    asp_rules(NULL, atoms$on[set] + rules$initial$values[set], -atoms$held[set])
  )
  joint <- joint_inputs(rules)
  if (length(joint) == 0) return(lines)
  # For each atom of a node, another that holds if the node has that value of its own accord.
  own_value <- function(of_nodes) first + of_nodes
  fits <- own_value(max(atoms$of_nodes)) + seq_along(joint)
  rows <- Map(function(own, fits) {
    body <- apply(-own_value(atoms$on[own$nodes] + own$values), 2, asp_list)
    sprintf("1 0 1 %d 0 %s", fits, body)
  }, joint, fits)
  c(
    lines, asp_rules(own_value(atoms$of_nodes), atoms$of_nodes, -rep(atoms$held, each = 2)),
    unlist(rows), asp_rules(NULL, -fits)
  )
}

# The subspaces that `answers` show and, if they say so, the `query` that each belongs to.
answer_spaces <- function(answers, nodes) {
  count <- length(nodes)
  width <- 8 * ceiling(count / 8)
  packed <- function(offset) {
    is_own <- answers$number > offset & answers$number <= offset + count
    bits <- raw(width * answers$count)
    bits[(answers$answer[is_own] - 1) * width + answers$number[is_own] - offset] <- as.raw(1)
    packBits(bits)
  }
  queries <- answers$number[answers$number > 2 * count] - 2L * count
  list(on = packed(0), free = packed(count), query = queries)
}

# Queries, many to a run. Each has mutations of its own, as a row of `edits`, and gets one answer or
# none. `more(rows, atoms, chosen, first)` gives further lines for a run of these `rows`, of which
# one of the atoms `chosen` holds; it may take the atoms from `first` on. The solver tries to fix
# every node, so an answer is minimal among those of its query.
ask_solver <- function(solver, rules, edits, more = function(...) NULL) {
  atoms <- program_atoms(rules)
  shared <- c(trap_program(rules, atoms), asp_prefer(atoms$of_nodes, FALSE, 1L))
  runs <- blocks_of(edits$count, min(queries_per_run, edits$count %/% solver$threads + 8))
  program_of <- function(rows) {
    chosen <- atoms$spare + seq_along(rows) - 1L
    own <- slice_edits(edits, rows)
    by <- chosen[own$held_row]
    c(
      shared, asp_exactly_one(chosen), paste("3", asp_list(chosen)), asp_prefer(chosen, TRUE, 2L),
      asp_show(2L * length(atoms$nodes) + rows, chosen), asp_rules(atoms$held[own$held_node], by),
      asp_rules(NULL, atoms$on[own$held_node] + own$held_on, by),
      more(rows, atoms, chosen, max(chosen) + 1L)
    )
  }
  flags <- c("--heuristic=Domain", "--project", "--enum-mode=record")
  found <- run_clingo(solver, runs, program_of, flags, function(rows, answers) {
    if (!answers$is_whole) {
      abort("limit", c(
        "The solver did not finish in {solver$timeout} s.",
        "Fix more inputs with {.fn set_initial}, try fewer {.arg nodes}, or raise {.arg timeout}."
      ))
    }
    answer_spaces(answers, rules$nodes)
  })
  query <- as.integer(unlist(lapply(found, `[[`, "query")))
  c(select_spaces(join_spaces(found), rules$nodes, order(query)), list(query = sort(query)))
}

queries_per_run <- 250

# A minimal trap space inside each of the trap spaces. Only the rules of its free nodes matter, so
# it may be that of any mutant.
minimal_spaces_within <- function(solver, rules, spaces) {
  values <- t(unpack_spaces(spaces, rules$nodes))
  fixed <- which(!is.na(values)) - 1L
  ask_solver(solver, rules, list(
    count = ncol(values), held_row = fixed %/% nrow(values) + 1L,
    held_node = fixed %% nrow(values) + 1L, held_on = values[fixed + 1L]
  ))
}
