package export

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const engramFields = ID | Type | Scope | Content | CreatedAt | CreatedBy | SourceType | SourceRef | SourceHash | Revision | WorldTime

// engramStore is a workspace or global store, which is a folder.
var engramStore = &Format{
	Name:      "engram",
	Expresses: engramFields | Sensitivity | Sources | Links,
	Derived:   Type | Scope | Sensitivity | CreatedBy | SourceType | WorldTime,
}

// engramBundle is the file that `engram export` writes.
var engramBundle = &Format{
	Name:       "engram-bundle",
	Expresses:  engramFields | Links,
	Derived:    engramStore.Derived &^ Sensitivity,
	Omits:      "traces, wrappers, file hashes, or memories that are archived, superseded, hidden or of low confidence",
	recognises: func(v jsontree.Value) bool { return v.Get("entry").Has("id", "file") && isString(v.Get("content")) },
	decode: func(d *decoder, v jsontree.Value) {
		if !isObject(v.Get("entry")) || !isString(v.Get("content")) {
			d.stray("the keys entry and content")
			return
		}
		entry := engram.EntryOf(v.Get("entry"), d.origin.Line)
		m := engram.ParseMemory(entry.Name, v.Get("content").Str())
		m.Path, m.Line, m.Scope, m.Entry = d.origin.Path, d.origin.Line, engram.Scope(entry.Fields.Text("scope")), entry
		bundle := &engram.Store{Path: d.origin.Path, Bundle: true, Memories: []*engram.Memory{m}}
		decodeEngram(d, bundle, m, m.ID)
		d.engram(bundle)
	},
	lists: []string{"memories"},
}

// readEngram sends on a whole store as one batch.
func readEngram(source evidence.Source, root string, emit func(batch) error) error {
	store, err := engram.Read(source, root)
	if err != nil {
		return err
	}
	return emit(batch{&input{source: source.Path}, &layout{format: engramStore}, func(d *decoder) {
		holders := map[string]int{}
		for _, m := range store.Memories {
			holders[m.ID]++
		}
		for _, m := range store.Memories {
			d.origin.Path, d.origin.Line = m.Path, m.BodyLine
			// An id is free again once its memory is archived.
			if m.Archived && holders[m.ID] > 1 {
				decodeEngram(d, store, m, m.ID+"@"+path.Dir(m.Name))
			} else {
				decodeEngram(d, store, m, m.ID)
			}
		}
		d.engram(store)
	}})
}

func (d *decoder) engram(store *engram.Store) {
	for _, v := range d.visitors {
		if v.Engram != nil {
			v.Engram(store)
		}
	}
}

func decodeEngram(d *decoder, store *engram.Store, m *engram.Memory, id string) {
	r, f := d.start(jsontree.Value{}), m.Fields
	// One id in both scopes is normal.
	qualified := func(id string) string { return string(m.Scope) + ":" + id }
	r.ID, r.LocalID, r.Realm = r.unlessEmpty(ID, qualified(id)), m.ID, store.Path
	r.Content, r.Instruction = r.unlessEmpty(Content, m.Body), m.Authority() == "instruction"
	r.Type = r.unlessEmpty(Type, translate(f.Text("type"), "rule", "preference", "skill", "procedural", "knowledge", "semantic"))
	r.Scope = r.unlessEmpty(Scope, translate(string(m.Scope), "workspace", "team-shared", "global", "user-portable"))
	r.CreatedAt, r.UpdatedAt = f.Get("created").Time(), f.Get("updated").Time()
	r.Has.mark(CreatedAt, r.CreatedAt.Stated)
	r.CreatorID = r.unlessEmpty(CreatedBy, cmp.Or(f.Text("author_email"), f.Text("author")))
	if n, err := strconv.Atoi(f.Text("revision")); err == nil {
		r.Revision, r.Has = Number{float64(n), true}, r.Has|Revision
	}

	// A memory is valid through the whole of its last day.
	r.ValidAt, r.InvalidAt = f.Get("valid_from").Time(), endOfDay(f.Get("valid_until").Time())
	r.Has.mark(WorldTime, r.ValidAt.Stated || r.InvalidAt.Stated)
	r.State = translate(m.Lifecycle(), "superseded", "superseded", "archived", "archived", "review_due", "stale")
	if m.Archived {
		r.State = "archived"
	}
	// Engram writes a link only where there is one. A bundle leaves out whatever was superseded.
	if r.Has |= Links; !store.Bundle {
		for _, id := range f.Get("supersedes").Names() {
			r.Supersedes = append(r.Supersedes, qualified(id))
		}
		if id := f.Text("superseded_by"); id != "" {
			r.InvalidatedBy = qualified(id)
		}
	}
	decodeEngramEvidence(r, store, m)
	d.emit()
}

func decodeEngramEvidence(r *Record, store *engram.Store, m *engram.Memory) {
	f, cites := m.Fields, m.Cites()
	r.Source.Type = r.unlessEmpty(SourceType, translate(f.Text("source"), "agent-hook", "conversation", "take-control", "file", "autosave", "agent"))
	if refs := slices.Concat(cites, f.Get("source_files").Names()); len(refs) > 0 {
		r.Source.Ref = r.unlessEmpty(SourceRef, refs[0])
	}
	if hashes := f.Get("source_hashes").Names(); len(hashes) > 0 {
		r.Source.Hash = r.unlessEmpty(SourceHash, "sha256:"+strings.TrimPrefix(hashes[0], "sha256:"))
	}
	theirs, ours := [...]string{"public", "internal", "private", "secret"}, [...]string{"low", "medium", "high", "secret"}
	highest := -1
	for _, id := range cites {
		if t := store.Trace(id); t != nil {
			highest = max(highest, slices.Index(theirs[:], t.Fields.Text("sensitivity")))
			r.Sources = append(r.Sources, Contribution{SessionID: t.Fields.Text("session_id"), At: t.Fields.Get("event_time").Time()})
			r.Has |= Sources
		}
	}
	if highest >= 0 {
		r.Sensitivity = r.unlessEmpty(Sensitivity, ours[highest])
	}
}
