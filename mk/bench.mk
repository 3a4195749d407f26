# `make bench` measures what polls cost; `make bench BENCH='size --scale 0.1'` a part, and smaller.
BASELINE := $(BUILD)/tests/bench/baseline

.PHONY: bench
bench: $(BUILD)/backportd $(BASELINE)
	@BACKPORTD=$(abspath $<) PYTHONPATH=tests $(PYTHON) -m bench --baseline $(BASELINE) $(BENCH)

$(BASELINE): %: %.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(shell $(PKG_CONFIG) --libs libcurl jansson) $(LDLIBS)
