# make demo    simulate a bundled model, print its table and save a plot
# make test    run the tests; FILTER=regex picks test files
# make bench   time the package; BENCH_FLAGS=--help lists the flags
# make test-native     test the C core under sanitizers, and with each allocation refused
# make test-compilers  test it with GCC and clang, optimised for this processor
# make test-windows    test it under Wine; test-arm does so under QEMU, and test-macos only links it
# make test-fuzz       fuzz each parser briefly; FUZZ_FLAGS=-max_total_time=1200 for a long run
# make test-cuda       compile every kernel with the oldest CUDA and the newest; needs no GPU
# make test-memory     call every native entry point under gctorture and under valgrind
# make bench-platforms time the core under Wine, and count its instructions on Arm
# make docs    regenerate NAMESPACE and man/
# make format  lay out the C and CUDA code
# make lint    run every linter; each lint-* target runs one
# make check   build the tarball and run R CMD check --as-cran on it, offline
# make clean   remove what the targets above built
#
# Each target first installs what it lacks (see tools/require). The package itself goes into
# $(BUILD)/library, never into your own library.

# Make would otherwise run its own yacc and lex over the committed parser.
.SUFFIXES:

BUILD := .build
JOBS ?= 2
CUDA_VERSIONS := 12.0 13.0
MABOSSGPU_SHARED ?= ../shared

export MABOSSGPU_SHARED := $(abspath $(MABOSSGPU_SHARED))
export R_LIBS := $(CURDIR)/$(BUILD)/library$(if $(R_LIBS),:$(R_LIBS))

GENERATED_PARSER = $(wildcard src/parser/grammar.[ch] src/parser/scanner.[ch])
C_FILES = $(filter-out $(GENERATED_PARSER) src/cuda/embedded.c, $(sort $(shell \
  find $(wildcard src tests tools bench) -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh')))
C_SOURCES = $(filter src/%.c, $(C_FILES))
C_FLAGS = -std=gnu11 -Isrc -isystem "$$(Rscript -e 'cat(R.home("include"))')"
C_WARNINGS := -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wvla
SHELL_SCRIPTS = cleanup cleanup.win configure.win $(shell grep -rlE '^.!/.*(/| )(ba)?sh$$' .ci exec tools)
VALGRIND := valgrind --quiet --error-exitcode=1 --leak-check=full --fair-sched=yes \
  --show-leak-kinds=definite --errors-for-leak-kinds=definite --suppressions=tools/valgrind.supp
FOR_EACH_SOURCE = printf '%s\n' $(C_SOURCES) | xargs -P $(JOBS) -I {}

.PHONY: demo test test-cuda test-memory bench install docs parser configure format check clean
.PHONY: lint lint-r lint-shell lint-includes lint-format lint-gcc lint-clang lint-tidy

demo: install
	@tools/require r:ggplot2
	Rscript tools/demo.R $(BUILD)/demo.png

test: install
	@tools/require clingo:gringo r:Suggests
	NOT_CRAN=true Rscript tools/test.R $(BUILD)/test-counts '$(FILTER)'

# The tests fail if all of them skip, as they would with a toolkit that does not work.
test-cuda: install $(CUDA_VERSIONS:%=$(BUILD)/cuda/%/installed)
	@tools/require r:testthat
	for version in $(CUDA_VERSIONS); do \
	  CUDA_HOME="$(CURDIR)/$(BUILD)/cuda/$$version" NOT_CRAN=true \
	    Rscript tools/test.R /dev/null '^gpu-kernels$$' || exit; \
	done

$(BUILD)/cuda/%/installed:
	tools/cuda-toolkit $* $(@D)
	@touch $@

test-memory: install
	@tools/require clingo:gringo valgrind r:igraph
	Rscript tools/exercise.R torture
	R --debugger='$(VALGRIND)' --vanilla --no-echo --file=tools/exercise.R

bench: install
	@tools/require clingo:gringo r:withr
	Rscript bench/run.R $(BENCH_FLAGS)

install:
	@tools/require cc:build-essential r:Imports
	@mkdir -p $(BUILD)/library
	MAKEFLAGS=-j$(JOBS) R CMD INSTALL --library=$(BUILD)/library .

docs:
	@tools/require r:Imports r:roxygen2
	Rscript -e 'options(warn = 2); roxygen2::roxygenise(load_code = "source")'

parser:
	@tools/require bison flex
	tools/generate-parser

configure:
	@tools/require autoconf
	autoconf --force
	@rm -rf autom4te.cache configure~

format:
	@tools/require clang-format
	@clang-format -i $(C_FILES)

lint: lint-r lint-shell lint-includes lint-format lint-gcc lint-clang lint-tidy lint-workflows

# lintr looks names up in the installed package.
lint-r: install
	@tools/require r:lintr r:testthat
	Rscript tools/lint.R

lint-shell:
	@tools/require shellcheck
	shellcheck --shell=sh $(SHELL_SCRIPTS)

lint-includes:
	tools/check-includes

lint-format:
	@tools/require clang-format
	@clang-format --dry-run --Werror $(C_FILES)

# GCC finds uninitialised values and overruns only while it optimises.
lint-gcc:
	@tools/require gcc r:base
	@$(FOR_EACH_SOURCE) gcc $(C_FLAGS) $(C_WARNINGS) -O2 -S -o /dev/null {}

lint-clang:
	@tools/require clang r:base
	@$(FOR_EACH_SOURCE) clang $(C_FLAGS) $(C_WARNINGS) -fsyntax-only {}

# The analyser's path to a finding fills pages, so it is kept out of the way.
lint-tidy:
	@tools/require clang-tidy r:base
	@mkdir -p $(BUILD)
	@$(FOR_EACH_SOURCE) clang-tidy --quiet {} -- $(C_FLAGS) >$(BUILD)/tidy.log 2>&1 || \
	  { grep 'error:' $(BUILD)/tidy.log | sort -u; echo "More in $(BUILD)/tidy.log"; exit 1; }

# Without pngquant, the vignettes' figures take the package past the 5 MB that CRAN allows.
check:
	@tools/require cc:build-essential checkbashisms:devscripts clingo:gringo pandoc qpdf \
	  pngquant r:Imports r:Suggests
	MAKEFLAGS=-j$(JOBS) tools/check $(BUILD)/check $(CHECK_FLAGS)

clean:
	./cleanup
	rm -rf $(BUILD)

include tools/native.mk
