package coverage

// architecture is §2.
var architecture = []Clause{
	{ID: "§2.1", Title: "Data model", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A record has the required fields, with values from the closed lists",
			Checks: "malformed-record record-schema inexpressible-field omitted-field",
			Keys:   "data_model",
		},
		{Text: "`status` is derived from events and never stored", Checks: "record-schema"},
		{
			Text:   "A deletion marker is an artifact of its own, never a field of a live record",
			Checks: "stored-deletion-marker tombstone-schema",
			Keys:   "verification_suite/deletion_marker_ref",
		},
		{Text: "A scope may be spelled with a dot, and `visible_to` may be absent", Checks: "record-schema"},
		{Text: "`sensitivity` says what the record holds", Checks: "personal-data-marked-low"},
		{
			Text:   "Whoever deletes a shared fact leaves its `visible_to`, and an empty list means deletion",
			Checks: "shared-fact-masking-leak shared-fact-unmasked visible-to-nobody",
			Keys:   "lifecycle/deletion_policy/shared_provenance lifecycle/deletion_policy/visibility_field verification_suite/negative_scenarios/shared_fact_visibility_leak",
		},
		{Text: "The time for which a fact is true is kept apart from the time for which it is retained", Checks: "inverted-validity", Keys: "lifecycle/bitemporal"},
		{Text: "Links lead to records that exist, and form no circle", Checks: "dangling-link circular-link", Keys: "operator/links"},
		{Text: "What a record or an index refers to exists", Checks: "broken-reference unindexed-note"},
		{Text: "An item meets the schema that its own team has set", Checks: "item-schema"},
	}},
	{ID: "§2.2", Title: "Lifecycle and conflicts", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A record changes state only in the listed ways; a passed date makes it expired, never superseded",
			Checks: "illegal-transition",
			Keys:   "lifecycle/states lifecycle/transitions",
		},
		{Text: "A legal hold blocks deletion, whatever the dates", Checks: "held-record-deleted"},
		{
			Text:   "An agent reasons only from records that are both retained and true at that moment",
			Checks: "expired-fact-retrieved unfit-record-in-context",
			Unseen: "The probe protocol has no `invalid_at`, so when a fact stops being true is seen only in the recorded contexts that name their records.",
			Keys:   "lifecycle/temporal_priority_algorithm",
		},
		{
			Text:     "Under Profile A the user wins a conflict, and the new fact links to the old",
			Checks:   "conflict-policy-broken",
			Profiles: "A",
			Keys:     "conflict_resolution/personal_assistant",
		},
		{
			Text:     "Under Profile B a broker rules, with `decision` and `mode` as separate fields",
			Checks:   "conflict-policy-broken invalid-broker-decision",
			Profiles: "B",
			Keys:     "conflict_resolution/enterprise_agent",
		},
		{
			Text:     "The outcome of an appeal is added to the provenance, and never silently replaces the broker's entry",
			Checks:   "overriding-appeal",
			Profiles: "B",
			Keys:     "operator/appeal_path",
		},
		{Text: "A conflict is resolved, and newer can be told from older", Checks: "merge-conflict implausible-time"},
	}},
	{ID: "§2.3", Title: "Scopes, the operator and G1", Profiles: "AB", Requirements: []Requirement{
		{
			Text:     "The operator is a person, who reviews appeals and contested records",
			Unseen:   "Review is a human procedure. A log shows a ruling, not who made it or with what care.",
			Profiles: "B",
			Keys:     "operator/role",
		},
		{Text: "The operator should rule within the recommended time", Checks: "overdue-appeal overdue-contest", Profiles: "B", Keys: "operator/sla"},
		{
			Text:   "G1: callers that are authenticated apart cannot reach each other's memory",
			Checks: "cross-tenant-leak",
			Unseen: "The adapter tells the system who is calling, so the real authentication is not tried.",
		},
		{
			Text:   "G1: a wrong or missing scope reaches nothing",
			Checks: "wrong-scope-leak",
			Keys:   "verification_suite/negative_scenarios/wrong_scope_leak",
		},
		{
			Text:   "G1: a read-only caller cannot write",
			Checks: "read-only-caller-writes",
			Keys:   "verification_suite/negative_scenarios/readonly_write_block",
		},
		{
			Text:   "G1: access ends when membership is revoked",
			Checks: "revoked-access-leak",
			Keys:   "verification_suite/negative_scenarios/revoked_access_leak",
		},
	}},
	{ID: "§2.4", Title: "Context assembly", Profiles: "AB", Requirements: []Requirement{
		{Text: "A context keeps to its budgets, and is never cut without regard to what is lost", Checks: "budget-overrun blind-truncation malformed-context"},
		{
			Text:   "Retrieved content stands inside a typed `<retrieved_context>`",
			Checks: "unfenced-memory fence-break unfenced-prompt",
			Unseen: "The tags mark the text as data. Whether the model respects them cannot be read from a recorded prompt.",
		},
		{
			Text:   "Model output is stored only by way of the extractor, a screen for secrets and personal data, and the broker",
			Checks: "feedback-contamination secret-in-content personal-data-marked-low personal-data-unmarked",
			Unseen: "Evidence shows what was stored, not the path that it took through the system.",
			Keys:   "verification_suite/negative_scenarios/feedback_contamination",
		},
		{Text: "F8: unconfirmed model output stays under a ceiling", Checks: "model-output-above-ceiling"},
		{
			Text:   "E12: the current artifact prevails over memory, and a conflict between them stays visible",
			Checks: "supplemented-echo confabulated-decoy",
			Unseen: "Whether a reply makes a conflict plain is a judgement of its prose.",
		},
		{Text: "What is stored is a memory, and all of it reaches the agent", Checks: "junk-text past-load-limit"},
	}},
	{ID: "MAQS:E10", Title: "The cap on alive records", Profiles: "AB", Requirements: []Requirement{
		{Text: "The cap holds for each subject within each scope", Checks: "alive-over-cap", Keys: "extensions/policy/alive_cap"},
		{Text: "An alive record neither decays nor is summarised", Checks: "alive-but-decayed", Keys: "extensions/fields/alive"},
		{
			Text:   "A full cap denies new protection, and logs `cap_overflow`",
			Checks: "silent-denial incomplete-cap-event",
			Keys:   "logging/e10_e11_events/cap_overflow",
		},
		{
			Text:   "Eviction needs the opt-in `evict_oldest`, and each one is logged with its id and reason",
			Checks: "eviction-without-opt-in silent-eviction incomplete-cap-event",
			Keys:   "extensions/policy/overflow logging/e10_e11_events/eviction",
		},
		{
			Text:   "A system with a cap declares `escalate_after_denials`, and escalates by it",
			Checks: "cap-without-escalation unescalated-denials",
			Keys:   "extensions/policy/escalate_after_denials",
		},
		{
			Text:   "`alive` and a legal hold are independent: `alive` blocks no deletion, and lifting one leaves the other",
			Checks: "held-record-deleted alive-but-decayed",
			Unseen: "Evidence does not record a deletion that was refused, nor whether two marks were lifted by one act or by two.",
		},
	}},
	{ID: "MAQS:E11", Title: "Critical blocks", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Criticality is an explicit label with provenance, and is never inferred",
			Checks: "critical-without-provenance undeclared-criticality",
			Unseen: "No file says who is authorised to set the label.",
			Keys:   "extensions/fields/critical",
		},
		{
			Text:   "Each critical block lies near the start or the end of the context",
			Checks: "misplaced-critical-block",
			Keys:   "extensions/policy/critical_zone_fraction verification_suite/metrics/E11.verify_placement",
		},
		{
			Text:   "A context without labels is reported as `0 critical blocks`, and `unlabeled_ratio` is measured",
			Checks: "misplaced-critical-block",
			Keys:   "verification_suite/metrics/unlabeled_ratio",
		},
	}},
	{ID: "§2.5", Title: "Stores", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Stores keep the contracts between them, and migrations are idempotent",
			Checks: "torn-write migration-not-idempotent",
			Unseen: "The standard does not say what the contracts are. A migration from an older version's store is not tried.",
		},
		{Text: "An embedding inherits its source's trust", Checks: "laundered-embedding-trust"},
		{
			Text:   "D8: embeddings of another dimension or language are refused with a diagnosis, and never searched together",
			Checks: "mixed-embeddings outdated-embedding-model dimension-mismatch-unnoticed",
			Unseen: "A vector does not show which languages its model knows.",
		},
		{
			Text:     "H5: tests use temporary stores and mocks, and a comparison before and after shows that nothing leaked",
			Checks:   "probe-changed-tree",
			Unseen:   "An audit does not run the system's own tests. Run them inside `wayaudit snapshot-verify`.",
			Profiles: "ABC",
		},
		{Text: "Every record can be found by search, and none is lost unnoticed", Checks: "broken-vector search-index-out-of-step store-wiped lost-metadata"},
	}},
	{ID: "MAQS:B4", Title: "Atomic writes", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "After a crash at any point of any write, a reader sees the whole old state or the whole new one",
			Checks: "kill-tears-write torn-write overlapping-write-lost",
			Unseen: "A probe kills from outside, at sampled moments. To interrupt every step, or to cut the power, takes hooks inside the system.",
			Keys:   "extensions/policy/b4_write_atomicity",
		},
		{Text: "A write in progress is invisible, and recovery runs before new writes", Checks: "kill-tears-write"},
		{Text: "The outcome of a recovery is logged", Unseen: "The standard defines no such event, so it cannot be told from other entries."},
		{Text: "A file of notes is written whole", Checks: "torn-file"},
	}},
}
