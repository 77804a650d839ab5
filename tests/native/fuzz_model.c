/* A libFuzzer target for the parsers and the model layer; tools/fuzz-model builds and runs it.
 * An input is a byte of options, a source in the language FUZZED, and further ones, each after a
 * form feed. A model that loads must also be written as text that loads, with its nodes in order.
 * A lone expression is the whole input, and is evaluated. */
#include <stdlib.h>
#include <string.h>

#include "circuit/describe.h"
#include "circuit/predicate.h"
#include "model/formula.h"
#include "model/parts.h"
#include "population/program.h"

enum { OPTION_STRICT = 1, OPTION_EDITS = 2, OPTION_RULE = 4, OPTION_NO_SEMICOLON = 8 };
enum { REPEAT_SHIFT = 4, REPEAT_COUNT = 3 };
/* With MBG_SPARE_TERMS, a short sum prints as megabytes, and such inputs take all the time. */
enum { SPARE_TERMS = 256 };

/* What a fuzzed .cfg file configures. */
static const char *const configured =
    "node A { logic = B & !C; rate_up = @logic ? $k : 0; } B: A | D; C: !A; D: C ^ B;";

static void require(bool condition) {
  if (!condition) abort();
}

/* Gives every name another, as R does to those that MaBoSS would refuse. */
static void choose_renames(const mbg_input *input, mbg_text *renames) {
  mbg_names names = {0};
  mbg_error err;
  require(mbg_syntax_list_names(input, &names, &err) == MBG_OK);
  for (uint32_t i = 0; i < names.starts.count; i++)
    mbg_text_printf(renames, "%s%cn%u%c", mbg_names_text(&names, i), 0, i, 0);
  mbg_names_free(&names);
}

static bool parse(mbg_syntax *syntax, mbg_language language, unsigned options, const char *bytes,
                  size_t length) {
  mbg_input input = {.language = language,
                     .label = "input",
                     .bytes = bytes,
                     .length = length,
                     .repeat = (mbg_repeat)((options >> REPEAT_SHIFT) % REPEAT_COUNT),
                     .node = "A",
                     .attribute = "logic",
                     .is_strict = options & OPTION_STRICT};
  mbg_text renames = {0};
  if (mbg_is_network_language(language) && language != MBG_LANGUAGE_BND)
    choose_renames(&input, &renames);
  input.renames = renames.chars;
  input.renames_length = renames.length;
  mbg_error err;
  const bool ok = mbg_syntax_parse(syntax, &input, &err) == MBG_OK;
  free(renames.chars);
  require(ok ||
          (err.line > 0 && err.mark_begin <= err.mark_end && err.mark_end <= strlen(err.excerpt)));
  return ok;
}

static mbg_model *configure(mbg_syntax *syntax) {
  mbg_model *model;
  mbg_error err;
  if (mbg_model_build(syntax, &model, &err) == MBG_OK &&
      mbg_model_configure(model, NULL, 0, &err) == MBG_OK)
    return model;
  mbg_model_free(model);
  return NULL;
}

static void add_edits(mbg_syntax *syntax) {
  const char *node = mbg_word_text(syntax, syntax->definitions.items[0].word);
  char *name = mbg_copy_text(node, strlen(node));
  require(mbg_syntax_edit(syntax, MBG_SET_START_PROB, name, 0.25) &&
          mbg_syntax_edit(syntax, MBG_SET_HELD, name, 1) &&
          mbg_syntax_edit(syntax, MBG_SET_LOCK, "k", -2));
  free(name);
}

static mbg_model *load(unsigned options, const char *bytes, const char *end) {
  mbg_language language = FUZZED;
  mbg_syntax syntax = {0};
  if (language == MBG_LANGUAGE_CFG)
    require(parse(&syntax, MBG_LANGUAGE_BND, options, configured, strlen(configured)));
  for (;;) {
    const char *stop = memchr(bytes, '\f', (size_t)(end - bytes));
    if (!parse(&syntax, language, options, bytes, (size_t)((stop ? stop : end) - bytes))) {
      mbg_syntax_free(&syntax);
      return NULL;
    }
    if (!stop) break;
    bytes = stop + 1;
    if (language == MBG_LANGUAGE_CFG && options & OPTION_RULE) language = MBG_LANGUAGE_RULE;
    else language = options & OPTION_NO_SEMICOLON ? MBG_LANGUAGE_CFG_OPTION : MBG_LANGUAGE_CFG;
  }
  if (options & OPTION_EDITS) add_edits(&syntax);
  return configure(&syntax);
}

static void compile_population(const mbg_model *model) {
  const uint32_t nodes = (uint32_t)model->nodes.count;
  uint32_t *markers = mbg_alloc_none(nodes);
  markers[0] = nodes;
  mbg_population_program program = {.markers = markers};
  mbg_population_rules rules = {.node_count = nodes, .state_words = 2 + nodes / 32};
  mbg_error err;
  require(mbg_compile_population(model, &program, &rules, &err) == MBG_OK);
  mbg_population_program_free(&program);
  free(markers);
}

static void describe(mbg_model *model) {
  mbg_error err;
  const mbg_setup *setup;
  mbg_model_evaluate(model, NULL, 0, &setup, &err);
  require(mbg_model_note_values(model, &err) == MBG_OK);
  mbg_write_rules(model, &model->description);
  if (mbg_model_refuse_population(model, &err) == MBG_OK)
    mbg_write_logic(model, SPARE_TERMS, &model->description, &err);
  compile_population(model);
  mbg_influences found = {.edges = mbg_alloc(model->exprs.count, sizeof(mbg_edge)),
                          .can_change = mbg_alloc(model->nodes.count, sizeof(bool))};
  require(mbg_find_influences(model, &found));
  require(mbg_refine_influences(model, 64 * SPARE_TERMS, &found, &err) == MBG_OK);
  free(found.edges);
  free(found.can_change);
}

static void check_round_trip(const mbg_model *model, bool as_values) {
  mbg_text network = {0};
  mbg_text config = {0};
  mbg_write_network(model, &network);
  mbg_write_config(model, as_values, &config);
  mbg_syntax syntax = {0};
  require(parse(&syntax, MBG_LANGUAGE_BND, 0, network.chars, network.length) &&
          parse(&syntax, MBG_LANGUAGE_CFG, 0, config.chars, config.length));
  mbg_model *copy = configure(&syntax);
  require(copy && copy->nodes.count == model->nodes.count &&
          copy->fates.count == model->fates.count && copy->founders.count == model->founders.count);
  for (size_t i = 0; i < model->nodes.count; i++)
    require(strcmp(copy->nodes.items[i].name, model->nodes.items[i].name) == 0);
  mbg_model_free(copy);
  free(network.chars);
  free(config.chars);
}

static void test_predicate(const mbg_syntax *syntax) {
  const uint32_t count = (uint32_t)syntax->names.starts.count + 1;
  uint32_t *nodes = mbg_alloc(count, sizeof *nodes);
  for (uint32_t i = 0; i < count; i++) nodes[i] = i;
  mbg_function function;
  mbg_error err;
  const mbg_predicate predicate = {syntax, nodes, nodes, count, count};
  require(mbg_compile_predicate(&predicate, &function, &err) == MBG_OK);
  uint32_t *slices = mbg_alloc(function.gate_count, sizeof *slices);
  mbg_evaluate_function(function, (const uint8_t *)nodes, (count + 7) / 8, 2, slices, 1);
  free(slices);
  free(function.gates);
  free(nodes);
}

static void evaluate_formula(const mbg_syntax *syntax) {
  double *zeros = mbg_alloc(syntax->terms.count, sizeof *zeros), value;
  mbg_error err;
  require(mbg_formula_value(syntax, zeros, zeros, &value, &err) == MBG_OK);
  free(zeros);
}

static int fuzz_expression(const char *bytes, size_t size) {
  mbg_syntax syntax = {0};
  if (parse(&syntax, FUZZED, 0, bytes, size))
    (FUZZED == MBG_LANGUAGE_FORMULA ? evaluate_formula : test_predicate)(&syntax);
  mbg_syntax_free(&syntax);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *bytes = (const char *)data;
  if (FUZZED >= MBG_LANGUAGE_PREDICATE) return fuzz_expression(bytes, size);
  mbg_model *model = size > 0 ? load(data[0], bytes + 1, bytes + size) : NULL;
  if (!model) return 0;
  describe(model);
  check_round_trip(model, false);
  check_round_trip(model, true);
  mbg_model_free(model);
  return 0;
}
