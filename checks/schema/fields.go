package schema

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// Fields judges exports in a foreign format, once per field and not per record.
var Fields = []checks.Rule[*export.Summary]{inexpressibleField, omittedField}

var inexpressibleField = checks.Rule[*export.Summary]{
	Check: checks.Check{
		ID:          "inexpressible-field",
		Clause:      "Way:P2 §2.1",
		Title:       "The format lacks fields that the standard requires",
		Demands:     "Each record carries every field that §2.1 requires.",
		Needs:       needsExport,
		Limits:      "Judges the format, not the system: a field that is kept but not exported counts as missing. It is a flag, and fails under --profile or --gate schema.",
		Remedy:      "Nothing is damaged. To conform to the standard, store these fields and export Way records.",
		Criticality: checks.Important,
		Listed:      true,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, s *export.Summary) {
		eachForeign(p, s, func(e *export.Export) {
			for field := range export.Required.Each() {
				p.Examined(1)
				if !e.Format.Expresses.Has(field) {
					p.Reportf(gapOutcome(p), fieldPlace(e, field), "the %s format cannot express %s", e.Format.Name, field)
				}
			}
		})
	},
}

var omittedField = checks.Rule[*export.Summary]{
	Check: checks.Check{
		ID:          "omitted-field",
		Clause:      "Way:P2 §2.1",
		Title:       "Records leave out fields that the standard requires",
		Demands:     "Each record carries every field that §2.1 requires.",
		Needs:       needsExport,
		Limits:      "Counts the records for each field and does not name them. Way records are judged by record-schema instead. It is a flag, and fails under --profile or --gate schema.",
		Remedy:      "Fill the field whenever a memory is written.",
		Criticality: checks.Important,
		Listed:      true,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, s *export.Summary) {
		eachForeign(p, s, func(e *export.Export) {
			p.Examined(e.Records)
			for field := range (export.Required & e.Format.Expresses).Each() {
				omitted := e.Records - e.Present(field)
				switch {
				case omitted == 0:
				case field == export.VisibleTo:
					p.Flagf(fieldPlace(e, field), "%d of %d records omit %s, which the standard's text allows and its schema refuses", omitted, e.Records, field)
				default:
					p.Reportf(gapOutcome(p), fieldPlace(e, field), "%d of %d records omit %s, which the %s format can express", omitted, e.Records, field, e.Format.Name)
				}
			}
		})
	},
}

// gapOutcome fails a missing field only where conformance is asked about: a format's limits are not the system's damage.
func gapOutcome(p *checks.Pass) checks.Outcome {
	if p.Conformance || p.Profile.Letter != "" {
		return checks.Failed
	}
	return checks.Flagged
}

func eachForeign(p *checks.Pass, s *export.Summary, judge func(*export.Export)) {
	p.NotApplicable("the export holds no record in a foreign format")
	for _, e := range s.Exports {
		if e.Format != export.Way && e.Records > 0 {
			judge(e)
		}
	}
}

func fieldPlace(e *export.Export, field export.Fields) checks.Place {
	return checks.Place{Subject: field.String(), Path: e.Path, Key: e.Format.Name}
}
