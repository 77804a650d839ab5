# A graph's states as the columns of a table.

# The states `ids`, packed: the `bits` of the nodes and, if there are dosed nodes, the bits of those
# that are `blocked`.
packed_states <- function(graph, recipe, ids) {
  states <- graph_states(recipe, ids)
  list(bits = states$bits, blocked = if (length(dosed_nodes(graph)) > 0) states$blocked)
}

# The columns that describe `states` from packed_states(): `state`, `blocked` where there are doses,
# then `columns`, and `with_nodes` a column for each node.
state_columns <- function(graph, states, columns = NULL, with_nodes = FALSE) {
  nodes <- graph$model$nodes
  count <- ncol(state_bytes(states$bits, nodes))
  bytes_per_row <- 80 + with_nodes * 8 * length(nodes)
  check_table_size(count, count * bytes_per_row + name_bytes(states$bits, nodes))
  c(
    list(state = state_names(states$bits, nodes)),
    if (!is.null(states$blocked)) list(blocked = state_names(states$blocked, dosed_nodes(graph))),
    columns, if (with_nodes) node_columns(states$bits, nodes)
  )
}

# A unique name for each row of the `columns` of state_columns().
distinct_names <- function(columns) {
  is_blocked <- columns$blocked != "<nil>"
  suffixes <- sprintf(" (blocked: %s)", columns$blocked[is_blocked])
  replace(columns$state, is_blocked, paste0(columns$state[is_blocked], suffixes))
}

check_table_size <- function(rows, bytes) {
  if (bytes > memory_limit()) {
    abort("limit", c(
      "A table of {counted(rows, 'state')} is too large for the memory limit.",
      "Ask for fewer, or raise {.code options(mabossgpu.memory_limit)}."
    ))
  }
}

# The number of the one node in which the packed states numbered `from` and `to` differ.
flipped_nodes <- function(bits, nodes, from, to) {
  bytes <- state_bytes(bits, nodes)
  flipped <- integer(length(from))
  for (row in seq_len(nrow(bytes))) {
    change <- as.integer(xor(bytes[row, from], bytes[row, to]))
    flipped[change > 0] <- 8L * (row - 1L) + match(change[change > 0], 2^(0:7))
  }
  flipped
}
