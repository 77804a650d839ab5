#include "numeric/isa.h"

static bool is_supported(mbg_isa isa) {
  switch (isa) {
#ifdef MBG_HAS_X86_VECTORS
  case MBG_ISA_AVX512:
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vpopcntdq");
  case MBG_ISA_AVX512_BASIC:
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  case MBG_ISA_AVX2: return __builtin_cpu_supports("avx2");
#endif
#ifdef MBG_HAS_NEON
  case MBG_ISA_NEON: return true;
#endif
  default: return isa == MBG_ISA_PORTABLE;
  }
}

mbg_isa mbg_supported_isa(uint32_t position) {
  mbg_isa isa = 0;
  while (isa < MBG_ISA_COUNT && !(is_supported(isa) && position-- == 0)) isa++;
  return isa;
}

const char *mbg_isa_name(mbg_isa isa) {
  static const char *const names[MBG_ISA_COUNT] = {"avx512", "avx512_basic", "avx2", "neon",
                                                   "portable"};
  return names[isa];
}
