package schema

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// CutOff finds listings that end before the store does.
var CutOff = checks.Check{
	ID:          "export-cut-off",
	Clause:      "Way:P7 §3.5",
	Title:       "The export looks like one page of a longer listing",
	Demands:     "The audit sees every memory.",
	Needs:       needsExport,
	Limits:      "Knows a next-page key and each system's default page size. A listing cut at any other size, or filtered to one user, looks whole.",
	Remedy:      "List again with a higher limit (top_k in mem0), or put all pages in one folder. If the size is a coincidence, set export_complete in wayaudit.yaml.",
	Criticality: checks.Important,
	Profiles:    "AB",
}

// Cuts returns [CutOff] with its logic, for an export that is or is not declared complete.
func Cuts(complete bool) checks.Rule[*export.Summary] {
	return checks.Rule[*export.Summary]{Check: CutOff, Run: func(p *checks.Pass, s *export.Summary) { ReportCuts(p, s, complete) }}
}

// shownWhole shows a sentence of ours that holds names from the audited system, which --redact hides with it.
func shownWhole(p *checks.Pass, sentence string) string {
	if p.Show == nil {
		return sentence
	}
	return p.Show(sentence)
}

// ReportCuts is the logic of CutOff. Declaring the export complete answers a
// guess from its size, but not a file that says otherwise.
func ReportCuts(p *checks.Pass, s *export.Summary, complete bool) {
	p.Nothing("the export holds no record")
	if !complete {
		p.ProfileLacks("a profile covers the whole store; export all of it, and declare export_complete in wayaudit.yaml")
	}
	for _, e := range s.Exports {
		if e.Records+len(e.Cuts) > 0 {
			p.Examined(1)
		}
		for _, cut := range e.Cuts {
			if cut.Stated || !complete {
				p.Flagf(checks.Place{Subject: cut.Path, Path: cut.Path}, "%s, so memories may be missing from the audit", cut.Why)
			}
		}
		for _, reading := range e.Readings {
			p.Statef("%s: read %s", checks.Name(reading.Path), shownWhole(p, reading.Taken))
		}
		if len(e.LeftOut) > 0 {
			p.Statef("%d of the files beside the notes were not read, since they are neither Markdown nor a known export; the first is %s", len(e.LeftOut), checks.Name(e.LeftOut[0]))
		}
		if e.Format.Omits != "" {
			p.Limitf("an export in the %s format does not hold %s", e.Format.Name, e.Format.Omits)
		}
		if e.Format.Derived != 0 {
			p.Limitf("the %s format has no exact counterpart of %s; wayaudit derives what it can by convention", e.Format.Name, e.Format.Derived)
		}
	}
}
