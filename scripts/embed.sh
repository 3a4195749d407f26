#!/bin/sh
# Usage: embed.sh FOLDER BUNDLE PREFIX FILE...
# Writes FOLDER/BUNDLE.c and .h: the files' texts in `embedded_BUNDLE[]`, indexed by an enum in
# which style.css is PREFIX_STYLE. A file with lines like "-- name: save_pull" gives one entry for
# each of them, PREFIX_SAVE_PULL, which runs to the next.
set -eu
out=$1/$2 bundle=$2 prefix=$3
shift 3

with_names() {
    for file; do
        if grep -q '^-- name: ' "$file"; then
            sed -n '/^-- name: /,$p' "$file"
        else
            name=${file##*/}
            echo "-- name: ${name%%.*}"
            cat "$file"
        fi
    done
}

{
    echo '#pragma once'
    echo 'typedef enum {'
    with_names "$@" | sed -n "s/^-- name: \(.*\)/    ${prefix}_\U\1,/p"
    echo "    ${prefix}_COUNT"
    echo "} Embedded$(echo "$bundle" | sed 's/./\u&/');"
    echo "extern const char *const embedded_${bundle}[${prefix}_COUNT];"
} >"$out.h"

{
    echo "#include \"embedded/$bundle.h\""
    echo "const char *const embedded_${bundle}[${prefix}_COUNT] = {"
    with_names "$@" | sed '1d; /^-- name: /{s/.*/    ,/; b}; s/["\\?]/\\&/g; s/.*/    "&\\n"/'
    echo '};'
} >"$out.c"
