FUZZ ?= .
FUZZTIME ?= 30s
FUZZFLAGS ?=

.PHONY: fuzz

# Runs each Fuzz target whose FOLDER/NAME matches FUZZ for FUZZTIME, and fails if
# any did. Go keeps a failing input under testdata/fuzz; committed, it is a test.
fuzz:
	@targets=$$(grep -roE --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' . | sed 's|/[^/]*:func |/|' | grep -E '$(FUZZ)' | sort); \
	[ -n "$$targets" ] || { echo "no Fuzz target matches $(FUZZ)" >&2; exit 1; }; \
	failed=; \
	for target in $$targets; do \
		echo "== $$target"; \
		$(GO) test "$${target%/*}" -run '^$$' -fuzz "^$${target##*/}\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $(FUZZFLAGS) || failed="$$failed $$target"; \
	done; \
	[ -z "$$failed" ] || { echo "failed:$$failed" >&2; exit 1; }
