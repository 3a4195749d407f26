# `make test` runs every test; `make test TESTS='alerts unit'` those with such a word in their name.
PYTHON ?= python3
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED = --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)'

.PHONY: test sanitized test-sanitized
test: $(BUILD)/backportd unit-tests
	@BACKPORTD=$(abspath $<) $(PYTHON) tests/run.py --build $(BUILD) $(TESTS)

sanitized:
	@$(MAKE) $(SANITIZED) all unit-tests

# GLib's own allocator would hide leaks from LeakSanitizer.
test-sanitized:
	@G_SLICE=always-malloc $(MAKE) $(SANITIZED) test
