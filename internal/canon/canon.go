// Package canon audits the standard's own repository as maqs_way_audit.py does:
// the same subcommands, verdicts, JSON keys and numbers. With Options.Full it
// also catches the damage that leaves that tool green.
//
// That tool is called the reference here. Its rules are Python's in places, and are kept so:
// what counts as true, which values compare equal, and that the last of two equal keys wins.
package canon

import (
	"context"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Options say what to audit.
type Options struct {
	Dir, Subcommand string
	// Config is the file with the deny-list; the default is Dir/wayaudit.yaml.
	Config string
	// Full adds the stricter rules and, to "all", the seven separate gates.
	Full bool
	// Isolation describes the process, for the gates that are run.
	Isolation gates.Isolation
}

// RunsGates reports whether the subcommand goes on to wayaudit's own gates.
func (o Options) RunsGates() bool {
	return o.Full || slices.ContainsFunc(parts(), func(p part) bool { return p.separate && p.name == o.Subcommand })
}

// All is the default subcommand.
const All = "all"

// part is what one subcommand runs.
type part struct {
	name string
	run  func(*audit, *section)
	// stricter holds the rules that Options.Full adds.
	stricter func(*audit, *section)
	// separate marks a gate that the reference keeps as a script of its own.
	separate bool
}

func parts() []part {
	return []part{
		{name: "schema", run: checkSchema, stricter: checkSchemaStrength},
		{name: "manifest", run: checkManifest, stricter: checkVectors},
		{name: "lint", run: checkLint},
		{name: "coverage", run: checkCoverage, stricter: checkCoverageFiles},
		{name: "namespaces", run: checkNamespaces, stricter: checkSchemaReferences},
		{name: "pin", run: checkPin, stricter: checkStandard},
		{name: "replay", run: checkReplay, stricter: checkReplaySet},
		{name: "scoreboard", run: checkScoreboard, stricter: checkScoreboardFacts},
		{name: "names", run: checkNames},
		{name: "hygiene", run: checkHygiene, stricter: checkBaselineCounters, separate: true},
		{name: "handlers", run: checkHandlers, separate: true},
		{name: "counters", run: checkCounters, separate: true},
		{name: "assembly", run: checkAssembly, separate: true},
		{name: "layers", run: checkLayers, separate: true},
		{name: "secrets", run: checkSecrets, separate: true},
		{name: "procedure", run: checkProcedure, separate: true},
	}
}

// Subcommands lists the names that Options.Subcommand takes.
func Subcommands() []string {
	names := []string{All}
	for _, p := range parts() {
		names = append(names, p.name)
	}
	return names
}

// audit is the state of one run.
type audit struct {
	ctx     context.Context
	options Options
	tree    *tree.Tree
	files   map[string]document
	schemas map[string]*shape.Schema
	done    map[string]*section
	numbers numbers
}

// section is what one part found.
type section struct {
	name, summary string
	// faults make it red; notes do not.
	faults, notes []string
}

func (s *section) faultf(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !slices.Contains(s.faults, fault) {
		s.faults = append(s.faults, fault)
	}
}

func (s *section) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// Result is the outcome of a subcommand.
type Result struct {
	all      bool
	sections []*section
	numbers  numbers
}

// Red reports the verdict.
func (r *Result) Red() bool {
	return slices.ContainsFunc(r.sections, func(s *section) bool { return len(s.faults) > 0 })
}

// Run audits. A missing or malformed file of the tree is a fault, not an error.
func Run(ctx context.Context, options Options) (*Result, error) {
	if names := Subcommands(); !slices.Contains(names, options.Subcommand) {
		return nil, fmt.Errorf("unknown subcommand %q; %s", options.Subcommand, suggest.Hint(options.Subcommand, names))
	}
	t, err := tree.Open(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", options.Dir, err)
	}
	defer t.Close()
	a := &audit{
		ctx: ctx, options: options, tree: t,
		files: map[string]document{}, schemas: map[string]*shape.Schema{}, done: map[string]*section{},
	}
	result := &Result{all: options.Subcommand == All}
	for _, p := range parts() {
		if p.name == options.Subcommand || result.all && (options.Full || !p.separate) {
			result.sections = append(result.sections, a.section(p.name))
		}
	}
	result.numbers = a.numbers
	return result, ctx.Err()
}

// section runs a part, once.
func (a *audit) section(name string) *section {
	if s := a.done[name]; s != nil {
		return s
	}
	s := &section{name: name}
	a.done[name] = s
	for _, p := range parts() {
		if p.name != name {
			continue
		}
		if p.run(a, s); a.options.Full && p.stricter != nil {
			p.stricter(a, s)
		}
	}
	return s
}
