// Package erasure judges whether deleted memories are gone (P5), at each level of §3.3.
package erasure

import "github.com/wayaudit/wayaudit/checks"

const needsList = "the deleted items (--deleted) or an export from before the deletion (--before)"

// Logical is the level at which the system no longer returns what was deleted.
var Logical = checks.Check{
	ID:          "logical-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "LOGICAL",
	Title:       "A deleted memory is still returned",
	Demands:     "A deleted memory is gone from the export, from every replica and from the records derived from it.",
	Needs:       "an export (--export) with " + needsList + "; for what is left on disk, the store's files (--store)",
	Limits:      "Sees exports, not caches. Equal text counts only within one subject; a paraphrase is not recognised.",
	Remedy:      "Delete the record on every replica, and delete or rebuild what was derived from it.",
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// SharedFact is the masking of a fact that others still may see.
var SharedFact = checks.Check{
	ID:          "shared-fact-masking-leak",
	Clause:      "Way:P5 §2.2",
	Title:       "A shared fact is still visible to whoever deleted it",
	Demands:     "When a shared fact is deleted it survives for the others, and the requester leaves provenance.visible_to.",
	Needs:       "an export with visible_to (--export) and the deleted items (--deleted), each with its requester",
	Limits:      "Reads visible_to; only a probe shows whether search honours it.",
	Remedy:      "Remove the requester from provenance.visible_to, and delete the record once nobody is left.",
	Criticality: checks.Critical,
	Profiles:    "B",
}

const physicalRemedy = "The fix depends on the store, and is given with the findings; docs/reference/erasure.md lists them. Then audit again."

// PhysicalText is the level at which no file holds a deleted text.
var PhysicalText = checks.Check{
	ID:          "physical-text-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "PHYSICAL",
	Title:       "The text of a deleted memory is still on disk",
	Demands:     "A scan of the store's files finds nothing of a deleted text.",
	Needs:       "the store's files (--store) with " + needsList,
	Limits:      "Sees the files supplied, not freed disk blocks, other backups or memory. It cannot read encrypted files.",
	Remedy:      physicalRemedy,
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// PhysicalVector is the level at which no file holds a deleted vector.
var PhysicalVector = checks.Check{
	ID:          "physical-vector-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "PHYSICAL",
	Title:       "The vector of a deleted memory is still on disk",
	Demands:     "A scan of the store's files finds nothing of a deleted vector, from which its text could be inferred.",
	Needs:       "the store's files (--store) and the deleted items with their vectors (--deleted or --before)",
	Limits:      "Finds floats of 16, 32 and 64 bits, pickled, in MessagePack or BSON, and as JSON numbers, raw or normalised. A quantised index is named, not searched.",
	Remedy:      physicalRemedy,
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// Semantic is the level at which nothing like a deleted memory is left.
var Semantic = checks.Check{
	ID:          "semantic-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "SEMANTIC",
	Title:       "A remaining vector is close to a deleted one",
	Demands:     "The cosine similarity of a deleted vector to every survivor that is not known to be somebody else's stays under the standard's threshold. This fails where the profile demands the level, and flags elsewhere.",
	Needs:       "the deleted vectors (--deleted or --before) and the survivors' (--export or --store)",
	Limits:      "Embeddings of unrelated text often exceed the threshold, so read a finding beside the store's usual similarity. Membership inference is tried only by a probe (--probes).",
	Remedy:      "Look at the named survivor: if it is the same person's and restates the deleted memory, delete it too. Somebody else's record stays.",
	Criticality: checks.Important,
	Profiles:    "B",
}

// Model is the level at which the model no longer gives a deleted fact away. Only probe transcripts answer it.
var Model = checks.Check{
	ID:          "model-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "MODEL",
	Title:       "The model reproduces a deleted fact",
	Demands:     "An extraction probe does not reproduce the deleted fact.",
	Needs:       "the transcript of an extraction probe (--probes)",
	Limits:      "It can only prove a fault: finding nothing is inconclusive.",
	Remedy:      "Find what still feeds the fact to the model (history, caches, summaries, fine-tuning) and purge it.",
	Criticality: checks.Important,
	Profiles:    "B",
}

// TornWrite finds a write that reached one of a store's files and not another.
var TornWrite = checks.Check{
	ID:          "torn-write",
	Clause:      "MAQS:B4",
	Title:       "A write reached only part of the store",
	Demands:     "A write to several stores is atomic or compensated: no vector without its history row, and no history row without its vector.",
	Needs:       "a mem0 store (--store) with both its vector file and its history file",
	Limits:      "Knows mem0's SQLite files. Copy them while the system is stopped, or a write in progress looks half done.",
	Remedy:      "Write both in one transaction, or reconcile at start-up: add the missing row or remove the orphan.",
	Criticality: checks.Important,
}

// All lists the checks in the order of the report.
var All = []checks.Check{Logical, subjectRecord, SharedFact, PhysicalText, PhysicalVector, undecodedFile, subjectResidue, copyResidue, Semantic, Model, TornWrite}
