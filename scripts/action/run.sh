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

say() {
    echo "$*" | tee -a "$GITHUB_STEP_SUMMARY"
}

# As code, since an error may hold GitHub's words.
quote_error() {
    printf '\n    %s\n\n' "$(tail -n 1 "$scratch/log" | tr -d '\r')" >>"$GITHUB_STEP_SUMMARY"
}

query() {
    [ ! -f "$DATA/backports.db" ] || sqlite3 "$DATA/backports.db" "$1"
}

has_whole_data() {
    [ -n "$(query 'SELECT 1 FROM repo WHERE last_success_at')" ]
}

# What is worth an entry of the cache: what cannot be read again, and what was posted. The daily full
# reading and the rough counts bound what a run has to read a second time.
digest() {
    query "
        SELECT name, policy, last_success_at IS NULL FROM repo;
        SELECT reconciled_at / 86400 FROM listing WHERE name IN ('pulls', 'issues', 'comments');
        SELECT count(*) / 25 FROM lookup;
        SELECT count(*) / 100 FROM git_commit;
        SELECT max(id) FROM state_change;
        SELECT count(*), count(resolved_at) FROM alert;
        SELECT count(*), count(forgotten_at), count(lapsed_at) FROM decision;
        SELECT id, presence, remote_id, sha, shown FROM post
        WHERE presence IN ('posted', 'dropped') ORDER BY id" | sha256sum || true
}

# Has the exit status of `sync`, or 124 from `timeout`.
poll() {
    local status=0

    timeout "$TIME_LIMIT" "$PROGRAM" sync "${files[@]}" --api-url "$GITHUB_API_URL" --no-wait "$@" \
        2>&1 >/dev/null | tee "$scratch/log" || status=$?
    case $status in
    0) return 0 ;;
    3) say "The sync was stopped by the token's quota, before it was complete." && quote_error ;;
    124) say "The sync was stopped after $TIME_LIMIT, before it was complete." ;;
    *) say "The sync failed: see the job's log." && return "$status" ;;
    esac

    if [ -z "$GATE" ] && [ "$MAY_SAVE" = true ]; then
        say "What it has read is kept, and each run goes on from there. The first run that" \
            "passes has it whole."
    else
        say "This run cannot keep what it has read. Start the backportd workflow on the default" \
            "branch with no gate, or let its schedule do so, until it passes. Then run this again."
    fi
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

    summarize check "${branch[@]}" 2>"$scratch/log" || [ $? -eq 1 ] || quote_error
    "$PROGRAM" check "${files[@]}" "${branch[@]}"
    [ -n "$GATE_COMMIT" ] || return 0

    head=$("$PROGRAM" check "${files[@]}" --format json "${branch[@]}" | jq -r .head_sha)
    if [ "$head" != "${GATE_COMMIT,,}" ]; then
        say "The gate fails: that answer is about $head, which is not the commit to release."
        return 1
    fi
}

track() {
    local before status=0

    before=$(digest)
    poll || status=$?
    if [ "$status" -eq 3 ] || [ "$status" -eq 124 ] || [ "$(digest)" != "$before" ]; then
        echo "save=$MAY_SAVE" >>"$GITHUB_OUTPUT"
    fi
    [ "$status" -eq 0 ] || return "$status"
    summarize status
    summarize missing
}

if [ -n "$GATE" ]; then
    # It may run beside the job that publishes, and two writers could each make the same comment.
    poll --dry-run
    gate
elif [ "$GITHUB_EVENT_NAME" = issue_comment ] && ! has_whole_data; then
    # It would spend the quota that the first sync needs, and keep nothing.
    say "No first sync is complete yet. The run that completes one will read this comment."
else
    track
fi
