package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/standard"
)

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := got
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, got)
		}
	}
}

func TestBriefSaysACommonMessageOnce(t *testing.T) {
	got := render(t, "brief", New(auditOf(resultOf(100, func(p *checks.Pass) {
		for i := range 250 {
			p.Failf(checks.Place{Subject: fmt.Sprint("mem_", i), Path: "m.jsonl", Line: i + 1}, "has no owner")
		}
	}))))
	wantParts(t, got, "(250 findings)\n  m.jsonl:1: mem_0\n", "  m.jsonl:6: mem_5\n  each: has no owner\n  fix: ", "\n  244 more findings")
}

func TestBriefShowsARareKindAmongACommonOne(t *testing.T) {
	got := render(t, "brief", New(auditOf(resultOf(100, func(p *checks.Pass) {
		for i := range 250 {
			p.Failf(checks.Place{Subject: fmt.Sprint("mem_", i), Kind: "common"}, "has no owner")
		}
		p.Failf(checks.Place{Subject: "mem_last", Kind: "rare"}, "has no id")
	}))))
	wantParts(t, got, "mem_4: has no owner\n  mem_last: has no id\n  fix: ", "245 more")
}

func TestBriefTakesNoRemedyFromAName(t *testing.T) {
	got := render(t, "brief", New(auditOf(resultOf(0, func(p *checks.Pass) {
		p.Failf(checks.Place{Subject: "a"}, "refers to %s", checks.Name("b; fix: c"))
	}))))
	wantParts(t, got, "  a: refers to b; fix: c\n  fix: ")
}

func TestBriefGroupsFilesByFolder(t *testing.T) {
	p := checks.NewPass(checks.Check{ID: "files", Remedy: "Run them.", ByFolder: true}, &checks.Env{Standard: standard.Embedded(), Keep: 100})
	flag := func(folder string, n int) {
		for i := range n {
			name := fmt.Sprintf("%s/%d.py", folder, i)
			p.Flagf(checks.Place{Subject: name, Path: name}, "is not run")
		}
	}
	flag("first", 2)
	flag("large", 300)
	for i, folder := range strings.Fields("third a b c d e") {
		flag(folder, 3+i)
	}
	wantParts(t, render(t, "brief", New(auditOf(p.Result()))), `(335 findings)
  first/ (2 files)
    0.py: is not run
    1.py: is not run
  large/ (300 files, 3 shown)
`, `    2.py: is not run
  e/ (8 files)
  d/ (7 files)
  c/ (6 files)
  and 2 more folders; --all-findings lists every file
  fix: Run them.
`)
}

func TestWrapKeepsEveryWordAndTheWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		words := make([]string, 1+random.IntN(40))
		for i := range words {
			words[i] = strings.Repeat([]string{"a", "я", "記"}[random.IntN(3)], 1+random.IntN(12))
		}
		out := &terminal{width: 30 + random.IntN(90)}
		out.wrap("  ", "    ", strings.Join(words, " "))
		if strings.Join(strings.Fields(out.String()), " ") != strings.Join(words, " ") || lipgloss.Width(out.String()) > out.width {
			t.Fatalf("%q at width %d became:\n%s", words, out.width, out)
		}
	}
}

func TestBriefRepeatsAWholeReason(t *testing.T) {
	a := auditOf(resultOf(0, func(*checks.Pass) {}))
	a.RedBecause = []string{"regression: evidence is gone: a, b, c, d, e, f, g, h"}
	wantParts(t, render(t, "brief", New(a)), "  regression: evidence is gone: a, b, c, d, e, f and 2 more\n", Red+"  regression: evidence is gone\n")
}
