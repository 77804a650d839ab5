# A cohort's tables, and how their genes and patients match up.

summary_columns <- c(
  "total", "totals", "grandtotal", "sum", "count", "mean", "average", "median", "min", "max", "sd",
  "stdev", "variance"
)

# The tables that were given, as matrices of genes by patients.
read_cohort <- function(model, data) {
  data <- Filter(Negate(is.null), data)
  if (length(data) == 0) {
    abort("argument", "Give at least one table: expression, levels, mutations or copy number.")
  }
  readers <- list(
    expression = read_expression, levels = read_levels, mutations = read_mutations,
    copy_number = read_copy_number
  )
  Map(function(read, table, arg) read(gene_table(model, table, arg)), readers[names(data)], data,
      names(data))
}

# Gives `arg`, each row's `genes`, and the cells as `columns`, one for each patient.
gene_table <- function(model, table, arg) {
  columns <- gene_columns(table, arg)
  check_node_na(model, columns[[1]], column_place(arg, names(columns)[[1]]))
  genes <- as_text(columns[[1]])
  columns <- columns[-1]
  names(columns) <- as_text(names(columns))
  columns <- columns[!names(columns) %in% c("Entrez_Gene_Id", NA)] # cBioPortal's second column
  for (patient in names(columns)[duplicated(patient_keys(names(columns)))]) {
    abort_column("argument", column_place(arg, patient), "this patient is there more than once.")
  }
  for (summary in names(columns)[bare_word(names(columns)) %in% summary_columns]) {
    abort_column("argument", column_place(arg, summary), c(
      "it looks like a summary of the patients, and would count as one more.",
      "Delete the column or, if it is a patient, give it another name."
    ))
  }
  list(arg = arg, genes = genes, columns = columns)
}

# A gene_table() as a matrix. `codes` are the values allowed besides NA; by default any number.
gene_matrix <- function(table, codes = NULL) {
  places <- lapply(names(table$columns), column_place, arg = table$arg)
  values <- Map(coded_numbers, table$columns, places, MoreArgs = list(codes))
  values <- matrix(
    as.double(unlist(values, use.names = FALSE)), length(table$genes), length(table$columns),
    dimnames = list(table$genes, names(table$columns))
  )
  values[!is.na(table$genes), , drop = FALSE]
}

# The table as a list of columns, of which the first names the genes.
gene_columns <- function(table, arg) {
  if (!is.matrix(table) && !is.data.frame(table)) {
    abort_argument(arg, "a matrix or data frame of genes by patients", table)
  }
  if (is.null(colnames(table))) abort("argument", "{.arg {arg}} needs patients as column names.")
  genes <- if (is.matrix(table)) rownames(table) else attr(table, "row.names")
  table <- as.data.frame(table, optional = TRUE)
  if (is.character(genes)) return(c(list(gene = genes), as.list(table)))
  columns <- table_columns(table, arg)
  if (length(columns) == 0 || !inherits(columns[[1]], c("character", "factor"))) {
    abort("argument", "{.arg {arg}} needs genes as row names, or as text in its first column.")
  }
  columns
}

coded_numbers <- function(cells, place, codes) {
  if (is.double(cells)) cells[is.nan(cells)] <- NA # as 0 / 0 leaves in normalised data
  numbers <- column_numbers(cells, place)
  rows <- if (!is.null(codes)) which(!numbers %in% c(codes, NA))
  if (length(rows) > 0) {
    abort_cells("argument", place, rows, "{numbers[[rows[[1]]]]} is none of {codes}, nor NA.")
  }
  numbers
}

# read.csv() turns TCGA-01 into TCGA.01, and other readers don't.
patient_keys <- function(patients) {
  make.names(as_utf8(patients))
}

# The patients who are in every table. They may be absent from `mutations`, if they have none.
cohort_patients <- function(data) {
  keys <- lapply(data, function(values) patient_keys(colnames(values)))
  if (length(Reduce(intersect, keys)) == 0) {
    abort("argument", "No patient is a column of every table given: {.arg {names(data)}}.")
  }
  required <- if (length(keys) > 1) keys[names(keys) != "mutations"] else keys
  keys <- unlist(keys, use.names = FALSE)
  everyone <- unlist(lapply(data, colnames), use.names = FALSE)
  everyone[!duplicated(keys) & keys %in% Reduce(intersect, required)]
}

# The columns of `patients`, which are all NA for one whom the table lacks.
patient_columns <- function(values, patients) {
  values[, match(patient_keys(patients), patient_keys(colnames(values))), drop = FALSE]
}

# `gene` and `node`, with an entry for each pair.
read_gene_map <- function(model, genes, measured) {
  namesakes <- intersect(model$nodes, measured)
  if (is.null(genes)) return(list(gene = namesakes, node = namesakes))
  columns <- table_columns(genes, "genes")
  names(columns) <- sub("s$", "", bare_word(names(columns)))
  if (!all(c("gene", "node") %in% names(columns))) {
    abort("argument", "{.arg genes} needs the columns {.field gene} and {.field node}.")
  }
  check_node_na(model, columns[["node"]], column_place("genes", "node"))
  genes <- listed_names(columns[["gene"]], column_place("genes", "gene"))
  nodes <- listed_names(columns[["node"]], column_place("genes", "node"))
  pairs <- merge(list2DF(genes), list2DF(nodes), by = "row")
  pairs <- pairs[!duplicated(pairs[-1]), ]
  list(gene = pairs[[2]], node = pairs[[3]])
}

find_unmatched <- function(model, data, map, measured, patients) {
  is_known <- map$node %in% model$nodes
  matched <- map$node[is_known & map$gene %in% measured]
  if (length(matched) == 0) {
    abort("argument", c(
      "No gene in the data belongs to a node of the model.",
      "Genes must be rows, and {.arg genes} must give the node of each."
    ))
  }
  everyone <- unlist(lapply(data, colnames), use.names = FALSE)
  keys <- patient_keys(everyone)
  list(
    genes = setdiff(map$gene[is_known], measured),
    nodes = setdiff(model$nodes, matched),
    unknown_nodes = unique(map$node[!is_known]),
    unused_genes = setdiff(measured, map$gene[is_known]),
    patients = everyone[!duplicated(keys) & !keys %in% patient_keys(patients)]
  )
}

report_unmatched <- function(unmatched, mutations, patients) {
  unmutated <- patients[!patient_keys(patients) %in% patient_keys(colnames(mutations))]
  if (!is.null(mutations) && length(unmutated) > 0) {
    inform("unmutated", "Not in {.arg mutations}, so they have none: {abridge(as_utf8(unmutated))}")
  }
  headings <- c(
    genes = "Genes with no data", nodes = "Nodes with no data",
    unknown_nodes = "Nodes not in the model", unused_genes = "Genes with no node",
    patients = "Patients left out"
  )
  unmatched <- Filter(length, unmatched)
  if (length(unmatched) == 0) return()
  lines <- paste0(headings[names(unmatched)], ": ", vapply(lapply(unmatched, as_utf8), abridge, ""))
  inform("unmatched", c(
    sprintf("{lines[[%d]]}", seq_along(lines)), 'The attribute "unmatched" lists them all.'
  ))
}
