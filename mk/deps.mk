# `make deps GOAL` installs what that goal lacks. Linters and the browser are left to .ci/run.
PACKAGES := gcc binutils libc6-dev pkgconf libglib2.0-dev libuv1-dev libcurl4-openssl-dev \
	libjansson-dev libsqlite3-dev libyaml-dev libpcre2-dev libsystemd-dev \
	libxxhash-dev libgit2-dev liblinear-dev libssl-dev ca-certificates
PACKAGES_demo := python3 sqlite3 git
PACKAGES_bench := python3 time git
PACKAGES_test := python3 sqlite3 libcmocka-dev git openssl scdoc libfaketime python3-h2 \
	python3-yaml jq
PACKAGES_install := scdoc
PACKAGES_fuzz := clang libclang-rt-dev
PACKAGES_deb := build-essential debhelper dpkg-dev scdoc
PACKAGES_test-systemd := $(PACKAGES_deb) $(PACKAGES_demo) mmdebstrap openssl

# Alone, it prepares for the usual goals.
DEPS_GOALS := $(or $(filter-out deps,$(MAKECMDGOALS)),demo test install)

.PHONY: deps
deps:
	@scripts/install-packages.sh $(sort $(PACKAGES) $(foreach g,$(DEPS_GOALS),$(PACKAGES_$(g))))
	@$(PKG_CONFIG) --atleast-version=1.5 libgit2 || \
		{ echo "This system's libgit2 is too old. Install 1.5 or later." >&2; exit 1; }

# Under -j the other goals would start, and ask pkg-config, before the libraries are there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
