#include "uniformisation/cpu/block.h"

#ifdef MBG_HAS_X86_VECTORS
#include "numeric/isa_avx2.h"

#include "uniformisation/cpu/ticker.h"

const mbg_ticker mbg_ticker_avx2 = {draw, run_ticks, would_flip, evaluate};
#endif
