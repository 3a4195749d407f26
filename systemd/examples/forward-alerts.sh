#!/bin/sh
# Usage: WEBHOOK_URL=https://... forward-alerts.sh DATABASE CURSOR_FILE
# Posts each open alert that is newer than the id in CURSOR_FILE to a chat webhook that takes
# {"text": ...}. The cursor moves only after a post succeeds, so an outage loses nothing.
set -eu
database=$1 cursor=$2

[ -s "$cursor" ] || echo 0 >"$cursor"
read -r last <"$cursor"

# Escaped as chat markup asks, and with a zero-width space after "@": a title must ping nobody.
alerts=$(sqlite3 -readonly -init /dev/null -batch -separator ' ' "$database" "
    SELECT id, json_object('text', replace(replace(replace(replace(kind || ': ' || message,
               '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '@', '@' || char(8203)))
    FROM alerts WHERE resolved_at IS NULL AND id > $((last)) ORDER BY id")

[ -n "$alerts" ] || exit 0
printf '%s\n' "$alerts" | while read -r id json; do
    # The URL is a secret, so it stays off the command line.
    printf 'url = "%s"\n' "$WEBHOOK_URL" |
        curl --config - --fail --silent --show-error --max-time 30 --output /dev/null --json "$json"
    echo "$id" >"$cursor"
done
