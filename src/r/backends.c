/* What can run on this machine, and the code that a GPU would run. */
#include "r/entries.h"

#include "cuda/compiler.h"
#include "cuda/driver.h"
#include "cuda/embedded.h"
#include "gillespie/gpu/source.h"
#include "parser/recent.h"
#include "r/expression.h"
#include "r/model.h"
#include "stats/recorder.h"
#include "uniformisation/gpu/source.h"

SEXP mbg_r_simd_names(void) {
  uint32_t count = 0;
  while (mbg_supported_isa(count) != MBG_ISA_COUNT) count++;
  const SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
  for (uint32_t i = 0; i < count; i++)
    SET_STRING_ELT(names, i, Rf_mkChar(mbg_isa_name(mbg_supported_isa(i))));
  UNPROTECT(1);
  return names;
}

/* The GPU's name, or an error that says why none can be used. */
SEXP mbg_r_gpu_name(void) {
  mbg_error err;
  mbg_driver_ask_for_one_queue();
  const mbg_status status = mbg_driver_open(&err);
  mbg_driver_restore_environment();
  mbg_r_check(status, &err);
  mbg_r_check(mbg_compiler_check((mbg_target){mbg_cuda.architecture, mbg_cuda.cuda_major}, &err),
              &err);
  return Rf_mkString(mbg_cuda.name);
}

SEXP mbg_r_shut_down(void) {
  mbg_devices_shut_down();
  mbg_syntax_forget();
  mbg_circuit_forget_all();
  mbg_recorder_forget_spare();
  return R_NilValue;
}

static void release(void *bytes) { free(*(char **)bytes); }

static SEXP as_string(void *text) { return Rf_mkString(((mbg_text *)text)->chars); }

static SEXP take_text(mbg_text *text, mbg_status status, const mbg_error *err) {
  if (status == MBG_OK) return R_ExecWithCleanup(as_string, text, release, &text->chars);
  free(text->chars);
  mbg_r_raise(err);
}

static SEXP write_kernel(mbg_model *model, SEXP target) {
  const mbg_function event =
      mbg_r_predicate(mbg_r_field(target, "event"), mbg_model_network(model)->node_count);
  const bool optional = Rf_asLogical(mbg_r_field(target, "optional")) == TRUE;
  const bool has_clocks = Rf_asLogical(mbg_r_field(target, "clocks")) == TRUE;
  const SEXP architecture = mbg_r_field(target, "architecture");
  const uint32_t shared_limit = mbg_usual_shared_limit((uint32_t)Rf_asInteger(architecture));
  const mbg_network *network = mbg_model_network(model);
  const atomic_bool never = false;
  mbg_error err;
  mbg_circuit *circuit;
  mbg_r_check(mbg_circuit_acquire(network, &never, &circuit, &err), &err);
  if (event.gate_count > 0) mbg_r_check(mbg_circuit_add_events(&circuit, &event, 1, &err), &err);
  mbg_block_shape shape;
  mbg_text text = {0};
  mbg_status status = has_clocks ? mbg_write_clocks_kernel(circuit, shared_limit, &text, &err)
                                 : mbg_choose_shape(circuit, shared_limit, &shape, &err);
  if (status == MBG_OK && !has_clocks)
    status = mbg_write_kernel(circuit, shape, optional, network->nodes, &text, &err);
  mbg_circuit_release(circuit);
  return take_text(&text, status, &err);
}

SEXP mbg_r_kernel_source(SEXP model, SEXP target) {
  return mbg_r_view_model(model, write_kernel, target);
}

/* The sources that do not depend on a model. */
SEXP mbg_r_fixed_sources(void) {
  const unsigned char *const sources[] = {mbg_compact_source, mbg_graph_source, mbg_normals_source,
                                          mbg_population_source};
  const R_xlen_t count = sizeof sources / sizeof *sources;
  const SEXP texts = PROTECT(Rf_allocVector(STRSXP, count));
  for (R_xlen_t i = 0; i < count; i++)
    SET_STRING_ELT(texts, i, Rf_mkChar((const char *)sources[i]));
  UNPROTECT(1);
  return texts;
}

static SEXP as_raw(void *data) {
  const mbg_cubin *cubin = data;
  const SEXP bytes = Rf_allocVector(RAWSXP, (R_xlen_t)cubin->size);
  memcpy(RAW(bytes), cubin->bytes, cubin->size);
  return bytes;
}

/* Lets the tests check a toolkit where there is no GPU. */
SEXP mbg_r_check_toolkit(SEXP architecture, SEXP cuda_major) {
  const mbg_target target = {(uint32_t)Rf_asInteger(architecture),
                             (uint32_t)Rf_asInteger(cuda_major)};
  mbg_error err;
  mbg_r_check(mbg_compiler_check(target, &err), &err);
  return R_NilValue;
}

/* Lets the tests compile kernels where there is no GPU. */
SEXP mbg_r_compile_kernel(SEXP source, SEXP architecture) {
  const mbg_target target = {(uint32_t)Rf_asInteger(architecture), MBG_NEWEST_CUDA};
  mbg_error err;
  mbg_cubin cubin = {0};
  mbg_r_check(mbg_compile(CHAR(Rf_asChar(source)), target, &cubin, &err), &err);
  return R_ExecWithCleanup(as_raw, &cubin, release, &cubin.bytes);
}
