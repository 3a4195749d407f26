# `make install` and `make uninstall`, with PREFIX and DESTDIR. Neither touches an existing config
# or the database.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
UNITDIR ?= $(PREFIX)/lib/systemd/system
# Under any other prefix, nothing is written outside it.
SYSCONFDIR ?= $(if $(filter /usr /usr/ /usr/local /usr/local/,$(PREFIX)),/etc,$(PREFIX)/etc)

MAN_PAGES := $(patsubst %.scd,$(BUILD)/%,$(wildcard man/*.scd))
INSTALLED_CONFIG = $(DESTDIR)$(SYSCONFDIR)/backportd/backportd.yaml
EXAMPLES := $(wildcard config/*.yaml config/examples/* systemd/examples/*)

# Calls $(1) with the source, the destination and the mode of each file.
define each_installed_file
$(call $(1),$(BUILD)/backportd,$(BINDIR)/backportd,755)
$(call $(1),systemd/backportd.service,$(UNITDIR)/backportd.service,644)
$(call $(1),systemd/backportd.sysusers,$(PREFIX)/lib/sysusers.d/backportd.conf,644)
$(call $(1),systemd/backportd.catalog,$(PREFIX)/lib/systemd/catalog/backportd.catalog,644)
$(call $(1),completion/backportd.bash,$(DATADIR)/bash-completion/completions/backportd,644)
$(foreach f,$(MAN_PAGES),$(call $(1),$(f),$(DATADIR)/man/man$(subst .,,$(suffix $(f)))/$(notdir $(f)),644))
$(foreach f,$(EXAMPLES),$(call $(1),$(f),$(DATADIR)/backportd/examples/$(notdir $(f)),$(if $(filter %.sh,$(f)),755,644)))
endef

# The units are written for the package's paths.
define install_file
@install -D -m $(3) $(1) "$(DESTDIR)$(2)"
$(if $(filter %.service,$(1)),@sed -i -e 's|/etc/backportd/|$(SYSCONFDIR)/backportd/|' \
	-e 's|=/usr/bin/|=$(BINDIR)/|; s|=/usr/share/|=$(DATADIR)/|' "$(DESTDIR)$(2)")

endef

define remove_file
@rm -f "$(DESTDIR)$(2)"

endef

# Whether the files went where this machine's running systemd looks for them.
is_live_install = [ -z "$(DESTDIR)" ] && [ "$(SYSCONFDIR)" = /etc ] && [ -d /run/systemd/system ]

.PHONY: man install uninstall
man: $(MAN_PAGES)

# The first line tells man that there may be tables, which scdoc does not.
$(BUILD)/man/%: man/%.scd
	@mkdir -p $(@D)
	{ printf '%s\n' "'\\\" t" && scdoc <$<; } >$@.new && mv $@.new $@

install: $(BUILD)/backportd $(MAN_PAGES)
	$(call each_installed_file,install_file)
	@[ -e "$(INSTALLED_CONFIG)" ] || [ -L "$(INSTALLED_CONFIG)" ] || \
		install -D -m 644 config/backportd.yaml "$(INSTALLED_CONFIG)"
	@if $(is_live_install); then \
		systemd-sysusers backportd.conf && journalctl --update-catalog && \
		systemctl daemon-reload && systemctl try-restart backportd; fi
	@echo "Installed $(DESTDIR)$(BINDIR)/backportd. Its config is $(INSTALLED_CONFIG)."

uninstall:
	@if $(is_live_install) && [ -e "$(UNITDIR)/backportd.service" ]; then \
		systemctl disable --now backportd; fi
	$(call each_installed_file,remove_file)
	@cd "$(DESTDIR)$(DATADIR)" 2>/dev/null && [ -d backportd/examples ] || exit 0; \
		rmdir -p --ignore-fail-on-non-empty backportd/examples
	@if $(is_live_install); then journalctl --update-catalog && systemctl daemon-reload; fi
	@echo "Removed backportd. Its config and its database are left."
