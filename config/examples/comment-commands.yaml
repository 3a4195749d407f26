# A maintainer asks a bot in a comment: "/backport to release/8.0" or "/cherry-pick release/8.0".
# Such commands are understood by convention, from an owner, a member or a collaborator.

# The bot answers within minutes, so a request with no backport after two hours has failed.
grace: 2h
stalled_after: 3d

repos:
  - name: acme/widgets
    branches:
      # Here backports are merged into staging branches, which are tracked only when listed.
      - name: release/*-staging
      - name: release/*
