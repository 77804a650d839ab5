# The column `expect`, as the range in which a difference or a probability must lie.

direction_words <- list(
  up = c("up", "increase", "increased", "higher", "\u2191"),
  down = c("down", "decrease", "decreased", "lower", "\u2193"),
  same = c("same", "unchanged", "no change", "no effect")
)

# For each of `texts`: `low`, `high`, and whether it `compares` with a control.
expected_ranges <- function(texts, min_effect, place) {
  plain <- tolower(gsub("[ \t\u00a0]+", " ", texts))
  directions <- rep(1:3, lengths(direction_words))[match(plain, unlist(direction_words))]
  compares <- !is.na(directions)
  bounds <- probability_bounds(gsub(" ", "", plain, fixed = TRUE))
  unread <- which(!is.na(texts) & !compares & is.na(bounds$low))
  if (length(unread) > 0) {
    abort_cells("argument", place, unread, c(
      '{.val {texts[[unread[[1]]]]}} is not "up", "down", "same" or a bound on a probability.',
      'A bound lies between 0 and 1, as in "> 0.5", "< 10%" or "0.2 to 0.4".'
    ))
  }
  list(
    low = ifelse(compares, c(min_effect, -Inf, -min_effect)[directions], bounds$low),
    high = ifelse(compares, c(Inf, -min_effect, min_effect)[directions], bounds$high),
    compares = compares
  )
}

# `low` and `high` from texts without blanks; NA unless some probabilities pass, and others fail.
probability_bounds <- function(texts) {
  number <- "((?:\\d+[.,]?\\d*|[.,]\\d+)(?:e-?\\d+)?%?)"
  part <- function(pattern, group) {
    pattern <- paste0("^", pattern, "$")
    ifelse(grepl(pattern, texts, perl = TRUE), sub(pattern, group, texts, perl = TRUE), NA)
  }
  value <- function(text, is_percent = grepl("%", text, fixed = TRUE)) {
    as.double(chartr(",", ".", sub("%", "", text, fixed = TRUE))) / ifelse(is_percent, 100, 1)
  }
  above <- value(part(paste0("(?:>=?|\u2265)", number), "\\1"))
  below <- value(part(paste0("(?:<=?|\u2264)", number), "\\1"))
  range <- paste0(number, "(?:to|-|\u2013)", number)
  from <- value(part(range, "\\1"), grepl("%", texts, fixed = TRUE)) # as in 20-40%
  to <- value(part(range, "\\2"))
  low <- pmax(above, from, 0, na.rm = TRUE)
  high <- pmin(below, to, 1, na.rm = TRUE)
  is_valid <- low < high & (low > 0 | high < 1) & pmax(below, to, 0, na.rm = TRUE) <= 1
  # The ends 0 and 1 belong to a range, so that "< 0.1" can pass where no cell has the phenotype.
  list(
    low = ifelse(is_valid, ifelse(low == 0, -Inf, low), NA),
    high = ifelse(is_valid, ifelse(high == 1, Inf, high), NA)
  )
}

verdict_of <- function(conf_low, conf_high, low, high) {
  verdicts <- rep("unsure", length(conf_low))
  verdicts[which(conf_low > low & conf_high < high)] <- "pass"
  replace(verdicts, which(conf_high < low | conf_low > high), "fail")
}
