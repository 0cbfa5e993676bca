name: skillconform
description: Test a host of the shared skills library, and fail unless it conforms.

inputs:
  host:
    description: Host files, one a line.
  hook:
    description: The command of a UserPromptSubmit hook.
  mcp:
    description: The command of a stdio MCP server.
  sim:
    description: Simulated hosts, separated by commas.
  profile:
    description: Profiles, separated by commas, in place of those that each host claims.
  allow:
    description: Verdicts that do not fail the step, of inconclusive and blocked.
  catalog:
    description: embedded, container, or a URL.
  baseline:
    description: A file of known results.
  out:
    description: The directory for the report.
    default: skillconform-report
  flags:
    description: Further flags of skillconform run, one a line, as in --repeat=3.
  executable:
    description: A skillconform from a release archive. Without it the action builds its own, with Go and make.

outputs:
  exit-code:
    description: 0 passed, 1 a FAIL, 2 bad usage or a fault of the kit, 3 an INCONCLUSIVE or BLOCKED.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    # Inputs go through the environment, so that none is ever read as script.
    - id: run
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_HOST: ${{ inputs.host }}
        INPUT_HOOK: ${{ inputs.hook }}
        INPUT_MCP: ${{ inputs.mcp }}
        INPUT_SIM: ${{ inputs.sim }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_ALLOW: ${{ inputs.allow }}
        INPUT_CATALOG: ${{ inputs.catalog }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}
