#!/usr/bin/env bash
# Installs the libraries, and builds $PROGRAM unless the cache has brought it.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/install-packages.sh make jq
make --silent deps DEPS_GOALS=all
if [ ! -x "$PROGRAM" ]; then
    make --silent -j"$(nproc)" BUILD="$RUNNER_TEMP/backportd-build" CFLAGS=-O2
    install -D "$RUNNER_TEMP/backportd-build/backportd" "$PROGRAM"
fi
