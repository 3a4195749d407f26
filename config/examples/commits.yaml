# Changes are pushed with no PR, and picked with `git cherry-pick -x` or "Backport of HASH".
# A commit asks in its message: "Backport-to: 1.4", or "Cc: stable" for the newest line.

repos:
  # A name is enough. With a mirror, commits and their patches cost no request.
  - name: acme/widgets
    mirror: true

  # Every commit belongs on the release branch. A commit has no labels, so it is passed over by
  # its author or its files.
  - name: acme/gadgets
    since: 2025-01-01
    branches:
      - name: stable/*
        everything: true
        skip_authors: ["dependabot[bot]"]
        skip_paths: ["docs/*", "po/*"]
