/* toolkit.h: where CUDA toolkits keep their files, as NVIDIA, conda and Debian lay them out. */
#ifndef MBG_TOOLKIT_H
#define MBG_TOOLKIT_H
#include <stdbool.h>

#include "base/status.h"

enum { MBG_TOOLKIT_ROOTS = 6, MBG_PATH_SIZE = 4096 };

/* The header that the kernels include. */
#define MBG_PHILOX_HEADER "curand_philox4x32_x.h"

typedef struct {
  const char *folders[MBG_TOOLKIT_ROOTS]; /* the preferred first; some may be NULL or empty */
  bool is_cuda_home;                      /* the user has chosen, so there is only one */
  char installed[2][MBG_PATH_SIZE];       /* holds those of `folders` that were found by a search */
} mbg_toolkit_roots;

void mbg_toolkit_list_roots(mbg_toolkit_roots *roots);

/* Writes the path of a library of the toolkit at `root`; false if it has none of that name. */
bool mbg_toolkit_find_library(const char *root, const char *name, char path[MBG_PATH_SIZE]);

/* The folders of the two libraries of headers that the kernels need. */
typedef struct {
  char curand[MBG_PATH_SIZE];
  char cccl[MBG_PATH_SIZE];
} mbg_toolkit_headers;

/* Fails with the headers that the toolkit lacks. */
mbg_status mbg_toolkit_find_headers(const char *root, mbg_toolkit_headers *found, mbg_error *err);

#endif
