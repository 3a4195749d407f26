#!/bin/sh
# Usage: run.sh PROGRAM SECONDS
# The corpus, the log and any input that fails are kept beside PROGRAM.
set -eu
program=$1
name=$(basename "$program")
seeds=$(dirname "$0")/seeds/$name

mkdir -p "$program.corpus"
if ! "$program" -max_total_time="$2" -timeout=20 -close_fd_mask=3 -print_final_stats=1 \
    -dict="$seeds.dict" -artifact_prefix="$program-" "$program.corpus" "$seeds" \
    2>"$program.log"; then
    tail -n 60 "$program.log" >&2
    echo "$name: failed; the whole log is $program.log" >&2
    exit 1
fi
runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$program.log")
echo "$name: $runs runs in $2 s, no fault"
