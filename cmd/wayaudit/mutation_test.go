package main

import (
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// mutation is a small change to the green example of Profile B, and what one check must make of it.
type mutation struct {
	check   string
	outcome checks.Outcome
	change  step
}

func fails(check string, steps ...step) mutation {
	return mutation{check, checks.Failed, both(steps...)}
}

func flags(check string, steps ...step) mutation {
	return mutation{check, checks.Flagged, both(steps...)}
}

// mutations holds a row for every check, under its gate. The rows are in the files mutation_*_test.go.
var mutations = map[string][]mutation{
	"schema": schemaMutations, "records": recordsMutations, "damage": damageMutations, "derived": derivedMutations, "engram": engramMutations,
	"erasure": erasureMutations, "recovery": recoveryMutations, "portability": portabilityMutations,
	"logging": loggingMutations, "counters": countersMutations, "assembly": assemblyMutations, "layers": layersMutations,
	"quality": qualityMutations, "artifact": artifactMutations, "behavior": behaviorMutations,
	"guards": guardsMutations, "handlers": handlersMutations, "source": sourceMutations, "hygiene": hygieneMutations,
	"read-only": readOnlyMutations, "exceptions": exceptionsMutations,
}

// The files of the example that most rows change.
const (
	configFile = "wayaudit.yaml"
	memories   = "memories.jsonl"
	auditLog   = "logs/audit.jsonl"
	serviceLog = "logs/service.jsonl"
)

// token has the form of a credential. It is split so that no scanner takes this file for a leak.
const token = "gh" + "p_Zq8vT3mK1xW7nB5cR9dL2fH6jP4sY0aE8uGi"

func TestEveryCheckHasAMutation(t *testing.T) {
	for _, gate := range gates.Catalog() {
		for _, c := range gate.Checks {
			if !slices.ContainsFunc(mutations[gate.Name], func(m mutation) bool { return m.check == c.ID }) {
				t.Errorf("%s is not shown to fail: add a row to the mutations of gate %s, in cmd/wayaudit/mutation_*_test.go", c.ID, gate.Name)
			}
		}
	}
}

// TestEveryCheckCanFail rests on TestProfileExamplesAreGreen: before its mutation, no check has a finding.
func TestEveryCheckCanFail(t *testing.T) {
	t.Parallel()
	for gate, rows := range mutations {
		for _, m := range rows {
			t.Run(gate+"/"+m.check, func(t *testing.T) {
				t.Parallel()
				a := newExample(t, "B", m.change).auditGate(gate)
				if r := a.result(m.check); r.Outcome != m.outcome || r.Blocks != (m.outcome == checks.Failed) {
					t.Errorf("got %q (%s), blocking %t; want %s\n%+v\n%s", r.Outcome, r.Reason, r.Blocks, m.outcome, r.Findings, a.stderr)
				}
			})
		}
	}
}

// auditGate runs one gate, or all of them for checks that belong to the audit as a whole.
func (e *example) auditGate(name string) *audited {
	if slices.ContainsFunc(gates.All(), func(g gates.Gate) bool { return g.Name == name }) {
		return e.audit("--gate", name)
	}
	return e.audit()
}
