package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Place says what a finding is about and where it lies.
type Place struct {
	// Subject is a record id, a script path, a class or counter name.
	Subject string
	Path    string
	Line    int
	Offset  *int64
	// Kind groups findings. It comes from a small vocabulary of ours, never
	// from the audited system.
	Kind string
	// Key tells apart findings with one subject and kind. It enters the
	// fingerprint and is not shown, so it must be the same in the next run.
	Key string
}

// As returns the place with its kind set.
func (at Place) As(kind string) Place {
	at.Kind = kind
	return at
}

// Name marks an argument of a message as an id, path or other name from the
// audited system, so that it is masked or redacted as a subject is.
type Name string

// Pass collects what one check finds. It serves one goroutine; parallel work
// uses [Pass.Fork] and [Pass.Merge].
type Pass struct {
	*Env
	check  *Check
	result Result
	kinds  map[string]int // index into result.Kinds
	// room is how many more findings are worth listing; negative for all.
	room, acceptedRoom int

	lacks, nothing, inconclusive, notApplicable string
	// had is set in a pass from [Pass.Recheck], and in its forks.
	had *had
	// lenient is set in a pass from [Pass.Lenient], and in its forks.
	lenient bool
}

// NewPass starts a check.
func NewPass(c Check, env *Env) *Pass {
	if c.ByFolder {
		uncapped := *env
		uncapped.Keep, env = 0, &uncapped
	}
	return &Pass{Env: env, check: &c, room: cmp.Or(env.Keep, -1), acceptedRoom: cmp.Or(env.Keep, -1)}
}

// Examined counts things that the check judged. A check that examined nothing never passes.
func (p *Pass) Examined(n int) { p.result.Examined += n }

// Failf reports a fact that breaks a requirement.
func (p *Pass) Failf(at Place, format string, args ...any) { p.Reportf(Failed, at, format, args...) }

// Flagf reports what does not block: drift, a heuristic or a recommendation.
func (p *Pass) Flagf(at Place, format string, args ...any) { p.Reportf(Flagged, at, format, args...) }

// Reportf reports a finding whose outcome, Failed or Flagged, depends on the case.
func (p *Pass) Reportf(outcome Outcome, at Place, format string, args ...any) {
	id := fingerprint(p.check.ID, at)
	if p.lenient && !p.check.FailsAnywhere {
		outcome = Flagged
	}
	if p.had.covers(outcome, id) {
		return
	}
	if outcome == Failed {
		p.result.Failures = append(p.result.Failures, id)
	} else {
		p.result.Flags = append(p.result.Flags, id)
	}
	p.bound()
	kind, known := p.kinds[at.Kind]
	if known {
		p.result.Kinds[kind].Count++
		if *p.roomFor(id) == 0 {
			return
		}
	}
	finding := Finding{
		Outcome: outcome, Subject: p.Shown(at.Subject), Message: p.sprintf(format, args),
		Path: shownBy(p.Show, at.Path), Line: at.Line, Offset: at.Offset, Kind: at.Kind, Fingerprint: id,
	}
	if at.Subject == at.Path {
		finding.Subject = finding.Path
	}
	p.keep(finding)
	if !known {
		p.addKind(Kind{at.Kind, 1, finding})
	}
}

// Excepts reports whether an exception accepts what another check finds at a place.
func (p *Pass) Excepts(c Check, at Place) bool {
	return p.Excepted != nil && p.Excepted(c.ID, fingerprint(c.ID, at))
}

// Lacks says that evidence is missing or cannot show the answer, and what to
// supply. With nothing examined the check is not checked; either way, a
// profile that requires the check is not met.
func (p *Pass) Lacks(format string, args ...any) { p.setOnce(&p.lacks, format, args) }

// ProfileLacks is [Pass.Lacks] for what only a claim of conformance calls for.
// It says nothing unless the audit's profile requires the check.
func (p *Pass) ProfileLacks(format string, args ...any) {
	if p.check.RequiredBy(p.Profile.Letter) {
		p.Lacks(format, args...)
	}
}

// Nothing says that the evidence is there and holds nothing of the kind that
// the check judges. That is not checked, but leaves a profile nothing to ask for.
func (p *Pass) Nothing(format string, args ...any) { p.setOnce(&p.nothing, format, args) }

// Inconclusive says that a one-sided test stayed silent, or had no control.
func (p *Pass) Inconclusive(format string, args ...any) { p.setOnce(&p.inconclusive, format, args) }

// NotApplicable says that the profile or the system has no such thing.
func (p *Pass) NotApplicable(format string, args ...any) { p.setOnce(&p.notApplicable, format, args) }

// Statef adds a line that every report format shows, whatever the outcome.
func (p *Pass) Statef(format string, args ...any) {
	p.result.Statements = appendNew(p.result.Statements, p.sprintf(format, args))
}

// Notef adds a line of supporting detail.
func (p *Pass) Notef(format string, args ...any) {
	p.result.Notes = append(p.result.Notes, p.sprintf(format, args))
}

// Limitf adds to the report's limitations: something this run could not see.
func (p *Pass) Limitf(format string, args ...any) {
	p.result.Limitations = appendNew(p.result.Limitations, p.sprintf(format, args))
}

// Measure records a metric with the standard's gate and target for its name,
// and reports whether the gate admits it.
func (p *Pass) Measure(m Metric) bool {
	threshold := p.Standard.Metrics[m.Name]
	m.Operator, m.Gate, m.Target = threshold.Operator, threshold.Gate, threshold.Target
	p.result.Metrics = append(p.result.Metrics, m)
	return threshold.Admits(m.Value)
}

// Fork returns an empty pass of the same check, for one batch of input. It is
// safe to call from any goroutine.
func (p *Pass) Fork() *Pass {
	return &Pass{Env: p.Env, check: p.check, had: p.had, lenient: p.lenient, room: cmp.Or(p.Keep, -1), acceptedRoom: cmp.Or(p.Keep, -1)}
}

// Merge adds what a fork found. Merging forks in input order makes the result
// the same on any number of cores.
func (p *Pass) Merge(fork *Pass) {
	r, from := &p.result, &fork.result
	r.Failures = append(r.Failures, from.Failures...)
	r.Flags = append(r.Flags, from.Flags...)
	p.bound()
	for _, finding := range from.Findings {
		p.keep(finding)
	}
	for _, kind := range from.Kinds {
		if i, known := p.kinds[kind.Kind]; known {
			r.Kinds[i].Count += kind.Count
		} else {
			p.addKind(kind)
		}
	}
	if fork.had != p.had {
		if len(from.Failures)+len(from.Flags) > 0 {
			p.Notef("%d of the findings show only without the declarations in the audited tree's config", len(from.Failures)+len(from.Flags))
		}
		return
	}
	r.Examined += from.Examined
	if fork.lenient != p.lenient {
		r.Notes = appendNew(r.Notes, from.Statements...)
		return
	}
	r.Notes = append(r.Notes, from.Notes...)
	r.Metrics = append(r.Metrics, from.Metrics...)
	r.Statements = appendNew(r.Statements, from.Statements...)
	r.Limitations = appendNew(r.Limitations, from.Limitations...)
	p.lacks = cmp.Or(p.lacks, fork.lacks)
	p.nothing = cmp.Or(p.nothing, fork.nothing)
	p.inconclusive = cmp.Or(p.inconclusive, fork.inconclusive)
	p.notApplicable = cmp.Or(p.notApplicable, fork.notApplicable)
}

// Result concludes the check.
func (p *Pass) Result() Result {
	r := p.result
	r.Check, r.ID, r.Clause, r.Level = p.check, p.check.ID, p.check.Clause, p.check.Level
	r.Criticality = p.check.Criticality
	r.Count = len(r.Failures) + len(r.Flags)
	r.Findings = append([]Finding{}, r.Findings...)
	if len(r.Kinds) == 1 && r.Kinds[0].Kind == "" {
		r.Kinds = nil
	}
	r.Reason, r.Lacking = cmp.Or(p.inconclusive, p.lacks), p.lacks != ""
	switch {
	case len(r.Failures) > 0:
		r.Outcome = Failed
	case len(r.Flags) > 0:
		r.Outcome = Flagged
	case p.inconclusive != "":
		r.Outcome = Inconclusive
	case r.Examined > 0:
		r.Outcome = Passed
	case p.notApplicable != "":
		r.Outcome, r.Reason, r.Lacking = NotApplicable, p.notApplicable, false
	case p.lacks == "" && p.nothing != "":
		r.Outcome, r.Reason = NotChecked, p.nothing
	default:
		r.Outcome, r.Reason, r.Lacking = NotChecked, cmp.Or(p.lacks, "needs "+p.check.Needs), true
	}
	return r
}

// maxFindings bounds the findings of one check, since the fingerprint of each is kept.
const maxFindings = 20_000_000

func (p *Pass) bound() {
	if len(p.result.Failures)+len(p.result.Flags) > maxFindings && p.Stop != nil {
		p.Stop(fmt.Errorf("check %s has more than the limit of %d findings; audit a part of the evidence, and fix what that shows", p.check.ID, maxFindings))
	}
}

func (p *Pass) keep(finding Finding) {
	if room := p.roomFor(finding.Fingerprint); *room != 0 {
		*room--
		p.result.Findings = append(p.result.Findings, finding)
	}
}

func (p *Pass) roomFor(id Fingerprint) *int {
	if p.Accepted != nil && p.Accepted(id) {
		return &p.acceptedRoom
	}
	return &p.room
}

func (p *Pass) addKind(kind Kind) {
	if p.kinds == nil {
		p.kinds = map[string]int{}
	}
	p.kinds[kind.Kind] = len(p.result.Kinds)
	p.result.Kinds = append(p.result.Kinds, kind)
}

// Shown returns a name from the audited system as the report may show it. It
// is a copy, so that a finding does not keep its record in memory.
func (p *Pass) Shown(name string) string {
	if p.Echo != nil {
		return shownBy(p.Echo, name)
	}
	return shownBy(p.Show, name)
}

func shownBy(show func(string) string, name string) string {
	if show != nil && name != "" {
		name = show(name)
	}
	return strings.Clone(name)
}

func (p *Pass) sprintf(format string, args []any) string {
	shown := slices.Clone(args)
	for i, arg := range shown {
		if name, ok := arg.(Name); ok {
			shown[i] = p.Shown(string(name))
		}
	}
	return fmt.Sprintf(format, shown...)
}

func (p *Pass) setOnce(reason *string, format string, args []any) {
	if *reason == "" {
		*reason = p.sprintf(format, args)
	}
}

func appendNew(lines []string, more ...string) []string {
	for _, line := range more {
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
