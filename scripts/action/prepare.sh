#!/usr/bin/env bash
# Names what the Action caches, the keys under which it does, and whether this run may save.
set -euo pipefail
cd "$(dirname "$0")/../.."

digest() {
    find -L "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c 1-16
}

# GitHub refuses a comment's run. And an entry of another branch would hide the default branch's
# newer ones from the runs on that branch.
case $GITHUB_EVENT_NAME:$GITHUB_REF in
schedule:* | push:"refs/heads/$DEFAULT_BRANCH" | *_dispatch:"refs/heads/$DEFAULT_BRANCH")
    may_save=true
    ;;
*) may_save=false ;;
esac

# An older release would refuse a newer database, so each format has a key of its own.
cat >>"$GITHUB_OUTPUT" <<END
may-save=$may_save
program=$RUNNER_TEMP/backportd/program
program-key=backportd-program-$(uname -m)-$(digest Makefile mk daemon schema scripts /etc/os-release)
data=$RUNNER_TEMP/backportd/data
data-key=backportd-data-$(digest schema/[0-9]*.sql)
END
