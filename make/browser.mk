.PHONY: test-browser

# Opens the HTML report in chromium, which must be on PATH.
test-browser:
	$(GO) test -tags browser -count=1 -run '^TestBrowser' ./report
