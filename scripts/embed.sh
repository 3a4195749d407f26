#!/bin/sh
# Usage: embed.sh FOLDER BUNDLE PREFIX FILE...
# Writes FOLDER/BUNDLE.c and .h: the files' texts in `embedded_BUNDLE[]`, indexed by an enum in
# which save_pull.sql is PREFIX_SAVE_PULL.
set -eu
out=$1/$2 bundle=$2 prefix=$3
shift 3

{
    echo '#pragma once'
    echo 'typedef enum {'
    printf '%s\n' "$@" | sed "s|.*/||; s|\..*||; s|.*|    ${prefix}_&,|" | tr '[:lower:]-' '[:upper:]_'
    echo "    ${prefix}_COUNT"
    echo "} Embedded$(echo "$bundle" | sed 's/./\u&/');"
    echo "extern const char *const embedded_${bundle}[${prefix}_COUNT];"
} >"$out.h"

{
    echo "#include \"embedded/$bundle.h\""
    echo "const char *const embedded_${bundle}[${prefix}_COUNT] = {"
    for file; do
        od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/    "&"/'
        echo '    ,'
    done
    echo '};'
} >"$out.c"
