package gates

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// findingsKept is how many findings a check spells out unless asked for all.
const findingsKept = 100

// run is the state of one audit, shared by its gates.
type run struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	options Options
	config  *config.Config
	env     *checks.Env
	// tree is nil when evidence is audited alone.
	tree   *tree.Tree
	ledger *evidence.Ledger
	// configDir is where the config's relative paths start, and trusted says
	// that the config is the auditor's own and so may name any file.
	configDir  string
	configPath string
	trusted    bool
	stdinUsed  bool

	// The evidence that flags can name. Rarer evidence comes from [run.configured].
	exports, stores, before, deleted, logs, results, tests, probes []evidence.Source

	// reader reads any export, with the config's field mappings.
	reader    export.Reader
	observers []export.Observer
	// summary describes the export pass, once it is over.
	summary *export.Summary
	// found holds the Engram stores under DIR that nobody named. Only some gates
	// see them, and withFound describes them together with the exports.
	found          []evidence.Source
	foundObservers []export.Observer
	withFound      *export.Summary

	// logObservers wait for the pass over the logs.
	logObservers []telemetry.Observer

	// transcripts holds the probe transcripts, once read.
	transcripts transcripts

	snapshot *tree.Snapshot
	// unstaged lists the configured evidence that --staged did not find in the index.
	unstaged []string
	// volatile holds the declared volatile paths, with names not yet masked.
	volatile []Exception
	guards   []Guard

	// unread lists the store files that could not be read. It turns the verdict red.
	unread []string

	// required names the gates that the user asked for.
	required []string
	passes   map[string]*checks.Pass
}

// Run audits. An error means that it could not: a fault of the audited system is a finding.
func Run(ctx context.Context, options Options) (*Audit, error) {
	r := newRun(ctx, options)
	defer r.close()
	if err := r.prepare(); err != nil {
		return nil, err
	}
	selected, err := r.selectGates()
	if err != nil {
		return nil, err
	}
	err = r.runGates(selected)
	if err = cmp.Or(context.Cause(r.ctx), err); err != nil {
		return nil, err
	}
	return r.conclude(selected)
}

func newRun(ctx context.Context, options Options) *run {
	ctx, stop := context.WithCancelCause(ctx)
	r := &run{ctx: ctx, stop: stop, options: options, ledger: evidence.NewLedger(ctx), passes: map[string]*checks.Pass{}}
	if options.Progress != nil {
		options.Progress(r.ledger.BytesRead)
	}
	return r
}

// prepare finds the inputs. The snapshot comes before the first of them is read.
func (r *run) prepare() error {
	for _, step := range []func() error{
		r.openTree, r.takeSnapshot, r.loadConfig, r.prepareChecks, r.declareVolatile, r.prepareReader, r.findEvidence,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) runGates(selected []Gate) error {
	// Asked again at the end. Here it spares the user a long audit that cannot end well.
	if err := r.snapshot.Complete(r.isVolatile); err != nil {
		return err
	}
	if err := r.findStores(); err != nil {
		return err
	}
	var finishes []func() error
	for _, gate := range selected {
		finish, err := gate.start(r)
		if err != nil {
			return err
		}
		if finish != nil {
			finishes = append(finishes, finish)
		}
		finishes = append(finishes, func() error { return r.feedFromProbes(gate.Name) })
	}
	if err := r.readExports(); err != nil {
		return err
	}
	for _, finish := range finishes {
		if err := finish(); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) close() {
	r.stop(nil)
	r.ledger.Close()
	if r.tree != nil {
		r.tree.Close()
	}
}

func (r *run) prepareChecks() error {
	std, err := r.loadStandard()
	if err != nil {
		return err
	}
	r.env = &checks.Env{Standard: std, Now: r.options.Now, Keep: findingsKept, Show: r.nameFilter(), Accepted: r.accepted()}
	r.env.Stop = r.stop
	if r.env.Now.IsZero() {
		r.env.Now = time.Now().UTC().Truncate(time.Second)
	}
	if r.options.AllFindings {
		r.env.Keep = 0
	}
	letter := r.options.Profile
	if letter == "" {
		letter = r.config.Profile
	}
	if letter != "" {
		var known bool
		if r.env.Profile, known = std.Profiles[strings.ToUpper(letter)]; !known {
			return fmt.Errorf("unknown profile %q; use A (personal assistant), B (enterprise) or C (ephemeral)", letter)
		}
	}
	return nil
}

func (r *run) selectGates() ([]Gate, error) {
	all := All()
	if r.required = r.options.Gates; len(r.required) == 0 {
		r.required = r.config.Gate
	}
	var names []string
	for _, gate := range all {
		names = append(names, gate.Name)
	}
	for _, name := range r.required {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown gate %q; %s", name, suggest.Hint(name, names))
		}
	}
	return slices.DeleteFunc(all, func(g Gate) bool { return !r.runs(g.Name) }), nil
}

// readOnly is the gate that runs whatever was asked for.
const readOnly = "read-only"

// runs reports whether the named gate is part of this audit.
func (r *run) runs(gate string) bool {
	return len(r.required) == 0 || gate == readOnly || slices.Contains(r.required, gate)
}

// pass returns the one pass of a check.
func (r *run) pass(c checks.Check) *checks.Pass {
	if r.passes[c.ID] == nil {
		r.passes[c.ID] = checks.NewPass(c, r.env)
	}
	return r.passes[c.ID]
}
