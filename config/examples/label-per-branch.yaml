# Each release branch has a label that asks for it.

repos:
  # Labels such as "backport 1.4.x" or "needs-backport/1.4" need no more than the name.
  - name: acme/widgets

  # Labels in the project's own words.
  - name: acme/gadgets
    conventions: false
    branches:
      # These branches hold no version, so they have to be listed.
      - name: aspen
        labels: ["ship: aspen", security]
      - name: birch
        labels: ["ship: birch", security]
      # Under a pattern, the label's version picks the branch: "ship: 3.1" asks for lts/3.1.
      - name: lts/*
        labels: ["ship: *.*"]
