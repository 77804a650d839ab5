/* operator.h: what an expression is made of. */
#ifndef MBG_OPERATOR_H
#define MBG_OPERATOR_H
#include "base/portable.h"

/* Ordered by the number of operands. Two-argument exp() and log() are spelt out with the
 * one-argument forms. */
typedef enum {
  MBG_OP_NUMBER,   /* `number` */
  MBG_OP_NODE,     /* the node `index` */
  MBG_OP_VARIABLE, /* the variable `index` */
  MBG_OP_LOGIC,    /* its operand, which is the node's own logic */
  MBG_OP_NOT,
  MBG_OP_NEGATE,
  MBG_OP_EXP,
  MBG_OP_LOG,
  MBG_OP_COUNT, /* #cell(): only a population can evaluate it */
  MBG_OP_ADD,
  MBG_OP_SUBTRACT,
  MBG_OP_MULTIPLY,
  MBG_OP_DIVIDE,
  MBG_OP_LESS,
  MBG_OP_LESS_EQUAL,
  MBG_OP_GREATER,
  MBG_OP_GREATER_EQUAL,
  MBG_OP_EQUAL,
  MBG_OP_NOT_EQUAL,
  MBG_OP_AND,
  MBG_OP_OR,
  MBG_OP_XOR,
  MBG_OP_SELECT, /* first ? second : third */
} mbg_op;

MBG_INLINE uint32_t mbg_op_arity(mbg_op op) {
  return op < MBG_OP_LOGIC ? 0 : op < MBG_OP_ADD ? 1 : op < MBG_OP_SELECT ? 2 : 3;
}

/* The value of any operator with operands but exp and log; unused operands are ignored. */
MBG_INLINE double mbg_op_apply_basic(mbg_op op, double first, double second, double third) {
  switch (op) {
  case MBG_OP_NOT: return first == 0;
  case MBG_OP_NEGATE: return -first;
  case MBG_OP_ADD: return first + second;
  case MBG_OP_SUBTRACT: return first - second;
  case MBG_OP_MULTIPLY: return first * second;
  case MBG_OP_DIVIDE: return first / second;
  case MBG_OP_LESS: return first < second;
  case MBG_OP_LESS_EQUAL: return first <= second;
  case MBG_OP_GREATER: return first > second;
  case MBG_OP_GREATER_EQUAL: return first >= second;
  case MBG_OP_EQUAL: return first == second;
  case MBG_OP_NOT_EQUAL: return first != second;
  case MBG_OP_AND: return first != 0 && second != 0;
  case MBG_OP_OR: return first != 0 || second != 0;
  case MBG_OP_XOR: return (first != 0) != (second != 0);
  case MBG_OP_SELECT: return first != 0 ? second : third;
  default: return first;
  }
}

#endif
