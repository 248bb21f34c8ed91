package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/gates"
)

// section is a part of the HTML and Markdown documents that is just a table.
type section struct {
	ID, Title string
	// Empty is said when there are no rows.
	Empty string
	Head  []string
	Rows  [][]cell
}

type cell struct {
	Text string
	// Tone, if set, makes the cell a badge. Code marks an id, a path or a digest.
	Tone checks.Outcome
	Code bool
}

func text(s string) cell { return cell{Text: s} }

func code(s string) cell { return cell{Text: s, Code: true} }

func badge(tone checks.Outcome, s string) cell { return cell{Text: s, Tone: tone} }

func amount(n int) cell { return text(strconv.Itoa(n)) }

func (s *section) add(row ...cell) { s.Rows = append(s.Rows, row) }

// sections follows the findings in a document.
func (r *Report) sections() []section {
	sections := []section{r.planSection(), r.invariantsSection(), r.gatesSection()}
	for i, table := range r.Results.Fields {
		sections = append(sections, section{ID: fmt.Sprint("fields-", i+1), Title: fieldsTitle(table), Head: []string{"State", "Fields"}, Rows: fieldRows(table)})
	}
	sections = append(sections, r.exceptionsSection(), r.guardsSection(), r.risksSection())
	if unseen := r.unseenSection(); len(unseen.Rows) > 0 {
		sections = append(sections, unseen)
	}
	return append(sections, r.limitationsSection(), r.checksSection(), r.notesSection(), r.configSection(), r.evidenceSection())
}

func (r *Report) planSection() section {
	s := section{ID: "remediation-plan", Title: "Remediation plan", Empty: "No check failed.", Head: []string{"Priority", "Check", "Weight", "Findings", "Fix"}}
	for _, step := range r.RemediationPlan {
		s.add(amount(step.Priority), code(step.Check), text(string(step.Criticality)), amount(step.Count), text(step.Fix))
	}
	return s
}

func (r *Report) gatesSection() section {
	s := section{ID: "test-scenarios", Title: "Test scenarios", Head: []string{"Outcome", "Gate", "Subject", "How much was checked"}}
	for _, gate := range r.gateViews() {
		s.add(badge(gate.Outcome, gate.Label), code(gate.Name), text(gate.Title), text(gate.Detail))
	}
	return s
}

func fieldsTitle(table gates.FieldTable) string {
	return fmt.Sprintf("Fields of %s (%s, %s)", table.Path, table.Format, plural(table.Records, "record"))
}

// fieldRows has a row for each state that occurs, for the required fields and then the optional ones.
func fieldRows(table gates.FieldTable) [][]cell {
	var rows [][]cell
	for _, required := range []bool{true, false} {
		for _, state := range []cell{badge(checks.Passed, "present"), badge(checks.Flagged, "omitted"), badge(checks.Failed, "inexpressible")} {
			var names []string
			for _, field := range table.Fields {
				if field.State == state.Text && field.Required == required {
					some := field.State == "omitted" && field.Present > 0
					names = append(names, field.Name+when(some, fmt.Sprintf(" (from %d)", table.Records-field.Present)))
				}
			}
			if !required {
				state = badge(checks.NotApplicable, "optional, "+state.Text)
			}
			if len(names) > 0 {
				rows = append(rows, []cell{state, text(strings.Join(names, ", "))})
			}
		}
	}
	return rows
}

func (r *Report) exceptionsSection() section {
	s := section{ID: "exceptions", Title: "Exceptions", Empty: "None is declared.", Head: []string{"Status", "For", "Reason", "Owner", "Expires", "Effect"}}
	for _, e := range r.Exceptions {
		s.add(badge(exceptionTone(e), string(e.Status)), code(excepts(e)), text(e.Reason), text(e.Owner), text(e.Expires), text(effect(e)))
	}
	return s
}

// excepts names what an exception is for.
func excepts(e gates.Exception) string { return join(" ", e.Check, e.Fingerprint, e.Path) }

func effect(e gates.Exception) string {
	return cmp.Or(e.Why, "accepts "+plural(e.Matched, "finding"))
}

func exceptionTone(e gates.Exception) checks.Outcome {
	switch e.Status {
	case exceptions.Applied:
		return checks.Inconclusive
	case exceptions.Dormant, exceptions.Disregarded:
		return checks.NotChecked
	}
	return checks.Flagged
}

func (r *Report) guardsSection() section {
	s := section{ID: "j3-guard", Title: "Regression guards (J3)", Empty: "No remediation was examined.", Head: []string{"Status", "Remediation", "Summary", "Test"}}
	for _, g := range r.J3Guard {
		s.add(badge(guardTone(g), g.Status), code(g.Remediation), text(join(" ", g.Summary, when(g.Protects != "", "("+string(g.Criticality)+", inherited from "+g.Protects+")"))), code(g.Test))
	}
	return s
}

func guardTone(g gates.Guard) checks.Outcome {
	switch {
	case g.Complete:
		return checks.Passed
	case g.Status == string(checks.NotChecked):
		return checks.NotChecked
	case g.Status == "unproven":
		return checks.Flagged
	}
	return checks.Failed
}

func (r *Report) risksSection() section {
	s := section{ID: "residual-risks", Title: "Residual risks", Empty: "Every check that applies had its evidence.", Head: []string{"Outcome", "Gate", "Why", "Checks"}}
	for _, g := range r.riskGroups() {
		outcome := badge(g.Outcome, word(g.Outcome))
		if g.Required {
			outcome = badge(checks.Failed, outcome.Text+", required")
		}
		s.add(outcome, code(g.Gate), text(g.Reason), text(strings.Join(g.Checks, ", ")))
	}
	return s
}

func (r *Report) unseenSection() section {
	s := section{ID: "unseen", Title: "Residual risks that no check can close", Head: []string{"Clause", "Requirement", "Not seen, and why"}}
	bare := strings.NewReplacer("`", "")
	for _, risk := range r.unseenRisks() {
		s.add(code(risk.Clause), text(bare.Replace(risk.Requirement)), text(bare.Replace(risk.Reason)))
	}
	return s
}

func (r *Report) limitationsSection() section {
	s := section{ID: "limitations", Title: "Limitations", Empty: "This run met none beyond those of each check, which `wayaudit explain` gives.", Head: []string{"What this run could not see"}}
	for _, limitation := range r.Results.Limitations {
		s.add(text(limitation))
	}
	return s
}

func (r *Report) checksSection() section {
	s := section{ID: "results", Title: "Results by check", Empty: "No check concluded.", Head: []string{"Outcome", "Check", "Clause", "Requirement", "Examined"}}
	for _, result := range r.Results.Checks {
		if result.Outcome != checks.NotChecked {
			s.add(badge(result.Outcome, entry{Result: result}.Label()), code(result.ID), text(result.Clause),
				text(join(" ", describe(result).Demands, when(result.Reason != "", "("+result.Reason+")"))), amount(result.Examined))
		}
	}
	return s
}

func (r *Report) notesSection() section {
	s := section{ID: "notes", Title: "Notes", Empty: "None.", Head: []string{"Check", "Note"}}
	for _, result := range r.Results.Checks {
		for _, note := range notes(result, notesShown, r.Config.AllFindings) {
			s.add(code(result.ID), text(note))
		}
	}
	return s
}

func (r *Report) configSection() section {
	c := r.Config
	s := section{ID: "config", Title: "Configuration", Head: []string{"Setting", "Value"}}
	for _, row := range append([][2]string{
		{"System", c.System}, {"Embedding model", c.EmbeddingModel}, {"Policy version", c.PolicyVersion},
		{"Standard version", r.StandardVersion}, {"Profile", c.Profile}, {"Audited folder", c.Target}, {"Config file", c.File},
		{"Gates asked for", strings.Join(c.Gates, ", ")},
		{"Policy", join(" ", when(c.Strict, "--strict"), when(c.Staged, "--staged"), when(c.Since, "--since"),
			when(c.NoExceptions, "--no-exceptions"), when(c.Redact, "--redact"))},
		{"Clock", c.Now.Format(time.RFC3339)}, {"Tool", r.Tool},
	}, r.narrowings()...) {
		if row[1] != "" {
			s.add(text(row[0]), text(row[1]))
		}
	}
	return s
}

func (r *Report) evidenceSection() section {
	s := section{ID: "evidence", Title: "Evidence", Empty: "No file was read as evidence.", Head: []string{"Kind", "Path", "Format", "Records", "SHA-256"}}
	for _, e := range r.Evidence {
		var records cell
		if e.Records != nil {
			records = amount(*e.Records)
		}
		s.add(text(e.Kind), code(e.Path), text(e.Format), records, code(e.SHA256))
	}
	return s
}

// title names the audited system.
func (r *Report) title() string {
	return join(": ", "Memory audit", cmp.Or(r.Config.System, when(r.Config.Target != ".", r.Config.Target)))
}

// byline says when, against what and by what.
func (r *Report) byline() string {
	return join(" · ", r.revision(), r.StandardVersion, when(r.Config.Profile != "", "Profile "+r.Config.Profile), r.Config.Now.UTC().Format("2006-01-02 15:04 UTC"), r.Tool)
}
