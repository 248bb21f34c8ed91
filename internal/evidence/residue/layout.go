package residue

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Medium names the kind of file that holds residue, which decides the remedy.
type Medium string

// The media that belong to no store system.
const (
	File      Medium = ""
	Temporary Medium = "temporary file"
	Backup    Medium = "archive"
	Git       Medium = "git"
	SQLite    Medium = "SQLite"
	SQLiteLog Medium = "SQLite log"
)

// Layout is a kind of file that a store system writes.
type Layout struct {
	Medium Medium
	// Format names it in the list of evidence.
	Format string
	// It is recognised by its tables if it is a database, and otherwise by all of the other three that are set.
	// Starts sees the first bytes, and Holds any block of them.
	Tables        func(*sqlitefile.DB) bool
	Named         func(path string) bool
	Starts, Holds func([]byte) bool
	// Blocks lists the compressions that parts of it may have. If it is empty, they are [codec.Frames].
	Blocks []*codec.Block
	// Keeps lists what the system keeps in such files. Once they are decoded, no survivor has to show that the search can see it.
	Keeps []Kind
	// Unlisted says that the live records in it are not read, so that only an export tells a survivor from a deleted text.
	Unlisted bool
	// Undecoded, if set, is what any such file may hide.
	Undecoded codec.Undecoded

	// media is set for a picture or the like.
	media bool
}

// Fits reports whether a file that is no database has the layout, going by its start.
func (l *Layout) Fits(name string, head []byte) bool {
	return l.Tables == nil && (l.Named == nil || l.Named(name)) && (l.Starts == nil || l.Starts(head)) && (l.Holds == nil || l.Holds(head))
}

func (l *Layout) isNone() bool {
	return l.Medium == File && l.Keeps == nil && l.Undecoded.Why == "" && !l.media
}

// whole returns the block that decodes all of the file, if there is one.
func (l *Layout) whole() *codec.Block {
	if len(l.Blocks) == 1 && l.Blocks[0].Read != nil {
		return l.Blocks[0]
	}
	return nil
}

func (s *scan) layoutOf(name string, head []byte) Layout {
	layout := s.layout(func(l *Layout) bool { return l.Fits(name, head) })
	if sealed := codec.Sealed(head); sealed != "" {
		layout.Undecoded.Why = "is compressed or encrypted (" + sealed + ")"
	}
	layout.media = codec.IsMedia(head)
	return layout
}

// commonLayouts come after those of the store systems.
var commonLayouts = []Layout{
	{Medium: Temporary, Named: func(name string) bool { return path.Ext(name) == ".tmp" }},
	{Medium: SQLiteLog, Named: func(name string) bool { return strings.HasSuffix(name, "-wal") || strings.HasSuffix(name, "-journal") }},
	{Medium: Git, Named: func(name string) bool { return slices.Contains(strings.Split(name, "/"), ".git") }},
	{Medium: SQLite, Tables: func(*sqlitefile.DB) bool { return true }},
}

// CommonLayouts returns those that belong to no system.
func CommonLayouts() []Layout { return commonLayouts }

// layout returns the first that fits, or that of a plain file.
func (s *scan) layout(fits func(*Layout) bool) Layout {
	for i := range s.layouts {
		if fits(&s.layouts[i]) {
			return s.layouts[i]
		}
	}
	return Layout{}
}
