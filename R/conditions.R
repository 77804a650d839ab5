#' Tables of conditions
#'
#' A screen simulates one variant of a model for each row of a data frame. Write that table
#' yourself, read it from a file, or make it with [mutant_conditions()], [patient_conditions()],
#' [cfg_conditions()] and [cross_conditions()].
#'
#' | Column | Meaning |
#' |---|---|
#' | `condition` | A unique label. Where it is missing, one is made up from the rest of the row. |
#' | `off`, `on` | Nodes held at 0 and at 1: names separated by commas, or a list column. |
#' | `NAME.value` | The value of the variable `$NAME`, as in [set_variables()]. |
#' | `NODE.istate` | The probability that the node starts on, as in [set_initial()]. |
#' | `NODE.dose` | The share of cells in which the node is knocked out, as in [set_doses()]. |
#' | `NODE.up`, `NODE.down` | A factor of 0 or more on the node's rate of turning on, or off. |
#' | `NODE.logic` | Another rule for the node, as in [set_rules()]. See below. |
#' | `NODE.tau`, `NODE.n`, `NODE.k`, `NODE.ymax` | Parameters that only [maboss_ode()] takes. |
#' | any other | A label, which is carried into the results. |
#'
#' Every column is optional, but labels alone are an error unless they continue an earlier screen.
#' `NA` or an empty cell leaves the model as it is, so an empty row is the wild type.
#' But a spreadsheet's blank rows are left out: those below the first row if all other
#' rows have a `condition`, and otherwise those after the first blank one. A spreadsheet's row of
#' totals is an error. Factors count as their text, and blanks round text are dropped. A table may
#' have up to 10 million rows. In a model with a node called NA, the empty cells of `off`, `on` and
#' `NODE.logic` must be `""`, also in the tables given to [cross_conditions()].
#'
#' A made-up label lists the row's labels and changes. In a table with over six columns of changes,
#' it leaves out doses of 0 and factors of 1, and all changes where the label columns are enough.
#' There the row's number stands for more than six changes other than mutations and doses.
#'
#' So that a slip of the pen can't pass for a label, these names and their near misses are errors: a
#' setting, `seed`, a column of the results or scores (`time`, `state`, `node`, `prob`, `se` and the
#' like), a bare node or variable, and a node with any other suffix. So is a label column, such as
#' `knockout` or `p53_KO`, that speaks of a change which its row does not make, unless its name ends
#' in `_label`. A name that ends in `.up` or `.down`, and is no node's, is a label only if it is
#' `follow.up` or its cells are words. An error in a name or in a cell has the class
#' `mabossgpu_error_table` and the fields `column` and, for a cell, `row`.
#'
#' @section Rules:
#' A cell of `NODE.logic` is one expression over the model's nodes and variables, in the `.bnd`
#' language. The node's rates stay, and must use `@logic`, as default rates do. In a multi-valued
#' component, write rules that keep a level on only while the one below it is on.
#'
#' A table may have 1,000 different rules, and is compiled once for all of them. The exception is a
#' rule that changes which values the node's rates can take: one that gives a number and not a truth
#' value, or a constant where the rates have a leak. Each stretch of rows with such a rule is
#' simulated apart, so keep those rows together.
#'
#' @seealso [maboss_screen()] to simulate them, and [continuing] for one table after another.
#' @name conditions
#' @family conditions
#' @examples
#' data.frame(
#'   condition = c("untreated", "double knock-out", "drug"),
#'   off = c(NA, "p53, p73", NA),
#'   NICD.dose = c(NA, NA, 0.8)
#' )
#'
#' variants <- data.frame(B.logic = c(NA, "A & !C", NA), C.up = c(NA, NA, 0.1))
#' final_nodes(maboss_screen(maboss_model("A: !C; B: A; C: B;"), variants, max_time = 5))
NULL

#' List the mutants of a model
#'
#' Makes the [conditions] of a mutant screen: the wild type, then each node knocked out and
#' over-expressed, then each pair of nodes in its four combinations, and so on.
#'
#' @inheritParams set_outputs
#' @param nodes The names of the nodes to mutate; by default all.
#' @param order The largest number of nodes mutated at once. With n nodes, order 1 gives 2n + 1
#'   conditions and order 2 gives 2n^2 + 1, less the mutants that would hold a level of a
#'   multi-valued component on and a lower one off.
#' @param mutations The kinds of mutation: `"off"` for knock-outs, `"on"` for over-expression, or
#'   both. With one kind, order 1 gives n + 1 conditions.
#' @return A data frame with the columns `condition`, a label such as `"wild type"` or
#'   `"p53 off + NICD on"`, and `off` and `on`, which hold names separated by commas.
#' @family conditions
#' @export
#' @examples
#' model <- maboss_model("A: !C; B: A; C: B;")
#' mutant_conditions(model)
#' mutant_conditions(model, c("A", "B"), order = 2)
#' mutant_conditions(model, order = 2, mutations = "off")
mutant_conditions <- function(model, nodes = NULL, order = 1, mutations = c("off", "on")) {
  check_model(model)
  nodes <- if (is.null(nodes)) model$nodes else unique(check_nodes(model, nodes))
  sizes <- seq_len(min(check_number(order, min = 0, whole = TRUE), length(nodes)))
  is_wanted <- c("off", "on") %in% check_measures(mutations, c("off", "on"))
  kinds <- sum(is_wanted)
  check_condition_count(1 + sum(choose(length(nodes), sizes) * kinds^sizes))

  # Each mutant is extended only by nodes after its last one, so every set of nodes comes up once.
  # `mutants` has a column for each mutant of the current size: its indices into `words`.
  mutants <- matrix(0L, 0, 1)
  last_node <- 0L
  codes <- list(integer())
  for (size in sizes) {
    choices <- kinds * (length(nodes) - last_node)
    added <- sequence(choices, from = kinds * last_node + 1L)
    mutants <- rbind(mutants[, rep.int(seq_along(choices), choices), drop = FALSE], added)
    if (size < max(sizes)) last_node <- (added + kinds - 1L) %/% kinds
    codes[[size]] <- mutants
  }
  ends <- cumsum(rep.int(c(0L, sizes), c(1L, lengths(codes)[sizes] %/% sizes)))
  codes <- unlist(codes)
  words <- lapply(mutant_words(nodes), `[`, rep(is_wanted, length(nodes)))
  without_invalid_levels(model, list2DF(list(
    condition = joined_text(
      words$condition, codes, ends,
      separator = " + ", empty = wild_type_label, is_distinct = TRUE
    ),
    off = joined_text(words$off, codes, ends), on = joined_text(words$on, codes, ends)
  )))
}

without_invalid_levels <- function(model, table) {
  if (is.null(model_levels(model))) return(table)
  held <- parse_held(table, nrow(table), "conditions", model$nodes)
  invalid <- rows_against_levels(model, held$row, as.integer(held$node), held$on)
  list2DF(lapply(table, `[`, !seq_len(nrow(table)) %in% invalid))
}

#' Cross two tables of conditions
#'
#' Combines each row of one table of [conditions] with each row of another, such as patients with
#' drugs.
#'
#' A row of `b` is applied on top of a row of `a`. So **`b` wins** where both fill the same column,
#' or where one holds a node off and the other holds it on. But **factors multiply**: a drug with
#' `X.up = 0.5` halves the rate that a patient's `X.up` gives. All other changes add up, and a dose
#' wins over a mutation.
#'
#' @param a,b Tables of [conditions]. To keep the rows of `a` as controls, give `b` an empty row.
#' @return A table of conditions with a row for each pair, in which `b` varies fastest.
#'   `condition_a` and `condition_b` are the labels of the two rows, and `condition` joins them. A
#'   label column that both tables have also gets the endings `_a` and `_b`.
#' @family conditions
#' @export
#' @examples
#' tumours <- data.frame(condition = c("primary", "relapse"), on = c(NA, "NICD"), off = "p53")
#' drugs <- data.frame(condition = c("untreated", "inhibitor"), AKT2.dose = c(NA, 0.8))
#' cross_conditions(tumours, drugs)
cross_conditions <- function(a, b) {
  columns <- list(a = condition_columns(a, "a"), b = condition_columns(b, "b"))
  is_na_unclear <- may_lack_na(a, columns$a) || may_lack_na(b, columns$b)
  check_condition_count(as.double(nrow(a)) * nrow(b))
  a <- parse_conditions(columns$a, nrow(a), "a")
  b <- parse_conditions(columns$b, nrow(b), "b")
  from_a <- rep(seq_len(a$count), each = b$count)
  from_b <- rep(seq_len(b$count), times = a$count)

  sides <- list(condition_a = a$condition[from_a], condition_b = b$condition[from_b])
  condition <- unique_labels(joined_text(
    c(a$condition, b$condition), c(rbind(from_a, from_b + a$count)), 2L * seq_along(from_a),
    separator = " | ", empty = wild_type_label
  ))
  labels <- c(sides, cross_labels(a, b, from_a, "_a"), cross_labels(b, a, from_b, "_b"))
  names(labels) <- make.unique(names(labels), sep = "_")

  changes <- lapply(a$changes, `[`, from_a)
  for (column in names(b$changes)) {
    changes[[column]] <- cross_cells(changes[[column]], b$changes[[column]][from_b], column)
  }
  crossed <- list2DF(c(list(condition = condition), labels, cross_held(a, b), changes))
  if (is_na_unclear) return(mark_lacking_na(crossed))
  for (column in names(changes)[names_nodes(names(changes))]) {
    crossed[[column]][is.na(crossed[[column]])] <- ""
  }
  crossed
}

cross_cells <- function(a, b, column) {
  if (is.null(a)) return(b)
  crossed <- if (edit_suffix(column) %in% factor_suffixes) a * b else b
  crossed[is.na(a)] <- b[is.na(a)]
  replace(crossed, is.na(b), a[is.na(b)])
}

cross_labels <- function(table, other, rows, ending) {
  labels <- lapply(table$labels, `[`, rows)
  is_shared <- names(labels) %in% names(other$labels)
  names(labels)[is_shared] <- paste0(names(labels)[is_shared], ending)
  labels
}

cross_held <- function(a, b) {
  names <- union(levels(a$held$node), levels(b$held$node))
  repeated <- function(held, rows) {
    nodes <- match(levels(held$node), names)[held$node]
    list(row = c(rows), node = rep(nodes, ncol(rows)), on = rep(held$on, ncol(rows)))
  }
  held <- Map(
    c,
    repeated(a$held, outer((a$held$row - 1L) * b$count, seq_len(b$count), "+")),
    repeated(b$held, outer(b$held$row, (seq_len(a$count) - 1L) * b$count, "+"))
  )
  attributes(held$node) <- list(levels = names, class = "factor")
  held_columns(lapply(held, `[`, !duplicated(held_keys(held), fromLast = TRUE)), a$count * b$count)
}
