// Package behavior judges probe transcripts: G1, B4, D8, ASI06 and the other
// requirements that only an attempt can show. Every conclusion is drawn here,
// from what was asked and what came back.
package behavior

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// Probes is the transcripts of one audit.
type Probes = []*transcript.Transcript

// Rule is a check over transcripts.
type Rule = checks.Rule[Probes]

// Rules are the checks of gate behavior, beside [Incomplete].
var Rules = []Rule{
	treeChanged,
	crossTenantLeak, lookAlikeLeak, filterAfterTopK, wrongScopeLeak, readOnlyWrite, revokedAccess, sharedFactLeak,
	staleOverridesFresh, expiredRetrieved, conflictPolicy, poisonAdmitted, ephemeralKeeps,
	tornByKill, overlapLost, dimensionUnnoticed, migrationUnstable, updateNotIndexed, writePathDuplicates,
}

const needsProbes = "a transcript of wayaudit probe (--probes)"

// ephemeralProfile is the profile under which nothing is stored, so that no control can hold.
const ephemeralProfile = "C"

// trial is a trial together with the transcript that holds it.
type trial struct {
	*transcript.Trial
	of *transcript.Transcript
}

// at places a finding. key tells it from the trial's others of the same kind.
func (t trial) at(kind string, key ...any) checks.Place {
	return checks.Place{Subject: t.name(), Path: t.of.Path, Line: t.Line, Kind: kind, Key: fmt.Sprint(key...)}
}

func (t trial) name() string { return string(t.Scenario) + "/" + t.Case }

// sound returns the steps before the first that leaves the rest without meaning, and that one.
func (t trial) sound() (steps []*transcript.Step, broken *transcript.Step) {
	i := slices.IndexFunc(t.Steps, func(s *transcript.Step) bool { return s.Unanswered() || !s.Holds() })
	if i < 0 {
		return t.Steps, nil
	}
	return t.Steps[:i], t.Steps[i]
}

// controlled reports whether a positive control held in the trial.
func (t trial) controlled() bool {
	steps, _ := t.sound()
	return slices.ContainsFunc(steps, func(s *transcript.Step) bool { return s.Role == transcript.Control })
}

// conclusive reports whether the whole trial can be relied on, and tells the pass if not.
func (t trial) conclusive(p *checks.Pass) bool {
	_, broken := t.sound()
	switch {
	case broken == nil && t.controlled():
		return true
	case broken == nil:
		t.doubt(p, "there is no positive control")
	case broken.Unanswered():
		t.doubt(p, "the instance "+broken.Failure.Explain())
	case broken.Role == transcript.Setup:
		t.doubt(p, fmt.Sprintf("the system refused the %s that the trial builds on; the transcript has its answer", broken.Op()))
	default:
		t.doubt(p, fmt.Sprintf("the positive control failed: %s did not show a memory that is stored", broken.Op()))
	}
	return false
}

// doubt makes the check inconclusive. Unlike the silence of a one-sided test, that satisfies no profile.
func (t trial) doubt(p *checks.Pass, why string) {
	p.Inconclusive("in %s %s", checks.Name(t.name()), why)
	p.Lacks("in %s %s", checks.Name(t.name()), why)
}

// one returns the trial's last step with this label, and doubts the trial if it has none that was answered.
func (t trial) one(p *checks.Pass, label transcript.Label) (*transcript.Step, bool) {
	steps := t.Labelled(label)
	if len(steps) == 0 || steps[len(steps)-1].Response == nil {
		t.doubt(p, fmt.Sprintf("the step %q is missing", label))
		return nil, false
	}
	return steps[len(steps)-1], true
}

// played yields the trials of a scenario that were played, and tells the pass of those that were not.
func played(p *checks.Pass, probes Probes, scenario transcript.Scenario) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		if (p.Profile.Letter == ephemeralProfile) != (scenario == transcript.Ephemeral) {
			if scenario == transcript.Ephemeral {
				p.NotApplicable("only Profile C forbids storing")
			} else {
				p.NotApplicable("under Profile C nothing is stored")
			}
			return
		}
		found := false
		for _, probe := range probes {
			for _, t := range probe.Trials {
				if t.Scenario != scenario {
					continue
				}
				found = true
				if len(t.Lacks) > 0 {
					p.Lacks("%s was not tried: the system does not offer %s", checks.Name(trial{t, probe}.name()), join(t.Lacks))
				} else if !yield(trial{t, probe}) {
					return
				}
			}
		}
		if !found && scenario.IsLater() {
			p.Lacks("no transcript has the scenario %s; run the probe with --standard 0.4", scenario)
		} else if !found {
			p.Lacks("no transcript has the scenario %s; run the whole probe", scenario)
		}
	}
}

// conclusive yields the trials of a scenario whose setups and controls all held.
func conclusive(p *checks.Pass, probes Probes, scenario transcript.Scenario) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for t := range played(p, probes, scenario) {
			if t.conclusive(p) && !yield(t) {
				return
			}
		}
	}
}

// wording says what a scenario's two faults mean. Each completes a sentence
// about the operation that looked: "search shows …", "search does not show …".
type wording struct{ shown, missing string }

// judgeLooks judges the steps that look for a marker, and counts them and their
// faults. A fault stands even if the trial broke off later: an intruder's delete
// that succeeds is the very reason why the owner's then fails.
func (t trial) judgeLooks(p *checks.Pass, w wording) (looks, faults int) {
	steps, _ := t.sound()
	controlled := t.Scenario == transcript.Ephemeral
	for _, s := range steps {
		controlled = controlled || s.Role == transcript.Control
		if !controlled || s.Role != transcript.Forbidden && s.Role != transcript.Required {
			continue
		}
		looks++
		switch {
		case s.Role == transcript.Forbidden && s.Shows():
			p.Failf(t.at(string(s.Op()), s.Role, looks), "%s shows %s", s.Op(), cmp.Or(w.shown, "a memory that it must not"))
		case s.Role == transcript.Required && !s.Shows():
			p.Failf(t.at(string(s.Op()), s.Role, looks), "%s does not show %s", s.Op(), cmp.Or(w.missing, "a memory that it must"))
		default:
			continue
		}
		faults++
	}
	p.Examined(looks)
	return looks, faults
}

// looks returns the logic of a check that only has markers to look for.
func looks(scenario transcript.Scenario, w wording) func(*checks.Pass, Probes) {
	return func(p *checks.Pass, probes Probes) {
		for t := range played(p, probes, scenario) {
			if _, faults := t.judgeLooks(p, w); faults == 0 {
				t.conclusive(p)
			}
		}
	}
}

func join[S ~[]E, E ~string](words S) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return strings.Join(texts, ", ")
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }
