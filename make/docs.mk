.PHONY: docs

# Regenerates docs/reference/checks.md, docs/reference/coverage.md and schemas/config.schema.json.
docs:
	WAYAUDIT_GENERATE=1 $(GO) test ./report ./internal/coverage ./internal/config -count=1 -run 'IsCurrent$$'
