#include "plan/source.h"

#include <string.h>

#include "base/bitset.h"

static void write_sizes(const mbg_kernel_size *sizes, size_t count, mbg_text *text) {
  for (size_t i = 0; i < count; i++)
    mbg_text_printf(text, "constexpr unsigned %s = %u;\n", sizes[i].name, sizes[i].value);
}

void mbg_begin_kernel(const mbg_circuit *circuit, bool has_optional, const mbg_kernel_size *sizes,
                      size_t size_count, const unsigned char *source, mbg_text *text) {
  const mbg_kernel_size common[] = {{"NODES", circuit->node_count},
                                    {"CHANNELS", (uint32_t)circuit->channels.count},
                                    {"EVENTS", circuit->event_count},
                                    {"INPUT_WORDS", mbg_words_for(mbg_input_count(circuit))},
                                    {"CHANNEL_WORDS", mbg_words_for(circuit->channels.count)}};
  mbg_text_printf(text, "#define HAS_OPTIONAL %d\n", has_optional);
  write_sizes(common, sizeof common / sizeof *common, text);
  write_sizes(sizes, size_count, text);
  mbg_text_append(text, (const char *)source, strlen((const char *)source));
}
