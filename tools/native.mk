# Builds the C core once for each variant of compiler and platform, and tests it.

NATIVE := $(BUILD)/native
TOOLS := $(BUILD)/tools
CORE_SOURCES := $(filter-out src/r/% src/cuda/embedded.c, $(wildcard src/*/*.c src/*/*/*.c)) \
  src/cuda/embedded.c
R_SOURCES := src/init.c $(wildcard src/r/*.c)
TEST_SOURCES := $(filter-out tests/native/fuzz_%, $(wildcard tests/native/*.c))
WRAPPED := $(foreach name, malloc calloc realloc free pthread_create, -Wl,--wrap=$(name))

address_CC := gcc -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
thread_CC := gcc -O1 -g -fsanitize=thread
linux_CC := gcc -O2
# The rest may fuse a multiplication with an addition, unless the source forbids it.
gcc_CC := gcc -O3 -march=native
clang_CC := clang -O2 -march=native
arm-gcc_CC := aarch64-linux-gnu-gcc -O2 -Wall -Werror -fPIC
arm-clang_CC := clang --target=aarch64-linux-gnu -O2 -Wall -Werror
# With the Universal C Runtime, as in Rtools.
windows_CC := x86_64-w64-mingw32-gcc -O2 -Wall -Werror -D_UCRT -specs=$(NATIVE)/ucrt.specs
ZIG_CC := ZIG_GLOBAL_CACHE_DIR=$(NATIVE)/zig ZIG_LOCAL_CACHE_DIR=$(NATIVE)/zig $(TOOLS)/bin/zig cc \
  -O0 -g0 -fno-sanitize=undefined -Wall -Werror -Wno-unused-but-set-variable
macos-arm64_CC := $(ZIG_CC) -target aarch64-macos.11.0
# Zig turns 512-bit vectors off even in functions that ask for them.
macos-x86_64_CC := $(ZIG_CC) -target x86_64-macos.11.0 -mevex512
VARIANTS := address thread linux gcc clang arm-gcc arm-clang windows macos-arm64 macos-x86_64

objects_of = $(patsubst %.c,$(NATIVE)/$(1)/%.o,$(2))

# The package's library is linked against a stand-in for R's, so any other missing symbol is an
# error.
define native_variant
$(NATIVE)/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@$$($(1)_CC) -std=gnu11 -pthread -Isrc $$(INCLUDES) -MMD -MP -c $$< -o $$@
$(call objects_of,$(1),$(R_SOURCES)): INCLUDES = -isystem $$(R_INCLUDE)
$(NATIVE)/$(1)/bench/platforms/run_core.o: INCLUDES = -Itests/native
$(NATIVE)/$(1)/test_engine$($(1)_EXE): $(call objects_of,$(1),$(CORE_SOURCES) $(TEST_SOURCES))
	@$$($(1)_CC) -pthread $(WRAPPED) $$^ -lm -o $$@
$(NATIVE)/$(1)/run_core$($(1)_EXE): \
  $(call objects_of,$(1),$(CORE_SOURCES) tests/native/trials.c bench/platforms/run_core.c)
	@$$($(1)_CC) -pthread $$^ -lm -o $$@
$(NATIVE)/$(1)/R.$($(1)_LIBRARY): $(NATIVE)/r_symbols.c
	@mkdir -p $$(@D)
	@$$($(1)_CC) -w -fno-builtin -shared $$< -o $$@
$(NATIVE)/$(1)/mabossgpu.$($(1)_LIBRARY): \
  $(call objects_of,$(1),$(CORE_SOURCES) $(R_SOURCES)) $(NATIVE)/$(1)/R.$($(1)_LIBRARY)
	@$$($(1)_CC) -pthread -shared $$^ -o $$@
endef
windows_EXE := .exe
arm-gcc_LIBRARY := so
windows_LIBRARY := dll
macos-arm64_LIBRARY := dylib
macos-x86_64_LIBRARY := dylib
R_INCLUDE = $(eval R_INCLUDE := $$(shell Rscript -e 'cat(R.home("include"))'))$(R_INCLUDE)
$(foreach variant, $(VARIANTS), $(eval $(call native_variant,$(variant))))
-include $(wildcard $(NATIVE)/*/*/*.d $(NATIVE)/*/*/*/*.d $(NATIVE)/*/*/*/*/*.d)

# The last line stands in for the part of clang's run-time library that zig lacks.
$(NATIVE)/r_symbols.c:
	@mkdir -p $(@D)
	@nm --dynamic --defined-only "$$(R RHOME)/lib/libR.so" | \
	  awk '$$2 == "T" { print "void", $$3 "(void) {}" } $$2 ~ /[BD]/ { print "void *" $$3, "= 0;" }' >$@
	@printf '#ifdef __APPLE__\nint __cpu_model[4] = {0};\n#endif\n' >>$@

$(NATIVE)/ucrt.specs:
	@mkdir -p $(@D)
	@x86_64-w64-mingw32-gcc -dumpspecs | sed 's/-lmsvcrt/-lucrt/' >$@

$(TOOLS)/installed:
	@tools/require micromamba
	micromamba create --yes --quiet --channel conda-forge --prefix $(abspath $(@D)) zig=0.13 actionlint
	@touch $@

src/cuda/embedded.c:
	@tools/require r:base
	@mkdir -p $(NATIVE)
	Rscript tools/configure.R $(NATIVE)/Makevars

build_native = $(MAKE) -s -j$(JOBS) $(addprefix $(NATIVE)/,$(1))

WINDOWS_NEEDS := x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-posix deb:wine64 r:base
ARM_NEEDS := clang qemu-aarch64:qemu-user aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu \
  deb:libc6-dev-arm64-cross r:base
QEMU := qemu-aarch64 -L /usr/aarch64-linux-gnu
FUZZ_FLAGS ?= -seed=1 -runs=20000 -verbosity=0

.PHONY: test-native test-compilers test-windows test-macos test-arm test-fuzz
.PHONY: bench-platforms lint-workflows

test-native:
	@tools/require gcc cc:build-essential
	@$(call build_native, address/test_engine thread/test_engine)
	$(NATIVE)/address/test_engine
	$(NATIVE)/thread/test_engine agreement errors reuse stores stays cancelling

test-compilers:
	@tools/require gcc clang
	@$(call build_native, gcc/test_engine clang/test_engine)
	$(NATIVE)/gcc/test_engine answers agreement
	$(NATIVE)/clang/test_engine answers agreement

test-windows:
	@tools/require $(WINDOWS_NEEDS)
	@$(call build_native, ucrt.specs)
	@$(call build_native, windows/test_engine.exe windows/mabossgpu.dll windows/run_core.exe)
	tools/check-instructions x86_64-w64-mingw32-objdump $(NATIVE)/windows/mabossgpu.dll \
	  --some 'vmovdqu.*ymm' --some 'vmovdqu.*zmm' --none 'vmov(ap[sd]|dqa|nt)'
	tools/wine $(NATIVE)/windows/test_engine.exe

test-macos: $(TOOLS)/installed
	@tools/require r:base
	@$(call build_native, macos-arm64/mabossgpu.dylib macos-x86_64/mabossgpu.dylib)

test-arm:
	@tools/require $(ARM_NEEDS)
	@$(call build_native, arm-gcc/test_engine arm-gcc/mabossgpu.so arm-clang/test_engine)
	tools/check-instructions aarch64-linux-gnu-objdump $(NATIVE)/arm-gcc/mabossgpu.so \
	  --some tbl --none 'fn?m(add|sub)|fml[as]'
	$(QEMU) $(NATIVE)/arm-gcc/test_engine answers agreement
	$(QEMU) $(NATIVE)/arm-clang/test_engine answers agreement

bench-platforms:
	@tools/require gcc $(WINDOWS_NEEDS) $(ARM_NEEDS)
	@$(call build_native, ucrt.specs)
	@$(call build_native, linux/run_core windows/run_core.exe arm-gcc/run_core arm-clang/run_core)
	@gcc -O2 -shared -fPIC bench/platforms/count_instructions.c -o $(NATIVE)/count_instructions.so
	Rscript bench/platforms/run.R $(NATIVE) $(MABOSSGPU_SHARED)/models

lint-workflows: $(TOOLS)/installed
	$(TOOLS)/bin/actionlint .github/workflows/*.yaml

test-fuzz:
	@tools/require clang deb:libclang-rt-dev
	printf '%s\n' BND CFG BNET AEON BOOLEANNET CELL_COLLECTIVE PREDICATE FORMULA | \
	  xargs -P $(JOBS) -I {} tools/fuzz-model {} $(FUZZ_FLAGS)
