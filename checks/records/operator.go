package records

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var operatorAsAuthor = rule{
	Check: checks.Check{
		ID:          "operator-wrote-record",
		Clause:      "Way:P2 §2.3",
		Title:       "An operator wrote or edited a record",
		Demands:     "An operator reads contested records and rules on appeals, and never writes or edits content.",
		Needs:       "an export (--export), and records.operators in wayaudit.yaml",
		Limits:      "A step by an operator is a ruling if its op speaks of an appeal, reading, reviewing, confirming or overriding. A record about the operator is that person's own.",
		Remedy:      "Take the right to write from the operator's role, and have the record written again through the broker.",
		Criticality: checks.Important,
		Profiles:    "B",
		Edition:     "0.4",
	},
	reads:  export.CreatedBy,
	absent: "no operator is declared; list their ids under records.operators in wayaudit.yaml",
	each: func(p *checks.Pass, it *Item) {
		isOperator := func(id string) bool { return id != it.SubjectID && slices.Contains(it.declared.Operators, id) }
		if len(it.declared.Operators) == 0 && it.CreatorType != "operator" {
			return
		}
		p.Examined(1)
		if it.CreatorType == "operator" || isOperator(it.CreatorID) {
			p.Failf(it.place().As("author"), "its author is the operator %s", checks.Name(it.CreatorID))
		}
		if i := slices.IndexFunc(it.History, func(s export.Step) bool { return isOperator(s.By) && !isRuling(s.Op) }); i >= 0 {
			p.Failf(it.place().As("editor"), "step %d of its history is by the operator %s, and is not a ruling on an appeal", i+1, checks.Name(it.History[i].By))
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		if len(x.declared.Operators) == 0 {
			p.ProfileLacks("needs the ids of the operators (records.operators in wayaudit.yaml)")
		}
	},
}

func isRuling(op string) bool {
	words := wordsOf(op)
	return hasStem(words, "appeal", "read", "review", "confirm", "overrid", "overrul", "uphold", "upheld", "ruling") &&
		!hasStem(words, "edit", "writ", "rewrit", "updat", "delet")
}
