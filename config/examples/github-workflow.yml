# backportd with no server. Save this as .github/workflows/backportd.yml on the default branch, and
# fill in `uses` below. docs/github.md explains it.
name: backportd

on:
  schedule:
    - cron: "17 * * * *"
  # The default branch alone. On another, a push would run that branch's old copy of this file.
  push:
    branches: [main, master]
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

# A run that joins a group cancels the one that waits there, and a command's run may not save the
# cache. So the two kinds wait apart, and one of each goes on to the job's group, which holds two.
concurrency:
  group: >-
    backportd-run-${{ inputs.gate }}-${{ inputs.gate && github.run_id
    || github.event_name != 'issue_comment' && 'sync'
    || contains(github.event.comment.body, '/backportd')
    && !startsWith(github.event.comment.body, '<!-- backportd:') && 'command'
    || github.run_id }}

jobs:
  backportd:
    # backportd's own comments quote commands. A gate runs whatever has started its caller.
    if: >-
      inputs.gate || github.event_name != 'issue_comment'
      || contains(github.event.comment.body, '/backportd')
      && !startsWith(github.event.comment.body, '<!-- backportd:')
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    # One writer at a time. A gate writes nothing, so it need not queue.
    concurrency:
      group: backportd-job-${{ inputs.gate }}-${{ inputs.gate && github.run_id }}
    steps:
      - uses: OWNER/backportd@COMMIT
        with:
          gate: ${{ inputs.gate }}
          gate-commit: ${{ inputs.gate-commit }}
          config: |
            repos:
              - name: ${{ github.repository }}
                publish: [comment, issue, status, review]
