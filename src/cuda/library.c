#include "cuda/library.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN(path) load_library(path)
#define FIND(library, name) GetProcAddress(library, name)
typedef FARPROC address;

/* A bare name is never looked for in the working directory. A path must be absolute, and have
 * backslashes, for the libraries beside it to be found. */
static void *load_library(const char *path) {
  if (!strchr(path, '/')) return LoadLibraryExA(path, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
  char full[4096];
  const DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
  if (length == 0 || length >= sizeof full) return NULL;
  return LoadLibraryExA(full, NULL,
                        LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_LAZY | RTLD_LOCAL)
#define FIND(library, name) dlsym(library, name)
typedef void *address;
#endif

void *mbg_library_open(const char *path) { return OPEN(path); }

bool mbg_library_find(void *library, const char *name, void *pointer) {
  const address found = FIND(library, name);
  memcpy(pointer, &found, sizeof found);
  return found != NULL;
}
