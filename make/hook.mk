# Installs the hook of the last commit with the real pre-commit, which builds wayaudit anew.
.PHONY: test-hook
test-hook:
	$(GO) test -tags hook -count=1 -timeout 20m ./cmd/wayaudit -run '^TestPreCommit$$'
