name: Memory audit
on: [push, pull_request]

permissions:
  actions: read # the SARIF upload needs it in a private repository
  contents: read
  security-events: write

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # gate hygiene reads the baseline's history
          submodules: true # wayaudit is a submodule at tools/wayaudit
      - name: Export the memories
        run: ./export-memories >"$RUNNER_TEMP/memories.jsonl"
      - uses: ./tools/wayaudit
        id: wayaudit
        with:
          export: ${{ runner.temp }}/memories.jsonl
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.wayaudit.outputs.reports }}
        with:
          sarif_file: ${{ steps.wayaudit.outputs.reports }}/report.sarif
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.wayaudit.outputs.reports }}
        with:
          name: memory-audit
          path: ${{ steps.wayaudit.outputs.reports }}
