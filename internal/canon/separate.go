package canon

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/layers"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/secrets"
	"github.com/wayaudit/wayaudit/standard"
)

// Each separate gate applies the reference's item rule. Where the reference then
// tests sample code of its own, the real gate is run on the tree.

func checkHygiene(a *audit, s *section) {
	a.itemFile(s, "schemas/pipeline_hygiene.json", baseReference.with("P9 P10 0.5a 0.6a"), "0.5a", "0.6a")
	a.runGates(s, "hygiene")
}

// checkBaselineCounters demands the six counters that the reference tracks, so
// that one deleted from the baseline is found without git history too.
func checkBaselineCounters(a *audit, s *section) {
	const file = "schemas/baseline.json"
	text, _ := readText(a.tree, file)
	baseline, err := baselines.Parse(text)
	if err != nil {
		return // the gate has reported it
	}
	for _, name := range []string{
		"schemas.check_scripts", "schemas.schema_json", "conformance.vectors_valid",
		"conformance.vectors_invalid", "conformance.manifest_entries", "proposals.files",
	} {
		if _, tracked := baseline.Counter(name); !tracked && baseline.Dropped[name] == "" {
			s.faultf("%s: the counter %s is gone; restore it, or give the reason under dropped", file, name)
		}
	}
}

func checkHandlers(a *audit, s *section) {
	const file = "schemas/i_handlers.json"
	if catalogue, ok := a.object(s, file); ok && truthy(catalogue.Get("item", "known_gap")) {
		s.faultf("%s: I14 is a known gap, and none is allowed", file)
	} else if ok {
		a.requireItems(s, file, []value{catalogue.Get("item")}, "I14")
		a.runGates(s, "handlers")
	}
}

func checkCounters(a *audit, s *section) {
	a.itemFile(s, "schemas/i_counters.json", baseReference, "I10", "I11", "I12")
	a.runGates(s, "counters")
}

func checkAssembly(a *audit, s *section) {
	a.itemFile(s, "schemas/e_assembly.json", vocabulary{}, "E10", "E11")
	a.runGates(s, "assembly")
}

func checkLayers(a *audit, s *section) {
	const file = "schemas/i_layers.json"
	taxonomy, ok := a.object(s, file)
	if !ok {
		return
	}
	// This gate alone lets its item go without rules.
	item := taxonomy.Get("item")
	if a.requireItems(s, file, []value{item}, "I15"); truthy(item.Get("rules")) || truthy(item.Get("known_gap")) {
		a.checkItems(s, file, []value{item}, baseReference)
	}
	a.runGates(s, "layers")
}

func checkSecrets(a *audit, s *section) {
	const items, script = "schemas/i_guards.json", "schemas/check_i13_redaction.py"
	a.itemFile(s, items, vocabulary{logging: true}, "I13")
	a.requireLogging(s)
	if text, err := readText(a.tree, specFile); err != nil {
		s.faultf("%v", err)
	} else if !bytes.Contains(text, []byte("MAQS I13")) {
		s.faultf(`%s: it does not mention "MAQS I13"`, specFile)
	}
	// The script is full of made-up credentials, so there only the reference's two patterns count.
	planted := regexp.MustCompile(`sk-` + `prod-|bot\d+:AA[\w-]{10,}`)
	for _, file := range []string{items, script} {
		text, _ := readText(a.tree, file) // the items are reported above, and the script may be absent
		for i, line := range strings.Split(string(text), "\n") {
			found := planted.MatchString(line) || file == items && slices.ContainsFunc(secrets.Find(line), func(m secrets.Match) bool { return m.Certain })
			if found && !strings.Contains(line, "pattern-def") {
				s.faultf("%s:%d: holds a secret", file, i+1)
			}
		}
	}
	a.runGates(s, "logging")
}

// checkProcedure shows P10: the other gates run, and the tree is the same afterwards.
func checkProcedure(a *audit, s *section) {
	a.itemFile(s, "schemas/audit_procedure.json", baseReference.with("P9 P10"), "P9", "P10")
	for _, name := range []string{"schema", "manifest", "coverage", "secrets", "assembly", "counters", "handlers", "layers"} {
		if faults := a.section(name).faults; len(faults) > 0 {
			s.faultf("%s is red: %s", name, faults[0])
		}
	}
	a.runGates(s, "artifact", "read-only")
	if !slices.Contains(s.notes, standard.OneSidedLine) {
		s.notef(standard.OneSidedLine)
	}
}

func (a *audit) itemFile(s *section, file string, v vocabulary, ids ...string) {
	if items, ok := a.list(s, file); ok {
		t := tally{Passed: a.checkItems(s, file, items, v, ids...), Total: len(items)}
		s.summary = t.of("items have rules")
		if a.options.Full {
			a.checkOwners(s, file, items)
		}
	}
}

// runGates audits the tree with our own gates and adds what they find.
func (a *audit) runGates(s *section, names ...string) {
	result, err := gates.Run(a.ctx, gates.Options{Dir: a.options.Dir, Config: a.options.Config, Gates: names, Isolation: a.options.Isolation})
	if err != nil {
		s.faultf("%v", err)
		return
	}
	for _, name := range names {
		var unchecked []string
		for _, r := range result.Results {
			if r.Gate != name && r.Outcome != checks.Failed {
				continue
			}
			s.notes = append(s.notes, r.Statements...)
			if r.Outcome == checks.NotChecked {
				unchecked = append(unchecked, r.ID)
			}
			for _, f := range r.Findings {
				// An audit only flags a wrong taxonomy, as I15 is a recommendation. In the standard's own tree it is red.
				if text := describe(f, r.ID); f.Outcome == checks.Failed && r.Outcome == checks.Failed || r.ID == layers.Taxonomy.ID {
					s.faultf("%s", text)
				} else if r.Gate == name {
					s.notef("FLAG %s", text)
				}
			}
		}
		if len(unchecked) > 0 {
			s.notef("NOT CHECKED for lack of evidence in this tree: %s", strings.Join(unchecked, ", "))
		}
	}
}

func describe(f checks.Finding, check string) string {
	place := f.Path
	if f.Line > 0 {
		place = fmt.Sprint(place, ":", f.Line)
	}
	if f.Subject != "" && f.Subject != f.Path {
		place += ": " + f.Subject
	}
	return fmt.Sprintf("%s: %s (%s)", place, f.Message, check)
}
