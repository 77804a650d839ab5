real <- Sys.getenv("CUDA_HOME", "/usr/local/cuda")

# A copy, in links, of the real toolkit, with NVRTC in `lib` and the headers in `include`.
local_toolkit <- function(lib = "lib64", include = "include", without = NULL,
                          frame = parent.frame()) {
  skip_on_cran()
  skip_on_os(c("windows", "mac"))
  skip_if_not(dir.exists(real), "no CUDA toolkit")
  root <- withr::local_tempdir("tool kit", .local_envir = frame)
  link <- function(folders, names, to) {
    found <- Sys.glob(outer(file.path(real, folders), names, file.path))
    found <- found[!duplicated(basename(found))]
    if (!is.null(without)) found <- found[!grepl(without, basename(found))]
    dir.create(file.path(root, to), recursive = TRUE)
    for (file in found) file.symlink(normalizePath(file), file.path(root, to, basename(file)))
  }
  link(c("lib*", "lib/*-gnu"), "libnvrtc*", lib)
  link(c("include", "targets/*/include"), c("curand_philox4x32_x.h", "nv", "cccl"), include)
  withr::local_envvar(CUDA_HOME = root, .local_envir = frame)
  root
}

check_toolkit <- function(architecture = 90L, cuda_major = 13L) {
  .Call(C_check_toolkit, architecture, cuda_major)
}

expect_lacks <- function(pattern, ...) {
  error <- expect_error(check_toolkit(...), pattern, class = "mabossgpu_error_gpu")
  expect_match(conditionMessage(error), Sys.getenv("CUDA_HOME"), fixed = TRUE)
}

test_that("a toolkit is found as NVIDIA, conda and Debian lay it out", {
  skip_if_not(R.version$arch == "x86_64")
  local_toolkit("lib64", "include")
  expect_null(check_toolkit())
  local_toolkit("targets/x86_64-linux/lib", "targets/x86_64-linux/include")
  expect_null(check_toolkit())
  local_toolkit("lib/x86_64-linux-gnu", "include")
  expect_null(check_toolkit())
})

test_that("CCCL's headers are found apart from cuRAND's, where conda puts them on Windows", {
  headers <- file.path(local_toolkit(), "include")
  moved <- intersect(c("nv", "cccl"), list.files(headers))
  dir.create(file.path(headers, "targets", "x64"), recursive = TRUE)
  expect_true(all(file.rename(file.path(headers, moved), file.path(headers, "targets/x64", moved))))
  expect_null(check_toolkit())
})

test_that("what a toolkit lacks is named, and never taken from another", {
  withr::local_envvar(CUDA_PATH = real)
  lacking <- function(without, pattern) {
    local_toolkit(without = without)
    expect_lacks(pattern)
  }
  lacking("^libnvrtc", "has no NVRTC")
  lacking("builtins", "lacks libnvrtc-builtins")
  lacking("^curand", "headers: curand_philox4x32_x.h of cuRAND [^ ]* [^ ]* Install")
  lacking("^(nv|cccl)$", "headers: nv/target")
  lacking("^(curand.*|nv|cccl)$", "curand_philox4x32_x.h .* and nv/target")
})

test_that("a header that is there but does not compile makes the toolkit unavailable", {
  root <- local_toolkit(without = "^curand")
  writeLines("#include <gone.h>", file.path(root, "include", "curand_philox4x32_x.h"))
  expect_error(check_toolkit(), "gone.h", class = "mabossgpu_error_gpu")
})

test_that("a toolkit that does not suit the GPU or its driver says so", {
  local_toolkit()
  expect_lacks("can't compile for this GPU \\(sm_990\\)", architecture = 990L)
  root <- local_toolkit(without = "^libnvrtc")
  file.create(file.path(root, "lib64", "libnvrtc.so.13"))
  expect_lacks("is CUDA 13, but the NVIDIA driver runs only CUDA 12", cuda_major = 12L)
  expect_lacks("could not be loaded")
})
