# Fixes land on the oldest line that needs them, and each line is merged into the next.

# One alert, `unmerged`, opens when changes have waited this long for a merge.
stalled_after: 3d

repos:
  # A name is enough: the history shows which branch is merged into which.
  - name: acme/widgets

  # A project that has only begun to merge up has no such history yet.
  - name: acme/gadgets
    forward: true
    branches:
      - name: stable
