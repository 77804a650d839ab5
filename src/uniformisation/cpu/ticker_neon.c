#include "uniformisation/cpu/block.h"

#ifdef MBG_HAS_NEON
#include "numeric/isa_neon.h"

#include "uniformisation/cpu/ticker.h"

const mbg_ticker mbg_ticker_neon = {draw, run_ticks, would_flip, evaluate};
#endif
