# NVIDIA/cuda-python. Changes land on main, and the label to-be-backported asks for one on 12.9.x.
#   backportd sync --config cuda-python.yaml --database backports.db

repos:
  - name: NVIDIA/cuda-python
    branches:
      # The label names no branch: a file in the repository does. When the project moves it to
      # another line, move this entry's labels too.
      - name: 12.9.x
        labels: [to-be-backported]
        # It ships the bindings and their metapackage, and takes changes to CI as well.
        scope: ["cuda_bindings/*", "cuda_python/*", "ci/*", ".github/*"]
      # Short-lived branches for one package's patch release.
      - name: release/*
