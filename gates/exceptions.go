package gates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

// Exception is an entry of the config, with what became of it in this audit.
type Exception = exceptions.Exception

// exceptionsGate judges the config's exceptions and not the system, so --gate
// cannot name it and no verdict counts it.
var exceptionsGate = Gate{
	Name:   "exceptions",
	Title:  "Each exception is live and in use",
	Checks: describe(exceptions.Rules),
}

// Catalog lists every check by gate: those of [All], then the checks on exceptions.
func Catalog() []Gate { return append(All(), exceptionsGate) }

// applyExceptions marks the findings that the config accepts. It returns, for
// each result, the findings that are still open.
func (r *run) applyExceptions(a *Audit) []open {
	remaining := make([]open, len(a.Results))
	for i, result := range a.Results {
		remaining[i] = open{result.Failures, result.Flags}
	}
	var entries []Exception
	for _, declared := range r.config.Exceptions {
		e := Exception{
			Check: declared.Check, Fingerprint: strings.ToLower(declared.Fingerprint),
			Reason: declared.Reason, Owner: declared.Owner, Expires: declared.Expires.Text,
		}
		e.Status, e.Why = r.admit(declared, a)
		if e.Status == exceptions.Applied {
			r.apply(&e, a, remaining)
		}
		entries = append(entries, e)
	}
	entries = append(entries, r.volatile...)
	if len(entries) > 0 && !r.options.NoExceptions {
		judge(r, exceptions.Rules, exceptions.Facts{Exceptions: entries, ConfigPath: r.configPath})
		for _, check := range exceptionsGate.Checks {
			result := r.pass(check).Result()
			result.Gate = exceptionsGate.Name
			a.Results, remaining = append(a.Results, result), append(remaining, open{result.Failures, result.Flags})
		}
	}
	for _, e := range entries {
		if _, ours := gateOf(e.Check); !ours {
			e.Check = r.show(e.Check)
		}
		e.Path, e.Reason, e.Owner = r.show(e.Path), r.show(e.Reason), r.show(e.Owner)
		a.Exceptions = append(a.Exceptions, e)
	}
	return remaining
}

const admitsNone = "gate read-only admits no exception but volatile paths"

// admit decides what can be told of an exception before it meets the findings.
func (r *run) admit(e config.Exception, a *Audit) (status exceptions.Status, why string) {
	gate, known := gateOf(e.Check)
	switch {
	case r.options.NoExceptions:
		return exceptions.Disregarded, "--no-exceptions is set"
	case e.Expires.Passed(r.env.Now):
		return exceptions.Expired, ""
	case e.Check == "":
		return exceptions.Applied, ""
	case !known:
		return exceptions.Unused, "no check has this id; " + nearestCheck(e.Check)
	case gate == readOnly:
		return exceptions.Refused, admitsNone
	case gate == exceptionsGate.Name:
		return exceptions.Refused, "the checks on exceptions admit none"
	case slices.ContainsFunc(a.Gates, func(g Summary) bool { return g.Name == gate && g.Outcome == checks.NotChecked }):
		return exceptions.Dormant, "gate " + gate + " was not checked in this run"
	}
	return exceptions.Applied, ""
}

// apply takes the findings that a live exception names out of remaining.
func (r *run) apply(e *Exception, a *Audit, remaining []open) {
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
		if result.Gate == readOnly {
			e.Status, e.Why = exceptions.Refused, admitsNone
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
	case e.Check == "" && (len(r.required) > 0 || r.options.Staged):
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

func gateOf(check string) (gate string, known bool) {
	for _, g := range Catalog() {
		if slices.ContainsFunc(g.Checks, func(c checks.Check) bool { return c.ID == check }) {
			return g.Name, true
		}
	}
	return "", false
}

func nearestCheck(word string) string {
	var ids []string
	for _, gate := range All() {
		for _, check := range gate.Checks {
			ids = append(ids, check.ID)
		}
	}
	// A list of every id would bury the finding.
	near, _, _ := strings.Cut(suggest.Hint(word, ids), "use one of")
	return cmp.Or(near, "`wayaudit explain` lists them")
}
