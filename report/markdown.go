package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// WriteMarkdown writes the content of the HTML report as GitHub-flavoured Markdown.
func WriteMarkdown(w io.Writer, r *Report) error {
	var m markdown
	o := r.overview()
	m.linef("# %s\n\n%s\n\n**%s**\n\n%s\n", escape(r.Verdict), escape(r.title()+" · "+r.byline()), o.Meaning, escape(r.Summary))
	if r.Conformance != "" {
		m.linef("%s\n", escape(r.Conformance))
	}
	m.overview(o)
	m.section(coverageSection("Principles", "Principle", r.Results.Principles))

	m.linef("## Findings\n")
	entries := r.entries()
	if len(entries) == 0 {
		m.linef("%s\n", noFindings)
	}
	for _, e := range entries {
		m.entry(e)
	}
	if statements := r.statements(); len(statements) > 0 {
		m.linef("## Statements\n")
		m.list(statements)
	}

	metrics := section{Title: "Metrics", Empty: noMetrics, Head: []string{"Outcome", "Metric", "Value", "Gate", "Target", "Sample", "Definition"}}
	for _, v := range r.metricViews() {
		metrics.add(badge(v.Outcome, v.Label), code(v.FullName()), text(v.Shown), text(v.GateText), text(v.TargetText), text(v.Sample()), text(v.Definition))
	}
	m.section(metrics)
	m.section(coverageSection("Deletion levels", "Level", r.Results.Deletion))
	for _, s := range r.sections() {
		m.section(s)
	}
	_, err := io.WriteString(w, strings.TrimSuffix(m.String(), "\n"))
	return err
}

const (
	noMetrics  = "The evidence gave nothing to measure."
	noFindings = "No check that ran has a finding."
)

func (m *markdown) overview(o overview) {
	m.list(o.Reasons)
	for _, s := range o.Sayings {
		m.linef("**%s:** %s\n", s.Label, escape(s.Words))
	}
	m.linef("## Worst risks\n")
	for i, risk := range o.Risks {
		m.linef("%d. **%s** (%s). %s\n", i+1, escape(risk.Check.Title), escape(risk.Label()+"; "+risk.Tally()), escape(risk.Harm))
	}
	if o.Others != "" {
		m.linef("%s\n", o.Others)
	}
	m.linef("## Not examined\n")
	m.list(o.Unchecked)
	m.linef("%s\n", o.Gaps)
}

func coverageSection(title, head string, rows []Coverage) section {
	s := section{Title: title, Head: []string{"Outcome", head, "How much was checked"}}
	for _, c := range rows {
		s.add(badge(c.Outcome, label(c)), text(c.ID+": "+c.Name), text(extent(c)))
	}
	return s
}

type markdown struct{ strings.Builder }

// linef adds a line. Its arguments must have passed through escape.
func (m *markdown) linef(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

func (m *markdown) list(items []string) {
	for _, item := range items {
		m.linef("- %s", escape(item))
	}
	if len(items) > 0 {
		m.linef("")
	}
}

func (m *markdown) entry(e entry) {
	m.linef("### %s %s\n", escape(strings.ToUpper(e.Label())), escape(e.ID+": "+e.Check.Title))
	m.linef("%s\n", escape(join(" · ", e.Clause, string(e.Check.Criticality), e.Tally())))
	findings := section{Head: []string{"Place", "Finding", "Fingerprint"}}
	for _, g := range e.Groups {
		if g.Kind != "" && g.Count > 1 {
			findings.add(badge(e.Outcome, g.Kind), text(plural(g.Count, "finding")), cell{})
		}
		for _, f := range g.Findings {
			findings.add(code(place(f)), text(join(" · ", sentence(f), e.Remarks(f))), code(f.Fingerprint.String()))
		}
		if g.More > 0 {
			findings.add(cell{}, text(fmt.Sprintf("and %d more", g.More)), cell{})
		}
	}
	m.table(findings)
	m.linef("**Fix:** %s\n", escape(e.Check.Remedy))
}

func (m *markdown) section(s section) {
	m.linef("## %s\n", escape(s.Title))
	if len(s.Rows) == 0 {
		m.linef("%s\n", s.Empty)
		return
	}
	m.table(s)
}

func (m *markdown) table(s section) {
	m.linef("| %s |\n|%s", strings.Join(s.Head, " | "), strings.Repeat("---|", len(s.Head)))
	for _, row := range s.Rows {
		for _, c := range row {
			strong := when(c.Tone != "" && c.Tone.Checked(), "**")
			m.WriteString("| " + strong + escape(c.Text) + strong + " ")
		}
		m.linef("|")
	}
	m.linef("")
}

// escape keeps text from becoming markup, a link, a mention or the end of a
// cell. It leaves alone what cannot, so that the source stays readable.
func escape(s string) string {
	s = Plain(s)
	wordAt := func(i int) bool {
		return i >= 0 && i < len(s) && s[i] < unicode.MaxASCII && (unicode.IsLetter(rune(s[i])) || unicode.IsDigit(rune(s[i])))
	}
	var b strings.Builder
	for i, r := range s {
		switch {
		case r == '<' || r == '>' || r == '&':
			b.WriteString(map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r])
			continue
		case r == '@' || r == '#' && wordAt(i+1):
			// GitHub finds addresses, mentions and issues after it has undone escapes.
			b.WriteString(`\` + string(r) + "&#8288;")
			continue
		case strings.ContainsRune("\\`*[]|~$#", r),
			r == '_' && (!wordAt(i-1) || !wordAt(i+1)),
			r == ':' && strings.HasPrefix(s[i:], "://"),
			r == '.' && i >= 3 && strings.EqualFold(s[i-3:i], "www"):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
