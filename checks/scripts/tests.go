package scripts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

var unrunTest = checks.Rule[Facts]{
	Check: checks.Check{
		ID:      "unrun-test",
		Clause:  "MAQS:0.5a",
		Title:   "A test file is never run",
		Demands: "Verification that the repository holds is run by its pipeline.",
		Needs:   needsRepository,
		Limits: "Knows pytest, unittest, Jest, Vitest and go test. A file that any call may run counts as run, " +
			"and a variable that is set only in the CI service's settings is not seen.",
		Remedy: "Have a CI step run the file, and set what it needs, or delete it. " +
			"If a pipeline elsewhere runs it, name its script under scripts.entry_points, or list the file under scripts.exclude.",
		Criticality: checks.Important,
		Static:      true,
		ByFolder:    true,
	},
	Run: func(p *checks.Pass, f Facts) {
		switch {
		case f.Tests == nil:
			p.Nothing("tests are not traced under --staged, to keep the hook quick")
			return
		case f.Tests.Untraced != nil:
			p.Inconclusive("the pipeline could not be followed: %s", checks.Name(f.Tests.Untraced.Error()))
			return
		case f.Tests.NoPipeline:
			p.Nothing("the repository has no CI config, and no build file that runs a test; name its pipeline under scripts.entry_points")
		}
		p.Nothing("the repository has no test file")
		p.Examined(f.Tests.Files)
		tests := make([]rankedTest, len(f.Tests.Unrun))
		for i, test := range f.Tests.Unrun {
			tests[i] = ranked(test)
		}
		slices.SortStableFunc(tests, func(a, b rankedTest) int { return cmp.Compare(b.weight, a.weight) })
		for _, test := range tests {
			flagTest(p, test, f.Tests.CI)
		}
	},
}

// rankedTest is a test with what it is about, where that matters most to a memory system.
type rankedTest struct {
	wiring.UnrunTest
	topic  string
	weight int
}

// ranked goes by the file's path and, failing that, by how many of its tests name a topic.
func ranked(test wiring.UnrunTest) rankedTest {
	const namedByPath = 1 << 20
	topics := [][]string{
		{"deletion", "delet", "forget", "purg", "erase", "erasure", "gdpr", "tombstone"},
		{"isolation", "isolat", "tenant", "tenancy"},
		{"secrets", "secret", "redact", "credential", "encrypt", "pii"},
	}
	best := rankedTest{UnrunTest: test}
	for _, topic := range topics {
		weight := 0
		for i, text := range append([]string{test.Path}, test.Titles...) {
			text = strings.ToLower(text)
			switch {
			case !slices.ContainsFunc(topic[1:], func(stem string) bool { return strings.Contains(text, stem) }):
			case i == 0:
				weight = namedByPath
			default:
				weight++
			}
		}
		if weight > best.weight {
			best.topic, best.weight = topic[0], weight
		}
	}
	return best
}

func flagTest(p *checks.Pass, test rankedTest, ci bool) {
	at, skip := checks.Place{Subject: test.Path, Path: test.Path, Line: test.Skip.Line}, test.Skip
	step, file, about := "CI step", "CI file", ""
	if !ci {
		step, file = "build file", "build file"
	}
	if test.topic != "" {
		about = "; it tests " + test.topic
	}
	switch name := checks.Name(skip.Name); {
	case skip.Cause == suite.Unset && skip.Suite != "":
		p.Flagf(at, "a suite in it is skipped unless %s is set, and no %s sets that%s", name, file, about)
	case skip.Cause == suite.Unset:
		p.Flagf(at, "its tests are skipped unless %s is set, and no %s sets that%s", name, file, about)
	case skip.Cause == suite.Deselected:
		p.Flagf(at, "each %s that collects it leaves out the tests marked %s%s", step, name, about)
	case skip.Cause == suite.Long:
		p.Flagf(at, "its tests are skipped under -short, and each %s that collects it gives that flag%s", step, about)
	case skip.Cause == suite.Disabled:
		p.Flagf(at, "its tests are always skipped%s", about)
	default:
		p.Flagf(at, "no %s runs it%s", step, about)
	}
}
