#!/usr/bin/env bash
# One sync, the job's summary, and the gate if one is asked for. action.yml sets the variables.
set -euo pipefail

# GitHub drops a summary of more than 1 MiB.
LONGEST_SUMMARY=1000000

scratch=$(mktemp -d "$RUNNER_TEMP/backportd-run.XXXXXX")

# The runner obeys commands that it finds in a job's output, and titles are printed there.
resume=$(head -c 32 /dev/urandom | sha256sum | cut -d ' ' -f 1)
echo "::stop-commands::$resume"
trap 'rm -rf "$scratch"; echo "::$resume::"' EXIT
exec 2>&1

mkdir -p "$DATA"
printf '%s\n' "${CONFIG:-"repos: [{name: $GITHUB_REPOSITORY}]"}" >"$scratch/backportd.yaml"
files=(--config "$scratch/backportd.yaml" --database "$DATA/backports.db")

if [ -n "$APP_KEY" ]; then
    printf '%s\n' "$APP_KEY" >"$scratch/github-app-key"
    export CREDENTIALS_DIRECTORY=$scratch
fi
unset APP_KEY

poll() {
    timeout "$TIME_LIMIT" "$PROGRAM" sync "${files[@]}" --api-url "$GITHUB_API_URL" "$@" && return
    local status=$?

    if [ "$status" -eq 124 ]; then
        echo "The sync was stopped after $TIME_LIMIT, before it was complete."
    else
        echo "The sync failed: see the job's log."
    fi | tee -a "$GITHUB_STEP_SUMMARY"
    return "$status"
}

# Adds a command's answer to the summary, and has its exit status.
summarize() {
    local status=0

    "$PROGRAM" "$1" "${files[@]}" --format markdown "${@:2}" >>"$scratch/summary" || status=$?
    echo >>"$scratch/summary"
    head -c "$LONGEST_SUMMARY" "$scratch/summary" >"$GITHUB_STEP_SUMMARY"
    return "$status"
}

gate() {
    local branch=(--repo "$GITHUB_REPOSITORY" -- "$GATE") head

    summarize check "${branch[@]}" 2>/dev/null || true
    "$PROGRAM" check "${files[@]}" "${branch[@]}"
    [ -n "$GATE_COMMIT" ] || return 0

    head=$("$PROGRAM" check "${files[@]}" --format json "${branch[@]}" | jq -r .head_sha)
    if [ "$head" != "${GATE_COMMIT,,}" ]; then
        echo "The gate fails: that answer is about $head, which is not the commit to release." |
            tee -a "$GITHUB_STEP_SUMMARY"
        return 1
    fi
}

if [ -n "$GATE" ]; then
    # It may run beside the job that publishes, and two writers could each make the same comment.
    poll --dry-run >/dev/null
    gate
else
    poll
    summarize status
    summarize missing
fi
