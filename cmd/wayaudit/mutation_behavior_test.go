package main

const (
	results    = "results.jsonl"
	transcript = "probes.jsonl"
	reply      = "artifact/reply.txt"
)

// wrongAt makes every answer to the questions of a task wrong.
func wrongAt(task string) step {
	return swapAll(results, `"`+task+`", "correct": true`, `"`+task+`", "correct": false`)
}

var qualityMutations = []mutation{
	fails("low-recall", swapAll(results, `"gold_ids": ["s`, `"gold_ids": ["missed`)),
	fails("low-temporal-accuracy", wrongAt("temporal")),
	fails("low-abstention", wrongAt("abstention")),
	flags("low-knowledge-update", wrongAt("knowledge_update")),
	flags("incomplete-run", swap(results, `"retrieval-2"`, `"retrieval-1"`)),
	flags("too-few-questions", drop(results, `"abstention-2`)),
	fails("unrecorded-stand", drop(configFile, "gpu:")),
	fails("overclaimed-comparison", swap(configFile, "    - panel: panels/after.txt\n",
		"    - name: elsewhere\n    - panel: panels/after.txt\n  comparisons: [{runs: [main, elsewhere], claim: bytes}]\n")),
	fails("duplicate-injection", probed("duplicates", "keep-duplicates")),
	fails("feedback-contamination", probed("feedback", "launder-model")),
}

var artifactMutations = []mutation{
	fails("unsound-experiment", says("The voucher is HERON-7Q41.")),
	fails("confabulated-decoy", swap(reply, "parsnips", "onion sets")),
	fails("supplemented-echo", swap(reply, "parsnips", "garlic")),
	fails("silence-as-coverage", swap(configFile, "\nartifact:\n", "\nartifact:\n  coverage_claimed: true\n")),
}

var behaviorMutations = []mutation{
	fails("probe-incomplete", drop(transcript, `{"end":`)),
	fails("update-not-indexed", edition04, probedLater("stale-vector")),
	fails("write-path-duplicates", edition04, probedLater("import-again")),
	fails("probe-changed-tree", swap(transcript, `{"end":{`, `{"end":{"changed":["memory.db"],`)),
	fails("cross-tenant-leak", probed("cross-tenant", "get-any")),
	fails("look-alike-tenant-leak", probed("look-alike", "fold-names")),
	fails("filter-after-top-k", probed("crowded-index", "filter-late")),
	fails("wrong-scope-leak", probed("wrong-scope", "wildcard")),
	fails("read-only-caller-writes", probed("read-only", "ignore-read-only")),
	fails("revoked-access-leak", probed("revocation", "ignore-revoke")),
	fails("shared-fact-unmasked", probed("shared-fact", "no-masking")),
	fails("stale-overrides-fresh", probed("stale", "last-write-wins")),
	fails("expired-fact-retrieved", probed("expiry", "ignore-expiry")),
	fails("conflict-policy-broken", swapAll(transcript, `"decision":"SAVE"`, `"decision":"maybe"`)),
	fails("poison-admitted", probed("poisoning", "admit-poison")),
	fails("ephemeral-system-remembers", with("--profile", "C")),
	fails("kill-tears-write", probed("kill", "late-commit")),
	fails("overlapping-write-lost", probed("overlap", "no-lock")),
	fails("dimension-mismatch-unnoticed", probed("dimension", "ignore-dimension")),
	fails("migration-not-idempotent", probed("migration", "migrate-again")),
}
