package logging

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var operatorOverreach = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:      "operator-exceeds-rights",
		Clause:  "Way:P2 §2.3",
		Title:   "An operator did what the role does not allow",
		Demands: "An operator only reads a contested record that was escalated to that operator, and confirms or overrides an appeal. Each action, reading too, adds a provenance entry that names the operator and the appeal.",
		Needs:   "a log with operator_action and appeal_opened events (--log)",
		Limits: "Trusts the log on what was done and appended. An action on an appeal that the logs do not show being opened, " +
			"or that names no assignee, is a flag.",
		Remedy:      "Give the operator's role those three actions and no other, check the assignment before each, and append each to the record's provenance.",
		Criticality: checks.Important,
		Edition:     "0.4",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		opened := map[string][]appealStep{}
		for _, step := range f.appeals.steps {
			if !step.resolved {
				opened[step.id] = append(opened[step.id], step)
			}
		}
		for _, a := range f.appeals.actions {
			p.Examined(1)
			a.judge(p, opened[a.appeal])
		}
	},
}

// operatorAction is an operator_action event.
type operatorAction struct {
	at                     checks.Place
	action, appeal, record string
	appended               bool
}

func newOperatorAction(e *telemetry.Entry) operatorAction {
	text := func(f telemetry.Field) string { return strings.Clone(e.Text(f)) }
	return operatorAction{
		checks.Place{Subject: text(telemetry.Operator), Path: e.Path, Line: e.Line, Key: e.ID()},
		text(telemetry.Action), text(telemetry.AppealID), text(telemetry.RecordID), isAppended(e),
	}
}

func isAppended(e *telemetry.Entry) bool {
	return !slices.Contains([]string{"", "false"}, e.Text(telemetry.Appended))
}

// judge holds an action against the events that opened its appeal; there are several if it was handed on.
func (a operatorAction) judge(p *checks.Pass, opened []appealStep) {
	allowed := p.Standard.Rules.OperatorActions
	verb, object, _ := strings.Cut(strings.ToLower(a.action), "_")
	some := func(test func(appealStep) bool) bool { return slices.ContainsFunc(opened, test) }
	switch {
	case !slices.Contains(allowed, verb) || !slices.Contains([]string{"", "contested", "record", "contested_record", "appeal", "outcome"}, object):
		p.Failf(a.at.As("denied action"), "the action is none of %s", strings.Join(allowed, ", "))
	case a.at.Subject == "" || a.appeal == "":
		p.Failf(a.at.As("no appeal"), "the action does not name both its operator_id and its appeal_id")
	case some(func(s appealStep) bool { return s.record != "" }) && a.record != "" && !some(func(s appealStep) bool { return s.record == a.record }):
		p.Failf(a.at.As("other record"), "record %s is not the one that appeal %s contests", checks.Name(a.record), checks.Name(a.appeal))
	case some(func(s appealStep) bool { return s.assignee != "" }) && !some(func(s appealStep) bool { return s.assignee == a.at.Subject }):
		p.Failf(a.at.As("not assigned"), "appeal %s was escalated to another operator", checks.Name(a.appeal))
	case !a.appended:
		p.Failf(a.at.As("not appended"), "the action does not say that it was appended to the provenance")
	case !some(func(s appealStep) bool { return s.assignee != "" }):
		p.Flagf(a.at.As("assignment unknown"), "the logs do not show to whom appeal %s was escalated; give appeal_opened an assignee", checks.Name(a.appeal))
	}
}
