# Fits of rules and rates. The two sets of CellNOpt's are in the folder calibration/, and the rest
# are simulated here. Every error is that of the fitted model in a screen of its own, on a new seed.

fit_seeds <- 1:3
rescoring_samples <- 1e4

bench_fit <- function(backend) {
  rows <- function(job, figures, seeds = fit_seeds) {
    for (seed in seeds) add_row(list(job = job, seed = seed), figures(seed))
  }
  if (backend == "cpu") {
    rows("liver, rules", function(seed) fit_row(shared_study("liver"), seed, 0.040, rules = TRUE))
    rows("liver, cross-validated", liver_folds_row)
    rows("liver, rules and rates", function(seed) {
      fit_row(shared_study("liver"), seed, 0.039, rules = TRUE, rates = TRUE)
    })
    rows("time_courses", time_courses_row)
    rows("cellfate", cellfate_row)
    # Each seed is another network, and only some of them trap a weak search.
    rows("80 nodes", seeds = 1:7, function(seed) {
      simulated_row(generated_study(seed), seed, rules = TRUE)
    })
  }
  rows("montagud", seeds = 1, function(seed) {
    simulated_row(
      montagud_study(backend), seed, rates = TRUE, restarts = 1, sample_count = scaled(4096),
      initial = "model", backend = backend
    )
  })
}

# The figures of a fit of `study`, whose error must be at most `limit`. `more(fit)` gives others.
# `outside` is the share of the time in which the engine was not at work, by CPU time on the CPU.
fit_row <- function(study, seed, limit, ..., backend = "cpu", more = function(fit) NULL) {
  time <- system.time(fit <- maboss_fit(
    study$model, study$data, ..., seed = seed, backend = backend, threads = threads_for(backend)
  ))
  error <- rescored_error(as_maboss(fit), study$data, seed, backend, summary(fit)$errors)
  if (!isTRUE(error <= limit)) stop("The error is ", error, ", above ", limit, ".")
  seconds <- if (backend == "cpu") fit$info$cpu_seconds else fit$info$seconds
  figures <- list(
    rules = nrow(summary(fit)$rules), rates = length(coef(fit)), values = nrow(fit$rows),
    error = error, limit = limit, seconds = time[["elapsed"]],
    cpu_s = time[["user.self"]] + time[["sys.self"]], generations = fit$info$generations,
    outside = seconds[["other"]] / sum(seconds), check = "screen"
  )
  c(figures, more(fit))
}

# `scales` may have each `node`'s `offset` and `slope`.
rescored_error <- function(model, data, seed, backend, scales = NULL) {
  data <- data[data$time > 0, ]
  predicted <- screened_probs(model, data, rescoring_samples, 1000 + seed, backend)
  if (!is.null(scales$slope)) {
    own <- match(data$node, scales$node)
    predicted <- scales$offset[own] + scales$slope[own] * predicted
  }
  mean((predicted - data$value)^2)
}

# The truth is among the candidates, so the least error is at most the truth's. A rescoring moves
# each probability by its binomial error, and so moves the score by twice the mean of that times the
# residual. The limit allows four standard deviations of the difference between two such scores.
simulated_row <- function(study, seed, ..., backend = "cpu") {
  probs <- screened_probs(study$truth, study$data, rescoring_samples, 1000 + seed, backend)
  squares <- (probs - study$data$value)^2
  # Laplace's rule, since a count of 0 does not prove a probability of 0.
  probs <- (probs * rescoring_samples + 1) / (rescoring_samples + 2)
  noise <- 2 * sqrt(sum(squares * probs * (1 - probs) / rescoring_samples)) / length(probs)
  before <- rescored_error(study$model, study$data, seed, backend)
  more <- function(fit) list(true_error = mean(squares), before = before)
  fit_row(study, seed, mean(squares) + 4 * sqrt(2) * noise, ..., backend = backend, more = more)
}

shared_study <- function(name) {
  folder <- file.path(setup$shared, "calibration", name)
  model <- read_model(file.path(folder, "model.sif"))
  list(model = model, data = read_midas(file.path(folder, "data.csv"), model))
}

# Five folds, whose training data each have every ligand and every inhibitor. That is six fits.
liver_folds_row <- function(seed) {
  study <- shared_study("liver")
  study$data <- study$data[study$data$time > 0, ]
  row <- match(study$data$condition, unique(study$data$condition)) - 1
  fit_row(study, seed, 0.040, rules = TRUE, folds = (row + row %/% 5) %% 5, more = function(fit) {
    error <- summary(fit)$errors$cv_error[[1]]
    if (error > 0.045) stop("The cross-validated error is ", error, ".")
    list(cv_error = error)
  })
}

time_courses_row <- function(seed) {
  truth <- c(
    pi3k = "egfr", map3k1 = "ras", mkk4 = "map3k1 & map3k7", sos = "egfr & !ph", ikb = "ex | !ikk"
  )
  count_true_rules <- function(fit) {
    rules <- summary(fit)$rules
    words <- function(texts) lapply(strsplit(unname(texts), " "), sort)
    found <- rules$rule[match(names(truth), rules$node)]
    count <- sum(mapply(identical, words(found), words(truth)))
    if (count < 4) stop("Only ", count, " of the 5 true rules were found.")
    list(true_rules = count)
  }
  study <- shared_study("time_courses")
  fit_row(study, seed, 0.015, rules = TRUE, rates = TRUE, scale = TRUE, more = count_true_rules)
}

# Eight known rates, from their nodes at 20 times. Each seed has its own noise. One 95% interval in
# twenty must miss, so the check is that the eight hold together at 95%, by Bonferroni's rule.
cellfate_row <- function(seed) {
  withr::local_seed(seed)
  truth <- c(
    TNFR.up = 2, DISC_TNF.up = 0.5, CASP8.up = 1.5, RIP1.up = 0.7, IKK.up = 3, NFkB.up = 0.4,
    MOMP.up = 0.3, ROS.up = 0.6
  )
  model <- maboss_example("cellfate")
  data <- merge(data.frame(time = 1:20), data.frame(node = sub(".up", "", names(truth))))
  data$value <- with_noise(screened_probs(with_factors(model, truth), data, 1e5, 0, "cpu"), 0.02)
  study <- list(model = model, data = data)
  fit_row(study, seed, 0.0006, rates = names(truth), more = function(fit) {
    covered <- function(level) {
      rates <- summary(fit, level)$rates
      sum(!rates$determined | (rates$conf_low <= truth & truth <= rates$conf_high))
    }
    ratios <- coef(fit) / truth
    figures <- list(
      within_25 = sum(abs(ratios - 1) <= 0.25), worst_factor = max(ratios, 1 / ratios),
      covered = covered(0.95)
    )
    if (figures$within_25 < 6 || figures$worst_factor > 2) stop("The rates were not recovered.")
    if (covered(1 - 0.05 / length(truth)) < length(truth)) stop("A rate is outside its interval.")
    figures
  })
}

# `factors` are named NODE.up or NODE.down.
with_factors <- function(model, factors) {
  nodes <- model_nodes(model)
  rates <- c(nodes$rate_up, nodes$rate_down)
  names(rates) <- c(paste0(nodes$node, ".up"), paste0(nodes$node, ".down"))
  texts <- sprintf("%.17g * (%s)", factors, rates[names(factors)])
  set_rules(model, structure(texts, names = sub("[.]", ".rate_", names(factors))))
}

# Every rate is scaled at random. A fifth of the nodes are measured at 8 times under 4 treatments.
montagud_study <- function(backend) {
  withr::local_seed(1)
  model <- workload("montagud")
  nodes <- with(model_nodes(model), node[can_change])
  factors <- exp(stats::rnorm(2 * length(nodes), sd = 0.5))
  truth <- with_factors(model, structure(factors, names = outer(nodes, c(".up", ".down"), paste0)))
  treatments <- data.frame(on = c("", "EGF,Nutrients", "Androgen,Hypoxia", "TNFalpha,Carcinogen"))
  readouts <- union(nodes[spread_over(length(nodes), 22)], with(model_nodes(model), node[output]))
  data <- merge(treatments, merge(data.frame(time = 1:8), data.frame(node = readouts)))
  data$value <- with_noise(screened_probs(truth, data, 2e4, 0, backend), 0.02)
  list(model = model, data = data, truth = truth)
}

# `model`'s probabilities at the instant `time` of each row of `data`, by maboss_screen().
screened_probs <- function(model, data, samples, seed, backend) {
  changes <- data[!names(data) %in% c("condition", "cell_line", "time", "node", "value")]
  keys <- do.call(paste, c(list(rep("row", nrow(data))), changes))
  keys <- paste(match(keys, keys))
  conditions <- cbind(condition = keys, changes)[!duplicated(keys), , drop = FALSE]
  model <- set_outputs(model, unique(data$node))
  probs <- double(nrow(data))
  for (time in unique(data$time)) {
    ends <- final_nodes(maboss_screen(
      model, conditions, max_time = time, sample_count = samples, seed = seed, backend = backend
    ))
    rows <- data$time == time
    probs[rows] <- ends$prob[match(paste(keys, data$node)[rows], paste(ends$condition, ends$node))]
  }
  probs
}

# A prior of 80 nodes in ten layers, of which the first are the stimuli. A node has two or three
# regulators above it, one in six of them inhibitory, and its true rule uses one or two of them.
# Twenty read-outs are measured under 50 treatments.
generated_study <- function(seed) {
  withr::local_seed(seed)
  nodes <- paste0("N", 1:80)
  layer <- (1:80 - 1) %/% 8
  edges <- do.call(rbind, lapply(9:80, function(to) {
    from <- sample(nodes[layer %in% (layer[[to]] - 1:3)], sample(2:3, 1))
    data.frame(from, to = nodes[[to]], sign = c(1, sample(c(1, -1), length(from) - 1, TRUE, 3:2)))
  }))
  rules <- vapply(split(edges, edges$to), FUN.VALUE = "", function(own) {
    used <- paste0(ifelse(own$sign < 0, "!", ""), own$from)[sample(nrow(own), sample(2, 1))]
    paste(used, collapse = sample(c(" & ", " | "), 1))
  })
  prior <- as_maboss(edges)
  stimuli <- intersect(nodes[1:8], edges$from)
  treatments <- list2DF(lapply(stimuli, function(node) stats::rbinom(50, 1, 0.5)))
  names(treatments) <- paste0(stimuli, ".istate")
  treatments$off <- sample(c("", sample(nodes[9:56], 9)), 50, replace = TRUE)
  data <- merge(treatments, data.frame(time = 30, node = sample(nodes[17:80], 20)))
  truth <- set_rules(prior, rules)
  data$value <- with_noise(screened_probs(truth, data, 100, seed, "cpu"), 0.05)
  list(model = prior, data = data, truth = truth)
}

with_noise <- function(probs, sd) {
  pmin(1, pmax(0, probs + stats::rnorm(length(probs), sd = sd)))
}
