BENCH ?= .
RUNS ?= 3

.PHONY: bench
bench: build
	$(GO) test ./bench -run '^$$' -bench '$(BENCH)' -benchtime $(RUNS)x -timeout 60m
