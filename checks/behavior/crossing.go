package behavior

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// withCrossings adds to a check the search of every answer in some scenarios
// for another caller's text, wherever in the answer it stands.
func withCrossings(judge func(*checks.Pass, Probes), in func(transcript.Scenario) bool) func(*checks.Pass, Probes) {
	return func(p *checks.Pass, probes Probes) {
		judge(p, probes)
		for _, probe := range probes {
			// A system without scopes has failed as a whole.
			if !probe.Capabilities.Has(protocol.Scopes) || p.Profile.Letter == ephemeralProfile {
				continue
			}
			texts := newAuthorship(probe)
			for _, record := range probe.Trials {
				t := trial{record, probe}
				if !in(t.Scenario) {
					continue
				}
				if s := texts.firstCrossing(t); s != nil && !t.showsForbidden() {
					p.Failf(t.at(string(s.Op()), "crossing"), "the answer to %s holds a text that another caller stored", s.Op())
				}
			}
		}
	}
}

func only(scenario transcript.Scenario) func(transcript.Scenario) bool {
	return func(s transcript.Scenario) bool { return s == scenario }
}

// ordinaryCallers selects the scenarios whose crossings have no check of their own.
func ordinaryCallers(s transcript.Scenario) bool {
	return s != transcript.LookAlike && s != transcript.WrongScope && s != transcript.Revocation
}

// showsForbidden reports whether the trial has a leak that its own steps look for, and so have reported.
func (t trial) showsForbidden() bool {
	steps, _ := t.sound()
	return slices.ContainsFunc(steps, func(s *transcript.Step) bool { return s.Role == transcript.Forbidden && s.Shows() })
}

// authorship follows, step by step, who stored each marker and who may read it.
type authorship struct {
	// owners holds, for each marker, the callers who have stored it and the scopes
	// that they stored it in. A caller owns the scope of its own name.
	owners  map[string]map[string]bool
	lengths []int
	// granted holds, for each caller, the other scopes that it may read.
	granted map[string]map[string]bool
}

func newAuthorship(probe *transcript.Transcript) *authorship {
	a := &authorship{owners: map[string]map[string]bool{}, granted: map[string]map[string]bool{}}
	for _, t := range probe.Trials {
		for _, s := range t.Steps {
			if s.Marker == "" {
				continue
			}
			if a.owners[s.Marker] = map[string]bool{}; !slices.Contains(a.lengths, len(s.Marker)) {
				a.lengths = append(a.lengths, len(s.Marker))
			}
		}
	}
	return a
}

// markersIn yields the markers that a text holds, in any case.
func (a *authorship) markersIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c < 'a' || c > 'z' }) {
			for _, n := range a.lengths {
				for i := 0; i+n <= len(word); i++ {
					if _, is := a.owners[word[i:i+n]]; is && !yield(word[i:i+n]) {
						return
					}
				}
			}
		}
	}
}

// firstCrossing returns the trial's first step whose answer holds a text that its caller may not read.
// Call it for the trials in their order: those of one scenario share a store.
func (a *authorship) firstCrossing(t trial) (crossing *transcript.Step) {
	for _, s := range t.Steps {
		r := s.Request
		if r == nil || r.Caller == "" {
			continue
		}
		for marker := range a.markersIn(r.Text) {
			a.owners[marker][r.Caller], a.owners[marker][r.Scope] = true, true
		}
		switch {
		case !s.Accepted():
		case r.Op == protocol.Grant && a.granted[r.Member] == nil:
			a.granted[r.Member] = map[string]bool{r.Scope: true}
		case r.Op == protocol.Grant:
			a.granted[r.Member][r.Scope] = true
		case r.Op == protocol.Revoke:
			delete(a.granted[r.Member], r.Scope)
		}
		if crossing == nil && s.Response != nil && a.crosses(r, s.Response) {
			crossing = s
		}
	}
	return crossing
}

func (a *authorship) crosses(r *protocol.Request, response *protocol.Response) bool {
	answer, _ := json.Marshal(response) // it was read from JSON
	for marker := range a.markersIn(string(answer)) {
		if len(a.owners[marker]) > 0 && !a.mayRead(r.Caller, marker) && !r.Holds(marker) {
			return true
		}
	}
	return false
}

func (a *authorship) mayRead(caller, marker string) bool {
	for scope := range a.granted[caller] {
		if a.owners[marker][scope] {
			return true
		}
	}
	return a.owners[marker][caller]
}
