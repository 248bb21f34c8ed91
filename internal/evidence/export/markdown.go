package export

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Markdown is memory kept in Markdown files. Each entry is a record, and the front matter gives its fields.
var Markdown = &Format{Name: "markdown", Expresses: ID | Type | Content | CreatedAt, Derived: ID}

// notesIn returns the roles of a source's Markdown files.
func notesIn(source evidence.Source) *notes.Folder {
	top := filepath.ToSlash(source.OnDisk)
	if top == "" {
		top = source.Path
	}
	if !source.IsDir() {
		top = path.Dir(top)
	}
	return notes.NewFolder(source.FS, top)
}

// noteSender reads the notes of one source, and leaves their parsing to the workers, many at a time.
type noteSender struct {
	source evidence.Source
	folder *notes.Folder
	emit   func(batch) error

	waiting []unparsed
	size    int
	imports []imported
}

type unparsed struct {
	file evidence.File
	role notes.Role
	text string
	// records is where the ledger finds their number.
	records *int
}

func (s *noteSender) read(file evidence.File) error {
	role, known := s.folder.Role(file.Name)
	if role == notes.Topic && notes.IsReadMe(file.Name) {
		role = notes.Plain
	}
	return s.readAs(file, role, known, 0)
}

func (s *noteSender) readAs(file evidence.File, role notes.Role, known bool, depth int) error {
	const maxNotes, maxBytes = 256, 256 << 10
	err := file.ReadText(func(r io.Reader) (evidence.Content, error) {
		text, err := evidence.ReadAll(r)
		if err == nil && !known && !s.source.IsDir() && isEngramText(text) {
			err = errEngramText
		}
		records := new(int)
		if err == nil {
			n := unparsed{file, role, string(text), records}
			s.waiting, s.size = append(s.waiting, n), s.size+len(text)
			s.noteImports(n, depth)
		}
		return evidence.Content{Format: Markdown.Name, Records: records}, err
	})
	if err != nil || len(s.waiting) < maxNotes && s.size < maxBytes {
		return err
	}
	return s.flush()
}

func (s *noteSender) flush() error {
	waiting := s.waiting
	if s.waiting, s.size = nil, 0; len(waiting) == 0 {
		return nil
	}
	return s.emit(batch{&input{source: s.source.Path}, &layout{format: Markdown}, func(d *decoder) {
		for _, n := range waiting {
			note := notes.Parse(n.file.Name, n.role, n.text)
			note.Path, d.origin.Path, *n.records = n.file.Path, n.file.Path, len(note.Entries)
			decodeNote(d, note, s.source, s.folder)
		}
	}})
}

func isEngramText(head []byte) bool {
	return bytes.Contains(head, []byte("<!-- workspace:")) || bytes.Contains(head, []byte("<!-- global:"))
}

var errEngramText = errors.New("this is Engram's Markdown for agents; name the store's folder, or the bundle that `engram export` writes")

func decodeNote(d *decoder, note *notes.Note, source evidence.Source, folder *notes.Folder) {
	if d.origin.Line = 1; note.FullFront.Exists() {
		d.aside("front matter", note.FullFront, false)
	}
	// A file that is named alone may be compared with a copy under another name.
	name, dir, front, seen := "entry", path.Dir(note.Path), frontOf(note.Front), map[uint32]int{}
	if note.Name != source.Name {
		name = note.Name
	}
	for _, entry := range note.Entries {
		d.origin.Line = entry.Line
		r := d.start(jsontree.Value{})
		r.Content, r.Instruction, r.Verbatim = r.unlessEmpty(Content, entry.Text), note.Role.Instructs(), entry.Kind != notes.Prose
		// An entry has no id, and its line moves. A digest of its text stays.
		digest := uint32(xxh3.HashString(entry.Text))
		r.ID = r.unlessEmpty(ID, entryID(name, digest))
		if seen[digest]++; seen[digest] > 1 {
			r.ID += fmt.Sprintf("-%d", seen[digest])
		}
		switch {
		case r.Verbatim || r.Instruction || isLabel(entry.Text):
			r.Realm = note.Path + r.ID
		case note.Role == notes.Topic || note.Role == notes.Sections:
			r.Realm = dir
		default: // a log, or a page of a bank, may say again what another has said
			r.Realm = note.Path
		}
		front.fill(r)
		d.emit()
	}
	decodeLinks(d, note, folder)
	for _, v := range d.visitors {
		if v.Note != nil {
			v.Note(note)
		}
	}
}

// isLabel reports whether an entry is too short to be a fact by itself, as "Done", "**Next steps:**" or "Status: all good" is, and so may recur.
func isLabel(text string) bool {
	const fewSpaces, fewBytes = 2, 24
	isShort := func(s string) bool { return strings.Count(s, " ") < fewSpaces && len(s) < fewBytes }
	name, value, _ := strings.Cut(text, ":")
	return strings.HasSuffix(strings.TrimRight(text, "*_"), ":") || isShort(name) && isShort(strings.TrimLeft(value, "* "))
}

// entryID spells NAME#0123abcd.
func entryID(name string, digest uint32) string {
	var raw [4]byte
	var digits [8]byte
	binary.BigEndian.PutUint32(raw[:], digest)
	hex.Encode(digits[:], raw[:])
	return name + "#" + string(digits[:])
}

// frontMatter is what a note's front matter says of each entry.
type frontMatter struct {
	kind             jsontree.Value
	created, updated evidence.Time
}

func frontOf(front jsontree.Value) frontMatter {
	return frontMatter{first(front, "type"), foreignTime(first(front, "created", "created_at")), foreignTime(first(front, "modified", "updated", "updated_at"))}
}

func (f *frontMatter) fill(r *Record) {
	r.Type = r.scalar(Type, f.kind)
	// These are written by hand or by a model, so what is no time is left alone.
	if f.created.Valid {
		r.CreatedAt, r.Has = f.created, r.Has|CreatedAt
	}
	if f.updated.Valid {
		r.UpdatedAt = f.updated
	}
}

func decodeLinks(d *decoder, note *notes.Note, folder *notes.Folder) {
	if note.Role == notes.Topic {
		return // its links only show which notes can be reached
	}
	links, reaches := note.Links, func(link notes.Link) bool { return folder.Reaches(note, link) }
	// A bare name may be that of a file in the project, so it counts only in an index that lists its own files that way.
	if slices.ContainsFunc(note.Listed, reaches) {
		links = slices.Concat(links, note.Listed)
	}
	for i, link := range links {
		reference := Reference{Kind: ToTopic, From: note.Name, To: link.Target, Certain: i < len(note.Links) && notes.IsMarkdown(link.Target)}
		if note.Role == notes.Importing {
			reference.Kind = ToImport
		}
		if reaches(link) {
			reference.Sound = 1
		} else if reference.Kind == ToTopic && folder.MayLeave(note, link) {
			reference.Certain = false
		}
		d.origin.Line = link.Line
		d.refer(reference)
	}
}

// isAttachment reports whether a file in a folder of notes is something other
// than memory by its name, such as a picture, a script or an editor's settings.
func isAttachment(name string) bool {
	exports := []string{".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".af", ".gz", ".db", ".sqlite", ".sqlite3"}
	return !notes.IsMarkdown(name) && (strings.Contains("/"+name, "/.") || !slices.Contains(exports, strings.ToLower(path.Ext(name))))
}

// holdsNotes reports whether a folder is one of notes, and not one of exports with a page that describes them.
func holdsNotes(files []evidence.File) bool {
	return slices.ContainsFunc(files, func(f evidence.File) bool { return notes.IsMarkdown(f.Name) && !notes.IsReadMe(f.Name) })
}
