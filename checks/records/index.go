package records

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
)

// Index keeps about a hundred bytes of each record. It is made of the batches
// as they were filled, so it is never copied as it grows, and its bulk holds no
// pointers, so the collector never walks it.
type Index struct {
	env      *checks.Env
	declared *Declarations
	batches  []*Batch
	// size counts the records, and alike those of them that are compared by likeness.
	size, alike int

	keepsEvents, keepsTimeFormats bool

	// agents holds the hash of each id that wrote a record as an agent.
	agents  map[uint64]bool
	earlier Earlier
	origins origins

	// The rest is set by [Index.Close].
	exported bool
	summary  *export.Summary
	// records lists every record in input order; a link names one by its position.
	records []*entry
	// first finds the first record with an id, and firstNear the first in one
	// partition of a foreign format, where alone its ids are unique.
	first, firstNear table
	// tombstoned holds the ids that a tombstone or an event says were deleted.
	tombstoned map[string]checks.Place
	// events is sorted by record, then by time.
	events []lifecycle.Event
	// latest finds a record's last event.
	latest map[string]*lifecycle.Event
	// repeats returns the result of [findRepeats], which two checks need.
	repeats    func() (int, []arc)
	rewordings []arc
}

// entry is what is kept of one record.
type entry struct {
	// subject and partition are hashes: of the subject's id, and of all that
	// bounds a comparison (format, tenant, subject, scope).
	subject, partition uint64
	// text is the hash of the normalised content, within the partition.
	text uint64
	// confidence is the record's latest, if it has the mark rated.
	confidence float64
	// created and validAt are in Unix milliseconds, or noTime.
	created, validAt int64
	id               name
	content, tenant  uint32 // hashes
	batch, line      int32
	marks            mark
	state            state
	trust            trust
}

type mark uint16

const (
	modelOutput  mark = 1 << iota
	typed             // has a source type
	rated             // has a confidence
	contaminated      // model output that gained confidence or stands above the ceiling
	private
	scoped
	agentSubject
	agentOnly // the scope is agent-private
	onHold
	alive
	signed
	worded            // has content with at least one word
	repeated          // an earlier record has the same id
	outOfTime         // not usable now, by its dates
	confirmed         // has outside confirmation
	confirmedByAnyone // has a confirmation that may be another model's
)

func (e *entry) is(m mark) bool { return e.marks&m != 0 }

func (e *entry) mark(m mark, set bool) {
	if set {
		e.marks |= m
	}
}

const noTime = -1 << 63

func instant(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

// name is where a [packedID] starts in a batch's names.
type name int32

type relation uint8

const (
	supersedes relation = iota
	derivedFrom
	invalidatedBy
	contestedBy
	// These two come from a step of the history, whose source need not be a record.
	transformedFrom
	summarisedFrom
	// drawnFrom names an episode of a graph's fact.
	drawnFrom
	// readBy names a reader from visible_to, and never a record.
	readBy
)

func (r relation) String() string {
	return [...]string{
		"links.supersedes", "links.derived_from", "links.invalidated_by", "links.contested_by",
		"transformation_history", "transformation_history", "episodes", "visible_to",
	}[r]
}

// link is a name that one record gives.
type link struct {
	// revised is when the giver last changed, in Unix milliseconds, or noTime.
	revised int64
	target  name
	// from is a position in the batch. to is one in [Index.records], or -1.
	from, to int32
	relation relation
}

// NewIndex returns an empty index.
func NewIndex(env *checks.Env, declared *Declarations) *Index {
	x := &Index{env: env, declared: declared, agents: map[uint64]bool{}}
	if env.Standard != nil {
		x.keepsEvents, x.keepsTimeFormats = env.Standard.Includes(storedTwice.Edition), env.Standard.Includes(mixedTimeFormats.Edition)
	}
	return x
}

// Merge adds a batch. Batches must come one at a time, in input order.
func (x *Index) Merge(b *Batch) {
	b.seal(int32(len(x.batches)), int32(x.size))
	x.batches, x.size, x.alike = append(x.batches, b), x.size+len(b.entries), x.alike+len(b.wordings)
	maps.Copy(x.agents, b.agents)
	b.agents = nil
	x.origins.merge(b.origins)
}

// Len returns the number of records so far.
func (x *Index) Len() int { return x.size }

// Close resolves ids and links, and derives each record's state. exported says
// whether there was an export, however empty.
func (x *Index) Close(exported bool, summary *export.Summary, events []lifecycle.Event) {
	x.exported, x.summary = exported, summary
	x.records, x.first = make([]*entry, 0, x.size), newTable(x.size)
	if slices.ContainsFunc(x.batches, func(b *Batch) bool { return len(b.entries) > 0 && b.format != export.Way }) {
		x.firstNear = newTable(x.size)
	}
	for _, b := range x.batches {
		for i := range b.entries {
			x.enter(&b.entries[i])
		}
	}
	for _, b := range x.batches {
		for i := range b.links {
			l := &b.links[i]
			if l.to = -1; l.relation != readBy {
				l.to = x.find(&b.entries[l.from], b.name(l.target))
			}
		}
	}
	x.order(events)
	x.deriveStates()
	x.repeats = sync.OnceValues(func() (int, []arc) { return findRepeats(x) })
	x.rewordings = findRewordings(x)
	for _, b := range x.batches {
		b.directions = nil // their room is needed for the search for near-duplicates
	}
}

func (x *Index) packedID(e *entry) packedID { return x.batches[e.batch].name(e.id) }

func (x *Index) id(e *entry) string { return x.packedID(e).String() }

func (x *Index) name(e *entry) checks.Name { return checks.Name(x.id(e)) }

func (x *Index) place(e *entry) checks.Place {
	return checks.Place{Subject: x.id(e), Path: x.batches[e.batch].pathOf(e), Line: int(e.line)}
}

// edge is a link with both of its ends.
type edge struct {
	*link
	source *entry
	// dest is nil where the export has no such record.
	dest *entry
	// id is the name that the link gives, and position the source's in [Index.records].
	id       packedID
	position int32
}

// edges yields the links of these relations. Those of one record come together.
func (x *Index) edges(relations ...relation) iter.Seq[edge] {
	wanted := 0
	for _, r := range relations {
		wanted |= 1 << r
	}
	return func(yield func(edge) bool) {
		for _, b := range x.batches {
			for i := range b.links {
				l := &b.links[i]
				if wanted&(1<<l.relation) == 0 || b.entries[l.from].is(repeated) {
					continue
				}
				e := edge{link: l, source: &b.entries[l.from], id: b.name(l.target), position: b.first + l.from}
				if l.to >= 0 {
					e.dest = x.records[l.to]
				}
				if !yield(e) {
					return
				}
			}
		}
	}
}

// lineages yields each record that has links of these relations, with those
// links. The slice is reused.
func (x *Index) lineages(relations ...relation) iter.Seq2[*entry, []edge] {
	return func(yield func(*entry, []edge) bool) {
		var group []edge
		for e := range x.edges(relations...) {
			if len(group) > 0 && group[0].source != e.source {
				if !yield(group[0].source, group) {
					return
				}
				group = group[:0]
			}
			group = append(group, e)
		}
		if len(group) > 0 {
			yield(group[0].source, group)
		}
	}
}

// placeOf points at a link's record, and tells it from the record's other links.
func (x *Index) placeOf(e edge) checks.Place {
	at := x.place(e.source).As(e.relation.String())
	at.Key = e.id.String()
	return at
}

// mix combines two hashes.
func mix(a, b uint64) uint64 {
	h := (a ^ b>>29) * 0x9E3779B97F4A7C15
	return (h ^ h>>32 + b) * 0xD1342543DE82EF95
}

// whole points at the export, for a finding about all of it.
func (x *Index) whole(subject string) checks.Place {
	at := checks.Place{Subject: subject}
	if len(x.summary.Exports) > 0 {
		at.Path = x.summary.Exports[0].Path
	}
	return at
}
