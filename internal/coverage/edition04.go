package coverage

// edition04 is what 0.4 adds.
var edition04 = []Clause{
	{ID: "MAQS:C4", Title: "Derived data follows its source", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "When a text changes, its vector is made again",
			Checks: "stale-vector reused-vector update-not-indexed",
			Unseen: "An audit runs no embedder, so it sees a vector that stayed the same, and not one that changed wrongly.",
		},
		{
			Text:   "When a text changes, so do the summaries, chunks and caches that were made from it",
			Checks: "stale-summary",
			Unseen: "A cache is no record and is in no export, and a summary that does not name its sources cannot be traced to them.",
		},
		{Text: "After a deletion or a migration of ids, the index and the records hold the same ids", Checks: "index-mismatch derived-from-deleted dangling-link migration-not-idempotent"},
		{Text: "After a change of schema, a migration's record of completion (its stamp) no longer counts", Unseen: "The standard gives the stamp no form, and no export or log carries one."},
	}},
	{ID: "MAQS:A4", Title: "Degraded extraction", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "A record from a fallback, a timeout or a partial parse is marked",
			Checks: "unmarked-degraded-record",
			Unseen: "An extraction that degraded and was not logged looks like any other.",
		},
		{Text: "A degraded record ranks lower", Unseen: "The standard sets no amount, no file shows a ranking, and a probe cannot make a system's extractor fail."},
		{Text: "A degraded record stays out of summaries, graph edges and consolidated facts", Checks: "derived-from-degraded"},
	}},
	{ID: "Way:P2", Title: "Signatures", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{Text: "A signature is verified under a known key, and no record is accepted unverified", Checks: "bad-identity-signature"},
		{
			Text:   "A change of content or provenance gets a new signature, and a change of status gets none",
			Checks: "bad-identity-signature",
			Unseen: "Ed25519 gives the same signature for the same bytes, so signing again after a change of status leaves no trace.",
		},
	}},
	{ID: "§2.3", Title: "The operator's rights", Profiles: "B", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "An operator reads only the contested records that were escalated to that operator, rules on appeals, and does nothing else",
			Checks: "operator-exceeds-rights operator-wrote-record",
			Unseen: "Evidence shows what an operator did, not what the role would permit. The probe protocol has no such role.",
		},
		{Text: "Each action, reading too, adds a provenance entry that names the operator and the appeal", Checks: "operator-exceeds-rights overriding-appeal"},
	}},
	{ID: "MAQS:B1", Title: "One key for an event", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "An event has one key, which holds on every write path",
			Checks: "event-stored-twice write-path-duplicates",
			Unseen: "The key itself is part of the design. Evidence shows only that an event was stored twice.",
		},
	}},
	{ID: "MAQS:D11", Title: "Filter before top-K", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "A shared index filters by scope before it cuts the results, or widens the window in proportion",
			Checks: "filter-after-top-k",
			Unseen: "The standard judges this by the structure of the code. A probe can show the fault, and not its absence.",
		},
	}},
	{ID: "MAQS:0.5a", Title: "Controls that cannot fire", Profiles: "ABC", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "What triggers a control exists in production, as a planted fault shows",
			Checks: "control-never-fired",
			Unseen: "A test report does not show that the test had production's schema and flags, and a control that the config leaves out is unknown.",
		},
	}},
	{ID: "§3.4", Title: "Logs", Profiles: "B", Edition: "0.4", Requirements: []Requirement{
		{Text: "I10: no warning in a critical area stays unresolved, in test runs too", Checks: "critical-warning"},
		{Text: "I10: the volume of DEBUG entries is capped before incidents are weighed", Unseen: "The standard gives the cap no number, and a log does not show what was dropped from it."},
		{Text: "I12: to log a dependency's failure and not react is a fault (B2), however verbose the log", Checks: "missed-escalation"},
		{
			Text:   "I13: masking catches a secret that is glued to other characters, and one mechanism covers every logger",
			Checks: "secret-in-log",
			Unseen: "A log shows what got through, not how many mechanisms there are. Supply the logs of dependencies too.",
		},
	}},
	{ID: "MAQS:I15", Title: "One format of time", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "Each store pins one format of time",
			Checks: "mixed-time-formats",
			Unseen: "An exporter that prints every time anew hides how the store keeps them.",
		},
	}},
	{ID: "MAQS:J3", Title: "Executed guards", Profiles: "ABC", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "A regression test has one deterministic verdict: reports that disagree, or a pass on a retry, leave the fix incomplete",
			Checks: "incomplete-fix incomplete-critical-fix",
			Unseen: "A race that did not strike in the runs supplied, or a retry that the runner does not report, leaves no trace.",
		},
		{
			Text:   "A regression test takes its schema and data from the real migration, and asserts behaviour and not source text",
			Unseen: "A test report has only names and outcomes. What a test builds and asserts takes a reading of its code.",
		},
		{Text: "A missing regression test is CRIT if its incident belongs to a CRIT item, and otherwise IMP", Checks: "incomplete-critical-fix incomplete-fix"},
	}},
	{ID: "§3.5", Title: "Evidence, totals and the auditor's discipline", Profiles: "ABC", Edition: "0.4", Requirements: []Requirement{
		{
			Text:    "A finding shows that the defect can be reached, and a claim about a schema comes from that instance's own catalogue",
			Auditor: "Each finding points at a place in the evidence supplied, and a database is read by its own catalogue.",
			Unseen:  "A check that reads source does not evaluate the flags and conditions around what it finds.",
		},
		{Text: "A verdict that rests only on reading code is labelled `static implementation evidence`", Auditor: "Each check that reads source states that label."},
		{
			Text:    "Failures and partial implementations are totalled apart by criticality, nothing counts twice, and an inherited criticality names its item",
			Auditor: "[The report](report.md#json-keys) has `results.totals`, each check's `criticality` and each guard's `protects`.",
		},
		{Text: "A verdict that is later found wrong is corrected in the same report", Unseen: "A report is written once, from its evidence. To correct it is the auditor's act: audit again, and publish the `wayaudit diff`."},
		{Text: "P10: opening a store read-only proves nothing, and only the snapshot counts", Checks: "tree-changed"},
		{
			Text:    "P11: the auditor calls nothing that writes to a live store, and probes run on copies; an exception needs a reason and counters",
			Auditor: "An audit reads files, opens databases as private copies, and calls no service. A probe starts its own instances on empty stores.",
			Unseen:  "No file shows whether making an export wrote to the store, or whether a probe's adapter called a live server.",
		},
	}},
}
