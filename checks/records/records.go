// Package records holds the rules across the fields and records of an export.
//
// Each check sees every record once, on any core. What the checks across
// records need is kept in one [Index], from which they conclude at the end.
package records

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/prose"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// Declarations are what the audited party states about its system.
type Declarations struct {
	config.Records
	// Path is the file that holds them.
	Path string
	// Complete says that the export is the whole store.
	Complete bool
	Keys     signing.Keyring
	// EmbeddingModel is the model that the system is said to use now.
	EmbeddingModel string
	// HasEarlier says that an earlier export will be compared with this one.
	HasEarlier bool
}

// Item is a record with what several checks work out from it.
type Item struct {
	*export.Record
	declared *Declarations
	text     prose.Text
	// seen is what the detectors found in it.
	seen []sighting
	// escalation is where the record's own fields show model output gaining confidence.
	escalation rise
	// confirmation is the best that its history records.
	confirmation confirmation
}

func (it *Item) place() checks.Place {
	return checks.Place{Subject: it.ID, Path: it.Path, Line: it.Line}
}

// ownFormat reports whether the record is a Way record. What is only unusual in
// a foreign format is a flag there, and a failure here.
func (it *Item) ownFormat() bool { return it.Format == export.Way }

type stream = checks.Stream[*Item, *Index]

// rule is a check together with what it needs of an export.
type rule struct {
	checks.Check
	// reads holds the fields without which the check can say nothing.
	reads export.Fields
	// absent is the reason given when the export has nothing of the kind.
	absent string
	each   func(*checks.Pass, *Item)
	finish func(*checks.Pass, *Index)
}

// All returns the checks, in the order of the report.
func All() []checks.Stream[*Item, *Index] {
	var all []stream
	for _, r := range []*rule{
		&trustEscalation, &derivedEscalation, &retypedOutput, &aboveCeiling, &launderedEmbedding, &contamination,
		&storedInstruction, &invisibleText, &fenceBreak, &secretInContent, &underratedPersonalData, &unmarkedPersonalData,
		&unboundAgent, &impossibleDate, &placeholderHash, &constantProvenance, &blankField, &rewrittenProvenance, &conflictingID, &badSignature, &operatorAsAuthor,
		&unboundedTTL, &invertedValidity, &circularLink, &danglingLink, &staleSupersedes,
		&illegalTransition, &overdueContest, &duplicates, &repeatedFact, &storedTwice, &mixedTimeFormats,
		&crossSubjectReader, &crossSubjectLink, &crossGroupEpisode, &visibleToNobody, &outsideProfile, &storedWhenEphemeral, &unexportable, &laxConsent,
		&liveAfterDeletion, &orphanedDerivative, &factWithoutEpisode, &softDeleted, &personalTombstone, &heldRecordDeleted, &storedMarker,
		&mixedEmbeddings, &outdatedEmbedding, &aliveOverCap, &aliveDecayed, &silentCap, &unsourcedCritical, &unknownLayer,
	} {
		all = append(all, r.stream())
	}
	return all
}

func (r *rule) stream() stream {
	s := stream{Check: r.Check, Each: r.each, Finish: r.conclude}
	if r.each != nil && r.reads != 0 {
		s.Each = func(p *checks.Pass, it *Item) {
			if it.Format.Expresses.Has(r.reads) {
				r.each(p, it)
			}
		}
	}
	return s
}

func (r *rule) conclude(p *checks.Pass, x *Index) {
	for _, e := range x.summary.Exports {
		if missing := r.reads &^ e.Format.Expresses; missing != 0 && e.Records > 0 {
			p.Lacks("the %s format cannot express %s; export Way records", e.Format.Name, missing)
		}
	}
	if r.finish != nil {
		r.finish(p, x)
	}
	if x.exported {
		p.Nothing("%s", r.absent)
	}
}

const needsExport = "an export (--export)"

// isPrivate reports whether a scope belongs to one subject. user-private is AMSP's.
func isPrivate(scope string) bool {
	return slices.Contains([]string{"user-portable", "agent-private", "local-session", "user-private"}, scope)
}
