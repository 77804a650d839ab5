#' The CUDA source of a model
#'
#' Gives the code that a GPU compiles to run a model by Gillespie's method. It needs no GPU.
#'
#' The code depends on the rules alone: rates, mutants, doses, initial states, settings and seeds
#' are data to it. So a network is compiled once, and another R process finds it in a cache. (A
#' second, larger form is compiled when a run first has a schedule, many outputs, start states or
#' more than the default `collect`. Uniformisation, which screens may use, has a kernel of its own,
#' and so has each set of `events`.) The size of a block of threads is the one for an H100; a GPU
#' with less shared memory may get a smaller one.
#'
#' @inheritParams maboss_run
#' @return One string.
#' @family simulation
#' @export
#' @examples
#' lines <- strsplit(kernel_source(maboss_example("p53_mdm2")), "\n")[[1]]
#' writeLines(tail(lines, 30))
kernel_source <- function(model) {
  .Call(C_kernel_source, as_model(model), list(architecture = 90L, optional = FALSE))
}
