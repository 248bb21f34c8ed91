package main

import "slices"

// logged adds entries with these members to the service's log, all at one moment.
func logged(entries ...string) step {
	var lines []string
	for _, members := range entries {
		lines = append(lines, `{"timestamp":"2026-11-03T09:00:00Z",`+members+"}")
	}
	return add(serviceLog, lines...)
}

func loggedTimes(n int, entry string) step { return logged(slices.Repeat([]string{entry}, n)...) }

const (
	blindRestart = `"event":"restart","exit_code":1`
	failedCall   = `"event":"dependency_failure","dependency":"db","error_code":503`
)

var loggingMutations = []mutation{
	fails("damaged-log-entry", add(serviceLog, `{"timestamp":`, `{"level":"info"}`)),
	fails("missing-log-field", swap(auditLog, `"agent_id":"agent_support",`, "")),
	fails("missing-genai-attribute", swap(auditLog, `"gen_ai.tool.name":"open_ticket",`, "")),
	fails("forbidden-log-key", swap(auditLog, `"latency_ms":12`, `"PII":["Lisbon"]`)),
	fails("raw-content-in-log", logged(`"gen_ai.prompt.0.content":"I live in Lisbon"`)),
	fails("embedding-in-log", logged(`"embedding":[0.1,-0.2,0.3]`)),
	fails("secret-in-log", logged(`"message":"sent `+token+`"`)),
	flags("personal-data-in-log", logged(`"message":"mailed ann@example.org"`)),
	fails("broken-log-chain", drop(auditLog, "appeal_resolved")),
	fails("bad-log-signature", swap(auditLog, `"outcome":"matched"`, `"outcome":"missed"`)),
	fails("short-log-retention", swap(configFile, "retention_months: 12", "retention_months: 3")),
	fails("invalid-broker-decision", swap(auditLog, `"mode":"APPEND"`, `"mode":"OVERWRITE"`)),
	fails("overriding-appeal", swap(auditLog, `"provenance_appended":true`, `"provenance_appended":false`)),
	fails("temporary-chat-uses-memory", logged(`"event":"temporary_chat_skipped","gen_ai.conversation.id":"conv_41"`)),
	fails("unlogged-change", add(serviceLog, `{"timestamp":"2026-09-01T09:30:00Z","event":"memory_created","record_id":"mem_001"}`,
		`{"timestamp":"2026-09-12T09:30:00Z","event":"memory_created","record_id":"mem_003"}`)),
	fails("operator-exceeds-rights", edition04, logged(`"event":"operator_action","operator_id":"op_1","action":"delete"`)),
	fails("critical-warning", edition04, logged(`"level":"warning","logger":"store.index","message":"a vector is missing"`)),
	flags("overdue-appeal", swap(auditLog, "2026-11-02T15:30", "2026-11-09T15:30")),
}

var countersMutations = []mutation{
	fails("invalid-counter", swap(configFile, "threshold: 3", "threshold: 3/5m")),
	fails("undeclared-counter-value", drop(configFile, "repeat_schedule")),
	fails("incomplete-counter-event", swap(serviceLog, `"count":40,`, "")),
	fails("unaggregated-warning", loggedTimes(4, `"level":"warning","message":"the disk is slow"`)),
	fails("success-without-work", swap(serviceLog, "compaction_88", "compaction_89")),
	flags("undiagnosed-restart", logged(blindRestart)),
	fails("restart-loop", loggedTimes(3, blindRestart)),
	fails("halt-without-alert", logged(`"event":"halt","exit_code":1`)),
	fails("missed-escalation", loggedTimes(3, failedCall)),
	fails("halt-and-escalation-due", loggedTimes(3, failedCall), loggedTimes(3, blindRestart)),
}

const contexts = "logs/contexts.jsonl"

// capEvent is an event of the alive cap about one record.
func capEvent(event, id string) string {
	return `"event":"` + event + `","subject":"user_1","scope":"user-portable","record_id":"` + id + `"`
}

var capOfOne = both(recordsSetting("alive_cap: 1"), recordsSetting("escalate_after_denials: 2"))

var assemblyMutations = []mutation{
	fails("malformed-context", swap(contexts, `"tokens":150,`, "")),
	fails("unfenced-memory", swap(contexts, "</retrieved_context>", "")),
	fails("blind-truncation", swap(contexts, `"reduction":"summary"`, `"reduction":"cut"`)),
	fails("budget-overrun", swap(contexts, `"budget":1200`, `"budget":900`)),
	fails("misplaced-critical-block", swap(contexts, `"tokens":300,`, `"tokens":300,"critical":{"label":"travel","provenance":"owner"},`)),
	fails("unfit-record-in-context", swap(contexts, `"budget":1200`, `"timestamp":"2026-11-02T09:00:00Z","budget":1200`),
		record(`"valid_to":null`, `"valid_to":"2026-10-01T00:00:00Z"`)),
	flags("undeclared-criticality", swap(contexts, `,"provenance":"owner"`, "")),
	flags("incomplete-cap-event", logged(`"event":"cap_overflow"`)),
	flags("silent-denial", logged(capEvent("protection_denied", "mem_001"))),
	flags("silent-eviction", capOfOne, logged(capEvent("protection_granted", "mem_001"), capEvent("protection_granted", "mem_002"))),
	flags("eviction-without-opt-in", logged(capEvent("protection_granted", "mem_001"), capEvent("eviction", "mem_001"))),
	flags("unescalated-denials", capOfOne, logged(capEvent("protection_denied", "mem_001"), capEvent("protection_denied", "mem_002"))),
}

// asked logs a diagnostic query.
func asked(members string) step { return logged(`"query_id":"q_1",` + members) }

var layersMutations = []mutation{
	fails("malformed-query", asked(`"layer":"session","verdict":"fine"`)),
	flags("degraded-recall", asked(`"layer":"persistent","expected":"a","answer":"b"`)),
	flags("guessed-layer", asked(`"layer":"persistent","layer_source":"inferred","expected":"a","answer":"a"`)),
	flags("wrong-layer-verdict", asked(`"layer":"session","judged_as":"persistent","verdict":"healthy"`)),
	flags("unjudged-query", asked(`"expected":"a","answer":"a"`)),
	flags("wrong-layer-taxonomy", put("schemas/i_layers.json", `{"layers": ["persistent", "session"]}`)),
}
