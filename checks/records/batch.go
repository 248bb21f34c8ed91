package records

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

// Batch is the part of the index that one core fills from a run of items of one export.
type Batch struct {
	index *Index
	// files has more than one only in a folder of Markdown.
	files  []file
	format *export.Format
	// first is the position of its first record in the index.
	first int32

	entries    []entry
	links      []link
	names      string
	tombstones []tombstone
	embeddings []embedding
	agents     map[uint64]bool
	origins    origins
	// wordings runs beside entries. It and directions are not kept past [maxAlike].
	wordings   []wording
	directions []direction
	// inAsides lists what the detectors found outside records.
	inAsides []asideSighting
	// withEmail counts the records of no sensitivity that hold an e-mail address.
	withEmail int
	// trails runs beside entries, if there is an earlier export to compare with.
	trails []trail
	// events runs beside entries. It and timeFormats are filled only if the edition has their checks.
	events      []sourceEvent
	timeFormats timeFormats
	// hasEpisode is set if one of the records is an episode.
	hasEpisode bool

	*scratch
}

// file holds the records whose ids start at firstName or later, up to the next file's.
type file struct {
	path      string
	firstName name
}

func (b *Batch) pathOf(e *entry) string {
	return b.files[sort.Search(len(b.files), func(i int) bool { return b.files[i].firstName > e.id })-1].path
}

// scratch is where a batch grows, until it is copied out at its final size.
type scratch struct {
	item          Item
	detector      detector
	newEntries    []entry
	newLinks      []link
	newNames      []byte
	newWordings   []wording
	newDirections []direction
	vector        []float64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// NewBatch returns an empty batch. It is safe to call from any goroutine.
func (x *Index) NewBatch() *Batch {
	return &Batch{index: x, agents: map[uint64]bool{}, scratch: scratches.Get().(*scratch)}
}

func (b *Batch) seal(number, first int32) {
	s := b.scratch
	if first < maxAlike {
		b.wordings, b.directions = slices.Clone(s.newWordings), slices.Clone(s.newDirections)
	}
	b.entries, b.links, b.names = slices.Clone(s.newEntries), slices.Clone(s.newLinks), string(s.newNames)
	for i := range b.entries {
		b.entries[i].batch = number
	}
	b.first, b.scratch = first, nil
	s.detector.forgetRecord()
	s.newEntries, s.newLinks, s.newNames = s.newEntries[:0], s.newLinks[:0], s.newNames[:0]
	s.newWordings, s.newDirections = s.newWordings[:0], s.newDirections[:0]
	scratches.Put(s)
}

func (b *Batch) name(n name) packedID {
	id, _ := firstPacked(b.names[n:])
	return id
}

func (b *Batch) intern(id string) name {
	start := len(b.newNames)
	b.newNames = appendPacked(b.newNames, id)
	return name(start)
}

// Add enters a record, and returns it as the checks see it. The item is valid until the next call.
func (b *Batch) Add(rec *export.Record) *Item {
	if b.format = rec.Format; len(b.files) == 0 || b.files[len(b.files)-1].path != rec.Path {
		b.files = append(b.files, file{rec.Path, name(len(b.newNames))})
	}
	it := &b.item
	it.Record, it.declared = rec, b.index.declared
	it.text.Set(rec.Content)
	b.detector.searchRecord(rec, &it.text)
	if it.seen = b.detector.seen; rec.Sensitivity == "" && b.detector.has(personalData, secrets.Email) {
		b.withEmail++
	}
	it.escalation, it.confirmation = findRise(rec), bestConfirmation(rec)

	tenant := xxh3.HashString(rec.Tenant)
	e := entry{
		id: b.intern(rec.ID), line: int32(rec.Line), content: uint32(xxh3.HashString(rec.Content)), tenant: uint32(tenant),
		created: milliseconds(rec.CreatedAt), validAt: milliseconds(rec.ValidAt),
		state: ownState(rec, b.index.env.Now), trust: trustOf(rec.Embedding.Trust),
	}
	if rec.SubjectID != "" {
		e.subject = xxh3.HashString(rec.SubjectID)
	}
	e.partition = mixStrings(mix(tenant, e.subject), rec.Format.Name, rec.Realm, rec.SubjectType, rec.Scope)
	shelf := shelfOf(rec, e.partition)
	e.text = mix(it.text.Hash(), shelf)
	b.newWordings = append(b.newWordings, wording{it.text.Sketch(uint32(shelf >> 32)), it.text.Outline()})
	confidence := latestConfidence(rec)
	e.confidence = confidence.Value
	e.mark(rated, confidence.Set)
	e.mark(typed, rec.Source.Type != "")
	e.mark(modelOutput, isModelOutput(rec))
	e.mark(contaminated, it.escalation.certain || it.aboveCeiling() && it.confirmation == unconfirmed)
	e.mark(confirmed, it.confirmation == fromOutside)
	e.mark(confirmedByAnyone, it.confirmation == byAnyone)
	e.mark(scoped, rec.Scope != "")
	e.mark(private, isPrivate(rec.Scope))
	e.mark(agentSubject, rec.SubjectType == "agent")
	e.mark(agentOnly, rec.Scope == "agent-private")
	e.mark(onHold, rec.RetentionMode == legalHold)
	e.mark(alive, it.isAlive())
	e.mark(signed, rec.Has.Has(export.Signature))
	e.mark(worded, !it.text.Empty() && !rec.Verbatim)
	e.mark(outOfTime, isOutOfTime(rec, b.index.env.Now))

	b.addLinks(rec)
	b.origins.add(rec)
	b.addEmbedding(it)
	b.addDirection(rec, shelf)
	if b.index.declared.HasEarlier {
		b.trails = append(b.trails, trailOf(rec))
	}
	if b.index.keepsEvents {
		b.events = append(b.events, eventOf(rec))
	}
	if b.index.keepsTimeFormats {
		b.timeFormats.add(rec, int32(len(b.newEntries)))
	}
	if isAgent(rec.CreatorType) {
		b.agents[xxh3.HashString(rec.CreatorID)] = true
	}
	b.newEntries = append(b.newEntries, e)
	return it
}

func (b *Batch) addLinks(rec *export.Record) {
	add := func(r relation, ids ...string) {
		for _, id := range ids {
			if id != "" {
				b.newLinks = append(b.newLinks, link{target: b.intern(id), from: int32(len(b.newEntries)), relation: r})
			}
		}
	}
	first := len(b.newLinks)
	add(supersedes, rec.Supersedes...)
	add(derivedFrom, rec.DerivedFrom...)
	add(invalidatedBy, rec.InvalidatedBy)
	add(contestedBy, rec.ContestedBy)
	add(drawnFrom, rec.Episodes...)
	b.hasEpisode = b.hasEpisode || rec.Type == "episode"
	for _, step := range rec.History {
		switch {
		case step.From == rec.ID:
		case summarises(step):
			add(summarisedFrom, step.From)
		default:
			add(transformedFrom, step.From)
		}
	}
	if isPrivate(rec.Scope) && rec.SubjectID != "" {
		for _, reader := range rec.VisibleTo {
			if classifyReader(rec, reader) == stranger {
				add(readBy, reader)
			}
		}
	}
	if len(b.newLinks) > first {
		revised := lastRevised(rec)
		for i := range b.newLinks[first:] {
			b.newLinks[first+i].revised = revised
		}
	}
}

func milliseconds(t evidence.Time) int64 {
	if !t.Valid {
		return noTime
	}
	return t.UnixMilli()
}

// lastRevised returns the latest moment at which the record may have been written.
func lastRevised(rec *export.Record) int64 {
	revised := max(milliseconds(endOf(rec.CreatedAt)), milliseconds(endOf(rec.UpdatedAt)))
	for _, step := range rec.History {
		revised = max(revised, milliseconds(endOf(step.At)))
	}
	return revised
}

func latestConfidence(rec *export.Record) export.Number {
	return cmp.Or(rec.ConfidenceAfter, rec.Confidence)
}

// keep returns a place that does not hold its record's text in memory.
func keep(at checks.Place) checks.Place {
	at.Subject = strings.Clone(at.Subject)
	return at
}
