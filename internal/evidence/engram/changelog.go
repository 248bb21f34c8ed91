package engram

import (
	"path"
	"strings"
)

// Change is a line of the changelog about a memory's file: "- <time> <path>: <message>".
type Change struct {
	// File is the changelog with the line, and its Name the memory's path from the root.
	File
	Message string
}

// ID returns the id of the memory, which Engram names its file after.
func (c Change) ID() string { return strings.TrimSuffix(path.Base(c.Name), ".md") }

func parseChangelog(shown string, text []byte) (changes []Change) {
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		_, event, _ := strings.Cut(strings.TrimPrefix(line, "- "), " ")
		name, message, _ := strings.Cut(event, ": ")
		name = strings.ReplaceAll(name, `\`, "/")
		if top, _, _ := strings.Cut(name, "/"); holdsMemories(top) && path.Ext(name) == ".md" {
			changes = append(changes, Change{File{Path: shown, Name: name, Line: number}, strings.TrimSpace(message)})
		}
	}
	return changes
}

// followChanges finds the memories that were cloned and those that are gone.
// A memory that was moved or archived is known by its id.
func (s *Store) followChanges() {
	known := map[string]bool{}
	for _, m := range s.Memories {
		known[m.ID], known[Change{File: m.File}.ID()] = true, true
	}
	s.cloned = map[string]bool{}
	for _, c := range s.changes {
		if strings.HasPrefix(c.Message, "clone") {
			s.cloned[c.Name] = true
		}
		if !known[c.ID()] {
			known[c.ID()], s.Removed = true, append(s.Removed, c)
		}
	}
}

// Slug spells a text as Engram does in ids and file names: in lower case, with
// one hyphen for each run of anything but ASCII letters and digits.
func Slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
}

// Wording returns the part of a memory's id that Engram took from its text, as
// a [Slug]. It is empty for the id that a title without ASCII gets.
func Wording(id string) string {
	if hash, ok := strings.CutPrefix(id, "memory-"); ok && !strings.Contains(hash, "-") {
		return ""
	}
	// A long title is cut short behind the memory's type, and a clash adds eight hex digits.
	if first, rest, _ := strings.Cut(id, "-"); rest != "" && (first == "rule" || first == "skill" || first == "knowledge") {
		id = rest
	}
	if i := strings.LastIndexByte(id, '-'); i > 0 && len(id)-i == 1+8 && strings.Trim(id[i+1:], "0123456789abcdef") == "" {
		id = id[:i]
	}
	return id
}
