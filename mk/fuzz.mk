# `make fuzz` runs each tests/fuzz/NAME.c under libFuzzer, ASan and UBSan.
# `make fuzz FUZZERS='text patch' FUZZ_SECONDS=30` runs those two, briefly.
FUZZERS ?= $(basename $(notdir $(sort $(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS ?= 600
FUZZ_PROGRAMS = $(FUZZERS:%=$(BUILD)/tests/fuzz/%)

.PHONY: fuzz fuzz-run
fuzz:
	@G_SLICE=always-malloc $(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)' fuzz-run

fuzz-run: $(FUZZERS:%=fuzz-run/%)

fuzz-run/%: $(BUILD)/tests/fuzz/%
	@tests/fuzz/run.sh $< $(FUZZ_SECONDS)

$(FUZZ_PROGRAMS): %: %.o $(ARCHIVE)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $(LDLIBS)

-include $(FUZZ_PROGRAMS:=.d)
