package lifecycle

import (
	"maps"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// Standing is what an export says of when a record could be reasoned from. A time that is not given is zero.
type Standing struct {
	// From is when it is first both kept and true. KeptUntil is zero under a legal hold.
	From, KeptUntil, TrueUntil time.Time
	Revised                    time.Time
	// State is a state that the export stores, other than active or stale.
	State string
	// ContestedBy and SupersededBy name other records.
	ContestedBy, SupersededBy string
	// Foreign is set unless it is a Way record.
	Foreign bool
}

// Standings holds those of all the records of an export. Most have no bound, and take 16 bytes.
type Standings struct {
	// created has the Unix time at which each record was written, by the hash of its id.
	created map[uint64]int64
	bounded map[uint64]Standing
	// superseding gives the id of the record that supersedes another.
	superseding map[uint64]string
	// ambiguous holds the ids that two tenants use.
	ambiguous map[uint64]bool
}

// NewStandings returns an empty set, for [Standings.Observe] to fill.
func NewStandings() *Standings {
	return &Standings{map[uint64]int64{}, map[uint64]Standing{}, map[uint64]string{}, map[uint64]bool{}}
}

// Observe is the observer of the pass over the export.
func (s *Standings) Observe() export.Visitor {
	batch := NewStandings()
	return export.Visitor{Record: batch.add, Merge: func() {
		for id, created := range batch.created {
			s.note(id, created)
		}
		maps.Copy(s.bounded, batch.bounded)
		maps.Copy(s.superseding, batch.superseding)
		maps.Copy(s.ambiguous, batch.ambiguous)
	}}
}

func (s *Standings) note(id uint64, created int64) {
	if other, known := s.created[id]; known && other != created {
		s.ambiguous[id] = true
	}
	s.created[id] = created
}

func (s *Standings) add(rec *export.Record) {
	id := xxh3.HashString(rec.ID)
	s.note(id, rec.CreatedAt.Unix())
	for _, old := range rec.Supersedes {
		s.superseding[xxh3.HashString(old)] = strings.Clone(rec.ID)
	}
	own := Standing{TrueUntil: rec.InvalidAt.Time, ContestedBy: strings.Clone(rec.ContestedBy), SupersededBy: strings.Clone(rec.InvalidatedBy)}
	for _, from := range [...]time.Time{rec.ValidFrom.Time, rec.ValidAt.Time} {
		if from.After(rec.CreatedAt.Time) && from.After(own.From) {
			own.From = from
		}
	}
	if rec.RetentionMode != "legal_hold" {
		own.KeptUntil = rec.RetainedUntil().Time
	}
	for _, state := range [...]string{"contested", "superseded", "expired", "archived", "deleted"} {
		if rec.State == state {
			own.State = state
		}
	}
	if own != (Standing{}) {
		own.Revised, own.Foreign = rec.RevisedAt(), rec.Format != export.Way
		s.bounded[id] = own
	}
}

// Of returns a record's standing, and whether exactly one record has this id.
func (s *Standings) Of(id string) (Standing, bool) {
	hash := xxh3.HashString(id)
	_, known := s.created[hash]
	standing := s.bounded[hash]
	if by := s.superseding[hash]; by != "" && by != id {
		standing.SupersededBy = by
	}
	return standing, known && id != "" && !s.ambiguous[hash]
}

// WrittenAfter reports whether the export shows that a record did not yet exist at a time.
func (s *Standings) WrittenAfter(id string, at time.Time) bool {
	created, known := s.created[xxh3.HashString(id)]
	return known && created > at.Unix()
}

// Empty reports whether the export has no record.
func (s *Standings) Empty() bool { return len(s.created) == 0 }
