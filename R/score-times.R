# Samples, as in R/score-samples.R, of a phenotype at a time, at its peak or over the whole run.
#
# They come from a course: the `means` of some batches of `sizes`, by batch, window and condition.
# Only nodes keep batches in time. Any other course has one, and its sample `is_unpaired`.

window_batch_count <- 16

check_at <- function(at) {
  if (is.numeric(at)) return(check_number(at, min = 0))
  if (!is.character(at) || length(at) != 1 || !at %in% c("final", "peak", "area")) {
    abort_argument("at", 'a time, "final", "peak" or "area"', at)
  }
  at
}

# `at`, or "final" where that says the same or more.
resolved_at <- function(x, at, is_event) {
  if (!is.numeric(at)) return(if (is_event && at == "peak") "final" else at)
  end <- signif(x$layout$elapsed + x$layout$max_time, 15)
  if (at < x$layout$elapsed || at > end) {
    abort("argument", "{.arg at} is {at}, but the run is from time {x$layout$elapsed} to {end}.")
  }
  if (at == end && (is_event || "final" %in% x$collect)) "final" else at
}

timed_sample <- function(source, text, at, level) {
  x <- source$result
  if (inherits(x, "mabossgpu_population")) {
    abort("argument", c("A population has steps, and no windows to score.", population_hint))
  }
  is_event <- is_event_name(x, text)
  course <- if (is_event) event_course(x, text, at) else phenotype_course(x, text, at)
  if (!identical(at, "peak")) return(course_sample(source, course))
  peak_sample(source, course, level)
}

# The window that holds a time. The end of the last window belongs to it.
window_at <- function(x, time) {
  ticks <- signif((time - x$layout$elapsed) / x$layout$time_tick, 12) - x$layout$first_window
  if (ticks < 0 || ticks > x$layout$window_count) {
    abort("argument", c(
      "No whole window holds the time {time}.",
      "Use a {.arg time_tick} that divides {.arg max_time}."
    ))
  }
  min(floor(ticks) + 1, x$layout$window_count)
}

# Files without a report do not say when the run ended.
check_whole_windows <- function(x) {
  note <- if (!is.na(x$layout$max_time)) partial_window_note(x)
  if (is.null(note)) return()
  abort("argument", c(note, "For an area, use a {.arg time_tick} that divides {.arg max_time}."))
}

# Of the windows that `at` needs; for the area, of their mean.
phenotype_course <- function(x, text, at) {
  literal <- phenotype_literal(x, text)
  if (!any(c("nodes", "states") %in% x$collect)) result_table(x, "nodes", "nodes")
  if (identical(at, "area")) check_whole_windows(x)
  windows <- if (is.numeric(at)) window_at(x, at) else seq_len(x$layout$window_count)
  course <- if (!is.null(literal) && "nodes" %in% x$collect) {
    node_course(x, literal, windows)
  } else {
    state_course(x, text, windows)
  }
  if (!identical(at, "area")) return(course)
  course$means <- colMeans(aperm(course$means, c(2, 1, 3)))
  c(course, scale = length(windows) * x$layout$time_tick)
}

node_course <- function(x, literal, windows) {
  nodes <- tracked_nodes(x)
  series <- match(literal$node, nodes) - 1 + (seq_len(condition_count(x)) - 1) * length(nodes)
  entries <- rep(series * x$layout$window_count, each = length(windows)) + windows
  deviations <- x$tables[["window_batches"]]$deviation
  sizes <- x$layout$sample_count
  means <- x$tables$nodes$prob[entries]
  if (length(deviations) > 0 && sizes > 1) {
    sizes <- batch_sizes(sizes, window_batch_count)
    check_course_size(length(sizes) * length(entries))
    bytes <- deviations[outer(seq_along(sizes), (entries - 1) * window_batch_count, `+`)]
    errors <- rep(x$tables$nodes$se[entries], each = length(sizes))
    excess <- matrix((as.double(bytes) - 128) / 4 * errors, length(sizes))
    # The bytes are rounded, and the batches must still add up to the whole.
    means <- excess + rep(means - colSums(excess * sizes) / sum(sizes), each = length(sizes))
  }
  shape <- c(length(sizes), length(windows), condition_count(x))
  list(means = array(if (literal$is_negated) 1 - means else means, shape), sizes = sizes)
}

state_course <- function(x, text, windows) {
  is_chosen <- has_phenotype(x, text, result_table(x, "states", "states")$bits)
  seen <- ordered_state_windows(x)
  kept <- which(is_chosen[seen$state] & seen$window %in% windows)
  places <- (seen$condition[kept] - 1L) * length(windows) + match(seen$window[kept], windows)
  shape <- c(1, length(windows), condition_count(x))
  means <- pmin(1, group_sums(seen$prob[kept], places, prod(shape)))
  list(means = array(means, shape), sizes = x$layout$sample_count)
}

event_course <- function(x, name, at) {
  layout <- x$layout
  series <- event_columns(x, name)
  if (at == "area") {
    share <- 1 - x$tables$event_times$mean[series] / layout$max_time
    counts <- event_counts(x)[series] * replace(share, is.na(share), 0)
  } else {
    window <- match(signif(at, 15), window_ends(x))
    if (is.na(window)) {
      abort("argument", c(
        "Events are counted at the ends of windows, and {at} is not one.",
        "Choose a time of {.fn event_probs}, or another {.arg time_tick}."
      ))
    }
    counts <- x$tables$event_windows$count[(series - 1) * layout$window_count + window]
  }
  list(
    means = counts / layout$sample_count, sizes = layout$sample_count,
    scale = if (at == "area") layout$max_time
  )
}

check_course_size <- function(count) {
  if (8 * count > memory_limit()) {
    abort("limit", c(
      "These time courses are too large to score within the memory limit.",
      "Use a longer {.arg time_tick}, or raise {.code options(mabossgpu.memory_limit)}."
    ))
  }
}

# A column's `sizes` may run through several windows, which a grid then mixes all alike.
course_sample <- function(source, course, sizes = course$sizes) {
  x <- source$result
  counts <- as.vector(course$means) * sizes
  sample <- list(
    size = x$layout$sample_count, is_exact = is_exact(x), sizes = sizes, counts = counts,
    columns = seq_len(condition_count(x)), is_negated = FALSE, scale = course[["scale"]],
    is_unpaired = length(course$sizes) == 1, is_timed = TRUE
  )
  sample$prob <- pmin(1, pmax(0, colSums(matrix(counts, length(sizes))) / sample$size))
  if (is.null(source$doses)) sample else grid_sample(sample, source)
}

# The highest of many noisy means is too high. So the sample has the most that this may add, its
# `selection`: how far the highest window is above any that it is not significantly above.
peak_sample <- function(source, course, level) {
  sizes <- course$sizes
  windows <- dim(course$means)[[2]]
  check_course_size(length(sizes) * windows * max(1, nrow(source$labels)))
  sample <- course_sample(source, course, rep(sizes, windows))
  counts <- matrix(sample$counts, length(sizes))
  probs <- matrix(colSums(counts) / sample$size, windows)
  peaks <- (seq_len(ncol(probs)) - 1) * windows + max.col(t(probs), "first")
  sample[c("sizes", "counts", "prob")] <- list(
    sizes, as.vector(counts[, peaks]), pmin(1, pmax(0, probs[peaks]))
  )
  if (sample$is_unpaired) return(c(sample, rivals = windows))
  gaps <- rep(probs[peaks], each = windows) - probs
  residuals <- counts[, rep(peaks, each = windows)] - counts - outer(sizes, as.vector(gaps))
  errors <- sqrt(colSums(residuals^2 / sizes) / (length(sizes) - 1) / sample$size)
  bound <- critical_value(1 - (1 - level) / sqrt(windows), length(sizes) - 1)
  c(sample, list(selection = apply(gaps * (gaps <= bound * errors), 2, max)))
}

# An area is scored as a mean over time, and then multiplied by that time.
scaled_scores <- function(values, sample, measure) {
  if (is.null(sample[["scale"]])) return(values)
  columns <- c("prob", if (measure != "ratio") c("estimate", "se", "conf_low", "conf_high"))
  values[columns] <- lapply(values[columns], `*`, sample$scale)
  values
}
