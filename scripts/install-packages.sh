#!/bin/sh
# Usage: install-packages.sh PACKAGE...
# Installs those of these Debian packages that are lacking.
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    {
        echo "This system has no apt, so nothing was installed."
        echo "Install its equivalents of these Debian packages, then run make without 'deps':"
        printf '  %s\n' "$@"
    } >&2
    exit 1
fi

for package; do
    shift
    case $(dpkg-query --show --showformat '${db:Status-Status},' "$package" 2>/dev/null) in
    installed,* | *,installed,*) ;;
    *) set -- "$@" "$package" ;;
    esac
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing $*"
as_root apt-get -qq update
as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@"
