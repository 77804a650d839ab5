# Draws the tables of bench/run.R. Usage: Rscript bench/plot.R [CSV_FOLDER [PNG_FILE]]

library(ggplot2)

paths <- c(file.path(".build", "bench"), file.path("docs", "performance.png"))
args <- commandArgs(trailingOnly = TRUE)
paths[seq_along(args)] <- args

read_section <- function(name, backend) {
  file <- file.path(paths[[1]], paste0(name, "-", backend, ".csv"))
  rows <- if (file.exists(file)) utils::read.csv(file)
  if (any(rows$check != "FAILED")) cbind(rows[rows$check != "FAILED", ], backend = toupper(backend))
}

# The `columns` of several tables, where they have them.
stack_rows <- function(columns, ...) {
  tables <- Filter(function(rows) all(columns %in% names(rows)), list(...))
  do.call(rbind, lapply(tables, function(rows) na.omit(rows[columns])))
}

colours <- c(CPU = "#E69F00", GPU = "#0072B2")
theme_set(theme_minimal(11) + theme(
  panel.grid.minor = element_blank(), plot.title = element_text(size = 11, face = "bold"),
  plot.title.position = "plot", legend.position = "bottom", legend.title = element_blank(),
  axis.title = element_text(size = 9), plot.margin = margin(6, 16, 6, 6)
))

ratio_panel <- function(title, backend, sections) {
  rows <- do.call(stack_rows, c(list(c("job", "ratio")), lapply(sections, read_section, backend)))
  if (is.null(rows)) return(NULL)
  label <- function(ratio) paste0(prettyNum(signif(ratio, 2), big.mark = ","), "\u00d7")
  ggplot(rows, aes(ratio, factor(job, rev(job)))) +
    geom_col(fill = colours[[toupper(backend)]], width = 0.7) +
    geom_text(aes(label = label(ratio)), hjust = -0.15, size = 3.2) +
    scale_x_continuous(expand = expansion(c(0, 0.42)), n.breaks = 4) +
    labs(title = title, x = "Times faster", y = NULL)
}

growth_panel <- function(rows, job, title, x_label) {
  if (!job %in% rows$job) return(NULL)
  ggplot(rows[rows$job == job, ], aes(size, steps_per_s, colour = backend)) +
    geom_line() +
    geom_point() +
    scale_x_log10() +
    scale_y_log10() +
    scale_colour_manual(values = colours) +
    labs(title = title, x = x_label, y = "Flips per second")
}

threads_panel <- function(rows) {
  if (!"sizek" %in% rows$job) return(NULL)
  rows <- rows[rows$job == "sizek", ]
  ggplot(rows, aes(threads, gain)) +
    geom_abline(linetype = "dashed", colour = "grey60") +
    geom_line(colour = colours[["CPU"]]) +
    geom_point(colour = colours[["CPU"]]) +
    scale_x_continuous(breaks = rows$threads) +
    labs(title = "sizek by threads", x = "Threads", y = "Times one thread")
}

growth <- stack_rows(
  c("job", "size", "steps_per_s", "backend"),
  read_section("growth", "cpu"), read_section("growth", "gpu")
)
panels <- Filter(Negate(is.null), list(
  ratio_panel("A run on a GPU, against MaBoSS.GPU", "gpu", "runs"),
  ratio_panel("A run on one core, against MaBoSS", "cpu", c("runs", "outputs")),
  ratio_panel("A screen on one core, against MaBoSS", "cpu", "screens"),
  threads_panel(read_section("threads", "cpu")),
  growth_panel(growth, "nodes", "Generated networks by size", "Nodes"),
  growth_panel(growth, "outputs", "sizek by outputs", "Outputs")
))
if (length(panels) == 0) stop("Can't find tables in ", paths[[1]], ". Run bench/run.R first.")

dir.create(dirname(paths[[2]]), showWarnings = FALSE, recursive = TRUE)
shape <- c(ceiling(length(panels) / 3), min(3, length(panels)))
png(paths[[2]], width = 4 * shape[[2]], height = 3.5 * shape[[1]], units = "in", res = 130)
grid::pushViewport(grid::viewport(layout = grid::grid.layout(shape[[1]], shape[[2]])))
for (i in seq_along(panels)) {
  place <- grid::viewport(layout.pos.row = (i - 1) %/% 3 + 1, layout.pos.col = (i - 1) %% 3 + 1)
  print(panels[[i]], vp = place)
}
invisible(dev.off())
