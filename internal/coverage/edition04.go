package coverage

// edition04 is what 0.4 adds.
var edition04 = []Clause{
	{ID: "MAQS:C4", Title: "Derived data follows its source", Profiles: "AB", Edition: "0.4", Requirements: []Requirement{
		{
			Text:   "When a text changes, its vector is made again",
			Checks: "stale-vector reused-vector",
			Unseen: "An audit runs no embedder, so it sees a vector that stayed the same, and not one that changed wrongly.",
		},
		{
			Text:   "When a text changes, so do the summaries, chunks and caches that were made from it",
			Checks: "stale-summary",
			Unseen: "A cache is no record and is in no export, and a summary that does not name its sources cannot be traced to them.",
		},
		{Text: "After a deletion or a migration of ids, the index and the records hold the same ids", Checks: "index-mismatch derived-from-deleted dangling-link"},
		{Text: "A change of schema voids the stamp of a migration", Unseen: "The standard gives the stamp no form, and no export or log carries one."},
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
}
