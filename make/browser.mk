.PHONY: test-browser screenshot

# Both targets need chromium on PATH.
test-browser:
	$(GO) test -tags browser -count=1 -run '^TestBrowser' ./report

screenshot: build
	set -e; scratch=$$(mktemp -d); trap 'rm -r "$$scratch"' EXIT; \
	(cd fixtures && ../bin/wayaudit audit --export notes/memory --store mem0-store \
		--now 2026-12-25T12:00:00Z --format html >"$$scratch/report.html") || [ $$? = 1 ]; \
	chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
		--disable-component-update --disable-sync --user-data-dir="$$scratch/profile" \
		--host-resolver-rules='MAP * ~NOTFOUND' $$([ "$$(id -u)" != 0 ] || echo --no-sandbox) \
		--hide-scrollbars --window-size=1120,910 --screenshot=docs/report.png "file://$$scratch/report.html"
