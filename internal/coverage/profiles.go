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
}
