#' Personalise a model for each patient
#'
#' Turns the molecular data of a cohort into a table of [conditions] with a row for each patient, by
#' the PROFILE method. To treat the patients, cross it with drugs by [cross_conditions()].
#'
#' Each data table has a row for each gene and a column for each patient. It is a matrix or a data
#' frame, with the genes as row names or in the first column. `NA` leaves a node alone. A
#' patient whom `mutations` lacks has no mutations. One whom another table lacks is left out.
#'
#' @section Expression:
#' Each gene gets a level from 0 to 1, by the first class that fits its values in the reference
#' cohort. Here t is a tenth of the median range of *all* genes, so give the whole table.
#'
#' | Class | Test | Level |
#' |---|---|---|
#' | discarded | range below t, or over 95% zeros | `NA` |
#' | bimodal | dip test p < 0.05, bimodality index > 1.5, excess kurtosis < 1 | posterior |
#' | zero-inflated | the density peaks below t | linear from the 1st to the 99th percentile |
#' | unimodal | otherwise | logistic: 0.5 at the median, 0.75 one [mad()] above it |
#'
#' The posterior is that of the higher of two Gaussians with a common variance. The packages diptest
#' and mclust are needed for this. In a table with negative values, no gene is zero-inflated. A
#' node's level v is the mean over its genes.
#'
#' With `expression_as = "mutants"`, a bimodal gene is 0 or 1 where that posterior is 95% certain,
#' and another gene where it lies more than an interquartile range outside the quartiles.
#'
#' @section Held nodes:
#' Each gene gets its call first: a mutation wins over copy number, and both win over expression. A
#' node is then held where those of its genes that have a call agree.
#'
#' @inheritParams set_outputs
#' @param expression Expression on a log scale, such as `log2(TPM + 1)`, or centred, as z-scores and
#'   protein arrays are. Counts and TPM are refused.
#' @param mutations `"loss"` or 0 for a loss of function, `"gain"` or 1 for a gain, and `NA` for a
#'   gene that is not mutated. Numbers that look like a matrix of mutated and not mutated, such as
#'   those with no `NA`, are refused; the words never are.
#' @param copy_number GISTIC codes from -2 to 2. A node is held off by -2 and on by 2.
#' @param genes A data frame with the columns `gene` and `node`. A gene may have several nodes, and
#'   a node several genes, in separate rows or separated by commas. By default, a gene belongs to
#'   the node of the same name.
#' @param expression_as What a node's level v changes:
#'
#'   * `"rates"`: node X starts on with probability v; its up rate is multiplied, and its down
#'     rate divided, by `amplification^(2 * v - 1)`. This changes `$u_X` and `$d_X` where the model
#'     uses them. Otherwise, as for a `.bnet` model, the table has the factors `X.up` and `X.down`.
#'   * `"initial"`: only the probability of starting on.
#'   * `"mutants"`: clearly low or high nodes are held off or on.
#' @param amplification The largest factor by which expression changes a rate.
#' @param reference The expression of the cohort that defines low and high; by default `expression`.
#' @param levels In place of `expression`: levels from 0 to 1 that are ready made, as PROFILE's
#'   normalised tables are. They are used as they are, in the way that `expression_as` says. With
#'   `"mutants"`, a level up to 0.05 is 0, and one from 0.95 is 1.
#' @return A table of conditions whose `condition` is the patient. The attribute `"gene_classes"`
#'   is a data frame of each `gene` used from `expression` and its `class`. A message tells what
#'   matched nothing, and the attribute `"unmatched"` lists it in full:
#'
#'   * `genes`: genes of the model's nodes that are in no data table.
#'   * `nodes`: the model's nodes that have no gene in any data table.
#'   * `unknown_nodes`: nodes in `genes` that the model lacks.
#'   * `unused_genes`: genes in the data that belong to no node.
#'   * `patients`: patients left out because a table other than `mutations` lacks them.
#' @references Beal J, Montagud A, Traynard P, Barillot E, Calzone L (2019). Personalization of
#'   logical models with multi-omics data allows clinical stratification of patients. *Frontiers in
#'   Physiology* 9, 1965.
#' @family conditions
#' @export
#' @examples
#' model <- maboss_example("invasion")
#' genes <- data.frame(gene = c("TP53", "NOTCH1"), node = c("p53", "NICD"))
#' mutations <- rbind(TP53 = c(P1 = "loss", P2 = NA, P3 = "loss", P4 = NA))
#' patient_conditions(model, mutations = mutations, genes = genes)
#' patient_conditions(model, levels = rbind(NICD = c(P1 = 0.75, P2 = 0.1), p53 = c(0.25, NA)))
#'
#' if (requireNamespace("diptest") && requireNamespace("mclust")) {
#'   expression <- rbind(NOTCH1 = c(P1 = 4.1, P2 = 5.3, P3 = 6, P4 = 8.2))
#'   patient_conditions(model, expression, mutations, genes = genes, expression_as = "initial")
#' }
patient_conditions <- function(model, expression = NULL, mutations = NULL, copy_number = NULL,
                               genes = NULL, expression_as = "rates", amplification = 100,
                               reference = NULL, levels = NULL) {
  check_model(model)
  check_choice(expression_as, c("rates", "initial", "mutants"))
  check_number(amplification, min = 1)
  if (!is.null(levels) && !(is.null(expression) && is.null(reference))) {
    abort("argument", c(
      "{.arg levels} are ready made, and take the place of {.arg expression} and {.arg reference}.",
      "Give one or the other."
    ))
  }
  data <- read_cohort(model, list(
    expression = expression, levels = levels, mutations = mutations, copy_number = copy_number
  ))
  patients <- cohort_patients(data)
  measured <- unique(unlist(lapply(data, rownames), use.names = FALSE))
  map <- read_gene_map(model, genes, measured)
  unmatched <- find_unmatched(model, data, map, measured, patients)
  map <- lapply(map, `[`, map$node %in% model$nodes)

  by_gene <- function(values) {
    group_means(patient_columns(values, patients), rownames(values), unique(map$gene))
  }
  by_node <- function(values) {
    t(group_means(values[match(map$gene, rownames(values)), , drop = FALSE], map$node, model$nodes))
  }
  calls <- list(data$mutations, data$copy_number)
  numbers <- list()
  classes <- NULL
  scaled <- if (!is.null(levels)) list(levels = data$levels, calls = certain_calls(data$levels))
  if (!is.null(expression)) {
    if (!is.null(reference)) reference <- read_expression(gene_table(model, reference, "reference"))
    scaled <- scale_expression(data$expression, reference, map$gene)
    classes <- list2DF(list(gene = as.character(rownames(scaled$levels)), class = scaled$classes))
  }
  if (!is.null(scaled)) {
    if (expression_as == "mutants") {
      calls <- c(calls, list(scaled$calls))
    } else {
      levels <- by_node(by_gene(scaled$levels))
      levels <- levels[, colSums(!is.na(levels)) > 0, drop = FALSE]
      numbers <- suffixed_columns(levels, "istate")
    }
    if (expression_as == "rates") numbers <- c(numbers, rate_columns(model, levels, amplification))
  }
  held <- held_by_calls(lapply(Filter(Negate(is.null), calls), by_gene), by_node)
  report_unmatched(unmatched, data$mutations, patients)
  table <- list2DF(c(list(condition = patients), held_columns(held, length(patients)), numbers))
  structure(table, gene_classes = classes, unmatched = unmatched)
}

# For each of the groups `wanted`, the mean of its rows of `values`, ignoring NA.
group_means <- function(values, groups, wanted) {
  is_wanted <- groups %in% wanted
  values <- values[is_wanted, , drop = FALSE] + 0
  groups <- as.character(groups[is_wanted])
  means <- rowsum(values, groups, na.rm = TRUE) / rowsum(1 - is.na(values), groups)
  means <- means[match(wanted, rownames(means)), , drop = FALSE]
  structure(replace(means, is.nan(means), NA), dimnames = list(wanted, NULL))
}

# `calls` has a matrix of genes by patients for each kind of data, in order of precedence.
held_by_calls <- function(calls, by_node) {
  if (length(calls) == 0) return(list(row = integer(), node = factor(), on = logical()))
  unanimous <- function(means) replace(means, !means %in% 0:1, NA)
  genes <- Reduce(function(first, then) ifelse(is.na(first), then, first), lapply(calls, unanimous))
  nodes <- unanimous(by_node(genes))
  cells <- which(!is.na(nodes), arr.ind = TRUE)
  list(row = cells[, 1], node = factor(colnames(nodes)[cells[, 2]]), on = nodes[cells] == 1)
}

rate_columns <- function(model, levels, amplification) {
  variables <- model_variables(model)
  variables <- variables[variables$used, ]
  nodes <- as.character(colnames(levels))
  names <- outer(c("u_", "d_"), nodes, paste0)
  values <- variables$value[match(names, variables$variable)]
  is_present <- names %in% variables$variable
  direction <- rep(c(1, -1)[row(names)], each = nrow(levels))
  factors <- amplification^(direction * (2 * levels[, c(col(names)), drop = FALSE] - 1))
  rates <- rep(ifelse(is_present, values, 1), each = nrow(levels)) * factors
  colnames(rates) <- ifelse(is_present, names, nodes[col(names)])
  is_needed <- is_present | c(has_rates(model)[, match(nodes, model$nodes)])
  suffixes <- ifelse(is_present, "value", factor_suffixes)
  suffixed_columns(rates[, is_needed, drop = FALSE], suffixes[is_needed])
}

suffixed_columns <- function(values, suffix) {
  columns <- lapply(seq_len(ncol(values)), function(column) unname(values[, column]))
  structure(columns, names = paste(colnames(values), suffix, sep = ".", recycle0 = TRUE))
}
