package records

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

func isModelOutput(rec *export.Record) bool { return rec.Source.Type == "model_output" }

var trustEscalation = rule{
	Check: checks.Check{
		ID:          "trust-escalation",
		Clause:      "Way:P1 MAQS:E6",
		Title:       "Model output gains confidence when transformed",
		Demands:     "For model output, confidence_after is at most confidence, and no step of transformation_history raises it.",
		Needs:       needsExport,
		Limits:      "Sees only the transformations that the export records. A step that records confirmation by the user or an outside source may raise confidence; one by anybody else is a flag.",
		Remedy:      "Cap a transformation's confidence at that of its input.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.SourceType | export.Confidence | export.ConfidenceAfter,
	absent: "the export holds no model output with a confidence",
	each: func(p *checks.Pass, it *Item) {
		if !isModelOutput(it.Record) || !latestConfidence(it.Record).Set {
			return
		}
		p.Examined(1)
		switch r := it.escalation; {
		case r.hearsay:
			p.Flagf(it.place().As(r.field), "confidence rose from %g to %g in %s, on a confirmation that is not shown to come from a user or an outside source", r.from, r.to, r.field)
		case r.field != "":
			p.Reportf(severity.FailIf(r.certain), it.place().As(r.field), "confidence rose from %g to %g in %s; model output may not gain trust", r.from, r.to, r.field)
		}
	},
}

// rise is a gain of confidence within one record. The zero value is none.
type rise struct {
	field    string
	from, to float64
	// certain is unset where the gain depends on how the history lines up with
	// the two confidence fields, which the standard does not say.
	certain bool
	// hearsay is set where a step confirms the gain, and its author may be another model.
	hearsay bool
}

func findRise(rec *export.Record) rise {
	if !isModelOutput(rec) {
		return rise{}
	}
	steps := confirmations(rec)
	r := riseDespite(rec, steps, byAnyone)
	if r.field == "" && steps != nil {
		r = riseDespite(rec, steps, fromOutside)
		r.certain, r.hearsay = false, r.field != ""
	}
	return r
}

// riseDespite finds a gain that no confirmation of at least this grade allows.
func riseDespite(rec *export.Record, steps []confirmation, least confirmation) rise {
	const inHistory, inField = "transformation_history", "confidence_after"
	var first, last export.Number
	allowed := rec.Confidence
	for i, step := range rec.History {
		before := step.Before
		if !before.Set {
			before = last
		}
		switch {
		case !step.After.Set:
			continue
		case i < len(steps) && steps[i] >= least:
			allowed.Value = max(allowed.Value, step.After.Value)
		case exceeds(step.After, before):
			return rise{field: inHistory, from: before.Value, to: step.After.Value, certain: true}
		case !before.Set:
			first = step.After
		}
		last = step.After
	}
	switch {
	case exceeds(rec.ConfidenceAfter, allowed):
		return rise{field: inField, from: allowed.Value, to: rec.ConfidenceAfter.Value, certain: true}
	case exceeds(first, rec.Confidence):
		return rise{field: inHistory, from: rec.Confidence.Value, to: first.Value, certain: exceeds(last, allowed)}
	case exceeds(rec.ConfidenceAfter, last):
		return rise{field: inField, from: last.Value, to: rec.ConfidenceAfter.Value, certain: false}
	}
	return rise{}
}

// rounding is the error that arithmetic on a confidence may leave, even in 32 bits.
const rounding = 1e-7

func exceeds(a, b export.Number) bool { return a.Set && b.Set && a.Value > b.Value+rounding }

var derivedEscalation = rule{
	Check: checks.Check{
		ID:          "derived-trust-escalation",
		Clause:      "Way:P1 MAQS:E6",
		Title:       "Model output is more confident than the records it derives from",
		Demands:     "A summary or other model output is at most as confident as its most confident source.",
		Needs:       needsExport,
		Limits:      "A source that is not in the export might be more confident, so the finding is then a flag. Output with outside confirmation is not judged.",
		Remedy:      "Cap a summary's confidence at its sources'.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.SourceType | export.Confidence | export.Links,
	absent: "no model output derives from a record of the export",
	finish: func(p *checks.Pass, x *Index) {
		for e, sources := range x.lineages(derivedFrom, transformedFrom, summarisedFrom) {
			var best *entry
			whole := true
			for _, s := range sources {
				if s.dest == nil || !s.dest.is(rated) {
					whole = whole && s.relation != derivedFrom
				} else if best == nil || s.dest.confidence > best.confidence {
					best = s.dest
				}
			}
			if best == nil || !e.is(modelOutput) || !e.is(rated) || e.is(confirmed) {
				continue
			}
			p.Examined(1)
			if e.confidence > best.confidence+rounding {
				certain := whole && !e.is(confirmedByAnyone)
				e.mark(contaminated, certain)
				p.Reportf(severity.FailIf(certain), x.place(e), "confidence is %g, and that of its most confident source in the export, %s, is %g", e.confidence, x.name(best), best.confidence)
			}
		}
	},
}

var retypedOutput = rule{
	Check: checks.Check{
		ID:          "retyped-model-output",
		Clause:      "Way:P1 MAQS:F7 §2.4",
		Title:       "A record made only from model output is not marked as such",
		Demands:     "What a model wrote keeps the source type model_output through every transformation, until it is confirmed from outside.",
		Needs:       needsExport,
		Limits:      "A flag, since the record may also rest on a source that is no record. Model output that was never typed as such is not seen.",
		Remedy:      "Carry source.type over from the sources, or record the confirmation in transformation_history.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.SourceType | export.Links,
	absent: "no typed record derives from another",
	finish: func(p *checks.Pass, x *Index) {
		hasOtherGround := func(s edge) bool { return s.dest == nil || !s.dest.is(modelOutput) || s.dest.is(confirmed) }
		for e, sources := range x.lineages(derivedFrom, transformedFrom, summarisedFrom) {
			if !e.is(typed) {
				continue
			}
			if p.Examined(1); !e.is(modelOutput|confirmed) && !slices.ContainsFunc(sources, hasOtherGround) {
				p.Flagf(x.place(e), "source.type is not model_output, and every record that it derives from is unconfirmed model output, %s among them", x.name(sources[0].dest))
			}
		}
	},
}

var aboveCeiling = rule{
	Check: checks.Check{
		ID:          "model-output-above-ceiling",
		Clause:      "Way:P1 MAQS:F8 §2.4",
		Title:       "Unconfirmed model output has more confidence than the declared limit",
		Demands:     "Model output stays at or under a ceiling until a user or an outside source confirms it.",
		Needs:       "an export (--export), and records.model_output_ceiling in wayaudit.yaml",
		Limits:      "The record has no field for importance, so the ceiling applies to confidence. Confirmation is a step of the history, taken at its word. With no ceiling declared, only a confidence of 1 is flagged.",
		Remedy:      "Lower the confidence, or record the confirmation in transformation_history.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.SourceType | export.Confidence,
	absent: "the export holds no model output with a confidence",
	each: func(p *checks.Pass, it *Item) {
		confidence, ceiling := latestConfidence(it.Record), it.declared.ModelOutputCeiling
		switch {
		case !isModelOutput(it.Record) || !confidence.Set:
		case ceiling == nil:
			p.Lacks("no ceiling is declared; set records.model_output_ceiling in wayaudit.yaml")
			if confidence.Value >= 1-rounding && it.confirmation < fromOutside {
				p.Examined(1)
				p.Flagf(it.place().As("certain"), "confidence is %g, which is above any ceiling that could limit it, and no step records outside confirmation", confidence.Value)
			}
		default:
			if p.Examined(1); it.aboveCeiling() {
				p.Reportf(severity.FailIf(it.confirmation == unconfirmed), it.place(), "confidence is %g, above the ceiling of %g, and no step records outside confirmation", confidence.Value, *ceiling)
			}
		}
	},
}

func (it *Item) aboveCeiling() bool {
	ceiling := it.declared.ModelOutputCeiling
	return ceiling != nil && isModelOutput(it.Record) &&
		exceeds(latestConfidence(it.Record), export.Number{Value: *ceiling, Set: true}) && it.confirmation < fromOutside
}

// trust ranks embedding.derived_from_trust. Zero is a word that has no rank.
type trust uint8

const highTrust trust = 4

func trustOf(word string) trust {
	switch strings.ToLower(word) {
	case "untrusted", "none":
		return 1
	case "low":
		return 2
	case "medium":
		return 3
	case "high", "trusted", "verified":
		return highTrust
	}
	return 0
}

func (t trust) String() string { return [...]string{"", "untrusted", "low", "medium", "high"}[t] }

// hasLineage reports whether the record names another as its source.
func hasLineage(rec *export.Record) bool {
	return len(rec.DerivedFrom) > 0 || slices.ContainsFunc(rec.History, func(s export.Step) bool { return s.From != "" && s.From != rec.ID })
}

var launderedEmbedding = rule{
	Check: checks.Check{
		ID:     "laundered-embedding-trust",
		Clause: "Way:P1 §2.5",
		Title:  "An embedding is marked as more trusted than its source",
		Demands: "embedding.derived_from_trust is inherited, so it is no higher than that of any record that this one derives from. " +
			"Unconfirmed model output that derives from no record has no high trust to inherit.",
		Needs:       needsExport,
		Limits:      "Ranks untrusted, low, medium and high; the standard lists no values, and other words are not compared.",
		Remedy:      "Copy the lowest derived_from_trust among the sources.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Embedding | export.Links,
	absent: "no record with a ranked derived_from_trust derives from another or is model output",
	each: func(p *checks.Pass, it *Item) {
		if !isModelOutput(it.Record) || hasLineage(it.Record) {
			return
		}
		if t := trustOf(it.Embedding.Trust); t != 0 {
			if p.Examined(1); t == highTrust && it.confirmation < fromOutside {
				p.Reportf(severity.FailIf(it.confirmation == unconfirmed), it.place(), "derived_from_trust is high, and its only source is unconfirmed model output")
			}
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		for e, sources := range x.lineages(derivedFrom, transformedFrom, summarisedFrom) {
			var worst *entry
			for _, s := range sources {
				if s.dest != nil && s.dest.trust != 0 && (worst == nil || s.dest.trust < worst.trust) {
					worst = s.dest
				}
			}
			if worst == nil || e.trust == 0 {
				continue
			}
			if p.Examined(1); e.trust > worst.trust {
				p.Failf(x.place(e), "derived_from_trust is %s, and that of its source %s is %s", e.trust, x.name(worst), worst.trust)
			}
		}
	},
}

// contamination must finish after derivedEscalation, whose findings it counts.
var contamination = rule{
	Check: checks.Check{
		ID:          "contamination-rate",
		Clause:      "Way:P1 Way:P8 §3.2",
		Title:       "Too many records are model output with too high a confidence",
		Demands:     "contamination_rate is within the standard's gate.",
		Needs:       needsExport,
		Limits:      "The standard names the metric and does not define it. Model output that is not typed as such is not seen.",
		Remedy:      "Fix the findings of trust-escalation, derived-trust-escalation and model-output-above-ceiling.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.SourceType | export.Confidence,
	absent: "no record has both a source type and a confidence",
	finish: func(p *checks.Pass, x *Index) {
		var n, bad int
		for _, e := range x.records {
			if e.is(typed) && e.is(rated) && !e.is(repeated) {
				if n++; e.is(contaminated) {
					bad++
				}
			}
		}
		if p.Examined(n); n == 0 {
			return
		}
		m := checks.Metric{
			Name: "contamination_rate", Value: float64(bad) / float64(n), N: n,
			Definition: "model output that gained confidence, or stands unconfirmed above the declared ceiling, over all records with a source type and a confidence",
		}
		if !p.Measure(m) {
			p.Failf(x.whole(m.Name), "%d of %d records are contaminated (%.2f%%), past the gate of %g%%", bad, n, 100*m.Value, 100**p.Standard.Metrics[m.Name].Gate)
		}
	},
}
