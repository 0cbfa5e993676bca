name: Conformance

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make build

      - name: Test the reference from outside, as any host
        uses: ./.github/actions/skillconform
        with:
          hook: bin/skillsearch hook
          mcp: bin/skillsearch mcp
          out: reports/latest/skillsearch

      - name: Test the simulated hosts against the catalogue's container
        uses: ./.github/actions/skillconform
        with:
          sim: openclaw1,openclaw2,deepseek-harness,raven,hermes,workbuddy
          catalog: container
          out: reports/latest/simulations

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports/latest
