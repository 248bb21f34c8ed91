package report

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
)

// Invariant is the result for one of the ten invariants that Profile B demands. Its ID is its number.
type Invariant struct {
	Coverage
	CheckIDs []string `json:"check_ids,omitempty"`
	// Unseen says what no check sees of it, and why.
	Unseen string `json:"unseen,omitempty"`
}

func invariants(a *gates.Audit) []Invariant {
	found := audit.Findings{Profile: a.Settings.Profile, Results: a.Results}
	presence := func(field string) []bool {
		return convert(a.Exports, func(table gates.FieldTable) bool { return alwaysHas(table, field) })
	}
	return convert(found.Invariants(presence), func(v audit.Invariant) Invariant {
		return Invariant{Coverage(v.Coverage), v.CheckIDs, v.Unseen}
	})
}

// alwaysHas reports whether an export has a field, or some part of it, in every record.
func alwaysHas(table gates.FieldTable, field string) bool {
	return slices.ContainsFunc(table.Fields, func(f gates.Field) bool {
		return strings.HasPrefix(f.Name+".", field+".") && f.Present == table.Records
	})
}

// label does not let a pass stand for the part that no check sees.
func (v Invariant) label() string {
	return word(v.Outcome) + when(v.Outcome == checks.Passed && (v.Checked < v.Checks || v.Unseen != ""), " in part")
}

func (r *Report) invariantsSection() section {
	s := section{ID: "invariants", Title: "Invariants of Profile B", Head: []string{"Outcome", "Invariant", "Checks", "Not seen"}}
	for _, v := range r.Results.Invariants {
		s.add(badge(v.Outcome, v.label()), text(v.ID+". "+v.Name), text(strings.Join(v.CheckIDs, ", ")), text(v.Unseen))
	}
	return s
}

// invariants is left out unless the profile demands them.
func (t *terminal) invariants(r *Report) {
	var rows [][]string
	for _, v := range r.Results.Invariants {
		if v.Required {
			rows = append(rows, []string{t.toned(v.Outcome, v.label()), Plain(v.ID), Plain(v.Name)})
		}
	}
	t.section("Invariants", rows)
}

// invariantsLine is the table in one line, where the profile demands them.
func (r *Report) invariantsLine() string {
	var parts []string
	for _, v := range r.Results.Invariants {
		parts = append(parts, when(v.Required, v.ID+" "+v.label()))
	}
	line := join(", ", parts...)
	return when(line != "", "invariants: "+line)
}
