GO ?= go

.PHONY: build test test-race lint

build:
	CGO_ENABLED=0 $(GO) build -o bin/wayaudit ./cmd/wayaudit

test:
	$(GO) test -timeout 30m ./...

test-race:
	GORACE=atexit_sleep_ms=0 CGO_ENABLED=1 $(GO) test -race -timeout 60m ./...

lint:
	$(GO) vet ./...
	golangci-lint run

# Benchmarks, live tests and releases each have a file of their own.
include $(wildcard make/*.mk)
