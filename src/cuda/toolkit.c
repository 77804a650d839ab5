#include "cuda/toolkit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cuda/compiler.h"
#include "cuda/embedded.h"

#ifdef __aarch64__
#define CUDA_TARGET "targets/sbsa-linux"
#define MULTIARCH "aarch64-linux-gnu"
#else
#define CUDA_TARGET "targets/x86_64-linux"
#define MULTIARCH "x86_64-linux-gnu"
#endif

#ifdef _WIN32
static const char *const library_folders[] = {"bin", "bin/x64", "Library/bin", "Library/bin/x64",
                                              NULL};
static const char *const header_folders[] = {"include", "Library/include", NULL};
#else
static const char *const library_folders[] = {"lib64", "lib", (CUDA_TARGET "/lib"),
                                              ("lib/" MULTIARCH), NULL};
static const char *const header_folders[] = {"include", (CUDA_TARGET "/include"), NULL};
#endif

#ifdef _WIN32
enum { MOST_MINOR = 20 };

/* NVIDIA's installer gives each version a folder, and CUDA_PATH names only the last installed. */
static const char *find_installed(uint32_t major, char root[MBG_PATH_SIZE]) {
  const char *programs = getenv("ProgramFiles");
  for (uint32_t minor = MOST_MINOR; programs && minor-- > 0;) {
    snprintf(root, MBG_PATH_SIZE, "%s/NVIDIA GPU Computing Toolkit/CUDA/v%u.%u", programs, major,
             minor);
    if (access(root, R_OK) == 0) return root;
  }
  return NULL;
}
#endif

void mbg_toolkit_list_roots(mbg_toolkit_roots *roots) {
  const char *chosen = getenv("CUDA_HOME");
  if (chosen && chosen[0]) {
    *roots = (mbg_toolkit_roots){.folders = {chosen}, .is_cuda_home = true};
    return;
  }
  *roots = (mbg_toolkit_roots){
      .folders = {(const char *)mbg_cuda_home, getenv("CUDA_PATH"), getenv("CONDA_PREFIX")}};
  const char **next = roots->folders + 3;
#ifdef _WIN32
  *next++ = find_installed(MBG_NEWEST_CUDA, roots->installed[0]);
  *next = find_installed(MBG_OLDEST_CUDA, roots->installed[1]);
#else
  *next++ = "/usr/local/cuda";
  *next++ = "/opt/cuda";
  *next = "/usr";
#endif
}

static bool join(const char *folder, const char *name, char path[MBG_PATH_SIZE]) {
  return snprintf(path, MBG_PATH_SIZE, "%s/%s", folder, name) < MBG_PATH_SIZE;
}

static bool has_file(const char *folder, const char *name) {
  char path[MBG_PATH_SIZE];
  return join(folder, name, path) && access(path, R_OK) == 0;
}

/* Writes the first of the root's `folders` that has the file. */
static bool find_folder(const char *root, const char *const *folders, const char *name,
                        char folder[MBG_PATH_SIZE]) {
  for (; *folders; folders++)
    if (join(root, *folders, folder) && has_file(folder, name)) return true;
  return false;
}

bool mbg_toolkit_find_library(const char *root, const char *name, char path[MBG_PATH_SIZE]) {
  char folder[MBG_PATH_SIZE];
  return find_folder(root, library_folders, name, folder) && join(folder, name, path);
}

/* cuRAND's header includes nv/target. CUDA 13 has moved that to cccl/, and conda on Windows keeps
 * it apart from cuRAND's. */
static bool find_cccl(const char *headers, char folder[MBG_PATH_SIZE]) {
  static const char *const folders[] = {".", "cccl", "targets/x64", "targets/x64/cccl", NULL};
  return find_folder(headers, folders, "nv/target", folder);
}

static bool has_cccl(const char *root) {
  char headers[MBG_PATH_SIZE], unused[MBG_PATH_SIZE];
  for (const char *const *folder = header_folders; *folder; folder++)
    if (join(root, *folder, headers) && find_cccl(headers, unused)) return true;
  return false;
}

mbg_status mbg_toolkit_find_headers(const char *root, mbg_toolkit_headers *found, mbg_error *err) {
  const bool has_philox = find_folder(root, header_folders, MBG_PHILOX_HEADER, found->curand);
  const bool has_target = has_philox ? find_cccl(found->curand, found->cccl) : has_cccl(root);
  if (has_philox && has_target) return MBG_OK;
  return mbg_fail(err, MBG_ERR_GPU,
                  "The CUDA toolkit in %.1000s lacks headers: %s%s%s. Install them there, or set "
                  "CUDA_HOME to a whole toolkit.",
                  root, has_philox ? "" : MBG_PHILOX_HEADER " of cuRAND (conda's libcurand-dev)",
                  has_philox || has_target ? "" : " and ",
                  has_target ? "" : "nv/target of CCCL (conda's cuda-cccl)");
}
