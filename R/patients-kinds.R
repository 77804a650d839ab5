# Each kind of data, from a gene_table() to a matrix. Data of another kind often holds valid numbers
# too, and would give wrong patients, so it is recognised and refused here.

# No count or intensity has so large a logarithm.
max_log_expression <- 50

read_expression <- function(table) {
  values <- gene_matrix(table)
  known <- values[!is.na(values)]
  # The z-scores of outliers can be large too.
  is_large <- any(known > max_log_expression) && !is_centred(known)
  is_counted <- length(known) >= 200 && all(known >= 0 & known == trunc(known))
  if (is_large || is_counted) {
    evidence <- if (is_large) paste("reaches", signif(max(known), 3)) else "has only whole numbers"
    abort("argument", c(
      paste0("{.arg {table$arg}} ", evidence, ", so it looks like counts or TPM, not a log scale."),
      "Normalise counts by library size, and give {.code log2(x + 1)} or z-scores."
    ))
  }
  values
}

read_levels <- function(table) {
  values <- gene_matrix(table)
  outside <- which(values < 0 | values > 1, arr.ind = TRUE)
  if (nrow(outside) == 0) return(values)
  patient <- outside[[1, 2]]
  rows <- outside[outside[, 2] == patient, 1]
  place <- column_place(table$arg, colnames(values)[[patient]])
  abort_cells("argument", place, which(!is.na(table$genes))[rows], c(
    "{values[[rows[[1]], patient]]} is not a level from 0 to 1.",
    "To have measured values scaled, give them as {.arg expression}."
  ))
}

is_centred <- function(values) {
  isTRUE(mean(values < 0, na.rm = TRUE) > 0.25)
}

check_same_scale <- function(expression, reference) {
  tables <- list(expression = expression, reference = reference)
  centred <- vapply(tables, is_centred, NA)
  # Centred data of this size is all but sure to have a negative value.
  positive <- vapply(tables, function(values) {
    sum(!is.na(values)) >= 50 && all(values >= 0, na.rm = TRUE)
  }, NA)
  if (any(centred) && any(positive)) {
    abort("argument", c(
      "{.arg {names(which(centred))}} is centred on 0, and {.arg {names(which(positive))}} is not.",
      "Give both on the same scale."
    ))
  }
}

# 0 for a loss of function, 1 for a gain and NA for neither, with one row for each gene.
read_mutations <- function(table) {
  words <- lapply(table$columns, function(cells) if (!is.numeric(cells)) bare_word(cells))
  used <- unique(unlist(words, use.names = FALSE))
  if (any(c("true", "false") %in% used)) abort_mutation_status()
  table$columns <- Map(function(cells, words) {
    code <- match(words, c("loss", "gain")) - 1
    if (all(is.na(code))) cells else ifelse(is.na(code), as.character(cells), code)
  }, table$columns, words)
  calls <- gene_matrix(table, 0:1)
  if (!any(c("loss", "gain") %in% used) && is_mutation_status(calls)) abort_mutation_status()

  # A gene may have a row for each of its variants, and then a loss wins.
  losses <- rowsum(1 - calls, rownames(calls), na.rm = TRUE)
  gains <- rowsum(calls, rownames(calls), na.rm = TRUE)
  call_of(losses > 0, gains > 0)
}

# Whether 1 seems to mean "mutated". Real calls are sparse, include tumour suppressors, and seldom
# go both ways in one gene.
is_mutation_status <- function(calls) {
  zeros <- rowSums(calls == 0, na.rm = TRUE)
  ones <- rowSums(calls == 1, na.rm = TRUE)
  if (sum(zeros) == 0) return(length(unique(rownames(calls)[ones > 0])) >= 10)
  if (!anyNA(calls)) return(TRUE)
  is_called <- !is.na(calls)
  is_dense <- mean(is_called[zeros + ones > 0, colSums(is_called) > 0]) > 0.5
  is_dense && any(zeros > 0 & ones > 0) && (sum(zeros) > sum(ones) || sum(is_called) >= 10)
}

abort_mutation_status <- function() {
  abort("argument", c(
    "{.arg mutations} seems to say whether each gene is mutated, and not what the mutation does.",
    'Give "loss" for a loss of function, "gain" for a gain, and NA for a gene that is not mutated.',
    "As a rule, a mutated tumour suppressor is lost and a mutated oncogene is gained."
  ))
}

# 0 for a deep deletion, 1 for an amplification, and NA for the rest.
read_copy_number <- function(table) {
  codes <- gene_matrix(table, -2:2)
  if (nrow(codes) >= 5 && 1 %in% codes && mean(codes %in% 2) > 0.5 &&
        all(codes >= 0, na.rm = TRUE)) {
    abort("argument", c(
      "{.arg copy_number} is mostly 2, so it seems to count copies.",
      "Give GISTIC codes, in which 0 is the normal number, -2 a deletion and 2 an amplification."
    ))
  }
  call_of(codes == -2, codes == 2)
}
