# `make demo` runs the daemon against the stand-in for GitHub, and leaves its files in build/demo.
.PHONY: demo
demo: $(BUILD)/backportd
	@rm -rf $(BUILD)/demo
	@BACKPORTD=$(abspath $<) $(PYTHON) tests/demo.py $(BUILD)/demo
