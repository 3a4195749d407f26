# backportd as a GitHub Action. config/examples/github-workflow.yml is a workflow that uses it.
# Inputs reach the scripts through the environment alone, so none is ever read by a shell.
name: backportd
description: Track backports, report them on GitHub, and gate a release, with no server

inputs:
  config:
    description: The text of a backportd.yaml. With none, this repository is tracked by convention
    default: ""
  token:
    description: The token to read and write with
    default: ${{ github.token }}
  app-key:
    description: The private key of the GitHub App that the config names, in place of the token
    default: ""
  gate:
    description: A branch. The step then writes nothing to GitHub, and fails unless it is ready
    default: ""
  gate-commit:
    description: The whole hash that is to be released. The gate fails unless it is the branch's head
    default: ""
  time-limit:
    description: When to stop a long sync, so that its progress is kept
    default: 45m

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/prepare.sh"'
      env:
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}

    - id: program
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.program }}
        key: ${{ steps.prepare.outputs.program-key }}

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/install.sh"'
      env:
        PROGRAM: ${{ steps.prepare.outputs.program }}/backportd
        GATE_COMMIT: ${{ inputs.gate-commit }}

    - if: steps.program.outputs.cache-hit != 'true' && steps.prepare.outputs.may-save == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.program }}
        key: ${{ steps.prepare.outputs.program-key }}

    - id: data
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.data }}
        key: ${{ steps.prepare.outputs.data-key }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.data-key }}-

    - id: sync
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/run.sh"'
      env:
        PROGRAM: ${{ steps.prepare.outputs.program }}/backportd
        MAY_SAVE: ${{ steps.prepare.outputs.may-save }}
        DATA: ${{ steps.prepare.outputs.data }}
        CONFIG: ${{ inputs.config }}
        GH_TOKEN: ${{ inputs.token }}
        APP_KEY: ${{ inputs.app-key }}
        GATE: ${{ inputs.gate }}
        GATE_COMMIT: ${{ inputs.gate-commit }}
        TIME_LIMIT: ${{ inputs.time-limit }}

    # After a failure too: the next sync goes on from what this one has read.
    - if: always() && steps.sync.outputs.save == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.data }}
        key: ${{ steps.data.outputs.cache-primary-key }}
