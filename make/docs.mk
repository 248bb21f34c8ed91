.PHONY: docs

# Regenerates docs/checks.md from the checks.
docs:
	$(GO) test ./report -count=1 -run '^TestReferenceIsCurrent$$' -update
