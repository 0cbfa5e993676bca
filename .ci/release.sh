# The three ways in which users get the kit, each tried away from the checkout. Sourced by .ci/run.

# as_user PROGRAMS COMMAND... runs in a new home, with nothing on the PATH but the folder of programs.
as_user() {
  local home
  home=$(mktemp -d "$scratch/home.XXXXXX")
  env -i --chdir="$home" HOME="$home" PATH="$1" ${DOCKER_HOST:+"DOCKER_HOST=$DOCKER_HOST"} "${@:2}"
}

# main_job PROGRAMS VERSION
main_job() {
  local program said
  for program in skillconform skillsearch; do
    said=$(as_user "$1" "$program" --version)
    [[ $said == *"$2"* ]] || fail "$program --version says '$said', and not $2"
  done
  as_user "$1" skillconform run --profile core
  leaves_nothing as_user "$1" skillconform run --hook 'skillsearch hook' --catalog container
}

check_archives() {
  make -s dist
  (cd dist && sha256sum --check --strict SHA256SUMS)
  mkdir "$scratch/unpacked"
  tar -xzf dist/skillconform-*-linux-"$(go env GOARCH)".tar.gz -C "$scratch/unpacked" --strip-components=1
  main_job "$scratch/unpacked" "$(git describe --tags --match 'v[0-9]*' --always)"
  as_user "$scratch/unpacked" skillconform run --host "$scratch/unpacked/docs/skillsearch.host.yaml" --profile seeding
}

# Go names an untagged commit by twelve digits of its hash.
check_go_install() {
  git clone --quiet "file://$checkout" "$scratch/clone"
  CGO_ENABLED=0 GOBIN=$scratch/installed go install -C "$scratch/clone" -buildvcs=auto ./cmd/skillconform ./cmd/skillsearch ./cmd/catalogstub
  rm -rf "$scratch/clone"
  main_job "$scratch/installed" "$(git describe --tags --match 'v[0-9]*' --exact-match 2>/dev/null || git rev-parse --short=12 HEAD)"
}

# The example in docs/ci.md, as a module of its own. Its host then breaks, which no cached result may hide.
check_go_test() (
  build
  mkdir "$scratch/my-agent" && cd "$scratch/my-agent" || exit
  awk '/^```/ { inside = /go$/; next } inside' "$checkout/docs/ci.md" >conformance_test.go
  go mod init example.com/my-agent
  go mod edit -replace "github.com/skillconform/skillconform=$checkout"
  go mod tidy
  ln -s "$scratch/bin/skillsearch" my-agent
  env PATH="$PWD:$PATH" go test .
  ln -sf /bin/true my-agent
  if env PATH="$PWD:$PATH" go test . >log; then fail "go test passed a host that serves nothing"; fi
  grep -q 'ended with exit code 1' log || fail "$(<log)"
)
