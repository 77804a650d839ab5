#include "plan/request.h"

const char *const mbg_collect_names[MBG_COLLECT_KINDS] = {
    "states",         "nodes",      "entropy", "final", "fixed",
    "internal_nodes", "end_states", "hamming", "graph", "final_batches",
    "window_batches", "snapshots",  "events"};
