/* Reads the list that R/model.R describes. It may come from a damaged file, so nothing is trusted.
 */
#include "r/model.h"

#include <math.h>
#include <string.h>

#include "model/levels.h"
#include "model/parts.h"
#include "parser/recent.h"
#include "r/entries.h"
#include "r/expression.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const char *const languages[] = {
    [MBG_LANGUAGE_BND] = "bnd",
    [MBG_LANGUAGE_BNET] = "bnet",
    [MBG_LANGUAGE_CFG] = "cfg",
    [MBG_LANGUAGE_CFG_OPTION] = "option",
    [MBG_LANGUAGE_RULE] = "rule",
    [MBG_LANGUAGE_AEON] = "aeon",
    [MBG_LANGUAGE_BOOLEANNET] = "booleannet",
    [MBG_LANGUAGE_CELL_COLLECTIVE] = "cellcollective",
};

static const char *const repeats[] = {[MBG_REPEAT_REFUSED] = "refuse",
                                      [MBG_REPEAT_OVERRIDES] = "override",
                                      [MBG_REPEAT_AUGMENTS] = "augment"};

/* The edits that are named numbers. */
static const struct {
  const char *field;
  mbg_statement_kind kind;
  bool is_share;
} number_edits[] = {
    {"variables", MBG_SET_LOCK, false},
    {"config", MBG_SET_SETTING, false},
    {"internal", MBG_SET_IS_INTERNAL, true},
    {"refstate", MBG_SET_REFSTATE, false},
    {"in_graph", MBG_SET_IN_GRAPH, true},
    {"initial", MBG_SET_START_PROB, true},
    {"held", MBG_SET_HELD, true},
    {"doses", MBG_SET_DOSE, true},
};

/* With no `syntax`, this is a validation pass. It runs first, so that R has expanded any ALTREP
 * vector, which may jump, before any memory is owned. */
typedef struct {
  mbg_syntax *syntax;
  mbg_error *err;
  mbg_digest *sources; /* if not NULL, each is added to it */
} reading;

static mbg_status damaged(reading self, const char *part) {
  return mbg_fail(self.err, MBG_ERR_MODEL,
                  "The model is damaged in its `%s`. Read it again from its files.", part);
}

static const char *string_field(SEXP list, const char *name) {
  const SEXP field = mbg_r_field(list, name);
  return TYPEOF(field) == STRSXP && XLENGTH(field) == 1 ? CHAR(STRING_ELT(field, 0)) : NULL;
}

/* The position of `name` among `choices`, or -1. */
static int find_choice(const char *name, const char *const *choices, int count) {
  for (int i = 0; name && i < count; i++)
    if (strcmp(name, choices[i]) == 0) return i;
  return -1;
}

static bool is_list(SEXP value) { return TYPEOF(value) == VECSXP || value == R_NilValue; }

static mbg_status read_input(reading self, SEXP source, bool is_first, mbg_input *input) {
  const int language = find_choice(string_field(source, "language"), languages, COUNT(languages));
  const SEXP bytes = mbg_r_field(source, "bytes");
  if (language < 0 || TYPEOF(bytes) != RAWSXP ||
      is_first != mbg_is_network_language((mbg_language)language))
    return damaged(self, "sources");
  *input = (mbg_input){.language = (mbg_language)language,
                       .label = string_field(source, "label"),
                       .bytes = (const char *)RAW(bytes),
                       .length = (size_t)XLENGTH(bytes),
                       .node = string_field(source, "node"),
                       .attribute = string_field(source, "attribute"),
                       .is_default = mbg_r_field(source, "is_default") != R_NilValue,
                       .is_strict = mbg_r_field(source, "is_strict") != R_NilValue};
  if (!input->label || (language == MBG_LANGUAGE_RULE && !(input->node && input->attribute)))
    return damaged(self, "sources");

  const SEXP renames = mbg_r_field(source, "renames");
  if (Rf_xlength(renames) == 0) return MBG_OK;
  if (TYPEOF(renames) != RAWSXP || RAW(renames)[XLENGTH(renames) - 1] != 0)
    return damaged(self, "sources");
  input->renames = (const char *)RAW(renames);
  input->renames_length = (size_t)XLENGTH(renames);
  return MBG_OK;
}

static mbg_status read_source(reading self, SEXP source, bool is_first, mbg_repeat repeat) {
  mbg_input input = {0};
  MBG_TRY(read_input(self, source, is_first, &input));
  input.repeat = repeat;
  if (self.sources) mbg_digest_add_input(self.sources, &input);
  return self.syntax ? mbg_syntax_parse(self.syntax, &input, self.err) : MBG_OK;
}

static mbg_status read_numbers(reading self, SEXP edits, int which) {
  const char *field = number_edits[which].field;
  const SEXP values = mbg_r_field(edits, field);
  if (Rf_xlength(values) == 0) return MBG_OK;
  const SEXP names = Rf_getAttrib(values, R_NamesSymbol);
  if (TYPEOF(values) != REALSXP || TYPEOF(names) != STRSXP) return damaged(self, field);
  for (R_xlen_t i = 0; i < XLENGTH(values); i++) {
    const double value = REAL(values)[i];
    const char *name = CHAR(STRING_ELT(names, i));
    if (isnan(value) || (number_edits[which].is_share && (value < 0 || value > 1)))
      return damaged(self, field);
    if (self.syntax && !mbg_syntax_edit(self.syntax, number_edits[which].kind, name, value))
      return mbg_model_no_memory(self.err);
  }
  return MBG_OK;
}

/* Each row has a number that is not negative (a weight or a time), then one for each node. */
static mbg_status read_table(reading self, SEXP table, const char *field, mbg_statement_kind kind) {
  const SEXP nodes = mbg_r_field(table, "nodes");
  const SEXP rows = mbg_r_field(table, "rows");
  if (TYPEOF(nodes) != STRSXP || TYPEOF(rows) != REALSXP) return damaged(self, field);
  const R_xlen_t width = XLENGTH(nodes);
  if (width < 1 || width > (kind == MBG_SET_SCHEDULE ? 1 : MBG_MAX_NODES) ||
      XLENGTH(rows) % (width + 1) != 0 || XLENGTH(rows) > INT32_MAX)
    return damaged(self, field);
  const double *numbers = REAL(rows);
  for (R_xlen_t i = 0; i < XLENGTH(rows); i++)
    if (!isfinite(numbers[i]) || numbers[i] < 0) return damaged(self, field);
  const SEXP *strings = STRING_PTR_RO(nodes);
  if (!self.syntax) return MBG_OK;

  const char **names = mbg_alloc((size_t)width, sizeof *names);
  for (R_xlen_t i = 0; names && i < width; i++) names[i] = CHAR(strings[i]);
  const bool ok = names && mbg_syntax_edit_table(self.syntax, kind, names, (uint32_t)width, numbers,
                                                 (size_t)XLENGTH(rows));
  free(names);
  return ok ? MBG_OK : mbg_model_no_memory(self.err);
}

static mbg_status read_tables(reading self, SEXP edits, const char *field,
                              mbg_statement_kind kind) {
  const SEXP tables = mbg_r_field(edits, field);
  if (!is_list(tables)) return damaged(self, field);
  for (R_xlen_t i = 0; i < Rf_xlength(tables); i++)
    MBG_TRY(read_table(self, VECTOR_ELT(tables, i), field, kind));
  return MBG_OK;
}

/* A multi-valued component is a run of rows of `original_names` whose levels count up from 1. */
static mbg_status read_levels(reading self, SEXP origins) {
  if (origins == R_NilValue) return MBG_OK;
  const SEXP nodes = mbg_r_field(origins, "node"), levels = mbg_r_field(origins, "level");
  if (TYPEOF(nodes) != STRSXP || TYPEOF(levels) != INTSXP || XLENGTH(levels) != XLENGTH(nodes))
    return damaged(self, "original_names");
  const int *level = INTEGER(levels);
  const SEXP *strings = STRING_PTR_RO(nodes);
  const char *names[MBG_MAX_LEVELS];
  for (R_xlen_t i = 0; i < XLENGTH(nodes); i++) {
    if (level[i] > MBG_MAX_LEVELS || (level[i] != 1 && (i == 0 || level[i] != level[i - 1] + 1)))
      return damaged(self, "original_names");
    names[level[i] - 1] = CHAR(strings[i]);
    const bool is_top = level[i] > 1 && (i + 1 == XLENGTH(nodes) || level[i + 1] == 1);
    if (is_top && self.syntax &&
        !mbg_syntax_edit_table(self.syntax, MBG_SET_LEVELS, names, (uint32_t)level[i], NULL, 0))
      return mbg_model_no_memory(self.err);
  }
  return MBG_OK;
}

static mbg_status read_sources(reading self, SEXP model) {
  const SEXP sources = mbg_r_field(model, "sources");
  const int repeat = find_choice(string_field(model, "repeats"), repeats, COUNT(repeats));
  if (TYPEOF(sources) != VECSXP || XLENGTH(sources) == 0) return damaged(self, "sources");
  if (repeat < 0) return damaged(self, "repeats");
  for (R_xlen_t i = 0; i < XLENGTH(sources); i++)
    MBG_TRY(read_source(self, VECTOR_ELT(sources, i), i == 0, (mbg_repeat)repeat));
  return MBG_OK;
}

static mbg_status read_edits(reading self, SEXP model) {
  const SEXP edits = mbg_r_field(model, "edits");
  if (TYPEOF(edits) != VECSXP || Rf_xlength(Rf_getAttrib(edits, R_NamesSymbol)) != XLENGTH(edits))
    return damaged(self, "edits");
  MBG_TRY(read_levels(self, mbg_r_field(model, "original_names")));
  MBG_TRY(read_tables(self, edits, "groups", MBG_SET_WEIGHTS));
  MBG_TRY(read_tables(self, edits, "schedules", MBG_SET_SCHEDULE));
  for (int which = 0; which < COUNT(number_edits); which++)
    MBG_TRY(read_numbers(self, edits, which));
  return MBG_OK;
}

static mbg_status check_model(reading self, SEXP model) {
  MBG_TRY(read_sources(self, model));
  return read_edits(self, model);
}

static mbg_status read_syntax(reading self, SEXP model, mbg_digest sources) {
  if (!mbg_syntax_recall(sources, self.syntax)) {
    MBG_TRY(read_sources(self, model));
    mbg_syntax_remember(sources, self.syntax);
  }
  return read_edits(self, model);
}

mbg_status mbg_r_load_any_model(SEXP model, mbg_model **out, mbg_error *err) {
  *out = NULL;
  mbg_digest sources = {0};
  MBG_TRY(check_model((reading){.err = err, .sources = &sources}, model));
  mbg_syntax syntax = {0};
  const mbg_status status = read_syntax((reading){.syntax = &syntax, .err = err}, model, sources);
  if (status == MBG_OK) return mbg_model_build(&syntax, out, err);
  mbg_syntax_free(&syntax);
  return status;
}

mbg_status mbg_r_load_model(SEXP model, mbg_model **out, mbg_error *err) {
  MBG_TRY(mbg_r_load_any_model(model, out, err));
  if (mbg_model_refuse_population(*out, err) == MBG_OK) return MBG_OK;
  mbg_model_free(*out);
  *out = NULL;
  return err->status;
}

static SEXP list_variables(void *syntax) { return mbg_r_mentions(syntax, MBG_OP_VARIABLE); }

static void release_syntax(void *syntax) { mbg_syntax_free(syntax); }

SEXP mbg_r_mentioned_variables(SEXP source) {
  mbg_error err;
  mbg_syntax syntax = {0};
  if (read_source((reading){.syntax = &syntax, .err = &err}, source, true, MBG_REPEAT_REFUSED) !=
      MBG_OK) {
    mbg_syntax_free(&syntax);
    mbg_r_raise(&err);
  }
  return R_ExecWithCleanup(list_variables, &syntax, release_syntax, &syntax);
}

static SEXP list_names(void *data) {
  const mbg_names *names = data;
  const SEXP out = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)names->starts.count));
  for (uint32_t i = 0; i < names->starts.count; i++)
    SET_STRING_ELT(out, i, Rf_mkCharCE(mbg_names_text(names, i), CE_UTF8));
  UNPROTECT(1);
  return out;
}

static void release_names(void *names) { mbg_names_free(names); }

SEXP mbg_r_written_names(SEXP source) {
  mbg_error err;
  mbg_input input = {0};
  mbg_r_check(read_input((reading){.err = &err}, source, true, &input), &err);
  mbg_names names = {0};
  if (mbg_syntax_list_names(&input, &names, &err) != MBG_OK) {
    mbg_names_free(&names);
    mbg_r_raise(&err);
  }
  return R_ExecWithCleanup(list_names, &names, release_names, &names);
}

SEXP mbg_r_check_model(SEXP model) {
  mbg_error err;
  mbg_r_check(check_model((reading){.err = &err}, model), &err);
  return R_NilValue;
}

typedef struct {
  SEXP model;
  SEXP (*view)(mbg_model *model, SEXP argument);
  SEXP argument;
  mbg_status (*load)(SEXP model, mbg_model **out, mbg_error *err);
  mbg_model *native;
} viewing;

static SEXP load_and_view(void *data) {
  viewing *self = data;
  mbg_error err;
  mbg_r_check(self->load(self->model, &self->native, &err), &err);
  mbg_r_check(mbg_model_configure(self->native, NULL, 0, &err), &err);
  return self->view(self->native, self->argument);
}

static void release(void *data) { mbg_model_free(((viewing *)data)->native); }

SEXP mbg_r_view_model(SEXP model, SEXP (*view)(mbg_model *model, SEXP argument), SEXP argument) {
  viewing self = {model, view, argument, mbg_r_load_model, NULL};
  return R_ExecWithCleanup(load_and_view, &self, release, &self);
}

SEXP mbg_r_view_any_model(SEXP model, SEXP (*view)(mbg_model *model, SEXP argument),
                          SEXP argument) {
  viewing self = {model, view, argument, mbg_r_load_any_model, NULL};
  return R_ExecWithCleanup(load_and_view, &self, release, &self);
}
