fit_cpu <- function(..., seed = 1, restarts = 1, sample_count = 2000) {
  maboss_fit(
    ..., seed = seed, restarts = restarts, sample_count = sample_count, backend = "cpu", threads = 1
  )
}

predict_cpu <- function(...) {
  predict(..., seed = 1, backend = "cpu", threads = 1)
}

two_step_model <- function() {
  maboss_model("node S {} A: S; B: A;")
}

# The exact time courses of two_step_model() from a stimulus, if A and B turn on at the rates a and
# b.
two_step_data <- function(a, b, times = 1:8) {
  data <- merge(data.frame(S.istate = 1, time = times), data.frame(node = c("A", "B")))
  late <- (b * exp(-a * times) - a * exp(-b * times)) / (b - a)
  cbind(data, value = c(stats::pexp(times, a), 1 - late))
}

# Three stimuli, which all seem to act on M and R.
gate_prior <- function() {
  as_maboss(data.frame(
    from = c("X", "Y", "Z", "M", "Z", "Y"), to = rep(c("M", "R"), each = 3),
    sign = c(1, 1, -1, 1, 1, 1)
  ))
}

# The end points of M = X & !Z and R = M | Z, under all eight treatments, 0.05 off the truth.
gate_data <- function() {
  cues <- expand.grid(X.istate = 0:1, Y.istate = 0:1, Z.istate = 0:1)
  middle <- cues$X.istate & !cues$Z.istate
  data <- merge(cues, data.frame(time = 30, node = c("M", "R")))
  cbind(data, value = 0.05 + 0.9 * c(middle, middle | cues$Z.istate))
}

fitted_rules <- function(fit) {
  rules <- summary(fit)$rules
  structure(rules$rule, names = rules$node)
}
