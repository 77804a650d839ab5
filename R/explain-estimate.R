# From the screen of holding_table() to the numbers of an explanation.

# A node carries all of an effect if both holds leave less than the first share of it, and a part
# if it accounts for more than the second.
carried_shares <- c(left = 0.1, part = 0.2)

# A list of columns. Those of the whole effect, and the phenotype's probabilities, have one value.
# `control` and `treated` are the weights of the arms' parts.
effect_estimates <- function(screen, phenotype, nodes, control, treated, level) {
  sample <- arms_sample(screen, phenotype, nodes, control, treated)
  count <- length(nodes)
  # The rows of the two arms for the items numbered `items`.
  arms <- function(items) list(control = items, treated = items + length(sample$prob) / 2)
  off <- arms(1 + seq_len(count))
  on <- arms(1 + count + seq_len(count))
  own <- arms(1 + 2 * count + seq_len(count))
  estimate <- function(name, terms, score = function(p, ...) p$treated - p$control) {
    values <- if (length(terms[[1]]) > 0) paired_estimate(sample, terms, score, level)
    values <- clip_interval(values, -1, 1)[c("estimate", "se", "conf_low", "conf_high")]
    structure(lapply(values, as.double), names = paste0(name, c("", "_se", "_low", "_high")))
  }
  mediated <- function(p, ...) {
    (p$treated - p$control) * (p$on.treated - p$off.treated + p$on.control - p$off.control) / 2
  }
  c(
    estimate("change", own), estimate("effect_if_off", off), estimate("effect_if_on", on),
    estimate("mediated", c(own, off = off, on = on), mediated), estimate("effect", arms(1)),
    list(prob_control = sample$prob[[1]], prob_treated = sample$prob[[arms(1)$treated]])
  )
}

# A sample, as in phenotype_samples(), with the same items for the control and then for the treated
# arm: the phenotype under no hold and under each, and then each of `nodes` under none.
arms_sample <- function(screen, phenotype, nodes, control, treated) {
  sample <- phenotype_samples(score_source(screen), phenotype)[[1]]
  parts <- seq_along(c(control, treated))
  batches <- length(sample$sizes)
  by_batch <- function(found, rows) {
    firsts <- (found$columns[rows] - 1) * batches
    counts <- as.double(found$counts[rep(firsts, each = batches) + seq_len(batches)])
    if (found$is_negated) sample$sizes - counts else counts
  }
  counts <- c(by_batch(sample, TRUE), unlist(lapply(nodes, function(node) {
    by_batch(node_counts(screen, list(node = node, is_negated = FALSE)), parts)
  })))
  counts <- array(counts, c(batches, length(parts), length(counts) / batches / length(parts)))
  weights <- cbind(c(control, 0 * treated), c(0 * control, treated))
  counts <- matrix(matrix(aperm(counts, c(1, 3, 2)), ncol = length(parts)) %*% weights, batches)
  replace(sample, c("prob", "counts", "columns", "is_negated"), list(
    colSums(counts) / sample$size, counts, seq_len(ncol(counts)), FALSE
  ))
}

# Whether the interval of the column `name` lies on one side of 0.
excludes_zero <- function(values, name) {
  (values[[paste0(name, "_low")]] * values[[paste0(name, "_high")]] > 0) %in% TRUE
}

# The column `carries`. Each bound is the end of its interval that speaks least for the node.
carried_share <- function(values) {
  carries <- rep(NA_character_, length(values$change))
  if (!excludes_zero(values, "effect")) return(carries)
  # Intervals in the direction of the effect.
  ends <- function(name) {
    bounds <- lapply(values[paste0(name, c("_low", "_high"))], `*`, sign(values$effect))
    list(least = do.call(pmin, bounds), most = do.call(pmax, bounds))
  }
  effect <- ends("effect")
  off <- ends("effect_if_off")
  on <- ends("effect_if_on")
  left <- pmax(off$most, on$most)
  is_part <- left < (1 - carried_shares[["part"]]) * effect$least |
    ends("mediated")$least > carried_shares[["part"]] * effect$most
  carries[is_part] <- "part"
  is_all <- pmax(left, -off$least, -on$least) < carried_shares[["left"]] * effect$least
  replace(carries, is_all, "all")
}
