# Every change belongs on the release branch, unless a label says otherwise.

# Backports are made in batches, before a release.
grace: 14d

repos:
  - name: acme/widgets
    # Each PR costs a request here, so start where the backlog is still of interest.
    since: 2025-01-01
    branches:
      - name: v22.x
        everything: true
        skip_labels: [semver-major, dont-land-on-v22.x]
      # The older line takes only what is requested. A change to its security code that nobody
      # requested is a candidate, which `check --strict` blocks on.
      - name: v20.x
        skip_labels: [semver-major, dont-land-on-v20.x]
        paths: ["src/crypto/*", "deps/*"]
