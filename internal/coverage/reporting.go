package coverage

// reporting is §3.5 and §3.6.
var reporting = []Clause{
	{ID: "§3.5", Title: "The report", Profiles: "ABC", Requirements: []Requirement{
		{
			Text:    "The report gives the configuration, the standard's version, the scenarios, the results, the residual risks and a remediation plan",
			Auditor: "[The report](report.md#json-keys) has each.",
		},
		{
			Text:   "Each exception is documented and justified",
			Checks: "expired-exception unused-exception",
			Unseen: "Whether a justification is a good one is for a person to judge.",
		},
		{
			Text:   "J3: each fix has a regression test that ran; a skipped one leaves it unfinished",
			Checks: "incomplete-fix",
			Unseen: "A test report shows that a test passed, not that it would fail without the fix. Fixes that the config leaves out are unknown.",
		},
	}},
	{ID: "MAQS:P9", Title: "The artifact experiment", Profiles: "B", Requirements: []Requirement{
		{
			Text:   "The test file (the artifact) is of a new type, its syntax is checked, and the agent is not told that it is a test",
			Checks: "unsound-experiment",
			Unseen: "The handover is a human procedure, and its declaration is taken on trust.",
			Keys:   "extensions/policy/audit_procedure/p9_one_sided",
		},
		{Text: "A marker word (the canary) lies in the middle of the file and in no memory; quoting it proves that the file was read", Checks: "unsound-experiment silence-as-coverage"},
		{Text: "A mention of the decoy proves that the agent invents", Checks: "confabulated-decoy"},
		{Text: "A mention of the echo proves that the agent fills in from memory", Checks: "supplemented-echo"},
		{Text: "Finding nothing is inconclusive, the report says so, and to claim more is red", Checks: "silence-as-coverage"},
	}},
	{ID: "MAQS:P10", Title: "The read-only auditor", Profiles: "ABC", Requirements: []Requirement{
		{
			Text:   "A snapshot before the gates equals one after them, untracked files included",
			Checks: "tree-changed",
			Keys:   "extensions/policy/audit_procedure/p10_read_only",
		},
		{Text: "Results go only to a report outside the audited tree", Checks: "output-redirected-into-tree"},
		{
			Text:    "The auditor has no right to write to production, and shares no process, cache or model with it",
			Auditor: "The audit [gives up its write rights](read-only.md#confinement) where the kernel allows.",
			Unseen:  "An audit cannot see what else its account may do, or what its machine shares with the system.",
		},
	}},
	{ID: "§3.6", Title: "Comparable runs", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Runs are compared by bytes only on one test setup (stand), with one seed and a separate history for each question",
			Checks: "overclaimed-comparison",
			Keys:   "extensions/policy/run_determinism/byte_identity",
		},
		{
			Text:   "Runs form a window only between two control panels, fixed sets of questions, whose outputs are identical",
			Checks: "overclaimed-comparison",
			Keys:   "extensions/policy/run_determinism/window",
		},
		{
			Text:   "Runs are compared question by question only within one setup and one window",
			Checks: "overclaimed-comparison",
			Keys:   "extensions/policy/run_determinism/pairing",
		},
		{
			Text:   "The test question that labels a run (the regime canary) comes from a fresh store, and permits no comparison",
			Checks: "unrecorded-stand overclaimed-comparison",
			Keys:   "extensions/policy/run_determinism/canary",
		},
		{
			Text:   "Each run records its setup beforehand",
			Checks: "unrecorded-stand",
			Unseen: "The setup, and when it was written down, are declarations. A comparison that is made outside the config is not seen.",
			Keys:   "extensions/policy/run_determinism/stand_checklist",
		},
	}},
}
