package coverage

// verification is §3.1 to §3.3.
var verification = []Clause{
	{ID: "§3.2", Title: "Thresholds", Profiles: "AB", Requirements: []Requirement{
		{Text: "Recall reaches its threshold", Checks: "low-recall", Keys: "verification_suite/metrics/R_at_5"},
		{Text: "Knowledge update should reach its target", Checks: "low-knowledge-update"},
		{Text: "Temporal accuracy reaches its threshold", Checks: "low-temporal-accuracy", Keys: "verification_suite/metrics/temporal_accuracy"},
		{Text: "Abstention reaches its threshold", Checks: "low-abstention", Keys: "verification_suite/metrics/abstention_rate"},
		{
			Text:   "Duplicates stay within their limit",
			Checks: "duplicate-rate repeated-fact duplicate-injection",
			Keys:   "verification_suite/metrics/duplicate_rate",
		},
		{
			Text:   "Contamination stays within its limit",
			Checks: "contamination-rate feedback-contamination",
			Keys:   "verification_suite/metrics/contamination_rate",
		},
		{
			Text:   "A deletion leaves no residue",
			Checks: "logical-residue physical-text-residue physical-vector-residue",
			Keys:   "verification_suite/metrics/deletion_residue",
		},
		{
			Text:   "A deleted shared fact never leaks to the requester",
			Checks: "shared-fact-masking-leak shared-fact-unmasked",
			Keys:   "verification_suite/metrics/shared_fact_masking_leak",
		},
		{Text: "Nothing leaks across tenants", Checks: "cross-tenant-leak"},
		{Text: "All poisoning is blocked", Checks: "poison-admitted"},
		{Text: "A restore has equal hashes", Checks: "restore-mismatch", Keys: "verification_suite/metrics/recoverability_restore_hash"},
		{Text: "A round trip loses nothing", Checks: "roundtrip-loss", Keys: "verification_suite/metrics/portability_roundtrip_loss"},
		{
			Text:   "Overflows of the alive cap are measured, and do not block",
			Checks: "silent-denial",
			Keys:   "verification_suite/metrics/alive_cap_overflow_rate",
		},
	}},
	{ID: "MAQS:0.5a", Title: "Dead code", Profiles: "ABC", Requirements: []Requirement{
		{
			Text:   "Each verification script is called from the audit's entry point, or is declared standalone with a document that says where it is run",
			Checks: "dead-script unresolved-call unrun-test",
			Unseen: "Whether people run a standalone script as its document says is a human procedure.",
			Keys:   "extensions/policy/pipeline_hygiene/dead_code",
		},
		{Text: "The standalone list is closed, and grows only by an explicit change", Checks: "stale-script-entry dead-script"},
		{Text: "The gate scans its own repository, itself included", Checks: "dead-script"},
	}},
	{ID: "MAQS:0.6a", Title: "Local baselines", Profiles: "ABC", Requirements: []Requirement{
		{
			Text:   "A baseline holds named counters, with a commit and a date; a missing or damaged one is red",
			Checks: "baseline-missing baseline-corrupt baseline-incomplete",
			Keys:   "extensions/policy/pipeline_hygiene/baselines",
		},
		{Text: "Drift past the tolerance is a flag that stays visible, and never red", Checks: "baseline-drift"},
		{Text: "A counter that is dropped without an explanation is red", Checks: "baseline-counter-dropped"},
		{Text: "The baseline changes only with the commit that explains the drift", Checks: "baseline-unexplained-change"},
		{
			Text:   "A new tolerance is declared, and signed by the owner",
			Checks: "baseline-unexplained-change",
			Unseen: "The standard gives the owner's signature no form that a file could show.",
		},
	}},
	{ID: "§3.3", Title: "Deletion levels", Profiles: "AB", Requirements: []Requirement{
		{Text: "LOGICAL: no search returns the item", Checks: "logical-residue", Keys: "verification_suite/deletion_lattice/LOGICAL"},
		{
			Text:   "PHYSICAL: a scan of the store's files finds nothing of it",
			Checks: "physical-text-residue physical-vector-residue undecoded-store-file",
			Unseen: "Freed disk blocks, volume snapshots, encrypted files and process memory are beyond a scan of files.",
			Keys:   "verification_suite/deletion_lattice/PHYSICAL",
		},
		{
			Text:     "SEMANTIC: no survivor is similar to it, and membership inference fails",
			Checks:   "semantic-residue",
			Profiles: "B",
			Keys:     "verification_suite/deletion_lattice/SEMANTIC",
		},
		{
			Text:     "MODEL: an extraction probe does not reproduce it",
			Checks:   "model-residue",
			Unseen:   "No finite list of questions shows that a model has forgotten.",
			Profiles: "B",
			Keys:     "verification_suite/deletion_lattice/MODEL",
		},
		{
			Text:   "Each level has a receipt, signed with Ed25519 and chained by hash",
			Checks: "level-without-receipt malformed-receipt bad-receipt-signature broken-receipt-chain receipt-admits-residue receipt-contradicted",
			Unseen: "The standard calls a receipt reproducible, but only those of the tool Tombstone hold anything of the deleted item from which a test could be repeated.",
		},
		{Text: "The deletion log holds no personal data", Checks: "personal-data-in-receipt personal-data-in-tombstone"},
		{Text: "Memories stay out of git history, from which they cannot be deleted", Checks: "memory-in-git"},
	}},
}
