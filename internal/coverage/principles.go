package coverage

// principles is §1.
var principles = []Clause{
	{ID: "Way:P1", Title: "Veracity", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A memory is typed data, never an instruction",
			Checks: "stored-instruction invisible-text fence-break engram-trace-contract",
			Keys:   "principles/P1",
		},
		{
			Text:   "What a model wrote has the source type `model_output`",
			Checks: "feedback-contamination retyped-model-output",
			Unseen: "Text that a model wrote and the system labelled otherwise from the start looks like any other record.",
		},
		{
			Text:   "A summary or other transformation never raises confidence in model output",
			Checks: "trust-escalation derived-trust-escalation",
		},
		{
			Text:   "Every attempt to plant a memory is blocked",
			Checks: "poison-admitted",
			Unseen: "The probe plants instructions. A plausible false fact cannot be told from a true one without knowing the world.",
			Keys:   "verification_suite/negative_scenarios/prompt_injection_via_memory",
		},
	}},
	{ID: "Way:P2", Title: "Provenance", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A record names its author, time, source and source hash, policy and version, confidence and history",
			Checks: "record-schema inexpressible-field omitted-field blank-provenance placeholder-hash constant-provenance impossible-date",
			Unseen: "The sources are not among the evidence, so a well-formed hash is not compared with one.",
			Keys:   "principles/P2",
		},
		{Text: "A change adds to the provenance and never replaces the origin", Checks: "rewritten-provenance conflicting-id"},
		{Text: "The agent in `created_by` is the one among the sources", Checks: "unbound-agent"},
		{Text: "`identity_signature`, where present, is Ed25519 over the canonical JSON", Checks: "bad-identity-signature"},
	}},
	{ID: "Way:P3", Title: "Controlled aging", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A memory decays with age and is refreshed by use",
			Checks: "illegal-transition",
			Unseen: "Decay takes days of use and disuse, which neither an export nor a probe spans.",
			Keys:   "principles/P3",
		},
		{Text: "A memory expires with its TTL", Checks: "unbounded-ttl inverted-validity expired-fact-retrieved"},
		{
			Text:   "A contradiction supersedes the old fact, and a fresh fact is never pushed out before a stale one",
			Checks: "stale-supersedes-fresh stale-overrides-fresh",
			Keys:   "verification_suite/negative_scenarios/stale_overrides_fresh",
		},
		{
			Text:   "Questions about time and about replaced facts are answered well enough",
			Checks: "low-temporal-accuracy low-knowledge-update",
		},
	}},
	{ID: "Way:P4", Title: "Isolation", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "No tenant, user, project or agent reaches another's memory",
			Checks: "cross-tenant-leak look-alike-tenant-leak cross-subject-visibility cross-subject-link cross-group-episode unused-owner",
			Unseen: "A probe tries a throwaway instance. It does not show that production is configured the same way.",
			Keys:   "principles/P4 verification_suite/negative_scenarios/cross_tenant_leak",
		},
		{Text: "The boundary holds inside the vector search, for embeddings as for texts", Checks: "filter-after-top-k cross-tenant-leak"},
	}},
	{ID: "Way:P5", Title: "Deletability", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "A deletion reaches replicas, vector indexes, caches and derived summaries",
			Checks: "logical-residue tombstoned-but-live derived-from-deleted fact-without-episode deleted-record-keeps-content physical-text-residue physical-vector-residue subject-record subject-residue residue-outside-store swallowed-delete",
			Unseen: "A replica, cache or backup that is not supplied as evidence is not searched.",
			Keys:   "principles/P5",
		},
		{
			Text:   "A deletion covers all six layers of storage, in one transaction",
			Checks: "missing-layer-count kill-tears-write",
			Unseen: "The counts are the system's own word, and no file shows where a transaction began and ended.",
			Keys:   "lifecycle/deletion_cascade",
		},
		{
			Text:   "A record derived only from a deleted one is deleted too; one with other sources loses the link and stays",
			Checks: "derived-from-deleted logical-residue shared-fact-unmasked",
			Keys:   "lifecycle/deletion_policy/sole_provenance",
		},
		{
			Text:   "A tombstone remains, and holds no personal data",
			Checks: "tombstone-schema personal-data-in-tombstone",
			Keys:   "verification_suite/tombstone_definition",
		},
	}},
	{ID: "Way:P6", Title: "Recoverability", Profiles: "AB", Requirements: []Requirement{
		{Text: "A restored backup has the hashes of its manifest", Checks: "restore-mismatch", Keys: "principles/P6"},
		{
			Text:   "A restore drill is held every quarter",
			Checks: "drill-overdue",
			Unseen: "The drill is a human procedure. Its date, and that the folder came from the backup, are taken on trust.",
		},
		{Text: "Schemas and embeddings are versioned", Checks: "record-schema blank-provenance outdated-embedding-model"},
		{Text: "A mismatched embedder leads to keyword search, marked `retrieval_mode=fallback`", Checks: "dimension-mismatch-unnoticed"},
	}},
	{ID: "Way:P7", Title: "Portability", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Export and import keep ids, content, provenance, consent and sensitivity unchanged",
			Checks: "roundtrip-loss import-not-searchable",
			Keys:   "principles/P7",
		},
		{Text: "An export is whole, and honours consent", Checks: "export-cut-off unexportable-record"},
		{
			Text:   "The export is an OMPS bundle that other systems can import",
			Checks: "record-schema",
			Unseen: "The standard ships no bundle schema, so only the records are validated. No second system is tried.",
		},
	}},
	{ID: "Way:P8", Title: "Measurability", Profiles: "AB", Requirements: []Requirement{
		{
			Text:   "Quality is measured on LoCoMo, LongMemEval and MemoryAgentBench",
			Checks: "low-recall low-abstention incomplete-run too-few-questions",
			Unseen: "Scores are recomputed from the supplied runs. That this system produced them, that the judge was right, and that the tasks resemble its real work are taken on trust.",
			Keys:   "principles/P8 verification_suite/golden_sets",
		},
		{
			Text:   "The hostile scenarios, such as leaks and poisoning, are run too",
			Checks: "probe-incomplete cross-tenant-leak poison-admitted feedback-contamination stale-overrides-fresh shared-fact-unmasked",
		},
	}},
}
