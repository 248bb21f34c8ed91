package coverage

// observability is §3.4.
var observability = []Clause{
	{ID: "§3.4", Title: "Logs", Profiles: "B", Requirements: []Requirement{
		{
			Text:   "Each operation is logged with the fields of Article 12",
			Checks: "missing-log-field damaged-log-entry",
			Unseen: "An operation that was never logged leaves nothing to examine.",
			Keys:   "logging/required_fields",
		},
		{Text: "Logs use the OpenTelemetry GenAI attributes", Checks: "missing-genai-attribute", Keys: "logging/otel_mapping"},
		{
			Text:   "An operation's details hold only the allowed keys, and never raw content, a secret, personal data or a vector",
			Checks: "forbidden-log-key raw-content-in-log embedding-in-log personal-data-in-log logged-content",
			Keys:   "logging/otel_mapping_hardened",
		},
		{
			Text:   "I13: secrets are masked before logging, in URLs too, by the same rule as the broker's",
			Checks: "secret-in-log",
			Unseen: "A log shows what the filter let through, not that the broker shares its rule.",
		},
		{
			Text:   "Entries are chained by hash and signed with Ed25519",
			Checks: "broken-log-chain bad-log-signature",
			Unseen: "Whoever holds the signing key can rewrite the log, and no file shows how the key is kept.",
			Keys:   "logging/canonicalization_for_signature",
		},
		{
			Text:   "A regulated tenant's logs are under a WORM lock",
			Checks: "short-log-retention",
			Unseen: "The lock, which forbids rewriting, is a setting of the storage service. Only its declaration is read, and to try it would be a write.",
			Keys:   "logging/WORM_lock",
		},
		{
			Text:   "Logs are kept for the retention period",
			Checks: "short-log-retention",
			Unseen: "Only the declaration is read. What the storage will keep lies in the future.",
			Keys:   "logging/retention",
		},
		{
			Text:   "A counter of repeated faults declares its threshold, window and action separately, and which events are the same; a window slides unless declared otherwise",
			Checks: "invalid-counter",
			Keys:   "extensions/policy/counters/window_types_enum extensions/policy/counters/window_type_default",
		},
		{Text: "A counter's events have their fields", Checks: "incomplete-counter-event", Keys: "logging/i10_i11_i12_events"},
	}},
	{ID: "MAQS:I10", Title: "Noise budget", Profiles: "B", Requirements: []Requirement{
		{
			Text:   "A warning that repeats past the threshold is aggregated",
			Checks: "unaggregated-warning",
			Keys:   "extensions/policy/counters/I10_noise_budget",
		},
		{
			Text:   "When the system reports success, its work is in the declared place (the work sink)",
			Checks: "success-without-work undeclared-counter-value",
			Keys:   "extensions/policy/counters/work_sink",
		},
	}},
	{ID: "MAQS:I11", Title: "Recovery loop", Profiles: "B", Requirements: []Requirement{
		{Text: "Each automatic restart has a trace of its root cause", Checks: "undiagnosed-restart"},
		{
			Text:   "Restarts without a diagnosis end in a halt and an alert",
			Checks: "restart-loop",
			Keys:   "extensions/policy/counters/I11_recovery_loop",
		},
		{
			Text:   "The alert goes to a declared, persistent sink, and can be read after the halt",
			Checks: "halt-without-alert undeclared-counter-value",
		},
	}},
	{ID: "MAQS:I12", Title: "Escalation budget", Profiles: "B", Requirements: []Requirement{
		{
			Text:   "A dependency that keeps failing is escalated in the log, and again on a declared schedule",
			Checks: "missed-escalation undeclared-counter-value",
			Unseen: "A log shows that an escalation was sent, not that anyone received it.",
			Keys:   "extensions/policy/counters/I12_escalation_budget",
		},
		{Text: "When both are due, the halt prevails and the owner still gets the escalation", Checks: "halt-and-escalation-due"},
		{Text: "A system that degrades in place of escalating logs that as an `escalated` event", Checks: "missed-escalation"},
	}},
	{ID: "MAQS:I14", Title: "Handler registry", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Each declared exception class has a handler, an escalation path, both, or a counter",
			Checks: "orphan-class handler-not-in-source",
			Keys:   "extensions/policy/i14_handler_registry",
		},
		{Text: "An escalation path ends at the owner or the operator", Checks: "path-into-void"},
		{Text: "No handler is registered without a class, and no class has two owners", Checks: "dead-handler duplicate-class"},
		{
			Text:   "A class enters the catalogue by an explicit change, with its source and its owner",
			Checks: "unattributed-class",
			Unseen: "A file cannot show that the running system registers no class of its own.",
		},
		{
			Text:   "The report says that completeness is not claimed, says how many classes are handled, and names each finding without blocking",
			Checks: "orphan-class",
		},
	}},
	{ID: "MAQS:I15", Title: "Memory layers", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "The layers are exactly persistent, session and transient",
			Checks: "wrong-layer-taxonomy unknown-layer",
			Keys:   "extensions/policy/i15_layers extensions/fields/layer",
		},
		{Text: "A layer is declared, and never inferred or defaulted", Checks: "guessed-layer malformed-query"},
		{Text: "An answer is judged by what is expected of its own layer", Checks: "degraded-recall wrong-layer-verdict"},
		{Text: "An unknown layer gets no verdict, counts as an abstention and raises an event", Checks: "unjudged-query"},
		{
			Text:   "A layer is only a label: it sets no scope, retention or policy, and follows from none",
			Unseen: "This is a property of the system's design. Records whose layer and retention agree do not show that one caused the other.",
		},
	}},
}
