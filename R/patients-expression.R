# PROFILE's scaling of expression (Beal et al. 2019).

# For the rows of `expression` among `genes`: their `classes`, and the matrices `levels`, from 0 to
# 1, and `calls`, of 0, 1 and NA. With no `reference`, the cohort is its own.
scale_expression <- function(expression, reference, genes) {
  for (package in c("diptest", "mclust")) check_installed(package, "classify genes by expression")
  values <- expression[rownames(expression) %in% genes, , drop = FALSE]
  cohort <- if (is.null(reference)) values else reference_rows(reference, rownames(values))
  if (ncol(cohort) < 2) {
    abort("argument", "One patient can't show what is low or high. Give a {.arg reference} cohort.")
  }
  ranges <- apply(if (is.null(reference)) expression else reference, 1, range_width)
  threshold <- stats::median(ranges, na.rm = TRUE) / 10
  if (!is.null(reference)) check_same_scale(expression, reference)
  starts_at_zero <- all(if (is.null(reference)) expression >= 0 else reference >= 0, na.rm = TRUE)
  scaled <- list(classes = character(nrow(values)), levels = values, calls = values)
  for (i in seq_len(nrow(values))) {
    gene <- scale_gene(values[i, ], cohort[i, !is.na(cohort[i, ])], threshold, starts_at_zero)
    scaled$classes[[i]] <- gene$class
    scaled$levels[i, ] <- gene$level
    scaled$calls[i, ] <- gene$call
  }
  scaled
}

reference_rows <- function(reference, genes) {
  absent <- setdiff(genes, rownames(reference))
  if (length(absent) > 0) abort("argument", "{.arg reference} lacks the gene{?s} {.val {absent}}.")
  repeated <- intersect(genes, rownames(reference)[duplicated(rownames(reference))])
  if (length(repeated) > 0) {
    abort("argument", "{.arg reference} has more than one row for {.val {repeated}}.")
  }
  reference[match(genes, rownames(reference)), , drop = FALSE]
}

range_width <- function(values) {
  if (all(is.na(values))) NA_real_ else max(values, na.rm = TRUE) - min(values, na.rm = TRUE)
}

scale_gene <- function(values, cohort, threshold, starts_at_zero) {
  varies <- isTRUE(range_width(cohort) >= threshold && range_width(cohort) > 0)
  if (!varies || mean(cohort == 0) > 0.95) return(list(class = "discarded", level = NA, call = NA))

  mixture <- bimodal_mixture(cohort)
  if (!is.null(mixture)) {
    odds <- diff(log(mixture$weights)) +
      diff(mixture$means) * (values - mean(mixture$means)) / mixture$variance
    level <- stats::plogis(odds)
    return(list(class = "bimodal", level = level, call = certain_calls(level)))
  }

  quartiles <- stats::quantile(cohort, c(0.25, 0.75), names = FALSE)
  fences <- quartiles + c(-1, 1) * diff(quartiles)
  call <- call_of(values < fences[[1]], values > fences[[2]])
  density <- stats::density(cohort)
  if (starts_at_zero && density$x[[which.max(density$y)]] < threshold) {
    ends <- stats::quantile(cohort, c(0.01, 0.99), names = FALSE)
    level <- pmin(1, pmax(0, (values - ends[[1]]) / diff(ends)))
    return(list(class = "zero-inflated", level = level, call = call))
  }
  offset <- values - stats::median(cohort)
  # The median is at 0.5 even where most values are equal, so that mad() is 0.
  level <- stats::plogis(ifelse(offset == 0, 0, log(3) * offset / stats::mad(cohort)))
  list(class = "unimodal", level = level, call = call)
}

certain_calls <- function(levels) {
  call_of(levels <= 0.05, levels >= 0.95)
}

call_of <- function(is_low, is_high) {
  ifelse(is_low, 0, ifelse(is_high, 1, NA))
}

# The `weights`, `means` and common `variance` of two Gaussians, the lower first, or NULL if the
# values are not bimodal.
bimodal_mixture <- function(values) {
  centred <- values - mean(values)
  if (mean(centred^4) / mean(centred^2)^2 - 3 >= 1) return(NULL)
  # For few values, dip.test() warns of ties in its own table of quantiles.
  if (suppressWarnings(diptest::dip.test(values))$p.value >= 0.05) return(NULL)

  # EM from a split at the median. Mclust() would split a random subset of a large cohort.
  is_high <- values >= stats::median(values) & values > min(values)
  fit <- mclust::meE(values, z = cbind(!is_high, is_high) + 0, warn = FALSE)$parameters
  mixture <- list(weights = fit$pro, means = unname(fit$mean), variance = fit$variance$sigmasq)
  index <- sqrt(prod(mixture$weights) / mixture$variance) * diff(mixture$means)
  if (isTRUE(index > 1.5)) mixture
}
