/* A plugin for QEMU that prints how many instructions the guest ran. QEMU's packages lack the
 * plugin header, so what is needed of it is declared here. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct qemu_plugin_tb block;
size_t qemu_plugin_tb_n_insns(const block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *), void *);

const int qemu_plugin_version = 1; /* that of QEMU 7 and 8 */
static _Atomic uint64_t instructions;

static void count(unsigned cpu, void *length) { instructions += (uintptr_t)length; }
static void report(uint64_t id, void *unused) {
  printf("%" PRIu64 "\n", instructions);
  fflush(stdout);
}

static void watch(uint64_t id, block *translated) {
  void *length = (void *)qemu_plugin_tb_n_insns(translated);
  qemu_plugin_register_vcpu_tb_exec_cb(translated, count, 0, length);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, watch);
  qemu_plugin_register_atexit_cb(id, report, NULL);
  return 0;
}
