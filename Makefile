# Every target needs only Go and make.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

.PHONY: acceptance test build selftest bench clean

# Tests the six simulated hosts. Further flags go in RUN, as in RUN='--catalog container'.
acceptance: build
	bin/skillconform run $(RUN)

# The race detector needs a C compiler, so it is used where there is one.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
test:
	go test $(RACE) -timeout 30m ./...

build:
	$(BUILD) -o bin/ ./cmd/skillconform ./cmd/skillsearch ./cmd/catalogstub
ifneq ($(shell go env GOOS),linux)
	GOOS=linux $(BUILD) -o bin/catalogstub-linux ./cmd/catalogstub
endif

selftest: build
	bin/skillconform selftest

# Further flags go in BENCH, as in BENCH='--library DIR'.
bench: build
	$(BUILD) -o bin/ ./cmd/skillbench/...
	bin/skillbench $(BENCH)

clean:
	rm -rf bin dist reports/latest reports/demo
