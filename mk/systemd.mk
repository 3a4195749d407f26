# `make test-systemd` runs the package under a real systemd, in a throwaway root. It needs root.
SYSTEMD_ROOT := $(BUILD)/systemd/root.tar

.PHONY: test-systemd boot-systemd
# The package is built here and not by the inner make, which under -j would race with lint-deb.
test-systemd: deb
	@if obstacle=$$(tests/systemd/boot.sh --can-run 2>&1); then $(MAKE) boot-systemd; \
	else echo "test-systemd: skipped: $$obstacle"; fi

# The stand-in and the booted system share a network of their own, which has only loopback.
boot-systemd: $(SYSTEMD_ROOT)
	PYTHONPATH=tests PACKAGE=$(DEB) ROOT_TAR=$(SYSTEMD_ROOT) JOURNAL=$(BUILD)/systemd/journal.txt \
		unshare --net $(PYTHON) tests/systemd/test_service.py --verbose

# Beyond the tests' own tools it has only what the package asks for, so a lacking Depends shows.
$(SYSTEMD_ROOT): debian/control
	@mkdir -p $(@D)
	. /etc/os-release && DEPENDS=$$(dpkg-deb --field $(DEB) Depends) \
		mmdebstrap --variant=apt --format=tar --include=systemd,dbus,sqlite3,curl \
		--customize-hook='chroot "$$1" apt-get satisfy -y --no-install-recommends "$$DEPENDS"' \
		"$$VERSION_CODENAME" $@.new
	mv $@.new $@
