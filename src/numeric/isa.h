/* isa.h: the instruction sets that vector code is compiled for. All give the same numbers. */
#ifndef MBG_NUMERIC_ISA_H
#define MBG_NUMERIC_ISA_H
#include "base/portable.h"

/* Fastest first. */
typedef enum {
  MBG_ISA_AVX512,
  MBG_ISA_AVX512_BASIC,
  MBG_ISA_AVX2,
  MBG_ISA_NEON,
  MBG_ISA_PORTABLE,
  MBG_ISA_COUNT
} mbg_isa;

/* The one at `position` among those that this processor has; MBG_ISA_COUNT past the last. */
mbg_isa mbg_supported_isa(uint32_t position);

const char *mbg_isa_name(mbg_isa isa);

#endif
