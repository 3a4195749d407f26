#!/usr/bin/env bash
# Names what the Action caches, and the keys under which it does.
set -euo pipefail
cd "$(dirname "$0")/../.."

digest() {
    find -L "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c 1-16
}

# An older release would refuse a newer database, so each format has a key of its own.
cat >>"$GITHUB_OUTPUT" <<END
program=$RUNNER_TEMP/backportd/backportd
program-key=backportd-program-$(uname -m)-$(digest Makefile mk daemon schema /etc/os-release)
data=$RUNNER_TEMP/backportd/data
data-key=backportd-data-$(digest schema/[0-9]*.sql)
END
