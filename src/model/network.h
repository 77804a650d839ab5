/* network.h: a validated .bnd file. It does not depend on any configuration. */
#ifndef MBG_NETWORK_H
#define MBG_NETWORK_H
#include <stdbool.h>
#include <stdint.h>

#include "base/status.h"
#include "model/expr.h"
#include "parser/sources.h"

enum { MBG_MAX_NODES = 50000 };

/* Which rate applies; equal to the node's value before the flip. */
typedef enum { MBG_UP = 0, MBG_DOWN = 1 } mbg_direction;

typedef struct {
  const char *name;
  /* The node's expressions are exprs[first_expr, end_expr), with no operand outside them. */
  uint32_t first_expr;
  uint32_t end_expr;
  /* The node's one MBG_OP_LOGIC, which @logic and default rates refer to, or MBG_NO_EXPR. */
  uint32_t logic;
  /* By mbg_direction. Defaults are filled in: logic ? 1 : 0, logic ? 0 : 1, or 0. */
  uint32_t rate[2];
  mbg_span rate_span[2]; /* where each is written; the node's name for a default */
} mbg_node;

/* A division or death block. */
typedef struct {
  bool is_death;
  uint32_t rate;
  mbg_span rate_span;
  uint32_t first_item; /* in the network's `daughter_items` */
  uint32_t end_item;
} mbg_fate;

typedef struct {
  uint32_t node;
  uint32_t daughter; /* 0 or 1 */
  uint32_t value;
} mbg_daughter_item;

typedef struct {
  uint32_t node_count;
  const mbg_node *nodes; /* in MaBoSS's node order */
  uint32_t expr_count;
  const mbg_expr *exprs;
  /* Only a population has these. Their expressions follow the nodes'. */
  uint32_t fate_count;
  const mbg_fate *fates;
  const mbg_daughter_item *daughter_items;
  /* The variables that the network mentions. A model numbers its other variables after these. */
  uint32_t variable_count;
  const mbg_sources *sources;
} mbg_network;

/* Adds the place of a node's rate in the source to an error already filled by mbg_fail(). */
void mbg_network_locate_rate(const mbg_network *network, uint32_t node, mbg_direction direction,
                             mbg_error *err);

#endif
