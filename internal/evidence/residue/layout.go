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
	// It is recognised by its path, by a block of its bytes, or as a database by its tables.
	Named  func(path string) bool
	Holds  func(block []byte) bool
	Tables func(*sqlitefile.DB) bool
	// Blocks lists the compressions that parts of it may have.
	Blocks []*codec.Block
}

// commonLayouts come after those of the store systems.
var commonLayouts = []Layout{
	{Medium: Temporary, Named: func(name string) bool { return path.Ext(name) == ".tmp" }},
	{Medium: SQLiteLog, Named: func(name string) bool { return strings.HasSuffix(name, "-wal") || strings.HasSuffix(name, "-journal") }},
	{Medium: Git, Named: func(name string) bool { return slices.Contains(strings.Split(name, "/"), ".git") }},
	{Medium: SQLite, Tables: func(*sqlitefile.DB) bool { return true }},
}

// layout returns the first that fits, or that of a plain file.
func (s *scan) layout(fits func(*Layout) bool) Layout {
	for i := range s.layouts {
		if fits(&s.layouts[i]) {
			return s.layouts[i]
		}
	}
	return Layout{}
}
