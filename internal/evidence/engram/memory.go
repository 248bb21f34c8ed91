package engram

import (
	"cmp"
	"path"
	"strings"
)

// File is a file of a store, or an item of a bundle.
type File struct {
	// Path is how reports spell it, and Name is its path from the store's root.
	Path, Name string
	// Line is set for an item of a bundle, all of which is reported at that line.
	Line   int
	Fields Fields
	// Damage is set if Engram cannot read the file. Fields has what could be saved.
	Damage *Damage
}

// LineOf returns the line of a key, or the first line if the key is absent.
func (f *File) LineOf(key string) int { return cmp.Or(f.Line, f.Fields.Get(key).Line, 1) }

// Memory is a rule, a skill or a piece of knowledge.
type Memory struct {
	File
	// ID is the id key or, failing that, the file's name.
	ID       string
	Scope    Scope
	Archived bool
	Body     string
	BodyLine int
	Digests  Digests
	// Entry is the memory's entry in the index, if it has one.
	Entry *Entry
}

// Digests are hex SHA-256 sums of a memory's file, as it is and as it may have
// been before an editor or a checkout converted it. A bundle has none.
type Digests struct{ Stored, LF, CRLF, Decoded string }

// ParseMemory reads the text of the memory at name in a root.
func ParseMemory(name, text string) *Memory {
	m := &Memory{File: File{Name: name}, Archived: strings.HasPrefix(name, "archive/")}
	line := 1
	// Archiving puts comments and a blank line in front of the file.
	if m.Archived && strings.HasPrefix(text, "<!--") {
		if at := strings.Index(text, "\n---"); at >= 0 {
			line, text = line+strings.Count(text[:at+1], "\n"), text[at+1:]
		}
	}
	m.Fields, m.Body, m.BodyLine, m.Damage = splitFront(text, line)
	m.ID = cmp.Or(m.Fields.Text("id"), strings.TrimSuffix(path.Base(name), ".md"))
	return m
}

// home returns the memory's path from the root as it was before it was archived.
func (m *Memory) home() string {
	if parts := strings.SplitN(m.Name, "/", 3); m.Archived && len(parts) == 3 {
		return parts[2] // after archive/<date>/
	}
	return m.Name
}

// IsV3 reports whether the memory claims schema 3. Schemas 1 and 2 have no such key.
func (m *Memory) IsV3() bool { return m.Fields.Text("schema_version") == "3" }

// Lifecycle returns the lifecycle key in lower case, and "active" where there is none.
func (m *Memory) Lifecycle() string {
	return cmp.Or(strings.ToLower(m.Fields.Text("lifecycle")), "active")
}

// Authority returns the authority key, or what Engram takes it to be.
func (m *Memory) Authority() string {
	if m.Fields.Text("type") == "knowledge" {
		return cmp.Or(m.Fields.Text("authority"), "reference")
	}
	return cmp.Or(m.Fields.Text("authority"), "instruction")
}

// Retired reports whether the memory is archived or marked as superseded.
func (m *Memory) Retired() bool {
	return m.Archived || m.Lifecycle() == "archived" || m.Lifecycle() == "superseded"
}

// Cites returns the ids of the memory's traces.
func (m *Memory) Cites() []string { return m.Fields.Get("evidence_refs").Names() }
