# How a plot names states. A name that is too long gives way to a code, which follows from the
# state alone, and a key above the plot shows the nodes of each code.

max_key_nodes <- 55

# No vowels, so that a code is never a word, and nothing that looks like another sign.
code_signs <- strsplit("23456789BCDFGHJKLMNPQRSTVWXZ", "")[[1]]
code_modulus <- 16777213 # a prime, whose square is exact in a double

# Published figures carry these codes, so the hash must never change.
node_hashes <- function(nodes) {
  vapply(nodes, USE.NAMES = FALSE, FUN.VALUE = 0, function(node) {
    mix <- function(hash, sign) (hash * hash + 65599 * sign) %% code_modulus
    Reduce(mix, c(as.integer(charToRaw(enc2utf8(node))), 1:3), 0)
  })
}

# Tabulation hashing: a state's hash is the sum of those of its nodes that are on.
state_hashes <- function(bits, nodes) {
  bytes <- state_bytes(bits, nodes)
  is_set <- matrix(as.integer(rawToBits(as.raw(0:255))), 8)
  by_node <- matrix(c(node_hashes(nodes), double(-length(nodes) %% 8)), 8)
  hashes <- 0
  for (row in seq_len(nrow(bytes))) {
    hashes <- hashes + colSums(is_set * by_node[, row])[as.integer(bytes[row, ]) + 1]
  }
  hashes %% code_modulus
}

hash_codes <- function(hashes) {
  signs <- lapply(4:0, function(place) {
    code_signs[hashes %/% length(code_signs)^place %% length(code_signs) + 1]
  })
  do.call(paste0, c("#", signs))
}

# The rows of `bits` that have these names or codes, or NA. Of several, the heaviest has a code.
states_called <- function(names, bits, nodes, weight) {
  rows <- match_states(names, bits, nodes)
  is_code <- startsWith(names, "#")
  if (any(is_code)) {
    heaviest <- order(-weight)
    codes <- hash_codes(state_hashes(bits, nodes))
    rows[is_code] <- heaviest[match(names[is_code], codes[heaviest])]
  }
  rows
}

# Distinct `labels` for the names `states` of a model with `nodes`. If one is longer than `longest`
# they are codes, with a `key` and a `caption` for with_state_key().
state_labels <- function(states, nodes, longest = 60, width = 40) {
  if (max(0, nchar(states)) <= longest) return(list(labels = wrap_states(states, width, Inf)))
  on <- do.call(rbind, lapply(strsplit(states, " -- ", fixed = TRUE), function(own) nodes %in% own))
  labels <- make.unique(hash_codes(state_hashes(pack_states(on), nodes)))
  labels[rowSums(on) == 0] <- "<nil>"
  dimnames(on) <- list(labels, nodes)
  on <- on[, colSums(on) > 0, drop = FALSE]
  always <- if (ncol(on) > max_key_nodes && nrow(on) > 1) colnames(on)[colSums(on) == nrow(on)]
  on <- on[, !colnames(on) %in% always, drop = FALSE]
  shown <- telling_columns(on, max_key_nodes)
  list(labels = labels, key = on[, shown, drop = FALSE], caption = c(
    if (length(always) > 0) paste0("Also on in all these states: ", some_names(always), "."),
    omission(length(shown), ncol(on), "nodes in the key: enough to tell the states apart")
  ))
}

# At most `limit` columns of a logical matrix, among them some that tell all its rows apart.
telling_columns <- function(on, limit) {
  if (ncol(on) <= limit) return(seq_len(ncol(on)))
  evenest <- order(abs(colMeans(on) - 0.5))
  kinds <- rep(1L, nrow(on))
  needed <- integer()
  for (column in evenest) {
    finer <- pair_ids(kinds, on[, column] + 1L)
    if (max(finer) > max(kinds)) needed <- c(needed, column)
    kinds <- finer
  }
  sort(utils::head(union(needed, evenest), limit))
}

# `naming` is from state_labels(). The key is a row of the facet's table, which is ggplot2's way to
# add to the panels, so the value is still one ggplot.
with_state_key <- function(plot, naming) {
  if (is.null(naming$key)) return(plot)
  facet <- plot$facet
  keyed <- ggplot2::ggproto(NULL, facet, key = naming$key, draw_panels = function(self, ...) {
    panels <- ggplot2::ggproto_parent(facet, self)$draw_panels(...)
    key <- state_key(self$key)
    panels <- gtable::gtable_add_rows(panels, ggplot2::unit(key$height, "pt"), pos = 0)
    gtable::gtable_add_grob(
      panels, ggplot2::ggplotGrob(key$plot), t = 1, l = 1, r = ncol(panels), name = "state-key"
    )
  })
  add_caption(plot + keyed, "Top: the nodes that are on (dark) in each state.", naming$caption)
}

# The `plot` of a logical matrix of states by nodes, and its `height` in points.
state_key <- function(on) {
  row_size <- min(7, name_size(nrow(on), 90))
  node_size <- min(7, name_size(ncol(on), 370))
  frame <- expand.grid(state = downwards(rownames(on)), node = in_order(colnames(on)))
  frame$on <- in_order(c(on), c(TRUE, FALSE))
  plot <- new_plot(frame, ggplot2::aes(.data$node, .data$state)) + on_off_tiles("grey25") +
    ggplot2::scale_x_discrete(position = "top") + ggplot2::labs(x = NULL, y = NULL) +
    ggplot2::theme(
      axis.text.x.top = ggplot2::element_text(size = node_size, angle = 90, hjust = 0, vjust = 0.5),
      axis.text.y = ggplot2::element_text(size = row_size), legend.position = "none",
      panel.grid = ggplot2::element_blank(), plot.margin = ggplot2::margin(0, 0, 6, 0),
      plot.background = ggplot2::element_blank()
    )
  names <- sign_width * node_size * max(nchar(colnames(on)))
  list(plot = plot, height = 1.15 * row_size * nrow(on) + names + 12)
}
