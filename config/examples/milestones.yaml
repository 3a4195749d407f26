# A PR's milestone says which release should have it.

repos:
  # A milestone that names a patch release, such as "1.4.3", needs no more than the name.
  - name: acme/widgets

  # Milestones in the project's own words.
  - name: acme/gadgets
    branches:
      - name: lts
        milestones: ["LTS *"]
      # The repository releases two products with like numbers. Only the server's are backported.
      - name: release/*
        milestones: ["server *"]
