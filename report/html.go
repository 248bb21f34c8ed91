package report

import (
	_ "embed" // for the page and its style
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"plain": Plain, "label": label, "place": place, "sentence": sentence, "extent": extent, "plural": plural, "draw": draw, "question": question,
		"byRemedy": byRemedy,
	}).Parse(pageSource))
})

// WriteHTML writes the report as one self-contained page, with no script.
func WriteHTML(w io.Writer, r *Report) error {
	return page().Execute(w, struct {
		*Report
		Style                 template.CSS
		Title, Byline         string
		Overview              overview
		Tone                  string
		NoMetrics, NoFindings string
		Statements            []string
		Metrics               []metricView
		Entries               []entry
		Sections              []section
	}{
		r, template.CSS(strings.TrimSpace(pageStyle)), r.title(), r.byline(), r.overview(), string(r.tone()),
		noMetrics, noFindings, r.statements(), r.metricViews(), r.entries(), r.sections(),
	})
}

// chart places a metric's marks along its bar, in percent. An absent mark is empty.
type chart struct{ Value, Gate, Target, Low, High string }

func draw(m metricView) chart {
	// A rate that must stay small gets a scale on which its gate can be seen.
	scale := max(1, m.Value)
	if m.Operator == "<=" && m.Gate != nil && *m.Gate > 0 {
		scale = max(2**m.Gate, m.Value)
	}
	at := func(v *float64) string {
		if v == nil {
			return ""
		}
		return fmt.Sprintf("%.1f%%", 100*min(1, max(0, *v/scale)))
	}
	c := chart{Value: at(&m.Value), Gate: at(m.Gate), Target: at(m.Target)}
	if m.Interval != nil {
		c.Low, c.High = at(&m.Interval[0]), at(&m.Interval[1])
	}
	return c
}
