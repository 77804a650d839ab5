/* print.h: from terms back to text that parses to the same terms. */
#ifndef MBG_PRINT_H
#define MBG_PRINT_H
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"
#include "parser/syntax.h"

typedef enum {
  MBG_AS_EXPRESSION,
  MBG_AS_ATOM,   /* in brackets unless it is a single token */
  MBG_AS_OUTPUT, /* a custom_pop_output, whose counts take states */
} mbg_print_style;

/* Appends the expression `terms[root]`. */
void mbg_print_terms(mbg_text *text, const mbg_names *names, const mbg_term *terms, uint32_t root,
                     mbg_print_style style);

static inline void mbg_print(mbg_text *text, const char *chars) {
  mbg_text_append(text, chars, strlen(chars));
}

#endif
