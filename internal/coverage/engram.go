package coverage

// engram is Engram's evidence contract.
var engram = []Clause{
	{ID: "Engram", Title: "Evidence and provenance", Profiles: "ABC", Gate: "engram", Requirements: []Requirement{
		{
			Text:   "An approved memory has the fields of schema 3; files of schemas 1 and 2 stay readable",
			Checks: "engram-memory-contract engram-date-order engram-index-mismatch",
		},
		{Text: "A memory is approved by a person", Unseen: "Approval is a human procedure, and a memory's file looks the same without it."},
		{
			Text:   "An older file is never rewritten silently",
			Checks: "engram-hash-mismatch",
			Unseen: "`engram rehash` accepts any change, and the store keeps no earlier hash.",
		},
		{
			Text:   "A memory carries over its traces' ids and sessions",
			Checks: "engram-missing-evidence engram-session-mismatch engram-source-mismatch",
		},
		{Text: "Supersession and validity are recorded and kept to", Checks: "engram-supersession engram-expired-served"},
		{
			Text:   "A trace file holds exactly one record, and is never overwritten",
			Checks: "engram-trace-file engram-trace-hash engram-source-mismatch",
			Unseen: "Nothing is signed, so a trace that was rewritten together with its wrapper and its memories looks sound.",
		},
		{
			Text:   "A trace states its session, hash, trust level, sensitivity and retention, and has the authority `evidence`",
			Checks: "engram-trace-contract engram-trace-overdue",
		},
		{
			Text:   "A memory that is removed leaves no copy among the evidence",
			Checks: "engram-removed-memory",
			Unseen: "Only the changelog shows that a memory was there. The erasure gate searches for a known text.",
		},
		{Text: "Evidence is sanitised before it is stored", Checks: "engram-secret"},
		{
			Text:   "The command line and the web interface show the same index",
			Checks: "engram-index-mismatch",
			Unseen: "An audit reads the index, and starts no interface.",
		},
		{
			Text:   "A manual save defaults to `human`, `private` and `30d`",
			Checks: "engram-trace-contract",
			Unseen: "The defaults can be configured, and a trace does not say whether they were, so any valid value passes.",
		},
		{Text: "Expired or missing evidence blocks a new memory", Checks: "engram-expired-evidence engram-missing-evidence"},
		{
			Text:   "A wrapper is only material for review: its hash is checked, and editing its note changes nothing that is saved",
			Checks: "engram-wrapper-mismatch engram-note-edited engram-source-mismatch",
			Unseen: "A memory rewords its evidence, so its text cannot show whether it came from the trace or from an edited note.",
		},
		{Text: "A memory is saved in the scope of its trace", Checks: "engram-missing-evidence engram-scope-mismatch"},
		{
			Text:   "Legacy wrappers migrate once, under ids that are namespaced by scope",
			Checks: "engram-legacy-collision",
			Unseen: "The ids are checked. Nothing records how often a migration ran.",
		},
	}},
}
