# What the checks need beyond Go, make, git and Docker. Sourced by .ci/run.

# The linters stay out of go.mod, where every importer would inherit their dependencies.
# A linter cannot read code for a later Go than built it, so the folder names that too.
tools=${XDG_CACHE_HOME:-${HOME:-/root}/.cache}/skillconform-ci/$(go env GOVERSION)
golangci_lint=$tools/golangci-lint@v2.15.0
actionlint=$tools/actionlint@v1.7.12

# install_go_tool FOLDER PACKAGE takes the version from the folder's name.
install_go_tool() {
  [[ -x $1/${2##*/} ]] || GOBIN=$1 go install "$2@${1##*@}"
}

# install_missing PROGRAM:PACKAGE... installs Debian's package for each program that is not there.
install_missing() {
  local pair packages=()
  for pair; do
    command -v "${pair%:*}" >/dev/null || packages+=("${pair#*:}")
  done
  if ((${#packages[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
  fi
}

check_tools() {
  docker info >/dev/null || fail "no Docker engine answers"
  install_missing chromium:chromium python3:python3 node:nodejs shellcheck:shellcheck gcc:build-essential
  install_go_tool "$golangci_lint" github.com/golangci/golangci-lint/v2/cmd/golangci-lint
  install_go_tool "$actionlint" github.com/rhysd/actionlint/cmd/actionlint
}
