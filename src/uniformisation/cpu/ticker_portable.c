#include "numeric/isa_portable.h"

#include "uniformisation/cpu/ticker.h"

const mbg_ticker mbg_ticker_portable = {draw, run_ticks, would_flip, evaluate};
