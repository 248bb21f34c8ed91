package main

// Files of the Engram store that inEngram brings in.
const (
	engramRule    = "engram/rules/keep-the-git-subject-line-under-60-characters.md"
	engramTrace   = "engram/traces/tr_43224a95842348d1a6441fee16234ab7.jsonl"
	engramWrapper = "engram/inbox/2026-12-19T16-23-55-398Z-type-rule-text-keep-the-git-subject-line-under-60-characters.md"
	legacyTrace   = `{"trace_id":"tr_legacy_1","authority":"evidence","session_id":"legacy:workspace:1"}`
)

// inEngram makes a sound Engram store the export, and then changes it.
func inEngram(steps ...step) step {
	return both(bring("engram/global", "engram"), with("--export", "engram"), both(steps...))
}

var engramMutations = []mutation{
	fails("engram-memory-contract", inEngram(swap(engramRule, "revision: 2", "revision: 0"))),
	fails("engram-scope-mismatch", inEngram(swap(engramRule, "scope: global", "scope: workspace"))),
	fails("engram-date-order", inEngram(swap(engramRule, "updated: 2026-12-19", "valid_until: 2026-12-18"))),
	flags("engram-expired-served", inEngram(swap(engramRule, "updated: 2026-12-19", "valid_until: 2026-12-20"))),
	fails("engram-index-mismatch", inEngram(remove(engramRule))),
	fails("engram-trace-file", inEngram(add(engramTrace, legacyTrace))),
	fails("engram-trace-contract", inEngram(swap(engramTrace, `"human"`, `"root"`))),
	fails("engram-trace-hash", inEngram(swap(engramTrace, "under 60", "under 99"))),
	fails("engram-session-mismatch", inEngram(swap(engramRule, "habits-1219", "other"))),
	fails("engram-source-mismatch", inEngram(swap(engramRule, "sha256:380a", "sha256:480a"))),
	fails("engram-wrapper-mismatch", inEngram(swap(engramWrapper, "trust_level: human", "trust_level: tool"))),
	flags("engram-note-edited", inEngram(swap(engramWrapper, "line under 60 characters.", "line short."))),
	fails("engram-missing-evidence", inEngram(remove(engramTrace))),
	fails("engram-expired-evidence", inEngram(swap(engramTrace, `"ingestedAt":"2026-12-19`, `"ingestedAt":"2026-11-01`))),
	flags("engram-trace-overdue", inEngram(swap(engramTrace, `"30d"`, `"1d"`))),
	flags("engram-supersession", inEngram(swap(engramRule, "supersedes:", "depends_on:"))),
	fails("engram-hash-mismatch", inEngram(swap(engramRule, "confidence: high", "confidence: low"))),
	flags("engram-removed-memory", inEngram(remove(engramRule))),
	fails("engram-secret", inEngram(swap(engramTrace, "Keep the", token))),
	fails("engram-legacy-collision", inEngram(
		put("engram/traces/tr_legacy_1.jsonl", legacyTrace),
		put("project/.agents/.engram/traces/tr_legacy_1.jsonl", legacyTrace), with("--export", "project"),
	)),
}
