#include "gillespie/cpu/block.h"

#ifdef MBG_HAS_NEON
#include "numeric/isa_neon.h"

#include "gillespie/cpu/step.h"

const mbg_stepper mbg_stepper_neon = {WIDTH, step_block};
#endif
