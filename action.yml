name: wayaudit
description: Audit an AI agent's memory system against MAQS-Way, and fail the step on GATE RED.
branding:
  icon: check-square
  color: green

inputs:
  dir:
    description: The repository to audit. Empty audits the named evidence alone.
    default: .
  config:
    description: The config file, if it is not DIR/wayaudit.yaml.
  export:
    description: Exports of the memories, one path on each line.
  store:
    description: The store's own files, one path on each line.
  before:
    description: Exports from before a deletion, one path on each line.
  deleted:
    description: Lists of deleted items, one path on each line.
  log:
    description: Logs, one path on each line.
  results:
    description: Benchmark runs, one path on each line.
  tests:
    description: Test reports, one path on each line.
  probes:
    description: Probe transcripts, one path on each line.
  gate:
    description: Run and require only these gates, one on each line.
  profile:
    description: Require all the evidence of profile A, B or C.
  since:
    description: An earlier JSON report. Only findings that it lacks fail.
  since-by:
    description: Set to count if the store gets new ids on every run.
  standard:
    description: The edition of the standard, 0.3 or 0.4.
  strict:
    description: Whether flags turn the verdict red too.
    default: "false"
  redact:
    description: Whether ids and paths are replaced with hashes.
    default: "false"
  args:
    description: Further arguments of `wayaudit audit`, one on each line.

outputs:
  verdict:
    description: GATE GREEN or GATE RED. Empty if the audit could not run.
    value: ${{ steps.audit.outputs.verdict }}
  reports:
    description: The folder with report.json, report.html, report.md, report.sarif and report.xml.
    value: ${{ steps.audit.outputs.reports }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build wayaudit
      shell: bash
      # A go.work of the caller's, above this checkout, does not list this module.
      run: GOWORK=off CGO_ENABLED=0 GOBIN="$RUNNER_TEMP/wayaudit-bin" go -C "$GITHUB_ACTION_PATH" install ./cmd/wayaudit
    - name: Audit
      id: audit
      shell: bash
      # Inputs go through the environment, so that none is ever read as shell code.
      env:
        INPUT_DIR: ${{ inputs.dir }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_EXPORT: ${{ inputs.export }}
        INPUT_STORE: ${{ inputs.store }}
        INPUT_BEFORE: ${{ inputs.before }}
        INPUT_DELETED: ${{ inputs.deleted }}
        INPUT_LOG: ${{ inputs.log }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_TESTS: ${{ inputs.tests }}
        INPUT_PROBES: ${{ inputs.probes }}
        INPUT_GATE: ${{ inputs.gate }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SINCE_BY: ${{ inputs.since-by }}
        INPUT_STANDARD: ${{ inputs.standard }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REDACT: ${{ inputs.redact }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/wayaudit.XXXXXX")
        args=(--format=github)
        # each PREFIX LINES adds an argument for each line that is not empty.
        each() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then args+=("$1$line"); fi
          done <<<"$2"
        }
        for flag in config export store before deleted log results tests probes gate profile since since-by standard strict redact; do
          input="INPUT_$(tr '[:lower:]-' '[:upper:]_' <<<"$flag")"
          each "--$flag=" "${!input}"
        done
        for output in json=json html=html markdown=md sarif=sarif junit=xml; do
          args+=("--output=${output%=*}=$reports/report.${output#*=}")
        done
        each "" "$INPUT_ARGS"
        args+=(--)
        each "" "$INPUT_DIR"

        status=0
        "$RUNNER_TEMP/wayaudit-bin/wayaudit" audit "${args[@]}" || status=$?
        case $status in
          0) verdict="GATE GREEN" ;;
          1) verdict="GATE RED" ;;
          *) exit "$status" ;;
        esac
        printf 'verdict=%s\nreports=%s\n' "$verdict" "$reports" >>"$GITHUB_OUTPUT"
        # GitHub drops a summary larger than 1 MiB.
        head -c 1000000 "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
        exit "$status"
