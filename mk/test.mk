# `make test` runs every test; `make test TESTS='alerts unit'` those with such a word in their name.
PYTHON ?= python3

.PHONY: test
test: $(BUILD)/backportd unit-tests
	@$(PYTHON) tests/run.py --build $(BUILD) $(TESTS)
