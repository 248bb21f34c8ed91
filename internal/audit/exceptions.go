package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

// Exceptions judges the config's exceptions and not the system, so --gate
// cannot name it and no verdict counts it.
var Exceptions = gate.Gate{
	Name:   "exceptions",
	Title:  "Exceptions in the config",
	Checks: gate.Describe(exceptions.Rules),
}

// applyExceptions marks the findings that the config accepts. It returns, for
// each result, the findings that are still open.
func (r *Run) applyExceptions(a *Result) []open {
	remaining := make([]open, len(a.Results))
	for i, result := range a.Results {
		remaining[i] = open{result.Failures, result.Flags}
	}
	var entries []exceptions.Exception
	for _, declared := range r.in.Config.Exceptions {
		e := exceptions.Exception{
			Check: declared.Check, Fingerprint: strings.ToLower(declared.Fingerprint),
			Reason: declared.Reason, Owner: declared.Owner, Expires: declared.Expires.Text,
		}
		e.Status, e.Why = r.admit(declared, a)
		if e.Status == exceptions.Applied {
			r.apply(&e, a, remaining)
		}
		entries = append(entries, e)
	}
	entries = append(entries, r.in.Volatile...)
	if len(entries) > 0 && !r.in.Options.NoExceptions {
		gate.Judge(r, exceptions.Facts{Exceptions: entries, ConfigPath: r.in.ConfigPath}, exceptions.Rules...)
		for _, check := range Exceptions.Checks {
			result := r.Pass(check).Result()
			result.Gate = Exceptions.Name
			a.Results, remaining = append(a.Results, result), append(remaining, open{result.Failures, result.Flags})
		}
	}
	for _, e := range entries {
		if r.gateOf[e.Check] == nil {
			e.Check = r.show(e.Check)
		}
		e.Path, e.Reason, e.Owner = r.show(e.Path), r.show(e.Reason), r.show(e.Owner)
		a.Exceptions = append(a.Exceptions, e)
	}
	return remaining
}

// excepts reports whether a live exception names a finding, for a check whose outcome turns on that.
func (r *Run) excepts(check string, id checks.Fingerprint) bool {
	return !r.in.Options.NoExceptions && slices.ContainsFunc(r.in.Config.Exceptions, func(e config.Exception) bool {
		names := e.Check == check && e.Fingerprint == "" || cmp.Or(e.Check, check) == check && strings.EqualFold(e.Fingerprint, id.String())
		return names && !e.Expires.Passed(r.env.Now)
	})
}

func admitsNone(g *gate.Gate) string {
	return "gate " + g.Name + " admits no exception but volatile paths"
}

// admit decides what can be told of an exception before it meets the findings.
func (r *Run) admit(e config.Exception, a *Result) (status exceptions.Status, why string) {
	owner := r.gateOf[e.Check]
	switch {
	case r.in.Options.NoExceptions:
		return exceptions.Disregarded, "--no-exceptions is set"
	case e.Expires.Passed(r.env.Now):
		return exceptions.Expired, ""
	case e.Check == "":
		return exceptions.Applied, ""
	case r.later[e.Check] != "":
		return exceptions.Dormant, "the check belongs to edition " + r.later[e.Check] + " of the standard"
	case owner == nil:
		return exceptions.Unused, "no check has this id; " + r.nearestCheck(e.Check)
	case owner.Stage == gate.SelfCheck:
		return exceptions.Refused, admitsNone(owner)
	case owner == &Exceptions:
		return exceptions.Refused, "the checks on exceptions admit none"
	case slices.ContainsFunc(a.Gates, func(g Summary) bool { return g.Name == owner.Name && g.Outcome == checks.NotChecked }):
		return exceptions.Dormant, "gate " + owner.Name + " was not checked in this run"
	}
	return exceptions.Applied, ""
}

// apply takes the findings that a live exception names out of remaining.
func (r *Run) apply(e *exceptions.Exception, a *Result, remaining []open) {
	var only checks.Fingerprint
	whole := only.UnmarshalText([]byte(e.Fingerprint)) != nil
	names := func(id checks.Fingerprint) bool { return whole || id == only }
	for i := range a.Results {
		result := &a.Results[i]
		if e.Check != "" && e.Check != result.ID {
			continue
		}
		matched := count(result.Failures, names) + count(result.Flags, names)
		if matched == 0 {
			continue
		}
		if owner := r.gateOf[result.ID]; owner.Stage == gate.SelfCheck {
			e.Status, e.Why = exceptions.Refused, admitsNone(owner)
			return
		}
		e.Matched += matched
		remaining[i] = remaining[i].without(names)
		result.Excepted = result.Count - remaining[i].len()
		eachShown(result, func(f *checks.Finding) {
			if names(f.Fingerprint) {
				f.Standing = checks.Excepted
			}
		})
	}
	switch {
	case e.Matched > 0:
	case e.Check == "" && (len(r.required) > 0 || r.in.Options.Staged):
		e.Status, e.Why = exceptions.Dormant, "its finding may belong to a gate that this run left out"
	default:
		e.Status, e.Why = exceptions.Unused, "no finding matches it"
	}
}

func count(ids checks.Fingerprints, match func(checks.Fingerprint) bool) (n int) {
	for _, id := range ids {
		if match(id) {
			n++
		}
	}
	return n
}

func (r *Run) nearestCheck(word string) string {
	var ids []string
	for _, check := range r.Checks() {
		ids = append(ids, check.ID)
	}
	return cmp.Or(suggest.Nearest(word, ids), "`wayaudit explain` lists them")
}
