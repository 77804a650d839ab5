#include "cuda/cache.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

#ifdef _WIN32
#define MAKE_FOLDER(path) mkdir(path)
#define SLASHES "/\\"
#else
#define MAKE_FOLDER(path) mkdir(path, 0777)
#define SLASHES "/"
#endif

#define PREFIX "kernel-"
enum { PATH_SIZE = 4096, NAME_SIZE = 64, MOST_BYTES = 64 << 20 };

/* An entry is this checksum of its key and cubin, then the cubin. */
static mbg_digest check_of(const mbg_cache_key *key, const mbg_cubin *cubin) {
  mbg_digest check = key->exact;
  mbg_digest_add_bytes(&check, cubin->bytes, cubin->size);
  return check;
}

static bool path_of(const mbg_cache_key *key, char *path) {
  return snprintf(path, PATH_SIZE, "%s/" PREFIX "%016" PRIx64 "-%016" PRIx64, key->folder,
                  key->family, key->exact.low) < PATH_SIZE;
}

typedef struct {
  double bytes;
  time_t oldest_time;
  char oldest[PATH_SIZE]; /* empty if there is no entry */
} listing;

static listing list_entries(const char *folder, const char *prefix) {
  listing found = {0};
  DIR *directory = opendir(folder);
  for (const struct dirent *entry; directory && (entry = readdir(directory));) {
    char path[PATH_SIZE];
    struct stat facts;
    if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0 ||
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) >= PATH_SIZE ||
        stat(path, &facts) != 0)
      continue;
    found.bytes += (double)facts.st_size;
    if (found.oldest[0] && facts.st_mtime >= found.oldest_time) continue;
    found.oldest_time = facts.st_mtime;
    memcpy(found.oldest, path, sizeof path);
  }
  if (directory) closedir(directory);
  return found;
}

bool mbg_cache_has_family(const mbg_cache_key *key) {
  char prefix[NAME_SIZE];
  snprintf(prefix, sizeof prefix, PREFIX "%016" PRIx64, key->family);
  return list_entries(key->folder, prefix).oldest[0] != 0;
}

bool mbg_cache_read(const mbg_cache_key *key, mbg_cubin *cubin) {
  char path[PATH_SIZE];
  struct stat facts;
  mbg_digest stored;
  if (!path_of(key, path) || stat(path, &facts) != 0 || facts.st_size > MOST_BYTES ||
      (size_t)facts.st_size <= sizeof stored)
    return false;
  FILE *file = fopen(path, "rb");
  if (!file) return false;
  mbg_cubin read = {.size = (size_t)facts.st_size - sizeof stored};
  read.bytes = mbg_alloc(read.size, 1);
  bool is_whole = read.bytes && fread(&stored, sizeof stored, 1, file) == 1 &&
                  fread(read.bytes, read.size, 1, file) == 1;
  fclose(file);
  if (is_whole) {
    const mbg_digest check = check_of(key, &read);
    is_whole = check.low == stored.low && check.high == stored.high;
  }
  if (is_whole) *cubin = read;
  else free(read.bytes);
  return is_whole;
}

static void make_folders_above(char *path) {
  for (char *slash = strpbrk(path + 1, SLASHES); slash; slash = strpbrk(slash + 1, SLASHES)) {
    *slash = 0;
    MAKE_FOLDER(path);
    *slash = '/';
  }
}

void mbg_cache_write(const mbg_cache_key *key, const mbg_cubin *cubin) {
  char path[PATH_SIZE], draft[PATH_SIZE + NAME_SIZE];
  if (!path_of(key, path)) return;
  make_folders_above(path);
  for (listing all = list_entries(key->folder, PREFIX);
       all.bytes + (double)cubin->size > MOST_BYTES && remove(all.oldest) == 0;)
    all = list_entries(key->folder, PREFIX);

  snprintf(draft, sizeof draft, "%s.%" PRId64, path, (int64_t)getpid());
  FILE *file = fopen(draft, "wb");
  if (!file) return;
  const mbg_digest check = check_of(key, cubin);
  const bool is_written =
      fwrite(&check, sizeof check, 1, file) == 1 && fwrite(cubin->bytes, cubin->size, 1, file) == 1;
  const bool is_closed = fclose(file) == 0;
  remove(path); /* a damaged entry; Windows does not rename over one */
  if (!is_written || !is_closed || rename(draft, path) != 0) remove(draft);
}
