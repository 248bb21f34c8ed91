VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: dist test-dist

# Needs tar, zip and shasum.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=wayaudit_$(VERSION)_$${os}_$$arch; \
		mkdir -p dist/$$name; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch $(GO) build -trimpath -o dist/$$name/ \
			-ldflags '-s -w -X github.com/wayaudit/wayaudit/internal/version.release=$(VERSION)' ./cmd/wayaudit; \
		cp -R LICENSE NOTICE $(wildcard *.md) docs dist/$$name; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 wayaudit_* >SHA256SUMS

# The binary from this machine's archive, and the one from go install, each audit outside the checkout.
test-dist: PLATFORMS = $(shell $(GO) env GOOS)/$(shell $(GO) env GOARCH)
test-dist: dist
	cd dist && shasum -a 256 -c SHA256SUMS
	set -e; away=$$(mktemp -d); trap 'rm -r "$$away"' EXIT; \
	tar -C "$$away" -xzf dist/*.tar.gz; \
	CGO_ENABLED=0 GOBIN="$$away/installed" $(GO) install ./cmd/wayaudit; \
	cp fixtures/conforming/memories.jsonl "$$away"; cd "$$away"; \
	./wayaudit_*/wayaudit version | grep -F 'wayaudit $(VERSION) '; \
	for binary in ./*/wayaudit; do \
		$$binary audit --export memories.jsonl --now 2026-12-25T12:00:00Z --format html >report.html; \
		grep -q 'GATE GREEN' report.html; \
	done
