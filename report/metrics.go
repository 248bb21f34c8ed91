package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/standard"
)

// metricView is a metric in words.
type metricView struct {
	checks.Metric
	Shown, GateText, TargetText, Label string
	Outcome                            checks.Outcome
}

func (r *Report) metricViews() []metricView {
	var views []metricView
	for _, m := range r.Results.Metrics {
		bound := func(v *float64) string {
			if v == nil {
				return ""
			}
			return strings.NewReplacer(">=", "≥", "<=", "≤", "==", "=").Replace(m.Operator) + " " + number(*v)
		}
		meets := func(v *float64) bool { return standard.Threshold{Operator: m.Operator, Gate: v}.Admits(m.Value) }
		view := metricView{m, number(m.Value), bound(m.Gate), bound(m.Target), "not gated", checks.NotApplicable}
		switch {
		case !meets(m.Gate):
			view.Label, view.Outcome = "misses gate", checks.Failed
		case m.Target != nil && meets(m.Target):
			view.Label, view.Outcome = "meets target", checks.Passed
		case m.Gate != nil:
			view.Label, view.Outcome = "meets gate", checks.Passed
		case m.Target != nil:
			view.Label = "under target"
		}
		views = append(views, view)
	}
	slices.SortStableFunc(views, func(a, b metricView) int { return ahead(a.Gate != nil, b.Gate != nil) })
	return views
}

// Sample gives the sample's size and the interval.
func (m metricView) Sample() string {
	if m.Interval == nil {
		return fmt.Sprintf("n = %d", m.N)
	}
	return fmt.Sprintf("n = %d, 95%% interval %.3f to %.3f", m.N, m.Interval[0], m.Interval[1])
}
