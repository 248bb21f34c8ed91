package damage

import (
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

var memoryInGit = stream{
	Check: checks.Check{
		ID:          "memory-in-git",
		Clause:      "§3.3",
		Title:       "A database or export of people's memories is in git",
		Demands:     "It must be possible to delete a memory everywhere, and git copies it into every clone.",
		Needs:       "a repository (DIR) with memory files",
		Limits:      "A flag, since the data may be invented. A hook names databases and exports that are new or changed in the commit; a whole audit names tracked databases. An export that the config or a flag names, and a folder of tests or fixtures, are left alone.",
		Remedy:      "Run `git rm --cached` on the file and add it to .gitignore. If it was pushed, rewrite the history too. Invented data can go in a folder named fixtures, or under exclude.",
		Criticality: checks.Critical,
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		found := f.Discovery
		if p.Examined(max(len(found.Read), len(found.InGit))); found.Looked {
			p.Nothing("the tree has no memory files")
		}
		list(p, "found memory in", found.Read)
		list(p, "left out, as test data, other people's code or excluded:", found.Left)
		for _, name := range found.InGit {
			if at := (checks.Place{Subject: name, Path: name}); f.Staged {
				p.Flagf(at, "this file holds people's memories or conversations, and they are about to enter git history")
			} else {
				p.Flagf(at, "this file holds people's memories or conversations, and git tracks it")
			}
		}
	},
}

// list states the first few files, and notes them all.
func list(p *checks.Pass, what string, names []string) {
	const few = 3
	var shown []string
	for _, name := range names {
		if p.Show != nil {
			name = p.Show(name) // a path, however many words it has
		}
		if shown = append(shown, name); len(names) > few {
			p.Notef("%s %s", what, name)
		}
	}
	if len(shown) > few {
		shown = append(shown[:few], fmt.Sprintf("and %d more", len(shown)-few))
	}
	if len(shown) > 0 {
		p.Statef("%s %s", what, strings.Join(shown, ", "))
	}
}
