GO ?= go

.PHONY: build test lint

build:
	CGO_ENABLED=0 $(GO) build -o bin/wayaudit ./cmd/wayaudit

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	golangci-lint run

# Benchmarks, live tests and releases each have a file of their own.
include $(wildcard make/*.mk)
