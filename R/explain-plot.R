#' Plot the paths that carry an effect
#'
#' `plot()` draws the wiring from the changed nodes to the phenotype of [explain_effect()].
#' [ggplot2::autoplot()] makes the same plot without drawing it, for you to change or save. Both
#' need the packages ggplot2 and igraph.
#'
#' A node's colour is its change, and a ring marks one that carries the effect. An edge is bold
#' where its source's change would push its target the way that the target went; and the bolder, the
#' more of the effect both of them mediate.
#'
#' @param x,object An explanation, or some of its rows.
#' @param top How many nodes to show besides the changed ones and the phenotype's: the carriers
#'   first, then those that mediate most. By default up to 15 that carry the effect or mediate a
#'   fiftieth of it, for or against. Others are added where these would not be joined up.
#' @param ... For `plot()`, the arguments of `autoplot()`.
#' @return A ggplot, which `plot()` gives invisibly.
#' @family scores
#' @export
#' @examplesIf all(vapply(c("ggplot2", "igraph"), requireNamespace, NA, quietly = TRUE))
#' model <- maboss_example("invasion")
#' plot(explain_effect(model, "NICD on", "Metastasis", sample_count = 2000, seed = 1))
plot.mabossgpu_explanation <- function(x, ...) {
  draw_plot(autoplot.mabossgpu_explanation(x, ...))
}

#' @rdname plot.mabossgpu_explanation
#' @exportS3Method ggplot2::autoplot
autoplot.mabossgpu_explanation <- function(object, top = NULL, # nolint: object_name_linter.
                                           ...) {
  study <- explanation_study(object)
  if (is.null(study)) {
    abort("argument", "To be plotted, the rows must be of one explanation, with all its columns.")
  }
  check_unused(...)
  if (!is.null(top) && !identical(top, Inf)) check_number(top, 0, whole = TRUE)
  check_installed("ggplot2", "draw plots")
  check_installed("igraph", "find the paths of an explanation")
  all <- unique(c(intersect(study$changed, study$ends), study$edges$from, study$edges$to))
  if (length(all) == 0) abort("argument", "{no_path_sentence(study)} There is nothing to plot.")

  rows <- as.data.frame(object)[match(all, object$node), ]
  rows$node <- all
  roles <- ifelse(all %in% study$changed, 1, ifelse(all %in% study$ends, 2, NA))
  rows$role <- factor(roles, 1:2, c("Perturbed", "Phenotype"))
  rows$weight <- mediation_weights(rows)
  ranked <- setdiff(object$node[by_importance(object)], all[!is.na(roles)])
  if (is.null(top)) ranked <- intersect(ranked, all[rows$weight >= 0.02])
  rows <- rows[all %in% joined_up(utils::head(ranked, c(top, 15)[[1]]), rows, study), ]
  nodes <- list2DF(list(
    node = rows$node, value = rows$change, role = rows$role,
    # The two ends need no mark. The first two styles of ring are those of knock-outs.
    mark = factor(
      replace(rows$carries, !is.na(rows$role), NA), c("", " ", "all", "part"),
      c("", " ", "Carries all", "Carries part")
    )
  ))
  fill <- value_fill(c(-1e-9, nodes$value), "Change in\nprobability")
  plot <- draw_wiring(emphasised_edges(study$edges, rows), nodes, fill) +
    ggplot2::labs(title = paste(strwrap(explanation_title(study), 60), collapse = "\n"))
  add_caption(
    plot, effect_sentences(study), unclear_effect_sentence(study),
    paste("Bold edges pass the change on.", omission(nrow(nodes), length(all), "nodes on the way")),
    if (anyNA(nodes$value)) "Grey nodes have no row in the explanation."
  )
}

# From 0 to 1: how plainly each node is part of the mechanism.
mediation_weights <- function(rows) {
  mediated <- ifelse(excludes_zero(rows, "mediated"), abs(rows$mediated), 0)
  # Paths that cancel may each mediate more than the whole effect.
  share <- mediated / max(mediated, abs(rows$effect), 1e-9, na.rm = TRUE)
  pmax(share, 0.4 * !is.na(rows$carries), rows$carries %in% "all")
}

# For each edge, whether the changes at its ends are both sure, and agree with its sign.
passes_change <- function(edges, rows) {
  way <- sign(rows$change) * excludes_zero(rows, "change")
  both <- way[match(edges$from, rows$node)] * way[match(edges$to, rows$node)]
  !is.na(both) & both != 0 & both * edges$sign >= 0
}

# The `chosen` nodes and the two ends, with those on the best path into and out of each. The best
# keeps to chosen nodes, to those that mediate, and to edges that pass the change on.
joined_up <- function(chosen, rows, study) {
  chosen <- c(chosen, rows$node[!is.na(rows$role)])
  edges <- study$edges
  if (nrow(edges) == 0) return(chosen)
  ends <- lapply(edges[c("from", "to")], match, rows$node)
  network <- igraph::make_graph(c(rbind(ends$from, ends$to)), n = nrow(rows))
  node_costs <- ifelse(rows$node %in% chosen, 0.1, 2 - rows$weight)
  costs <- node_costs[ends$from] + node_costs[ends$to] + 3 * !passes_change(edges, rows)
  targets <- match(chosen, rows$node)
  best_paths <- function(starts, mode) {
    starts <- which(rows$node %in% starts)
    far <- igraph::distances(network, starts, targets, mode, costs)
    nearest <- split(targets, starts[apply(far, 2, which.min)])
    Map(function(start, to) {
      lapply(igraph::shortest_paths(network, start, to, mode, costs)$vpath, as.integer)
    }, as.integer(names(nearest)), nearest)
  }
  found <- unlist(c(best_paths(study$changed, "out"), best_paths(study$ends, "in")))
  union(chosen, rows$node[found])
}

emphasised_edges <- function(edges, rows) {
  weight <- replace(rows$weight, !is.na(rows$role), 1)
  least <- pmin(weight[match(edges$from, rows$node)], weight[match(edges$to, rows$node)])
  edges$emphasis <- ifelse(passes_change(edges, rows), 0.45 + 0.55 * sqrt(least), 0.12)
  edges
}
