# Every target needs only Go and make, except picture, which needs Chromium too.

# Where the programs, and the report of a run, go.
BIN := bin
OUT := reports/latest

# A tree without a .git of its own has no version, even inside another project's repository.
COMMIT := $(if $(wildcard .git),$(shell git describe --tags --match 'v[0-9]*' --always 2>/dev/null))
VERSION := $(COMMIT)$(if $(COMMIT),$(if $(shell git status --porcelain),-dirty))
BUILD = CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags '-s -w -X main.version=$(VERSION)'
SKILLDIST = CGO_ENABLED=0 go run -trimpath -buildvcs=false ./cmd/skilldist

.PHONY: acceptance test build selftest bench reference demo picture dist clean

# Tests the six simulated hosts. Further flags go in RUN, as in RUN='--catalog container'.
acceptance: build
	"$(BIN)/skillconform" run --out "$(OUT)" $(RUN)

# The race detector needs a C compiler, so it is used where there is one.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
test:
	go test $(RACE) -timeout 30m ./...

build:
	$(BUILD) -o "$(BIN)/" ./cmd/skillconform ./cmd/skillsearch ./cmd/catalogstub
ifneq ($(shell go env GOOS),linux)
	GOOS=linux $(BUILD) -o "$(BIN)/catalogstub-linux" ./cmd/catalogstub
endif

selftest: build
	"$(BIN)/skillconform" selftest

# Further flags go in BENCH, as in BENCH='--library DIR'.
bench: build
	$(BUILD) -o "$(BIN)/" ./cmd/skillbench/...
	"$(BIN)/skillbench" $(BENCH)

# Renews reports/reference.md from a full run that passed.
reference: acceptance
	$(SKILLDIST) reference "$(OUT)" reports/reference.md

# Writes a report with all four verdicts. The host files say where each comes from. The run must end in FAIL, which is exit 1.
DEMO := reports/demo
demo: build
	PATH="$$(cd "$(BIN)" && pwd):$$PATH" GITHUB_ACTIONS= skillconform run --model memory --out "$(DEMO)" \
		$(addprefix --host ,$(sort $(wildcard cmd/skilldist/demo/*.yaml))); test $$? = 1
	$(SKILLDIST) verdicts "$(DEMO)"

# Redraws the README's picture of the demo. Chromium has no sandbox under root, and opens only this page.
CHROMIUM := chromium
picture: demo
	home=$$(mktemp -d) && trap 'rm -rf "$$home"' EXIT && \
	HOME=$$home $(CHROMIUM) --headless --no-sandbox --user-data-dir="$$home" --host-resolver-rules='MAP * ~NOTFOUND' --log-level=3 \
		--hide-scrollbars --window-size=1100,1177 --screenshot=docs/report.png "file://$(abspath $(DEMO))/report.html"

# Writes the release archives and their checksums to dist.
SYSTEMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
RELEASE = $(or $(VERSION),devel)
dist:
	rm -rf dist
	for system in $(SYSTEMS); do \
		GOOS=$${system%-*} GOARCH=$${system#*-} $(MAKE) build VERSION='$(VERSION)' BIN=dist/stage/skillconform-$(RELEASE)-$$system || exit; \
	done
	GOOS=windows GOARCH=amd64 $(BUILD) -o dist/stage/skillsearch-$(RELEASE)-windows-amd64/ ./cmd/skillsearch
	$(SKILLDIST) pack dist/stage dist
	rm -rf dist/stage

clean:
	rm -rf bin dist reports/latest reports/demo
