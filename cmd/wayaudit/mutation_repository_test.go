package main

const (
	catalogue = "schemas/i_handlers.json"
	baseline  = "baselines/baseline.json"
)

var guardsMutations = []mutation{
	fails("incomplete-fix", swap("junit.xml", `time="0.012"/>`, `><skipped/></testcase>`)),
	fails("incomplete-critical-fix", edition04, swap(configFile, "    summary:", "    protects: P5\n    summary:"), swap("junit.xml", `time="0.012"/>`, `><skipped/></testcase>`)),
	fails("control-never-fired", edition04, swap(configFile, "test: test_history_is_purged}", "test: test_export_check_fires}")),
}

var handlersMutations = []mutation{
	flags("orphan-class", drop(catalogue, `"reaction"`)),
	flags("path-into-void", swap(catalogue, `"operator"`, `""`)),
	flags("dead-handler", swap(catalogue, `"classes"`, `"standalone_handlers": [{"id": "retry", "handles": "TimeoutError"}], "classes"`)),
	flags("unattributed-class", drop(catalogue, `"source"`)),
	flags("duplicate-class", swap(catalogue, `"classes": [`, `"classes": [{"class": "json.JSONDecodeError"},`)),
	flags("handler-not-in-source", swap(catalogue, "reject_line", "retry_later")),
}

var sourceMutations = []mutation{
	flags("swallowed-delete", put("app/forget.py", "def forget(store, key):\n  try: store.delete(key)\n  except Exception: pass")),
	flags("unused-owner", put("app/search.py", "def search(index, text, user_id):\n  return index.nearest(text)")),
	flags("unfenced-prompt", put("app/chat.py", "def prompt(memories):\n  return {'role': 'system', 'content': f'You know: {memories}'}")),
	flags("logged-content", put("app/add.py", "def add(memory):\n  log.info('adding %s', memory.content)")),
}

var uncalledScript = put("tools/check_backup.py", `print("sound")`)

var hygieneMutations = []mutation{
	fails("dead-script", uncalledScript),
	flags("unresolved-call", uncalledScript, add("Makefile", "\tpython3 \"tools/check_$$KIND.py\"")),
	flags("stale-script-entry", add(configFile, "scripts: {standalone: {tools/check_gone.py: README.md}}")),
	flags("unrun-test", put("tests/test_forget.py", "def test_forget(): pass"), put(".gitlab-ci.yml", "build: {script: make}")),
	fails("baseline-missing", remove(baseline)),
	fails("baseline-corrupt", swap(baseline, `"counters": {`, `"counters": [`)),
	fails("baseline-counter-dropped", swap(baseline, "repository.check_scripts", "prompts")),
	flags("baseline-drift", swap(baseline, `"export.records": 7`, `"export.records": 70`)),
	flags("baseline-unexplained-change", committed, swap(baseline, `"tolerance": 0.1`, `"tolerance": 0.5`)),
	flags("baseline-incomplete", drop(baseline, "recorded_date")),
}

var readOnlyMutations = []mutation{
	fails("tree-changed", meanwhile("store/live.log")),
	flags("output-redirected-into-tree", redirected("report.json")),
}

// excepting adds an exception that lasts until a day.
func excepting(until string) step {
	return add(configFile, "exceptions: [{check: record-schema, reason: being mended, owner: storage team, expires: "+until+"}]")
}

var exceptionsMutations = []mutation{
	flags("expired-exception", excepting("2026-12-01")),
	flags("unused-exception", excepting("2027-12-01")),
}
