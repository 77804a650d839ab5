# What the reports of runs, screens and dose grids hold; see report_content().

run_content <- function(x, scoring) {
  scores <- if (!is.null(scoring$phenotype)) phenotype_scores(x, scoring$phenotype, "prob")
  if (!is.null(c(scoring$control, scoring$within))) control_rows(list(), scoring$control)
  phenotype_columns <- function(rows) c(list(Phenotype = rows$phenotype), score_columns(rows))
  result_content(x, "Simulation", list(
    course_chapter(x),
    if (!is.null(scores)) {
      chapter("Phenotypes", html_listing(scores, "At the end", "phenotypes", phenotype_columns))
    },
    fates_chapter(x), events_chapter(x)
  ))
}

screen_content <- function(x, scoring) {
  scores <- report_scores(x, x, scoring)
  count <- condition_count(x)
  overview <- if (count > 2 && has_nodes(x, "final_nodes", "final")) {
    html_figure(
      ggplot2::autoplot(x, "final_nodes", reference = plotted_reference(scoring)),
      "The probability that each node is on at the end.", rows_height(min(count, 30) + 4)
    )
  }
  content <- result_content(x, if (count > 2) "Screen" else "Comparison", c(
    list(chapter("Overview", overview), course_chapter(x, scoring)),
    lapply(scores, screen_chapter), list(fates_chapter(x, scoring), events_chapter(x))
  ))
  with_scoring(content, x, scores, scoring)
}

grid_content <- function(grid, scoring) {
  x <- grid$corners
  scores <- report_scores(grid, x, scoring)
  has_pairs <- !identical(grid$order, 1L) && sum(lengths(grid$doses) > 1) > 1
  chapters <- Map(function(own, text) {
    synergy <- if (has_pairs) synergy_scores(grid, text)
    grid_chapter(own, synergy)
  }, scores, attr(scores, "texts"))
  targets <- vapply(grid$targets, toString, "")
  doses <- vapply(grid$doses, function(own) some_names(as_text(signif(own, 4))), "")
  drugs <- html_table(list(Drug = names(grid$doses), Targets = targets, Doses = doses), "Drugs")
  content <- result_content(x, "Dose responses", c(list(chapter("Drugs", drugs)), chapters))
  content$subtitle <- paste(
    counted(length(grid$doses), "drug"), "in",
    counted(combination_count(grid$doses, grid$order), "combination"), "of doses"
  )
  content$methods <- paste(
    content$methods, "A dose is the share of cells in which a drug knocks out its targets, so the",
    "conditions that were simulated have full doses, and the others are mixtures of them.",
    if (has_pairs) "Synergy is the excess over Bliss independence in lowering a phenotype."
  )
  with_scoring(content, x, scores, scoring)
}

result_content <- function(x, kind, chapters) {
  list(
    title = paste(kind, "of", model_title(x$model)), subtitle = result_heading(x)[[1]],
    cautions = result_cautions(x), chapters = c(chapters, list(model_chapter(x))),
    methods = result_methods(x)
  )
}

with_scoring <- function(content, x, scores, scoring) {
  content$cautions <- c(content$cautions, score_cautions(scores), attr(scores, "omission"))
  content$methods <- paste(c(content$methods, score_methods(x, scores, scoring)), collapse = " ")
  content
}

has_nodes <- function(x, name, needs = name) {
  has_table(x, name, needs) && length(tracked_nodes(x)) > 0
}

plotted_reference <- function(scoring) {
  if (is.null(names(scoring$control))) scoring$control
}

# "difference" if the conditions of `source` have a control, and otherwise "prob".
default_measure <- function(source, control, within = NULL) {
  compares <- !is.null(c(control, within)) ||
    length(which_text(source$labels$condition, wild_type_label)) > 0 ||
    (!is.null(source$edits) && length(unchanged_rows(source$edits)) > 0)
  if (compares) "difference" else "prob"
}

# A table of scores for each phenotype of `x`, whose simulation is `result`.
report_scores <- function(x, result, scoring) {
  texts <- scoring$phenotype
  omitted <- NULL
  if (is.null(texts) && has_nodes(result, "final_nodes", "final")) {
    ranges <- node_ranges(result)
    ranges <- ranges[ranges$node %in% model_outputs(result$model), ]
    texts <- ranges$node[rank(ranges$min - ranges$max, ties.method = "first") <= 6]
    texts <- node_phenotypes(result, texts)
    if (length(texts) < nrow(ranges)) {
      omitted <- paste("Only the 6 of", nrow(ranges), "outputs that vary most are scored here.")
    }
  }
  measure <- default_measure(score_source(x), scoring$control, scoring$within)
  texts <- lapply(seq_along(texts), function(i) texts[i])
  scores <- lapply(texts, phenotype_scores, x = x, measure, scoring$control, scoring$within)
  structure(scores, texts = texts, omission = omitted)
}

largest_first <- function(scores) {
  scores[order(-abs(scores$estimate)), ]
}

screen_chapter <- function(scores) {
  is_effect <- scores$measure[[1]] != "prob"
  title <- if (is_effect) "The largest effects" else "The highest probabilities"
  figure <- if (nrow(scores) > 2) {
    html_figure(
      ggplot2::autoplot(scores, top = max_shown_rows),
      paste(scores$phenotype[[1]], "at the end, by condition."),
      rows_height(min(nrow(scores), max_shown_rows))
    )
  }
  listing <- html_listing(largest_first(scores), title, "scores", score_columns)
  chapter(scores$phenotype[[1]], figure, listing)
}

grid_chapter <- function(scores, synergy) {
  name <- scores$phenotype[[1]]
  synergy <- if (!is.null(synergy)) synergy[order(-synergy$estimate), ]
  chapter(
    name, html_figure(ggplot2::autoplot(scores), paste(name, "at the end, by dose."), 5),
    html_listing(largest_first(scores), "The largest effects", "scores", score_columns),
    if (!all(is.na(synergy$estimate))) {
      caption <- paste0("Synergy: above 0, a pair lowers ", name, " more than its drugs predict.")
      list(
        html_figure(ggplot2::autoplot(synergy), caption, 5),
        html_listing(synergy, "The strongest synergies", "synergy", score_columns)
      )
    } else if (!is.null(synergy)) {
      element("p", paste0("Synergy can't be scored: ", synergy$na_reason[[1]], "."))
    }
  )
}

course_chapter <- function(x, scoring = NULL) {
  if (!has_nodes(x, "nodes") || x$layout$window_count == 0) return(NULL)
  is_screen <- !is.null(x$conditions)
  plot <- ggplot2::autoplot(x, "nodes", overlay = is_screen, reference = plotted_reference(scoring))
  chapter("Time courses", html_figure(plot, "The probability that each node is on, over time."))
}

fates_chapter <- function(x, scoring = NULL) {
  has_states <- has_table(x, "final_states", "final")
  if (!is.null(x$conditions)) {
    return(chapter("Fates", if (has_states) {
      html_figure(
        ggplot2::autoplot(x, "stacked", reference = plotted_reference(scoring)),
        "The states of the outputs at the end.", rows_height(min(condition_count(x), 20) + 6)
      )
    }))
  }
  chapter(
    "Fates",
    if (has_nodes(x, "final_nodes", "final")) {
      html_listing(final_nodes(x), "Nodes at the end", "final_nodes")
    },
    if (has_states) {
      list(
        html_figure(ggplot2::autoplot(x, "final_states"), "The states of the outputs at the end."),
        html_listing(final_states(x), "States at the end", "final_states")
      )
    },
    if (has_table(x, "fixed") && length(x$tables$fixed$count) > 0) {
      list(
        html_figure(ggplot2::autoplot(x, "fixed_points"), "The fixed points that cells reached."),
        html_listing(fixed_points(x), "Fixed points", "fixed_points")
      )
    }
  )
}

events_chapter <- function(x) {
  if (is.null(event_names(x))) return(NULL)
  columns_of <- titled_columns(c(
    condition = "Condition", event = "Event", prob = "Probability", mean = "Mean time",
    median = "Median time"
  ))
  chapter(
    "Events",
    if (x$layout$window_count > 0) {
      html_figure(ggplot2::autoplot(x, "events"), "The share of cells that have had each event.")
    },
    html_listing(event_times(x), "When events first happen", "event_times", columns_of)
  )
}

model_chapter <- function(x) {
  old <- options(width = 400)
  on.exit(options(old))
  lines <- utils::capture.output(print(x$model))
  facts <- lines[-c(1, length(lines))]
  columns <- list(Part = sub(":.*", "", facts), Nodes = sub("^[^:]*: *", "", facts))
  chapter("The model", element("p", paste0(lines[[1]], ".")), html_table(columns, "The model"))
}
