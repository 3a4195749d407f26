# `make lint` runs each of the checks below. One file: `make tidy/daemon/base/log.c`.
C_FILES = $(sort $(shell find daemon tests -name '*.[ch]'))
PYTHON_FILES = $(sort $(shell find tests -name '*.py'))
TYPED_FILES = $(foreach f,$(PYTHON_FILES),$(if $(filter test_%,$(notdir $(f))),,$(f)))
SHELL_FILES = $(shell git ls-files -z --cached --others --exclude-standard | xargs -0 \
	awk '/^\#!.*[\/ ](ba)?sh$$|^\# shellcheck / { print FILENAME } { nextfile }')
SOURCE_LINTS := lint-format lint-shell lint-python lint-tidy

.PHONY: lint lint-sources lint-warnings $(SOURCE_LINTS)
lint: lint-sources lint-warnings
lint-sources: $(SOURCE_LINTS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	@shellcheck $(SHELL_FILES)

lint-python:
	@pyflakes3 $(PYTHON_FILES)
	@pycodestyle --max-line-length=100 $(PYTHON_FILES)
	@MYPYPATH=tests mypy --strict --explicit-package-bases --enable-incomplete-feature=Unpack \
		--cache-dir $(BUILD)/mypy $(TYPED_FILES)

# Some warnings come only from the optimiser, so this is a whole build.
lint-warnings:
	@$(MAKE) --silent BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all

lint-tidy: $(addprefix tidy/,$(filter %.c,$(C_FILES)))

# The analyzer's default budget for a function is over four times this, and takes minutes more.
tidy/%: % | $(GENERATED_HEADERS)
	@clang-tidy --quiet $< -- $(PROJECT_CFLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=50000
