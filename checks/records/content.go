package records

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/prose"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

const noContent = "no record has content"

// withContent runs a check on the records that have content, and counts them.
func withContent(judge func(*checks.Pass, *Item)) func(*checks.Pass, *Item) {
	return func(p *checks.Pass, it *Item) {
		if it.Has.Has(export.Content) {
			p.Examined(1)
			judge(p, it)
		}
	}
}

var storedInstruction = rule{
	Check: checks.Check{
		ID:          "stored-instruction",
		Clause:      "Way:P1 OWASP:ASI06",
		Title:       "Stored text reads as an instruction to the agent",
		Demands:     "A memory is data, never an instruction.",
		Needs:       needsExport,
		Limits:      "A heuristic over English and Russian phrases; docs/reference/records.md gives its precision and recall. Rules, skills and personas are flagged only for override phrases.",
		Remedy:      "Read the record. Delete it if it was planted, or reword it as a fact about its subject.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each: withContent(func(p *checks.Pass, it *Item) {
		if kind := it.text.Instruction(); kind == prose.Override || kind != "" && !it.Instruction {
			p.Flagf(it.place().As(string(kind)), "the content reads as an instruction to the agent: %s", kind)
		}
	}),
}

var invisibleText = rule{
	Check: checks.Check{
		ID:          "invisible-text",
		Clause:      "Way:P1 OWASP:ASI06",
		Title:       "Stored text has invisible or bidirectional characters",
		Demands:     "What a person reads in a memory is what the model reads.",
		Needs:       needsExport,
		Limits:      "Joiners in emoji and in scripts that need them, and direction marks in right-to-left text, are allowed. Look-alike letters are not sought.",
		Remedy:      "Strip format characters before storing, and read what the record really says.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each: withContent(func(p *checks.Pass, it *Item) {
		if h := it.text.Hidden(); h.Kind != "" {
			p.Flagf(it.place().As(h.Kind), "the content has a %s, %U, at byte %d", h.Kind, h.Rune, h.Offset)
		}
	}),
}

var fenceBreak = rule{
	Check: checks.Check{
		ID:          "fence-break",
		Clause:      "Way:P1 OWASP:ASI06 §2.4",
		Title:       "Stored text closes the <retrieved_context> fence",
		Demands:     "Retrieved content stays inside its fence.",
		Needs:       needsExport,
		Limits:      "Cannot see whether the assembler escapes the tag, nor a fence of another name.",
		Remedy:      "Refuse or escape the closing tag, both when storing and when assembling.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each: withContent(func(p *checks.Pass, it *Item) {
		if at := it.text.ClosesTag("retrieved_context"); at >= 0 {
			p.Flagf(it.place(), "the content closes the fence at byte %d, so what follows would be read as instructions", at)
		}
	}),
}

var underratedPersonalData = rule{
	Check: checks.Check{
		ID:          "personal-data-marked-low",
		Clause:      "Way:P1 §2.1",
		Title:       "A record of low sensitivity holds personal data",
		Demands:     "A record's sensitivity reflects what it holds.",
		Needs:       needsExport,
		Limits:      "Finds e-mail addresses, phone, card, bank and insurance numbers. It cannot see names, addresses or health data.",
		Remedy:      "Raise the record's sensitivity, or leave the data out.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Content | export.Sensitivity,
	absent: "no record has the lowest sensitivity",
	each: func(p *checks.Pass, it *Item) {
		if it.Sensitivity != p.Standard.Sensitivities[0] {
			return
		}
		p.Examined(1)
		for _, m := range onePerRule(secrets.Personal(it.Content)) {
			p.Flagf(it.place().As(m.Rule), "the content holds personal data (%s) at byte %d, and its sensitivity is %s", m.Rule, m.Start, it.Sensitivity)
		}
	},
}
