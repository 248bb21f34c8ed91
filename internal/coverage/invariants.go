package coverage

import "strconv"

// Invariant is one of the ten that Profile B takes from MemoryOps.
type Invariant struct {
	Name string
	// Checks and Unseen are as in a [Requirement].
	Checks, Unseen string
	// Field, if set, is the field that each record must have. Only the findings about it count.
	Field string
}

// Invariants lists them in order, from 1.
func Invariants() []Invariant { return invariants }

var invariants = []Invariant{
	{Name: "Users and tenants never see each other's memory", Checks: "cross-tenant-leak cross-subject-visibility cross-subject-link"},
	{Name: "What is deleted is never recalled", Checks: "logical-residue tombstoned-but-live derived-from-deleted"},
	{Name: "Each memory has a source", Checks: "record-schema blank-provenance", Field: "provenance.source"},
	{
		Name:   "A failed retrieval does not stop the reply",
		Unseen: "The reply is made by the agent around the memory system, whose retrieval a probe cannot break from outside.",
	},
	{Name: "Policy runs before storage", Checks: "poison-admitted secret-in-content conflict-policy-broken"},
	{
		Name:   "A temporary chat neither writes nor reads memory",
		Checks: "temporary-chat-uses-memory",
		Unseen: "A chat that the logs do not mark as temporary, and a read that they leave out, are not seen.",
	},
	{
		Name:   "Each change to a memory commits together with its audit event",
		Checks: "unlogged-change broken-log-chain",
		Unseen: "A change outside the time that the logs cover, and an event whose change was never made, are not seen.",
	},
	{
		Name:   "A reply can be traced to the memories behind it",
		Unseen: "Replies are not among the evidence, and the standard gives such a trace no format.",
	},
	{Name: "Memories are typed", Checks: "record-schema", Field: "type"},
	{Name: "Quality is tested on a golden set", Checks: "low-recall incomplete-run too-few-questions"},
}

func invariantsClause() Clause {
	clause := Clause{ID: "§4", Title: "The ten invariants of MemoryOps", Profiles: "B"}
	for i, v := range invariants {
		clause.Requirements = append(clause.Requirements, Requirement{Text: "Invariant " + strconv.Itoa(i+1) + ". " + v.Name, Checks: v.Checks, Unseen: v.Unseen})
	}
	clause.Requirements[0].Keys = "profiles/enterprise_agent/invariants"
	return clause
}
