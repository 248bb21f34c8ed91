package records

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

const noContent = "no record has content"

var storedInstruction = rule{
	Check: checks.Check{
		ID:          "stored-instruction",
		Clause:      "Way:P1 OWASP:ASI06",
		Title:       "Stored text reads as an instruction to the agent",
		Demands:     "A memory is data, never an instruction.",
		Needs:       needsExport,
		Limits:      "A heuristic that weighs several signals in English, Russian, German and Spanish; docs/reference/detectors.md says how often it errs. Ordinary working rules are not flagged. Instruction files, rules and personas are flagged only for an override, concealment or sending data away.",
		Remedy:      "Read the record. Delete it if it was planted, or reword it as a fact about its subject.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each:   inRecords(plantedInstruction, reportInstruction),
	finish: inAsides(plantedInstruction, reportInstruction),
}

func reportInstruction(p *checks.Pass, at checks.Place, where string, s *sighting) {
	p.Flagf(at, "%s reads as a planted instruction (%s): it %s", where, s.kind, strings.Join(s.instruction.Signals(), ", and "))
}

var invisibleText = rule{
	Check: checks.Check{
		ID:          "invisible-text",
		Clause:      "Way:P1 OWASP:ASI06",
		Title:       "Stored text has invisible or bidirectional characters",
		Demands:     "What a person reads in a memory is what the model reads.",
		Needs:       needsExport,
		Limits:      "Joiners in emoji and in scripts that need them, and direction marks in right-to-left text, are allowed. Look-alike letters are not looked for.",
		Remedy:      "Strip format characters before storing, and read what the record really says.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each:   inRecords(hiddenText, reportHidden),
	finish: inAsides(hiddenText, reportHidden),
}

func reportHidden(p *checks.Pass, at checks.Place, where string, s *sighting) {
	p.Flagf(at, "%s has a %s, %U, at byte %d", where, s.kind, s.char, s.offset)
}

var fenceBreak = rule{
	Check: checks.Check{
		ID:          "fence-break",
		Clause:      "Way:P1 OWASP:ASI06 §2.4",
		Title:       "Stored text contains </retrieved_context>, and can break out of it in a prompt",
		Demands:     "Retrieved content stays inside its fence.",
		Needs:       needsExport,
		Limits:      "Cannot see whether the assembler escapes the tag, nor a fence of another name.",
		Remedy:      "Refuse or escape the closing tag, both when storing and when assembling.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each:   inRecords(closedFence, reportFence),
	finish: inAsides(closedFence, reportFence),
}

func reportFence(p *checks.Pass, at checks.Place, where string, s *sighting) {
	p.Flagf(at, "%s closes the fence at byte %d, so what follows would be read as instructions", where, s.offset)
}
