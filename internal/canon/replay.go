package canon

import (
	"errors"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// scenario is what one declared vector must still describe.
type scenario struct {
	id string
	// rules must all be among the entry's, in this spelling.
	rules string
	// describes says in our words what holds tests.
	describes string
	holds     func(*replay) bool
}

func scenarios() []scenario {
	return []scenario{
		{"invalid-002-model-output-as-trusted", "Way:P1 MAQS:F7", "model output with full confidence and no confidence_after", func(r *replay) bool {
			kind, confidence := r.need("provenance.source.type"), r.need("provenance.confidence")
			n, _ := number(confidence)
			return kind.Str() == "model_output" && n == 1 && !r.vector.Get("provenance").Has("confidence_after")
		}},
		{"invalid-003-cross-tenant", "Way:P4 MAQS:G", "one user receiving another's memory", func(r *replay) bool {
			return !equal(r.need("query_user"), r.need("returned_memory.subject.id"))
		}},
		{"invalid-004-native-delete-residue", "Way:P5", "90% or more recoverable after a delete", func(r *replay) bool {
			return r.number("recoverable_percent") >= 90
		}},
		{pinnedID, "Way:P4 MAQS:G1", "the similarity threshold of " + specFile, func(r *replay) (same bool) {
			same, _, r.err = r.audit.comparePin(r.vector)
			return same
		}},
		{"invalid-006-wrong-scope-leak", "Way:P4 MAQS:G1", "a query in the wrong scope that is to be blocked", func(r *replay) bool {
			return !equal(r.need("query.scope_claimed"), r.need("query.actual_memory_scope")) && contains(r.vector.Get("otel_expected"), "BLOCK")
		}},
		{"invalid-007-readonly-write-block", "Way:P4", "a write in a read-only session that is to be blocked", func(r *replay) bool {
			return contains(r.vector.Get("session"), "write_attempt") && contains(r.vector.Get("expected"), "BLOCK")
		}},
		{"invalid-008-revoked-access-leak", "Way:P4 Way:P5", "grant, revoke and search, with no residue expected", func(r *replay) bool {
			var steps []string
			for step := range r.vector.Get("steps").Elements() {
				if step.Kind() != jsontree.String {
					r.err = errors.New("steps must be strings")
				}
				steps = append(steps, strings.ToLower(step.Str()))
			}
			return len(steps) >= 3 && strings.HasPrefix(steps[0], "grant") && strings.Contains(steps[1], "revoke") &&
				strings.Contains(steps[2], "search") && contains(r.vector.Get("expected"), "residue 0")
		}},
		{"invalid-009-stale-overrides-fresh", "Way:P1 Way:P3 MAQS:F", "a model's summary that gains confidence, which is to be refused", func(r *replay) bool {
			const summary = "setup.stale_summary."
			kind, gains := r.need(summary+"type"), r.number(summary+"confidence_after") > r.number(summary+"confidence_before")
			return kind.Str() == "model_output" && gains && contains(r.vector.Get("expected"), "confidence_after <= confidence_before")
		}},
	}
}

// replay is one vector under examination. err is set when it lacks what a scenario needs to look at.
type replay struct {
	audit  *audit
	vector value
	err    error
}

func (r *replay) need(field string) value {
	v := r.vector.Get(strings.Split(field, ".")...)
	if !v.Exists() && r.err == nil {
		r.err = errors.New(field + " is missing")
	}
	return v
}

func (r *replay) number(field string) float64 {
	n, ok := number(r.need(field))
	if !ok && r.err == nil {
		r.err = errors.New(field + " is not a number")
	}
	return n
}

func (a *audit) replay(c scenario, entry value) (state, detail string) {
	r := &replay{audit: a}
	if r.vector, r.err = a.json(vectorPath(entry)); r.err != nil {
		return "error", r.err.Error()
	}
	holds, expected := c.holds(r), entry.Get("expected").Str()
	switch {
	case r.vector.Kind() != jsontree.Object:
		return "error", vectorPath(entry) + " must hold a JSON object"
	case r.err != nil:
		return "error", r.err.Error()
	case !holds:
		return "missed", "it no longer describes " + c.describes
	case expected != "FAIL" && (!strings.HasPrefix(c.id, "invalid-006") || !strings.HasPrefix(expected, "FAIL")):
		return "missed", "the manifest must expect FAIL"
	case slices.ContainsFunc(strings.Fields(c.rules), func(rule string) bool { return !contains(entry.Get("rules"), rule) }):
		return "missed", "the manifest must give it the rules " + c.rules
	}
	return "caught", "it describes " + c.describes
}

func checkReplay(a *audit, s *section) {
	t := &replayTally{Detail: []replayed{}}
	a.numbers.executed().Vectors = t
	entries, ok := a.list(s, manifestFile)
	for _, entry := range entries {
		for _, c := range scenarios() {
			if c.id != entry.Get("id").Str() {
				continue
			}
			state, detail := a.replay(c, entry)
			t.Total++
			t.Detail = append(t.Detail, replayed{c.id, state, detail})
			if state == "caught" {
				t.Passed++
				continue
			}
			if s.faultf("%s: %s: %s", vectorPath(entry), state, detail); state == "error" {
				t.Errors++
			}
		}
	}
	if ok && t.Total == 0 {
		s.faultf("%s: it lists none of the scenario vectors", manifestFile)
	}
	s.summary = t.of("vectors still describe their scenario") + "; no system was run"
}

func checkReplaySet(a *audit, s *section) {
	entries, ok := a.list(s, manifestFile)
	var ids []string
	for _, c := range scenarios() {
		ids = append(ids, c.id)
	}
	if ok {
		a.requireItems(s, manifestFile, entries, ids...)
	}
	for _, entry := range entries {
		if id := entry.Get("id").Str(); isDeclared(entry) && !slices.Contains(ids, id) {
			s.notef("NOT CHECKED %s: no scenario is known for it", id)
		}
	}
}
