# `make deb` builds the Debian package. dpkg-buildpackage writes beside and into the tree that it
# builds, so it is given a copy.
DEB_FOLDER := $(BUILD)/deb
DEB_SOURCES := Makefile LICENSE README.md CHANGELOG.md completion config daemon debian docs man mk \
	schema scripts systemd
DEB = $(DEB_FOLDER)/backportd_$(VERSION)_$(shell dpkg --print-architecture).deb

.PHONY: deb lint-deb
deb:
	@[ "$$(dpkg-parsechangelog -S Version)" = $(VERSION) ] || \
		{ echo "debian/changelog does not start with version $(VERSION)" >&2; exit 1; }
	rm -rf $(DEB_FOLDER)
	mkdir -p $(DEB_FOLDER)/source
	cp -R $(DEB_SOURCES) $(DEB_FOLDER)/source
	cd $(DEB_FOLDER)/source && env -u MAKEFLAGS -u BUILD -u CFLAGS \
		dpkg-buildpackage --build=binary --no-sign
	@echo "Install it with: sudo apt install $(abspath $(DEB))"

lint-deb: deb
	lintian --fail-on error,warning $(DEB_FOLDER)/*.changes
