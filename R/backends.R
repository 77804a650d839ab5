#' What can run here
#'
#' Lists the back ends and, for one that cannot be used, why not and what to install.
#'
#' The CPU back end needs nothing. The GPU back end needs an NVIDIA GPU of compute capability 7.0
#' or later, its driver, and a toolkit of CUDA 12 or 13. Of that it uses NVRTC and the headers of
#' cuRAND and CCCL: conda-forge's `cuda-nvrtc`, `libcurand-dev` and `cuda-cccl`. They are looked for
#' when needed, so installing them later needs no new build of the package.
#'
#' All come from one toolkit: that in `CUDA_HOME` if it is set. Otherwise it is the first that suits
#' the GPU among the one found at installation, `CUDA_PATH`, `CONDA_PREFIX`, `/usr/local/cuda`,
#' `/opt/cuda` and `/usr`, where Debian and Ubuntu put theirs; on Windows, the folders of NVIDIA's
#' installer take the place of the last three. To pick a GPU or an instruction set, see the
#' [options][mabossgpu-options].
#'
#' The solver clingo, version 5.4 or later, is looked for on the `PATH`. Only [trap_spaces()],
#' [interventions()], and the [attractors()] and [fixed_points()] of a model need it.
#'
#' @return A data frame with a row for each `backend`, `"cpu"`, `"gpu"` and `"clingo"`: whether it
#'   is `available`, its `device` or version, and the `reason` why it is not.
#' @family simulation
#' @export
#' @examples
#' maboss_backends()
maboss_backends <- function() {
  gpu <- tryCatch(
    c(.Call(C_gpu_name), NA),
    mabossgpu_error_gpu = function(error) c(NA, conditionMessage(error))
  )
  instruction_sets <- paste(.Call(C_simd_names), collapse = ", ")
  cpu <- paste0(counted(available_threads(), "thread"), "; ", instruction_sets)
  clingo <- find_clingo()
  solver <- if (is.na(clingo$reason)) paste("clingo", clingo$version) else NA
  reason <- c(NA, gpu[[2]], clingo$reason)
  list2DF(list(
    backend = c("cpu", "gpu", "clingo"), available = is.na(reason),
    device = c(cpu, gpu[[1]], solver), reason = reason
  ))
}
