# backportd's config. backportd.yaml(5) describes every key.
# After a change: backportd check-config && systemctl reload backportd
# A key that is commented out shows its default, or an example where it has none.

database: /var/lib/backportd/backports.db

# Durations are a whole number and s, m, h or d.
#poll_interval: 60s        # the least; it stretches to fit GitHub's rate limit
#reconcile_interval: 24h   # between full readings of a repository's PRs
#polls_per_minute: 220     # over all repositories
#grace: 24h                # from a PR's merge, or a later request, to its alert
#stalled_after: 7d         # an open backport this old raises an alert
#retire_after: 180d        # a branch that only a pattern matches retires when this quiet

# Written anew after a poll, if named.
#report_file: /var/lib/backportd/report.html
#metrics_file: /var/lib/backportd/backportd.prom

github:
  #api_url: https://api.github.com   # Enterprise Server: https://HOST/api/v3
  #api_version: 2022-11-28
  #concurrency: 1                    # GitHub advises one request at a time
  #timeout: 60s                      # how long a request may make no progress

  # With no token_file, the token is the systemd credential github-token, $GH_TOKEN or
  # $GITHUB_TOKEN.
  #token_file: /etc/backportd/token
  #ca_file: /etc/backportd/ca.pem    # a private certificate authority

  # As a GitHub App, in place of a token. With no private_key_file, the key is the systemd
  # credential github-app-key.
  #app:
  #  id: 123456
  #  private_key_file: /etc/backportd/app.pem

# Repository keys, for each entry that does not set them.
#defaults:
#  mirror: false

# A name is enough where branches, labels and milestones follow the usual conventions.
repos:
  #- name: OWNER/NAME

  #- name: OWNER/*                    # all that have a release branch, as they come and go
  #  exclude: [OWNER/sandbox]

  #- name: OWNER/OTHER
  #  since: 2025-01-01                # read no further back
  #  infer: [security, gap, followup, revert, regression]   # []: only what someone requested
  #  tags: ["v*"]                     # the releases; by default, each line's own series
  #  conventions: true                # false: only the labels and milestones below ask
  #  forward: true                    # a release branch's own changes are wanted above it
  #  mirror: true                     # keep a bare clone: exact answers, fewer requests
  #  publish: [comment, issue, status, review]   # what to write to GitHub; by default nothing
  #  branches:                        # the first entry that matches a branch rules it
  #    - name: 2.4.x
  #      labels: [to-be-backported]
  #      skip_labels: [no-backport]
  #      skip_authors: ["dependabot[bot]"]
  #      skip_paths: ["docs/*"]       # waives a change that touches nothing else
  #      milestones: ["2.4.*"]
  #      paths: ["src/core/*"]        # a PR that touches these is a candidate
  #      scope: ["src/*"]             # the line takes only these files
  #    - name: v20.x
  #      everything: true             # every PR is wanted, unless skipped
  #    - name: 1.8.x
  #      only: security               # and what people ask for
  #    - name: release/*
