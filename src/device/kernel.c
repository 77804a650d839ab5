#include "device/kernel.h"

#include <pthread.h>

#include "cuda/cache.h"
#include "cuda/driver.h"

enum { REMEMBERED = 32 };

/* Oldest first. */
static MBG_ARRAY(mbg_kernel *) kernels;
static pthread_mutex_t kernels_lock = PTHREAD_MUTEX_INITIALIZER;

static void start_gpu(void *unused) {
  (void)unused;
  mbg_error ignored; /* the builder meets the same failure */
  mbg_driver_enter(&ignored);
}

static mbg_status write_source(const mbg_kernel_recipe *recipe, mbg_text *source, mbg_error *err) {
  if (recipe->write) return recipe->write(recipe, source, err);
  mbg_text_append(source, recipe->source, strlen(recipe->source));
  return source->failed ? mbg_no_memory(err, "write the kernel") : MBG_OK;
}

/* Runs while another thread starts the GPU. */
static mbg_status obtain_cubin(mbg_kernel *kernel, mbg_cubin *cubin, mbg_error *err) {
  mbg_digest family = kernel->identity;
  mbg_digest_add_bytes(&family, kernel->recipe.source, strlen(kernel->recipe.source));
  mbg_cache_key key = {.folder = kernel->cache_folder, .family = family.low};
  if (!mbg_cache_has_family(&key)) mbg_compiler_preload();
  MBG_TRY(mbg_driver_open(err));

  const mbg_target target = {mbg_cuda.architecture, mbg_cuda.cuda_major};
  mbg_text source = {0};
  mbg_status status = write_source(&kernel->recipe, &source, err);
  if (status == MBG_OK) {
    mbg_digest_add_bytes(&key.exact, source.chars, source.length);
    mbg_digest_add_bytes(&key.exact, &target, sizeof target);
  }
  if (status == MBG_OK && !mbg_cache_read(&key, cubin)) {
    status = mbg_compile(source.chars, target, cubin, err);
    if (status == MBG_OK) mbg_cache_write(&key, cubin);
  }
  free(source.chars);
  return status;
}

static mbg_status load(mbg_kernel *kernel, const mbg_cubin *cubin, mbg_error *err) {
  MBG_TRY(mbg_driver_enter(err));
  return mbg_cuda_check(mbg_cuda.load_module(&kernel->module, cubin->bytes), "load the kernel",
                        err);
}

static void build(void *argument) {
  mbg_kernel *kernel = argument;
  mbg_thread starter;
  mbg_thread_start(&starter, start_gpu, NULL);
  mbg_cubin cubin = {0};
  mbg_status status = obtain_cubin(kernel, &cubin, &kernel->error);
  mbg_thread_join(&starter);
  if (status == MBG_OK) status = load(kernel, &cubin, &kernel->error);
  kernel->error.status = status;
  free(cubin.bytes);
}

static void destroy(mbg_kernel *kernel) {
  mbg_thread_join(&kernel->builder);
  mbg_error ignored;
  if (kernel->module && mbg_driver_enter(&ignored) == MBG_OK)
    mbg_cuda.unload_module(kernel->module);
  if (kernel->recipe.circuit) mbg_circuit_release(kernel->recipe.circuit);
  else free((char *)kernel->recipe.source);
  free(kernel->cache_folder);
  free(kernel);
}

/* Destroys the idle kernels that failed, so that they are tried again, and all but the newest. */
static void prune(size_t keep) {
  size_t kept = 0;
  for (size_t i = 0; i < kernels.count; i++) {
    mbg_kernel *kernel = kernels.items[i];
    const bool is_idle = kernel->users == 0 && (keep == 0 || mbg_kernel_wait(kernel, 0));
    if (is_idle && (i + keep < kernels.count || kernel->error.status != MBG_OK)) destroy(kernel);
    else kernels.items[kept++] = kernel;
  }
  kernels.count = kept;
}

/* A circuit's source is embedded and long, so its length stands for it. */
static mbg_digest identity_of(const mbg_kernel_recipe *recipe) {
  mbg_digest identity = recipe->circuit ? recipe->circuit->digest : (mbg_digest){0};
  mbg_digest_add(&identity, recipe->variant);
  if (recipe->circuit) mbg_digest_add(&identity, strlen(recipe->source));
  else mbg_digest_add_bytes(&identity, recipe->source, strlen(recipe->source));
  return identity;
}

static mbg_kernel *find(mbg_digest identity) {
  for (size_t i = 0; i < kernels.count; i++)
    if (!memcmp(&kernels.items[i]->identity, &identity, sizeof identity)) return kernels.items[i];
  return NULL;
}

static mbg_kernel *begin_building(const mbg_kernel_recipe *recipe, mbg_digest identity,
                                  const char *cache_folder) {
  /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
  mbg_kernel *kernel = MBG_RESERVE(kernels, 1) ? mbg_alloc(1, sizeof *kernel) : NULL;
  if (!kernel) return NULL;
  kernel->identity = identity;
  kernel->recipe = *recipe;
  if (recipe->circuit) mbg_circuit_retain(recipe->circuit);
  else kernel->recipe.source = mbg_copy_text(recipe->source, strlen(recipe->source));
  kernel->cache_folder = mbg_copy_text(cache_folder, strlen(cache_folder));
  if (kernel->recipe.source && kernel->cache_folder &&
      mbg_thread_start(&kernel->builder, build, kernel))
    return kernels.items[kernels.count++] = kernel;
  destroy(kernel);
  return NULL;
}

mbg_status mbg_kernel_acquire(const mbg_kernel_recipe *recipe, const char *cache_folder,
                              mbg_kernel **out, mbg_error *err) {
  MBG_TRY(mbg_driver_check(err));
  const mbg_digest identity = identity_of(recipe);
  pthread_mutex_lock(&kernels_lock);
  prune(REMEMBERED);
  mbg_kernel *kernel = find(identity);
  if (!kernel) kernel = begin_building(recipe, identity, cache_folder);
  if (kernel) kernel->users++;
  pthread_mutex_unlock(&kernels_lock);
  *out = kernel;
  return kernel ? MBG_OK : mbg_no_memory(err, "start a compilation");
}

bool mbg_kernel_is_loaded(const mbg_kernel_recipe *recipe) {
  if (!mbg_driver_is_ours()) return false;
  const mbg_digest identity = identity_of(recipe);
  pthread_mutex_lock(&kernels_lock);
  const mbg_kernel *kernel = find(identity);
  const bool is_loaded = kernel && mbg_kernel_wait(kernel, 0) && kernel->error.status == MBG_OK;
  pthread_mutex_unlock(&kernels_lock);
  return is_loaded;
}

void mbg_kernel_release(mbg_kernel *kernel) {
  /* A forked process must not take the lock. */
  if (!kernel || !mbg_driver_is_ours()) return;
  pthread_mutex_lock(&kernels_lock);
  kernel->users--;
  pthread_mutex_unlock(&kernels_lock);
}

void mbg_kernel_forget_all(void) {
  pthread_mutex_lock(&kernels_lock);
  prune(0);
  pthread_mutex_unlock(&kernels_lock);
}
