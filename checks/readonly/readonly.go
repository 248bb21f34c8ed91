// Package readonly judges P10: an audit leaves its target as it found it.
package readonly

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Facts is what the snapshot showed.
type Facts struct {
	// Verification leaves out the changes to volatile paths and to Redirected.
	tree.Verification
	// Redirected lists the files in the snapshot that the audit's own output leads to.
	Redirected []string
	// Confinement says which rights the process gave up.
	Confinement string
	// Outputs lists the reports that will be written to ignored paths of the tree.
	Outputs []string
	// Exits lists the links that lead out of the snapshot.
	Exits []string
	// Volatile counts the paths, of those examined, that are declared volatile.
	Volatile int
	// Unwatched lists the parts of the audited system of which they leave next to nothing watched.
	Unwatched []string
}

// Changed is the check that volatile paths are an exception to.
var Changed = checks.Check{
	ID:      "tree-changed",
	Clause:  "Way:P10 MAQS:P10 §3.5",
	Title:   "A file of the audited system changed during the audit",
	Demands: "An audit proves that it changed nothing: a snapshot before it equals one after it, untracked files included.",
	Needs:   "a tree or evidence on disk; standard input leaves nothing to compare",
	Limits: "Cannot tell who wrote. Trusts inode, size, mode, mtime and ctime, and hashes only files whose times are too recent or absent. " +
		"A file that was created and removed again between the two snapshots leaves no trace, nor does a write through a link that leads out of the tree.",
	Remedy:      "Audit a copy or a stopped system. If the live system changes these paths by itself, declare them under read_only.volatile or with --volatile.",
	Criticality: checks.Critical,
}

// Rules are the checks of the gate.
var Rules = []checks.Rule[Facts]{
	{Check: Changed, Run: findChanges},
	{Check: checks.Check{
		ID:          "output-redirected-into-tree",
		Clause:      "Way:P10 MAQS:P10 §3.5",
		Title:       "The audit's output is redirected into what it audits",
		Demands:     "The results of an audit go only to a report outside the audited system.",
		Needs:       Changed.Needs,
		Limits:      "Sees a redirection to a file, not what a program at the other end of a pipe writes afterwards.",
		Remedy:      "Redirect to a path outside the tree, or use --output FORMAT=PATH with a path that git ignores.",
		Criticality: checks.Recommended,
	}, Run: findRedirections},
}

func findChanges(p *checks.Pass, f Facts) {
	p.Examined(f.Examined - f.Volatile)
	if f.Examined == 0 {
		p.Nothing("the evidence came through a pipe, which leaves nothing to compare")
	}
	p.Statef("%s", f.Confinement)
	stateGaps(p, f)
	for _, output := range f.Outputs {
		p.Statef("the report %s is written into the tree after verification; git ignores it", checks.Name(output))
	}
	for _, change := range f.Changes {
		p.Failf(checks.Place{Subject: change.Path, Path: change.Path, Kind: string(change.Kind)},
			"%s between the snapshot and its verification", change.Kind.Explain())
	}
}

// stateGaps says what the snapshot does not vouch for.
func stateGaps(p *checks.Pass, f Facts) {
	both := func(format string, args ...any) {
		p.Statef(format, args...)
		p.Limitf(format, args...)
	}
	if f.Volatile > 0 {
		both("%d of %d paths are declared volatile, and are not shown to be unchanged", f.Volatile, f.Examined)
	}
	unwatched := func(format string, args ...any) {
		format = "the audit is not shown to be read-only, since the volatile paths leave " + format + " watched; audit a copy, or declare only the files that change"
		p.Inconclusive(format, args...)
		p.Lacks(format, args...)
		p.Limitf(format, args...)
	}
	if f.Volatile > 0 && f.Volatile == f.Examined {
		unwatched("nothing")
	} else {
		for _, part := range f.Unwatched {
			unwatched("less than a tenth of '%s'", checks.Name(part))
		}
	}
	const few = 5
	for i, link := range f.Exits {
		say := both
		if i >= few {
			say = p.Notef
		}
		say("not covered: %s is a link that leads out of the snapshot, so a write through it would not be seen", checks.Name(link))
	}
	if len(f.Exits) > few {
		both("not covered: %d more such links, which the notes of this check name", len(f.Exits)-few)
	}
}

func findRedirections(p *checks.Pass, f Facts) {
	if f.Examined == 0 {
		p.NotApplicable("nothing on disk is audited")
		return
	}
	if len(f.Unwatched) > 0 || f.Volatile == f.Examined {
		// A pass here would let the gate count as checked.
		p.Nothing("almost no file is watched, so it proves nothing that the output lies elsewhere")
	} else {
		p.Examined(1)
	}
	for _, name := range f.Redirected {
		p.Flagf(checks.Place{Subject: name, Path: name}, "the shell sends this audit's output here, which is a write into the audited system")
	}
}
