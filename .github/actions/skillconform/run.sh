#!/usr/bin/env bash
# The step of action.yml. It keeps to bash 3.2, which macOS has.
# shellcheck disable=SC2153 # action.yml sets the inputs
set -eo pipefail
trap 'echo "exit-code=$?" >>"$GITHUB_OUTPUT"' EXIT

unusable() {
  echo "::error title=skillconform::$1"
  exit 2
}

arguments=()

# whole PREFIX TEXT adds one argument, unless the text is empty.
whole() {
  if [[ $2 ]]; then arguments+=("$1$2"); fi
}

# each_line PREFIX TEXT adds an argument for each line, without the space around it.
each_line() {
  local line
  while read -r line; do whole "$1" "$line"; done <<<"${2//$'\r'/}"
}

each_line --host= "$INPUT_HOST"
each_line --sim= "$INPUT_SIM"
# With no host the kit tests its own simulations, and their PASS would open the gate.
[[ ${arguments[*]}$INPUT_HOOK$INPUT_MCP ]] || unusable "The step names no host: give the input host, hook, mcp or sim."
each_line --profile= "$INPUT_PROFILE"
each_line --allow= "$INPUT_ALLOW"
whole --hook= "$INPUT_HOOK"
whole --mcp= "$INPUT_MCP"
each_line --catalog= "$INPUT_CATALOG"
each_line --baseline= "$INPUT_BASELINE"
each_line --out= "$INPUT_OUT"
each_line "" "$INPUT_FLAGS"

kit=$INPUT_EXECUTABLE
if [[ ! $kit ]]; then
  kit=$RUNNER_TEMP/skillconform/skillconform
  make -s -C "$GITHUB_ACTION_PATH/../../.." build BIN="${kit%/*}" ||
    unusable "Cannot build the kit: set up Go 1.26 in an earlier step, or give the input executable."
fi
command -v -- "$kit" >/dev/null || unusable "The input executable names no program."

"$kit" run "${arguments[@]}"
