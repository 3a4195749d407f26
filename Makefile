# `make` builds build/backportd. The other goals are in mk/.
VERSION := 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MAKEFLAGS += --no-builtin-rules

LIBRARIES := glib-2.0 libuv libcurl libcrypto jansson sqlite3 yaml-0.1 libpcre2-8 libsystemd \
	libxxhash libgit2
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes

# Expanded late, so that `make deps all` asks pkg-config after the libraries are installed.
LIBRARY_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
# liblinear has no pkg-config file.
LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -llinear -lm
PROJECT_CFLAGS = -std=gnu17 -D_GNU_SOURCE -DBACKPORTD_VERSION='"$(VERSION)"' \
	-Idaemon -I$(BUILD)/gen $(LIBRARY_CFLAGS) $(WARNINGS)
COMPILE = $(CC) $(PROJECT_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# Each bundle of files becomes a C table, with an enum that names its entries.
EMBED_statements := $(sort $(wildcard daemon/store/sql/*.sql))
EMBED_migrations := $(sort $(wildcard schema/[0-9]*.sql))
EMBED_views := schema/views.sql
EMBED_pages := $(sort $(wildcard $(addprefix daemon/report/*.,html css js)))
BUNDLES := $(foreach b,statements migrations views pages,$(if $(EMBED_$(b)),$(b)))
PREFIX_statements := SQL
PREFIX_migrations := MIGRATION
PREFIX_views := SCHEMA
PREFIX_pages := PAGE
EMBEDDED := $(BUNDLES:%=$(BUILD)/gen/embedded/%)
GENERATED_HEADERS := $(EMBEDDED:=.h) $(BUILD)/gen/rules_version.h

SOURCES := $(sort $(wildcard daemon/*/*.c daemon/*/*/*.c))
MAIN_OBJECT := $(BUILD)/daemon/cli/main.o
OBJECTS := $(filter-out $(MAIN_OBJECT),$(SOURCES:%.c=$(BUILD)/%.o)) $(EMBEDDED:=.o)
ARCHIVE := $(BUILD)/libbackportd.a

.PHONY: all clean
all: $(BUILD)/backportd

$(BUILD)/backportd: $(MAIN_OBJECT) $(ARCHIVE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $(LDLIBS)

$(ARCHIVE): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

.PHONY: headers
headers: $(GENERATED_HEADERS)

$(BUILD)/%.o: %.c Makefile | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	@$(COMPILE) -c -o $@ $<

# The folders are prerequisites too, so that a removed file is noticed.
.SECONDEXPANSION:
.SECONDARY: $(EMBEDDED:=.c)
$(BUILD)/gen/embedded/%.c $(BUILD)/gen/embedded/%.h: scripts/embed.sh $$(EMBED_$$*) $$(dir $$(EMBED_$$*))
	@mkdir -p $(@D)
	@scripts/embed.sh $(@D) $* $(PREFIX_$*) $(EMBED_$*)

# Whenever these sources change, stored texts are parsed again, or conclusions drawn again.
sources_in = $(sort $(wildcard $(foreach d,$(1),daemon/$(d)/*.[ch] daemon/$(d)/*/*.[ch])))
PARSING_SOURCES := $(call sources_in,text)
ANALYSIS_SOURCES := $(call sources_in,model text patch analysis) \
	daemon/store/snapshot.c daemon/store/sql/snapshot.sql daemon/git/trial.c
checksum_of = $$(cat $(1) | cksum | cut -d ' ' -f 1)
$(BUILD)/gen/rules_version.h: $(ANALYSIS_SOURCES) Makefile
	@mkdir -p $(@D)
	@printf '#define PARSING_RULES %sLL\n#define ANALYSIS_RULES %sLL\n' \
		$(call checksum_of,$(PARSING_SOURCES)) $(call checksum_of,$(ANALYSIS_SOURCES)) >$@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(OBJECTS:.o=.d) $(MAIN_OBJECT:.o=.d)
