#!/usr/bin/env bash
# Builds $PROGRAM unless the cache has brought it, and installs what it lacks to run.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The packages of the libraries that a program is linked to. Their names differ between systems.
packages_of() {
    objdump -p "$1" | awk -v folder="$(gcc -print-multiarch)" \
        '$1 == "NEEDED" { print "*/" folder "/" $2 }' |
        xargs dpkg-query --search | cut -d : -f 1 | sort -u
}

if [ ! -x "$PROGRAM" ]; then
    scripts/install-packages.sh make
    make --silent deps DEPS_GOALS=all
    make --silent -j"$(nproc)" BUILD="$RUNNER_TEMP/backportd-build" CFLAGS=-O2
    install -D "$RUNNER_TEMP/backportd-build/backportd" "$PROGRAM"
    packages_of "$PROGRAM" >"$PROGRAM.packages"
fi
xargs scripts/install-packages.sh ca-certificates sqlite3 ${GATE_COMMIT:+jq} <"$PROGRAM.packages"
