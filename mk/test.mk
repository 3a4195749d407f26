# `make test` runs every test; `make test TESTS='alerts unit'` those with such a word in their name.
PYTHON ?= python3
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test test-sanitized
test: $(BUILD)/backportd unit-tests
	@BACKPORTD=$(abspath $<) $(PYTHON) tests/run.py --build $(BUILD) $(TESTS)

# GLib's own allocator would hide leaks from LeakSanitizer.
test-sanitized:
	@G_SLICE=always-malloc $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized \
		CFLAGS='-O1 -g $(SANITIZERS)' test
