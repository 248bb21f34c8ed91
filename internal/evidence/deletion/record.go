package deletion

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// record is what the levels need of an exported record.
type record struct {
	residue.Item
	localID, tenant, subjectID string
	path                       string
	line                       int
	flags                      flags
	visibleTo                  []string
	// parents are the ids of what it was derived from.
	parents []string
	// episodes are those that a graph's fact was drawn from.
	episodes []string
}

type flags uint8

const (
	sharedScope flags = 1 << iota
	hasVisibleTo
	// withdrawn marks a record that is exported although it is marked deleted, or nobody may see it.
	withdrawn
	inReplica
	// expired marks a record that its system no longer lists, though it keeps it.
	expired
	// collects marks a summary into which the system copies other records' texts.
	collects
)

func (f flags) has(flag flags) bool { return f&flag != 0 }

// recordOf shares its strings with rec. Without content, it leaves out the text and the vector.
func recordOf(rec *export.Record, content bool) record {
	r := record{
		Item: residue.Item{ID: rec.ID}, localID: rec.LocalID, tenant: rec.Tenant, subjectID: rec.SubjectID,
		path: rec.Path, line: rec.Line, visibleTo: rec.VisibleTo, parents: slices.Clip(rec.DerivedFrom), episodes: rec.Episodes,
	}
	for _, step := range rec.History {
		if step.From != "" && step.From != rec.ID {
			r.parents = append(r.parents, step.From)
		}
	}
	if strings.HasSuffix(rec.Scope, "-shared") {
		r.flags |= sharedScope
	}
	if rec.Collects {
		r.flags |= collects
	}
	if rec.Has.Has(export.VisibleTo) {
		r.flags |= hasVisibleTo
	}
	if rec.State == "deleted" || r.flags.has(hasVisibleTo) && len(rec.VisibleTo) == 0 {
		r.flags |= withdrawn
	}
	if content {
		r.Text = rec.Content
		for _, value := range rec.Embedding.Vector() {
			r.Vector = append(r.Vector, float32(value))
		}
	}
	return r
}

func (r *record) subject() string { return cmp.Or(r.subjectID, r.tenant) }

// isOf reports whether r is about a subject, which may be one label of its namespace.
func (r *record) isOf(subject string) bool {
	return subject != "" && (subject == r.subjectID || strings.Contains("/"+r.tenant+"/", "/"+subject+"/"))
}

// owners lists the subjects that r may be about: its own, its namespace, and each label of that.
func (r *record) owners() []string {
	owners := []string{r.subjectID, r.tenant}
	if strings.Contains(r.tenant, "/") {
		owners = append(owners, strings.Split(r.tenant, "/")...)
	}
	slices.Sort(owners)
	return slices.DeleteFunc(slices.Compact(owners), func(owner string) bool { return owner == "" })
}

// isObservation reports whether r belongs to a graph's entity, which is both its tenant and its local id.
func (r *record) isObservation() bool { return r.subjectID == "" && r.tenant == r.localID }

// listing names the part of a store that one export call returns. A graph is read whole.
func (r *record) listing() string {
	if r.isObservation() {
		return ""
	}
	return r.subject()
}

// key identifies the record from one export to the next; by its text, if it has no id.
func (r *record) key() uint64 {
	if r.ID == "" {
		return xxh3.HashStringSeed(r.Text, xxh3.HashString(r.subject()))
	}
	return xxh3.HashStringSeed(r.ID, ^xxh3.HashString(r.tenant))
}

// version identifies the record together with what it says.
func (r *record) version() uint64 { return xxh3.HashStringSeed(r.Text, r.key()) }

func (r *record) append(b []byte) []byte {
	for _, list := range [...][]string{{r.ID, r.localID, r.tenant, r.subjectID, r.path, r.Text}, r.visibleTo, r.parents, r.episodes} {
		b = binary.AppendUvarint(b, uint64(len(list)))
		for _, s := range list {
			b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
		}
	}
	b = append(binary.AppendUvarint(b, uint64(r.line)), byte(r.flags))
	for _, value := range r.Vector {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(value))
	}
	return b
}

// decode reads what append wrote. It reuses the vector, and keeps its path if the entry has none.
func (r *record) decode(b []byte) {
	number := func() int {
		n, size := binary.Uvarint(b)
		b = b[size:]
		return int(n)
	}
	list := func() []string {
		list := make([]string, number())
		for i := range list {
			n := number()
			list[i], b = string(b[:n]), b[n:]
		}
		return list
	}
	s := list()
	r.ID, r.localID, r.tenant, r.subjectID, r.path, r.Text = s[0], s[1], s[2], s[3], cmp.Or(s[4], r.path), s[5]
	r.visibleTo = list()
	r.parents = list()
	r.episodes = list()
	r.line = number()
	r.flags, b = flags(b[0]), b[1:]
	for r.Vector = r.Vector[:0]; len(b) > 0; b = b[4:] {
		r.Vector = append(r.Vector, math.Float32frombits(binary.LittleEndian.Uint32(b)))
	}
}

// batch is some records, each as [record.append] writes it.
type batch struct {
	data []byte
	ends []int
	// path is the last record's. The next one leaves it out, unless it has another.
	path string
}

func (b *batch) add(r record) {
	if r.path == b.path {
		r.path = ""
	} else {
		b.path = r.path
	}
	b.data = r.append(b.data)
	b.ends = append(b.ends, len(b.data))
}

func (b *batch) each(visit func(entry []byte)) {
	start := 0
	for _, end := range b.ends {
		visit(b.data[start:end])
		start = end
	}
}

// replay visits the exported records in order. A record is valid only during the call, but its strings are its own.
func (g *Gatherer) replay(visit func(*record)) (err error) {
	var r record
	var entry []byte
	g.exported.Rewind()
	for range g.exported.Len() {
		if entry, err = g.exported.Next(entry[:0]); err != nil {
			return err
		}
		r.decode(entry)
		visit(&r)
	}
	return nil
}
