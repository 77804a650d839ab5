#include "cuda/compiler.h"

#include <stdio.h>

#include "base/alloc.h"
#include "cuda/driver.h"
#include "cuda/library.h"
#include "cuda/toolkit.h"

#define NVRTC_CALLS(X)                                                                             \
  X(version, "nvrtcVersion", (int *, int *))                                                       \
  X(architecture_count, "nvrtcGetNumSupportedArchs", (int *))                                      \
  X(architectures, "nvrtcGetSupportedArchs", (int *))                                              \
  X(create, "nvrtcCreateProgram",                                                                  \
    (void **, const char *, const char *, int, const char *const *, const char *const *))          \
  X(compile, "nvrtcCompileProgram", (void *, int, const char *const *))                            \
  X(log_size, "nvrtcGetProgramLogSize", (void *, size_t *))                                        \
  X(log, "nvrtcGetProgramLog", (void *, char *))                                                   \
  X(cubin_size, "nvrtcGetCUBINSize", (void *, size_t *))                                           \
  X(cubin, "nvrtcGetCUBIN", (void *, char *))                                                      \
  X(destroy, "nvrtcDestroyProgram", (void **))

#ifdef _WIN32
#define NVRTC_LIBRARY "nvrtc64_%u0_0.dll"
#define BUILTINS_LIBRARY "nvrtc-builtins64_%d%d.dll"
#else
#define NVRTC_LIBRARY "libnvrtc.so.%u"
#define BUILTINS_LIBRARY "libnvrtc-builtins.so.%d.%d"
#endif

enum { NAME_SIZE = 64, MOST_ARCHITECTURES = 128, ANY_ARCHITECTURE = 0 };

/* NVRTC and the headers of the same toolkit. */
typedef struct {
  NVRTC_CALLS(MBG_DECLARE_CALL)
  mbg_toolkit_headers headers;
} nvrtc;

static bool find_nvrtc(const char *root, uint32_t major, char path[MBG_PATH_SIZE]) {
  char name[NAME_SIZE];
  snprintf(name, sizeof name, NVRTC_LIBRARY, major);
  return root && root[0] && mbg_toolkit_find_library(root, name, path);
}

static mbg_status load(nvrtc *self, const char *root, const char *path, mbg_error *err) {
  void *library = mbg_library_open(path);
  bool found = library != NULL;
#define FIND_CALL(member, symbol, parameters)                                                      \
  found = found && mbg_library_find(library, symbol, &self->member);
  NVRTC_CALLS(FIND_CALL)
  if (!found) {
    mbg_fail(err, MBG_ERR_GPU,
             "NVRTC (%.1000s) could not be loaded. Install it again, or set CUDA_HOME to another "
             "toolkit.",
             path);
    return MBG_ERR_GPU;
  }
  /* NVRTC asks for this by its bare name, which fails off the loader's path unless it is loaded. */
  int major, minor;
  self->version(&major, &minor);
  char name[NAME_SIZE], builtins[MBG_PATH_SIZE];
  snprintf(name, sizeof name, BUILTINS_LIBRARY, major, minor);
  if (mbg_toolkit_find_library(root, name, builtins) && mbg_library_open(builtins)) return MBG_OK;
  return mbg_fail(err, MBG_ERR_GPU,
                  "The CUDA toolkit in %.1000s lacks %s, a part of NVRTC. Install it there, or set "
                  "CUDA_HOME to a whole toolkit.",
                  root, name);
}

static bool targets(const nvrtc *self, uint32_t architecture) {
  int count = 0, known[MOST_ARCHITECTURES];
  self->architecture_count(&count);
  if (count > MOST_ARCHITECTURES || self->architectures(known) != 0) return false;
  while (count > 0 && known[count - 1] != (int)architecture) count--;
  return count > 0;
}

static mbg_status try_toolkit(nvrtc *self, const char *root, const char *library, uint32_t major,
                              mbg_target target, mbg_error *err) {
  if (major > target.cuda_major) {
    mbg_fail(err, MBG_ERR_GPU,
             "The toolkit in %.1000s is CUDA %u, but the NVIDIA driver runs only CUDA %u. Update "
             "the driver, or install CUDA %u and set CUDA_HOME to it.",
             root, major, target.cuda_major, target.cuda_major);
    return MBG_ERR_GPU;
  }
  MBG_TRY(mbg_toolkit_find_headers(root, &self->headers, err));
  MBG_TRY(load(self, root, library, err));
  if (target.architecture == ANY_ARCHITECTURE || targets(self, target.architecture)) return MBG_OK;
  return mbg_fail(err, MBG_ERR_GPU,
                  "The CUDA toolkit in %.1000s can't compile for this GPU (sm_%u). Install %s, and "
                  "set CUDA_HOME to it.",
                  root, target.architecture, target.architecture < 75 ? "CUDA 12" : "a newer CUDA");
}

static void report_no_nvrtc(const mbg_toolkit_roots *roots, mbg_target target, mbg_error *err) {
  const char *versions = target.cuda_major > MBG_OLDEST_CUDA ? "12 or 13" : "12";
  if (roots->is_cuda_home)
    mbg_fail(err, MBG_ERR_GPU,
             "CUDA_HOME is %.1000s, which has no NVRTC, CUDA's run-time compiler. Set it to the "
             "folder of a CUDA %s toolkit, or unset it.",
             roots->folders[0], versions);
  else
    mbg_fail(err, MBG_ERR_GPU,
             "NVRTC, CUDA's run-time compiler, was not found. Install the CUDA %s toolkit, and set "
             "CUDA_HOME to its folder.",
             versions);
}

/* Takes the first toolkit that can compile for the target, or reports what is wrong with the first
 * that it found. It looks each time, so that a toolkit installed meanwhile is found. */
static bool choose(nvrtc *self, mbg_target target, mbg_error *err) {
  mbg_toolkit_roots roots;
  mbg_toolkit_list_roots(&roots);
  mbg_error first = {0}, later;
  for (uint32_t i = 0; i < MBG_TOOLKIT_ROOTS; i++) {
    for (uint32_t major = MBG_NEWEST_CUDA; major >= MBG_OLDEST_CUDA; major--) {
      char library[MBG_PATH_SIZE];
      if (find_nvrtc(roots.folders[i], major, library) &&
          try_toolkit(self, roots.folders[i], library, major, target,
                      first.status == MBG_OK ? &first : &later) == MBG_OK)
        return true;
    }
  }
  if (first.status == MBG_OK) report_no_nvrtc(&roots, target, err);
  else *err = first;
  return false;
}

void mbg_compiler_preload(void) {
  nvrtc unused;
  mbg_error ignored;
  choose(&unused, (mbg_target){ANY_ARCHITECTURE, MBG_NEWEST_CUDA}, &ignored);
}

mbg_status mbg_compiler_check(mbg_target target, mbg_error *err) {
  mbg_cubin cubin = {0};
  const mbg_status status = mbg_compile("#include <" MBG_PHILOX_HEADER ">\n", target, &cubin, err);
  free(cubin.bytes);
  return status;
}

static mbg_status report_log(const nvrtc *self, void *program, int result, mbg_error *err) {
  size_t size = 0;
  self->log_size(program, &size);
  char *log = mbg_alloc(size + 1, 1);
  if (log) self->log(program, log);
  mbg_fail(
      err, MBG_ERR_GPU,
      "NVRTC could not compile the kernel (error %d). Check the CUDA toolkit, or use backend = "
      "\"cpu\".\n%.1500s",
      result, log ? log : "");
  free(log);
  return MBG_ERR_GPU;
}

mbg_status mbg_compile(const char *source, mbg_target target, mbg_cubin *cubin, mbg_error *err) {
  nvrtc chosen, *self = &chosen;
  if (!choose(self, target, err)) return MBG_ERR_GPU;
  char architecture[NAME_SIZE], headers[MBG_PATH_SIZE + NAME_SIZE], cccl[MBG_PATH_SIZE + NAME_SIZE];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=sm_%u", target.architecture);
  snprintf(headers, sizeof headers, "--include-path=%.*s", MBG_PATH_SIZE, self->headers.curand);
  snprintf(cccl, sizeof cccl, "--include-path=%.*s", MBG_PATH_SIZE, self->headers.cccl);
  /* The last four make the GPU round as a CPU does. */
  const char *const options[] = {architecture,      headers,           cccl,
                                 "--std=c++17",     "--fmad=false",    "--ftz=false",
                                 "--prec-div=true", "--prec-sqrt=true"};
  void *program = NULL;
  if (self->create(&program, source, "mabossgpu.cu", 0, NULL, NULL) != 0)
    return mbg_no_memory(err, "compile the kernel");
  const int result = self->compile(program, sizeof options / sizeof *options, options);
  mbg_status status = result == 0 ? MBG_OK : report_log(self, program, result, err);
  if (status == MBG_OK) {
    self->cubin_size(program, &cubin->size);
    cubin->bytes = mbg_alloc(cubin->size, 1);
    if (cubin->bytes) self->cubin(program, cubin->bytes);
    else status = mbg_no_memory(err, "compile the kernel");
  }
  self->destroy(&program);
  return status;
}
