# The words of a report: what to be careful of, the methods and the references.

max_interval_width <- 0.1

# The name of a model's file, without the folder, which may be private.
model_title <- function(model) {
  name <- sub(" [(]translated[)]$", "", as_utf8(model$sources[[1]]$label))
  name <- sub("^.*[/\\\\]", "", name)
  if (grepl(".", name, fixed = TRUE)) return(name)
  paste("a model of", counted(length(model$nodes), "node"))
}

result_cautions <- function(x) {
  errors <- c(shares_of(x, x$tables$final_nodes$count)$se, x$tables$nodes$se)
  widest <- 2 * stats::qnorm(0.975) * max(errors, 0, na.rm = TRUE)
  # Few trajectories may all agree, and then have no spread at all.
  if (!is_exact(x)) widest <- max(widest, 4 / (x$layout$sample_count + 4))
  c(result_notes(x), if (widest > max_interval_width) {
    paste0(
      "With ", counted(x$layout$sample_count, "trajectory", "trajectories"), ", the 95% interval ",
      "of a probability is up to ", signif(min(widest, 1), 2), " wide. Four times as many halve it."
    )
  })
}

# `scores` is a list of tables.
score_cautions <- function(scores) {
  if (length(scores) == 0 || scores[[1]]$measure[[1]] == "prob") return(NULL)
  count <- nrow(scores[[1]]) - 1
  if (count >= 20) {
    paste0(
      "Each interval stands alone. If none of these ", format(count, big.mark = ","), " conditions",
      " had an effect, up to about ", format(round(count / 20), big.mark = ","), " would seem to",
      " by chance. Confirm a small effect with another seed."
    )
  }
}

process_methods <- function(model) {
  paste0(
    "The Boolean network (", model_title(model), ") was treated as a ",
    if (model_config(model)$discrete_time) "discrete" else "continuous", "-time Markov process in ",
    "the manner of MaBoSS [2, 3], with ", own_version(), " [1] in R ", getRversion(), "."
  )
}

result_methods <- function(x) {
  layout <- x$layout
  span <- sprintf("from time %s to %s", format(layout$elapsed), end_time(x))
  solution <- if (is_exact(x)) {
    paste0("Its master equation was solved ", span, ", with no sampling.")
  } else {
    sampling_methods(x, span)
  }
  paste(collapse = " ", c(
    process_methods(x$model), solution,
    if (layout$elapsed > 0 || isTRUE(x$has_start)) {
      "The cells began where an earlier run or a table left them, not in the model's initial state."
    },
    if (any(c("nodes", "states") %in% x$collect)) {
      paste0("Time courses are averages over windows of ", format(layout$time_tick), ".")
    },
    if (run_info(x)$backend == "gpu") "The computation ran on a GPU, as first done in [4]."
  ))
}

sampling_methods <- function(x, span) {
  info <- run_info(x)
  generators <- c(philox = "Philox4x32-10", mt = "TinyMT32")
  paste0(
    if (!is.null(x$conditions)) {
      paste0("For each of ", counted(condition_count(x), "condition"), ", ")
    },
    counted(x$layout$sample_count, "trajectory was", "trajectories were"), " sampled ", span,
    " by ", if (info$method == "gillespie") "Gillespie's algorithm" else info$method,
    ", with the seed ", sprintf("%.0f", info$seed),
    if (!is.na(info$generator)) paste(" and the generator", generators[[info$generator]]), "."
  )
}

score_methods <- function(x, scores, scoring) {
  if (length(scores) == 0) return(NULL)
  texts <- unlist(attr(scores, "texts"))
  defined <- paste(names(texts), "is", texts, recycle0 = TRUE)[names(texts) != texts]
  control <- as_text(scoring$control)
  control <- if (length(control) == 0) "the untreated condition" else dQuote(control, FALSE)
  c(
    if (length(defined) > 0) paste0("Among the phenotypes, ", paste(defined, collapse = "; "), "."),
    if (scores[[1]]$measure[[1]] == "prob") {
      paste0("Probabilities are those at time ", end_time(x), ", with Wilson's 95% intervals.")
    } else {
      paste0(
        "An effect is a phenotype's probability at time ", end_time(x), " less that in ", control,
        if (!is.null(scoring$within)) paste(" of the same", toString(scoring$within)),
        ". Conditions shared their random numbers, which the 95% intervals allow for by a",
        " jackknife over batches of trajectories."
      )
    }
  )
}

html_references <- function() {
  entries <- lapply(unclass(utils::citation("mabossgpu")), function(entry) {
    authors <- toString(format(entry$author, include = c("given", "family")))
    place <- toString(c(entry$journal, entry$volume, sub("--", "-", entry$pages), entry$note))
    title <- gsub("[{}]", "", entry$title)
    element("li", paste0(
      authors, " (", entry$year, "). ", title, ". ", place, ".",
      if (!is.null(entry$doi)) paste0(" doi:", entry$doi)
    ))
  })
  element("ol", class = "references", unname(entries))
}
