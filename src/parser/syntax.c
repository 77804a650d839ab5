#include "parser/syntax.h"

#include <string.h>

const char *const mbg_node_attribute_names[] = {
    [MBG_SET_ISTATE] = "istate",     [MBG_SET_IS_INTERNAL] = "is_internal",
    [MBG_SET_REFSTATE] = "refstate", [MBG_SET_IN_GRAPH] = "in_graph",
    [MBG_SET_SCHEDULE] = "schedule",
};

static bool add_word(mbg_syntax *syntax, const char *name, mbg_word *word) {
  *word = (mbg_word){.name = mbg_names_add(&syntax->names, name, strlen(name))};
  return word->name != MBG_NO_NAME;
}

static bool add_item(mbg_syntax *syntax, mbg_term term) {
  return MBG_PUSH(syntax->items, (uint32_t)syntax->terms.count) && MBG_PUSH(syntax->terms, term);
}

static mbg_statement begin_edit(const mbg_syntax *syntax, mbg_statement_kind kind) {
  return (mbg_statement){.kind = kind,
                         .terms.begin = (uint32_t)syntax->terms.count,
                         .items.begin = (uint32_t)syntax->items.count,
                         .source = MBG_EDIT};
}

static bool end_edit(mbg_syntax *syntax, mbg_statement edit, const char *subject) {
  edit.terms.end = (uint32_t)syntax->terms.count;
  edit.items.end = (uint32_t)syntax->items.count;
  return add_word(syntax, subject, &edit.subject) && MBG_PUSH(syntax->statements, edit);
}

bool mbg_syntax_edit(mbg_syntax *syntax, mbg_statement_kind kind, const char *subject,
                     double value) {
  const mbg_statement edit = begin_edit(syntax, kind);
  const mbg_term term = {.op = MBG_OP_NUMBER, .number = value};
  return MBG_PUSH(syntax->terms, term) && end_edit(syntax, edit, subject);
}

bool mbg_syntax_edit_table(mbg_syntax *syntax, mbg_statement_kind kind, const char *const *nodes,
                           uint32_t node_count, const double *numbers, size_t number_count) {
  mbg_statement edit = begin_edit(syntax, kind);
  edit.width = kind == MBG_SET_SCHEDULE ? 0 : node_count;
  for (uint32_t i = 0; i < edit.width; i++) {
    mbg_term node = {.op = MBG_OP_NODE};
    if (!add_word(syntax, nodes[i], &node.word) || !add_item(syntax, node)) return false;
  }
  for (size_t i = 0; i < number_count; i++)
    if (!add_item(syntax, (mbg_term){.op = MBG_OP_NUMBER, .number = numbers[i]})) return false;
  return end_edit(syntax, edit, nodes[0]);
}

bool mbg_syntax_note(mbg_syntax *syntax, mbg_note_kind kind, mbg_word word) {
  const mbg_source *source = mbg_sources_find(&syntax->sources, word.span);
  for (size_t i = syntax->notes.count; i-- > 0;) {
    mbg_note *note = &syntax->notes.items[i];
    if (note->kind != kind || mbg_sources_find(&syntax->sources, note->word.span) != source)
      continue;
    if (word.span.begin < note->word.span.begin) note->word = word;
    note->count++;
    return true;
  }
  return MBG_PUSH(syntax->notes, (mbg_note){kind, word, 1});
}

void mbg_syntax_free(mbg_syntax *syntax) {
  mbg_sources_free(&syntax->sources);
  mbg_names_free(&syntax->names);
  free(syntax->terms.items);
  free(syntax->attributes.items);
  free(syntax->definitions.items);
  free(syntax->blocks.items);
  free(syntax->items.items);
  free(syntax->statements.items);
  free(syntax->queries.items);
  free(syntax->notes.items);
  *syntax = (mbg_syntax){0};
}
