/* blame.h: messages for a bad rate, or an endless cycle of instant flips. */
#ifndef MBG_MODEL_BLAME_H
#define MBG_MODEL_BLAME_H
#include <stdbool.h>

#include "model/network.h"

/* Fails because the node's rate in that state is negative or, if not, NaN. */
mbg_status mbg_blame_rate(const mbg_network *network, const uint32_t *state, uint32_t node,
                          bool is_negative, mbg_error *err);

/* Likewise for the rate of a division or death block. */
mbg_status mbg_blame_fate(const mbg_network *network, const uint32_t *state, uint32_t fate,
                          bool is_negative, mbg_error *err);

/* Fails because the node and perhaps others take turns for ever, at this time of the model. */
mbg_status mbg_blame_cycle(const mbg_network *network, const uint32_t *state, uint32_t node,
                           double time, mbg_error *err);

#endif
