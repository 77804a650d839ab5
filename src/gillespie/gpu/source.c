#include "gillespie/gpu/source.h"

#include "circuit/rate_table.h"
#include "cuda/embedded.h"
#include "gillespie/gpu/partition.h"
#include "plan/source.h"

enum { SHORT_BITSET_WARPS = 14, LONG_BITSET_WARPS = 16 };
/* Beside the slices of long bitsets; short ones come nowhere near a limit. */
enum { OTHER_SHARED_BYTES = 4096 };
/* Bitsets of up to this many words stay in registers. A multiprocessor has enough of them for two
 * blocks with short bitsets, or for one with long ones. */
enum { SHORT_BITSET = 8, LONG_BITSET = 40 };
/* In idle lanes times pairs of steps. */
enum { REFILL_COST_PER_WARP = 24 };
/* The bitset of outputs is a kernel parameter, and a formula's values are local memory. */
enum { MOST_CHANNEL_WORDS = 512, MOST_FORMULA_VALUES = 2048 };

uint32_t mbg_usual_shared_limit(uint32_t architecture) {
  return (architecture == 90 ? 227 : architecture >= 80 ? 99 : 64) * 1024;
}

/* An odd distance between slices spreads a warp's reads over the banks of shared memory. */
static uint32_t stride_of(uint32_t warps) { return warps | 1; }

static bool has_short_bitsets(const mbg_circuit *circuit) {
  return mbg_input_count(circuit) <= 32 * SHORT_BITSET &&
         circuit->channels.count <= 32 * (size_t)SHORT_BITSET;
}

mbg_status mbg_choose_shape(const mbg_circuit *circuit, uint32_t shared_limit,
                            mbg_block_shape *shape, mbg_error *err) {
  const uint32_t channel_words = mbg_words_for(circuit->channels.count);
  const uint64_t slices = 32 * ((uint64_t)mbg_words_for(mbg_input_count(circuit)) + channel_words +
                                (circuit->event_count > 0));
  for (uint32_t warps = has_short_bitsets(circuit) ? SHORT_BITSET_WARPS : LONG_BITSET_WARPS;
       warps > 0 && channel_words <= MOST_CHANNEL_WORDS; warps--) {
    const uint64_t bytes = slices * stride_of(warps) * sizeof(uint32_t);
    *shape = (mbg_block_shape){warps, (uint32_t)bytes};
    if (bytes + OTHER_SHARED_BYTES <= shared_limit) return MBG_OK;
  }
  const uint32_t most_nodes = (shared_limit - OTHER_SHARED_BYTES) / 256 * 32;
  return mbg_fail(err, MBG_ERR_LIMIT,
                  "A network of %u nodes is too large for this GPU, whose limit is about %u. Use "
                  "backend = \"cpu\".",
                  circuit->node_count,
                  most_nodes < 32 * MOST_CHANNEL_WORDS ? most_nodes : 32 * MOST_CHANNEL_WORDS);
}

mbg_status mbg_write_kernel(const mbg_circuit *circuit, mbg_block_shape shape, bool has_optional,
                            const mbg_node *nodes, mbg_text *text, mbg_error *err) {
  mbg_arena formulas = {0};
  uint32_t unused, formula_values;
  const bool is_measured = mbg_add_rate_table(&formulas, circuit, &unused, &formula_values);
  free(formulas.items);
  if (formula_values > MOST_FORMULA_VALUES)
    return mbg_fail(
        err, MBG_ERR_LIMIT,
        "A rate's arithmetic is nested too deeply for the GPU, whose limit is %d levels. "
        "Use backend = \"cpu\".",
        MOST_FORMULA_VALUES);

  const uint32_t channel_words = mbg_words_for(circuit->channels.count);
  const mbg_kernel_size sizes[] = {
      {"UNROLLED_INPUTS", has_short_bitsets(circuit) ? SHORT_BITSET : 1U},
      {"UNROLLED_WORDS", channel_words <= LONG_BITSET ? LONG_BITSET : 2U},
      {"HAS_FORMULAS", circuit->terms.count > 0},
      {"FORMULA_VALUES", formula_values},
      {"WARPS", shape.warps},
      {"STRIDE", stride_of(shape.warps)},
      {"BLOCKS_PER_SM", has_short_bitsets(circuit) ? 2U : 1U},
      {"REFILL_COST", REFILL_COST_PER_WARP * shape.warps}};
  mbg_begin_kernel(circuit, has_optional, sizes, sizeof sizes / sizeof *sizes, mbg_simulate_source,
                   text);
  if (is_measured &&
      mbg_write_partitions(circuit, shape.warps, stride_of(shape.warps), nodes, text) &&
      !text->failed)
    return MBG_OK;
  return mbg_no_memory(err, "write the kernel");
}
