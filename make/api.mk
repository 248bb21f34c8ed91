.PHONY: api

# apidiff exits with 0 whatever it finds, so its output decides.
api:
	@changes=$$(apidiff -m -incompatible api/v1.export github.com/wayaudit/wayaudit 2>&1) || { echo "$$changes" >&2; exit 1; }; \
	changes=$$(echo "$$changes" | grep -v "^Ignoring internal package"); \
	if [ -n "$$changes" ]; then echo "$$changes"; echo "the Go API is no longer compatible with api/v1.export" >&2; exit 1; fi; \
	echo "the Go API is compatible with api/v1.export"
