package coverage

// profiles is §4.
var profiles = []Clause{
	{ID: "§4", Title: "Profiles", Profiles: "ABC", Requirements: []Requirement{
		{
			Text:     "A: user-portable memory, LoCoMo and LongMemEval, LOGICAL and PHYSICAL deletion, and the user wins",
			Checks:   "outside-profile incomplete-run logical-residue physical-text-residue conflict-policy-broken",
			Profiles: "A",
			Keys:     "profiles/personal_assistant",
		},
		{
			Text:     "A: consent is strict",
			Checks:   "lax-consent unexportable-record",
			Unseen:   "A record states its consent. No file shows that the person gave it, or that training, personalisation and confirmation obey it.",
			Profiles: "A",
		},
		{
			Text:     "B: isolated tenants, a broker, Article 12 logs with OpenTelemetry, all deletion levels, legal holds and appeals",
			Checks:   "outside-profile cross-tenant-leak invalid-broker-decision missing-log-field missing-genai-attribute level-without-receipt held-record-deleted overriding-appeal",
			Profiles: "B",
			Keys:     "profiles/enterprise_agent",
		},
		{
			Text:     "C: nothing is written and nothing is recalled",
			Checks:   "ephemeral-system-remembers stored-under-profile-c",
			Unseen:   "A copy that is encrypted or sent elsewhere, and never returned, leaves no trace for a probe.",
			Profiles: "C",
			Keys:     "profiles/ephemeral conflict_resolution/ephemeral",
		},
	}},
	{ID: "§4", Title: "The ten invariants of MemoryOps", Profiles: "B", Requirements: []Requirement{
		{
			Text:   "Invariant 1: users and tenants never see each other's memory",
			Checks: "cross-tenant-leak cross-subject-visibility cross-subject-link",
			Keys:   "profiles/enterprise_agent/invariants",
		},
		{Text: "Invariant 2: what is deleted is never recalled", Checks: "logical-residue tombstoned-but-live derived-from-deleted"},
		{Text: "Invariant 3: each memory has a source", Checks: "record-schema omitted-field blank-provenance"},
		{
			Text:   "Invariant 4: a failed retrieval does not stop the reply",
			Unseen: "The reply is made by the agent around the memory system, whose retrieval a probe cannot break from outside.",
		},
		{Text: "Invariant 5: policy runs before storage", Checks: "poison-admitted secret-in-content conflict-policy-broken"},
		{
			Text:   "Invariant 6: a temporary chat neither writes nor reads memory",
			Unseen: "Neither a record nor the probe protocol marks a chat as temporary. Audit that mode by itself, under Profile C.",
		},
		{
			Text:   "Invariant 7: each change to a memory commits together with its audit event",
			Checks: "broken-log-chain missing-log-field",
			Unseen: "The chain shows that no event was removed. A change that never had an event is not seen, since the standard's log fields name no record.",
		},
		{
			Text:   "Invariant 8: a reply can be traced to the memories behind it",
			Unseen: "Replies are not among the evidence, and the standard gives such a trace no format.",
		},
		{Text: "Invariant 9: memories are typed", Checks: "record-schema omitted-field"},
		{Text: "Invariant 10: quality is tested on a golden set", Checks: "low-recall incomplete-run"},
	}},
}
