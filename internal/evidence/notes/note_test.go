package notes

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const sample = "---\ntype: user\n---\n\nTitle\n=====\n\n1. First\n   - nested\n2. Second\n\n[ref]: other.md\n\n<!-- aside -->\n\n```sh\nmake\n```\n"

func TestEntriesHaveTheirLines(t *testing.T) {
	want := []Entry{
		{5, Heading, "Title\n====="}, {8, Prose, "First\n   - nested"}, {10, Prose, "Second"},
		{12, Prose, "[ref]: other.md"}, {14, Comment, "<!-- aside -->"}, {16, Code, "```sh\nmake\n```"},
	}
	for _, text := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n")} {
		if n := Parse("a.md", Topic, text); !slices.Equal(n.Entries, want) || n.Front.Get("type").Str() != "user" || n.Tear.Kind != "" {
			t.Errorf("got %+v, torn: %+v", n.Entries, n.Tear)
		}
	}
}

func TestTears(t *testing.T) {
	for text, want := range map[string]Tear{
		"---\n\nA rule, and no front matter.\n": {}, "- [Tea](tea.md)": {}, "- [ ] A task": {},
		"a\nb\xc3": {2, NotText}, "a\n\x00\x00": {2, ZeroBytes}, "---\ntype: us": {1, OpenFront},
		"a\n\n```sh\nmake": {3, OpenFence}, "- [Tea](tea.md)\n- [Jam](ja": {2, OpenLink},
	} {
		if got := Parse("MEMORY.md", Index, text).Tear; got != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestRoles(t *testing.T) {
	files := fstest.MapFS{
		"MEMORY.md": {Data: []byte("- See [the guide](GUIDE.md).\n")}, "GUIDE.md": {},
		".claude/memory/MEMORY.md": {}, "claw/SOUL.md": {}, "loud/memory/MEMORY.MD": {}, "paw/SOUL.MD": {}, "hermes/MEMORY.md": {Data: []byte("a\n§\nb")},
	}
	type told struct {
		role  Role
		known bool
	}
	for name, want := range map[string]told{
		"MEMORY.md": {Index, true}, "GUIDE.md": {Topic, false}, "docs/memory.md": {Topic, false}, ".claude/memory/sub/tea.md": {Topic, true},
		"claw/MEMORY.md": {Workspace, true}, "claw/AGENTS.md": {Persona, true}, "claw/memory/tea.md": {Plain, true}, "hermes/USER.md": {Sections, true},
		"src/AGENTS.md": {Chained, true}, "GEMINI.md": {Importing, true}, ".github/instructions/go.instructions.md": {Rules, true},
		"web/.cursor/rules/a/b.mdc": {Rules, true}, ".clinerules": {Rules, true},
		"loud/memory/MEMORY.MD": {Index, true}, "loud/memory/TEA.MD": {Topic, true}, "CLAUDE.MD": {Importing, true}, "paw/USER.MD": {Workspace, true},
		"memory-bank/progress.md": {Plain, true}, ".serena/memories/a.md": {Plain, true},
	} {
		if role, known := NewFolder(files, "app").Role(name); (told{role, known}) != want {
			t.Errorf("%s: got %s, %t", name, role, known)
		}
	}
}

// FuzzParse demands that every letter of the body is in an entry, where the detectors will see it.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "\n\n  - a\n\t- b\n> c\n***\n@d.md", "a\n§\nb", "- - a\n-\n1) b"} {
		f.Add(seed)
	}
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < 'a' || r > 'z' {
				return -1
			}
			return r
		}, text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, role := range []Role{Index, Importing, Plain, Sections} {
			n := Parse("a.md", role, text)
			var all strings.Builder
			for _, entry := range n.Entries {
				all.WriteString(entry.Text)
			}
			if letters(all.String()) != letters(n.Body) {
				t.Errorf("as %s, %q has the entries %+v", role, n.Body, n.Entries)
			}
		}
	})
}

func TestEachLineEndingGivesTheSameEntries(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		entries := Parse("a.md", Plain, "- tea"+ending+"- jam"+ending).Entries
		if len(entries) != 2 || entries[1] != (Entry{2, Prose, "jam"}) {
			t.Errorf("%q: got %+v", ending, entries)
		}
	}
}

func TestNoBreakSpacesGiveTheSameEntries(t *testing.T) {
	const text = " \n# Drinks\n- tea\n  - green\n- [Jam](jam.md)\n \nA word\n \n1. One\n"
	for _, role := range []Role{Plain, Index} {
		want, got := Parse("a.md", role, text), Parse("a.md", role, strings.ReplaceAll(text, " ", "\u00a0"))
		for i := range got.Entries {
			got.Entries[i].Text = strings.ReplaceAll(got.Entries[i].Text, "\u00a0", " ")
		}
		if len(want.Entries) != 5 || !slices.Equal(got.Entries, want.Entries) || !slices.Equal(got.Links, want.Links) {
			t.Errorf("as %s: got %+v, want %+v", role, got, want)
		}
	}
}

func TestLinksAndImportsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		`- [Tea](my\_tea.md)`: "my_tea.md", "- [Tea](q&amp;a.md)": "q&a.md", `- [Tea](drinks\tea.md)`: "drinks/tea.md",
		"- [Tea](50%_off.md)": "50%_off.md", "- [Tea](green%20thé.md#hot)": "green thé.md", "- Tea <!-- [Old](old.md) -->": "",
		"- `tea.md` — hot": "tea.md", "- **tea.md**: hot": "tea.md", "- [[tea#Hot|Tea]]": "tea.md", "- [Tea](green tea.md)": "green tea.md",
		"- `tea.md`, see [Jam](jam.md)": "jam.md", "- Read tea.md": "", "- tea.mdx": "", "- ../tea.md": "",
		"**@docs/tea.md**": "docs/tea.md", "**See @docs/tea.md**.": "docs/tea.md", "@./docs/**": "", "@docs/*.md": "",
	} {
		role := Index
		if strings.Contains(text, "@") {
			role = Importing
		}
		n, got := Parse("a.md", role, text+"\n"), ""
		for _, link := range slices.Concat(n.Links, n.Listed) {
			got += link.Target
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlyACodeBlockHidesAConflict(t *testing.T) {
	const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"
	for before, want := range map[string]int{
		"": 1, "```make``` builds it.\n": 2, "````md\n```sh\n````\n": 4, "```\n~~~\n```\n": 4, "```\n": 0, "````md\n```\n": 0, "~~~\n```\n": 0,
	} {
		if got := ConflictLine(before + conflict); got != want {
			t.Errorf("after %q: got %d, want %d", before, got, want)
		}
	}
}
