# backportd with no server. Save this as .github/workflows/backportd.yml on the default branch, and
# fill in `uses` below. docs/github.md explains it.
name: backportd

on:
  schedule:
    - cron: "17 * * * *"
  # It runs this file with a token that may write, for a fork's PR too. That is safe because nothing
  # here checks out a PR or reads the event's text: keep it so.
  pull_request_target:
    types: [closed, labeled, unlabeled]
  issue_comment:
    types: [created, edited]
  workflow_dispatch:
    inputs:
      gate:
        description: A branch, to ask whether it is ready for a release
        type: string
  # For a release workflow, whose other jobs can then need this one.
  workflow_call:
    inputs:
      gate:
        type: string
        required: true
      gate-commit:
        type: string

permissions:
  contents: read
  issues: write
  pull-requests: write
  statuses: write

jobs:
  backportd:
    if: github.event_name != 'issue_comment' || contains(github.event.comment.body, '/backportd')
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    # One writer at a time. A gate writes nothing, so it need not queue.
    concurrency:
      group: backportd-${{ inputs.gate && github.run_id || 'sync' }}
    steps:
      - uses: OWNER/backportd@COMMIT
        with:
          gate: ${{ inputs.gate }}
          gate-commit: ${{ inputs.gate-commit }}
          config: |
            repos:
              - name: ${{ github.repository }}
                publish: [comment, issue, status, review]
