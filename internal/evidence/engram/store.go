// Package engram reads the stores of Engram, a file-based memory for coding
// agents: memories in Markdown, the traces that they cite as evidence, the
// wrappers of those traces, the hash list and the index.
//
// The format is that of Engram 0.0.28, with what earlier releases left behind.
package engram

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Scope is the kind of root that a memory lies in.
type Scope string

// The two scopes.
const (
	Workspace Scope = "workspace"
	Global    Scope = "global"
)

// Store is one root, or some of the memories of a bundle.
type Store struct {
	// Path is how reports spell the root or the bundle.
	Path string
	// Bundle marks an export bundle, which has only memories, of both scopes.
	Bundle   bool
	Scope    Scope
	Memories []*Memory
	Traces   []*Trace
	Wrappers []*Wrapper
	// Receipts are the deferred saves of the inbox, of which only Text is read.
	Receipts []*Wrapper
	// Hashes and Index are nil where the file is absent.
	Hashes, Index *Listing
	// Removed lists the memories that the changelog names and the store no longer has.
	Removed []Change
	// Backups are the copies that Engram keeps of a memory that it migrates. They are not read.
	Backups []File

	traces  map[string]*Trace
	changes []Change
	cloned  map[string]bool
}

// Trace returns the trace with this id, or nil.
func (s *Store) Trace(id string) *Trace { return s.traces[id] }

// Cloned reports whether the store says that m was copied from the other scope.
func (s *Store) Cloned(m *Memory) bool {
	return s.cloned[m.home()] || m.Fields.Text("source") == "clone-memory"
}

// Read reads the store at root, a folder of the source. A file that cannot be
// opened is an error; one that Engram could not parse has its Damage set.
func Read(source evidence.Source, root string) (*Store, error) {
	s := &Store{Path: source.File(root).Path, traces: map[string]*Trace{}}
	err := source.Walk(root, func(n evidence.Node) error {
		name := strings.TrimPrefix(n.Name, root+"/")
		switch top, _, _ := strings.Cut(name, "/"); {
		case n.Err != nil:
			return n.Wrap(n.Err)
		case !n.Type.IsDir():
			return s.readFile(n.File, name, n.Type)
		case n.Name != root && !holdsMemories(top) && name != "traces" && name != "inbox":
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.Scope = s.scope(path.Join(cmp.Or(filepath.ToSlash(source.OnDisk), source.Path), root))
	entries := map[string]*Entry{}
	if s.Index != nil {
		for _, entry := range s.Index.Entries {
			entries[entry.Name] = entry
		}
	}
	for _, m := range s.Memories {
		m.Scope, m.Entry = s.Scope, entries[m.Name]
	}
	s.followChanges()
	return s, nil
}

func holdsMemories(folder string) bool {
	return folder == "archive" || slices.Contains(memoryFolders, folder)
}

var errNotRegular = errors.New("not a regular file; move it out of the store")

// readFile adds a file to the store, if it is of a kind that matters.
func (s *Store) readFile(file evidence.File, name string, mode fs.FileMode) error {
	top, _, _ := strings.Cut(name, "/")
	var format string
	var add func(raw, text []byte)
	var records *int
	switch extension := path.Ext(name); {
	case holdsMemories(top) && extension == ".md" && mode&fs.ModeSymlink == 0: // Engram skips a link
		format, records = "engram", new(1)
		add = func(raw, text []byte) { s.addMemory(file.Path, name, raw, text) }
	case top == "traces" && extension == ".jsonl":
		format, add = "engram-trace", func(_, text []byte) {
			t := parseTrace(name, text)
			t.Path, s.Traces, s.traces[t.ID] = file.Path, append(s.Traces, t), t
		}
	case top == "inbox" && extension == ".md":
		format, add = "engram-wrapper", func(_, text []byte) {
			w := parseWrapper(name, text)
			w.Path, s.Wrappers = file.Path, append(s.Wrappers, w)
		}
	case top == "inbox" && extension == ".json":
		format, add = "engram-receipt", func(_, text []byte) {
			s.Receipts = append(s.Receipts, &Wrapper{File: File{Path: file.Path, Name: name}, Text: string(text)})
		}
	case name == hashesFile:
		format, add = "engram-hashes", func(_, text []byte) { s.Hashes = parseHashes(text); s.Hashes.Path = file.Path }
	case name == indexFile:
		format, add = "engram-index", func(_, text []byte) { s.Index = parseIndex(text); s.Index.Path = file.Path }
	case name == "changelog.md":
		format, add = "engram-changelog", func(_, text []byte) { s.changes = parseChangelog(file.Path, text) }
	case holdsMemories(top) && extension == ".bak":
		s.Backups = append(s.Backups, File{Path: file.Path, Name: name})
		return nil
	default:
		return nil
	}
	if mode&^fs.ModeSymlink != 0 {
		return file.Wrap(errNotRegular)
	}
	return file.Read(func(r *bufio.Reader) (evidence.Content, error) {
		raw, err := evidence.ReadAll(r)
		if err != nil {
			return evidence.Content{}, err
		}
		text, err := evidence.ReadAll(evidence.Text(bytes.NewReader(raw)))
		add(raw, text)
		return evidence.Content{Format: format, Records: records}, err
	})
}

func (s *Store) addMemory(shown, name string, raw, text []byte) {
	m := ParseMemory(name, string(text))
	if !bytes.Equal(raw, text) {
		m.Damage = &Damage{1, "a byte-order mark hides its front matter; save it as UTF-8 without one"}
	}
	// Engram hashes the text as JavaScript decodes it, with U+FFFD for bad bytes.
	stored, _ := unicode.UTF8.NewDecoder().Bytes(raw)
	lf := bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n"))
	m.Path, m.Digests = shown, Digests{
		Stored: Sum(stored), LF: Sum(lf), CRLF: Sum(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))),
		Decoded: Sum(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))),
	}
	s.Memories = append(s.Memories, m)
}

// Sum returns the SHA-256 of data as Engram writes it, in lower-case hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// scope tells a root's scope by its place. A global root can be anywhere, and
// so can a copy of a workspace's, so outside .agents the files may overrule the place.
func (s *Store) scope(place string) Scope {
	if strings.HasSuffix("/"+place, "/"+workspaceRoot) {
		return Workspace
	}
	likely, other := Global, Workspace
	if path.Base(place) == olderRoot {
		likely, other = Workspace, Global
	}
	votes := map[Scope]int{likely: 1}
	for _, m := range s.Memories {
		votes[Scope(m.Fields.Text("scope"))]++
	}
	if s.Index != nil {
		for _, entry := range s.Index.Entries {
			votes[Scope(entry.Fields.Text("scope"))]++
		}
	}
	if votes[other] > votes[likely] {
		return other
	}
	return likely
}
