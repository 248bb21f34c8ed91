# Probes and erasures of real memory systems. They need Node.js with its headers, Python
# (for node-gyp), a C++ compiler, sqlite3 and PostgreSQL; `make test` needs none of these.

LIVE_PACKAGES := @modelcontextprotocol/server-memory@2026.8.31 mem0ai@3.3.1 better-sqlite3@12.11.1
LIVE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/wayaudit/live

# The stamp names the pins and the Node.js ABI, so that changing either reinstalls.
live_stamp = $(LIVE_CACHE)/installed-$$(echo $(LIVE_PACKAGES) $$(node -p process.versions.modules) | cksum | cut -d' ' -f1)

.PHONY: live-packages test-live

# No package's install script runs. better-sqlite3 is compiled against the local
# Node.js headers, where its own script would download a binary.
live-packages:
	@test -e "$(live_stamp)" || { set -ex; \
	mkdir -p "$(LIVE_CACHE)"; cd "$(LIVE_CACHE)"; rm -f installed-*; \
	npm install --prefix . --ignore-scripts --no-audit --no-fund --no-update-notifier --save-exact $(LIVE_PACKAGES); \
	npm explore --prefix . better-sqlite3 -- node-gyp rebuild --release --nodedir="$$(node -p 'path.resolve(process.execPath, "../..")')"; \
	touch "$(live_stamp)"; }

test-live: live-packages ## Probe the real MCP memory server and mem0, and erase a person from mem0 and PostgreSQL
	WAYAUDIT_LIVE="$(LIVE_CACHE)" go test -count=1 -timeout 20m -run TestLive ./internal/probe ./cmd/wayaudit
