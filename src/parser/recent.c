#include "parser/recent.h"

/* Syntax takes about ten times the memory of its text. */
enum { MOST_TEXT_BYTES = 2 << 20 };

static mbg_syntax kept;
static mbg_digest kept_sources;

void mbg_digest_add_input(mbg_digest *digest, const mbg_input *input) {
  mbg_digest_add(digest, input->language);
  mbg_digest_add(digest, input->repeat);
  mbg_digest_add(digest, input->is_default);
  mbg_digest_add(digest, input->is_strict);
  mbg_digest_add_bytes(digest, input->renames, input->renames_length);
  mbg_digest_add_bytes(digest, input->bytes, input->length);
  const char *const names[] = {input->label, input->node, input->attribute};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    mbg_digest_add_bytes(digest, names[i], names[i] ? strlen(names[i]) : 0);
}

static bool copy_text(mbg_text *to, const mbg_text *from) {
  if (from->length > 0) mbg_text_append(to, from->chars, from->length);
  return !to->failed;
}

static bool copy_sources(mbg_sources *to, const mbg_sources *from) {
  for (size_t i = 0; i < from->list.count; i++) {
    mbg_source source = from->list.items[i];
    source.label = mbg_copy_text(source.label, strlen(source.label));
    if (source.label && MBG_PUSH(to->list, source)) continue;
    free(source.label);
    return false;
  }
  return copy_text(&to->text, &from->text);
}

/* Leaves spare capacity, so that edits need no reallocation. */
#define COPY(to, from)                                                                             \
  ((from).count == 0 ||                                                                            \
   (MBG_RESERVE(to, (from).count + (from).count / 8) &&                                            \
    memcpy((to).items, (from).items, ((to).count = (from).count) * sizeof *(to).items)))

static bool copy_names(mbg_names *to, const mbg_names *from) {
  return mbg_map_copy(&to->numbers, &from->numbers) &&
         copy_text(&to->spellings, &from->spellings) && COPY(to->starts, from->starts);
}

/* Leaves `to` empty if memory runs out. */
static bool copy_syntax(mbg_syntax *to, const mbg_syntax *from) {
  const bool is_whole = copy_sources(&to->sources, &from->sources) &&
                        copy_names(&to->names, &from->names) && COPY(to->terms, from->terms) &&
                        COPY(to->attributes, from->attributes) &&
                        COPY(to->definitions, from->definitions) && COPY(to->items, from->items) &&
                        COPY(to->statements, from->statements) && COPY(to->notes, from->notes) &&
                        COPY(to->blocks, from->blocks);
  to->population = from->population;
  if (!is_whole) mbg_syntax_free(to);
  return is_whole;
}

bool mbg_syntax_recall(mbg_digest sources, mbg_syntax *syntax) {
  return kept.sources.list.count > 0 && memcmp(&sources, &kept_sources, sizeof sources) == 0 &&
         copy_syntax(syntax, &kept);
}

void mbg_syntax_remember(mbg_digest sources, const mbg_syntax *syntax) {
  mbg_syntax_forget();
  kept_sources = sources;
  if (syntax->sources.text.length <= MOST_TEXT_BYTES) copy_syntax(&kept, syntax);
}

void mbg_syntax_forget(void) { mbg_syntax_free(&kept); }
