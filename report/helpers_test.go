package report

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/standard"
)

var writers = map[string]func(io.Writer, *Report) error{
	"text": WriteText, "brief": Brief{}.Write, "json": WriteJSON, "html": WriteHTML, "markdown": WriteMarkdown, "junit": WriteJUnit,
	"sarif":  func(w io.Writer, r *Report) error { return WriteSARIF(w, r, samePath) },
	"github": func(w io.Writer, r *Report) error { return WriteGitHub(w, r, samePath) },
}

func samePath(path string) string { return path }

func render(t testing.TB, format string, r *Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := writers[format](&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// resultOf runs a body as the check record-schema.
func resultOf(keep int, body func(*checks.Pass)) checks.Result {
	check, _ := gates.Find("record-schema")
	p := checks.NewPass(check, &checks.Env{Standard: standard.Embedded(), Keep: keep})
	p.Examined(1)
	body(p)
	result := p.Result()
	result.Gate, result.Blocks = "schema", result.Outcome == checks.Failed
	return result
}

func auditOf(result checks.Result) *gates.Audit {
	a := &gates.Audit{
		Standard: standard.Embedded(), Settings: gates.Settings{Now: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)},
		Evidence: []gates.Evidence{}, Results: []checks.Result{result},
		Gates: []gates.Summary{{Name: "schema", Outcome: result.Outcome, Examined: 1}, {Name: "erasure", Outcome: checks.NotChecked}},
	}
	if result.Blocks {
		a.RedBecause = []string{"failed: record-schema"}
	}
	return a
}

// showcase is the report of a real audit, with findings, metrics and a gate that was not checked.
func showcase(t testing.TB) *Report {
	t.Helper()
	a, err := gates.Run(t.Context(), gates.Options{
		Config: testkit.Fixture("quality/wayaudit.yaml"), Export: []string{testkit.Fixture("conforming/memories.jsonl"), "-"},
		Stdin: strings.NewReader(`{"schema_version":"omps-0.1.0","id":"mem_bare","content":{},"provenance":{}}`),
		Now:   time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC),
	})
	if err != nil {
		t.Fatal(err)
	}
	return New(a)
}

// reportNaming returns a report with name in every place that the audited system can reach.
func reportNaming(name string) *Report {
	a := auditOf(resultOf(0, func(p *checks.Pass) {
		p.Failf(checks.Place{Subject: name, Path: name, Line: 3, Kind: "kind"}, "refers to %s", name)
		p.Failf(checks.Place{Subject: name, Kind: "kind"}, "has no path")
		p.Flagf(checks.Place{Path: name, Offset: new(int64(7))}, "has no subject")
		p.Statef("%s is stated", name)
		p.Notef("%s is noted", name)
		p.Limitf("%s is a limit", name)
		p.Lacks("%s is lacking", name)
		p.Measure(checks.Metric{Name: "R_at_5", Value: 0.75, N: 4, Definition: name, Interval: &[2]float64{0.3, 0.95}})
	}))
	a.Settings.System, a.Settings.Target, a.Settings.File, a.Settings.EmbeddingModel, a.Settings.PolicyVersion = name, name, name, name, name
	a.Evidence = []gates.Evidence{{Path: name, Kind: "export", Format: "way", SHA256: string(bytes.Repeat([]byte("ab"), 32)), Records: new(2)}}
	a.Exceptions = []gates.Exception{{Check: name, Path: name, Reason: name, Owner: name, Expires: "2027-01-31", Status: exceptions.Unused}}
	a.Guards = []gates.Guard{{Remediation: name, Summary: name, Test: name, Status: "missing"}}
	a.Exports = []gates.FieldTable{{Path: name, Format: "way", Records: 2, Fields: []gates.Field{{Name: "consent", Required: true, State: "omitted", Present: 1}}}}
	return New(a)
}
